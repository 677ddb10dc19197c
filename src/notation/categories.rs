//! Sorts a case into categories, so that a test set can hold each of them: where its fields lie within
//! their bounds, how their values are ordered, and how they compare with each other.

use std::cmp::Ordering;
use std::collections::HashSet;

use super::Format;
use super::data::{ABSENT, Data};
use super::model::VarId;

/// Only so many fields are compared with each other, for the pairs would outweigh all else.
const MOST_COMPARED: usize = 6;
/// A number up to this is a category of its own, since special cases cluster there.
const SMALLEST: u128 = 3;

/// One bit for each way in which some pair compares.
fn orderings<T: Ord>(pairs: impl Iterator<Item = (T, T)>) -> u8 {
    let bit = |(a, b): (T, T)| match a.cmp(&b) {
        Ordering::Less => 1,
        Ordering::Equal => 2,
        Ordering::Greater => 4,
    };
    pairs.fold(0, |bits, pair| bits | bit(pair))
}

fn magnitude(value: i128) -> u8 {
    match value.unsigned_abs() {
        size @ 0..=SMALLEST => size as u8,
        size => (SMALLEST as u32 + 1 + size.ilog10()) as u8,
    }
}

impl Format {
    /// For each of the same list of questions, the case's answer.
    pub(crate) fn categories(&self, data: &Data) -> Vec<u8> {
        let fields: Vec<VarId> = self.model.fields().collect();
        let mut categories: Vec<u8> =
            fields.iter().flat_map(|&var| self.categories_of_field(data, var)).collect();
        for (position, &one) in fields.iter().enumerate().take(MOST_COMPARED) {
            for &other in &fields[..position] {
                let [a, b] = [one, other].map(|var| data.columns[var].values.iter());
                categories.push(match self.model.vars[one].scope == self.model.vars[other].scope {
                    true => orderings(a.zip(b).filter(|(a, b)| **a != ABSENT && **b != ABSENT)),
                    false => orderings(a.max().zip(b.max()).into_iter()),
                });
            }
        }
        categories
    }

    fn categories_of_field(&self, data: &Data, var: VarId) -> Vec<u8> {
        let (column, range) = (&data.columns[var], self.model.vars[var].range);
        let values = || column.values.iter().copied().filter(|&value| value != ABSENT);
        let against = |bound: i128| orderings(values().map(|value| (value, bound)));
        let mut seen = HashSet::new();
        let mut categories = vec![
            values().map(magnitude).max().unwrap_or(0),
            magnitude(values().fold(0, i128::saturating_add)),
            against(range.lo),
            against(range.hi),
            against(0),
            orderings(values().zip(values().skip(1))),
            values().all(|value| seen.insert(value)).into(),
            values().fold(0, |parities, value| parities | 1 << (value & 1)),
        ];
        if self.model.vars[var].domain.letters().is_some() {
            let letters = &column.letters;
            categories.extend([
                orderings(letters.iter().zip(letters.iter().skip(1))),
                orderings(letters.iter().zip(letters.iter().rev())),
                magnitude(HashSet::<&u8>::from_iter(letters).len() as i128),
            ]);
        }
        categories
    }
}
