//! The inputs that are known to make one algorithm or another slow.
//!
//! A case follows from a few decisions for each field, which are recorded. The same decisions give the
//! same structure at another size, so a search can try them cheaply and scale up only the slowest.

mod columns;
mod graphs;
mod hash_tables;

pub(in crate::notation) use graphs::Weight;

use super::special::Family;
use super::styles::{WordPattern, WordStyle};
use super::{Sampler, Strategy};
use crate::notation::interval::Interval;
use crate::notation::model::{Law, Role, VarId};
use crate::problem::{Choices, Size};

/// So many consecutive seeds give every field each of its kinds.
const ROTATION: usize = 16;
/// The counts of a large case, in percent of their limits.
const LARGE_PERCENT: i128 = 10;

#[derive(Default)]
pub(super) struct Decisions {
    given: Choices,
    made: Choices,
    /// The field in hand, and how many decisions it has had.
    next: (VarId, usize),
    /// In place of what the size says: the counts, in percent of their limits.
    percent: Option<i128>,
}

impl Sampler<'_> {
    pub(in crate::notation) fn following(mut self, choices: &Choices, percent: u8) -> Self {
        (self.decisions.given, self.decisions.percent) = (choices.clone(), Some(percent.into()));
        self
    }

    pub(in crate::notation) fn into_choices(self) -> Choices {
        self.decisions.made
    }

    /// The next decisions are this field's. It gets the same in every test and every repetition.
    pub(in crate::notation) fn decide_for(&mut self, var: VarId) {
        self.decisions.next = (var, 0);
    }

    fn decide_or(&mut self, options: usize, default: usize) -> usize {
        if self.strategy != Strategy::Worst {
            return default;
        }
        let Decisions { given, made, next, .. } = &mut self.decisions;
        let choice =
            *made.entry(*next).or_insert(given.get(next).map_or(default, |it| it % options));
        next.1 += 1;
        choice % options
    }

    /// One of so many options, on which the structure of a case depends.
    pub(in crate::notation) fn decide(&mut self, options: usize) -> usize {
        let any = self.g.int(0..=options - 1);
        self.decide_or(options, any)
    }

    pub(in crate::notation) fn decide_among<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.decide(options.len())]
    }

    /// A field's main decision, which consecutive seeds take each way in turn.
    pub(in crate::notation) fn decide_kind(&mut self, options: usize) -> usize {
        if self.strategy != Strategy::Worst {
            return self.decide(options);
        }
        let (seed, (var, _)) = ((self.g.seed() % (1 << 31)) as usize, self.decisions.next);
        self.decide_or(options, (seed + var * (1 + seed / ROTATION % ROTATION)) % options)
    }

    pub(super) fn worst_numbers(
        &mut self,
        var: VarId,
        count: usize,
        range: Interval,
        out: &mut Vec<i128>,
    ) {
        let (model, own) = (self.model, &self.model.vars[var]);
        let is_weight = |graph: &crate::notation::model::Graph| {
            !graph.ends.contains(&var) && model.vars[graph.ends[0]].scope == own.scope
        };
        self.decide_for(var);
        if self.roles.is_size[var] || self.roles.is_extent[var] {
            let size = self.worst_size(var, range);
            out.resize(count, size);
        } else if !model.is_repeated(own.scope) {
            out.push(self.worst_single(range));
        } else if model.laws().any(|law| *law == Law::Parents(var)) {
            out.extend(self.parents(count + 1).into_iter().map(|parent| parent as i128 + 1));
        } else if own.role == Role::Kind {
            out.extend(self.worst_kinds(count, range));
        } else if model.graphs().any(is_weight) && self.weights.len() == count {
            out.extend(self.worst_weights(range));
        } else {
            out.extend(self.worst_column(count, range));
        }
    }

    fn worst_size(&mut self, var: VarId, range: Interval) -> i128 {
        let (own, roles) = (&self.model.vars[var], self.roles);
        let most = match (self.decisions.percent, self.g.size()) {
            (None, size) if size <= Size::Medium => self.size_within(size, range),
            (percent, size) => {
                let percent =
                    percent.unwrap_or(if size == Size::Max { 100 } else { LARGE_PERCENT });
                // Any other field's range has been scaled down with the fields that bound it.
                let limit = if roles.is_jointly_bounded[var] { range.hi } else { own.range.hi };
                // A small limit is a name's length or the like, and no measure of the input.
                if limit <= 100 {
                    range.hi
                } else {
                    range.hi.min(limit.saturating_mul(percent) / 100)
                }
            }
        };
        let (root, few) = (most.max(0).isqrt(), 2);
        let size = match roles.shares_bound[var] {
            _ if self.model.is_tests_count(var) && own.is_unbounded() => 1,
            _ if self.model.is_tests_count(var) => {
                self.decide_among(&[1, 1, 1, 1, 1, 1, root, most, most])
            }
            true => self.decide_among(&[root, root, root, most, few]),
            // The only count has nothing to make room for.
            false if roles.rivals.is_empty() => most,
            false => self.decide_among(&[
                most,
                most,
                most,
                most,
                most,
                most,
                most,
                most / 2,
                most / 2,
                root,
                few,
            ]),
        };
        let size = range.nearest(size);
        self.scaled(size, range)
    }

    /// A number that stands alone: one that a loop runs up to, is factored, or is a window's width.
    fn worst_single(&mut self, range: Interval) -> i128 {
        use Family::*;
        const FAMILIES: [Family; 5] = [Prime, Smooth, Fibonacci, PrimePower, Semiprime];
        let (hi, root) = (range.hi, range.hi.max(0).isqrt());
        // Windows and choices of half the records are the most work.
        if hi <= self.roles.most_count && self.decide(2) == 0 {
            return range.nearest(hi / 2);
        }
        let plain = [hi, hi, hi, hi, hi - 1, hi / 2, root, range.lo, 2];
        let kind = self.decide(plain.len() + FAMILIES.len());
        range.nearest(
            plain
                .get(kind)
                .copied()
                .unwrap_or_else(|| self.great(FAMILIES[kind - plain.len()], hi)),
        )
    }

    /// A member of the family that is near to `most`.
    fn great(&mut self, family: Family, most: i128) -> i128 {
        (0..4)
            .filter_map(|_| family.member(self.g, most))
            .filter(|&it| it <= most)
            .max()
            .unwrap_or(most)
    }

    /// The kinds of repeated lines: mixed, or all the updates and then all the queries.
    fn worst_kinds(&mut self, count: usize, range: Interval) -> Vec<i128> {
        let kinds = (range.hi - range.lo + 1) as usize;
        let (order, first, step) =
            (self.decide(6), self.decide(kinds), 1 + self.decide(kinds.max(2) - 1));
        let kind = |at: usize| match order {
            0 => self.g.int(0..=kinds - 1),
            1 => at,
            2 => first + step * usize::from(at + 1 == count),
            3 => at * kinds / count,
            _ => first + step * usize::from(2 * at >= count),
        };
        (0..count).map(kind).map(|kind| range.lo + (kind % kinds) as i128).collect()
    }

    /// `letters` are the alphabet, the plainest first.
    pub(super) fn worst_word_style(&mut self, var: VarId, mut letters: Vec<u8>) -> WordStyle {
        use WordPattern::*;
        let same = Sparse(0);
        let patterns = [
            same,
            Flawed(100),
            Periodic,
            Flawed(50),
            same,
            Fibonacci,
            Random,
            Flawed(0),
            Maze,
            Balanced,
            same,
            ThueMorse,
            Sorted,
            Palindrome,
            Copy,
            Sparse(10),
        ];
        // The first decision was for the length.
        self.decisions.next = (var, 1);
        let pattern = patterns[self.decide_kind(patterns.len())];
        let first = self.decide_among(&[0, 0, 0, 0, 0, 1]) % letters.len();
        letters.rotate_left(first);
        letters.truncate(self.decide_among(&[2, 2, usize::MAX]));
        WordStyle { pattern, letters }
    }
}
