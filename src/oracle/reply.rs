//! What the oracle says of a case.

use std::fmt;
use std::sync::Arc;

use crate::problem::{CrashKind, End, Run, Solution};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Vote {
    /// No other program has answered.
    None,
    /// Two or more programs give this answer, and more than give any other.
    Won,
    /// As many give another.
    Tied,
}

#[derive(Clone)]
pub(crate) enum Reply {
    Answer(Answer),
    NoAnswer(NoAnswer),
    /// The reference says that the case is outside the statement.
    Invalid,
    Disagreement(Disagreement),
}

/// Why no solver answers a case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum NoAnswer {
    NoReference,
    /// It is outside the `reach` that the user gave.
    OutsideReach,
    /// The reference has run out of time on this case, or on one that is no larger.
    TooSlow,
    /// Likewise for any other failure, which the text names.
    Fails(String),
}

#[derive(Clone)]
pub(crate) struct Answer {
    pub(crate) text: Arc<str>,
    /// The user's program that gave it, and so may be the one that is wrong.
    pub(crate) author: Option<Arc<dyn Solution>>,
    pub(crate) was_quick: bool,
    pub(crate) vote: Vote,
}

impl Answer {
    /// An example's.
    pub(crate) fn known(text: &str) -> Self {
        Self { text: text.into(), author: None, was_quick: false, vote: Vote::None }
    }

    pub(super) fn of(solver: &Arc<dyn Solution>, run: &Run) -> Self {
        let author = solver.is_program().then(|| Arc::clone(solver));
        Self { text: run.text().into(), author, was_quick: run.was_quick, vote: Vote::None }
    }
}

/// How the first solver that parts from the reference does so.
#[derive(Clone)]
pub(crate) struct Disagreement {
    solver: String,
    why: String,
    pub(crate) expected: Option<Arc<str>>,
    pub(crate) run: Arc<Run>,
}

impl Disagreement {
    pub(crate) fn new(
        solver: &dyn Solution,
        why: String,
        answer: Option<&Answer>,
        run: Run,
    ) -> Self {
        let expected = answer.map(|answer| Arc::clone(&answer.text));
        Self { solver: solver.name().to_owned(), why, expected, run: Arc::new(run) }
    }

    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.solver == other.solver && self.run.end.is_like(&other.run.end)
    }
}

impl fmt::Display for Disagreement {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { solver, why, expected, run } = self;
        match &run.end {
            End::Answered if expected.is_some() => {
                write!(out, "solver `{solver}` disagrees with the reference: {why}")
            }
            End::Answered => {
                write!(out, "solver `{solver}` accepts an input that the reference rejects: {why}")
            }
            End::Rejected => {
                write!(out, "solver `{solver}` rejects an input that the reference accepts")
            }
            End::Crashed(crash) if crash.kind == CrashKind::Panic => out.write_str(why),
            _ => write!(out, "solver `{solver}` fails: {why}"),
        }
    }
}
