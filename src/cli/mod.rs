//! The command line: arguments, and one file for each command.

mod arguments;
mod audit;
mod check;
mod describe;
mod found_programs;
mod generate;
mod grade;
mod input_file;
mod list;
mod problems;
mod remembered;
mod report_files;
mod selection;
mod solve;
mod status;
mod stress;
mod suite;
mod terminal;
mod test;
mod validate;
mod values;
mod watcher;

use std::ffi::OsString;
use std::process::ExitCode;

use arguments::Command;
use problems::Problems;
use status::Status;

use crate::load::Notes;
use crate::problem::{Handle, Stop, check_unique, silence_caught_panics};
use crate::{new_files, program};

/// The whole `twincheck` command line for these problems, on the process's arguments.
///
/// It sets the process's panic hook and signal handlers, and starts this executable again to watch
/// over programs and new files. So call it first thing in `main`, and return its code.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     twincheck::run_cli(twincheck::registry())
/// }
/// ```
pub fn run_cli(problems: &[Handle]) -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().collect();
    if program::serve_if_asked(&arguments) || new_files::serve_if_asked(&arguments) {
        return ExitCode::SUCCESS;
    }
    silence_caught_panics();
    let problems = Problems { built_in: problems, notes: &Notes::default() };
    let status = run(problems, &arguments);
    problems.tell_notes();
    let status = status.unwrap_or_else(Status::after);
    program::wind_up();
    ExitCode::from(status.exit_code())
}

fn run(problems: Problems<'_>, arguments: &[OsString]) -> Result<Status, Stop> {
    let ids: Vec<&str> = problems.built_in.iter().map(|problem| problem.id()).collect();
    check_unique("problem id", ids.clone())?;
    let command = match Command::read(arguments, ids.first().unwrap_or(&"PROBLEM")) {
        Ok(command) => command,
        Err(help_or_usage) => {
            _ = help_or_usage.print();
            return Ok(if help_or_usage.use_stderr() { Status::Error } else { Status::Fine });
        }
    };
    match command {
        Command::List(list) => list.run(problems),
        Command::Solve(solve) => solve.run(problems),
        Command::Check(check) => check.run(problems),
        Command::Validate(validate) => validate.run(problems),
        Command::Gen(generate) => generate.run(problems),
        Command::Suite(suite) => suite.run(problems),
        Command::Audit(audit) => audit.run(problems),
        Command::Stress(stress) => stress.run(problems, &arguments[0]),
        Command::Test(test) => test.run(problems),
        Command::Describe(describe) => describe.run(problems),
        Command::Completions { shell } => {
            terminal::print_data(&Command::completions(shell, arguments)).map(|()| Status::Fine)
        }
    }
}
