//! What `stress` and `check` found, for people.

use super::excerpt::{self, around, head};
use super::style::{BAD, GOOD, section, visible_lines};
use super::{Conclusion, Details, Report, Shown};
use crate::input::{counted, visible};
use crate::problem::compare::count_tokens;
use crate::shrink::Ending;

/// A small case's report fits this screen, with a line left for the prompt.
const SCREEN_COLUMNS: usize = 80;
const SCREEN_ROWS: usize = 23;
/// An explanation is given this many lines even where that overfills the screen, and never more
/// than the second number.
const EXPLANATION_LINES: std::ops::RangeInclusive<usize> = 1..=8;

pub(crate) fn render(report: &Report) -> String {
    let (verdict, headline) = (report.totals.verdict.name(), visible(&report.headline));
    let notes = |prefix: &str| -> String {
        report.notes.iter().map(|note| format!("{prefix}{}\n", visible_lines(note))).collect()
    };
    let Some(details) = &report.details else {
        return format!("{GOOD}{verdict}:{GOOD:#} {headline}\n{}", notes("    "));
    };
    let before = match report.totals.verdict {
        Conclusion::CompileError => format!("{}\n", visible_lines(&details.stderr)),
        _ => opening(details) + &standard_error(details) + &smaller(details),
    };
    let replay =
        details.shown.replay.as_ref().map(|replay| section("replay", &format!("  {replay}\n")));
    let after = format!(
        "{}{}{BAD}{verdict}:{BAD:#} {headline}\n",
        replay.unwrap_or_default(),
        notes("note: ")
    );

    let Some(explanation) = &details.explanation else { return before + &after };
    let room = SCREEN_ROWS.saturating_sub(rows(&before) + rows(&after) + 1);
    let mut choices = EXPLANATION_LINES.rev().map(|lines| excerpt::first_lines(explanation, lines));
    let shortest = choices.next_back().unwrap_or_default();
    before + &section("why", &choices.find(|it| rows(it) <= room).unwrap_or(shortest)) + &after
}

/// How a report starts: the input and the two answers, to which the checked build adds nothing.
pub(crate) fn opening(details: &Details) -> String {
    input(
        details,
        if details.shown.shrinking.is_some() {
            "input (cut here; --save FILE writes it whole)"
        } else {
            "input (cut here)"
        },
    ) + &outputs(details)
}

pub(crate) fn disagreement(subject: &str, details: &Details) -> String {
    let (input, why) = (input(details, "input (cut here)"), visible_lines(&details.reason));
    format!("{input}{}{}{BAD}{subject}:{BAD:#} {why}\n", outputs(details), standard_error(details))
}

/// How many rows of the screen a text takes.
fn rows(text: &str) -> usize {
    let plain = anstream::adapter::strip_str(text).to_string();
    plain.lines().map(|line| line.chars().count().div_ceil(SCREEN_COLUMNS).max(1)).sum()
}

/// Where the input came from, and the input, under `cut_title` if it does not fit.
fn input(Details { input, shown, .. }: &Details, cut_title: &str) -> String {
    let Some(input) = input else { return String::new() };
    let (tokens, bytes) = (count_tokens(input), input.len());
    let size = match shown.shrinking {
        Some((before, ..)) if tokens < before => {
            format!("shrunk from {before} to {}", counted(tokens, "token"))
        }
        Some((_, before, _)) if bytes < before => {
            format!("shrunk from {before} to {}", counted(bytes, "byte"))
        }
        _ => format!("it has {}", counted(tokens, "token")),
    };
    let ending = match shown.shrinking {
        Some((.., Ending::OutOfTime)) => "; shrinking ran out of time, and this is the best so far",
        Some((.., Ending::Interrupted)) => {
            "; shrinking was interrupted, and this is the best so far"
        }
        _ => "",
    };
    let input = head(input);
    let title = if input.contains('…') { cut_title } else { "input" };
    format!("found {}\n{size}{ending}\n{}", shown.found_in, section(title, &input))
}

/// The two answers, where they say something.
fn outputs(Details { expected, actual, dialogue, shown, .. }: &Details) -> String {
    match (dialogue, actual.as_ref().filter(|_| shown.is_wrong_answer)) {
        (Some(lines), _) => {
            section("dialogue (< the interactor, > the program)", &excerpt::head(lines))
        }
        (None, Some(actual)) => compared(expected.as_deref(), actual, shown),
        (None, None) => String::new(),
    }
}

fn standard_error(Details { stderr, .. }: &Details) -> String {
    if stderr.trim().is_empty() {
        return String::new();
    }
    let lines = stderr.lines().map(|line| format!("  {}\n", excerpt::ends(line)));
    section("standard error", &lines.collect::<String>())
}

fn compared(expected: Option<&str>, actual: &str, shown: &Shown) -> String {
    let Some(expected) = expected else { return section("actual", &excerpt::start(actual)) };
    let (expected, actual) =
        match shown.comparison.and_then(|it| it.first_difference(expected, actual)) {
            Some(at) => (around(expected, at.expected), around(actual, at.actual)),
            None => (excerpt::start(expected), excerpt::start(actual)),
        };
    section("expected", &expected) + &section("actual", &actual)
}

/// The failing input that is only a guess.
fn smaller(Details { input, smaller, shown, .. }: &Details) -> String {
    let Some(smaller) = smaller else { return String::new() };
    let title = if input.is_some() { "a smaller input" } else { "input" };
    let outputs = shown
        .smaller_outputs
        .as_ref()
        .map(|(expected, actual)| compared(Some(expected), actual, shown));
    section(&format!("{title} (a guess: check it against the statement)"), &head(smaller))
        + &outputs.unwrap_or_default()
}
