//! From a file, a folder or a glob to programs.

use std::path::Path;

use super::Notes;
use super::files::{cannot_read, entries, shown};
use crate::problem::Stop;
use crate::program::{Language, Limits, Program};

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
