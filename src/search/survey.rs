//! A pass over a plan with no program to try: it only learns each case's right answer.

use std::time::Duration;

use super::tried::Tried;
use super::{Cases, Resources, Scheduler, Turn};
use crate::monitor::Monitor;
use crate::oracle::{Answer, Need, Reply};
use crate::problem::{Case, Start, Stop};

/// Is told of each valid case with its number. The answer comes only the first time that an input does.
type Visit<'a> = dyn Fn(usize, &Case, Option<&Answer>) + Sync + 'a;

/// Until `most_time` has passed the clock decides nothing, so a survey repeats.
pub(crate) fn survey(
    cases: &Cases<'_>,
    jobs: usize,
    most_time: Duration,
    monitor: &dyn Monitor,
    visit: &Visit<'_>,
) -> Result<(), Stop> {
    let (oracle, tried) = (&cases.oracle, Tried::default());
    let probe = |turn: &mut Turn<'_>| {
        let case = if cases.is_ready_for(turn) { cases.get(turn.index)?.0 } else { None };
        let Some(case) = case else { return Ok(None::<()>) };
        let claim = tried.claim(cases.problem(), &case);
        let reply = claim.as_ref().map(|_| oracle.ask(&case, Need::Optional, Start::Quick));
        let locate = |stop| cases.locate(cases.plan.origin(turn.index), stop);
        let answer = match reply.transpose().map_err(locate)? {
            Some(Reply::Answer(answer)) => Some(answer),
            Some(Reply::Disagreement(cause)) => {
                return Err(locate(oracle.disagreement_error(&case, &cause)));
            }
            Some(Reply::NoAnswer(_) | Reply::Invalid) | None => None,
        };
        cases.learn(turn.index, &case, answer.as_ref());
        visit(turn.index, &case, answer.as_ref());
        if let Some(claim) = claim {
            claim.settle();
        }
        Ok(None)
    };
    let mut scheduler = Scheduler::new(&cases.plan, Resources { jobs, budget: None }, monitor);
    scheduler.run_for(most_time, &probe)?;
    scheduler.finish(&probe).map(drop)
}
