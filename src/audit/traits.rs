//! Which limits and kinds of answer does no test reach?
//!
//! The tests are held against generated inputs, so that nothing is asked for that no input can have.

use std::collections::{BTreeMap, BTreeSet};

use super::Audit;
use crate::input::{Mode, quoted};
use crate::notation::interval::Interval;
use crate::search::{AnswerKind, Outline};

/// So many of an answer's lines are looked at, and a longer line is no verdict such as `NO`.
const MOST_LINES: usize = 1000;
const LONGEST_VERDICT: usize = 20;

/// What tells one test from another.
#[derive(Clone, Default)]
pub(super) struct Traits {
    /// By the field's name.
    pub(super) ranges: BTreeMap<String, Interval>,
    pub(super) categories: Vec<u8>,
    pub(super) outlines: BTreeSet<Outline>,
    /// The lines of its answer that are a short text, 0 or -1.
    pub(super) verdicts: BTreeSet<String>,
    /// Of the integers in its answer.
    answers: Option<Interval>,
}

impl Traits {
    pub(super) fn of(audit: &Audit<'_>, input: &str, answer: &str) -> Self {
        let mut traits = Self::default();
        if let Some(format) = audit.format()
            && let Ok(data) = format.read(input.as_bytes(), Mode::Ordinary)
        {
            (traits.ranges, traits.categories) =
                (format.ranges_in(&data).into_iter().collect(), format.categories(&data));
        }
        let lines = || answer.lines().take(MOST_LINES).map(str::trim);
        let is_verdict = |it: &&str| {
            ["0", "-1"].contains(it)
                || ((1..=LONGEST_VERDICT).contains(&it.len())
                    && !it.contains(|c: char| c.is_ascii_digit()))
        };
        traits.verdicts = lines().filter(is_verdict).map(str::to_owned).collect();
        traits.answers = lines()
            .flat_map(str::split_ascii_whitespace)
            .filter_map(|it| it.parse::<i64>().ok())
            .map(|it| Interval::point(it.into()))
            .reduce(Interval::hull);
        traits.outlines = AnswerKind::of_lines(answer).iter().map(|it| it.outline).collect();
        traits
    }

    /// What any of them has.
    pub(super) fn union<'a>(all: impl Iterator<Item = &'a Self>) -> Self {
        let mut union = Self::default();
        for traits in all {
            for (name, &range) in &traits.ranges {
                union
                    .ranges
                    .entry(name.clone())
                    .and_modify(|it| *it = it.hull(range))
                    .or_insert(range);
            }
            union.verdicts.extend(traits.verdicts.iter().cloned());
            union.answers = union.answers.into_iter().chain(traits.answers).reduce(Interval::hull);
        }
        // So many different texts are no verdicts.
        if union.verdicts.len() > Outline::FEW_VALUES {
            union.verdicts.retain(|it| ["0", "-1"].contains(&it.as_str()));
        }
        union
    }

    /// A note for each thing that is `possible`, and that these tests lack.
    pub(super) fn unreached(&self, possible: &Self, audit: &Audit<'_>) -> Vec<String> {
        let mut notes = Vec::new();
        for (name, can) in &possible.ranges {
            let Some((has, format)) = self.ranges.get(name).zip(audit.format()) else { continue };
            for (side, has, can) in
                [("below", has.lo, can.lo.min(has.lo)), ("above", has.hi, can.hi.max(has.hi))]
            {
                // A value that is drawn from a wide range is hardly ever at its very end.
                let is_near = has.abs_diff(can) <= can.unsigned_abs() / 100;
                if let (Some((term, has)), Some((_, can)), false) =
                    (format.spelling(name, has), format.spelling(name, can), is_near)
                {
                    notes.push(format!("no test has {term} {side} {has}, and it can be {can}"));
                }
            }
        }
        notes.extend(
            possible
                .verdicts
                .difference(&self.verdicts)
                .map(|it| format!("no test has the answer {}", quoted(it))),
        );
        if let (Some(has), Some(can)) = (self.answers, possible.answers) {
            notes.extend(
                (can.lo < -1 && has.lo >= 0)
                    .then(|| "no test has a negative number in its answer".to_owned()),
            );
            let fits = |it: Interval| it.abs().hi <= i32::MAX.into();
            notes.extend((fits(has) && !fits(can)).then(|| {
                format!("every number in an answer fits 32 bits, and one can be {}", can.abs().hi)
            }));
        }
        notes
    }
}
