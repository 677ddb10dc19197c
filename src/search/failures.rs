//! The search for a case that a program gets wrong.

use std::sync::Mutex;

use super::{Cases, Evidence, Resources, Scheduler, Turn};
use crate::judge::{Failure, Judge, Observation, Purpose, Verdict};
use crate::lock::lock;
use crate::monitor::Monitor;
use crate::oracle::{Need, Reply};
use crate::problem::{Case, Solution, Start, Stop};

/// After so many runs that were only just too slow, no clearer one is waited for.
const MOST_BORDERLINE: usize = 4;

#[derive(Clone, Copy)]
pub(crate) struct Search<'a> {
    pub(crate) cases: &'a Cases<'a>,
    pub(crate) program: &'a dyn Solution,
    pub(crate) resources: Resources,
    pub(crate) monitor: &'a dyn Monitor,
    /// A case that no solver answers is left out, as a test set must leave it.
    pub(crate) needs_answers: bool,
}

/// A failing case.
#[derive(Clone)]
pub(crate) struct Found {
    /// Its number in the plan, unless it is the user's own.
    pub(crate) index: Option<usize>,
    pub(crate) case: Case,
    pub(crate) failure: Failure,
}

impl Search<'_> {
    /// The plan's first case that the program gets wrong, and what it got right until then.
    pub(crate) fn run(self) -> Result<(Evidence, Option<Found>), Stop> {
        let (plan, judge) = (&self.cases.plan, Judge::new(&self.cases.oracle));
        let (evidence, borderline) = (Mutex::new(Evidence::default()), Mutex::new(Vec::new()));
        let probe = |turn: &mut Turn<'_>| {
            let (index, origin) = (turn.index, plan.origin(turn.index));
            let Some((case, Observation { verdict, runs })) = self.observe(&judge, turn)? else {
                lock(&evidence).invalid += 1;
                return Ok(None);
            };
            match (verdict, runs.last()) {
                (Verdict::Failed(failure) | Verdict::Flaky(failure), _) => {
                    let found = Found { index: Some(index), case, failure };
                    if !found.failure.is_borderline {
                        return Ok(Some(found));
                    }
                    let mut borderline = lock(&borderline);
                    borderline.push(found);
                    if borderline.len() > MOST_BORDERLINE {
                        return Ok(slowest(&mut borderline));
                    }
                }
                (verdict @ (Verdict::Correct | Verdict::Unchecked), Some(run)) => {
                    let scale = self.program.checked().map(|_| case.scale());
                    lock(&evidence).add(
                        index,
                        origin,
                        run,
                        matches!(verdict, Verdict::Correct),
                        scale,
                    );
                }
                _ => lock(&evidence).invalid += 1,
            }
            Ok(None)
        };
        let found = match Scheduler::new(plan, self.resources, self.monitor).run(&probe) {
            Err(Stop::Interrupted) => None,
            found => found?,
        };
        let found = found.or_else(|| slowest(&mut lock(&borderline)));
        let mut evidence = std::mem::take(&mut *lock(&evidence));
        evidence.is_complete = found.is_some() || evidence.count() + evidence.invalid == plan.len();
        if found.is_none() && !self.monitor.is_interrupted() {
            self.cases.oracle.require_judged_case(evidence.count())?;
        }
        Ok((evidence, found))
    }

    /// Makes a turn's case, and has it judged. `None` if there is no case to try.
    fn observe(
        self,
        judge: &Judge<'_>,
        turn: &mut Turn<'_>,
    ) -> Result<Option<(Case, Observation)>, Stop> {
        let (case, saved) = judge.beside_runs(|| self.cases.get(turn.index))?;
        turn.saved = saved;
        let Some(case) = case else { return Ok(None) };
        if self.needs_answers
            && matches!(judge.oracle.ask(&case, Need::Optional, Start::Quick), Ok(Reply::NoAnswer))
        {
            return Ok(None);
        }
        let origin = self.cases.plan.origin(turn.index);
        let start = if origin.size().is_some() { Start::Quick } else { Start::Plain };
        let observation = judge.observe(
            self.program,
            &case,
            Purpose::Search { start, is_needed: turn.is_needed },
        );
        Ok(Some((case, observation.map_err(|stop| self.cases.locate(origin, stop))?)))
    }
}

fn slowest(borderline: &mut Vec<Found>) -> Option<Found> {
    borderline.drain(..).max_by_key(|found| found.failure.run.time)
}
