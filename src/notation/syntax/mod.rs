//! A description as it was written: layout lines, rules and settings, with no name looked up yet.

mod alphabet;
mod ambiguity;
mod layout;
mod listed_array;
mod phrase;
mod rule;
mod structure;
mod template;
mod term;
mod token;

use std::collections::HashMap;
use std::iter::Peekable;
use std::vec::IntoIter;

pub(super) use layout::{Count, Entry, EntryShape, Layout};
pub(super) use rule::{Chain, Claim, Statement, rises};
pub(super) use term::{Form, Term};
#[cfg(feature = "statement")]
pub(crate) use token::is_reserved;
use token::{Kind, MAX_DEPTH, QUOTES, Token, Tokens, is_space, needed, takes, tokenize};
use winnow::Parser;

use super::fault::{Fault, fault};

#[derive(Clone, Debug, Default)]
pub(crate) struct Document {
    pub(super) text: String,
    /// For each layout line, by where it starts: where its text ends, before any comment.
    pub(super) line_ends: HashMap<usize, usize>,
    pub(super) layout: Vec<Layout>,
    pub(super) statements: Vec<Statement>,
    pub(super) settings: Vec<Setting>,
    /// Each `//` that could be a division, with the names that would then follow it.
    pub(super) doubtful_comments: Vec<(usize, Vec<String>)>,
    /// Each number such as `2e-1`, which a field named `e` would make a difference.
    pub(super) doubtful_numbers: Vec<usize>,
    /// A line such as `prime p` was taken for a rule, and not for two fields.
    pub(super) has_two_way_line: bool,
}

/// A `key: value` line. What it means is not the format's business.
#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub(crate) key: String,
    pub(crate) value: String,
    pub(crate) key_at: usize,
    pub(crate) value_at: usize,
}

/// A layout line that is not yet in its block.
struct Loose<'a> {
    indent: &'a str,
    at: usize,
    layout: Layout,
}

/// It starts a line of a draft that the user must still answer.
pub(crate) const OPEN_QUESTION: char = '?';

pub(super) const COMMENT_OR_DIVISION: &str =
    "is this a comment or a division? Divide with `/`, or put the comment on a line of its own";

/// What a line such as `prime p` is taken for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum TwoWayLines {
    Rules,
    Fields,
}

pub(super) fn parse(text: &str, two_way: TwoWayLines) -> Result<Document, Fault> {
    let (mut document, mut lines) =
        (Document { text: text.to_owned(), ..Document::default() }, Vec::<Loose<'_>>::new());
    let mut next = 0;
    for line in text.split(['\n', '\r']) {
        let (start, code) = (next, line.trim_start_matches(is_space));
        let indent = &line[..line.len() - code.len()];
        next += line.len() + 1;
        if code.is_empty() || code.starts_with('#') || code.starts_with("//") {
            continue;
        }
        if code.starts_with(OPEN_QUESTION) {
            let hint = "add the rule that it asks for, if any, and delete this line";
            return fault(start + indent.len(), format!("this is an open question; {hint}"));
        }
        if let Some(setting) = setting(code, start + indent.len()) {
            document.settings.push(setting);
            continue;
        }
        (document.add_line(line, start, indent, two_way, &mut lines))
            .map_err(|fault| phrase::with_spelling(fault, line))?;
    }
    document.layout = arrange(&mut lines.into_iter().peekable(), None, 0)?;
    if document.layout.is_empty() {
        return fault(0, "no line describes the input; start with one such as `n (1 ≤ n ≤ 100)`");
    }
    Ok(document)
}

fn finish(input: Tokens<'_>) -> Result<(), Fault> {
    if input[0].kind == Kind::End { Ok(()) } else { input[0].unexpected("the end of the line") }
}

fn setting(code: &str, at: usize) -> Option<Setting> {
    let (key, rest) = subtask(code).or(code.split_once(':'))?;
    let key = key.trim_end_matches(is_space);
    if key.is_empty() || !key.chars().all(|c| c.is_ascii_alphabetic() || "-_".contains(c)) {
        return None;
    }
    let value = rest.trim_start_matches(is_space);
    let value_at = at + code.len() - value.len();
    let value = without_comment(value).trim_end_matches(is_space).to_owned();
    Some(Setting { key: key.to_owned(), value, key_at: at, value_at })
}

/// The two parts of `subtask NAME (POINTS): RULES`. A field of that name may count lines or blocks.
fn subtask(code: &str) -> Option<(&str, &str)> {
    let (key, rest) = code
        .split_at_checked("subtask".len())
        .filter(|it| it.0 == "subtask" && it.1.starts_with(is_space))?;
    let head = rest.split_once(':')?.0.trim_matches(is_space);
    let (name, after) = head.split_at(
        head.find(|c: char| !c.is_alphanumeric() && !"_-".contains(c)).unwrap_or(head.len()),
    );
    let after = after.trim_start_matches(is_space);
    let has_points = after.starts_with('(') && after.ends_with(')');
    let is_layout =
        ["lines", "times", "tests"].iter().any(|it| name.ends_with(it)) || name.starts_with('-');
    (!name.is_empty() && (has_points && !name.starts_with('-') || after.is_empty() && !is_layout))
        .then_some((key, rest))
}

fn without_comment(value: &str) -> &str {
    let mut closing = None;
    for (at, character) in value.char_indices() {
        closing = match closing {
            Some(close) => Some(close).filter(|&close| close != character),
            None if value[at..].starts_with("//") => return &value[..at],
            None => (QUOTES.iter().chain(&[('[', ']')]))
                .find(|&&(open, close)| {
                    open == character && value[at..].chars().skip(1).any(|c| c == close)
                })
                .map(|&(_, close)| close),
        };
    }
    value
}

/// The tokens that no bracket encloses.
fn outermost<'a>(tokens: Tokens<'a>) -> impl Iterator<Item = &'a Token<'a>> {
    let mut depth = 0;
    tokens.iter().filter(move |token| {
        depth += token.nesting();
        depth == 0 && token.nesting() == 0
    })
}

fn is_rule_line(tokens: Tokens<'_>) -> bool {
    let is_telling = |token: &&Token<'_>| {
        token.is_any(&term::RELATIONS) || token.is_any(&token::RULE_WORDS) || token.is(":")
    };
    outermost(tokens).find(is_telling).is_some_and(|token| !token.is(":"))
}

/// Rules in parentheses, on a line of their own.
fn is_enclosed(tokens: Tokens<'_>) -> bool {
    tokens[0].is("(") && outermost(tokens).all(|token| token.kind == Kind::End)
}

impl Document {
    /// Adds rules that stand apart from any layout, as a last line.
    pub(super) fn add_rules(&mut self, rules: &str) -> Result<(), Fault> {
        let start = self.text.len() + 1;
        self.text.extend(["\n", rules]);
        let tokens = tokenize(rules, start)?.0;
        ambiguity::refuse(&self.text, &tokens)?;
        let mut input = &tokens[..];
        self.statements.extend(rule::statements(&mut input, None)?);
        finish(input)
    }

    /// Reads a line of layout or rules, which starts at byte `start`.
    fn add_line<'a>(
        &mut self,
        line: &str,
        start: usize,
        indent: &'a str,
        two_way: TwoWayLines,
        lines: &mut Vec<Loose<'a>>,
    ) -> Result<(), Fault> {
        let (tokens, comment) = tokenize(line, start)?;
        self.note_doubts(&tokens, comment)?;
        ambiguity::refuse(&self.text, &tokens)?;
        let mut input = &tokens[..];
        if input[0].kind == Kind::End {
            return Ok(());
        }
        let is_structure = two_way == TwoWayLines::Rules
            && !is_rule_line(&tokens)
            && structure::ahead(&tokens).is_some();
        self.has_two_way_line |= is_structure;
        if is_structure || is_rule_line(&tokens) {
            let above = lines.last().map(|line| line.at);
            self.statements.extend(rule::statements(&mut input, above)?);
        } else {
            if !is_enclosed(&tokens) {
                self.line_ends.insert(input[0].at, tokens[tokens.len() - 2].end());
                lines.push(Loose { indent, at: input[0].at, layout: layout::layout(&mut input)? });
            }
            while takes(&mut input, "(") {
                let own = lines.last().map(|line| line.at);
                self.statements.extend(rule::statements(&mut input, own)?);
                needed(")").parse_next(&mut input)?;
            }
        }
        finish(input)
    }

    fn note_doubts(&mut self, tokens: Tokens<'_>, comment: &str) -> Result<(), Fault> {
        let signed =
            tokens.iter().filter(|it| it.kind == Kind::Number && it.text.contains(['-', '+']));
        self.doubtful_numbers.extend(signed.map(|token| token.at));

        let [.., last, end] = tokens else { return Ok(()) };
        let first_part = comment.split("//").next().unwrap_or_default();
        let Ok((after, _)) = tokenize(first_part, 0) else { return Ok(()) };
        let could_divide = (matches!(last.kind, Kind::Name | Kind::Number | Kind::Superscript)
            || last.is_any(&[")", "|", "}"]))
            && (matches!(after[0].kind, Kind::Name | Kind::Number) || after[0].is_any(&["(", "|"]));
        let is_open = tokens.iter().map(Token::nesting).sum::<isize>() > 0;
        let is_count = after[0].kind == Kind::Number
            && after.get(1..3).is_some_and(|it| it[0].is_any(&["lines", "times"]) && it[1].is(":"));
        if could_divide && (is_open || is_count) {
            return fault(end.at, COMMENT_OR_DIVISION);
        }
        if could_divide && is_rule_line(tokens) {
            let names = after.iter().filter(|token| token.kind == Kind::Name);
            self.doubtful_comments.push((end.at, names.map(|it| it.text.to_owned()).collect()));
        }
        Ok(())
    }
}

/// The lines that are indented under `header`, with each block and the tests given their bodies.
fn arrange(
    lines: &mut Peekable<IntoIter<Loose<'_>>>,
    header: Option<&str>,
    depth: usize,
) -> Result<Vec<Layout>, Fault> {
    let is_under = |line: &str, above: &str| line.len() > above.len() && line.starts_with(above);
    let mut body = Vec::new();
    let mut previous: Option<&str> = None;
    while let Some(line) = lines.next_if(|it| header.is_none_or(|above| is_under(it.indent, above)))
    {
        let Loose { indent, at, mut layout } = line;
        if depth > MAX_DEPTH {
            return fault(at, format!("blocks nest deeper than {MAX_DEPTH}"));
        }
        // Outside a block, stray spaces say nothing, unless they seem to extend a repetition.
        let follows_repeat = matches!(body.last(), Some(Layout::Repeat(..)));
        let is_uneven = previous.is_some_and(|previous| match header {
            Some(_) => previous != indent,
            None => follows_repeat && !previous.starts_with(indent),
        });
        if is_uneven {
            let hint = "lines of one block are indented alike, and only `n times:` starts a block";
            return fault(at, format!("which block is this line in? The {hint}"));
        }
        previous = Some(indent);
        match &mut layout {
            Layout::Repeat(_, block) if block.is_empty() => {
                *block = arrange(lines, Some(indent), depth + 1)?;
                if block.is_empty() {
                    return fault(at, "`times:` needs indented layout lines below it");
                }
            }
            Layout::Tests(..) if depth > 0 => {
                return fault(at, "`tests` stands once, outside any block; here write `times:`");
            }
            Layout::Tests(_, test) => {
                let is_indented = lines.peek().is_some_and(|next| is_under(next.indent, indent));
                *test = arrange(lines, is_indented.then_some(indent), depth + 1)?;
                if let Some(after) = lines.peek() {
                    return fault(
                        after.at,
                        "all the layout below `tests` repeats; indent it alike",
                    );
                }
                if test.is_empty() {
                    return fault(at, "`tests` needs layout lines below it");
                }
            }
            _ => {}
        }
        body.push(layout);
    }
    Ok(body)
}
