//! The one way to try a program on a case: [`Judge::observe`].
//!
//! It asks whether the case is valid and what the right answer is, runs the program, and checks the
//! output. Whether a run is timed again or repeated is decided here, and nowhere else.

mod observation;

use std::sync::{Arc, RwLock};
use std::time::Duration;

pub(crate) use observation::{Failure, Observation, Verdict};

use crate::oracle::{Answer, Need, Oracle, Reply};
use crate::problem::{
    Assessment, Case, End, FailureKind, Limit, Provenance, Run, Solution, Start, Stop, Task,
};

/// A run is clearly too slow when it takes this many times the limit.
const CLEARLY_SLOW: f64 = 1.5;

pub(crate) struct Judge<'a> {
    pub(crate) oracle: &'a Oracle<'a>,
    /// Every run shares it, but for one that is timed again.
    machine: RwLock<()>,
}

/// Why a case is tried, which decides how much care is taken.
#[derive(Clone, Copy)]
pub(crate) enum Purpose<'a> {
    /// One of a search's many cases. It is given up with `Stop::Interrupted` once it is not needed.
    Search { start: Start, is_needed: &'a dyn Fn() -> bool },
    /// The one input that the user gave.
    UsersInput,
    /// A test of a suite, with its answer.
    Test(&'a Answer),
    /// A smaller case, which only matters if it fails like this. It is run once.
    Candidate { like: &'a Failure, start: Start, timeout: Option<Duration> },
    /// The case of this failure, which is about to be reported.
    Confirmation(&'a Failure),
    /// The program is a checked build, and only undefined behaviour counts against it.
    Sanitizers { timeout: Option<Duration> },
}

/// One program on one case, while it is being judged.
struct Trial<'a> {
    judge: &'a Judge<'a>,
    program: &'a dyn Solution,
    case: &'a Case,
    answer: Option<Answer>,
    runs: Vec<Arc<Run>>,
}

impl<'a> Judge<'a> {
    pub(crate) fn new(oracle: &'a Oracle<'a>) -> Self {
        Self { oracle, machine: RwLock::new(()) }
    }

    pub(crate) fn observe(
        &self,
        program: &dyn Solution,
        case: &Case,
        purpose: Purpose<'_>,
    ) -> Result<Observation, Stop> {
        let mut trial = Trial { judge: self, program, case, answer: None, runs: Vec::new() };
        let verdict = match purpose {
            _ if self.oracle.problem.objection(case)?.is_some() => Verdict::Invalid,
            Purpose::Search { start, is_needed } => {
                trial.try_afresh(Need::Optional, start, is_needed)?
            }
            Purpose::UsersInput => trial.try_afresh(Need::UsersInput, Start::Plain, &|| true)?,
            Purpose::Test(answer) => trial.try_test(answer)?,
            Purpose::Candidate { like, start, timeout } => {
                trial.try_candidate(like, start, timeout)?
            }
            Purpose::Confirmation(failure) => trial.confirm(failure)?,
            Purpose::Sanitizers { timeout } => trial.try_checked_build(timeout)?,
        };
        Ok(Observation { verdict, runs: trial.runs })
    }

    /// Does work that would slow down a run that is being timed again, so waits for that to end.
    pub(crate) fn beside_runs<T>(&self, work: impl FnOnce() -> T) -> T {
        let _shared = self.machine.read();
        work()
    }
}

impl Trial<'_> {
    fn try_afresh(
        &mut self,
        need: Need,
        start: Start,
        is_needed: &dyn Fn() -> bool,
    ) -> Result<Verdict, Stop> {
        if !self.ask_oracle(need, start)? {
            return Ok(Verdict::Invalid);
        }
        let failure = match self.run_and_assess(start, is_needed)? {
            Verdict::Failed(failure) => failure,
            other => return Ok(other),
        };
        let answer_was_quick =
            failure.is_wrong_answer() && self.answer.as_ref().is_some_and(|it| it.was_quick);
        if start == Start::Quick && (failure.run.was_quick || answer_was_quick) {
            let need = if failure.is_wrong_answer() { Need::Required } else { Need::Optional };
            let again = self.try_afresh(need, Start::Plain, is_needed)?;
            if matches!(again, Verdict::Correct | Verdict::Unchecked) {
                self.disable_quick_starts();
            }
            return Ok(again);
        }
        // A reference that was not asked may still know that the case is outside the statement.
        let is_valid = self.answer.is_some() || self.ask_oracle(Need::Validity, Start::Plain)?;
        Ok(if is_valid { Verdict::Failed(failure) } else { Verdict::Invalid })
    }

    fn try_test(&mut self, answer: &Answer) -> Result<Verdict, Stop> {
        self.answer = Some(answer.clone());
        // A judge's machine may be faster, so only what is well over the limit counts.
        let run = self.run(Start::Plain, Some(self.program.time_limit().mul_f64(CLEARLY_SLOW)))?;
        self.assess(run)
    }

    fn try_candidate(
        &mut self,
        like: &Failure,
        start: Start,
        timeout: Option<Duration>,
    ) -> Result<Verdict, Stop> {
        let run = self.run(start, timeout)?;
        if !run.end.is_like(&like.run.end) {
            return Ok(Verdict::NotReproduced);
        }
        let is_learned = self.case.provenance() == Provenance::Learned;
        let is_valid = match run.end {
            End::Answered => self.ask_oracle(Need::Optional, start)?,
            // A crash needs no answer, unless the reference has a say in what is valid.
            _ if is_learned || self.judge.oracle.has_rejected() => {
                self.ask_oracle(Need::Validity, start)?
            }
            _ => true,
        };
        // Under learned rules, a case that the reference can no longer answer is likely not valid.
        if !is_valid || (is_learned && like.answer.is_some() && self.answer.is_none()) {
            return Ok(Verdict::Invalid);
        }
        self.assess(if like.is_time_out() { self.as_time_out(&run) } else { run })
    }

    fn confirm(&mut self, failure: &Failure) -> Result<Verdict, Stop> {
        let need = if failure.is_wrong_answer() { Need::Required } else { Need::Validity };
        if !self.ask_oracle(need, Start::Plain)? {
            return Ok(Verdict::Invalid);
        }
        // A time-out has been timed plainly, and with time to spare, so it is not waited for again.
        if failure.is_time_out() {
            return Ok(Verdict::Failed(Failure { answer: self.answer.clone(), ..failure.clone() }));
        }
        let run = self.run(Start::Plain, None)?;
        let answer_was_quick = failure.answer.as_ref().is_some_and(|it| it.was_quick);
        Ok(match self.assess(run)? {
            Verdict::Failed(again) if again.run.end.is_like(&failure.run.end) => {
                Verdict::Failed(again)
            }
            _ if failure.run.was_quick || answer_was_quick => {
                self.disable_quick_starts();
                Verdict::NotReproduced
            }
            _ => Verdict::Flaky(failure.clone()),
        })
    }

    fn try_checked_build(&mut self, timeout: Option<Duration>) -> Result<Verdict, Stop> {
        let run = self.run(Start::Plain, timeout)?;
        match run.end.failure_kind() {
            FailureKind::UndefinedBehavior => self.assess(run),
            _ => Ok(Verdict::Unchecked),
        }
    }

    /// Takes the oracle's answer, if it has one. False if it says that the case is not valid.
    fn ask_oracle(&mut self, need: Need, start: Start) -> Result<bool, Stop> {
        let oracle = self.judge.oracle;
        match self.judge.beside_runs(|| oracle.ask(self.case, need, start))? {
            Reply::Answer(answer) => self.answer = Some(answer),
            Reply::NoAnswer => {}
            Reply::Invalid => return Ok(false),
            Reply::Disagreement(cause) => return Err(oracle.disagreement_error(self.case, &cause)),
        }
        Ok(true)
    }

    fn run(&mut self, start: Start, timeout: Option<Duration>) -> Result<Arc<Run>, Stop> {
        let task = Task { timeout, ..Task::new(self.case, start) };
        let run = Arc::new(self.judge.beside_runs(|| self.program.run(task))?);
        self.runs.push(Arc::clone(&run));
        Ok(run)
    }

    /// Runs the program. A time-out is timed again alone, since other jobs may have caused it.
    fn run_and_assess(
        &mut self,
        start: Start,
        is_needed: &dyn Fn() -> bool,
    ) -> Result<Verdict, Stop> {
        let go_on = || if is_needed() { Ok(()) } else { Err(Stop::Interrupted) };
        go_on()?;
        let run = self.run(start, None)?;
        if !run.end.is_time_out() {
            return self.assess(run);
        }
        let limit = self.program.time_limit();
        let task = Task {
            timeout: Some(limit.mul_f64(CLEARLY_SLOW)),
            ..Task::new(self.case, Start::Plain)
        };
        let run = {
            let _alone = self.judge.machine.write();
            go_on()?;
            Arc::new(self.program.run(task)?)
        };
        self.runs.push(Arc::clone(&run));
        if run.time < limit {
            return self.assess(run);
        }
        Ok(match self.assess(self.as_time_out(&run))? {
            Verdict::Failed(failure) => {
                Verdict::Failed(Failure { is_borderline: !run.end.is_time_out(), ..failure })
            }
            other => other,
        })
    }

    /// However long a slow run was waited for, a report names the program's own limit.
    fn as_time_out(&self, run: &Run) -> Arc<Run> {
        Arc::new(Run { end: End::Over(Limit::Time(self.program.time_limit())), ..run.clone() })
    }

    /// What one run is worth, given the answer so far.
    fn assess(&self, run: Arc<Run>) -> Result<Verdict, Stop> {
        let why = match (run.end.complaint(), &self.answer) {
            (Some(why), _) => why,
            (None, None) => return Ok(Verdict::Unchecked),
            (None, Some(answer)) => match self.judge.oracle.problem.checker.assess(
                self.case,
                &answer.text,
                &run.output,
            )? {
                Assessment::Accepted => return Ok(Verdict::Correct),
                Assessment::Rejected(why) => why,
            },
        };
        Ok(Verdict::Failed(Failure { why, run, answer: self.answer.clone(), is_borderline: false }))
    }

    fn disable_quick_starts(&self) {
        self.program.disable_quick_start();
        self.judge.oracle.disable_quick_starts();
    }
}
