//! One input's values, a column for each field.

use std::ops::Range;

use super::expr::Expr;
use super::interval::Interval;
use super::model::{Model, ROOT, Role, ScopeId, Var, VarId};

/// The value of a field in a line whose kind does not have it.
pub(crate) const ABSENT: i128 = i128::MIN;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Data<C = Column> {
    pub(crate) columns: Vec<C>,
    /// For each scope, where the rows under each row of its parent start, and where the last end.
    pub(crate) starts: Vec<Vec<usize>>,
}

/// A field's value in each row of its scope, through the whole file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Column {
    /// For words, their lengths.
    pub(crate) values: Vec<i128>,
    /// The words one after another, and where each ends.
    pub(crate) letters: Vec<u8>,
    ends: Vec<usize>,
}

/// The current row of each scope.
pub(crate) type Rows = Vec<usize>;

/// What reading and checking need of a column, however it is kept.
pub(crate) trait Cells {
    fn len(&self) -> usize;

    /// For a word, its length.
    fn value(&self, row: usize) -> i128;

    fn word(&self, row: usize) -> &[u8];

    /// The least and the greatest value, if any row has one.
    fn hull(&self) -> Option<Interval>;

    fn push(&mut self, value: i128);

    /// A word that stands at `start` in the input.
    fn push_token(&mut self, word: &[u8], start: usize);

    fn push_absent(&mut self, is_word: bool);
}

impl Cells for Column {
    fn len(&self) -> usize {
        self.values.len()
    }

    #[inline(always)]
    fn value(&self, row: usize) -> i128 {
        self.values[row]
    }

    fn word(&self, row: usize) -> &[u8] {
        Self::word(self, row)
    }

    fn hull(&self) -> Option<Interval> {
        self.values
            .iter()
            .filter(|&&it| it != ABSENT)
            .map(|&it| Interval::point(it))
            .reduce(Interval::hull)
    }

    #[inline(always)]
    fn push(&mut self, value: i128) {
        self.values.push(value);
    }

    fn push_token(&mut self, word: &[u8], _: usize) {
        self.push_word(word);
    }

    fn push_absent(&mut self, is_word: bool) {
        Self::push_absent(self, is_word);
    }
}

impl Column {
    pub(crate) fn word(&self, row: usize) -> &[u8] {
        &self.letters[self.word_start(row)..self.ends[row]]
    }

    fn word_start(&self, row: usize) -> usize {
        row.checked_sub(1).map_or(0, |before| self.ends[before])
    }

    pub(crate) fn push_word(&mut self, word: &[u8]) {
        self.values.push(word.len() as i128);
        self.letters.extend_from_slice(word);
        self.ends.push(self.letters.len());
    }

    pub(crate) fn push_absent(&mut self, is_word: bool) {
        self.values.push(ABSENT);
        self.ends.extend(is_word.then_some(self.letters.len()));
    }

    pub(crate) fn truncate(&mut self, rows: usize) {
        self.values.truncate(rows);
        self.ends.truncate(rows);
        self.letters.truncate(self.ends.last().copied().unwrap_or(0));
    }

    /// These rows of it, in this order.
    fn gather(&self, rows: &[usize]) -> Self {
        if self.ends.is_empty() {
            return Self {
                values: rows.iter().map(|&row| self.values[row]).collect(),
                ..Self::default()
            };
        }
        self.rewritten(rows.iter().copied(), |_, _| {})
    }

    /// The same column of words, with each one changed.
    pub(crate) fn with_words(&self, change: impl FnMut(usize, &mut Vec<u8>)) -> Self {
        self.rewritten(0..self.values.len(), change)
    }

    fn rewritten(
        &self,
        rows: impl Iterator<Item = usize>,
        mut change: impl FnMut(usize, &mut Vec<u8>),
    ) -> Self {
        let (mut column, mut word) = (Self::default(), Vec::new());
        for row in rows {
            if self.values[row] == ABSENT {
                column.push_absent(true);
                continue;
            }
            word.clear();
            word.extend_from_slice(self.word(row));
            change(row, &mut word);
            column.push_word(&word);
        }
        column
    }

    /// Where the letters of these rows are.
    pub(crate) fn letter_span(&self, rows: Range<usize>) -> Range<usize> {
        self.word_start(rows.start)..self.word_start(rows.end)
    }
}

impl<C: Cells> Data<C> {
    /// With no rows yet but the root's.
    pub(crate) fn with_columns(model: &Model, column: impl FnMut(&Var) -> C) -> Self {
        let mut starts = vec![vec![0]; model.scopes.len()];
        starts[ROOT].push(1);
        Self { columns: model.vars.iter().map(column).collect(), starts }
    }

    pub(crate) fn row_count(&self, scope: ScopeId) -> usize {
        self.starts[scope].last().copied().unwrap_or(0)
    }

    /// The rows of `scope` under one row of its parent.
    pub(crate) fn under(&self, scope: ScopeId, parent_row: usize) -> Range<usize> {
        self.starts[scope][parent_row]..self.starts[scope][parent_row + 1]
    }

    /// The rows of `scope` within one row of `outer`.
    pub(crate) fn within(
        &self,
        model: &Model,
        scope: ScopeId,
        outer: ScopeId,
        row: usize,
    ) -> Range<usize> {
        if scope == outer {
            return row..row + 1;
        }
        let above = self.within(model, model.scopes[scope].parent, outer, row);
        self.starts[scope][above.start]..self.starts[scope][above.end]
    }

    /// Gives the parent's row `count` rows of `scope`, unless an earlier repetition has.
    pub(crate) fn open(&mut self, scope: ScopeId, parent_row: usize, count: usize) -> Range<usize> {
        if self.starts[scope].len() == parent_row + 1 {
            let end = self.row_count(scope) + count;
            self.starts[scope].push(end);
        }
        self.under(scope, parent_row)
    }

    /// The value of a field or a position in the current rows.
    #[inline(always)]
    pub(crate) fn value(&self, model: &Model, var: VarId, rows: &[usize]) -> i128 {
        let field = &model.vars[var];
        let row = rows[field.scope];
        match field.role {
            Role::Position => (row - self.first_row(model, field.scope, rows) + 1) as i128,
            Role::Previous(of) | Role::First(of) => {
                self.columns[of].value(self.source_row(model, var, rows))
            }
            _ => self.columns[var].value(row),
        }
    }

    /// The first row of the current repetition of `scope`.
    pub(crate) fn first_row(&self, model: &Model, scope: ScopeId, rows: &[usize]) -> usize {
        self.starts[scope][rows[model.scopes[scope].parent]]
    }

    /// The row that a previous or a first value is from. The first row is its own previous one.
    pub(crate) fn source_row(&self, model: &Model, var: VarId, rows: &[usize]) -> usize {
        let own = &model.vars[var];
        let first = self.first_row(model, own.scope, rows);
        match own.role {
            Role::Previous(_) => rows[own.scope].saturating_sub(1).max(first),
            _ => first,
        }
    }

    pub(crate) fn eval(&self, model: &Model, expr: &Expr, rows: &[usize]) -> Option<i128> {
        expr.value(&|var| self.value(model, var, rows))
    }

    /// Whether every one of these fields stands in the current rows.
    #[inline]
    pub(crate) fn has_all(&self, model: &Model, vars: &[VarId], rows: &[usize]) -> bool {
        let stands = |&var: &VarId| {
            model.vars[var].presence.is_none() || self.value(model, var, rows) != ABSENT
        };
        vars.iter().all(stands)
    }

    /// Visits each row of `scope` within the current row of `outer`, until a visit fails.
    pub(crate) fn each_row<E>(
        &self,
        model: &Model,
        (scope, outer): (ScopeId, ScopeId),
        rows: &mut Rows,
        visit: &mut impl FnMut(&mut Rows) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(next) = model.path(scope, outer).last() else { return visit(rows) };
        for row in self.under(next, rows[outer]) {
            rows[next] = row;
            if next == scope {
                visit(rows)
            } else {
                self.each_row(model, (scope, next), rows, visit)
            }?;
        }
        Ok(())
    }

    /// Visits every row of `scope`.
    pub(crate) fn for_rows(&self, model: &Model, scope: ScopeId, mut visit: impl FnMut(&Rows)) {
        self.for_rows_within(model, (scope, ROOT), &mut vec![0; model.scopes.len()], |rows| {
            visit(rows)
        });
    }

    /// Like `each_row`, for a visit that cannot fail.
    pub(crate) fn for_rows_within(
        &self,
        model: &Model,
        scopes: (ScopeId, ScopeId),
        rows: &mut Rows,
        mut visit: impl FnMut(&mut Rows),
    ) {
        let Ok(()) = self.each_row(model, scopes, rows, &mut |rows| {
            visit(rows);
            Ok::<(), std::convert::Infallible>(())
        });
    }
}

impl Data {
    pub(crate) fn new(model: &Model) -> Self {
        Self::with_columns(model, |_| Column::default())
    }

    /// Keeps the rows of `scope` that `choose` names for each row of its parent, with all in them.
    /// No count is changed.
    pub(crate) fn rearrange(
        &mut self,
        model: &Model,
        scope: ScopeId,
        mut choose: impl FnMut(Range<usize>, &mut Vec<usize>),
    ) {
        let (mut chosen, mut starts) = (Vec::new(), vec![0]);
        for pair in self.starts[scope].windows(2) {
            choose(pair[0]..pair[1], &mut chosen);
            starts.push(chosen.len());
        }
        self.starts[scope] = starts;
        self.gather(model, scope, &chosen);
    }

    pub(crate) fn retain(&mut self, model: &Model, scope: ScopeId, keep: &[bool]) {
        self.rearrange(model, scope, |rows, chosen| chosen.extend(rows.filter(|&row| keep[row])));
    }

    fn gather(&mut self, model: &Model, scope: ScopeId, rows: &[usize]) {
        for var in model.fields().filter(|&var| model.vars[var].scope == scope) {
            self.columns[var] = self.columns[var].gather(rows);
        }
        for child in (1..model.scopes.len()).filter(|&child| model.scopes[child].parent == scope) {
            let (mut chosen, mut starts) = (Vec::new(), vec![0]);
            for &row in rows {
                chosen.extend(self.under(child, row));
                starts.push(chosen.len());
            }
            self.starts[child] = starts;
            self.gather(model, child, &chosen);
        }
    }

    pub(crate) fn cells(&self) -> usize {
        self.columns.iter().map(|column| column.values.len() + column.letters.len()).sum()
    }
}
