//! Meets the `count` rules of a built case, by changing as few characters or values as it can.

use foldhash::HashSet;

use crate::notation::check::value_or_aggregate;
use crate::notation::data::{ABSENT, Data, Rows};
use crate::notation::domain::Domain;
use crate::notation::draw::Sampler;
use crate::notation::model::{Law, Model, Role, Rule, VarId};

/// A search for counts that meet the rules gives up after so many moves.
const MAX_MOVES: usize = 200;

/// Some of a field's places within one test: those of one counted value, or all the others.
struct Pool {
    of: VarId,
    /// The tally and the value that it counts.
    counted: Option<(VarId, i128)>,
    size: i128,
    wanted: i128,
}

/// True if a number or a kind was changed, so that the case must be built again.
pub(super) fn meet(model: &Model, data: &mut Data, sampler: &mut Sampler<'_>) -> bool {
    let is_tally = |&var: &VarId| matches!(model.vars[var].role, Role::Tally { .. });
    let rules: Vec<&Rule> =
        model.rules.iter().filter(|rule| rule.vars.iter().any(is_tally)).collect();
    let mut scopes: Vec<_> = rules.iter().map(|rule| rule.scope).collect();
    scopes.sort_unstable();
    scopes.dedup();
    let mut needs_rebuilding = false;
    for scope in scopes {
        let rules: Vec<&Rule> = rules.iter().copied().filter(|rule| rule.scope == scope).collect();
        for test in 0..data.row_count(scope) {
            let mut rows = vec![0; model.scopes.len()];
            rows[scope] = test;
            let mut pools = pools(model, data, &rules, &rows);
            balance(&mut pools, |pools| excess(model, data, &rules, &rows, pools));
            for pools in pools
                .chunk_by(|a, b| a.of == b.of)
                .filter(|it| it.iter().any(|it| it.wanted != it.size))
            {
                needs_rebuilding |= model.vars[pools[0].of].domain.letters().is_none();
                apply(model, data, &rows, pools, sampler);
            }
        }
    }
    needs_rebuilding
}

/// The places of a counted field in the current test: its letters, or its rows.
fn places(model: &Model, data: &Data, of: VarId, rows: &Rows) -> Vec<usize> {
    let (own, column) = (&model.vars[of], &data.columns[of]);
    let outer = if model.encloses(model.test, own.scope) { model.test } else { 0 };
    let span = data.within(model, own.scope, outer, rows[outer]);
    match own.domain.letters() {
        Some(_) => column.letter_span(span).collect(),
        None => span.filter(|&row| column.values[row] != ABSENT).collect(),
    }
}

/// Those of the places that a rule on certain letters speaks of.
fn fixed_letters(model: &Model, data: &Data, of: VarId, rows: &Rows) -> HashSet<usize> {
    let (scope, mut fixed) = (model.vars[of].scope, HashSet::default());
    let outer = if model.encloses(model.test, scope) { model.test } else { 0 };
    for rule in &model.rules {
        let Law::Letters(letters) = &rule.law else { continue };
        if letters.word == of {
            data.for_rows_within(model, (scope, outer), &mut rows.clone(), |rows| {
                let start = data.columns[of].letter_span(rows[scope]..rows[scope]).start;
                let limited = letters.limited(&|var| data.value(model, var, rows));
                fixed.extend(limited.into_iter().flat_map(|it| it.0).map(|place| start + place));
            });
        }
    }
    fixed
}

fn pools(model: &Model, data: &Data, rules: &[&Rule], rows: &Rows) -> Vec<Pool> {
    let mut pools = Vec::new();
    for of in model.fields() {
        let first = pools.len();
        for (tally, var) in model.vars.iter().enumerate() {
            if let Role::Tally { of: counted, value } = var.role
                && counted == of
                && rules.iter().any(|rule| rule.vars.contains(&tally))
            {
                let size = value_or_aggregate(model, data, tally, rows);
                pools.push(Pool { of, counted: Some((tally, value)), size, wanted: size });
            }
        }
        if pools.len() > first && !uncounted(model, &pools[first..]).is_empty() {
            let counted: i128 = pools[first..].iter().map(|pool| pool.size).sum();
            let size = places(model, data, of, rows).len() as i128 - counted;
            pools.push(Pool { of, counted: None, size, wanted: size });
        }
    }
    pools
}

/// Some values of the pools' field that none of them counts.
fn uncounted(model: &Model, pools: &[Pool]) -> Vec<i128> {
    let own = &model.vars[pools[0].of];
    let near_zero =
        (-8..=8).map(|step| own.range.nearest(own.range.nearest(0) + step * own.domain.unit()));
    let mut values: Vec<i128> = match &own.domain {
        Domain::Word(letters) => letters.iter().map(|&letter| letter.into()).collect(),
        Domain::Set(set) => set.ranges.iter().flat_map(|it| (it.lo..=it.hi).take(64)).collect(),
        _ => near_zero.collect(),
    };
    values.retain(|&value| {
        pools.iter().all(|pool| pool.counted.is_none_or(|(_, counted)| counted != value))
    });
    values
}

/// How far the rules are from holding, were the pools as large as is wanted.
fn excess(model: &Model, data: &Data, rules: &[&Rule], rows: &Rows, pools: &[Pool]) -> i128 {
    let field =
        |var| match pools.iter().find(|pool| pool.counted.is_some_and(|(tally, _)| tally == var)) {
            Some(pool) => pool.wanted,
            None => value_or_aggregate(model, data, var, rows),
        };
    let standing = rules.iter().filter(|rule| data.has_all(model, &rule.vars, rows));
    let excesses = standing.filter_map(|rule| rule.comparison()?.excess(&field));
    excesses.fold(0, i128::saturating_add)
}

/// Moves amounts between the pools of a field for as long as that lowers the excess.
fn balance(pools: &mut [Pool], excess: impl Fn(&[Pool]) -> i128) {
    let mut least = excess(pools);
    let shift = |pools: &mut [Pool], (from, to, amount): (usize, usize, i128)| {
        pools[from].wanted -= amount;
        pools[to].wanted += amount;
    };
    for _ in 0..MAX_MOVES {
        let mut best = None;
        for (from, to) in (0..pools.len())
            .flat_map(|from| (0..pools.len()).map(move |to| (from, to)))
            .collect::<Vec<_>>()
        {
            let most =
                if least > 0 && pools[from].of == pools[to].of { pools[from].wanted } else { 0 };
            for amount in (0..127).map(|bit| 1 << bit).take_while(|&amount| amount <= most) {
                shift(pools, (from, to, amount));
                let now = excess(pools);
                shift(pools, (to, from, amount));
                if now < least {
                    (least, best) = (now, Some((from, to, amount)));
                }
            }
        }
        let Some(best) = best else { return };
        shift(pools, best);
    }
}

/// Changes places of one field, chosen at random, until each pool is as large as is wanted.
fn apply(model: &Model, data: &mut Data, rows: &Rows, pools: &[Pool], sampler: &mut Sampler<'_>) {
    let of = pools[0].of;
    let (is_word, others) = (model.vars[of].domain.letters().is_some(), uncounted(model, pools));
    let mut surplus: Vec<i128> = pools.iter().map(|pool| pool.size - pool.wanted).collect();
    let mut places = places(model, data, of, rows);
    let fixed = fixed_letters(model, data, of, rows);
    places.retain(|place| !fixed.contains(place));
    sampler.shuffle(&mut places);
    let column = &mut data.columns[of];
    for place in places {
        let value = if is_word { column.letters[place].into() } else { column.values[place] };
        let from =
            pools.iter().position(|pool| pool.counted.is_none_or(|(_, counted)| counted == value));
        let Some(from) = from.filter(|&from| surplus[from] > 0) else { continue };
        let Some(to) = surplus.iter().position(|&surplus| surplus < 0) else { return };
        (surplus[from], surplus[to]) = (surplus[from] - 1, surplus[to] + 1);
        let value = pools[to].counted.map_or_else(|| sampler.one_of(&others), |(_, value)| value);
        if is_word { column.letters[place] = value as u8 } else { column.values[place] = value }
    }
}
