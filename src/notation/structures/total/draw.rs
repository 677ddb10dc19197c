//! Meets the rules on totals in a built case: by the field that a total is compared with, or else by
//! sharing the difference out among the elements.

use crate::notation::build::{Constraints, Lattice};
use crate::notation::check::{holds_for, value_or_aggregate};
use crate::notation::data::{ABSENT, Data, Rows};
use crate::notation::draw::Sampler;
use crate::notation::interval::Interval;
use crate::notation::model::{Law, Model, Role, Rule, VarId};

/// How often, in percent, a drawn case keeps its elements and changes what they must add up to.
const KEEPS_ELEMENTS: u32 = 40;

/// A value that may change, and what its own rules allow it.
struct Cell {
    row: usize,
    value: i128,
    room: Interval,
}

struct Test<'a> {
    model: &'a Model,
    constraints: &'a Constraints,
    data: &'a mut Data,
    rows: Rows,
    /// Those on its totals.
    rules: &'a [&'a Rule],
}

/// True if a value was changed. An edited case keeps its elements if it can, or no cut would stay made.
pub(in crate::notation) fn meet(
    model: &Model,
    constraints: &Constraints,
    data: &mut Data,
    sampler: &mut Sampler<'_>,
    is_edited: bool,
) -> bool {
    let is_total = |var: &VarId| matches!(model.vars[*var].role, Role::Total(_));
    let rules: Vec<&Rule> = model.rules.iter().filter(|it| it.vars.iter().any(is_total)).collect();
    let mut has_changed = false;
    for rule in &rules {
        let is_single = |var: &VarId| {
            let own = &model.vars[*var];
            (own.role, own.scope, own.presence) == (Role::Single, rule.scope, None)
                && own.domain.is_numeric()
                && !model.is_count(*var)
        };
        let alike: Vec<&Rule> = rules.iter().copied().filter(|it| it.scope == rule.scope).collect();
        for row in 0..data.row_count(rule.scope) {
            let mut test =
                Test { model, constraints, data, rows: vec![0; model.scopes.len()], rules: &alike };
            test.rows[rule.scope] = row;
            let keeps_elements = is_edited || sampler.chance(KEEPS_ELEMENTS);
            let singles =
                rule.vars.iter().rev().copied().filter(|it| keeps_elements && is_single(it));
            for var in singles.chain(rule.vars.iter().rev().copied().filter(is_total)) {
                if !holds_for(model, test.data, rule, &test.rows, &|it| test.value(it)) {
                    has_changed |= test.change(var, sampler);
                }
            }
        }
    }
    has_changed
}

impl Test<'_> {
    fn value(&self, var: VarId) -> i128 {
        value_or_aggregate(self.model, self.data, var, &self.rows)
    }

    /// Moves a single field or a total as little as its rules need, if it can go so far.
    fn change(&mut self, var: VarId, sampler: &mut Sampler<'_>) -> bool {
        let field = if let Role::Total(of) = self.model.vars[var].role { of } else { var };
        let (mut cells, now) = (self.cells(field, var), self.value(var));
        let reach = cells.iter().fold(Interval::point(0), |sum, cell| sum.plus(cell.room));
        let Some(wanted) = self.wanted(var, now, reach) else { return false };
        let is_distinct = self.constraints.is_distinct(field);
        match is_distinct {
            true => cells.sort_by_key(|cell| if wanted > now { -cell.value } else { cell.value }),
            false => sampler.shuffle(&mut cells),
        }
        share_out(&mut cells, wanted - now, self.constraints.lattice(field), is_distinct);
        cells.iter().for_each(|cell| self.data.columns[field].values[cell.row] = cell.value);
        wanted != now
    }

    /// The value nearest to `now` that meets the most of the rules on `var`.
    fn wanted(&self, var: VarId, now: i128, reach: Interval) -> Option<i128> {
        let rules = || self.rules.iter().filter(|rule| rule.vars.contains(&var));
        let mut ranges = self.model.ranges();
        rules()
            .flat_map(|it| &it.vars)
            .for_each(|&it| ranges[it] = Interval::point(self.value(it)));
        ranges[var] = reach;
        rules().for_each(|rule| _ = rule.law.narrow(&mut ranges, &|it| it == var));
        let nearest = ranges[var].nearest(now);
        let modulus = |rule: &&Rule| match &rule.law {
            Law::Divides { divisor, .. } => {
                divisor.value(&|it| self.value(it)).filter(|&it| it > 0)
            }
            _ => None,
        };
        let multiples = rules().filter_map(modulus).flat_map(|modulus| {
            [0, modulus].map(|above| nearest - nearest.rem_euclid(modulus) + above)
        });
        let broken = |&candidate: &i128| {
            let field = |it| if it == var { candidate } else { self.value(it) };
            rules()
                .filter(|rule| !holds_for(self.model, self.data, rule, &self.rows, &field))
                .count()
        };
        let candidates = [nearest, nearest - 1, nearest + 1].into_iter().chain(multiples);
        candidates.filter(|&it| ranges[var].contains(it)).min_by_key(broken)
    }

    /// The values of `field` within the current row of `var`'s scope.
    fn cells(&self, field: VarId, var: VarId) -> Vec<Cell> {
        let (model, data, own) = (self.model, &*self.data, &self.model.vars[field]);
        let is_on_rows = |rule: &&Rule| {
            rule.vars.contains(&field)
                && !model.has_aggregate(rule)
                && model.encloses(own.scope, rule.scope)
        };
        let rules: Vec<&Rule> =
            model.rules.iter().filter(is_on_rows).filter(|it| it.law.is_about_ranges()).collect();
        let (mut cells, mut ranges) = (Vec::new(), model.ranges());
        data.for_rows_within(
            model,
            (own.scope, model.vars[var].scope),
            &mut self.rows.clone(),
            |rows| {
                let (row, value) = (rows[own.scope], data.value(model, field, rows));
                ranges[field] = own.range;
                for rule in &rules {
                    data.for_rows_within(model, (rule.scope, own.scope), rows, |rows| {
                        if data.has_all(model, &rule.vars, rows) {
                            let others = rule.vars.iter().filter(|&&it| it != field);
                            others.for_each(|&it| {
                                ranges[it] = Interval::point(data.value(model, it, rows))
                            });
                            rule.law.narrow(&mut ranges, &|it| it == field);
                        }
                    });
                }
                let room = ranges[field].hull(Interval::point(value));
                cells.extend((value != ABSENT).then_some(Cell { row, value, room }));
            },
        );
        cells
    }
}

/// Adds `amount` to the cells, to each in proportion to its room. Distinct ones stand in the order in
/// which they meet their bound, and stay distinct.
fn share_out(cells: &mut [Cell], mut amount: i128, lattice: &Lattice, is_distinct: bool) {
    let (sign, mut free) = (amount.signum(), Interval::ALL);
    let between = |a: i128, b: i128| Interval::point(a).hull(Interval::point(b));
    let farthest = |cell: &Cell| {
        let room = cell.room.meet(free);
        let end =
            lattice.snap(if sign > 0 { room.hi } else { room.lo }, room).unwrap_or(cell.value);
        if is_distinct {
            free = if sign > 0 { Interval::at_most(end - 1) } else { Interval::at_least(end + 1) };
        }
        end
    };
    let ends: Vec<i128> = cells.iter().map(farthest).collect();
    let room: f64 = cells.iter().zip(&ends).map(|(cell, end)| (end - cell.value) as f64).sum();
    let share = (amount as f64 / room).min(1.0);
    // Each its share, then one step each, and then all that is left.
    for pass in 0..3 {
        for (cell, &end) in cells.iter_mut().zip(&ends).filter(|(cell, end)| cell.value != **end) {
            let step = match pass {
                0 => ((end - cell.value) as f64 * share) as i128,
                1 => {
                    lattice.snap(cell.value + sign, between(cell.value + sign, end)).unwrap_or(end)
                        - cell.value
                }
                _ => amount,
            };
            let target = between(cell.value, end)
                .meet(between(cell.value, cell.value + amount))
                .nearest(cell.value + step);
            let moved = lattice.snap(target, between(cell.value, target)).unwrap_or(cell.value);
            amount -= moved - cell.value;
            cell.value = moved;
        }
    }
}
