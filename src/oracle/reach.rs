//! How far a slow reference reaches, learned from the cases that it answered and those that it did not.

use std::time::{Duration, Instant};

use crate::problem::Scale;

/// What any brute force manages. A reference that crashes here is broken, not out of its depth.
const TINY: Scale = Scale { records: 4.0, magnitude: 100.0 };

/// Beyond its reach, the reference is tried on one case in this many; and only while the runs that
/// gave no answer have taken less than this share of the time.
const OCCASION: usize = 16;
const WASTE_SHARE: f64 = 0.1;

/// A reference that has only run out of time may just be slow to start. Once so many cases have gone
/// by with no smaller one among them, it gets a tiny case again, and all its time.
const CASES_BEFORE_RETRY: usize = 50;

/// The longest that a reference is waited for, beyond its start, where no `reach` is stated.
const GENEROUS: Duration = Duration::from_secs(10);
/// Early on, such a wait would hold up the whole search. So it is this, and a share of the time so far.
const FIRST_LONGEST_WAIT: Duration = Duration::from_secs(4);

pub(super) struct LearnedReach {
    /// The greatest cases that were answered, and the least that were not.
    answered: Vec<Scale>,
    failed: Vec<Scale>,
    /// About what it takes only to start.
    quickest: Option<Duration>,
    start: Instant,
    wasted: Duration,
    /// The shortest input that it gave no answer to.
    fewest_failed_bytes: usize,
    declined: usize,
}

fn covers(larger: Scale, smaller: Scale) -> bool {
    larger.records >= smaller.records && larger.magnitude >= smaller.magnitude
}

pub(super) fn is_tiny(scale: Scale) -> bool {
    covers(TINY, scale)
}

impl LearnedReach {
    pub(super) fn new() -> Self {
        Self {
            answered: Vec::new(),
            failed: Vec::new(),
            quickest: None,
            start: Instant::now(),
            wasted: Duration::ZERO,
            fewest_failed_bytes: usize::MAX,
            declined: 0,
        }
    }

    /// How long to wait for an answer: time to start, and to work through so many bytes.
    pub(super) fn timeout(&self, bytes: usize) -> Duration {
        // One that has failed on a far shorter input answers this one at once, if at all.
        let bytes_per_milli = if bytes / 4 > self.fewest_failed_bytes { 4000 } else { 400 };
        let longest =
            (FIRST_LONGEST_WAIT + self.start.elapsed().mul_f64(WASTE_SHARE)).min(GENEROUS);
        self.start_time() + Duration::from_millis(500 + bytes as u64 / bytes_per_milli).min(longest)
    }

    /// Time to start, and only to read so many bytes.
    pub(super) fn reading_time(&self, bytes: usize) -> Duration {
        self.start_time() + Duration::from_millis(1000 + bytes as u64 / 2000).min(GENEROUS)
    }

    fn start_time(&self) -> Duration {
        let untried = if self.declined < CASES_BEFORE_RETRY { GENEROUS / 5 } else { GENEROUS };
        self.quickest.map_or(untried, |quickest| quickest * 3)
    }

    pub(super) fn is_worth_trying(&mut self, scale: Scale) -> bool {
        // A larger case's failure says nothing of a tiny one.
        let mut telling = self.failed.iter().filter(|&&failed| is_tiny(failed) || !is_tiny(scale));
        if !telling.any(|&failed| covers(scale, self.edge(failed))) {
            return true;
        }
        self.declined += 1;
        let is_affordable = self.wasted < self.start.elapsed().mul_f64(WASTE_SHARE);
        let is_promising = self.answered.iter().any(|&answered| covers(answered, scale));
        let may_be_slow_to_start =
            !self.has_answered() && self.declined >= CASES_BEFORE_RETRY && self.wasted < GENEROUS;
        (is_tiny(scale) && (is_promising || may_be_slow_to_start))
            || (is_affordable && (is_promising || self.declined.is_multiple_of(OCCASION)))
    }

    /// Where the reach is taken to end, for one failure: halfway back to the nearest answer, so
    /// that the true edge is found by bisection. What has been answered at that size is not blamed.
    fn edge(&self, failed: Scale) -> Scale {
        let most = |part: fn(&Scale) -> f64| self.answered.iter().map(part).fold(1.0, f64::max);
        let (records, magnitude) = (most(|it| it.records), most(|it| it.magnitude));
        let halfway =
            |failed: f64, answered: f64| (failed * answered).sqrt().max(answered + 0.5).min(failed);
        match (failed.records > records, failed.magnitude > magnitude) {
            (false, true) => {
                Scale { records: 0.0, magnitude: halfway(failed.magnitude, magnitude) }
            }
            (true, false) => Scale { records: halfway(failed.records, records), magnitude: 0.0 },
            (true, true) => Scale {
                records: halfway(failed.records, records),
                magnitude: halfway(failed.magnitude, magnitude),
            },
            (false, false) => failed,
        }
    }

    pub(super) fn note_answer(&mut self, scale: Scale, time: Duration) {
        self.quickest = Some(self.quickest.map_or(time, |quickest| quickest.min(time)));
        if !self.answered.iter().any(|&other| covers(other, scale)) {
            self.answered.retain(|&other| !covers(scale, other));
            self.answered.push(scale);
        }
    }

    pub(super) fn note_failure(&mut self, scale: Scale, bytes: usize, time: Duration) {
        self.fewest_failed_bytes = self.fewest_failed_bytes.min(bytes);
        self.wasted += time;
        if !self.failed.iter().any(|&other| covers(scale, other)) {
            self.failed.retain(|&other| !covers(other, scale));
            self.failed.push(scale);
        }
    }

    pub(super) fn has_answered(&self) -> bool {
        self.quickest.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many of 2,000 mixed cases a reference answers, could answer, and fails on.
    fn search(reaches: fn(Scale) -> bool) -> (usize, usize, usize) {
        let (mut reach, mut counts) = (LearnedReach::new(), (0, 0, 0));
        for case in 0..2000_i32 {
            let records = 1.5_f64.powi(case * 7 % if case < 100 { 4 } else { 29 });
            let scale = Scale { records, magnitude: 10_f64.powi(case % 10) };
            counts.1 += usize::from(reaches(scale));
            match reach.is_worth_trying(scale) {
                false => {}
                true if reaches(scale) => {
                    reach.note_answer(scale, Duration::ZERO);
                    counts.0 += 1;
                }
                true => {
                    reach.note_failure(scale, 0, Duration::from_secs(1000));
                    counts.2 += 1;
                }
            }
        }
        counts
    }

    #[test]
    fn a_reference_is_given_time_to_start_and_more_for_more_bytes() {
        let mut reach = LearnedReach::new();
        assert_eq!(reach.timeout(1 << 30).as_secs(), 6);
        reach.start -= Duration::from_secs(60);
        let waits = |reach: &LearnedReach| {
            [
                reach.timeout(0),
                reach.timeout(400_000),
                reach.reading_time(400_000),
                reach.timeout(1 << 30),
            ]
            .map(|wait| wait.as_millis())
        };
        assert_eq!((reach.has_answered(), waits(&reach)), (false, [2500, 3500, 3200, 12_000]));
        reach.note_answer(TINY, Duration::from_millis(10));
        assert_eq!((reach.has_answered(), waits(&reach)), (true, [530, 1530, 1230, 10_030]));
        reach.note_failure(TINY, 1_000, Duration::ZERO);
        assert_eq!(waits(&reach), [530, 630, 1230, 10_030]);
    }

    #[test]
    fn beyond_its_reach_a_reference_is_tried_now_and_then_unless_that_has_cost_too_much() {
        let huge = Scale { records: 1e6, magnitude: 1e9 };
        let tries = |wasted| {
            let mut reach = LearnedReach::new();
            reach.start -= Duration::from_secs(1);
            reach.note_answer(TINY, Duration::ZERO);
            reach.note_failure(huge, 0, wasted);
            (0..4 * OCCASION).filter(|_| reach.is_worth_trying(huge)).count()
        };
        assert_eq!([tries(Duration::ZERO), tries(Duration::from_secs(1000))], [4, 0]);
    }

    #[test]
    fn a_reference_that_has_answered_nothing_gets_a_tiny_case_again_with_all_its_time() {
        let first_retry = |scale, wasted| {
            let mut reach = LearnedReach::new();
            reach.note_failure(TINY, 0, wasted);
            let retry = (1..=2 * CASES_BEFORE_RETRY).find(|_| reach.is_worth_trying(scale));
            retry.map(|cases| (cases, reach.start_time()))
        };
        assert_eq!(first_retry(TINY, GENEROUS / 2), Some((CASES_BEFORE_RETRY, GENEROUS)));
        assert_eq!(first_retry(TINY, GENEROUS), None);
        assert_eq!(first_retry(Scale { records: 99.0, ..TINY }, GENEROUS / 2), None);
    }

    #[test]
    fn one_failure_does_not_end_the_asking_at_a_size_that_was_answered() {
        let large = Scale { records: 99.0, ..TINY };
        let asks_again = |scale, wasted| {
            let mut reach = LearnedReach::new();
            reach.start -= Duration::from_secs(1);
            reach.note_answer(scale, Duration::ZERO);
            reach.note_failure(scale, 0, wasted);
            reach.is_worth_trying(scale)
        };
        assert!(asks_again(TINY, GENEROUS) && asks_again(large, Duration::ZERO));
        assert!(!asks_again(large, GENEROUS));
    }

    #[test]
    fn few_time_outs_teach_a_reach_in_records_in_magnitude_or_in_both() {
        let laws: [fn(Scale) -> bool; 3] =
            [|it| it.records < 20.0, |it| it.magnitude < 2e6, |it| it.records * it.magnitude < 1e7];
        for reaches in laws {
            let (answered, answerable, failed) = search(reaches);
            assert!(
                answered * 10 >= answerable * 8 && failed <= 25,
                "{answered} of {answerable}, {failed}"
            );
        }
    }
}
