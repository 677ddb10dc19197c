//! `check`: the twins against each other, and a setter's mistakes against the cases.

use std::path::{Path, PathBuf};

use super::input_file::{InputFile, with_folders_opened};
use super::problems::default_budget;
use super::values::{self, SettingFlags, keys};
use super::watcher::Watcher;
use super::{Problems, Status, terminal};
use crate::input::{Mode, counted};
use crate::judge::Judge;
use crate::load::{AnswerFiles, Key, Loaded, Request, Timing};
use crate::monitor::Monitor;
use crate::oracle::{Oracle, Reply};
use crate::problem::{AnyProblem, Size, Solution, Stop, all_cores};
use crate::report::style::{BAD, GOOD, table};
use crate::report::{Details, text};
use crate::search::{Cases, FIXED_SEED, Found, Plan, Resources, Search};
use crate::twins::{Checked, check_cases, check_input};

#[derive(clap::Args)]
pub(super) struct CheckCommand {
    /// A built-in problem, a .twin file or a Kattis package [default: all that `list` names]
    problem: Option<PathBuf>,
    /// Inputs, or folders of them, to use instead of generated cases; `-` is standard input
    #[arg(id = "inputs", value_name = "FILE")]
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

impl CheckCommand {
    pub(super) fn run(self, problems: Problems<'_>) -> Result<Status, Stop> {
        let watcher = Watcher::start()?;
        let request = Request {
            tries_optimized: true,
            draws_cases: self.files.is_empty(),
            timing: Timing::NewInputs,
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
            chosen[0].parts.build([])?;
            let (oracle, mut answers) = (Oracle::new(&chosen[0].problem), AnswerFiles::default());
            (with_folders_opened(self.files)?.iter().take_while(|_| !watcher.is_interrupted()))
                .map(|path| {
                    file(&oracle, path, &mut answers, &watcher).unwrap_or_else(Status::after)
                })
                .fold(Status::Fine, Status::max)
        };
        if status == Status::Fine && watcher.is_interrupted() {
            return Ok(watcher.give_up("no disagreement so far"));
        }
        Ok(status)
    }

    fn plan(&self, loaded: &Loaded) -> Result<Plan, Stop> {
        let plan = Plan::new(&loaded.problem, self.seed, self.max_size)?;
        Ok(self.cases.map_or(plan.clone(), |cases| plan.with_len(cases)))
    }

    fn generated(&self, problems: &[Loaded], watcher: &Watcher) -> Result<Status, Stop> {
        let mut rows = vec![["problem", "solvers", "shapes", "cases", "result"].map(String::from)];
        let (mut reports, mut status) = (String::new(), Status::Fine);
        for loaded in problems {
            loaded.parts.build_with_mistakes()?;
            let (problem, plan) = (&loaded.problem, self.plan(loaded)?);
            let cases = Cases::new(problem, if self.cases.is_some() { plan } else { plan.brief() });
            let (budget, mut count) = (default_budget(loaded, self.cases), cases.plan.len());
            let result = match watcher
                .during(&problem.id, |monitor| check_cases(&cases, budget, monitor))
            {
                Err(Stop::Interrupted) => break,
                Ok(Checked::Agree { valid }) => {
                    let beyond_reach = cases.oracle.beyond_reach();
                    count = valid;
                    if beyond_reach > 0 && problem.reference.is_some() {
                        reports += &format!(
                            "{}: the reference did not reach {}\n",
                            problem.id,
                            counted(beyond_reach, "case")
                        );
                    }
                    if !loaded.parts.mistakes.is_empty() {
                        status = status.max(self.mistakes(loaded, watcher, &mut reports)?);
                    }
                    agreement(problem)
                }
                Ok(Checked::Disagree(origin, shrunk)) => {
                    let found = format!("in {}, with seed {}", origin.describe(problem), self.seed);
                    let details = Details::of_disagreement(
                        problem,
                        found,
                        ("", &shrunk.failure),
                        Some(&shrunk),
                    );
                    reports += &format!("\n{}", text::disagreement(&problem.id, &details));
                    status = status.max(Status::Finding);
                    format!("{BAD}disagree{BAD:#}")
                }
                Err(stop) => {
                    status = Status::after(stop);
                    format!("{BAD}broken{BAD:#}")
                }
            };
            rows.push([
                problem.id.clone(),
                problem.solver_names().join(", "),
                problem.shapes.len().to_string(),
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
    ) -> Result<Status, Stop> {
        let cases = Cases::new(&loaded.problem, self.plan(loaded)?).shared()?;
        let resources = Resources { jobs: all_cores(), budget: default_budget(loaded, self.cases) };
        let (mut rows, mut status) = (vec![["mistake", "result"].map(String::from)], Status::Fine);
        for mistake in &loaded.parts.mistakes {
            let (evidence, found) = watcher.during(mistake.name(), |monitor| {
                Search {
                    cases: &cases,
                    judge: &Judge::new(&cases.oracle),
                    program: &**mistake,
                    resources,
                    monitor,
                    needs_answers: false,
                }
                .run()
            })?;
            let result = match found {
                Some(Found { place, failure, case, .. }) if loaded.problem.is_certain(&case) => {
                    let origin = place.describe(&cases);
                    format!("{GOOD}exposed{GOOD:#}: {} in {origin}", failure.kind().name())
                }
                _ if watcher.is_interrupted() => break,
                _ => {
                    status = Status::Finding;
                    format!(
                        "{BAD}escapes{BAD:#}: it passes all {}",
                        counted(evidence.passed, "case")
                    )
                }
            };
            rows.push([mistake.name().to_owned(), result]);
        }
        *reports += &format!("\n{}", table("", &rows));
        Ok(status)
    }
}

/// It takes two to agree.
fn agreement(problem: &AnyProblem) -> String {
    match problem.twins().count() {
        0 => "valid, with no solver to run".to_owned(),
        1 => "runs, with no second solver to compare".to_owned(),
        _ => format!("{GOOD}agree{GOOD:#}"),
    }
}

fn file(
    oracle: &Oracle<'_>,
    path: &Path,
    answers: &mut AnswerFiles,
    watcher: &Watcher,
) -> Result<Status, Stop> {
    let (problem, file, beyond_reach) =
        (oracle.problem, InputFile::read(path)?, oracle.beyond_reach());
    let outcome = watcher.during(&file.name, |monitor| check_input(oracle, file.bytes(), monitor));
    let outcome = outcome.map_err(|stop| file.blame_stop(stop))?;
    if let ((Reply::Answer(answer), _), Some(known)) =
        (&outcome, answers.answer(path)?.map(|it| it.read()).transpose()?)
    {
        let case = problem.format.read(file.bytes(), Mode::Ordinary)?;
        oracle.require_known_answer(&case, answer, &known).map_err(|stop| file.blame_stop(stop))?;
    }
    let result = match outcome {
        (Reply::Invalid, _) => {
            return Err(Stop::Broken(format!(
                "{}: the reference says that it is outside the statement",
                file.name
            )));
        }
        (Reply::Disagreement(cause), shrunk) => {
            let (found, input) = ("in the file".to_owned(), String::from_utf8_lossy(file.bytes()));
            let details =
                Details::of_disagreement(problem, found, (&input, &cause), shrunk.as_ref());
            return terminal::print(&text::disagreement(&file.name, &details))
                .map(|()| Status::Finding);
        }
        _ if oracle.beyond_reach() > beyond_reach && problem.reference.is_some() => {
            "beyond the reference's reach".to_owned()
        }
        _ => agreement(problem),
    };
    terminal::print(&format!("{}: {result}\n", file.name))?;
    Ok(Status::Fine)
}
