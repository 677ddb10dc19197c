//! Makes a small case large, in ways that tend to keep the kind of its answer.

use super::polish;
use crate::notation::Format;
use crate::notation::data::{ABSENT, Data};
use crate::notation::domain::Domain;
use crate::notation::model::{Law, VarId};
use crate::problem::{Gen, Size};

/// How the things of a sequence fill a longer one.
#[derive(Clone, Copy)]
enum Filling {
    /// abcabc
    Tiled,
    /// aabbcc
    Stretched,
    /// aaaabc, abbbbc or abcccc: the one at this percentage of the way fills the room.
    Padded(usize),
}

impl Filling {
    /// For each of `new` places, which of the `old` things goes there.
    fn sources(self, old: usize, new: usize) -> impl Iterator<Item = usize> {
        (0..new).map(move |at| match self {
            Self::Tiled => at % old,
            Self::Stretched => at * old / new,
            Self::Padded(percent) => {
                let filler = (old * percent / 100).min(old - 1);
                at.min(filler).max(at.saturating_sub(new.saturating_sub(old)))
            }
        })
    }
}

/// The values to build from, for a case of the size of `g` that is like `data`.
pub(in crate::notation) fn grown(format: &Format, mut data: Data, g: &mut Gen) -> Data {
    // Copies of its rows would make no graph or polygon of the same kind.
    let has_shape =
        format.model.laws().any(|law| matches!(law, Law::Graph(_) | Law::Convex { .. }));
    let can_lengthen = !has_shape && format.roles.most_count > 0;
    if can_lengthen {
        lengthen(format, &mut data, g);
    }
    if !can_lengthen || g.chance(40) {
        magnify(format, &mut data, g);
    }
    data
}

/// Multiplies the counts and the lengths within each test by one factor.
fn lengthen(format: &Format, data: &mut Data, g: &mut Gen) {
    let (model, roles) = (&format.model, &format.roles);
    let is_size =
        |&var: &VarId| (roles.is_size[var] || roles.is_extent[var]) && !model.is_tests_count(var);
    let sizes: Vec<VarId> = model.fields().filter(is_size).collect();
    let longest = sizes.iter().flat_map(|&var| &data.columns[var].values).copied().max();
    let (wanted, most_cells) = match g.size() {
        Size::Large => (g.edgy(301..=50_000), 200_000),
        Size::Max => (roles.most_count.min(1 << 24), 2_000_000),
        _ => (g.edgy(17..=300), 20_000),
    };
    let factor = (wanted as usize).div_ceil(longest.unwrap_or(1).max(1) as usize).max(2);
    let padded = Filling::Padded(*g.pick(&[0, 50, 100]));
    let filling = *g.pick(&[Filling::Tiled, Filling::Stretched, padded, padded]);
    let (ranges, small) = (model.ranges(), data.clone());
    let longer = |old: usize, factor: usize, most: i128| {
        old.saturating_mul(factor).min(most.min(1 << 32) as usize)
    };

    // Outer repetitions take their room first.
    for scope in (1..model.scopes.len()).filter(|&scope| scope != model.test) {
        let most = model.scopes[scope].count.range(&ranges).hi;
        let inner = model.fields().filter(|&var| model.encloses(scope, model.vars[var].scope));
        let cells =
            inner.map(|var| data.columns[var].values.len() + data.columns[var].letters.len());
        let factor = factor.min(most_cells / cells.sum::<usize>().max(1)).max(1);
        data.rearrange(model, scope, |rows, chosen| {
            let sources = filling.sources(rows.len(), longer(rows.len(), factor, most));
            chosen.extend(sources.map(|at| rows.start + at));
        });
    }
    for var in model.fields() {
        let (own, column) = (&model.vars[var], &mut data.columns[var]);
        if own.domain.letters().is_some() {
            let factor = factor.min(most_cells / column.letters.len().max(1)).max(1);
            *column = column.with_words(|_, word| {
                let sources = filling.sources(word.len(), longer(word.len(), factor, own.range.hi));
                *word = sources.map(|at| word[at]).collect();
            });
        } else if sizes.contains(&var) {
            let has_multiplied = column.values.len() > small.columns[var].values.len();
            multiply(&mut column.values, if has_multiplied { 1 } else { factor as i128 });
        } else if own.domain == Domain::Integer && g.chance(40) {
            // A position, a total or a threshold keeps its meaning only if it grows too.
            multiply(&mut column.values, factor as i128);
        }
    }
}

/// Takes the values toward their limits, all by one factor or by one amount, which keeps their order.
pub(super) fn magnify(format: &Format, data: &mut Data, g: &mut Gen) {
    let model = &format.model;
    let room = |var: VarId| {
        let values = data.columns[var].values.iter().filter(|&&value| value != ABSENT);
        let (most, limit) =
            (values.map(|value| value.abs()).max()?, model.vars[var].range.abs().hi);
        Some((limit / most.max(1), limit - most))
    };
    // A field that goes no higher than a count is most likely a position.
    let is_amount = |&var: &VarId| {
        let own = &model.vars[var];
        own.domain.is_numeric()
            && !format.roles.is_size[var]
            && own.range.abs().hi > format.roles.most_count
    };
    let amounts = polish::numeric(format).into_iter().filter(is_amount).filter(|_| g.chance(85));
    let amounts: Vec<VarId> = amounts.collect();
    let rooms = amounts.iter().filter_map(|&var| room(var));
    let Some((factor, shift)) = rooms.reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))) else { return };
    let fraction = if g.chance(60) { 0 } else { g.int(0..=factor.max(1).ilog2()) };
    let shifts = g.chance(35);
    for var in amounts {
        let values = &mut data.columns[var].values;
        match shifts {
            true => values
                .iter_mut()
                .filter(|it| **it != ABSENT)
                .for_each(|it| *it += shift >> fraction),
            false => multiply(values, factor >> fraction),
        }
    }
}

fn multiply(values: &mut [i128], factor: i128) {
    for value in values.iter_mut().filter(|value| **value != ABSENT) {
        *value =
            value.checked_mul(factor).filter(|it| it.unsigned_abs() < 1 << 126).unwrap_or(*value);
    }
}
