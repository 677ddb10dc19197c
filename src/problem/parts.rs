//! The four parts of any problem: a format, generators, solutions and a checker.
//!
//! A part may be Rust in this process, derived from a description, or someone's program. Whoever
//! holds a [`Handle`](super::Handle) cannot tell which.

use std::any::Any;
use std::ops::Range;
use std::sync::Arc;

use super::shape::ShapeLabel;
use super::{Attempt, EditId, Error, Gen, Phase, Stop, Task};
use crate::input::Mode;

pub(crate) trait AnyProblem: Sync {
    fn id(&self) -> &str;
    fn statement(&self) -> &str;
    fn format(&self) -> &dyn Format;
    fn generators(&self) -> &dyn Generators;
    fn solutions(&self) -> &dyn Solutions;
    fn checker(&self) -> &dyn Checker;
}

/// What an input looks like, and how one is made smaller.
pub(crate) trait Format: Sync {
    fn parse(&self, input: &[u8], mode: Mode) -> Result<Case, Error>;
    /// The phase of each edit that [`AnyCase::edited`] knows.
    fn edits(&self) -> Vec<Phase>;
}

/// One input, parsed.
pub(crate) type Case = Box<dyn AnyCase>;

pub(crate) trait AnyCase: Any {
    fn render(&self) -> Result<String, Error>;
    fn explain(&self) -> Result<Option<String>, Error>;
    /// How many things an edit can be applied to.
    fn edit_len(&mut self, edit: EditId) -> usize;
    /// This case after an edit, not yet checked, if that changed it.
    fn edited(&self, edit: EditId, range: Range<usize>) -> Option<Case>;
}

/// A case with the text that spells it.
pub(crate) struct Instance {
    pub(crate) case: Case,
    pub(crate) input: String,
}

/// Where cases come from.
pub(crate) trait Generators: Sync {
    fn examples(&self) -> Vec<Sample<'_>>;
    fn shapes(&self) -> Vec<ShapeLabel>;
    /// A case of a shape, whose input has been shown to be exact.
    fn draw(&self, shape: usize, g: &mut Gen) -> Result<Instance, Stop>;
}

/// An example: an exact input, and its answer if that is known.
#[derive(Clone, Copy)]
pub(crate) struct Sample<'a> {
    pub(crate) input: &'a str,
    pub(crate) answer: Option<&'a str>,
}

pub(crate) trait Solutions: Sync {
    fn reference(&self) -> Arc<dyn Solution>;
    /// Best first.
    fn optimized(&self) -> Vec<Arc<dyn Solution>>;
    fn mistakes(&self) -> Vec<Arc<dyn Solution>>;
}

pub(crate) trait Solution: Send + Sync {
    fn name(&self) -> &'static str;

    /// For a mistake, what it gets wrong.
    fn about(&self) -> &str {
        ""
    }

    /// Whatever the solution itself does is an `Attempt`. A `Stop` is never its fault.
    fn attempt(&self, task: Task<'_>) -> Result<Attempt, Stop>;
}

/// Whether an answer is right.
pub(crate) trait Checker: Sync {
    /// Why `actual` is not a right answer, if it is not.
    fn objection(
        &self,
        task: Task<'_>,
        expected: &str,
        actual: &str,
    ) -> Result<Option<String>, Stop>;

    /// Whether the twins' answers must be the same bytes, white space too.
    fn holds_twins_to_the_byte(&self) -> bool;
}

impl Instance {
    pub(crate) fn task(&self) -> Task<'_> {
        Task { case: Some(&self.case), ..Task::new(self.input.as_bytes()) }
    }
}

/// The two things that a slow solution's time most often grows with.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Scale {
    /// The most values or letters that one field has within one test.
    pub(crate) records: f64,
    /// The size of the largest number.
    pub(crate) magnitude: f64,
}
