//! `solve`: the answer to one input.

use std::ffi::OsString;
use std::path::PathBuf;

use super::source::{STDIN, Source};
use super::{Problems, Status, Trouble, terminal};
use crate::input::Mode;
use crate::problem::BEST;

#[derive(clap::Args)]
pub(super) struct Solve {
    /// A problem that `list` names
    problem: String,
    /// The input; `-` is standard input
    #[arg(default_value = STDIN)]
    file: PathBuf,
    /// `reference`, `optimized` (the default), or a kernel that `list PROBLEM` names
    #[arg(long, value_name = "NAME")]
    solver: Option<String>,
    /// Run a known wrong solution instead
    #[arg(long, value_name = "NAME", conflicts_with = "solver")]
    mistake: Option<String>,
    /// After the answer, say why the right answer is right
    #[arg(long)]
    explain: bool,
}

impl Solve {
    /// `solve PROBLEM [FILE]` with no flag. Building the full parser would outlast a small solve.
    pub(super) fn plain(arguments: &[OsString]) -> Option<Self> {
        let (problem, file) = match arguments {
            [_, command, problem] if command == "solve" => (problem, STDIN.into()),
            [_, command, problem, file] if command == "solve" => (problem, file.into()),
            _ => return None,
        };
        let is_value =
            |text: &OsString| text.as_encoded_bytes().first().is_some_and(|&b| b != b'-');
        let problem = problem.to_str().filter(|_| arguments[2..].iter().all(is_value))?.to_owned();
        Some(Self { problem, file, solver: None, mistake: None, explain: false })
    }

    pub(super) fn run(self, problems: Problems<'_>) -> Result<Status, Trouble> {
        let problem = problems.find(&self.problem)?;
        // Names come before the input, so that a typo is not met with a wait for standard input.
        let solution = match &self.mistake {
            Some(name) => problem.find_mistake(name)?,
            None => problem.find_solver(self.solver.as_deref().unwrap_or(BEST))?,
        };

        let source = Source::read(&self.file)?;
        let respond = || {
            let mut answer = problem.answer(&*solution, source.bytes())?;
            if self.explain {
                match problem.format().parse(source.bytes(), Mode::Ordinary)?.explain()? {
                    Some(explanation) => answer = format!("{answer}\n{explanation}"),
                    None => terminal::note("this problem does not explain its answers"),
                }
            }
            Ok(answer)
        };
        terminal::print_data(&respond().map_err(|error| source.blame(error))?)?;
        Ok(Status::Fine)
    }
}
