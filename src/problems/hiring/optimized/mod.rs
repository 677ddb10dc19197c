//! The obvious method builds every skill as a `String`, searches the required list for each, and
//! sorts the candidates by comparing names.
//!
//! This one reads each candidate once and keeps only the names of those who pass.
//!
//! - A candidate's first line fits one 64-byte block. Its masks give the fields, and each number is
//!   converted by a few multiplications. A line that is anything but short ASCII (a Cyrillic name,
//!   leading zeros, a fault) goes to a byte-by-byte reader, which has the last word.
//! - The required skills go into a hash set, built once; see [`required`]. Lines of skills are
//!   matched against it a chunk at a time; see [`skills`].
//! - The ranking is a sort of 64-bit integers; see [`ranking`].
//! - A large input is cut into [`Pieces`]. Threads share one set of names, and each sorts its own
//!   ranking. Those are merged, again on threads.
//!
//! Hashes only choose where to look. Every match is confirmed on the bytes, so no answer depends on
//! a hash, and every byte is checked whether or not its candidate can still pass.

mod fingerprints;
mod ranking;
mod required;
mod skills;

use std::ops::Range;

use super::*;
use crate::problems::pieces::{Pieces, Share};
use crate::problems::scanner::Scanner;
use crate::scan::{
    BLOCK, ByteClass, Cursor, Dashes, Kernel, NameSet, Padded, array_at, long_number, low_bits,
    short_number, take_first,
};
use ranking::{Ranking, Unsorted};
use required::RequiredSkills;
use skills::SkillLines;

/// How many fields a candidate's first line has.
const FIELDS: usize = 5;

impl Scanner for Hiring {
    const DASHES: Dashes = Dashes::Keep;

    #[inline(always)]
    fn solve(kernel: impl Kernel, text: &Padded<'_>) -> Option<String> {
        let mut cursor = Cursor::new(text.bytes(), 0);
        let min_exp = cursor.signed(b' ')?;
        let min_score = cursor.signed(b' ')?;
        let max_salary = cursor.signed(b' ')?;
        let r = cursor.number(0..=MAX_SKILLS, b'\n')?;
        let required = RequiredSkills::read(text, &mut cursor, r)?;
        let n = cursor.number(1..=MAX_ORDINARY_CANDIDATES, b'\n')?;
        let header = Header { min_exp, min_score, max_salary, required, n };

        let candidates = cursor.at..text.bytes().len();
        let pieces = Pieces::of(candidates.clone());
        match header.rank(kernel, text, &pieces) {
            // A line of skills may have been taken for a candidate's.
            None if pieces.is_cut() => header.rank(kernel, text, &Pieces::whole(candidates)),
            answer => answer,
        }
    }
}

/// All that stands before the candidates.
struct Header {
    min_exp: i64,
    min_score: i64,
    max_salary: i64,
    required: RequiredSkills,
    n: usize,
}

impl Header {
    fn rank(&self, kernel: impl Kernel, text: &Padded<'_>, pieces: &Pieces) -> Option<String> {
        let names = NameSet::new(self.n);
        let shares = pieces.share(|share| {
            kernel.run(
                #[inline(always)]
                || self.read(kernel, text, &names, share),
            )
        })?;
        // The answer can take its pages, which cost more fresh.
        drop(names);
        let (counts, rankings): (Vec<usize>, Vec<Ranking>) = shares.into_iter().unzip();
        (counts.iter().sum::<usize>() == self.n).then(|| ranking::merged(kernel, &rankings))?
    }

    /// How many candidates a share has, and those who pass in order.
    #[inline(always)]
    fn read(
        &self,
        kernel: impl Kernel,
        text: &Padded<'_>,
        names: &NameSet,
        share: &mut Share<'_>,
    ) -> Option<(usize, Ranking)> {
        let &Self { min_exp, min_score, max_salary, ref required, n } = self;
        // A required skill counts once.
        let r = required.fingerprints.len();
        let (mut names, mut skills) = (names.batch(), SkillLines::new());
        let (mut unsorted, mut unread) = (Unsorted::new(n), n);
        let is_start = |line| Fields::from_bytes(Cursor::new(text.bytes(), line)).is_some();
        share.read(
            text.bytes(),
            is_start,
            #[inline(always)]
            |Range { start: mut at, end }| {
                skills.jump();
                while at < end {
                    unread = unread.checked_sub(1)?;
                    let Fields { name_len, exp, score, salary, s, next } =
                        match Fields::from_block(kernel, text, at) {
                            Some(fields) => fields,
                            None => Fields::from_bytes(Cursor::new(text.bytes(), at))?,
                        };
                    names.insert(kernel, text, at, name_len)?;
                    skills.skip(FIELDS);
                    let (hits, next) = skills.read(kernel, text, required, next, s)?;
                    let may_pass = (exp >= min_exp)
                        & (score >= min_score)
                        & (salary <= max_salary)
                        & (hits.count_ones() as usize >= r);
                    if may_pass && skills.confirm(text, required, s, hits) == r {
                        let rating = score * 10 + (s - r) as i64 * 5 + exp * 2 - salary / 10_000;
                        unsorted.add(rating, text.window(at), name_len);
                    }
                    at = next;
                }
                Some(at)
            },
        )?;
        names.settle(kernel, text)?;
        Some((n - unread, unsorted.sorted()))
    }
}

/// A candidate's first line, with every value in its range.
struct Fields {
    name_len: usize,
    exp: i64,
    score: i64,
    salary: i64,
    s: usize,
    /// Where the next line starts.
    next: usize,
}

impl Fields {
    /// Declines a line that is wrong, and also one that is right but unusual.
    #[inline(always)]
    fn from_block(kernel: impl Kernel, text: &Padded<'_>, at: usize) -> Option<Self> {
        let window: &[u8; 2 * BLOCK] = text.window(at);
        let block = array_at(window, 0);
        let spaces = kernel.mask(block, &ByteClass::SPACE);
        let digits = kernel.mask(block, &ByteClass::DIGIT);
        let name_len = (!kernel.mask(block, &ByteClass::GRAPHIC)).trailing_zeros() as usize;

        // Whatever is no digit after the name must be four spaces and the line's end.
        let all_ends = !digits & !low_bits(name_len);
        let mut later_ends = all_ends;
        let ends = [(); FIELDS].map(|()| take_first(&mut later_ends));
        let len = |field: usize| ends[field + 1].wrapping_sub(ends[field] + 1);
        let is_usual = (name_len.wrapping_sub(1) < MAX_WORD_LEN)
            & (ends[4] < BLOCK)
            & (all_ends & !spaces & low_bits(ends[4]) == 0)
            & (window[ends[4]] == b'\n')
            & (len(0).wrapping_sub(1) | len(1).wrapping_sub(1) | len(3).wrapping_sub(1) < 4)
            & (len(2).wrapping_sub(1) < 12);

        let short = |field: usize| short_number(array_at(window, ends[field] + 1), len(field));
        let (exp, score, s) = (i64::from(short(0)), i64::from(short(1)), short(3) as usize);
        let salary = long_number(array_at(window, ends[2] + 1), len(2)) as i64;
        let is_in_range = (exp <= MAX_EXP)
            & (score <= MAX_SCORE)
            & (MIN_SALARY..=MAX_SALARY).contains(&salary)
            & (s <= MAX_SKILLS);
        (is_usual & is_in_range).then_some(Self {
            name_len,
            exp,
            score,
            salary,
            s,
            next: at + ends[4] + 1,
        })
    }

    #[cold]
    fn from_bytes(mut cursor: Cursor<'_>) -> Option<Self> {
        Some(Self {
            name_len: cursor.name(MAX_WORD_LEN)?.len(),
            exp: cursor.number(0..=MAX_EXP, b' ')?,
            score: cursor.number(0..=MAX_SCORE, b' ')?,
            salary: cursor.number(MIN_SALARY..=MAX_SALARY, b' ')?,
            s: cursor.number(0..=MAX_SKILLS, b'\n')?,
            next: cursor.at,
        })
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;
    use crate::scan::each_kernel;

    #[test]
    fn every_usual_line_takes_the_vector_path() {
        for name_len in 1..=MAX_WORD_LEN {
            for numbers @ [exp, score, salary, s] in
                [[0, 0, 1, 0], [60, 100, MAX_SALARY, 20], [7, 45, 98_765, 13]]
            {
                let line = format!("{} {exp} {score} {salary} {s}\n", "N".repeat(name_len));
                let text = format!("1\n{line}skills 2\n");
                each_kernel!(|kernel| {
                    let found =
                        Fields::from_block(kernel, &Padded::new(text.as_bytes()), 2).unwrap();
                    assert_eq!([found.exp, found.score, found.salary, found.s as i64], numbers);
                    assert_eq!((found.name_len, found.next), (name_len, 2 + line.len()));
                });
            }
        }
    }
}
