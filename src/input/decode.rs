//! The size limit and byte order marks: the only reading that the twins share.

use std::borrow::Cow;

/// The most bytes that any input may have.
pub(crate) const MAX_INPUT_BYTES: usize = 128 << 20;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Undecodable {
    TooLarge,
    /// UTF-16 with a lone surrogate or half a unit, and the text before it.
    BrokenUtf16(String),
}

/// Drops a UTF-8 byte order mark and converts marked UTF-16. Other bytes pass unchecked.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, [u8]>, Undecodable> {
    match bytes {
        _ if bytes.len() > MAX_INPUT_BYTES => Err(Undecodable::TooLarge),
        [0xEF, 0xBB, 0xBF, text @ ..] => Ok(text.into()),
        [0xFF, 0xFE, text @ ..] => from_utf16(text, u16::from_le_bytes).map(Cow::Owned),
        [0xFE, 0xFF, text @ ..] => from_utf16(text, u16::from_be_bytes).map(Cow::Owned),
        text => Ok(text.into()),
    }
}

fn from_utf16(bytes: &[u8], unit: impl Fn([u8; 2]) -> u16) -> Result<Vec<u8>, Undecodable> {
    let (pairs, half) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for decoded in char::decode_utf16(pairs.iter().copied().map(unit)) {
        match decoded {
            Ok(character) => text.push(character),
            Err(_) => return Err(Undecodable::BrokenUtf16(text)),
        }
    }
    if half.is_empty() { Ok(text.into_bytes()) } else { Err(Undecodable::BrokenUtf16(text)) }
}
