//! The notation, from the text of a description to the inputs that it accepts, draws and shrinks.

mod conditions;
#[cfg(feature = "cli")]
mod cpp;
pub(crate) mod drawing;
mod layouts;
mod listing;
mod meaning;
mod migrations;
mod refusals;
mod structures;
mod worst_cases;

use super::{Description, Format};
use crate::input::InputError;

fn try_load(text: impl AsRef<[u8]>) -> Result<Format, InputError> {
    let text = Description::decode(text.as_ref())?;
    Description::parse(&text).and_then(|it| it.check()).map_err(|fault| fault.place(&text))
}

#[track_caller]
pub(crate) fn load(text: &str) -> Format {
    try_load(text).unwrap_or_else(|error| panic!("{error}\nin\n{text}"))
}

/// The name and text of each description that the project ships or tests with.
pub(crate) fn shipped() -> Vec<(String, String)> {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let entries =
        ["tests/descriptions", "examples/described"].map(|it| root.join(it).read_dir().unwrap());
    let paths = entries.into_iter().flatten().map(|entry| entry.unwrap().path());
    let named = |path: std::path::PathBuf| {
        (
            path.file_stem().unwrap().to_str().unwrap().to_owned(),
            std::fs::read_to_string(path).unwrap(),
        )
    };
    let all: Vec<_> = paths.map(named).collect();
    assert!(all.len() >= 20);
    all
}
