//! The ways in which a described case is made smaller, or merely different.
//!
//! An edit changes values and rows as it likes. The case is then built again from the result, which
//! mends counts, bounds, order and distinctness.

mod cut;
mod grow;
mod mutate;
mod polish;

use std::ops::Range;

use cut::Indices;
pub(super) use grow::grown;
pub(super) use mutate::{mutated, with_tests_twice};
use polish::{Grouping, LOWERINGS, Lowering};

use super::Format;
use super::data::Data;
use super::model::VarId;
use crate::problem::Phase;

/// How many random neighbours of a shrunk case are drawn, to get out of a dead end: so many for
/// each of its values, and at most so many in all.
const MUTATIONS_PER_CELL: usize = 10;
const MOST_MUTATIONS: usize = 150;

#[derive(Clone, Copy, Debug)]
pub(super) enum Edit {
    /// Takes positions out of all that a field sizes.
    Cut(VarId, Indices),
    /// Takes letters out of a word field; or the same places out of each of its words.
    CutLetters(VarId),
    CutLetterColumns(VarId),
    Lower(Grouping, Lowering),
    /// Replaces numbers by their ranks, which keeps every order and every tie.
    Rank,
    /// Lowers two numbers alike, or moves an amount from one to another.
    Trade,
    /// Numbers the vertices in the order in which they stand.
    Relabel,
    /// Makes letters the plainest one, or the next; in places, or all copies of a letter.
    LowerLetters(usize),
    RenameLetters,
    /// A random small change, or a fresh tiny case.
    Mutate,
}

pub(super) fn edits(format: &Format) -> Vec<Edit> {
    let (model, roles) = (&format.model, &format.roles);
    let mut edits = Vec::new();
    for var in model.fields() {
        if model.vars[var].domain.letters().is_some() {
            edits.extend([Edit::CutLetterColumns(var), Edit::CutLetters(var)]);
        } else if roles.is_size[var] || roles.is_extent[var] {
            edits.extend(cut::ways(model, var).into_iter().map(|way| Edit::Cut(var, way)));
        }
    }
    edits.push(Edit::Rank);
    for lowering in LOWERINGS {
        edits.extend(
            [Grouping::Field, Grouping::Equal, Grouping::Place].map(|it| Edit::Lower(it, lowering)),
        );
    }
    edits.extend([
        Edit::Trade,
        Edit::Relabel,
        Edit::RenameLetters,
        Edit::LowerLetters(0),
        Edit::LowerLetters(1),
        Edit::Mutate,
    ]);
    edits
}

impl Edit {
    pub(super) fn phase(self) -> Phase {
        match self {
            Self::Cut(..) | Self::CutLetters(_) | Self::CutLetterColumns(_) => Phase::Cut,
            Self::Mutate => Phase::Mutate,
            _ => Phase::Polish,
        }
    }

    /// How many things it can be applied to.
    pub(super) fn len(self, format: &Format, data: &Data) -> usize {
        match self {
            Self::Cut(var, _) => cut::positions(data, var),
            Self::CutLetters(var) => data.columns[var].letters.len(),
            Self::CutLetterColumns(var) => {
                data.columns[var].values.iter().max().map_or(0, |&it| it.max(0) as usize)
            }
            Self::Lower(grouping, _) => polish::len(format, data, grouping),
            Self::Rank => polish::len(format, data, Grouping::Field),
            Self::Trade => polish::trades(format, data),
            Self::Relabel => format.model.graphs().count(),
            Self::LowerLetters(_) => data.columns.iter().map(|column| column.letters.len()).sum(),
            Self::RenameLetters => polish::letters_used(data).len(),
            Self::Mutate => MOST_MUTATIONS.min(MUTATIONS_PER_CELL * data.cells()),
        }
    }

    /// The values to build from, after this edit on a range of its things.
    pub(super) fn apply(self, format: &Format, data: &Data, range: Range<usize>) -> Data {
        let (model, mut data) = (&format.model, data.clone());
        match self {
            Self::Cut(var, way) => cut::cut(model, &mut data, var, range, way),
            Self::CutLetters(var) => cut::letters_of_field(&mut data, var, range),
            Self::CutLetterColumns(var) => {
                data.columns[var] =
                    data.columns[var].with_words(|_, word| cut::letters(word, range.clone()));
            }
            Self::Lower(grouping, lowering) => {
                polish::lower(format, &mut data, grouping, lowering, range)
            }
            Self::Rank => polish::rank(&mut data, model, &polish::numeric(format)[range]),
            Self::Trade => polish::trade(format, &mut data, range.start),
            Self::Relabel => polish::relabel(model, &mut data, range),
            Self::LowerLetters(rank) => polish::lower_letters(model, &mut data, rank, range),
            Self::RenameLetters => polish::rename_letters(model, &mut data, range),
            Self::Mutate => return mutate::mutation(format, data, range.start as u64),
        }
        data
    }
}
