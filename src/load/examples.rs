//! Inputs from files, each with its answer where one lies beside it.

use std::path::{Path, PathBuf};

use super::settings::Given;
use super::sources::matching;
use super::{read_up_to, shown};
use crate::input::{MAX_INPUT_BYTES, Mode, with_text};
use crate::problem::Stop;

#[derive(Clone)]
pub(crate) struct Example {
    pub(super) name: String,
    pub(super) input: String,
    pub(super) answer: Option<String>,
    /// A statement would show it.
    pub(super) is_shown: bool,
}

/// Every `NAME.in` in a folder and those below it, in order.
pub(crate) fn inputs_in(folder: &Path) -> Vec<PathBuf> {
    matching(folder, "**/*.in")
        .unwrap_or_default()
        .into_iter()
        .filter(|path| path.is_file())
        .collect()
}

/// A file's text, however it was encoded.
pub(crate) fn text_of(path: &Path) -> Result<String, Stop> {
    let text =
        with_text(&read_up_to(path, MAX_INPUT_BYTES)?, Mode::Ordinary, |text| Ok(text.to_owned()));
    text.map_err(|error| Stop::Broken(format!("{}: {error}", shown(path))))
}

impl Example {
    pub(super) fn read(path: &Path) -> Result<Self, Stop> {
        let beside = ["out", "ans"].map(|extension| path.with_extension(extension));
        let answer = beside
            .iter()
            .find(|it| *it != path && it.is_file())
            .map(|it| text_of(it))
            .transpose()?;
        Ok(Self {
            name: path.to_string_lossy().into_owned(),
            input: text_of(path)?,
            answer,
            is_shown: true,
        })
    }

    pub(super) fn all(given: &Given) -> Result<Vec<Self>, Stop> {
        let mut paths = Vec::new();
        for path in matching(given.folder(), given.path()).map_err(|why| given.error(0, why))? {
            let is_answer = path.extension().is_some_and(|it| it == "out" || it == "ans");
            if path.is_dir() {
                paths.extend(inputs_in(&path))
            } else {
                paths.extend((!is_answer).then_some(path))
            }
        }
        if paths.is_empty() {
            return Err(given.error(0, "no example is there; each is a file NAME.in".to_owned()));
        }
        paths.iter().map(|path| Self::read(path)).collect()
    }
}
