//! A problem as one owned value, whether it is written in Rust or loaded from a user's files.

use std::sync::Arc;

use super::{Case, Checker, Error, Gen, InputSpace, Provenance, Size, Solution, Stop, StoredText};
use crate::input::Mode;

#[derive(Clone)]
pub(crate) struct AnyProblem {
    pub(crate) id: String,
    pub(crate) statement: &'static str,
    pub(crate) format: Arc<dyn InputFormat>,
    pub(crate) rules: Rules,
    pub(crate) validators: Vec<Arc<dyn Validator>>,
    /// Those that a statement would show come first.
    pub(crate) examples: Vec<AnyExample>,
    pub(crate) shapes: Vec<AnyShape>,
    pub(crate) space: Option<Arc<dyn InputSpace>>,
    pub(crate) reference: Option<Arc<dyn Solution>>,
    /// Other right programs, which can outvote the reference. The cheapest to run comes first.
    pub(crate) voters: Vec<Arc<dyn Solution>>,
    /// Best first.
    pub(crate) optimized: Vec<Arc<dyn Solution>>,
    pub(crate) mistakes: Vec<Arc<dyn Solution>>,
    pub(crate) checker: Checker,
    /// Solutions talk to an interactor, and an input is what only that knows.
    pub(crate) is_interactive: bool,
}

/// What an input looks like.
pub(crate) trait InputFormat: Send + Sync {
    /// The case that `input` spells, with its exact text.
    fn read(&self, input: &[u8], mode: Mode) -> Result<Case, Error>;

    /// A case that was put away with its draft.
    fn read_with_draft(&self, input: String, _draft: &str) -> Result<Case, Error> {
        self.read(input.as_bytes(), Mode::Exact)
    }

    /// Checks that `input` is exact, and keeps nothing.
    fn validate(&self, input: &[u8]) -> Result<(), Error> {
        self.read(input, Mode::Exact).map(drop)
    }

    /// The ways in which an input can be large, where the user has named them.
    fn dimensions(&self) -> Vec<Dimension> {
        Vec::new()
    }

    /// The same input with the edits that learned rules allow, if the format has such rules.
    fn under_learned_rules(&self, _case: &Case) -> Option<Case> {
        None
    }

    /// Why the case may be outside the statement, though the validators accept it.
    fn doubt_about(&self, _case: &Case) -> Option<String> {
        None
    }
}

/// A field's value, or a word's length.
pub(crate) struct Dimension {
    /// As a rule would write it: `n`, `|s|`.
    pub(crate) name: String,
    /// It sizes one test.
    pub(crate) is_count: bool,
    pub(crate) least: i128,
    /// The greatest size that the rules on it alone allow.
    pub(crate) limit: i128,
    /// For a count, the other rules that bear on it or on what it counts.
    pub(crate) rules: Vec<String>,
}

/// Where the format's rules come from.
#[derive(Clone)]
pub(crate) enum Rules {
    Written,
    Learned {
        /// What a report must say of them.
        note: String,
        /// A validator knows the whole statement, so whatever it accepts is valid.
        is_confirmed: bool,
    },
}

/// Checks what the format cannot say.
pub(crate) trait Validator: Send + Sync {
    /// Why the input is outside the statement, if it is.
    fn objection(&self, input: &[u8], provenance: Provenance) -> Result<Option<String>, Stop>;
}

/// An exact input, and its answer if that is known.
#[derive(Clone)]
pub(crate) struct AnyExample {
    /// Its file, if it has one.
    pub(crate) name: Option<String>,
    /// A statement would show it.
    pub(crate) is_shown: bool,
    pub(crate) input: StoredText,
    pub(crate) answer: Option<StoredText>,
}

/// A named kind of generated case.
#[derive(Clone)]
pub(crate) struct AnyShape {
    pub(crate) name: String,
    pub(crate) about: &'static str,
    pub(crate) sizes: &'static [Size],
    pub(crate) turns: Turns,
    /// A user's program makes its cases, and pays no heed to the size that is asked for.
    pub(crate) is_generator: bool,
    pub(crate) draw: Arc<Draw>,
}

/// A shape's part in a search.
#[derive(Clone, Copy)]
pub(crate) enum Turns {
    /// Its weight among the other shapes, up to medium size and beyond it.
    Weighted([usize; 2]),
    /// Consecutive seeds go through its kinds of case, and each size needs so many for that.
    Rotating([usize; Size::ALL.len()]),
}

/// Gives a case that no validator has seen yet, if it finds one.
pub(crate) type Draw = dyn Fn(&mut Gen) -> Result<Option<Case>, Stop> + Send + Sync;

impl AnyProblem {
    /// The reference, and then the optimized solvers.
    pub(crate) fn twins(&self) -> impl Iterator<Item = &Arc<dyn Solution>> {
        self.reference.iter().chain(&self.optimized)
    }

    pub(crate) fn twins_are_programs(&self) -> bool {
        self.twins().any(|twin| twin.is_program())
    }

    /// What turns drawn cases away. With no validator, only a transform can.
    pub(crate) fn rejecter(&self) -> &'static str {
        if self.validators.is_empty() { "the transform" } else { "the validator" }
    }

    /// What a report must add, where the rules were learned.
    pub(crate) fn learning_note(&self) -> Option<&str> {
        if let Rules::Learned { note, .. } = &self.rules { Some(note) } else { None }
    }

    /// Whether it is known what is valid, and not only that some inputs are.
    pub(crate) fn knows_validity(&self) -> bool {
        !matches!(self.rules, Rules::Learned { is_confirmed: false, .. })
    }

    /// Whether a case that the validators accept is surely within the statement. Any other is a guess.
    pub(crate) fn is_certain(&self, case: &Case) -> bool {
        case.provenance() == Provenance::Stated || self.knows_validity()
    }

    /// Why a case is outside the statement, if a validator says that it is. Each is asked once.
    pub(crate) fn objection(&self, case: &Case) -> Result<Option<String>, Stop> {
        if let Some(known) = case.objection().get() {
            return Ok(known.clone());
        }
        let objection = self.objection_to(case.bytes(), case.provenance())?;
        Ok(case.objection().get_or_init(|| objection).clone())
    }

    pub(crate) fn objection_to(
        &self,
        input: &[u8],
        provenance: Provenance,
    ) -> Result<Option<String>, Stop> {
        self.validators
            .iter()
            .find_map(|it| it.objection(input, provenance).transpose())
            .transpose()
    }
}
