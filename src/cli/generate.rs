//! `gen`: one exact input.

use std::path::PathBuf;

use super::values::{self, SettingFlags, keys};
use super::watcher::Watcher;
use super::{Problems, Status, terminal};
use crate::load::{Key, Request};
use crate::problem::Size;
use crate::problem::Stop;
use crate::search::complete_recipe;

#[derive(clap::Args)]
pub(super) struct GenerateCommand {
    /// A built-in problem, a .twin file or a Kattis package
    problem: PathBuf,
    /// A shape that `list PROBLEM` names [default: chosen by the seed]
    #[arg(long, value_name = "NAME")]
    shape: Option<String>,
    /// How many records [default: chosen by the seed, most often few]
    #[arg(long, value_parser = values::size())]
    size: Option<Size>,
    /// The same seed gives the same input [default: a fresh one, printed to standard error]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    settings: SettingFlags<
        {
            keys(&[
                Key::Reference,
                Key::Reach,
                Key::Examples,
                Key::Validator,
                Key::Generator,
                Key::Transform,
            ])
        },
    >,
}

impl GenerateCommand {
    pub(super) fn run(self, problems: Problems<'_>) -> Result<Status, Stop> {
        // A built-in problem runs no programs, so Ctrl-C may just end the command.
        let _watcher = (!problems.is_built_in(&self.problem)).then(Watcher::start).transpose()?;
        let request = Request { draws_cases: true, ..problems.request(&self.settings.0) };
        let problem = problems.load(&self.problem, &request)?.problem;
        let seed = self.seed.unwrap_or_else(values::fresh_seed);
        let recipe = complete_recipe(&problem, self.shape.as_deref(), self.size, seed)?;
        let case = problem.draw_until_valid(recipe, &[])?;
        if self.seed.is_none() {
            terminal::note(&format!("to repeat this input: {}", problem.gen_flags(recipe)));
        }
        terminal::print_data(case.text())?;
        Ok(Status::Fine)
    }
}
