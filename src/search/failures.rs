//! The search for a case that a program gets wrong.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::climb::Climb;
use super::tried::Tried;
use super::{Cases, Evidence, Place, Resources, Scheduler, Turn};
use crate::judge::{Failure, Judge, Observation, Purpose, Verdict};
use crate::lock::lock;
use crate::monitor::Monitor;
use crate::oracle::{Need, Reply};
use crate::problem::{Case, Solution, Start, Stop};

/// After a run just over the limit, the search for a slower one goes on this long, or for `MOST_BORDERLINE` such runs.
const WAIT_FOR_CLEARER: Duration = Duration::from_secs(4);
const MOST_BORDERLINE: usize = 4;
/// A checker that has crashed on so many of a program's outputs will not make a finding.
const MOST_CHECKER_CRASHES: usize = 50;
/// One case in so many starts plainly, so that a bug which only shows then is met too.
const PLAIN_EVERY: usize = 20;

/// The plan and the climb take turns, twice within a budget, and at least this often.
const LONGEST_CYCLE: Duration = Duration::from_secs(10);
const CLIMB_SHARE: f64 = 0.35;
/// The climb waits for so many cases. They find most bugs, and a program that is too slow to get
/// through them would not get far in a climb either.
const CASES_BEFORE_CLIMB: usize = 250;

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
    pub(crate) place: Place,
    pub(crate) case: Case,
    pub(crate) failure: Failure,
    pub(crate) is_flaky: bool,
}

/// Why a search ends before its plan does.
enum SearchEnd {
    Failure(Found),
    CheckerCrashes,
}

/// A search that is under way.
struct Progress<'a> {
    search: Search<'a>,
    evidence: Mutex<Evidence>,
    tried: Tried,
    weak: Mutex<WeakFailures>,
}

/// Failures that do not end the search, since a better one may follow.
#[derive(Default)]
struct WeakFailures {
    guess: Option<Found>,
    borderline: Vec<Found>,
    first_borderline: Option<Instant>,
}

impl Search<'_> {
    /// The first certain case that the program gets wrong, or else the plan's first guess that it does;
    /// and what the program got right.
    pub(crate) fn run(self) -> Result<(Evidence, Option<Found>), Stop> {
        let evidence = Evidence::new(self.cases.problem()).into();
        let progress =
            Progress { search: self, evidence, tried: Tried::default(), weak: Mutex::default() };
        let mut scheduler = Scheduler::new(&self.cases.plan, self.resources, self.monitor);
        let found = match progress.run(&mut scheduler) {
            Ok(Some(SearchEnd::Failure(found))) => Some(found),
            Ok(Some(SearchEnd::CheckerCrashes) | None) | Err(Stop::Interrupted) => None,
            Err(stop) => return Err(stop),
        };
        let found = found.or_else(|| lock(&progress.weak).strongest());
        let mut evidence = std::mem::take(&mut *lock(&progress.evidence));
        evidence.untried = if found.is_some() { 0 } else { scheduler.untried() };
        evidence.is_exhaustive =
            found.is_none() && self.cases.plan.listing().is_some() && evidence.untried == 0;
        if found.is_none() && !self.monitor.is_interrupted() {
            self.cases
                .oracle
                .require_working_helpers(evidence.passed + evidence.checker_crashes)?;
        }
        Ok((evidence, found))
    }

    /// A turn's case, unless there is none to try.
    fn case(self, turn: &mut Turn<'_>) -> Result<Option<Case>, Stop> {
        let (case, saved) = self.judge.beside_runs(|| self.cases.get(turn.index))?;
        turn.saved = saved;
        Ok(case.filter(|case| self.can_use(case)))
    }

    fn can_use(self, case: &Case) -> bool {
        let reply = || self.cases.oracle.ask(case, Need::Optional, Start::Quick);
        !self.needs_answers || !matches!(reply(), Ok(Reply::NoAnswer(_)))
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

impl Progress<'_> {
    fn run(&self, scheduler: &mut Scheduler<'_>) -> Result<Option<SearchEnd>, Stop> {
        let Search { cases, judge, program, resources, monitor, .. } = self.search;
        let probe = |turn: &mut Turn<'_>| self.take_turn(turn);
        let climb = cases
            .plan
            .seed_for_climb()
            .and_then(|it| Climb::new(cases.problem(), judge, program, it));
        // A count of cases with no budget promises the same cases every time.
        let Some((climb, budget)) = climb.zip(resources.budget) else {
            return scheduler.run(&probe);
        };

        let cycle = LONGEST_CYCLE.min(budget / 2);
        loop {
            let mut end = scheduler.run_for(cycle.mul_f64(1.0 - CLIMB_SHARE), &probe)?;
            let time = cycle.mul_f64(CLIMB_SHARE).min(scheduler.time_left());
            let is_due = scheduler.turns() >= CASES_BEFORE_CLIMB || !scheduler.has_cases_left();
            if end.is_none() && is_due && !time.is_zero() && !climb.is_at_top() {
                end = climb
                    .run_for(time, resources.jobs, monitor, &|case, it| self.climbed(case, it))?;
            }
            if end.is_some() {
                return Ok(end);
            }
            if scheduler.time_left().is_zero() || (!scheduler.has_cases_left() && climb.is_at_top())
            {
                return scheduler.finish(&probe);
            }
        }
    }

    fn take_turn(&self, turn: &mut Turn<'_>) -> Result<Option<SearchEnd>, Stop> {
        let (cases, index, place) = (self.search.cases, turn.index, Place::Planned(turn.index));
        // A second guess would show no more than the first.
        let is_second_guess = cases.plan.origin(index).is_guessed(cases.problem())
            && lock(&self.weak).guess.as_ref().is_some_and(|it| it.place < place);
        if is_second_guess || !cases.is_ready_for(turn) {
            return Ok(None);
        }
        let Some(case) = self.search.case(turn)? else {
            lock(&self.evidence).invalid += 1;
            return Ok(None);
        };
        let Some(claim) = self.tried.claim(cases.problem(), &case) else {
            cases.learn(index, &case, None);
            // Among all the inputs, each is counted once.
            if cases.plan.listing().is_none() {
                lock(&self.evidence).add_repeat(cases, index, &case);
            }
            return Ok(None);
        };
        let observation = self.search.observe(turn, &case)?;
        cases.learn(index, &case, observation.answer.as_ref());
        if let Some(found) = Found::of(place, &case, &observation) {
            return Ok(self.unless_weak(found));
        }
        let has_checker_crashed = matches!(observation.verdict, Verdict::CheckerCrashed(_));
        let mut evidence = lock(&self.evidence);
        evidence.add(cases, place, &case, observation);
        if !has_checker_crashed {
            claim.settle();
        }
        let has_given_up = evidence.checker_crashes >= MOST_CHECKER_CRASHES;
        Ok(has_given_up.then_some(SearchEnd::CheckerCrashes).or_else(|| self.overdue()))
    }

    fn climbed(&self, case: &Case, observation: Observation) -> Option<SearchEnd> {
        match Found::of(Place::Climbed, case, &observation) {
            Some(found) if self.search.can_use(case) => self.unless_weak(found),
            _ => {
                lock(&self.evidence).add_climbed(&observation);
                self.overdue()
            }
        }
    }

    /// Keeps a weak failure, and gives back one that ends the search.
    fn unless_weak(&self, found: Found) -> Option<SearchEnd> {
        let mut weak = lock(&self.weak);
        if !self.search.cases.problem().is_certain(&found.case) {
            weak.guess = weak.guess.take().into_iter().chain([found]).min_by_key(|it| it.place);
            return None;
        }
        if !found.failure.is_borderline {
            return Some(SearchEnd::Failure(found));
        }
        weak.first_borderline.get_or_insert(self.search.monitor.now());
        weak.borderline.push(found);
        drop(weak);
        self.overdue()
    }

    /// The slowest run that was only just too slow, once no clearer one is waited for.
    fn overdue(&self) -> Option<SearchEnd> {
        let weak = lock(&self.weak);
        let waited = self.search.monitor.now() - weak.first_borderline?;
        let is_overdue = waited > WAIT_FOR_CLEARER || weak.borderline.len() > MOST_BORDERLINE;
        weak.strongest().filter(|_| is_overdue).map(SearchEnd::Failure)
    }
}

impl Found {
    pub(crate) fn of(place: Place, case: &Case, observation: &Observation) -> Option<Self> {
        let (Verdict::Failed(failure) | Verdict::Flaky(failure)) = &observation.verdict else {
            return None;
        };
        let is_flaky = matches!(observation.verdict, Verdict::Flaky(_));
        Some(Self { place, case: case.clone(), failure: failure.clone(), is_flaky })
    }
}

impl WeakFailures {
    fn strongest(&self) -> Option<Found> {
        let slowest = self.borderline.iter().max_by_key(|found| found.failure.run.time);
        slowest.or(self.guess.as_ref()).cloned()
    }
}
