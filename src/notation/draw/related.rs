//! Numbers that are special, or are made from the programs' constants or from earlier values.

use super::Sampler;
use super::special::{Family, multiple};
use crate::notation::data::{ABSENT, Data};
use crate::notation::model::VarId;
use crate::problem::Gen;

/// Finding a prime is slow, so a field's special numbers come round again after so many.
const MOST_SPECIALS: usize = 200;

/// What the special numbers of one test have in common.
#[derive(Clone, Copy)]
pub(super) enum Kinship {
    None,
    Family(Family),
    /// They are near one another in it, as the Fibonacci numbers are that slow Euclid's algorithm down.
    Neighbours(Family, u64),
}

impl Kinship {
    pub(super) fn any(g: &mut Gen) -> Self {
        let family = *g.pick(&Family::ALL);
        match g.up_to(3) {
            0 => Self::Family(family),
            1 => Self::Neighbours(family, g.up_to(u64::MAX)),
            _ => Self::None,
        }
    }
}

impl Sampler<'_> {
    /// A special number of about `most` at the most.
    pub(super) fn special(&mut self, var: VarId, most: i128) -> Option<i128> {
        if self.specials[var].len() == MOST_SPECIALS {
            return *self.g.pick(&self.specials[var]);
        }
        let special = match self.kinship {
            Kinship::None => self.g.pick(&Family::ALL).member(self.g, most),
            Kinship::Family(family) => family.member(self.g, most),
            // The same draws under a slightly lower bound give a neighbouring member.
            Kinship::Neighbours(family, seed) => {
                let most = (0..self.g.up_to(2)).fold(most, |most, _| most / 8 * 5);
                family.member(&mut Gen::new(self.size, seed, &[]), most)
            }
        };
        self.specials[var].push(special);
        special
    }

    /// A constant of the programs, a multiple or a product of such, or what an earlier value needs to
    /// reach one.
    pub(super) fn literal(&mut self, var: VarId, most: i128, data: &Data) -> Option<i128> {
        let constants = &self.dictionary.numbers;
        if constants.is_empty() {
            return self.echo(var, most, data);
        }
        let (one, other) = (*self.g.pick(constants), *self.g.pick(constants));
        match self.g.up_to(9) {
            0..=2 => Some(multiple(self.g, one, most)),
            3 => one.checked_mul(other),
            4 => one.checked_sub(self.recent(var, data)?[0]),
            5 => one.checked_add(self.recent(var, data)?[0]),
            _ => Some(one),
        }
    }

    /// A value that is related to recent ones.
    pub(super) fn echo(&mut self, var: VarId, most: i128, data: &Data) -> Option<i128> {
        let (some, other) = (self.recent(var, data)?, self.recent(var, data)?[0]);
        let one = some[0];
        match self.g.up_to(15) {
            0 | 1 => one.checked_add(other),
            2 => one.checked_sub(other),
            3 | 4 => one.checked_mul(other),
            5 => some[..self.g.int(1..=some.len())]
                .iter()
                .try_fold(0_i128, |sum, &it| sum.checked_add(it)),
            6 => {
                self.one_of(&[one.checked_mul(2), Some(one / 2), Some(-one), one.checked_mul(one)])
            }
            7 | 8 => Some(multiple(self.g, one, most)),
            // The fourth term of a proportion, where fractions and slopes are nearly equal.
            9 => one.checked_mul(other)?.checked_div(self.recent(var, data)?[0]),
            _ => Some(one),
        }
    }

    /// The last few values of a nearby field.
    fn recent<'d>(&mut self, var: VarId, data: &'d Data) -> Option<&'d [i128]> {
        let unit = |var: VarId| self.model.vars[var].domain.unit();
        let mut nearest_first = (0..var)
            .rev()
            .chain(var..data.columns.len())
            .filter(|&it| !data.columns[it].values.is_empty() && unit(it) == unit(var));
        let skipped = *self.g.pick(&[0, 0, 0, 1, 1, 2, 3, 4]);
        let values =
            &data.columns[nearest_first.clone().nth(skipped).or(nearest_first.next())?].values;
        let reach = *self.g.pick(&[1, 1, 2, 4, 50]);
        Some(&values[values.len() - self.g.int(1..=values.len().min(reach))..])
            .filter(|it| !it.contains(&ABSENT))
    }
}
