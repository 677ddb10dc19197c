//! `validate`: a line for each file, saying whether it is exact input.

use std::path::{Path, PathBuf};

use super::source::{Source, or_stdin, with_folders_opened};
use super::terminal::{self, BAD, GOOD};
use super::values::{SettingFlags, keys};
use super::watcher::Watcher;
use super::{Problems, Status, Trouble};
use crate::load::{Key, Request};
use crate::problem::{Error, Handle};

#[derive(clap::Args)]
pub(super) struct Validate {
    /// A built-in problem, a .twin file or a Kattis package
    problem: PathBuf,
    /// The inputs, or folders of NAME.in; none, or `-`, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    settings: SettingFlags<{ keys(&[Key::Validator]) }>,
}

impl Validate {
    pub(super) fn run(self, problems: Problems<'_>) -> Result<Status, Trouble> {
        let loaded = problems.load(
            &self.problem,
            &Request { runs_nothing: true, ..problems.request(&self.settings.0) },
        )?;
        let has_validator = loaded.parts.is_some_and(|parts| !parts.cast.validators.is_empty());
        if loaded.parts.is_some_and(|parts| !parts.is_certain()) {
            return Err(format!(
                "`{}` has neither a .twin file nor an input validator",
                loaded.problem.id()
            )
            .into());
        }
        let _watcher = has_validator.then(Watcher::start).transpose()?;
        let mut worst = Status::Fine;
        for path in with_folders_opened(or_stdin(self.files))? {
            worst = worst.max(validate(loaded.problem, &path).unwrap_or_else(Trouble::report));
            if worst == Status::Interrupted {
                break;
            }
        }
        Ok(worst)
    }
}

fn validate(problem: Handle, path: &Path) -> Result<Status, Trouble> {
    let source = Source::read(path)?;
    let objection = match problem.validate(source.bytes()) {
        Ok(()) => {
            problem.format().objection(source.bytes()).map_err(|stop| source.blame_stop(stop))?
        }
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
