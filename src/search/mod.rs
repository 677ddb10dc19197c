//! Where cases come from, in which order they are tried, and what is kept of those that pass.

mod answer_kind;
mod cases;
mod corpus;
#[cfg(feature = "cli")]
mod evidence;
#[cfg(feature = "cli")]
mod failures;
mod plan;
mod scheduler;
#[cfg(feature = "cli")]
mod tried;

pub(crate) use cases::Cases;
pub(crate) use plan::{FIXED_SEED, Origin, Plan};
pub(crate) use scheduler::{Resources, Scheduler, Turn};
#[cfg(feature = "cli")]
pub(crate) use {
    evidence::{CheckerCrash, Evidence, Place},
    failures::{Found, Search},
    plan::complete_recipe,
};
