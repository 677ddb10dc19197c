//! What is done with a problem, whichever it is: generate, agree, shrink, stress, export.

mod agree;
pub(crate) mod cases;
pub(crate) mod check;
mod fuzz;
pub(crate) mod judge;
mod monitor;
pub(crate) mod plan;
mod reach;
mod search;
#[cfg(feature = "cli")]
mod shelf;
pub(crate) mod shrink;
#[cfg(feature = "cli")]
pub(crate) mod stress;
#[cfg(feature = "cli")]
pub(crate) mod suite;
#[cfg(test)]
mod tests;
pub(crate) mod twins;

pub use agree::agree;
pub use check::assert_twins_agree;
pub use fuzz::{fuzz_bytes, fuzz_cases};
pub(crate) use monitor::Monitor;
