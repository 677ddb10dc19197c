//! A case, and the statement's limits.

use crate::input::WordField;

/// The limit on each of N, M and K.
pub(super) const MAX_COUNT: usize = 1_000;
pub(super) const MAX_ORDINARY_COUNT: usize = 10_000;
pub(super) const MAX_STAKE: u64 = 100_000;
pub(super) const MAX_NAME_LEN: usize = 20;

pub(super) const NAME: WordField = WordField::new("name", "a-z0-9", MAX_NAME_LEN).ordinary_any();

/// Every forecast and every row of results has one entry for each problem.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::problems) struct Bets {
    pub(super) stake: u64,
    pub(super) problems: usize,
    pub(super) jurors: Vec<Juror>,
    pub(super) teams: Vec<Team>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Juror {
    pub(super) name: String,
    pub(super) forecast: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Team {
    pub(super) name: String,
    pub(super) solved: Vec<bool>,
}
