//! Kattis problem packages, in and out.

mod config;
mod read;
mod write;

pub(crate) use read::{Submission, foreign_submissions, is_package, read};
pub(crate) use write::PackageWriter;
