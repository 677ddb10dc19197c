//! The twins against each other, with a disagreement shrunk.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::agree::try_twins;
use crate::input::Mode;
use crate::monitor::{Monitor, Unattended};
use crate::oracle::{Disagreement, Need, Oracle, Reply};
use crate::problem::{Case, Handle, Size, Start, Stop, all_cores};
use crate::search::{Cases, FIXED_SEED, Origin, Plan, Resources, Scheduler, Turn};
use crate::shrink::{ShrinkBudget, Shrunk};

/// A one-line test: every solver agrees with the reference, on the examples and on every shape at
/// each of its sizes. The cases are the same on every run.
///
/// # Panics
/// With a shrunk input if they disagree, and with the seed if a shape breaks the problem's limits.
#[track_caller]
pub fn assert_twins_agree(problem: Handle) {
    let problem = problem.open();
    let outcome = problem.check_names().map_err(Stop::from).and_then(|()| {
        let plan = Plan::new(&problem, FIXED_SEED, Size::Max)?.brief();
        check_cases(&Cases::new(&problem, plan), None, &Unattended)
    });
    match outcome {
        Ok(Checked::Agree { .. }) => {}
        Ok(Checked::Disagree(origin, Shrunk { case, failure, .. })) => {
            let origin = origin.describe(&problem);
            panic!("{}: {failure}\nfound in {origin}, and shrunk to:\n{}", problem.id, case.text())
        }
        Err(stop) => panic!("{}: {stop}", problem.id),
    }
}

pub(crate) enum Checked {
    Agree { valid: usize },
    Disagree(Origin, Shrunk<Disagreement>),
}

/// The plan's first disagreement, of the cases that start within `budget`.
pub(crate) fn check_cases(
    cases: &Cases<'_>,
    budget: Option<Duration>,
    monitor: &dyn Monitor,
) -> Result<Checked, Stop> {
    let (oracle, valid) = (&cases.oracle, AtomicUsize::new(0));
    let [has_answer, has_text] = [false; 2].map(AtomicBool::new);
    let probe = |turn: &mut Turn<'_>| {
        let origin = cases.plan.origin(turn.index);
        let case = if cases.is_ready_for(turn) { cases.get(turn.index)?.0 } else { None };
        let Some(case) = case else { return Ok(None) };
        match oracle
            .ask(&case, Need::Optional, Start::Quick)
            .map_err(|stop| cases.locate(origin, stop))?
        {
            Reply::Disagreement(cause) => return Ok(Some((origin, Shrunk::as_found(case, cause)))),
            Reply::Invalid => {}
            Reply::Answer(answer) => {
                has_answer.store(true, Relaxed);
                has_text.fetch_or(!answer.text.trim().is_empty(), Relaxed);
                cases.learn(turn.index, &case, Some(&answer));
                valid.fetch_add(1, Relaxed);
            }
            Reply::NoAnswer(_) => _ = valid.fetch_add(1, Relaxed),
        }
        Ok(None)
    };
    match Scheduler::new(&cases.plan, Resources { jobs: all_cores(), budget }, monitor)
        .run(&probe)?
    {
        Some((origin, found)) => Ok(Checked::Disagree(origin, shrink(oracle, found, monitor)?)),
        None => {
            if has_answer.into_inner() && !has_text.into_inner() && !cases.problem().is_interactive
            {
                return Err(Stop::only_empty_answers());
            }
            let valid = valid.into_inner();
            oracle.require_working_helpers(valid).map(|()| Checked::Agree { valid })
        }
    }
}

/// The twins' word on a user's input. With a disagreement comes its shrunk form, if the exact
/// spelling shows it too.
pub(crate) fn check_input(
    oracle: &Oracle<'_>,
    input: &[u8],
    monitor: &dyn Monitor,
) -> Result<(Reply, Option<Shrunk<Disagreement>>), Stop> {
    let reply = try_twins(oracle, input)?;
    if let Reply::Disagreement(first) = &reply
        && let Ok(case) = oracle.problem.format.read(input, Mode::Respelled)
        && let Some(again) = disagrees_alike(oracle, &case, first)?
    {
        return Ok((reply, Some(shrink(oracle, Shrunk::as_found(case, again), monitor)?)));
    }
    Ok((reply, None))
}

fn disagrees_alike(
    oracle: &Oracle<'_>,
    case: &Case,
    first: &Disagreement,
) -> Result<Option<Disagreement>, Stop> {
    if oracle.problem.objection(case)?.is_some() {
        return Ok(None);
    }
    Ok(match oracle.ask(case, Need::Optional, Start::Quick)? {
        Reply::Disagreement(again) if again.is_like(first) => Some(again),
        _ => None,
    })
}

fn shrink(
    oracle: &Oracle<'_>,
    found: Shrunk<Disagreement>,
    monitor: &dyn Monitor,
) -> Result<Shrunk<Disagreement>, Stop> {
    let case = oracle.problem.format.under_learned_rules(&found.case).unwrap_or(found.case);
    let fails = |candidate: &Case, first: &Disagreement| disagrees_alike(oracle, candidate, first);
    Shrunk { case, ..found }.shrink(ShrinkBudget::usual(Duration::ZERO, 1), monitor, &fails)
}
