//! Where cases come from, in which order they are tried, and what is kept of those that pass.

mod answer_kind;
#[cfg(feature = "cli")]
mod answer_words;
mod cases;
#[cfg(feature = "cli")]
mod climb;
mod corpus;
#[cfg(feature = "cli")]
mod evidence;
#[cfg(feature = "cli")]
mod failures;
#[cfg(feature = "cli")]
mod place;
mod plan;
mod scheduler;
#[cfg(feature = "cli")]
mod survey;
#[cfg(feature = "cli")]
mod tried;

pub(crate) use cases::Cases;
pub(crate) use plan::{FIXED_SEED, Origin, Plan};
pub(crate) use scheduler::{Resources, Scheduler, Turn};
#[cfg(feature = "cli")]
pub(crate) use {
    answer_kind::{AnswerKind, Outline},
    answer_words::learn_answer_words,
    climb::Climb,
    evidence::{CheckerCrash, Evidence},
    failures::{Found, Search},
    place::Place,
    plan::complete_recipe,
    survey::survey,
};
