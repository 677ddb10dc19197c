//! The one check that the twins agree, shared by tests, fuzz targets and commands.

use super::judge::Failure;
use super::twins::{Disagreement, Effort, Ruling, Twins};
use crate::input::Mode;
use crate::problem::{End, Error, Handle, Stop, Task};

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
    match try_twins(&Twins::of(problem), input)? {
        Ruling::Answer(answer) => Ok(answer.text),
        Ruling::Disagreement(disagreement) => Err(disagreement.into()),
        Ruling::Unanswered | Ruling::Outside => {
            Err(Error::Fault("the input is beyond the reach of every solver".to_owned()))
        }
    }
}

/// Like [`agree`], with a disagreement kept apart from bad input and from other faults.
pub(super) fn try_twins(twins: &Twins, input: &[u8]) -> Result<Ruling, Stop> {
    let optimized = || twins.problem.solutions().optimized().into_iter();
    let error = match twins.problem.format().parse(input, Mode::Ordinary) {
        Ok(case) => {
            // A program is promised exact input; a solver in this process must take any spelling.
            let has_programs = twins.has_programs();
            let exact = has_programs.then(|| case.render()).transpose()?;
            let input = exact.as_ref().map_or(input, |exact| exact.as_bytes());
            if let Some(why) = twins.problem.format().objection(input)? {
                return Err(Stop::Broken(why));
            }
            let task = Task { case: Some(&case), is_plain: true, ..Task::new(input) };
            return twins.rule(&case, task, Effort::Always);
        }
        Err(Error::Input(error)) => error,
        Err(fault) => return Err(fault.into()),
    };
    for solver in optimized().filter(|solver| solver.time_limit().is_none()) {
        let attempt = solver.attempt(Task::new(input))?;
        if attempt.end != End::Rejected {
            let why = attempt.end.complaint().unwrap_or_else(|| error.to_string());
            return Ok(Ruling::Disagreement(Disagreement::new(
                &*solver,
                Failure::new(why, None, &attempt),
            )));
        }
    }
    Err(Error::Input(error).into())
}
