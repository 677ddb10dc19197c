//! From what a user brings to a problem: a `.twin` file, or only flags.

mod blind;
mod checker;
mod constants;
mod described;
mod draws;
mod examples;
mod files;
mod folders;
mod generator;
mod helper;
mod interactor;
mod learned;
mod literals;
mod loaded;
mod parts;
mod repeats;
mod request;
mod settings;
mod shapes;
mod solution;
mod sources;
mod transform;

pub(crate) use checker::{Convention, ProgramChecker};
pub(crate) use described::{Described, is_description};
pub(crate) use examples::{AnswerFiles, inputs_in};
pub(crate) use files::{require_size, stored_text, text_of};
pub(crate) use folders::{entries, matching};
pub(crate) use helper::Helper;
pub(crate) use interactor::Interactor;
pub(crate) use learned::describe;
pub(crate) use loaded::Loaded;
pub(crate) use parts::Parts;
pub(crate) use request::{Notes, Request};
pub(crate) use settings::{Key, Settings, seconds};
pub(crate) use solution::{ProgramSolution, SolutionIo};
pub(crate) use sources::{mark_as_others, programs_in};
