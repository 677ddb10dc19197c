//! The one check that the twins agree, shared by tests, fuzz targets and commands.

use crate::input::Mode;
use crate::oracle::{Disagreement, Need, Oracle, Reply};
use crate::problem::{End, Error, Handle, Start, Stop, Task};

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
    match try_twins(&Oracle::new(&problem.open()), input)? {
        Reply::Answer(answer) => Ok(answer.text.to_string()),
        Reply::Disagreement(disagreement) => Err(Error::Fault(disagreement.to_string())),
        Reply::NoAnswer(_) | Reply::Invalid => {
            Err(Error::Fault("the input is beyond the reach of every solver".to_owned()))
        }
    }
}

/// Like [`agree`], with a disagreement kept apart from bad input and from other faults.
pub(super) fn try_twins(oracle: &Oracle<'_>, input: &[u8]) -> Result<Reply, Stop> {
    let problem = oracle.problem;
    let error = match problem.format.read(input, Mode::Ordinary) {
        Ok(case) => {
            if let Some(why) = problem.objection(&case)? {
                return Err(Stop::Broken(why));
            }
            // A solver in this process must take any spelling.
            let input = if problem.twins_are_programs() { case.bytes() } else { input };
            return oracle.run_twins(
                &case,
                Task { input, ..Task::new(&case, Start::Plain) },
                Need::Required,
            );
        }
        Err(Error::Input(error)) => error,
        Err(fault) => return Err(fault.into()),
    };
    for solver in problem.optimized.iter().filter(|solver| !solver.is_program()) {
        let run = solver.run(Task::of_bytes(input))?;
        if run.end != End::Rejected {
            let why = run.end.complaint().unwrap_or_else(|| error.to_string());
            return Ok(Reply::Disagreement(Disagreement::new(&**solver, why, None, run)));
        }
    }
    Err(Error::Input(error).into())
}
