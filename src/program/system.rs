//! The one way in to each system's own code for running a command.

use std::ffi::OsString;
use std::sync::Arc;

pub(super) use platform::allowed_stack;
pub(crate) use platform::{serve_if_asked, wind_up};

use super::launch::{Execution, Launch, Limits};
#[cfg(unix)]
use super::unix as platform;
#[cfg(windows)]
use super::windows as platform;
use super::{Pipes, RunError, interrupt};

pub(super) fn run(
    launch: &Arc<Launch>,
    arguments: &[OsString],
    input: &[u8],
    pipes: Option<&Pipes>,
    limits: Limits,
) -> Result<Execution, RunError> {
    let run = (!interrupt::is_requested())
        .then(|| platform::run(launch, arguments, input, pipes, limits));
    // Ctrl-C may have reached the program too, and that is no fault of its own.
    run.filter(|_| !interrupt::is_requested()).unwrap_or(Err(RunError::Interrupted))
}
