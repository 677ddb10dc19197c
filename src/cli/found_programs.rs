//! The programs that a command line names, and whose they are.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::input_file::InputFile;
use crate::input::{path_text, visible_path};
use crate::load::{self, Notes, Settings, Student, StudentSearch};
use crate::problem::Stop;
use crate::program::{Owner, Program, is_within};

/// What a command line says of a problem and its programs.
pub(super) struct Choice<'a> {
    pub(super) names: &'a [PathBuf],
    /// A folder or a zip in which each entry is one student's.
    pub(super) students: Option<&'a Path>,
    /// A program and its arguments.
    pub(super) command: &'a [OsString],
    pub(super) settings: &'a Settings,
    /// A single program is someone else's, with this folder if it has one.
    pub(super) untrusted: Option<Option<&'a Path>>,
    /// The user's input, which is tried in place of a search.
    pub(super) own: Option<&'a InputFile>,
    /// Cases will be drawn. Otherwise only fixed tests are run.
    pub(super) is_search: bool,
}

pub(super) struct FoundPrograms {
    /// The files, folders and zips that they were found by.
    named: Vec<PathBuf>,
    programs: Vec<(Program, Option<Student>)>,
}

impl FoundPrograms {
    pub(super) fn of(
        choice: &Choice<'_>,
        problem: Option<&Path>,
        sources: &[PathBuf],
        notes: &Notes,
    ) -> Result<Self, Stop> {
        let problem = &problem.and_then(Path::file_stem).unwrap_or_default().to_string_lossy();
        let (limits, mut programs) = (choice.settings.limits(), Vec::new());
        let named =
            Vec::from_iter(sources.iter().cloned().chain(choice.students.map(PathBuf::from)));
        for (position, path) in named.iter().enumerate() {
            let is_roster = position == sources.len();
            if is_roster || load::is_class(path) {
                let students = StudentSearch { is_roster, problem, limits, notes }.find(path)?;
                programs.extend(students.into_iter().map(|it| (it.0, Some(it.1))));
            } else if let Some(source) =
                choice.untrusted.flatten().and_then(|it| load::with_helpers(path, it))
            {
                programs.push((Program::source(path_text(path), source, limits), None));
            } else {
                programs.extend(
                    load::programs_in(path, limits, notes)?.into_iter().map(|it| (it, None)),
                );
            }
        }
        let mut seen = HashSet::new();
        programs.retain(|it| {
            seen.insert(
                it.1.as_ref()
                    .filter(|it| !it.is_one_source)
                    .map(|it| &*it.place)
                    .or(it.0.path())
                    .map(Path::to_owned),
            )
        });
        Ok(Self { named, programs })
    }

    pub(super) fn main_files(&self) -> Vec<PathBuf> {
        self.programs.iter().filter_map(|it| Some(it.0.as_source()?.files[0].clone())).collect()
    }

    /// `private` is the problem's files, which no one else's program may read.
    pub(super) fn with_owners(
        mut self,
        choice: &Choice<'_>,
        private: Arc<[PathBuf]>,
        notes: &Notes,
    ) -> Vec<(Program, Option<Student>)> {
        self.programs.retain(|(_, student)| {
            let is_problems = |place: &&PathBuf| {
                choice.students.is_some()
                    && private.iter().any(|it| is_within(it, place) && is_within(place, it))
            };
            let skipped = student.as_ref().map(|it| &it.place).filter(is_problems);
            skipped
                .inspect(|it| {
                    notes.add(format!("skipped {}, which belongs to the problem", visible_path(it)))
                })
                .is_none()
        });
        let mut loose = Vec::new();
        for (program, student) in &mut self.programs {
            match student {
                Some(student) => load::mark_student(program, student, &private),
                None => loose.push(program),
            }
        }
        load::mark_as_others(&mut loose, &self.named, &private, notes);
        if let (Some(folder), [(only, _)]) = (choice.untrusted, &mut self.programs[..]) {
            only.owner = Owner::Other { folder: folder.map(Path::to_owned), private };
        }
        self.programs
    }
}
