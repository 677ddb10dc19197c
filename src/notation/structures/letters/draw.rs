//! Changes as few letters of a word as its rules need.

use std::ops::Range;

use super::{Demand, LetterRule};
use crate::notation::expr::VarId;

impl LetterRule {
    fn applies(&self, field: &impl Fn(VarId) -> i128) -> bool {
        self.only_if.iter().all(|it| it.excess(field) == Some(0))
    }

    /// The places, from 0, that it limits in the current word, and the letters that it allows there.
    pub(in crate::notation) fn limited(
        &self,
        field: &impl Fn(VarId) -> i128,
    ) -> Option<(Range<usize>, &[u8])> {
        let Demand::OneOf(place, letters) = &self.demand else { return None };
        let len = field(self.word);
        let (from, to) = match place {
            Some(place) => {
                place.value(field).map(|it| (it - 1, it)).filter(|it| it.0 >= 0 && it.1 <= len)?
            }
            None => (0, len),
        };
        self.applies(field).then_some((from as usize..to as usize, letters))
    }
}

/// `field` gives the word's own length too.
pub(in crate::notation) fn fit(
    word: &mut [u8],
    rules: &[&LetterRule],
    alphabet: &[u8],
    field: &impl Fn(VarId) -> i128,
) {
    let limits: Vec<_> = rules.iter().filter_map(|rule| rule.limited(field)).collect();
    let must_differ =
        rules.iter().any(|it| it.demand == Demand::NeighboursDiffer && it.applies(field));
    if limits.is_empty() && !must_differ {
        return;
    }
    let is_allowed = |at: usize, letter: u8| {
        limits.iter().all(|(places, letters)| !places.contains(&at) || letters.contains(&letter))
    };
    for at in 0..word.len() {
        let leaves_next_a_letter =
            |letter: u8| alphabet.iter().any(|&next| next != letter && is_allowed(at + 1, next));
        let fits = |&letter: &u8| {
            let differs = || {
                (at == 0 || word[at - 1] != letter)
                    && (at + 1 == word.len() || leaves_next_a_letter(letter))
            };
            is_allowed(at, letter) && (!must_differ || differs())
        };
        let (before, from_own) = alphabet.split_at(alphabet.partition_point(|&it| it < word[at]));
        word[at] = from_own.iter().chain(before).copied().find(fits).unwrap_or(word[at]);
    }
}
