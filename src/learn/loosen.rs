//! From a few inputs and a validator to a description that reaches as far as the validator does.

use super::best_layout::best_layout;
use super::fields::number;
use super::probe::{Probe, Reply};
use super::refute::short_inputs;
use super::widen::{Enforced, LARGEST_SIZE, Quantity};
use super::{Learned, learn};
use crate::notation::domain::Domain;
use crate::notation::interval::Interval;
use crate::notation::model::Law;
use crate::problem::{Stop, StoredText};

/// What two sizes may come to when multiplied, if the validator does not allow both at their limits.
const PRODUCTS: [i128; 7] = [4_000_000, 1_000_000, 250_000, 100_000, 10_000, 1_000, 100];

/// What a validator has let through that it may only have forgotten to check.
pub(crate) struct Untested {
    name: String,
    unit: i128,
    /// No input had a value outside of these.
    seen: Interval,
    enforced: Enforced,
}

/// Like `learn`, with each rule dropped and each bound widened that the validator does not hold to.
pub(crate) fn learn_with(
    inputs: &[StoredText],
    probe: &Probe<'_>,
) -> Result<Option<(Learned, Vec<Untested>)>, Stop> {
    if !probe.is_complete {
        let loosened = learn(inputs)?.map(|it| it.loosened_where_enforced(probe)).transpose()?;
        return Ok(loosened.map(|it| (it, Vec::new())));
    }
    let mut valid = short_inputs(inputs)?;
    let Some(mut learned) = best_layout(inputs, &mut valid, probe)? else { return Ok(None) };
    let untested = learned.loosen(valid, probe)?;
    Ok(Some((learned, untested)))
}

impl Learned {
    /// For a validator that may check only one guarantee. Unless it enforces a bound, it shows nothing.
    fn loosened_where_enforced(self, probe: &Probe<'_>) -> Result<Self, Stop> {
        let mut looser = self.clone();
        looser.drop_rules(probe, true)?;
        if !looser.widen_all(probe)?.iter().any(|(_, it)| it.floor || it.top) {
            return Ok(self);
        }
        looser.drop_rules(probe, true).map(|_| looser)
    }

    fn loosen(&mut self, valid: Vec<String>, probe: &Probe<'_>) -> Result<Vec<Untested>, Stop> {
        let learned = self.clone();
        self.keep_to_seen_words(probe)?;
        self.refute_rules(valid, probe)?;
        self.leave_tops_to_rules();
        if self.format().is_none() {
            self.rules.retain(|rule| learned.rules.contains(rule));
        }
        if self.format().is_none() {
            *self = learned.clone();
        }
        // One rule can hide that another is chance, and either can keep a bound from moving.
        self.drop_rules(probe, false)?;
        let mut enforced = self.widen_all(probe)?;
        for drops_needless in [false, true] {
            if self.drop_rules(probe, drops_needless)? {
                enforced = self.widen_all(probe)?;
            }
        }
        self.bound_products(probe)?;
        let untested = |Quantity { name, unit, bounds, .. }| {
            let enforced =
                enforced.iter().find(|it| it.0 == name).map(|it| it.1).unwrap_or_default();
            Untested { name, unit, seen: bounds, enforced }
        };
        Ok(learned.quantities().into_iter().filter(|it| !it.is_word).map(untested).collect())
    }

    /// The vertices of a graph and the values of a permutation need no top of their own.
    fn leave_tops_to_rules(&mut self) {
        let Some(model) = self.model() else { return };
        for law in model
            .laws()
            .filter(|it| matches!(it, Law::Graph(_) | Law::Permutation(_) | Law::Parents(_)))
        {
            for var in law.vars() {
                self.change(&model.vars[var].name, |bounds, _| {
                    bounds.hi = bounds.hi.max(LARGEST_SIZE)
                });
            }
        }
    }

    /// Where words have a form that an alphabet does not give, such as `+name`, those seen must do.
    fn keep_to_seen_words(&mut self, probe: &Probe<'_>) -> Result<(), Stop> {
        let mut listed = Self { rules: Vec::new(), ..self.clone() };
        for field in listed.fields.iter_mut().filter(|it| it.is_word() && it.is_repeated) {
            field.members.clone_from(&field.words);
        }
        let bare = Self { rules: Vec::new(), ..self.clone() };
        let is_any_valid = |it: &Self| Ok::<_, Stop>(probe.ask(it, |_, _| true)?.is_accepted());
        if listed.text() != bare.text()
            && !is_any_valid(&bare)?
            && !is_any_valid(self)?
            && is_any_valid(&listed)?
        {
            *self = listed;
        }
        Ok(())
    }

    /// True if the validator has refuted one. A rule is needless if no input can break it alone.
    fn drop_rules(&mut self, probe: &Probe<'_>, drops_needless: bool) -> Result<bool, Stop> {
        let mut has_refuted = false;
        for at in (0..self.rules.len()).rev() {
            let mut without = self.clone();
            let (line, rule) = without.rules.remove(at);
            let weaker = weakenings(&rule).into_iter().map(|weaker| {
                let mut looser = without.clone();
                looser.rules.insert(at, (line, weaker));
                looser
            });
            // Only large inputs could break it.
            let bounds_file = rule.starts_with("sum(") && !rule.ends_with("test");
            for looser in [without.clone()].into_iter().chain(weaker) {
                let reply = self.ask_beyond(&looser, probe)?;
                let is_needless =
                    matches!(reply, Reply::NotAsked) && looser.rules.len() < self.rules.len();
                has_refuted |= reply.is_accepted();
                if reply.is_accepted() || (is_needless && drops_needless && !bounds_file) {
                    *self = looser;
                    break;
                }
            }
        }
        Ok(has_refuted)
    }

    fn widen_all(&mut self, probe: &Probe<'_>) -> Result<Vec<(String, Enforced)>, Stop> {
        let before = self.clone();
        for at in 0..self.fields.len() {
            let mut looser = self.clone();
            let is_set =
                looser.fields[at].members.take().is_some() && looser.fields[at].is_number();
            if is_set && self.ask_beyond(&looser, probe)?.is_accepted() {
                *self = looser;
            }
        }
        let mut all = Vec::new();
        for at in 0..self.quantities().len() {
            let own = self.quantities().swap_remove(at);
            if own.is_word && probe.is_complete {
                self.widen_alphabet(&own, probe)?;
            }
            let enforced = self.widen(&own, probe)?;
            // What a validator accepts says nothing, unless it is also seen to reject what lies further out.
            if !probe.is_complete {
                self.change(&own.name, |bounds, _| {
                    bounds.lo = if enforced.floor { bounds.lo } else { own.bounds.lo };
                    bounds.hi = if enforced.top { bounds.hi } else { own.bounds.hi };
                });
            }
            all.push((own.name, enforced));
        }
        for (field, old) in self.fields.iter_mut().zip(before.fields).filter(|_| !probe.is_complete)
        {
            if !all.iter().any(|(name, it)| *name == field.name && (it.floor || it.top)) {
                field.members = old.members;
            }
        }
        Ok(all)
    }

    /// Sizes were widened one at a time, and a grid's two sides may not both be at their limits.
    fn bound_products(&mut self, probe: &Probe<'_>) -> Result<(), Stop> {
        let Some(model) = self.model() else { return Ok(()) };
        let sizes = Vec::from_iter(self.quantities().into_iter().filter(|it| it.is_size));
        let size_of = |var: usize| sizes.iter().find(|it| it.name == model.vars[var].name);
        let mut pairs = Vec::new();
        for var in model.fields() {
            let counts =
                model.path(model.vars[var].scope, 0).flat_map(|it| model.scopes[it].count.vars());
            let own = size_of(var).filter(|it| it.is_word);
            if let [inner, outer, ..] =
                Vec::from_iter(own.into_iter().chain(counts.filter_map(size_of)))[..]
                && inner.name != outer.name
                && !pairs.iter().any(|it: &[&Quantity; 2]| {
                    (&it[0].name, &it[1].name) == (&inner.name, &outer.name)
                })
            {
                pairs.push([inner, outer]);
            }
        }
        for [inner, outer] in pairs {
            let whole = inner.bounds.hi * outer.bounds.hi;
            let mut products =
                [whole].into_iter().chain(PRODUCTS.into_iter().filter(|&it| it < whole));
            let allowed = loop {
                let Some(product) = products.next() else { break whole };
                let first = product
                    .isqrt()
                    .max(product / outer.bounds.hi.max(1))
                    .min(inner.bounds.hi)
                    .max(1);
                let both = self.with_bounds(&inner.name, Interval::point(first));
                let both = both.with_bounds(&outer.name, Interval::point(product / first));
                if probe.ask(&both, |_, _| true)?.is_accepted() {
                    break product;
                }
            };
            let term =
                |it: &Quantity| if it.is_word { format!("|{}|", it.name) } else { it.name.clone() };
            let rule =
                format!("{}·{} ≤ {}", term(outer), term(inner), number(&Domain::Integer, allowed));
            let mut bounded = self.clone();
            bounded.rules.push((self.lines.len() - 1, rule));
            if allowed < whole && bounded.format().is_some() {
                *self = bounded;
            }
        }
        Ok(())
    }
}

impl Untested {
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// What is new about these values, if it is of a kind that validators forget: a sign, a zero, or any top.
    pub(crate) fn novelty(&self, values: Interval) -> Option<String> {
        match values {
            Interval { lo, .. } if lo < 0 && self.seen.lo >= 0 && !self.enforced.floor => {
                Some(format!("a negative number where this input has {}", lo.div_euclid(self.unit)))
            }
            Interval { lo: 0, .. } if self.seen.lo > 0 && !self.enforced.floor => {
                Some("a 0 where this input has one".to_owned())
            }
            Interval { hi, .. } if hi > self.seen.hi && !self.enforced.top => Some(format!(
                "a number above {} where this input has {}",
                self.seen.hi / self.unit,
                hi / self.unit
            )),
            _ => None,
        }
    }
}

/// What is left of a rule when one of its claims is given up, weakest first.
fn weakenings(rule: &str) -> Vec<String> {
    const STEPS: [(&str, &str); 14] = [
        ("simple ", ""),
        ("connected ", ""),
        ("directed acyclic ", ""),
        ("directed acyclic ", "directed "),
        ("acyclic graph", "simple graph"),
        ("tree ", "acyclic graph "),
        (" < ", " ≠ "),
        (" < ", " ≤ "),
        (" = ", " ≤ "),
        (") = 1", ") ≥ 1"),
        ("permutation ", "distinct "),
        ("increasing ", "distinct "),
        ("increasing ", "non-decreasing "),
        ("decreasing ", "non-increasing "),
    ];
    let applies = |&&(from, _): &&(&str, &str)| rule.contains(from) && !rule.starts_with("non-");
    STEPS.iter().filter(applies).map(|(from, to)| rule.replacen(from, to, 1)).collect()
}
