//! Each field's constant limits, worked out from the rules.

use super::implied;
use crate::notation::domain::Domain;
use crate::notation::expr::Expr;
use crate::notation::fault::{Fault, fault};
use crate::notation::interval::{INFINITY, Interval};
use crate::notation::model::{Model, Role, Rule, VarId};

/// Fields stay below this in size, so that their sums and differences fit 128 bits.
pub(super) const MAX_VALUE: i128 = 1 << 125;

/// `a < b` with `b < a` narrows by one a round. What is left is found when a case is drawn.
const MAX_ROUNDS: usize = 40;

/// How far a rule may narrow a field.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Trust {
    /// Only where the rule surely applies: `a_i ≤ n` says nothing of n while `a` may be empty.
    Proven,
    /// As if every repetition had a row, which is what a chain's author means by it.
    Meant,
}

fn narrow_all(
    model: &Model,
    rules: &[&Rule],
    mut ranges: Vec<Interval>,
    trust: Trust,
) -> Result<Vec<Interval>, Fault> {
    for _ in 0..MAX_ROUNDS {
        let before = ranges.clone();
        for scope in &model.scopes[1..] {
            ranges[scope.position].hi = scope.count.range(&ranges).hi.max(1);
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
                !matches!(own.role, Role::Position | Role::Allowance)
                    && model.encloses(own.scope, rule.scope)
                    && (trust == Trust::Meant || model.surely_applies(rule, var, &ranges))
            };
            let free: Vec<VarId> = rule.vars.iter().copied().filter(is_free).collect();
            if rule
                .comparison()
                .is_some_and(|it| !it.narrow(&mut ranges, &|var| free.contains(&var)))
            {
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

fn limits(model: &Model) -> Vec<Interval> {
    model.vars.iter().map(|var| var.limits).collect()
}

/// What the chosen ones of the stated comparisons prove.
pub(super) fn stated(
    model: &Model,
    is_chosen: impl Fn(&Rule) -> bool,
) -> Result<Vec<Interval>, Fault> {
    let rules: Vec<&Rule> = model.rules.iter().filter(|rule| is_chosen(rule)).collect();
    narrow_all(model, &rules, limits(model), Trust::Proven)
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
    implied::add_bounding(model);
    let proven = stated(model, |_| true)?;
    let all: Vec<&Rule> = model.rules.iter().chain(&model.implied).collect();
    let mut found = vec![proven.clone(), narrow_all(model, &all, proven, Trust::Proven)?];
    let is_open = |range: &Interval| range.abs().hi == INFINITY;
    if model.fields().any(|var| is_open(&found[1][var])) {
        found.push(narrow_all(model, &all, found[1].clone(), Trust::Meant)?);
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
                "has limits that overflow 128 bits; describe it as a word of digits".to_owned()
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
    let ranges = narrow_all(model, &all, limits(model), Trust::Proven)?;
    model.vars.iter_mut().zip(ranges).for_each(|(var, range)| var.range = range);
    Ok(())
}
