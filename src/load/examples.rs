//! Inputs from files, each with its answer where one lies beside it, as contestants' tools save them.
//!
//! A path says `in` or `input` in one of three places: `1.in`, `a_input0.txt`, or `in/1.txt`. Its
//! answer has the same path, with another word there. Letter case does not count.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::folders::{Depth, walk};
use super::settings::Given;
use super::{Key, Notes, entries, matching, require_size, stored_text, text_of};
use crate::input::{MAX_INPUT_BYTES, path_text, visible_path};
use crate::problem::{AnyExample, Stop, StoredText};

const INPUT_WORDS: [&str; 2] = ["input", "in"];
/// The first that is there counts. Beside an `.ans`, an `.out` is most often a program's last output.
const ANSWER_WORDS: [&str; 4] = ["ans", "answer", "out", "output"];

fn lower_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The parts of a file's name before and after one of `words`, as in `1.in`, `in1.txt` or `a_input0.txt`.
fn around_word<'a>(name: &'a str, words: &[&str]) -> Option<(&'a str, &'a str)> {
    // Notepad adds `.txt` to whatever it saves.
    let stem = name.strip_suffix(".txt").unwrap_or(name);
    let unnumbered = stem.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_numbered_text = unnumbered.len() < stem.len() && stem.len() < name.len();
    words.iter().find_map(|word| {
        let before = match stem.strip_suffix(word).filter(|before| before.ends_with('.')) {
            Some(before) => before,
            None if is_numbered_text => {
                unnumbered.trim_end_matches(['_', '-']).strip_suffix(word)?
            }
            None => return None,
        };
        (!before.ends_with(char::is_alphabetic))
            .then(|| (before, &name[before.len() + word.len()..]))
    })
}

/// For a file that is named like an input: the other letters and digits of its name.
pub(super) fn input_label(path: &Path) -> Option<String> {
    let name = lower_name(path);
    let (before, after) = around_word(&name, &INPUT_WORDS)?;
    Some(
        format!("{before}{}", after.trim_end_matches(".txt"))
            .replace(|c: char| !c.is_alphanumeric(), ""),
    )
}

fn is_marked(path: &Path, words: &[&str]) -> bool {
    let is_plain_text = path.extension().is_none_or(|it| it.eq_ignore_ascii_case("txt"));
    around_word(&lower_name(path), words).is_some()
        || (is_plain_text
            && path.parent().is_some_and(|folder| words.contains(&&*lower_name(folder))))
}

/// Every input in a folder and those below it, in order.
pub(crate) fn inputs_in(folder: &Path) -> Result<Vec<PathBuf>, Stop> {
    let mut paths =
        if folder.is_dir() { walk(folder, Depth::AllThroughLinks)? } else { Vec::new() };
    paths.retain(|path| {
        is_marked(path, &INPUT_WORDS) && !is_marked(path, &ANSWER_WORDS) && path.is_file()
    });
    Ok(paths)
}

/// Finds inputs' answers, and lists each folder only once for that.
#[derive(Default)]
pub(crate) struct AnswerFiles(HashMap<PathBuf, HashMap<String, PathBuf>>);

impl AnswerFiles {
    fn entry(&mut self, folder: &Path, name: &str) -> Option<PathBuf> {
        let list = || {
            entries(&Path::new(".").join(folder))
                .unwrap_or_default()
                .into_iter()
                .map(|path| (lower_name(&path), path))
        };
        let path = self.0.entry(folder.to_owned()).or_insert_with(|| list().collect()).get(name)?;
        Some(folder.join(path.file_name()?))
    }

    fn path(&mut self, input: &Path) -> Option<PathBuf> {
        let (folder, name) = (input.parent()?, lower_name(input));
        let stem = name.rsplit_once('.').map_or(&*name, |it| it.0);
        let names = ANSWER_WORDS.map(|word| match around_word(&name, &INPUT_WORDS) {
            Some((before, after)) => format!("{before}{word}{after}"),
            None => format!("{stem}.{word}"),
        });
        let beside = names.iter().filter(|&it| *it != name).find_map(|it| self.entry(folder, it));
        let above = folder.parent().filter(|_| INPUT_WORDS.contains(&&*lower_name(folder)));
        beside.or_else(|| {
            let answers = ANSWER_WORDS.iter().find_map(|word| self.entry(above?, word))?;
            [&name].into_iter().chain(&names).find_map(|it| self.entry(&answers, it))
        })
    }

    pub(crate) fn answer(&mut self, input: &Path) -> Result<Option<StoredText>, Stop> {
        self.path(input).filter(|it| it.is_file()).map(|it| stored_text(&it)).transpose()
    }

    /// Refuses an input or an answer that is too large, before time goes into reading the others.
    pub(crate) fn require_sizes(&mut self, inputs: &[PathBuf]) -> Result<(), Stop> {
        let mut paths =
            inputs.iter().flat_map(|input| [input.clone()].into_iter().chain(self.path(input)));
        paths.try_for_each(|path| require_size(&path, MAX_INPUT_BYTES))
    }

    pub(crate) fn example(&mut self, path: &Path) -> Result<AnyExample, Stop> {
        let name = Some(path_text(path));
        Ok(AnyExample {
            name,
            input: stored_text(path)?,
            answer: self.answer(path)?,
            is_shown: true,
        })
    }
}

/// They are hidden, so no glob finds them.
pub(super) fn cph_files(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten().map(|it| it.path());
    let mut paths: Vec<_> = entries.filter(|it| it.extension() == Some("prob".as_ref())).collect();
    paths.sort();
    paths
}

/// A `.prob` file, which the editor extension CPH keeps under `.cph`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CphProblem {
    tests: Vec<CphTest>,
    /// In milliseconds, and in MiB.
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
}

#[derive(Deserialize)]
struct CphTest {
    input: String,
    output: String,
}

impl CphProblem {
    pub(super) fn read(path: &Path) -> Result<Self, Stop> {
        serde_json::from_str(&text_of(path)?)
            .map_err(|error| Stop::Broken(format!("{}: {error}", visible_path(path))))
    }

    /// As the values of settings.
    pub(super) fn limits(&self) -> impl Iterator<Item = (Key, String)> {
        let limits = [
            (Key::Timeout, self.time_limit.map(|it| it / 1e3)),
            (Key::Memory, self.memory_limit.map(f64::ceil)),
        ];
        limits
            .into_iter()
            .filter_map(|(key, value)| Some((key, value?.to_string())))
            .filter(|(key, value)| key.check(value).is_ok())
    }

    pub(super) fn examples(self, path: &Path) -> Vec<AnyExample> {
        let example = |(test, number): (CphTest, usize)| AnyExample {
            name: Some(format!("{number} of {}", path.display())),
            is_shown: true,
            input: StoredText::in_memory(test.input),
            // A test that the user has added may have no answer yet.
            answer: Some(test.output).filter(|it| !it.trim().is_empty()).map(StoredText::in_memory),
        };
        self.tests.into_iter().zip(1..).map(example).collect()
    }
}

pub(super) fn examples(given: &Given, notes: &Notes) -> Result<Vec<AnyExample>, Stop> {
    let mut paths = Vec::new();
    for path in matching(given.folder(), given.path()).map_err(|why| given.error(why))? {
        if path.is_dir() {
            paths.extend(inputs_in(&path)?);
            paths.extend([path.join(".cph"), path].iter().flat_map(|it| cph_files(it)));
        } else if !is_marked(&path, &ANSWER_WORDS) {
            paths.push(path);
        }
    }
    let (mut examples, mut answers) = (Vec::new(), AnswerFiles::default());
    answers.require_sizes(&paths)?;
    for path in paths {
        match path.extension().and_then(OsStr::to_str) {
            Some("prob") => examples.extend(CphProblem::read(&path)?.examples(&path)),
            _ => examples.push(answers.example(&path)?),
        }
    }
    // A package's secret tests stay secret, whatever they are called here.
    let is_secret =
        |name: &String| Path::new(name).ancestors().any(|it| it.ends_with("data/secret"));
    examples.iter_mut().for_each(|it| {
        it.is_shown = given.key == Key::Examples && !it.name.as_ref().is_some_and(is_secret)
    });
    let unanswered = examples.iter().filter(|it| it.answer.is_none()).count();
    if examples.is_empty() {
        return Err(given.error(format!(
            "no {} is there; each is a file such as 1.in, in1.txt or in/1.txt",
            if given.key == Key::Tests { "test" } else { "example" }
        )));
    } else if unanswered > 0 && given.key == Key::Examples {
        notes.add(format!(
            "examples with no answer beside them: {unanswered} of {}",
            examples.len()
        ));
    }
    Ok(examples)
}
