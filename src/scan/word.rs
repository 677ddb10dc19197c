//! Short words as integers, to hash and compare with no loop over their bytes.

use std::hash::{BuildHasher, RandomState};

/// A word of up to [`Word::BYTES`] bytes, padded with zeros.
///
/// No field holds a zero byte, so equal values mean equal words, and the default is no word.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub(crate) struct Word(pub(crate) [u64; 3]);

/// One vector, aligned so that it never straddles two cache lines.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(crate) struct Lanes(pub(crate) [u64; 4]);

/// For each length, the bits of a word that hold its bytes. A power of two entries, so that a
/// remainder stands in for a bounds check.
pub(crate) static KEEP: [Lanes; 32] = {
    let mut table = [Lanes([0; 4]); 32];
    let mut len = 1;
    while len <= Word::BYTES {
        table[len] = table[len - 1];
        table[len].0[(len - 1) / 8] = table[len].0[(len - 1) / 8] << 8 | 0xFF;
        len += 1;
    }
    table
};

impl Word {
    pub(crate) const BYTES: usize = 24;

    /// The first `len` bytes of `window`. A `len` over [`Word::BYTES`] gives some other word.
    #[inline(always)]
    pub(crate) fn new(window: &[u8; Self::BYTES], len: usize) -> Self {
        let (parts, keep) = (window.as_chunks().0, &KEEP[len % KEEP.len()].0);
        let part = |index: usize| u64::from_le_bytes(parts[index]) & keep[index];
        Self([part(0), part(1), part(2)])
    }

    /// A hash in which every bit depends on every byte.
    #[inline(always)]
    pub(crate) fn hash(self, Seed(keys): &Seed) -> u64 {
        let [first, second, third] = self.0;
        fold(fold(first ^ keys[0], second ^ keys[1]) ^ third, keys[2])
    }
}

impl PartialEq for Word {
    /// In registers, where the derived comparison would go through memory.
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.0, other.0);
        (ours[0] ^ theirs[0]) | (ours[1] ^ theirs[1]) | (ours[2] ^ theirs[2]) == 0
    }
}

/// Both halves of the full product, so that high bits reach low ones too.
#[inline(always)]
fn fold(left: u64, right: u64) -> u64 {
    let product = u128::from(left) * u128::from(right);
    (product >> 64) as u64 ^ product as u64
}

/// A random hash key, so that no input can be built to collide. Answers never depend on it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seed(pub(crate) [u64; 3]);

impl Seed {
    pub(crate) fn random() -> Self {
        let state = RandomState::new();
        Self([0, 1, 2].map(|part| state.hash_one(part)))
    }
}
