//! Two answers, token by token.

use crate::input::{cut, quoted};

/// A message shows only a token's start, so where more than this is alike, it starts further on.
const ALIKE_BYTES: usize = 24;

/// When two tokens count as the same.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct TokenComparison {
    pub(crate) ignores_case: bool,
    /// The white space around the tokens must be the same too.
    pub(crate) minds_spaces: bool,
    /// It is made through a `PromptFilter`.
    pub(crate) ignores_prompts: bool,
    /// A number passes within either error.
    pub(crate) absolute_error: Option<f64>,
    pub(crate) relative_error: Option<f64>,
}

/// The first token at which two answers part.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Difference<'a> {
    /// From 1.
    number: usize,
    /// How many characters of both tokens are alike, and left out.
    skipped: usize,
    pub(crate) expected: OutputToken<'a>,
    pub(crate) actual: OutputToken<'a>,
}

/// A token and where it starts. It is empty at the end of its text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct OutputToken<'a> {
    pub(crate) text: &'a str,
    pub(crate) offset: usize,
}

impl<'a> OutputToken<'a> {
    fn next_in(self, whole: &'a str) -> Self {
        let end = self.offset + self.text.len();
        let rest = whole[end..].trim_start_matches(is_space);
        match rest.split(is_space).next().filter(|text| !text.is_empty()) {
            Some(text) => Self { text, offset: whole.len() - rest.len() },
            None => Self { text: "", offset: end },
        }
    }

    fn skip(self, bytes: usize) -> Self {
        Self { text: &self.text[bytes..], offset: self.offset + bytes }
    }
}

impl Difference<'_> {
    /// Without the start that two long tokens share.
    fn narrowed(self) -> Self {
        let pairs = self.expected.text.chars().zip(self.actual.text.chars());
        let alike = pairs.take_while(|(a, b)| a == b);
        let (skipped, bytes) = (alike.clone().count(), alike.map(|it| it.0.len_utf8()).sum());
        if bytes <= ALIKE_BYTES {
            return self;
        }
        Self {
            skipped,
            expected: self.expected.skip(bytes),
            actual: self.actual.skip(bytes),
            ..self
        }
    }

    fn describe(&self) -> String {
        let (place, end) = match self.skipped {
            0 => (String::new(), "the end of the output"),
            count => (format!(", character {}", count + 1), "the end of the token"),
        };
        let [expected, actual] = [self.expected.text, self.actual.text]
            .map(|text| if text.is_empty() { end.to_owned() } else { quoted(text) });
        let is_marked = self.actual.text.starts_with('\u{FEFF}');
        let cause = if is_marked { "; the output starts with a byte order mark (BOM)" } else { "" };
        format!("token {}{place}: expected {expected}, found {actual}{cause}", self.number)
    }
}

impl TokenComparison {
    pub(crate) const EXACT: Self = Self {
        ignores_case: false,
        minds_spaces: false,
        ignores_prompts: false,
        absolute_error: None,
        relative_error: None,
    };

    /// Why `actual` is not the `expected` answer, if it is not.
    pub(crate) fn objection(self, expected: &str, actual: &str) -> Option<String> {
        let of_tokens = self.first_difference(expected, actual).map(|it| it.describe());
        of_tokens.or_else(|| self.minds_spaces.then(|| other_spaces(expected, actual))?)
    }

    pub(crate) fn first_difference<'a>(
        self,
        expected: &'a str,
        actual: &'a str,
    ) -> Option<Difference<'a>> {
        let mut at = Difference {
            number: 0,
            skipped: 0,
            expected: OutputToken::default(),
            actual: OutputToken::default(),
        };
        loop {
            at.number += 1;
            at.expected = at.expected.next_in(expected);
            at.actual = at.actual.next_in(actual);
            if !self.matches(at.expected.text, at.actual.text) {
                return Some(at.narrowed());
            }
            if at.expected.text.is_empty() {
                return None;
            }
        }
    }

    /// The `output` setting under which two answers that differ would be the same, if there is one.
    pub(crate) fn setting_that_accepts(self, expected: &str, actual: &str) -> Option<&'static str> {
        let Difference { expected: right, actual: found, .. } =
            self.first_difference(expected, actual)?;
        let error = Some(1e-6).filter(|_| [right, found].iter().any(|it| it.text.contains('.')));
        let close = Self { absolute_error: error, relative_error: error, ..self };
        let settings = [(Self { ignores_case: true, ..self }, "any case"), (close, "within 1e-6")];
        settings
            .into_iter()
            .find(|(it, _)| it.first_difference(expected, actual).is_none())
            .map(|it| it.1)
    }

    pub(super) fn matches(self, expected: &str, actual: &str) -> bool {
        if (self.absolute_error.is_some() || self.relative_error.is_some())
            && let (Ok(right), Ok(found)) = (expected.parse::<f64>(), actual.parse::<f64>())
            // `INF`, or an integer of hundreds of digits, is compared as text.
            && right.is_finite()
        {
            let allowed = (self.absolute_error.unwrap_or(0.0))
                .max(self.relative_error.unwrap_or(0.0) * right.abs());
            // Parsing rounds, which must not fail an answer that is exactly at the limit.
            let rounding = f64::EPSILON * right.abs().max(allowed);
            return (found - right).abs() <= allowed + rounding;
        }
        expected == actual || (self.ignores_case && expected.eq_ignore_ascii_case(actual))
    }
}

/// Judges take a vertical tab for white space, and Rust does not.
fn is_space(character: char) -> bool {
    character.is_ascii_whitespace() || character == '\x0B'
}

/// Where two answers with as many tokens differ in their white space, if they do.
fn other_spaces(expected: &str, actual: &str) -> Option<String> {
    let gaps = |text| {
        let mut token = OutputToken::default();
        std::iter::from_fn(move || {
            let rest = str::get(text, token.offset + token.text.len()..)?;
            token = token.next_in(text);
            Some(&rest[..rest.len() - rest.trim_start_matches(is_space).len()])
        })
    };
    let pairs = gaps(expected).zip(gaps(actual)).take(count_tokens(expected) + 1);
    let (tokens, (right, found)) = pairs.enumerate().find(|(_, (right, found))| right != found)?;
    let place =
        if tokens == 0 { "at the start".to_owned() } else { format!("after token {tokens}") };
    let [right, found] = [right, found].map(|it| cut(&format!("{it:?}"), 40));
    Some(format!("white space {place}: expected {right}, found {found}"))
}

pub(crate) fn count_tokens(text: &str) -> usize {
    text.split_ascii_whitespace().count()
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    fn described(expected: &str, actual: &str) -> Option<String> {
        TokenComparison::EXACT.objection(expected, actual)
    }

    #[test]
    fn white_space_is_no_difference() {
        assert_eq!(described("a b\nc\n", " a\tb \r\n\r\nc"), None);
        assert_eq!(described("", "\n"), None);
    }

    #[test]
    fn white_space_is_a_difference_where_it_is_minded() {
        let strict = TokenComparison { minds_spaces: true, ..TokenComparison::EXACT };
        assert_eq!(strict.objection("a b\n", "a b\n"), None);
        for (actual, place) in
            [(" a b\n", "at the start"), ("a\nb\n", "token 1"), ("a b", "token 2")]
        {
            assert!(strict.objection("a b\n", actual).unwrap().contains(place), "{actual:?}");
        }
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
    fn a_number_passes_within_either_error_and_any_other_token_is_text() {
        let within = TokenComparison {
            ignores_case: true,
            absolute_error: Some(1e-3),
            relative_error: Some(1e-3),
            ..TokenComparison::EXACT
        };
        for (expected, actual) in [
            ("0.5", "0.501"),
            ("2000", "2.002e3"),
            ("0", "-0.0"),
            ("No", "NO"),
            ("INF", "inf"),
            ("nan", "nan"),
        ] {
            assert_eq!(within.objection(expected, actual), None);
        }
        for (expected, actual) in [
            ("0.5", "0.5011"),
            ("2000", "2003"),
            ("1", "nan"),
            ("inf", "1e999"),
            ("inf", "infinity"),
        ] {
            assert!(within.objection(expected, actual).is_some(), "{expected} {actual}");
        }
    }

    #[test]
    fn long_tokens_are_shown_from_where_they_part() {
        let start = "é".repeat(40);
        assert_eq!(
            described(&format!("{start}ab"), &format!("{start}cb")).unwrap(),
            "token 1, character 41: expected `ab`, found `cb`"
        );
        assert_eq!(
            described(&start, &format!("{start}0 1")).unwrap(),
            "token 1, character 41: expected the end of the token, found `0`"
        );
    }

    #[test]
    fn a_missing_token_is_placed_after_the_last_one() {
        let difference = TokenComparison::EXACT.first_difference("ab  cd\n", " ab\n\n").unwrap();
        assert_eq!(difference.expected, OutputToken { text: "cd", offset: 4 });
        assert_eq!(difference.actual, OutputToken { text: "", offset: 3 });
    }
}
