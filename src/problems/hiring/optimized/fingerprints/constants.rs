//! What the portable and the vector code must agree on.

use crate::scan::BLOCK;

/// The most text that is split into words at a time.
pub(crate) const CHUNK: usize = 4096;

/// A chunk, and room to load a vector from any place in it.
pub(crate) type Chunk = [u8; CHUNK + BLOCK];

/// How many fingerprints are compared at a time.
pub(crate) const LANES: usize = 32;

/// Odd, with bits that follow no pattern: 2^32 over the golden ratio.
pub(super) const STIR: i32 = 0x9E37_79B9_u32 as i32;
