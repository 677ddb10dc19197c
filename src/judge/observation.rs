//! What came of trying one program on one case.

use std::sync::Arc;

use crate::oracle::{Answer, NoAnswer};
use crate::problem::{End, FailureKind, Run};

pub(crate) struct Observation {
    pub(crate) verdict: Verdict,
    pub(crate) answer: Option<Answer>,
    /// Every run of the program, in order.
    pub(crate) runs: Vec<Arc<Run>>,
}

#[derive(Clone)]
pub(crate) enum Verdict {
    /// A validator or the reference says that the case is outside the statement, or it is a guess
    /// on which one of the problem's own programs fails.
    Invalid,
    /// The output was checked, and is right.
    Correct,
    /// The program ended well, but nothing shows that its output is right.
    Unchecked(NoAnswer),
    /// The checker failed on the program's output, in this run.
    CheckerCrashed(Arc<Run>),
    Failed(Failure),
    /// It failed, and did not when it was run again.
    Flaky(Failure),
    /// It does not fail in the way that was asked about. Nothing else was looked at.
    NotReproduced,
    /// A checked build ran out of time or room, so the run shows nothing.
    Unfinished,
}

/// How a program got one input wrong.
#[derive(Clone)]
pub(crate) struct Failure {
    pub(crate) why: String,
    pub(crate) run: Arc<Run>,
    pub(crate) answer: Option<Answer>,
    /// It passed the time limit, but not by much, so a smaller case would not.
    pub(crate) is_borderline: bool,
}

impl Failure {
    pub(crate) fn kind(&self) -> FailureKind {
        self.run.end.failure_kind()
    }

    pub(crate) fn is_time_out(&self) -> bool {
        self.kind() == FailureKind::TimeLimit
    }

    pub(crate) fn is_wrong_answer(&self) -> bool {
        self.kind() == FailureKind::WrongAnswer
    }
}

impl Observation {
    /// Its last run, if that came to its end with an answer, right or not.
    pub(crate) fn answered_run(&self) -> Option<&Run> {
        self.runs.last().map(|run| &**run).filter(|run| run.end == End::Answered)
    }

    pub(crate) fn failure(self) -> Option<Failure> {
        if let Verdict::Failed(failure) = self.verdict { Some(failure) } else { None }
    }
}
