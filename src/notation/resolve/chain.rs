//! From a chain such as `1 ≤ l ≤ r ≤ n` to rules on two terms each.

use super::conditions::options_of;
use super::elements::Placement;
use super::names::certain_elements;
use super::terms::{length_or_size, worked_out};
use super::totals::is_plain_bound;
use super::{Resolver, TermContext};
use crate::notation::condition::Condition;
use crate::notation::domain::Domain;
use crate::notation::expr::{Comparison, Expr, Relation};
use crate::notation::fault::{Fault, fault};
use crate::notation::model::{Law, Operand, ScopeId, VarId};
use crate::notation::syntax::{Chain, Claim, Form, Statement, Term, rises};

impl Resolver<'_> {
    pub(super) fn chain(&mut self, statement: &Statement, chain: &Chain) -> Result<(), Fault> {
        let mut chain = chain.clone();
        for equation in self.close_ellipses(&mut chain)? {
            self.chain(statement, &equation)?;
        }
        let terms: Vec<&Term> = chain.lists.iter().flatten().collect();
        self.refuse_unclear_sum(&chain, statement.at)?;
        let (position, has_each) = (self.chain_position(&terms)?, self.has_each(&terms));
        for (left, relation, right) in self.rising_pairs(&chain)? {
            if self.is_long_integers_bound(left, relation, right)?
                || self.letter_rule(left, relation, right)?
            {
                continue;
            }
            if let Some(word) = self.as_order(left, relation, right) {
                self.property(word, &Term::new(left.at, Form::Name(self.field_name(left))))?;
                continue;
            }
            let Placement { only_if, shift } = self.place(&[left, right], has_each)?;
            let position = position.clone().map(|it| it.plus(-shift));
            let context = TermContext { position, is_count: false, line: statement.line };
            let mut reading = format!("{} {relation} {}", self.reading(left), self.reading(right));
            let mut law = if is_plain_bound(left, relation, right) {
                reading += if chain.is_per_test { " per test" } else { " over the whole file" };
                self.sum(left, relation == "<", right, chain.is_per_test, &context)?
            } else {
                self.pair(left, relation, right, &context)?
            };
            reading += self.scope_of_totals(&law);
            if !only_if.is_empty() || self.has_earlier_value() {
                law = Law::Condition(Condition { only_if, options: options_of(law, left.at)? });
            }
            self.elements.clear();
            self.add_rule(law, statement.at, reading)?;
        }
        Ok(())
    }

    /// Its pairs, each turned to rise.
    pub(super) fn rising_pairs<'a>(
        &self,
        chain: &'a Chain,
    ) -> Result<Vec<(&'a Term, &'static str, &'a Term)>, Fault> {
        let turned = |(left, relation, right)| match relation {
            "≥" => (right, "≤", left),
            ">" => (right, "<", left),
            _ => (left, relation, right),
        };
        Ok(self.pairs(chain)?.into_iter().map(turned).collect())
    }

    /// The fields that a term names. Unknown ones are reported when it is read.
    pub(super) fn named(&self, term: &Term) -> Vec<VarId> {
        let mentions = |name: &str, form: &Form| matches!(form, Form::Name(text) if self.names.split(text).is_some_and(|it| it.name == name));
        let is_named = |&var: &VarId| term.has(&|form| mentions(&self.model.vars[var].name, form));
        self.model.fields().filter(is_named).collect()
    }

    /// For `a_{i,j}`, the repetition of its rows.
    fn row_named_i(&self, term: &Term) -> Option<ScopeId> {
        let letters = self.names.mention(term).ok()?.letters();
        let scopes = self.dimensions(self.var(term).ok()?);
        matches!((&letters[..], &scopes[..]), (['i', _], [_, _])).then(|| scopes[0])
    }

    /// What `i` stands for among these terms, if they have it.
    pub(super) fn chain_position(&self, terms: &[&Term]) -> Result<Option<Expr>, Fault> {
        let has_position = |term: &&&Term| term.has(&|form| self.names.is_position(form));
        let Some(at) = terms.iter().find(has_position).map(|it| it.at) else { return Ok(None) };
        let vars: Vec<VarId> = terms.iter().flat_map(|term| self.named(term)).collect();
        let deepest = self.deepest(&vars, at)?;
        if let Some(row) =
            terms.iter().flat_map(|it| it.parts()).find_map(|it| self.row_named_i(it))
        {
            return Ok(Some(Expr::Var(self.model.scopes[row].position)));
        }
        let position = self.position(deepest, at)?;
        let mut firsts = vars.iter().filter_map(|&var| self.first_index(var));
        let first = firsts.next().unwrap_or(1);
        if firsts.any(|other| other != first) {
            return fault(at, "where does `i` start? These arrays start at different subscripts");
        }
        Ok(position.map(|position| position.plus(first - 1)))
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

    pub(super) fn pair(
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
        let has_text = [left, right].iter().any(|it| matches!(it.form, Form::Text(_)));
        if relation == Relation::Differs || (relation == Relation::Equal && has_text) {
            return match self.operands(left, right, context)? {
                (Operand::Number(left), Operand::Number(right)) => {
                    Ok(Law::Compare(Comparison { left, relation, right }))
                }
                _ if relation == Relation::Equal => fault(
                    left.at,
                    "a whole word is only said to differ; for a few words, use a set",
                ),
                words => Ok(Law::Differ(vec![words])),
            };
        }
        let (a, b, _) = self.fraction(left, context)?.align(self.fraction(right, context)?);
        let bounded_below = if relation == Relation::Equal { &[left, right][..] } else { &[right] };
        for term in bounded_below.iter().filter(|term| term.name().is_none()) {
            if let (Some(text), Form::Bars(inner)) = (term.listed_name(), &term.form)
                && !self.names.is_position(&inner.form)
                && self.model.vars[self.var(inner)?].domain.is_numeric()
                && !self.is_compared_bare(inner)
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

    /// Whether some rule compares the field itself, which shows it to be a number.
    fn is_compared_bare(&self, field: &Term) -> bool {
        let chains =
            self.document.statements.iter().filter(|it| matches!(it.claim, Claim::Chain(_)));
        let is_it =
            |term: &Term| term.name().is_some() && self.field_name(term) == self.field_name(field);
        chains.flat_map(Statement::terms).any(is_it)
    }

    /// `a_i ≠ a_j` speaks of two elements at once.
    fn refuse_mixed_subscripts(&self, left: &Term, right: &Term) -> Result<(), Fault> {
        if !self.elements.is_empty() {
            return Ok(());
        }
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
}
