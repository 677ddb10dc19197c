//! Whether a word is an integer in its one spelling, and within its bounds.

use std::cmp::Ordering;

use super::LongInteger;

pub(in crate::notation) fn holds(bounds: &LongInteger, word: &[u8]) -> bool {
    let digits = word.strip_prefix(b"-").unwrap_or(word);
    let is_integer = word == b"0"
        || (matches!(digits, [b'1'..=b'9', ..]) && digits.iter().all(u8::is_ascii_digit));
    is_integer
        && compare(bounds.least.as_bytes(), word).is_le()
        && compare(word, bounds.most.as_bytes()).is_le()
}

fn compare(a: &[u8], b: &[u8]) -> Ordering {
    let by_size = (a.len(), a).cmp(&(b.len(), b));
    match (a[0] == b'-', b[0] == b'-') {
        (false, false) => by_size,
        (true, true) => by_size.reverse(),
        (is_negative, _) => (!is_negative).cmp(&is_negative),
    }
}
