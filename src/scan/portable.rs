//! The kernel for any CPU: safe code that the compiler vectorises where it can.

use super::{BLOCK, ByteClass, Kernel, MAX_DIGITS, array_at, bits, short_number, take_first};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl Kernel for Portable {
    const NAME: &'static str = "portable";

    #[inline(never)]
    fn run<T>(self, job: impl FnOnce() -> T) -> T {
        job()
    }

    #[inline(always)]
    fn mask(self, block: &[u8; BLOCK], class: &ByteClass) -> u64 {
        let mut members = [false; BLOCK];
        for (member, &byte) in members.iter_mut().zip(block) {
            *member = class.contains(byte);
        }
        bits(&members)
    }

    #[inline(always)]
    fn numbers(self, window: &[u8; MAX_DIGITS + BLOCK], out: &mut [u16; BLOCK / 2]) {
        let mut ends = !self.mask(array_at(window, MAX_DIGITS), &ByteClass::DIGIT);
        for number in out.iter_mut().take(ends.count_ones() as usize) {
            let four = u32::from_le_bytes(*array_at(window, take_first(&mut ends) % BLOCK));
            // Digits have bit 4 and a space has not; the last digit is the highest byte.
            let digits = (!four & 0x1010_1010).leading_zeros() as usize / 8;
            let number_alone = four.unbounded_shr(8 * (MAX_DIGITS - digits) as u32);
            *number = short_number(&number_alone.to_le_bytes(), digits) as u16;
        }
    }

    #[inline(always)]
    fn prefetch<T>(self, _items: &[T], _at: usize) {}
}
