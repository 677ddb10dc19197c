//! A user's program that a solution talks to. It is called much as a checker is, and ends as one does.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::checker::Call;
use super::solution::stop;
use super::{Convention, ProgramChecker};
use crate::input::quoted;
use crate::problem::{AnyExample, Fingerprint, Interaction, Start, Stop, StoredText, Task};
use crate::program::diagnosis::Diagnosis;
use crate::program::{
    Dialogue, Execution, Exit, MAX_OUTPUT_BYTES, Pipes, Program, Side, Termination, converse,
};

/// The wall clock counts the interactor's time too. Where that may have used up a solution's limit,
/// it runs again with this many times as much, and is held to the limit by its CPU time.
const BUSY_FACTOR: u32 = 5;
/// One that spoke too late may only have been kept waiting by a busy machine, so it gets at least this.
const LATE_WAIT: Duration = Duration::from_secs(3);

const DEADLOCK: &str = "each side was waiting for the other; most likely a line was not flushed";
const NO_END: &str = "the interactor had accepted, but the program did not end";

/// Exceptions that no word or silence of a solution's can cause.
const START_FAULTS: [&str; 3] = ["ImportError", "ModuleNotFoundError", "NameError"];

pub(crate) struct Interactor {
    pub(crate) judge: ProgramChecker,
    /// A checker reads what it writes to TOUT.
    has_checker: bool,
    /// A package's .ans files, by their inputs. Any other input's is empty.
    answers: HashMap<Fingerprint, StoredText>,
    has_met_silence: AtomicBool,
}

/// A solution's run, with TOUT as its output.
pub(super) struct InteractiveRun {
    pub(super) execution: Execution,
    pub(super) interaction: Interaction,
    pub(super) hint: Option<&'static str>,
}

impl Interactor {
    pub(super) fn new(judge: ProgramChecker, has_checker: bool) -> Self {
        Self { judge, has_checker, answers: HashMap::new(), has_met_silence: false.into() }
    }

    pub(crate) fn of_package(judge: ProgramChecker, tests: &[AnyExample]) -> Result<Self, Stop> {
        let mut interactor = Self::new(judge, false);
        for test in tests {
            if let Some(answer) = test.answer.clone().filter(|it| it.bytes > 0) {
                interactor.answers.insert(Fingerprint::of(&test.input.read()?), answer);
            }
        }
        Ok(interactor)
    }

    /// Whether it may need what only the package's own tests have.
    pub(crate) fn has_answers(&self) -> bool {
        !self.answers.is_empty()
    }

    pub(super) fn run(
        &self,
        program: &Program,
        task: Task<'_>,
        limit: Duration,
    ) -> Result<InteractiveRun, Stop> {
        self.try_on_silence(task.input)?;
        let (mut dialogue, mut call) = self.converse(program, task, limit)?;
        let is_time_out = |it: &Dialogue| {
            it.decider == Side::Solution && it.solution.end == Termination::TimeLimit
        };
        let is_idle = |run: &Execution| run.cpu_time < limit / 2;
        let is_deadlock = |it: &Dialogue| {
            is_time_out(it)
                && it.silence > limit / 4
                && is_idle(&it.solution)
                && is_idle(&it.interactor)
        };
        let is_late = is_deadlock(&dialogue) && self.has_held_back(&dialogue, task.input)?;
        let is_stalled = is_deadlock(&dialogue) && !is_late;
        let has_used_its_time = dialogue.solution.cpu_time > limit.mul_f64(0.9);
        if is_time_out(&dialogue) && !is_stalled && !has_used_its_time {
            let least = if is_late { LATE_WAIT } else { Duration::ZERO };
            (dialogue, call) = self.converse(program, task, least.max(limit * BUSY_FACTOR))?;
            if is_deadlock(&dialogue) && self.has_held_back(&dialogue, task.input)? {
                let words = quoted(String::from_utf8_lossy(&dialogue.late_words).trim_end());
                let why = format!(
                    "seems not to flush: each side waited for the other, and it said {words} only when it ended"
                );
                return Err(Stop::broken(&self.judge.helper.title, &why, "", task.input));
            }
            let Dialogue { solution, interactor, .. } = &dialogue;
            if is_time_out(&dialogue)
                && solution.cpu_time < limit
                && interactor.cpu_time > solution.cpu_time.max(limit)
            {
                let why = "is too slow to tell whether the solution keeps to its time limit";
                return Err(Stop::broken(
                    &self.judge.helper.title,
                    why,
                    &interactor.stderr,
                    task.input,
                ));
            }
            if solution.cpu_time >= limit && self.judge.accepts(&dialogue.interactor) {
                (dialogue.decider, dialogue.solution.end) =
                    (Side::Solution, Termination::TimeLimit);
            } else if !is_time_out(&dialogue) {
                dialogue.solution.time = solution.cpu_time;
            }
        }

        let Dialogue { solution, interactor, decider, transcript, .. } = dialogue;
        let was_quick = solution.was_quick || interactor.was_quick;
        let hint =
            is_stalled.then_some(if self.judge.accepts(&interactor) { NO_END } else { DEADLOCK });
        let (end, assessment) = match decider {
            Side::Solution => (solution.end, None),
            Side::Interactor => (
                Termination::Exited(Exit::Code(0)),
                Some(self.judge.assessment("the interactor", &call, interactor)),
            ),
        };
        let result = match self.has_checker {
            true => super::files::read_up_to(call.arguments[1].as_ref(), MAX_OUTPUT_BYTES)?,
            false => Vec::new(),
        };
        Ok(InteractiveRun {
            execution: Execution { end, stdout: result, was_quick, ..solution },
            interaction: Interaction { assessment, transcript: Arc::from(transcript) },
            hint,
        })
    }

    fn converse(
        &self,
        program: &Program,
        task: Task<'_>,
        time: Duration,
    ) -> Result<(Dialogue, Call), Stop> {
        let call = self.call(task.input)?;
        let (own, is_quick) = (&self.judge.helper.program, task.start == Start::Quick);
        // Neither one's clock may run while the other is being built.
        program.prepare().map_err(|error| stop(&format!("`{}`", program.name), error))?;
        let dialogue = converse(
            &|pipes: &Pipes| program.run_with(&[], task.input, Some(pipes), time, is_quick),
            &|pipes: &Pipes| {
                own.run_with(
                    &call.arguments,
                    task.input,
                    Some(pipes),
                    time + own.limits.time,
                    is_quick,
                )
            },
            self.judge.convention.accepting_code(),
        );
        let dialogue = dialogue.map_err(|error| stop(&format!("`{}`", program.name), error))?;
        Ok((dialogue, call))
    }

    fn call(&self, input: &[u8]) -> Result<Call, Stop> {
        let known = self
            .has_answers()
            .then(|| self.answers.get(&Fingerprint::of(&String::from_utf8_lossy(input))));
        let answer = known.flatten().map(StoredText::read).transpose()?;
        let mut call = self.judge.call(input, "", &answer.unwrap_or_default())?;
        if matches!(self.judge.convention, Convention::Testlib) {
            call.arguments.truncate(2);
        }
        Ok(call)
    }

    /// Its run with a solution that says nothing.
    fn meet_silence(&self, input: &[u8]) -> Result<Execution, Stop> {
        let (helper, call) = (&self.judge.helper, self.call(input)?);
        helper.run(helper.program.limits.time, &call.arguments, b"", |it| !self.judge.accepts(it))
    }

    /// A deadlock is the solution's fault only if the interactor held nothing back. What it says at any
    /// end of its input, such as `-1`, shows after its opening when it meets silence.
    fn has_held_back(&self, dialogue: &Dialogue, input: &[u8]) -> Result<bool, Stop> {
        let Dialogue { late_words, opening_bytes, transcript, .. } = dialogue;
        if late_words.is_empty() || transcript.is_empty() {
            return Ok(!late_words.is_empty());
        }
        Ok(self.meet_silence(input)?.stdout.get(*opening_bytes..) != Some(late_words))
    }

    /// Tries it once on a solution that says nothing. One that accepts that would pass every program.
    fn try_on_silence(&self, input: &[u8]) -> Result<(), Stop> {
        if self.has_met_silence.load(Relaxed) {
            return Ok(());
        }
        let run = self.meet_silence(input)?;
        if Diagnosis::of(&run.stderr).is_some_and(|it| START_FAULTS.contains(&it.what.as_str())) {
            return Err(self.judge.helper.failure(run, input));
        }
        if self.judge.accepts(&run) && !self.has_checker {
            let why = "accepts a solution that says nothing; it must reject a wrong one by its exit code, or needs a `checker`";
            return Err(Stop::broken(&self.judge.helper.title, why, &run.stderr, input));
        }
        self.has_met_silence.store(true, Relaxed);
        Ok(())
    }
}
