//! Integers beyond 128 bits, which are kept as words of digits.

pub(in crate::notation) mod check;
pub(in crate::notation) mod draw;

use crate::notation::expr::VarId;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LongInteger {
    pub(crate) var: VarId,
    /// Both in decimal.
    pub(crate) least: String,
    pub(crate) most: String,
}
