//! What a search has seen a program get right.

use std::collections::BTreeMap;
use std::time::Duration;

use super::Origin;
use crate::problem::{Run, Scale, Size};

/// The checked build runs on one case in this many, and on at least so many.
const CHECKED_EVERY: usize = 100;
const FEWEST_CHECKED: usize = 20;

#[derive(Debug, Default)]
pub(crate) struct Evidence {
    /// `None` counts the examples.
    pub(crate) by_size: BTreeMap<Option<Size>, usize>,
    /// The numbers of those that had no answer to compare with.
    pub(crate) unjudged: Vec<usize>,
    /// Cases that a validator or the reference turned away. They are not counted above.
    pub(crate) invalid: usize,
    /// How many cases the checked build ran.
    pub(crate) checked: usize,
    pub(crate) slowest: Option<(Duration, Origin)>,
    /// In bytes.
    pub(crate) most_memory: Option<(u64, Origin)>,
    /// The first, and its case's number.
    pub(crate) warning: Option<(usize, String, Origin)>,
    /// Neither a budget nor Ctrl-C ended the search early.
    pub(crate) is_complete: bool,
    /// For a program with a checked build: by size, each case's number and scale.
    candidates: BTreeMap<Option<Size>, Vec<(usize, Scale)>>,
}

impl Evidence {
    pub(super) fn add(
        &mut self,
        index: usize,
        origin: Origin,
        run: &Run,
        is_judged: bool,
        scale: Option<Scale>,
    ) {
        *self.by_size.entry(origin.size()).or_default() += 1;
        self.unjudged.extend((!is_judged).then_some(index));
        if self.slowest.is_none_or(|(slowest, _)| run.time > slowest) {
            self.slowest = Some((run.time, origin));
        }
        if self.most_memory.is_none_or(|(most, _)| run.memory > most) {
            self.most_memory = Some((run.memory, origin));
        }
        if let Some(warning) =
            run.warning.as_ref().filter(|_| self.warning.as_ref().is_none_or(|it| index < it.0))
        {
            self.warning = Some((index, warning.clone(), origin));
        }
        self.candidates.entry(origin.size()).or_default().extend(scale.map(|scale| (index, scale)));
    }

    /// Of a run that tried the user's one input.
    pub(crate) fn of_own_input() -> Self {
        Self { by_size: [(None, 1)].into(), is_complete: true, ..Self::default() }
    }

    /// Other jobs may have run past a failing case, by chance, so those are not counted.
    pub(crate) fn unjudged_before(&self, index: usize) -> usize {
        self.unjudged.iter().filter(|&&other| other < index).count()
    }

    pub(crate) fn count(&self) -> usize {
        self.by_size.values().sum()
    }

    /// The cases for the checked build, smallest size first. Of each size, half have the largest
    /// values, where overflow shows, and the others are spread over the rest.
    pub(crate) fn sample(&mut self) -> Vec<usize> {
        let mut wanted = (self.count() / CHECKED_EVERY).max(FEWEST_CHECKED);
        let mut sizes: Vec<_> = self.candidates.iter_mut().collect();
        // A size with too few cases leaves its share to the others.
        sizes.sort_by_key(|(_, cases)| cases.len());
        let mut chosen = Vec::new();
        for (left, (&size, cases)) in (1..=sizes.len()).rev().zip(sizes) {
            let share = wanted.div_ceil(left).min(cases.len());
            wanted -= share;
            cases.sort_by(|(a, one), (b, other)| {
                let weight = |scale: &Scale| scale.magnitude * scale.records;
                weight(other).total_cmp(&weight(one)).then(a.cmp(b))
            });
            let (largest, rest) = cases.split_at(share.div_ceil(2));
            let spread = (1..=share / 2).map(|at| &rest[at * rest.len() / (share / 2) - 1]);
            chosen.extend(largest.iter().chain(spread).map(|&(index, _)| (size, index)));
        }
        chosen.sort_unstable();
        chosen.into_iter().map(|(_, index)| index).collect()
    }
}
