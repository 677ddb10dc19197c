//! Builds a case in file order, fitting each target to what the rules leave at its turn.
//!
//! The targets are a [`Sampler`]'s when a case is drawn, and an edited case's values when one is shrunk
//! or mutated. So an edit need not keep any rule: lower a count, and all that it sizes follows.
//! Building is only nearly always right, and `check` has the last word.

mod cell;
mod column;
mod constraints;
mod fit;
mod lattice;
mod pairs;
mod sequence;
mod state;
mod tally;

use std::ops::Range;

pub(super) use constraints::Constraints;
use constraints::FieldConstraints;
pub(super) use lattice::Lattice;
use state::{Planned, Taken};

use super::data::{Data, Rows};
use super::draw::Sampler;
use super::interval::{INFINITY, Interval};
use super::model::{Ending, Law, LayoutLine, Model, Node, ROOT, Role, ScopeId, VarId};
use super::structures::total;

/// How often a row is tried before the row around it is.
const ROW_ATTEMPTS: usize = 8;

/// Building again after a count or a total was met may break it, so they take turns so often.
const MOST_REBUILDS: usize = 2;

/// No value was left for this field.
#[derive(Clone, Copy, Debug)]
pub(super) struct DeadEnd(pub(super) VarId);

/// Builds a case from `template` where that has values, and else from `sampler`. Each value and each
/// failed try takes one from `steps_left`.
pub(super) fn build(
    model: &Model,
    constraints: &Constraints,
    sampler: &mut Sampler<'_>,
    template: Option<&Data>,
    steps_left: &mut i64,
) -> Result<Data, DeadEnd> {
    let mut data = Builder::new(model, constraints, sampler, template, steps_left).run()?;
    for _ in 0..MOST_REBUILDS {
        let has_changed = tally::meet(model, &mut data, sampler);
        if !(total::draw::meet(model, constraints, &mut data, sampler, template.is_some())
            || has_changed)
        {
            break;
        }
        data = Builder::new(model, constraints, sampler, Some(&data), steps_left).run()?;
    }
    sort_words(model, &mut data);
    Ok(data)
}

struct Builder<'a, 'g> {
    model: &'a Model,
    constraints: &'a Constraints,
    /// The optimistic constraints until the first dead end, and then the conservative ones.
    by_field: &'a [FieldConstraints],
    sampler: &'a mut Sampler<'g>,
    template: Option<&'a Data>,
    steps_left: &'a mut i64,
    data: Data,
    rows: Rows,
    scopes: Vec<Progress>,
    /// Working space for lookaheads, and each allowance's value.
    ranges: Vec<Interval>,
    allowances: Vec<i128>,
    planned: Vec<Planned>,
    /// Targets that were chosen together with an earlier field's, as an edge's second end is.
    dealt: Vec<Option<Vec<i128>>>,
    seen: Vec<Taken>,
    /// For each budget, how much is used.
    spent: Vec<i128>,
    /// For each budget and scope, how much may be used when the scope's row ends.
    ceilings: Vec<Vec<i128>>,
    /// Gives each repetition and each try of a row a number of its own.
    clock: usize,
    word: Vec<u8>,
}

/// How far a scope's repetition has come.
#[derive(Clone, Default)]
struct Progress {
    rows: Range<usize>,
    /// The template's rows for this repetition, and the one for this row.
    old_rows: Range<usize>,
    old_row: Option<usize>,
    repetition: usize,
    attempt: usize,
    is_retry: bool,
    /// The bytes that one field may take within this row.
    room: i128,
}

impl<'a, 'g> Builder<'a, 'g> {
    fn new(
        model: &'a Model,
        constraints: &'a Constraints,
        sampler: &'a mut Sampler<'g>,
        template: Option<&'a Data>,
        steps_left: &'a mut i64,
    ) -> Self {
        let mut scopes = vec![Progress::default(); model.scopes.len()];
        let old_row = template.map(|_| 0);
        scopes[ROOT] =
            Progress { rows: 0..1, old_row, room: sampler.room(), ..Progress::default() };
        Self {
            model,
            constraints,
            by_field: if sampler.is_conservative {
                &constraints.conservative
            } else {
                &constraints.optimistic
            },
            sampler,
            template,
            steps_left,
            data: Data::new(model),
            rows: vec![0; model.scopes.len()],
            scopes,
            ranges: model.ranges(),
            allowances: vec![INFINITY; model.vars.len()],
            planned: vec![Planned::default(); model.vars.len()],
            dealt: vec![None; model.vars.len()],
            seen: vec![Taken::default(); constraints.groups.len()],
            spent: vec![0; model.budgets.len()],
            ceilings: vec![vec![0; model.scopes.len()]; model.budgets.len()],
            clock: 0,
            word: Vec::new(),
        }
    }

    fn run(mut self) -> Result<Data, DeadEnd> {
        self.nodes(&self.model.layout)?;
        Ok(self.data)
    }

    fn nodes(&mut self, nodes: &[Node]) -> Result<(), DeadEnd> {
        for node in nodes {
            match node {
                Node::Line(line) => self.line(line)?,
                Node::Repeat { scope, body, declared, ending } => {
                    ending.iter().try_for_each(|it| self.cell(it.count))?;
                    let mut spent = Vec::new();
                    for row in self.open(*scope, true)? {
                        spent.clone_from(&self.spent);
                        self.row(*scope, row, (body, ending.as_ref()), declared, &spent)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn row(
        &mut self,
        scope: ScopeId,
        row: usize,
        (body, ending): (&[Node], Option<&Ending>),
        declared: &Range<VarId>,
        spent: &[i128],
    ) -> Result<(), DeadEnd> {
        for attempt in 1.. {
            self.enter(scope, row, attempt > 1);
            let built =
                self.nodes(body).and_then(|()| self.differs_from_closing(&body[0], ending, row));
            let Err(dead_end) = built else { break };
            if attempt == ROW_ATTEMPTS
                || *self.steps_left < 0
                || self.scopes[scope].old_row.is_some()
            {
                return Err(dead_end);
            }
            self.undo(scope, row, declared.clone());
            self.spent.copy_from_slice(spent);
            self.by_field = &self.constraints.conservative;
        }
        Ok(())
    }

    fn differs_from_closing(
        &self,
        first: &Node,
        ending: Option<&Ending>,
        row: usize,
    ) -> Result<(), DeadEnd> {
        let (Node::Line(line), Some(Ending { count, closing: Some(closing) })) = (first, ending)
        else {
            return Ok(());
        };
        let mut text = Vec::new();
        self.data.write_line(self.model, line, row, &mut text);
        if text.trim_ascii_end() == closing.as_bytes() { Err(DeadEnd(*count)) } else { Ok(()) }
    }

    fn line(&mut self, line: &LayoutLine) -> Result<(), DeadEnd> {
        for &var in &line.vars {
            let own = &self.model.vars[var];
            let stands = own
                .presence
                .is_none_or(|it| it.has(self.data.value(self.model, it.kind, &self.rows)));
            if own.role == Role::Element {
                let rows = self.open(own.scope, stands)?;
                self.array(var, rows)?;
            } else if stands {
                self.cell(var)?;
            } else {
                self.data.columns[var].push_absent(own.domain.letters().is_some());
            }
        }
        Ok(())
    }

    /// Starts a repetition, which has no rows unless it `stands`.
    fn open(&mut self, scope: ScopeId, stands: bool) -> Result<Range<usize>, DeadEnd> {
        let own = &self.model.scopes[scope];
        let count =
            if stands { self.data.eval(self.model, &own.count, &self.rows) } else { Some(0) };
        let Some(count) = count.filter(|count| (0..=i128::from(*self.steps_left)).contains(count))
        else {
            return Err(DeadEnd(own.count.vars().pop().unwrap_or(own.position)));
        };
        *self.steps_left -= count as i64 + 1;
        let rows = self.data.open(scope, self.rows[own.parent], count as usize);
        let outer = &self.scopes[own.parent];
        let old_rows =
            self.template.zip(outer.old_row).map_or(0..0, |(old, row)| old.under(scope, row));
        let room = if outer.room == INFINITY {
            INFINITY
        } else {
            (outer.room as i64 / count.max(1) as i64).into()
        };
        self.clock += 1;
        self.scopes[scope] = Progress {
            rows: rows.clone(),
            old_rows,
            repetition: self.clock,
            room,
            ..Progress::default()
        };
        Ok(rows)
    }

    /// Makes `row` the current one, and gives it its share of each budget.
    #[inline]
    fn enter(&mut self, scope: ScopeId, row: usize, is_retry: bool) {
        let model = self.model;
        self.rows[scope] = row;
        self.clock += 1;
        let own = &mut self.scopes[scope];
        let (done, left) = (row - own.rows.start, (own.rows.end - row) as i128);
        own.old_row = Some(own.old_rows.start + done).filter(|old| own.old_rows.contains(old));
        (own.attempt, own.is_retry) = (self.clock, is_retry);
        if scope == model.test && own.old_row.is_none() {
            let count = own.rows.len();
            let share = self.sampler.begin_test(done, count);
            let room = self.scopes[ROOT].room;
            self.scopes[scope].room = if room == INFINITY { room } else { room / share as i128 };
        }
        for (number, budget) in model.budgets.iter().enumerate() {
            if scope == budget.over {
                self.spent[number] = 0;
            }
            let Some((allowance, need)) =
                budget.levels.iter().find(|it| model.vars[it.0].scope == scope)
            else {
                continue;
            };
            let parent = model.scopes[scope].parent;
            if done == 0 {
                if parent == budget.over {
                    self.ceilings[number][parent] = self.range_so_far(&budget.bound, parent).hi;
                }
                self.planned[*allowance].range = self.range_so_far(need, parent);
            }
            let rest = self.ceilings[number][parent].saturating_sub(self.spent[number]);
            let least = self.planned[*allowance].range.lo;
            let all_it_can = rest.saturating_sub(least.saturating_mul(left - 1));
            let is_greedy =
                self.template.is_some() || (self.sampler.is_greedy && !is_retry) || least < 0;
            let share = if is_greedy { all_it_can } else { rest / left };
            self.allowances[*allowance] = share;
            self.ceilings[number][scope] = self.spent[number].saturating_add(share);
        }
    }

    /// The range of an expression, given the values that the current row of `scope` has so far.
    fn range_so_far(&mut self, expr: &super::expr::Expr, scope: ScopeId) -> Interval {
        for var in expr.vars() {
            let own = &self.model.vars[var];
            let is_known = self.model.encloses(own.scope, scope)
                && self.rows[own.scope] < self.data.columns[var].values.len();
            self.ranges[var] = if is_known { self.known(var) } else { own.range };
        }
        expr.range(&self.ranges)
    }

    /// Takes back all that was built for a row.
    fn undo(&mut self, scope: ScopeId, row: usize, declared: Range<VarId>) {
        let model = self.model;
        let first_row = |inner: ScopeId| {
            let path: Vec<ScopeId> = model.path(inner, scope).collect();
            path.iter().rev().fold(row, |above, &it| {
                *self.data.starts[it].get(above).unwrap_or(&self.data.row_count(it))
            })
        };
        let firsts: Vec<usize> = (0..model.scopes.len())
            .map(|it| if model.encloses(scope, it) { first_row(it) } else { 0 })
            .collect();
        for var in declared {
            let own = &model.vars[var];
            if own.role != Role::Position {
                self.data.columns[var].truncate(firsts[own.scope]);
            } else if own.scope != scope {
                self.data.starts[own.scope].truncate(firsts[model.scopes[own.scope].parent] + 1);
            }
        }
    }
}

/// Words are drawn one at a time, so they are put in order afterwards.
fn sort_words(model: &Model, data: &mut Data) {
    for law in model.laws() {
        let &Law::Order { var, rises, .. } = law else { continue };
        if model.vars[var].domain.letters().is_none() {
            continue;
        }
        let (column, mut sorted) = (&data.columns[var], Vec::new());
        for pair in data.starts[model.vars[var].scope].windows(2) {
            let mut words: Vec<&[u8]> = (pair[0]..pair[1])
                .map(|row| column.word(row))
                .filter(|it| !it.is_empty())
                .collect();
            words.sort_unstable_by(|a, b| if rises { a.cmp(b) } else { b.cmp(a) });
            sorted.extend(words);
        }
        let mut sorted = sorted.into_iter();
        data.columns[var] =
            column.with_words(|_, word| sorted.next().unwrap_or_default().clone_into(word));
    }
}
