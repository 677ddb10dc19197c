//! The four parts of any problem: a format, generators, solutions and a checker.
//!
//! A part may be Rust in this process, derived from a description, or someone's program. Whoever
//! holds a [`Handle`](super::Handle) cannot tell which.

use std::any::Any;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use super::compare::Comparison;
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

    /// Why an input that parses is still outside the statement, if a validator says that it is.
    fn objection(&self, _input: &[u8]) -> Result<Option<String>, Stop> {
        Ok(None)
    }

    /// What a report must add, where the format is not certain.
    fn caveat(&self) -> Option<&str> {
        None
    }
}

/// One input, parsed.
pub(crate) type Case = Box<dyn AnyCase>;

pub(crate) trait AnyCase: Any {
    fn render(&self) -> Result<String, Error>;
    fn explain(&self) -> Result<Option<String>, Error>;
    fn is_within_reach(&self, input: &[u8]) -> Result<Reach, Error>;

    fn scale(&self, input: &[u8]) -> Scale {
        Scale::of(&String::from_utf8_lossy(input))
    }

    /// The phase of each edit that can be made to it.
    fn edits(&mut self) -> Vec<Phase>;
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
    /// A case of a shape, whose input has been shown to be valid; `None` if a validator turned
    /// away all that were tried.
    fn draw(&self, shape: usize, g: &mut Gen) -> Result<Option<Instance>, Stop>;
}

/// An example: an exact input, and its answer if that is known.
#[derive(Clone, Copy)]
pub(crate) struct Sample<'a> {
    /// Its file, if it has one.
    pub(crate) name: Option<&'a str>,
    /// A statement would show it. These come first.
    pub(crate) is_shown: bool,
    pub(crate) input: &'a str,
    pub(crate) answer: Option<&'a str>,
}

/// Whether the reference can answer a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    /// It must.
    Within,
    /// It may be too slow, or run out of stack or memory. Only trying tells.
    Unknown,
    /// It must not be asked, for it may answer wrongly.
    Beyond,
}

pub(crate) trait Solutions: Sync {
    fn reference(&self) -> Option<Arc<dyn Solution>>;
    /// Best first.
    fn optimized(&self) -> Vec<Arc<dyn Solution>>;
    fn mistakes(&self) -> Vec<Arc<dyn Solution>>;
}

pub(crate) trait Solution: Send + Sync {
    fn name(&self) -> &'static str;

    /// A program's own time limit. A solution in this process has none, and costs little to run.
    fn time_limit(&self) -> Option<Duration> {
        None
    }

    /// The same program, built so that undefined behaviour is its only way to fail.
    fn checked(&self) -> Option<&dyn Solution> {
        None
    }

    /// From now on a program starts plainly. False if it did so already.
    fn give_up_quick_way(&self) -> bool {
        false
    }

    /// For a mistake, what it gets wrong.
    fn about(&self) -> &str {
        ""
    }

    /// Whatever the solution itself does is an `Attempt`. A `Stop` is never its fault.
    fn attempt(&self, task: Task<'_>) -> Result<Attempt, Stop>;
}

/// Whether an answer is right.
pub(crate) trait Checker: Sync {
    /// As a message names it.
    fn name(&self) -> &str {
        "the checker"
    }

    /// Why `actual` is not a right answer, if it is not.
    fn objection(
        &self,
        task: Task<'_>,
        expected: &str,
        actual: &str,
    ) -> Result<Option<String>, Stop>;

    /// Whether the twins' answers must be the same bytes, white space too.
    fn holds_twins_to_the_byte(&self) -> bool {
        false
    }

    /// How it compares tokens, if that is all that it does.
    fn comparison(&self) -> Option<Comparison>;
}

impl Instance {
    /// A case with its exact input.
    pub(crate) fn of(case: Case) -> Result<Self, Error> {
        Ok(Self { input: case.render()?, case })
    }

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

impl Scale {
    /// For a text whose format is not known here.
    pub(crate) fn of(input: &str) -> Self {
        let size = |token: &str| token.parse::<i64>().ok().map(|number| number.unsigned_abs());
        let tokens = || input.split_ascii_whitespace();
        let records: usize = tokens().map(|it| size(it).map_or(it.len(), |_| 1)).sum();
        Self {
            records: records as f64,
            magnitude: tokens().filter_map(size).max().unwrap_or(0) as f64,
        }
    }
}
