//! Spellings that could mean two things, as far as that shows in the tokens of one line.

use std::ops::Range;

use super::alphabet::{letters, separators};
use super::token::{Kind, Token, Tokens};
use crate::notation::fault::{Choice, Fault, ambiguous};

/// The highest exponent that statements give ten.
const HIGHEST_EXPONENT: u8 = 18;

/// `text` is the whole description.
pub(super) fn refuse(text: &str, tokens: Tokens<'_>) -> Result<(), Fault> {
    let is_set_start = |at: usize| at > 0 && tokens[at - 1].is("in") && tokens[at].is("{");
    let mut depth_in_set = 0;
    let in_set: Vec<bool> = (0..tokens.len())
        .map(|at| {
            if depth_in_set > 0 || is_set_start(at) {
                depth_in_set += tokens[at].nesting();
            }
            depth_in_set > 0
        })
        .collect();
    let places = |is_in_set: bool| {
        (0..tokens.len()).filter(|&at| in_set[at] == is_in_set).collect::<Vec<_>>()
    };
    tokens
        .iter()
        .filter(|it| it.kind == Kind::Alphabet)
        .try_for_each(|&it| separated_letters(text, it))?;
    spaced_members(text, tokens, &places(true))?;
    lost_exponents(text, tokens, &places(false))?;
    tokens.windows(2).try_for_each(|two| point_before_power(text, two[0], two[1]))
}

fn with<'a>(
    spans: &'a [Range<usize>],
    new: &'a str,
) -> impl Iterator<Item = (Range<usize>, String)> + 'a {
    spans.iter().map(move |span| (span.clone(), new.to_owned()))
}

/// `[a-z,A-Z]`, `[L R]`.
fn separated_letters(text: &str, token: Token<'_>) -> Result<(), Fault> {
    // One that is refused anyway gets that reason.
    letters(token)?;
    let spans: Vec<_> =
        separators(token).iter().map(|at| token.at + at..token.at + at + 1).collect();
    let Some(first) = spans.first() else { return Ok(()) };
    let mark = match &text[first.clone()] {
        " " => "the space".to_owned(),
        mark => format!("`{mark}`"),
    };
    let escapes = spans.iter().map(|span| (span.start..span.start, "\\".to_owned()));
    let choices =
        [Choice::new("a separator", with(&spans, "")), Choice::former("a letter", escapes)];
    ambiguous(
        text,
        first.start,
        format!("is {mark} a letter, or does it only part the letters?"),
        choices,
    )
}

/// `{100 200 500}`. A group such as `000` can be no member, so `{1 000, 2 000}` is clear.
fn spaced_members(text: &str, tokens: Tokens<'_>, places: &[usize]) -> Result<(), Fault> {
    let is_short = |token: &Token<'_>| token.kind == Kind::Number && token.text.len() <= 3;
    let gap = |&at: &usize| {
        let (before, group) = (&tokens[at - 1], &tokens[at]);
        let is_group = is_short(before) && is_short(group) && group.text.len() == 3;
        Some(before.end()..group.at).filter(|gap| is_group && text[gap.clone()].trim().is_empty())
    };
    let gaps: Vec<_> = places.iter().filter_map(gap).collect();
    if gaps.is_empty() || gaps.iter().any(|gap| text[gap.end..].starts_with('0')) {
        return Ok(());
    }
    let choices =
        [Choice::new("several", with(&gaps, ", ")), Choice::former("one", with(&gaps, "_"))];
    ambiguous(text, gaps[0].end, "are these several numbers, or the groups of one?", choices)
}

/// `10-6`, which is how a browser copies 10^-6.
fn lost_exponents(text: &str, tokens: Tokens<'_>, places: &[usize]) -> Result<(), Fault> {
    let minus = |&at: &usize| {
        let [ten, minus, exponent, ..] = tokens[at..] else { return None };
        let is_power = ten.text == "10"
            && minus.is("-")
            && exponent.text.parse().is_ok_and(|it: u8| (1..=HIGHEST_EXPONENT).contains(&it))
            && (ten.end(), minus.end()) == (minus.at, exponent.at);
        let is_exponent = tokens[..at].iter().rfind(|it| !it.is("{")).is_some_and(|it| it.is("^"));
        (is_power && !is_exponent).then(|| minus.at..minus.end())
    };
    let signs: Vec<_> = places.iter().filter_map(minus).collect();
    let Some(first) = signs.first() else { return Ok(()) };
    let choices = [
        Choice::new("a power", with(&signs, "^-")),
        Choice::former("a difference", with(&signs, " - ")),
    ];
    ambiguous(
        text,
        first.start - 2,
        "is this a power of ten that has lost its `^`, or a difference?",
        choices,
    )
}

/// `3.2^20`, where the point may be a statement's sign for a product.
fn point_before_power(text: &str, number: Token<'_>, next: Token<'_>) -> Result<(), Fault> {
    let is_power = number.kind == Kind::Number && (next.is("^") || next.kind == Kind::Superscript);
    let Some(multiple) = number.text.strip_suffix(".2").filter(|&it| is_power && it != "0") else {
        return Ok(());
    };
    let change = |new: String| [(number.at..number.end(), new)];
    let choices = [
        Choice::new("a multiple", change(format!("{multiple}·2"))),
        Choice::former("a decimal", change(format!("({})", number.text))),
    ];
    ambiguous(text, number.at, "is this a multiple of a power of 2, or a decimal's power?", choices)
}
