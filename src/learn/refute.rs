//! Finding out which learned rules are chance, by small changes to valid inputs.
//!
//! A few samples keep dozens of rules by chance, and together those leave no room to draw an input that
//! breaks just one. A valid input with one token changed needs no drawing, and most often keeps the true
//! rules. If the validator accepts it, every rule that it breaks is gone.

use super::Learned;
use super::probe::Probe;
use super::widen::Quantity;
use crate::input::Mode;
use crate::notation::interval::Interval;
use crate::notation::model::Model;
use crate::notation::{Format, read};
use crate::problem::{Gen, Phase, Size, Stop, StoredText};

/// Only inputs of up to so many bytes are changed, and only so many of the given ones.
const SHORT_BYTES: usize = 2_000;
const MOST_INPUTS: usize = 12;
/// For one question, so many changes are looked at.
const CHANGES: usize = 60;
/// A rule is kept after so many failed attempts to find a valid input that breaks it.
const REJECTIONS: usize = 4;

/// A rule that has held so far, in a model with no other and with no bounds to speak of.
struct Claim {
    guess: usize,
    rule: String,
    model: Model,
    rejections: usize,
}

impl Claim {
    fn is_broken_by(&self, input: &str) -> bool {
        read::read(&self.model, input, Mode::Exact).is_err()
    }
}

pub(super) fn short_inputs(inputs: &[StoredText]) -> Result<Vec<String>, Stop> {
    inputs
        .iter()
        .filter(|it| it.bytes <= SHORT_BYTES)
        .take(MOST_INPUTS)
        .map(StoredText::read)
        .collect()
}

/// The same input with a token changed, or two tokens or lines swapped.
fn changed(input: &str, g: &mut Gen) -> Option<String> {
    let mut lines = Vec::from_iter(
        input.lines().map(|line| Vec::from_iter(line.split(' ').map(str::to_owned))),
    );
    let places = Vec::from_iter(
        lines.iter().enumerate().flat_map(|(line, it)| (0..it.len()).map(move |at| (line, at))),
    );
    let [(line, at), (other_line, other_at)] = [(); 2]
        .map(|()| places.get(g.int(0..=places.len().max(1) - 1)).copied().unwrap_or_default());
    let (own, other) = (lines.get(line)?.get(at)?.clone(), lines[other_line][other_at].clone());
    let next = (at + 1) % lines[line].len();
    match g.int(0..=7) {
        0 => lines.swap(line, other_line),
        1 => lines[line].swap(at, next),
        2 => lines[line] = lines[other_line].clone(),
        3 => lines[line][at] = other,
        _ => lines[line][at] = nearby_token(&own, &other, g)?,
    }
    Some(lines.iter().map(|line| line.join(" ") + "\n").collect())
}

fn nearby_token(own: &str, other: &str, g: &mut Gen) -> Option<String> {
    if let Ok(value) = own.parse::<f64>() {
        let start = other.parse().ok().filter(|_| g.chance(50)).unwrap_or(value);
        let digits = own.split_once('.').map_or(0, |it| it.1.len());
        return Some(format!(
            "{:.digits$}",
            *g.pick(&[start + 1.0, start - 1.0, start * 2.0, -start, 1.0]) + 0.0
        ));
    }
    let mut letters = Vec::from_iter(own.chars());
    let at = g.int(0..=letters.len().checked_sub(1)?);
    let letter = *g.pick(&Vec::from_iter(own.chars().chain(other.chars())));
    match g.int(0..=3) {
        0 => letters.insert(at, letter),
        1 => _ = letters.remove(at),
        _ => letters[at] = letter,
    }
    Some(letters.into_iter().collect())
}

impl Learned {
    /// The layout with no rule, and with room for whatever a few changes make of a value.
    fn bare(&self) -> Self {
        let mut bare = Self { rules: Vec::new(), ..self.clone() };
        bare.fields.iter_mut().filter(|it| it.is_number()).for_each(|it| it.members = None);
        for own in bare.quantities() {
            let far = (own.bounds.abs().hi / own.unit + 100).saturating_mul(100 * own.unit);
            let lo = if own.is_size { own.is_word.into() } else { -far };
            let wider = bare.with_bounds(&own.name, Interval::new(lo, far));
            // A part with leading zeros has no room.
            if wider.model().is_some() {
                bare = wider;
            }
        }
        bare
    }

    /// Valid inputs with a record or a value less, at most one for each count.
    pub(super) fn shorter_inputs(
        &self,
        inputs: &[String],
        probe: &Probe<'_>,
    ) -> Result<Vec<(String, String)>, Stop> {
        let (Some(format), mut found) = (self.bare().format(), Vec::new()) else {
            return Ok(Vec::new());
        };
        let cuts = Vec::from_iter(
            format
                .edit_phases()
                .into_iter()
                .zip(0..)
                .filter(|it| it.0 == Phase::Cut)
                .map(|it| it.1),
        );
        let mut shorter = Vec::new();
        for data in
            inputs.iter().take(4).filter_map(|it| format.read(it.as_bytes(), Mode::Exact).ok())
        {
            let rows = |edit| {
                (0..format.edit_len(edit, &data)).rev().take(REJECTIONS).map(move |at| (edit, at))
            };
            let edited = cuts
                .iter()
                .copied()
                .flat_map(rows)
                .filter_map(|(edit, at)| format.edited(edit, &data, at..at + 1));
            shorter.extend(
                edited.map(|it| (format.ranges_in(&data), format.ranges_in(&it.data), it.input)),
            );
        }
        for count in self.quantities().into_iter().filter(|it| it.is_size && !it.is_word) {
            let changing =
                shorter.iter().filter(|(old, new, _)| old.get(&count.name) != new.get(&count.name));
            for (.., input) in changing.take(2 * REJECTIONS) {
                if probe.has_time() && (probe.is_valid)(input)? {
                    found.push((count.name, input.clone()));
                    break;
                }
            }
        }
        Ok(found)
    }

    /// Keeps of each guess the strictest rule that no valid input has been found to break.
    pub(super) fn refute_rules(
        &mut self,
        mut valid: Vec<String>,
        probe: &Probe<'_>,
    ) -> Result<(), Stop> {
        let (bare, mut g) = (self.bare(), Gen::new(Size::Tiny, 1, &[]));
        let Some(format) = bare.format().filter(|_| !valid.is_empty()) else { return Ok(()) };
        let mut claims = Vec::new();
        for (guess, (line, rules)) in self.held.iter().enumerate() {
            for rule in rules {
                let model = Self { rules: vec![(*line, rule.clone())], ..bare.clone() }.model();
                claims.extend(model.map(|model| Claim {
                    guess,
                    rule: rule.clone(),
                    model,
                    rejections: 0,
                }));
            }
        }
        valid.retain(|input| format.validate(input.as_bytes()).is_ok());
        claims.retain(|claim| !valid.iter().any(|input| claim.is_broken_by(input)));

        // Once a stricter rule stands, the weaker ones of its guess do too.
        let strictest = |claims: &[Claim]| {
            Vec::from_iter(
                (0..claims.len()).filter(|&at| at == 0 || claims[at - 1].guess != claims[at].guess),
            )
        };
        let mut rejected_strays = Vec::new();
        while probe.has_time() && !valid.is_empty() {
            let open =
                strictest(&claims).into_iter().filter(|&at| claims[at].rejections < REJECTIONS);
            let Some(target) = open.min_by_key(|&at| claims[at].rejections) else { break };
            let suspects = Vec::from_iter(
                strictest(&claims).into_iter().filter(|&at| claims[at].rejections > 0),
            );
            let mut change = || {
                let once = changed(&g.pick(&valid).clone(), &mut g)?;
                if g.chance(30) { changed(&once, &mut g) } else { Some(once) }
            };
            let inputs = (0..CHANGES * (1 + claims[target].rejections)).filter_map(|_| change());
            let breaking = inputs.filter(|it| {
                claims[target].is_broken_by(it) && format.validate(it.as_bytes()).is_ok()
            });
            let risk = |input: &String| {
                suspects.iter().filter(|&&at| claims[at].is_broken_by(input)).count()
                    + self
                        .strays(&format, input)
                        .iter()
                        .map(|it| 1 + 2 * rejected_strays.iter().filter(|&old| old == it).count())
                        .sum::<usize>()
            };
            match breaking.take(10).min_by_key(risk) {
                Some(input) if (probe.is_valid)(&input)? => {
                    claims.retain(|claim| !claim.is_broken_by(&input));
                    valid.push(input);
                }
                rejected => {
                    claims[target].rejections += 1;
                    rejected_strays.extend(rejected.iter().flat_map(|it| self.strays(&format, it)));
                }
            }
        }

        let is_guessed = |rule: &String| self.held.iter().any(|it| it.1.contains(rule));
        self.rules.retain(|it| !is_guessed(&it.1));
        for at in strictest(&claims) {
            let rule = (self.held[claims[at].guess].0, claims[at].rule.clone());
            self.rules.extend((!self.rules.contains(&rule)).then_some(rule));
        }
        valid.iter().for_each(|input| self.make_room_for(&format, input));
        Ok(())
    }

    /// The quantities that the input has beyond their bounds, each with whether it is above them.
    fn strays(&self, bare: &Format, input: &str) -> Vec<(String, bool)> {
        let ranges = bare
            .read(input.as_bytes(), Mode::Exact)
            .map(|it| bare.ranges_in(&it))
            .unwrap_or_default();
        let stray = |own: Quantity| {
            let range = ranges.get(&own.name).filter(|it| it.meet(own.bounds) != **it)?;
            Some((own.name, range.hi > own.bounds.hi))
        };
        self.quantities().into_iter().filter_map(stray).collect()
    }

    fn make_room_for(&mut self, bare: &Format, input: &str) {
        let ranges = bare
            .read(input.as_bytes(), Mode::Exact)
            .map(|it| bare.ranges_in(&it))
            .unwrap_or_default();
        ranges
            .iter()
            .for_each(|(name, &range)| self.change(name, |bounds, _| *bounds = bounds.hull(range)));
    }
}
