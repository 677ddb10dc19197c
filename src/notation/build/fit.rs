//! Makes of one drawn or edited value the nearest that has the structure which its rules ask for.

use super::Builder;
use crate::notation::expr::Expr;
use crate::notation::interval::{Interval, gcd};
use crate::notation::model::{Law, VarId};
use crate::notation::structures::divisors::draw::{Residue, divisors};
use crate::notation::structures::{brackets, letters, long_integer};

/// How often, in percent, a drawn long integer is negative where it may be.
const NEGATIVE: u32 = 40;

impl Builder<'_, '_> {
    pub(super) fn fit_word(&mut self, var: VarId, word: &mut Vec<u8>, is_drawn: bool) {
        let model = self.model;
        let alphabet = model.vars[var].domain.letters().unwrap_or_default();
        let mut on_letters = Vec::new();
        for &number in &self.by_field[var].residual {
            match &model.rules[number].law {
                Law::Balanced(_) => brackets::draw::balance(word, alphabet),
                Law::LongInteger(bounds) => {
                    long_integer::draw::fit(
                        word,
                        bounds,
                        is_drawn.then(|| self.sampler.chance(NEGATIVE)),
                    );
                }
                Law::Letters(rule) => on_letters.push(rule),
                _ => {}
            }
        }
        let len = word.len() as i128;
        let field = |it| if it == var { len } else { self.data.value(model, it, &self.rows) };
        letters::draw::fit(word, &on_letters, alphabet, &field);
    }

    /// `value`, or a divisor or a multiple in its place.
    pub(super) fn divisible(&mut self, var: VarId, value: i128, range: Interval) -> i128 {
        let (model, scope) = (self.model, self.model.vars[var].scope);
        let (mut divided, mut residue) = (0, None::<Residue>);
        for rule in self.by_field[var].residual.iter().map(|&number| &model.rules[number]) {
            let Law::Divides { divisor, multiple } = &rule.law else { continue };
            let data = &self.data;
            data.for_rows_within(model, (rule.scope, scope), &mut self.rows, |rows| {
                let at = |expr: &Expr, own: i128| {
                    expr.value(&|it| if it == var { own } else { data.value(model, it, rows) })
                };
                if *divisor == Expr::Var(var) {
                    divided = gcd(divided, at(multiple, 0).unwrap_or(0).abs());
                } else if let (Some(modulus @ 1..), Some(base), Some(next)) =
                    (at(divisor, 0), at(multiple, 0), at(multiple, 1))
                {
                    let own = Residue {
                        modulus,
                        remainder: if next > base { -base } else { base }.rem_euclid(modulus),
                    };
                    residue = Some(residue.map_or(own, |it| it.and(own)));
                }
            });
        }
        let progress = &self.scopes[scope];
        let is_free = progress.old_row.is_none()
            && !self.planned[var].is_interdependent
            && !self.sampler.is_size(var);
        if divided > 0 {
            let mut all = divisors(divided, range, self.data.row_count(scope));
            all.retain(|&it| residue.is_none_or(|residue| residue.nearest(it, range) == Some(it)));
            return match all.iter().min_by_key(|it| it.abs_diff(value)) {
                Some(_) if is_free && self.sampler.chance(70) => self.sampler.one_of(&all),
                nearest => nearest.copied().unwrap_or(value),
            };
        }
        let Some(residue) = residue else { return value };
        // Small targets would all give the least multiple.
        let scaled = value
            .checked_mul(residue.modulus)
            .filter(|&it| is_free && range.contains(it) && self.sampler.chance(50));
        residue.nearest(scaled.unwrap_or(value), range).unwrap_or(value)
    }

    /// `value`, or what one option of each rule with `or` makes of it.
    pub(super) fn within_options(
        &mut self,
        var: VarId,
        mut value: i128,
        mut range: Interval,
    ) -> i128 {
        let (model, constraints) = (self.model, &self.by_field[var]);
        for rule in constraints.residual.iter().map(|&number| &model.rules[number]) {
            let is_of_this_row = rule.scope == model.vars[var].scope;
            let Some(condition) =
                rule.condition().filter(|it| is_of_this_row && it.options.len() > 1)
            else {
                continue;
            };
            for &other in &rule.vars {
                self.ranges[other] = if other == var { range } else { self.known(other) };
            }
            let outcomes = condition.outcomes(&[var], &mut self.ranges).unwrap_or_default();
            let options: Vec<Interval> = outcomes.into_iter().map(|it| it[0]).collect();
            let distance = |it: &&Interval| (it.nearest(value).abs_diff(value), it.hi < value);
            let Some(&nearest) = options.iter().min_by_key(distance) else { continue };
            range = nearest;
            if self.planned[var].mixing > 0 && self.sampler.chance(self.planned[var].mixing) {
                range = self.sampler.one_of(&options);
                value = self.sampler.adapted(var, value, range, false, &self.data);
            }
            value = constraints.lattice.snap(value, range).unwrap_or(value);
        }
        value
    }
}
