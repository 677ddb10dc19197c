//! `suite`: a test set on disk, written whole or not at all.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::problems::default_budget;
use super::values::{self, SettingFlags, keys};
use super::watcher::Watcher;
use super::{Problems, Status, terminal};
use crate::audit::checker;
use crate::input::{counted, visible, visible_path};
use crate::load::{Key, Loaded, Request, Timing};
use crate::monitor::{Monitor, Unattended};
use crate::package::{PackageWriter, Version};
use crate::problem::{BEST, Size, Stop, all_cores};
use crate::program::is_within;
use crate::report::audit;
use crate::report::style::{BAD, table};
use crate::search::{FIXED_SEED, Resources};
use crate::suite::{Destination, FileSet, Suite, SuiteOptions, build, names};

#[derive(clap::Args)]
pub(super) struct SuiteCommand {
    /// A built-in problem, a .twin file or a Kattis package
    problem: PathBuf,
    /// The folder for the tests, or an archive that ends in .zip; no file of yours is overwritten
    dir: PathBuf,
    /// How the files are named
    #[arg(long, value_enum, default_value_t = FileLayout::Oj)]
    layout: FileLayout,
    /// Renew what twincheck wrote in DIR, and leave every file that you made or edited
    #[arg(long)]
    update: bool,
    /// The same seed gives the same tests
    #[arg(long, value_name = "N", default_value_t = FIXED_SEED)]
    seed: u64,
    /// Generate nothing larger
    #[arg(long, value_name = "SIZE", value_parser = values::size(), default_value = "max")]
    max_size: Size,
    /// How many runs at a time [default: all cores]
    #[arg(long, value_name = "N", value_parser = values::jobs)]
    jobs: Option<usize>,
    #[command(flatten)]
    settings: SettingFlags<{ keys(&Key::ALL) }>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FileLayout {
    /// NAME.in and NAME.out
    Oj,
    /// A whole Kattis package in the legacy format
    Kattis,
    /// The same in the format 2025-09
    #[value(name = "kattis-2025")]
    Kattis2025,
}

impl SuiteCommand {
    pub(super) fn run(self, problems: Problems<'_>) -> Result<Status, Stop> {
        let (watcher, notes) = (Watcher::start()?, problems.notes);
        let destination = Destination::open(&self.dir, self.update)?;
        let request = Request {
            draws_cases: true,
            timing: Timing::NewInputs,
            ..problems.request(&self.settings.0)
        };
        let (loaded, package) = problems.load_with_package(&self.problem, &request)?;
        self.refuse_own_output(&loaded)?;
        let flags = self.recorded_flags();
        let has_setting = |name: &str| loaded.settings.iter().any(|it| it.key.name() == name);
        destination.require_earlier_flags(|name| flags.contains(name) || has_setting(name))?;
        let version = match self.layout {
            FileLayout::Oj => None,
            FileLayout::Kattis => Some(Version::Legacy),
            FileLayout::Kattis2025 => Some(Version::Current),
        };
        let writer = version
            .map(|it| PackageWriter::new(&loaded, package.as_ref(), it, destination.uuid(), notes))
            .transpose()?;
        loaded.problem.find_solver(BEST)?;
        loaded.parts.build_with_mistakes()?;

        let resources = Resources {
            jobs: self.jobs.unwrap_or_else(all_cores),
            budget: default_budget(&loaded, None),
        };
        let options = SuiteOptions { seed: self.seed, max_size: self.max_size, resources };
        let suite = match watcher
            .during(&loaded.problem.id, |monitor| build(&loaded, options, monitor, notes))
        {
            Err(Stop::Interrupted) => return Ok(watcher.give_up("nothing was written")),
            suite => suite?,
        };
        if !loaded.problem.is_interactive
            && suite.tests.iter().all(|it| it.answer.trim().is_empty())
        {
            return Err(Stop::only_empty_answers());
        }
        if !suite.is_reached && loaded.problem.optimized.is_empty() {
            notes.add("cases that the reference does not reach were left out; `optimized` would answer them".to_owned());
        }

        let (names, uuid) = (
            names(&suite.tests, &destination.taken_names()?),
            writer.as_ref().map(|it| it.uuid.clone()),
        );
        let (files, mut faults) = match writer {
            Some(writer) => writer.finish(&suite, &names)?,
            None => (plain_files(&suite, &names), Vec::new()),
        };
        let (of_checker, checker_notes) =
            checker::check(&loaded, self.seed, resources.jobs, &Unattended)?;
        checker_notes.into_iter().for_each(|it| notes.add(it));
        let (files, outdated) = destination.prepare(&files, uuid, flags, notes)?;
        faults.extend(outdated);
        if watcher.is_interrupted() {
            return Ok(watcher.give_up("nothing was written"));
        }
        let shown = terminal::print(&table_of(&loaded, &suite, &names));
        files.commit()?;
        destination.remove_emptied_folders();

        let mistakes = loaded.problem.mistakes.iter().zip(0..);
        let missed = Vec::from_iter(
            mistakes.filter(|it| suite.failures(it.1).next().is_none()).map(|it| it.0),
        );
        // Some of a built-in problem's own mistakes need the sizes that were left out.
        let counted = missed.iter().filter(|it| it.is_program() || self.max_size == Size::Max);
        let names = Vec::from_iter(counted.map(|it| it.name()));
        faults.extend((!names.is_empty()).then(|| format!("no test catches {}", names.join(", "))));
        let status =
            if faults.is_empty() && of_checker.is_empty() { Status::Fine } else { Status::Finding };
        let summary = self.summary(&loaded, &suite, missed.len(), &faults)
            + &String::from_iter(of_checker.iter().map(audit::fault));
        shown.and(terminal::print(&summary)).map(|()| status)
    }

    fn recorded_flags(&self) -> BTreeSet<String> {
        let layout = (!matches!(self.layout, FileLayout::Oj)).then_some("layout");
        self.settings.0.iter().map(|it| it.key.name()).chain(layout).map(str::to_owned).collect()
    }

    /// An update would take the tests of the last one for the user's, and keep them for ever.
    fn refuse_own_output(&self, loaded: &Loaded) -> Result<(), Stop> {
        let names = loaded.problem.examples.iter().filter_map(|it| it.name.as_deref());
        match names.filter(|_| self.update).find(|it| is_within(it.as_ref(), &self.dir)) {
            Some(name) => Err(Stop::Broken(format!(
                "{} is one of the problem's own tests, and lies in the folder to update; keep those apart",
                visible(name)
            ))),
            None => Ok(()),
        }
    }

    fn summary(&self, loaded: &Loaded, suite: &Suite, missed: usize, faults: &[String]) -> String {
        let coverage = match loaded.problem.mistakes.len() {
            0 => String::new(),
            known => format!("; they catch {} of {known} known mistakes", known - missed),
        };
        let (count, dir) = (counted(suite.tests.len(), "test"), visible_path(&self.dir));
        let faults: String = faults.iter().map(|it| format!("{BAD}fault:{BAD:#} {it}\n")).collect();
        format!("\nwrote {count} to {dir}{coverage}\n{faults}")
    }
}

fn plain_files(suite: &Suite, names: &[String]) -> FileSet {
    let mut files = FileSet::default();
    for (test, name) in suite.tests.iter().zip(names) {
        files.add(format!("{name}.in"), &test.input);
        files.add(format!("{name}.out"), &*test.answer);
    }
    files
}

fn table_of(loaded: &Loaded, suite: &Suite, names: &[String]) -> String {
    let mut rows =
        vec![["test", "bytes", "subtasks", "known mistakes that it catches"].map(String::from)];
    for (test, name) in suite.tests.iter().zip(names) {
        let subtasks =
            loaded.subtasks().iter().filter(|it| it.has(&test.input)).map(|it| it.name.as_str());
        let caught = test.caught().map(|number| loaded.problem.mistakes[number].name());
        rows.push([
            name.clone(),
            test.input.len().to_string(),
            Vec::from_iter(subtasks).join(", "),
            Vec::from_iter(caught).join(", "),
        ]);
    }
    match loaded.subtasks() {
        [] => table(
            "",
            &Vec::from_iter(rows.into_iter().map(|[name, bytes, _, caught]| [name, bytes, caught])),
        ),
        _ => table("", &rows),
    }
}
