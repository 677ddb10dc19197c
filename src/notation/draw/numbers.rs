//! Numbers: the style of each field, and where in its range a value lies.

use super::related::Kinship;
use super::styles::{Pattern, Spread, Style};
use super::{Sampler, Strategy};
use crate::notation::build::Lattice;
use crate::notation::data::Data;
use crate::notation::domain::Domain;
use crate::notation::interval::Interval;
use crate::notation::model::{Law, VarId};
use crate::problem::Size;

impl Sampler<'_> {
    pub(super) fn pick_style(&mut self) -> Style {
        use {Pattern::*, Spread::*};
        let small = Small(self.one_of(&[1, 2, 2, 3, 3, 4, 5, 7, 10, 10, 20, 40]));
        let scaled = Small(self.one_of(&[30, 100, 100, 1000, 100_000]));
        let near = self.one_of(&[0, 0, 1, 3, 100]);
        let has_neighbours = matches!(self.kinship, Kinship::Neighbours(..));
        let spread = match self.strategy {
            Strategy::Plainest => return Style::PLAIN,
            Strategy::Uniform => {
                return Style { spread: Uniform, pattern: Free, fineness: u32::MAX };
            }
            Strategy::SmallValues => small,
            Strategy::Ties => {
                let spread =
                    self.one_of(&[small, scaled, Small(20_000), Logarithmic, Ends, Top(0)]);
                return Style {
                    spread,
                    pattern: self.one_of(&[Few(1), Few(1), Free]),
                    fineness: 0,
                };
            }
            // With few things to work on, it is the order of the values that makes a worst case.
            Strategy::Lopsided => {
                let spread = self.one_of(&[Uniform, Uniform, Uniform, Top(near), small]);
                let pattern = self.one_of(&[Sorted, Sorted, Reversed, Reversed, Free]);
                return Style { spread, pattern, fineness: 0 };
            }
            Strategy::Limits => self.one_of(&[
                Top(0),
                Top(0),
                Top(near),
                Top(near),
                Bottom(near),
                Ends,
                Ends,
                Round,
                Uniform,
            ]),
            Strategy::Related => self.one_of(&[Echo, Echo, Echo, small, scaled]),
            Strategy::Literals => self.one_of(&[Dictionary, Dictionary, Dictionary, small]),
            Strategy::Special if has_neighbours => Special,
            Strategy::Special => {
                self.one_of(&[Special, Special, Special, Special, Special, Echo, small])
            }
            Strategy::ManyTests if self.g.chance(60) => small,
            _ => self.one_of(&[
                small,
                small,
                small,
                small,
                scaled,
                scaled,
                Uniform,
                Uniform,
                Logarithmic,
                Logarithmic,
                Ends,
                Top(near),
                Bottom(near),
                Round,
                Echo,
            ]),
        };
        let few = Few(self.g.int(2..=4));
        let pattern = match self.size >= Size::Large {
            _ if self.g.chance(if self.size == Size::Tiny { 70 } else { 45 }) => Free,
            true if self.g.chance(40) => self.one_of(&[Few(1), Outlier, Sorted, Reversed, Steps]),
            _ => self.one_of(&[
                Few(1),
                few,
                few,
                Outlier,
                Sorted,
                Sorted,
                Reversed,
                NearlySorted,
                Periodic,
                Runs,
                Mountain,
                Zigzag,
                Steps,
                Multiples,
            ]),
        };
        let fineness = if matches!(spread, Small(_)) {
            self.one_of(&[0, 0, 1])
        } else {
            self.one_of(&[0, 1, 2, u32::MAX, u32::MAX])
        };
        Style { spread, pattern, fineness }
    }

    fn style(&mut self, var: VarId) -> Style {
        if let Some(style) = self.styles[var] {
            return style;
        }
        let mut style = self.pick_style();
        let is_shared = match self.strategy {
            Strategy::OneStyle => true,
            Strategy::SmallValues | Strategy::ManyTests => self.g.chance(60),
            _ => false,
        };
        if is_shared {
            (style.spread, style.fineness) = (self.shared.spread, self.shared.fineness);
        }
        if self.is_clustered {
            style.pattern = Pattern::Clusters;
        }
        // With no repetition to be large, a size can only mean large values.
        let is_lone = !self.model.is_repeated(self.model.vars[var].scope);
        if self.size == Size::Max
            && is_lone
            && !matches!(self.strategy, Strategy::SmallValues | Strategy::Special)
            && self.g.chance(55)
        {
            style.spread = Spread::Top(self.one_of(&[0, 0, 0, 1, 100]));
        }
        // A threshold at a bound lets every record through to the tie-break.
        if self.strategy == Strategy::Ties && is_lone && self.g.chance(85) {
            style.spread = self.one_of(&[Spread::Bottom(0), Spread::Top(0)]);
        }
        self.styles[var] = Some(style);
        style
    }

    /// Targets for `count` rows of a field: its values, or a word's lengths.
    pub(in crate::notation) fn numbers(
        &mut self,
        var: VarId,
        count: usize,
        range: Interval,
        data: &Data,
        out: &mut Vec<i128>,
    ) {
        out.clear();
        if self.strategy == Strategy::Plainest {
            return out.resize(count, range.nearest(0));
        }
        if self.strategy == Strategy::Worst {
            return self.worst_numbers(var, count, range, out);
        }
        let is_like_size = self.roles.is_extent[var]
            && self.g.chance(match self.strategy {
                Strategy::EachCount => 100,
                Strategy::Limits => 30,
                _ => 70,
            });
        if matches!(self.strategy, Strategy::Literals | Strategy::Special)
            && self.size >= Size::Medium
            && count == 1
            && self.roles.is_size[var]
            && !self.model.is_tests_count(var)
            && self.g.chance(40)
        {
            let sizes =
                Interval::new(range.lo, self.size_within(self.size, range).max(range.nearest(300)));
            let spread = if self.strategy == Strategy::Special {
                Spread::Special
            } else {
                Spread::Dictionary
            };
            return out.push(self.spread(spread, sizes, var, data));
        }
        if self.roles.is_size[var] || is_like_size {
            return self.sizes(var, count, range, out);
        }
        if self.model.laws().any(|law| *law == Law::Parents(var)) {
            return out
                .extend(self.parents(count + 1).into_iter().map(|parent| parent as i128 + 1));
        }
        if self.model.laws().any(|law| *law == Law::Permutation(var)) {
            return out
                .extend(self.permutation(count).into_iter().map(|image| range.lo + image as i128));
        }
        let style = self.style(var);
        let drawn = match style.pattern {
            Pattern::Few(few) => few,
            Pattern::Outlier | Pattern::Steps | Pattern::Multiples => 2,
            Pattern::Periodic => self.g.int(2..=5),
            _ => count,
        };
        for _ in 0..drawn.min(count) {
            out.push(self.number(var, style, range, data));
        }
        if count > 1 {
            self.arrange(style.pattern, count, range, out);
        }
    }

    /// A planned target, or another where its row leaves it no place or has more to relate to.
    #[inline]
    pub(in crate::notation) fn adapted(
        &mut self,
        var: VarId,
        target: i128,
        range: Interval,
        is_retry: bool,
        data: &Data,
    ) -> i128 {
        match self.styles[var] {
            _ if self.roles.is_size[var] => target,
            _ if is_retry => self.uniform(range),
            Some(style)
                if !range.contains(target)
                    || (style.pattern == Pattern::Free
                        && matches!(style.spread, Spread::Echo | Spread::Dictionary)) =>
            {
                self.number(var, style, range, data)
            }
            _ => target,
        }
    }

    #[inline]
    fn number(&mut self, var: VarId, style: Style, range: Interval, data: &Data) -> i128 {
        match &self.model.vars[var].domain {
            // Of powers, nearly any number is nearest to the greatest.
            Domain::Integer if matches!(self.constraints.lattice(var), Lattice::Set(_)) => {
                let lattice = self.constraints.lattice(var);
                match lattice.indices(range) {
                    indices if indices.is_empty() => range.lo,
                    indices => lattice.member(self.spread(style.spread, indices, var, data)),
                }
            }
            Domain::Integer if style.spread == Spread::Uniform => self.uniform(range),
            Domain::Set(set) if set.ranges.len() == 1 && range.hi - range.lo < 8 => {
                self.uniform(range)
            }
            Domain::Set(set) => {
                let lattice = self.constraints.lattice(var);
                let indices = lattice.indices(range);
                let words = indices.meet(Interval::at_least(lattice.index(set.first_word - 1) + 1));
                lattice.member(match style.spread {
                    _ if indices.is_empty() => return range.lo,
                    _ if indices.hi - indices.lo < 8 || indices == words => self.uniform(indices),
                    _ if !words.is_empty() && self.g.chance(25) => self.uniform(words),
                    spread => self.spread(spread, indices, var, data),
                })
            }
            &Domain::Decimal { digits, .. }
                if style.fineness < digits && style.spread != Spread::Echo =>
            {
                let grain = 10_i128.pow(digits - style.fineness);
                let coarse =
                    Interval::new(-(-range.lo).div_euclid(grain), range.hi.div_euclid(grain));
                if coarse.is_empty() {
                    self.uniform(range)
                } else {
                    self.spread(style.spread, coarse, var, data) * grain
                }
            }
            _ => self.spread(style.spread, range, var, data),
        }
    }

    fn signed(&mut self, size: i128, range: Interval) -> i128 {
        if range.lo < 0 && self.g.chance(40) { -size } else { size }
    }

    #[inline(never)]
    fn spread(&mut self, spread: Spread, range: Interval, var: VarId, data: &Data) -> i128 {
        let (plain, most) = (range.nearest(0), range.abs().hi.max(1));
        let around =
            |centre: i128, reach: i128| range.meet(Interval::new(centre - reach, centre + reach));
        let target = match spread {
            Spread::Small(reach) => return self.uniform(around(plain, reach)),
            Spread::Uniform => return self.uniform(range),
            Spread::Top(reach) => return self.uniform(around(range.hi, reach)),
            Spread::Bottom(reach) => return self.uniform(around(range.lo, reach)),
            Spread::Logarithmic => {
                let bits = self.g.int(0..=(range.hi - range.lo).max(1).ilog2());
                return self.uniform(around(plain, 2 << bits));
            }
            Spread::Ends => {
                return range.nearest(self.one_of(&[
                    range.lo,
                    range.lo,
                    range.hi,
                    range.hi,
                    range.lo + 1,
                    range.hi - 1,
                    0,
                ]));
            }
            Spread::Round => {
                let size = match self.g.up_to(6) {
                    0 => 10_i128.pow(self.g.int(0..=most.ilog10())),
                    1 | 2 => self.uniform(Interval::new(0, most.isqrt())).pow(2),
                    3 => {
                        let side = self.uniform(Interval::new(0, (2 * most).isqrt()));
                        side * (side + 1) / 2
                    }
                    _ => 1 << self.g.int(0..=most.ilog2()),
                };
                Some(self.signed(size, range))
            }
            Spread::Special => self.special(var, most).map(|size| self.signed(size, range)),
            Spread::Echo => self.echo(var, most, data),
            Spread::Dictionary => self.literal(var, most, data),
        };
        let is_exact = matches!(self.kinship, Kinship::Neighbours(..));
        let offset = if is_exact { 0 } else { self.one_of(&[-1, 0, 0, 0, 1]) };
        match target.map(|target| target.saturating_add(offset)) {
            Some(target) if range.contains(target) => target,
            _ => self.spread(Spread::Logarithmic, range, var, data),
        }
    }
}
