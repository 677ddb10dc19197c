//! Random changes to a case that keep its format.

use super::{cut, grow, polish};
use crate::notation::Format;
use crate::notation::data::{ABSENT, Data};
use crate::notation::draw::Strategy;
use crate::notation::expr::Expr;
use crate::notation::model::VarId;
use crate::problem::{Gen, Size};

/// The values to build from, after a few changes to `data`.
pub(in crate::notation) fn mutated(format: &Format, mut data: Data, g: &mut Gen) -> Data {
    match g.up_to(9) {
        0..=2 => {
            blank(format, &mut data, g);
            return data;
        }
        3 => grow::magnify(format, &mut data, g),
        _ => {}
    }
    for _ in 0..*g.pick(&[1, 1, 1, 2, 2, 3, 4, 8]) {
        match g.up_to(9) {
            0 | 1 => cut_some(format, &mut data, g),
            2 | 3 => move_rows(format, &mut data, g),
            _ => change_value(format, &mut data, g, false),
        }
    }
    data
}

/// Takes out a value, or all of a field's, for the builder to draw afresh.
fn blank(format: &Format, data: &mut Data, g: &mut Gen) {
    let mut vars = polish::numeric(format);
    vars.retain(|&var| !data.columns[var].values.is_empty() && !format.roles.is_size[var]);
    if vars.is_empty() {
        return change_value(format, data, g, false);
    }
    let values = &mut data.columns[*g.pick(&vars)].values;
    let at = g.int(0..=values.len() - 1);
    if g.chance(25) { values.fill(ABSENT) } else { values[at] = ABSENT }
}

/// A neighbour of a shrunk case, which may fail where no single edit does.
pub(super) fn mutation(format: &Format, mut data: Data, seed: u64) -> Data {
    let mut g = Gen::new(Size::Tiny, seed, &[]);
    if seed.is_multiple_of(4) {
        return format.draw(*g.pick(&[Strategy::SmallValues, Strategy::Related]), &mut g).data;
    }
    for _ in 0..g.int(1..=2) {
        cut_some(format, &mut data, &mut g);
    }
    for _ in 0..g.int(1..=3) {
        if g.chance(15) {
            move_rows(format, &mut data, &mut g)
        } else {
            change_value(format, &mut data, &mut g, true)
        }
    }
    data
}

fn cut_some(format: &Format, data: &mut Data, g: &mut Gen) {
    let is_cuttable = |&var: &VarId| {
        let least = format.model.vars[var].range.lo;
        format.roles.is_size[var]
            && data.columns[var].values.iter().any(|&size| size > least)
            && cut::positions(data, var) > 0
    };
    let vars: Vec<VarId> = format.model.fields().filter(is_cuttable).collect();
    if vars.is_empty() {
        return;
    }
    let var = *g.pick(&vars);
    let at = g.int(0..=cut::positions(data, var) - 1);
    if format.model.vars[var].domain.letters().is_some() {
        cut::letters_of_field(data, var, at..at + 1);
    } else if is_consistent(format, data) {
        cut::cut(&format.model, data, var, at..at + 1, *g.pick(&cut::ways(&format.model, var)));
    }
}

/// Whether every count is still that of its rows, which a cut relies on.
fn is_consistent(format: &Format, data: &Data) -> bool {
    let (model, mut is_consistent) = (&format.model, true);
    for (scope, own) in
        model.scopes.iter().enumerate().skip(1).filter(|(_, it)| it.presence.is_none())
    {
        data.for_rows(model, own.parent, |rows| {
            is_consistent &= data.eval(model, &own.count, rows)
                == Some(data.under(scope, rows[own.parent]).len() as i128);
        });
    }
    is_consistent
}

/// Swaps two rows of each repetition of a scope, reverses them, or repeats some: a test twice.
fn move_rows(format: &Format, data: &mut Data, g: &mut Gen) {
    let model = &format.model;
    if model.scopes.len() == 1 {
        return change_value(format, data, g, false);
    }
    let scope = g.int(1..=model.scopes.len() - 1);
    let (own, way) = (&model.scopes[scope], g.up_to(3));
    let count = match own.count {
        Expr::Var(var)
            if model.vars[var].is_field()
                && model.vars[var].scope == own.parent
                && own.presence.is_none() =>
        {
            Some(var)
        }
        _ => None,
    };
    data.rearrange(model, scope, |rows, chosen| {
        let mut rows: Vec<usize> = rows.collect();
        if let Some(last) = rows.len().checked_sub(1) {
            let (one, other) = (g.int(0..=last), g.int(0..=last));
            match way {
                0 => rows.reverse(),
                1 if count.is_some() => rows.insert(other, rows[one]),
                2 if count.is_some() && last < 100 => rows.extend_from_within(one..),
                _ => rows.swap(one, other),
            }
        }
        chosen.extend(rows);
    });
    if let Some(count) = count {
        data.columns[count].values =
            data.starts[scope].windows(2).map(|pair| (pair[1] - pair[0]) as i128).collect();
    }
}

fn change_value(format: &Format, data: &mut Data, g: &mut Gen, stays_small: bool) {
    let model = &format.model;
    let numeric = polish::numeric(format);
    let is_changeable = |&var: &VarId| {
        !data.columns[var].values.is_empty()
            && (numeric.contains(&var) || !data.columns[var].letters.is_empty())
    };
    let vars: Vec<VarId> = model.fields().filter(is_changeable).collect();
    if vars.is_empty() {
        return;
    }
    let (var, source) = (*g.pick(&vars), *g.pick(&vars));
    let (own, row) = (&model.vars[var], g.int(0..=data.columns[var].values.len() - 1));
    let (old, other) = (data.columns[var].values[row], *g.pick(&data.columns[source].values));
    if old == ABSENT || other == ABSENT {
        return;
    }
    if let Some(alphabet) = own.domain.letters() {
        let column = &data.columns[var];
        let letters = if g.chance(70) { &column.letters } else { alphabet };
        let letter = *g.pick(letters);
        let copied = column.word(g.int(0..=column.values.len() - 1));
        let (way, at) = (g.up_to(5), g.int(0..=old as usize - 1));
        data.columns[var] = column.with_words(|own_row, word| match way {
            _ if own_row != row => {}
            0 if !stays_small => word.insert(at, letter),
            1 if !copied.is_empty() => copied.clone_into(word),
            2 => word.swap(at, 0),
            _ => word[at] = letter,
        });
        return;
    }
    let (plain, unit) = (own.range.nearest(0), own.domain.unit());
    let target = match g.up_to(if stays_small { 5 } else { 9 }) {
        0 | 1 => old + *g.pick(&[-1, 1]) * unit,
        2 => other,
        3..=5 => plain + g.int(if own.range.lo < 0 { -4_i128 } else { 0 }..=5) * unit,
        6 => *g.pick(&[own.range.lo, own.range.hi]),
        7 => old + other,
        8 => *g.pick(&[old * 2, old / 2, -old]),
        _ => old + g.int(-10_i128..=10),
    };
    data.columns[var].values[row] = own.range.nearest(target);
}

/// As many tests as before, with each second one a copy of the one before it.
pub(in crate::notation) fn with_tests_twice(
    model: &crate::notation::model::Model,
    mut data: Data,
) -> Data {
    data.rearrange(model, model.test, |rows, chosen| chosen.extend(rows.map(|row| row / 2 * 2)));
    data
}
