//! One value: the target for it, or the nearest thing that the rules allow.

use std::hash::{BuildHasher, Hasher};

use super::state::{Planned, Taken};
use super::{Builder, DeadEnd};
use crate::notation::check::holds;
use crate::notation::data::ABSENT;
use crate::notation::interval::Interval;
use crate::notation::model::VarId;

/// How many other numbers, and how many other words, are tried in a target's place.
const NUMBER_TRIES: i128 = 48;
const WORD_TRIES: usize = 200;
/// After so many words that were taken, a longer one is tried.
const TRIES_PER_LENGTH: usize = 6;

impl Builder<'_, '_> {
    #[inline]
    pub(super) fn cell(&mut self, var: VarId) -> Result<(), DeadEnd> {
        let (model, constraints) = (self.model, &self.by_field[var]);
        let own = &model.vars[var];
        let is_repeated = own.scope != crate::notation::model::ROOT && own.scope != model.test;
        if !is_repeated || self.planned[var].repetition != self.scopes[own.scope].repetition {
            self.plan(var)?;
        }
        let range = self.row_range(var);
        if range.is_empty() {
            return Err(DeadEnd(var));
        }
        let (progress, planned) = (&self.scopes[own.scope], &self.planned[var]);
        let done = if is_repeated { self.rows[own.scope] - progress.rows.start } else { 0 };
        let (mut target, old_row) = (planned.targets[done], progress.old_row);
        if old_row.is_none() && !planned.is_interdependent {
            let planned = target;
            target = self.sampler.adapted(var, target, range, progress.is_retry, &self.data);
            if target > planned && !constraints.costs.is_empty() {
                self.afford(var, range, std::slice::from_mut(&mut target));
            }
        }
        match own.domain.letters() {
            Some(letters) => {
                let len = constraints.lattice.snap(target, range).ok_or(DeadEnd(var))?;
                self.word(var, letters, len, range, old_row)?;
            }
            None => self.number(var, target, range)?,
        }
        for &number in &constraints.budgets {
            let term = &model.budgets[number].term;
            let field = |var| {
                Some(self.data.value(model, var, &self.rows))
                    .filter(|&it| it != ABSENT)
                    .unwrap_or(0)
            };
            self.spent[number] =
                self.spent[number].saturating_add(term.value(&field).ok_or(DeadEnd(var))?);
        }
        Ok(())
    }

    #[inline]
    fn row_range(&mut self, var: VarId) -> Interval {
        let (model, constraints) = (self.model, &self.by_field[var]);
        let own = &model.vars[var];
        let Planned { mut range, ref row_ranges, .. } = self.planned[var];
        if !row_ranges.is_empty() {
            range =
                range.meet(row_ranges[self.rows[own.scope] - self.scopes[own.scope].rows.start]);
        }
        if let Some(lookahead) = &constraints.row {
            range = range.meet(self.look(lookahead));
        }
        for rule in constraints.backward.iter().map(|&number| &model.rules[number]) {
            let (mut rows, mut ranges) = (self.rows.clone(), self.ranges.clone());
            let outcome =
                self.data.each_row(model, (rule.scope, own.scope), &mut rows, &mut |rows| {
                    for &other in rule.vars.iter().filter(|&&it| it != var) {
                        match self.data.value(model, other, rows) {
                            ABSENT => return Ok(()),
                            value => ranges[other] = Interval::point(value),
                        }
                    }
                    ranges[var] = range;
                    let is_possible = rule.law.narrow(&mut ranges, &|it| it == var);
                    range = ranges[var];
                    if is_possible { Ok(()) } else { Err(()) }
                });
            if outcome.is_err() {
                return Interval::new(1, 0);
            }
        }
        if let Some((rises, is_strict)) =
            constraints.order.filter(|_| own.domain.letters().is_none())
        {
            let earlier = &self.data.columns[var].values[self.scopes[own.scope].rows.start..];
            if let Some(&last) = earlier.iter().rfind(|&&it| it != ABSENT) {
                let gap = i128::from(is_strict);
                range = range.meet(if rises {
                    Interval::at_least(last + gap)
                } else {
                    Interval::at_most(last - gap)
                });
            }
        }
        range
    }

    #[inline]
    fn number(&mut self, var: VarId, target: i128, range: Interval) -> Result<(), DeadEnd> {
        let constraints = &self.by_field[var];
        let first = constraints.lattice.snap(target, range).ok_or(DeadEnd(var))?;
        if constraints.residual.is_empty() && constraints.groups.is_empty() {
            self.data.columns[var].values.push(first);
            return Ok(());
        }
        let (start, indices) =
            (constraints.lattice.index(first), constraints.lattice.indices(range));
        for attempt in 0..NUMBER_TRIES {
            // Its neighbours, then ever nearer to the lower end, then anything.
            let index = match attempt {
                0..8 => start + (attempt + 1) / 2 * if attempt % 2 == 1 { -1 } else { 1 },
                8..28 => {
                    indices.lo
                        + ((start - indices.lo) >> ((attempt - 7) * (attempt - 6) / 2).min(127))
                }
                _ => self.sampler.uniform(indices),
            };
            if !indices.contains(index) {
                continue;
            }
            let member = constraints.lattice.member(index);
            let value = constraints.lattice.snap(member, range).unwrap_or(member);
            let value = self.within_options(var, value, range);
            let value = self.divisible(var, value, range);
            let value = self.untaken(var, value, range).ok_or(DeadEnd(var))?;
            self.data.columns[var].values.push(value);
            if self.is_accepted(var) {
                return Ok(());
            }
            self.data.columns[var].values.pop();
            *self.steps_left -= 1;
        }
        Err(DeadEnd(var))
    }

    /// The first member of the range from `value` on, or else from its start, that no group has had.
    fn untaken(&mut self, var: VarId, mut value: i128, range: Interval) -> Option<i128> {
        let (constraints, mut has_wrapped) = (&self.by_field[var], false);
        loop {
            let before = value;
            for &group in
                constraints.groups.iter().filter(|&&it| !self.constraints.groups[it].is_tuple)
            {
                value = self.seen(group).free_from(value);
            }
            if value == before {
                return Some(value);
            }
            *self.steps_left -= 1;
            value = match constraints.lattice.snap(value, Interval::new(value, range.hi)) {
                _ if *self.steps_left < 0 => return None,
                Some(member) => member,
                None if std::mem::replace(&mut has_wrapped, true) => return None,
                None => constraints.lattice.snap(range.lo, range)?,
            };
        }
    }

    fn seen(&mut self, group: usize) -> &mut Taken {
        let attempt = self.scopes[self.constraints.groups[group].over].attempt;
        let seen = &mut self.seen[group];
        if seen.attempt != attempt {
            seen.attempt = attempt;
            seen.numbers.clear();
            seen.numbers.shrink_to(64);
            seen.hashes.clear();
            seen.hashes.shrink_to(64);
        }
        seen
    }

    /// Whether the value just added keeps the rules that its range does not. If so, it is noted.
    fn is_accepted(&mut self, var: VarId) -> bool {
        let (model, constraints) = (self.model, &self.by_field[var]);
        let scope = model.vars[var].scope;
        for rule in constraints.residual.iter().map(|&number| &model.rules[number]) {
            let mut check = |rows: &mut Vec<usize>| {
                holds(model, &self.data, rule, rows).then_some(()).ok_or(())
            };
            if self.data.each_row(model, (rule.scope, scope), &mut self.rows, &mut check).is_err() {
                return false;
            }
        }
        constraints.groups.iter().all(|&number| {
            let group = &self.constraints.groups[number];
            let vars = if group.is_tuple { &group.vars[..] } else { &[var] };
            if !self.data.has_all(model, vars, &self.rows) {
                return true;
            }
            let row = self.rows[scope];
            if group.is_tuple || model.vars[var].domain.letters().is_some() {
                let hash = self.hash(vars, row);
                return self.seen(number).hashes.insert(hash);
            }
            let value = self.data.columns[var].values[row];
            self.seen(number).numbers.insert(value, value.wrapping_add(1)).is_none()
        })
    }

    fn hash(&self, vars: &[VarId], row: usize) -> u64 {
        let mut hasher = foldhash::quality::FixedState::default().build_hasher();
        for &var in vars {
            let column = &self.data.columns[var];
            hasher.write_i128(column.values[row]);
            if self.model.vars[var].domain.letters().is_some() {
                hasher.write(column.word(row));
            }
        }
        hasher.finish()
    }

    fn word(
        &mut self,
        var: VarId,
        letters: &[u8],
        len: i128,
        range: Interval,
        old_row: Option<usize>,
    ) -> Result<(), DeadEnd> {
        let scope = self.model.vars[var].scope;
        let old =
            self.template.zip(old_row).map_or(&[][..], |(old, row)| old.columns[var].word(row));
        let len =
            if old.is_empty() { range.nearest(len.max(self.planned[var].shortest)) } else { len };
        if len > i128::from(*self.steps_left) {
            return Err(DeadEnd(var));
        }
        *self.steps_left -= len as i64;
        let mut word = std::mem::take(&mut self.word);
        word.clear();
        match old.last() {
            Some(&last) => {
                word.extend_from_slice(old);
                word.resize(len as usize, last);
            }
            None => {
                let (row, rows) = (self.rows[scope], &self.scopes[scope].rows);
                self.sampler.word(
                    var,
                    (len as usize, range),
                    (row - rows.start, rows.len()),
                    &self.data,
                    &mut word,
                );
            }
        }
        for attempt in 1..=WORD_TRIES {
            self.fit_word(var, &mut word, old.is_empty());
            for end in [0, word.len() - 1] {
                word[end] = if word[end] == b' ' { letters[1] } else { word[end] };
            }
            self.data.columns[var].push_word(&word);
            if self.is_accepted(var) {
                self.word = word;
                return Ok(());
            }
            self.data.columns[var].truncate(self.rows[scope]);
            *self.steps_left -= word.len() as i64;
            if attempt % TRIES_PER_LENGTH == 0 && (word.len() as i128) < range.hi {
                word.push(word[0]);
                self.planned[var].shortest = word.len() as i128;
            } else if old.is_empty() && attempt < WORD_TRIES / 2 {
                self.sampler.vary(&mut word, letters, attempt);
            } else {
                advance(&mut word, letters);
            }
        }
        Err(DeadEnd(var))
    }
}

/// The next word of the same length, as an odometer turns.
fn advance(word: &mut [u8], letters: &[u8]) {
    for letter in word.iter_mut().rev() {
        let next = letters.iter().find(|&other| other > letter);
        *letter = *next.unwrap_or(&letters[0]);
        if next.is_some() {
            return;
        }
    }
}
