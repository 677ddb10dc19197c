//! The kernel for x86-64 with AVX2 and BMI2: 32 bytes to a vector.
#![allow(unsafe_code, reason = "vector loads, stores and instructions")]

use std::arch::x86_64::*;

pub(crate) use super::kernel::Avx2;
use super::{BLOCK, ByteClass, Kernel, MAX_DIGITS, array_at};

const VECTOR: usize = 32;

/// The permutation that undoes what packing two vectors into one does to their order.
pub(crate) const SWAP_MIDDLE_QUARTERS: i32 = 0b11_01_10_00;

/// Entry `high` is the bit that stands for that nibble in a class's table; non-ASCII has none.
pub(super) const BY_HIGH_NIBBLE: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];

/// For each choice among eight 16-bit lanes, the shuffle that moves the chosen ones to the front.
static PACK_LANES: [[u8; 16]; 256] = {
    let mut table = [[0; 16]; 256];
    let mut chosen = 0;
    while chosen < table.len() {
        let (mut rest, mut to) = (chosen, 0);
        while rest != 0 {
            let from = 2 * rest.trailing_zeros() as u8;
            (table[chosen][to], table[chosen][to + 1]) = (from, from + 1);
            (rest, to) = (rest & (rest - 1), to + 2);
        }
        chosen += 1;
    }
    table
};

impl Avx2 {
    #[inline(always)]
    fn load(self, bytes: &[u8; VECTOR]) -> __m256i {
        self.load_as(bytes)
    }

    #[inline(always)]
    pub(crate) fn load_as<T: Into<u64>, const N: usize>(self, integers: &[T; N]) -> __m256i {
        const { assert!(size_of::<[T; N]>() == VECTOR) };
        // SAFETY: `self` proves AVX2, the integers fill one vector, and any alignment will do.
        unsafe { _mm256_loadu_si256(integers.as_ptr().cast()) }
    }

    /// A byte for each 16-bit lane, all ones where the two are equal, with the middle quarters swapped.
    #[inline(always)]
    pub(crate) fn equal_lanes(self, ours: [__m256i; 2], theirs: [__m256i; 2]) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            _mm256_packs_epi16(
                _mm256_cmpeq_epi16(ours[0], theirs[0]),
                _mm256_cmpeq_epi16(ours[1], theirs[1]),
            )
        }
    }

    #[inline(always)]
    pub(super) fn load_lane(self, bytes: &[u8; 16]) -> __m128i {
        // SAFETY: the array is 128 bits long, and any alignment will do.
        unsafe { _mm_loadu_si128(bytes.as_ptr().cast()) }
    }

    #[inline(always)]
    fn members(self, bytes: &[u8; VECTOR], class: &ByteClass) -> __m256i {
        let bytes = self.load(bytes);
        // SAFETY: `self` proves AVX2.
        unsafe {
            match *class.ranges {
                [(only, last)] if only == last => {
                    _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(only as i8))
                }
                // There is no unsigned comparison, so the range moves to the top of the signed ones.
                [(first, last)] => {
                    let to_top = i8::MAX.wrapping_sub(last as i8);
                    let below = (first as i8).wrapping_add(to_top).wrapping_sub(1);
                    let moved = _mm256_add_epi8(bytes, _mm256_set1_epi8(to_top));
                    _mm256_cmpgt_epi8(moved, _mm256_set1_epi8(below))
                }
                _ => {
                    let by_low = _mm256_broadcastsi128_si256(self.load_lane(&class.by_low_nibble));
                    let by_high = _mm256_broadcastsi128_si256(self.load_lane(&BY_HIGH_NIBBLE));
                    let high = _mm256_and_si256(_mm256_srli_epi16::<4>(bytes), _mm256_set1_epi8(7));
                    let bit = _mm256_shuffle_epi8(by_high, high);
                    // A shuffle gives zero for a byte that is not ASCII.
                    _mm256_cmpeq_epi8(
                        _mm256_and_si256(_mm256_shuffle_epi8(by_low, bytes), bit),
                        bit,
                    )
                }
            }
        }
    }

    /// In each 16-bit lane, the number that ends at either byte of that pair, if one does.
    ///
    /// A number and its separator take two bytes or more, so at most one ends in a pair. Its four
    /// digits are two pairs from loads that lag by 1 and 3 bytes, or by 2 and 4.
    #[inline(always)]
    fn numbers_by_pair(self, window: &[u8; MAX_DIGITS + VECTOR]) -> __m256i {
        let lag_1 = self.load(array_at(window, 3));
        let lag_2 = self.load(array_at(window, 2));
        let lag_3 = self.load(array_at(window, 1));
        let lag_4 = self.load(array_at(window, 0));
        // SAFETY: `self` proves AVX2.
        unsafe {
            let zero_digit = _mm256_set1_epi8(b'0' as i8);
            let second_is_digit = _mm256_set1_epi16(i16::from_le_bytes([0, b'0']));
            let ends_early = _mm256_cmpgt_epi16(second_is_digit, lag_1);
            let low = _mm256_blendv_epi8(lag_1, lag_2, ends_early);
            let high = _mm256_blendv_epi8(lag_3, lag_4, ends_early);
            // A space among the tens or hundreds means that the high pair is another number's.
            let tens = _mm256_slli_epi16::<8>(low);
            let is_short = _mm256_cmpgt_epi16(second_is_digit, _mm256_min_epi16(tens, high));
            // Saturation turns any other space into a zero digit.
            let weights = _mm256_set1_epi16(i16::from_le_bytes([10, 1]));
            let low = _mm256_maddubs_epi16(_mm256_subs_epu8(low, zero_digit), weights);
            let high = _mm256_maddubs_epi16(_mm256_subs_epu8(high, zero_digit), weights);
            let hundreds = _mm256_andnot_si256(is_short, _mm256_set1_epi16(100));
            _mm256_add_epi16(low, _mm256_mullo_epi16(high, hundreds))
        }
    }

    /// One bit for each pair of bytes, set unless both are digits.
    #[inline(always)]
    fn pairs_with_end(self, block: &[u8; BLOCK]) -> u32 {
        let digits = [
            self.members(array_at(block, 0), &ByteClass::DIGIT),
            self.members(array_at(block, VECTOR), &ByteClass::DIGIT),
        ];
        // SAFETY: `self` proves AVX2.
        unsafe {
            let both = self.equal_lanes(digits, [_mm256_set1_epi8(-1); 2]);
            !_mm256_movemask_epi8(_mm256_permute4x64_epi64::<SWAP_MIDDLE_QUARTERS>(both)) as u32
        }
    }

    /// Stores the lanes that byte `quarter` of `pairs` chooses, after those of earlier quarters.
    #[inline(always)]
    fn pack(self, lanes: __m128i, pairs: u32, quarter: usize, out: &mut [u16; 32]) {
        let chosen = self.load_lane(&PACK_LANES[usize::from((pairs >> (8 * quarter)) as u8)]);
        let earlier = (pairs & !(u32::MAX << (8 * quarter))).count_ones() as usize;
        let place = &mut out[earlier..earlier + 8];
        // SAFETY: `self` proves AVX2, `place` is 128 bits long, and any alignment will do.
        unsafe { _mm_storeu_si128(place.as_mut_ptr().cast(), _mm_shuffle_epi8(lanes, chosen)) }
    }
}

impl Kernel for Avx2 {
    const NAME: &'static str = "avx2";

    #[inline(never)]
    fn run<T>(self, job: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<T>(job: impl FnOnce() -> T) -> T {
            job()
        }
        // SAFETY: `self` comes from `detect`, which found each of these features.
        unsafe { enabled(job) }
    }

    #[inline(always)]
    fn mask(self, block: &[u8; BLOCK], class: &ByteClass) -> u64 {
        let low = self.members(array_at(block, 0), class);
        let high = self.members(array_at(block, VECTOR), class);
        // SAFETY: `self` proves AVX2.
        let (low, high) = unsafe { (_mm256_movemask_epi8(low), _mm256_movemask_epi8(high)) };
        u64::from(low as u32) + (u64::from(high as u32) << VECTOR)
    }

    #[inline(always)]
    fn numbers(self, window: &[u8; MAX_DIGITS + BLOCK], out: &mut [u16; BLOCK / 2]) {
        let pairs = self.pairs_with_end(array_at(window, MAX_DIGITS));
        for half in 0..2 {
            let numbers = self.numbers_by_pair(array_at(window, half * VECTOR));
            // SAFETY: `self` proves AVX2.
            let (low, high) = unsafe {
                (_mm256_castsi256_si128(numbers), _mm256_extracti128_si256::<1>(numbers))
            };
            self.pack(low, pairs, 2 * half, out);
            self.pack(high, pairs, 2 * half + 1, out);
        }
    }

    #[inline(always)]
    fn avx2(self) -> Option<Self> {
        Some(self)
    }

    #[inline(always)]
    fn prefetch<T>(self, items: &[T], at: usize) {
        // SAFETY: a prefetch reads nothing and cannot fault, whatever its address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().wrapping_add(at).cast()) }
    }
}
