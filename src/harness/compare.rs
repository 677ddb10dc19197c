//! Whether an answer is right: by the problem's judge, or token by token.

use crate::input::quoted;
use crate::problem::{Case, Error};

/// Why `actual` is not a right answer to `case`, if it is not.
pub(crate) fn objection(
    case: &Case,
    expected: &str,
    actual: &str,
) -> Result<Option<String>, Error> {
    Ok(match case.judge(expected, actual)? {
        Some(ruling) => ruling.err(),
        None => first_difference(expected, actual).map(|difference| difference.describe()),
    })
}

/// The first token at which two answers part.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Difference<'a> {
    /// From 1.
    number: usize,
    pub(crate) expected: Token<'a>,
    pub(crate) actual: Token<'a>,
}

/// A token and where it starts. It is empty at the end of its text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Token<'a> {
    pub(crate) text: &'a str,
    pub(crate) offset: usize,
}

impl<'a> Token<'a> {
    fn next_in(self, whole: &'a str) -> Self {
        let end = self.offset + self.text.len();
        let rest = whole[end..].trim_ascii_start();
        match rest.split_ascii_whitespace().next() {
            Some(text) => Self { text, offset: whole.len() - rest.len() },
            None => Self { text: "", offset: end },
        }
    }

    fn describe(self) -> String {
        if self.text.is_empty() { "the end of the output".to_owned() } else { quoted(self.text) }
    }
}

impl Difference<'_> {
    fn describe(&self) -> String {
        let (expected, actual) = (self.expected.describe(), self.actual.describe());
        format!("token {}: expected {expected}, found {actual}", self.number)
    }
}

pub(crate) fn first_difference<'a>(expected: &'a str, actual: &'a str) -> Option<Difference<'a>> {
    let mut at = Difference { number: 0, expected: Token::default(), actual: Token::default() };
    loop {
        at.number += 1;
        at.expected = at.expected.next_in(expected);
        at.actual = at.actual.next_in(actual);
        if at.expected.text != at.actual.text {
            return Some(at);
        }
        if at.expected.text.is_empty() {
            return None;
        }
    }
}

pub(crate) fn count_tokens(text: &str) -> usize {
    text.split_ascii_whitespace().count()
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    fn described(expected: &str, actual: &str) -> Option<String> {
        first_difference(expected, actual).map(|difference| difference.describe())
    }

    #[test]
    fn white_space_is_no_difference() {
        assert_eq!(described("a b\nc\n", " a\tb \r\n\r\nc"), None);
        assert_eq!(described("", "\n"), None);
    }

    #[test]
    fn case_extra_and_missing_tokens_are_differences() {
        assert_eq!(described("a b\n", "a B\n").unwrap(), "token 2: expected `b`, found `B`");
        assert_eq!(described("a b\n", "ab\n").unwrap(), "token 1: expected `a`, found `ab`");
        assert_eq!(
            described("a\n", "a b\n").unwrap(),
            "token 2: expected the end of the output, found `b`"
        );
        assert_eq!(
            described("a\n", "").unwrap(),
            "token 1: expected `a`, found the end of the output"
        );
    }

    #[test]
    fn a_missing_token_is_placed_after_the_last_one() {
        let difference = first_difference("ab  cd\n", " ab\n\n").unwrap();
        assert_eq!(difference.expected, Token { text: "cd", offset: 4 });
        assert_eq!(difference.actual, Token { text: "", offset: 3 });
    }
}
