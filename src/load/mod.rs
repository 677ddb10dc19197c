//! From what a user brings to a problem: a `.twin` file, flags, or a Kattis package.

mod blind;
mod checker;
mod described;
mod examples;
mod generators;
mod helper;
mod inputs;
mod learned;
mod literals;
mod package;
mod package_config;
mod parts;
mod settings;
mod solution;
mod sources;

use std::path::Path;
use std::sync::{Arc, Mutex};

pub(crate) use checker::Judge;
use described::Described;
pub(crate) use examples::inputs_in;
pub(crate) use generators::generator_seed;
pub(crate) use learned::{describe, learned};
pub(crate) use package::{Submission, foreign_submissions, is_package, package};
use parts::Cast;
pub(crate) use parts::Parts;
pub(crate) use settings::{Key, Settings, seconds};
pub(crate) use solution::ProgramSolution;
pub(crate) use sources::programs_in;

use crate::input::visible;
use crate::lock::lock;
use crate::notation::{Description, MAX_DESCRIPTION_BYTES};
use crate::problem::{Handle, Stop};
use crate::program::Program;

/// A problem, and what a command may need of it beyond its four parts.
pub(crate) struct Loaded {
    pub(crate) problem: Handle,
    /// A built-in problem has none.
    pub(crate) parts: Option<&'static Parts>,
    pub(crate) mistakes: Vec<Arc<ProgramSolution>>,
    /// The flags, over the file's own.
    pub(crate) settings: Settings,
}

/// What a command asks for.
#[derive(Clone, Default)]
pub(crate) struct Request {
    pub(crate) flags: Settings,
    /// The source files on trial, whose literals are worth trying.
    pub(crate) on_trial: Vec<std::path::PathBuf>,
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

pub(crate) fn shown(path: &Path) -> String {
    visible(&path.to_string_lossy())
}

fn cannot_read(path: &Path, error: &std::io::Error) -> Stop {
    Stop::Broken(format!("cannot read {}: {error}", shown(path)))
}

/// At most one byte more than `limit`, which is enough for the file to be refused.
fn read_up_to(path: &Path, limit: usize) -> Result<Vec<u8>, Stop> {
    use std::io::Read;
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| cannot_read(path, &error))
}

/// Notepad adds `.txt` to whatever it saves.
pub(crate) fn is_description(path: &Path) -> bool {
    let name = path.to_string_lossy().to_ascii_lowercase();
    name.ends_with(".twin") || name.ends_with(".twin.txt")
}

/// A built-in problem, with any mistakes that the flags add.
pub(crate) fn built_in(problem: Handle, request: &Request) -> Result<Loaded, Stop> {
    let settings = request.flags.clone();
    settings.allow_only(&[Key::Mistakes, Key::Timeout, Key::Memory, Key::Stack], problem.id())?;
    let mistakes = parts::mistakes(&settings, &request.notes, &problem.solutions().mistakes())?;
    let problem =
        if mistakes.is_empty() { problem } else { parts::with_mistakes(problem, &mistakes) };
    Ok(Loaded { problem, parts: None, mistakes, settings })
}

/// The problem of a `.twin` file. Nothing is run or built yet.
pub(crate) fn described(path: &Path, request: &Request) -> Result<Loaded, Stop> {
    let (described, settings) = description(path, &request.flags)?;
    let cast = Cast::of(&settings, request)?;
    Ok(Parts::described(&path.to_string_lossy(), described, cast, request)?.load(settings))
}

/// A file's format, and its settings under the flags.
fn description(path: &Path, flags: &Settings) -> Result<(Described, Settings), Stop> {
    let in_file =
        |error: crate::input::InputError| Stop::Broken(format!("{}: {error}", shown(path)));
    let text = Description::decode(&read_up_to(path, MAX_DESCRIPTION_BYTES)?).map_err(in_file)?;
    let description = Description::parse(&text).map_err(|fault| in_file(fault.place(&text)))?;
    let settings = Settings::of_file(path, &text, description.settings())?.under(flags);
    let format = description.check().map_err(|fault| in_file(fault.place(&text)))?;
    Ok((Described::new(text, format, &description, &settings)?, settings))
}

/// A program on trial, under the settings' limits.
pub(crate) fn on_trial(program: Program, notes: &Notes) -> Arc<ProgramSolution> {
    Arc::new(ProgramSolution::new(program, None, notes))
}
