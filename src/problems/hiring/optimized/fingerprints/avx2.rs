//! The same functions for a CPU with AVX2.
#![allow(unsafe_code, reason = "vector instructions")]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::constants::{CHUNK, Chunk, LANES, STIR};
use crate::scan::avx2::{Avx2, SWAP_MIDDLE_QUARTERS};
use crate::scan::{KEEP, Seed, array_at};

/// The 32 fingerprints from `at` on.
#[inline(always)]
fn load_lanes(avx2: Avx2, fingerprints: &[u16], at: usize) -> [__m256i; 2] {
    [
        avx2.load_as::<_, 16>(array_at(fingerprints, at)),
        avx2.load_as::<_, 16>(array_at(fingerprints, at + 16)),
    ]
}

#[inline(always)]
pub(super) fn of_eight(avx2: Avx2, window: &Chunk, starts: &[u16; 9], seed: &Seed) -> [u16; 8] {
    let keys = avx2.load_as(&[seed.0[0], seed.0[1], seed.0[2], 0]);
    // SAFETY: `avx2` proves AVX2, and the result is 128 plain bits.
    unsafe {
        let mut products = [_mm256_setzero_si256(); 8];
        for (word, products) in products.iter_mut().enumerate() {
            let (start, next) = (usize::from(starts[word]), usize::from(starts[word + 1]));
            let keep = avx2.load_as(&KEEP[next.wrapping_sub(start + 1) % KEEP.len()].0);
            let bytes =
                _mm256_and_si256(avx2.load_as::<u8, 32>(array_at(window, start % CHUNK)), keep);
            *products = _mm256_madd_epi16(bytes, keys);
        }
        // Horizontal sums leave each half of a vector with that half's sums for four words.
        let [a, b, c, d, e, f, g, h] = products;
        let first = _mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d));
        let last = _mm256_hadd_epi32(_mm256_hadd_epi32(e, f), _mm256_hadd_epi32(g, h));
        let sums = _mm256_add_epi32(
            _mm256_permute2x128_si256::<0x20>(first, last),
            _mm256_permute2x128_si256::<0x31>(first, last),
        );
        let fingerprints =
            _mm256_srli_epi32::<16>(_mm256_mullo_epi32(sums, _mm256_set1_epi32(STIR)));
        transmute(_mm_packus_epi32(
            _mm256_castsi256_si128(fingerprints),
            _mm256_extracti128_si256::<1>(fingerprints),
        ))
    }
}

#[inline(always)]
pub(super) fn among(avx2: Avx2, fingerprints: &[u16; LANES], wanted: &[u16]) -> u32 {
    let ours = load_lanes(avx2, fingerprints, 0);
    // SAFETY: `avx2` proves AVX2.
    unsafe {
        let mut found = _mm256_setzero_si256();
        for &wanted in wanted {
            found = _mm256_or_si256(
                found,
                avx2.equal_lanes(ours, [_mm256_set1_epi16(wanted as i16); 2]),
            );
        }
        _mm256_movemask_epi8(_mm256_permute4x64_epi64::<SWAP_MIDDLE_QUARTERS>(found)) as u32
    }
}

#[inline(always)]
pub(super) fn look_back<const REACH: usize>(
    avx2: Avx2,
    fingerprints: &[u16; 2 * LANES],
) -> [u8; LANES] {
    let ours = load_lanes(avx2, fingerprints, LANES);
    // SAFETY: `avx2` proves AVX2, and the result is 32 plain bytes.
    unsafe {
        // Distances are kept inverted, so that no match is zero and the nearest is the greatest.
        let mut inverted = _mm256_setzero_si256();
        for back in 1..REACH + 1 {
            let equal = avx2.equal_lanes(ours, load_lanes(avx2, fingerprints, LANES - back));
            inverted =
                _mm256_max_epu8(inverted, _mm256_and_si256(equal, _mm256_set1_epi8(!back as i8)));
        }
        let nearest = _mm256_xor_si256(inverted, _mm256_set1_epi8(-1));
        transmute(_mm256_permute4x64_epi64::<SWAP_MIDDLE_QUARTERS>(nearest))
    }
}

#[inline(always)]
pub(super) fn at_most_position(avx2: Avx2, values: &[u8; LANES]) -> u32 {
    let positions = avx2.load_as::<u8, 32>(&std::array::from_fn(|position| position as u8));
    // SAFETY: `avx2` proves AVX2.
    unsafe {
        let greater = _mm256_max_epu8(avx2.load_as(values), positions);
        _mm256_movemask_epi8(_mm256_cmpeq_epi8(greater, positions)) as u32
    }
}
