//! A set of the names in a text, at four bytes a slot.

use super::{Padded, Seed, Word};

/// Decoding UTF-16 makes an input of 128 MiB at most 192 MiB, so offsets fit.
const OFFSET_BITS: u32 = 28;

/// An open-addressing set of names, each known by where it starts.
///
/// A slot holds that offset, which is never 0 because a header comes first, under four bits of hash
/// that spare most comparisons. Fresh pages cost more than probes do, so slots are small.
#[derive(Debug)]
pub(crate) struct NameSet {
    slots: Vec<u32>,
    seed: Seed,
}

impl NameSet {
    /// A set for at most `names` names.
    pub(crate) fn new(names: usize) -> Self {
        Self { slots: vec![0; (2 * names).next_power_of_two()], seed: Seed::random() }
    }

    /// Adds the name of `len` bytes at `start`, which a space follows. False if it was there.
    #[inline(always)]
    pub(crate) fn insert(&mut self, text: &Padded<'_>, start: usize, len: usize) -> bool {
        let mut hash = 0_u64;
        let mut hashed = 0;
        while hashed < len {
            let part = Word::new(text.window(start + hashed), (len - hashed).min(Word::BYTES));
            hash = hash.rotate_left(7) ^ part.hash(self.seed);
            hashed += Word::BYTES;
        }
        let tag = (hash >> 60) as u32;
        let mut index = hash as usize;
        loop {
            index &= self.slots.len() - 1;
            let slot = self.slots[index];
            if slot == 0 {
                self.slots[index] = (tag << OFFSET_BITS) + start as u32;
                return true;
            }
            if slot >> OFFSET_BITS == tag {
                let (text, earlier) = (text.bytes(), slot as usize % (1 << OFFSET_BITS));
                if text[earlier..].starts_with(&text[start..=start + len]) {
                    return false;
                }
            }
            index += 1;
        }
    }
}
