//! A description from a set of inputs: their layout, and every rule that holds in them all.
//!
//! When unsure it keeps the stricter rule. A counterexample that is slightly large is useful, and
//! an invalid one wastes an hour.

mod best_layout;
mod fields;
mod guesses;
mod layout;
mod loosen;
mod parts;
mod probe;
mod refute;
mod search;
mod seen;
#[cfg(test)]
mod tests;
mod unwritten;
mod widen;

use fields::{LearnedField, Named, Written, number};
use guesses::Guess;
pub(crate) use loosen::{Untested, learn_with};
pub(crate) use probe::Probe;

use crate::input::{Mode, counted};
use crate::notation::check::check;
use crate::notation::data::{ABSENT, Data};
use crate::notation::domain::Domain;
use crate::notation::interval::Interval;
use crate::notation::model::{Model, Role};
use crate::notation::{Description, Format, read, resolve};
use crate::problem::{Stop, StoredText};

/// A count that was never seen this low is not believed to need as much as was seen.
const HIGHEST_FLOOR: i128 = 4;
/// From so many inputs on, they are taken for a fair sample.
const MANY_INPUTS: usize = 30;

#[derive(Clone, Debug)]
pub(crate) struct Learned {
    lines: Vec<Written>,
    fields: Vec<LearnedField>,
    /// Each with the layout line that it stands on.
    rules: Vec<(usize, String)>,
    /// For each guess, its line and all its rules that held, from the strictest on. Those that say no
    /// more than the bounds do are here too, since they may once the bounds are wider.
    held: Vec<(usize, Vec<String>)>,
    unusual_counts: i32,
    inputs: usize,
}

/// A rule that has held in every input so far, in a model that has no other.
struct Candidate {
    rule: String,
    model: Model,
}

/// What a field's values come to, over all the inputs.
#[derive(Clone, Copy)]
struct Totals {
    /// Empty for what is no field.
    range: Interval,
    /// The most that they add up to in one input.
    sum: i128,
}

/// A description that loads and accepts every one of these inputs, if their layout is found. But for
/// a few in which that is looked for, only one is in memory at a time.
pub(crate) fn learn(inputs: &[StoredText]) -> Result<Option<Learned>, Stop> {
    learn_another(inputs, &mut Vec::new())
}

/// The same with none of the layouts that have been `tried`, to which it adds its own.
fn learn_another(inputs: &[StoredText], tried: &mut Vec<String>) -> Result<Option<Learned>, Stop> {
    let mut inputs: Vec<&StoredText> = inputs.iter().collect();
    inputs.sort_by_key(|it| it.bytes);
    let named = search::with_plainest_layout(&inputs, &tried.clone(), |items| {
        tried.push(format!("{items:?}"));
        fields::name(items, &inputs)
    })?;
    let Some(Named { lines, fields, unusual_counts }) = named else { return Ok(None) };
    let mut learned = Learned {
        lines,
        fields,
        rules: Vec::new(),
        held: Vec::new(),
        unusual_counts,
        inputs: inputs.len(),
    };
    let Some(model) = learned.model() else { return Ok(None) };
    learned.lower_floors();

    let bare = learned.clone();
    let mut guesses = bare.candidates();
    let mut totals =
        vec![Totals { range: Interval::new(i128::MAX, i128::MIN), sum: 0 }; model.vars.len()];
    let are_read = all_inputs(&model, &inputs, |data| {
        add_to(&mut totals, data);
        guesses
            .iter_mut()
            .for_each(|(_, candidates)| candidates.retain(|it| check(&it.model, data).is_ok()));
        true
    })?;
    for (Guess { line, needs_validator, .. }, candidates) in guesses {
        let held = Vec::from_iter(
            candidates.into_iter().filter(|it| covers(&it.model, &totals)).map(|it| it.rule),
        );
        let is_new =
            |rule: &(usize, String)| !learned.rules.contains(rule) && bare.is_worth_saying(rule);
        learned.rules.extend(
            held.first().map(|it| (line, it.clone())).filter(|it| !needs_validator && is_new(it)),
        );
        learned.held.push((line, held));
    }
    learned.add_sums(&model, &totals);
    learned.bound_unwritten_counts(&model, &totals);
    learned.lower_tied_lengths();

    // Each rule holds, but together they may be more than drawing can meet.
    let works = |learned: &Learned| match learned
        .format()
        .filter(|it| are_read && covers(&it.model, &totals))
    {
        Some(format) => all_inputs(&model, &inputs, |data| check(&format.model, data).is_ok()),
        None => Ok(false),
    };
    if works(&learned)? {
        return Ok(Some(learned));
    }
    for rule in std::mem::take(&mut learned.rules) {
        learned.rules.push(rule);
        if !works(&learned)? {
            learned.rules.pop();
        }
    }
    Ok(works(&learned)?.then_some(learned))
}

/// Whether each input can be read by the model, and passes the test.
fn all_inputs(
    model: &Model,
    inputs: &[&StoredText],
    mut passes: impl FnMut(&Data) -> bool,
) -> Result<bool, Stop> {
    for input in inputs {
        if !read::read(model, &input.read()?, Mode::Ordinary).is_ok_and(|data| passes(&data)) {
            return Ok(false);
        }
    }
    Ok(true)
}

fn add_to(totals: &mut [Totals], data: &Data) {
    for (totals, column) in totals.iter_mut().zip(&data.columns) {
        let values = column.values.iter().copied().filter(|&value| value != ABSENT);
        totals.range = values.clone().map(Interval::point).fold(totals.range, Interval::hull);
        totals.sum = totals.sum.max(values.fold(0, i128::saturating_add));
    }
}

/// Whether each field's limits allow all that it was seen to hold.
fn covers(model: &Model, totals: &[Totals]) -> bool {
    model.fields().all(|var| {
        let seen = totals[var].range;
        seen.is_empty() || seen.meet(model.vars[var].limits) == seen
    })
}

impl Learned {
    /// As a `.twin` file.
    pub(crate) fn text(&self) -> String {
        let mut text = format!(
            "// Learned from {}. Every limit and rule is only what was seen there, with counts\n\
             // allowed to be lower. Put in the statement's limits, and take out what is chance.\n",
            counted(self.inputs, "input")
        );
        if self.inputs < MANY_INPUTS {
            text +=
                "// With so few, the layout may be chance too; more inputs, or --gen, do better.\n";
        }
        for (number, line) in self.lines.iter().enumerate() {
            let of_fields = line.fields.iter().flat_map(|&field| self.fields[field].rules());
            let rules: Vec<String> = of_fields
                .chain(
                    self.rules.iter().filter(|(at, _)| *at == number).map(|(_, rule)| rule.clone()),
                )
                .collect();
            let all = rules.join("; ");
            text += &match rules.len() {
                0 => format!("{}\n", line.text),
                _ if line.text.len() + all.len() < 100 => format!("{} ({all})\n", line.text),
                _ => rules.chunks(4).fold(format!("{}\n", line.text), |text, some| {
                    text + "    " + &some.join("; ") + "\n"
                }),
            };
        }
        text
    }

    fn model(&self) -> Option<Model> {
        resolve::resolve(&Description::parse(&self.text()).ok()?.0).ok()
    }

    fn format(&self) -> Option<Format> {
        Format::new(self.model()?).ok()
    }

    /// Each guess, with its rules that make sense, from the strictest on.
    fn candidates(&self) -> Vec<(Guess, Vec<Candidate>)> {
        let known = self.model().map(|it| it.rules).unwrap_or_default();
        let candidate = |line, rule: String| {
            let mut model = Self { rules: vec![(line, rule.clone())], ..self.clone() }.model()?;
            model.rules.retain(|rule| known.iter().all(|old| old.law != rule.law));
            Some(Candidate { rule, model })
        };
        let guesses = guesses::guesses(&self.lines, &self.fields).into_iter();
        let with_candidates = |guess: Guess| {
            let candidates = Vec::from_iter(
                guess.rules.iter().filter_map(|rule| candidate(guess.line, rule.clone())),
            );
            (guess, candidates)
        };
        guesses.map(with_candidates).collect()
    }

    /// Whether a rule says more than the bounds do.
    fn is_worth_saying(&self, rule: &(usize, String)) -> bool {
        let models = self.model().zip(Self { rules: vec![rule.clone()], ..self.clone() }.model());
        models.is_some_and(|(bare, with)| {
            let limits: Vec<Interval> = with
                .vars
                .iter()
                .enumerate()
                .map(|(var, own)| {
                    bare.vars.get(var).filter(|it| it.is_field()).unwrap_or(own).limits
                })
                .collect();
            let is_new =
                |it: &&crate::notation::model::Rule| bare.rules.iter().all(|old| old.law != it.law);
            with.rules
                .iter()
                .filter(is_new)
                .any(|it| it.comparison().is_none_or(|it| !it.always_holds(&limits)))
        })
    }

    /// Shrinking is the point, so a count may go lower than it was seen to. So may a value that was
    /// drawn from so wide a range that its least was never going to be seen.
    fn lower_floors(&mut self) {
        let floor = self.floor();
        for field in self.fields.iter_mut().filter(|field| field.members.is_none()) {
            let Interval { lo, hi } = field.bounds;
            let is_wide = hi - lo >= 1000
                && field.observations >= MANY_INPUTS
                && lo < (hi - lo) / field.observations as i128 * 8;
            field.bounds.lo = match field.domain {
                _ if field.is_tests => lo.min(1),
                _ if field.is_count && lo > HIGHEST_FLOOR => floor,
                Domain::Word(_) if lo > HIGHEST_FLOOR && (lo < hi || field.observations == 1) => {
                    floor
                }
                Domain::Integer if lo > HIGHEST_FLOOR && is_wide => 1,
                _ => lo,
            };
        }
    }

    /// What is tied to a count must be able to fall with it.
    fn lower_tied_lengths(&mut self) {
        for _ in 0..2 {
            for (_, rule) in &self.rules {
                let field = |term: &str| self.fields.iter().position(|it| it.term() == term);
                let words: Vec<&str> = rule.split(' ').collect();
                let tied = match words[..] {
                    [a, "=" | "≤" | "<", b] => field(a).zip(field(b)),
                    // The vertices of a graph are a size, though they count no lines.
                    [.., "on", vertices] => {
                        field(vertices.trim_start_matches("0..").trim_end_matches("-1"))
                            .map(|it| (it, it))
                    }
                    _ => None,
                };
                let Some((a, b)) = tied else { continue };
                let is_size = |field: &LearnedField| field.is_count || field.is_word();
                if a == b
                    || is_size(&self.fields[b])
                    || (words[1] == "=" && is_size(&self.fields[a]))
                {
                    let floor = if a == b {
                        3
                    } else {
                        self.fields[a].bounds.lo.min(self.fields[b].bounds.lo)
                    };
                    let gap = i128::from(words[1] == "<");
                    for (field, floor) in [(a, floor - gap), (b, floor)] {
                        let bounds = &mut self.fields[field].bounds;
                        bounds.lo = if bounds.lo > HIGHEST_FLOOR {
                            floor.clamp(1, bounds.lo)
                        } else {
                            bounds.lo
                        };
                    }
                }
            }
        }
    }

    /// A count that is not written goes no higher than it was seen to.
    fn bound_unwritten_counts(&mut self, model: &Model, totals: &[Totals]) {
        for var in model.fields().filter(|&var| model.vars[var].role == Role::Unwritten) {
            let (name, Interval { lo, hi }) = (&model.vars[var].name, totals[var].range);
            let written =
                name.strip_prefix("len(").map_or(format!("{name} "), |it| it.replace(')', "[]"));
            let line = self.lines.iter().position(|line| line.text.contains(&written));
            let least = if lo > HIGHEST_FLOOR { self.floor() } else { lo };
            let rule = format!("{least} ≤ {name} ≤ {}", number(&Domain::Integer, hi));
            self.rules.extend(line.map(|line| (line, rule)));
        }
    }

    fn floor(&self) -> i128 {
        if self.inputs >= MANY_INPUTS { 2 } else { 3 }
    }

    /// No input has more in all than the largest that was seen, whatever its tests allow each.
    fn add_sums(&mut self, model: &Model, totals: &[Totals]) {
        for (line, written) in self.lines.iter().enumerate() {
            for field in written.fields.iter().map(|&field| &self.fields[field]) {
                let Some(var) = model.fields().find(|&var| model.vars[var].name == field.name)
                else {
                    continue;
                };
                let most = totals[var].sum;
                if (field.is_count || field.is_word()) && model.vars[var].scope != 0 && most > 1000
                {
                    self.rules.push((
                        line,
                        format!("sum({}) ≤ {}", field.term(), number(&Domain::Integer, most)),
                    ));
                }
            }
        }
    }
}
