//! Reading a user's files.

use std::path::Path;

use crate::input::{MAX_INPUT_BYTES, Mode, SPACES, decode, visible_path, with_text};
use crate::problem::{Stop, StoredText};

const SOURCE_BYTES: usize = 1 << 20;

pub(super) fn cannot_read(path: &Path, error: &std::io::Error) -> Stop {
    Stop::Broken(format!("cannot read {}: {error}", visible_path(path)))
}

/// At most one byte more than `limit`, which is enough for the file to be refused.
pub(crate) fn read_up_to(path: &Path, limit: usize) -> Result<Vec<u8>, Stop> {
    use std::io::Read;
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| cannot_read(path, &error))
}

/// Refuses a file of more than `limit` bytes, without reading it.
pub(crate) fn require_size(path: &Path, limit: usize) -> Result<(), Stop> {
    if path.metadata().is_ok_and(|it| it.len() > limit as u64) {
        return Err(Stop::Broken(format!(
            "{}: expected at most {} MiB, found more",
            visible_path(path),
            limit >> 20
        )));
    }
    Ok(())
}

/// The same text as `text_of`. Only a pipe's is held in memory.
pub(crate) fn stored_text(path: &Path) -> Result<StoredText, Stop> {
    let path = path.to_owned();
    if path.is_file() {
        StoredText::new(move || text_of(&path))
    } else {
        text_of(&path).map(StoredText::in_memory)
    }
}

/// A file's text, however it was encoded.
pub(crate) fn text_of(path: &Path) -> Result<String, Stop> {
    require_size(path, MAX_INPUT_BYTES)?;
    let text =
        with_text(&read_up_to(path, MAX_INPUT_BYTES)?, Mode::Ordinary, |text| Ok(text.to_owned()));
    text.map_err(|error| Stop::Broken(format!("{}: {error}", visible_path(path))))
}

/// Ordinary text with LF after every line, and no stray spaces at a line's end.
pub(crate) fn tidied(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let (mut tidy, mut last_numbers) = (String::with_capacity(text.len() + 1), "");
    for line in text.lines() {
        let bare = line.trim_end_matches(SPACES);
        if !bare.is_empty() && bare.bytes().all(|it| it.is_ascii_digit() || b" -".contains(&it)) {
            last_numbers = bare;
        }
        let keeps_spaces = bare.len() < line.len() && is_row_of_grid(line, last_numbers);
        tidy.extend([if keeps_spaces { line } else { bare }, "\n"]);
    }
    tidy
}

/// A space may be a cell, as in a maze. Such a row is drawn with signs or with spaces alone, and its
/// width stands in the last line of numbers above it.
fn is_row_of_grid(line: &str, last_numbers: &str) -> bool {
    let is_drawn = |word: &str| {
        word.contains(|it: char| it.is_ascii_punctuation()) && word.parse::<f64>().is_err()
    };
    (line.trim().is_empty() || line.split(' ').any(is_drawn))
        && last_numbers.split(' ').any(|width| width.parse() == Ok(line.len()))
}

/// The start of someone's source, to be looked at. A link's is empty, since it may lead to anyone's file.
pub(crate) fn text_of_source(path: &Path) -> String {
    let bytes = if path.is_symlink() {
        Vec::new()
    } else {
        read_up_to(path, SOURCE_BYTES).unwrap_or_default()
    };
    source_text(&bytes)
}

pub(super) fn source_text(bytes: &[u8]) -> String {
    let start = &bytes[..bytes.len().min(SOURCE_BYTES)];
    String::from_utf8_lossy(&decode(start).unwrap_or(start.into())).into_owned()
}
