//! Divisors, multiples and powers.

pub(in crate::notation) mod check;
pub(in crate::notation) mod draw;
