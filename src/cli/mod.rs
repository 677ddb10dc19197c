//! The command line: arguments, one file for each command, and the reports.

mod arguments;
mod check;
mod excerpt;
mod generate;
mod list;
mod new_files;
mod report;
mod solve;
mod source;
mod stress;
mod suite;
mod terminal;
mod validate;
mod watcher;

use std::ffi::OsString;
use std::process::ExitCode;

use arguments::Command;

use crate::problem::{Error, Handle, position_of, silence_caught_panics};

/// The whole `twincheck` command line for these problems, on the process's arguments.
///
/// It sets the process's panic hook and signal handlers, so call it from `main` and return its code.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     twincheck::run_cli(twincheck::registry())
/// }
/// ```
pub fn run_cli(problems: &[Handle]) -> ExitCode {
    silence_caught_panics();
    let arguments: Vec<OsString> = std::env::args_os().collect();
    let status = run(Problems(problems), &arguments).unwrap_or_else(Trouble::report);
    ExitCode::from(status as u8)
}

fn run(problems: Problems<'_>, arguments: &[OsString]) -> Result<Status, Trouble> {
    let ids: Vec<&str> = problems.0.iter().map(|problem| problem.id()).collect();
    Handle::check_unique("problem id", &ids)?;
    let command = match Command::read(arguments, ids.first().unwrap_or(&"PROBLEM")) {
        Ok(command) => command,
        Err(help_or_usage) => {
            _ = help_or_usage.print();
            return Ok(if help_or_usage.use_stderr() { Status::Trouble } else { Status::Fine });
        }
    };
    match command {
        Command::List(list) => list.run(problems),
        Command::Solve(solve) => solve.run(problems),
        Command::Check(check) => check.run(problems),
        Command::Validate(validate) => validate.run(problems),
        Command::Gen(generate) => generate.run(problems),
        Command::Suite(suite) => suite.run(problems),
        Command::Stress(stress) => stress.run(problems, &arguments[0]),
    }
}

/// The exit codes, which follow `diff`. The greater of two is the one to report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Fine = 0,
    Finding = 1,
    Trouble = 2,
    Interrupted = 130,
}

/// Why a command could not do its job, in words for the user.
#[derive(Debug)]
struct Trouble(String);

impl<E: std::error::Error> From<E> for Trouble {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

impl Trouble {
    fn report(self) -> Status {
        terminal::error(&self.0);
        Status::Trouble
    }
}

#[derive(Clone, Copy)]
struct Problems<'a>(&'a [Handle]);

impl Problems<'_> {
    fn find(self, id: &str) -> Result<Handle, Error> {
        let problem = self.0[position_of("problem", id, self.0.iter().map(|it| it.id()))?];
        problem.check_names()?;
        Ok(problem)
    }
}
