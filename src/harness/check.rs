//! The twins against each other, with a disagreement shrunk.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::Monitor;
use super::agree::try_twins;
use super::cases::Cases;
use super::monitor::Unattended;
use super::plan::{Origin, Plan};
use super::search::Search;
use super::shrink::{Budget, Shrunk};
use super::twins::{Disagreement, Effort, Ruling, Twins};
use crate::input::Mode;
use crate::problem::{Handle, Instance, Size, Stop, all_cores};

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
        check_cases(&Cases::new(problem, plan), None, &Unattended)
    });
    match outcome {
        Ok(Checked::Agree { .. }) => {}
        Ok(Checked::Disagree(origin, Shrunk { input, failure, .. })) => {
            panic!("{}: {failure}\nfound in {origin}, and shrunk to:\n{input}", problem.id())
        }
        Err(stop) => panic!("{}: {stop}", problem.id()),
    }
}

pub(crate) enum Checked {
    /// How many cases were valid, and how many of those the reference did not answer.
    Agree {
        valid: usize,
        beyond_reach: usize,
    },
    Disagree(Origin, Shrunk<Disagreement>),
}

/// The plan's first disagreement, of the cases that start within `budget`.
pub(crate) fn check_cases(
    cases: &Cases,
    budget: Option<Duration>,
    monitor: &dyn Monitor,
) -> Result<Checked, Stop> {
    let (plan, start) = (&cases.plan, Instant::now());
    let (search, valid) = (Search::new(plan.len()), AtomicUsize::new(0));
    let probe = |index| {
        if monitor.is_interrupted() {
            return Err(Stop::Interrupted);
        }
        let ruled = cases.ruled(plan.origin(index))?;
        monitor.advanced(plan.len());
        if budget.is_some_and(|budget| start.elapsed() >= budget) {
            search.stop();
        }
        Ok(match ruled {
            Some((instance, Ruling::Disagreement(cause))) => {
                Some(Shrunk::as_found(instance.input, cause))
            }
            None | Some((_, Ruling::Outside)) => None,
            Some(_) => {
                valid.fetch_add(1, Relaxed);
                None
            }
        })
    };
    let Some((index, found)) = search.first(all_cores(), |index| probe(index).transpose()) else {
        let valid = valid.into_inner();
        cases.want_of_a_test(valid)?;
        return Ok(Checked::Agree { valid, beyond_reach: cases.twins.beyond_reach() });
    };
    Ok(Checked::Disagree(plan.origin(index), shrink(&cases.twins, found?, monitor)?))
}

/// What the twins make of a user's input.
pub(crate) enum CheckedInput {
    Agree,
    /// The reference says that it is outside the statement.
    Outside,
    Disagree(Shrunk<Disagreement>),
}

/// A disagreement is shrunk if the exact form shows it too.
pub(crate) fn check_input(
    twins: &Twins,
    input: &[u8],
    monitor: &dyn Monitor,
) -> Result<CheckedInput, Stop> {
    let disagreement = match try_twins(twins, input)? {
        Ruling::Disagreement(disagreement) => disagreement,
        Ruling::Outside => return Ok(CheckedInput::Outside),
        Ruling::Answer(_) | Ruling::Unanswered => return Ok(CheckedInput::Agree),
    };
    if let Ok(case) = twins.problem.format().parse(input, Mode::Respelled) {
        let exact = Instance::of(case)?;
        if let Some(again) = disagrees_alike(twins, &exact, &disagreement)? {
            return shrink(twins, Shrunk::as_found(exact.input, again), monitor)
                .map(CheckedInput::Disagree);
        }
    }
    let text = String::from_utf8_lossy(input).into_owned();
    Ok(CheckedInput::Disagree(Shrunk::as_found(text, disagreement)))
}

fn disagrees_alike(
    twins: &Twins,
    instance: &Instance,
    first: &Disagreement,
) -> Result<Option<Disagreement>, Stop> {
    Ok(match twins.rule(&instance.case, instance.task(), Effort::Usual)? {
        Ruling::Disagreement(again) if again.is_like(first) => Some(again),
        _ => None,
    })
}

fn shrink(
    twins: &Twins,
    found: Shrunk<Disagreement>,
    monitor: &dyn Monitor,
) -> Result<Shrunk<Disagreement>, Stop> {
    let budget = Budget::usual(Duration::ZERO, 1);
    found.shrink(twins.problem, budget, monitor, &|candidate, first| {
        disagrees_alike(twins, candidate, first)
    })
}
