//! One program from end to end: search for a failure, shrink it, and confirm the result.

mod minimize;
#[cfg(test)]
mod tests;

use std::time::Duration;

use minimize::{Minimized, minimize};

use crate::judge::{Failure, Judge, Purpose, Verdict};
use crate::oracle::invalid_input_error;
use crate::parallel::first_of;
use crate::problem::{Case, Stop};
use crate::search::{Evidence, Found, Search};
use crate::shrink::Ending;

/// How long the checked build runs on a time-out. What it can find, it finds at once or never.
const CHECKED_TIME_OUT: Duration = Duration::from_secs(1);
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
    pub(crate) finding: Option<Finding>,
}

pub(crate) struct Finding {
    /// The number of the plan's first case that failed. The user's own input has none.
    pub(crate) first_index: Option<usize>,
    pub(crate) smallest: Minimized,
    pub(crate) is_flaky: bool,
    /// What the checked build says of the smallest input.
    pub(crate) undefined: Option<Failure>,
}

impl Stress<'_> {
    /// Searches, and shrinks what it finds.
    pub(crate) fn run(self) -> Result<Outcome, Stop> {
        let (mut evidence, found) = self.search.run()?;
        let finding = match found {
            Some(found) => Some(self.finding(found)?),
            None => {
                let sample = evidence.sample();
                let finding = self.undefined_behaviour(&sample, |&index| {
                    Ok(self.search.cases.get(index)?.0.map(|case| (Some(index), case)))
                })?;
                evidence.checked =
                    if self.search.program.checked().is_some() { sample.len() } else { 0 };
                finding
            }
        };
        Ok(Outcome { evidence, finding })
    }

    /// Tries the user's own input in place of a search.
    pub(crate) fn run_on(self, case: &Case) -> Result<Outcome, Stop> {
        let finding =
            match self.judge().observe(self.search.program, case, Purpose::UsersInput)?.verdict {
                Verdict::Invalid => return Err(invalid_input_error(case)),
                Verdict::Failed(failure) | Verdict::Flaky(failure) => {
                    Some(self.finding(Found { index: None, case: case.clone(), failure })?)
                }
                _ => self.undefined_behaviour(&[case], |&case| Ok(Some((None, case.clone()))))?,
            };
        Ok(Outcome { evidence: Evidence::of_own_input(), finding })
    }

    fn judge(&self) -> Judge<'_> {
        Judge::new(&self.search.cases.oracle)
    }

    /// Runs the checked build on cases that passed. `case_of` gives each with its number.
    fn undefined_behaviour<I: Sync>(
        self,
        passed: &[I],
        case_of: impl Fn(&I) -> Result<Option<(Option<usize>, Case)>, Stop> + Sync,
    ) -> Result<Option<Finding>, Stop> {
        let Some(checked) = self.search.program.checked() else { return Ok(None) };
        let judge = self.judge();
        let found = first_of(passed, self.search.resources.jobs, |item| {
            let Some((index, case)) = case_of(item)? else { return Ok(None) };
            let observation =
                judge.observe(checked, &case, Purpose::Sanitizers { timeout: None })?;
            Ok(observation.failure().map(|failure| Found { index, case, failure }))
        });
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
        let smallest = Minimized::as_found(found.clone());
        let mut finding =
            Finding { first_index: found.index, smallest, is_flaky: false, undefined: None };
        match self.refine(&found, &mut finding) {
            Err(Stop::Interrupted) => finding.smallest.shrunk.ending = Ending::Interrupted,
            outcome => outcome?,
        }
        Ok(finding)
    }

    /// Shrinks and confirms. It leaves the best so far in `finding`, whatever stops it.
    fn refine(self, found: &Found, finding: &mut Finding) -> Result<(), Stop> {
        let (judge, program) = (self.judge(), self.search.program);
        for _ in 0..if found.failure.is_borderline { 0 } else { SHRINK_ATTEMPTS } {
            finding.smallest = minimize(self.search, &judge, found, self.shrink_time)?;
            let shrunk = &mut finding.smallest.shrunk;
            if shrunk.ending == Ending::Interrupted {
                return Ok(());
            }
            match judge
                .observe(program, &shrunk.case, Purpose::Confirmation(&shrunk.failure))?
                .verdict
            {
                Verdict::Failed(again) => shrunk.failure = again,
                Verdict::Flaky(_) => finding.is_flaky = true,
                _ => {
                    finding.smallest = Minimized::as_found(found.clone());
                    continue;
                }
            }
            break;
        }
        if let Some(checked) = program.checked() {
            let timeout = found.failure.is_time_out().then_some(CHECKED_TIME_OUT);
            let case = &finding.smallest.shrunk.case;
            finding.undefined =
                judge.observe(checked, case, Purpose::Sanitizers { timeout })?.failure();
        }
        Ok(())
    }
}
