//! `output: ignore prompts`: an output is compared without the words that are no part of any answer.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::compare::TokenComparison;
use crate::input::quoted;
use crate::lock::lock;

/// A problem with more different words than this makes them up, and a prompt has none of them.
const MOST_WORDS: usize = 50_000;
const LONGEST_WORD: usize = 64;
const MINUS_SIGNS: [char; 2] = ['-', '−'];

/// Said of a wrong output that a person should look at, as one with the prompt `Mark 1:`.
pub(crate) const AMONG_OTHER_NUMBERS: &str = "the answer is there, among other numbers";

pub(crate) struct PromptFilter {
    pub(crate) comparison: TokenComparison,
    /// The words and punctuation of the right answers so far, to any input.
    answer_words: Mutex<HashSet<String>>,
    is_fixed: AtomicBool,
}

/// The bytes of the number that `text` starts with, where `before` is the character before it.
fn number_len(text: &str, before: char) -> Option<usize> {
    let digits = |at: usize| at + text[at..].bytes().take_while(u8::is_ascii_digit).count();
    let after = |at: usize, mark: &[char]| {
        let start = text.len() - text[at..].strip_prefix(mark)?.len();
        Some(digits(start)).filter(|&end| end > start)
    };
    // Between two numbers it is a dash, and after a word or another one it is a full stop.
    let unsigned = text.strip_prefix(MINUS_SIGNS).filter(|_| !before.is_ascii_digit());
    let start = text.len() - unsigned.unwrap_or(text).len();
    let (whole, ends_sentence) = (digits(start), before.is_alphanumeric() || before == '.');
    let fraction = after(whole, &['.']).filter(|_| whole > 0 || !ends_sentence);
    let end = fraction.or((whole > start).then_some(whole))?;
    let exponent = || after(end, &['e', 'E']).or_else(|| after(end + 1, &['-', '+']));
    Some(text[end..].starts_with(['e', 'E']).then(exponent).flatten().unwrap_or(end))
}

/// A terminal's colour code has digits, which are no number.
fn colour_len(text: &str) -> Option<usize> {
    Some(3 + text.strip_prefix("\x1B[")?.find(|c: char| c.is_ascii_alphabetic())?)
}

/// `num1` is one word. Chinese and Japanese have no space before a number.
fn word_len(text: &str, first: char) -> usize {
    let is_inside =
        |c: char| c.is_alphabetic() || c == '_' || (c.is_ascii_digit() && first.is_ascii());
    if first.is_alphabetic() {
        text.find(|c| !is_inside(c)).unwrap_or(text.len())
    } else {
        first.len_utf8()
    }
}

/// Each number, word and mark of punctuation, and whether it is a number.
fn items(text: &str) -> impl Iterator<Item = (&str, bool)> + Clone {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let first = rest.chars().next()?;
        let before = text[..text.len() - rest.len()].chars().next_back().unwrap_or(' ');
        let number = number_len(rest, before);
        let len = number.or_else(|| colour_len(rest)).unwrap_or_else(|| word_len(rest, first));
        let item;
        (item, rest) = rest.split_at(len);
        Some((item, number.is_some() || first.is_numeric() || item.parse::<f64>().is_ok()))
    })
}

impl PromptFilter {
    pub(crate) fn new(comparison: TokenComparison) -> Self {
        Self { comparison, answer_words: Mutex::default(), is_fixed: false.into() }
    }

    fn spelled<'a>(&self, word: &'a str) -> Cow<'a, str> {
        if self.comparison.ignores_case { word.to_ascii_lowercase().into() } else { word.into() }
    }

    fn words_of<'a>(&self, answer: &'a str) -> impl Iterator<Item = Cow<'a, str>> {
        items(answer).filter(|it| !it.1).map(|it| self.spelled(it.0))
    }

    /// From now on, the words of this right answer are no prompt.
    pub(crate) fn learn(&self, answer: &str) {
        if self.is_fixed.load(Relaxed) {
            return;
        }
        let mut known = lock(&self.answer_words);
        for word in self.words_of(answer).filter(|it| it.len() <= LONGEST_WORD) {
            if known.len() < MOST_WORDS && !known.contains(&*word) {
                known.insert(word.into_owned());
            }
        }
    }

    /// Learns no more, so that the last of many programs is judged as the first was.
    pub(crate) fn fix(&self) {
        self.is_fixed.store(true, Relaxed);
    }

    /// Why `actual` is not the `expected` answer, if it is not.
    pub(crate) fn objection(&self, expected: &str, actual: &str) -> Option<String> {
        self.learn(expected);
        self.comparison.first_difference(expected, actual)?;
        let (own, known) =
            (HashSet::<_>::from_iter(self.words_of(expected)), lock(&self.answer_words));
        let is_own = |item: &(&str, bool)| item.1 || own.contains(&self.spelled(item.0));
        // "Not prime" denies what `not prime` does, but "no of items" is no `NO`.
        let is_known = |word: &str| {
            known.contains(&*self.spelled(word)) || known.contains(&word.to_lowercase())
        };
        let mut follows_prompt = false;
        let kept = items(actual).filter(move |it| {
            let ends_prompt = follows_prompt && [":", "?"].contains(&it.0);
            follows_prompt = !is_own(it) && !is_known(it.0);
            !follows_prompt && !ends_prompt
        });
        let (mut wanted, mut found) = (items(expected), kept.clone());
        let (right, wrong) = loop {
            match (wanted.next(), found.next()) {
                (None, None) => return None,
                (Some(right), Some(own)) if self.comparison.matches(right.0, own.0) => {}
                parting => break parting,
            }
        };
        let cause = match wrong {
            Some(word) if !is_own(&word) => ", which is in the answer to another input".to_owned(),
            _ if self.is_among_numbers(expected, kept) => format!("; {AMONG_OTHER_NUMBERS}"),
            _ => String::new(),
        };
        let [right, wrong] = [right, wrong]
            .map(|item| item.map_or("the end of the output".to_owned(), |it| quoted(it.0)));
        Some(format!("with prompts left out, expected {right}, found {wrong}{cause}"))
    }

    /// Whether leaving out some numbers of `found` gives the answer.
    fn is_among_numbers<'a>(
        &self,
        expected: &str,
        mut found: impl Iterator<Item = (&'a str, bool)>,
    ) -> bool {
        let mut wanted = items(expected).peekable();
        found.all(|(own, is_number)| {
            wanted.next_if(|right| self.comparison.matches(right.0, own)).is_some() || is_number
        }) && wanted.peek().is_none()
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    fn objection(expected: &str, actual: &str) -> Option<String> {
        let filter = PromptFilter::new(TokenComparison::EXACT);
        ["YES", "NO", "not prime", "#"].into_iter().for_each(|it| filter.learn(it));
        filter.objection(expected, actual)
    }

    #[test]
    fn words_and_punctuation_of_no_answer_are_dropped() {
        for (expected, actual) in [
            ("5", "Enter n: The sum is 5."),
            ("5", "Enter num1:Sum=5!"),
            ("5", "Résultat... - 5 €"),
            ("5", "Wait...5"),
            ("-5", "Sum:-5."),
            ("2.5 3", "[2.5, 3]"),
            ("1e-7", "x = 1e-7 each"),
            ("3 4", "3-4"),
            ("YES", "Enter no of items: YES"),
            ("Case 1: 7", "Enter n (any): Case 1: 7"),
            ("6", "总和是6。"),
            ("-4", "\x1B[92mSum -4\x1B[0m"),
            ("", "Bye"),
        ] {
            assert_eq!(objection(expected, actual), None, "{actual}");
        }
    }

    #[test]
    fn a_number_keeps_its_sign_and_point_and_one_too_many_is_wrong() {
        for (expected, actual) in [
            ("5", "The sum is -5"),
            ("5", "The sum is −5"),
            ("5", "Sum-5"),
            ("-5", "The sum is 5"),
            ("5", "It is .5"),
            ("5", "It is -.5"),
            ("5", "5.0"),
            ("5", "5e3"),
            ("5", "5e+3"),
            ("5 0", "5.0"),
            ("5", "Number 1: 5"),
            ("5", "5 5"),
            ("5", "5 nan"),
            ("5 6", "6 5"),
            ("5", "five"),
        ] {
            assert!(objection(expected, actual).is_some(), "{actual}");
        }
    }

    #[test]
    fn an_answer_among_other_numbers_is_wrong_and_said_to_be_there() {
        let is_there = |actual| objection("5 6", actual).unwrap().ends_with(AMONG_OTHER_NUMBERS);
        let outputs = ["Mark 1: 5 6", "5, of 2 marks: 6. Bye 4 now", "1 6 5", "1 5", "1 5 6 NO"];
        assert_eq!(outputs.map(is_there), [true, true, false, false, false]);
    }

    #[test]
    fn a_word_of_another_answer_is_no_prompt() {
        for (expected, actual) in [
            ("YES", "YES NO"),
            ("NO", "YES/NO"),
            ("YES", "YES YES"),
            ("prime", "not prime"),
            ("prime", "Not prime"),
            ("..", ".#."),
        ] {
            assert!(objection(expected, actual).is_some(), "{actual}");
        }
        assert_eq!(
            objection("YES", "Answer: YES or NO").unwrap(),
            "with prompts left out, expected the end of the output, found `NO`, which is in the answer to another input"
        );
    }

    #[test]
    fn letter_case_and_a_tolerance_still_apply() {
        let filter = PromptFilter::new(TokenComparison {
            ignores_case: true,
            absolute_error: Some(0.01),
            ..TokenComparison::EXACT
        });
        assert_eq!(filter.objection("YES 0.5", "Well: yes, 0.501."), None);
        assert!(filter.objection("NO", "No, or rather yes").is_some());
    }

    #[test]
    fn once_it_is_fixed_it_learns_nothing() {
        let filter = PromptFilter::new(TokenComparison::EXACT);
        filter.fix();
        assert_eq!(filter.objection("NO", "NO"), None);
        assert_eq!(filter.objection("YES", "YES NO"), None);
    }
}
