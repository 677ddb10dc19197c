//! From a file, a folder or a setting to programs, and whose they are.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::files::cannot_read;
use super::folders::{Depth, walk};
use super::settings::Given;
use super::{Notes, Request, Settings};
use crate::input::visible_path;
use crate::problem::Stop;
use crate::program::{Language, Limits, Owner, Program, absolute, folder_of, is_within};

/// The program at `path`, or each source file in that folder and those below it.
pub(crate) fn programs_in(
    path: &Path,
    limits: Limits,
    notes: &Notes,
) -> Result<Vec<Program>, Stop> {
    let metadata = path.metadata().map_err(|error| cannot_read(path, &error))?;
    if !metadata.is_dir() {
        let is_program = Language::of(path).is_some() || which::which(absolute(path)).is_ok();
        if !is_program {
            notes.add(format!(
                "skipped {}, which is neither a source file in a known language nor an executable",
                visible_path(path)
            ));
        }
        return Ok(is_program.then(|| Program::file(path, limits)).into_iter().collect());
    }
    let mut programs = Vec::new();
    for entry in walk(path, Depth::All)? {
        if entry.is_file() && Language::of(&entry).is_some() {
            programs.push(Program::file(&entry, limits));
        } else if !entry.is_dir() || entry.is_symlink() {
            notes.add(format!(
                "skipped {}, which is no source file in a known language",
                visible_path(&entry)
            ));
        }
    }
    Ok(programs)
}

/// Takes programs for other people's, unless the user has named one file alone. `named` is what they
/// were found by, and `problem` is the files of the problem, which none of them may read.
pub(crate) fn mark_as_others(programs: &mut [Program], named: &[PathBuf], problem: &[PathBuf]) {
    if programs.len() == 1 && !named.iter().any(|path| path.is_dir()) {
        return;
    }
    let real = |path: &Path| absolute(path).canonicalize().ok();
    let places = problem.iter().chain(named).map(PathBuf::as_path).chain([Path::new("")]);
    // For each folder, how many of those it is or holds.
    let mut holdings = HashMap::<PathBuf, usize>::new();
    for place in places.filter_map(real) {
        place.ancestors().for_each(|folder| *holdings.entry(folder.to_owned()).or_default() += 1);
    }
    for program in programs {
        let Some(path) = program.path() else { continue };
        // A folder is one person's if it holds nothing else that the command knows of.
        let own = usize::from(named.iter().any(|it| it == path));
        let is_own = |folder: &PathBuf| {
            !folder.is_symlink()
                && real(folder)
                    .is_some_and(|it| holdings.get(&it).is_none_or(|&count| count <= own))
        };
        program.owner = Owner::Other { folder: Some(folder_of(path)).filter(is_own) };
    }
}

/// The program that a setting names.
pub(super) fn program_of(
    given: &Given,
    settings: &Settings,
    request: &Request,
    limits: Limits,
) -> Result<Program, Stop> {
    let mut program =
        Program::named(&given.value, given.folder(), limits).map_err(|why| given.error(why))?;
    let is_beside = |other: &PathBuf| {
        program.path().is_some_and(|own| {
            own != other
                && is_within(&folder_of(own), &folder_of(other))
                && is_within(other, &folder_of(own))
        })
    };
    if let Some(package) = settings.package.clone().filter(|_| !given.is_flag()) {
        program.owner = Owner::Other { folder: Some(package) };
    } else if request.has_others_on_trial && request.on_trial.iter().any(is_beside) {
        program.owner = Owner::UserAmongOthers;
    }
    Ok(program)
}
