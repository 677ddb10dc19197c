//! `suite`: a test set on disk, written whole or not at all.

use std::path::PathBuf;

use super::problems::default_budget;
use super::values::{self, SettingFlags, keys};
use super::watcher::Watcher;
use super::{Problems, Status, terminal};
use crate::input::{counted, visible_path};
use crate::load::{Key, Request};
use crate::monitor::Monitor;
use crate::new_files::NewFiles;
use crate::package::PackageWriter;
use crate::problem::{AnyProblem, BEST, Size, Stop, all_cores};
use crate::report::style::table;
use crate::search::{Cases, FIXED_SEED, Origin, Plan, Resources};
use crate::suite::{Test, build, first_failure};

#[derive(clap::Args)]
pub(super) struct SuiteCommand {
    /// A built-in problem, a .twin file or a Kattis package
    problem: PathBuf,
    /// The folder for the tests; it is made if need be, and no file in it is overwritten
    dir: PathBuf,
    /// How the files are named
    #[arg(long, value_enum, default_value_t = FileLayout::Oj)]
    layout: FileLayout,
    /// The same seed gives the same tests
    #[arg(long, value_name = "N", default_value_t = FIXED_SEED)]
    seed: u64,
    /// Generate nothing larger
    #[arg(long, value_name = "SIZE", value_parser = values::size(), default_value = "max")]
    max_size: Size,
    #[command(flatten)]
    settings: SettingFlags<{ keys(&Key::ALL) }>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FileLayout {
    /// NAME.in and NAME.out
    Oj,
    /// A whole Kattis package, with the tests under data/sample and data/secret
    Kattis,
}

impl SuiteCommand {
    pub(super) fn run(self, problems: Problems<'_>) -> Result<Status, Stop> {
        let watcher = Watcher::start()?;
        let loaded = problems.load(
            &self.problem,
            &Request {
                draws_cases: true,
                needs_time_limit: true,
                ..problems.request(&self.settings.0)
            },
        )?;
        let problem = &loaded.problem;
        if problem.is_interactive && matches!(self.layout, FileLayout::Kattis) {
            return Err(Stop::Broken("a package cannot be written for an interactive problem; `--layout oj` gives its inputs".to_owned()));
        }
        if loaded.settings.get(Key::Files).is_some() && matches!(self.layout, FileLayout::Kattis) {
            return Err(Stop::Broken("Kattis has no `files`, so its judge would fail these programs; `--layout oj` gives the tests".to_owned()));
        }
        problem.find_solver(BEST)?;
        loaded.parts.build_with_mistakes()?;
        let cases = Cases::new(problem, Plan::new(problem, self.seed, self.max_size)?);
        let cases = if loaded.parts.mistakes.len() > 1 { cases.shared()? } else { cases };
        let resources = Resources { jobs: all_cores(), budget: default_budget(&loaded, None) };
        let tests = match watcher.during(&problem.id, |monitor| build(&cases, resources, monitor)) {
            Err(Stop::Interrupted) => return Ok(watcher.give_up("nothing was written")),
            tests => tests?,
        };
        if !problem.is_interactive && tests.iter().all(|it| it.answer.trim().is_empty()) {
            return Err(Stop::only_empty_answers());
        }
        let is_reached = cases.oracle.beyond_reach() == 0;
        if !is_reached && problem.optimized.is_empty() {
            problems.notes.add("cases that the reference does not reach were left out; `optimized` would answer them".to_owned());
        }

        let mut files = NewFiles::default();
        for (position, test) in tests.iter().enumerate().take_while(|_| !watcher.is_interrupted()) {
            let (folder, answer) = match (self.layout, test.origin) {
                (FileLayout::Oj, _) => (self.dir.clone(), "out"),
                (FileLayout::Kattis, Some(Origin::Example(..))) => {
                    (self.dir.join("data/sample"), "ans")
                }
                (FileLayout::Kattis, _) => (self.dir.join("data/secret"), "ans"),
            };
            let stem = folder.join(name(problem, position, test));
            files.allow_folder(&folder);
            files.write(&stem.with_extension("in"), &test.input)?;
            files.write(&stem.with_extension(answer), &*test.answer)?;
        }
        if let FileLayout::Kattis = self.layout {
            PackageWriter { folder: &self.dir, files: &mut files, notes: problems.notes }
                .write(&loaded, &tests, is_reached)?;
        }
        if watcher.is_interrupted() {
            return Ok(watcher.give_up("nothing was written"));
        }
        let shown = terminal::print(&table_of(problem, &tests));
        files.commit()?;
        shown.and(terminal::print(&self.summary(problem, &tests))).map(|()| Status::Fine)
    }

    fn summary(&self, problem: &AnyProblem, tests: &[Test]) -> String {
        let missed = problem
            .mistakes
            .iter()
            .zip(0..)
            .filter(|&(_, number)| first_failure(tests, number).is_none());
        let coverage =
            match (problem.mistakes.len(), Vec::from_iter(missed.map(|(it, _)| it.name()))) {
                (0, _) => String::new(),
                (known, missed) if missed.is_empty() => {
                    format!("; they catch {known} of {known} known mistakes")
                }
                (_, missed) => format!("; none catches {}", missed.join(", ")),
            };
        let (count, dir) = (counted(tests.len(), "test"), visible_path(&self.dir));
        format!("\nwrote {count} to {dir}{coverage}\n")
    }
}

fn table_of(problem: &AnyProblem, tests: &[Test]) -> String {
    let mut rows = vec![["test", "bytes", "known mistakes that it catches"].map(String::from)];
    rows.extend(tests.iter().enumerate().map(|(position, test)| {
        [
            name(problem, position, test),
            test.input.len().to_string(),
            test.caught()
                .map(|number| problem.mistakes[number].name())
                .collect::<Vec<_>>()
                .join(", "),
        ]
    }));
    table("", &rows)
}

fn name(problem: &AnyProblem, position: usize, test: &Test) -> String {
    let kind = match test.origin {
        Some(Origin::Example(..)) => "example".to_owned(),
        Some(Origin::Generated(recipe)) => {
            format!("{}-{}", problem.shapes[recipe.shape].name, recipe.size)
        }
        Some(Origin::Mutated(recipe)) => format!("variation-{}", recipe.size),
        Some(Origin::Listed(_)) => "listed".to_owned(),
        None => "slowest".to_owned(),
    };
    format!("{:02}-{kind}", position + 1)
}
