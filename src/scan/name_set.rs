//! A set of the names in a text, at four bytes a slot.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::{Kernel, Padded, Seed, Word};

/// Decoding UTF-16 makes an input of 128 MiB at most 192 MiB, so offsets fit.
const OFFSET_BITS: u32 = 28;

/// Not zero, because a fresh page that is read before it is written is faulted in twice.
const EMPTY: u32 = u32::MAX;

/// Names go in so many at a time, so that their slots are fetched together.
const BATCH: usize = 32;

/// An open-addressing set of names, each known by where it starts. Threads can share it.
///
/// A slot holds that offset under four bits of hash, which spare most comparisons. Fresh pages cost
/// more than probes do, so slots are small.
#[derive(Debug)]
pub(crate) struct NameSet {
    slots: Vec<AtomicU32>,
    seed: Seed,
}

/// One thread's way into a set.
#[derive(Debug)]
pub(crate) struct NameBatch<'a> {
    set: &'a NameSet,
    /// The start and the length of each name that is not in its slot yet.
    batch: [(u32, u32); BATCH],
    waiting: usize,
}

impl NameSet {
    /// A set for so many names. Some more may be rejected.
    pub(crate) fn new(names: usize) -> Self {
        let slots = (0..(names + names / 2 + 1).next_power_of_two()).map(|_| AtomicU32::new(EMPTY));
        Self { slots: slots.collect(), seed: Seed::random() }
    }

    pub(crate) fn batch(&self) -> NameBatch<'_> {
        NameBatch { set: self, batch: [(0, 0); BATCH], waiting: 0 }
    }

    /// A slot is filled once and says all about its name, so no other memory needs ordering.
    #[inline(always)]
    fn insert(&self, text: &[u8], hash: u32, start: u32) -> Option<()> {
        let (tag, mask) = (hash >> OFFSET_BITS, self.slots.len() - 1);
        let first = hash as usize & mask;
        for index in first..first + self.slots.len() {
            let slot = &self.slots[index & mask];
            match slot.compare_exchange(EMPTY, (tag << OFFSET_BITS) + start, Relaxed, Relaxed) {
                Ok(_) => return Some(()),
                Err(other) if other >> OFFSET_BITS != tag => {}
                Err(other) if are_equal(text, other % (1 << OFFSET_BITS), start) => return None,
                Err(_) => {}
            }
        }
        None
    }

    #[inline(always)]
    pub(super) fn hash(&self, text: &Padded<'_>, start: usize, len: usize) -> u64 {
        let part = |done: usize| {
            Word::new(text.window(start + done), (len - done).min(Word::BYTES)).hash(&self.seed)
        };
        // Only a name that is not ASCII can have more parts than one.
        let (mut hash, mut done) = (part(0), Word::BYTES);
        while done < len {
            (hash, done) = (hash.rotate_left(7) ^ part(done), done + Word::BYTES);
        }
        hash
    }
}

impl NameBatch<'_> {
    /// Adds the name of `len` bytes at `start`, which a space follows. A repeat is rejected by this
    /// call or a later one, or at last by [`settle`](Self::settle), of this batch or another.
    #[inline(always)]
    pub(crate) fn insert(
        &mut self,
        kernel: impl Kernel,
        text: &Padded<'_>,
        start: usize,
        len: usize,
    ) -> Option<()> {
        self.batch[self.waiting % BATCH] = (start as u32, len as u32);
        self.waiting += 1;
        if self.waiting == BATCH { self.settle(kernel, text) } else { Some(()) }
    }

    /// Rejects if any name is a repeat.
    #[inline(never)]
    pub(crate) fn settle(&mut self, kernel: impl Kernel, text: &Padded<'_>) -> Option<()> {
        let (set, batch) = (self.set, &self.batch[..std::mem::take(&mut self.waiting)]);
        let mut hashes = [0; BATCH];
        for (hash, &(start, len)) in hashes.iter_mut().zip(batch) {
            *hash = set.hash(text, start as usize, len as usize) as u32;
            kernel.prefetch(&set.slots, *hash as usize & (set.slots.len() - 1));
        }
        let mut names = hashes.into_iter().zip(batch);
        names.try_for_each(|(hash, &(start, _))| set.insert(text.bytes(), hash, start))
    }
}

/// Whether the names that start at these offsets are the same.
fn are_equal(text: &[u8], first: u32, second: u32) -> bool {
    let pairs = text[first as usize..].iter().zip(&text[second as usize..]);
    pairs.take_while(|(ours, theirs)| ours == theirs).any(|(&byte, _)| byte == b' ')
}
