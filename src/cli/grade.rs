//! `test` on a class: a grade for each student, and the files that hand them back.

use std::path::PathBuf;

use super::report_files::ReportFiles;
use super::selection::{OnTrial, ProblemAndPrograms};
use super::watcher::Watcher;
use super::{Status, terminal};
use crate::grading::{Grade, Grader};
use crate::input::{path_text, visible_path};
use crate::load::Student;
use crate::monitor::Monitor;
use crate::parallel::map_all;
use crate::problem::Stop;
use crate::problem::compare::TokenComparison;
use crate::program::RunError;
use crate::report::html::ClassPage;
use crate::report::{Conclusion, Feedback, GradeRow, GradeSheet, csv};
use crate::search::Cases;

/// So many programs for each job are built at a time, between one student's tests and the next one's.
const BUILDS_PER_JOB: usize = 3;

#[derive(clap::Args)]
pub(super) struct GradeFiles {
    /// Write the grades to this new file, for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write each student's feedback to a new file in this folder
    #[arg(long, value_name = "DIR")]
    reports: Option<PathBuf>,
    /// Write the grades, the sources and the failures as one page that needs no network
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub(super) struct Grading<'a> {
    files: &'a GradeFiles,
    is_json: bool,
    jobs: usize,
    watcher: &'a Watcher,
    grader: Grader<'a>,
    /// By which an output's first difference is shown.
    comparison: Option<TokenComparison>,
    students: Vec<Student>,
    sheet: GradeSheet,
    page: ClassPage,
    reports: ReportFiles<'a>,
}

impl GradeFiles {
    pub(super) fn are_wanted(&self) -> bool {
        self.csv.is_some() || self.needs_feedback()
    }

    fn needs_feedback(&self) -> bool {
        self.reports.is_some() || self.html.is_some()
    }
}

/// A short name for a student's feedback, and one for where two have that.
fn report_names(student: &Student) -> (String, String) {
    let Student { name, id, place, .. } = student;
    let entry = || path_text(place.file_name().unwrap_or_default().as_ref());
    (name.clone(), id.as_ref().map_or_else(entry, |id| format!("{name} ({id})")))
}

fn student_of(on_trial: &OnTrial) -> Student {
    let program = &on_trial.solution.program;
    on_trial.student.clone().unwrap_or_else(|| match program.path() {
        Some(path) if on_trial.submission.is_none() => Student::of_file(path),
        Some(path) => Student { name: program.name.clone(), ..Student::of_file(path) },
        None => Student { name: program.name.clone(), ..Student::default() },
    })
}

impl<'a> Grading<'a> {
    pub(super) fn new(
        selection: &'a ProblemAndPrograms,
        cases: &'a Cases<'a>,
        (files, is_json): (&'a GradeFiles, bool),
        jobs: usize,
        watcher: &'a Watcher,
    ) -> Result<Self, Stop> {
        let (loaded, students) =
            (&selection.loaded, Vec::from_iter(selection.programs.iter().map(student_of)));
        let (names, others) =
            (students.iter().map(report_names), files.csv.iter().chain(&files.html));
        let reports = ReportFiles::new(files.reports.as_deref(), names, others)?;
        let grader = Grader::new((loaded, selection.package.as_ref()), cases, jobs, watcher)?;
        Ok(Self {
            files,
            is_json,
            jobs,
            watcher,
            comparison: loaded.problem.checker.comparison().filter(|it| !it.ignores_prompts),
            students,
            sheet: GradeSheet::new(&loaded.problem.id, &grader),
            grader,
            page: ClassPage::default(),
            reports,
        })
    }

    pub(super) fn run(mut self, programs: &[OnTrial]) -> Result<Status, Stop> {
        let outcome = programs.chunks(BUILDS_PER_JOB * self.jobs).try_for_each(|batch| {
            let builds = map_all(batch, self.jobs, |it| Ok(it.solution.program.prepare()))?;
            batch
                .iter()
                .zip(builds)
                .try_for_each(|(on_trial, build)| self.add_student(on_trial, build))
        });
        let status = self.sheet.rows.iter().map(|it| Status::of(it.verdict)).max();
        if status.is_some() {
            for student in &self.students[self.sheet.rows.len()..] {
                self.sheet.rows.push(
                    GradeRow::new(student, &self.grader.zero()).untried(Conclusion::NotRun, None),
                );
            }
            self.hand_over()?;
        }
        match (outcome, status.unwrap_or_default()) {
            (Err(Stop::Interrupted), Status::Fine | Status::Inconclusive) => {
                Ok(self.watcher.give_up("nothing failed so far"))
            }
            (Ok(()) | Err(Stop::Interrupted), status) => Ok(status),
            (Err(stop), _) => Err(stop),
        }
    }

    fn add_student(&mut self, on_trial: &OnTrial, build: Result<(), RunError>) -> Result<(), Stop> {
        let position = self.sheet.rows.len();
        let (student, title) = (
            &self.students[position],
            format!("student {} of {}:", position + 1, self.students.len()),
        );
        let (grade, row, feedback) =
            self.watcher.during(&title, |_| self.judge(on_trial, student, build))?;
        if self.files.html.is_some() {
            self.page.add(student, &feedback, grade.failure.as_ref().map(|it| it.0));
        }
        let text = || self.sheet.feedback(&row, &feedback, self.comparison);
        self.reports.add(
            position,
            text,
            feedback.input.as_deref().filter(|_| feedback.cuts_input()),
        );
        let json =
            self.is_json.then(|| self.sheet.json(&on_trial.solution.program.name, &row, &grade));
        self.sheet.rows.push(row);
        json.iter().try_for_each(terminal::print_json)
    }

    fn judge(
        &self,
        on_trial: &OnTrial,
        student: &Student,
        build: Result<(), RunError>,
    ) -> Result<(Grade, GradeRow, Feedback), Stop> {
        let untried = |verdict, why, feedback| {
            let grade = self.grader.zero();
            let row = GradeRow::new(student, &grade).untried(verdict, Some(why));
            Ok((grade, row, feedback))
        };
        let cannot_run = |why| {
            untried(
                Conclusion::CannotRun,
                why,
                Feedback::saying("Your program could not be run here, so it has met no test."),
            )
        };
        let grade = match build {
            _ if self.watcher.is_interrupted() => return Err(Stop::Interrupted),
            Ok(()) => self.grader.grade(&on_trial.solution),
            Err(RunError::Compile(message)) => {
                let feedback = Feedback::of_compiler(&message, student);
                return untried(Conclusion::CompileError, feedback.first_error(), feedback);
            }
            Err(RunError::Missing(why)) => {
                let feedback = Feedback::saying(&format!(
                    "No program was found in what you handed in: {why}."
                ));
                return untried(Conclusion::NoProgram, why, feedback);
            }
            Err(error @ RunError::NoSandbox) => return Err(Stop::Broken(error.to_string())),
            Err(error) => return cannot_run(error.to_string()),
        };
        let grade = match grade {
            Err(Stop::NotStarted(why)) => return cannot_run(why),
            grade => grade?,
        };
        let row = GradeRow::new(student, &grade);
        let feedback = match grade.failure.as_ref().filter(|_| self.files.needs_feedback()) {
            Some(failure) => {
                Feedback::of_finding(&self.grader.explain(&on_trial.solution, failure)?, student)
            }
            None if row.verdict == Conclusion::Ok => {
                Feedback::saying("Your program passes every test.")
            }
            None => Feedback::saying("Some of your program's outputs could not be checked."),
        };
        Ok((grade, row, feedback))
    }

    /// Each is tried, so that a closed terminal or a full disk loses only one of them.
    fn hand_over(&mut self) -> Result<(), Stop> {
        let shown = if self.is_json { Ok(()) } else { terminal::print(&self.sheet.render()) };
        let reports = self.reports.commit();
        let write = |path: &Option<PathBuf>, text: &dyn Fn() -> Result<String, Stop>| {
            path.as_ref().map_or(Ok(()), |path| self.reports.write_other(path, &text()?))
        };
        let sheet = write(&self.files.csv, &|| Ok(csv::grades(&self.sheet)?));
        let page = write(&self.files.html, &|| self.page.render(&self.sheet));
        reports.and(sheet).and(page).and(shown)?;
        let written =
            [&self.files.csv, &self.files.reports, &self.files.html].into_iter().flatten();
        let written = Vec::from_iter(written.map(|it| visible_path(it)));
        if !written.is_empty() {
            terminal::note(&format!("wrote {}", written.join(", ")));
        }
        Ok(())
    }
}
