//! A column that is only read and checked, in as few bytes as its field's limits allow.

use super::data::{ABSENT, Cells, Column};
use super::interval::Interval;

#[derive(Debug)]
pub(crate) struct NarrowColumn<'a> {
    /// Values are kept as distances from this, which is one below the lower limit. 0 means `ABSENT`.
    base: i128,
    distances: Distances,
    /// Words stay in the input, and are known by where they start.
    input: &'a [u8],
    word_starts: Vec<u32>,
}

#[derive(Debug)]
enum Distances {
    Bits8(Vec<u8>),
    Bits16(Vec<u16>),
    Bits32(Vec<u32>),
    Bits64(Vec<u64>),
    Bits128(Vec<u128>),
}

macro_rules! with_vec {
    ($distances:expr, |$vec:ident| $body:expr) => {
        match $distances {
            Distances::Bits8($vec) => $body,
            Distances::Bits16($vec) => $body,
            Distances::Bits32($vec) => $body,
            Distances::Bits64($vec) => $body,
            Distances::Bits128($vec) => $body,
        }
    };
}

impl<'a> NarrowColumn<'a> {
    pub(super) fn new(limits: Interval, input: &'a [u8]) -> Self {
        let base = limits.lo.saturating_sub(1);
        let distances = match limits.hi.abs_diff(base).max(1).ilog2() {
            ..8 => Distances::Bits8(Vec::new()),
            8..16 => Distances::Bits16(Vec::new()),
            16..32 => Distances::Bits32(Vec::new()),
            32..64 => Distances::Bits64(Vec::new()),
            _ => Distances::Bits128(Vec::new()),
        };
        Self { base, distances, input, word_starts: Vec::new() }
    }

    #[inline(always)]
    fn push_distance(&mut self, distance: u128) {
        with_vec!(&mut self.distances, |vec| vec.push(distance as _));
    }

    pub(super) fn has_same_values(&self, other: &Column) -> bool {
        let is_word = !self.word_starts.is_empty();
        let is_same = |(row, &value): (usize, &i128)| {
            self.value(row) == value
                && (!is_word || value == ABSENT || self.word(row) == other.word(row))
        };
        self.len() == other.len() && other.values.iter().enumerate().all(is_same)
    }
}

#[allow(clippy::useless_conversion, reason = "one of the widths needs none")]
impl Cells for NarrowColumn<'_> {
    fn len(&self) -> usize {
        with_vec!(&self.distances, |vec| vec.len())
    }

    #[inline(always)]
    fn value(&self, row: usize) -> i128 {
        match with_vec!(&self.distances, |vec| u128::from(vec[row])) {
            0 => ABSENT,
            distance => self.base.wrapping_add_unsigned(distance),
        }
    }

    #[inline]
    fn word(&self, row: usize) -> &[u8] {
        &self.input[self.word_starts[row] as usize..][..self.value(row).max(0) as usize]
    }

    fn hull(&self) -> Option<Interval> {
        let (least, most) = with_vec!(&self.distances, |vec| {
            // Subtracting 1 wraps an absent value to the greatest, so `min` skips it.
            let least = vec.iter().map(|it| it.wrapping_sub(1)).min()?.checked_add(1)?;
            (u128::from(least), u128::from(vec.iter().copied().max()?))
        });
        Some(Interval::new(
            self.base.wrapping_add_unsigned(least),
            self.base.wrapping_add_unsigned(most),
        ))
    }

    #[inline(always)]
    fn push(&mut self, value: i128) {
        self.push_distance(value.wrapping_sub(self.base) as u128);
    }

    #[inline]
    fn push_token(&mut self, word: &[u8], start: usize) {
        self.push(word.len() as i128);
        self.word_starts.push(start as u32);
    }

    #[inline]
    fn push_absent(&mut self, is_word: bool) {
        self.push_distance(0);
        self.word_starts.extend(is_word.then_some(0));
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    #[test]
    fn both_limits_and_an_absent_value_come_back_at_the_edge_of_each_width() {
        for (bits, lo) in [8, 16, 32, 64, 126].into_iter().flat_map(|it| [(it, -7), (it, 1 << 100)])
        {
            for hi in (-3..=0).map(|step| lo + (1 << bits) + step) {
                let mut column = NarrowColumn::new(Interval::new(lo, hi), b"");
                column.push_absent(false);
                assert_eq!(column.hull(), None);
                column.push(hi);
                column.push(lo);
                assert_eq!([0, 1, 2].map(|row| column.value(row)), [ABSENT, hi, lo]);
                assert_eq!(column.hull(), Some(Interval::new(lo, hi)));
            }
        }
    }
}
