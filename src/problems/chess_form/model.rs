//! A case, and the statement's limits.

use crate::input::WordField;

pub(super) const MAX_ROWS: usize = 2_000;
pub(super) const MAX_ORDINARY_ROWS: usize = 200_000;
pub(super) const MAX_POINTS: i64 = 110;
pub(super) const MAX_MISTAKES: i64 = 100;
pub(super) const MAX_WORD_LEN: usize = 20;
pub(super) const VOTERS: usize = 3;

pub(super) const ID: WordField = WordField::new("id", "A-Za-z0-9", MAX_WORD_LEN).ordinary_any();
pub(super) const LABEL: WordField =
    WordField::new("label", "a-z", MAX_WORD_LEN).ordinary("a-z0-9_");

#[derive(Clone, Debug, PartialEq)]
pub(in crate::problems) struct Table {
    pub(super) rows: Vec<Row>,
    pub(super) query: Features,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Row {
    pub(super) id: String,
    pub(super) features: Features,
    pub(super) label: String,
}

/// Points, then mistakes. `None` is a missing value.
pub(super) type Features = [Option<i64>; 2];
