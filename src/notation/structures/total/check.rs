//! What values add up to.

use crate::notation::data::ABSENT;

pub(in crate::notation) fn total(values: &[i128]) -> i128 {
    values.iter().filter(|&&value| value != ABSENT).sum()
}
