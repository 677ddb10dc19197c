//! A description from a set of inputs: their layout, and every rule that holds in them all.
//!
//! When unsure it keeps the stricter rule. A counterexample that is slightly large is useful, and
//! an invalid one wastes an hour.

mod fields;
mod guesses;
mod layout;
mod probe;
mod search;
#[cfg(test)]
mod tests;

use fields::{LearnedField, Written, number};

use crate::input::{Mode, counted};
use crate::notation::check::check;
use crate::notation::data::{ABSENT, Data};
use crate::notation::domain::Domain;
use crate::notation::interval::Interval;
use crate::notation::model::Model;
use crate::notation::{Description, Format, read, resolve};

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
    inputs: usize,
}

/// A description that loads and accepts every one of these inputs, if their layout is found.
pub(crate) fn learn(inputs: &[String]) -> Option<Learned> {
    let lines: Vec<_> = inputs.iter().map(|input| layout::lines(input)).collect();
    let named = fields::name(&search::plainest_layout(&lines)?, &lines)?;
    let mut learned = Learned {
        lines: named.lines,
        fields: named.fields,
        rules: Vec::new(),
        inputs: inputs.len(),
    };
    let model = learned.model()?;
    let mut samples: Vec<Data> = inputs
        .iter()
        .map(|it| read::read(&model, it, Mode::Ordinary).ok())
        .collect::<Option<_>>()?;
    samples.sort_by_key(Data::cells);
    let seen = seen_ranges(&model, &samples);
    learned.lower_floors();

    let (bare, known) = (learned.clone(), learned.model()?.rules);
    for guess in guesses::guesses(&bare.lines, &bare.fields) {
        let holds = |rule: &&String| {
            let model =
                Learned { rules: vec![(guess.line, (*rule).clone())], ..bare.clone() }.model();
            model.is_some_and(|mut model| {
                model.rules.retain(|rule| known.iter().all(|old| old.law != rule.law));
                accepts(&model, &seen, &samples)
            })
        };
        let Some(rule) = guess.rules.iter().find(holds).map(|rule| (guess.line, rule.clone()))
        else {
            continue;
        };
        if !learned.rules.contains(&rule) && bare.is_worth_saying(&rule) {
            learned.rules.push(rule);
        }
    }
    learned.add_sums(&model, &samples);
    learned.lower_tied_lengths();

    // Each rule holds, but together they may be more than drawing can meet.
    let works = |learned: &Learned| {
        learned.format().is_some_and(|format| accepts(&format.model, &seen, &samples))
    };
    if !works(&learned) {
        for rule in std::mem::take(&mut learned.rules) {
            learned.rules.push(rule);
            if !works(&learned) {
                learned.rules.pop();
            }
        }
    }
    works(&learned).then_some(learned)
}

/// The values that each field has in the samples; empty for what is no field.
fn seen_ranges(model: &Model, samples: &[Data]) -> Vec<Interval> {
    let range = |var: usize| {
        let values = samples
            .iter()
            .flat_map(|data| &data.columns[var].values)
            .filter(|&&value| value != ABSENT);
        values.fold(Interval::new(i128::MAX, i128::MIN), |all, &value| {
            Interval::new(all.lo.min(value), all.hi.max(value))
        })
    };
    (0..model.vars.len()).map(range).collect()
}

fn accepts(model: &Model, seen: &[Interval], samples: &[Data]) -> bool {
    let is_within =
        |var: usize| seen[var].is_empty() || seen[var].meet(model.vars[var].limits) == seen[var];
    model.fields().all(is_within) && samples.iter().all(|data| check(model, data).is_ok())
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
        let floor = if self.inputs >= MANY_INPUTS { 2 } else { 3 };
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

    /// No input has more in all than the largest that was seen, whatever its tests allow each.
    fn add_sums(&mut self, model: &Model, samples: &[Data]) {
        for (line, written) in self.lines.iter().enumerate() {
            for field in written.fields.iter().map(|&field| &self.fields[field]) {
                let Some(var) = model.fields().find(|&var| model.vars[var].name == field.name)
                else {
                    continue;
                };
                let total = |data: &Data| {
                    data.columns[var].values.iter().filter(|&&it| it != ABSENT).sum::<i128>()
                };
                let most = samples.iter().map(total).max().unwrap_or(0);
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
