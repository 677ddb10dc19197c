//! Asking a validator how far past the learned rules an input may go.
//!
//! A package's validator knows the whole statement, so a wrong guess here costs only cases that it
//! turns away. A user's may check one guarantee and no bounds. What that accepts says nothing, unless
//! it is also seen to reject what lies further out.

use super::Learned;
use crate::input::Mode;
use crate::notation::{Format, Strategy};
use crate::problem::{Gen, Size};

/// How many cases are drawn to find some that go past a rule, and how many of those are asked about.
const DRAWS: u64 = 40;
const QUESTIONS: usize = 4;
/// No count is probed past this.
const LARGEST_COUNT: i128 = 200_000;
/// A count that was seen this high is left as it is: each question past it is a large input.
const LARGE_ENOUGH: i128 = 1_000;

type IsValid<'a, E> = dyn Fn(&str) -> Result<bool, E> + 'a;

impl Learned {
    /// Drops each rule, and widens each bound, that the validator does not hold to.
    pub(crate) fn loosen<E>(
        &mut self,
        is_valid: &IsValid<'_, E>,
        is_complete: bool,
    ) -> Result<(), E> {
        let learned = self.clone();
        let mut enforces_bounds = is_complete;
        // One rule can hide that another is chance, so those that stay are asked about again.
        for round in 0..2 {
            for at in (0..self.rules.len()).rev() {
                let mut looser = self.clone();
                let (line, rule) = looser.rules.remove(at);
                if !self.adopt(
                    looser.clone(),
                    Size::Small,
                    rule.starts_with("sum(") && !rule.ends_with("test"),
                    is_valid,
                )? {
                    for weaker in weakenings(&rule) {
                        let mut looser = looser.clone();
                        looser.rules.insert(at, (line, weaker));
                        if self.adopt(looser, Size::Small, false, is_valid)? {
                            break;
                        }
                    }
                }
            }
            if round == 0 {
                for field in 0..self.fields.len() {
                    enforces_bounds |= self.widen(field, is_valid, is_complete)?;
                }
            }
            if !enforces_bounds {
                *self = learned;
                break;
            }
        }
        Ok(())
    }

    /// True if the validator is seen to enforce a bound of the field.
    fn widen<E>(
        &mut self,
        number: usize,
        is_valid: &IsValid<'_, E>,
        is_complete: bool,
    ) -> Result<bool, E> {
        let field = self.fields[number].clone();
        if field.members.is_some() {
            let mut looser = self.clone();
            looser.fields[number].members = None;
            if !field.is_number() || !self.adopt(looser, Size::Small, false, is_valid)? {
                return Ok(false);
            }
        }
        let (mut has_top, mut has_floor) = (false, false);
        let (unit, is_size) = (field.domain.unit(), field.is_count || field.is_word());
        let with_bounds = |learned: &Self, lo, hi| {
            let mut looser = learned.clone();
            looser.fields[number].bounds = crate::notation::interval::Interval::new(lo, hi);
            looser
        };
        let most = if is_size { LARGEST_COUNT } else { 10_i128.pow(18) };
        let rounds = (0..=18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i128.pow(power)));
        let mut tops: Vec<i128> = rounds
            .filter(|&top| top <= most)
            .map(|top| top * unit)
            .filter(|&top| top > field.bounds.hi && !(is_size && field.bounds.hi >= LARGE_ENOUGH))
            .collect();
        // Most often the tests reach the limit, so the next step up is asked about first.
        let mut at = 0;
        while let Some(&top) = tops.get(at) {
            let bounds = self.fields[number].bounds;
            let size = if is_size && top > 300 {
                Size::Max
            } else if is_size && top > 16 {
                Size::Medium
            } else {
                Size::Small
            };
            // With the field kept near its new top, every case asks the same question.
            let near =
                with_bounds(self, if field.is_repeated && !is_size { bounds.lo } else { top }, top);
            if self.is_any_valid(&near, size, is_valid)? == Some(true) {
                *self = with_bounds(self, bounds.lo, top);
                tops.drain(..=at);
            } else {
                tops.truncate(at);
                has_top = true;
            }
            at = tops.len() / 2;
        }
        let top = self.fields[number].bounds.hi;
        let floors = [3 * unit, 2 * unit, unit, 0, -unit, -top.abs()];
        for floor in floors.into_iter().filter(|&floor| {
            floor < field.bounds.lo
                && floor >= i128::from(field.is_word()) - if is_size { 0 } else { top.abs() }
        }) {
            let lo = self.fields[number].bounds.lo;
            if floor < lo
                && !self.adopt(with_bounds(self, floor, top), Size::Tiny, false, is_valid)?
            {
                has_floor = true;
                if floor <= 0 {
                    break;
                }
            }
        }
        if !is_complete && !has_floor && !is_size {
            // Bounds such as `|a| ≤ 100` show only below the top's opposite.
            let far = -top.abs().clamp(unit, 10_i128.pow(15));
            let below = with_bounds(self, 1000 * far, 100 * far);
            has_floor = self.is_any_valid(&below, Size::Tiny, is_valid)? == Some(false);
        }
        let widened = &mut self.fields[number];
        if !is_complete {
            widened.bounds.lo = if has_floor { widened.bounds.lo } else { field.bounds.lo };
            widened.bounds.hi = if has_top { widened.bounds.hi } else { field.bounds.hi };
            widened.members = field.members.filter(|_| !has_floor && !has_top);
        }
        Ok(has_floor || has_top)
    }

    /// Becomes `looser` if the validator accepts what only that allows, or if nothing does.
    fn adopt<E>(
        &mut self,
        looser: Self,
        size: Size,
        needs_proof: bool,
        is_valid: &IsValid<'_, E>,
    ) -> Result<bool, E> {
        let is_adopted = self
            .is_any_valid(&looser, size, is_valid)?
            .unwrap_or(!needs_proof && looser.rules.len() < self.rules.len());
        if is_adopted {
            *self = looser;
        }
        Ok(is_adopted)
    }

    /// Of cases that `other` allows and this does not: whether one is valid. `None` if none is drawn.
    fn is_any_valid<E>(
        &self,
        other: &Self,
        size: Size,
        is_valid: &IsValid<'_, E>,
    ) -> Result<Option<bool>, E> {
        let (Some(own), Some(other)): (Option<Format>, _) = (self.format(), other.format()) else {
            return Ok(Some(false));
        };
        let (draws, questions) = if size == Size::Max { (1, 1) } else { (DRAWS, QUESTIONS) };
        let draw = |seed: u64| {
            let strategy =
                [Strategy::Limits, Strategy::SmallValues, Strategy::Swarm, Strategy::Uniform]
                    [seed as usize % 4];
            // A size that is fixed at its top needs no large case around it.
            other
                .draw(
                    strategy,
                    &mut Gen::new(
                        if seed % 3 == 2 { size.min(Size::Small) } else { Size::Tiny },
                        seed,
                        &[],
                    ),
                )
                .input
        };
        let mut asked = 0;
        for input in (0..draws)
            .map(draw)
            .filter(|input| own.read(input.as_bytes(), Mode::Exact).is_err())
            .take(questions)
        {
            if is_valid(&input)? {
                return Ok(Some(true));
            }
            asked += 1;
        }
        Ok((asked > 0).then_some(false))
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
