//! A user's program that a solution talks to, called as testlib's are: `INPUT TOUT`.

use std::ffi::OsString;
use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use tempfile::TempDir;

use super::solution::stop;
use super::{Convention, Helper};
use crate::problem::{Interaction, Start, Stop, Task};
use crate::program::diagnosis::Diagnosis;
use crate::program::{
    Dialogue, Execution, Exit, MAX_OUTPUT_BYTES, Pipes, Program, Side, Termination, absolute,
    converse,
};

/// The wall clock counts the interactor's time too. Where that may have used up a solution's limit,
/// it runs again with this many times as much, and is held to the limit by its CPU time.
const BUSY_FACTOR: u32 = 5;

const DEADLOCK: &str = "each side was waiting for the other; most likely a line was not flushed, by the program or by the interactor";
const NO_END: &str = "the interactor had accepted, but the program did not end";

/// Exceptions that no word or silence of a solution's can cause.
const START_FAULTS: [&str; 3] = ["ImportError", "ModuleNotFoundError", "NameError"];

pub(crate) struct Interactor {
    pub(crate) helper: Helper,
    /// A checker reads what it writes to TOUT.
    has_checker: bool,
    /// It holds the files of each call, and the sandbox lets the interactor in.
    exchange: TempDir,
    has_met_silence: AtomicBool,
}

/// A solution's run, with TOUT as its output.
pub(super) struct InteractiveRun {
    pub(super) execution: Execution,
    pub(super) interaction: Interaction,
    pub(super) hint: Option<&'static str>,
}

impl Interactor {
    pub(super) fn new(mut helper: Helper, has_checker: bool) -> Result<Self, Stop> {
        let exchange = TempDir::with_prefix("twincheck-")?;
        helper.program.exchange = Some(exchange.path().to_owned());
        Ok(Self { helper, has_checker, exchange, has_met_silence: false.into() })
    }

    pub(super) fn run(
        &self,
        program: &Program,
        task: Task<'_>,
        limit: Duration,
    ) -> Result<InteractiveRun, Stop> {
        self.try_on_silence(task.input)?;
        let (mut dialogue, mut result) = self.converse(program, task, limit)?;
        let is_time_out = |it: &Dialogue| {
            it.decider == Side::Solution && it.solution.end == Termination::TimeLimit
        };
        let is_idle = |run: &Execution| run.cpu_time < limit / 2;
        let is_stalled = is_time_out(&dialogue)
            && dialogue.silence > limit / 4
            && is_idle(&dialogue.solution)
            && is_idle(&dialogue.interactor);
        let has_used_its_time = dialogue.solution.cpu_time > limit.mul_f64(0.9);
        if is_time_out(&dialogue) && !is_stalled && !has_used_its_time {
            (dialogue, result) = self.converse(program, task, limit * BUSY_FACTOR)?;
            let Dialogue { solution, interactor, .. } = &dialogue;
            if is_time_out(&dialogue)
                && solution.cpu_time < limit
                && interactor.cpu_time > solution.cpu_time.max(limit)
            {
                let why = "is too slow to tell whether the solution keeps to its time limit";
                return Err(Stop::broken(&self.helper.title, why, &interactor.stderr, task.input));
            }
            if solution.cpu_time >= limit && dialogue.interactor.is_success() {
                (dialogue.decider, dialogue.solution.end) =
                    (Side::Solution, Termination::TimeLimit);
            } else if !is_time_out(&dialogue) {
                dialogue.solution.time = solution.cpu_time;
            }
        }

        let Dialogue { solution, interactor, decider, transcript, .. } = dialogue;
        let was_quick = solution.was_quick || interactor.was_quick;
        let hint = is_stalled.then_some(if interactor.is_success() { NO_END } else { DEADLOCK });
        let (end, assessment) = match decider {
            Side::Solution => (solution.end, None),
            Side::Interactor => (
                Termination::Exited(Exit::Code(0)),
                Some(Convention::Testlib.assessment(
                    "the interactor",
                    &self.helper,
                    interactor,
                    None,
                )),
            ),
        };
        Ok(InteractiveRun {
            execution: Execution { end, stdout: result, was_quick, ..solution },
            interaction: Interaction { assessment, transcript: Arc::from(transcript) },
            hint,
        })
    }

    /// The dialogue, and what the interactor wrote for a checker.
    fn converse(
        &self,
        program: &Program,
        task: Task<'_>,
        time: Duration,
    ) -> Result<(Dialogue, Vec<u8>), Stop> {
        let (_folder, arguments) = self.files(task.input)?;
        let (own, is_quick) = (&self.helper.program, task.start == Start::Quick);
        // Neither one's clock may run while the other is being built.
        program.prepare().map_err(|error| stop(&format!("`{}`", program.name), error))?;
        let dialogue = converse(
            &|pipes: &Pipes| program.run_with(&[], task.input, Some(pipes), time, is_quick),
            &|pipes: &Pipes| {
                own.run_with(&arguments, task.input, Some(pipes), time + own.limits.time, is_quick)
            },
        );
        let dialogue = dialogue.map_err(|error| stop(&format!("`{}`", program.name), error))?;
        let result = match self.has_checker {
            true => super::files::read_up_to(arguments[1].as_ref(), MAX_OUTPUT_BYTES)?,
            false => Vec::new(),
        };
        Ok((dialogue, result))
    }

    /// INPUT and TOUT, in a folder that lasts as long as its handle.
    fn files(&self, input: &[u8]) -> Result<(TempDir, [OsString; 2]), Stop> {
        let folder = tempfile::tempdir_in(&self.exchange)?;
        let paths = ["input", "tout"].map(|name| absolute(folder.path()).join(name));
        fs::write(&paths[0], input)?;
        fs::write(&paths[1], "")?;
        Ok((folder, paths.map(OsString::from)))
    }

    /// Tries it once on a solution that says nothing. One that accepts that would pass every program.
    fn try_on_silence(&self, input: &[u8]) -> Result<(), Stop> {
        if self.has_met_silence.load(Relaxed) {
            return Ok(());
        }
        let (_folder, arguments) = self.files(input)?;
        let run = self
            .helper
            .run(self.helper.program.limits.time, &arguments, b"", |it| !it.is_success())?;
        if Diagnosis::of(&run.stderr).is_some_and(|it| START_FAULTS.contains(&it.what.as_str())) {
            return Err(self.helper.failure(run, input));
        }
        if run.is_success() && !self.has_checker {
            let why = "accepts a solution that says nothing; it must exit with 1 on a wrong one, or needs a `checker`";
            return Err(Stop::broken(&self.helper.title, why, &run.stderr, input));
        }
        self.has_met_silence.store(true, Relaxed);
        Ok(())
    }
}
