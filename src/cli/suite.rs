//! `suite`: a test set on disk, written whole or not at all.

use std::path::PathBuf;

use super::new_files::NewFiles;
use super::source::shown;
use super::terminal::{self, table};
use super::watcher::Watcher;
use super::{Problems, Status, Trouble};
use crate::harness::Monitor;
use crate::harness::check::FIXED_SEED;
use crate::harness::plan::Origin;
use crate::harness::suite::{Test, build, uncaught};
use crate::input::counted;
use crate::problem::Handle;

#[derive(clap::Args)]
pub(super) struct Suite {
    /// A problem that `list` names
    problem: String,
    /// The folder for the tests; it is made if need be, and no file in it is overwritten
    dir: PathBuf,
    /// How the files are named
    #[arg(long, value_enum, default_value_t = Layout::Oj)]
    layout: Layout,
    /// The same seed gives the same tests
    #[arg(long, value_name = "N", default_value_t = FIXED_SEED)]
    seed: u64,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Layout {
    /// NAME.in and NAME.out
    Oj,
    /// data/sample and data/secret, with NAME.in and NAME.ans
    Kattis,
}

impl Suite {
    pub(super) fn run(self, problems: Problems<'_>) -> Result<Status, Trouble> {
        let problem = problems.find(&self.problem)?;
        let watcher = Watcher::start()?;
        let tests = watcher.during(problem.id(), |monitor| build(problem, self.seed, monitor))?;

        let mut files = NewFiles::default();
        for (position, test) in tests.iter().enumerate().take_while(|_| !watcher.is_interrupted()) {
            let (folder, answer) = match (self.layout, test.origin) {
                (Layout::Oj, _) => (self.dir.clone(), "out"),
                (Layout::Kattis, Origin::Example(_)) => (self.dir.join("data/sample"), "ans"),
                (Layout::Kattis, Origin::Generated(_)) => (self.dir.join("data/secret"), "ans"),
            };
            let stem = folder.join(name(position, test));
            files.folder(&folder)?;
            files.write(&stem.with_extension("in"), &test.input)?;
            files.write(&stem.with_extension(answer), &test.answer)?;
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
            [name(position, test), test.input.len().to_string(), test.catches.join(", ")]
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
        Origin::Example(_) => format!("{:02}-example", position + 1),
        Origin::Generated(recipe) => {
            format!("{:02}-{}-{}", position + 1, recipe.shape, recipe.size)
        }
    }
}
