//! From bytes to checked fields: decoding, the line reader and its errors.

mod context;
mod decode;
mod error;
mod line;
mod reader;
mod visible;
mod word_field;

pub(crate) use decode::{MAX_INPUT_BYTES, decode};
pub use error::InputError;
pub(crate) use line::SPACES;
pub use line::{Distinct, Line};
pub use reader::Reader;
pub(crate) use reader::{read, untidy_spot, with_text};
pub(crate) use visible::{counted, cut, cut_start, quoted, visible};
#[cfg(feature = "cli")]
pub(crate) use visible::{path_text, visible_path};
pub use word_field::WordField;

/// How much a [`Reader`] forgives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// The statement's layout and limits, to the letter.
    Exact,
    /// Any spelling of a case that keeps the statement's limits and alphabets.
    Respelled,
    /// Any spelling, wider alphabets, and more records than the statement allows.
    Ordinary,
}
