//! Where a line stands in its input.

use std::fmt::Display;

use super::Mode;

/// What a line needs to know to word its errors.
#[derive(Clone, Copy, Debug)]
pub(super) struct Context {
    pub(super) mode: Mode,
    pub(super) layout: &'static str,
    pub(super) is_first_line: bool,
    /// Records that are only being counted are not remembered, so they may repeat a name.
    pub(super) is_surplus: bool,
    pub(super) record: Option<(List, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct List {
    pub(super) ordinal: usize,
    pub(super) noun: &'static str,
    pub(super) count: usize,
}

impl Context {
    pub(super) fn in_record(&self, message: impl Display) -> String {
        match self.record {
            Some((List { noun, count, .. }, at)) => format!("{noun} {at} of {count}: {message}"),
            None => message.to_string(),
        }
    }
}
