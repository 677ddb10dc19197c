//! A solution and an interactor that talk to each other, through this process.
//!
//! Which of two bad ends counts must not depend on which is noticed first. So neither side sees the
//! end of its input until the other has ended well, and no failure of one can cause one of the other.

#[cfg(unix)]
mod relay;
#[cfg(unix)]
mod transcript;

use std::time::Duration;

#[cfg(unix)]
pub(crate) use relay::converse;

use super::{Execution, Pipes, RunError};

/// Runs one side with these as its standard input and output.
pub(crate) type Party<'a> = dyn Fn(&Pipes) -> Result<Execution, RunError> + Sync + 'a;

pub(crate) struct Dialogue {
    pub(crate) solution: Execution,
    pub(crate) interactor: Execution,
    pub(crate) decider: Side,
    /// Its first and last lines, after `<` for the interactor's and `>` for the solution's.
    pub(crate) transcript: String,
    /// How long nothing had been said when the solution ended.
    pub(crate) silence: Duration,
    /// How many bytes the interactor said before the solution's first.
    pub(crate) opening_bytes: usize,
    /// Where the solution used up its time by waiting: what the interactor said once its input ended.
    pub(crate) late_words: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has dialogues"))]
pub(crate) enum Side {
    Solution,
    Interactor,
}

#[cfg(not(unix))]
pub(crate) fn converse(_: &Party<'_>, _: &Party<'_>, _: i32) -> Result<Dialogue, RunError> {
    Err(RunError::System(
        "interactive problems need Linux or macOS; on Windows, use WSL".to_owned(),
    ))
}
