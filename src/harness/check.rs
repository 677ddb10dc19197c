//! The twins against each other, with a disagreement shrunk.

pub(crate) use super::agree::Disagreement;
use super::agree::{answers, try_twins};
use super::monitor::Unattended;
use super::plan::{Origin, Plan};
use super::search::Search;
use super::shrink::{BUDGET, Shrunk};
use super::{Monitor, all_cores};
use crate::input::Mode;
use crate::problem::{Error, Handle, Size};

/// The seed of a run that must repeat, unless another is given.
pub(crate) const FIXED_SEED: u64 = 1;

/// A one-line test: every solver agrees with the reference, on the examples and on every shape at
/// each of its sizes. The cases are the same on every run.
///
/// # Panics
/// With a shrunk input if they disagree, and with the seed if a shape breaks the problem's limits.
#[track_caller]
pub fn assert_twins_agree(problem: Handle) {
    let outcome = problem.check_names().and_then(|()| {
        let plan = Plan::new(problem, FIXED_SEED, Size::Max)?.brief();
        check_plan(problem, &plan, &Unattended)
    });
    match outcome {
        Ok(None) => {}
        Ok(Some((origin, Shrunk { input, failure, .. }))) => {
            panic!("{}: {failure}\nfound in {origin}, and shrunk to:\n{input}", problem.id())
        }
        Err(slip) => panic!("{}: {slip}", problem.id()),
    }
}

/// The plan's first disagreement. An interrupted check may have missed one.
pub(crate) fn check_plan(
    problem: Handle,
    plan: &Plan,
    monitor: &dyn Monitor,
) -> Result<Option<(Origin, Shrunk<Disagreement>)>, Error> {
    let search = Search::new(plan.len());
    let found = search.first(all_cores(), |index| {
        let trial = plan.origin(index).trial(problem);
        monitor.advanced(plan.len());
        if monitor.is_interrupted() {
            search.stop();
        }
        trial.map(|trial| Some(Shrunk::as_found(trial.input, trial.agreement.err()?))).transpose()
    });
    let Some((index, found)) = found else { return Ok(None) };
    Ok(Some((plan.origin(index), shrink(problem, found?, monitor)?)))
}

/// The disagreement on a user's input, if there is one. It is shrunk if its exact form shows it too.
pub(crate) fn check_input(
    problem: Handle,
    input: &[u8],
    monitor: &dyn Monitor,
) -> Result<Option<Shrunk<Disagreement>>, Error> {
    let Err(disagreement) = try_twins(problem, input)? else { return Ok(None) };
    if let Ok(case) = problem.0.parse(input, Mode::Respelled) {
        let exact = case.render()?;
        if let Err(again) = answers(problem, &case, exact.as_bytes())
            && again.is_like(&disagreement)
        {
            return shrink(problem, Shrunk::as_found(exact, again), monitor).map(Some);
        }
    }
    Ok(Some(Shrunk::as_found(String::from_utf8_lossy(input).into_owned(), disagreement)))
}

fn shrink(
    problem: Handle,
    found: Shrunk<Disagreement>,
    monitor: &dyn Monitor,
) -> Result<Shrunk<Disagreement>, Error> {
    found.shrink(problem, BUDGET, monitor, |case, input, first| {
        Ok(answers(problem, case, input.as_bytes()).err().filter(|again| again.is_like(first)))
    })
}
