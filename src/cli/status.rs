//! How a command ends.

use super::terminal;
use crate::problem::Stop;

/// The exit codes, which follow `diff`. The greater of two is the one to report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    #[default]
    Fine = 0,
    Finding = 1,
    Error = 2,
    Interrupted = 130,
}

impl Status {
    /// Tells the user why a command could not do its job.
    pub(super) fn after(stop: Stop) -> Self {
        if stop == Stop::Interrupted {
            terminal::note("interrupted");
            return Self::Interrupted;
        }
        terminal::error(&stop.to_string());
        Self::Error
    }
}
