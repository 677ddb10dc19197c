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

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use pretty_assertions::assert_eq;

    use super::*;
    use crate::problem::Crash;

    fn crash(kind: CrashKind, signature: &str) -> End {
        End::Crashed(Crash { kind, why: format!("{signature}!"), signature: signature.to_owned() })
    }

    fn time_out(seconds: u64) -> End {
        End::Over(Limit::Time(Duration::from_secs(seconds)))
    }

    fn judged(end: End, output: &[u8], expected: Option<&str>) -> &'static str {
        let attempt = Attempt { output: output.to_vec(), ..Attempt::ended(end) };
        match judge(crate::registry()[0], Task::new(b""), expected, &attempt).unwrap() {
            Verdict::Pass => "ok",
            Verdict::Unjudged => "unjudged",
            Verdict::Fail(failure) => failure.verdict(),
        }
    }

    #[test]
    fn only_the_right_answer_from_a_clean_end_passes() {
        let answered = |output: &[u8], expected| judged(End::Answered, output, expected);
        assert_eq!(answered(b"a", Some("a\n")), "ok");
        assert_eq!(answered(b"b", Some("a\n")), "wrong-answer");
        assert_eq!(answered(b"\xFF", Some("\u{FFFD}")), "wrong-answer");
        assert_eq!(answered(b"a", None), "unjudged");
        for (end, verdict) in [
            (End::Rejected, "runtime-error"),
            (crash(CrashKind::Exit, ""), "runtime-error"),
            (crash(CrashKind::Undefined, ""), "undefined-behavior"),
            (time_out(1), "time-limit"),
            (End::Over(Limit::Memory(1)), "memory-limit"),
            (End::Over(Limit::Output(1)), "output-limit"),
        ] {
            assert_eq!([Some("a"), None].map(|it| judged(end.clone(), b"a", it)), [verdict; 2]);
        }
    }

    #[test]
    fn two_ends_are_one_bug_only_if_they_are_of_one_kind_and_place() {
        let ends = [
            End::Answered,
            End::Rejected,
            time_out(1),
            crash(CrashKind::Exit, "a"),
            crash(CrashKind::Exit, "b"),
            crash(CrashKind::Panic, "a"),
        ];
        let failure = |end: &End| Failure::new(String::new(), None, &Attempt::ended(end.clone()));
        for one in &ends {
            ends.iter().for_each(|other| assert_eq!(failure(one).ends_like(other), one == other));
            assert_eq!(failure(one).is_time_out(), *one == ends[2]);
            assert_eq!(failure(one).is_panic(), *one == ends[5]);
        }
        assert!(failure(&time_out(1)).ends_like(&time_out(2)));
    }

    #[test]
    fn a_failure_keeps_the_first_mebibyte_of_the_output() {
        let attempt = Attempt { output: vec![b'a'; 3 << 20], ..Attempt::ended(End::Answered) };
        assert_eq!(Failure::new(String::new(), None, &attempt).actual.len(), 1 << 20);
    }
}
