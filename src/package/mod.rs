//! Kattis problem packages, in and out.

mod config;
mod input_validation;
mod output_validation;
mod programs;
mod read;
mod submissions;
mod test_data;
mod time_limit;
mod write;

pub(crate) use config::Version;
pub(crate) use read::{Package, is_package, read};
pub(crate) use submissions::Submission;
pub(crate) use write::PackageWriter;
