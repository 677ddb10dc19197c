//! What is wrong with a description, and where.

use crate::input::InputError;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    /// A byte offset into the description.
    pub(crate) at: usize,
    pub(crate) message: String,
}

pub(super) fn fault<T>(at: usize, message: impl Into<String>) -> Result<T, Fault> {
    Err(Fault { at, message: message.into() })
}

impl Fault {
    /// With the line and column that it has in `text`.
    pub(crate) fn place(self, text: &str) -> InputError {
        let at = (0..=self.at.min(text.len())).rfind(|&at| text.is_char_boundary(at));
        InputError::within(text, at.unwrap_or(0), self.message)
    }
}
