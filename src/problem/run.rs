//! What a solution did with one input.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone, Debug, Default)]
pub(crate) struct Run {
    pub(crate) end: End,
    pub(crate) output: Vec<u8>,
    /// The lines of standard error that matter.
    pub(crate) stderr: String,
    /// By the wall clock. The times and the memory are zero for a solution in this process.
    pub(crate) time: Duration,
    pub(crate) cpu_time: Duration,
    /// The resident peak, in bytes.
    pub(crate) memory: u64,
    /// It may not have been started plainly, so a failure that rests on it needs confirming.
    pub(crate) was_quick: bool,
    /// Worth telling even of a right answer: a sanitizer's complaint, or a thread's exception.
    pub(crate) warning: Option<String>,
    /// A likely cause, should the run turn out to be wrong.
    pub(crate) hint: Option<&'static str>,
    /// Likewise, what the sandbox seems to have denied it.
    pub(crate) denial: Option<String>,
    /// Where it talked to an interactor. The output is then what that wrote for a checker.
    pub(crate) interaction: Option<Interaction>,
}

#[derive(Clone, Debug)]
pub(crate) struct Interaction {
    /// The interactor's word, unless the solution's own end decides.
    pub(crate) assessment: Option<Assessment>,
    pub(crate) transcript: Arc<str>,
}

/// What a checker or an interactor says of a solution.
#[derive(Clone, Debug)]
pub(crate) enum Assessment {
    Accepted,
    Rejected(String),
    /// It failed itself, in this run.
    Crashed(Arc<Run>),
}

/// From an objection, or the lack of one.
impl From<Option<String>> for Assessment {
    fn from(objection: Option<String>) -> Self {
        objection.map_or(Self::Accepted, Self::Rejected)
    }
}

impl Assessment {
    pub(crate) fn is_accepted(&self) -> bool {
        matches!(self, Self::Accepted)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum End {
    #[default]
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
    /// The same, for want of stack or memory.
    Exhausted,
    /// A checked build stopped at undefined behaviour.
    Undefined,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    Time(Duration),
    /// In bytes.
    Memory(u64),
    Output(usize),
    Files(u64),
}

impl Run {
    /// A run that says nothing but how it ended.
    pub(crate) fn ended(end: End) -> Self {
        Self { end, ..Self::default() }
    }

    /// Why a helper's run gave no result.
    pub(crate) fn complaint(&self) -> String {
        let why = self.end.complaint().unwrap_or("it ended with exit code 0".to_owned());
        self.denial.iter().fold(why, |why, denial| format!("{why}; {denial}"))
    }

    /// The output, with U+FFFD for bytes that are not UTF-8.
    pub(crate) fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.output)
    }
}

/// The ways to get an input wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FailureKind {
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    UndefinedBehavior,
}

impl FailureKind {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::WrongAnswer => "wrong-answer",
            Self::RuntimeError => "runtime-error",
            Self::TimeLimit => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::OutputLimit => "output-limit",
            Self::UndefinedBehavior => "undefined-behavior",
        }
    }
}

impl End {
    /// What a run that ends so is guilty of, if it is wrong.
    pub(crate) fn failure_kind(&self) -> FailureKind {
        match self {
            Self::Answered => FailureKind::WrongAnswer,
            Self::Crashed(it) if it.kind == CrashKind::Undefined => FailureKind::UndefinedBehavior,
            Self::Rejected | Self::Crashed(_) => FailureKind::RuntimeError,
            Self::Over(Limit::Time(_)) => FailureKind::TimeLimit,
            Self::Over(Limit::Memory(_)) => FailureKind::MemoryLimit,
            Self::Over(Limit::Output(_) | Limit::Files(_)) => FailureKind::OutputLimit,
        }
    }

    pub(crate) fn is_time_out(&self) -> bool {
        matches!(self, Self::Over(Limit::Time(_)))
    }

    /// Whether two failures that end so could be the same bug.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Crashed(a), Self::Crashed(b)) => {
                (a.kind, &a.signature) == (b.kind, &b.signature)
            }
            _ => self == other || (self.is_time_out() && other.is_time_out()),
        }
    }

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
            Self::Over(Limit::Files(bytes)) => format!("more than {} MiB of files", bytes >> 20),
        })
    }
}
