//! `solve`: the answer to one input.

use std::path::PathBuf;

use super::source::{STDIN, Source};
use super::values::{SettingFlags, keys};
use super::watcher::Watcher;
use super::{Problems, Status, Trouble, terminal};
use crate::input::Mode;
use crate::load::Key;
use crate::problem::{BEST, Instance, Reach, Stop};

#[derive(clap::Args)]
pub(super) struct Solve {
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
                Key::Timeout,
                Key::Memory,
                Key::Stack,
            ])
        },
    >,
}

impl Solve {
    pub(super) fn run(self, problems: Problems<'_>) -> Result<Status, Trouble> {
        let problem = problems.load(&self.problem, &problems.request(&self.settings.0))?.problem;
        // Names come before the input, so that a typo is not met with a wait for standard input.
        let solution = match &self.mistake {
            Some(name) => problem.find_mistake(name)?,
            None => problem.find_solver(self.solver.as_deref().unwrap_or(BEST))?,
        };

        let source = Source::read(&self.file)?;
        let is_program = solution.time_limit().is_some();
        let _watcher = is_program.then(Watcher::start).transpose()?;
        let respond = || {
            let parse = || problem.format().parse(source.bytes(), Mode::Ordinary);
            // A program is promised exact, valid input; a solver in this process takes any spelling.
            let exact = is_program.then(|| Instance::of(parse()?)).transpose()?;
            if let Some(Instance { case, input }) = &exact {
                problem
                    .format()
                    .objection(input.as_bytes())?
                    .map_or(Ok(()), |why| Err(Stop::Broken(why)))?;
                let is_reference = problem
                    .solutions()
                    .reference()
                    .is_some_and(|it| std::sync::Arc::ptr_eq(&it, &solution));
                if is_reference && case.is_within_reach(input.as_bytes())? == Reach::Beyond {
                    return Err(Stop::Broken(
                        "the input is beyond the reference's `reach`".to_owned(),
                    ));
                }
            }
            let mut answer = problem.answer(
                &*solution,
                exact.as_ref().map_or(source.bytes(), |it| it.input.as_bytes()),
            )?;
            if self.explain {
                match parse()?.explain()? {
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
