//! The order of those who pass, by sorting integers.
//!
//! Each name is copied to an arena, with its line end. A key holds the rating, the name's first two
//! bytes, and the name's offset in the arena. After a sort, each run of keys that differ only in the
//! offset gets the names' next five bytes, and is sorted again.
//!
//! A key may take in bytes past the end of its name. They never decide: names are distinct and a
//! line end is below every byte of a name, so two names differ by the shorter one's line end.

use std::hint::select_unpredictable;

use super::super::model::{MAX_ORDINARY_CANDIDATES, MAX_SALARY, MAX_WORD_LEN};
use crate::scan::{Kernel, array_at};

const OFFSET_BITS: u32 = 24;
const OFFSET_MASK: u64 = (1 << OFFSET_BITS) - 1;
const NAME_BYTES_PER_KEY: usize = 5;
const NAME_BYTES_IN_FIRST_KEY: usize = 2;

/// Above every rating, so that the distance below it is a positive number of 24 bits.
const RATING_CEILING: i64 = MAX_SALARY / 10_000;

/// A key after every other, so that merging need not ask whether a ranking has ended.
const END: u64 = !OFFSET_MASK;

/// Merging takes names from all over the arenas, so it asks for them this far ahead.
const PREFETCHED_NAMES: usize = 12;

/// The longest name in UTF-8, and its line end.
const MAX_LINE: usize = MAX_WORD_LEN * 4 + 1;
/// Lines up to this long, which are all ASCII ones, are copied whole with one move.
const SHORT_LINE: usize = 32;

const _: () = assert!(MAX_ORDINARY_CANDIDATES * (1 + MAX_LINE) <= OFFSET_MASK as usize);

pub(super) struct Unsorted {
    /// For each name: the length of its line, and the line.
    arena: Vec<u8>,
    keys: Vec<u64>,
}

/// The same with the keys in order, and then [`END`].
pub(super) struct Ranking {
    arena: Vec<u8>,
    keys: Vec<u64>,
}

impl Unsorted {
    pub(super) fn new(candidates: usize) -> Self {
        let arena = Vec::with_capacity(candidates * (MAX_WORD_LEN + 2) + MAX_LINE);
        Self { arena, keys: Vec::with_capacity(candidates + 1) }
    }

    /// Adds the name of `len` bytes at the start of `window`.
    #[inline(always)]
    pub(super) fn add(&mut self, rating: i64, window: &[u8; MAX_LINE], len: usize) {
        self.arena.push(len as u8 + 1);
        let start = self.arena.len();
        append(&mut self.arena, window, len);
        self.arena.push(b'\n');

        // The space after a name of one byte orders it as its line end would.
        let prefix = u16::from_be_bytes(*array_at(window, 0));
        let order = ((RATING_CEILING - rating) as u64) << u16::BITS | u64::from(prefix);
        self.keys.push(order << OFFSET_BITS | start as u64);
    }

    /// The names must be distinct.
    pub(super) fn sorted(mut self) -> Ranking {
        self.arena.extend([0; MAX_LINE]);
        sort(&mut self.keys, &self.arena, NAME_BYTES_IN_FIRST_KEY);
        self.keys.push(END);
        Ranking { arena: self.arena, keys: self.keys }
    }
}

/// The answer, from rankings that share no name.
pub(super) fn merged(kernel: impl Kernel, rankings: &[Ranking]) -> Option<String> {
    if rankings.iter().all(|ranking| ranking.keys.len() == 1) {
        return Some("NO CANDIDATES\n".to_owned());
    }
    let mut answer = Vec::with_capacity(rankings.iter().map(|it| it.arena.len()).sum());
    let mut rests: Vec<Rest<'_>> =
        rankings.iter().map(|it| Rest { keys: &it.keys, arena: &it.arena }).collect();
    for _ in 0..rankings.iter().map(|it| it.keys.len() - 1).sum() {
        let mut best = 0;
        for other in 1..rests.len() {
            // Either may be next, and no CPU can foresee which.
            best = select_unpredictable(rests[other].precedes(&rests[best]), other, best);
        }
        let rest = &mut rests[best];
        append(&mut answer, rest.line(), rest.arena[rest.start() - 1].into());
        rest.keys = &rest.keys[1..];
        if let Some(later) = rest.keys.get(PREFETCHED_NAMES) {
            kernel.prefetch(rest.arena, (later & OFFSET_MASK) as usize);
        }
    }
    String::from_utf8(answer).ok()
}

/// The part of a ranking that has not been written.
struct Rest<'a> {
    keys: &'a [u64],
    arena: &'a [u8],
}

impl Rest<'_> {
    #[inline(always)]
    fn start(&self) -> usize {
        (self.keys[0] & OFFSET_MASK) as usize
    }

    /// The first one's line, and what follows it.
    #[inline(always)]
    fn line(&self) -> &[u8; MAX_LINE] {
        array_at(self.arena, self.start())
    }

    #[inline(always)]
    fn precedes(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.keys[0], other.keys[0]);
        if ours ^ theirs > OFFSET_MASK {
            return ours < theirs;
        }
        let [ours, theirs] = [self, other].map(|it| u128::from_be_bytes(*array_at(it.line(), 0)));
        if ours != theirs { ours < theirs } else { self.line() < other.line() }
    }
}

#[inline(always)]
fn append(out: &mut Vec<u8>, window: &[u8; MAX_LINE], len: usize) {
    if len <= SHORT_LINE {
        out.extend_from_slice(&window[..SHORT_LINE]);
        out.truncate(out.len() - SHORT_LINE + len);
    } else {
        out.extend_from_slice(&window[..len]);
    }
}

/// Sorts keys that cover the first `depth` bytes of their names.
fn sort(keys: &mut [u64], arena: &[u8], depth: usize) {
    keys.sort_unstable();
    for tied in keys.chunk_by_mut(|a, b| a ^ b <= OFFSET_MASK).filter(|run| run.len() > 1) {
        let shared = tied[0] & !OFFSET_MASK;
        for key in &mut *tied {
            let offset = *key & OFFSET_MASK;
            let next_bytes = u64::from_be_bytes(*array_at(arena, offset as usize + depth));
            *key = next_bytes & !OFFSET_MASK | offset;
        }
        sort(tied, arena, depth + NAME_BYTES_PER_KEY);
        // Merging needs the rating back.
        tied.iter_mut().for_each(|key| *key = shared | *key & OFFSET_MASK);
    }
}
