//! The kernel for x86-64 with AVX-512: a whole block to a vector, compared straight into a mask, and
//! packed by one instruction. The rest is as in the AVX2 kernel, where it is explained.
#![allow(unsafe_code, reason = "vector loads and instructions")]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::avx2::{Avx2, BY_HIGH_NIBBLE};
pub(crate) use super::kernel::Avx512;
use super::{BLOCK, ByteClass, Kernel, MAX_DIGITS, array_at};

impl Avx512 {
    #[inline(always)]
    fn load(self, bytes: &[u8; BLOCK]) -> __m512i {
        self.load_as(bytes)
    }

    #[inline(always)]
    pub(crate) fn load_as<T: Into<u64>, const N: usize>(self, integers: &[T; N]) -> __m512i {
        const { assert!(size_of::<[T; N]>() == BLOCK) };
        // SAFETY: `self` proves AVX-512, the integers fill one vector, and any alignment will do.
        unsafe { _mm512_loadu_si512(integers.as_ptr().cast()) }
    }
}

impl Kernel for Avx512 {
    const NAME: &'static str = "avx512";

    #[inline(never)]
    fn run<T>(self, job: impl FnOnce() -> T) -> T {
        #[target_feature(
            enable = "avx512f,avx512bw,avx512vbmi,avx512vbmi2,avx2,bmi1,bmi2,lzcnt,popcnt"
        )]
        fn enabled<T>(job: impl FnOnce() -> T) -> T {
            job()
        }
        // SAFETY: `self` comes from `detect`, which found each of these features.
        unsafe { enabled(job) }
    }

    #[inline(always)]
    fn mask(self, block: &[u8; BLOCK], class: &ByteClass) -> u64 {
        let bytes = self.load(block);
        // SAFETY: `self` proves AVX-512.
        unsafe {
            if let [(first, last)] = *class.ranges {
                let offsets = _mm512_sub_epi8(bytes, _mm512_set1_epi8(first as i8));
                return _mm512_cmple_epu8_mask(offsets, _mm512_set1_epi8((last - first) as i8));
            }
            let by_low = _mm512_broadcast_i32x4(self.narrower().load_lane(&class.by_low_nibble));
            let by_high = _mm512_broadcast_i32x4(self.narrower().load_lane(&BY_HIGH_NIBBLE));
            let high = _mm512_and_si512(_mm512_srli_epi16::<4>(bytes), _mm512_set1_epi8(7));
            let bit = _mm512_shuffle_epi8(by_high, high);
            _mm512_test_epi8_mask(_mm512_shuffle_epi8(by_low, bytes), bit)
        }
    }

    #[inline(always)]
    fn numbers(self, window: &[u8; MAX_DIGITS + BLOCK], out: &mut [u16; BLOCK / 2]) {
        let lag_1 = self.load(array_at(window, 3));
        let lag_2 = self.load(array_at(window, 2));
        let lag_3 = self.load(array_at(window, 1));
        let lag_4 = self.load(array_at(window, 0));
        let block = self.load(array_at(window, MAX_DIGITS));
        // SAFETY: `self` proves AVX-512, and a vector is 512 plain bits.
        unsafe {
            let zero_digit = _mm512_set1_epi8(b'0' as i8);
            let offsets = _mm512_sub_epi8(block, zero_digit);
            let past_nine = _mm512_subs_epu8(offsets, _mm512_set1_epi8(9));
            let pairs = _mm512_test_epi16_mask(past_nine, past_nine);
            let second_is_digit = _mm512_set1_epi16(i16::from_le_bytes([0, b'0']));
            let ends_early = _mm512_cmplt_epi16_mask(lag_1, second_is_digit);
            let low = _mm512_mask_blend_epi16(ends_early, lag_1, lag_2);
            let high = _mm512_mask_blend_epi16(ends_early, lag_3, lag_4);
            let tens = _mm512_slli_epi16::<8>(low);
            let is_long = _mm512_cmpge_epi16_mask(_mm512_min_epi16(tens, high), second_is_digit);
            let weights = _mm512_set1_epi16(i16::from_le_bytes([10, 1]));
            let low = _mm512_maddubs_epi16(_mm512_subs_epu8(low, zero_digit), weights);
            let high = _mm512_maddubs_epi16(_mm512_subs_epu8(high, zero_digit), weights);
            let high = _mm512_mullo_epi16(high, _mm512_set1_epi16(100));
            let numbers = _mm512_mask_add_epi16(low, is_long, low, high);
            *out = transmute::<__m512i, [u16; 32]>(_mm512_maskz_compress_epi16(pairs, numbers));
        }
    }

    #[inline(always)]
    fn positions(self, mask: u64, base: u16, out: &mut [u16; BLOCK]) {
        let every = self.load(&std::array::from_fn(|position| position as u8));
        let halves = out.as_chunks_mut().0;
        // SAFETY: `self` proves AVX-512, and a vector is 512 plain bits.
        unsafe {
            let (packed, base) =
                (_mm512_maskz_compress_epi8(mask, every), _mm512_set1_epi16(base as i16));
            let low = _mm512_cvtepu8_epi16(_mm512_castsi512_si256(packed));
            halves[0] = transmute::<__m512i, [u16; 32]>(_mm512_add_epi16(low, base));
            if mask.count_ones() > 32 {
                let high = _mm512_cvtepu8_epi16(_mm512_extracti64x4_epi64::<1>(packed));
                halves[1] = transmute::<__m512i, [u16; 32]>(_mm512_add_epi16(high, base));
            }
        }
    }

    #[inline(always)]
    fn avx512(self) -> Option<Self> {
        Some(self)
    }

    #[inline(always)]
    fn avx2(self) -> Option<Avx2> {
        Some(self.narrower())
    }

    #[inline(always)]
    fn prefetch<T>(self, items: &[T], at: usize) {
        self.narrower().prefetch(items, at);
    }
}
