//! The kernel for any CPU: safe code that the compiler vectorises where it can.

use super::{
    BLOCK, ByteClass, CHUNK, Chunk, Kernel, LANES, MAX_DIGITS, Seed, Word, array_at, short_number,
    take_first,
};

/// The cell of an unsolved problem. Taking a solved one from it leaves [`PLUS_BIT`] alone.
pub(super) const MINUS_CELL: u16 = u16::from_le_bytes(*b" -");
pub(super) const PLUS_BIT: u16 = MINUS_CELL - u16::from_le_bytes(*b" +");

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
    fn distance(self, ours: &[u16], theirs: &[u16]) -> (u32, u16) {
        ours.iter().zip(theirs).fold((0, 0), |(sum, greatest), (&ours, &theirs)| {
            (sum.wrapping_add(ours.abs_diff(theirs).into()), greatest.max(ours))
        })
    }

    #[inline(always)]
    fn prints(self, window: &Chunk, starts: &[u16; 9], seed: &Seed) -> [u16; 8] {
        std::array::from_fn(|word| {
            let len = starts[word + 1].wrapping_sub(starts[word]).wrapping_sub(1);
            Word::new(array_at(window, usize::from(starts[word]) % CHUNK), len.into()).print(seed)
        })
    }

    #[inline(always)]
    fn among(self, prints: &[u16; LANES], wanted: &[u16]) -> u32 {
        let mut found = [false; LANES];
        for wanted in wanted {
            for (found, print) in found.iter_mut().zip(prints) {
                *found |= print == wanted;
            }
        }
        bits(&found) as u32
    }

    #[inline(always)]
    fn look_back<const REACH: usize>(self, prints: &[u16; 2 * LANES]) -> [u8; LANES] {
        let mut nearest = [u8::MAX; LANES];
        for back in (1..=REACH).rev() {
            let pairs = prints[LANES..].iter().zip(&prints[LANES - back..]);
            for (nearest, (ours, theirs)) in nearest.iter_mut().zip(pairs) {
                *nearest = if ours == theirs { back as u8 } else { *nearest };
            }
        }
        nearest
    }

    #[inline(always)]
    fn at_most_position(self, values: &[u8; LANES]) -> u32 {
        bits::<LANES>(&std::array::from_fn(|position| values[position] <= position as u8)) as u32
    }

    #[inline(always)]
    fn prefetch<T>(self, _items: &[T], _at: usize) {}
}

#[inline(always)]
fn bits<const N: usize>(flags: &[bool; N]) -> u64 {
    /// Moves the low bit of each of eight bytes into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    flags.as_chunks().0.iter().rfold(0, |mask, eight| {
        (mask << 8) + (u64::from_le_bytes(eight.map(u8::from)).wrapping_mul(GATHER) >> 56)
    })
}
