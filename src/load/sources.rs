//! From a file, a folder or a setting to programs, and whose they are.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::files::cannot_read;
use super::folders::{Depth, walk};
use super::settings::Given;
use super::{Notes, Request, Settings, Student, is_class};
use crate::input::visible_path;
use crate::problem::Stop;
use crate::program::{Language, Limits, Owner, Program, absolute, folder_of, is_within, real};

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

/// Lets a student's program read their folder, unless that holds the user's or the `problem`'s files.
pub(crate) fn mark_student(program: &mut Program, student: &Student, problem: &Arc<[PathBuf]>) {
    let mut private = problem.iter().map(PathBuf::as_path).chain([Path::new("")]);
    let is_own = student.owns_root && !private.any(|it| is_within(it, &student.root));
    program.owner =
        Owner::Other { folder: is_own.then(|| student.root.clone()), private: Arc::clone(problem) };
}

/// Takes programs for other people's, unless the user has named one file alone. `named` is what they
/// were found by, and `problem` is the files of the problem, which none of them may read.
pub(crate) fn mark_as_others(
    programs: &mut [&mut Program],
    named: &[PathBuf],
    problem: &[PathBuf],
    notes: &Notes,
) {
    if programs.len() == 1 && !named.iter().any(|path| is_class(path)) {
        return;
    }
    let mut program_counts = HashMap::<PathBuf, usize>::new();
    for folder in programs.iter().filter_map(|it| Some(real(&folder_of(it.path()?)))) {
        folder.ancestors().for_each(|it| *program_counts.entry(it.to_owned()).or_default() += 1);
    }
    let private = Vec::from_iter(problem.iter().map(|it| real(it)).chain([real(Path::new(""))]));
    let named_folders = Vec::from_iter(named.iter().filter(|it| it.is_dir()).map(|it| real(it)));
    let (named, problem): (HashSet<&Path>, Arc<[PathBuf]>) =
        (named.iter().map(PathBuf::as_path).collect(), problem.into());
    for program in programs {
        let Some(path) = program.path() else { continue };
        let (folder, shown) = (real(&folder_of(path)), visible_path(path.parent().unwrap_or(path)));
        let is_shared = program_counts[&folder] > 1;
        // Each entry of a class is one person's. A file that is named may lie among anything.
        let holds = |paths: &[PathBuf]| paths.iter().any(|it| it.starts_with(&folder));
        let is_own =
            !(named.contains(path) || holds(&private) || (is_shared && holds(&named_folders)));
        if is_own && is_shared {
            notes.add(format!("the programs in {shown} are taken for one person's, and can read one another; name that folder to keep them apart"));
        }
        program.owner = Owner::Other {
            folder: is_own.then(|| path.parent().unwrap_or(path).to_owned()),
            private: Arc::clone(&problem),
        };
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
    if let Some(package) = settings.package.as_deref().filter(|_| !given.is_flag()) {
        program.owner = Owner::of_package(package, Some(package));
    } else if request.has_others_on_trial && request.on_trial.iter().any(is_beside) {
        program.owner = Owner::UserAmongOthers;
    }
    Ok(program)
}
