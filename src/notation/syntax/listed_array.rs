//! An array as a statement lists it: `a_1 a_2 … a_n`, `A_0, A_1, …, A_{N-1}` or `x1, x2, ..., xn`.

use super::layout::{Entry, EntryShape};
use super::term::{Form, Term, name};
use super::token::{Kind, Tokens, takes};
use crate::notation::fault::{Fault, fault};

const HINT: &str = "an array is listed as `a_1 a_2 … a_n`, from 0, 1 or 2; pairs take a line each";

/// The array that starts here, if one does. `earlier` are the fields before it on its line.
pub(super) fn take(input: &mut Tokens<'_>, earlier: &[Entry]) -> Result<Option<Entry>, Fault> {
    let (mut rest, at) = (*input, input[0].at);
    let Some((base, first)) = numbered(&mut rest) else { return Ok(None) };
    for index in first.saturating_add(1).. {
        takes(&mut rest, ",");
        if takes(&mut rest, "…") {
            break;
        }
        if numbered(&mut rest) != Some((base.clone(), index)) {
            return Ok(None);
        }
    }
    takes(&mut rest, ",");
    let last = name(&mut rest)?;
    let last_index = subscript(last.name().unwrap_or_default(), &base);
    let is_own = |text: &str| text.strip_prefix(&base).is_some_and(|it| it.starts_with('_'));
    let has_strays =
        earlier.iter().flat_map(Entry::names).any(|(text, _)| is_own(text)) || is_own(rest[0].text);
    let Some(last_index) = last_index.and_then(|it| Term::read(it, last.at)) else {
        return fault(last.at, HINT);
    };
    if first > 2 || has_strays {
        return fault(at, HINT);
    }
    *input = rest;
    let count = count(first, last_index);
    let shape = EntryShape::Array { name: base, count, is_ranged: true, first_index: Some(first) };
    Ok(Some(Entry { at, shape }))
}

/// Takes `a_1`, `a1` or `a_{i,1}`, and gives its name and its last subscript.
fn numbered(input: &mut Tokens<'_>) -> Option<(String, i128)> {
    let term = (input[0].kind == Kind::Name).then(|| name(input).ok())??;
    let text = term.name()?;
    let base = match text.split_once("_{").or(text.rsplit_once('_')) {
        Some((base, _)) => base,
        None => text.trim_end_matches(|c: char| c.is_ascii_digit()),
    };
    Some((base.to_owned(), subscript(text, base)?.trim().parse::<u16>().ok()?.into()))
}

fn subscript<'a>(text: &'a str, base: &str) -> Option<&'a str> {
    let below = text.strip_prefix(base)?;
    below.trim_start_matches(['_', '{']).trim_end_matches('}').rsplit(',').next()
}

/// `last - first + 1`, as one would write it, so that `a_0 … a_{n-1}` pairs with `b[n]`.
fn count(first: i128, last: Term) -> Term {
    let one = Form::Number { digits: 1, exponent: 0 };
    match (first, &last.form) {
        (1, _) => last,
        (0, Form::Binary("-", count, less)) if less.form == one => (**count).clone(),
        _ => {
            let one = Term::new(last.at, one);
            last.joined(if first == 0 { "+" } else { "-" }, one)
        }
    }
}
