//! Rules on `sum`: a plain upper bound over the file, or anything else about one test's total.

use super::terms::{Fraction, worked_out};
use super::{Resolver, TermContext};
use crate::notation::expr::Expr;
use crate::notation::fault::{Fault, fault};
use crate::notation::model::{Law, ROOT, Role, Rule, VarId};
use crate::notation::syntax::{Chain, Form, Term, rises};

pub(super) fn has_sum(term: &Term) -> bool {
    term.has(&|form| matches!(form, Form::Call("sum", _)))
}

/// `sum(a) ≤ k`, for a pair that is turned to rise.
pub(super) fn is_plain_bound(left: &Term, relation: &str, right: &Term) -> bool {
    matches!(left.form, Form::Call("sum", _)) && rises(relation).is_some() && !has_sum(right)
}

impl Resolver<'_> {
    /// Refuses a chain whose `sum` could be over the file or within one test.
    pub(super) fn refuse_unclear_sum(&self, chain: &Chain, at: usize) -> Result<(), Fault> {
        let sums = || chain.lists.iter().flatten().filter(|it| has_sum(it));
        if chain.is_per_test && sums().next().is_none() {
            return fault(at, "`per test` follows only a bound on a `sum`");
        }
        let pairs = self.rising_pairs(chain)?;
        let is_plain = |&(left, relation, right): &_| is_plain_bound(left, relation, right);
        let has_total = pairs.iter().any(|it| !is_plain(it) && (has_sum(it.0) || has_sum(it.2)));
        let has_upper_bound =
            pairs.iter().any(|it| has_sum(it.0) && rises(it.1).is_some() && !has_sum(it.2));
        let repeats = sums()
            .flat_map(|it| self.named(it))
            .any(|var| self.model.is_repeated(self.model.vars[var].scope));
        match chain.is_per_test {
            _ if self.model.test == ROOT || !has_total => Ok(()),
            true if !repeats => {
                fault(at, "a test has one of this, so there is nothing to add up `per test`")
            }
            false if repeats && has_upper_bound => {
                let hint = "Add `per test`, or give the file's bound a rule of its own, as `sum(a) ≤ 10^5`";
                fault(at, format!("is this total within one test, or over the file? {hint}"))
            }
            _ => Ok(()),
        }
    }

    /// `sum(a)` as a value. What a test has once is added up over the file.
    pub(super) fn total(
        &mut self,
        summed: &Term,
        context: &TermContext,
    ) -> Result<Fraction, Fault> {
        let Fraction { top, under } = self.fraction(summed, context)?;
        let of = match top {
            Expr::Var(of) if self.model.vars[of].is_field() && !context.is_count => of,
            _ => {
                return fault(
                    summed.at,
                    "only a plain upper bound adds up an expression; any other total is of one field, as `sum(a) = k`",
                );
            }
        };
        let mention = summed.name().and_then(|it| self.names.split(it));
        if self.dimensions(of).len() > mention.map_or(0, |it| it.letters().len()).max(1) {
            let hint = format!(
                "For all, write `sum({}_{{i,j}})`; for each, use a `transform`",
                mention.map_or("a", |it| it.name)
            );
            return fault(
                summed.at,
                format!("is this the total of each record, or of all of them? {hint}"),
            );
        }
        if let Some(known) = self.model.vars.iter().position(|var| var.role == Role::Total(of)) {
            return Ok(Fraction { top: Expr::Var(known), under });
        }
        let own = self.model.vars[of].clone();
        let scope = if self.model.is_repeated(own.scope) { self.test_of(own.scope) } else { ROOT };
        let name = format!("sum({})", self.reading(summed));
        let total = self.add_var(name, summed.at, scope, Role::Total(of))?;
        if own.domain.unit() > 1 {
            self.model.vars[total].domain = own.domain;
        }
        Ok(Fraction { top: Expr::Var(total), under })
    }

    /// What a law's reading adds to say where its totals are taken.
    pub(super) fn scope_of_totals(&self, law: &Law) -> &'static str {
        let vars = law.vars().into_iter().map(|var| &self.model.vars[var]);
        match vars.into_iter().find(|var| matches!(var.role, Role::Total(_))) {
            Some(total) if total.scope != ROOT => " per test",
            Some(_) if self.model.test != ROOT => " over the whole file",
            _ => "",
        }
    }

    pub(super) fn refuse_misplaced_aggregate(&self, rule: &Rule) -> Result<(), Fault> {
        let is_of_test = !self.model.is_repeated(rule.scope);
        let fault_of = |&var: &VarId| match (self.model.vars[var].role, &rule.law) {
            (Role::Tally { .. }, Law::Compare(_)) if is_of_test => None,
            (Role::Tally { .. }, _) => Some("count"),
            (Role::Total(_), Law::Compare(_) | Law::Parity { .. } | Law::Divides { .. })
                if self.model.vars[var].scope == rule.scope =>
            {
                None
            }
            (Role::Total(_), _) => Some("sum"),
            _ => None,
        };
        match rule.vars.iter().find_map(fault_of) {
            Some(word) => fault(
                rule.at,
                format!(
                    "a `{word}` is of one whole test, so only that test's single fields bound it, with no `or`"
                ),
            ),
            None => Ok(()),
        }
    }

    pub(super) fn sum(
        &mut self,
        sum: &Term,
        is_strict: bool,
        bound: &Term,
        is_per_test: bool,
        context: &TermContext,
    ) -> Result<Law, Fault> {
        let Form::Call(_, summed) = &sum.form else { return fault(sum.at, "expected a `sum`") };
        let (term, limit): (Fraction, _) =
            (self.fraction(&summed[0], context)?, self.fraction(bound, context)?);
        let (term, limit, under) = term.align(limit);
        let is_tally =
            |var: &VarId| matches!(self.model.vars[*var].role, Role::Tally { .. } | Role::Total(_));
        if term.vars().is_empty()
            || under.constant().is_none()
            || term.vars().iter().chain(&limit.vars()).any(is_tally)
        {
            return fault(
                sum.at,
                "a `sum` adds up fields, with no `count` and no division by a name",
            );
        }
        let scope = self.deepest(&term.vars(), sum.at)?;
        let over = if is_per_test { self.test_of(scope) } else { ROOT };
        for own in limit.vars().into_iter().map(|var| &self.model.vars[var]) {
            if own.scope == self.model.test && over != own.scope {
                let name = &own.name;
                return fault(
                    bound.at,
                    format!(
                        "this sum is over the whole file, but each test has its own `{name}`; add `per test`"
                    ),
                );
            }
            if !self.model.encloses(own.scope, over) || own.presence.is_some() {
                return fault(
                    bound.at,
                    format!("`{}` has no single value to bound a sum", own.name),
                );
            }
        }
        let bound = limit.plus(-i128::from(is_strict));
        [&term, &bound].into_iter().try_for_each(|side| worked_out(side, sum.at))?;
        Ok(Law::Sum { term, bound, over })
    }
}
