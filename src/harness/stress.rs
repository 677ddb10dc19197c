//! Anyone's program against the twins: search, shrink, and run the result once more.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError, RwLock};
use std::time::{Duration, Instant};

use super::Monitor;
use super::agree::answers;
use super::judge::{Failure, judge};
use super::plan::{Origin, Plan};
use super::search::Search;
use super::shrink::{BUDGET, Ending, Shrunk};
use super::trial::Trial;
use crate::input::Mode;
use crate::problem::{Case, End, Error, Handle, Instance, Limit, Size, Solution, Stop, Task};

/// A program on trial.
pub(crate) struct Stress<'a> {
    pub(crate) problem: Handle,
    pub(crate) program: &'a dyn Solution,
    pub(crate) timeout: Duration,
    pub(crate) monitor: &'a dyn Monitor,
}

#[derive(Debug)]
pub(crate) struct Finding {
    pub(crate) shrunk: Shrunk<Box<Failure>>,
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
    ) -> Result<Outcome, Stop> {
        let (search, start) = (Search::new(plan.len()), Instant::now());
        let (passed, machine) = (Mutex::new(Passed::default()), RwLock::new(()));
        let probe = |index| {
            let origin = plan.origin(index);
            let shared = machine.read();
            let (instance, expected) = Trial::answered(self.problem, origin)?;
            let mut attempt = self.program.attempt(instance.task())?;
            drop(shared);
            // The other jobs may be what made it slow.
            if let End::Over(Limit::Time(_)) = attempt.end {
                let _alone = machine.write();
                if search.needs(index) {
                    attempt = self.program.attempt(instance.task())?;
                }
                if let End::Over(Limit::Time(_)) = attempt.end {
                    search.found(index);
                }
            }
            if budget.is_some_and(|most| start.elapsed() >= most) {
                search.stop();
            }
            let failure =
                judge(self.problem, instance.task(), Some(&expected), &attempt)?.failure();
            if failure.is_none() {
                passed.lock().unwrap_or_else(PoisonError::into_inner).add(origin, attempt.time);
                self.monitor.advanced(plan.len());
            }
            Ok(failure.map(|failure| Shrunk::as_found(instance.input, failure)))
        };
        Ok(match search.first(jobs.min(plan.len()), |index| probe(index).transpose()) {
            None | Some((_, Err(Stop::Interrupted))) => {
                Outcome::Passed(passed.into_inner().unwrap_or_else(PoisonError::into_inner))
            }
            Some((index, found)) => Outcome::Failed(index, self.shrink(found?)?),
        })
    }

    /// Starts from the user's case. `None` if the program gets its exact form right.
    pub(crate) fn start_from(&self, case: Case) -> Result<Option<Finding>, Stop> {
        let instance = Instance { input: case.render()?, case };
        let failure = self.attempt(&instance, self.timeout)?;
        failure.map(|failure| self.shrink(Shrunk::as_found(instance.input, failure))).transpose()
    }

    fn shrink(&self, found: Shrunk<Box<Failure>>) -> Result<Finding, Stop> {
        // An input that barely runs out of time would pass every other run.
        let timeout = self.timeout * if found.failure.is_time_out() { 2 } else { 1 };
        let budget = BUDGET + 5 * self.timeout;
        let mut shrunk = found.shrink(self.problem, budget, self.monitor, |candidate, first| {
            Ok(self.attempt(candidate, timeout)?.filter(|failure| first.ends_like(&failure.end)))
        })?;

        let case = self.problem.format().parse(shrunk.input.as_bytes(), Mode::Exact)?;
        match self.attempt(&Instance { case, input: shrunk.input.clone() }, self.timeout) {
            Ok(again) => match again.filter(|again| shrunk.failure.ends_like(&again.end)) {
                Some(failure) => {
                    Ok(Finding { shrunk: Shrunk { failure, ..shrunk }, is_flaky: false })
                }
                None => Ok(Finding { shrunk, is_flaky: true }),
            },
            Err(Stop::Interrupted) => {
                shrunk.ending = Ending::Interrupted;
                Ok(Finding { shrunk, is_flaky: false })
            }
            Err(stop) => Err(stop),
        }
    }

    fn attempt(
        &self,
        instance: &Instance,
        timeout: Duration,
    ) -> Result<Option<Box<Failure>>, Stop> {
        let (task, input) = (instance.task(), &instance.input);
        let expected = answers(self.problem, task)?.map_err(|cause| {
            Error::Fault(format!("{cause}\non the input that starts:\n{input:.1000}"))
        })?;
        let attempt = self.program.attempt(Task { patience: Some(timeout), ..task })?;
        Ok(judge(self.problem, task, Some(&expected), &attempt)?.failure())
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
