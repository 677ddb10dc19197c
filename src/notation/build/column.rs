//! The targets for a field through one repetition, which is where order, distinctness and graphs
//! can be seen whole.

use std::ops::Range;

use super::constraints::Lookahead;
use super::state::Planned;
use super::{Builder, DeadEnd};
use crate::notation::data::ABSENT;
use crate::notation::interval::Interval;
use crate::notation::model::{Role, VarId};

impl Builder<'_, '_> {
    /// A value that is already there. One that is absent says nothing.
    #[inline]
    pub(super) fn known(&self, var: VarId) -> Interval {
        if self.model.vars[var].role == Role::Allowance {
            return Interval::point(self.allowances[var]);
        }
        if let Some(of) = self.model.vars[var].role.source() {
            let value =
                self.data.columns[of].values.get(self.data.source_row(self.model, var, &self.rows));
            return value.map_or(self.model.vars[of].range, |&it| Interval::point(it));
        }
        match self.data.value(self.model, var, &self.rows) {
            ABSENT => Interval::ALL,
            value => Interval::point(value),
        }
    }

    #[inline]
    fn load(&mut self, lookahead: &Lookahead) {
        for &var in &lookahead.known {
            self.ranges[var] = self.known(var);
        }
        for &var in &lookahead.open {
            self.ranges[var] = self.model.vars[var].range;
        }
    }

    /// The range that a lookahead leaves its field, which may be empty.
    #[inline]
    pub(super) fn look(&mut self, lookahead: &Lookahead) -> Interval {
        self.load(lookahead);
        let is_open = |var| lookahead.open.contains(&var);
        let passes = if lookahead.open.len() > 2 { 2 } else { 1 };
        let mut is_possible =
            |_| lookahead.steps.iter().rev().all(|it| it.narrow(&mut self.ranges, &is_open));
        if (0..passes).all(&mut is_possible) {
            self.ranges[lookahead.open[0]]
        } else {
            Interval::new(1, 0)
        }
    }

    pub(super) fn array(&mut self, var: VarId, rows: Range<usize>) -> Result<(), DeadEnd> {
        let (own, constraints) = (&self.model.vars[var], &self.by_field[var]);
        let is_untouched_by_rows = constraints.row.is_none()
            && own.domain.letters().is_none()
            && [
                &constraints.residual,
                &constraints.backward,
                &constraints.groups,
                &constraints.budgets,
            ]
            .iter()
            .all(|it| it.is_empty());
        if !is_untouched_by_rows || rows.is_empty() {
            return rows.into_iter().try_for_each(|row| {
                self.enter(own.scope, row, false);
                self.cell(var)
            });
        }
        self.rows[own.scope] = rows.start;
        self.plan(var)?;
        let Planned { range, targets, .. } = &mut self.planned[var];
        for target in &mut *targets {
            *target = constraints.lattice.snap(*target, *range).ok_or(DeadEnd(var))?;
        }
        // Fresh pages for a copy would cost as much as drawing did.
        match &mut self.data.columns[var].values {
            values if values.is_empty() => std::mem::swap(values, targets),
            values => values.append(targets),
        }
        Ok(())
    }

    /// Plans the field's repetition, or its one value where it does not repeat within a test.
    pub(super) fn plan(&mut self, var: VarId) -> Result<(), DeadEnd> {
        let (model, constraints) = (self.model, &self.by_field[var]);
        let own = &model.vars[var];
        let range = self.look(&constraints.whole);
        if constraints.lattice.indices(range).is_empty() {
            return Err(DeadEnd(var));
        }
        let progress = &self.scopes[own.scope];
        let (count, old_rows) = match progress.old_row {
            _ if model.is_repeated(own.scope) => (progress.rows.len(), progress.old_rows.clone()),
            Some(row) => (1, row..row + 1),
            None => (1, 0..0),
        };
        let repetition = progress.repetition;
        let old = self.template.map_or(&[][..], |it| &it.columns[var].values[old_rows]);
        let old = &old[..old.len().min(count)];
        let pair = constraints.pair.map(|number| &model.rules[number]);
        if let Some(rule) = pair.filter(|it| old.is_empty() && it.vars[0] == var) {
            self.deal_pair(&rule.law, count)?;
        }

        let mut targets = std::mem::take(&mut self.planned[var].targets);
        let dealt = self.dealt[var].take().filter(|it| old.is_empty() && it.len() == count);
        match dealt {
            Some(dealt) => targets = dealt,
            _ if old.len() == count && !old.contains(&ABSENT) => old.clone_into(&mut targets),
            _ if old.is_empty() && constraints.trend.is_some() => {
                targets = self.chain(var, count, range)
            }
            _ => {
                self.sampler.numbers(var, count, range, &self.data, &mut targets);
                self.afford(var, range, &mut targets);
                targets
                    .iter_mut()
                    .zip(old)
                    .filter(|(_, old)| **old != ABSENT)
                    .for_each(|(target, old)| *target = *old);
            }
        }
        if own.domain.letters().is_none() && !old.contains(&ABSENT) {
            if constraints.is_distinct {
                constraints.lattice.spread(&mut targets, range);
            }
            match constraints.order.map(|it| it.0).or(constraints.trend) {
                Some(true) => targets.sort_unstable(),
                Some(false) => targets.sort_unstable_by(|a, b| b.cmp(a)),
                None => {}
            }
        }
        let row_ranges = if constraints.is_sequenced { self.row_ranges(var)? } else { Vec::new() };
        let is_shuffled =
            constraints.is_sequenced && constraints.is_distinct && constraints.order.is_none();
        if is_shuffled {
            super::sequence::swap_into_place(&mut targets, &row_ranges);
        }
        let is_interdependent = pair.is_some()
            || constraints.order.is_some()
            || constraints.trend.is_some()
            || is_shuffled;
        let has_options =
            constraints.residual.iter().any(|&it| model.rules[it].condition().is_some());
        let mixing = if has_options && old.is_empty() && !is_interdependent {
            self.sampler.mixing(var)
        } else {
            0
        };
        self.planned[var] = Planned {
            repetition,
            range,
            targets,
            row_ranges,
            mixing,
            shortest: 0,
            is_interdependent,
        };
        Ok(())
    }

    /// Lowers the targets until what they size fits the room.
    pub(super) fn afford(&mut self, var: VarId, range: Interval, targets: &mut [i128]) {
        let constraints = &self.by_field[var];
        let room = self.scopes[self.model.vars[var].scope].room;
        if constraints.worst_cost <= room {
            return;
        }
        let mut fits = |value| {
            let Lookahead { open, steps, .. } = &constraints.whole;
            self.load(&constraints.whole);
            self.ranges[var] = Interval::point(value);
            steps
                .iter()
                .for_each(|step| _ = step.narrow(&mut self.ranges, &|it| open[1..].contains(&it)));
            constraints.costs.iter().map(|cost| cost.range(&self.ranges).lo).max().unwrap_or(0)
        };
        let (mut affordable, mut too_much) =
            (range.lo, targets.iter().copied().max().unwrap_or(range.lo));
        if fits(too_much) <= room {
            return;
        }
        // Where even the least value is over the room, no other may cost more than it does.
        let room = room.max(fits(affordable));
        if fits(too_much) <= room {
            return;
        }
        while too_much - affordable > 1 {
            let middle = affordable + (too_much - affordable) / 2;
            *(if fits(middle) <= room { &mut affordable } else { &mut too_much }) = middle;
        }
        targets.iter_mut().for_each(|target| *target = affordable.min(*target));
        // A sum's bound is shared out row by row, so the target may never have had a chance.
        if constraints.budgets.is_empty() {
            self.sampler.note_cut();
        }
    }
}
