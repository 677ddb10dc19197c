//! Why work on a problem cannot go on.

use super::Error;

/// Never the fault of a program on trial.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Stop {
    #[error("interrupted")]
    Interrupted,
    /// Bad input, an unknown name, or a fault in the problem's own code.
    #[error(transparent)]
    Failed(#[from] Error),
    /// A program cannot be run, or a helper program fails. The text names it.
    #[error("{0}")]
    Broken(String),
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Failed(error) => error,
            other => Self::Fault(other.to_string()),
        }
    }
}
