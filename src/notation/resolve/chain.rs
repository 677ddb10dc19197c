//! From a chain such as `1 ≤ l ≤ r ≤ n` to rules on two terms each.

use super::names::certain_elements;
use super::terms::{Fraction, length_or_size, worked_out};
use super::{Resolver, TermContext};
use crate::notation::domain::Domain;
use crate::notation::expr::{Comparison, Expr, Relation};
use crate::notation::fault::{Fault, fault};
use crate::notation::model::{Law, Operand, ROOT, Role, VarId};
use crate::notation::syntax::{Chain, Form, Statement, Term, rises};

impl Resolver<'_> {
    pub(super) fn chain(&mut self, statement: &Statement, chain: &Chain) -> Result<(), Fault> {
        let mut chain = chain.clone();
        self.close_ellipses(&mut chain)?;
        let terms = || chain.lists.iter().flatten();
        let is_sum = |term: &Term| matches!(term.form, Form::Call("sum", _));
        if chain.is_per_test && !terms().any(is_sum) {
            return fault(statement.at, "`per test` follows only a bound on a `sum`");
        }
        let position = self.chain_position(&chain)?;
        let context = TermContext { position, is_count: false, line: statement.line };
        for (left, relation, right) in self.pairs(&chain)? {
            // Every pair is turned to rise.
            let (left, relation, right) = match relation {
                "≥" => (right, "≤", left),
                ">" => (right, "<", left),
                _ => (left, relation, right),
            };
            let mut reading = format!("{} {relation} {}", self.reading(left), self.reading(right));
            let law = if is_sum(left) && rises(relation).is_some() {
                reading += if chain.is_per_test { " per test" } else { " over the whole file" };
                self.sum(left, relation == "<", right, chain.is_per_test, &context)?
            } else {
                self.pair(left, relation, right, &context)?
            };
            self.add_rule(law, statement.at, reading)?;
        }
        Ok(())
    }

    /// The fields that a term names. Unknown ones are reported when it is read.
    pub(super) fn named(&self, term: &Term) -> Vec<VarId> {
        let mentions = |name: &str, form: &Form| matches!(form, Form::Name(text) if self.names.split(text).is_some_and(|it| it.name == name));
        let is_named = |&var: &VarId| term.has(&|form| mentions(&self.model.vars[var].name, form));
        self.model.fields().filter(is_named).collect()
    }

    fn chain_position(&self, chain: &Chain) -> Result<Option<Expr>, Fault> {
        let terms = || chain.lists.iter().flatten();
        let Some(at) =
            terms().find(|it| it.has(&|form| self.names.is_position(form))).map(|it| it.at)
        else {
            return Ok(None);
        };
        let vars: Vec<VarId> = terms().flat_map(|term| self.named(term)).collect();
        let position = self.position(self.deepest(&vars, at)?, at)?;
        let is_from_two = vars.iter().any(|var| self.parents.contains(var));
        Ok(position.map(|position| position.plus(is_from_two.into())))
    }

    pub(super) fn pairs<'a>(
        &self,
        chain: &'a Chain,
    ) -> Result<Vec<(&'a Term, &'static str, &'a Term)>, Fault> {
        let Chain { lists, relations, .. } = chain;
        if let Some(at) = relations.windows(2).position(|two| two == ["≠", "≠"]) {
            return fault(
                lists[at + 2][0].at,
                "do the outer two differ too? Write each pair, or `all distinct a b c`",
            );
        }
        let is_kinded = |list: &Vec<Term>| {
            list.iter()
                .flat_map(|it| self.named(it))
                .any(|var| self.model.vars[var].presence.is_some())
        };
        let is_kinded: Vec<bool> = lists.iter().map(is_kinded).collect();
        let mut pairs = Vec::new();
        for from in 0..relations.len() {
            for to in from + 1..lists.len() {
                let between = &relations[from..to];
                let bounds = || between.iter().filter(|&&it| it != "≠");
                let directions: Vec<_> = bounds().map(|it| rises(it)).collect();
                // A bound reaches across `≠`, and across a field that only some kinds of line have.
                let reaches = (from + 1..to).all(|middle| {
                    is_kinded[middle] || relations[middle - 1..=middle].contains(&"≠")
                }) && (directions.len() == 1
                    || is_kinded[from + 1..to].contains(&true))
                    && directions.iter().all(|it| it.is_some() && *it == directions[0]);
                if between.len() > 1 && !reaches {
                    break;
                }
                let strict = bounds().find(|it| matches!(**it, "<" | ">"));
                let relation = *strict.or(bounds().next()).unwrap_or(&between[0]);
                for (left, right) in
                    lists[from].iter().flat_map(|a| lists[to].iter().map(move |b| (a, b)))
                {
                    let is_beside_unequal =
                        |term: &Term, relation: &str| relation == "≠" && term.is_constant();
                    let is_idle = (left.is_constant() && right.is_constant())
                        || is_beside_unequal(left, between[0])
                        || is_beside_unequal(right, between[between.len() - 1]);
                    if between.len() == 1 || !is_idle {
                        pairs.push((left, relation, right));
                    }
                }
                self.refuse_too_many(pairs.len(), lists[from][0].at)?;
            }
        }
        Ok(pairs)
    }

    fn pair(
        &mut self,
        left: &Term,
        relation: &str,
        right: &Term,
        context: &TermContext,
    ) -> Result<Law, Fault> {
        self.refuse_mixed_subscripts(left, right)?;
        if let (Form::Tuple(left), "≠", Form::Tuple(right)) = (&left.form, relation, &right.form)
        {
            if left.len() != right.len() {
                return fault(right[0].at, "the two tuples are not equally long");
            }
            let pairs = left.iter().zip(right).map(|(a, b)| self.operands(a, b, context));
            return Ok(Law::Differ(pairs.collect::<Result<_, _>>()?));
        }
        let relation = match relation {
            "<" => Relation::Less,
            "≤" => Relation::AtMost,
            "=" => Relation::Equal,
            _ => Relation::Differs,
        };
        if relation == Relation::Differs {
            return Ok(match self.operands(left, right, context)? {
                (Operand::Number(left), Operand::Number(right)) => {
                    Law::Compare(Comparison { left, relation, right })
                }
                words => Law::Differ(vec![words]),
            });
        }
        let (a, b, _) = self.fraction(left, context)?.align(self.fraction(right, context)?);
        let bounded_below = if relation == Relation::Equal { &[left, right][..] } else { &[right] };
        for term in bounded_below.iter().filter(|term| term.name().is_none()) {
            if let (Some(text), Form::Bars(inner)) = (term.listed_name(), &term.form)
                && !self.names.is_position(&inner.form)
                && self.model.vars[self.var(inner)?].domain.is_numeric()
            {
                return length_or_size(
                    term,
                    &format!(
                        "add an alphabet such as `{text} in [a-z]`, or bound the number itself"
                    ),
                );
            }
        }
        [&a, &b].into_iter().try_for_each(|side| worked_out(side, left.at))?;
        Ok(Law::Compare(Comparison { left: a, relation, right: b }))
    }

    /// `a_i ≠ a_j` speaks of two elements at once.
    fn refuse_mixed_subscripts(&self, left: &Term, right: &Term) -> Result<(), Fault> {
        let seen = std::cell::RefCell::new(Vec::new());
        let is_mixed = |form: &Form| {
            let Form::Name(text) = form else { return false };
            let Some(mention) = self.names.split(text).filter(|it| !it.subscript.is_empty()) else {
                return false;
            };
            let own = (self.model.vars[self.declared[mention.name]].scope, mention.letters());
            let mut seen = seen.borrow_mut();
            seen.push(own.clone());
            seen.iter().any(|(scope, letters)| *scope == own.0 && *letters != own.1)
        };
        match [left, right].into_iter().find(|term| term.has(&is_mixed)) {
            Some(term) => certain_elements(term.at),
            None => Ok(()),
        }
    }

    /// Two things that can be told apart: numbers, words, or values of one set.
    fn operands(
        &mut self,
        left: &Term,
        right: &Term,
        context: &TermContext,
    ) -> Result<(Operand, Operand), Fault> {
        let wordy = |term: &Term| {
            let var = self.var(term).ok()?;
            Some((var, self.model.vars[var].domain.clone()))
                .filter(|(_, domain)| !domain.is_numeric())
        };
        let ((var, domain), other, theirs) = match (wordy(left), wordy(right)) {
            (Some(own), theirs) => (own, right, theirs),
            (None, Some(own)) => (own, left, None),
            (None, None) => {
                let (a, b, _) = self.fraction(left, context)?.align(self.fraction(right, context)?);
                [&a, &b].into_iter().try_for_each(|side| worked_out(side, left.at))?;
                return Ok((Operand::Number(a), Operand::Number(b)));
            }
        };
        let coded = |other| Ok((Operand::Number(Expr::Var(var)), Operand::Number(other)));
        match (&domain, theirs, &other.form) {
            (Domain::Word(_), Some((other, Domain::Word(_))), _) => {
                Ok((Operand::Word(var), Operand::Word(other)))
            }
            (Domain::Word(_), _, Form::Text(text)) => {
                Ok((Operand::Word(var), Operand::Text(text.clone())))
            }
            (Domain::Set(_), Some((other, theirs)), _) if theirs == domain => {
                coded(Expr::Var(other))
            }
            (Domain::Set(set), _, Form::Text(text)) if set.code(text).is_some() => {
                coded(Expr::Constant(set.code(text).unwrap_or_default()))
            }
            _ => fault(
                other.at,
                format!("this is not of a kind with `{}`", self.model.vars[var].name),
            ),
        }
    }

    fn sum(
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
        let is_tally = |var: &VarId| matches!(self.model.vars[*var].role, Role::Tally { .. });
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

    /// Turns `a_1, a_2, …, a_n` and `a_1 < a_2 < … < a_n` into `a_i`, the second with its order.
    fn close_ellipses(&mut self, chain: &mut Chain) -> Result<(), Fault> {
        let is_dots = |term: &Term| term.form == Form::Ellipsis;
        for list in chain.lists.iter_mut().filter(|list| list.len() > 1) {
            while let Some(dots) = list.iter().position(is_dots) {
                let (run, each) = self.run_around(list, dots)?;
                list.splice(run, [each]);
            }
        }
        while let Some(dots) = chain.lists.iter().position(|list| is_dots(&list[0])) {
            let terms: Vec<Term> = chain.lists.iter().map(|list| list[0].clone()).collect();
            let (run, each) = self.run_around(&terms, dots)?;
            let relations: Vec<_> = chain.relations.drain(run.start..run.end - 1).collect();
            let is_plain = chain.lists[run.clone()].iter().all(|list| list.len() == 1);
            let word = match relations[0] {
                _ if !is_plain || relations.iter().any(|it| *it != relations[0]) => None,
                "<" => Some("increasing"),
                "≤" => Some("non-decreasing"),
                ">" => Some("decreasing"),
                "≥" => Some("non-increasing"),
                _ => None,
            };
            let Some(word) = word else {
                return fault(terms[dots].at, "an order has the same one of `< ≤ > ≥` all along");
            };
            // Only then does a bound at either end hold for every element.
            let mut beside = chain.relations[run.start.saturating_sub(1)..]
                .iter()
                .take(1 + usize::from(run.start > 0));
            if beside.any(|relation| rises(relation) != rises(relations[0])) {
                return certain_elements(terms[run.start].at);
            }
            self.property(word, &each)?;
            chain.lists.splice(run, [vec![each]]);
        }
        Ok(())
    }

    /// The elements around an ellipsis, which must be all of one field, and a term for each of them.
    fn run_around(
        &mut self,
        terms: &[Term],
        dots: usize,
    ) -> Result<(std::ops::Range<usize>, Term), Fault> {
        let element = |term: &Term| {
            let mention = self.names.split(term.name()?)?;
            Some((mention.name.to_owned(), Term::read(mention.subscript, term.at)?))
        };
        let elements: Vec<_> = terms.iter().map(element).collect();
        let at = terms[dots].at;
        let Some(Some((name, _))) = elements.get(dots + 1).cloned() else {
            return certain_elements(at);
        };
        let is_own =
            |it: &&Option<(String, Term)>| it.as_ref().is_some_and(|(own, _)| *own == name);
        let run = dots - elements[..dots].iter().rev().take_while(is_own).count()
            ..dots + 1 + elements[dots + 1..].iter().take_while(is_own).count();
        let context = TermContext { is_count: true, ..TermContext::default() };
        let mut indices = Vec::new();
        for (_, index) in elements[run.clone()].iter().flatten() {
            indices.push(self.integer(index, &context).or_else(|_| certain_elements(index.at))?);
        }
        let var = self.declared[&name];
        let count = &self.model.scopes[self.model.vars[var].scope].count;
        let is_whole = [1009, 77_003].into_iter().all(|sample: i128| {
            let value = |expr: &Expr| expr.value(&|var| sample + 13 * var as i128);
            let values: Option<Vec<i128>> = indices.iter().map(value).collect();
            values.zip(value(count)).is_some_and(|(values, count)| {
                let (head, tail) = values.split_at(dots - run.start);
                let rises_by_one = |part: &[i128]| {
                    part.windows(2).all(|two| two[1].checked_sub(two[0]) == Some(1))
                };
                let is_start = |first: &i128| {
                    (0..=1).contains(first) || (*first == 2 && self.parents.contains(&var))
                };
                head.first().is_some_and(is_start)
                    && rises_by_one(head)
                    && rises_by_one(tail)
                    && tail[tail.len() - 1].checked_sub(head[0] - 1) == Some(count)
            })
        });
        if !is_whole {
            return certain_elements(terms[run.start].at);
        }
        Ok((run.clone(), Term::new(terms[run.start].at, Form::Name(name))))
    }
}
