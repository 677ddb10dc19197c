//! `suite`: a test set on disk, written whole or not at all.

use std::path::PathBuf;

use super::kattis::Package;
use super::new_files::NewFiles;
use super::problems::{build_all, mistake_builds};
use super::source::shown;
use super::terminal::{self, table};
use super::values::{self, SettingFlags, keys};
use super::watcher::Watcher;
use super::{Problems, Status, Trouble};
use crate::harness::Monitor;
use crate::harness::cases::Cases;
use crate::harness::check::FIXED_SEED;
use crate::harness::plan::{Origin, Plan};
use crate::harness::stress::Options;
use crate::harness::suite::{Test, build, uncaught};
use crate::input::counted;
use crate::load::{Key, Request};
use crate::problem::{BEST, Handle, Size, Stop, all_cores};

#[derive(clap::Args)]
pub(super) struct Suite {
    /// A built-in problem, a .twin file or a Kattis package
    problem: PathBuf,
    /// The folder for the tests; it is made if need be, and no file in it is overwritten
    dir: PathBuf,
    /// How the files are named
    #[arg(long, value_enum, default_value_t = Layout::Oj)]
    layout: Layout,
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
enum Layout {
    /// NAME.in and NAME.out
    Oj,
    /// A whole Kattis package, with the tests under data/sample and data/secret
    Kattis,
}

impl Suite {
    pub(super) fn run(self, problems: Problems<'_>) -> Result<Status, Trouble> {
        let watcher = Watcher::start()?;
        let loaded = problems.load(
            &self.problem,
            &Request { draws_cases: true, ..problems.request(&self.settings.0) },
        )?;
        let problem = loaded.problem;
        problem.find_solver(BEST)?;
        build_all(&loaded, mistake_builds(&loaded))?;
        let cases = Cases::new(problem, Plan::new(problem, self.seed, self.max_size)?);
        let cases = if loaded.mistakes.len() > 1 { cases.kept()? } else { cases };
        let budget = super::default_budget(&loaded, None);
        let options =
            Options { jobs: all_cores(), budget, shrink_budget: None, needs_answers: true };
        let tests = match watcher.during(problem.id(), |monitor| {
            build(&cases, self.seed, self.max_size, options, monitor)
        }) {
            Err(Stop::Interrupted) => return Ok(watcher.give_up("nothing was written")),
            tests => tests?,
        };
        let is_reached = cases.twins.beyond_reach() == 0;
        if !is_reached && problem.solutions().optimized().is_empty() {
            problems.notes.add("cases that the reference does not reach were left out; `optimized` would answer them".to_owned());
        }

        let mut files = NewFiles::default();
        for (position, test) in tests.iter().enumerate().take_while(|_| !watcher.is_interrupted()) {
            let (folder, answer) = match (self.layout, test.origin) {
                (Layout::Oj, _) => (self.dir.clone(), "out"),
                (Layout::Kattis, Origin::Example(..)) => (self.dir.join("data/sample"), "ans"),
                (Layout::Kattis, Origin::Generated(_)) => (self.dir.join("data/secret"), "ans"),
            };
            let stem = folder.join(name(position, test));
            files.folder(&folder)?;
            files.write(&stem.with_extension("in"), &test.input)?;
            files.write(&stem.with_extension(answer), &test.answer)?;
        }
        if let Layout::Kattis = self.layout {
            Package { folder: &self.dir, files: &mut files, notes: problems.notes }
                .write(&loaded, &tests, is_reached)?;
        }
        if watcher.is_interrupted() {
            return Ok(watcher.give_up("nothing was written"));
        }
        files.keep();
        terminal::print(&self.summary(problem, &tests))?;
        Ok(Status::Fine)
    }

    fn summary(&self, problem: Handle, tests: &[Test]) -> String {
        let mut rows = vec![["test", "bytes", "known mistakes that it catches"].map(String::from)];
        rows.extend(tests.iter().enumerate().map(|(position, test)| {
            [
                name(position, test),
                test.input.len().to_string(),
                test.catches.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(", "),
            ]
        }));
        let coverage = match (problem.solutions().mistakes().len(), uncaught(problem, tests)) {
            (0, _) => String::new(),
            (known, missed) if missed.is_empty() => {
                format!("; they catch {known} of {known} known mistakes")
            }
            (_, missed) => format!("; none catches {}", missed.join(", ")),
        };
        let (count, dir) = (counted(tests.len(), "test"), shown(&self.dir));
        format!("{}\nwrote {count} to {dir}{coverage}\n", table("", &rows))
    }
}

fn name(position: usize, test: &Test) -> String {
    match test.origin {
        Origin::Example(..) => format!("{:02}-example", position + 1),
        Origin::Generated(recipe) => {
            format!("{:02}-{}-{}", position + 1, recipe.shape, recipe.size)
        }
    }
}
