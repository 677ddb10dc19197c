//! The twins against each other, for tests, fuzz targets and `check`.

mod agree;
mod check;
mod fuzz;

pub use agree::agree;
pub use check::assert_twins_agree;
#[cfg(feature = "cli")]
pub(crate) use check::{Checked, check_cases, check_input};
pub use fuzz::{fuzz_bytes, fuzz_cases};
