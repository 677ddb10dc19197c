//! From what a user brings to the parts of a problem.

mod solution;

pub(crate) use solution::ProgramSolution;
