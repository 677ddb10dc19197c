//! The same functions for a CPU with AVX-512.
#![allow(unsafe_code, reason = "vector instructions")]

use std::arch::x86_64::*;
use std::array::from_fn;
use std::mem::transmute;

use super::constants::{CHUNK, Chunk, LANES, STIR};
use crate::scan::avx512::Avx512;
use crate::scan::{BLOCK, Seed, array_at};

#[inline(always)]
pub(super) fn of_sixteen(
    avx512: Avx512,
    window: &Chunk,
    starts: &[u16; 17],
    &Seed([a, b, c]): &Seed,
) -> [u16; 16] {
    let (avx2, keys) = (avx512.narrower(), avx512.load_as(&[a, b, c, 0, a, b, c, 0]));
    // A word and its separator reach past these.
    let places = avx512.load_as::<u8, BLOCK>(&from_fn(|at| at as u8 % 32 + 1));
    let word =
        |at: usize| avx2.load_as::<u8, 32>(array_at(window, usize::from(starts[at]) % CHUNK));
    // SAFETY: `avx512` proves AVX-512 and AVX2, and the result is 256 plain bits.
    unsafe {
        let spans = _mm512_castsi256_si512(_mm256_sub_epi16(
            avx2.load_as::<_, 16>(array_at(starts, 1)),
            avx2.load_as::<_, 16>(array_at(starts, 0)),
        ));
        // Each half of a vector has one word.
        let mut products = [_mm512_setzero_si512(); 8];
        for (pair, products) in products.iter_mut().enumerate() {
            let own = avx512.load_as::<u8, BLOCK>(&from_fn(|at| (4 * pair + at / 32 * 2) as u8));
            let keep = _mm512_cmplt_epu8_mask(places, _mm512_permutexvar_epi8(own, spans));
            let bytes =
                _mm512_inserti64x4::<1>(_mm512_castsi256_si512(word(2 * pair)), word(2 * pair + 1));
            *products = _mm512_madd_epi16(_mm512_maskz_mov_epi8(keep, bytes), keys);
        }
        let [a, b, c, d, e, f, g, h] = products;
        let first = add_pairs(avx512, add_pairs(avx512, a, b), add_pairs(avx512, c, d));
        let last = add_pairs(avx512, add_pairs(avx512, e, f), add_pairs(avx512, g, h));
        let stirred = _mm512_mullo_epi32(add_pairs(avx512, first, last), _mm512_set1_epi32(STIR));
        transmute(_mm512_cvtepi32_epi16(_mm512_srli_epi32::<16>(stirred)))
    }
}

/// The sum of each two neighbours among the 32-bit lanes of both vectors, in order.
#[inline(always)]
fn add_pairs(avx512: Avx512, first: __m512i, last: __m512i) -> __m512i {
    let lanes = |parity| avx512.load_as::<u32, 16>(&from_fn(|at| 2 * at as u32 + parity));
    // SAFETY: `avx512` proves AVX-512.
    unsafe {
        _mm512_add_epi32(
            _mm512_permutex2var_epi32(first, lanes(0), last),
            _mm512_permutex2var_epi32(first, lanes(1), last),
        )
    }
}

#[inline(always)]
pub(super) fn among(avx512: Avx512, fingerprints: &[u16; LANES], wanted: &[u16]) -> u32 {
    let ours = avx512.load_as(fingerprints);
    // SAFETY: `avx512` proves AVX-512.
    unsafe {
        let mut least = _mm512_set1_epi16(-1);
        for &wanted in wanted {
            least =
                _mm512_min_epu16(least, _mm512_xor_si512(ours, _mm512_set1_epi16(wanted as i16)));
        }
        _mm512_testn_epi16_mask(least, least)
    }
}

#[inline(always)]
pub(super) fn look_back<const REACH: usize>(
    avx512: Avx512,
    fingerprints: &[u16; 2 * LANES],
) -> [u8; LANES] {
    let ours = avx512.load_as::<_, LANES>(array_at(fingerprints, LANES));
    // SAFETY: `avx512` proves AVX-512, and the result is 32 plain bytes.
    unsafe {
        let mut nearest = _mm512_set1_epi16(-1);
        for back in (1..REACH + 1).rev() {
            let theirs = avx512.load_as::<_, LANES>(array_at(fingerprints, LANES - back));
            let equal = _mm512_cmpeq_epi16_mask(ours, theirs);
            nearest = _mm512_mask_set1_epi16(nearest, equal, back as i16);
        }
        transmute(_mm512_cvtepi16_epi8(nearest))
    }
}
