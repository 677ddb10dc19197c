//! The source of randomness for shapes, leaning toward boundaries and ties.

use std::ops::RangeInclusive;

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

use super::Size;

/// Seeded randomness for a [`Shape`](crate::Shape).
///
/// A seed gives the same draws on every platform within one version of twincheck. Under a fuzzer,
/// draws come from its bytes first, so that a small mutation makes a small change to the case.
///
/// The methods panic on an empty range or list, which is reported as the shape's fault.
#[derive(Debug)]
pub struct Gen {
    size: Size,
    seed: u64,
    chosen: std::vec::IntoIter<u8>,
    rng: ChaCha8Rng,
}

impl Gen {
    pub(crate) fn new(size: Size, seed: u64, chosen: &[u8]) -> Self {
        Self {
            size,
            seed,
            chosen: Vec::from(chosen).into_iter(),
            rng: ChaCha8Rng::seed_from_u64(seed),
        }
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed
    }

    /// The size that was asked for.
    pub fn size(&self) -> Size {
        self.size
    }

    /// A number of records that suits the size, within the statement's `limits`.
    pub fn count(&mut self, limits: RangeInclusive<usize>) -> usize {
        let (floor, limit) = limits.into_inner();
        let (least, most) = self.size.counts().into_inner();
        let most = most.clamp(floor, limit);
        // A low limit leaves a size no counts of its own, so it shares the upper half.
        let least = if self.size == Size::Max { most } else { least.min(most / 2 + 1) };
        let counts = least.clamp(floor, most)..=most;
        if self.size >= Size::Medium { self.edgy(counts) } else { self.int(counts) }
    }

    /// Any value of `range`, all equally likely. `T` is any integer type of up to 64 bits.
    pub fn int<T: TryFrom<i128> + TryInto<i128>>(&mut self, range: RangeInclusive<T>) -> T {
        let (least, most) = widen(range);
        narrow(least + i128::from(self.up_to((most - least) as u64)))
    }

    /// A value of `range`, most often at or next to an end, zero, or a power of two or ten.
    pub fn edgy<T: TryFrom<i128> + TryInto<i128>>(&mut self, range: RangeInclusive<T>) -> T {
        let (least, most) = widen(range);
        let reach = least.abs().max(most.abs()).max(1);
        let sign = if least < 0 && self.chance(50) { -1 } else { 1 };
        let edge = match self.up_to(7) {
            0 => least,
            1 | 2 => most,
            3 | 4 => sign << self.int(least.max(1).ilog2()..=reach.ilog2()),
            5 => sign * 10_i128.pow(self.int(0..=reach.ilog10() + 1)) / 10,
            _ => self.int(least..=most),
        };
        let value = edge + *self.pick(&[-1, 0, 0, 1]);
        let is_near = (least - 1..=most + 1).contains(&value);
        narrow(if is_near { value.clamp(least, most) } else { self.int(least..=most) })
    }

    /// `count` values of `range`, drawn from so few that many are equal.
    pub fn ties<T>(&mut self, count: usize, range: RangeInclusive<T>) -> Vec<T>
    where
        T: TryFrom<i128> + TryInto<i128> + Copy,
    {
        let few: Vec<T> = (0..self.int(1..=3)).map(|_| self.edgy(range.clone())).collect();
        (0..count).map(|_| *self.pick(&few)).collect()
    }

    /// True `percent` times in a hundred.
    pub fn chance(&mut self, percent: u32) -> bool {
        self.up_to(99) < u64::from(percent)
    }

    /// One of `items`.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        let last = items.len().checked_sub(1).expect("`pick` needs at least one item");
        &items[self.int(0..=last)]
    }

    /// Puts `items` in random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.int(0..=last));
        }
    }

    /// The reduction is ours, so that no update of `rand` changes what a seed gives.
    #[inline]
    pub(crate) fn up_to(&mut self, most: u64) -> u64 {
        let choices = u128::from(most) + 1;
        if self.chosen.len() > 0 {
            let bytes = self.chosen.by_ref().take(most.max(1).ilog2() as usize / 8 + 1);
            return (bytes.fold(0, |value, byte| value * 256 + u128::from(byte)) % choices) as u64;
        }
        ((u128::from(self.rng.next_u64()) * choices) >> 64) as u64
    }
}

fn widen<T: TryInto<i128>>(range: RangeInclusive<T>) -> (i128, i128) {
    let (least, most) = range.into_inner();
    match (least.try_into(), most.try_into()) {
        (Ok(least), Ok(most)) if least <= most && most.abs_diff(least) <= u64::MAX.into() => {
            (least, most)
        }
        _ => panic!("a range to draw from is empty, or wider than 64 bits"),
    }
}

fn narrow<T: TryFrom<i128>>(value: i128) -> T {
    T::try_from(value).ok().expect("a value between two of a type is of that type")
}
