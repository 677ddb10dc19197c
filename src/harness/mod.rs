//! What is done with a problem, whichever it is: generate, agree, shrink, stress, export.

mod agree;
pub(crate) mod check;
mod fuzz;
pub(crate) mod judge;
mod monitor;
pub(crate) mod plan;
mod search;
pub(crate) mod shrink;
#[cfg(feature = "cli")]
pub(crate) mod stress;
pub(crate) mod suite;
#[cfg(test)]
mod tests;
mod trial;

pub use agree::agree;
pub use check::assert_twins_agree;
pub use fuzz::{fuzz_bytes, fuzz_cases};
pub(crate) use monitor::Monitor;
pub(crate) use search::all_cores;
