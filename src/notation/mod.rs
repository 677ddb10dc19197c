//! The notation of `.twin` files, and all that is derived from it: an exact validator, a forgiving
//! reader, generators and a shrinker. It starts no process.

#[cfg(feature = "cli")]
mod breaches;
mod build;
mod categories;
pub(crate) mod check;
mod condition;
#[cfg(feature = "cli")]
mod cpp;
pub(crate) mod data;
mod description;
mod dimensions;
pub(crate) mod domain;
mod draw;
mod edit;
mod expr;
mod fault;
mod format;
mod fuzz;
mod generate;
pub(crate) mod interval;
mod listing;
pub(crate) mod model;
mod narrow_column;
mod output;
pub(crate) mod read;
pub(crate) mod resolve;
mod roles;
mod structures;
mod summary;
mod syntax;
#[cfg(test)]
pub(crate) mod tests;
mod write;

pub(crate) use data::Data;
pub(crate) use description::Description;
pub(crate) use draw::Strategy;
pub(crate) use fault::Fault;
pub(crate) use format::{Dictionary, Drawn, Format};
pub use fuzz::fuzz_description;
#[cfg(feature = "statement")]
pub(crate) use syntax::{OPEN_QUESTION, is_reserved};
#[cfg(feature = "cli")]
pub(crate) use {
    breaches::damaged_layouts, cpp::cpp_validator, description::MAX_DESCRIPTION_BYTES,
    generate::least_bytes, output::comparison, syntax::Setting,
};
