//! Counts and lengths.

use super::{Sampler, Strategy};
use crate::notation::Format;
use crate::notation::interval::{Interval, root};
use crate::notation::model::{ROOT, VarId};
use crate::problem::Size;

/// A word that cannot be longer than this is a name, and may be at its longest in a tiny case.
const LONGEST_NAME: i128 = 32;

/// Small cases go through the counts below the first number, and medium ones through so many more.
const SMALL_COUNTS: i128 = 17;
const COUNT_PERIOD: u64 = 1_000;
/// One sweep of a search goes up to this count.
const MOST_COUNT_IN_SWEEP: i128 = 300;

impl Format {
    /// How many cases of each size give every small count its turn.
    pub(crate) fn count_turns(&self) -> [usize; Size::ALL.len()] {
        let tests = self.model.fields().find(|&var| self.model.is_tests_count(var));
        let most = match (self.roles.most_count, tests) {
            (0, None) => return Default::default(),
            (0, Some(tests)) => self.model.vars[tests].range.hi,
            (most, _) => most,
        };
        let medium = (most.min(MOST_COUNT_IN_SWEEP) + 1 - SMALL_COUNTS).max(0);
        [0, 2 * SMALL_COUNTS as usize, medium as usize, 0, 0]
    }
}

impl Sampler<'_> {
    /// Targets for a field that sizes something, one for each of `count` rows.
    pub(super) fn sizes(&mut self, var: VarId, count: usize, range: Interval, out: &mut Vec<i128>) {
        if let Some(size) = self.count_in_turn(var, range) {
            return out.resize(count, self.scaled(size, range));
        }
        if self.model.is_tests_count(var) {
            let tests = self.tests(range, !self.model.vars[var].is_unbounded());
            return out.push(self.scaled(tests, range));
        }
        let is_inner = self.model.is_repeated(self.model.vars[var].scope);
        if let Some(size) = self.special_size(var, range) {
            return out.resize(count, self.scaled(size, range));
        }
        // One size is not the size of every field: a long list may hold short words.
        let size = match self.size {
            Size::Max
                if self.strategy == Strategy::Limits || self.strategy == Strategy::Uniform =>
            {
                Size::Max
            }
            Size::Max if !is_inner => Size::Max,
            size if self.g.chance(if is_inner { 45 } else { 12 }) => {
                Size::ALL[self.g.int(0..=size as usize)]
            }
            size => size,
        };
        let top = match size {
            Size::Max if self.roles.shares_bound[var] => {
                let side = root(range.hi.max(0), 2);
                self.one_of(&[range.hi, side, side, side, range.lo.max(2), range.hi / 2])
            }
            _ => self.size_within(size, range),
        };
        let top = self.scaled(top, range);
        let least = if count == 1 || self.g.chance(35) { top } else { range.lo.max(0).min(top) };
        let top = if least < top && size == Size::Tiny { range.nearest(top.max(3)) } else { top };
        for _ in 0..count {
            out.push(self.uniform(Interval::new(least, top)));
        }
    }

    /// The count whose turn it is. Where a file has tests, their number and their sizes take turns.
    fn count_in_turn(&mut self, var: VarId, range: Interval) -> Option<i128> {
        let (model, seed) = (self.model, i128::from(self.g.seed() % COUNT_PERIOD));
        if self.strategy != Strategy::EachCount {
            return None;
        }
        let (count, is_turn_of_tests) = match self.size {
            Size::Small => (seed / 2 % SMALL_COUNTS, seed % 2 == 1),
            _ => (SMALL_COUNTS + seed, self.roles.most_count == 0),
        };
        let count = range.lo + (count - range.lo).rem_euclid(range.hi - range.lo + 1);
        match model.is_tests_count(var) {
            true => Some(if is_turn_of_tests { count } else { 1 }),
            false if is_turn_of_tests && model.test != ROOT => None,
            false if model.is_repeated(model.vars[var].scope) && self.g.chance(60) => None,
            false => Some(count),
        }
    }

    /// One size for every row, where the strategy has a use for it.
    fn special_size(&mut self, var: VarId, range: Interval) -> Option<i128> {
        let is_name = self.model.vars[var].domain.letters().is_some() && range.hi <= LONGEST_NAME;
        match self.strategy {
            Strategy::Lopsided if self.starved == Some(var) => {
                Some(self.one_of(&[1, 2, 2, 3, 4, 10]))
            }
            Strategy::Lopsided if self.size == Size::Max => Some(range.hi),
            Strategy::Ties if range.lo <= 0 && self.g.chance(65) => Some(0),
            Strategy::Ties | Strategy::Limits | Strategy::Related
                if is_name && self.g.chance(40) =>
            {
                Some(range.hi)
            }
            Strategy::Limits
                if self.size == Size::Max && !self.roles.shares_bound[var] && self.g.chance(80) =>
            {
                Some(range.hi)
            }
            Strategy::Literals
                if is_name && !self.dictionary.words.is_empty() && self.g.chance(50) =>
            {
                Some(self.g.pick(&self.dictionary.words).len() as i128)
            }
            _ => None,
        }
    }

    pub(super) fn scaled(&self, size: i128, range: Interval) -> i128 {
        range.nearest(if self.size_percent == 100 {
            size
        } else {
            size / 100 * self.size_percent + size % 100 * self.size_percent / 100
        })
    }

    pub(super) fn size_within(&mut self, size: Size, range: Interval) -> i128 {
        let (least, most) = match size {
            Size::Tiny if range.lo <= 0 && self.g.chance(12) => (0, 0),
            Size::Tiny => (1, 4),
            Size::Small => (3, 16),
            Size::Medium if self.g.chance(60) => (17, 50),
            Size::Medium => (51, 300),
            Size::Large if range.hi > 301 => {
                let bits = self.g.int(8..=range.hi.ilog2());
                // Tables, segment trees and hashes have their edges at powers of two.
                let top = if self.g.chance(35) { 1 << bits } else { (2 << bits) - 1 };
                if top == 1 << bits && range.contains(top) {
                    return top;
                }
                (301.max(1 << bits), top.max(301))
            }
            Size::Large => (range.hi / 2, range.hi),
            Size::Max => return range.hi,
        };
        // Limits that leave a size no values of its own give it their nearest few.
        let most = range
            .nearest(most.max(range.lo + (most - least).min(2) * i128::from(range.lo >= most)));
        let least =
            range.nearest(least.min(most / 2 + 1).max(if most >= least * 2 { least } else { 0 }));
        self.uniform(Interval::new(least.min(most), most))
    }

    fn tests(&mut self, range: Interval, is_bounded: bool) -> i128 {
        let wanted = match (self.strategy, self.size) {
            (Strategy::ManyTests, Size::Tiny) => Interval::new(2, 4),
            (Strategy::ManyTests, Size::Small) => Interval::new(10, 16),
            (Strategy::ManyTests, Size::Medium) => Interval::new(100, 300),
            (Strategy::ManyTests, Size::Large) => Interval::new(301, 1000),
            (Strategy::ManyTests, Size::Max) => Interval::point(range.hi),
            // The limit is every test at its largest, and as many of them as the sums allow.
            (Strategy::Limits | Strategy::Uniform, Size::Max) if is_bounded => {
                let ranges = self.model.ranges();
                let across_tests = self.model.budgets.iter().filter(|it| it.over == ROOT);
                let fitting = across_tests.map(|it| {
                    let most = it.term.range(&ranges).hi.max(1);
                    (it.bound.range(&ranges).hi - 1) / most + 1
                });
                Interval::point(fitting.min().unwrap_or(range.hi))
            }
            (_, Size::Max) => Interval::point(1),
            _ if self.g.chance(55) => Interval::point(1),
            _ => Interval::new(2, 3),
        };
        range.nearest(self.uniform(wanted))
    }
}
