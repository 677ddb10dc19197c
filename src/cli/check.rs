//! `check`: the twins and every kernel against each other.

use std::path::{Path, PathBuf};

use super::source::Source;
use super::terminal::{self, BAD, GOOD, table};
use super::watcher::Watcher;
use super::{Problems, Status, Trouble, arguments, report};
use crate::harness::Monitor;
use crate::harness::check::{FIXED_SEED, check_input, check_plan};
use crate::harness::plan::Plan;
use crate::problem::{Handle, Size};

#[derive(clap::Args)]
pub(super) struct Check {
    /// A problem that `list` names [default: all]
    problem: Option<String>,
    /// Inputs to use instead of generated cases; `-` is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// How many cases for each problem [default: enough for every shape at every size]
    #[arg(long, value_name = "N", value_parser = arguments::count)]
    cases: Option<usize>,
    /// The same seed gives the same cases
    #[arg(long, value_name = "N", default_value_t = FIXED_SEED)]
    seed: u64,
}

impl Check {
    pub(super) fn run(self, problems: Problems<'_>) -> Result<Status, Trouble> {
        let chosen = match &self.problem {
            Some(id) => vec![problems.find(id)?],
            None => problems.0.iter().map(|it| problems.find(it.id())).collect::<Result<_, _>>()?,
        };
        let watcher = Watcher::start()?;
        let status = if self.files.is_empty() {
            self.generated(&chosen, &watcher)?
        } else {
            (self.files.iter().take_while(|_| !watcher.is_interrupted()))
                .map(|path| file(chosen[0], path, &watcher).unwrap_or_else(Trouble::report))
                .fold(Status::Fine, Status::max)
        };
        if status == Status::Fine && watcher.is_interrupted() {
            return Ok(watcher.give_up("no disagreement so far"));
        }
        Ok(status)
    }

    fn generated(&self, problems: &[Handle], watcher: &Watcher) -> Result<Status, Trouble> {
        let mut rows = vec![["problem", "solvers", "shapes", "cases", "result"].map(String::from)];
        let (mut reports, mut status) = (String::new(), Status::Fine);
        for &problem in problems {
            let plan = Plan::new(problem, self.seed, Size::Max)?;
            let plan = match self.cases {
                Some(cases) => plan.with_len(cases),
                None => plan.brief(),
            };
            let outcome =
                watcher.during(problem.id(), |monitor| check_plan(problem, &plan, monitor));
            let result = match outcome {
                Ok(None) if watcher.is_interrupted() => break,
                Ok(None) => format!("{GOOD}agree{GOOD:#}"),
                Ok(Some((origin, shrunk))) => {
                    let found = format!("in {origin}, with seed {}", self.seed);
                    reports +=
                        &format!("\n{}", report::disagreement(problem.id(), &found, &shrunk));
                    status = status.max(Status::Finding);
                    format!("{BAD}disagree{BAD:#}")
                }
                Err(stop) => {
                    status = Trouble::from(stop).report();
                    format!("{BAD}broken{BAD:#}")
                }
            };
            let (solvers, shapes) = (problem.solvers().join(", "), problem.shapes().len());
            rows.push([
                problem.id().into(),
                solvers,
                shapes.to_string(),
                plan.len().to_string(),
                result,
            ]);
        }
        terminal::print(&(table("", &rows) + &reports))?;
        Ok(status)
    }
}

fn file(problem: Handle, path: &Path, watcher: &Watcher) -> Result<Status, Trouble> {
    let source = Source::read(path)?;
    let outcome =
        watcher.during(&source.name, |monitor| check_input(problem, source.bytes(), monitor));
    let (text, status) = match outcome.map_err(|error| source.blame(error.into()))? {
        None => (format!("{}: {GOOD}agree{GOOD:#}\n", source.name), Status::Fine),
        Some(shrunk) => {
            (report::disagreement(&source.name, "in the file", &shrunk), Status::Finding)
        }
    };
    terminal::print(&text)?;
    Ok(status)
}
