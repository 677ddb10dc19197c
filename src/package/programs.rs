//! From a file or a folder of a package to a program.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::config::Constants;
use crate::input::{path_text, visible_path};
use crate::load::{Depth, Helper, Notes, entries, read_up_to, require_size, walk};
use crate::problem::Stop;
use crate::program::{Language, Limits, Owner, Program, Source, absolute, is_within, keep_files};

const MAX_FILE_BYTES: usize = 16 << 20;
const MAIN_STEMS: [&str; 3] = ["main", "Main", "__main__"];
/// The format's languages that are not built here. A validator in one cannot just be left out.
const OTHER_LANGUAGES: &str = "ctd viva hs cs rb pl php scala ml pas lisp cl m swift ts lua zig nim d dart jl fs \
    erl ex f90 adb cob sh vb";

pub(super) struct Programs<'a> {
    pub(super) package: &'a Path,
    pub(super) constants: &'a Constants,
}

/// A program's files, by their paths within it.
type Files = BTreeMap<PathBuf, PathBuf>;

pub(super) fn refusal<T>(path: &Path, why: &str) -> Result<T, Stop> {
    Err(Stop::Broken(format!("{}: {why}", visible_path(path))))
}

/// The name by which the YAML files know a program.
pub(super) fn short_name(program: &Program) -> String {
    Path::new(&program.name).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn has_scripts(folder: &Path) -> bool {
    folder.join("run").is_file() || folder.join("build").is_file()
}

/// Its folder's name under `include/`.
fn code_of(language: Language, main: &Path) -> &'static str {
    match language {
        Language::C => "c",
        Language::Cpp => "cpp",
        Language::Python if main.extension().is_some_and(|it| it == "py2") => "python2",
        Language::Python => "python3",
        Language::Java => "java",
        Language::Kotlin => "kotlin",
        Language::Rust => "rust",
        Language::Go => "go",
        Language::JavaScript => "javascript",
        Language::Scripts => "default",
    }
}

impl Programs<'_> {
    pub(super) fn in_folder(&self, name: &str) -> Vec<PathBuf> {
        entries(&self.package.join(name)).unwrap_or_default()
    }

    /// The format allows links within the package.
    fn followed(&self, file: PathBuf) -> PathBuf {
        match file.is_symlink() && is_within(&file, self.package) {
            true => file.canonicalize().unwrap_or(file),
            false => file,
        }
    }

    fn files(&self, path: &Path) -> Result<Files, Stop> {
        let (root, paths) = match path.is_dir() {
            true if !is_within(path, self.package) => return Ok(Files::new()),
            true => (path, walk(path, Depth::All)?),
            false => (path.parent().unwrap_or(path), vec![path.to_owned()]),
        };
        let named =
            |it: PathBuf| (it.strip_prefix(root).unwrap_or(&it).to_owned(), self.followed(it));
        Ok(paths.into_iter().filter(|it| it.is_file()).map(named).collect())
    }

    /// A copy of the files with the constants filled in, if that changes them or `must_copy`.
    fn copied(&self, files: &Files, must_copy: bool) -> Result<Option<PathBuf>, Stop> {
        // A link that leads out of the package is left for the sandbox to refuse.
        let (mut copies, mut is_needed) = (BTreeMap::new(), must_copy);
        for (name, path) in files.iter().filter(|it| !it.1.is_symlink()) {
            require_size(path, MAX_FILE_BYTES)?;
            let bytes = read_up_to(path, MAX_FILE_BYTES)?;
            let filled =
                str::from_utf8(&bytes).map(|it| self.constants.fill_in(it.to_owned()).into_bytes());
            is_needed |= filled.as_ref().is_ok_and(|it| *it != bytes);
            copies.insert(name.clone(), filled.unwrap_or(bytes));
        }
        let folder = is_needed.then(|| keep_files(&copies)).transpose();
        folder.map_err(|error| Stop::Broken(error.to_string()))
    }

    /// `None` if it is in no known language. `readable` is the folder that it may read.
    fn program(
        &self,
        path: &Path,
        (files, must_copy): (Files, bool),
        (main, readable): (Option<&Path>, Option<&Path>),
        limits: Limits,
    ) -> Result<Option<Program>, Stop> {
        let is_scripted = main.is_some_and(|it| Language::of(it).is_none());
        let rank = |name: &&PathBuf| {
            let is_usual =
                name.file_stem().is_some_and(|stem| MAIN_STEMS.iter().any(|it| stem == *it));
            (main != Some(name), name.components().count(), !is_usual)
        };
        let mut names =
            Vec::from_iter(files.keys().filter(|it| is_scripted || Language::of(it).is_some()));
        names.sort_by_key(rank);
        let Some(first) = names.first() else { return Ok(None) };
        let language = Language::of(first).filter(|_| !is_scripted).unwrap_or(Language::Scripts);
        names.retain(|it| is_scripted || Language::of(it) == Some(language));

        let copy = self.copied(&files, must_copy || is_scripted)?;
        let place =
            |name: &PathBuf| copy.as_ref().map_or_else(|| files[name].clone(), |it| it.join(name));
        let source = Source::files(language, names.into_iter().map(place).collect());
        let mut program = Program::source(path_text(path), source, limits);
        program.owner = Owner::of_package(self.package, copy.as_deref().or(readable));
        Ok(Some(program))
    }

    /// With the files that the package includes in each. It reads only those and its own.
    pub(super) fn submission(
        &self,
        path: &Path,
        entrypoint: Option<&str>,
        limits: Limits,
    ) -> Result<Option<Program>, Stop> {
        let mut files = self.files(path)?;
        let Some((own, language)) =
            files.keys().find_map(|it| Some((it.clone(), Language::of(it)?)))
        else {
            return Ok(None);
        };
        let folders =
            [code_of(language, &own), "default"].map(|it| self.package.join("include").join(it));
        let included = folders
            .iter()
            .find(|it| it.is_dir())
            .map(|it| self.files(it))
            .transpose()?
            .unwrap_or_default();
        let has_driver = included
            .keys()
            .any(|it| it.file_stem().is_some_and(|stem| MAIN_STEMS.iter().any(|it| stem == *it)));
        let is_entrypoint = |name: &&PathBuf| {
            Language::of(name).is_some()
                && entrypoint.is_some_and(|it| {
                    **name == Path::new(it) || name.with_extension("") == Path::new(it)
                })
        };
        let main = files
            .keys()
            .find(is_entrypoint)
            .cloned()
            .or((path.is_file() && !has_driver).then_some(own));
        let must_copy = !included.is_empty();
        files.extend(included);
        self.program(
            path,
            (files, must_copy),
            (main.as_deref(), Some(path).filter(|it| it.is_dir())),
            limits,
        )
    }

    /// A validator, which may read all of the package.
    fn validator(&self, path: &Path, limits: Limits) -> Result<Option<Program>, Stop> {
        let files = self.files(path)?;
        let script = ["run", "build"]
            .map(Path::new)
            .into_iter()
            .find(|it| path.is_dir() && files.contains_key(*it));
        self.program(path, (files, false), (script, Some(self.package)), limits)
    }

    /// Refuses what looks like a program, and skips anything else.
    fn leave_out(&self, path: &Path, role: &str, notes: &Notes) -> Result<(), Stop> {
        let extension =
            |it: &Path| it.extension().unwrap_or_default().to_string_lossy().into_owned();
        let is_program =
            |it: &PathBuf| OTHER_LANGUAGES.split(' ').any(|known| known == extension(it));
        if self.files(path)?.keys().any(is_program) || !is_within(path, self.package) {
            let advice = if extension(path) == "ctd" { "; install checktestdata" } else { "" };
            return refusal(path, &format!("this {role} cannot be built or run here{advice}"));
        }
        if !["h", "hpp", "md", "txt", "template"].contains(&&*extension(path)) {
            notes.add(format!("skipped {}, which is no program", visible_path(path)));
        }
        Ok(())
    }

    pub(super) fn input_validators(
        &self,
        limits: Limits,
        notes: &Notes,
    ) -> Result<Vec<Helper>, Stop> {
        let (role, mut validators) = ("input validator", Vec::new());
        for path in ["input_validators", "input_format_validators"]
            .into_iter()
            .flat_map(|it| self.in_folder(it))
        {
            let is_ctd = path.extension().is_some_and(|it| it == "ctd");
            let found = match self.validator(&path, limits)? {
                _ if is_ctd => self.checktestdata(&path, limits)?,
                Some(program) => {
                    Some(if path.is_dir() { program.in_own_folder() } else { program })
                }
                None if path.extension().is_none() => self.executable(&path, limits),
                None => None,
            };
            let Some(program) = found else {
                self.leave_out(&path, role, notes)?;
                continue;
            };
            let mut validator = Helper::new(role, program);
            validator.valid_codes = if is_ctd { &[0] } else { &[42] };
            validators.push(validator);
        }
        Ok(validators)
    }

    fn executable(&self, path: &Path, limits: Limits) -> Option<Program> {
        let mut program = which::which(absolute(path)).ok().map(|_| Program::file(path, limits))?;
        program.owner = Owner::of_package(self.package, Some(self.package));
        Some(program)
    }

    fn checktestdata(&self, path: &Path, limits: Limits) -> Result<Option<Program>, Stop> {
        let copy = self.copied(&self.files(path)?, false)?;
        let file = copy.map_or(absolute(path), |it| it.join(path.file_name().unwrap_or_default()));
        let tool = ["checktestdata", "pyctd"].into_iter().find_map(|tool| which::which(tool).ok());
        let mut program = tool
            .map(|tool| Program::command(path_text(path), vec![tool.into(), file.into()], limits));
        program
            .iter_mut()
            .for_each(|it| it.owner = Owner::of_package(self.package, Some(self.package)));
        Ok(program)
    }

    pub(super) fn output_validators(
        &self,
        limits: Limits,
        notes: &Notes,
    ) -> Result<Vec<Helper>, Stop> {
        let (role, own) = ("output validator", self.package.join("output_validator"));
        let inside = self.in_folder("output_validator");
        let is_program = has_scripts(&own) || inside.iter().any(|it| Language::of(it).is_some());
        let paths = if is_program { vec![own] } else { inside };
        let mut validators = Vec::new();
        for path in paths.into_iter().chain(self.in_folder("output_validators")) {
            match self.validator(&path, limits)? {
                Some(program) => validators.push(Helper::new(role, program)),
                None => self.leave_out(&path, role, notes)?,
            }
        }
        Ok(validators)
    }
}
