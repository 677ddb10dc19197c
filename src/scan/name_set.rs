//! A set of the names in a text, at four bytes a slot.

use super::{Kernel, Padded, Seed, Word};

/// Decoding UTF-16 makes an input of 128 MiB at most 192 MiB, so offsets fit.
const OFFSET_BITS: u32 = 28;

/// Not zero, because a fresh page that is read before it is written is faulted in twice.
const EMPTY: u32 = u32::MAX;

/// Names go in so many at a time, so that their slots are fetched together.
const BATCH: usize = 32;

/// An open-addressing set of names, each known by where it starts.
///
/// A slot holds that offset under four bits of hash, which spare most comparisons. Fresh pages cost
/// more than probes do, so slots are small.
#[derive(Debug)]
pub(crate) struct NameSet {
    slots: Vec<u32>,
    seed: Seed,
    /// The start and the length of each name that is not in its slot yet.
    batch: [(u32, u32); BATCH],
    waiting: usize,
}

impl NameSet {
    /// A set for at most `names` names.
    pub(crate) fn new(names: usize) -> Self {
        let slots = vec![EMPTY; (2 * names).next_power_of_two()];
        Self { slots, seed: Seed::random(), batch: [(0, 0); BATCH], waiting: 0 }
    }

    /// Adds the name of `len` bytes at `start`, which a space follows. A repeat is rejected by this
    /// call or a later one, or at last by [`settle`](Self::settle).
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
        let batch = &self.batch[..std::mem::take(&mut self.waiting)];
        let mut hashes = [0; BATCH];
        for (hash, &(start, len)) in hashes.iter_mut().zip(batch) {
            *hash = self.hash(text, start as usize, len as usize) as u32;
            kernel.prefetch(&self.slots, *hash as usize & (self.slots.len() - 1));
        }
        let text = text.bytes();
        for (hash, &(start, _)) in hashes.into_iter().zip(batch) {
            let tag = hash >> OFFSET_BITS;
            let mut index = hash as usize & (self.slots.len() - 1);
            while self.slots[index] != EMPTY {
                let slot = self.slots[index];
                if slot >> OFFSET_BITS == tag && are_equal(text, slot % (1 << OFFSET_BITS), start) {
                    return None;
                }
                index = (index + 1) & (self.slots.len() - 1);
            }
            self.slots[index] = (tag << OFFSET_BITS) + start;
        }
        Some(())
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

/// Whether the names that start at these offsets are the same.
fn are_equal(text: &[u8], first: u32, second: u32) -> bool {
    let pairs = text[first as usize..].iter().zip(&text[second as usize..]);
    pairs.take_while(|(ours, theirs)| ours == theirs).any(|(&byte, _)| byte == b' ')
}
