//! A case, and the statement's limits.

use crate::input::WordField;

pub(super) const MAX_CANDIDATES: usize = 10_000;
pub(super) const MAX_ORDINARY_CANDIDATES: usize = 200_000;
pub(super) const MAX_EXP: i64 = 60;
pub(super) const MAX_SCORE: i64 = 100;
pub(super) const MIN_SALARY: i64 = 1;
pub(super) const MAX_SALARY: i64 = 1_000_000_000;
pub(super) const MAX_SKILLS: usize = 20;
pub(super) const MAX_WORD_LEN: usize = 20;

pub(super) const NAME: WordField = WordField::new("name", "A-Za-z", MAX_WORD_LEN).ordinary_any();
pub(super) const SKILL: WordField =
    WordField::new("skill", "a-z0-9", MAX_WORD_LEN).ordinary("a-z0-9+#._-");

#[derive(Clone, Debug, PartialEq)]
pub(in crate::problems) struct Vacancy {
    pub(super) min_exp: i64,
    pub(super) min_score: i64,
    pub(super) max_salary: i64,
    pub(super) required: Vec<String>,
    pub(super) candidates: Vec<Candidate>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Candidate {
    pub(super) name: String,
    pub(super) exp: i64,
    pub(super) score: i64,
    pub(super) salary: i64,
    pub(super) skills: Vec<String>,
}
