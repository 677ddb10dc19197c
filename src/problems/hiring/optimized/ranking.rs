//! The order of those who pass, by sorting integers.
//!
//! Each name is copied to an arena, with its line end. A key holds the rating, the name's first two
//! bytes, and the name's offset in the arena. After a sort, each run of keys that differ only in the
//! offset gets the names' next five bytes, and is sorted again.
//!
//! A key may take in bytes past the end of its name. They never decide: names are distinct and a
//! line end is below every byte of a name, so two names differ by the shorter one's line end.

use super::super::{MAX_ORDINARY_CANDIDATES, MAX_SALARY, MAX_WORD_LEN};
use crate::scan::array_at;

const OFFSET_BITS: u32 = 24;
const OFFSET_MASK: u64 = (1 << OFFSET_BITS) - 1;
const NAME_BYTES_PER_KEY: usize = 5;
const NAME_BYTES_IN_FIRST_KEY: usize = 2;

/// Above every rating, so that the distance below it is a positive number of 24 bits.
const RATING_CEILING: i64 = MAX_SALARY / 10_000;

/// The longest name in UTF-8, and its line end.
const MAX_LINE: usize = MAX_WORD_LEN * 4 + 1;
/// Lines up to this long, which are all ASCII ones, are copied whole with one move.
const SHORT_LINE: usize = 32;

const _: () = assert!(MAX_ORDINARY_CANDIDATES * (1 + MAX_LINE) <= OFFSET_MASK as usize);

pub(super) struct Ranking {
    /// For each name: the length of its line, and the line.
    arena: Vec<u8>,
    keys: Vec<u64>,
}

impl Ranking {
    pub(super) fn new(candidates: usize) -> Self {
        let arena = Vec::with_capacity(candidates * (MAX_WORD_LEN + 2) + MAX_LINE);
        Self { arena, keys: Vec::with_capacity(candidates) }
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

    pub(super) fn into_answer(self) -> Option<String> {
        let Self { mut arena, mut keys } = self;
        if keys.is_empty() {
            return Some("NO CANDIDATES\n".to_owned());
        }
        arena.extend([0; MAX_LINE]);
        sort(&mut keys, &arena, NAME_BYTES_IN_FIRST_KEY);

        let mut answer = Vec::with_capacity(arena.len());
        for key in keys {
            let start = (key & OFFSET_MASK) as usize;
            append(&mut answer, array_at(&arena, start), usize::from(arena[start - 1]));
        }
        String::from_utf8(answer).ok()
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
        for key in &mut *tied {
            let offset = *key & OFFSET_MASK;
            let next_bytes = u64::from_be_bytes(*array_at(arena, offset as usize + depth));
            *key = next_bytes & !OFFSET_MASK | offset;
        }
        sort(tied, arena, depth + NAME_BYTES_PER_KEY);
    }
}
