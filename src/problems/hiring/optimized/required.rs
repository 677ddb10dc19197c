//! The hash set of required skills, built once.
//!
//! Its seed is one under which no two of them share a slot. A lookup is then one comparison of three
//! integers, with no branch and no allocation.

use super::super::model::MAX_WORD_LEN;
use super::fingerprints;
use crate::scan::{ByteClass, Cursor, Padded, Seed, Word};

pub(super) const SKILL_BYTES: ByteClass = ByteClass::new(&[
    (b'a', b'z'),
    (b'0', b'9'),
    (b'+', b'+'),
    (b'#', b'#'),
    (b'-', b'.'),
    (b'_', b'_'),
]);

/// Twenty skills have a slot each under about every other seed.
const SLOTS: usize = 256;

pub(super) struct RequiredSkills {
    pub(super) seed: Seed,
    /// The fingerprint of each distinct skill.
    pub(super) fingerprints: Vec<u16>,
    slots: [Word; SLOTS],
}

impl RequiredSkills {
    /// Reads the line of `r` skills, which may be left out when it is empty.
    #[inline(always)]
    pub(super) fn read(text: &Padded<'_>, cursor: &mut Cursor<'_>, r: usize) -> Option<Self> {
        let mut skills = Vec::with_capacity(r);
        for left in (0..r).rev() {
            let (window, end) = (text.window(cursor.at), if left > 0 { b' ' } else { b'\n' });
            let skill = Word::new(window, cursor.word(&SKILL_BYTES, MAX_WORD_LEN, end)?.len());
            if !skills.contains(&skill) {
                skills.push(skill);
            }
        }
        if r == 0 {
            cursor.skip(b"\n");
        }
        std::iter::repeat_with(Seed::random).find_map(|seed| Self::new(&skills, seed))
    }

    pub(super) fn new(skills: &[Word], seed: Seed) -> Option<Self> {
        let fingerprints: Vec<u16> =
            skills.iter().map(|skill| fingerprints::of(*skill, &seed)).collect();
        let mut slots = [Word::default(); SLOTS];
        for (&skill, &fingerprint) in skills.iter().zip(&fingerprints) {
            if std::mem::replace(&mut slots[usize::from(fingerprint) % SLOTS], skill)
                != Word::default()
            {
                return None;
            }
        }
        Some(Self { seed, fingerprints, slots })
    }

    /// `fingerprint` is the word's fingerprint under this set's seed.
    #[inline(always)]
    pub(super) fn contains(&self, word: Word, fingerprint: u16) -> bool {
        self.slots[usize::from(fingerprint) % SLOTS] == word
    }
}
