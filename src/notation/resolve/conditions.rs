//! Rules with `or`, sets of expressions, and comparisons of neighbours.

use super::elements::{Element, Index, Placement};
use super::names::certain_elements;
use super::{Resolver, TermContext};
use crate::notation::condition::Condition;
use crate::notation::expr::{Comparison, Relation};
use crate::notation::fault::{Fault, fault};
use crate::notation::model::{Law, Operand};
use crate::notation::syntax::{Chain, Form, Statement, Term};

/// A comparison, or a difference of tuples of numbers, as the options of a condition.
pub(super) fn options_of(law: Law, at: usize) -> Result<Vec<Vec<Comparison>>, Fault> {
    let differs = |pair| match pair {
        (Operand::Number(left), Operand::Number(right)) => {
            Ok(vec![Comparison { left, relation: Relation::Differs, right }])
        }
        _ => fault(
            at,
            "is this a letter or a whole word? A letter of repeated words is `s_{i,1}`; whole words need `distinct` or a `transform`",
        ),
    };
    match law {
        Law::Compare(comparison) => Ok(vec![vec![comparison]]),
        Law::Differ(pairs) => pairs.into_iter().map(differs).collect(),
        _ => certain_elements(at),
    }
}

impl Resolver<'_> {
    pub(super) fn either(&mut self, statement: &Statement, chains: &[Chain]) -> Result<(), Fault> {
        let terms: Vec<&Term> = chains.iter().flat_map(|it| &it.lists).flatten().collect();
        let position = self.chain_position(&terms)?;
        let Placement { only_if, shift } = self.place(&terms, false)?;
        let position = position.map(|it| it.plus(-shift));
        let context = TermContext { position, is_count: false, line: statement.line };
        let (mut options, mut readings) = (Vec::new(), Vec::new());
        for chain in chains {
            let (mut option, mut words) = (Vec::new(), Vec::new());
            for (left, relation, right) in self.rising_pairs(chain)? {
                if self.is_long_integers_bound(left, relation, right)? {
                    return fault(left.at, super::long_integers::ONLY_BOUNDS);
                }
                let Law::Compare(comparison) = self.pair(left, relation, right, &context)? else {
                    return fault(
                        left.at,
                        "`or` joins comparisons of numbers, not of words or tuples",
                    );
                };
                option.push(comparison);
                words.push(format!("{} {relation} {}", self.reading(left), self.reading(right)));
            }
            options.push(option);
            readings.push(words.join(" and "));
            self.refuse_too_many(options.iter().map(Vec::len).sum(), statement.at)?;
        }
        self.elements.clear();
        self.add_rule(
            Law::Condition(Condition { only_if, options }),
            statement.at,
            readings.join(", or "),
        )
    }

    /// Whether a set's members are made of fields, rather than being words that lack their quotes.
    pub(super) fn is_of_expressions(&self, members: &[(Term, Option<Term>)]) -> bool {
        let parts = members
            .iter()
            .flat_map(|(first, last)| [first].into_iter().chain(last))
            .flat_map(Term::parts);
        let mut names = parts.filter_map(|it| Some((it.name()?, it))).peekable();
        names.peek().is_some()
            && names.all(|(name, it)| {
                self.names.split(name).is_some() || self.names.is_position(&it.form)
            })
    }

    /// `d in {0, a, 1..n}` is `d = 0 or d = a or 1 ≤ d ≤ n`.
    pub(super) fn set_of_expressions(
        &mut self,
        statement: &Statement,
        field: &Term,
        members: &[(Term, Option<Term>)],
    ) -> Result<(), Fault> {
        let option = |(first, last): &(Term, Option<Term>)| {
            let (terms, relations) = match (last, &first.form) {
                (Some(last), _) => (vec![first, field, last], vec!["≤", "≤"]),
                (None, Form::Binary("-", from, _)) if from.is_constant() || members.len() == 1 => {
                    return fault(
                        first.at,
                        "is this a range or a difference? Write `1..n`, or a comparison with `or`",
                    );
                }
                (None, _) => (vec![field, first], vec!["="]),
            };
            Ok(Chain {
                lists: terms.into_iter().map(|it| vec![it.clone()]).collect(),
                relations,
                is_per_test: false,
            })
        };
        self.either(statement, &members.iter().map(option).collect::<Result<Vec<_>, _>>()?)
    }

    /// The word for the order that `a_i < a_{i+1}` is.
    pub(super) fn as_order(
        &mut self,
        left: &Term,
        relation: &str,
        right: &Term,
    ) -> Option<&'static str> {
        self.names.certain(left).or(self.names.certain(right))?;
        let shift = |element: &Element<'_>| match &element.last {
            Index::Each(letter, shift) if element.outer.is_empty() => {
                Some((letter.clone(), *shift))
            }
            _ => None,
        };
        let (a, b) = (self.element(left).ok()?, self.element(right).ok()?);
        let ((letter, from), (other, to)) = (shift(&a)?, shift(&b)?);
        let is_of_one_field =
            a.var == b.var && letter == other && self.dimensions(a.var).len() == 1;
        match (relation, to.checked_sub(from).filter(|_| is_of_one_field)?) {
            ("<", 1) => Some("increasing"),
            ("≤", 1) => Some("non-decreasing"),
            ("<", -1) => Some("decreasing"),
            ("≤", -1) => Some("non-increasing"),
            _ => None,
        }
    }

    /// A term's name with no subscript.
    pub(super) fn field_name(&self, term: &Term) -> String {
        term.name().and_then(|it| self.names.split(it)).map_or("", |it| it.name).to_owned()
    }

    /// Whether one of the terms has a subscript that means every element.
    pub(super) fn has_each(&self, terms: &[&Term]) -> bool {
        terms
            .iter()
            .flat_map(|it| it.parts())
            .any(|it| self.names.mention(it).is_ok_and(|it| !it.subscript.is_empty()))
    }

    /// Whether the terms in hand speak of a row before their own.
    pub(super) fn has_earlier_value(&self) -> bool {
        self.elements.values().any(|&var| self.model.vars[var].role.source().is_some())
    }
}
