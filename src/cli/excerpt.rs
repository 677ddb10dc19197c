//! Parts of any text, indented, escaped and cut to fit a screen.

use super::terminal::BAD;
use crate::input::{counted, cut, visible};
use crate::problem::compare::Token;

const HEAD_LINES: usize = 24;
const TAIL_LINES: usize = 10;
/// The lines shown on each side of a marked one.
const CONTEXT_LINES: usize = 3;
const LINE_CHARS: usize = 120;
const NOTHING: &str = "  (nothing)\n";

pub(super) fn head(text: &str) -> String {
    if text.is_empty() { NOTHING.to_owned() } else { first_lines(text, HEAD_LINES) }
}

pub(super) fn tail(text: &str) -> String {
    let lines: Vec<&str> = text.lines().collect();
    let skipped = lines.len().saturating_sub(TAIL_LINES);
    let mark = if skipped > 0 { "  …\n" } else { "" };
    mark.to_owned() + &lines[skipped..].iter().map(|line| shown(line)).collect::<String>()
}

/// The lines near `token`, which is underlined.
pub(super) fn around(text: &str, token: Token<'_>) -> String {
    if text.trim_ascii().is_empty() {
        return NOTHING.to_owned();
    }
    let (before, after) = text.split_at(token.offset);
    let (earlier, left) = before.split_at(before.rfind('\n').map_or(0, |end| end + 1));
    let (right, later) = after.split_once('\n').unwrap_or((after, ""));

    let skipped = earlier.lines().count().saturating_sub(CONTEXT_LINES);
    let mut excerpt = omitted(skipped, "earlier line");
    excerpt.extend(earlier.lines().skip(skipped).map(shown));

    let left = match left.char_indices().nth_back(LINE_CHARS / 2) {
        Some((start, _)) => format!("…{}", visible(&left[start..])),
        None => visible(left),
    };
    let right = cut(right.trim_end_matches('\r'), LINE_CHARS / 2);
    let indent = " ".repeat(left.chars().count());
    let marks = "^".repeat(cut(token.text, LINE_CHARS / 2).chars().count().max(1));
    excerpt += &format!("  {left}{right}\n  {indent}{BAD}{marks}{BAD:#}\n");
    excerpt + &first_lines(later, CONTEXT_LINES)
}

fn first_lines(text: &str, most: usize) -> String {
    let mut lines = text.lines();
    let first: String = lines.by_ref().take(most).map(shown).collect();
    first + &omitted(lines.count(), "more line")
}

fn omitted(count: usize, noun: &str) -> String {
    if count == 0 { String::new() } else { format!("  … {}\n", counted(count, noun)) }
}

fn shown(line: &str) -> String {
    if line.is_empty() { "\n".to_owned() } else { format!("  {}\n", cut(line, LINE_CHARS)) }
}
