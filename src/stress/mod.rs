//! One program from end to end: search for a failure, shrink it, and confirm the result.

mod doubt;
mod fixed;
mod minimize;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

pub(crate) use doubt::Doubt;
use doubt::doubt;
pub(crate) use fixed::Expected;
use minimize::{Minimized, minimize};

use crate::judge::{Failure, Purpose, Verdict};
use crate::oracle::invalid_input_error;
use crate::parallel::first_of;
use crate::problem::{Case, FailureKind, Stop};
use crate::search::{Evidence, Found, Place, Search};
use crate::shrink::{Ending, Shrunk};

/// How long the checked build runs on a time-out. What it can find, it finds at once or never.
const CHECKED_TIME_OUT: Duration = Duration::from_secs(1);
/// After so many runs of the checked build that hang, it is run no more.
const MOST_UNFINISHED: usize = 3;
/// How long undefined behaviour is shrunk by default.
const CHECKED_SHRINK_TIME: Duration = Duration::from_secs(10);
/// Shrinking starts over if the confirmation shows that it trusted too much: that a quick start
/// changes nothing, or that the reference has no say in what is valid.
const SHRINK_ATTEMPTS: usize = 3;

#[derive(Clone, Copy)]
pub(crate) struct Stress<'a> {
    pub(crate) search: Search<'a>,
    /// `None` for the usual budget.
    pub(crate) shrink_time: Option<Duration>,
}

pub(crate) struct Outcome {
    pub(crate) evidence: Evidence,
    pub(crate) decision: Decision,
}

pub(crate) enum Decision {
    Pass,
    Finding(Finding),
    /// The program fails, but only on an input that may be outside the statement.
    FailsOnGuess(Finding),
    Doubt(Doubt),
}

pub(crate) struct Finding {
    /// Of the first case that failed.
    pub(crate) first_place: Place,
    pub(crate) smallest: Minimized,
    pub(crate) is_flaky: bool,
    /// What the checked build says of the smallest input.
    pub(crate) undefined: Option<Failure>,
}

impl Stress<'_> {
    /// Searches, and shrinks what it finds.
    pub(crate) fn run(self) -> Result<Outcome, Stop> {
        let (mut evidence, found) = self.search.run()?;
        let mut finding = found.map(|found| self.finding(found)).transpose()?;
        if !finding.as_ref().is_some_and(|it| self.is_certain(it)) {
            let sample = evidence.sample();
            let case_of = |&index: &usize| {
                Ok(self.search.cases.get(index)?.0.map(|it| (Place::Planned(index), it)))
            };
            let undefined = self.undefined_behaviour(&sample, case_of, &mut evidence)?;
            finding = finding.into_iter().chain(undefined).min_by_key(|it| !self.is_certain(it));
        }
        Ok(self.decide(evidence, finding, true))
    }

    /// Tries the user's own input in place of a search.
    pub(crate) fn run_on(self, case: &Case) -> Result<Outcome, Stop> {
        let Search { cases, judge, program, .. } = self.search;
        let (observation, mut evidence) =
            (judge.observe(program, case, Purpose::UsersInput)?, Evidence::new(cases.problem()));
        let finding = match Found::of(Place::UsersInput, case, &observation) {
            Some(found) => Some(self.finding(found)?),
            None if matches!(observation.verdict, Verdict::Invalid) => {
                return Err(invalid_input_error(case));
            }
            None => {
                evidence.add(cases, Place::UsersInput, case, observation);
                cases.oracle.require_sound_checker()?;
                self.undefined_behaviour(
                    &[case],
                    |&it| Ok(Some((Place::UsersInput, it.clone()))),
                    &mut evidence,
                )?
            }
        };
        Ok(self.decide(evidence, finding, false))
    }

    fn decide(self, evidence: Evidence, finding: Option<Finding>, is_search: bool) -> Outcome {
        let oracle = &self.search.cases.oracle;
        let decision = match finding {
            Some(it) if self.is_certain(&it) => Decision::Finding(it),
            Some(guess) => Decision::FailsOnGuess(guess),
            None => doubt(oracle, &evidence, is_search).map_or(Decision::Pass, Decision::Doubt),
        };
        Outcome { evidence, decision }
    }

    fn is_certain(self, finding: &Finding) -> bool {
        let Minimized { place, shrunk, .. } = &finding.smallest;
        let is_as_given = self.is_users_own(*place) && !shrunk.has_changed;
        is_as_given || self.search.judge.is_certain(&shrunk.case, &shrunk.failure)
    }

    /// Whether the case is an example, or the input that the user gave.
    fn is_users_own(self, place: Place) -> bool {
        let is_example = |index| self.search.cases.plan.origin(index).size().is_none();
        place == Place::UsersInput || place.index().is_some_and(is_example)
    }

    /// Runs the checked build on cases that have passed. `case_of` gives each with its place.
    fn undefined_behaviour<T: Sync>(
        self,
        sample: &[T],
        case_of: impl Fn(&T) -> Result<Option<(Place, Case)>, Stop> + Sync,
        evidence: &mut Evidence,
    ) -> Result<Option<Finding>, Stop> {
        let Some(checked) = self.search.program.checked() else { return Ok(None) };
        let [finished, unfinished] = [0, 0].map(AtomicUsize::new);
        let found = first_of(sample, self.search.resources.jobs, |item| {
            let case =
                if unfinished.load(Relaxed) < MOST_UNFINISHED { case_of(item)? } else { None };
            let Some((place, case)) = case else { return Ok(None) };
            let observation =
                self.search.judge.observe(checked, &case, Purpose::Sanitizers { timeout: None })?;
            match observation.verdict {
                Verdict::NotReproduced => finished.fetch_add(1, Relaxed),
                Verdict::Unfinished => unfinished.fetch_add(1, Relaxed),
                _ => return Ok(Found::of(place, &case, &observation)),
            };
            Ok(None)
        });
        // A build that turned out not to work here has said so itself.
        if self.search.program.checked().is_some() {
            (evidence.sanitized, evidence.unfinished_sanitized) =
                (finished.into_inner(), unfinished.into_inner());
        }
        let stress = Self {
            search: Search { program: checked, ..self.search },
            shrink_time: self.shrink_time.or(Some(CHECKED_SHRINK_TIME)),
        };
        match found {
            Err(Stop::Interrupted) => Ok(None),
            found => found?.map(|found| stress.finding(found)).transpose(),
        }
    }

    fn finding(self, found: Found) -> Result<Finding, Stop> {
        let mut finding = Finding::as_found(found.clone());
        let needs_shrinking = !found.is_flaky && !found.failure.is_borderline;
        let shrunk =
            if needs_shrinking { self.shrink_and_confirm(&found, &mut finding) } else { Ok(()) };
        if self.is_users_own(found.place) && !self.is_certain(&finding) {
            finding.smallest = Minimized::as_found(found);
        }
        match shrunk {
            Err(Stop::Interrupted) => finding.smallest.shrunk.ending = Ending::Interrupted,
            other => other?,
        }
        Ok(finding)
    }

    /// It leaves the best so far in `finding`, whatever stops it.
    fn shrink_and_confirm(self, found: &Found, finding: &mut Finding) -> Result<(), Stop> {
        let Search { judge, program, .. } = self.search;
        let confirm = |it: &Shrunk<Failure>| {
            Ok::<_, Stop>(
                judge.observe(program, &it.case, Purpose::Confirmation(&it.failure))?.verdict,
            )
        };
        for attempt in 0..=SHRINK_ATTEMPTS {
            finding.smallest = match attempt {
                SHRINK_ATTEMPTS => Minimized::as_found(found.clone()),
                _ => minimize(self.search, found, self.shrink_time)?,
            };
            let Minimized { shrunk, smaller_guess, .. } = &mut finding.smallest;
            if shrunk.ending == Ending::Interrupted {
                return Err(Stop::Interrupted);
            }
            // The search has waited it out twice, and asked the reference about it.
            if shrunk.failure.is_time_out()
                && shrunk.case.fingerprint() == found.case.fingerprint()
                && smaller_guess.is_none()
            {
                return Ok(());
            }
            match confirm(shrunk)? {
                Verdict::Failed(again) => shrunk.failure = again,
                Verdict::Flaky(_) => finding.is_flaky = true,
                _ => continue,
            }
            if let Some(guess) = smaller_guess.take()
                && let Ok(Verdict::Failed(failure)) = confirm(&guess)
            {
                *smaller_guess = Some(Shrunk { failure, ..guess });
            }
            return Ok(());
        }
        let why =
            "gives different results from run to run for an input on which the program failed";
        Err(Stop::broken("the reference", why, "", found.case.bytes()))
    }

    /// Adds what the checked build says of a finding's input. That build may still be under way, so
    /// this is a step of its own.
    pub(crate) fn ask_checked_build(self, outcome: &mut Outcome) -> Result<(), Stop> {
        match &mut outcome.decision {
            Decision::Finding(it) | Decision::FailsOnGuess(it) => self.add_sanitizer_result(it),
            Decision::Pass | Decision::Doubt(_) => Ok(()),
        }
    }

    fn add_sanitizer_result(self, finding: &mut Finding) -> Result<(), Stop> {
        let Shrunk { case, failure, .. } = &finding.smallest.shrunk;
        let is_known = failure.kind() == FailureKind::UndefinedBehavior;
        let Some(checked) = self.search.program.checked().filter(|_| !is_known) else {
            return Ok(());
        };
        let timeout = failure.is_time_out().then_some(CHECKED_TIME_OUT);
        match self.search.judge.observe(checked, case, Purpose::Sanitizers { timeout }) {
            Err(Stop::Interrupted) => {}
            observation => finding.undefined = observation?.failure(),
        }
        Ok(())
    }
}
