//! The command line: arguments, one file for each command, and the reports.

mod arguments;
mod check;
mod describe;
mod excerpt;
mod generate;
mod kattis;
mod list;
mod new_files;
mod problems;
mod report;
mod solve;
mod source;
mod stress;
mod suite;
mod terminal;
mod validate;
mod values;
mod watcher;

use std::ffi::OsString;
use std::process::ExitCode;
use std::time::Duration;

use arguments::Command;
use problems::Problems;

use crate::load::{Loaded, Notes};
use crate::problem::{Error, Handle, Stop, silence_caught_panics};
use crate::program;

/// With compiling and the last cases, a search of a user's problem then takes about half a minute.
const DEFAULT_BUDGET: Duration = Duration::from_secs(25);

/// The whole `twincheck` command line for these problems, on the process's arguments.
///
/// It sets the process's panic hook and signal handlers, and starts this executable again to watch
/// over programs. So call it first thing in `main`, and return its code.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     twincheck::run_cli(twincheck::registry())
/// }
/// ```
pub fn run_cli(problems: &[Handle]) -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().collect();
    if program::serve_if_asked(&arguments) {
        return ExitCode::SUCCESS;
    }
    silence_caught_panics();
    let problems = Problems { built_in: problems, notes: &Notes::default() };
    let status = run(problems, &arguments);
    problems.tell_notes();
    let status = status.unwrap_or_else(Trouble::report);
    program::wind_up();
    ExitCode::from(status as u8)
}

fn run(problems: Problems<'_>, arguments: &[OsString]) -> Result<Status, Trouble> {
    let ids: Vec<&str> = problems.built_in.iter().map(|problem| problem.id()).collect();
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
        Command::Describe(describe) => describe.run(problems),
        Command::Completions { shell } => {
            terminal::print_data(&Command::completions(shell, arguments)).map(|()| Status::Fine)
        }
    }
}

/// The bound on a search's time where the user has given no count of cases. A built-in problem's
/// twins are fast, so it has none.
fn default_budget(loaded: &Loaded, cases: Option<usize>) -> Option<Duration> {
    (loaded.parts.is_some() && cases.is_none()).then_some(DEFAULT_BUDGET)
}

/// The exit codes, which follow `diff`. The greater of two is the one to report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    #[default]
    Fine = 0,
    Finding = 1,
    Trouble = 2,
    Interrupted = 130,
}

/// Why a command could not do its job.
#[derive(Debug)]
struct Trouble(Stop);

impl From<String> for Trouble {
    fn from(message: String) -> Self {
        Self(Stop::Broken(message))
    }
}

impl From<Stop> for Trouble {
    fn from(stop: Stop) -> Self {
        Self(stop)
    }
}

impl From<Error> for Trouble {
    fn from(error: Error) -> Self {
        Self(error.into())
    }
}

impl From<std::io::Error> for Trouble {
    fn from(error: std::io::Error) -> Self {
        error.to_string().into()
    }
}

impl Trouble {
    fn is_interruption(&self) -> bool {
        self.0 == Stop::Interrupted
    }

    fn report(self) -> Status {
        if self.is_interruption() {
            terminal::note("interrupted");
            return Status::Interrupted;
        }
        terminal::error(&self.0.to_string());
        Status::Trouble
    }
}
