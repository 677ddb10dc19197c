//! A user's generator as a source of cases.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::draws::Recorder;
use super::{Helper, Notes};
use crate::input::Mode;
use crate::problem::{Case, InputFormat, Stop};

/// A generator that prints the same for so many more seeds is taken to have one input.
const OTHER_SEEDS: u64 = 8;

pub(super) struct Generator {
    helper: Arc<Helper>,
    /// Where no description can shrink its cases, and its own draws can.
    recorder: Option<Arc<Recorder>>,
    format: Arc<dyn InputFormat>,
    notes: Notes,
    is_seed_checked: AtomicBool,
}

impl Generator {
    pub(super) fn new(
        helper: &Arc<Helper>,
        recorder: Option<Arc<Recorder>>,
        format: &Arc<dyn InputFormat>,
        notes: &Notes,
    ) -> Self {
        let (helper, format, notes) = (Arc::clone(helper), Arc::clone(format), notes.clone());
        Self { helper, recorder, format, notes, is_seed_checked: false.into() }
    }

    pub(super) fn case(&self, seed: u64) -> Result<Case, Stop> {
        if !self.is_seed_checked.swap(true, Relaxed) {
            self.check_seed(seed)?;
        }
        if let Some(case) = self.recorder.as_ref().and_then(|it| it.case(seed, &self.format)) {
            return Ok(case);
        }
        let output = self.helper.generate(seed)?;
        self.format.read(&output, Mode::Respelled).map_err(|error| {
            let why = format!("prints an invalid input with seed {seed}: {error}");
            Stop::broken(&self.helper.title, &why, "", &output)
        })
    }

    /// Notes a generator that ignores its seed.
    fn check_seed(&self, seed: u64) -> Result<(), Stop> {
        let first = self.helper.generate(seed)?;
        let differs = |seed| self.helper.generate(seed).is_ok_and(|other| other != first);
        let fault = if differs(seed) {
            "prints different inputs for one seed, so its cases cannot be made again"
        } else if !(1..=OTHER_SEEDS).any(|step| differs(seed ^ step)) {
            "always prints the same input"
        } else {
            return Ok(());
        };
        self.notes.add(format!(
            "{} {fault}; it should seed itself with its last argument",
            self.helper.title
        ));
        Ok(())
    }
}
