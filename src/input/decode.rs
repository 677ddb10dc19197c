//! The size limit and byte order marks: the only reading that the twins share.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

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
    if bytes.len() > MAX_INPUT_BYTES {
        return Err(Undecodable::TooLarge);
    }
    let (encoding, mark_len) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let bytes = &bytes[mark_len..];
    if encoding == UTF_8 {
        return Ok(bytes.into());
    }
    match encoding.decode_without_bom_handling(bytes) {
        (text, false) => Ok(text.into_owned().into_bytes().into()),
        (text, true) => Err(Undecodable::BrokenUtf16(
            text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default().to_owned(),
        )),
    }
}
