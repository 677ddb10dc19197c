//! The files of a problem that lie beside a source, under the names that contestants give them.
//!
//! A folder may hold a whole contest. So a file that is named after the source, such as `a_brute.py`,
//! wins over one that is not, and one that is named after another source is never taken.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::examples::{AnswerFiles, CphProblem, cph_files, input_label};
use super::{Key, Notes, Settings, entries, inputs_in, is_description};
use crate::input::{counted, path_text, visible_path};
use crate::lock::lock;
use crate::problem::{AnyExample, Stop};
use crate::program::Language;

/// Each setting, what it is called in a message, and the words that name its file.
const ROLES: [(Key, &str, &[&str]); 3] = [
    (
        Key::Reference,
        "reference",
        &[
            "brute",
            "bruteforce",
            "bf",
            "naive",
            "slow",
            "stupid",
            "good",
            "correct",
            "reference",
            "ref",
        ],
    ),
    (Key::Generator, "generator", &["gen", "generator", "generate"]),
    (Key::Checker, "checker", &["checker", "check", "chk"]),
];
const SAMPLE_WORDS: [&str; 6] = ["test", "tests", "sample", "samples", "example", "examples"];

pub(crate) struct Nearby {
    source: PathBuf,
    /// The other entries of its folder.
    entries: Vec<PathBuf>,
    /// Cases will be drawn and judged, so a run cannot do without a reference that is there.
    is_search: bool,
    /// The settings that were added, and how each file that was taken is told.
    taken: Mutex<(Settings, Vec<String>)>,
}

/// A file's name before its ending, with only its letters and digits, in lower case.
fn label(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let name = name.strip_suffix(".txt").unwrap_or(&name);
    name.rsplit_once('.').map_or(name, |it| it.0).replace(|c: char| !c.is_alphanumeric(), "")
}

fn is_number(text: &str) -> bool {
    text.bytes().all(|it| it.is_ascii_digit())
}

/// What stands before or after `word` in a label.
fn beside_word<'a>(label: &'a str, word: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    label.strip_prefix(word).into_iter().chain(label.strip_suffix(word))
}

/// The first of these lists that has anything.
fn best<T>(own: Vec<T>, general: Vec<T>) -> Vec<T> {
    if own.is_empty() { general } else { own }
}

impl Nearby {
    pub(crate) fn of(source: &Path, is_search: bool) -> Result<Self, Stop> {
        let mut entries = entries(source.parent().unwrap_or(Path::new("")))?;
        entries.retain(|it| it.file_name() != source.file_name());
        Ok(Self { source: source.to_owned(), entries, is_search, taken: Mutex::default() })
    }

    fn sources(&self) -> impl Iterator<Item = &PathBuf> {
        self.entries.iter().filter(|it| Language::of(it).is_some() && it.is_file())
    }

    fn is_anothers(&self, name: &str) -> bool {
        name != label(&self.source) && self.sources().any(|it| label(it) == name)
    }

    /// The one of `files`, or why there is none to take.
    fn only(
        &self,
        role: &str,
        files: Vec<&PathBuf>,
        way_out: &str,
    ) -> Result<Option<PathBuf>, String> {
        match files[..] {
            [] => Ok(None),
            [file] => {
                lock(&self.taken).1.push(format!("the {role} {}", visible_path(file)));
                Ok(Some(file.clone()))
            }
            _ => {
                let names = Vec::from_iter(files.iter().map(|it| visible_path(it))).join(" and ");
                Err(format!(
                    "{names} could each be the {role}, so none is taken; name one {way_out}"
                ))
            }
        }
    }

    pub(crate) fn description(&self) -> Result<Option<PathBuf>, Stop> {
        let all = self.entries.iter().filter(|it| is_description(it) && it.is_file());
        let (own, general) = all
            .filter(|it| !self.is_anothers(&label(it)))
            .partition(|it| label(it) == label(&self.source));
        self.only("description", best(own, general), "before the source").map_err(Stop::Broken)
    }

    /// Adds the programs and the limits that the settings lack.
    pub(crate) fn complete(
        &self,
        settings: &mut Settings,
        is_described: bool,
        notes: &Notes,
    ) -> Result<(), Stop> {
        let mut add = Vec::new();
        for (key, role, words) in ROLES {
            let has_rival = key == Key::Checker && settings.get(Key::Output).is_some();
            if has_rival || settings.get(key).is_some() {
                continue;
            }
            let named = |fits: &dyn Fn(&str) -> bool| {
                let is_named = |path: &&PathBuf| {
                    words.iter().any(|word| beside_word(&label(path), word).any(fits))
                };
                self.sources().filter(is_named).collect()
            };
            let files = best(
                named(&|rest| rest == label(&self.source)),
                named(&|rest| is_number(rest) && !self.is_anothers(rest)),
            );
            let is_needed =
                key == Key::Checker || (self.is_search && (key == Key::Reference || !is_described));
            match self.only(role, files, &format!("with --{}", key.name())) {
                Ok(file) => add.extend(file.map(|it| (key, path_text(&it)))),
                Err(why) if is_needed => return Err(Stop::Broken(why)),
                Err(why) => notes.add(why),
            }
        }
        if let Some((path, problem)) = self.cph_problem()? {
            let limits = Vec::from_iter(problem.limits().filter(|it| settings.get(it.0).is_none()));
            lock(&self.taken).1.extend(
                (!limits.is_empty()).then(|| format!("the limits in {}", visible_path(&path))),
            );
            add.extend(limits);
        }
        for (key, value) in add {
            lock(&self.taken).0.add_flag(key, value.clone());
            settings.add_flag(key, value);
        }
        Ok(())
    }

    /// CPH names it by a hash of the source's path, so a folder that was moved has several.
    fn cph_problem(&self) -> Result<Option<(PathBuf, CphProblem)>, Stop> {
        let start = format!(".{}_", self.source.file_name().unwrap_or_default().display());
        let files = cph_files(&self.source.with_file_name(".cph")).into_iter();
        let own = files.filter(|it| {
            it.file_name().is_some_and(|name| name.to_string_lossy().starts_with(&start))
        });
        let newest = own.max_by_key(|it| it.metadata().and_then(|it| it.modified()).ok());
        newest.map(|path| CphProblem::read(&path).map(|problem| (path, problem))).transpose()
    }

    pub(super) fn samples(&self) -> Result<Vec<AnyExample>, Stop> {
        let (own_label, mut own, mut general) = (label(&self.source), Vec::new(), Vec::new());
        for entry in &self.entries {
            if entry.is_dir() && (SAMPLE_WORDS.contains(&&*label(entry)) || label(entry) == "in") {
                general.extend(inputs_in(entry)?.into_iter().map(|it| (it, true)));
            } else if entry.is_file() && input_label(entry).is_some() {
                general.push((entry.clone(), false));
            }
        }
        let is_general = |name: &str| {
            is_number(name)
                || SAMPLE_WORDS.iter().any(|word| beside_word(name, word).any(is_number))
        };
        general.retain(|(path, is_in_folder)| {
            let name = input_label(path).unwrap_or_default();
            // With no number, `a.in` is a scratch file, and `a.out` the last output or the executable.
            let is_own = name
                .strip_prefix(&own_label)
                .is_some_and(|rest| !rest.is_empty() && is_general(rest));
            let is_anothers = !is_own
                && [&name, name.trim_end_matches(|c: char| c.is_ascii_digit())]
                    .iter()
                    .any(|it| self.is_anothers(it));
            own.extend(is_own.then(|| path.clone()));
            !is_anothers
                && (*is_in_folder
                    || (is_general(&name) && name.contains(|c: char| c.is_ascii_digit())))
        });
        let mut samples =
            self.cph_problem()?.map(|(path, problem)| problem.examples(&path)).unwrap_or_default();
        let general = general.into_iter().map(|it| it.0).filter(|_| samples.is_empty()).collect();
        let (paths, mut answers) = (best(own, general), AnswerFiles::default());
        answers.require_sizes(&paths)?;
        for path in &paths {
            samples.push(answers.example(path)?);
        }
        // An input with no answer is the user's own attempt, and may be outside the statement.
        samples.retain(|it| !self.is_search || it.answer.is_some());
        lock(&self.taken).1.extend((!samples.is_empty()).then(|| counted(samples.len(), "sample")));
        Ok(samples)
    }

    /// The flags that would name the programs and the limits that were taken.
    pub(crate) fn flags(&self) -> Settings {
        lock(&self.taken).0.clone()
    }

    /// What was taken, in a sentence.
    pub(crate) fn summary(&self) -> Option<String> {
        let taken = &lock(&self.taken).1;
        (!taken.is_empty()).then(|| format!("using {}", taken.join(", ")))
    }
}
