//! Sorts right answers into kinds, so that a rare kind can be told from a common one.

use crate::problem::Fingerprint;

/// The lines of a long answer are much alike, so only the first are looked at.
const MOST_LINES: usize = 16;

/// A line's sign, magnitude and length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Outline {
    /// How many bits its number of tokens has.
    pub(crate) length: u32,
    sign: Sign,
    /// The most digits that a number has before its point, or the bits of a word's length.
    pub(crate) magnitude: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Sign {
    Zero,
    Positive,
    Negative,
    Word,
}

/// One line of an answer. Each is often a test's or a query's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct AnswerKind {
    pub(crate) outline: Outline,
    pub(crate) value: Fingerprint,
}

fn bits(count: usize) -> u32 {
    usize::BITS - count.leading_zeros()
}

fn sign_and_magnitude(token: &str) -> (Sign, u32) {
    let digits =
        token.trim_start_matches('-').bytes().take_while(u8::is_ascii_digit).count() as u32;
    match token.parse::<f64>() {
        Ok(0.0) => (Sign::Zero, 0),
        // No integer type has more digits, so it is a string of them.
        Ok(value) if (1..40).contains(&digits) => {
            (if value < 0.0 { Sign::Negative } else { Sign::Positive }, digits)
        }
        _ => (Sign::Word, bits(token.len())),
    }
}

impl Outline {
    /// Each value of an outline is a kind of its own, until there are more values than this.
    pub(crate) const FEW_VALUES: usize = 10;
}

impl AnswerKind {
    pub(crate) fn of_lines(answer: &str) -> Vec<Self> {
        let kind = |line: &str| {
            let tokens = line.split_ascii_whitespace().map(sign_and_magnitude);
            let (length, (sign, magnitude)) =
                (bits(tokens.clone().count()), tokens.max().unwrap_or((Sign::Word, 0)));
            Self {
                outline: Outline { length, sign, magnitude },
                value: Fingerprint::of(line.trim()),
            }
        };
        let mut kinds: Vec<Self> = answer.lines().take(MOST_LINES).map(kind).collect();
        kinds.sort_unstable();
        kinds.dedup();
        kinds
    }
}
