//! `audit`: how strong a problem's tests are.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::values::{self, SettingFlags, keys};
use super::watcher::Watcher;
use super::{Problems, Status, terminal};
use crate::audit::{Adding, Audit};
use crate::input::visible_path;
use crate::load::{Key, Loaded, Request, Timing, seconds};
use crate::new_files::NewFiles;
use crate::problem::{Checker, Stop, all_cores};
use crate::report::audit::AuditReport;
use crate::report::html::audit_page;
use crate::search::FIXED_SEED;

/// With the last runs and the new tests' answers, an audit then takes under three minutes.
const DEFAULT_BUDGET: Duration = Duration::from_secs(150);

#[derive(clap::Args)]
pub(super) struct AuditCommand {
    /// A .twin file or a Kattis package
    problem: PathBuf,
    /// The folder with the tests, unless the problem has its own
    #[arg(conflicts_with = "tests")]
    dir: Option<PathBuf>,
    /// Write a few tests that close the holes; no other file is touched
    #[arg(long)]
    add: bool,
    /// Stop looking for holes after so long [default: 150]
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    budget: Option<Duration>,
    /// It decides which inputs are generated, and which mutants come first
    #[arg(long, value_name = "N", default_value_t = FIXED_SEED)]
    seed: u64,
    /// How many runs at a time [default: all cores]
    #[arg(long, value_name = "N", value_parser = values::jobs)]
    jobs: Option<usize>,
    /// Print one JSON object instead of the report
    #[arg(long)]
    json: bool,
    /// Also write the report as one page that needs no network
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    settings: SettingFlags<{ keys(&Key::ALL) }>,
}

impl AuditCommand {
    pub(super) fn run(self, problems: Problems<'_>) -> Result<Status, Stop> {
        let (watcher, deadline) =
            (Watcher::start()?, Instant::now() + self.budget.unwrap_or(DEFAULT_BUDGET));
        if problems.is_built_in(&self.problem) {
            return Err(Stop::Broken("a built-in problem has no source to change; `check` and `suite` hold its tests against its known mistakes".to_owned()));
        }
        // A trial write, which is taken back.
        self.html.iter().try_for_each(|path| NewFiles::default().write(path, "").map(drop))?;
        let mut settings = self.settings.0.clone();
        if let Some(dir) = &self.dir {
            let name = dir
                .to_str()
                .filter(|_| dir.is_dir())
                .ok_or_else(|| Stop::Broken(format!("{} is no folder", visible_path(dir))))?;
            settings.add_flag(Key::Tests, name.to_owned());
        }
        let request =
            Request { draws_cases: true, timing: Timing::Tests, ..problems.request(&settings) };
        let (loaded, package) = problems.load_with_package(&self.problem, &request)?;
        if loaded.problem.examples.is_empty() {
            return Err(Stop::Broken("there is no test to audit; name their folder, or write some with `twincheck suite`".to_owned()));
        }
        let folder = self.dir.clone().or(loaded.settings.folder_of(Key::Tests));
        let folder =
            folder.or(loaded.settings.folder_of(Key::Examples).filter(|_| package.is_none()));
        let can_add = can_add(&loaded, folder.as_deref(), package.is_some());
        if self.add {
            can_add.clone()?;
        }
        loaded.parts.build([])?;
        problems.tell_notes();

        let (jobs, mut files) = (self.jobs.unwrap_or_else(all_cores), NewFiles::default());
        let adding = self.add.then_some(Adding { folder: folder.as_deref(), files: &mut files });
        let findings = watcher.during("audit:", |monitor| {
            let audit = Audit {
                loaded: &loaded,
                package: package.as_ref(),
                seed: self.seed,
                jobs,
                deadline,
                monitor,
                notes: problems.notes,
            };
            audit.run(adding, &|stage| watcher.start_stage(stage))
        });
        let report = match findings {
            Err(Stop::Interrupted) => return Ok(watcher.give_up("nothing was written")),
            findings => AuditReport::new(&loaded.problem.id, self.seed, findings?),
        };
        // Each is tried, so that a closed terminal or a full disk loses only one of them.
        let shown = if self.json {
            terminal::print_json(&report)
        } else {
            terminal::print(&report.render(can_add.is_ok() && !self.add))
        };
        files.commit().and(self.write_page(&report)).and(shown)?;
        Ok(report.conclusion().map_or(Status::Finding, Status::of))
    }

    fn write_page(&self, report: &AuditReport) -> Result<(), Stop> {
        let Some(path) = &self.html else { return Ok(()) };
        NewFiles::default().commit_with(path, audit_page(report)?)
    }
}

fn can_add(loaded: &Loaded, folder: Option<&Path>, is_package: bool) -> Result<(), Stop> {
    let why = match &loaded.problem.checker {
        _ if folder.is_none() && !is_package => "--add needs a folder of tests to write into",
        Checker::Custom(checker) if !checker.answers_are_outputs()? => {
            "the package's .ans files are no outputs, so --add cannot write new ones"
        }
        _ => return Ok(()),
    };
    Err(Stop::Broken(why.to_owned()))
}
