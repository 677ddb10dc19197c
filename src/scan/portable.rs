//! The kernel for any CPU: safe code that the compiler vectorises where it can.

use super::{BLOCK, ByteClass, Kernel, MAX_DIGITS, array_at, short_number, take_first};

/// The cell of an unsolved problem. Taking a solved one from it leaves [`PLUS_BIT`] alone.
pub(super) const MINUS_CELL: u16 = u16::from_le_bytes(*b" -");
pub(super) const PLUS_BIT: u16 = MINUS_CELL - u16::from_le_bytes(*b" +");

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl Kernel for Portable {
    const NAME: &'static str = "portable";

    #[inline(always)]
    fn run<T>(self, job: impl FnOnce() -> T) -> T {
        job()
    }

    #[inline(always)]
    fn mask(self, block: &[u8; BLOCK], class: &ByteClass) -> u64 {
        /// Moves the low bit of each of eight bytes into the top byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let mut members = [0; BLOCK];
        for (member, &byte) in members.iter_mut().zip(block) {
            *member = u8::from(class.contains(byte));
        }
        members.as_chunks().0.iter().rfold(0, |mask, &eight| {
            (mask << 8) + (u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56)
        })
    }

    #[inline(always)]
    fn numbers(self, window: &[u8; MAX_DIGITS + BLOCK], mut ends: u64, out: &mut [u16; BLOCK / 2]) {
        for number in out.iter_mut().take(ends.count_ones() as usize) {
            let four = u32::from_le_bytes(*array_at(window, take_first(&mut ends) % BLOCK));
            // Digits have bit 4 and a space has not; the last digit is the highest byte.
            let digits = (!four & 0x1010_1010).leading_zeros() as usize / 8;
            let number_alone = four.unbounded_shr(8 * (MAX_DIGITS - digits) as u32);
            *number = short_number(&number_alone.to_le_bytes(), digits) as u16;
        }
    }

    #[inline(always)]
    fn count_plus(self, cells: &[[u8; 2]], counts: &mut [u16]) -> bool {
        let mut seen = 0;
        for (count, &cell) in counts.iter_mut().zip(cells) {
            let difference = MINUS_CELL.wrapping_sub(u16::from_le_bytes(cell));
            seen |= difference;
            *count = count.wrapping_add(difference / PLUS_BIT);
        }
        seen & !PLUS_BIT == 0
    }

    #[inline(always)]
    fn prefetch(self, _text: &[u8], _at: usize) {}
}
