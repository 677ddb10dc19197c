//! What the builder keeps for each field and each group while a case is built.

use foldhash::{HashMap, HashSet};

use crate::notation::interval::Interval;

/// What a group has had in the current row of its scope.
#[derive(Clone, Default)]
pub(super) struct Taken {
    pub(super) attempt: usize,
    /// A number, with a greater one up to which all are taken.
    pub(super) numbers: HashMap<i128, i128>,
    /// Of words and tuples. A collision only turns a good value away.
    pub(super) hashes: HashSet<u64>,
}

impl Taken {
    /// The least number from `value` on that is not taken.
    pub(super) fn free_from(&mut self, value: i128) -> i128 {
        let mut free = value;
        while let Some(&next) = self.numbers.get(&free) {
            free = next;
        }
        let mut passed = value;
        while passed != free {
            passed = self.numbers.insert(passed, free).unwrap_or(free);
        }
        free
    }
}

#[derive(Clone)]
pub(super) struct Planned {
    /// The repetition that this is for.
    pub(super) repetition: usize,
    pub(super) range: Interval,
    pub(super) targets: Vec<i128>,
    /// Each row's own range, where they differ by position.
    pub(super) row_ranges: Vec<Interval>,
    /// How often, in percent, a row takes any option of a rule with `or`, and not the nearest.
    pub(super) mixing: u32,
    /// Words that are shorter than this have nearly run out.
    pub(super) shortest: i128,
    /// The targets depend on one another, so a row does not draw its own anew.
    pub(super) is_interdependent: bool,
}

impl Default for Planned {
    fn default() -> Self {
        Self {
            repetition: usize::MAX,
            range: Interval::ALL,
            targets: Vec::new(),
            row_ranges: Vec::new(),
            mixing: 0,
            shortest: 0,
            is_interdependent: false,
        }
    }
}
