//! What each field is to the size of a case.

use super::expr::Expr;
use super::interval::Interval;
use super::model::{Law, Model, Role, Rule, Var, VarId};
use crate::input::MAX_INPUT_BYTES;

#[derive(Clone, Debug)]
pub(super) struct Roles {
    /// It counts rows, vertices or letters.
    pub(super) is_size: Vec<bool>,
    /// It is no size, but bounds the values of a repetition, as the side of a board does.
    pub(super) is_extent: Vec<bool>,
    /// It multiplies or adds to a later field under one bound, so its greatest value is not the
    /// only large one.
    pub(super) shares_bound: Vec<bool>,
    /// It stands in a sum, or beside another field under one bound.
    pub(super) is_jointly_bounded: Vec<bool>,
    /// The sizes of one test that vary, where there are several.
    pub(super) rivals: Vec<VarId>,
    /// The greatest size within a test that can vary, or 0 if none can.
    pub(super) most_count: i128,
    /// How many fields can take over a MiB, where all together can pass an input's limit; else 0.
    pub(super) heavy_fields: i128,
}

impl Roles {
    pub(super) fn of(model: &Model) -> Self {
        let ranges = model.ranges();
        let comparisons = || model.rules.iter().filter(|rule| rule.comparison().is_some());
        let is_word = |&var: &VarId| model.vars[var].domain.letters().is_some();
        let is_size = |var: VarId| {
            model.is_count(var)
                || is_word(&var)
                || model.graphs().any(|graph| graph.vertices().vars().contains(&var))
                || comparisons().any(|rule| {
                    rule.vars.contains(&var)
                        && rule.vars.iter().any(is_word)
                        && rule.comparison().is_some_and(|it| {
                            !it.left.vars().contains(&var)
                                || it.relation == crate::notation::expr::Relation::Equal
                        })
                })
        };
        let is_total_of_sizes =
            |&var: &VarId| matches!(model.vars[var].role, Role::Total(of) if is_size(of));
        let bounds_sizes = |var: VarId| {
            comparisons()
                .any(|rule| rule.vars.contains(&var) && rule.vars.iter().any(is_total_of_sizes))
        };
        let is_size: Vec<bool> =
            (0..model.vars.len()).map(|var| is_size(var) || bounds_sizes(var)).collect();
        let is_extent = |var: VarId| {
            let own = &model.vars[var];
            let is_bounded = |&other: &VarId| {
                is_size[other] || !model.encloses(model.vars[other].scope, own.scope)
            };
            !is_size[var]
                && own.role == Role::Single
                && own.domain.unit() == 1
                && model.rules.iter().flat_map(Rule::comparisons).any(|it| {
                    it.right.vars().contains(&var) && it.left.vars().iter().any(is_bounded)
                })
        };
        let shares_bound = |var: VarId| {
            let is_shared = |side: &Expr| {
                side.vars().contains(&var) && side.vars().iter().any(|&other| other > var)
            };
            // So many rows would leave each addend nothing but its least value.
            let crowds = |addend: VarId, total: Interval| {
                let (own, rows) = (&model.vars[addend], model.vars[var].range.hi);
                model.is_repeated(own.scope)
                    && model.scopes[own.scope].count == Expr::Var(var)
                    && (1..own.range.hi).contains(&own.range.lo)
                    && rows.saturating_mul(own.range.lo + 1) > total.hi
            };
            let grows_with_rows = |total: VarId| {
                model.rules.iter().any(|it| it.vars.contains(&total) && it.vars.contains(&var))
            };
            let is_crowded_total = |(total, id): (&Var, VarId)| {
                matches!(total.role, Role::Total(of) if crowds(of, total.range))
                    && !grows_with_rows(id)
            };
            model.vars.iter().zip(0..).any(is_crowded_total)
                || model.laws().any(|law| match law {
                    Law::Compare(comparison) => is_shared(&comparison.left),
                    Law::Sum { term: Expr::Var(addend), bound, .. }
                        if crowds(*addend, bound.range(&ranges)) =>
                    {
                        true
                    }
                    Law::Sum { term, .. } => is_shared(term),
                    _ => false,
                })
        };
        let is_jointly_bounded = |var: VarId| {
            model.laws().any(|law| match law {
                Law::Compare(it) => it.left.vars().contains(&var) && it.left.vars().len() > 1,
                Law::Sum { term, .. } => term.vars().contains(&var),
                _ => false,
            })
        };
        let bytes: Vec<i128> =
            model.fields().map(|var| model.bytes(var, 0).range(&ranges).hi).collect();
        let can_pass_limit =
            bytes.iter().copied().fold(0, i128::saturating_add) > MAX_INPUT_BYTES as i128;
        let is_rival = |&var: &VarId| {
            let range = model.vars[var].range;
            (is_size[var] || is_extent(var)) && range.lo < range.hi && !model.is_tests_count(var)
        };
        let rivals: Vec<VarId> = model.fields().filter(is_rival).collect();
        Self {
            most_count: rivals.iter().map(|&var| model.vars[var].range.hi).max().unwrap_or(0),
            rivals: if rivals.len() > 1 { rivals } else { Vec::new() },
            is_extent: (0..model.vars.len()).map(is_extent).collect(),
            shares_bound: (0..model.vars.len()).map(shares_bound).collect(),
            is_jointly_bounded: (0..model.vars.len()).map(is_jointly_bounded).collect(),
            is_size,
            heavy_fields: if can_pass_limit {
                bytes.iter().filter(|&&it| it > 1 << 20).count() as i128
            } else {
                0
            },
        }
    }
}
