//! What a command asks of loading, and what loading has to tell.

use std::sync::{Arc, Mutex};

use super::Settings;
use crate::lock::lock;

/// What a command asks for.
#[derive(Clone, Default)]
pub(crate) struct Request {
    pub(crate) flags: Settings,
    /// The source files on trial, whose literals are worth trying.
    pub(crate) on_trial: Vec<std::path::PathBuf>,
    /// Those are other people's.
    pub(crate) has_others_on_trial: bool,
    /// The optimized twin is on trial too, and gets no more time than that.
    pub(crate) tries_optimized: bool,
    /// Cases will be drawn, so a validator is worth asking how far a learned format may go.
    pub(crate) draws_cases: bool,
    /// Loading itself may build and run no program.
    pub(crate) runs_nothing: bool,
    pub(crate) notes: Notes,
}

/// Things to tell the user, each once, from wherever they are noticed.
#[derive(Clone, Default)]
pub(crate) struct Notes(Arc<Mutex<Vec<(String, bool)>>>);

impl Notes {
    pub(crate) fn add(&self, note: String) {
        let mut notes = lock(&self.0);
        if notes.iter().all(|(other, _)| *other != note) {
            notes.push((note, false));
        }
    }

    /// Those that have not been told yet.
    pub(crate) fn take(&self) -> Vec<String> {
        let mut notes = lock(&self.0);
        let untold = notes.iter_mut().filter_map(|(note, is_told)| {
            (!std::mem::replace(is_told, true)).then(|| note.clone())
        });
        untold.collect()
    }
}
