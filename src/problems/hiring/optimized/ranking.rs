//! The order of those who pass, by sorting integers.
//!
//! Each name is copied to an arena, with its line end. A key holds the rating, the name's first two
//! bytes, and the name's offset in the arena. After a sort, each run of keys that differ only in the
//! offset gets the names' next five bytes, and is sorted again.
//!
//! A key may take in bytes past the end of its name. They never decide: names are distinct and a
//! line end is below every byte of a name, so two names differ by the shorter one's line end.

use std::hint::select_unpredictable;
use std::sync::Mutex;

use super::super::model::{MAX_ORDINARY_CANDIDATES, MAX_SALARY, MAX_WORD_LEN};
use crate::lock::lock;
use crate::problems::threads;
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

/// Starting a thread takes about as long as merging this much.
const LEAST_BYTES_PER_THREAD: usize = 128 << 10;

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

/// The answer, from rankings that share no name. If it is long, as many threads each merge a band of it.
pub(super) fn merged(kernel: impl Kernel, rankings: &[Ranking]) -> Option<String> {
    let mut rests =
        Vec::from_iter(rankings.iter().map(|it| Rest { keys: &it.keys, arena: &it.arena }));
    let longest = *rests.iter().max_by_key(|rest| rest.len())?;
    if longest.len() == 0 {
        return Some("NO CANDIDATES\n".to_owned());
    }
    // An arena has a length before each line, and padding at its end.
    let bytes = rests.iter().map(|it| it.arena.len() - it.len() - MAX_LINE).sum();
    let mut answer = vec![0; bytes];
    let bands = (bytes / LEAST_BYTES_PER_THREAD).clamp(1, rankings.len());
    let (mut room, mut jobs) = (&mut answer[..], Vec::new());
    for band in 1..bands {
        let (starts, limit) = (rests.clone(), longest.skip(longest.len() * band / bands));
        let band_bytes = rests.iter_mut().map(|rest| rest.skip_to(limit)).sum();
        jobs.push((starts, room.split_off_mut(..band_bytes)?));
    }
    jobs.push((rests, room));
    let jobs = Mutex::new(jobs);
    let next_job = || lock(&jobs).pop();
    threads::run(bands, || {
        while let Some((rests, room)) = next_job() {
            merge_into(kernel, rests, room);
        }
    });
    String::from_utf8(answer).ok()
}

/// Writes the first lines of all the rankings in order, until `room` is full.
fn merge_into(kernel: impl Kernel, mut rests: Vec<Rest<'_>>, mut room: &mut [u8]) {
    while !room.is_empty() {
        let mut best = 0;
        for other in 1..rests.len() {
            // Either may be next, and no CPU can foresee which.
            best = select_unpredictable(rests[other].precedes(&rests[best]), other, best);
        }
        let rest = &mut rests[best];
        let (line, len) = (rest.line(), rest.line_len());
        match room.first_chunk_mut::<SHORT_LINE>() {
            Some(short) if len <= SHORT_LINE => *short = *array_at(line, 0),
            _ => room[..len].copy_from_slice(&line[..len]),
        }
        (room, *rest) = (&mut room[len..], rest.skip(1));
        if let Some(later) = rest.keys.get(PREFETCHED_NAMES) {
            kernel.prefetch(rest.arena, (later & OFFSET_MASK) as usize);
        }
    }
}

/// The part of a ranking that has not been written.
#[derive(Clone, Copy)]
struct Rest<'a> {
    keys: &'a [u64],
    arena: &'a [u8],
}

impl<'a> Rest<'a> {
    fn len(&self) -> usize {
        self.keys.len() - 1
    }

    #[inline(always)]
    fn skip(self, names: usize) -> Self {
        Self { keys: &self.keys[names..], ..self }
    }

    /// Skips the names that precede the first of `limit`, and returns the bytes of their lines.
    fn skip_to(&mut self, limit: Self) -> usize {
        let (keys, arena) = (self.keys, self.arena);
        let line_len = |key| Rest { keys: &[key], arena }.line_len();
        let names = keys.partition_point(|&key| Rest { keys: &[key], arena }.precedes(&limit));
        *self = self.skip(names);
        keys[..names].iter().copied().map(line_len).sum()
    }

    #[inline(always)]
    fn line_len(&self) -> usize {
        self.arena[self.start() - 1].into()
    }

    #[inline(always)]
    fn start(&self) -> usize {
        (self.keys[0] & OFFSET_MASK) as usize
    }

    /// The first one's line, and what follows it.
    #[inline(always)]
    fn line(&self) -> &'a [u8; MAX_LINE] {
        array_at(self.arena, self.start())
    }

    #[inline(always)]
    fn precedes(&self, other: &Rest<'_>) -> bool {
        let (ours, theirs) = (self.keys[0], other.keys[0]);
        if ours ^ theirs > OFFSET_MASK {
            return ours < theirs;
        }
        let (ours, theirs) = (self.line(), other.line());
        // The first difference is found with no branch, since names that tie often share a long start.
        let differences = |at| {
            u128::from_le_bytes(*array_at(ours, at)) ^ u128::from_le_bytes(*array_at(theirs, at))
        };
        let [first, second] = [0, 16].map(|at| differences(at).trailing_zeros() as usize / 8);
        match first + select_unpredictable(first == 16, second, 0) {
            SHORT_LINE => ours < theirs,
            at => ours[at] < theirs[at],
        }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::{Gen, Size};
    use crate::scan::Padded;
    use crate::scan::portable::Portable;

    #[test]
    fn bands_join_up_to_the_sorted_answer_however_the_names_are_shared() {
        let mut g = Gen::new(Size::Max, 1, &[]);
        // Ties that are settled within 16 bytes, within 32, and later.
        let stems = ["".to_owned(), "a".repeat(15), "я".repeat(15), "語".repeat(15)];
        let mut candidates = Vec::from_iter(
            (0..40_000).map(|number| (g.int(-2..=2_i64), format!("{}{number}", g.pick(&stems)))),
        );
        candidates.sort_by_key(|(rating, name)| (-rating, name.clone()));
        let expected = String::from_iter(candidates.iter().map(|it| format!("{}\n", it.1)));
        assert!(expected.len() > 5 * LEAST_BYTES_PER_THREAD);

        for (shares, are_interleaved) in [(1, true), (2, true), (5, true), (3, false)] {
            let mut unsorted = Vec::from_iter((0..shares).map(|_| Unsorted::new(0)));
            for (at, (rating, name)) in candidates.iter().enumerate().rev() {
                let share = if are_interleaved { g.int(0..=shares - 1) } else { at / 30_000 };
                let line = format!("{name} ");
                unsorted[share].add(*rating, Padded::new(line.as_bytes()).window(0), name.len());
            }
            let rankings = Vec::from_iter(unsorted.into_iter().map(Unsorted::sorted));
            assert!(merged(Portable, &rankings).unwrap() == expected, "{shares} shares");
        }
    }
}
