//! How a command ends.

use super::terminal;
use crate::problem::Stop;
use crate::report::Conclusion;

/// The greater of two is the one to report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    #[default]
    Fine,
    Inconclusive,
    Finding,
    Error,
    Interrupted,
}

impl Status {
    pub(super) fn exit_code(self) -> u8 {
        match self {
            Self::Fine => 0,
            Self::Finding => 1,
            Self::Error => 2,
            Self::Inconclusive => 3,
            Self::Interrupted => 130,
        }
    }

    pub(super) fn of(verdict: Conclusion) -> Self {
        match verdict {
            Conclusion::Ok | Conclusion::NotRun => Self::Fine,
            Conclusion::Inconclusive => Self::Inconclusive,
            Conclusion::Failed(_)
            | Conclusion::Flaky
            | Conclusion::CompileError
            | Conclusion::NoProgram => Self::Finding,
            Conclusion::CannotRun => Self::Error,
        }
    }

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
