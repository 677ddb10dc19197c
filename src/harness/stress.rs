//! Anyone's program against the twins: search, shrink, and run the result once more.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError, RwLock};
use std::time::{Duration, Instant};

use super::Monitor;
use super::agree::answers;
use super::compare::objection;
use super::plan::{Origin, Plan};
use super::process::{End, MAX_OUTPUT_BYTES, Program, Run, RunError, describe};
use super::search::Search;
use super::shrink::{BUDGET, Ending, Shrunk};
use crate::input::Mode;
use crate::problem::{Case, Error, Handle, Size};

/// How much of a wrong output a finding keeps.
const KEPT_OUTPUT_BYTES: usize = 1 << 20;

/// A program on trial.
pub(crate) struct Stress<'a> {
    pub(crate) problem: Handle,
    pub(crate) program: Program<'a>,
    pub(crate) timeout: Duration,
    pub(crate) monitor: &'a dyn Monitor,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum StressError {
    #[error("the fault is ours, not your program's: {0}")]
    Ours(#[from] Error),
    #[error(transparent)]
    Run(#[from] RunError),
}

/// How a program got one input wrong.
#[derive(Debug)]
pub(crate) struct Failure {
    /// Two failures are alike when their runs end alike. A wrong answer ends with success.
    pub(crate) end: End,
    pub(crate) why: String,
    pub(crate) expected: String,
    pub(crate) actual: String,
    pub(crate) stderr_tail: String,
}

#[derive(Debug)]
pub(crate) struct Finding {
    pub(crate) shrunk: Shrunk<Failure>,
    /// The last run of the shrunk input did not fail as the one before it.
    pub(crate) is_flaky: bool,
}

/// The cases that a program got right.
#[derive(Debug, Default)]
pub(crate) struct Passed {
    /// `None` counts the examples.
    pub(crate) by_size: BTreeMap<Option<Size>, usize>,
    pub(crate) slowest: Option<(Duration, Origin)>,
}

pub(crate) enum Outcome {
    Passed(Passed),
    /// With the case's index in the plan.
    Failed(usize, Finding),
}

impl Stress<'_> {
    /// Finds the plan's first case that the program gets wrong, starting none after `budget`.
    pub(crate) fn search(
        &self,
        plan: &Plan,
        jobs: usize,
        budget: Option<Duration>,
    ) -> Result<Outcome, StressError> {
        let (search, start) = (Search::new(plan.len()), Instant::now());
        let (passed, machine) = (Mutex::new(Passed::default()), RwLock::new(()));
        let probe = |index| {
            let origin = plan.origin(index);
            let shared = machine.read();
            let (case, input, expected) = origin.answered(self.problem)?;
            let mut run = self.program.run(&input, self.timeout, self.monitor)?;
            drop(shared);
            // The other jobs may be what made it slow.
            if run.end == End::TimeLimit {
                let _alone = machine.write();
                if search.needs(index) {
                    run = self.program.run(&input, self.timeout, self.monitor)?;
                }
                if run.end == End::TimeLimit {
                    search.found(index);
                }
            }
            if self.monitor.is_interrupted() || budget.is_some_and(|most| start.elapsed() >= most) {
                search.stop();
            }
            let (end, time) = (run.end, run.time);
            let failure = self.judge(&case, expected, run)?;
            if failure.is_none() && end != End::Interrupted {
                passed.lock().unwrap_or_else(PoisonError::into_inner).add(origin, time);
                self.monitor.advanced(plan.len());
            }
            Ok::<_, StressError>(failure.map(|failure| Shrunk::as_found(input, failure)))
        };
        Ok(match search.first(jobs.min(plan.len()), |index| probe(index).transpose()) {
            Some((index, found)) => Outcome::Failed(index, self.shrink(found?)?),
            None => Outcome::Passed(passed.into_inner().unwrap_or_else(PoisonError::into_inner)),
        })
    }

    /// Starts from the user's case. `None` if the program gets its exact form right.
    pub(crate) fn start_from(&self, case: &Case) -> Result<Option<Finding>, StressError> {
        let input = case.render()?;
        let failure = self.attempt(case, &input, self.timeout)?;
        failure.map(|failure| self.shrink(Shrunk::as_found(input, failure))).transpose()
    }

    fn shrink(&self, found: Shrunk<Failure>) -> Result<Finding, StressError> {
        // An input that barely runs out of time would pass every other run.
        let timeout = self.timeout * if found.failure.end == End::TimeLimit { 2 } else { 1 };
        let budget = BUDGET + 5 * self.timeout;
        let mut shrunk =
            found.shrink(self.problem, budget, self.monitor, |case, input, first| {
                let failure = self.attempt(case, input, timeout)?;
                Ok::<_, StressError>(failure.filter(|failure| failure.end == first.end))
            })?;

        let Run { end, stdout, .. } =
            self.program.run(&shrunk.input, self.timeout, self.monitor)?;
        if end == End::Interrupted {
            shrunk.ending = Ending::Interrupted;
            return Ok(Finding { shrunk, is_flaky: false });
        }
        let case = self.problem.0.parse(shrunk.input.as_bytes(), Mode::Exact)?;
        let why = self.objection(&case, &shrunk.failure.expected, end, &stdout)?;
        Ok(Finding { is_flaky: why.is_none() || end != shrunk.failure.end, shrunk })
    }

    fn attempt(
        &self,
        case: &Case,
        input: &str,
        timeout: Duration,
    ) -> Result<Option<Failure>, StressError> {
        let expected = answers(self.problem, case, input.as_bytes()).map_err(|cause| {
            Error::Fault(format!("{cause}\non the input that starts:\n{input:.1000}"))
        })?;
        Ok(self.judge(case, expected, self.program.run(input, timeout, self.monitor)?)?)
    }

    fn judge(&self, case: &Case, expected: String, run: Run) -> Result<Option<Failure>, Error> {
        let Run { end, stdout, stderr_tail, .. } = run;
        let text = |bytes: &[u8]| {
            String::from_utf8_lossy(&bytes[..bytes.len().min(KEPT_OUTPUT_BYTES)]).into_owned()
        };
        let why = self.objection(case, &expected, end, &stdout)?;
        Ok(why.map(|why| Failure {
            end,
            why,
            expected,
            actual: text(&stdout),
            stderr_tail: text(&stderr_tail),
        }))
    }

    fn objection(
        &self,
        case: &Case,
        expected: &str,
        end: End,
        stdout: &[u8],
    ) -> Result<Option<String>, Error> {
        Ok(match end {
            End::Exited(status) if status.success() => match str::from_utf8(stdout) {
                Ok(actual) => objection(case, expected, actual)?,
                Err(_) => Some("the output is not UTF-8".to_owned()),
            },
            End::Exited(status) => Some(format!("the program ended with {}", describe(status))),
            End::TimeLimit => Some(format!(
                "still running after {} s; this finding depends on the machine",
                self.timeout.as_secs_f64()
            )),
            End::OutputLimit => Some(format!("more than {} MiB of output", MAX_OUTPUT_BYTES >> 20)),
            End::Interrupted => None,
        })
    }
}

impl Passed {
    fn add(&mut self, origin: Origin, time: Duration) {
        *self.by_size.entry(origin.size()).or_default() += 1;
        if self.slowest.is_none_or(|(slowest, _)| time > slowest) {
            self.slowest = Some((time, origin));
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.by_size.values().sum()
    }
}

impl Finding {
    pub(crate) fn verdict(&self) -> &'static str {
        if self.is_flaky { "flaky" } else { self.shrunk.failure.verdict() }
    }
}

impl Failure {
    pub(crate) fn verdict(&self) -> &'static str {
        match self.end {
            End::Exited(status) if status.success() => "wrong-answer",
            End::Exited(_) | End::Interrupted => "runtime-error",
            End::TimeLimit => "time-limit",
            End::OutputLimit => "output-limit",
        }
    }
}
