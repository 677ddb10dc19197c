//! Expressions as they were written.

use std::ops::Range;

use winnow::combinator::{delimited, opt, separated};
use winnow::prelude::*;
use winnow::token::any;

use super::token::{
    Kind, MAX_DEPTH, SUPERSCRIPTS, Token, Tokens, mark, needed, span_since, takes, tokenize,
};
use crate::notation::domain::lost_power;
use crate::notation::fault::{Fault, fault};

/// The most operands of one sum or product, which bounds every walk over a term.
const MAX_OPERANDS: usize = 64;

/// Of a number such as `1e100`.
const MAX_EXPONENT: i32 = 1_000_000;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::notation) struct Term {
    pub(in crate::notation) at: usize,
    pub(in crate::notation) form: Form,
    /// Its text with any parentheses, if it is a name or a whole expression.
    pub(in crate::notation) span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::notation) enum Form {
    /// `digits` times ten to the `exponent`.
    Number {
        digits: i128,
        exponent: i32,
    },
    /// With its subscript, if it has one.
    Name(String),
    Text(String),
    Negative(Box<Term>),
    Bars(Box<Term>),
    /// One of `+ - * / ^`.
    Binary(&'static str, Box<Term>, Box<Term>),
    /// `min`, `max`, `floor`, `ceil`, `sum`, `decimals`, `digits` or `len`; or `count`, with what is counted and its value.
    Call(&'static str, Vec<Term>),
    Tuple(Vec<Term>),
    Ellipsis,
}

/// Where a term stands.
#[derive(Clone, Copy)]
pub(super) struct Place {
    depth: usize,
    /// In a set, a call or a tuple, a comma never groups digits.
    is_listed: bool,
    /// After a relation, a comma may also end the rule.
    may_end_rule: bool,
}

impl Place {
    pub(super) const FIRST: Self = Self { depth: 0, is_listed: false, may_end_rule: false };
    pub(super) const LATER: Self = Self { may_end_rule: true, ..Self::FIRST };
    pub(super) const LISTED: Self = Self { is_listed: true, ..Self::FIRST };
}

pub(super) const RELATIONS: [&str; 6] = ["≤", "<", "=", "≠", "≥", ">"];

impl Term {
    pub(in crate::notation) fn new(at: usize, form: Form) -> Self {
        Self { at, form, span: at..at }
    }

    /// This term and all within it.
    pub(in crate::notation) fn parts(&self) -> Vec<&Self> {
        let inner: Vec<&Self> = match &self.form {
            Form::Negative(inner) | Form::Bars(inner) => vec![inner],
            Form::Binary(_, left, right) => vec![left, right],
            Form::Call(_, terms) | Form::Tuple(terms) => terms.iter().collect(),
            _ => Vec::new(),
        };
        [self].into_iter().chain(inner.into_iter().flat_map(Self::parts)).collect()
    }

    /// All of `text` as one term, which is said to stand `at`.
    pub(in crate::notation) fn read(text: &str, at: usize) -> Option<Self> {
        let tokens = tokenize(text, at).ok()?.0;
        let mut input = &tokens[..];
        term(&mut input, Place::FIRST).ok().filter(|_| input[0].kind == Kind::End)
    }

    /// The name of `name` or `|name|`.
    pub(in crate::notation) fn listed_name(&self) -> Option<&str> {
        match &self.form {
            Form::Bars(inner) => inner.name(),
            _ => self.name(),
        }
    }

    pub(in crate::notation) fn name(&self) -> Option<&str> {
        if let Form::Name(name) = &self.form { Some(name) } else { None }
    }

    pub(in crate::notation) fn has(&self, is_it: &impl Fn(&Form) -> bool) -> bool {
        is_it(&self.form)
            || match &self.form {
                Form::Negative(inner) | Form::Bars(inner) => inner.has(is_it),
                Form::Binary(_, left, right) => left.has(is_it) || right.has(is_it),
                Form::Call(_, terms) | Form::Tuple(terms) => terms.iter().any(|it| it.has(is_it)),
                _ => false,
            }
    }

    pub(in crate::notation) fn is_constant(&self) -> bool {
        !self.has(&|form| matches!(form, Form::Name(_) | Form::Ellipsis))
    }

    pub(super) fn joined(self, operator: &'static str, right: Self) -> Self {
        Self::new(self.at, Form::Binary(operator, self.into(), right.into()))
    }
}

pub(super) fn term(input: &mut Tokens<'_>, place: Place) -> Result<Term, Fault> {
    let (before, mut sum) = (*input, product(input, place)?);
    for _ in 0..MAX_OPERANDS {
        let Some(sign) = ["+", "-"].into_iter().find(|sign| takes(input, sign)) else {
            return Ok(Term { span: span_since(before, input), ..sum });
        };
        sum = sum.joined(sign, product(input, place)?);
    }
    fault(input[0].at, format!("a sum has at most {MAX_OPERANDS} terms"))
}

fn product(input: &mut Tokens<'_>, place: Place) -> Result<Term, Fault> {
    let mut product = factor(input, place)?;
    let mut last = product.clone();
    let mut is_divisor = false;
    for _ in 0..MAX_OPERANDS {
        let next = input[0];
        let operator = match ["*", "/"].into_iter().find(|operator| takes(input, operator)) {
            Some(operator) => operator,
            None if !is_side_by_side(&last, input) || encloses_rules(input) => return Ok(product),
            None if is_divisor || matches!(last.form, Form::Binary("^", ..)) => {
                return fault(next.at, "this could be grouped in two ways; add parentheses or `·`");
            }
            None => "*",
        };
        last = factor(input, place)?;
        is_divisor = operator == "/";
        product = product.joined(operator, last.clone());
    }
    fault(input[0].at, format!("a product has at most {MAX_OPERANDS} factors"))
}

/// Whether a parenthesis opens here whose first term is compared with another.
pub(super) fn encloses_rules(input: Tokens<'_>) -> bool {
    let is_telling = |token: &&Token<'_>| token.nesting() != 0 || token.is_any(&RELATIONS);
    input[0].is("(") && input[1..].iter().find(is_telling).is_some_and(|it| it.nesting() == 0)
}

/// `2n`, `2(n-1)` and `n(n-1)`. Not `a(i)`, which could be an element.
fn is_side_by_side(last: &Term, input: Tokens<'_>) -> bool {
    match &last.form {
        Form::Negative(inner) => is_side_by_side(inner, input),
        Form::Number { .. } | Form::Binary("^", ..) => {
            input[0].kind == Kind::Name || input[0].is_any(&["(", "⌊", "⌈"])
        }
        Form::Name(name) => {
            input[0].is("(")
                && input[0].at == last.at + name.len()
                && input.get(2).is_some_and(|next| next.is_any(&["+", "-"]))
        }
        _ => false,
    }
}

fn factor(input: &mut Tokens<'_>, place: Place) -> Result<Term, Fault> {
    let at = input[0].at;
    if place.depth > MAX_DEPTH {
        return fault(at, format!("this nests deeper than {MAX_DEPTH}"));
    }
    let deeper = Place { depth: place.depth + 1, ..place };
    if takes(input, "-") {
        return Ok(Term::new(at, Form::Negative(factor(input, deeper)?.into())));
    }
    // Statements write 2·10^5 with a point, and nobody means a power of 2.1.
    if let [number, next, ..] = *input
        && let Some(multiple) = number.text.strip_suffix(".10").filter(|&it| it != "0")
        && number.kind == Kind::Number
        && (next.is("^") || next.kind == Kind::Superscript)
    {
        *input = &input[1..];
        return Ok(numeral(multiple, at)?.joined("*", raised(numeral("10", at)?, input, deeper)?));
    }
    raised(atom(input, deeper)?, input, deeper)
}

/// `base` with the exponent that follows it, if one does.
fn raised(base: Term, input: &mut Tokens<'_>, deeper: Place) -> Result<Term, Fault> {
    if takes(input, "^") {
        return Ok(base.joined("^", factor(input, deeper)?));
    }
    let superscript = any.verify(|token: &Token<'_>| token.kind == Kind::Superscript);
    let Some(Token { text, at, .. }) = opt::<_, _, Fault, _>(superscript).parse_next(input)? else {
        return Ok(base);
    };
    let plain =
        |c| SUPERSCRIPTS.iter().position(|&it| it == c).map_or('-', |d| (b'0' + d as u8).into());
    Ok(base.joined("^", numeral(&text.chars().map(plain).collect::<String>(), at)?))
}

fn atom(input: &mut Tokens<'_>, place: Place) -> Result<Term, Fault> {
    let first = input[0];
    let inner = |input: &mut Tokens<'_>| term(input, place);
    let item = |input: &mut Tokens<'_>| term(input, Place { is_listed: true, ..place });
    let form = match first.kind {
        Kind::Number => return number(input, place),
        Kind::Name if is_call(input) => {
            let function = if first.text == "len" { "len" } else { "digits" };
            let field = delimited((any, any), name, needed(")")).parse_next(input)?;
            Form::Call(function, vec![field])
        }
        Kind::Name => return name(input),
        Kind::Quoted => Form::Text(literal(any.parse_next(input)?)?),
        Kind::Mark("…") => mark("…").value(Form::Ellipsis).parse_next(input)?,
        Kind::Mark("{") => return delimited(any, inner, needed("}")).parse_next(input),
        Kind::Mark("|") => Form::Bars(delimited(any, inner, needed("|")).parse_next(input)?.into()),
        Kind::Mark("(") => {
            let items = separated(1.., item, mark(","));
            let mut items: Vec<Term> = delimited(any, items, needed(")")).parse_next(input)?;
            if items.len() == 1 {
                return Ok(items.swap_remove(0));
            }
            Form::Tuple(items)
        }
        Kind::Mark("∑") => {
            *input = &input[1..];
            Form::Call("sum", vec![product(input, place)?])
        }
        Kind::Mark("⌊") => {
            Form::Call("floor", vec![delimited(any, inner, needed("⌋")).parse_next(input)?])
        }
        Kind::Mark("⌈") => {
            Form::Call("ceil", vec![delimited(any, inner, needed("⌉")).parse_next(input)?])
        }
        Kind::Mark(r"\frac") => {
            let braced = || delimited(needed("{"), inner, needed("}"));
            let (_, top, under) = (any, braced(), braced()).parse_next(input)?;
            Form::Binary("/", top.into(), under.into())
        }
        Kind::Mark("count") => {
            let kind = mark("kind").map(|it| Term::new(it.at, Form::Name("kind".into())));
            let counted = winnow::combinator::alt((kind, name));
            let (_, _, counted, _, value, _) =
                (any, needed("("), counted, needed("="), item, needed(")")).parse_next(input)?;
            Form::Call("count", vec![counted, value])
        }
        Kind::Mark(function @ ("min" | "max" | "sum" | "decimals")) => {
            let counts = if function.starts_with('m') { 2..=MAX_OPERANDS } else { 1..=1 };
            let items = separated(1.., item, mark(","));
            let items: Vec<Term> =
                delimited((any, needed("(")), items, needed(")")).parse_next(input)?;
            if !counts.contains(&items.len()) {
                let takes = if *counts.end() == 1 {
                    "one value"
                } else {
                    "2 to 64 values; every element is bounded by `a_i ≤ c`"
                };
                return fault(first.at, format!("`{function}` takes {takes}"));
            }
            Form::Call(function, items)
        }
        _ => return first.unexpected("a number or a name"),
    };
    Ok(Term::new(first.at, form))
}

/// `len(a)` or `digits(a)`. Neither word is reserved, so `len(n-1)` may be a product.
fn is_call(input: Tokens<'_>) -> bool {
    matches!(input, [function, open, field, close, ..]
        if (function.is_word("len") || function.is_word("digits"))
            && open.is("(") && field.kind == Kind::Name && close.is(")"))
}

/// A name, with `a[i][j]` and `aᵢ` spelled as LaTeX would.
pub(super) fn name(input: &mut Tokens<'_>) -> Result<Term, Fault> {
    let [token @ Token { kind: Kind::Name, .. }, rest @ ..] = *input else {
        return input[0].unexpected("a name");
    };
    let before = std::mem::replace(input, rest);
    let mut below = Vec::new();
    let base = token.text.trim_end_matches(['ᵢ', 'ⱼ']);
    below.extend(token.text[base.len()..].chars().map(|c| if c == 'ᵢ' { "i" } else { "j" }.into()));
    while takes(input, "[") {
        let len = input.iter().position(|it| it.is("]")).unwrap_or(input.len() - 1);
        below.push(input[..len].iter().map(|it| it.text).collect::<String>());
        *input = &input[len..];
        needed("]").parse_next(input)?;
    }
    let name =
        if below.is_empty() { base.into() } else { format!("{base}_{{{}}}", below.join(",")) };
    Ok(Term { at: token.at, form: Form::Name(name), span: span_since(before, input) })
}

/// The text between a token's quotes.
pub(super) fn literal(token: Token<'_>) -> Result<String, Fault> {
    let mut inside = token.text.chars();
    inside.next();
    inside.next_back();
    let text = inside.as_str();
    if text.is_empty() || !text.chars().all(|c| c == ' ' || c.is_ascii_graphic()) {
        return fault(token.at, "quotes hold one or more printable ASCII characters");
    }
    Ok(text.to_owned())
}

/// A number, which may go on in groups of three digits.
fn number(input: &mut Tokens<'_>, place: Place) -> Result<Term, Fault> {
    let first: Token<'_> = any.parse_next(input)?;
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let is_group = |token: &Token<'_>| {
        token.kind == Kind::Number && token.text.split('.').next().is_some_and(|it| it.len() == 3)
    };
    let (mut text, mut end) = (first.text.to_owned(), first.end());
    while first.text.len() <= 3 && is_digits(&text) {
        let (group, rest) = match *input {
            [group, rest @ ..] if is_group(group) => (group, rest),
            [comma, group, rest @ ..]
                if comma.is(",") && is_group(group) && group.at == end + 1 && !place.is_listed =>
            {
                let mut rule = rest.iter().take_while(|it| !it.is_any(&[",", ";"]));
                if place.may_end_rule
                    && !group.text.starts_with('0')
                    && rule.any(|it| it.is_any(&RELATIONS))
                {
                    let hint = "put a space after the comma, or leave it out";
                    return fault(comma.at, format!("is this one number or two? {hint}"));
                }
                (group, rest)
            }
            _ => break,
        };
        text += group.text;
        (end, *input) = (group.end(), rest);
    }
    if text.len() > 1 && text.starts_with('0') && is_digits(&text) {
        return fault(first.at, "a number has no leading zeros, nor commas inside a set or a call");
    }
    let Some((power, sum)) = text.parse().ok().and_then(lost_power) else {
        return numeral(&text, first.at);
    };
    let cause = "a browser's copy drops exponents";
    fault(
        first.at,
        format!("{text} is refused, since {cause}: write `{power}`, or `{sum}` if that is meant"),
    )
}

fn numeral(text: &str, at: usize) -> Result<Term, Fault> {
    let text = text.replace('−', "-").replace(['_', '{', ',', '}'], "");
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    match (format!("{whole}{fraction}").parse(), exponent.parse::<i32>()) {
        (Ok(digits), Ok(exponent @ -127..=MAX_EXPONENT)) => {
            let exponent = exponent - fraction.len() as i32;
            Ok(Term::new(at, Form::Number { digits, exponent }))
        }
        _ => fault(
            at,
            "this number overflows 128 bits; write a longer one with a power, as `10^100`",
        ),
    }
}
