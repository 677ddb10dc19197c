//! Running someone else's program on one input, whatever it does.
//!
//! Its standard input is a file with no name, as on most judges. So the program may read all of it,
//! none of it, or map it, and nothing is left behind.

pub(crate) mod interrupt;
#[cfg(not(unix))]
mod portable;
mod start_error;
#[cfg(unix)]
mod unix;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

#[cfg(not(unix))]
use portable as system;
pub(crate) use start_error::StartError;
#[cfg(unix)]
use unix as system;

/// More standard output than this is a verdict of its own.
pub(crate) const MAX_OUTPUT_BYTES: usize = 64 << 20;
/// How much of the end of standard error is kept.
const STDERR_TAIL_BYTES: usize = 4 << 10;

/// A program and its arguments, which pass through no shell.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    pub(crate) path: OsString,
    pub(crate) arguments: Vec<OsString>,
}

#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) end: End,
    pub(crate) stdout: Vec<u8>,
    pub(crate) stderr_tail: Vec<u8>,
    /// By the wall clock.
    pub(crate) time: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Exited(ExitStatus),
    TimeLimit,
    OutputLimit,
    Interrupted,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum RunError {
    #[error(transparent)]
    Start(#[from] StartError),
    #[error("cannot watch the program: {0}")]
    Watch(#[from] io::Error),
}

/// When a run must be ended.
struct Limits {
    start: Instant,
    timeout: Duration,
}

impl Limits {
    fn reached(&self, output_bytes: usize) -> Option<End> {
        if output_bytes > MAX_OUTPUT_BYTES {
            Some(End::OutputLimit)
        } else if interrupt::is_requested() {
            Some(End::Interrupted)
        } else {
            (self.start.elapsed() >= self.timeout).then_some(End::TimeLimit)
        }
    }
}

impl Program {
    /// Runs the program to its end or to a limit. Nothing that it started is left running.
    pub(crate) fn run(&self, input: &[u8], timeout: Duration) -> Result<Run, RunError> {
        let mut stdin = nameless_file()?;
        stdin.write_all(input)?;
        stdin.rewind()?;
        let mut command = Command::new(&self.path);
        command.args(&self.arguments).stdin(stdin);
        let run = system::run(&mut command, &Limits { start: Instant::now(), timeout })?;
        // Ctrl-C may have reached the program too, and that is no fault of its own.
        Ok(if interrupt::is_requested() { Run { end: End::Interrupted, ..run } } else { run })
    }
}

fn nameless_file() -> io::Result<File> {
    #[cfg(target_os = "linux")]
    if let Ok(file) = rustix::fs::memfd_create("input", rustix::fs::MemfdFlags::CLOEXEC) {
        return Ok(file.into());
    }
    tempfile::tempfile()
}

/// "exit code 3", or "signal 11 (SIGSEGV)".
pub(crate) fn describe(status: ExitStatus) -> String {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        let name = signal_hook::low_level::signal_name(signal).unwrap_or("unnamed");
        return format!("signal {signal} ({name})");
    }
    status.code().map_or_else(|| status.to_string(), |code| format!("exit code {code}"))
}
