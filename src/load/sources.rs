//! From a file, a folder or a glob to programs.

use std::path::{Path, PathBuf};

use super::{Notes, cannot_read, shown};
use crate::problem::Stop;
use crate::program::{Language, Limits, Program};

/// The path of that name in `folder`, or else those that it matches as a glob, in order.
pub(super) fn matching(folder: &Path, pattern: &str) -> Result<Vec<PathBuf>, String> {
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
pub(super) fn entries(folder: &Path) -> Result<Vec<PathBuf>, Stop> {
    let listed =
        folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = listed.map_err(|error| cannot_read(folder, &error))?;
    paths.retain(|path| {
        !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    });
    paths.sort();
    Ok(paths)
}

/// The program at `path`, or each source file in that folder and those below it.
pub(crate) fn programs_in(
    path: &Path,
    limits: Limits,
    notes: &Notes,
) -> Result<Vec<Program>, Stop> {
    let metadata = path.metadata().map_err(|error| cannot_read(path, &error))?;
    if !metadata.is_dir() {
        let is_program =
            Language::of(path).is_some() || which::which(crate::program::absolute(path)).is_ok();
        if !is_program {
            notes.add(format!(
                "skipped {}, which is neither a source file in a known language nor an executable",
                shown(path)
            ));
        }
        return Ok(is_program.then(|| Program::file(path, limits)).into_iter().collect());
    }
    let mut programs = Vec::new();
    for entry in entries(path)? {
        if entry.is_file() && Language::of(&entry).is_some() {
            programs.push(Program::file(&entry, limits));
        } else if entry.is_dir() && !entry.is_symlink() {
            programs.extend(programs_in(&entry, limits, notes)?);
        } else {
            notes.add(format!(
                "skipped {}, which is no source file in a known language",
                shown(&entry)
            ));
        }
    }
    Ok(programs)
}
