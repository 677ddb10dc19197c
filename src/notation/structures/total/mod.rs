//! The total of a field within one test.

pub(in crate::notation) mod check;
pub(in crate::notation) mod draw;

/// What is added up stays below this in size, so that no input's total overflows 128 bits.
pub(in crate::notation) const MAX_ADDEND: i128 = 1 << 96;
