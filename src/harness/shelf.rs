//! Cases and their answers in a nameless file, so that many programs can meet them in little memory.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::cases::Trial;
use super::twins::Answer;
use crate::input::Mode;
use crate::lock::lock;
use crate::problem::{Handle, Instance, Stop};

/// `None` stands for a case that was not valid.
pub(super) struct Shelf(Mutex<(File, HashMap<usize, Option<Entry>>)>);

struct Entry {
    start: u64,
    /// Of the input, and of the answer that follows it.
    lens: [usize; 2],
    /// With no text.
    answer: Option<Answer>,
    cost: Duration,
}

fn trouble(error: io::Error) -> Stop {
    Stop::Broken(format!("cannot keep the cases in a temporary file: {error}"))
}

impl Shelf {
    pub(super) fn new() -> Result<Self, Stop> {
        Ok(Self(Mutex::new((tempfile::tempfile().map_err(trouble)?, HashMap::new()))))
    }

    /// The case of this number, which is made and put here unless that has been done.
    pub(super) fn get_or_make(
        &self,
        index: usize,
        problem: Handle,
        make: impl FnOnce() -> Result<Option<Trial>, Stop>,
    ) -> Result<Option<Trial>, Stop> {
        if lock(&self.0).1.contains_key(&index) {
            return self.take(index, problem);
        }
        let (start, trial) = (Instant::now(), make()?);
        self.put(index, trial.as_ref(), start.elapsed())?;
        Ok(trial)
    }

    fn put(&self, index: usize, trial: Option<&Trial>, cost: Duration) -> Result<(), Stop> {
        let (file, entries) = &mut *lock(&self.0);
        let mut write = |Trial { instance, answer, .. }: &Trial| {
            let texts = [instance.input.as_str(), answer.as_ref().map_or("", |it| &it.text)];
            let start = file.seek(SeekFrom::End(0))?;
            texts.iter().try_for_each(|text| file.write_all(text.as_bytes()))?;
            let answer = answer.as_ref().map(|it| Answer { text: String::new(), ..*it });
            Ok(Entry { start, lens: texts.map(str::len), answer, cost })
        };
        entries.insert(index, trial.map(&mut write).transpose().map_err(trouble)?);
        Ok(())
    }

    fn take(&self, index: usize, problem: Handle) -> Result<Option<Trial>, Stop> {
        let (input, answer, saved) = {
            let (file, entries) = &mut *lock(&self.0);
            let Some(entry) = &entries[&index] else { return Ok(None) };
            file.seek(SeekFrom::Start(entry.start)).map_err(trouble)?;
            let [input, text] =
                entry.lens.map(|len| io::read_to_string(Read::take(&*file, len as u64)));
            let text = text.map_err(trouble)?;
            (
                input.map_err(trouble)?,
                entry.answer.as_ref().map(|it| Answer { text, ..*it }),
                entry.cost,
            )
        };
        let case = problem.format().parse(input.as_bytes(), Mode::Exact)?;
        Ok(Some(Trial { instance: Instance { case, input }, answer, saved }))
    }
}
