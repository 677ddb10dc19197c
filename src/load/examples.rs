//! Inputs from files, each with its answer where one lies beside it.

use std::path::{Path, PathBuf};

use super::settings::Given;
use super::{matching, text_of};
use crate::problem::{AnyExample, Stop};

/// Every `NAME.in` in a folder and those below it, in order.
pub(crate) fn inputs_in(folder: &Path) -> Vec<PathBuf> {
    matching(folder, "**/*.in")
        .unwrap_or_default()
        .into_iter()
        .filter(|path| path.is_file())
        .collect()
}

pub(crate) fn read_example(path: &Path) -> Result<AnyExample, Stop> {
    let beside = ["out", "ans"].map(|extension| path.with_extension(extension));
    let answer =
        beside.iter().find(|it| *it != path && it.is_file()).map(|it| text_of(it)).transpose()?;
    Ok(AnyExample {
        name: Some(path.to_string_lossy().into_owned()),
        input: text_of(path)?,
        answer,
        is_shown: true,
    })
}

pub(super) fn examples(given: &Given) -> Result<Vec<AnyExample>, Stop> {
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
    paths.iter().map(|path| read_example(path)).collect()
}
