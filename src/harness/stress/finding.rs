//! From a failing case to the smallest one that can be found, confirmed by a plain run.

use std::time::Duration;

use super::{Found, Judged, Stress, Tally};
use crate::harness::judge::Failure;
use crate::harness::plan::Origin;
use crate::harness::shrink::{Budget, Ending, Shrunk};
use crate::harness::twins::{Answer, Effort};
use crate::input::Mode;
use crate::problem::compare::count_tokens;
use crate::problem::{End, Instance, Size, Stop, Task};

/// A result of so few tokens is not worth another try.
const TINY_TOKENS: usize = 12;
/// How many more failures are shrunk, and among how many small cases each is looked for.
const MORE_FAILURES: usize = 2;
const LOOK_AHEAD: usize = 120;

#[derive(Debug)]
pub(crate) struct Finding {
    /// The plan's number of the first failing case, and of the one that was shrunk.
    pub(crate) indices: Option<(usize, usize)>,
    pub(crate) shrunk: Shrunk<Judged>,
    /// The last run of the shrunk input did not fail as the one before it.
    pub(crate) is_flaky: bool,
    /// What the checked build says of the shrunk input.
    pub(crate) undefined: Option<Box<Failure>>,
}

impl Finding {
    fn as_found(found: &Found) -> Self {
        let shrunk = Shrunk::as_found(found.input.clone(), found.judged.clone());
        Self {
            indices: found.index.map(|index| (index, index)),
            shrunk,
            is_flaky: false,
            undefined: None,
        }
    }

    pub(crate) fn failure(&self) -> &Failure {
        &self.shrunk.failure.failure
    }

    pub(crate) fn verdict(&self) -> &'static str {
        if self.is_flaky { "flaky" } else { self.failure().verdict() }
    }
}

impl Stress<'_> {
    fn instance(self, input: &str) -> Result<Instance, Stop> {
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
        if !found.is_borderline {
            let had_rejected = self.cases.twins.has_rejected();
            let (index, shrunk) = self.smallest(found)?;
            (finding.indices, finding.shrunk) = (found.index.zip(index), shrunk);
            if finding.shrunk.ending == Ending::Interrupted {
                return Ok(());
            }
            let instance = self.instance(&finding.shrunk.input)?;
            let plainly = Task { is_plain: true, ..instance.task() };
            match self.fails_alike(&instance, plainly, &finding.shrunk.failure, Effort::Always)? {
                Some(again) => finding.shrunk.failure = again,
                // Shrinking did not know that the reference also says what is valid.
                None if self.cases.twins.has_rejected() != had_rejected => {
                    return self.refine(found, finding);
                }
                // The case as it was found has been too slow twice.
                None if found.judged.failure.is_time_out() => *finding = Finding::as_found(found),
                None if self.give_up_quick_ways() => return self.refine(found, finding),
                None => finding.is_flaky = true,
            }
        }
        if let Some(checked) = self.program.checked() {
            let task = Task::new(finding.shrunk.input.as_bytes());
            finding.undefined =
                self.judged(task, None, &checked.attempt(task)?)?.map(|it| it.failure);
        }
        Ok(())
    }

    /// Shrinks the case, and a few more that fail alike where that may give a smaller one.
    fn smallest(self, found: &Found) -> Result<(Option<usize>, Shrunk<Judged>), Stop> {
        let timeout = self.program.time_limit().unwrap_or_default();
        let budget = match self.options.shrink_budget {
            Some(time) => Budget::given(time, self.options.jobs),
            None => Budget::usual(5 * timeout, self.options.jobs),
        };
        // An input that barely runs out of time would pass every other run.
        let patience = found.judged.failure.is_time_out().then_some(2 * timeout);
        let fails = |candidate: &Instance, first: &Judged| {
            self.fails_alike(candidate, Task { patience, ..candidate.task() }, first, Effort::Usual)
        };
        let shrink = |input, judged| {
            Shrunk::as_found(input, judged).shrink(
                self.cases.problem(),
                budget,
                self.monitor,
                &fails,
            )
        };
        let small_failure_after = |after: Option<usize>| {
            let plan = &self.cases.plan;
            let later =
                after.map_or(0..0, |index| index + 1..plan.len().min(index + 20 * LOOK_AHEAD));
            let is_small =
                |&index: &usize| plan.origin(index).size().is_some_and(|size| size <= Size::Small);
            self.first_of(&later.filter(is_small).take(LOOK_AHEAD).collect::<Vec<_>>(), |index| {
                let Some(trial) = self.cases.get(index)?.filter(|_| !budget.is_spent()) else {
                    return Ok(None);
                };
                Ok(fails(&trial.instance, &found.judged)?
                    .map(|judged| (index, trial.instance.input, judged)))
            })
        };

        // A small case that fails too is a better start than a large one.
        let is_large = found
            .index
            .is_some_and(|index| self.cases.plan.origin(index).size() > Some(Size::Small));
        let (mut last, mut best) =
            match if is_large { small_failure_after(found.index)? } else { None } {
                Some((index, input, judged)) => {
                    (Some(index), (Some(index), shrink(input, judged)?))
                }
                None => (
                    found.index.filter(|_| !is_large),
                    (found.index, shrink(found.input.clone(), found.judged.clone())?),
                ),
            };
        for _ in 0..MORE_FAILURES {
            let tokens = count_tokens(&best.1.input);
            if tokens <= TINY_TOKENS || best.1.ending != Ending::Finished || patience.is_some() {
                break;
            }
            let Some((index, input, judged)) = small_failure_after(last)? else { break };
            let other = shrink(input, judged)?;
            last = Some(index);
            if count_tokens(&other.input) < tokens {
                best = (last, other);
            }
        }
        Ok(best)
    }

    /// How the program fails on a candidate, if it does so in the way that it `first` did.
    fn fails_alike(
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
        // A crash needs no answer, unless the reference also says what is valid.
        let has_rejected = self.cases.twins.has_rejected();
        let is_asked = attempt.end == End::Answered || has_rejected || effort == Effort::Always;
        let effort =
            if has_rejected && attempt.end != End::Answered { Effort::Always } else { effort };
        let answer = if is_asked { self.answer(candidate, task, effort)? } else { Some(None) };
        let Some(answer) = answer else { return Ok(None) };
        // An example's known answer stands where no solver has one.
        let examples = self.cases.problem().generators().examples();
        let known = examples.iter().find(|it| it.input == candidate.input).and_then(|it| it.answer);
        self.judged(task, answer.or(known.map(Answer::known)).as_ref(), &attempt)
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
