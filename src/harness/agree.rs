//! The one check that the twins agree, shared by tests, fuzz targets and commands.

use std::mem::discriminant;

use super::compare::objection;
use crate::input::Mode;
use crate::problem::{Case, Error, Handle, REFERENCE};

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

/// Like [`agree`], with a disagreement kept apart from bad input and from other faults.
pub(super) fn try_twins(problem: Handle, input: &[u8]) -> Result<Agreement, Error> {
    match problem.0.parse(input, Mode::Ordinary) {
        Ok(case) => Ok(answers(problem, &case, input)),
        Err(Error::Input(error)) => {
            for (position, solver) in problem.0.optimized().into_iter().enumerate() {
                let way = match problem.0.run(position, input) {
                    Ok(None) => continue,
                    Ok(Some(_)) => Way::Accepts(error.to_string()),
                    Err(panic) => Way::Panics(panic),
                };
                return Ok(Err(Disagreement { solver, way }));
            }
            Err(Error::Input(error))
        }
        Err(fault) => Err(fault),
    }
}

/// The answer to `case`, which `input` spells, if every solver gives it.
pub(super) fn answers(problem: Handle, case: &Case, input: &[u8]) -> Agreement {
    let expected = case
        .reference()
        .map_err(|panic| Disagreement { solver: REFERENCE, way: Way::Panics(panic) })?;
    for (position, solver) in problem.0.optimized().into_iter().enumerate() {
        let way = match problem.0.run(position, input) {
            Ok(Some(actual)) if actual == expected => continue,
            Ok(Some(actual)) => match objection(case, &expected, &actual) {
                Ok(None) if problem.0.has_judge() => continue,
                Ok(why) => {
                    let why = why.unwrap_or_else(|| "only the white space differs".to_owned());
                    Way::Differs { why, expected, actual }
                }
                Err(panic) => Way::Panics(panic),
            },
            Ok(None) => Way::Rejects,
            Err(panic) => Way::Panics(panic),
        };
        return Err(Disagreement { solver, way });
    }
    Ok(expected)
}

pub(super) type Agreement = Result<String, Disagreement>;

/// How the first solver that parts from the reference does so.
#[derive(Debug)]
pub(crate) struct Disagreement {
    solver: &'static str,
    way: Way,
}

#[derive(Debug)]
enum Way {
    Differs {
        why: String,
        expected: String,
        actual: String,
    },
    /// With the reference's reason for rejecting.
    Accepts(String),
    Rejects,
    Panics(Error),
}

impl Disagreement {
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.solver == other.solver && discriminant(&self.way) == discriminant(&other.way)
    }

    /// The reference's answer and the other solver's, if both gave one.
    pub(crate) fn answers(&self) -> Option<(&str, &str)> {
        match &self.way {
            Way::Differs { expected, actual, .. } => Some((expected, actual)),
            _ => None,
        }
    }
}

impl std::fmt::Display for Disagreement {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let solver = self.solver;
        match &self.way {
            Way::Differs { why, .. } => {
                write!(out, "solver `{solver}` disagrees with the reference: {why}")
            }
            Way::Accepts(why) => {
                write!(out, "solver `{solver}` accepts an input that the reference rejects: {why}")
            }
            Way::Rejects => {
                write!(out, "solver `{solver}` rejects an input that the reference accepts")
            }
            Way::Panics(panic) => panic.fmt(out),
        }
    }
}

impl From<Disagreement> for Error {
    fn from(disagreement: Disagreement) -> Self {
        Self::Fault(disagreement.to_string())
    }
}
