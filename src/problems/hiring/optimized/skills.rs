//! Lines of skills, matched against a hash set of the required ones without allocating.
//!
//! The set is built once, with a seed under which no two required skills share a slot. A lookup is
//! then one hash and one comparison of three integers, with no branch. The same hash finds repeats:
//! each skill stamps a slot with its line's number, and only a slot that has that stamp already is
//! checked against the line's earlier skills.

use super::super::{MAX_SKILLS, MAX_WORD_LEN};
use crate::scan::{
    BLOCK, ByteClass, Cursor, Kernel, Padded, Seed, Word, array_at, take_first, through_first,
};

const SKILL_BYTES: ByteClass = ByteClass::new(&[
    (b'a', b'z'),
    (b'0', b'9'),
    (b'+', b'+'),
    (b'#', b'#'),
    (b'-', b'.'),
    (b'_', b'_'),
]);

/// Twenty skills have a slot each under about every other seed.
const SLOTS: usize = 256;
const STAMPS: usize = 8192;

/// The blocks that the longest line covers.
const LINE_BLOCKS: usize = (MAX_SKILLS * (MAX_WORD_LEN + 1)).div_ceil(BLOCK);
/// Offsets within a line are taken modulo this, which spares a bounds check.
const LINE_SPAN: usize = (LINE_BLOCKS * BLOCK).next_power_of_two();

type LineWindow = [u8; LINE_SPAN + Word::BYTES];

pub(super) struct SkillMatcher {
    seed: Seed,
    slots: [Word; SLOTS],
    required: usize,
    stamps: [u16; STAMPS],
    /// Wraps, after which an old stamp costs one needless check.
    line_number: u16,
    /// Where each skill of the current line ends, and room for a block of wrong ones.
    ends: [u16; 2 * BLOCK],
}

impl SkillMatcher {
    #[inline(always)]
    pub(super) fn read_required(
        text: &Padded<'_>,
        cursor: &mut Cursor<'_>,
        r: usize,
    ) -> Option<Self> {
        let mut required = Vec::with_capacity(r);
        for left in (0..r).rev() {
            let window = text.window(cursor.at);
            let skill =
                cursor.word(&SKILL_BYTES, MAX_WORD_LEN, if left > 0 { b' ' } else { b'\n' })?;
            let skill = Word::new(window, skill.len());
            if !required.contains(&skill) {
                required.push(skill);
            }
        }
        if r == 0 {
            cursor.skip(b"\n");
        }

        let spreads = |seed: &Seed| {
            let mut is_taken = [false; SLOTS];
            (required.iter())
                .all(|skill| !std::mem::replace(&mut is_taken[slot(skill.hash(*seed))], true))
        };
        let seed = std::iter::repeat_with(Seed::random).find(spreads)?;
        let mut slots = [Word::default(); SLOTS];
        for &skill in &required {
            slots[slot(skill.hash(seed))] = skill;
        }
        let (stamps, ends) = ([0; STAMPS], [0; 2 * BLOCK]);
        Some(Self { seed, slots, required: required.len(), stamps, line_number: 0, ends })
    }

    /// How many distinct skills are required.
    pub(super) fn required(&self) -> usize {
        self.required
    }

    /// Reads the line of `s` skills at `at`. Returns how many are required, and the next line's start.
    #[inline(always)]
    pub(super) fn read_held(
        &mut self,
        kernel: impl Kernel,
        text: &Padded<'_>,
        at: usize,
        s: usize,
    ) -> Option<(usize, usize)> {
        let line: &LineWindow = text.window(at);
        if s == 0 {
            return Some((0, at + usize::from(line[0] == b'\n')));
        }
        if self.find_ends(kernel, text, at, line)? != s {
            return None;
        }
        self.line_number = self.line_number.wrapping_add(1);
        let (seed, line_number) = (self.seed, self.line_number);
        let (mut start, mut matches) = (0, 0);
        for &end in &self.ends[..s] {
            let len = usize::from(end).wrapping_sub(start);
            if len.wrapping_sub(1) >= MAX_WORD_LEN {
                return None;
            }
            let skill = Word::new(array_at(line, start % LINE_SPAN), len);
            let hash = skill.hash(seed);
            matches += usize::from(self.slots[slot(hash)] == skill);
            let stamp = std::mem::replace(&mut self.stamps[hash as usize % STAMPS], line_number);
            if stamp == line_number && is_repeat(line, start, len) {
                return None;
            }
            start = usize::from(end) + 1;
        }
        Some((matches, at + start))
    }

    /// Checks the line's bytes, fills `ends`, and returns how many skills there are.
    #[inline(always)]
    fn find_ends(
        &mut self,
        kernel: impl Kernel,
        text: &Padded<'_>,
        at: usize,
        line: &LineWindow,
    ) -> Option<usize> {
        let mut count = 0;
        for offset in (0..LINE_BLOCKS).map(|block| block * BLOCK) {
            kernel.prefetch(text.bytes(), at + offset + 2048);
            let block = array_at(line, offset);
            let others = !kernel.mask(block, &SKILL_BYTES);
            let stops = others & !kernel.mask(block, &ByteClass::SPACE);
            let mut ends = others & through_first(stops);
            let found = ends.count_ones() as usize;
            // Writing four at a time, needed or not, leaves fewer branches to mispredict.
            for four in self.ends[count % BLOCK..].as_chunks_mut::<4>().0 {
                for end in four {
                    *end = (offset + take_first(&mut ends)) as u16;
                }
                if ends == 0 {
                    break;
                }
            }
            count += found;
            if stops != 0 {
                return (block[stops.trailing_zeros() as usize] == b'\n').then_some(count);
            }
        }
        None
    }
}

#[inline(always)]
fn slot(hash: u64) -> usize {
    hash as usize % SLOTS
}

/// Whether the skill at `start` also stands earlier in the line.
#[cold]
fn is_repeat(line: &[u8], start: usize, len: usize) -> bool {
    line[..start].split(|&byte| byte == b' ').any(|earlier| *earlier == line[start..start + len])
}
