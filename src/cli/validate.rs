//! `validate`: a line for each file, saying whether it is exact input.

use std::path::{Path, PathBuf};

use super::input_file::{InputFile, or_stdin, with_folders_opened};
use super::terminal;
use super::values::{SettingFlags, keys};
use super::watcher::Watcher;
use super::{Problems, Status};
use crate::load::{Key, Request};
use crate::problem::Stop;
use crate::problem::{AnyProblem, Error, Provenance};
use crate::report::style::{BAD, GOOD};

#[derive(clap::Args)]
pub(super) struct ValidateCommand {
    /// A built-in problem, a .twin file or a Kattis package
    problem: PathBuf,
    /// The inputs, or folders of them; none, or `-`, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    settings: SettingFlags<{ keys(&[Key::Validator]) }>,
}

impl ValidateCommand {
    pub(super) fn run(self, problems: Problems<'_>) -> Result<Status, Stop> {
        let loaded = problems.load(
            &self.problem,
            &Request { runs_nothing: true, ..problems.request(&self.settings.0) },
        )?;
        let has_validator = !loaded.problem.validators.is_empty();
        if !has_validator && !loaded.problem.knows_validity() {
            let id = loaded.problem.id;
            return Err(Stop::Broken(format!(
                "`{id}` has neither a .twin file nor an input validator"
            )));
        }
        if !has_validator && loaded.parts.transform.is_some() {
            let id = loaded.problem.id;
            return Err(Stop::Broken(format!(
                "`{id}` describes only the drafts for its `transform`, so real inputs need a `validator`"
            )));
        }
        let _watcher = has_validator.then(Watcher::start).transpose()?;
        let mut worst = Status::Fine;
        for path in with_folders_opened(or_stdin(self.files))? {
            worst = worst.max(validate(&loaded.problem, &path).unwrap_or_else(Status::after));
            if worst == Status::Interrupted {
                break;
            }
        }
        Ok(worst)
    }
}

fn validate(problem: &AnyProblem, path: &Path) -> Result<Status, Stop> {
    let source = InputFile::read(path)?;
    let objection = match problem.format.validate(source.bytes()) {
        Ok(()) => problem
            .objection_to(source.bytes(), Provenance::Stated)
            .map_err(|stop| source.blame_stop(stop))?,
        Err(Error::Input(error)) => Some(error.to_string()),
        Err(fault) => return Err(source.blame(fault)),
    };
    let (result, status) = match objection {
        None => (format!("{GOOD}ok{GOOD:#}"), Status::Fine),
        Some(why) => (format!("{BAD}invalid:{BAD:#} {why}"), Status::Finding),
    };
    terminal::print(&format!("{}: {result}\n", source.name))?;
    Ok(status)
}
