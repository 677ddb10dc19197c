//! Each field's constant limits, worked out from the rules.

use super::implied;
use crate::input::MAX_INPUT_BYTES;
use crate::notation::domain::Domain;
use crate::notation::expr::Expr;
use crate::notation::fault::{Fault, fault};
use crate::notation::interval::{INFINITY, Interval};
use crate::notation::model::{Model, Role, Rule, VarId};

/// Fields stay below this in size, so that their sums and differences fit 128 bits.
pub(super) const MAX_VALUE: i128 = 1 << 125;

/// `a < b` with `b < a` narrows by one a round. What is left is found when a case is drawn.
const MAX_ROUNDS: usize = 40;

/// A count that nothing bounds is drawn up to this, or until its records have so many bytes.
const MOST_DRAWN: i128 = 1000;
const MOST_DRAWN_BYTES: i128 = 2 << 20;

/// How far a rule may narrow a field.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Narrowing {
    /// Only where the rule surely applies: `a_i ≤ n` says nothing of n while `a` may be empty.
    Sound,
    /// As if every repetition had a row, which is what a chain's author means by it.
    AsIfNonEmpty,
}

fn narrow_all(
    model: &Model,
    rules: &[&Rule],
    mut ranges: Vec<Interval>,
    narrowing: Narrowing,
) -> Result<Vec<Interval>, Fault> {
    for _ in 0..MAX_ROUNDS {
        let before = ranges.clone();
        for scope in &model.scopes[1..] {
            ranges[scope.position].hi = scope.count.range(&ranges).hi.max(1);
        }
        for (var, own) in model.vars.iter().enumerate() {
            ranges[var] = ranges[own.role.source().unwrap_or(var)];
        }
        for budget in &model.budgets {
            if budget.term.range(&ranges).lo >= 0 {
                let most = budget.bound.range(&ranges).hi;
                budget.levels.iter().for_each(|&(allowance, _)| ranges[allowance].hi = most);
            }
        }
        for rule in rules {
            let is_free = |&var: &VarId| {
                let own = &model.vars[var];
                !matches!(
                    own.role,
                    Role::Position | Role::Allowance | Role::Previous(_) | Role::First(_)
                ) && model.encloses(own.scope, rule.scope)
                    && (narrowing == Narrowing::AsIfNonEmpty
                        || model.surely_applies(rule, var, &ranges))
            };
            let free: Vec<VarId> = rule.vars.iter().copied().filter(is_free).collect();
            if !rule.law.narrow(&mut ranges, &|var| free.contains(&var)) {
                return unmeetable(rule);
            }
        }
        if ranges == before {
            break;
        }
    }
    Ok(ranges)
}

fn unmeetable<T>(rule: &Rule) -> Result<T, Fault> {
    fault(rule.at, format!("no input can meet `{}` together with the other rules", rule.reading))
}

/// What the chosen ones of the stated comparisons prove.
pub(super) fn stated(
    model: &Model,
    is_chosen: impl Fn(&Rule) -> bool,
) -> Result<Vec<Interval>, Fault> {
    let rules: Vec<&Rule> = model.rules.iter().filter(|rule| is_chosen(rule)).collect();
    narrow_all(model, &rules, model.limits(), Narrowing::Sound)
}

/// Sets each field's limits and range. `signed` are the divisors and exponents, each with the least
/// value that it may take and its place.
pub(super) fn settle(model: &mut Model, signed: &[(Expr, i128, usize)]) -> Result<(), Fault> {
    for (expr, least, at) in signed {
        // A rule that is multiplied out by a divisor cannot be what shows it to be positive.
        let is_other = |rule: &Rule| !rule.reading.contains('/') && !rule.reading.contains("^(-");
        if expr.range(&stated(model, is_other)?).lo < *least {
            let noun = if *least == 1 { "a divisor" } else { "an exponent" };
            return fault(*at, format!("{noun} needs bounds that keep it at {least} or more"));
        }
    }
    let before_allowances = stated(model, |_| true)?;
    implied::add_bounding(model, &before_allowances);
    let proven = stated(model, |_| true)?;
    let all: Vec<&Rule> = model.rules.iter().chain(&model.implied).collect();
    let mut found = vec![proven.clone(), narrow_all(model, &all, proven, Narrowing::Sound)?];
    let is_unbounded =
        |&var: &VarId| model.vars[var].role == Role::Unwritten && found[1][var].hi == INFINITY;
    let unbounded: Vec<VarId> = model.fields().filter(is_unbounded).collect();
    if !unbounded.is_empty() {
        unbounded.iter().for_each(|&var| found[1][var].hi = MAX_INPUT_BYTES as i128);
        found[1] = narrow_all(model, &all, found[1].clone(), Narrowing::Sound)?;
    }
    let is_open = |range: &Interval| range.abs().hi == INFINITY;
    if model.fields().any(|var| is_open(&found[1][var])) {
        found.push(narrow_all(model, &all, found[1].clone(), Narrowing::AsIfNonEmpty)?);
    }
    for (id, var) in model.vars.iter_mut().enumerate() {
        let ranges = || found.iter().map(|ranges| ranges[id]);
        let lo = ranges().map(|it| it.lo).find(|&lo| lo > -INFINITY);
        let hi = ranges().map(|it| it.hi).find(|&hi| hi < INFINITY);
        let name = &var.name;
        let missing = match (lo, hi, &var.domain) {
            _ if !var.is_field() => continue,
            (Some(lo), Some(hi), _) if lo.abs().max(hi.abs()) < MAX_VALUE => {
                var.limits = Interval::new(lo, hi);
                continue;
            }
            (Some(_), Some(_), _) => {
                "has limits that overflow 128 bits; a longer integer has only constant bounds"
                    .to_owned()
            }
            (_, _, Domain::Word(_)) => {
                format!("has no longest length; add a rule such as `|{name}| ≤ 100`")
            }
            (None, None, _) => format!(
                "has no bounds; add `1 ≤ {name} ≤ 100` for a number, or `{name} in [a-z]` and a length for a word"
            ),
            (None, ..) => format!("has no lower bound; add a rule such as `1 ≤ {name}`"),
            _ => format!("has no upper bound; add a rule such as `{name} ≤ 100`"),
        };
        return fault(var.at, format!("`{name}` {missing}"));
    }
    implied::add_room(model);
    let all: Vec<&Rule> = model.rules.iter().chain(&model.implied).collect();
    let mut ranges = narrow_all(model, &all, model.limits(), Narrowing::Sound)?;
    // Inner counts first, since they size the records of the outer ones.
    for &var in unbounded.iter().rev() {
        ranges[var].hi = ranges[var].nearest(most_drawn(model, var, &ranges));
        ranges = narrow_all(model, &all, ranges, Narrowing::Sound)?;
    }
    model.vars.iter_mut().zip(ranges).for_each(|(var, range)| var.range = range);
    Ok(())
}

/// How far an unbounded count is drawn. No right solution is written for a thousand large records, so
/// those are fewer. Tests can be many and tiny, which the sampler sees to.
fn most_drawn(model: &Model, count: VarId, ranges: &[Interval]) -> i128 {
    let is_counted = |scope: &usize| model.scopes[*scope].count == Expr::Var(count);
    let Some(scope) = (1..model.scopes.len()).find(is_counted).filter(|&it| it != model.test)
    else {
        return MOST_DRAWN;
    };
    let inner = model.fields().filter(|&var| model.encloses(scope, model.vars[var].scope));
    let bytes =
        inner.map(|var| model.bytes(var, scope).range(ranges).hi).fold(0, i128::saturating_add);
    (MOST_DRAWN_BYTES / bytes.max(1)).clamp(3, MOST_DRAWN)
}
