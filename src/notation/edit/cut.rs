//! Cutting positions of n out of everything that n sizes or bounds.

use std::ops::Range;

use super::polish;
use crate::notation::data::{ABSENT, Data, Rows};
use crate::notation::expr::{Expr, Relation};
use crate::notation::model::{Graph, Law, Model, ScopeId, VarId};
use crate::notation::structures::graph::check::Components;

/// What becomes of the values that n bounds, and so may be positions of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::notation) enum Indices {
    /// They follow their positions, and a row that names a cut one goes too.
    DropRows,
    /// They follow their positions, and name the one after, or before, a cut one. A cut vertex is
    /// merged into its first, or last, neighbour.
    Up,
    Down,
    /// They stay as they are where they still fit: `k ≤ n` may be a count.
    Keep,
    /// They keep their order among themselves.
    Rank,
    /// As `Keep`, and the cut numbers are added to the row before them, which keeps their sum.
    Merge,
}

/// The ways of cutting that can differ for this field.
pub(super) fn ways(model: &Model, var: VarId) -> Vec<Indices> {
    use Indices::*;
    match bounded_by(model, var).is_empty() {
        _ if model.is_tests_count(var) => vec![Keep],
        true => vec![Keep, Merge],
        false => vec![DropRows, Up, Down, Keep, Rank, Merge],
    }
}

/// The sum of the field's values, or 0 if that far exceeds the case's size. Such a field is lowered, not cut.
pub(super) fn positions(data: &Data, var: VarId) -> usize {
    let total = data.columns[var].values.iter().map(|&it| it.max(0)).fold(0, i128::saturating_add);
    usize::try_from(total).ok().filter(|&total| total <= 2 * data.cells() + 32).unwrap_or(0)
}

/// The numbers within `var`'s row that it bounds from above, also by way of one another.
fn bounded_by(model: &Model, var: VarId) -> Vec<VarId> {
    let sized =
        (1..model.scopes.len()).filter(|&scope| model.scopes[scope].count.vars().contains(&var));
    let mut found: Vec<VarId> =
        sized.map(|scope| model.scopes[scope].position).chain([var]).collect();
    let (seeds, mut visited) = (found.len(), 0);
    while let Some(&bound) = found.get(visited) {
        visited += 1;
        for it in model.rules.iter().flat_map(|rule| rule.comparisons()) {
            if let (&Expr::Var(other), Relation::Less | Relation::AtMost) = (&it.left, it.relation)
                && it.right.vars().contains(&bound)
                && !found.contains(&other)
                && model.vars[other].is_field()
                && model.vars[other].domain.is_numeric()
                && !model.is_count(other)
                && model.encloses(model.vars[var].scope, model.vars[other].scope)
            {
                found.push(other);
            }
        }
    }
    found.split_off(seeds)
}

fn is_edges(model: &Model, scope: ScopeId) -> bool {
    model.graphs().any(|graph| model.vars[graph.ends[0]].scope == scope)
}

/// Takes a range of letters out of a word, but never its last one.
pub(super) fn letters(word: &mut Vec<u8>, range: Range<usize>) {
    let end = range.end.min(word.len());
    let start = range.start.min(end).max(usize::from(end == word.len() && range.start == 0));
    word.drain(start.min(end)..end);
}

/// One cut, of a range of positions in each row of the field's scope.
struct Cut<'a> {
    model: &'a Model,
    var: VarId,
    way: Indices,
    spans: Vec<Range<i128>>,
    /// For each scope, which rows stay; empty where all do.
    keep: Vec<Vec<bool>>,
}

pub(super) fn cut(model: &Model, data: &mut Data, var: VarId, range: Range<usize>, way: Indices) {
    let (mut start, least) = (0, model.vars[var].range.lo.max(0));
    let span = |&size: &i128| {
        let [from, to] =
            [range.start, range.end].map(|end| (end as i128 - start).clamp(0, size.max(0)));
        start += size.max(0);
        // The cut starts later, so that the field stays at or above its lower bound.
        from.max(to - (size.max(least) - least))..to
    };
    let spans = data.columns[var].values.iter().map(span).collect();
    let mut cut = Cut { model, var, way, spans, keep: vec![Vec::new(); model.scopes.len()] };
    let old = data.clone();
    let bounded = bounded_by(model, var);
    for graph in model.graphs().filter(|graph| graph.ends.iter().all(|end| bounded.contains(end))) {
        cut.vertices(graph, &old, data);
    }
    for scope in 1..model.scopes.len() {
        cut.rows(scope, &old, data);
    }
    for &other in &bounded {
        cut.renumber(other, data);
    }
    cut.words(data);
    for (size, span) in data.columns[var].values.iter_mut().zip(&cut.spans) {
        *size -= span.end - span.start;
    }
    for scope in (1..model.scopes.len()).filter(|&scope| !cut.keep[scope].is_empty()) {
        cut.lower_count(scope, data);
    }
    // An inner scope has a higher number, and its rows must go while they still have theirs.
    for scope in (1..model.scopes.len()).rev().filter(|&scope| !cut.keep[scope].is_empty()) {
        data.retain(model, scope, &cut.keep[scope]);
    }
    if way == Indices::Rank {
        polish::rank(data, model, &bounded);
    }
}

impl Cut<'_> {
    fn span(&self, rows: &Rows) -> Range<i128> {
        self.spans[rows[self.model.vars[self.var].scope]].clone()
    }

    fn drop_row(&mut self, data: &Data, scope: ScopeId, row: usize) {
        self.keep[scope].resize(data.row_count(scope), true);
        self.keep[scope][row] = false;
    }

    /// The current rows at each row of `scope` that the cut touches.
    fn touched(&self, data: &Data, scope: ScopeId, mut visit: impl FnMut(&Rows, Range<i128>)) {
        if self.model.encloses(self.model.vars[self.var].scope, scope) {
            data.for_rows(self.model, scope, |rows| {
                if !self.span(rows).is_empty() {
                    visit(rows, self.span(rows));
                }
            });
        }
    }

    /// Cuts the rows of a scope whose count falls with the field, or with a triangle's row.
    fn rows(&mut self, scope: ScopeId, old: &Data, data: &mut Data) {
        let (model, own) = (self.model, &self.model.scopes[scope]);
        let outer = &model.scopes[own.parent];
        let is_triangle =
            own.count == Expr::Var(outer.position) && outer.count == Expr::Var(self.var);
        // A tree's edges go with their vertices, and not by their position.
        let follows_vertices = is_edges(model, scope)
            && matches!(self.way, Indices::DropRows | Indices::Up | Indices::Down);
        if !(is_triangle || own.count.vars().contains(&self.var)) || follows_vertices {
            return;
        }
        let mut doomed = Vec::new();
        self.touched(old, own.parent, |rows, span| {
            let (under, size) =
                (old.under(scope, rows[own.parent]), old.value(model, self.var, rows));
            let (len, cut) = (under.len() as i128, span.end - span.start);
            let field =
                |var| if var == self.var { size - cut } else { old.value(model, var, rows) };
            let (start, lost) =
                match own.count.value(&field).map_or(0, |count| (len - count).clamp(0, len)) {
                    _ if is_triangle => {
                        (span.start.min(len), span.end.min(len) - span.start.min(len))
                    }
                    // With n - 1 rows, as for parents, position j has row j - 1.
                    lost if lost == cut => {
                        ((span.start - (size - len).max(0)).clamp(0, len - lost), lost)
                    }
                    lost => ((span.start * len / size).min(len - lost), lost),
                };
            doomed
                .push((under.start + start as usize..under.start + (start + lost) as usize, under));
        });
        for (rows, under) in doomed {
            let heir =
                [rows.start.wrapping_sub(1), rows.end].into_iter().find(|row| under.contains(row));
            if let Some(heir) = heir.filter(|_| self.way == Indices::Merge) {
                let is_amount = |&var: &VarId| {
                    model.vars[var].scope == scope
                        && model.vars[var].domain.is_numeric()
                        && !model.is_count(var)
                };
                for var in model.fields().filter(is_amount) {
                    let values = &mut data.columns[var].values;
                    let amounts = values[rows.clone()].iter().filter(|&&it| it != ABSENT);
                    if values[heir] != ABSENT {
                        values[heir] = amounts.fold(values[heir], |sum, &it| {
                            model.vars[var].limits.nearest(sum + it)
                        });
                    }
                }
            }
            rows.for_each(|row| self.drop_row(old, scope, row));
        }
    }

    /// Merges each cut vertex into a neighbour, which keeps a tree a tree and a graph connected.
    fn vertices(&mut self, graph: &Graph, old: &Data, data: &mut Data) {
        let (model, scope) = (self.model, self.model.vars[graph.ends[0]].scope);
        if !matches!(self.way, Indices::Up | Indices::Down) {
            return;
        }
        let mut doomed = Vec::new();
        self.touched(old, model.scopes[scope].parent, |rows, span| {
            let first = old.eval(model, &graph.first, rows).unwrap_or(1);
            let size = old.value(model, self.var, rows) as usize + 1;
            let ends = |row: usize| {
                graph.ends.map(|end| {
                    (old.columns[end].values[row] - first).clamp(0, size as i128) as usize
                })
            };
            let mut edges: Vec<usize> =
                old.under(scope, rows[model.scopes[scope].parent]).collect();
            if self.way == Indices::Down {
                edges.reverse();
            }
            let (mut merged, mut seen) =
                (Components::new(size + 1), std::collections::HashSet::new());
            edges.retain(|&row| {
                let [u, v] = ends(row).map(|end| merged.leader(end));
                let gone =
                    [(u, v), (v, u)].into_iter().find(|&(end, _)| span.contains(&(end as i128)));
                doomed.extend(gone.map(|(end, other)| merged.join(end, other)).map(|_| row));
                gone.is_none()
            });
            for row in edges {
                let [u, v] = ends(row).map(|end| merged.leader(end));
                let pair = if graph.is_directed { (u, v) } else { (u.min(v), u.max(v)) };
                let is_new_loop = u == v && ends(row)[0] != ends(row)[1];
                doomed.extend(
                    (is_new_loop || (graph.is_simple && !seen.insert(pair))).then_some(row),
                );
                data.columns[graph.ends[0]].values[row] = first + u as i128;
                data.columns[graph.ends[1]].values[row] = first + v as i128;
            }
        });
        doomed.into_iter().for_each(|row| self.drop_row(old, scope, row));
    }

    fn renumber(&mut self, other: VarId, data: &mut Data) {
        if !matches!(self.way, Indices::DropRows | Indices::Up | Indices::Down) {
            return;
        }
        let (model, own) = (self.model, &self.model.vars[other]);
        let (base, is_parent) =
            (own.limits.lo.clamp(0, 1), model.laws().any(|law| *law == Law::Parents(other)));
        let (mut values, mut doomed) = (data.columns[other].values.clone(), Vec::new());
        // A parent's row comes before its children's.
        let mut kept_ancestors = vec![0; values.len()];
        self.touched(data, own.scope, |rows, span| {
            let (row, old) = (rows[own.scope], &data.columns[other].values);
            let mut position = if old[row] == ABSENT { return } else { old[row] - base };
            // A cut vertex leaves its children to its parent, or to the vertex before it.
            let first = data.under(own.scope, rows[model.scopes[own.scope].parent]).start;
            if is_parent && self.way != Indices::Down {
                if position > 0 && span.contains(&position) {
                    position =
                        kept_ancestors.get(first + position as usize - 1).map_or(0, |&it| it);
                }
                kept_ancestors[row] = position;
            }
            values[row] = base
                + match position {
                    _ if position >= span.end => position - (span.end - span.start),
                    _ if position < span.start => position,
                    _ if self.way == Indices::Down => span.start - 1,
                    _ => {
                        doomed.extend(
                            (self.way == Indices::DropRows && model.is_repeated(own.scope))
                                .then_some(row),
                        );
                        span.start
                    }
                };
        });
        data.columns[other].values = values;
        if !model.scopes[own.scope].count.vars().contains(&self.var) || is_edges(model, own.scope) {
            doomed.into_iter().for_each(|row| self.drop_row(data, own.scope, row));
        }
    }

    /// Cuts the same positions from each word that is as long as the field says.
    fn words(&self, data: &mut Data) {
        let model = self.model;
        for word in model.fields().filter(|&var| model.vars[var].domain.letters().is_some()) {
            let mut ties = model
                .rules
                .iter()
                .filter(|rule| rule.vars.contains(&word) && rule.vars.contains(&self.var));
            if ties.any(|rule| rule.comparison().is_some_and(|it| it.relation == Relation::Equal)) {
                let scope = model.vars[word].scope;
                let mut spans = vec![0..0; data.row_count(scope)];
                self.touched(data, scope, |rows, span| {
                    spans[rows[scope]] = span.start as usize..span.end as usize
                });
                data.columns[word] =
                    data.columns[word].with_words(|row, word| letters(word, spans[row].clone()));
            }
        }
    }

    /// Where rows went for naming a cut position, lowers the field that counts them.
    fn lower_count(&self, scope: ScopeId, data: &mut Data) {
        let (model, own) = (self.model, &self.model.scopes[scope]);
        let vars = own.count.vars();
        let is_own_count =
            |&&var: &&VarId| model.vars[var].is_field() && model.vars[var].scope == own.parent;
        let Some(&count) = vars.iter().rfind(is_own_count).filter(|_| !vars.contains(&self.var))
        else {
            return;
        };
        for row in 0..data.row_count(own.parent) {
            let lost = self.keep[scope][data.under(scope, row)]
                .iter()
                .filter(|&&is_kept| !is_kept)
                .count();
            data.columns[count].values[row] -= lost as i128;
        }
    }
}

/// Takes a range out of all the letters of a word field, counted through its words.
pub(super) fn letters_of_field(data: &mut Data, var: VarId, range: Range<usize>) {
    let mut start = 0;
    data.columns[var] = data.columns[var].with_words(|_, word| {
        let own = range.start.saturating_sub(start)..range.end.saturating_sub(start);
        start += word.len();
        letters(word, own);
    });
}
