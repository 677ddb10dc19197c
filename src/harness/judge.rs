//! The one judging function: what a solution's attempt is worth, given the right answer.

use crate::problem::{Attempt, CrashKind, End, Handle, Limit, Stop, Task};

/// How much of a wrong output a failure keeps.
const KEPT_OUTPUT_BYTES: usize = 1 << 20;

/// How a solution got one input wrong.
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    /// `Answered` for a wrong answer.
    pub(crate) end: End,
    pub(crate) why: String,
    pub(crate) expected: Option<String>,
    pub(crate) actual: String,
    pub(crate) stderr: String,
    pub(crate) hint: Option<&'static str>,
    pub(crate) time: std::time::Duration,
    pub(crate) memory: u64,
}

#[derive(Debug)]
pub(crate) enum Verdict {
    Pass,
    Fail(Box<Failure>),
    /// It ended well, but there is no answer to compare with.
    Unjudged,
}

pub(crate) fn judge(
    problem: Handle,
    task: Task<'_>,
    expected: Option<&str>,
    attempt: &Attempt,
) -> Result<Verdict, Stop> {
    let why = match (attempt.end.complaint(), expected, str::from_utf8(&attempt.output)) {
        (Some(why), ..) => Some(why),
        (None, None, _) => return Ok(Verdict::Unjudged),
        (None, Some(_), Err(_)) => Some("the output is not UTF-8".to_owned()),
        (None, Some(expected), Ok(actual)) => objection(problem, task, expected, actual)?,
    };
    Ok(why.map_or(Verdict::Pass, |why| Verdict::Fail(Failure::new(why, expected, attempt))))
}

/// A checker that is broken rejects everything, so it must first accept the expected answer.
fn objection(
    problem: Handle,
    task: Task<'_>,
    expected: &str,
    actual: &str,
) -> Result<Option<String>, Stop> {
    let checker = problem.checker();
    let Some(why) = checker.objection(task, expected, actual)? else { return Ok(None) };
    match checker.objection(Task { is_plain: true, ..task }, expected, expected)? {
        None => Ok(Some(why)),
        Some(why) => {
            let why = format!("rejects the reference's own answer: {why}");
            Err(Stop::broken(checker.name(), &why, "", task.input))
        }
    }
}

impl Verdict {
    pub(crate) fn failure(self) -> Option<Box<Failure>> {
        match self {
            Self::Fail(failure) => Some(failure),
            Self::Pass | Self::Unjudged => None,
        }
    }
}

impl Failure {
    pub(super) fn new(why: String, expected: Option<&str>, attempt: &Attempt) -> Box<Self> {
        let kept = &attempt.output[..attempt.output.len().min(KEPT_OUTPUT_BYTES)];
        Box::new(Self {
            end: attempt.end.clone(),
            why,
            expected: expected.map(str::to_owned),
            actual: String::from_utf8_lossy(kept).into_owned(),
            stderr: attempt.stderr.clone(),
            hint: attempt.hint,
            time: attempt.time,
            memory: attempt.memory,
        })
    }

    /// Whether an attempt that ends so could be the same bug.
    pub(super) fn ends_like(&self, end: &End) -> bool {
        match (&self.end, end) {
            (End::Crashed(one), End::Crashed(other)) => {
                (one.kind, &one.signature) == (other.kind, &other.signature)
            }
            (End::Over(Limit::Time(_)), End::Over(Limit::Time(_))) => true,
            (one, other) => one == other,
        }
    }

    pub(crate) fn is_time_out(&self) -> bool {
        matches!(self.end, End::Over(Limit::Time(_)))
    }

    pub(super) fn is_panic(&self) -> bool {
        matches!(&self.end, End::Crashed(crash) if crash.kind == CrashKind::Panic)
    }

    pub(crate) fn verdict(&self) -> &'static str {
        match &self.end {
            End::Answered => "wrong-answer",
            End::Crashed(crash) if crash.kind == CrashKind::Undefined => "undefined-behavior",
            End::Over(Limit::Memory(_)) => "memory-limit",
            End::Rejected | End::Crashed(_) => "runtime-error",
            End::Over(Limit::Time(_)) => "time-limit",
            End::Over(Limit::Output(_)) => "output-limit",
        }
    }
}
