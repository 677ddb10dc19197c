//! `gen`: one exact input.

use super::{Problems, Status, Trouble, arguments, terminal};
use crate::harness::plan::complete_recipe;
use crate::problem::Size;

#[derive(clap::Args)]
pub(super) struct Generate {
    /// A problem that `list` names
    problem: String,
    /// A shape that `list PROBLEM` names [default: chosen by the seed]
    #[arg(long, value_name = "NAME")]
    shape: Option<String>,
    /// How many records [default: chosen by the seed, most often few]
    #[arg(long, value_parser = arguments::size())]
    size: Option<Size>,
    /// The same seed gives the same input [default: a fresh one, printed to standard error]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Generate {
    pub(super) fn run(self, problems: Problems<'_>) -> Result<Status, Trouble> {
        let problem = problems.find(&self.problem)?;
        let seed = self.seed.unwrap_or_else(arguments::fresh_seed);
        let recipe = complete_recipe(problem, self.shape.as_deref(), self.size, seed)?;
        let input = problem.make(recipe, &[])?.input;
        if self.seed.is_none() {
            terminal::note(&format!("to repeat this input: {recipe}"));
        }
        terminal::print_data(&input)?;
        Ok(Status::Fine)
    }
}
