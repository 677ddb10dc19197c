//! A problem's solutions by name, and one's answer to an input.

use super::{AnyProblem, CrashKind, End, Error, Solution, Stop, Task, position_of};
use crate::input::{Mode, quoted};

/// The name of the naive solver.
pub(crate) const REFERENCE: &str = "reference";
/// The name that stands for the best solver that this CPU can run.
pub(crate) const BEST: &str = "optimized";

impl AnyProblem {
    pub(crate) fn solver_names(&self) -> Vec<&str> {
        let optimized = self.optimized.iter().map(|solver| solver.name());
        self.reference.iter().map(|_| REFERENCE).chain(optimized).collect()
    }

    pub(crate) fn find_solver(&self, name: &str) -> Result<&dyn Solution, Error> {
        // With no optimized solver at all, the best is the reference.
        let solvers: Vec<_> = self.optimized.iter().chain(&self.reference).collect();
        if solvers.is_empty() {
            let advice = "add `reference: brute.py` to it, or give --reference";
            return Err(Error::UnknownName(format!("`{}` has no solver; {advice}", self.id)));
        }
        let position = match name {
            BEST => 0,
            REFERENCE if self.reference.is_some() => self.optimized.len(),
            _ => position_of("solver", name, solvers.iter().map(|it| it.name()).chain([BEST]))?,
        };
        Ok(&**solvers[position])
    }

    pub(crate) fn find_mistake(&self, name: &str) -> Result<&dyn Solution, Error> {
        Ok(&*self.mistakes[position_of("mistake", name, self.mistakes.iter().map(|it| it.name()))?])
    }

    /// A solution's answer to ordinary input.
    pub(crate) fn answer(&self, solution: &dyn Solution, input: &[u8]) -> Result<String, Stop> {
        let run = solution.run(Task::of_bytes(input))?;
        let name = solution.name();
        let fault = match &run.end {
            End::Answered => {
                let lossy = |error: std::string::FromUtf8Error| {
                    String::from_utf8_lossy(error.as_bytes()).into_owned()
                };
                return Ok(String::from_utf8(run.output).unwrap_or_else(lossy));
            }
            End::Rejected if solution.is_program() => {
                format!("`{name}` says that the input is outside the statement")
            }
            End::Rejected => {
                // A solver only rejects; the parser says why.
                self.format.read(input, Mode::Ordinary)?;
                format!("solver `{name}` rejects an input that the reference accepts")
            }
            End::Crashed(crash) if crash.kind == CrashKind::Panic => crash.why.clone(),
            _ => return Err(Stop::failed(&format!("`{name}`"), &run, input)),
        };
        Err(Error::Fault(fault).into())
    }

    /// Checks that every name can be typed, makes a file name, and means one thing.
    pub(crate) fn check_names(&self) -> Result<(), Error> {
        if self.shapes.is_empty() {
            return Err(Error::Fault(format!("problem `{}` has no shapes", self.id)));
        }
        check_unique("shape name", self.shapes.iter().map(|it| it.name.as_str()).collect())?;
        check_unique(
            "solver name",
            self.solver_names().into_iter().filter(|&it| it != BEST).collect(),
        )?;
        check_unique("mistake name", self.mistakes.iter().map(|it| it.name()).collect())?;
        if self.optimized.iter().skip(1).any(|it| it.name() == BEST) {
            return Err(Error::Fault(format!("only the first solver may be named `{BEST}`")));
        }
        Ok(())
    }
}

pub(crate) fn check_unique(kind: &str, names: Vec<&str>) -> Result<(), Error> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    for (position, name) in names.iter().enumerate() {
        let fault = if name.is_empty() || name.starts_with('-') || !name.chars().all(is_plain) {
            "is not a word of letters, digits, `-` and `_`"
        } else if names[..position].contains(name) {
            "is used twice"
        } else {
            continue;
        };
        return Err(Error::Fault(format!("the {kind} {} {fault}", quoted(name))));
    }
    Ok(())
}
