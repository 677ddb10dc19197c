//! An output as lines of tokens, and an input with a right one.

use crate::problem::Case;

/// So many of an input's first numbers may be what fixes an output's length.
const LEADING_NUMBERS: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Output {
    /// None is empty.
    pub(super) lines: Vec<Vec<String>>,
}

pub(super) struct Sample {
    pub(super) case: Case,
    pub(super) answer: String,
    pub(super) output: Output,
    /// The input's first tokens, where they are integers.
    pub(super) leading: Vec<Option<i128>>,
}

impl Output {
    pub(super) fn of(text: &str) -> Self {
        Self::of_lines(
            text.lines()
                .map(|line| line.split_ascii_whitespace().map(str::to_owned).collect())
                .collect(),
        )
    }

    pub(super) fn of_lines(mut lines: Vec<Vec<String>>) -> Self {
        lines.retain(|it| !it.is_empty());
        Self { lines }
    }

    pub(super) fn tokens(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().flatten().map(String::as_str)
    }

    pub(super) fn has_fractions(&self) -> bool {
        self.tokens().any(is_fraction)
    }

    /// How many tokens it has, and how many letters those that are no numbers.
    pub(super) fn length(&self) -> (usize, usize) {
        (
            self.tokens().count(),
            self.tokens().filter(|it| it.parse::<f64>().is_err()).map(str::len).sum(),
        )
    }

    pub(super) fn text(&self) -> String {
        self.lines.iter().map(|line| line.join(" ") + "\n").collect()
    }
}

pub(super) fn is_fraction(token: &str) -> bool {
    token.contains('.') && token.parse::<f64>().is_ok()
}

pub(super) fn integer(token: &str) -> Option<i128> {
    token.parse::<i64>().ok().map(i128::from)
}

impl Sample {
    pub(super) fn new(case: Case, answer: &str) -> Self {
        let leading =
            case.text().split_ascii_whitespace().take(LEADING_NUMBERS).map(integer).collect();
        Self { output: Output::of(answer), answer: answer.to_owned(), leading, case }
    }
}
