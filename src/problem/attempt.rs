//! What a solution is asked, and what it did.

use std::time::Duration;

use super::Case;

/// One input for a solution.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub(crate) input: &'a [u8],
    /// The input, where it has been parsed already.
    pub(crate) case: Option<&'a Case>,
    /// A time limit in place of the solution's own.
    pub(crate) patience: Option<Duration>,
    /// A program must start as a judge would start it, and not in a quicker way.
    pub(crate) is_plain: bool,
}

impl<'a> Task<'a> {
    pub(crate) fn new(input: &'a [u8]) -> Self {
        Self { input, case: None, patience: None, is_plain: false }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Attempt {
    pub(crate) end: End,
    pub(crate) output: Vec<u8>,
    /// The lines of standard error that matter.
    pub(crate) stderr: String,
    /// By the wall clock. This and the memory are zero for a solution in this process.
    pub(crate) time: Duration,
    /// The resident peak, in bytes.
    pub(crate) memory: u64,
    /// It may not have been started plainly, so a failure that rests on it needs confirming.
    pub(crate) was_quick: bool,
    /// Worth telling even of a right answer: a sanitizer's complaint.
    pub(crate) warning: Option<String>,
    /// A likely cause, should the attempt turn out to be wrong.
    pub(crate) hint: Option<&'static str>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Answered,
    /// The solution holds that the input is outside the statement.
    Rejected,
    Crashed(Crash),
    Over(Limit),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Crash {
    pub(crate) kind: CrashKind,
    /// A sentence for the report.
    pub(crate) why: String,
    /// What two crashes share when they are the same bug.
    pub(crate) signature: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CrashKind {
    /// Of a solution in this process. The sentence names it.
    Panic,
    /// A signal, or an exit code other than 0.
    Exit,
    /// A checked build stopped at undefined behaviour.
    Undefined,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    Time(Duration),
    /// In bytes.
    Memory(u64),
    Output(usize),
}

impl Attempt {
    /// An attempt that says nothing but how it ended.
    pub(crate) fn ended(end: End) -> Self {
        Self {
            end,
            output: Vec::new(),
            stderr: String::new(),
            time: Duration::ZERO,
            memory: 0,
            was_quick: false,
            warning: None,
            hint: None,
        }
    }

    /// The output, with U+FFFD for bytes that are not UTF-8.
    pub(crate) fn into_text(self) -> String {
        String::from_utf8(self.output)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
    }
}

impl End {
    /// Why there is no answer, if there is none.
    pub(crate) fn complaint(&self) -> Option<String> {
        Some(match self {
            Self::Answered => return None,
            Self::Rejected => "it rejects the input".to_owned(),
            Self::Crashed(crash) => crash.why.clone(),
            Self::Over(Limit::Time(limit)) => {
                format!("still running after {} s", limit.as_millis() as f64 / 1e3)
            }
            Self::Over(Limit::Memory(bytes)) => format!("more than {} MiB of memory", bytes >> 20),
            Self::Over(Limit::Output(bytes)) => format!("more than {} MiB of output", bytes >> 20),
        })
    }
}
