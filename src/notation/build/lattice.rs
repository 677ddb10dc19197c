//! The values that a field's set or parity leaves it, numbered without gaps.

use crate::notation::domain::Domain;
use crate::notation::interval::Interval;
use crate::notation::model::{Law, Model, VarId};

#[derive(Clone, Debug)]
pub(in crate::notation) enum Lattice {
    Every,
    /// The remainder by 2.
    Parity(i128),
    Set(Vec<Interval>),
}

impl Lattice {
    pub(super) fn of(model: &Model, var: VarId) -> Self {
        let parity = model.laws().find_map(|law| match *law {
            Law::Parity { var: own, is_odd } if own == var => Some(i128::from(is_odd)),
            _ => None,
        });
        match &model.vars[var].domain {
            Domain::Set(set) if set.ranges.len() > 1 => Self::Set(set.ranges.clone()),
            _ => parity.map_or(Self::Every, Self::Parity),
        }
    }

    /// The number of the greatest member that is at most `value`.
    pub(in crate::notation) fn index(&self, value: i128) -> i128 {
        match self {
            Self::Every => value,
            Self::Parity(remainder) => (value - remainder) >> 1,
            Self::Set(ranges) => {
                ranges.iter().map(|it| (it.hi.min(value) - it.lo + 1).max(0)).sum::<i128>() - 1
            }
        }
    }

    pub(in crate::notation) fn member(&self, mut index: i128) -> i128 {
        match self {
            Self::Every => index,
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
    pub(super) fn snap(&self, target: i128, range: Interval) -> Option<i128> {
        if let Self::Every = self {
            return (!range.is_empty()).then(|| range.nearest(target));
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
        let mut below = indices.lo - 1;
        for (left, (index, place)) in (0..order.len() as i128).rev().zip(order) {
            below = index.max(below + 1).min(indices.hi - left);
            values[place] = self.member(below.max(indices.lo));
        }
    }
}
