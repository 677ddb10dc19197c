//! Layout lines as they were written.

use winnow::combinator::{opt, preceded, separated};
use winnow::prelude::*;
use winnow::token::any;

use super::term::{Form, Place, Term, literal, term};
use super::token::{Kind, Token, Tokens, mark, needed, takes};
use crate::notation::fault::{Fault, fault};

#[derive(Clone, Debug)]
pub(in crate::notation) enum Layout {
    /// Where the line starts, and the fields of each of its kinds.
    Line(usize, Vec<Vec<Entry>>),
    /// `n lines:` or `n times:`.
    Repeat(Term, Vec<Layout>),
    /// The name of their count, and all the layout below.
    Tests(Term, Vec<Layout>),
}

#[derive(Clone, Debug)]
pub(in crate::notation) struct Entry {
    pub(in crate::notation) at: usize,
    pub(in crate::notation) shape: EntryShape,
}

#[derive(Clone, Debug)]
pub(in crate::notation) enum EntryShape {
    Literal(String),
    Single(String),
    /// `is_ranged` for `a[1..i]`.
    Array {
        name: String,
        count: Term,
        is_ranged: bool,
    },
}

/// One layout line, up to its rules. The body of a block is left empty.
pub(super) fn layout(input: &mut Tokens<'_>) -> Result<Layout, Fault> {
    let at = input[0].at;
    let is_counted = |word: &Token<'_>| word.is_any(&["lines", "times", "tests"]);
    let before_rules = input.iter().take_while(|it| !it.is_any(&["≤", "<", "=", ":"]));
    if !before_rules.skip(1).any(is_counted) {
        return line(input, at);
    }
    let count = term(input, Place::FIRST)?;
    if takes(input, "tests") {
        takes(input, ":");
        return match count.form {
            Form::Name(_) => Ok(Layout::Tests(count, Vec::new())),
            _ => fault(at, "`tests` follows the name of their count; for a block write `times:`"),
        };
    }
    if opt((mark("times"), needed(":"))).parse_next(input)?.is_some() {
        if !is_over(input) {
            return fault(
                input[0].at,
                "a block stands indented below; for one line write `lines:`",
            );
        }
        return Ok(Layout::Repeat(count, Vec::new()));
    }
    (needed("lines"), needed(":")).parse_next(input)?;
    if is_over(input) {
        return fault(input[0].at, "the fields follow `lines:`; for a block below, write `times:`");
    }
    Ok(Layout::Repeat(count, vec![line(input, at)?]))
}

fn is_over(input: Tokens<'_>) -> bool {
    input[0].kind == Kind::End || input[0].is("(")
}

fn line(input: &mut Tokens<'_>, at: usize) -> Result<Layout, Fault> {
    let fields = |input: &mut Tokens<'_>| {
        let mut entries = vec![entry(input)?];
        while !is_over(input) && !input[0].is("or") {
            entries.push(entry(input)?);
        }
        Ok(entries)
    };
    Ok(Layout::Line(at, separated(1.., fields, mark("or")).parse_next(input)?))
}

fn entry(input: &mut Tokens<'_>) -> Result<Entry, Fault> {
    let at = input[0].at;
    let sign = if input.get(1).is_some_and(|it| it.at == input[0].end()) && takes(input, "-") {
        "-"
    } else {
        ""
    };
    let first: Token<'_> = any.parse_next(input)?;
    let shape = match first.kind {
        Kind::Number if input[0].kind == Kind::Name && input[0].at == first.end() => {
            return fault(first.at, "a name starts with a letter; a count is followed by `lines:`");
        }
        Kind::Number if first.text.bytes().all(|byte| byte.is_ascii_digit()) => {
            EntryShape::Literal(format!("{sign}{}", first.text))
        }
        _ if !sign.is_empty() => return fault(at, "a count is followed by `lines:`"),
        Kind::Quoted => match literal(first)? {
            text if text.contains(' ') => {
                return fault(first.at, "a literal is one field; give each word its own quotes");
            }
            text => EntryShape::Literal(text),
        },
        Kind::Name if takes(input, "[") => array(input, first.text.to_owned())?,
        Kind::Name => EntryShape::Single(first.text.to_owned()),
        Kind::Mark("…") => return fault(first.at, "write an array of n fields as `a[n]`"),
        Kind::Mark(",") => return fault(first.at, "fields are separated by spaces, not commas"),
        Kind::Mark(":") => return fault(first.at, "only `n lines:` and `n times:` have a colon"),
        _ => return first.unexpected("a name, an array or a literal"),
    };
    Ok(Entry { at, shape })
}

fn array(input: &mut Tokens<'_>, name: String) -> Result<EntryShape, Fault> {
    let count = |input: &mut Tokens<'_>| term(input, Place::LISTED);
    let (first, last, _) =
        (count, opt(preceded(mark(".."), count)), needed("]")).parse_next(input)?;
    if input[0].is("[") {
        return fault(input[0].at, "write a table as `n lines: a[m]`");
    }
    match last {
        None => Ok(EntryShape::Array { name, count: first, is_ranged: false }),
        Some(count) if first.form == (Form::Number { digits: 1, exponent: 0 }) => {
            Ok(EntryShape::Array { name, count, is_ranged: true })
        }
        Some(_) => fault(first.at, "a range of fields starts at 1; or give their count: `a[n-1]`"),
    }
}
