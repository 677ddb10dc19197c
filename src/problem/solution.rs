//! Anything that answers an input: Rust in this process, or someone's program.

use std::time::Duration;

use super::{Case, Run, Stop};

pub(crate) trait Solution: Send + Sync {
    fn name(&self) -> &str;

    /// For a mistake, what it gets wrong.
    fn about(&self) -> &str {
        ""
    }

    /// A program is promised exact input, and costs far more to run than a solver in this process.
    fn is_program(&self) -> bool;

    /// Only a program is ever stopped.
    fn time_limit(&self) -> Duration {
        Duration::ZERO
    }

    /// The same program, built to stop at undefined behaviour.
    fn checked(&self) -> Option<&dyn Solution> {
        None
    }

    /// Runs it once. Whatever it does is a `Run`: a `Stop` is never its fault.
    fn run(&self, task: Task<'_>) -> Result<Run, Stop>;
}

/// One input for a solution.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub(crate) input: &'a [u8],
    /// What the input spells, where it has been read already.
    pub(crate) case: Option<&'a Case>,
    /// In place of the solution's own time limit.
    pub(crate) timeout: Option<Duration>,
    pub(crate) start: Start,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Start {
    /// As a judge would start it.
    Plain,
    /// In a way that costs less, where there is one.
    Quick,
    /// Plainly, to decide on a time-out, so the time that it waits for a core does not count.
    Deciding,
}

impl<'a> Task<'a> {
    pub(crate) fn of_bytes(input: &'a [u8]) -> Self {
        Self { input, case: None, timeout: None, start: Start::Plain }
    }

    pub(crate) fn new(case: &'a Case, start: Start) -> Self {
        Self { input: case.bytes(), case: Some(case), timeout: None, start }
    }
}
