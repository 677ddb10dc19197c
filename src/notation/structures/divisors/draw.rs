//! The values that divide a number, that a number divides, or that are its powers.

use crate::notation::interval::{Interval, gcd};

/// All the rows of a repetition together try so many factors, and one row at most so many. What is left
/// of a number is taken for a prime, so a few of its divisors may be missed.
const TRIALS: usize = 8 << 20;
const MOST_TRIALS: usize = 1 << 16;

pub(in crate::notation) fn powers(base: i128) -> Vec<Interval> {
    std::iter::successors(Some(1), |it: &i128| it.checked_mul(base)).map(Interval::point).collect()
}

/// Divisors of a positive number within `range`, for one of so many rows.
pub(in crate::notation) fn divisors(mut number: i128, range: Interval, rows: usize) -> Vec<i128> {
    let mut found = vec![1];
    let mut take_out = |number: &mut i128, prime: i128| {
        let without = found.len();
        while *number % prime == 0 {
            *number /= prime;
            let multiples = found[found.len() - without..].iter().map(|it| it * prime);
            found.extend(multiples.collect::<Vec<_>>());
        }
    };
    for factor in (2..).take((TRIALS / rows.max(1)).min(MOST_TRIALS)) {
        if factor * factor > number {
            break;
        }
        take_out(&mut number, factor);
    }
    if let rest @ 2.. = number {
        take_out(&mut number, rest);
    }
    found.retain(|&it| range.contains(it));
    found
}

/// The numbers that leave one remainder.
#[derive(Clone, Copy)]
pub(in crate::notation) struct Residue {
    pub(in crate::notation) modulus: i128,
    pub(in crate::notation) remainder: i128,
}

impl Residue {
    /// Those of both, where their remainders are alike. Else they are the other's.
    pub(in crate::notation) fn and(self, other: Self) -> Self {
        let both = (self.modulus / gcd(self.modulus, other.modulus)).checked_mul(other.modulus);
        both.filter(|_| self.remainder == other.remainder)
            .map_or(other, |modulus| Self { modulus, ..self })
    }

    /// The member of `range` that is nearest to `target`.
    pub(in crate::notation) fn nearest(self, target: i128, range: Interval) -> Option<i128> {
        let below =
            target.checked_sub(target.checked_sub(self.remainder)?.rem_euclid(self.modulus))?;
        let members = [Some(below), below.checked_add(self.modulus)].into_iter().flatten();
        members.filter(|&it| range.contains(it)).min_by_key(|it| it.abs_diff(target))
    }
}
