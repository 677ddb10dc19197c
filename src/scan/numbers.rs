//! Decimal numbers, several digits or several numbers at a time.

use super::{
    BLOCK, ByteClass, Cursor, Kernel, MAX_DIGITS, PREFETCH_AHEAD, Padded, array_at, through_first,
};

/// The value of the first `len` bytes of `window`, if they are 1 to 4 digits.
#[inline(always)]
pub(crate) fn short_number(window: &[u8; 4], len: usize) -> u32 {
    let digits =
        u32::from_le_bytes(*window).wrapping_shl((len as u32).wrapping_mul(8).wrapping_neg());
    let pairs = (digits & 0x0F0F_0F0F).wrapping_mul(10 * 256 + 1) >> 8;
    (pairs & 0x00FF_00FF).wrapping_mul(100 * 65536 + 1) >> 16
}

/// The value of the first `len` bytes of `window`, if they are 1 to 12 digits.
#[inline(always)]
pub(crate) fn long_number(window: &[u8; 16], len: usize) -> u64 {
    let digits =
        u128::from_le_bytes(*window).wrapping_shl((len as u32).wrapping_mul(8).wrapping_neg());
    let digits = digits.to_le_bytes();
    let group = |at| u64::from(short_number(array_at(&digits, at), 4));
    group(4) * 100_000_000 + group(8) * 10_000 + group(12)
}

/// How many digits `window` starts with.
#[inline(always)]
pub(crate) fn leading_digits(window: &[u8; 16]) -> usize {
    const EACH: u128 = u128::MAX / 255;
    // A byte that is no digit gets its top bit. Only such a byte can carry into the next.
    let offsets = u128::from_le_bytes(*window) ^ (EACH * u128::from(b'0'));
    ((offsets.wrapping_add(EACH * (128 - 10)) | offsets) & (EACH * 128)).trailing_zeros() as usize
        / 8
}

/// A buffer for lines that each hold the same number of numbers below 65,536.
#[derive(Debug)]
pub(crate) struct NumberRow {
    /// The numbers, and room for what a kernel writes past the last.
    buffer: Vec<u16>,
    len: usize,
}

impl NumberRow {
    pub(crate) fn new(len: usize) -> Self {
        Self { buffer: vec![0; len + BLOCK / 2], len }
    }

    /// Reads the numbers from `start`, which follows a space and three more bytes, to the line's
    /// end. Returns them, and where the next line starts.
    #[inline(always)]
    pub(crate) fn read(
        &mut self,
        kernel: impl Kernel,
        text: &Padded<'_>,
        start: usize,
    ) -> Option<(&[u16], usize)> {
        let next = match kernel.run(
            #[inline(always)]
            || self.read_blocks(kernel, text, start),
        ) {
            Some(next) => next,
            None => self.read_bytes(Cursor::new(text.bytes(), start))?,
        };
        Some((&self.buffer[..self.len], next))
    }

    /// Declines a line that is wrong, and also one with a number of five digits or more.
    #[inline(always)]
    pub(super) fn read_blocks(
        &mut self,
        kernel: impl Kernel,
        text: &Padded<'_>,
        start: usize,
    ) -> Option<usize> {
        let (mut room, mut at) = (&mut self.buffer[..], start);
        let (mut earlier_digits, mut earlier_pairs, mut faults) = (0_u64, 0_u64, 0);
        loop {
            let window = text.window(at - MAX_DIGITS);
            kernel.prefetch(window, PREFETCH_AHEAD);
            let block = array_at(window, MAX_DIGITS);
            let digits = kernel.mask(block, &ByteClass::DIGIT);
            let stops = !(digits | kernel.mask(block, &ByteClass::SPACE));
            let in_line = through_first(stops);
            let ends = !digits & in_line;

            // A fifth digit ends a pair of digits, after another pair, after one more digit.
            let after_digit = digits << 1 | earlier_digits >> 63;
            let pairs = digits & after_digit;
            let after_pair = pairs << 2 | earlier_pairs >> 62;
            let fifth_digits = pairs & after_pair & (digits << 4 | earlier_digits >> 60);
            faults |= (ends & !after_digit) | (fifth_digits & in_line);

            kernel.numbers(window, room.first_chunk_mut()?);
            room = room.get_mut(ends.count_ones() as usize..)?;
            if stops != 0 {
                let stop = stops.trailing_zeros() as usize;
                let is_right = faults == 0 && room.len() == BLOCK / 2 && block[stop] == b'\n';
                return is_right.then_some(at + stop + 1);
            }
            (at, earlier_digits, earlier_pairs) = (at + BLOCK, digits, pairs);
        }
    }

    #[cold]
    fn read_bytes(&mut self, mut cursor: Cursor<'_>) -> Option<usize> {
        let (last, others) = self.buffer[..self.len].split_last_mut()?;
        for number in others {
            *number = cursor.number(0..=u16::MAX, b' ')?;
        }
        *last = cursor.number(0..=u16::MAX, b'\n')?;
        Some(cursor.at)
    }
}
