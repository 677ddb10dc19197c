//! Primes, of up to 64 bits.

pub(in crate::notation) mod check;
pub(in crate::notation) mod draw;
