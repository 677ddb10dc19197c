//! One program on one case, from its first run to its verdict.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, RwLock};
use std::time::Duration;

use super::{Failure, Observation, Verdict};
use crate::lock::lock;
use crate::oracle::{Answer, Need, NoAnswer, Oracle, Reply};
use crate::problem::{
    Assessment, Case, End, FailureKind, Limit, Provenance, Run, Solution, Start, Stop, Task,
};

/// A run is clearly too slow when it takes this many times the limit.
pub(crate) const CLEARLY_SLOW: f64 = 1.5;
/// A reference that is as fast as a program which takes this long may miss its usual wait.
const SLOW_RUN: Duration = Duration::from_millis(200);
/// A failure is put down to the quick start only if so many more quick runs fail alike, while as many
/// plain ones pass. A program that fails half its runs at random does so once in 4^8 times.
const QUICK_START_PROOFS: usize = 8;

/// What the trials of one program share.
#[derive(Default)]
pub(super) struct SharedState {
    /// Every run shares it, but for one that is timed again.
    lock: RwLock<()>,
    /// Held while a time-out is timed again.
    retiming: Mutex<()>,
    /// How many time-outs on certain inputs were well over the limit.
    clear_time_outs: AtomicUsize,
    /// A quick start has been seen to change what the program does.
    starts_plainly: AtomicBool,
    /// It has failed on a case that the reference then rejected.
    pub(super) fails_on_invalid: AtomicBool,
}

pub(super) struct Trial<'a> {
    oracle: &'a Oracle<'a>,
    state: &'a SharedState,
    program: &'a dyn Solution,
    case: &'a Case,
    answer: Result<Answer, NoAnswer>,
    runs: Vec<Arc<Run>>,
    /// The shared count when this trial began.
    clear_time_outs: usize,
    /// The user gave this input and wants its own verdict, which no later step confirms.
    is_users_input: bool,
}

impl SharedState {
    pub(super) fn shared<T>(&self, work: impl FnOnce() -> T) -> T {
        let _shared = self.lock.read();
        work()
    }
}

fn go_on_if(is_needed: &dyn Fn() -> bool) -> Result<(), Stop> {
    if is_needed() { Ok(()) } else { Err(Stop::Interrupted) }
}

impl<'a> Trial<'a> {
    pub(super) fn new(
        oracle: &'a Oracle<'a>,
        state: &'a SharedState,
        program: &'a dyn Solution,
        case: &'a Case,
    ) -> Self {
        Self {
            oracle,
            state,
            program,
            case,
            answer: Err(NoAnswer::NoReference),
            runs: Vec::new(),
            clear_time_outs: state.clear_time_outs.load(Relaxed),
            is_users_input: false,
        }
    }

    pub(super) fn into_observation(self, verdict: Verdict) -> Observation {
        Observation { verdict, answer: self.answer.ok(), runs: self.runs }
    }

    pub(super) fn try_afresh(
        &mut self,
        need: Need,
        start: Start,
        is_needed: &dyn Fn() -> bool,
    ) -> Result<Verdict, Stop> {
        self.is_users_input = need == Need::UsersInput;
        if !self.ask_oracle(need, start)? {
            return Ok(Verdict::Invalid);
        }
        go_on_if(is_needed)?;
        let run = self.run(self.allowed(start), None)?;
        let is_slow_too = run.end == End::Answered && run.cpu_time > SLOW_RUN;
        if is_slow_too
            && matches!(self.answer, Err(NoAnswer::TooSlow))
            && !self.ask_oracle(Need::AsSlowAs(run.time), start)?
        {
            return Ok(Verdict::Invalid);
        }
        self.decide(run, is_needed)
    }

    pub(super) fn try_timing(&mut self, is_needed: &dyn Fn() -> bool) -> Result<Verdict, Stop> {
        let run = self.run(self.allowed(Start::Quick), None)?;
        if run.end == End::Answered {
            return Ok(Verdict::NotReproduced);
        }
        self.decide(run, is_needed)
    }

    /// From a first run to its verdict. Of time-outs that jobs meet together, one clear one is enough,
    /// and each costs seconds.
    fn decide(&mut self, run: Arc<Run>, is_needed: &dyn Fn() -> bool) -> Result<Verdict, Stop> {
        let state = self.state;
        let retiming = run.end.is_time_out().then(|| lock(&state.retiming));
        let is_known = state.clear_time_outs.load(Relaxed) > self.clear_time_outs;
        if retiming.is_some() && is_known && !self.is_users_input {
            return Ok(Verdict::NotReproduced);
        }
        let verdict = match self.assess_with_care(run, is_needed)? {
            Verdict::Failed(failure) => self.confirm(failure, false)?,
            verdict => verdict,
        };
        let is_clear =
            matches!(&verdict, Verdict::Failed(it) if it.is_time_out() && !it.is_borderline);
        let counts = is_clear && self.oracle.problem.is_certain(self.case);
        state.clear_time_outs.fetch_add(counts.into(), Relaxed);
        Ok(verdict)
    }

    /// Before a program is blamed: the input is valid, the answer is sound, and a plain run fails.
    /// A failure that `is_final` is about to be reported, so both programs run once more.
    pub(super) fn confirm(&mut self, failure: Failure, is_final: bool) -> Result<Verdict, Stop> {
        self.answer = failure.answer.clone().ok_or(NoAnswer::NoReference);
        // A reference that was not asked may still know that the case is outside the statement.
        let may_be_valid = match (failure.is_wrong_answer(), &failure.answer) {
            (true, Some(_)) => self.ask_oracle(Need::Required, Start::Plain)?,
            (false, Some(_)) => true,
            (_, None) => self.ask_oracle(Need::Validity, Start::Quick)?,
        };
        if !may_be_valid {
            return Ok(Verdict::Invalid);
        }
        let answer = self.answer.clone().ok();
        if let Some(answer) = answer.as_ref().filter(|_| failure.is_wrong_answer()) {
            if !self.oracle.verify(self.case, answer, is_final || self.is_users_input)? {
                return Ok(Verdict::Invalid);
            }
            let is_new = failure.answer.as_ref().is_none_or(|old| old.text != answer.text);
            if is_new && let verdict @ Verdict::Correct = self.assess(Arc::clone(&failure.run))? {
                return Ok(verdict);
            }
        }
        let failure = Failure { answer, ..failure };
        // A time-out has been timed plainly, and with time to spare, so it is not waited for again.
        if failure.is_time_out() || !(is_final || failure.run.was_quick) {
            return Ok(Verdict::Failed(failure));
        }
        self.repeat(failure)
    }

    /// Runs the program again, plainly. Whatever that does, the failure is not forgotten.
    fn repeat(&mut self, failure: Failure) -> Result<Verdict, Stop> {
        let verdict = self.run_plainly()?;
        let has_same_output = self
            .runs
            .last()
            .is_some_and(|it| (&it.end, &it.output) == (&failure.run.end, &failure.run.output));
        match verdict {
            Verdict::Failed(again) if again.run.end.is_like(&failure.run.end) => {
                Ok(Verdict::Failed(again))
            }
            Verdict::Failed(again) if failure.run.was_quick => {
                self.state.starts_plainly.store(true, Relaxed);
                Ok(Verdict::Failed(again))
            }
            _ if has_same_output && failure.run.interaction.is_none() => Err(Stop::broken(
                "the checker",
                "judges one output differently from run to run",
                "",
                self.case.bytes(),
            )),
            Verdict::Correct | Verdict::Unchecked(_)
                if failure.run.was_quick && self.is_quick_start_at_fault(&failure)? =>
            {
                self.state.starts_plainly.store(true, Relaxed);
                Ok(verdict)
            }
            _ => Ok(Verdict::Flaky(failure)),
        }
    }

    fn is_quick_start_at_fault(&mut self, failure: &Failure) -> Result<bool, Stop> {
        for _ in 0..QUICK_START_PROOFS {
            let quick = self.run(Start::Quick, None)?;
            let fails_alike = quick.end.is_like(&failure.run.end)
                && matches!(self.assess(quick)?, Verdict::Failed(_));
            if !fails_alike
                || !matches!(self.run_plainly()?, Verdict::Correct | Verdict::Unchecked(_))
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(super) fn check_quick_start(&mut self, failure: &Failure) -> Result<Verdict, Stop> {
        let verdict = self.try_candidate(failure, Start::Quick, None)?;
        self.state.starts_plainly.fetch_or(!matches!(verdict, Verdict::Failed(_)), Relaxed);
        Ok(verdict)
    }

    pub(super) fn try_candidate(
        &mut self,
        like: &Failure,
        start: Start,
        timeout: Option<Duration>,
    ) -> Result<Verdict, Stop> {
        let run = self.run(self.allowed(start), timeout)?;
        if !run.end.is_like(&like.run.end) {
            return Ok(Verdict::NotReproduced);
        }
        let is_learned = self.case.provenance() == Provenance::Learned;
        let may_be_valid = match run.end {
            End::Answered => self.ask_oracle(Need::Optional, start)?,
            // A crash needs no answer, unless the reference has a say in what is valid.
            _ if is_learned || self.oracle.has_rejected() => {
                self.ask_oracle(Need::Validity, start)?
            }
            _ => true,
        };
        self.state.fails_on_invalid.fetch_or(!may_be_valid && run.end != End::Answered, Relaxed);
        // Under learned rules, a case that the reference can no longer answer is likely not valid.
        if !may_be_valid || (is_learned && like.answer.is_some() && self.answer.is_err()) {
            return Ok(Verdict::Invalid);
        }
        self.assess(if like.is_time_out() { self.as_time_out(&run) } else { run })
    }

    pub(super) fn try_against(&mut self, answer: Answer) -> Result<Verdict, Stop> {
        self.answer = Ok(answer);
        self.run_plainly()
    }

    pub(super) fn try_once(
        &mut self,
        answer: &Answer,
        start: Start,
        timeout: Duration,
    ) -> Result<Verdict, Stop> {
        self.answer = Ok(answer.clone());
        let run = self.run(start, Some(timeout))?;
        self.assess(run)
    }

    pub(super) fn try_checked_build(&mut self, timeout: Option<Duration>) -> Result<Verdict, Stop> {
        let run = self.run(Start::Plain, timeout)?;
        match run.end {
            End::Answered => Ok(Verdict::NotReproduced),
            _ if run.end.failure_kind() == FailureKind::UndefinedBehavior => self.assess(run),
            _ => Ok(Verdict::Unfinished),
        }
    }

    fn allowed(&self, start: Start) -> Start {
        if self.state.starts_plainly.load(Relaxed) { Start::Plain } else { start }
    }

    /// Takes the oracle's answer, if it has one. False if it says that the case is not valid.
    fn ask_oracle(&mut self, need: Need, start: Start) -> Result<bool, Stop> {
        match self.state.shared(|| self.oracle.ask(self.case, need, start))? {
            Reply::Answer(answer) => self.answer = Ok(answer),
            Reply::NoAnswer(cause) => self.answer = self.answer.clone().or(Err(cause)),
            Reply::Invalid => return Ok(false),
            Reply::Disagreement(cause) => {
                return Err(self.oracle.disagreement_error(self.case, &cause));
            }
        }
        Ok(true)
    }

    fn run(&mut self, start: Start, timeout: Option<Duration>) -> Result<Arc<Run>, Stop> {
        let task = Task { timeout, ..Task::new(self.case, start) };
        let run = Arc::new(self.state.shared(|| self.program.run(task))?);
        self.runs.push(Arc::clone(&run));
        Ok(run)
    }

    fn run_plainly(&mut self) -> Result<Verdict, Stop> {
        let run = self.run(Start::Plain, None)?;
        self.assess_with_care(run, &|| true)
    }

    /// A time-out is timed again alone, since other jobs may have caused it.
    fn assess_with_care(
        &mut self,
        run: Arc<Run>,
        is_needed: &dyn Fn() -> bool,
    ) -> Result<Verdict, Stop> {
        if !run.end.is_time_out() {
            return self.assess(run);
        }
        let limit = self.program.time_limit();
        let task = Task {
            timeout: Some(limit.mul_f64(CLEARLY_SLOW)),
            ..Task::new(self.case, Start::Deciding)
        };
        let run = {
            let _alone = self.state.lock.write();
            go_on_if(is_needed)?;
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
        let answer = self.answer.as_ref().ok();
        let why = match run.end.complaint() {
            Some(why) => why,
            None => match self.state.shared(|| self.oracle.check(self.case, answer, &run))? {
                Some(Assessment::Accepted) => return Ok(Verdict::Correct),
                Some(Assessment::Rejected(why)) => why,
                // With no answer to try the checker on, the guess may be what it cannot read.
                Some(Assessment::Crashed(_))
                    if answer.is_none() && !self.oracle.problem.is_certain(self.case) =>
                {
                    return Ok(Verdict::Invalid);
                }
                Some(Assessment::Crashed(run)) => return Ok(Verdict::CheckerCrashed(run)),
                None => {
                    return Ok(match &self.answer {
                        Err(cause) => Verdict::Unchecked(cause.clone()),
                        // The checker fails on the answer itself, so the guess is taken to be invalid.
                        Ok(_) => Verdict::Invalid,
                    });
                }
            },
        };
        Ok(Verdict::Failed(Failure { why, run, answer: answer.cloned(), is_borderline: false }))
    }
}
