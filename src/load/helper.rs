//! Programs that help to judge, and so are never blamed for a finding: one that breaks is named.

use std::ffi::OsString;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::solution::{attempt_of, stop};
use crate::input::{cut, visible};
use crate::problem::Stop;
use crate::program::diagnosis::Diagnosis;
use crate::program::{End, Program, Run, Status};

/// An exception that is a fault in the validator's own text, whatever the input.
const OWN_FAULTS: [&str; 7] = [
    "NameError",
    "TypeError",
    "AttributeError",
    "ImportError",
    "ModuleNotFoundError",
    "SyntaxError",
    "FileNotFoundError",
];
const ABORT: i32 = 6;

/// A validator may hang on what is far from its format. On a probed input of up to so many bytes
/// it is waited for only this long, beyond a few times the slowest run that accepted one.
const SHORT_INPUT_BYTES: usize = 4 << 10;
const SHORT_WAIT: Duration = Duration::from_millis(300);

pub(crate) struct Helper {
    pub(crate) program: Program,
    /// "the validator `v.py`".
    pub(super) title: String,
    /// They come before any others.
    pub(super) arguments: Vec<OsString>,
    /// In milliseconds, of the runs that accepted a short input; 0 until one has.
    slowest_yes: AtomicU64,
}

impl Helper {
    pub(super) fn new(role: &str, program: Program) -> Self {
        Self {
            title: format!("the {role} `{}`", visible(&program.name)),
            program,
            arguments: Vec::new(),
            slowest_yes: AtomicU64::new(0),
        }
    }

    pub(super) fn prepare(&self) -> Result<(), Stop> {
        self.program.prepare().map_err(|error| stop(&self.title, error))
    }

    /// A run that `is_fine` does not accept has been made plainly.
    pub(super) fn run(
        &self,
        arguments: &[OsString],
        input: &[u8],
        is_fine: impl Fn(&Run) -> bool,
    ) -> Result<Run, Stop> {
        let arguments = [&self.arguments, arguments].concat();
        self.program
            .run(&arguments, input, self.program.limits.time, is_fine)
            .map_err(|error| stop(&self.title, error))
    }

    pub(super) fn broke(&self, run: Run, circumstance: &str, input: &[u8]) -> Stop {
        let attempt = attempt_of(run, &self.program, self.program.limits.time);
        let why = attempt.end.complaint().unwrap_or("it ended with exit code 0".to_owned());
        Stop::broken(&self.title, &format!("fails{circumstance}: {why}"), &attempt.stderr, input)
    }

    /// As a validator: why `input` is not valid, if it is not. With `is_probed`, the input may be far
    /// from the format, so that any crash only means no.
    pub(super) fn objection(&self, input: &[u8], is_probed: bool) -> Result<Option<String>, Stop> {
        let is_short = input.len() <= SHORT_INPUT_BYTES;
        let time = match self.slowest_yes.load(Relaxed) {
            slowest @ 1.. if is_probed && is_short => {
                SHORT_WAIT + Duration::from_millis(5 * slowest)
            }
            _ => self.program.limits.time,
        };
        let is_clear = |run: &Run| {
            matches!(run.code(), Some(0 | 42 | 43)) || (is_probed && run.code().is_some())
        };
        let run = self
            .program
            .run(&self.arguments, input, time, is_clear)
            .map_err(|error| stop(&self.title, error))?;
        if is_short && matches!(run.code(), Some(0 | 42)) {
            self.slowest_yes.fetch_max(run.time.as_millis() as u64 + 1, Relaxed);
        }
        let is_own_fault =
            Diagnosis::of(&run.stderr).is_some_and(|it| OWN_FAULTS.contains(&it.what.as_str()));
        match run.end {
            End::Exited(Status::Code(0 | 42)) => return Ok(None),
            _ if is_probed => {}
            End::Exited(Status::Code(126 | 127)) => return Err(self.broke(run, "", input)),
            End::Exited(Status::Code(_) | Status::Signal(ABORT)) if !is_own_fault => {}
            _ => return Err(self.broke(run, "", input)),
        }
        Ok(Some(format!(
            "{} rejects it{}",
            self.title,
            last_words(&run).map_or(String::new(), |it| format!(": {it}"))
        )))
    }
}

/// The last line that a program wrote, which is where it gives its reason.
pub(super) fn last_words(run: &Run) -> Option<String> {
    let stdout = String::from_utf8_lossy(&run.stdout);
    let line = [&run.stderr[..], &stdout]
        .into_iter()
        .find_map(|text| text.lines().rfind(|it| !it.trim().is_empty()).map(str::to_owned));
    line.map(|line| cut(line.trim(), 200))
}
