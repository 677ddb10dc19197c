//! The one way to try a program on a case: [`Judge::observe`].
//!
//! It asks whether the case is valid and what the right answer is, runs the program, and checks the
//! output. Whether a run is timed again or repeated is decided here, and nowhere else.

mod observation;
mod trial;

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

pub(crate) use observation::{Failure, Observation, Verdict};
pub(crate) use trial::CLEARLY_SLOW;
use trial::{SharedState, Trial};

use crate::oracle::{Answer, Need, Oracle};
use crate::problem::{Case, Solution, Start, Stop};

/// It serves one program, since it remembers whether that can be started quickly.
pub(crate) struct Judge<'a> {
    oracle: &'a Oracle<'a>,
    state: SharedState,
}

/// Why a case is tried, which decides how much care is taken.
#[derive(Clone, Copy)]
pub(crate) enum Purpose<'a> {
    /// One of a search's many cases. It is given up with `Stop::Interrupted` once it is not needed.
    Search { start: Start, is_needed: &'a dyn Fn() -> bool },
    /// A case that is only to show how slow the program is. Its output is not looked at.
    Timing { is_needed: &'a dyn Fn() -> bool },
    /// The one input that the user gave.
    UsersInput,
    /// An input that came with this answer, so the reference is not asked.
    KnownAnswer(&'a str),
    /// A test of a suite, with its answer.
    Test(&'a Answer),
    /// One run against a known answer, with no second timing.
    Once { answer: &'a Answer, start: Start, timeout: Duration },
    /// A smaller case, which only matters if it fails like this. It is run once.
    Candidate { like: &'a Failure, start: Start, timeout: Option<Duration> },
    /// A case that has failed so in a plain run. Unless a quick one does too, none is made again.
    QuickStartCheck(&'a Failure),
    /// The case of this failure, which is about to be reported.
    Confirmation(&'a Failure),
    /// The program is a checked build, and only undefined behaviour counts against it.
    Sanitizers { timeout: Option<Duration> },
}

impl<'a> Judge<'a> {
    pub(crate) fn new(oracle: &'a Oracle<'a>) -> Self {
        Self { oracle, state: SharedState::default() }
    }

    pub(crate) fn observe(
        &self,
        program: &dyn Solution,
        case: &Case,
        purpose: Purpose<'_>,
    ) -> Result<Observation, Stop> {
        let mut trial = Trial::new(self.oracle, &self.state, program, case);
        let verdict = match purpose {
            _ if self.oracle.problem.objection(case)?.is_some() => Verdict::Invalid,
            Purpose::Search { start, is_needed } => {
                trial.try_afresh(Need::Optional, start, is_needed)?
            }
            Purpose::Timing { is_needed } => trial.try_timing(is_needed)?,
            Purpose::UsersInput => trial.try_afresh(Need::UsersInput, Start::Plain, &|| true)?,
            Purpose::KnownAnswer(answer) => trial.try_against(Answer::known(answer))?,
            // A judge's machine may be faster, so only what is well over the limit counts.
            Purpose::Test(answer) => {
                trial.try_once(answer, Start::Plain, program.time_limit().mul_f64(CLEARLY_SLOW))?
            }
            Purpose::Once { answer, start, timeout } => trial.try_once(answer, start, timeout)?,
            Purpose::Candidate { like, start, timeout } => {
                trial.try_candidate(like, start, timeout)?
            }
            Purpose::QuickStartCheck(failure) => trial.check_quick_start(failure)?,
            Purpose::Confirmation(failure) => trial.confirm(failure.clone(), true)?,
            Purpose::Sanitizers { timeout } => trial.try_checked_build(timeout)?,
        };
        Ok(trial.into_observation(verdict))
    }

    /// Whether the input of a failure is surely within the statement. A reference vouches for none
    /// that it cannot answer, which matters once the program has failed on inputs that it rejects.
    pub(crate) fn is_certain(&self, case: &Case, failure: &Failure) -> bool {
        let needs_reference =
            self.oracle.has_rejected() && self.state.fails_on_invalid.load(Relaxed);
        self.oracle.problem.is_certain(case) && (failure.answer.is_some() || !needs_reference)
    }

    /// Does work that would slow down a run that is being timed again, so waits for that to end.
    pub(crate) fn beside_runs<T>(&self, work: impl FnOnce() -> T) -> T {
        self.state.shared(work)
    }
}
