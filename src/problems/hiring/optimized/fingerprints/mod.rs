//! Fingerprints of words: sixteen bits that tell most words apart, and that vectors compare many at
//! a time. Each function here is safe code for any CPU, unless the kernel has AVX2 or AVX-512.
#![cfg_attr(not(target_arch = "x86_64"), expect(unused_variables, reason = "there is one kernel"))]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod constants;
#[cfg(test)]
mod tests;

use constants::STIR;
pub(super) use constants::{CHUNK, Chunk, LANES};

use crate::scan::{Kernel, Seed, Word, array_at, bits};

/// The sum of each pair of bytes times its own key, stirred once.
#[inline(always)]
pub(super) fn of(word: Word, seed: &Seed) -> u16 {
    let mut sum = 0_i32;
    for (part, keys) in word.0.into_iter().zip(seed.0) {
        for shift in [0, 16, 32, 48] {
            let [pair, key] = [part, keys].map(|bits| i32::from((bits >> shift) as i16));
            sum = sum.wrapping_add(pair * key);
        }
    }
    (sum.wrapping_mul(STIR) >> 16) as u16
}

/// Of sixteen words. Word `i` starts at `starts[i] % CHUNK`, and ends one byte before `starts[i + 1]`.
#[inline(always)]
pub(super) fn of_sixteen(
    kernel: impl Kernel,
    window: &Chunk,
    starts: &[u16; 17],
    seed: &Seed,
) -> [u16; 16] {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = kernel.avx512() {
        return avx512::of_sixteen(avx512, window, starts, seed);
    } else if let Some(avx2) = kernel.avx2() {
        let first = avx2::of_eight(avx2, window, array_at(starts, 0), seed);
        let last = avx2::of_eight(avx2, window, array_at(starts, 8), seed);
        return *array_at([first, last].as_flattened(), 0);
    }
    std::array::from_fn(|word| {
        let len = starts[word + 1].wrapping_sub(starts[word]).wrapping_sub(1);
        of(Word::new(array_at(window, usize::from(starts[word]) % CHUNK), len.into()), seed)
    })
}

/// Bit `i` is set when `fingerprints[i]` is one of `wanted`.
#[inline(always)]
pub(super) fn among(kernel: impl Kernel, fingerprints: &[u16; LANES], wanted: &[u16]) -> u32 {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = kernel.avx512() {
        return avx512::among(avx512, fingerprints, wanted);
    } else if let Some(avx2) = kernel.avx2() {
        return avx2::among(avx2, fingerprints, wanted);
    }
    let mut found = [false; LANES];
    for wanted in wanted {
        for (found, fingerprint) in found.iter_mut().zip(fingerprints) {
            *found |= fingerprint == wanted;
        }
    }
    bits(&found) as u32
}

/// For each of the last [`LANES`] fingerprints, how far back the nearest equal one is. Only `REACH`
/// places are searched, and 255 means that none is equal.
#[inline(always)]
pub(super) fn look_back<const REACH: usize>(
    kernel: impl Kernel,
    fingerprints: &[u16; 2 * LANES],
) -> [u8; LANES] {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = kernel.avx512() {
        return avx512::look_back::<REACH>(avx512, fingerprints);
    } else if let Some(avx2) = kernel.avx2() {
        return avx2::look_back::<REACH>(avx2, fingerprints);
    }
    let mut nearest = [u8::MAX; LANES];
    for back in (1..=REACH).rev() {
        let pairs = fingerprints[LANES..].iter().zip(&fingerprints[LANES - back..]);
        for (nearest, (ours, theirs)) in nearest.iter_mut().zip(pairs) {
            *nearest = if ours == theirs { back as u8 } else { *nearest };
        }
    }
    nearest
}

/// Bit `i` is set when `values[i] <= i`.
#[inline(always)]
pub(super) fn at_most_position(kernel: impl Kernel, values: &[u8; LANES]) -> u32 {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = kernel.avx2() {
        return avx2::at_most_position(avx2, values);
    }
    bits::<LANES>(&std::array::from_fn(|position| values[position] <= position as u8)) as u32
}
