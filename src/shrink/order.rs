//! The one order on cases.

use std::cmp::Ordering;

use crate::problem::compare::count_tokens;
use crate::problem::plainness;

/// Fewer tokens come first, then fewer bytes, then plainer ones. Only equal texts are equal, which is
/// what makes shrinking end.
pub(crate) fn simplicity(one: &str, other: &str) -> Ordering {
    let size = |text: &str| (count_tokens(text), text.len());
    size(one)
        .cmp(&size(other))
        .then_with(|| one.bytes().map(plainness).cmp(other.bytes().map(plainness)))
}
