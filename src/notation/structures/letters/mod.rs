//! Rules on certain letters of a word, or cells of a grid, and on neighbouring letters.

pub(in crate::notation) mod check;
pub(in crate::notation) mod draw;

use crate::notation::expr::{Comparison, Expr, VarId};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LetterRule {
    pub(crate) word: VarId,
    /// It speaks only of the words whose positions meet all of these.
    pub(crate) only_if: Vec<Comparison>,
    pub(crate) demand: Demand,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Demand {
    /// The letter in this place, from 1, is one of these. With no place, every letter is.
    OneOf(Option<Expr>, Vec<u8>),
    NeighboursDiffer,
}

impl LetterRule {
    pub(crate) fn vars(&self) -> Vec<VarId> {
        let of_place = match &self.demand {
            Demand::OneOf(Some(place), _) => place.vars(),
            _ => Vec::new(),
        };
        self.only_if.iter().flat_map(Comparison::vars).chain(of_place).chain([self.word]).collect()
    }
}
