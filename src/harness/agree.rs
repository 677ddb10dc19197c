//! The one check that the twins agree, shared by tests, fuzz targets and commands.

use std::fmt;

use super::judge::{Failure, Verdict, judge};
use crate::input::Mode;
use crate::problem::{End, Error, Handle, Solution, Stop, Task};

/// Runs every solver of `problem` on any bytes, and returns the answer that they agree on.
///
/// If all reject the input, that is [`Error::Input`]. If they differ or one panics, that is
/// [`Error::Fault`].
///
/// ```
/// use twincheck::{Error, agree, registry};
///
/// let chess = registry()[1];
/// assert_eq!(agree(chess, b"1\nann 7 - sharp\nQUERY 9 2\n")?, "sharp\n");
/// assert!(matches!(agree(chess, b"1\nann 7 - sharp\n"), Err(Error::Input(_))));
/// # Ok::<(), Error>(())
/// ```
pub fn agree(problem: Handle, input: &[u8]) -> Result<String, Error> {
    Ok(try_twins(problem, input)??)
}

pub(super) type Agreement = Result<String, Disagreement>;

/// Like [`agree`], with a disagreement kept apart from bad input and from other faults.
pub(super) fn try_twins(problem: Handle, input: &[u8]) -> Result<Agreement, Stop> {
    match problem.format().parse(input, Mode::Ordinary) {
        Ok(case) => answers(problem, Task { case: Some(&case), ..Task::new(input) }),
        Err(Error::Input(error)) => {
            for solver in problem.solutions().optimized() {
                let attempt = solver.attempt(Task::new(input))?;
                if attempt.end != End::Rejected {
                    let why = attempt.end.complaint().unwrap_or_else(|| error.to_string());
                    return Ok(Err(Disagreement::new(&*solver, Failure::new(why, None, &attempt))));
                }
            }
            Err(Error::Input(error).into())
        }
        Err(fault) => Err(fault.into()),
    }
}

/// The answer to a task, if every solver gives it.
pub(super) fn answers(problem: Handle, task: Task<'_>) -> Result<Agreement, Stop> {
    let reference = problem.solutions().reference();
    let attempt = reference.attempt(task)?;
    if let Verdict::Fail(failure) = judge(problem, task, None, &attempt)? {
        return Ok(Err(Disagreement::new(&*reference, failure)));
    }
    let expected = attempt.into_text();
    for solver in problem.solutions().optimized() {
        if let Some(failure) = hold_against(problem, task, &expected, &*solver)? {
            return Ok(Err(Disagreement::new(&*solver, failure)));
        }
    }
    Ok(Ok(expected))
}

/// How a twin parts from the expected answer, if it does.
fn hold_against(
    problem: Handle,
    task: Task<'_>,
    expected: &str,
    twin: &dyn Solution,
) -> Result<Option<Box<Failure>>, Stop> {
    let attempt = twin.attempt(task)?;
    if attempt.end == End::Answered && attempt.output == expected.as_bytes() {
        return Ok(None);
    }
    let failure = judge(problem, task, Some(expected), &attempt)?.failure();
    Ok(failure.or_else(|| {
        let why = "only the white space differs".to_owned();
        (problem.checker().holds_twins_to_the_byte())
            .then(|| Failure::new(why, Some(expected), &attempt))
    }))
}

/// How the first solver that parts from the reference does so.
#[derive(Clone, Debug)]
pub(crate) struct Disagreement {
    solver: String,
    pub(crate) failure: Box<Failure>,
}

impl Disagreement {
    fn new(solver: &dyn Solution, failure: Box<Failure>) -> Self {
        Self { solver: solver.name().to_owned(), failure }
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.solver == other.solver && self.failure.ends_like(&other.failure.end)
    }
}

impl fmt::Display for Disagreement {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (solver, Failure { end, why, expected, .. }) = (&self.solver, &*self.failure);
        match end {
            End::Answered if expected.is_some() => {
                write!(out, "solver `{solver}` disagrees with the reference: {why}")
            }
            End::Answered => {
                write!(out, "solver `{solver}` accepts an input that the reference rejects: {why}")
            }
            End::Rejected => {
                write!(out, "solver `{solver}` rejects an input that the reference accepts")
            }
            _ if self.failure.is_panic() => out.write_str(why),
            _ => write!(out, "solver `{solver}` fails: {why}"),
        }
    }
}

impl From<Disagreement> for Error {
    fn from(disagreement: Disagreement) -> Self {
        Self::Fault(disagreement.to_string())
    }
}
