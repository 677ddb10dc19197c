//! Parts of any text, indented, escaped and cut to fit a screen.

use unicode_width::UnicodeWidthStr;

use super::style::BAD;
use crate::input::{counted, cut, cut_start, visible};
use crate::problem::compare::OutputToken;

const HEAD_LINES: usize = 24;
/// Of an answer that a checker has judged.
const START_LINES: usize = 4;
/// The lines shown on each side of a marked one.
const CONTEXT_LINES: usize = 3;
const LINE_CHARS: usize = 76;
const PAGE_LINE_CHARS: usize = 200;
const NOTHING: &str = "  (nothing)\n";

pub(super) fn head(text: &str) -> String {
    if text.is_empty() { NOTHING.to_owned() } else { first_lines(text, HEAD_LINES) }
}

/// The start of a text of any length, for a page. What it gives, it gives back unchanged.
pub(super) fn plain_head(text: &str) -> String {
    let total = text.lines().count();
    let shown = if total > HEAD_LINES + 1 { HEAD_LINES } else { total };
    let lines = text.lines().take(shown).map(|it| cut(&it.replace('\t', "    "), PAGE_LINE_CHARS));
    let rest = (total > shown).then(|| format!("… {}", counted(total - shown, "more line")));
    Vec::from_iter(lines.chain(rest)).join("\n")
}

pub(super) fn start(text: &str) -> String {
    if text.is_empty() { NOTHING.to_owned() } else { first_lines(text, START_LINES) }
}

/// One line, with its middle left out where it is too long: a message starts with the file and
/// ends with the cause, or the other way round.
pub(crate) fn ends(line: &str) -> String {
    let characters: Vec<char> = visible(line.replace('\t', "    ").trim_end()).chars().collect();
    match characters.len().checked_sub(LINE_CHARS) {
        None | Some(0) => characters.into_iter().collect(),
        Some(excess) => {
            let (start, rest) = characters.split_at(LINE_CHARS * 3 / 5);
            start.iter().chain(&['…']).chain(&rest[excess + 1..]).collect()
        }
    }
}

/// The lines near `token`, which is underlined.
pub(super) fn around(text: &str, token: OutputToken<'_>) -> String {
    if text.trim_ascii().is_empty() {
        return NOTHING.to_owned();
    }
    let (before, after) = text.split_at(token.offset);
    let (earlier, left) = before.split_at(before.rfind('\n').map_or(0, |end| end + 1));
    let (right, later) = after.split_once('\n').unwrap_or((after, ""));

    let skipped = earlier.lines().count().saturating_sub(CONTEXT_LINES);
    let mut excerpt = omitted(skipped, "earlier line");
    excerpt.extend(earlier.lines().skip(skipped).map(shown));

    let left = cut_start(left, LINE_CHARS / 2 - 2);
    let room = LINE_CHARS.saturating_sub(left.width()).max(LINE_CHARS / 2);
    let right = cut(right.trim_end_matches('\r'), room);
    let indent = " ".repeat(left.width());
    let marks = "^".repeat(cut(token.text, room).width().max(1));
    excerpt += &format!("  {left}{right}\n  {indent}{BAD}{marks}{BAD:#}\n");
    excerpt + &first_lines(later, CONTEXT_LINES)
}

pub(super) fn first_lines(text: &str, most: usize) -> String {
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
