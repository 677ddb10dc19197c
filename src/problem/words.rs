//! Random words, and words that are easy to take for one another.

use std::collections::HashSet;

use super::Gen;
use crate::input::WordField;

/// [`Gen::words`] or [`Gen::alike_words`].
pub(crate) type Words = fn(&mut Gen, &WordField, usize) -> Vec<String>;

impl Gen {
    /// A word of `field`, of any length.
    pub fn word(&mut self, field: &WordField) -> String {
        let len = self.int(1..=field.max_len());
        self.word_of_len(field, len)
    }

    /// `count` distinct words of `field`. It panics if the field has too few.
    pub fn words(&mut self, field: &WordField, count: usize) -> Vec<String> {
        self.distinct(field, count, |g, _| g.word(field))
    }

    /// `count` distinct words of `field` that differ as little as they can: in one letter, in letter
    /// case, in order, or by one being part of another. It panics if the field has too few.
    pub fn alike_words(&mut self, field: &WordField, count: usize) -> Vec<String> {
        let len = if self.chance(40) { field.max_len() } else { self.int(1..=field.max_len()) };
        let stem = if self.chance(20) {
            char::from(field.letters()[0]).to_string().repeat(len)
        } else {
            self.word_of_len(field, len)
        };
        let favourite = *self.pick(&Change::ALL);
        let mut words = self.distinct(field, count, |g, earlier| {
            if earlier.is_empty() {
                return stem.clone();
            }
            let change = if g.chance(60) { favourite } else { *g.pick(&Change::ALL) };
            let mut word = g.pick(earlier).clone().into_bytes();
            change.apply(g, &mut word, field.letters());
            word.retain(|letter| field.letters().contains(letter));
            word.truncate(field.max_len());
            word.into_iter().map(char::from).collect()
        });
        self.shuffle(&mut words);
        words
    }

    /// `count` distinct words of the greatest length.
    pub(crate) fn longest_words(&mut self, field: &WordField, count: usize) -> Vec<String> {
        self.distinct(field, count, |g, _| g.word_of_len(field, field.max_len()))
    }

    fn word_of_len(&mut self, field: &WordField, len: usize) -> String {
        (0..len).map(|_| char::from(*self.pick(field.letters()))).collect()
    }

    fn distinct(
        &mut self,
        field: &WordField,
        count: usize,
        mut draw: impl FnMut(&mut Self, &[String]) -> String,
    ) -> Vec<String> {
        /// After this many repeats in a row, any word will do.
        const MOST_REPEATS: usize = 50;
        let mut words = Vec::with_capacity(count);
        let mut seen = HashSet::with_capacity(count);
        let mut repeats = 0;
        while words.len() < count {
            let word = if repeats < MOST_REPEATS { draw(self, &words) } else { self.word(field) };
            if !word.is_empty() && seen.insert(word.clone()) {
                words.push(word);
                repeats = 0;
            } else {
                repeats += 1;
                assert!(repeats < 100_000, "{} has fewer than {count} words", field.name());
            }
        }
        words
    }
}

/// A way to make a word's lookalike.
#[derive(Clone, Copy)]
enum Change {
    FirstLetter,
    AnyLetter,
    LastLetter,
    LetterCase,
    Shorten,
    Behead,
    Lengthen,
    Swap,
    /// Keeps a polynomial hash with a small base.
    Carry,
}

impl Change {
    const ALL: [Self; 9] = [
        Self::FirstLetter,
        Self::AnyLetter,
        Self::LastLetter,
        Self::LetterCase,
        Self::Shorten,
        Self::Behead,
        Self::Lengthen,
        Self::Swap,
        Self::Carry,
    ];

    fn apply(self, g: &mut Gen, word: &mut Vec<u8>, letters: &[u8]) {
        let last = word.len() - 1;
        let (at, letter) = (g.int(0..=last), *g.pick(letters));
        match self {
            Self::FirstLetter => word[0] = letter,
            Self::AnyLetter => word[at] = letter,
            Self::LastLetter => word[last] = letter,
            Self::LetterCase => word[at] ^= b'a' - b'A',
            Self::Shorten => word.truncate(if g.chance(50) { last } else { at }),
            Self::Behead => drop(word.remove(0)),
            // The alphabet's first letter is the one that a base conversion reads as zero.
            Self::Lengthen => {
                let letter = if g.chance(50) { letters[0] } else { letter };
                word.insert(if g.chance(75) { last + 1 } else { 0 }, letter);
            }
            Self::Swap => word.swap(at, g.int(0..=last)),
            Self::Carry if at < last => {
                let (base, carry) = (*g.pick(&[31, 31, 33, 37]), *g.pick(&[-2, -1, 1, 2]));
                word[at] = word[at].wrapping_add_signed(carry);
                word[at + 1] = word[at + 1].wrapping_add_signed(-carry * base);
            }
            Self::Carry => {}
        }
    }
}
