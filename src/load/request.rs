//! What a command asks of loading, and what loading has to tell.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use super::{Nearby, Settings};
use crate::lock::lock;
use crate::problem::Stop;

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
    pub(crate) timing: Timing,
    /// Loading itself may build and run no program.
    pub(crate) runs_nothing: bool,
    /// What the settings lack is looked for there.
    pub(crate) nearby: Option<Arc<Nearby>>,
    pub(crate) notes: Notes,
}

/// What programs will be timed on, which decides the limit where a package states none.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Timing {
    #[default]
    Nothing,
    Tests,
    /// Those may be much larger than any test.
    NewInputs,
}

impl Request {
    /// The settings, with what lies beside the source.
    pub(crate) fn completed(
        &self,
        mut settings: Settings,
        is_described: bool,
    ) -> Result<Settings, Stop> {
        self.nearby
            .iter()
            .try_for_each(|it| it.complete(&mut settings, is_described, &self.notes))?;
        Ok(settings)
    }
}

/// Things to tell the user, each once, from wherever they are noticed. It holds all so far, and
/// those that are yet to be told.
#[derive(Clone, Default)]
pub(crate) struct Notes(Arc<Mutex<(HashSet<String>, Vec<String>)>>);

impl Notes {
    pub(crate) fn add(&self, note: String) {
        let (known, untold) = &mut *lock(&self.0);
        untold.extend(known.insert(note.clone()).then_some(note));
    }

    /// Those that have not been told yet.
    pub(crate) fn take(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.0).1)
    }
}
