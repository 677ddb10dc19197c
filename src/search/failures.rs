//! The search for a case that a program gets wrong.

use std::sync::Mutex;

use super::tried::Tried;
use super::{Cases, Evidence, Resources, Scheduler, Turn};
use crate::judge::{Failure, Judge, Observation, Purpose, Verdict};
use crate::lock::lock;
use crate::monitor::Monitor;
use crate::oracle::{Need, Reply};
use crate::problem::{AnyProblem, Case, Solution, Start, Stop};

/// After so many runs that were only just too slow, no clearer one is waited for.
const MOST_BORDERLINE: usize = 4;
/// A checker that has crashed on so many of a program's outputs will not make a finding.
const MOST_CHECKER_CRASHES: usize = 50;
/// One case in so many starts plainly, so that a bug which only shows then is met too.
const PLAIN_EVERY: usize = 20;

#[derive(Clone, Copy)]
pub(crate) struct Search<'a> {
    pub(crate) cases: &'a Cases<'a>,
    pub(crate) judge: &'a Judge<'a>,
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
    pub(crate) is_flaky: bool,
}

/// Why a search ends before its plan does.
enum SearchEnd {
    Failure(Found),
    CheckerCrashes,
}

impl Search<'_> {
    /// The plan's first certain case that the program gets wrong, or else its first guess that does;
    /// and what the program got right.
    pub(crate) fn run(self) -> Result<(Evidence, Option<Found>), Stop> {
        let (problem, plan) = (self.cases.problem(), &self.cases.plan);
        let (evidence, kept) =
            (Mutex::new(Evidence::new(problem)), Mutex::new(WeakFailures::default()));
        let tried = Tried::default();
        let probe = |turn: &mut Turn<'_>| {
            let (index, origin) = (turn.index, plan.origin(turn.index));
            // A second guess would show no more than the first.
            if origin.is_guessed(problem)
                && lock(&kept).guess.as_ref().is_some_and(|it| it.index < Some(index))
            {
                return Ok(None);
            }
            if !self.cases.is_ready_for(turn) {
                return Ok(None);
            }
            let Some(case) = self.case(turn)? else {
                lock(&evidence).invalid += 1;
                return Ok(None);
            };
            let Some(claim) = tried.claim(problem, &case) else {
                self.cases.learn(index, &case, None);
                // Among all the inputs, each is counted once.
                if plan.listing().is_none() {
                    lock(&evidence).add_repeat(problem, (index, origin), &case);
                }
                return Ok(None);
            };
            let observation = self.observe(turn, &case)?;
            self.cases.learn(index, &case, observation.answer.as_ref());
            if let Some(found) = Found::of(Some(index), &case, &observation) {
                return Ok(lock(&kept).unless_weak(problem, found).map(SearchEnd::Failure));
            }
            let is_settled = !matches!(observation.verdict, Verdict::CheckerCrashed(_));
            let mut evidence = lock(&evidence);
            evidence.add(problem, Some((index, origin)), &case, observation);
            if is_settled {
                claim.settle();
            }
            Ok((evidence.checker_crashes >= MOST_CHECKER_CRASHES)
                .then_some(SearchEnd::CheckerCrashes))
        };
        let mut scheduler = Scheduler::new(plan, self.resources, self.monitor);
        let found = match scheduler.run(&probe) {
            Ok(Some(SearchEnd::Failure(found))) => Some(found),
            Ok(Some(SearchEnd::CheckerCrashes) | None) | Err(Stop::Interrupted) => None,
            Err(stop) => return Err(stop),
        };
        let found = found.or_else(|| lock(&kept).strongest());
        let mut evidence = std::mem::take(&mut *lock(&evidence));
        let valid = evidence.passed + evidence.checker_crashes;
        evidence.untried = if found.is_some() { 0 } else { scheduler.untried() };
        if found.is_none() && !self.monitor.is_interrupted() {
            self.cases.oracle.require_working_helpers(valid)?;
        }
        Ok((evidence, found))
    }

    /// A turn's case, unless there is none to try.
    fn case(self, turn: &mut Turn<'_>) -> Result<Option<Case>, Stop> {
        let (case, saved) = self.judge.beside_runs(|| self.cases.get(turn.index))?;
        turn.saved = saved;
        let lacks_answer = |case: &Case| {
            let reply = self.cases.oracle.ask(case, Need::Optional, Start::Quick);
            matches!(reply, Ok(Reply::NoAnswer(_)))
        };
        Ok(case.filter(|case| !(self.needs_answers && lacks_answer(case))))
    }

    fn observe(self, turn: &Turn<'_>, case: &Case) -> Result<Observation, Stop> {
        let origin = self.cases.plan.origin(turn.index);
        let is_plain = origin.size().is_none() || turn.index.is_multiple_of(PLAIN_EVERY);
        let purpose = Purpose::Search {
            start: if is_plain { Start::Plain } else { Start::Quick },
            is_needed: turn.is_needed,
        };
        self.judge
            .observe(self.program, case, purpose)
            .map_err(|stop| self.cases.locate(origin, stop))
    }
}

impl Found {
    pub(crate) fn of(index: Option<usize>, case: &Case, observation: &Observation) -> Option<Self> {
        let (Verdict::Failed(failure) | Verdict::Flaky(failure)) = &observation.verdict else {
            return None;
        };
        let is_flaky = matches!(observation.verdict, Verdict::Flaky(_));
        Some(Self { index, case: case.clone(), failure: failure.clone(), is_flaky })
    }
}

/// Failures that do not end the search, since a better one may follow.
#[derive(Default)]
struct WeakFailures {
    guess: Option<Found>,
    borderline: Vec<Found>,
}

impl WeakFailures {
    /// Keeps a weak failure, and gives back one that ends the search.
    fn unless_weak(&mut self, problem: &AnyProblem, found: Found) -> Option<Found> {
        if !problem.is_certain(&found.case) {
            self.guess = self.guess.take().into_iter().chain([found]).min_by_key(|it| it.index);
            return None;
        }
        if !found.failure.is_borderline {
            return Some(found);
        }
        self.borderline.push(found);
        (self.borderline.len() > MOST_BORDERLINE).then(|| self.strongest()).flatten()
    }

    fn strongest(&self) -> Option<Found> {
        self.borderline
            .iter()
            .max_by_key(|found| found.failure.run.time)
            .or(self.guess.as_ref())
            .cloned()
    }
}
