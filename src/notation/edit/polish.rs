//! Making numbers smaller and letters plainer, with nothing taken out.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use crate::notation::Format;
use crate::notation::data::{ABSENT, Data};
use crate::notation::domain::Domain;
use crate::notation::draw::plain_order;
use crate::notation::model::{Model, VarId};
use crate::problem::{plainness, rounder};

/// Trading looks at every pair of numbers, so it waits until there are this few.
const MOST_TRADERS: usize = 10;

/// A value that is further than this from its plainest is not lowered by ones, which would take many
/// runs and only spoil a round number.
const MOST_STEPS: i128 = 100;

/// What the things of a lowering are.
#[derive(Clone, Copy, Debug)]
pub(in crate::notation) enum Grouping {
    Field,
    /// All the copies of a value, in whatever field, which keeps ties.
    Equal,
    Place,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::notation) enum Lowering {
    /// To at most this far from the legal value nearest 0.
    Within(i128),
    Divide(i128),
    /// All by the same amount, until one is as low as it can be.
    Shift,
    Round,
    Decrement,
    Unsign,
}

/// Boldest first.
pub(super) const LOWERINGS: [Lowering; 13] = {
    use Lowering::*;
    [
        Within(0),
        Within(1),
        Within(2),
        Shift,
        Within(4),
        Divide(1_000_000),
        Divide(1000),
        Divide(10),
        Divide(3),
        Divide(2),
        Round,
        Decrement,
        Unsign,
    ]
};

/// The fields that hold numbers and count nothing.
pub(super) fn numeric(format: &Format) -> Vec<VarId> {
    let model = &format.model;
    model
        .fields()
        .filter(|&var| model.vars[var].domain.letters().is_none() && !model.is_count(var))
        .collect()
}

fn places(format: &Format, data: &Data) -> Vec<(VarId, usize)> {
    let of = |var: VarId| (0..data.columns[var].values.len()).map(move |row| (var, row));
    numeric(format)
        .into_iter()
        .flat_map(of)
        .filter(|&(var, row)| data.columns[var].values[row] != ABSENT)
        .collect()
}

fn distinct(data: &Data, vars: &[VarId]) -> Vec<i128> {
    let mut values: Vec<i128> = vars
        .iter()
        .flat_map(|&var| &data.columns[var].values)
        .copied()
        .filter(|&it| it != ABSENT)
        .collect();
    values.sort_unstable();
    values.dedup();
    values
}

pub(super) fn len(format: &Format, data: &Data, grouping: Grouping) -> usize {
    match grouping {
        Grouping::Field => numeric(format).len(),
        Grouping::Equal => distinct(data, &numeric(format)).len(),
        Grouping::Place => places(format, data).len(),
    }
}

pub(super) fn lower(
    format: &Format,
    data: &mut Data,
    grouping: Grouping,
    lowering: Lowering,
    range: Range<usize>,
) {
    let (vars, mut places) = (numeric(format), places(format, data));
    match grouping {
        Grouping::Field => places.retain(|(var, _)| vars[range.clone()].contains(var)),
        Grouping::Equal => {
            let values = distinct(data, &vars);
            let chosen = values[range.start]..=values[range.end - 1];
            places.retain(|&(var, row)| chosen.contains(&data.columns[var].values[row]));
        }
        Grouping::Place => places = places[range].to_vec(),
    }
    let plain = |var: VarId| format.model.vars[var].range.nearest(0);
    let distances = places.iter().map(|&(var, row)| data.columns[var].values[row] - plain(var));
    let shift = distances.min_by_key(|distance| distance.abs()).unwrap_or(0);
    for (var, row) in places {
        let (value, domain) = (&mut data.columns[var].values[row], &format.model.vars[var].domain);
        let (plain, unit) = (plain(var), domain.unit());
        // A decimal is plainest as a whole number.
        let whole =
            if plain % unit == 0 { plain } else { plain / unit * unit + plain.signum() * unit };
        *value = match lowering {
            Lowering::Within(0) if matches!(domain, Domain::Decimal { .. }) => whole,
            Lowering::Within(reach) => (*value).clamp(whole - reach * unit, whole + reach * unit),
            Lowering::Divide(divisor) => *value / divisor,
            Lowering::Shift => *value - shift,
            Lowering::Round if *value % unit != 0 && value.abs() > unit => *value / unit * unit,
            Lowering::Round => rounder(*value),
            Lowering::Decrement if (*value - plain).abs() > MOST_STEPS * unit => *value,
            Lowering::Decrement => *value - (*value - plain).signum() * unit,
            Lowering::Unsign => value.abs(),
        };
    }
}

/// Replaces the values of these fields by their ranks among them all, counted out from 0.
pub(super) fn rank(data: &mut Data, model: &Model, vars: &[VarId]) {
    let vars: Vec<VarId> = vars
        .iter()
        .copied()
        .filter(|&var| !matches!(model.vars[var].domain, Domain::Set(_)))
        .collect();
    let values = distinct(data, &vars);
    let Some(plain) = vars
        .iter()
        .map(|&var| model.vars[var].range.nearest(0) / model.vars[var].domain.unit())
        .min()
    else {
        return;
    };
    let negatives = values.partition_point(|&value| value < 0) as i128;
    for &var in &vars {
        for value in data.columns[var].values.iter_mut().filter(|value| **value != ABSENT) {
            let rank = values.partition_point(|other| other < value) as i128 - negatives;
            // A sign is kept: what was positive does not become 0.
            let skip = i128::from(rank >= 0 && plain == 0 && values.binary_search(&0).is_err());
            *value = (plain + rank + skip).saturating_mul(model.vars[var].domain.unit());
        }
    }
}

pub(super) fn trades(format: &Format, data: &Data) -> usize {
    Some(places(format, data).len())
        .filter(|&count| count <= MOST_TRADERS)
        .map_or(0, |count| count * count)
}

/// For the pair with this number: the first falls as far as it can, and the second falls as far if
/// it stands later, and else takes the amount.
pub(super) fn trade(format: &Format, data: &mut Data, pair: usize) {
    let places = places(format, data);
    let (first, second) = (places[pair / places.len()], places[pair % places.len()]);
    let [own, theirs] = [first, second]
        .map(|(var, row)| data.columns[var].values[row] - format.model.vars[var].range.nearest(0));
    let amount = if first < second && theirs.abs() < own.abs() { theirs } else { own };
    data.columns[first.0].values[first.1] -= amount;
    data.columns[second.0].values[second.1] += if first < second { -amount } else { amount };
}

pub(super) fn relabel(model: &Model, data: &mut Data, graphs: Range<usize>) {
    for graph in model.graphs().take(graphs.end).skip(graphs.start) {
        let (scope, first) = (model.vars[graph.ends[0]].scope, graph.first.constant().unwrap_or(1));
        for repetition in 0..data.starts[scope].len() - 1 {
            let mut labels = HashMap::new();
            for (row, end) in
                data.under(scope, repetition).flat_map(|row| graph.ends.map(|end| (row, end)))
            {
                let (value, next) =
                    (&mut data.columns[end].values[row], first + labels.len() as i128);
                *value = *labels.entry(*value).or_insert(next);
            }
        }
    }
}

pub(super) fn lower_letters(model: &Model, data: &mut Data, rank: usize, range: Range<usize>) {
    let mut place = 0;
    for (var, column) in model.vars.iter().zip(&mut data.columns) {
        let plain = plain_order(var.domain.letters().unwrap_or_default());
        for letter in &mut column.letters {
            if range.contains(&place)
                && plain[..rank.min(plain.len())].iter().all(|it| it != letter)
            {
                *letter = plain[rank];
            }
            place += 1;
        }
    }
}

/// Plainest first.
pub(super) fn letters_used(data: &Data) -> Vec<u8> {
    let mut is_used = [false; 256];
    data.columns
        .iter()
        .flat_map(|column| &column.letters)
        .for_each(|&letter| is_used[usize::from(letter)] = true);
    let used: BTreeSet<_> = (0..=u8::MAX)
        .filter(|&it| is_used[usize::from(it)])
        .map(|it| (plainness(it), it))
        .collect();
    used.into_iter().map(|(_, letter)| letter).collect()
}

/// Gives each of a range of the used letters the plainest name that no other letter has.
pub(super) fn rename_letters(model: &Model, data: &mut Data, range: Range<usize>) {
    let mut used = letters_used(data);
    for at in range {
        let old = used[at];
        let holders = || {
            model.vars.iter().zip(&data.columns).filter(|(_, column)| column.letters.contains(&old))
        };
        let alphabets: Vec<&[u8]> = holders().filter_map(|(var, _)| var.domain.letters()).collect();
        let is_free = |new: &u8| {
            (*new == old || !used.contains(new)) && alphabets.iter().all(|it| it.contains(new))
        };
        let new = plain_order(alphabets[0]).into_iter().find(is_free).unwrap_or(old);
        data.columns
            .iter_mut()
            .flat_map(|column| &mut column.letters)
            .filter(|it| **it == old)
            .for_each(|it| *it = new);
        used[at] = new;
    }
}
