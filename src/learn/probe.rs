//! Asking a validator about inputs that a learned description does not allow yet.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::Learned;
use crate::notation::interval::Interval;
use crate::notation::{Format, Strategy, least_bytes};
use crate::problem::{Gen, Size, Stop};

/// After this long, what has been learned must do.
const MOST_TIME: Duration = Duration::from_secs(20);
/// How many cases are drawn to find some that are worth a question, and how many of those are asked about.
const DRAWS: u64 = 40;
const QUESTIONS: usize = 4;
/// The same where inputs have over so many bytes, and the most bytes that they may have.
const LARGE_BYTES: i128 = 10_000;
const LARGE_DRAWS: u64 = 2;
const MOST_BYTES: i128 = 4 << 20;

pub(crate) struct Probe<'a> {
    pub(super) is_valid: &'a dyn Fn(&str) -> Result<bool, Stop>,
    /// The validator knows the whole statement, as a package's does, so a wrong guess costs only
    /// cases that it turns away. A user's may check one guarantee and no bounds.
    pub(super) is_complete: bool,
    /// The constants in its source, among which are likely to be its limits.
    pub(super) constants: Vec<i128>,
    pub(super) deadline: Instant,
}

/// By name, the values or lengths of each field in one input.
pub(super) type Ranges = HashMap<String, Interval>;

pub(super) enum Reply {
    Accepted(Ranges),
    Rejected,
    /// No input was drawn that is worth a question.
    NotAsked,
}

impl<'a> Probe<'a> {
    pub(crate) fn new(
        is_valid: &'a dyn Fn(&str) -> Result<bool, Stop>,
        is_complete: bool,
        constants: Vec<i128>,
    ) -> Self {
        Self { is_valid, is_complete, constants, deadline: Instant::now() + MOST_TIME }
    }

    pub(super) fn has_time(&self) -> bool {
        Instant::now() < self.deadline
    }

    /// The choice of a layout may take a third of it.
    pub(super) fn has_time_for_layouts(&self) -> bool {
        Instant::now() + MOST_TIME * 2 / 3 < self.deadline
    }

    /// Whether the validator accepts one of a few small inputs of the description that are `wanted`.
    pub(super) fn ask(
        &self,
        learned: &Learned,
        is_wanted: impl Fn(&str, &Ranges) -> bool,
    ) -> Result<Reply, Stop> {
        let Some(model) = learned.model().filter(|_| self.has_time()) else {
            return Ok(Reply::Rejected);
        };
        let bytes = least_bytes(&model);
        let Some(format) = (bytes <= MOST_BYTES).then(|| Format::new(model).ok()).flatten() else {
            return Ok(Reply::Rejected);
        };
        let (mut asked, draws) =
            (Vec::new(), if bytes > LARGE_BYTES { LARGE_DRAWS } else { DRAWS });
        for seed in 0..draws {
            let strategy =
                [Strategy::Uniform, Strategy::Limits, Strategy::SmallValues, Strategy::Swarm]
                    [seed as usize % 4];
            let drawn = format.draw(
                strategy,
                &mut Gen::new(if seed % 3 == 2 { Size::Small } else { Size::Tiny }, seed, &[]),
            );
            let ranges = format.ranges_in(&drawn.data);
            if asked.contains(&drawn.input) || !is_wanted(&drawn.input, &ranges) {
                continue;
            }
            if (self.is_valid)(&drawn.input)? {
                return Ok(Reply::Accepted(ranges));
            }
            asked.push(drawn.input);
            if asked.len() == QUESTIONS {
                break;
            }
        }
        Ok(if asked.is_empty() { Reply::NotAsked } else { Reply::Rejected })
    }
}

impl Reply {
    pub(super) fn is_accepted(&self) -> bool {
        matches!(self, Self::Accepted(_))
    }
}
