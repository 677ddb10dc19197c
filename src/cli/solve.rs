//! `solve`: the answer to one input.

use std::path::PathBuf;

use super::input_file::{InputFile, STDIN};
use super::values::{SettingFlags, keys};
use super::watcher::Watcher;
use super::{Problems, Status, terminal};
use crate::input::Mode;
use crate::load::Key;
use crate::problem::{BEST, Case, Reach, Stop};

#[derive(clap::Args)]
pub(super) struct SolveCommand {
    /// A built-in problem, a .twin file or a Kattis package
    problem: PathBuf,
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
    #[command(flatten)]
    settings: SettingFlags<
        {
            keys(&[
                Key::Reference,
                Key::Reach,
                Key::Optimized,
                Key::Mistakes,
                Key::Validator,
                Key::Transform,
                Key::Files,
                Key::Timeout,
                Key::Memory,
                Key::Stack,
            ])
        },
    >,
}

impl SolveCommand {
    pub(super) fn run(self, problems: Problems<'_>) -> Result<Status, Stop> {
        let problem = problems.load(&self.problem, &problems.request(&self.settings.0))?.problem;
        if problem.is_interactive {
            return Err(Stop::Broken("an interactive problem has no answer to print; `stress --from FILE` tries one input".to_owned()));
        }
        // Names come before the input, so that a typo is not met with a wait for standard input.
        let solution = match &self.mistake {
            Some(name) => problem.find_mistake(name)?,
            None => problem.find_solver(self.solver.as_deref().unwrap_or(BEST))?,
        };

        let source = InputFile::read(&self.file)?;
        let _watcher = solution.is_program().then(Watcher::start).transpose()?;
        let respond = || {
            let read = || problem.format.read(source.bytes(), Mode::Ordinary);
            // A program is promised exact, valid input; a solver in this process takes any spelling.
            let exact = solution.is_program().then(read).transpose()?;
            if let Some(case) = &exact {
                problem.objection(case)?.map_or(Ok(()), |why| Err(Stop::Broken(why)))?;
                let is_reference =
                    problem.reference.as_deref().is_some_and(|it| std::ptr::addr_eq(it, solution));
                if is_reference && case.reach()? == Reach::Beyond {
                    return Err(Stop::Broken(
                        "the input is beyond the reference's `reach`".to_owned(),
                    ));
                }
            }
            let mut answer =
                problem.answer(solution, exact.as_ref().map_or(source.bytes(), Case::bytes))?;
            if self.explain {
                match read()?.explain()? {
                    Some(explanation) => answer = format!("{answer}\n{explanation}"),
                    None => terminal::note("this problem does not explain its answers"),
                }
            }
            Ok(answer)
        };
        terminal::print_data(&respond().map_err(|stop| source.blame_stop(stop))?)?;
        Ok(Status::Fine)
    }
}
