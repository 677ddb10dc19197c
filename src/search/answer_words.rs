//! The words that a problem's answers have, so that none of them is taken for a prompt.

use std::time::{Duration, Instant};

use super::{Cases, FIXED_SEED, Plan};
use crate::oracle::{Need, Reply};
use crate::parallel::first_of;
use crate::problem::{AnyProblem, Checker, Size, Start, Stop, all_cores};

const CASES: usize = 200;
/// Only a reference that needs some tenths of a second for a small case takes this long.
const MOST_TIME: Duration = Duration::from_secs(30);

/// From the examples, and from the answers to the same small cases every time.
pub(crate) fn learn_answer_words(problem: &AnyProblem) -> Result<(), Stop> {
    let Checker::WithoutPrompts(filter) = &problem.checker else { return Ok(()) };
    for answer in problem.examples.iter().flat_map(|it| &it.answer) {
        filter.learn(&answer.read()?);
    }
    let problem = &AnyProblem { examples: Vec::new(), ..problem.clone() };
    let can_draw = !problem.shapes.is_empty() && problem.twins().count() > 0;
    let Some(plan) = Plan::new(problem, FIXED_SEED, Size::Small).ok().filter(|_| can_draw) else {
        return Ok(());
    };
    let (cases, start) = (Cases::new(problem, plan.with_len(CASES)), Instant::now());
    first_of(&Vec::from_iter(0..CASES), all_cores(), |&index| {
        if let Some(case) = cases.make(cases.plan.origin(index))?
            && let Reply::Answer(answer) = cases.oracle.ask(&case, Need::Optional, Start::Quick)?
        {
            filter.learn(&answer.text);
        }
        Ok((start.elapsed() > MOST_TIME).then_some(()))
    })
    .map(drop)
}
