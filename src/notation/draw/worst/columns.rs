//! Sequences of numbers that make sorts, search trees, stacks and disjoint sets slow.

use super::hash_tables;
use crate::notation::draw::Sampler;
use crate::notation::draw::special::Family;
use crate::notation::interval::Interval;

#[derive(Clone, Copy)]
enum Column {
    Random,
    Equal,
    /// All equal but the first or the last.
    Outlier,
    Alternating,
    Rising,
    Falling,
    /// Rising or falling several times over.
    Sweeps,
    /// Up and then down, or the other way; or from both ends by turns.
    Folded,
    QuicksortKiller,
    BucketCollisions,
    ProbeCollisions,
    /// A run of consecutive keys, and then over and over the last, or one with the first's low bits.
    Clustered,
    /// Multiples of a power of two, which share the bits that a simple table looks at.
    Strided,
    /// Primes, numbers with many divisors, or powers.
    Special,
}

const COLUMNS: [Column; 16] = {
    use Column::*;
    [
        Rising,
        Equal,
        Falling,
        BucketCollisions,
        Folded,
        Random,
        QuicksortKiller,
        ProbeCollisions,
        Equal,
        Rising,
        Sweeps,
        Outlier,
        Special,
        Strided,
        Clustered,
        Alternating,
    ]
};

impl Sampler<'_> {
    pub(super) fn worst_column(&mut self, count: usize, range: Interval) -> Vec<i128> {
        let (last, plain) = (count - 1, range.nearest(range.lo.max(0)));
        let ends = [range.hi, range.lo, range.hi, plain, range.nearest(plain + 1)];
        let ranks: Vec<usize> = match COLUMNS[self.decide_kind(COLUMNS.len())] {
            Column::Random => return (0..count).map(|_| self.uniform(range)).collect(),
            Column::Equal => return vec![self.decide_among(&ends); count],
            Column::Outlier => {
                let (usual, odd) = self.decide_among(&[(range.hi, plain), (plain, range.hi)]);
                let mut values = vec![usual; count];
                values[self.decide_among(&[0, last])] = odd;
                return values;
            }
            Column::Alternating => return (0..count).map(|at| ends[at % 2]).collect(),
            Column::BucketCollisions => {
                return hash_tables::bucket_collisions(
                    count,
                    range,
                    self.decide_among(&[0, 0, 0, 1, 2]),
                );
            }
            Column::ProbeCollisions => {
                return hash_tables::probe_collisions(
                    count,
                    self.decide_among(&[hash_tables::DICT, hash_tables::SET]),
                );
            }
            Column::Clustered => {
                let clash = (1 << range.hi.saturating_sub(1).max(1).ilog2()) + 1;
                let (run, repeated) =
                    (count / 2, self.decide_among(&[clash, clash, count as i128 / 2]));
                return (1..=run as i128).chain(std::iter::repeat(repeated)).take(count).collect();
            }
            Column::Strided => {
                let widest = (range.hi / count as i128).max(1).ilog2();
                let stride =
                    1 << self.decide_among(&[widest, 16, 20, 32]).min(range.hi.max(2).ilog2() - 1);
                let multiples = (range.hi / stride).max(1);
                return (0..count as i128).map(|at| (at % multiples + 1) * stride).collect();
            }
            Column::Special => {
                let family =
                    self.decide_among(&[Family::Prime, Family::Smooth, Family::PowerOfSmallBase]);
                let few: Vec<i128> =
                    (0..count.min(40)).map(|_| self.great(family, range.hi)).collect();
                return (0..count).map(|_| *self.g.pick(&few)).collect();
            }
            Column::Rising => (0..count).collect(),
            Column::Falling => (0..count).rev().collect(),
            Column::Sweeps => {
                let len = count.div_ceil(self.decide_among(&[2, 2, 10, count.isqrt()]));
                let (rises, sweeps) = (self.decide(3) > 0, count.div_ceil(len));
                let rank = |at: usize| (at % len * sweeps + at / len).min(last);
                (0..count).map(|at| if rises { rank(at) } else { last - rank(at) }).collect()
            }
            Column::Folded => {
                let (way, peak) = (self.decide(4), |at: usize| (2 * at).min(2 * (count - at) - 1));
                let rank = |at: usize| match way {
                    0 | 1 => peak(at),
                    2 => last - peak(at),
                    _ => [at / 2, last - at / 2][at % 2],
                };
                (0..count).map(rank).collect()
            }
            Column::QuicksortKiller => match self.decide(3) {
                2 => against_median_of_three(count),
                rounding => against_middle_pivot(count, rounding),
            },
        };
        // Consecutive values from either of the first two, as the ends of a path's edges are; or far apart.
        let widest = ((range.hi - plain) / count as i128).max(1);
        let (first, step) = self.decide_among(&[(plain, 1), (plain + 1, 1), (plain, widest)]);
        let values = (range.hi - plain + 1).min(count as i128);
        ranks.into_iter().map(|rank| first + rank as i128 * values / count as i128 * step).collect()
    }
}

/// Each partition finds the greatest of its values in the middle, which is rounded down or up.
fn against_middle_pivot(count: usize, rounding: usize) -> Vec<usize> {
    let mut ranks: Vec<usize> = (0..count).collect();
    (2..count).for_each(|at| ranks.swap(at, (at + rounding) / 2));
    ranks
}

/// Musser's sequence: the median of the first, middle and last value is always the second least.
fn against_median_of_three(count: usize) -> Vec<usize> {
    let half = count / 4 * 2;
    let first_half = (0..half).map(|at| if at % 2 == 0 { at } else { half + at - 1 });
    first_half.chain((0..half).map(|at| 2 * at + 1)).chain(2 * half..count).collect()
}
