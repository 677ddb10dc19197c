//! Whether a word has the letters that a rule asks for.

use super::{Demand, LetterRule};
use crate::notation::expr::VarId;

pub(in crate::notation) fn holds(
    rule: &LetterRule,
    word: &[u8],
    field: &impl Fn(VarId) -> i128,
) -> bool {
    if rule.only_if.iter().any(|it| it.excess(field) != Some(0)) {
        return true;
    }
    match &rule.demand {
        Demand::NeighboursDiffer => word.windows(2).all(|two| two[0] != two[1]),
        Demand::OneOf(None, letters) => word.iter().all(|letter| letters.contains(letter)),
        Demand::OneOf(Some(place), letters) => place.value(field).is_some_and(|place| {
            let letter = usize::try_from(place - 1).ok().and_then(|at| word.get(at));
            letter.is_none_or(|letter| letters.contains(letter))
        }),
    }
}
