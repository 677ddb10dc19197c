//! `validate`: a line for each file, saying whether it is exact input.

use std::path::{Path, PathBuf};

use super::source::{Source, or_stdin};
use super::terminal::{self, BAD, GOOD};
use super::{Problems, Status, Trouble};
use crate::problem::{Error, Handle};

#[derive(clap::Args)]
pub(super) struct Validate {
    /// A problem that `list` names
    problem: String,
    /// The inputs; none, or `-`, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Validate {
    pub(super) fn run(self, problems: Problems<'_>) -> Result<Status, Trouble> {
        let problem = problems.find(&self.problem)?;
        let statuses = (or_stdin(self.files).into_iter())
            .map(|path| validate(problem, &path).unwrap_or_else(Trouble::report));
        Ok(statuses.fold(Status::Fine, Status::max))
    }
}

fn validate(problem: Handle, path: &Path) -> Result<Status, Trouble> {
    let source = Source::read(path)?;
    let (result, status) = match problem.validate(source.bytes()) {
        Ok(()) => (format!("{GOOD}ok{GOOD:#}"), Status::Fine),
        Err(Error::Input(error)) => (format!("{BAD}invalid:{BAD:#} {error}"), Status::Finding),
        Err(fault) => return Err(source.blame(fault)),
    };
    terminal::print(&format!("{}: {result}\n", source.name))?;
    Ok(status)
}
