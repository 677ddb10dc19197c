//! From `balanced`, `convex`, `divides`, `is a power of` and `path` to their laws.

use super::elements::Placement;
use super::names::certain_elements;
use super::{Resolver, TermContext};
use crate::notation::expr::{Comparison, Expr};
use crate::notation::fault::{Fault, fault};
use crate::notation::model::{Law, Model, Reach, Role, VarId};
use crate::notation::structures::brackets::PAIRS;
use crate::notation::structures::convex::MAX_COORDINATE;
use crate::notation::structures::total::MAX_ADDEND;
use crate::notation::syntax::{Form, Statement, Term};

impl Resolver<'_> {
    pub(super) fn balanced(&mut self, subject: &Term) -> Result<(), Fault> {
        let var = self.var(subject)?;
        let own = &self.model.vars[var];
        let letters = own.domain.letters().unwrap_or_default();
        let found = PAIRS.map(|pair| pair.iter().filter(|it| letters.contains(it)).count());
        if found.contains(&1) || !found.contains(&2) || own.domain.has_space() {
            let example = format!("`{} in [()]`", own.name);
            return fault(
                subject.at,
                format!(
                    "`balanced` needs an alphabet with whole pairs of `()[]{{}}` and no space, as {example}"
                ),
            );
        }
        if letters.contains(&b'<') && letters.contains(&b'>') {
            return fault(
                subject.at,
                "are `<` and `>` a pair? `balanced` knows only `()[]{}`; a `transform` can put them in place of one of those",
            );
        }
        let reading = format!("balanced {}", own.name);
        if found.iter().sum::<usize>() == letters.len() {
            self.add_rule(Law::Parity { var, is_odd: false }, subject.at, reading.clone())?;
        }
        self.add_rule(Law::Balanced(var), subject.at, reading)
    }

    pub(super) fn convex(&mut self, tuple: &Term, is_clockwise: bool) -> Result<(), Fault> {
        let terms = if let Form::Tuple(terms) = &tuple.form { &terms[..] } else { &[] };
        let vars: Vec<VarId> =
            terms.iter().map(|it| self.repeated_field(it, "convex")).collect::<Result<_, _>>()?;
        let is_coordinate = |&var: &VarId| {
            let own = &self.model.vars[var];
            let is_taken = self.model.rules.iter().any(|it| {
                matches!(it.law, Law::Convex { .. } | Law::Graph(_)) && it.vars.contains(&var)
            });
            own.domain.is_numeric()
                && own.presence.is_none()
                && own.scope == self.model.vars[vars[0]].scope
                && !is_taken
        };
        let coordinates = match vars[..] {
            [x, y] if x != y && vars.iter().all(is_coordinate) => [x, y],
            _ => {
                return fault(
                    tuple.at,
                    "`convex` takes two numbers that repeat together, and that make nothing else",
                );
            }
        };
        let way = if is_clockwise { "clockwise" } else { "counter-clockwise" };
        let reading = format!("convex {}, strictly and {way}", self.reading(tuple));
        self.add_rule(Law::Convex { coordinates, is_clockwise }, tuple.at, reading)
    }

    pub(super) fn power(&mut self, subject: &Term, base: &Term) -> Result<(), Fault> {
        let var = self.integer_field(subject, "is a power of")?;
        let Some(value) = self.constant(base).ok().filter(|&it| it >= 2) else {
            return fault(base.at, "the base is a constant, 2 or more");
        };
        let reading = format!("{} is a power of {value}, from 1 on", self.reading(subject));
        self.add_rule(
            Law::Compare(Comparison::at_most(Expr::Constant(1), Expr::Var(var))),
            subject.at,
            reading.clone(),
        )?;
        self.add_rule(Law::Power { var, base: value }, subject.at, reading)
    }

    pub(super) fn divides(
        &mut self,
        statement: &Statement,
        divisor: &Term,
        multiple: &Term,
    ) -> Result<(), Fault> {
        let (at, terms) = (statement.at, [divisor, multiple]);
        let Placement { only_if, .. } = self.place(&terms, false)?;
        if !only_if.is_empty() || self.has_earlier_value() {
            return certain_elements(at);
        }
        self.elements.clear();
        let context = TermContext {
            position: self.chain_position(&terms)?,
            is_count: false,
            line: statement.line,
        };
        let reading = format!("{} divides {}", self.reading(divisor), self.reading(multiple));
        let [divisor, multiple] =
            [self.integer(divisor, &context)?, self.integer(multiple, &context)?];
        let vars = [divisor.vars(), multiple.vars()].concat();
        let last =
            vars.iter().copied().filter(|&var| self.model.vars[var].role != Role::Position).max();
        let is_drawable = last.is_some_and(|last| {
            let is_number = self.model.vars[last].domain.is_numeric();
            let is_alone = vars.iter().filter(|&&var| var == last).count() == 1;
            let is_total = matches!(self.model.vars[last].role, Role::Total(_));
            is_number
                && is_alone
                && if is_total {
                    multiple == Expr::Var(last)
                } else {
                    divisor == Expr::Var(last) || multiple.adds(last)
                }
        });
        if !is_drawable {
            return fault(
                at,
                "of these fields, the one that the input has last must be the divisor itself, or be added once, as in `k divides n - 1`; for more, use a `transform`",
            );
        }
        self.divisor(&divisor, at)?;
        let law = Law::Divides { divisor, multiple };
        let reading = reading + self.scope_of_totals(&law);
        self.add_rule(law, at, reading)
    }

    pub(super) fn reach(
        &mut self,
        statement: &Statement,
        from: &Term,
        to: Option<&Term>,
    ) -> Result<(), Fault> {
        let at = statement.at;
        let own = self.line_at(statement.line).map_or(&[][..], |line| &line.vars);
        let is_only = self.model.graphs().count() == 1;
        let Some(graph) =
            self.model.graphs().find(|it| is_only || own.contains(&it.ends[0])).cloned()
        else {
            return fault(
                at,
                "this belongs beside a tree or graph rule, as in `m lines: u v (directed graph on n, reachable from 1)`",
            );
        };
        if self.model.laws().any(|law| matches!(law, Law::Reach(it) if it.graph.ends == graph.ends))
        {
            return fault(
                at,
                "these edges already have a rule on what is reached; for more, use a `transform`",
            );
        }
        let way = if graph.is_directed { ", along the edges' direction" } else { "" };
        let reading = match to {
            Some(to) => format!("a path from {} to {}{way}", self.reading(from), self.reading(to)),
            None => format!("every vertex reachable from {}{way}", self.reading(from)),
        };
        let mut vertex = |term: &Term| {
            let vertex =
                self.integer(term, &TermContext { is_count: true, ..TermContext::default() })?;
            if !self.stands_before(&vertex, graph.ends[0]) {
                return fault(
                    term.at,
                    "a path's ends are given by fields that stand once, before the edges; for later ones, use a `transform`",
                );
            }
            let bounds =
                super::rules::within(vertex.clone(), graph.first.clone(), graph.last.clone());
            bounds
                .into_iter()
                .try_for_each(|law| self.add_rule(law, at, reading.clone()))
                .map(|()| vertex)
        };
        let (from, to) = (vertex(from)?, to.map(vertex).transpose()?);
        self.add_rule(Law::Reach(Reach { graph, from, to }), at, reading)
    }

    /// Whether an expression has one value for the whole repetition of a field, before its first row.
    pub(super) fn stands_before(&self, expr: &Expr, field: VarId) -> bool {
        let model = &self.model;
        let around = model.scopes[model.vars[field].scope].parent;
        expr.vars().into_iter().all(|var| {
            var < field
                && model.encloses(model.vars[var].scope, around)
                && model.vars[var].presence.is_none()
        })
    }
}

/// Refuses limits that a structure's arithmetic has no room for.
pub(super) fn refuse_too_large(model: &Model) -> Result<(), Fault> {
    for rule in &model.rules {
        for &var in &rule.vars {
            let (var, most) = match (&rule.law, model.vars[var].role) {
                (_, Role::Total(of)) => (of, MAX_ADDEND),
                (Law::Prime(_), _) => (var, 1 << 64),
                (Law::Convex { .. }, _) => (var, MAX_COORDINATE),
                _ => continue,
            };
            if model.vars[var].limits.abs().hi >= most {
                let (name, bits) = (&model.vars[var].name, most.ilog2());
                return fault(
                    rule.at,
                    format!("for `{}`, `{name}` must stay below 2^{bits}", rule.reading),
                );
            }
        }
    }
    Ok(())
}
