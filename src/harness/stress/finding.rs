//! From a failing case to the smallest one that can be found, confirmed by a plain run.

use std::time::Duration;

use super::smallest::smallest;
use super::{Asked, Found, Judged, Stress, Tally};
use crate::harness::cases::Cases;
use crate::harness::judge::Failure;
use crate::harness::plan::Origin;
use crate::harness::shrink::{Ending, Shrunk};
use crate::harness::twins::{Answer, Effort};
use crate::input::Mode;
use crate::problem::{Attempt, End, Instance, Stop, Task};

/// How long the checked build runs on a time-out. What it can find, it finds at once or never.
const CHECKED_TIME_OUT: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub(crate) struct Finding {
    /// The user's own input has none.
    pub(crate) indices: Option<Indices>,
    pub(crate) shrunk: Shrunk<Judged>,
    /// The last run of the shrunk input did not fail as the one before it.
    pub(crate) is_flaky: bool,
    /// What the checked build says of the shrunk input.
    pub(crate) undefined: Option<Box<Failure>>,
}

/// Numbers of failing cases in the plan.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Indices {
    pub(crate) first: usize,
    /// The one that the result comes from.
    pub(crate) shrunk: usize,
    /// Of a user's generator: the shortest that was seen to fail.
    pub(crate) shortest: Option<usize>,
}

impl Finding {
    fn as_found(found: &Found) -> Self {
        let shrunk = Shrunk::as_found(found.input.clone(), found.judged.clone());
        Self {
            indices: found.index.map(|first| Indices { first, shrunk: first, shortest: None }),
            shrunk,
            is_flaky: false,
            undefined: None,
        }
    }

    /// How many cases it took to find.
    pub(crate) fn cases(&self) -> usize {
        self.indices.map_or(1, |indices| indices.first + 1)
    }

    pub(crate) fn failure(&self) -> &Failure {
        &self.shrunk.failure.failure
    }

    pub(crate) fn verdict(&self) -> &'static str {
        if self.is_flaky { "flaky" } else { self.failure().verdict() }
    }
}

impl Stress<'_> {
    pub(super) fn instance(self, input: &str) -> Result<Instance, Stop> {
        Ok(Instance {
            case: self.cases.problem().format().parse(input.as_bytes(), Mode::Exact)?,
            input: input.to_owned(),
        })
    }

    pub(super) fn finding(self, found: Found) -> Result<Finding, Stop> {
        let mut finding = Finding::as_found(&found);
        match self.refine(&found, &mut finding) {
            Err(Stop::Interrupted) => finding.shrunk.ending = Ending::Interrupted,
            outcome => outcome?,
        }
        Ok(finding)
    }

    /// Leaves the best so far in `finding`, whatever stops it.
    fn refine(self, found: &Found, finding: &mut Finding) -> Result<(), Stop> {
        let is_time_out = found.judged.failure.is_time_out();
        if !found.is_borderline {
            let had_rejected = self.cases.twins.has_rejected();
            (finding.indices, finding.shrunk) = smallest(self, found)?;
            if finding.shrunk.ending == Ending::Interrupted {
                return Ok(());
            }
            match self.confirmed(&finding.shrunk, found)? {
                Some(again) => finding.shrunk.failure = again,
                // Shrinking did not know that the reference also says what is valid.
                None if self.cases.twins.has_rejected() != had_rejected => {
                    return self.refine(found, finding);
                }
                None if is_time_out => *finding = Finding::as_found(found),
                None if self.give_up_quick_ways() => return self.refine(found, finding),
                None => finding.is_flaky = true,
            }
        }
        if let Some(checked) = self.program.checked() {
            let patience = is_time_out.then_some(CHECKED_TIME_OUT);
            let task = Task { patience, ..Task::new(finding.shrunk.input.as_bytes()) };
            finding.undefined =
                self.judged(task, None, &checked.attempt(task)?)?.map(|it| it.failure);
        }
        Ok(())
    }

    /// The shrunk input's failure in a plain run, with the reference asked whatever its reach. A
    /// time-out has been timed plainly, and with time to spare, so it is not waited for again.
    fn confirmed(self, shrunk: &Shrunk<Judged>, found: &Found) -> Result<Option<Judged>, Stop> {
        let instance = self.instance(&shrunk.input)?;
        let task = Task { is_plain: true, ..instance.task() };
        let failure = &shrunk.failure.failure;
        if !failure.is_time_out() {
            return self.fails_alike(&instance, task, &shrunk.failure, Effort::Always);
        }
        if shrunk.input == found.input {
            return Ok(Some(found.judged.clone()));
        }
        let attempt = Attempt {
            output: failure.actual.clone().into(),
            stderr: failure.stderr.clone(),
            time: failure.time,
            memory: failure.memory,
            ..Attempt::ended(failure.end.clone())
        };
        self.judged_afresh(&instance, task, &attempt, Effort::Validity)
    }

    /// How the program fails on a candidate, if it does so in the way that it `first` did.
    pub(super) fn fails_alike(
        self,
        candidate: &Instance,
        task: Task<'_>,
        first: &Judged,
        effort: Effort,
    ) -> Result<Option<Judged>, Stop> {
        let attempt = self.program.attempt(task)?;
        if !first.failure.ends_like(&attempt.end) {
            return Ok(None);
        }
        if attempt.end == End::Answered {
            return self.judged_afresh(candidate, task, &attempt, effort);
        }
        // However long it was waited for, the report names the program's own limit.
        let end = if first.failure.is_time_out() { first.failure.end.clone() } else { attempt.end };
        let attempt = Attempt { end, ..attempt };
        // A crash needs no answer, unless the reference has a say in what is valid.
        if effort == Effort::Usual && !self.cases.twins.has_rejected() && !self.is_learned() {
            return self.judged(task, known_answer(self.cases, candidate).as_ref(), &attempt);
        }
        self.judged_afresh(candidate, task, &attempt, Effort::Validity)
    }

    pub(super) fn is_learned(self) -> bool {
        self.cases.problem().format().caveat().is_some()
    }

    /// Asks the twins, and judges. `None` also where the case is outside the statement.
    fn judged_afresh(
        self,
        instance: &Instance,
        task: Task<'_>,
        attempt: &Attempt,
        effort: Effort,
    ) -> Result<Option<Judged>, Stop> {
        let answer = match self.asked(instance, task, effort)? {
            Asked::Outside => return Ok(None),
            Asked::Valid(answer) => answer.or_else(|| known_answer(self.cases, instance)),
        };
        self.judged(task, answer.as_ref(), attempt)
    }

    /// Runs the checked build on a sample of the cases that passed.
    pub(super) fn undefined_behaviour(self, tally: &mut Tally) -> Result<Option<Finding>, Stop> {
        let Some(checked) = self.program.checked().filter(|_| !self.monitor.is_interrupted())
        else {
            return Ok(None);
        };
        let sample = tally.sample();
        let is_undefined = |index| {
            let instance = match self.cases.plan.origin(index) {
                Origin::Generated(recipe) => self.cases.problem().make(recipe, &[])?,
                _ => self.cases.get(index)?.map(|trial| trial.instance),
            };
            let Some(instance) = instance else { return Ok(None) };
            Ok((checked.attempt(instance.task())?.end != End::Answered)
                .then_some((index, instance.input)))
        };
        match self.first_of(&sample, is_undefined)? {
            Some((index, input)) => {
                self.undefined_behaviour_in(self.instance(&input)?, Some(index))
            }
            None => {
                tally.checked = if self.program.checked().is_some() { sample.len() } else { 0 };
                Ok(None)
            }
        }
    }

    pub(super) fn undefined_behaviour_in(
        self,
        instance: Instance,
        index: Option<usize>,
    ) -> Result<Option<Finding>, Stop> {
        let Some(checked) = self.program.checked() else { return Ok(None) };
        let Some(judged) =
            self.judged(instance.task(), None, &checked.attempt(instance.task())?)?
        else {
            return Ok(None);
        };
        let options = super::Options {
            shrink_budget: self.options.shrink_budget.or(Some(Duration::from_secs(10))),
            ..self.options
        };
        let found = Found { index, input: instance.input, judged, is_borderline: false };
        Self { program: checked, options, ..self }.finding(found).map(Some)
    }
}

/// An example's answer stands where no solver has one.
fn known_answer(cases: &Cases, instance: &Instance) -> Option<Answer> {
    let examples = cases.problem().generators().examples();
    examples.iter().find(|it| it.input == instance.input)?.answer.map(Answer::known)
}
