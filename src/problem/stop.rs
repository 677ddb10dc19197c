//! Why work on a problem cannot go on.

use super::{Error, Run};
use crate::input::cut;

const SHOWN_LINES: usize = 12;

/// Never the fault of a program on trial.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Stop {
    #[error("interrupted")]
    Interrupted,
    /// Bad input, an unknown name, or a fault in the problem's own code.
    #[error(transparent)]
    Failed(#[from] Error),
    /// The system does not start a program. The text names it.
    #[error("{0}")]
    NotStarted(String),
    /// A program cannot be built, or a helper program fails. The text names it.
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

impl From<std::io::Error> for Stop {
    fn from(error: std::io::Error) -> Self {
        Self::Broken(error.to_string())
    }
}

impl Stop {
    /// Programs that all say nothing agree, and pass any test.
    pub(crate) fn only_empty_answers() -> Self {
        Self::Broken("every answer is empty; the reference must print its answer, or write the very file that `files` names".to_owned())
    }

    /// `culprit` is not on trial, and gave no result in this run.
    pub(crate) fn failed(culprit: &str, run: &Run, input: &[u8]) -> Self {
        Self::broken(culprit, &format!("fails: {}", run.complaint()), &run.stderr, input)
    }

    /// `culprit` is a helper program that failed on `input`.
    pub(crate) fn broken(culprit: &str, why: &str, stderr: &str, input: &[u8]) -> Self {
        let section = |title: &str, text: &str| {
            let mut lines = text.lines().map(|line| format!("\n  {}", cut(line, 200)));
            let shown: String = lines.by_ref().take(SHOWN_LINES).collect();
            let more = if lines.next().is_some() { "\n  …" } else { "" };
            if text.is_empty() { String::new() } else { format!("\n{title}{shown}{more}") }
        };
        let input = section("input", &String::from_utf8_lossy(input));
        Self::Broken(format!(
            "{}{input}{}",
            format!("{culprit} {why}").trim_end(),
            section("standard error", stderr)
        ))
    }
}
