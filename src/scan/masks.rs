//! Masks with one bit for each byte of a block.

use super::BLOCK;

/// Bit `i` is set when `flags[i]` is, for a multiple of eight flags.
#[inline(always)]
pub(crate) fn bits<const N: usize>(flags: &[bool; N]) -> u64 {
    /// Moves the low bit of each of eight bytes into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    flags.as_chunks().0.iter().rfold(0, |mask, eight| {
        (mask << 8) + (u64::from_le_bytes(eight.map(u8::from)).wrapping_mul(GATHER) >> 56)
    })
}

/// A mask of the lowest `count` bits, for `count` below 64.
#[inline(always)]
pub(crate) fn low_bits(count: usize) -> u64 {
    !(u64::MAX << (count % BLOCK))
}

/// The lowest set bit of `mask` and all below it; every bit if none is set.
#[inline(always)]
pub(crate) fn through_first(mask: u64) -> u64 {
    mask ^ mask.wrapping_sub(1)
}

/// Clears the lowest set bit of `mask` and returns its position, or 64 if none is set.
#[inline(always)]
pub(crate) fn take_first(mask: &mut u64) -> usize {
    let position = mask.trailing_zeros() as usize;
    *mask &= mask.wrapping_sub(1);
    position
}
