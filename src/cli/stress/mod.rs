//! `stress`: from a wrong program to a tiny failing input.

mod class;
mod csv;
mod entrants;
mod json;
mod replay;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;

use entrants::{Entrant, Field};

use super::new_files::NewFiles;
use super::problems::{Build, build_all};
use super::report::{self, Story};
use super::source::{STDIN, Source, shown};
use super::values::{self, SettingFlags, keys};
use super::watcher::Watcher;
use super::{Problems, Status, Trouble, terminal};
use crate::harness::Monitor;
use crate::harness::cases::Cases;
use crate::harness::plan::{Origin, Plan};
use crate::harness::stress::{self, Finding, Indices, Options, Outcome, Tally};
use crate::input::{Mode, counted};
use crate::load::{self, Key, Loaded};
use crate::problem::{Handle, Instance, Maker, Size, Solution, Stop, all_cores};

#[derive(clap::Args)]
pub(super) struct Stress {
    /// A built-in problem, a .twin file or a Kattis package; then source files, executables, or
    /// folders of source files. With --gen, --examples or --from, the problem may be left out
    #[arg(value_name = "PROBLEM] [SOURCE")]
    names: Vec<PathBuf>,
    /// The same seed and --cases give the same cases [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many cases to try [default: some thousands, with every shape at every size]
    #[arg(long, value_name = "N", value_parser = values::count)]
    cases: Option<usize>,
    /// Start no new case of a program after this long [default: 25, but none with --cases or for a
    /// built-in problem]
    #[arg(long, value_name = "SECS", value_parser = load::seconds)]
    budget: Option<Duration>,
    /// How long shrinking may take [default: 10, and five times --timeout]
    #[arg(long, value_name = "SECS", value_parser = load::seconds)]
    shrink_budget: Option<Duration>,
    /// How many runs at a time [default: all cores]
    #[arg(long, value_name = "N", value_parser = values::count)]
    jobs: Option<usize>,
    /// Generate nothing larger [default: max]
    #[arg(long, value_name = "SIZE", value_parser = values::size())]
    max_size: Option<Size>,
    /// Shrink this failing input instead of searching for one
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Write the failing input to this new file; `-` is standard output
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Write each failing program's report and input to new files in this folder
    #[arg(long, value_name = "DIR")]
    reports: Option<PathBuf>,
    /// Write the table of programs to this new file, for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Print one JSON object for each program instead of the report
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: SettingFlags<{ keys(&Key::ALL) & !keys(&[Key::Mistakes]) }>,
    /// A program and its arguments; it reads standard input and writes standard output
    #[arg(last = true, value_name = "PROGRAM")]
    command: Vec<OsString>,
}

/// All that the programs of one command share.
struct Hunt<'a> {
    flags: &'a Stress,
    /// This program's own path, and the problem as it was named, for the replay.
    invoked_as: &'a OsStr,
    named: Option<&'a Path>,
    loaded: Loaded,
    cases: Cases,
    /// The user's failing input: its name, and its exact form.
    own: Option<(String, String)>,
    seed: u64,
    options: Options,
    watcher: Watcher,
}

impl Stress {
    pub(super) fn run(self, problems: Problems<'_>, invoked_as: &OsStr) -> Result<Status, Trouble> {
        let own = self.from.as_deref().map(Source::read).transpose()?;
        let watcher = Watcher::start()?;
        let Field { named, loaded, entrants, is_class } =
            Field::gather(&self, problems, own.as_ref())?;
        let own = own.map(|source| exact_form(loaded.problem, source)).transpose()?;
        self.try_saving(is_class)?;
        problems.tell_notes();

        let seed = self.seed.unwrap_or_else(values::fresh_seed);
        let plan = Plan::new(loaded.problem, seed, self.max_size.unwrap_or(Size::Max))?;
        let cases =
            Cases::new(loaded.problem, self.cases.map_or(plan.clone(), |len| plan.with_len(len)));
        let cases = if entrants.len() > 1 { cases.kept()? } else { cases };
        let budget = self.budget.or(super::default_budget(&loaded, self.cases));
        let jobs = self.jobs.unwrap_or_else(all_cores);
        let options =
            Options { jobs, budget, shrink_budget: self.shrink_budget, needs_answers: false };
        let hunt =
            Hunt { flags: &self, invoked_as, named, loaded, cases, own, seed, options, watcher };
        if is_class { class::judge(&hunt, &entrants) } else { hunt.judge_alone(&entrants[0]) }
    }

    fn saves_to_stdout(&self) -> bool {
        self.save.as_deref() == Some(Path::new(STDIN))
    }

    /// A trial write, taken back at once, so that no search ends with nowhere to save.
    fn try_saving(&self, is_class: bool) -> Result<(), Trouble> {
        match &self.save {
            Some(_) if is_class => {
                Err("--save takes one program's input; --reports DIR takes each one's"
                    .to_owned()
                    .into())
            }
            Some(_) if self.saves_to_stdout() && self.json => {
                Err("--json has the input already, so --save needs a file".to_owned().into())
            }
            Some(path) if !self.saves_to_stdout() && !path.is_file() => {
                NewFiles::default().write(path, "")
            }
            _ => Ok(()),
        }
    }

    fn save(&self, input: &str) -> Result<(), Trouble> {
        let Some(path) = &self.save else { return Ok(()) };
        if self.saves_to_stdout() {
            return terminal::print_data(input);
        }
        // The same failure is often tried again after an edit.
        if !std::fs::read(path).is_ok_and(|saved| saved == input.as_bytes()) {
            let mut files = NewFiles::default();
            files.write(path, input)?;
            files.keep();
        }
        terminal::note(&format!("saved the failing input to {}", shown(path)));
        Ok(())
    }
}

impl Hunt<'_> {
    fn outcome(&self, entrant: &Entrant) -> Result<Outcome, Stop> {
        let stress = stress::Stress {
            cases: &self.cases,
            program: &*entrant.solution,
            options: self.options,
            monitor: &self.watcher,
        };
        let title = format!("{}, seed {}:", entrant.solution.name(), self.seed);
        let outcome = self.watcher.during(&title, |_| {
            let Some((_, input)) = &self.own else { return stress.run() };
            let case = self.loaded.problem.format().parse(input.as_bytes(), Mode::Exact)?;
            let finding = stress.start_from(Instance { case, input: input.clone() })?;
            Ok(Outcome { tally: Tally::of_own_input(), finding })
        });
        outcome.map_err(|stop| match stop {
            Stop::Failed(error) => {
                Stop::Broken(format!("the fault is ours, not your program's: {error}"))
            }
            other => other,
        })
    }

    fn judge_alone(&self, entrant: &Entrant) -> Result<Status, Trouble> {
        let (flags, solution) = (self.flags, &entrant.solution);
        if self.loaded.parts.is_some() || solution.checked().is_some() {
            let builds: [Build<'_>; 2] = [
                Box::new(|| solution.prepare()),
                Box::new(|| solution.prepare_checked().or(Ok(()))),
            ];
            build_all(&self.loaded, builds)?;
        }
        let Outcome { tally, finding } = self.outcome(entrant)?;
        let Some(finding) = finding else {
            if self.watcher.is_interrupted() {
                return Ok(self.watcher.give_up(&format!(
                    "{} of seed {} passed",
                    counted(tally.count(), "case"),
                    self.seed
                )));
            }
            if let Some((name, _)) = &self.own {
                return Err(format!("{name}: {GETS_IT_RIGHT}").into());
            }
            let pass = report::pass(self.loaded.problem, &tally, self.seed, self.cases.plan.len());
            return self.show(&json::pass(self, entrant, &tally), &pass).map(|()| Status::Fine);
        };

        // Saving comes first, and its failure last, so that neither loses the finding.
        let story = self.story(entrant, &finding, None).tell()?;
        let saved = flags.save(&finding.shrunk.input);
        match saved {
            Err(_) if flags.json => terminal::note(story.trim_end()),
            _ => self.show(&json::finding(self, entrant, &tally, &finding)?, &story)?,
        }
        saved.map(|()| Status::Finding)
    }

    fn show(&self, object: &serde_json::Value, report: &str) -> Result<(), Trouble> {
        if self.flags.json {
            return terminal::print_data(&format!("{object}\n"));
        }
        if self.flags.saves_to_stdout() {
            terminal::note(report.trim_end());
            return Ok(());
        }
        terminal::print(report)
    }

    /// How the user can make the plan's case of this number.
    fn origin(&self, index: usize) -> String {
        match self.cases.plan.origin(index) {
            origin @ Origin::Generated(recipe) if self.cases.maker(origin) == Maker::Generator => {
                let seed = load::generator_seed(recipe.seed);
                format!("from the {} with seed {seed}", recipe.shape)
            }
            Origin::Generated(_) if self.named.is_none() => "a drawn case".to_owned(),
            origin => origin.to_string(),
        }
    }

    /// `saved` is a file that has the failing input, for the replay to start from.
    fn story<'a>(
        &self,
        entrant: &Entrant,
        finding: &'a Finding,
        saved: Option<&Path>,
    ) -> Story<'a> {
        let found_in = match (finding.indices, &self.own) {
            (Some(Indices { shrunk, .. }), _) => {
                format!("in case {} of seed {}, {}", shrunk + 1, self.seed, self.origin(shrunk))
            }
            (None, own) => format!("in {}", own.as_ref().map_or("the input", |(name, _)| name)),
        };
        let shortest = finding.indices.and_then(|it| it.shortest.filter(|&at| at != it.shrunk));
        let mut notes =
            Vec::from_iter(shortest.map(|at| {
                format!("the shortest case that fails as it is comes {}", self.origin(at))
            }));
        if finding.is_flaky
            && entrant.words.first().is_some_and(|word| word == "--")
            && self.options.jobs > 1
        {
            notes.push(
                "jobs share a folder, so a program that writes a file needs --jobs 1".to_owned(),
            );
        }
        Story {
            problem: self.loaded.problem,
            finding,
            found_in,
            notes,
            replay: replay::command(self, entrant, saved),
        }
    }
}

const GETS_IT_RIGHT: &str = "the program gets this input right, so there is nothing to shrink \
    (it was given the input's exact form, with single spaces and LF)";

/// The file's name and its exact form. It must be within the statement.
fn exact_form(problem: Handle, source: Source) -> Result<(String, String), Trouble> {
    let outside = |why: &dyn std::fmt::Display| {
        Trouble::from(format!(
            "{} is outside the statement, so a program need not get it right: {why}",
            source.name
        ))
    };
    let input = match problem.format().parse(source.bytes(), Mode::Respelled) {
        Ok(case) => case.render()?,
        Err(error) if problem.format().parse(source.bytes(), Mode::Ordinary).is_ok() => {
            return Err(outside(&error));
        }
        Err(error) => return Err(source.blame(error)),
    };
    match problem.format().objection(input.as_bytes())? {
        Some(why) => Err(outside(&why)),
        None => Ok((source.name, input)),
    }
}
