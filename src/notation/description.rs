//! The text of a `.twin` file, from its bytes to a format.

use super::syntax::{self, Document, Setting, TwoWayLines};
use super::{Fault, Format, resolve};
use crate::input::{InputError, Mode, with_text};

/// The most bytes that a description may have.
pub(crate) const MAX_DESCRIPTION_BYTES: usize = 64 << 10;

/// A description that has been parsed, with no name looked up yet.
#[derive(Clone, Debug)]
pub(crate) struct Description(pub(crate) Document);

impl Description {
    /// The text of a description as it was saved.
    pub(crate) fn decode(bytes: &[u8]) -> Result<String, InputError> {
        if bytes.len() > MAX_DESCRIPTION_BYTES {
            let message = format!("a description has at most {} KiB", MAX_DESCRIPTION_BYTES >> 10);
            return Err(InputError::within("", 0, message));
        }
        with_text(bytes, Mode::Ordinary, |text| Ok(text.to_owned()))
    }

    pub(crate) fn parse(text: &str) -> Result<Self, Fault> {
        let with_rules = syntax::parse(text, TwoWayLines::Rules);
        if with_rules.as_ref().is_ok_and(|it| !it.has_two_way_line) {
            return with_rules.map(Self);
        }
        // `prime p` declares two fields in a file that makes sense so.
        let with_fields = syntax::parse(text, TwoWayLines::Fields).ok();
        with_fields.filter(|it| resolve::resolve(it).is_ok()).map_or(with_rules, Ok).map(Self)
    }

    pub(crate) fn settings(&self) -> &[Setting] {
        &self.0.settings
    }

    /// The format with more rules. A fault is placed in those, even if it lies in a rule of the file
    /// that they contradict.
    pub(crate) fn check_with(&self, rules: &str) -> Result<Format, Fault> {
        let (mut narrowed, start) = (self.clone(), self.0.text.len() + 1);
        let format = narrowed.0.add_rules(rules).and_then(|()| narrowed.check());
        format.map_err(|fault| Fault { at: fault.at.saturating_sub(start), ..fault })
    }

    pub(crate) fn check(&self) -> Result<Format, Fault> {
        Format::new(resolve::resolve(&self.0)?)
    }
}
