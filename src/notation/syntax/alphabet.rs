//! The letters between an alphabet's brackets.

use super::token::Token;
use crate::notation::fault::{Fault, fault};

/// A character, and whether it was escaped.
type Item = (u8, bool);

/// People put these between the letters that they list.
const SEPARATORS: [u8; 5] = *b", |/;";

fn items(inside: &str) -> Vec<Item> {
    let (mut items, mut bytes) = (Vec::new(), inside.bytes());
    while let Some(byte) = bytes.next() {
        items.push(if byte == b'\\' {
            (bytes.next().unwrap_or(byte), true)
        } else {
            (byte, false)
        });
    }
    items
}

/// An alphabet such as `['a'-'z', '.']` without its quotes and the separators between them. Nobody
/// lists a letter twice, so a pair of quotes is none.
fn unquoted(items: &[Item]) -> Option<Vec<Item>> {
    let (mut letters, mut rest, mut has_pair) = (Vec::new(), items, false);
    while let [first, tail @ ..] = rest {
        let is_quote = matches!(first, (b'\'' | b'"' | b'`', false));
        let len = tail.iter().skip(1).position(|it| is_quote && it == first).map(|len| len + 1);
        match len.map(|len| &tail[..len]) {
            Some(quoted) => {
                let is_literal = |&(byte, _): &Item| byte != b'-' || quoted.len() == 1;
                letters.extend(
                    quoted.iter().map(|it| {
                        (it.0, it.1 || (is_literal(it) && !it.0.is_ascii_alphanumeric()))
                    }),
                );
                (rest, has_pair) = (&tail[quoted.len() + 1..], true);
            }
            None => {
                letters
                    .extend(Some(*first).filter(|it| !matches!(it, (b',' | b' ' | b'|', false))));
                rest = tail;
            }
        }
    }
    has_pair.then_some(letters)
}

/// The offsets in an alphabet's token of the characters that may be separators and no letters.
pub(super) fn separators(token: Token<'_>) -> Vec<usize> {
    let (inside, bytes) = (&token.text[1..token.text.len() - 1], token.text.as_bytes());
    if unquoted(&items(inside)).is_some() {
        return Vec::new();
    }
    // As in `[.,#]`, where the letters are symbols.
    let alternates = |it: u8| {
        b", ".contains(&it)
            && inside.len() % 2 == 1
            && inside.bytes().skip(1).step_by(2).all(|other| other == it)
    };
    let is_separator = |&at: &usize| {
        let [before, it, after] = [bytes[at - 1], bytes[at], bytes[at + 1]];
        let is_between_letters = before.is_ascii_alphanumeric() && after.is_ascii_alphanumeric();
        // `describe` writes letters in byte order.
        let is_in_order = before < it && it < after && it != b',';
        SEPARATORS.contains(&it)
            && before != b'\\'
            && (is_between_letters || alternates(it))
            && !is_in_order
    };
    (2..bytes.len().saturating_sub(2)).filter(is_separator).collect()
}

/// An alphabet's characters, in byte order.
pub(super) fn letters(token: Token<'_>) -> Result<Vec<u8>, Fault> {
    let inside = &token.text[1..token.text.len() - 1];
    let refuse = |message: &str| fault(token.at, message);
    if inside.starts_with('^') {
        return refuse(r"an alphabet lists what is allowed; for the character itself write `\^`");
    }
    if !inside.chars().all(|c| c == ' ' || c.is_ascii_graphic()) {
        return refuse("an alphabet holds printable ASCII characters, and a plain `-` for a range");
    }
    let plain = items(inside);
    let items = unquoted(&plain).unwrap_or(plain);
    if items.iter().any(|&(byte, is_escaped)| is_escaped && byte.is_ascii_alphanumeric()) {
        return refuse(r"a backslash escapes a symbol; for `\d` write `0-9`");
    }
    let is = |at: usize, byte| items.get(at) == Some(&(byte, false));
    let is_between = |at: usize| at > 0 && at + 1 < items.len();
    let commas: Vec<usize> = (0..items.len()).filter(|&at| is(at, b',')).collect();
    let is_value = |part: &str| part.trim_matches([' ', '-']).chars().all(char::is_alphanumeric);
    let is_pair = commas.len() == 1 && is_between(commas[0]) && inside.split(',').all(is_value);
    let is_interval = inside.contains("..") || is_pair;
    if is_interval
        || commas.len() > 1
        || commas.iter().any(|&at| is_between(at + 1) && is(at + 1, b' '))
    {
        return refuse(
            r"is this an alphabet? Write `[LR]` for two letters, `1 ≤ x ≤ 9` for a range of numbers, or `\,` for a comma",
        );
    }
    let (mut letters, mut rest) = (Vec::new(), &items[..]);
    while let [(first, _), (b'-', false), (last, _), tail @ ..] | [(first @ last, _), tail @ ..] =
        rest
    {
        let classes = [u8::is_ascii_digit, u8::is_ascii_lowercase, u8::is_ascii_uppercase];
        let is_wide = first.is_ascii_alphanumeric() && last.is_ascii_alphanumeric();
        if first > last || (is_wide && !classes.iter().any(|is| is(first) && is(last))) {
            return refuse("a range rises within one kind of character, as in `[A-Za-z0-9]`");
        }
        letters.extend(*first..=*last);
        rest = tail;
    }
    letters.sort_unstable();
    letters.dedup();
    if letters.iter().all(|&letter| letter == b' ') {
        return refuse("an alphabet needs a character other than a space");
    }
    Ok(letters)
}
