//! Moving a learned bound as far as the validator allows, with the bounds that depend on it.

use std::collections::BTreeSet;

use super::Learned;
use super::parts::joined;
use super::probe::{Probe, Ranges, Reply};
use crate::input::Mode;
use crate::notation::domain::Domain;
use crate::notation::interval::Interval;
use crate::problem::Stop;

/// No count or length is probed past this.
pub(super) const LARGEST_SIZE: i128 = 1_000_000;
/// One step past 10^18, so that a validator is seen to enforce that limit.
const LARGEST_VALUE: i128 = 2 * 10_i128.pow(18);
/// A count that was seen this high is left as it is: each question past it is a large input.
const LARGE_ENOUGH: i128 = 1_000;
/// A count that is not pinned is most often drawn no higher.
const SMALL_SIZE: i128 = 4;

/// A field, or a part of one, that has bounds.
#[derive(Clone)]
pub(super) struct Quantity {
    pub(super) name: String,
    /// A count or a length.
    pub(super) is_size: bool,
    pub(super) is_word: bool,
    is_repeated: bool,
    pub(super) unit: i128,
    pub(super) bounds: Interval,
}

/// Which of a quantity's bounds the validator was seen to enforce.
#[derive(Clone, Copy, Default)]
pub(super) struct Enforced {
    pub(super) floor: bool,
    pub(super) top: bool,
}

impl Learned {
    pub(super) fn quantities(&self) -> Vec<Quantity> {
        let mut quantities = Vec::new();
        for field in self.fields.iter().filter(|it| it.members.is_none()) {
            let (name, is_word, bounds) = (field.name.clone(), field.is_word(), field.bounds);
            let (is_size, is_repeated, unit) =
                (field.is_count || is_word, field.is_repeated, field.domain.unit());
            let whole = Quantity { name, is_size, is_word, is_repeated, unit, bounds };
            let Some(mut parts) = field.parts.clone() else {
                quantities.push(whole);
                continue;
            };
            for (name, &mut bounds, letters) in parts.bounds_mut(&field.name) {
                let is_word = letters.is_some();
                quantities.push(Quantity {
                    name,
                    is_size: is_word,
                    is_word,
                    bounds,
                    ..whole.clone()
                });
            }
        }
        quantities
    }

    /// Changes the bounds of the quantity of that name, and its letters if it has any.
    pub(super) fn change(
        &mut self,
        name: &str,
        change: impl Fn(&mut Interval, Option<&mut Vec<u8>>),
    ) {
        for field in &mut self.fields {
            match (&mut field.parts, &mut field.domain) {
                (Some(parts), _) => {
                    let own = parts.bounds_mut(&field.name).into_iter().filter(|it| it.0 == name);
                    own.for_each(|(_, bounds, letters)| change(bounds, letters));
                }
                _ if field.name != name => {}
                (_, Domain::Word(letters)) => change(&mut field.bounds, Some(letters)),
                _ => change(&mut field.bounds, None),
            }
        }
    }

    pub(super) fn with_bounds(&self, name: &str, bounds: Interval) -> Self {
        let mut changed = self.clone();
        changed.change(name, |own, _| *own = bounds);
        changed
    }

    /// The most that the bounds and the rules together allow.
    fn top_of(&self, name: &str) -> Option<i128> {
        self.model()?.vars.iter().find(|it| it.name == name).map(|it| it.limits.hi)
    }

    /// The names that share a rule with this one, or with one of those.
    fn tied_to(&self, name: &str) -> BTreeSet<String> {
        let (mut tied, Some(model)) = (BTreeSet::from([name.to_owned()]), self.model()) else {
            return BTreeSet::new();
        };
        for rule in model.rules.iter().chain(&model.rules) {
            let names = || rule.vars.iter().map(|&var| model.vars[var].name.clone());
            if names().any(|it| tied.contains(&it)) {
                tied.extend(names());
            }
        }
        tied
    }

    /// Moves a bound to `target`, if the validator accepts an input that has it there or nearly so.
    /// The vertices of a tree must grow with their count, so other quantities may move along.
    pub(super) fn stretch(
        &mut self,
        own: &Quantity,
        target: i128,
        probe: &Probe<'_>,
    ) -> Result<bool, Stop> {
        let (all, tied) = (self.quantities(), self.tied_to(&own.name));
        let Some(bounds) = all.iter().find(|it| it.name == own.name).map(|it| it.bounds) else {
            return Ok(false);
        };
        let is_upward = target > bounds.hi;
        // A rule such as `odd n` may forbid the target itself.
        let near = match is_upward {
            true => Interval::new((target - 1 - target / 20).max(bounds.hi + 1), target),
            false => Interval::new(target, (target + target.abs() / 20).min(bounds.lo - 1)),
        };
        let others = |is_free: &dyn Fn(&Quantity) -> bool| {
            Vec::from_iter(
                all.iter().filter(|it| it.name != own.name && probe.is_complete && is_free(it)),
            )
        };
        let mut groups_of_dependents = vec![others(&|it| tied.contains(&it.name)), Vec::new()];
        groups_of_dependents
            .extend(own.is_size.then(|| others(&|it| it.is_size || tied.contains(&it.name))));
        let mut tried = BTreeSet::new();
        groups_of_dependents
            .retain(|it| tried.insert(Vec::from_iter(it.iter().map(|it| &it.name))));

        for dependents in groups_of_dependents {
            let mut free = self.with_bounds(&own.name, bounds.hull(near));
            for other in &dependents {
                let far = match is_upward {
                    true => (target / own.unit).saturating_mul(2 * other.unit),
                    false if other.is_size => other.is_word.into(),
                    false => (target / own.unit).min(1) * other.unit,
                };
                free.change(&other.name, |it, _| *it = it.hull(Interval::point(far)));
            }
            // A vertex can be no higher than their count, which small draws would keep low.
            for size in dependents.iter().filter(|it| is_upward && it.is_size && !own.is_size) {
                let enough =
                    Interval::point((2 * target / own.unit).clamp(size.bounds.lo, size.bounds.hi));
                let is_needed = |it: Self| it.top_of(&own.name).is_some_and(|top| top < near.lo);
                if is_needed(free.with_bounds(
                    &size.name,
                    Interval::new(size.bounds.lo, size.bounds.lo.max(SMALL_SIZE)),
                )) {
                    free = free.with_bounds(&size.name, enough);
                }
            }
            let exact = free.with_bounds(&own.name, Interval::point(target));
            let asked = match own.is_repeated && !own.is_size {
                true => free.clone(),
                false
                    if exact.model().is_some()
                        && self.rules.iter().all(|it| !is_parity_of(&it.1, own)) =>
                {
                    exact
                }
                false => free.with_bounds(&own.name, near),
            };
            let is_there = |_: &str, seen: &Ranges| {
                // What stands in no line is not put to the validator.
                let is_full = !is_upward
                    || all
                        .iter()
                        .all(|it| !it.is_size || seen.get(&it.name).is_none_or(|it| it.hi > 0));
                is_full
                    && seen
                        .get(&own.name)
                        .is_some_and(|it| near.contains(if is_upward { it.hi } else { it.lo }))
            };
            if let Reply::Accepted(seen) = probe.ask(&asked, is_there)? {
                self.change(&own.name, |it, _| *it = it.hull(near));
                self.widen_dependents(&dependents, &free, &seen);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Each of these that the accepted input has beyond its bounds gets those that its rules gave it.
    fn widen_dependents(&mut self, dependents: &[&Quantity], free: &Self, seen: &Ranges) {
        for other in dependents {
            let Some(&seen) = seen.get(&other.name) else { continue };
            let top = free
                .top_of(&other.name)
                .filter(|_| seen.hi > other.bounds.hi && !other.is_size)
                .unwrap_or(seen.hi);
            self.change(&other.name, |it, _| *it = it.hull(Interval::new(seen.lo, top)));
        }
    }

    pub(super) fn widen(&mut self, own: &Quantity, probe: &Probe<'_>) -> Result<Enforced, Stop> {
        let (unit, mut enforced) = (own.unit, Enforced::default());
        let most = if own.is_size { LARGEST_SIZE } else { LARGEST_VALUE };
        let rounds = (0..=18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i128.pow(power)));
        let tops =
            rounds.chain(probe.constants.iter().copied()).filter(|top| (0..=most).contains(top));
        let is_done = own.is_size && own.bounds.hi >= LARGE_ENOUGH;
        let tops = BTreeSet::from_iter(
            tops.map(|top| top * unit).filter(|&top| top > own.bounds.hi && !is_done),
        );
        // Most often the tests reach the limit, so the next step up is asked about first.
        let (mut tops, mut at, mut reached) = (Vec::from_iter(tops), 0, 0);
        while let Some(&top) = tops.get(at) {
            if self.stretch(own, top, probe)? {
                tops.drain(..=at);
                reached = top;
            } else {
                tops.truncate(at);
                enforced.top = true;
            }
            // A question costs as much as its input is long, so a size goes at most ten times further.
            let affordable = tops.partition_point(|&top| !own.is_size || top <= 10 * reached);
            at = (tops.len() / 2).min(affordable.saturating_sub(1));
        }

        let top = self
            .quantities()
            .iter()
            .find(|it| it.name == own.name)
            .map_or(0, |it| it.bounds.hi.abs());
        let least = if own.is_size { own.is_word.into() } else { -top.max(unit) };
        let mut floors = vec![3 * unit, 2 * unit, unit, 0, -unit, -top];
        floors.retain(|floor| (least..own.bounds.lo).contains(floor));
        floors.dedup();
        for floor in floors {
            if !self.stretch(own, floor, probe)? {
                enforced.floor = true;
                if floor <= 0 {
                    break;
                }
            }
        }
        if !probe.is_complete && !enforced.floor && !own.is_size {
            // Bounds such as `|a| ≤ 100` show only below the top's opposite.
            let far = -top.clamp(unit, 10_i128.pow(15));
            let below = self.with_bounds(&own.name, Interval::new(1000 * far, 100 * far));
            enforced.floor = matches!(probe.ask(&below, |_, _| true)?, Reply::Rejected);
        }
        Ok(enforced)
    }

    /// A word with some lower-case letters may have them all, and likewise for capitals and digits.
    pub(super) fn widen_alphabet(&mut self, own: &Quantity, probe: &Probe<'_>) -> Result<(), Stop> {
        for class in [b'a'..=b'z', b'A'..=b'Z', b'0'..=b'9'] {
            let (mut looser, class) = (self.clone(), Vec::from_iter(class));
            looser.change(&own.name, |_, letters| {
                let letters =
                    letters.into_iter().filter(|it| it.iter().any(|letter| class.contains(letter)));
                letters.for_each(|it| *it = joined(it, &class));
            });
            if looser.text() != self.text() && self.ask_beyond(&looser, probe)?.is_accepted() {
                *self = looser;
            }
        }
        Ok(())
    }

    /// Asks about inputs that `looser` allows, and this does not.
    pub(super) fn ask_beyond(&self, looser: &Self, probe: &Probe<'_>) -> Result<Reply, Stop> {
        let Some(own) = self.model() else { return Ok(Reply::Rejected) };
        probe.ask(looser, |input, _| crate::notation::read::read(&own, input, Mode::Exact).is_err())
    }
}

fn is_parity_of(rule: &str, quantity: &Quantity) -> bool {
    matches!(rule.split_once(' '), Some(("odd" | "even", name)) if name == quantity.name)
}
