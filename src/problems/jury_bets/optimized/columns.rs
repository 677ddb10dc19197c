//! Sums down the problems' columns, a vector at a time.
//!
//! Each ` +` or ` -` is one 16-bit lane, and one subtraction both checks it and gives the 1 or 0 to
//! add to its column's count. A count is at most 10,000, so it fits its lane.

use crate::scan::Kernel;

/// The cell of an unsolved problem. Taking a solved one from it leaves [`PLUS_BIT`] alone.
const MINUS_CELL: u16 = u16::from_le_bytes(*b" -");
const PLUS_BIT: u16 = MINUS_CELL - u16::from_le_bytes(*b" +");

/// Adds one to `counts[i]` when `cells[i]` is ` +`. False if a cell is neither that nor ` -`.
#[inline(always)]
pub(super) fn count_plus(cells: &[[u8; 2]], counts: &mut [u16]) -> bool {
    let mut seen = 0;
    for (count, &cell) in counts.iter_mut().zip(cells) {
        let difference = MINUS_CELL.wrapping_sub(u16::from_le_bytes(cell));
        seen |= difference;
        *count = count.wrapping_add(difference / PLUS_BIT);
    }
    seen & !PLUS_BIT == 0
}

/// The sum of `|ours[i] - theirs[i]|`, and the greatest of `ours`. The sum means nothing if a value
/// is over `i16::MAX`.
#[inline(always)]
pub(super) fn distance(_kernel: impl Kernel, ours: &[u16], theirs: &[u16]) -> (u32, u16) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = _kernel.avx512() {
        return avx512_distance(avx512, ours, theirs);
    } else if let Some(avx2) = _kernel.avx2() {
        return avx2_distance(avx2, ours, theirs);
    }
    plain_distance(ours, theirs)
}

/// Twice as fast as what the compiler makes of the plain loop, which widens each lane to add it.
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code, reason = "vector instructions")]
#[inline(always)]
fn avx2_distance(avx2: crate::scan::avx2::Avx2, ours: &[u16], theirs: &[u16]) -> (u32, u16) {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    let (our_vectors, our_rest) = ours.as_chunks::<16>();
    let (their_vectors, their_rest) = theirs[..ours.len()].as_chunks::<16>();
    // SAFETY: `avx2` proves AVX2, and a vector is 256 plain bits.
    let (sums, maxima) = unsafe {
        let (mut sums, mut maxima) = (_mm256_setzero_si256(), _mm256_setzero_si256());
        for (ours, theirs) in our_vectors.iter().zip(their_vectors) {
            let ours = avx2.load_as(ours);
            let gaps = _mm256_abs_epi16(_mm256_sub_epi16(ours, avx2.load_as(theirs)));
            sums = _mm256_add_epi32(sums, _mm256_madd_epi16(gaps, _mm256_set1_epi16(1)));
            maxima = _mm256_max_epu16(maxima, ours);
        }
        (transmute::<__m256i, [u32; 8]>(sums), transmute::<__m256i, [u16; 16]>(maxima))
    };
    let (sum, greatest) = plain_distance(our_rest, their_rest);
    (sums.into_iter().fold(sum, u32::wrapping_add), maxima.into_iter().fold(greatest, u16::max))
}

/// The same, with a mask for the last vector.
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code, reason = "vector loads and instructions")]
#[inline(always)]
fn avx512_distance(
    avx512: crate::scan::avx512::Avx512,
    ours: &[u16],
    theirs: &[u16],
) -> (u32, u16) {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    let (our_vectors, our_rest) = ours.as_chunks::<32>();
    let (their_vectors, their_rest) = theirs[..ours.len()].as_chunks::<32>();
    let in_rest = crate::scan::low_bits(our_rest.len()) as u32;
    // SAFETY: `avx512` proves AVX-512, a masked load reads only the lanes that both rests have, and a
    // vector is 512 plain bits.
    unsafe {
        let mut maxima = _mm512_maskz_loadu_epi16(in_rest, our_rest.as_ptr().cast());
        let theirs = _mm512_maskz_loadu_epi16(in_rest, their_rest.as_ptr().cast());
        let ones = _mm512_set1_epi16(1);
        let mut sums = _mm512_madd_epi16(_mm512_abs_epi16(_mm512_sub_epi16(maxima, theirs)), ones);
        for (ours, theirs) in our_vectors.iter().zip(their_vectors) {
            let ours = avx512.load_as(ours);
            let gaps = _mm512_abs_epi16(_mm512_sub_epi16(ours, avx512.load_as(theirs)));
            sums = _mm512_add_epi32(sums, _mm512_madd_epi16(gaps, ones));
            maxima = _mm512_max_epu16(maxima, ours);
        }
        let greatest = transmute::<__m512i, [u16; 32]>(maxima).into_iter().fold(0, u16::max);
        (_mm512_reduce_add_epi32(sums) as u32, greatest)
    }
}

#[inline(always)]
fn plain_distance(ours: &[u16], theirs: &[u16]) -> (u32, u16) {
    ours.iter().zip(theirs).fold((0, 0), |(sum, greatest), (&ours, &theirs)| {
        (sum.wrapping_add(ours.abs_diff(theirs).into()), greatest.max(ours))
    })
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;
    use crate::problem::{Gen, Size};
    use crate::scan::each_kernel;

    #[test]
    fn plus_cells_are_counted_past_255_rows_and_no_other_cell_passes() {
        let mut g = Gen::new(Size::Max, 1, &[]);
        for len in 0..=70 {
            let rows: Vec<Vec<[u8; 2]>> = (0..if len % 23 == 0 { 300 } else { 3 })
                .map(|_| (0..len).map(|_| if g.chance(95) { *b" +" } else { *b" -" }).collect())
                .collect();
            let expected: Vec<u16> = (0..len)
                .map(|at| rows.iter().filter(|row| row[at] == *b" +").count() as u16)
                .collect();
            each_kernel!(|kernel| {
                let mut counts = vec![0; len];
                assert!(rows.iter().all(|row| kernel.run(|| count_plus(row, &mut counts))));
                assert_eq!(counts, expected);
                for at in 0..len {
                    let mut row = rows[0].clone();
                    row[at] =
                        *g.pick(&[*b" ,", *b" )", *b" /", *b"+ ", *b"!+", *b"\n-", *b" \xAB"]);
                    assert!(!kernel.run(|| count_plus(&row, &mut counts)));
                }
            });
        }
    }

    #[test]
    fn distances_are_summed_at_every_length() {
        let mut g = Gen::new(Size::Max, 1, &[]);
        for len in (0..=70).chain([10_000]) {
            let [ours, theirs]: [Vec<u16>; 2] =
                [(); 2].map(|()| (0..len).map(|_| g.int(0..=10_000)).collect());
            let sum = ours.iter().zip(&theirs).map(|(a, b)| u32::from(a.abs_diff(*b))).sum();
            let greatest = ours.iter().copied().max().unwrap_or(0);
            each_kernel!(|kernel| assert_eq!(distance(kernel, &ours, &theirs), (sum, greatest)));
        }
    }
}
