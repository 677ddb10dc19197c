//! Layout lines as they were written.

use winnow::combinator::{alt, opt, preceded, separated};
use winnow::prelude::*;
use winnow::token::any;

use super::term::{Form, Place, Term, literal, term};
use super::token::{Kind, Token, Tokens, mark, needed, takes, takes_word};
use super::{listed_array, template};
use crate::notation::fault::{Fault, fault};

#[derive(Clone, Debug)]
pub(in crate::notation) enum Layout {
    /// Where the line starts, and the fields of each of its kinds.
    Line(usize, Vec<Vec<Entry>>),
    /// `n lines:` or `n times:`.
    Repeat(Count, Vec<Layout>),
    /// With all the layout below.
    Tests(Count, Vec<Layout>),
}

#[derive(Clone, Debug)]
pub(in crate::notation) enum Count {
    Written(Term),
    /// With no `closing` line it runs to the end of the file.
    Until {
        at: usize,
        name: Option<String>,
        closing: Option<String>,
    },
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
        /// The first subscript of `a_0 … a_n`.
        first_index: Option<i128>,
    },
    /// `a[]`.
    OpenArray(String),
    /// Literals and single fields with no space between them.
    Template(Vec<Entry>),
}

impl Entry {
    /// The names that it declares, each with its place.
    pub(in crate::notation) fn names(&self) -> Vec<(&str, usize)> {
        match &self.shape {
            EntryShape::Literal(_) => Vec::new(),
            EntryShape::Single(name)
            | EntryShape::Array { name, .. }
            | EntryShape::OpenArray(name) => vec![(name, self.at)],
            EntryShape::Template(parts) => parts.iter().flat_map(Self::names).collect(),
        }
    }
}

/// One layout line, up to its rules. The body of a block is left empty.
pub(super) fn layout(input: &mut Tokens<'_>) -> Result<Layout, Fault> {
    let at = input[0].at;
    let is_counted = |word: &Token<'_>| word.is_any(&["lines", "times", "tests"]);
    let before_rules = input.iter().take_while(|it| !it.is_any(&["≤", "<", "=", ":"]));
    let is_unnamed = is_counted(&input[0]) && input[1].is_word("until");
    if !is_unnamed && !before_rules.skip(1).any(is_counted) {
        return line(input, at);
    }
    let written = if is_unnamed { None } else { Some(term(input, Place::FIRST)?) };
    let word = alt((mark("tests"), mark("times"), needed("lines"))).parse_next(input)?;
    let count = match written {
        Some(term) if !input[0].is_word("until") => Count::Written(term),
        _ => until(input, written, at)?,
    };
    if word.is("tests") {
        takes(input, ":");
        if matches!(&count, Count::Written(term) if term.name().is_none()) {
            return fault(
                at,
                "`tests` follows the name of their count; for a block write `times:`",
            );
        }
        return Ok(Layout::Tests(count, Vec::new()));
    }
    needed(":").parse_next(input)?;
    match (word.is("times"), is_over(input)) {
        (true, true) => Ok(Layout::Repeat(count, Vec::new())),
        (false, false) => Ok(Layout::Repeat(count, vec![line(input, at)?])),
        (true, false) => {
            fault(input[0].at, "a block stands indented below; for one line write `lines:`")
        }
        (false, true) => {
            fault(input[0].at, "the fields follow `lines:`; for a block below, write `times:`")
        }
    }
}

/// `until EOF` or `until '0 0'`, after the count's name if it has one.
fn until(input: &mut Tokens<'_>, count: Option<Term>, at: usize) -> Result<Count, Fault> {
    takes_word(input, "until");
    let name = count.as_ref().and_then(Term::name).map(str::to_owned);
    if count.is_some() && name.is_none() {
        return fault(
            at,
            "with `until`, the input has no count; in front stands only a name for it",
        );
    }
    if takes_word(input, "EOF") {
        return Ok(Count::Until { at, name, closing: None });
    }
    if input[0].kind != Kind::Quoted {
        return input[0].unexpected("`EOF`, or the closing line in quotes");
    }
    let quoted: Token<'_> = any.parse_next(input)?;
    let closing = literal(quoted)?.split_whitespace().collect::<Vec<_>>().join(" ");
    if closing.is_empty() {
        return fault(quoted.at, "a closing line has text, for readers skip blank lines");
    }
    Ok(Count::Until { at, name, closing: Some(closing) })
}

fn is_over(input: Tokens<'_>) -> bool {
    input[0].kind == Kind::End || input[0].is("(")
}

fn line(input: &mut Tokens<'_>, at: usize) -> Result<Layout, Fault> {
    let fields = |input: &mut Tokens<'_>| {
        let mut entries = Vec::new();
        while entries.is_empty() || !(is_over(input) || input[0].is("or")) {
            let listed = listed_array::take(input, &entries)?;
            entries.push(listed.map_or_else(|| entry(input), Ok)?);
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
        Kind::Template => EntryShape::Template(template::parts(first)?),
        Kind::Name if takes(input, "[") => array(input, first.text.to_owned())?,
        Kind::Name => EntryShape::Single(first.text.to_owned()),
        Kind::Mark("…") => {
            return fault(first.at, "write an array of n fields as `a[n]` or `a_1 … a_n`");
        }
        Kind::Mark(",") => return fault(first.at, "fields are separated by spaces, not commas"),
        Kind::Mark(":") => return fault(first.at, "only `n lines:` and `n times:` have a colon"),
        _ => return first.unexpected("a name, an array or a literal"),
    };
    Ok(Entry { at, shape })
}

fn array(input: &mut Tokens<'_>, name: String) -> Result<EntryShape, Fault> {
    if takes(input, "]") {
        return Ok(EntryShape::OpenArray(name));
    }
    let count = |input: &mut Tokens<'_>| term(input, Place::LISTED);
    let (first, last, _) =
        (count, opt(preceded(mark(".."), count)), needed("]")).parse_next(input)?;
    if input[0].is("[") {
        return fault(input[0].at, "write a table as `n lines: a[m]`");
    }
    match last {
        None => Ok(EntryShape::Array { name, count: first, is_ranged: false, first_index: None }),
        Some(count) if first.form == (Form::Number { digits: 1, exponent: 0 }) => {
            Ok(EntryShape::Array { name, count, is_ranged: true, first_index: None })
        }
        Some(_) => fault(first.at, "a range of fields starts at 1; or give their count: `a[n-1]`"),
    }
}
