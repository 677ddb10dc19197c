//! How long shrinking may go on.

use std::time::{Duration, Instant};

/// The time that shrinking usually gets, beyond what slow runs add to it.
const USUAL_TIME: Duration = Duration::from_secs(10);

/// By default, so many candidates without progress make a stall.
const STALL_CANDIDATES: usize = 100;

#[derive(Clone, Copy)]
pub(crate) struct ShrinkBudget {
    start: Instant,
    time: Duration,
    /// How many candidates make a stall, if one ends the shrinking.
    pub(super) stall_candidates: Option<usize>,
    pub(super) jobs: usize,
}

impl ShrinkBudget {
    /// From now on, with `extra` time for slow runs.
    pub(crate) fn usual(extra: Duration, jobs: usize) -> Self {
        Self { stall_candidates: Some(STALL_CANDIDATES), ..Self::given(USUAL_TIME + extra, jobs) }
    }

    /// For candidates that are slow, so that time alone makes a stall.
    pub(crate) fn for_slow_runs(time: Duration, jobs: usize) -> Self {
        Self { stall_candidates: Some(0), ..Self::given(time, jobs) }
    }

    /// The first part of it.
    pub(crate) fn part(self, share: f64) -> Self {
        Self { time: self.time.mul_f64(share), ..self }
    }

    pub(crate) fn given(time: Duration, jobs: usize) -> Self {
        Self { start: Instant::now(), time, stall_candidates: None, jobs }
    }

    pub(crate) fn is_spent(self) -> bool {
        self.start.elapsed() >= self.time
    }
}
