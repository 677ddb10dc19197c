//! The twins against each other, with a disagreement shrunk.

pub(crate) use super::agree::Disagreement;
use super::agree::{answers, try_twins};
use super::monitor::Unattended;
use super::plan::{Origin, Plan};
use super::search::Search;
use super::shrink::{BUDGET, Shrunk};
use super::trial::Trial;
use super::{Monitor, all_cores};
use crate::input::Mode;
use crate::problem::{Handle, Instance, Size, Stop};

/// The seed of a run that must repeat, unless another is given.
pub(crate) const FIXED_SEED: u64 = 1;

/// A one-line test: every solver agrees with the reference, on the examples and on every shape at
/// each of its sizes. The cases are the same on every run.
///
/// # Panics
/// With a shrunk input if they disagree, and with the seed if a shape breaks the problem's limits.
#[track_caller]
pub fn assert_twins_agree(problem: Handle) {
    let outcome = problem.check_names().map_err(Stop::from).and_then(|()| {
        let plan = Plan::new(problem, FIXED_SEED, Size::Max)?.brief();
        check_plan(problem, &plan, &Unattended)
    });
    match outcome {
        Ok(None) => {}
        Ok(Some((origin, Shrunk { input, failure, .. }))) => {
            panic!("{}: {failure}\nfound in {origin}, and shrunk to:\n{input}", problem.id())
        }
        Err(stop) => panic!("{}: {stop}", problem.id()),
    }
}

/// The plan's first disagreement. An interrupted check may have missed one.
pub(crate) fn check_plan(
    problem: Handle,
    plan: &Plan,
    monitor: &dyn Monitor,
) -> Result<Option<(Origin, Shrunk<Disagreement>)>, Stop> {
    let search = Search::new(plan.len());
    let found = search.first(all_cores(), |index| {
        let trial = Trial::new(problem, plan.origin(index));
        monitor.advanced(plan.len());
        if monitor.is_interrupted() {
            search.stop();
        }
        trial
            .map(|trial| Some(Shrunk::as_found(trial.instance.input, trial.agreement.err()?)))
            .transpose()
    });
    let Some((index, found)) = found else { return Ok(None) };
    Ok(Some((plan.origin(index), shrink(problem, found?, monitor)?)))
}

/// The disagreement on a user's input, if there is one. It is shrunk if its exact form shows it too.
pub(crate) fn check_input(
    problem: Handle,
    input: &[u8],
    monitor: &dyn Monitor,
) -> Result<Option<Shrunk<Disagreement>>, Stop> {
    let Err(disagreement) = try_twins(problem, input)? else { return Ok(None) };
    if let Ok(case) = problem.format().parse(input, Mode::Respelled) {
        let exact = Instance { input: case.render()?, case };
        if let Err(again) = answers(problem, exact.task())?
            && again.is_like(&disagreement)
        {
            return shrink(problem, Shrunk::as_found(exact.input, again), monitor).map(Some);
        }
    }
    Ok(Some(Shrunk::as_found(String::from_utf8_lossy(input).into_owned(), disagreement)))
}

fn shrink(
    problem: Handle,
    found: Shrunk<Disagreement>,
    monitor: &dyn Monitor,
) -> Result<Shrunk<Disagreement>, Stop> {
    found.shrink(problem, BUDGET, monitor, |candidate, first| {
        Ok(answers(problem, candidate.task())?.err().filter(|again| again.is_like(first)))
    })
}
