//! A test set that a setter can ship: few tests, as unlike each other as can be, that catch every known
//! mistake.

mod builder;
mod destination;
mod file_set;
mod selection;
mod slowest;
mod sources;
mod test;

pub(crate) use builder::{Suite, SuiteOptions, build, sound_answer};
pub(crate) use destination::Destination;
pub(crate) use file_set::FileSet;
pub(crate) use selection::Selection;
pub(crate) use sources::{TestSource, sources};
pub(crate) use test::{Kind, Test, names};
