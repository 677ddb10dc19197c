//! A byte-by-byte reader of tidy text, for headers and for lines that a vector path declines.

use std::ops::RangeInclusive;

use super::ByteClass;

/// Each method takes one field and the separator `end` after it, or rejects.
#[derive(Debug)]
pub(crate) struct Cursor<'a> {
    text: &'a [u8],
    pub(crate) at: usize,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(text: &'a [u8], at: usize) -> Self {
        Self { text, at }
    }

    /// Steps over `bytes` if they come next.
    pub(crate) fn skip(&mut self, bytes: &[u8]) -> bool {
        let is_next = self.text.get(self.at..).is_some_and(|rest| rest.starts_with(bytes));
        self.at += if is_next { bytes.len() } else { 0 };
        is_next
    }

    /// One byte or more, up to a space or a line end.
    pub(crate) fn field(&mut self, end: u8) -> Option<&'a [u8]> {
        let rest = self.text.get(self.at..)?;
        let len = rest.iter().position(|&byte| byte == b' ' || byte == b'\n')?;
        self.at += len + 1;
        (len > 0 && rest[len] == end).then(|| &rest[..len])
    }

    /// Digits, however many zeros lead them, with a value in `range`.
    pub(crate) fn number<T>(&mut self, range: RangeInclusive<T>, end: u8) -> Option<T>
    where
        T: TryFrom<u64> + PartialOrd,
    {
        let value = self.field(end)?.iter().try_fold(0_u64, |value, &byte| {
            value.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)?.into())
        })?;
        T::try_from(value).ok().filter(|value| range.contains(value))
    }

    /// Any `i64`, with or without a `-`.
    pub(crate) fn signed(&mut self, end: u8) -> Option<i64> {
        let sign = if self.skip(b"-") { -1 } else { 1 };
        i64::try_from(sign * self.number(0..=i128::MAX, end)?).ok()
    }

    /// Up to `max_len` bytes of `class`.
    pub(crate) fn word(&mut self, class: &ByteClass, max_len: usize, end: u8) -> Option<&'a [u8]> {
        self.field(end)
            .filter(|word| word.len() <= max_len && word.iter().all(|&byte| class.contains(byte)))
    }

    /// Up to `max_chars` characters of UTF-8, none of them white space or a control, then a space.
    pub(crate) fn name(&mut self, max_chars: usize) -> Option<&'a [u8]> {
        let name = self.field(b' ')?;
        let mut characters = str::from_utf8(name).ok()?.chars();
        let is_printable =
            characters.by_ref().take(max_chars).all(|c| !c.is_whitespace() && !c.is_control());
        (is_printable && characters.next().is_none()).then_some(name)
    }
}
