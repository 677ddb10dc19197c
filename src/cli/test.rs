//! `test`: the samples and the remembered failures, with no search; or a class's grades.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Mutex;

use super::found_programs::Choice;
use super::grade::{GradeFiles, Grading};
use super::remembered::{Remembered, RememberedFailure};
use super::selection::{OnTrial, ProblemAndPrograms};
use super::values::{self, SettingFlags, keys};
use super::watcher::Watcher;
use super::{Problems, Status, terminal};
use crate::grading::Scoring;
use crate::input::{path_text, visible};
use crate::judge::Judge;
use crate::load::Key;
use crate::lock::lock;
use crate::oracle::invalid_input_error;
use crate::parallel::first_of;
use crate::problem::{Case, FailureKind, Size, Stop, all_cores};
use crate::program::RunError;
use crate::report::style::section;
use crate::report::{RunContext, TestResult, TestsReport};
use crate::search::{Cases, FIXED_SEED, Origin, Plan, Resources, Search};
use crate::stress::{Expected, Stress};

/// The checked build is slow, and a statement has fewer samples than this.
const MOST_CHECKED: usize = 20;

#[derive(clap::Args)]
pub(super) struct TestCommand {
    /// A built-in problem, a .twin file or a Kattis package; then source files, executables, or
    /// folders of source files. What is not named is looked for beside a single source
    #[arg(value_name = "PROBLEM|SOURCE")]
    names: Vec<PathBuf>,
    /// Grade a class: a folder or a zip in which each entry is one student's
    #[arg(long, value_name = "DIR|ZIP")]
    students: Option<PathBuf>,
    #[command(flatten)]
    files: GradeFiles,
    /// How many runs at a time [default: all cores]
    #[arg(long, value_name = "N", value_parser = values::jobs)]
    jobs: Option<usize>,
    /// Print one JSON object for each program instead of the report
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: SettingFlags<{ keys(&Key::ALL) & !keys(&[Key::Mistakes]) }>,
    /// A program and its arguments; it reads standard input and writes standard output
    #[arg(last = true, value_name = "PROGRAM")]
    command: Vec<OsString>,
}

enum Test<'a> {
    /// By its position.
    Example(usize),
    Remembered(&'a RememberedFailure),
}

struct TestJob<'a> {
    cases: &'a Cases<'a>,
    scoring: Scoring<'a>,
    tests: Vec<Test<'a>>,
    jobs: usize,
    watcher: &'a Watcher,
    remembered: Mutex<Option<Remembered<'a>>>,
}

impl TestCommand {
    pub(super) fn run(self, problems: Problems<'_>) -> Result<Status, Stop> {
        let watcher = &Watcher::start()?;
        let (names, command, settings) = (&self.names, &self.command, &self.settings.0);
        let students = self.students.as_deref();
        let choice = Choice {
            names,
            students,
            command,
            settings,
            untrusted: None,
            own: None,
            is_search: false,
        };
        let selection = ProblemAndPrograms::gather(&choice, problems)?;
        let ProblemAndPrograms { loaded, programs, is_class, .. } = &selection;
        problems.tell_notes();

        let is_grading = self.files.are_wanted() || programs.iter().any(|it| it.student.is_some());
        if is_grading && loaded.problem.examples.is_empty() {
            return Err(Stop::Broken("there is no test to grade by; name their folder with --examples, or write some with `twincheck suite`".to_owned()));
        }
        let mut remembered = Remembered::of(&selection).filter(|_| !is_grading);
        let failures =
            remembered.as_mut().map(Remembered::failures).transpose()?.unwrap_or_default();
        let examples = (0..loaded.problem.examples.len()).map(Test::Example);
        let tests: Vec<Test<'_>> = examples.chain(failures.iter().map(Test::Remembered)).collect();
        if tests.is_empty() {
            return Err(no_test());
        }
        let cases =
            &Cases::new(&loaded.problem, Plan::new(&loaded.problem, FIXED_SEED, Size::Max)?);
        let jobs = self.jobs.unwrap_or_else(all_cores);
        if is_grading {
            return Grading::new(&selection, cases, (&self.files, self.json), jobs, watcher)?
                .run(programs);
        }
        let scoring = Scoring::of(loaded, selection.package.as_ref());
        let job = TestJob { cases, scoring, tests, jobs, watcher, remembered: remembered.into() };

        let mut status = Status::Fine;
        for program in programs {
            let report = program.solution.beside_checked_build(|| {
                match program.solution.program.prepare() {
                    Err(RunError::Compile(message)) if *is_class => {
                        Ok(TestsReport::compile_error(&program.solution.program.name, message))
                    }
                    _ => program.solution.prepare().and_then(|()| job.report(program)),
                }
            })?;
            status = status.max(Status::of(report.verdict));
            match (self.json, is_class) {
                (true, _) => terminal::print_json(&report),
                (false, true) => terminal::print(&section(
                    &visible(&program.solution.program.name),
                    &(report.render() + "\n"),
                )),
                (false, false) => terminal::print(&report.render()),
            }?;
        }
        Ok(status)
    }
}

fn no_test() -> Stop {
    Stop::Broken(
        "there is no sample and no remembered failure; save samples as test/1.in and test/1.out, or name their folder with --examples"
            .to_owned(),
    )
}

impl TestJob<'_> {
    fn report(&self, on_trial: &OnTrial) -> Result<TestsReport, Stop> {
        let (cases, program) = (self.cases, &*on_trial.solution);
        let (judge, resources) =
            (&Judge::new(&cases.oracle), Resources { jobs: self.jobs, budget: None });
        let search = Search {
            cases,
            judge,
            program,
            resources,
            monitor: self.watcher,
            needs_answers: false,
        };
        let (stress, results) = (Stress { search, shrink_time: None }, Mutex::new(Vec::new()));
        first_of(
            &Vec::from_iter(self.tests.iter().enumerate()),
            self.jobs,
            |&(position, test)| {
                let result = match *test {
                    Test::Example(position) => Some(self.try_example(stress, position)?),
                    Test::Remembered(failure) => {
                        let number = position + 1 - cases.problem().examples.len();
                        self.try_remembered(stress, failure, number)?
                    }
                };
                lock(&results).extend(result.map(|it| (position, it)));
                Ok(None::<()>)
            },
        )?;
        cases.oracle.require_sound_checker()?;
        let mut results = std::mem::take(&mut *lock(&results));
        results.sort_by_key(|it| it.0);
        if results.is_empty() {
            return Err(no_test());
        }
        Ok(TestsReport::new(&program.program.name, results.into_iter().map(|it| it.1).collect())
            .scored(&self.scoring))
    }

    fn try_example(&self, stress: Stress<'_>, position: usize) -> Result<TestResult, Stop> {
        let (origin, problem) = (Origin::Example(position), self.cases.problem());
        let (example, case) =
            (&problem.examples[position], self.cases.make(origin)?.ok_or_else(no_test)?);
        // An interactive test's answer file is not an expected output.
        let answer = example
            .answer
            .as_ref()
            .filter(|_| !problem.is_interactive)
            .map(|it| it.read())
            .transpose()?;
        let name = example.name.clone().unwrap_or_else(|| origin.describe(problem));
        let expected = answer.as_deref().map_or(Expected::FromReference, Expected::Answer);
        let result = self.try_one(stress, (name, &case, expected), None, position < MOST_CHECKED);
        result
            .and_then(|it| it.ok_or_else(|| invalid_input_error(&case)))
            .map(|it| it.in_groups(self.scoring.groups_of(example, case.text())))
            .map_err(|stop| self.cases.locate(origin, stop))
    }

    fn try_remembered(
        &self,
        stress: Stress<'_>,
        failure: &RememberedFailure,
        number: usize,
    ) -> Result<Option<TestResult>, Stop> {
        let test = (format!("remembered failure {number}"), &failure.case, failure.expected());
        let Some(mut result) = self.try_one(stress, test, Some(path_text(&failure.file)), true)?
        else {
            lock(&self.remembered).iter_mut().for_each(|it| it.forget(failure));
            return Ok(None);
        };
        result.is_unresolved |= failure.was(FailureKind::WrongAnswer);
        Ok(Some(result))
    }

    /// `None` if the input is outside the statement.
    fn try_one(
        &self,
        stress: Stress<'_>,
        (name, case, expected): (String, &Case, Expected<'_>),
        remembered: Option<String>,
        is_checked: bool,
    ) -> Result<Option<TestResult>, Stop> {
        let Some(mut outcome) = stress.try_test(case, expected)? else { return Ok(None) };
        if is_checked {
            stress.check_test(case, &mut outcome)?;
            stress.ask_checked_build(&mut outcome)?;
        }
        let shown_name = visible(&name);
        let context = RunContext {
            cases: self.cases,
            seed: FIXED_SEED,
            is_named: false,
            own_input: Some(&shown_name),
        };
        let mut report = context.report(stress.search.program.name(), &outcome)?;
        // No rule that was learned has made this input.
        report.notes.retain(|it| Some(it.as_str()) != self.cases.problem().learning_note());
        report.details.iter_mut().for_each(|it| it.shown.shrinking = None);
        Ok(Some(TestResult::new(name, remembered, &report)))
    }
}
