//! Finding and reading a user's files.

use std::path::{Path, PathBuf};

use crate::input::{MAX_INPUT_BYTES, Mode, SPACES, visible_path, with_text};
use crate::problem::Stop;

pub(super) fn cannot_read(path: &Path, error: &std::io::Error) -> Stop {
    Stop::Broken(format!("cannot read {}: {error}", visible_path(path)))
}

/// At most one byte more than `limit`, which is enough for the file to be refused.
pub(super) fn read_up_to(path: &Path, limit: usize) -> Result<Vec<u8>, Stop> {
    use std::io::Read;
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| cannot_read(path, &error))
}

/// The path of that name in `folder`, or else those that it matches as a glob, in order.
pub(crate) fn matching(folder: &Path, pattern: &str) -> Result<Vec<PathBuf>, String> {
    if folder.join(pattern).exists() {
        return Ok(vec![folder.join(pattern)]);
    }
    let whole = Path::new(&glob::Pattern::escape(&folder.to_string_lossy())).join(pattern);
    let options =
        glob::MatchOptions { require_literal_leading_dot: true, ..glob::MatchOptions::new() };
    let paths =
        glob::glob_with(&whole.to_string_lossy(), options).map_err(|error| error.to_string())?;
    let paths: Vec<PathBuf> = paths.collect::<Result<_, _>>().map_err(|error| error.to_string())?;
    if paths.is_empty() { Err("no such file or folder".to_owned()) } else { Ok(paths) }
}

/// A folder's entries in order, but for hidden ones.
pub(crate) fn entries(folder: &Path) -> Result<Vec<PathBuf>, Stop> {
    let listed =
        folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = listed.map_err(|error| cannot_read(folder, &error))?;
    paths.retain(|path| {
        !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    });
    paths.sort();
    Ok(paths)
}

/// A file's text, however it was encoded.
pub(crate) fn text_of(path: &Path) -> Result<String, Stop> {
    let text =
        with_text(&read_up_to(path, MAX_INPUT_BYTES)?, Mode::Ordinary, |text| Ok(text.to_owned()));
    text.map_err(|error| Stop::Broken(format!("{}: {error}", visible_path(path))))
}

/// Ordinary text with LF after every line, and no spaces at a line's end.
pub(super) fn tidied(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let lines: Vec<&str> = text.lines().map(|line| line.trim_end_matches(SPACES)).collect();
    lines.iter().flat_map(|line| [line, "\n"]).collect()
}
