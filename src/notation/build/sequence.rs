//! Planning a repetition whose rows depend on one another, or on their positions.

use super::constraints::Lookahead;
use super::{Builder, DeadEnd};
use crate::notation::interval::Interval;
use crate::notation::model::{Model, Role, VarId};

/// So many rows that can have only one value take it from the row that was planned to have it.
const MOST_SWAPS: usize = 8;

impl Lookahead {
    /// Twice over, so that a bound passes along a chain of rules.
    fn narrow(&self, ranges: &mut [Interval]) -> bool {
        let mut steps = self.steps.iter().chain(self.steps.iter().rev());
        steps.all(|it| it.narrow(ranges, &|var| self.open.contains(&var)))
    }
}

/// Whether the field must rise or fall, as it shows when the row before is in the middle of its range.
pub(super) fn trend(model: &Model, var: VarId, whole: &Lookahead) -> Option<bool> {
    let (mut ranges, own) = (model.ranges(), &model.vars[var]);
    let position = model.scopes[own.scope].position;
    ranges[position] = Interval::new(2, ranges[position].hi.max(3));
    // A third of the way leaves room for a next value that is twice as large.
    let before = own.range.lo + (own.range.hi - own.range.lo) / 3;
    for &other in whole.open.iter().filter(|&&it| matches!(model.vars[it].role, Role::Previous(_)))
    {
        ranges[other] = Interval::point(ranges[other].nearest(before));
    }
    match whole.narrow(&mut ranges).then_some(ranges[var]).filter(|it| it.lo < it.hi)? {
        next if next.lo >= before && before > own.range.lo => Some(true),
        next if next.hi <= before => Some(false),
        _ => None,
    }
}

impl Builder<'_, '_> {
    /// For each row, the values of the field from which the later rows can still be filled.
    pub(super) fn row_ranges(&mut self, var: VarId) -> Result<Vec<Interval>, DeadEnd> {
        let (model, constraints) = (self.model, &self.by_field[var]);
        let (whole, scope) = (&constraints.whole, model.vars[var].scope);
        self.look(whole);
        let (start, rows) = (self.ranges.clone(), self.scopes[scope].rows.clone());
        let in_scope = || whole.open.iter().copied().filter(|&it| model.vars[it].scope == scope);
        // What the row after allows each field.
        let mut allowed = start.clone();
        let mut row_ranges = Vec::with_capacity(rows.len());
        for row in rows.clone().rev() {
            whole.open.iter().for_each(|&it| self.ranges[it] = start[it]);
            for other in in_scope() {
                let built = |of: VarId, row: usize| {
                    self.data.columns[of].values.get(row).map(|&it| Interval::point(it))
                };
                let own = &model.vars[other];
                self.ranges[other] = match own.role {
                    Role::Position => Interval::point((row - rows.start + 1) as i128),
                    Role::Previous(of) => {
                        built(of, row.max(rows.start + 1) - 1).unwrap_or(start[of])
                    }
                    Role::First(of) => built(of, rows.start).unwrap_or(start[of]),
                    _ => built(other, row)
                        .filter(|_| own.presence.is_none())
                        .unwrap_or(allowed[other]),
                };
            }
            if !whole.narrow(&mut self.ranges) {
                return Err(DeadEnd(var));
            }
            let range = self.ranges[var];
            row_ranges.push(range);
            allowed[var] = start[var];
            for other in in_scope() {
                if let Role::Previous(of) = model.vars[other].role {
                    allowed[of] = self.ranges[other];
                }
            }
            if let Some((rises, is_strict)) =
                constraints.order.filter(|_| model.vars[var].domain.letters().is_none())
            {
                let gap = i128::from(is_strict);
                let room = if rises {
                    Interval::at_most(range.hi - gap)
                } else {
                    Interval::at_least(range.lo + gap)
                };
                allowed[var] = allowed[var].meet(room);
                if allowed[var].is_empty() && row > rows.start {
                    return Err(DeadEnd(var));
                }
            }
        }
        row_ranges.reverse();
        Ok(row_ranges)
    }

    /// Targets for fields that rise or fall together, as the ends of disjoint segments do: one sorted
    /// column, dealt out in turn.
    pub(super) fn chain(&mut self, var: VarId, count: usize, range: Interval) -> Vec<i128> {
        let (model, own) = (self.model, &self.by_field[var]);
        let is_linked = |&other: &VarId| {
            other >= var
                && model.vars[other].scope == model.vars[var].scope
                && self.by_field[other].trend == own.trend
                && own.whole.open.contains(&other)
        };
        let (linked, mut all): (Vec<VarId>, _) =
            (model.fields().filter(is_linked).collect(), Vec::new());
        self.sampler.numbers(var, count * linked.len(), range, &self.data, &mut all);
        all.sort_unstable_by_key(|&it| if own.trend == Some(true) { it } else { -it });
        for (turn, &other) in linked.iter().enumerate() {
            self.dealt[other] =
                Some(all.iter().copied().skip(turn).step_by(linked.len()).collect());
        }
        self.dealt[var].take().unwrap_or_default()
    }
}

/// Keeps distinct targets distinct where a row can have only one value.
pub(super) fn swap_into_place(targets: &mut [i128], row_ranges: &[Interval]) {
    let fixed = row_ranges.iter().enumerate().filter(|(_, range)| range.lo == range.hi);
    for (row, range) in fixed.take(MOST_SWAPS) {
        match targets.iter().position(|&it| it == range.lo) {
            Some(other) => targets.swap(row, other),
            None => targets[row] = range.lo,
        }
    }
}
