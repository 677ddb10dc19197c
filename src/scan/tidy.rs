//! Ordinary spelling to tidy spelling, so that one fast path serves both.

use super::{BLOCK, ByteClass, Kernel, Padded};

const BLANK: ByteClass = ByteClass::new(&[(b' ', b' '), (b'\t', b'\n'), (b'\r', b'\r')]);
const TAB_OR_RETURN: ByteClass = ByteClass::new(&[(b'\t', b'\t'), (b'\r', b'\r')]);
/// The first bytes of the no-break spaces and of the long dashes.
const NO_BREAK_LEAD: ByteClass = ByteClass::new(&[(0xC2, 0xC2)]);
const DASH_LEAD: ByteClass = ByteClass::new(&[(0xE2, 0xE2)]);

/// What becomes of a minus sign, en dash or em dash that starts a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dashes {
    Keep,
    /// It becomes `-`, unless it starts its line: that field is a name.
    Fold,
}

/// `text` with one space between fields, LF after every line, and no blank lines.
///
/// A run of bytes that needs no change is copied a block at a time, and each byte that may need one
/// is judged alone, by what was written last.
#[inline(always)]
pub(crate) fn tidy(kernel: impl Kernel, text: &[u8], dashes: Dashes) -> Vec<u8> {
    let padded = Padded::new(text);
    let mut out = Vec::with_capacity(text.len() + BLOCK + 1);
    let mut at = 0;
    while at < text.len() {
        let block = padded.window(at);
        let blanks = kernel.mask(block, &BLANK);
        let after_blank = blanks << 1 | u64::from(matches!(out.last(), None | Some(b' ' | b'\n')));
        let doubtful = (blanks & after_blank)
            | kernel.mask(block, &TAB_OR_RETURN)
            | kernel.mask(block, &NO_BREAK_LEAD)
            | kernel.mask(block, &DASH_LEAD);
        let plain = (doubtful.trailing_zeros() as usize).min(text.len() - at);
        out.extend_from_slice(block);
        out.truncate(out.len() - BLOCK + plain);
        at += plain;
        if doubtful != 0 {
            at += tidy_one(&text[at..], dashes, &mut out);
        }
    }
    write(&mut out, b'\n');
    out
}

/// Writes what the start of `rest` stands for, and returns how many bytes that took.
#[inline(always)]
fn tidy_one(rest: &[u8], dashes: Dashes, out: &mut Vec<u8>) -> usize {
    let (meaning, len) = match rest {
        [b'\r', b'\n', ..] => (b'\n', 2),
        [b'\r', ..] => (b'\n', 1),
        [b' ' | b'\t', ..] => (b' ', rest.iter().take_while(|it| b" \t".contains(it)).count()),
        [0xC2, 0xA0, ..] => (b' ', 2),
        [0xE2, 0x80, 0x87 | 0xAF, ..] => (b' ', 3),
        [0xE2, 0x88, 0x92, ..] | [0xE2, 0x80, 0x93 | 0x94, ..]
            if dashes == Dashes::Fold && out.ends_with(b" ") =>
        {
            (b'-', 3)
        }
        _ => (rest[0], 1),
    };
    write(out, meaning);
    len
}

/// Appends `byte`, unless it would make an empty field or an empty line.
#[inline(always)]
fn write(out: &mut Vec<u8>, byte: u8) {
    match (out.last_mut(), byte) {
        (None | Some(b'\n'), b' ' | b'\n') => {}
        (Some(space @ b' '), b' ' | b'\n') => *space = byte,
        _ => out.push(byte),
    }
}
