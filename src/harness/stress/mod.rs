//! Anyone's program against the twins: search, shrink, and run the result once more.

mod finding;
mod schedule;
mod smallest;
mod tally;

use std::sync::{Mutex, RwLock};
use std::time::Duration;

pub(crate) use finding::{Finding, Indices};
use schedule::Schedule;
pub(crate) use tally::Tally;

use super::Monitor;
use super::cases::Cases;
use super::judge::{Failure, Verdict, judge};
use super::search::Search;
use super::twins::{Answer, AnswerSource, Effort, Ruling};
use crate::lock::lock;
use crate::problem::{Attempt, End, Instance, Limit, Solution, Stop, Task};

/// A run is clearly too slow when it passes this many times the limit.
const CLEARLY_SLOW: f64 = 1.5;
/// After so many runs that were only just too slow, no clearer one is waited for.
const MOST_BORDERLINE: usize = 4;

/// A program on trial.
#[derive(Clone, Copy)]
pub(crate) struct Stress<'a> {
    pub(crate) cases: &'a Cases,
    pub(crate) program: &'a dyn Solution,
    pub(crate) options: Options,
    pub(crate) monitor: &'a dyn Monitor,
}

#[derive(Clone, Copy)]
pub(crate) struct Options {
    pub(crate) jobs: usize,
    /// No case starts after this long.
    pub(crate) budget: Option<Duration>,
    /// `None` for the usual one.
    pub(crate) shrink_budget: Option<Duration>,
    /// A case that no solver answers is left out, as a test set must leave it.
    pub(crate) needs_answers: bool,
}

pub(crate) struct Outcome {
    pub(crate) tally: Tally,
    pub(crate) finding: Option<Finding>,
}

/// A failure, and who gave the answer that it was judged by.
#[derive(Clone, Debug)]
pub(crate) struct Judged {
    pub(crate) failure: Box<Failure>,
    pub(crate) answered_by: Option<AnswerSource>,
}

/// A failing case as the search met it.
pub(crate) struct Found {
    /// Its number in the plan, unless it is the user's own.
    pub(crate) index: Option<usize>,
    pub(crate) input: String,
    pub(crate) judged: Judged,
    /// It ran past the time limit twice, but not by much, so a smaller case would not.
    is_borderline: bool,
}

/// The twins' word on a case.
enum Asked {
    /// With its answer, if any solver reaches it.
    Valid(Option<Answer>),
    /// The reference says that it is outside the statement.
    Outside,
}

/// What one case came to.
enum Tried {
    /// With whether there was an answer to compare with.
    Passed(Attempt, bool),
    /// The reference says that it is outside the statement.
    Outside,
    Failed(Judged),
    /// With the time that it took.
    Borderline(Judged, Duration),
}

impl Stress<'_> {
    /// Searches, and shrinks what it finds.
    pub(crate) fn run(self) -> Result<Outcome, Stop> {
        let (mut tally, found) = self.search()?;
        let finding = match found {
            Some(found) => Some(self.finding(found)?),
            None => self.undefined_behaviour(&mut tally)?,
        };
        Ok(Outcome { tally, finding })
    }

    /// Starts from the user's case. `None` if the program gets it right.
    pub(crate) fn start_from(self, instance: Instance) -> Result<Option<Finding>, Stop> {
        let task = Task { is_plain: true, ..instance.task() };
        let outside = || {
            Stop::broken(
                "the reference",
                "says that the input is outside the statement",
                "",
                task.input,
            )
        };
        let Asked::Valid(answer) = self.asked(&instance, task, Effort::Example)? else {
            return Err(outside());
        };
        let (judged, is_borderline) =
            match self.try_case(&instance, task, answer.as_ref(), &RwLock::new(()), &|| true)? {
                Tried::Failed(judged) => (judged, false),
                Tried::Borderline(judged, _) => (judged, true),
                Tried::Outside => return Err(outside()),
                Tried::Passed(..) => return self.undefined_behaviour_in(instance, None),
            };
        self.finding(Found { index: None, input: instance.input, judged, is_borderline }).map(Some)
    }

    /// The plan's first case that the program gets wrong, and what it got right until then.
    pub(crate) fn search(self) -> Result<(Tally, Option<Found>), Stop> {
        let plan = &self.cases.plan;
        let (schedule, machine) = (Schedule::new(self.options), RwLock::new(()));
        let (tally, borderline) = (Mutex::new(Tally::default()), Mutex::new(Vec::new()));
        let probe = |index: usize, is_needed: &dyn Fn() -> bool| {
            if self.monitor.is_interrupted() {
                return Err(Stop::Interrupted);
            }
            let (origin, mut turn) = (plan.origin(index), schedule.begin());
            let shared = machine.read();
            let trial = self
                .cases
                .get(index)?
                .filter(|it| it.answer.is_some() || !self.options.needs_answers);
            drop(shared);
            let Some(trial) = trial else {
                lock(&tally).invalid += 1;
                schedule.end(origin.size(), turn);
                return Ok(None);
            };
            if !is_needed() {
                return Ok(None);
            }
            turn.saved = trial.saved;
            let task = Task { is_plain: origin.size().is_none(), ..trial.instance.task() };
            let tried =
                self.try_case(&trial.instance, task, trial.answer.as_ref(), &machine, is_needed)?;
            schedule.end(origin.size(), turn);
            self.monitor.advanced(plan.len());
            let found = |judged, is_borderline| Found {
                index: Some(index),
                input: trial.instance.input.clone(),
                judged,
                is_borderline,
            };
            match tried {
                Tried::Failed(judged) => return Ok(Some(found(judged, false))),
                Tried::Outside => lock(&tally).invalid += 1,
                Tried::Passed(attempt, is_judged) => {
                    let scale =
                        self.program.checked().map(|_| trial.instance.case.scale(task.input));
                    lock(&tally).add(index, origin, &attempt, is_judged, scale);
                }
                Tried::Borderline(judged, time) => {
                    let mut borderline = lock(&borderline);
                    borderline.push((time, found(judged, true)));
                    if borderline.len() > MOST_BORDERLINE {
                        return Ok(slowest(&mut borderline));
                    }
                }
            }
            Ok(None)
        };
        let found = match schedule.run(self.cases, &probe) {
            Err(Stop::Interrupted) => None,
            found => found?,
        };
        let found = found.or_else(|| slowest(&mut lock(&borderline)));
        let mut tally = std::mem::take(&mut *lock(&tally));
        tally.is_complete = found.is_some() || tally.count() + tally.invalid == plan.len();
        if found.is_none() && !self.monitor.is_interrupted() {
            self.cases.want_of_a_test(tally.count())?;
        }
        Ok((tally, found))
    }

    fn asked(self, instance: &Instance, task: Task<'_>, effort: Effort) -> Result<Asked, Stop> {
        match self.cases.twins.rule(&instance.case, Task { patience: None, ..task }, effort)? {
            Ruling::Answer(answer) => Ok(Asked::Valid(Some(answer))),
            Ruling::Unanswered => Ok(Asked::Valid(None)),
            Ruling::Outside => Ok(Asked::Outside),
            Ruling::Disagreement(cause) => {
                Err(self.cases.twins_part(&cause.to_string(), &cause.failure.stderr, instance))
            }
        }
    }

    fn judged(
        self,
        task: Task<'_>,
        answer: Option<&Answer>,
        attempt: &Attempt,
    ) -> Result<Option<Judged>, Stop> {
        let verdict: Verdict =
            judge(self.cases.problem(), task, answer.map(|it| it.text.as_str()), attempt)?;
        Ok(verdict
            .failure()
            .map(|failure| Judged { failure, answered_by: answer.map(|it| it.source) }))
    }

    /// Runs one case, and makes sure of a failure. The program has the `machine` to itself when it
    /// is timed a second time, which is only done while the result `is_needed`.
    fn try_case(
        self,
        instance: &Instance,
        task: Task<'_>,
        answer: Option<&Answer>,
        machine: &RwLock<()>,
        is_needed: &dyn Fn() -> bool,
    ) -> Result<Tried, Stop> {
        let shared = machine.read();
        let mut attempt = self.program.attempt(task)?;
        drop(shared);
        let mut slow_time = None;
        if let End::Over(Limit::Time(limit)) = attempt.end {
            // The other jobs may be what made it slow.
            let _alone = machine.write();
            if is_needed() {
                attempt = self.program.attempt(Task {
                    patience: Some(limit.mul_f64(CLEARLY_SLOW)),
                    is_plain: true,
                    ..task
                })?;
            }
            if attempt.time >= limit {
                slow_time = Some(attempt.time)
                    .filter(|_| !matches!(attempt.end, End::Over(Limit::Time(_))));
                attempt.end = End::Over(Limit::Time(limit));
            }
        }
        let Some(judged) = self.judged(task, answer, &attempt)? else {
            return Ok(Tried::Passed(attempt, answer.is_some()));
        };

        let plainly = Task { is_plain: true, ..task };
        let rests_on_quick = attempt.end == End::Answered
            && (attempt.was_quick || answer.is_some_and(|it| it.was_quick));
        if rests_on_quick && !task.is_plain {
            let Asked::Valid(answer) = self.asked(instance, plainly, Effort::Always)? else {
                return Ok(Tried::Outside);
            };
            let again = self.try_case(instance, plainly, answer.as_ref(), machine, is_needed)?;
            if matches!(again, Tried::Passed(_, true)) {
                self.give_up_quick_ways();
            }
            return Ok(again);
        }
        // A reference that was not asked may still know that the case is outside the statement.
        if answer.is_none()
            && matches!(self.asked(instance, plainly, Effort::Validity)?, Asked::Outside)
        {
            return Ok(Tried::Outside);
        }
        Ok(slow_time.map_or(Tried::Failed(judged.clone()), |time| Tried::Borderline(judged, time)))
    }

    fn give_up_quick_ways(self) -> bool {
        self.cases.twins.give_up_quick_ways() | self.program.give_up_quick_way()
    }

    /// Tries the plan's cases of these numbers for the first that `fails`.
    fn first_of<T: Send>(
        self,
        indices: &[usize],
        fails: impl Fn(usize) -> Result<Option<T>, Stop> + Sync,
    ) -> Result<Option<T>, Stop> {
        let probe = |at: usize| {
            if self.monitor.is_interrupted() {
                Some(Err(Stop::Interrupted))
            } else {
                fails(indices[at]).transpose()
            }
        };
        match Search::new(indices.len()).first(self.options.jobs.min(indices.len()), probe) {
            None | Some((_, Err(Stop::Interrupted))) => Ok(None),
            Some((_, found)) => found.map(Some),
        }
    }
}

fn slowest(borderline: &mut Vec<(Duration, Found)>) -> Option<Found> {
    borderline.drain(..).max_by_key(|&(time, _)| time).map(|(_, found)| found)
}
