//! `stress`: from a wrong program to a tiny failing input.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::json;

use super::new_files::NewFiles;
use super::source::{Source, shown};
use super::watcher::Watcher;
use super::{Problems, Status, Trouble, arguments, report, terminal};
use crate::harness::plan::Plan;
use crate::harness::stress::{self, Finding, Outcome};
use crate::harness::{Monitor, all_cores};
use crate::input::{Mode, counted, visible};
use crate::loading::ProgramSolution;
use crate::problem::{Case, Error, Handle, Size, Stop};
use crate::program::Program;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub(super) struct Stress {
    /// A problem that `list` names
    problem: String,
    /// The same seed and --cases give the same cases [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many cases to try [default: some thousands, with every shape at every size]
    #[arg(long, value_name = "N", value_parser = arguments::count)]
    cases: Option<usize>,
    /// Start no new case after this long; shrinking has its own budget
    #[arg(long, value_name = "SECS", value_parser = arguments::seconds)]
    budget: Option<Duration>,
    /// The wall-clock limit of one run [default: 2]
    #[arg(long, value_name = "SECS", value_parser = arguments::seconds)]
    timeout: Option<Duration>,
    /// How many runs at a time [default: all cores]
    #[arg(long, value_name = "N", value_parser = arguments::count)]
    jobs: Option<usize>,
    /// Generate nothing larger [default: max]
    #[arg(long, value_name = "SIZE", value_parser = arguments::size())]
    max_size: Option<Size>,
    /// Shrink this failing input instead of searching for one
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Write the failing input to this new file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print one JSON object instead of the report
    #[arg(long)]
    json: bool,
    /// The program and its arguments; it reads standard input and writes standard output
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    command: Vec<OsString>,
}

impl Stress {
    /// `invoked_as` is this program's own path, for the command that replays a finding.
    pub(super) fn run(self, problems: Problems<'_>, invoked_as: &OsStr) -> Result<Status, Trouble> {
        let problem = problems.find(&self.problem)?;
        let own_case = self.from.as_deref().map(|path| read_case(problem, path)).transpose()?;
        if let Some(path) = &self.save {
            // A trial write, taken back at once, so that no search ends with nowhere to save.
            NewFiles::default().write(path, "")?;
        }
        let seed = self.seed.unwrap_or_else(arguments::fresh_seed);
        let watcher = Watcher::start()?;
        let timeout = self.timeout.unwrap_or(DEFAULT_TIMEOUT);
        let program =
            Program { path: self.command[0].clone(), arguments: self.command[1..].into() };
        let program = &ProgramSolution { program, timeout };
        let stress = stress::Stress { problem, program, timeout, monitor: &watcher };

        let (cases, found_in, finding) = if let Some((name, case)) = own_case {
            match watcher.during(&name, |_| stress.start_from(case)) {
                Err(Stop::Interrupted) => return Ok(watcher.give_up("nothing found")),
                found => match found.map_err(not_the_programs)? {
                    Some(finding) => (1, format!("in {name}"), finding),
                    None => return Err(Trouble(format!("{name}: {GETS_IT_RIGHT}"))),
                },
            }
        } else {
            let plan = Plan::new(problem, seed, self.max_size.unwrap_or(Size::Max))?;
            let len = self.cases.unwrap_or(plan.len());
            let (plan, jobs) = (plan.with_len(len), self.jobs.unwrap_or_else(all_cores));
            let title = format!("{}, seed {seed}:", problem.id());
            match watcher
                .during(&title, |_| stress.search(&plan, jobs, self.budget))
                .map_err(not_the_programs)?
            {
                Outcome::Failed(index, finding) => {
                    let origin = plan.origin(index);
                    (index + 1, format!("in case {} of seed {seed}, {origin}", index + 1), finding)
                }
                Outcome::Passed(passed) if watcher.is_interrupted() => {
                    let cases = counted(passed.count(), "case");
                    return Ok(watcher.give_up(&format!("{cases} of seed {seed} passed")));
                }
                Outcome::Passed(passed) => {
                    let object = json!({ "verdict": "ok", "seed": seed, "cases": passed.count() });
                    self.print(&object, || Ok(report::pass(&passed, seed, len)))?;
                    return Ok(Status::Fine);
                }
            }
        };

        // Saving comes first, and its failure last, so that neither loses the finding.
        let saved = self.save(&finding);
        let failure = &finding.shrunk.failure;
        let object = json!({
            "verdict": finding.verdict(),
            "seed": seed,
            "cases": cases,
            "input": finding.shrunk.input,
            "expected": failure.expected,
            "actual": failure.actual,
        });
        self.print(&object, || {
            report::finding(problem, &found_in, &finding, &self.replay(invoked_as, seed))
        })?;
        saved.map(|()| Status::Finding)
    }

    fn print(
        &self,
        object: &serde_json::Value,
        report: impl FnOnce() -> Result<String, Error>,
    ) -> Result<(), Trouble> {
        if self.json {
            terminal::print_data(&format!("{object}\n"))
        } else {
            terminal::print(&report()?)
        }
    }

    fn save(&self, finding: &Finding) -> Result<(), Trouble> {
        let Some(path) = &self.save else { return Ok(()) };
        let mut files = NewFiles::default();
        files.write(path, &finding.shrunk.input)?;
        files.keep();
        terminal::note(&format!("saved the failing input to {}", shown(path)));
        Ok(())
    }

    /// This command with its seed, and only the flags that bear on what is found.
    fn replay(&self, invoked_as: &OsStr, seed: u64) -> String {
        let flags = [
            ("--from", self.from.as_ref().map(|path| shell_word(path.as_os_str()))),
            ("--seed", self.from.is_none().then(|| seed.to_string())),
            ("--cases", self.cases.map(|cases| cases.to_string())),
            ("--max-size", self.max_size.map(|size| size.to_string())),
            ("--timeout", self.timeout.map(|timeout| timeout.as_secs_f64().to_string())),
        ];
        let mut words = vec![shell_word(invoked_as), "stress".to_owned(), self.problem.clone()];
        words.extend(
            flags.into_iter().filter_map(|(flag, value)| Some(format!("{flag} {}", value?))),
        );
        words.push("--".to_owned());
        words.extend(self.command.iter().map(|word| shell_word(word)));
        words.join(" ")
    }
}

fn not_the_programs(stop: Stop) -> Trouble {
    match stop {
        Stop::Failed(error) => Trouble(format!("the fault is ours, not your program's: {error}")),
        other => other.into(),
    }
}

const GETS_IT_RIGHT: &str = "the program gets this input right, so there is nothing to shrink \
    (it was given the input's exact form, with single spaces and LF)";

/// The file's name, and its case, which must be within the statement.
fn read_case(problem: Handle, path: &Path) -> Result<(String, Case), Trouble> {
    let source = Source::read(path)?;
    match problem.format().parse(source.bytes(), Mode::Respelled) {
        Ok(case) => Ok((source.name, case)),
        Err(error) if problem.format().parse(source.bytes(), Mode::Ordinary).is_ok() => {
            Err(Trouble(format!(
                "{} is outside the statement, so a program need not get it right: {error}",
                source.name
            )))
        }
        Err(error) => Err(source.blame(error)),
    }
}

/// `word` as a shell reads it back. Control characters and stray bytes need the form `$'…'`.
fn shell_word(word: &OsStr) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "+,-./:=@_".contains(c);
    match word.to_str() {
        Some(word) if !word.is_empty() && word.chars().all(is_plain) => word.to_owned(),
        Some(word) if visible(word) == word => format!("'{}'", word.replace('\'', r"'\''")),
        _ => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    }
}
