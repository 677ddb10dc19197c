//! Rules on certain letters, such as `s_1 ≠ '0'`, `row_{h,w} = '.'` and `s_i ≠ s_{i+1}`.

use super::Resolver;
use super::elements::{Element, Index};
use super::names::certain_elements;
use crate::notation::domain::{alphabet_spelling, in_quotes};
use crate::notation::fault::{Fault, fault};
use crate::notation::model::{Law, VarId};
use crate::notation::structures::letters::{Demand, LetterRule};
use crate::notation::syntax::{Form, Term};

impl Resolver<'_> {
    /// A name with one subscript more than its word repeats.
    fn letter<'t>(&mut self, term: &'t Term) -> Result<Option<Element<'t>>, Fault> {
        let var = self.declared.get(&self.field_name(term)).copied();
        let Some(var) = var.filter(|&it| self.model.vars[it].domain.letters().is_some()) else {
            return Ok(None);
        };
        Ok(Some(self.element(term)?).filter(|it| it.outer.len() == self.dimensions(var).len()))
    }

    /// Adds the pair's rule if it is on letters, and says whether it was.
    pub(super) fn letter_rule(
        &mut self,
        left: &Term,
        relation: &str,
        right: &Term,
    ) -> Result<bool, Fault> {
        if self.names.certain(left).or(self.names.certain(right)).is_none() {
            return Ok(false);
        }
        let (letter, other) = match (self.letter(left)?, self.letter(right)?) {
            (None, None) => return Ok(false),
            (Some(a), Some(b)) => {
                let are_neighbours = matches!((&a.last, &b.last), (Index::Each(x, from), Index::Each(y, to)) if x == y && from.abs_diff(*to) == 1);
                if !are_neighbours || (a.var, &a.outer, relation) != (b.var, &b.outer, "≠") {
                    return fault(
                        left.at,
                        "two letters are only said to differ as neighbours, `s_i ≠ s_{i+1}`; for more, use a `transform`",
                    );
                }
                let reading = format!(
                    "the letters {} ≠ {}",
                    self.source(left.span.clone()),
                    self.source(right.span.clone())
                );
                return self.add_letter_rule(&a, Demand::NeighboursDiffer, reading).map(|()| true);
            }
            (Some(letter), None) => (letter, right),
            (None, Some(letter)) => (letter, left),
        };
        let alphabet = self.alphabet(letter.var);
        let given = match (&other.form, relation) {
            (Form::Text(text), "=" | "≠")
                if text.len() == 1 && alphabet.contains(&text.as_bytes()[0]) =>
            {
                text
            }
            _ => {
                return fault(
                    other.at,
                    "a letter is compared by `=` or `≠` with one of its alphabet, in quotes",
                );
            }
        };
        let allowed =
            alphabet.into_iter().filter(|&it| (it == given.as_bytes()[0]) == (relation == "="));
        self.limit_letter(&letter, allowed.collect(), &format!("{relation} {}", in_quotes(given)))
            .map(|()| true)
    }

    /// `s_1 in [A-Z]`. An alphabet for all of a word has been read with the domains.
    pub(super) fn certain_letters(&mut self, names: &[Term], letters: &[u8]) -> Result<(), Fault> {
        for term in names {
            if self.names.certain(term).is_none() {
                continue;
            }
            let Some(letter) = self.letter(term)? else {
                return fault(
                    term.at,
                    "a letter needs its word's alphabet, and one subscript more than the word repeats: `s_{i,1}`",
                );
            };
            if letters.iter().any(|it| !self.alphabet(letter.var).contains(it)) {
                return fault(term.at, "the whole word's alphabet must have these letters too");
            }
            self.limit_letter(
                &letter,
                letters.to_vec(),
                &format!("in {}", alphabet_spelling(letters)),
            )?;
        }
        Ok(())
    }

    fn alphabet(&self, var: VarId) -> Vec<u8> {
        self.model.vars[var].domain.letters().unwrap_or_default().to_vec()
    }

    fn limit_letter(
        &mut self,
        letter: &Element<'_>,
        allowed: Vec<u8>,
        words: &str,
    ) -> Result<(), Fault> {
        let (model, at) = (&self.model, letter.term.at);
        let is_known = |&var: &VarId| {
            let (own, theirs) = (&model.vars[letter.var], &model.vars[var]);
            var <= letter.var && model.encloses(theirs.scope, own.scope) && own.comes_with(theirs)
        };
        let place = match &letter.last {
            Index::At(place) if place.vars().iter().all(is_known) => Some(place.clone()),
            Index::Each(own, 0) if !letter.outer.contains(&Index::Each(own.clone(), 0)) => None,
            _ => return certain_elements(at),
        };
        let reading = format!("the letter {} {words}", letter.term.name().unwrap_or_default());
        self.add_letter_rule(letter, Demand::OneOf(place, allowed), reading)
    }

    fn add_letter_rule(
        &mut self,
        letter: &Element<'_>,
        demand: Demand,
        reading: String,
    ) -> Result<(), Fault> {
        let only_if = self.rows_of(&self.dimensions(letter.var), &letter.outer, letter.term.at)?;
        self.add_rule(
            Law::Letters(LetterRule { word: letter.var, only_if, demand }),
            letter.term.at,
            reading,
        )
    }
}
