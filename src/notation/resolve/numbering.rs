//! Where vertices and positions start, and which line has a graph's edges.

use super::{Resolver, bounds};
use crate::notation::expr::{Comparison, Expr, Relation};
use crate::notation::fault::{Choice, Fault, ambiguous, fault, line_around};
use crate::notation::interval::Interval;
use crate::notation::model::{Field, Graph, Law, LayoutLine, Rule, VarId};
use crate::notation::syntax::{Claim, Statement, Term};

/// A line's first two names, if they could be the ends of an edge.
pub(super) fn ends(line: &LayoutLine) -> Option<[VarId; 2]> {
    let mut names =
        line.kinds[0].iter().flat_map(Field::parts).filter(|it| !matches!(it, Field::Literal(_)));
    match (names.next()?, names.next()?) {
        (&Field::Single(u), &Field::Single(v)) => Some([u, v]),
        _ => None,
    }
}

/// `a - b`, if that is the same for any values of the fields, as two arbitrary ones show.
pub(super) fn constant_difference(a: &Expr, b: &Expr) -> Option<i128> {
    let [one, other] = [1009, 77_003].map(|sample: i128| {
        let value = |expr: &Expr| expr.value(&|var| sample * (2 + var as i128));
        value(a)?.checked_sub(value(b)?)
    });
    one.filter(|_| one == other)
}

impl Resolver<'_> {
    /// The greatest value that each of a field's own upper bounds allows it.
    fn upper_bounds(&self, var: VarId) -> impl Iterator<Item = Expr> {
        let comparisons = self.model.rules.iter().filter_map(Rule::comparison);
        let own = comparisons
            .filter(move |it| it.left == Expr::Var(var) && it.relation != Relation::Differs);
        own.map(|it: &Comparison| it.right.clone().plus(-i128::from(it.relation == Relation::Less)))
    }

    /// Whether `on n` means vertices from 0, as the bounds of the edges' ends say.
    pub(super) fn is_numbered_from_zero(
        &self,
        statement: &Statement,
        ends: [VarId; 2],
        term: &Term,
        count: &Expr,
    ) -> Result<bool, Fault> {
        let stated = bounds::stated(&self.model, |_| true);
        if !stated.is_ok_and(|ranges| ends.iter().any(|&end| ranges[end].lo == 0)) {
            return Ok(false);
        }
        let bounds = ends.into_iter().flat_map(|end| self.upper_bounds(end));
        let outer: Vec<Expr> =
            bounds.filter(|it| ends.iter().all(|end| !it.vars().contains(end))).collect();
        let is_at =
            |offset| outer.iter().any(|bound| constant_difference(bound, count) == Some(offset));
        if outer.is_empty() || is_at(-1) {
            return Ok(true);
        }
        let from = |first: &str| (term.span.start..term.span.start, format!("{first}.."));
        let below = (!is_at(0)).then(|| (statement.end..statement.end, "-1".to_owned()));
        let choices = [
            Choice::new("vertices from 0", [from("0")].into_iter().chain(below)),
            Choice::former("vertices from 1", [from("1")]),
        ];
        ambiguous(
            &self.document.text,
            term.span.start,
            "are the vertices numbered from 0, as their bounds allow, or from 1?",
            choices,
        )
    }

    /// Refuses a graph rule on a line of its own, where an earlier line fits it as well as the
    /// nearest one does.
    pub(super) fn refuse_stray_graph(
        &self,
        statement: &Statement,
        graph: &Graph,
        is_tree: bool,
    ) -> Result<(), Fault> {
        let (model, text) = (&self.model, &self.document.text);
        let Some(nearest) = self.line_at(statement.line) else { return Ok(()) };
        let indent = |at: usize| {
            text[line_around(text, at)].chars().take_while(|c| c.is_whitespace()).count()
        };
        // An indented rule plainly continues the line above, and `describe` writes long lines so.
        let is_in_block =
            model.is_repeated(model.scopes[nearest.scope].parent) && indent(statement.at) > 0;
        if line_around(text, statement.at).contains(&nearest.at)
            || indent(statement.at) > indent(nearest.at)
            || is_in_block
        {
            return Ok(());
        }
        let fits = |line: &&LayoutLine| match ends(line)
            .filter(|_| line.kind.is_none() && model.is_repeated(line.scope))
        {
            None => false,
            Some(_) if is_tree => {
                constant_difference(&model.scopes[line.scope].count, &graph.vertices()) == Some(-1)
            }
            Some(ends) => ends.iter().any(|&end| {
                self.upper_bounds(end).any(|it| constant_difference(&it, &graph.last) == Some(0))
            }),
        };
        let has_rule = |line: &LayoutLine| {
            self.document
                .statements
                .iter()
                .any(|it| matches!(it.claim, Claim::Graph { .. }) && it.line == Some(line.at))
        };
        let earlier =
            self.lines.iter().filter(|it| it.at < nearest.at && !has_rule(it)).rfind(fits);
        let Some(earlier) = earlier.filter(|_| !(is_tree && fits(&nearest))) else { return Ok(()) };

        // The rule goes with the separator after it, or with its line if it is alone there.
        let (line, rule) =
            (line_around(text, statement.at), self.source(statement.at..statement.end));
        let after =
            text[statement.end..line.end].trim_start().trim_start_matches([',', ';']).trim_start();
        let is_alone = text[line.start..statement.at].trim_matches([' ', '\t', '(']).is_empty()
            && after.trim_start_matches(')').trim().is_empty();
        let removed = if is_alone { line } else { statement.at..line.end - after.len() };
        let moved_to = |to: &LayoutLine| {
            let end = self.document.line_ends[&to.at];
            [(end..end, format!(" ({rule})")), (removed.clone(), String::new())]
        };
        let names = |line| {
            ends(line).unwrap_or_default().map(|end| model.vars[end].name.as_str()).join(" ")
        };
        let choices = [
            Choice::new(format!("`{}`", names(earlier)), moved_to(earlier)),
            Choice::former(format!("`{}`", names(nearest)), moved_to(nearest)),
        ];
        ambiguous(text, statement.at, "which line has the edges?", choices)
    }

    /// Arrays pair by position, which is not by subscript where they are listed from different ones.
    pub(super) fn refuse_unlike_starts(&self, rule: &Rule) -> Result<(), Fault> {
        let mut starts =
            rule.vars.iter().filter_map(|&var| self.first_indices.get(&self.model.vars[var].name));
        let first = starts.next();
        if starts.all(|it| Some(it) == first) || matches!(rule.law, Law::AllDistinct { .. }) {
            return Ok(());
        }
        fault(
            rule.at,
            "these arrays start at different subscripts, so which elements pair? List them alike",
        )
    }

    /// Refuses `p[n-1] (1 ≤ p_i < i)`. No first element meets it, since a statement's `i` starts at 2.
    pub(super) fn refuse_unmeetable_start(&self, statement: &Statement) -> Result<(), Fault> {
        let model = &self.model;
        let positions: Vec<&Term> = statement
            .terms()
            .into_iter()
            .flat_map(Term::parts)
            .filter(|it| self.names.is_position(&it.form))
            .collect();
        let is_own = |rule: &&Rule| {
            rule.at == statement.at && rule.vars.contains(&model.scopes[rule.scope].position)
        };
        let Some(own) = model.rules.iter().find(is_own).filter(|_| !positions.is_empty()) else {
            return Ok(());
        };
        let scope = &model.scopes[own.scope];
        let Ok(stated) = bounds::stated(model, |rule| !rule.vars.contains(&scope.position)) else {
            return Ok(());
        };
        let can_meet = |position: i128| {
            let mut ranges = stated.clone();
            ranges[scope.position] = Interval::point(position);
            let rules =
                model.rules.iter().filter(|it| it.at == statement.at).filter_map(Rule::comparison);
            rules
                .clone()
                .chain(rules)
                .all(|it| it.narrow(&mut ranges, &|var| var != scope.position))
        };
        let is_optional = own.vars.iter().any(|&var| model.vars[var].presence.is_some());
        if is_optional || scope.count.range(&stated).hi < 1 || can_meet(1) || !can_meet(2) {
            return Ok(());
        }
        let added = |rule: String| vec![(statement.end..statement.end, format!("; {rule}"))];
        let shifted = positions.iter().map(|it| (it.at..it.at + 1, "(i+1)".to_owned()));
        let from_two = match own.vars[..] {
            [_, field]
                if stated[field].lo == 1
                    && self.upper_bounds(field).any(|it| {
                        constant_difference(&it, &Expr::Var(scope.position)) == Some(-1)
                    }) =>
            {
                added(format!("parents {}", model.vars[field].name))
            }
            _ => shifted.clone().collect(),
        };
        let choices = [
            Choice::new("i from 2", from_two),
            Choice::former(
                "no elements at all",
                shifted.chain(added(format!("{} = 0", scope.spelling))),
            ),
        ];
        ambiguous(
            &self.document.text,
            positions[0].at,
            "does `i` start at 2? From 1, no first element can meet this",
            choices,
        )
    }
}
