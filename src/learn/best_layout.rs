//! A few samples fit many layouts. In a wrong one, a count cannot change without making the input invalid.

use super::probe::Probe;
use super::{Learned, learn_another};
use crate::problem::{Stop, StoredText};

/// So many of the plainest layouts are looked at, and so many of those are put to the validator.
const MOST_LAYOUTS: usize = 24;
const MOST_ASKED_ABOUT: usize = 8;
/// From so many inputs on, the plainest layout is taken to be the right one.
const ENOUGH_INPUTS: usize = 8;
/// What a count that can grow is worth. One that can only fall, or is not just a field, is worth 1 less.
const GROWING_COUNT: i32 = 2;

/// More `valid` inputs turn up on the way.
pub(super) fn best_layout(
    inputs: &[StoredText],
    valid: &mut Vec<String>,
    probe: &Probe<'_>,
) -> Result<Option<Learned>, Stop> {
    let mut tried = Vec::new();
    let first = learn_another(inputs, &mut tried)?;
    if inputs.len() >= ENOUGH_INPUTS && first.is_some() {
        return Ok(first);
    }
    let mut best = first.map(|it| Ok::<_, Stop>((it.score(valid, probe)?, it))).transpose()?;
    if best
        .as_ref()
        .is_some_and(|(score, it)| *score == it.highest_score() && !it.has_spare_count())
    {
        return Ok(best.map(|it| it.1));
    }
    let mut others = Vec::new();
    while (1..MOST_LAYOUTS).contains(&tried.len()) && probe.has_time_for_layouts() {
        let known = tried.len();
        others.extend(learn_another(inputs, &mut tried)?);
        if tried.len() == known {
            break;
        }
    }
    // More fields fit the samples more easily, so they count against a layout.
    others.sort_by_key(|it| it.fields.len() as i32 - 2 * it.highest_score());
    for other in others.into_iter().take(MOST_ASKED_ABOUT) {
        let is_better = |score| best.as_ref().is_none_or(|it| score > it.0);
        if is_better(other.highest_score()) && probe.has_time() {
            let score = other.score(valid, probe)?;
            // Among so many, one may do fairly well by chance.
            let is_clear = score == other.highest_score()
                || (score > 0 && best.as_ref().is_none_or(|it| it.0 <= 0));
            best = if is_better(score) && is_clear { Some((score, other)) } else { best };
        }
    }
    Ok(best.map(|it| it.1))
}

impl Learned {
    fn highest_score(&self) -> i32 {
        GROWING_COUNT * self.fields.iter().filter(|it| it.is_count).count() as i32
            - self.unusual_counts
    }

    /// Whether a plain number could be a count in another layout.
    fn has_spare_count(&self) -> bool {
        let has_spare =
            self.fields.iter().any(|it| it.is_number() && !it.is_count && !it.is_repeated);
        self.unusual_counts > 0 || (has_spare && self.lines.len() > 1)
    }

    fn score(&self, valid: &mut Vec<String>, probe: &Probe<'_>) -> Result<i32, Stop> {
        let (shorter, mut score) = (self.shorter_inputs(valid, probe)?, -self.unusual_counts);
        let without_rules = Self { rules: Vec::new(), ..self.clone() };
        for count in self.quantities().iter().filter(|it| it.is_size && !it.is_word) {
            let grows = |it: &Self| {
                let by = |step| it.clone().stretch(count, count.bounds.hi + step, probe);
                // One step could be made up for by another count's chance value.
                Ok::<_, Stop>(by(2)? && by(6)?)
            };
            score += match shorter.iter().any(|it| it.0 == count.name) {
                _ if grows(&without_rules)? || grows(self)? => GROWING_COUNT,
                true => GROWING_COUNT - 1,
                false => -GROWING_COUNT,
            };
        }
        valid.extend(shorter.into_iter().map(|it| it.1));
        Ok(score)
    }
}
