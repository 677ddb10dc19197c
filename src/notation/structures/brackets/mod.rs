//! Regular bracket sequences. Letters that are no brackets may stand anywhere.

pub(in crate::notation) mod check;
pub(in crate::notation) mod draw;

pub(in crate::notation) const PAIRS: [[u8; 2]; 3] = [*b"()", *b"[]", *b"{}"];
