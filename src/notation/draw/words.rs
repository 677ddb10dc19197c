//! The letters of words, strings and the rows of grids.

use super::styles::{WordPattern, WordStyle};
use super::{Sampler, Strategy};
use crate::notation::data::Data;
use crate::notation::interval::Interval;
use crate::notation::model::VarId;

/// So many letters of the Thue–Morse word and their flipped copy have the same polynomial hash
/// modulo 2^64, with any odd base.
const COLLIDING_LETTERS: usize = 1024;

/// The order in which letters read as plain: `a`, then `.`, then digits and the rest.
pub(in crate::notation) fn plain_order(letters: &[u8]) -> Vec<u8> {
    let mut letters = letters.to_vec();
    letters.sort_by_key(|&letter| crate::problem::plainness(letter));
    letters
}

impl Sampler<'_> {
    fn pick_word_style(&mut self, var: VarId) -> WordStyle {
        use WordPattern::*;
        let own = &self.model.vars[var];
        let mut letters = plain_order(own.domain.letters().unwrap_or_default());
        match self.strategy {
            Strategy::Plainest => return WordStyle { pattern: Sparse(0), letters },
            Strategy::Uniform => return WordStyle { pattern: Random, letters },
            Strategy::Worst => return self.worst_word_style(var, letters),
            _ => {}
        }
        // Every field of a test takes the same few letters, so that their words can match.
        let count = letters.len();
        letters.rotate_left(self.letter_seed % count);
        if self.letter_seed % 3 == 1 && count > 2 {
            let twin = letters[0] ^ (b'a' - b'A');
            let far = letters
                .iter()
                .position(|&it| it == twin)
                .unwrap_or(1 + self.letter_seed / 3 % (count - 1));
            letters.swap(1, far);
        }
        // Where there are few letters, each has a meaning, and a case needs them all.
        let kept = if count <= 8 && self.g.chance(70) {
            count
        } else {
            self.one_of(&[1, 2, 2, 2, 3, 3, 5, count, count])
        };
        letters.truncate(kept);
        let sparse = Sparse(self.one_of(&[0, 2, 10, 25, 25, 40]));
        let earlier = self.word_styles.iter().flatten().next().map(|word_style| word_style.pattern);
        // A collision takes two words.
        let likeness = if earlier == Some(ThueMorse) { 90 } else { 45 };
        if let Some(pattern) = earlier.filter(|_| self.g.chance(likeness)) {
            return WordStyle { pattern, letters };
        }
        let is_number = own.domain.letters() == Some(b"0123456789");
        let pattern = match self.strategy {
            Strategy::Literals | Strategy::Special if is_number => Number,
            Strategy::Related => self.one_of(&[Copy, Copy, Copy, Random]),
            Strategy::Ties => self.one_of(&[Twin, Twin, Twin, Random]),
            Strategy::Literals => self.one_of(&[Dictionary, Dictionary, Dictionary, Copy]),
            Strategy::Limits => self.one_of(&[
                Sparse(0),
                sparse,
                Periodic,
                Sorted,
                ThueMorse,
                ThueMorse,
                Balanced,
                Copy,
                Maze,
            ]),
            _ if self.g.chance(35) => Random,
            _ => self.one_of(&[
                sparse, sparse, sparse, Runs, Runs, Periodic, Palindrome, Sorted, ThueMorse,
                Balanced, Copy, Copy, Maze, Border,
            ]),
        };
        WordStyle { pattern, letters }
    }

    /// Adds the word in place `row` of `rows` to `out`. It has `len` letters, unless it is a number that
    /// has another of these `lengths`.
    pub(in crate::notation) fn word(
        &mut self,
        var: VarId,
        (mut len, lengths): (usize, Interval),
        (row, rows): (usize, usize),
        data: &Data,
        out: &mut Vec<u8>,
    ) {
        let word_style = self.word_styles[var].take().unwrap_or_else(|| self.pick_word_style(var));
        let letters = &word_style.letters[..];
        let (first, second) = (letters[0], letters[1 % letters.len()]);
        let alphabet = self.model.vars[var].domain.letters().unwrap_or_default();
        match word_style.pattern {
            WordPattern::Random => {}
            WordPattern::Sparse(0) => out.resize(len, first),
            WordPattern::Sparse(percent) => {
                let others = &letters[1.min(letters.len() - 1)..];
                out.extend(
                    (0..len)
                        .map(|_| if self.g.chance(percent) { *self.g.pick(others) } else { first }),
                );
            }
            WordPattern::Flawed(percent) => {
                out.resize(len, first);
                out[(len - 1) * percent / 100] = second;
            }
            WordPattern::Fibonacci => {
                out.extend([first, second]);
                let mut shorter = 1;
                while out.len() < len {
                    let longer = out.len();
                    out.extend_from_within(..std::mem::replace(&mut shorter, longer));
                }
            }
            WordPattern::Runs => {
                let longest = self.one_of(&[2, 3, 6, len.div_ceil(2)]);
                while out.len() < len {
                    out.resize(out.len() + self.g.int(1..=longest), *self.g.pick(letters));
                }
            }
            WordPattern::Periodic => {
                let period = self.g.int(1..=len.min(6));
                self.fill(period, letters, out);
                // Forwards and backwards by turns, which is a palindrome from many places.
                if 2 * period <= len && self.g.chance(30) {
                    (0..period).rev().for_each(|at| out.push(out[at]));
                }
                let period = out.len();
                (period..len).for_each(|at| out.push(out[at - period]));
                self.perhaps_flaw(letters, out);
            }
            WordPattern::Palindrome => {
                self.fill(len.div_ceil(2), letters, out);
                (0..len / 2).rev().for_each(|at| out.push(out[at]));
                self.perhaps_flaw(letters, out);
            }
            WordPattern::Sorted => {
                self.fill(len, letters, out);
                let rises = self.g.chance(50);
                out.sort_unstable_by_key(|&letter| if rises { letter } else { !letter });
            }
            WordPattern::ThueMorse => {
                let is_flipped = |at| (row + var) % 2 == 1 && at < COLLIDING_LETTERS;
                let is_second = |at: usize| (at.count_ones() % 2 == 1) != is_flipped(at);
                out.extend((0..len).map(|at| if is_second(at) { second } else { first }));
            }
            WordPattern::Balanced => {
                let (opens, mut depth) = (self.one_of(&[30, 50, 100]), 0);
                for left in (1..=len).rev() {
                    let is_open = depth == 0 || (depth + 1 < left && self.g.chance(opens));
                    depth = if is_open { depth + 1 } else { depth - 1 };
                    out.push(if is_open { first.min(second) } else { first.max(second) });
                }
            }
            WordPattern::Copy => self.copy(var, len, alphabet, data, out),
            WordPattern::Twin if row > 0 => {
                let column = &data.columns[var];
                out.extend_from_slice(column.word(column.values.len() - 1));
                out.resize(len, first);
                let at = if self.g.chance(50) { len - 1 } else { self.g.int(0..=len - 1) };
                let flipped = Some(out[at] ^ (b'a' - b'A'))
                    .filter(|it| alphabet.contains(it) && self.g.chance(50));
                out[at] = flipped.unwrap_or_else(|| *self.g.pick(alphabet));
            }
            WordPattern::Twin => {}
            WordPattern::Number => {
                let most =
                    10_i128.checked_pow(lengths.hi.min(99) as u32).map_or(i128::MAX, |it| it - 1);
                let number = match self.strategy {
                    Strategy::Literals if self.g.chance(70) => self.literal(var, most, data),
                    _ if self.g.chance(25) => Some(self.g.int(1..=9)),
                    _ => self.special(var, most),
                };
                out.extend(number.unwrap_or(1).unsigned_abs().to_string().bytes());
                len = lengths.nearest(out.len() as i128) as usize;
                out.resize(len, b'0');
            }
            WordPattern::Dictionary => {
                for _ in 0..(2 * len).min(2000) * usize::from(!self.dictionary.words.is_empty()) {
                    let word = self.g.pick(&self.dictionary.words).as_bytes();
                    if out.len() < len && word.iter().all(|letter| alphabet.contains(letter)) {
                        out.extend_from_slice(if self.g.chance(70) {
                            word
                        } else {
                            &word[..self.g.int(1..=word.len())]
                        });
                    }
                }
            }
            WordPattern::Maze => {
                let gap = if row % 4 == 1 { len - 1 } else { 0 };
                out.extend(
                    (0..len).map(|at| if row % 2 == 0 || at == gap { first } else { second }),
                );
            }
            WordPattern::Border => {
                let is_edge = |at: usize| {
                    at == 0 || at + 1 == len || (rows > 2 && (row == 0 || row + 1 == rows))
                };
                out.extend((0..len).map(|at| if is_edge(at) { second } else { first }));
                self.perhaps_flaw(letters, out);
            }
        }
        out.truncate(len);
        self.fill(len, letters, out);
        self.word_styles[var] = Some(word_style);
    }

    /// Adds random letters until there are `len`.
    #[inline]
    fn fill(&mut self, len: usize, letters: &[u8], out: &mut Vec<u8>) {
        let start = out.len();
        if start >= len {
            return;
        }
        // One draw has bits enough for four letters.
        out.resize(start + (len - start).next_multiple_of(4), 0);
        for four in out[start..].as_chunks_mut().0 {
            let bits = self.g.up_to(u64::MAX);
            *four = [0, 16, 32, 48]
                .map(|shift| letters[((bits >> shift & 0xFFFF) as usize * letters.len()) >> 16]);
        }
        out.truncate(len);
    }

    fn perhaps_flaw(&mut self, letters: &[u8], word: &mut [u8]) {
        if !word.is_empty() && self.g.chance(35) {
            let anywhere = self.g.int(0..=word.len() - 1);
            word[self.one_of(&[0, word.len() - 1, anywhere])] = *self.g.pick(letters);
        }
    }

    fn copy(&mut self, var: VarId, len: usize, alphabet: &[u8], data: &Data, out: &mut Vec<u8>) {
        let sources =
            || (0..data.columns.len()).filter(|&other| !data.columns[other].letters.is_empty());
        let Some(last) = sources().count().checked_sub(1) else { return };
        let source = if sources().any(|it| it == var) && self.g.chance(50) {
            Some(var)
        } else {
            sources().nth(self.g.int(0..=last))
        };
        let column = &data.columns[source.unwrap_or(var)];
        let rows = column.values.len();
        let word = column.word(rows - self.g.int(1..=rows.min(30)));
        if word.is_empty() {
            return;
        }
        let skipped = if self.g.chance(60) { 0 } else { self.g.int(0..=word.len() - 1) };
        let repeats = if self.g.chance(50) { len } else { word.len() - skipped };
        out.extend(word.iter().cycle().skip(skipped).take(repeats.min(len)));
        match self.g.up_to(7) {
            0 => out.reverse(),
            1 => self.g.shuffle(out),
            2 => {
                let at = self.g.int(0..=out.len() - 1);
                out[at] ^= b'a' - b'A';
            }
            3 | 4 => self.perhaps_flaw(alphabet, out),
            _ => {}
        }
        for letter in out.iter_mut().filter(|letter| alphabet.binary_search(letter).is_err()) {
            *letter = alphabet[usize::from(*letter) % alphabet.len()];
        }
    }

    /// Changes a word that was not accepted: a little at first, and later all over.
    pub(in crate::notation) fn vary(&mut self, word: &mut [u8], letters: &[u8], attempt: usize) {
        for _ in 0..attempt.min(word.len()) {
            word[self.g.int(0..=word.len() - 1)] = *self.g.pick(letters);
        }
    }
}
