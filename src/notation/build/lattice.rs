//! The values that a field's set, parity or structure leaves it, numbered without gaps.

use crate::notation::domain::Domain;
use crate::notation::interval::Interval;
use crate::notation::model::{Law, Model, Rule, VarId};
use crate::notation::structures::{divisors, primes};

#[derive(Clone, Debug)]
pub(in crate::notation) enum Lattice {
    Every,
    /// The remainder by 2.
    Parity(i128),
    Set(Vec<Interval>),
    /// These are too many to number, so every integer has a number, and only `snap` and `spread` know them.
    Primes,
}

impl Lattice {
    pub(super) fn of(model: &Model, var: VarId) -> Self {
        let of_law = |rule: &Rule| match rule.law {
            Law::Parity { var: own, is_odd } if own == var => Some(Self::Parity(is_odd.into())),
            Law::Prime(own) if own == var => Some(Self::Primes),
            Law::Power { var: own, base } if own == var => {
                Some(Self::Set(divisors::draw::powers(base)))
            }
            _ => None,
        };
        // The sparsest is the one that trying neighbours would not find.
        let sparsest = model
            .rules
            .iter()
            .chain(&model.implied)
            .filter_map(of_law)
            .min_by_key(|it| matches!(it, Self::Parity(_)));
        match &model.vars[var].domain {
            Domain::Set(set) if set.ranges.len() > 1 => Self::Set(set.ranges.clone()),
            _ => sparsest.unwrap_or(Self::Every),
        }
    }

    /// The number of the greatest member that is at most `value`.
    pub(in crate::notation) fn index(&self, value: i128) -> i128 {
        match self {
            Self::Every | Self::Primes => value,
            Self::Parity(remainder) => (value - remainder) >> 1,
            Self::Set(ranges) => {
                ranges.iter().map(|it| (it.hi.min(value) - it.lo + 1).max(0)).sum::<i128>() - 1
            }
        }
    }

    pub(in crate::notation) fn member(&self, mut index: i128) -> i128 {
        match self {
            Self::Every | Self::Primes => index,
            Self::Parity(remainder) => index * 2 + remainder,
            Self::Set(ranges) => {
                for range in &ranges[..ranges.len() - 1] {
                    if index <= range.hi - range.lo {
                        return range.lo + index;
                    }
                    index -= range.hi - range.lo + 1;
                }
                ranges[ranges.len() - 1].lo + index
            }
        }
    }

    /// The numbers of the members within `range`.
    pub(in crate::notation) fn indices(&self, range: Interval) -> Interval {
        Interval::new(self.index(range.lo - 1) + 1, self.index(range.hi))
    }

    /// A member within `range` next to `target`, if there is one.
    #[inline]
    pub(in crate::notation) fn snap(&self, target: i128, range: Interval) -> Option<i128> {
        match self {
            _ if range.is_empty() => return None,
            Self::Every => return Some(range.nearest(target)),
            Self::Primes => return primes::draw::prime_near(target, range),
            _ => {}
        }
        let indices = self.indices(range);
        (!indices.is_empty())
            .then(|| self.member(indices.nearest(self.index(range.nearest(target)))))
    }

    /// Makes `values` distinct members within `range`, moving each as little as their order allows.
    pub(super) fn spread(&self, values: &mut [i128], range: Interval) {
        let indices = self.indices(range);
        let mut order: Vec<(i128, usize)> =
            values.iter().map(|&value| self.index(range.nearest(value))).zip(0..).collect();
        order.sort_unstable();
        if let Self::Primes = self {
            let mut rising: Vec<i128> = order.iter().map(|it| it.0).collect();
            primes::draw::spread(&mut rising, range);
            return order
                .into_iter()
                .zip(rising)
                .for_each(|((_, place), prime)| values[place] = prime);
        }
        let mut below = indices.lo - 1;
        for (left, (index, place)) in (0..order.len() as i128).rev().zip(order) {
            below = index.max(below + 1).min(indices.hi - left);
            values[place] = self.member(below.max(indices.lo));
        }
    }
}
