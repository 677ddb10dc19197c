//! What a problem is: the trait that its author writes, and the owned value that all else borrows.

mod any_problem;
mod case;
mod checker;
pub(crate) mod compare;
mod definition;
mod edits;
mod error;
#[cfg(feature = "cli")]
mod expectation;
mod guard;
mod handle;
mod named;
pub(crate) mod prompts;
mod random;
mod recipe;
mod run;
mod shape;
mod sharing;
mod size;
mod solution;
mod solver;
mod space;
mod stop;
mod stored_text;
mod typed;
mod words;

pub(crate) use any_problem::{
    AnyExample, AnyProblem, AnyShape, Dimension, InputFormat, Rules, Turns,
};
pub(crate) use case::{Case, Fingerprint, Provenance, Reach, Scale, Structure};
pub(crate) use checker::{Checker, CustomChecker};
pub use definition::{Example, Problem};
pub use edits::Edits;
pub(crate) use edits::{EditId, Phase, plainness, rounder};
pub use error::Error;
pub(crate) use error::position_of;
pub use handle::Handle;
pub(crate) use named::REFERENCE;
pub use random::Gen;
pub(crate) use recipe::Recipe;
pub(crate) use run::{Assessment, Crash, CrashKind, End, FailureKind, Run};
pub use shape::Shape;
pub(crate) use sharing::{Sharing, all_cores};
pub use size::Size;
pub(crate) use solution::{Solution, Start, Task};
pub use solver::{Mistake, Solver};
pub(crate) use space::{Choices, InputSpace};
pub(crate) use stop::Stop;
pub(crate) use stored_text::StoredText;
pub(crate) use words::Words;
#[cfg(feature = "cli")]
pub(crate) use {
    any_problem::{Draw, Validator},
    edits::LOWERINGS,
    expectation::{Expectation, TestVerdict, TimeMargins, matches_path},
    guard::silence_caught_panics,
    named::{BEST, check_unique},
    recipe::generator_seed,
    run::{Interaction, Limit},
};
