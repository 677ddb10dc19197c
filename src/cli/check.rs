//! `check`: the twins against each other, and a setter's mistakes against the cases.

use std::path::{Path, PathBuf};

use super::problems::{build_all, mistake_builds};
use super::source::{Source, with_folders_opened};
use super::terminal::{self, BAD, GOOD, table};
use super::values::{self, SettingFlags, keys};
use super::watcher::Watcher;
use super::{Problems, Status, Trouble, report};
use crate::harness::Monitor;
use crate::harness::cases::Cases;
use crate::harness::check::{Checked, CheckedInput, FIXED_SEED, check_cases, check_input};
use crate::harness::plan::Plan;
use crate::harness::stress::{Options, Stress};
use crate::harness::twins::Twins;
use crate::input::counted;
use crate::load::{Key, Loaded, Request};
use crate::problem::{Size, Solution, Stop, all_cores};

#[derive(clap::Args)]
pub(super) struct Check {
    /// A built-in problem, a .twin file or a Kattis package [default: all that `list` names]
    problem: Option<PathBuf>,
    /// Inputs, or folders of NAME.in, to use instead of generated cases; `-` is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// How many cases for each problem [default: enough for every shape at every size]
    #[arg(long, value_name = "N", value_parser = values::count)]
    cases: Option<usize>,
    /// The same seed gives the same cases
    #[arg(long, value_name = "N", default_value_t = FIXED_SEED)]
    seed: u64,
    /// Generate nothing larger
    #[arg(long, value_name = "SIZE", value_parser = values::size(), default_value = "max")]
    max_size: Size,
    #[command(flatten)]
    settings: SettingFlags<{ keys(&Key::ALL) }>,
}

impl Check {
    pub(super) fn run(self, problems: Problems<'_>) -> Result<Status, Trouble> {
        let watcher = Watcher::start()?;
        let request = Request {
            tries_optimized: true,
            draws_cases: self.files.is_empty(),
            ..problems.request(&self.settings.0)
        };
        let all = || problems.built_in.iter().map(|problem| problem.id().into()).collect();
        let names: Vec<PathBuf> = self.problem.clone().map_or_else(all, |name| vec![name]);
        let chosen = names
            .iter()
            .map(|name| problems.load(name, &request))
            .collect::<Result<Vec<_>, _>>()?;
        let status = if self.files.is_empty() {
            self.generated(&chosen, &watcher)?
        } else {
            build_all(&chosen[0], [])?;
            let twins = Twins::of(chosen[0].problem);
            (with_folders_opened(self.files)?.iter().take_while(|_| !watcher.is_interrupted()))
                .map(|path| file(&twins, path, &watcher).unwrap_or_else(Trouble::report))
                .fold(Status::Fine, Status::max)
        };
        if status == Status::Fine && watcher.is_interrupted() {
            return Ok(watcher.give_up("no disagreement so far"));
        }
        Ok(status)
    }

    fn plan(&self, loaded: &Loaded) -> Result<Plan, Trouble> {
        let plan = Plan::new(loaded.problem, self.seed, self.max_size)?;
        Ok(self.cases.map_or(plan.clone(), |cases| plan.with_len(cases)))
    }

    fn generated(&self, problems: &[Loaded], watcher: &Watcher) -> Result<Status, Trouble> {
        let mut rows = vec![["problem", "solvers", "shapes", "cases", "result"].map(String::from)];
        let (mut reports, mut status) = (String::new(), Status::Fine);
        for loaded in problems {
            build_all(loaded, mistake_builds(loaded))?;
            let (problem, plan) = (loaded.problem, self.plan(loaded)?);
            let cases = Cases::new(problem, if self.cases.is_some() { plan } else { plan.brief() });
            let (budget, mut count) = (super::default_budget(loaded, self.cases), cases.plan.len());
            let result = match watcher
                .during(problem.id(), |monitor| check_cases(&cases, budget, monitor))
            {
                Err(Stop::Interrupted) => break,
                Ok(Checked::Agree { valid, beyond_reach }) => {
                    count = valid;
                    if beyond_reach > 0 && problem.solutions().reference().is_some() {
                        reports += &format!(
                            "{}: the reference did not reach {}\n",
                            problem.id(),
                            counted(beyond_reach, "case")
                        );
                    }
                    if !loaded.mistakes.is_empty() {
                        status = status.max(self.mistakes(loaded, watcher, &mut reports)?);
                    }
                    agreement(&cases.twins)
                }
                Ok(Checked::Disagree(origin, shrunk)) => {
                    let found = format!("in {origin}, with seed {}", self.seed);
                    reports += &format!(
                        "\n{}",
                        report::disagreement(problem, problem.id(), &found, &shrunk)
                    );
                    status = status.max(Status::Finding);
                    format!("{BAD}disagree{BAD:#}")
                }
                Err(stop) => {
                    status = Trouble::from(stop).report();
                    format!("{BAD}broken{BAD:#}")
                }
            };
            rows.push([
                problem.id().into(),
                problem.solvers().join(", "),
                problem.shapes().len().to_string(),
                count.to_string(),
                result,
            ]);
        }
        terminal::print(&(table("", &rows) + &reports))?;
        Ok(status)
    }

    /// Searches for a case against each mistake that is a program. One that escapes is a finding.
    fn mistakes(
        &self,
        loaded: &Loaded,
        watcher: &Watcher,
        reports: &mut String,
    ) -> Result<Status, Trouble> {
        let cases = Cases::new(loaded.problem, self.plan(loaded)?).kept()?;
        let budget = super::default_budget(loaded, self.cases);
        let options =
            Options { jobs: all_cores(), budget, shrink_budget: None, needs_answers: false };
        let (mut rows, mut status) = (vec![["mistake", "result"].map(String::from)], Status::Fine);
        for mistake in &loaded.mistakes {
            let search = |monitor: &dyn Monitor| {
                Stress { cases: &cases, program: &**mistake, options, monitor }.search()
            };
            let (tally, found) = watcher.during(mistake.name(), search)?;
            let result = match found
                .and_then(|found| Some((found.index?, found.judged.failure.verdict())))
            {
                Some((index, verdict)) => {
                    format!("{GOOD}exposed{GOOD:#}: {verdict} in {}", cases.plan.origin(index))
                }
                None if watcher.is_interrupted() => break,
                None => {
                    status = Status::Finding;
                    format!("{BAD}escapes{BAD:#}: it passes all {}", counted(tally.count(), "case"))
                }
            };
            rows.push([mistake.name().to_owned(), result]);
        }
        *reports += &format!("\n{}", table("", &rows));
        Ok(status)
    }
}

/// It takes two to agree.
fn agreement(twins: &Twins) -> String {
    match twins.count() {
        0 => "valid, with no solver to run".to_owned(),
        1 => "runs, with no second solver to compare".to_owned(),
        _ => format!("{GOOD}agree{GOOD:#}"),
    }
}

fn file(twins: &Twins, path: &Path, watcher: &Watcher) -> Result<Status, Trouble> {
    let source = Source::read(path)?;
    let beyond_reach = twins.beyond_reach();
    let outcome =
        watcher.during(&source.name, |monitor| check_input(twins, source.bytes(), monitor));
    let result = match outcome.map_err(|stop| source.blame_stop(stop))? {
        CheckedInput::Outside => {
            return Err(format!(
                "{}: the reference says that it is outside the statement",
                source.name
            )
            .into());
        }
        CheckedInput::Agree
            if twins.beyond_reach() > beyond_reach
                && twins.problem.solutions().reference().is_some() =>
        {
            "beyond the reference's reach".to_owned()
        }
        CheckedInput::Agree => agreement(twins),
        CheckedInput::Disagree(shrunk) => {
            terminal::print(&report::disagreement(
                twins.problem,
                &source.name,
                "in the file",
                &shrunk,
            ))?;
            return Ok(Status::Finding);
        }
    };
    terminal::print(&format!("{}: {result}\n", source.name))?;
    Ok(Status::Fine)
}
