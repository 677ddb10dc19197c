//! Lines of skills, checked and matched with no loop over their skills.
//!
//! How many skills a line has is a branch that no CPU can predict. So three flat passes go over a
//! chunk of text, blind to its lines: one finds the tokens, one gives each a 16-bit fingerprint, and
//! one compares each fingerprint with the required ones and with those just before it. What a line
//! needs to know is then a few bit masks.
//!
//! Equal words have equal fingerprints, so no match or repeat is missed. Fingerprints may also be
//! equal by chance, so each match or repeat that would count is confirmed on the bytes.

use super::super::model::{MAX_SKILLS, MAX_WORD_LEN};
use super::fingerprints::{self, CHUNK, Chunk, LANES};
use super::required::{RequiredSkills, SKILL_BYTES};
use crate::scan::{BLOCK, ByteClass, Kernel, PREFETCH_AHEAD, Padded, Word, array_at, low_bits};

/// A chunk also ends with the block in which it reaches this many tokens.
const TOKENS: usize = 1024;
/// Tables have room for the last block's tokens, and for the lanes before and after.
const TABLE: usize = TOKENS + BLOCK + 2 * LANES;

const _: () = assert!(MAX_SKILLS < LANES && MAX_SKILLS * (MAX_WORD_LEN + 1) < CHUNK);

/// The tokens of one chunk. A token is what comes before a space or a line end, even nothing.
pub(super) struct SkillLines {
    /// Where in the text the chunk starts.
    origin: usize,
    count: usize,
    /// The first token that has not been read. It may lie past the chunk.
    next: usize,
    /// Where each token starts, which is just after the separator of the one before.
    starts: [u16; TABLE],
    /// Each token's fingerprint, after `LANES` unused ones.
    fingerprints: [u16; TABLE],
    /// A bit for each token, set when its fingerprint is a required skill's.
    hits: [u8; TABLE / 8],
    /// How far back the nearest equal fingerprint is; 0 for a token of a length that no skill has.
    lookalikes: [u8; TABLE],
    /// For each block, the bytes that are neither a skill's nor a space, and how many came before.
    stops: [(u64, u32); CHUNK / BLOCK],
}

impl SkillLines {
    pub(super) fn new() -> Self {
        Self {
            origin: 0,
            count: 0,
            next: 0,
            starts: [0; TABLE],
            hits: [0; TABLE / 8],
            fingerprints: [0; TABLE],
            lookalikes: [0; TABLE],
            stops: [(0, 0); CHUNK / BLOCK],
        }
    }

    /// Forgets the chunk, before a line that does not follow the last one.
    #[inline(always)]
    pub(super) fn jump(&mut self) {
        self.count = 0;
    }

    /// Passes over tokens that are read elsewhere.
    #[inline(always)]
    pub(super) fn skip(&mut self, tokens: usize) {
        self.next += tokens;
    }

    /// Reads the line of `s` skills at `at`, which is where the next token starts. Returns a bit for
    /// each that seems to be required, and where the next line starts.
    #[inline(always)]
    pub(super) fn read(
        &mut self,
        kernel: impl Kernel,
        text: &Padded<'_>,
        required: &RequiredSkills,
        at: usize,
        s: usize,
    ) -> Option<(u32, usize)> {
        if s == 0 {
            let empty_lines = usize::from(text.window(at) == b"\n");
            self.skip(empty_lines);
            return Some((0, at + empty_lines));
        }
        if self.next + s > self.count {
            self.load(kernel, text, required, at);
            if s > self.count {
                return None;
            }
        }
        let (first, last) = (self.next, self.next + s);
        self.next = last;
        let (start, end) = (usize::from(self.starts[first]), usize::from(self.starts[last]) - 1);
        let line_end = self.origin + end;
        if self.stops_before(start) != self.stops_before(end) || text.bytes()[line_end] != b'\n' {
            return None;
        }

        let in_line = low_bits(s) as u32;
        let suspects =
            fingerprints::at_most_position(kernel, array_at(&self.lookalikes, first)) & in_line;
        if suspects != 0 && !self.are_cleared(text, first, suspects) {
            return None;
        }
        let hits = u32::from_le_bytes(*array_at(&self.hits, first / 8)) >> (first % 8);
        Some((hits & in_line, line_end + 1))
    }

    /// How many of the `hits` on the last line, which had `s` skills, are required skills indeed.
    #[inline(always)]
    pub(super) fn confirm(
        &self,
        text: &Padded<'_>,
        required: &RequiredSkills,
        s: usize,
        mut hits: u32,
    ) -> usize {
        if hits == 0 {
            return 0;
        }
        let window: &Chunk = text.window(self.origin);
        let starts: &[u16; LANES + 1] = array_at(&self.starts, self.next - s);
        let fingerprints: &[u16; LANES] = array_at(&self.fingerprints, LANES + self.next - s);
        let mut confirmed = 0;
        while hits != 0 {
            let skill = hits.trailing_zeros() as usize;
            let (start, next) = (usize::from(starts[skill]), usize::from(starts[skill + 1]));
            let word = Word::new(array_at(window, start % CHUNK), next - start - 1);
            confirmed += usize::from(required.contains(word, fingerprints[skill]));
            hits &= hits - 1;
        }
        confirmed
    }

    /// Whether each suspect on the line from token `first` has a skill's length, and is new to it.
    #[cold]
    fn are_cleared(&self, text: &Padded<'_>, first: usize, suspects: u32) -> bool {
        let chunk = &text.bytes()[self.origin..];
        let skill = |at: usize| {
            &chunk[self.starts[first + at].into()..usize::from(self.starts[first + at + 1]) - 1]
        };
        (0..MAX_SKILLS).filter(|at| suspects >> at & 1 == 1).all(|at| {
            (1..=MAX_WORD_LEN).contains(&skill(at).len())
                && (0..at).all(|earlier| skill(earlier) != skill(at))
        })
    }

    #[inline(always)]
    fn stops_before(&self, offset: usize) -> u32 {
        let (stops, earlier) = self.stops[offset % CHUNK / BLOCK];
        earlier + (stops & low_bits(offset % BLOCK)).count_ones()
    }

    #[inline(always)]
    fn load(
        &mut self,
        kernel: impl Kernel,
        text: &Padded<'_>,
        required: &RequiredSkills,
        at: usize,
    ) {
        (self.origin, self.next) = (at, 0);
        let window = text.window(at);
        // Each pass is a function of its own, and so has all the registers.
        kernel.run(
            #[inline(always)]
            || self.find_tokens(kernel, text.bytes(), window),
        );
        kernel.run(
            #[inline(always)]
            || self.find_fingerprints(kernel, required, window),
        );
        kernel.run(
            #[inline(always)]
            || self.compare_fingerprints(kernel, required),
        );
    }

    #[inline(always)]
    fn find_tokens(&mut self, kernel: impl Kernel, text: &[u8], window: &Chunk) {
        let (mut count, mut stops_so_far, mut offset) = (0, 0, 0);
        let text = &text[self.origin..];
        while offset < text.len().min(CHUNK) && count < TOKENS {
            kernel.prefetch(text, offset + PREFETCH_AHEAD);
            let (block, stops) =
                (array_at(window, offset % CHUNK / BLOCK * BLOCK), &mut self.stops[offset / BLOCK]);
            let spaces = kernel.mask(block, &ByteClass::SPACE);
            *stops = (!(kernel.mask(block, &SKILL_BYTES) | spaces), stops_so_far);
            stops_so_far += stops.0.count_ones();

            let ends = spaces | kernel.mask(block, &ByteClass::LINE_END);
            let starts = self.starts[count + 1..].first_chunk_mut().expect("tables have room");
            kernel.positions(ends, offset as u16 + 1, starts);
            (count, offset) = (count + ends.count_ones() as usize, offset + BLOCK);
        }
        self.count = count;
    }

    #[inline(always)]
    fn find_fingerprints(
        &mut self,
        kernel: impl Kernel,
        required: &RequiredSkills,
        window: &Chunk,
    ) {
        let (seed, mut first) = (required.seed, 0);
        while first < self.count.min(TOKENS + BLOCK) {
            let fingerprints =
                fingerprints::of_sixteen(kernel, window, array_at(&self.starts, first), &seed);
            self.fingerprints[LANES + first..][..fingerprints.len()].copy_from_slice(&fingerprints);
            first += fingerprints.len();
        }
    }

    #[inline(always)]
    fn compare_fingerprints(&mut self, kernel: impl Kernel, required: &RequiredSkills) {
        for first in (0..self.count).step_by(LANES) {
            let hits = fingerprints::among(
                kernel,
                array_at(&self.fingerprints, LANES + first),
                &required.fingerprints,
            );
            self.hits[first / 8..][..LANES / 8].copy_from_slice(&hits.to_le_bytes());

            let mut nearest = fingerprints::look_back::<{ MAX_SKILLS - 1 }>(
                kernel,
                array_at(&self.fingerprints, first),
            );
            let starts: &[u16; LANES + 1] = array_at(&self.starts, first);
            for lane in 0..LANES {
                let len = starts[lane + 1].wrapping_sub(starts[lane]).wrapping_sub(1);
                nearest[lane] *= u8::from(len.wrapping_sub(1) < MAX_WORD_LEN as u16);
            }
            self.lookalikes[first..first + LANES].copy_from_slice(&nearest);
        }
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;
    use crate::scan::{Seed, each_kernel};

    /// Gives every word the same fingerprint.
    const WORST_SEED: Seed = Seed([0; 3]);

    #[test]
    fn equal_fingerprints_make_no_match_and_no_repeat() {
        let go = Word::new(Padded::new(b"go").window(0), 2);
        let required = RequiredSkills::new(&[go], WORST_SEED).unwrap();
        each_kernel!(|kernel| {
            let matches = |line: &[u8]| {
                let (text, mut lines) = (Padded::new(line), SkillLines::new());
                let (hits, _) = lines.read(kernel, &text, &required, 0, 3)?;
                assert_eq!(hits, 0b111);
                Some(lines.confirm(&text, &required, 3, hits))
            };
            assert_eq!(matches(b"g goo og\n"), Some(0));
            assert_eq!(matches(b"c go js\n"), Some(1));
            assert_eq!(matches(b"c go c\n"), None);
        });
    }

    /// Such lines fill the table of tokens long before the chunk ends.
    #[test]
    fn the_densest_text_fits_the_tables() {
        let required = RequiredSkills::new(&[], WORST_SEED).unwrap();
        each_kernel!(|kernel| for letters in 0..BLOCK {
            let text = "a".repeat(letters) + &"\n".repeat(CHUNK);
            let mut lines = SkillLines::new();
            lines.load(kernel, &Padded::new(text.as_bytes()), &required, 0);
            assert_eq!(lines.count, TOKENS + (BLOCK - letters) % BLOCK);
        });
    }
}
