//! One field that is made of text and names, such as `{h}:{m}` in backticks.

use super::layout::{Entry, EntryShape};
use super::token::{Kind, Token, tokenize};
use crate::notation::fault::{Fault, fault};

pub(super) fn parts(token: Token<'_>) -> Result<Vec<Entry>, Fault> {
    let (mut rest, mut parts) = (token.text.trim_matches('`'), Vec::new());
    while !rest.is_empty() {
        let at = token.end() - 1 - rest.len();
        let (shape, len) = match rest.strip_prefix('{').and_then(|it| it.split_once('}')) {
            Some((name, _)) => (field(name, at + 1)?, name.len() + 2),
            None => {
                let len = rest.find(['{', '}']).unwrap_or(rest.len());
                (text(&rest[..len], at)?, len)
            }
        };
        parts.push(Entry { at, shape });
        rest = &rest[len..];
    }
    if parts.iter().all(|part| part.names().is_empty()) {
        return fault(token.at, "backticks hold names in braces, as `{h}:{m}`; text needs quotes");
    }
    Ok(parts)
}

fn field(name: &str, at: usize) -> Result<EntryShape, Fault> {
    match tokenize(name, at)?.0[..] {
        [Token { kind: Kind::Name, text, .. }, _] => Ok(EntryShape::Single(text.to_owned())),
        _ => {
            fault(at, "braces hold one name; for leading zeros add a rule such as `digits(h) = 2`")
        }
    }
}

fn text(text: &str, at: usize) -> Result<EntryShape, Fault> {
    match text.find(|c: char| !c.is_ascii_graphic()) {
        _ if text.is_empty() => fault(at, "this brace has no partner"),
        Some(offset) => fault(
            at + offset,
            "backticks hold one field of printable ASCII; after a space, start another",
        ),
        None => Ok(EntryShape::Literal(text.to_owned())),
    }
}
