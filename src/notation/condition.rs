//! Comparisons that hold in some rows only, or of which some hold: rules on certain elements, on
//! neighbours, and with `or`.

use super::expr::{Comparison, VarId};
use super::interval::Interval;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Condition {
    /// It speaks only of the rows whose positions meet all of these.
    pub(crate) only_if: Vec<Comparison>,
    /// There, all the comparisons of at least one option hold.
    pub(crate) options: Vec<Vec<Comparison>>,
}

impl Condition {
    pub(crate) fn vars(&self) -> Vec<VarId> {
        self.options.iter().flatten().chain(&self.only_if).flat_map(Comparison::vars).collect()
    }

    pub(crate) fn holds(&self, field: &impl Fn(VarId) -> i128) -> bool {
        let all_hold = |all: &Vec<Comparison>| all.iter().all(|it| it.excess(field) == Some(0));
        !all_hold(&self.only_if) || self.options.iter().any(all_hold)
    }

    /// For each option that can hold, the ranges that it leaves `vars`. `None` if it may not apply.
    pub(crate) fn outcomes(
        &self,
        vars: &[VarId],
        ranges: &mut [Interval],
    ) -> Option<Vec<Vec<Interval>>> {
        let before: Vec<Interval> = vars.iter().map(|&var| ranges[var]).collect();
        let applies = self.only_if.iter().all(|it| it.always_holds(ranges));
        let outcome = |option: &Vec<Comparison>| {
            let is_possible = narrow_all(option, ranges, &|var| vars.contains(&var));
            let restored = vars
                .iter()
                .zip(&before)
                .map(|(&var, &old)| std::mem::replace(&mut ranges[var], old));
            Some(restored.collect()).filter(|_| is_possible)
        };
        applies.then(|| self.options.iter().filter_map(outcome).collect())
    }

    /// Like `Comparison::narrow`: each range becomes the least that has what any option leaves it.
    pub(crate) fn narrow(&self, ranges: &mut [Interval], free: &impl Fn(VarId) -> bool) -> bool {
        if let [only] = &self.options[..] {
            return !self.only_if.iter().all(|it| it.always_holds(ranges))
                || narrow_all(only, ranges, free);
        }
        let vars: Vec<VarId> = (0..ranges.len()).filter(|&var| free(var)).collect();
        let Some(outcomes) = self.outcomes(&vars, ranges) else { return true };
        for (at, &var) in vars.iter().enumerate() {
            ranges[var] =
                outcomes.iter().map(|it| it[at]).reduce(Interval::hull).unwrap_or(ranges[var]);
        }
        !outcomes.is_empty()
    }
}

/// Forwards and then backwards, so that a bound passes along a chain either way.
fn narrow_all(all: &[Comparison], ranges: &mut [Interval], free: &impl Fn(VarId) -> bool) -> bool {
    all.iter().chain(all.iter().rev().skip(1)).all(|it| it.narrow(ranges, free))
}
