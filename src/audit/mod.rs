//! How strong a problem's tests are, and whether its checker and its validator judge rightly.
//!
//! Each check has a file of its own, and adds to the same findings.

mod additions;
pub(crate) mod checker;
mod context;
mod findings;
mod holes;
mod mutants;
mod mutation;
mod pool;
mod run;
mod solutions;
mod test_set;
mod traits;
mod validator;

pub(crate) use context::Audit;
pub(crate) use findings::{Example, Fault, Findings, Hole, SolutionResult, Timed};
pub(crate) use run::Adding;
