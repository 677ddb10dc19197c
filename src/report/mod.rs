//! What a command found, as plain values, and a renderer for each way to show them.

pub(crate) mod audit;
mod build;
mod context;
pub(crate) mod csv;
mod evidence;
pub(crate) mod excerpt;
mod feedback;
mod grades;
pub(crate) mod html;
pub(crate) mod style;
pub(crate) mod table;
mod test_results;
pub(crate) mod text;
mod values;

pub(crate) use context::RunContext;
pub(crate) use feedback::Feedback;
pub(crate) use grades::{GradeRow, GradeSheet};
pub(crate) use test_results::{TestResult, TestsReport};
pub(crate) use values::{Conclusion, Details, Report, Shown, Totals};
