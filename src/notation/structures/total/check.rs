//! What values add up to.

use crate::notation::data::ABSENT;

pub(in crate::notation) fn total(values: impl Iterator<Item = i128>) -> i128 {
    values.filter(|&value| value != ABSENT).sum()
}
