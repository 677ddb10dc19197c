//! The tokens of one line, with every pasted spelling turned into one.

use std::ops::Range;

use winnow::combinator::{alt, delimited, opt, preceded, repeat};
use winnow::error::{EmptyError, ParserError};
use winnow::prelude::*;
use winnow::token::{any, none_of, one_of, take_till, take_while};

use crate::input::quoted;
use crate::notation::fault::{Fault, fault};

/// How deep brackets and blocks may nest.
pub(super) const MAX_DEPTH: usize = 32;

/// Words that start a rule, or that only a rule has.
pub(super) const RULE_WORDS: [&str; 17] = [
    "in",
    "odd",
    "even",
    "distinct",
    "increasing",
    "decreasing",
    "non-decreasing",
    "non-increasing",
    "all",
    "permutation",
    "parents",
    "tree",
    "graph",
    "simple",
    "connected",
    "directed",
    "acyclic",
];
const LAYOUT_WORDS: [&str; 4] = ["lines", "times", "tests", "or"];
/// The reserved words that stand within a rule.
const TERM_WORDS: [&str; 9] =
    ["sum", "per", "test", "decimals", "count", "kind", "on", "min", "max"];

/// Each mark, then its other spellings.
const MARKS: [(&str, &[&str]); 19] = [
    ("∑", &["Σ", r"\sum"]),
    ("⌊", &[r"\lfloor"]),
    ("⌋", &[r"\rfloor"]),
    ("⌈", &[r"\lceil"]),
    ("⌉", &[r"\rceil"]),
    (r"\frac", &[r"\dfrac", r"\tfrac"]),
    ("^", &["**"]),
    ("max", &[r"\max"]),
    ("min", &[r"\min"]),
    ("≤", &["<=", "⩽", "≦", r"\le", r"\leq", r"\leqslant"]),
    ("≥", &[">=", "⩾", "≧", r"\ge", r"\geq", r"\geqslant"]),
    ("≠", &["!=", r"\not=", r"\ne", r"\neq"]),
    ("<", &[r"\lt"]),
    (">", &[r"\gt"]),
    ("*", &["·", "⋅", "×", "∗", r"\cdot", r"\times"]),
    ("-", &["−", "–", "—"]),
    ("…", &["...", "⋯", r"\ldots", r"\dots", r"\cdots"]),
    ("in", &["∈", r"\in"]),
    ("|", &["∣", r"\lvert", r"\rvert", r"\vert"]),
];
const PLAIN_MARKS: [&str; 13] = ["..", "=", "+", "/", "(", ")", "[", "]", "{", "}", ",", ";", ":"];

pub(super) const QUOTES: [(char, char); 5] =
    [('\'', '\''), ('"', '"'), ('‘', '’'), ('’', '’'), ('“', '”')];
pub(super) const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Name,
    Number,
    Superscript,
    /// With its quotes.
    Quoted,
    /// With its brackets.
    Alphabet,
    /// With its backticks.
    Template,
    /// A symbol or a reserved word, in its one spelling.
    Mark(&'static str),
    /// Every line has one, so that there is always a place to point at.
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind,
    pub(super) text: &'a str,
    pub(super) at: usize,
}

pub(super) type Tokens<'a> = &'a [Token<'a>];

impl Token<'_> {
    pub(super) fn is(&self, mark: &str) -> bool {
        matches!(self.kind, Kind::Mark(own) if own == mark)
    }

    pub(super) fn is_any(&self, marks: &[&str]) -> bool {
        marks.iter().any(|mark| self.is(mark))
    }

    /// Whether it is this word, which is not reserved.
    pub(super) fn is_word(&self, word: &str) -> bool {
        self.kind == Kind::Name && self.text == word
    }

    pub(super) fn is_keyword(&self) -> bool {
        matches!(self.kind, Kind::Mark(mark) if mark.starts_with(char::is_alphabetic))
    }

    pub(super) fn end(&self) -> usize {
        self.at + self.text.len()
    }

    /// How much deeper in brackets the next token is.
    pub(super) fn nesting(&self) -> isize {
        isize::from(self.is_any(&["(", "[", "{"])) - isize::from(self.is_any(&[")", "]", "}"]))
    }

    pub(super) fn unexpected<T>(&self, expected: &str) -> Result<T, Fault> {
        let found = match self.kind {
            Kind::End => "the end of the line".to_owned(),
            _ if self.is_keyword() => format!("the reserved word {}", quoted(self.text)),
            _ => quoted(self.text),
        };
        fault(self.at, format!("expected {expected}, found {found}"))
    }
}

/// A fault with no message only says that another reading should be tried.
impl ParserError<Tokens<'_>> for Fault {
    type Inner = Self;

    fn from_input(input: &Tokens<'_>) -> Self {
        Self::new(input.first().map_or(0, |token| token.at), String::new())
    }

    fn is_backtrack(&self) -> bool {
        self.message.is_empty()
    }

    fn into_inner(self) -> Result<Self, Self> {
        Ok(self)
    }
}

/// Takes the next token if it is this mark.
pub(super) fn mark<'a>(mark: &'static str) -> impl Parser<Tokens<'a>, Token<'a>, Fault> {
    any.verify(move |token: &Token<'_>| token.is(mark))
}

pub(super) fn takes_word(input: &mut Tokens<'_>, word: &str) -> bool {
    let is_there = input[0].is_word(word);
    *input = &input[usize::from(is_there)..];
    is_there
}

pub(super) fn takes(input: &mut Tokens<'_>, wanted: &'static str) -> bool {
    matches!(opt(mark(wanted)).parse_next(input), Ok(Some(_)))
}

/// The next token, which must be this mark.
pub(super) fn needed<'a>(wanted: &'static str) -> impl Parser<Tokens<'a>, Token<'a>, Fault> {
    alt((mark(wanted), move |input: &mut Tokens<'a>| input[0].unexpected(&format!("`{wanted}`"))))
}

/// The text of the tokens that were taken from `before` to leave `rest`, which are at least one.
pub(super) fn span_since(before: Tokens<'_>, rest: Tokens<'_>) -> Range<usize> {
    before[0].at..before[before.len() - rest.len() - 1].end()
}

pub(super) fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200B}' | '\u{2060}' | '\u{FEFF}')
}

/// The tokens of `line`, which starts at byte `start` of the description, and its comment.
pub(super) fn tokenize(line: &str, start: usize) -> Result<(Vec<Token<'_>>, &str), Fault> {
    let (mut rest, mut tokens, mut depth) = (line, Vec::<Token<'_>>::new(), 0);
    loop {
        _ = blank(&mut rest);
        let at = start + line.len() - rest.len();
        if rest.is_empty() || rest.starts_with("//") {
            tokens.push(Token { kind: Kind::End, text: "", at });
            return Ok((tokens, rest.get(2..).unwrap_or_default()));
        }
        let is_alphabet = rest.starts_with('[') && tokens.last().is_some_and(|it| it.is("in"));
        let before = rest;
        let parsed = if is_alphabet { alphabet(&mut rest) } else { kind(&mut rest) };
        let Ok(kind) = parsed else { return fault(at, unreadable(before)) };
        let token = Token { kind, text: &before[..before.len() - rest.len()], at };
        depth += token.nesting();
        if depth > MAX_DEPTH as isize {
            return fault(at, format!("brackets nest deeper than {MAX_DEPTH}"));
        }
        tokens.push(token);
    }
}

fn unreadable(rest: &str) -> String {
    let first = rest.chars().next().unwrap_or_default();
    let found = quoted(rest.split(is_space).next().unwrap_or_default());
    match first {
        '[' => "this alphabet has no closing `]`".to_owned(),
        '`' => "this field has no closing backtick".to_owned(),
        '_' if rest.starts_with("_{") => {
            "a subscript follows a name; a total has none: `∑a`, or `sum(a)`".to_owned()
        }
        '#' => "a comment after text starts with `//`, and a literal `#` needs quotes".to_owned(),
        '.' => "a point needs a digit on each side, and no line ends with one".to_owned(),
        _ if QUOTES.iter().any(|&(open, _)| open == first) => "this quote is not closed".to_owned(),
        _ if first.is_alphabetic() => format!("a name is of Latin letters, but found {found}"),
        _ => format!("cannot read {found}"),
    }
}

type Lexed<T> = Result<T, EmptyError>;

/// White space, and what LaTeX adds to a formula without changing it.
fn blank(input: &mut &str) -> Lexed<()> {
    let latex = preceded('\\', alt((",", ";", "!", " ", "left", "right", "quad", "(", ")")));
    repeat(0.., alt((one_of(is_space).void(), one_of(['$', '~']).void(), latex.void())))
        .parse_next(input)
}

fn kind(input: &mut &str) -> Lexed<Kind> {
    let superscript = (opt('⁻'), take_while(1.., SUPERSCRIPTS)).value(Kind::Superscript);
    let template = ('`', take_till(0.., '`'), '`').value(Kind::Template);
    alt((word, number, superscript, quotation, template, symbol)).parse_next(input)
}

fn word(input: &mut &str) -> Lexed<Kind> {
    let rest = take_while(0.., |c: char| c.is_ascii_alphanumeric() || "_ᵢⱼ".contains(c));
    let name = (one_of(|c: char| c.is_ascii_alphabetic()), rest).take();
    let word = alt(("non-decreasing", "non-increasing", name)).parse_next(input)?;
    if word.ends_with('_') {
        delimited('{', take_till(1.., '}'), '}').parse_next(input)?;
    }
    Ok(keyword(word).map_or(Kind::Name, Kind::Mark))
}

fn keyword(word: &str) -> Option<&'static str> {
    RULE_WORDS.into_iter().chain(LAYOUT_WORDS).chain(TERM_WORDS).find(|&keyword| keyword == word)
}

pub(crate) fn is_reserved(word: &str) -> bool {
    keyword(word).is_some()
}

fn number(input: &mut &str) -> Lexed<Kind> {
    let digits = || take_while(1.., '0'..='9');
    let groups = repeat::<_, _, (), _, _>(0.., (alt(("_", "{,}")), take_while(3, '0'..='9')));
    let exponent = (one_of(['e', 'E']), opt(one_of(['-', '−', '+'])), digits());
    (digits(), groups, opt(('.', digits())), opt(exponent)).value(Kind::Number).parse_next(input)
}

fn quotation(input: &mut &str) -> Lexed<Kind> {
    let closing = |first| QUOTES.iter().find(|&&(open, _)| open == first).map(|pair| pair.1);
    let close = any.verify_map(closing).parse_next(input)?;
    (take_till(0.., close), close).value(Kind::Quoted).parse_next(input)
}

fn alphabet(input: &mut &str) -> Lexed<Kind> {
    let letters = repeat::<_, _, (), _, _>(0.., alt((preceded('\\', any), none_of(']'))));
    delimited('[', letters, ']').value(Kind::Alphabet).parse_next(input)
}

fn symbol(input: &mut &str) -> Lexed<Kind> {
    let command = preceded('\\', take_while(1.., |c: char| c.is_ascii_alphabetic())).take();
    let text = alt((
        r"\not=",
        command,
        alt(("<=", ">=", "!=", "**", "...", "..")),
        "==".value("="),
        preceded('\\', alt(("{", "}"))),
        any.take(),
    ))
    .parse_next(input)?;
    let respelled = MARKS.iter().find(|(mark, others)| *mark == text || others.contains(&text));
    let plain = PLAIN_MARKS.into_iter().find(|&mark| mark == text);
    respelled.map(|&(mark, _)| mark).or(plain).map(Kind::Mark).ok_or(EmptyError)
}
