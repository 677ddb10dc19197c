//! `stress`: from a wrong program to a tiny failing input.

mod class;
mod flags;
mod job;
mod replay;
mod same_failures;

use std::ffi::OsStr;

pub(super) use flags::StressCommand;
use job::StressJob;
use replay::Replay;

use super::found_programs::Choice;
use super::input_file::InputFile;
use super::problems::default_budget;
use super::remembered::Remembered;
use super::selection::{OnTrial, ProblemAndPrograms};
use super::watcher::Watcher;
use super::{Problems, Status, terminal, values};
use crate::input::{Mode, counted};
use crate::monitor::Monitor;
use crate::problem::{AnyProblem, Case, Size, Stop, all_cores};
use crate::report::{Report, RunContext, text};
use crate::search::{Cases, Plan, Resources};

impl StressCommand {
    pub(super) fn run(self, problems: Problems<'_>, invoked_as: &OsStr) -> Result<Status, Stop> {
        let file = self.from.as_deref().map(InputFile::read).transpose()?;
        let watcher = Watcher::start()?;
        let choice = Choice {
            names: &self.names,
            students: self.students.as_deref(),
            command: &self.command,
            settings: &self.settings.0,
            untrusted: self.untrusted.as_ref().map(Option::as_deref),
            own: file.as_ref(),
            is_search: true,
        };
        let selection = ProblemAndPrograms::gather(&choice, problems)?;
        let ProblemAndPrograms { named, found, loaded, programs, .. } = &selection;
        let is_class = selection.is_class || self.csv.is_some() || self.reports.is_some();
        let own = file.as_ref().map(|file| exact_form(&loaded.problem, file)).transpose()?;
        self.try_saving(is_class)?;
        problems.tell_notes();

        let seed = self.seed.unwrap_or_else(values::fresh_seed);
        let plan = Plan::new(&loaded.problem, seed, self.max_size.unwrap_or(Size::Max))?;
        let plan = match (self.cases, self.budget) {
            (Some(len), _) => plan.with_len(len).or_all_inputs(&loaded.problem),
            (None, Some(budget)) => plan.lasting(&loaded.problem, budget),
            (None, None) => plan.or_all_inputs(&loaded.problem),
        };
        let cases = Cases::new(&loaded.problem, plan);
        let cases = if programs.len() > 1 { cases.shared()? } else { cases };
        let own_input = file.as_ref().map(|file| file.name.as_str());
        let job = StressJob {
            flags: &self,
            context: RunContext { cases: &cases, seed, is_named: named.is_some(), own_input },
            replay: Replay {
                flags: &self,
                invoked_as,
                named: named.as_deref(),
                found: found.as_ref(),
                seed,
            },
            own,
            resources: Resources {
                jobs: self.jobs.unwrap_or_else(all_cores),
                budget: self.budget.or(default_budget(loaded, self.cases)),
            },
            watcher,
        };
        if is_class {
            let class = class::Class::new(&job, &selection)?;
            loaded.parts.build(programs.iter().flat_map(|it| it.solution.builds()))?;
            return class.judge();
        }
        let solution = &programs[0].solution;
        solution.beside_checked_build(|| {
            loaded.parts.build([&solution.program])?;
            self.judge_alone(&job, &programs[0], Remembered::of(&selection))
        })
    }

    fn judge_alone(
        &self,
        job: &StressJob<'_>,
        program: &OnTrial,
        remembered: Option<Remembered<'_>>,
    ) -> Result<Status, Stop> {
        program.solution.prepare()?;
        let mut printed = String::new();
        let report = job.report(program, None, remembered, &mut |details| {
            let opening = text::opening(details);
            if !self.json && !self.saves_to_stdout() && terminal::print(&opening).is_ok() {
                printed = opening;
            }
        })?;
        let status = Status::of(report.totals.verdict);
        if status != Status::Finding && job.watcher.is_interrupted() {
            let (cases, seed) = (counted(report.totals.cases, "case"), report.totals.seed);
            return Ok(job.watcher.give_up(&format!("{cases} of seed {seed} passed")));
        }
        let input = report.details.as_ref().and_then(|it| it.input.as_ref());
        let Some(input) = input.filter(|_| status == Status::Finding) else {
            return self.show(&report, &printed).map(|()| status);
        };
        // Each is tried, so that a closed terminal or a full disk loses only one of them.
        let shown = self.show(&report, &printed);
        self.save(input).and(shown).map(|()| Status::Finding)
    }

    /// But for its start, which has been `printed`.
    fn show(&self, report: &Report, printed: &str) -> Result<(), Stop> {
        if self.json {
            return terminal::print_json(report);
        }
        if self.saves_to_stdout() {
            terminal::note(text::render(report).trim_end());
            return Ok(());
        }
        let text = text::render(report);
        terminal::print(text.strip_prefix(printed).unwrap_or(&text))
    }
}

/// The user's input as a case, which must be within the statement.
fn exact_form(problem: &AnyProblem, file: &InputFile) -> Result<Case, Stop> {
    let outside = |why: String| {
        Stop::Broken(format!(
            "{} is outside the statement, so a program need not get it right: {why}",
            file.name
        ))
    };
    match problem.format.read(file.bytes(), Mode::Respelled) {
        Ok(case) => problem.objection(&case)?.map(outside).map_or(Ok(case), Err),
        Err(error) if problem.format.read(file.bytes(), Mode::Ordinary).is_ok() => {
            Err(outside(error.to_string()))
        }
        Err(error) => Err(file.blame(error)),
    }
}
