//! Many programs on the same cases: a table, and a report for each author.

use super::same_failures::SameFailures;
use super::{OnTrial, ProblemAndPrograms, StressJob};
use crate::cli::report_files::ReportFiles;
use crate::cli::{Status, terminal};
use crate::grading::PromptsIgnored;
use crate::input::{visible, visible_path};
use crate::load::Student;
use crate::monitor::Monitor;
use crate::oracle::Answer;
use crate::package::{Package, Submission};
use crate::problem::compare::count_tokens;
use crate::problem::{Case, FailureKind, Solution, Stop, Task, TestVerdict};
use crate::program::{MOST_LIKELY_DENIED, RunError};
use crate::report::style::{section, table};
use crate::report::table::TableRow;
use crate::report::{self, Conclusion, Report, excerpt, text};

pub(super) struct Class<'a> {
    job: &'a StressJob<'a>,
    programs: &'a [OnTrial],
    package: Option<&'a Package>,
    rows: Vec<TableRow>,
    failures: SameFailures<'a>,
    prompts_ignored: Option<PromptsIgnored<'a>>,
    /// The reports of accepted submissions that fail.
    surprises: String,
    status: Status,
    reports: ReportFiles<'a>,
}

impl<'a> Class<'a> {
    pub(super) fn new(
        job: &'a StressJob<'a>,
        selection: &'a ProblemAndPrograms,
    ) -> Result<Self, Stop> {
        let (programs, package) = (&selection.programs[..], selection.package.as_ref());
        let (flags, names) = (job.flags, programs.iter().map(report_names));
        let reports = ReportFiles::new(flags.reports.as_deref(), names, flags.csv.iter())?;
        let (rows, failures, surprises, status) = Default::default();
        Ok(Self {
            job,
            programs,
            package,
            rows,
            failures,
            prompts_ignored: PromptsIgnored::of(&selection.loaded).filter(|_| package.is_none()),
            surprises,
            status,
            reports,
        })
    }

    pub(super) fn judge(mut self) -> Result<Status, Stop> {
        let outcome = (0..self.programs.len()).try_for_each(|position| self.judge_one(position));
        if !self.rows.is_empty() {
            (self.rows.len()..self.programs.len())
                .for_each(|at| self.add_empty_row(at, Conclusion::NotRun));
            // Each is tried, so that a closed terminal or a full disk loses only one of them.
            let shown = self.print();
            self.reports.commit().and(self.write_csv()).and(shown)?;
        }
        match (outcome, self.status) {
            (Err(Stop::Interrupted), Status::Fine | Status::Inconclusive) => {
                Ok(self.job.watcher.give_up("nothing found"))
            }
            (Ok(()) | Err(Stop::Interrupted), status) => Ok(status),
            (Err(stop), _) => Err(stop),
        }
    }

    fn add_empty_row(&mut self, position: usize, verdict: Conclusion) {
        let name = self.programs[position].solution.name();
        let totals = self.job.context.totals(name, verdict);
        self.rows.push(TableRow { name: name.to_owned(), totals, tokens: None, notes: Vec::new() });
    }

    fn judge_one(&mut self, position: usize) -> Result<(), Stop> {
        let (job, on_trial) = (self.job, &self.programs[position]);
        let (name, program) = (on_trial.solution.name(), &on_trial.solution.program);
        let saved = self.reports.input_path(position);
        let report = match program.prepare() {
            _ if job.watcher.is_interrupted() => return Err(Stop::Interrupted),
            Ok(()) => job.report(on_trial, saved.as_deref(), None, &mut |_| {}),
            Err(RunError::Compile(message)) => {
                Ok(job.context.compile_error(&program.name, message))
            }
            Err(RunError::Missing(why)) => Ok(job.context.no_program(&program.name, why)),
            Err(error @ RunError::NoSandbox) => Err(Stop::Broken(error.to_string())),
            Err(error) => Err(Stop::NotStarted(error.to_string())),
        };
        let report = match report {
            Err(Stop::NotStarted(why)) => {
                terminal::error(&format!("`{name}`: {why}"));
                self.status = self.status.max(Status::Error);
                self.add_empty_row(position, Conclusion::CannotRun);
                return Ok(());
            }
            Ok(report)
                if Status::of(report.totals.verdict) != Status::Finding
                    && job.watcher.is_interrupted() =>
            {
                return Err(Stop::Interrupted);
            }
            report => report?,
        };
        let shown = if job.flags.json { terminal::print_json(&report) } else { Ok(()) };
        self.hand_out(position, &report);
        self.add_row(position, report).and(shown)
    }

    fn add_row(&mut self, position: usize, report: Report) -> Result<(), Stop> {
        let on_trial = &self.programs[position];
        let name = on_trial.solution.name();
        let (totals, mut notes) = (report.totals.clone(), report.short_notes.clone());
        let status = Status::of(totals.verdict);
        let input = report
            .details
            .as_ref()
            .and_then(|it| it.input.as_deref())
            .filter(|_| status == Status::Finding);
        match on_trial.submission.as_ref().filter(|it| !it.is_accepted()) {
            Some(submission) => {
                let (note, status) = self.against_expectations(submission, &report);
                notes.splice(0..0, note);
                self.status = self.status.max(status);
            }
            None => self.status = self.status.max(status),
        }
        if report.details.as_ref().is_some_and(|it| {
            it.reason.contains(MOST_LIKELY_DENIED) || it.stderr.contains(MOST_LIKELY_DENIED)
        }) {
            notes.push(format!("{MOST_LIKELY_DENIED} it something"));
        }
        if let Some(input) = input {
            let first = self.failures.earlier(name, &report, self.job.context.cases.problem())?;
            notes.extend(
                first.map(|it| format!("fails on the same input as {it}, in the same way")),
            );
            if self.passes_without_prompts(on_trial, input, &report)? {
                notes.push("passes that input with `output: ignore prompts`".to_owned());
            }
            if on_trial.is_accepted_submission() {
                let (report, others) =
                    (text::render(&report), self.other_answers(position, input)?);
                self.surprises += &format!("\n{name} is accepted, but fails\n{report}{others}");
            }
        }
        notes.extend(on_trial.student.iter().flat_map(|it| it.notes.clone()));
        self.rows.push(TableRow {
            name: name.to_owned(),
            totals,
            tokens: input.map(count_tokens),
            notes,
        });
        Ok(())
    }

    fn passes_without_prompts(
        &self,
        on_trial: &OnTrial,
        input: &str,
        report: &Report,
    ) -> Result<bool, Stop> {
        let may_be_prompts = matches!(
            report.totals.verdict,
            Conclusion::Failed(FailureKind::WrongAnswer | FailureKind::RuntimeError)
        );
        let expected = report
            .details
            .as_ref()
            .and_then(|it| it.expected.as_deref())
            .filter(|_| may_be_prompts);
        let Some((ignoring, expected)) = self.prompts_ignored.as_ref().zip(expected) else {
            return Ok(false);
        };
        match ignoring.passing(
            &on_trial.solution,
            &Case::of_valid_text(input.to_owned()),
            &Answer::known(expected),
        ) {
            Err(Stop::Interrupted) => Ok(false),
            passing => Ok(passing?.is_some()),
        }
    }

    /// What to say of a submission that need not pass. Only its first failure on a test is known.
    fn against_expectations(
        &self,
        submission: &Submission,
        report: &Report,
    ) -> (Option<String>, Status) {
        let kind = match report.totals.verdict {
            Conclusion::Failed(kind) => Some(kind),
            Conclusion::Flaky => None,
            Conclusion::CompileError => return (None, Status::Finding),
            _ => return (submission.must_fail().then(|| "not exposed".to_owned()), Status::Fine),
        };
        let (verdict, examples) =
            (TestVerdict::of(kind), &self.job.context.cases.problem().examples);
        let Some(example) = report.failed_example.filter(|_| verdict != TestVerdict::Accepted)
        else {
            return (
                report.failed_example.is_none().then(|| "the tests let it through".to_owned()),
                Status::Fine,
            );
        };
        let test = self
            .package
            .and_then(|it| it.tests.test_of(&examples[example]))
            .map_or("", |it| &it.name);
        let expectations = || submission.expectations.iter().filter(|it| it.is_about(test));
        if let Some(broken) = expectations().find(|it| !it.permitted.contains(&verdict)) {
            return (
                Some(visible(&format!("on {test}, which {} does not permit", broken.source))),
                Status::Finding,
            );
        }
        (
            expectations()
                .all(|it| it.required.contains(&verdict))
                .then(|| "as expected".to_owned()),
            Status::Fine,
        )
    }

    /// Writes a report for the program's author, unless it has passed.
    fn hand_out(&mut self, position: usize, report: &Report) {
        let Some(details) = &report.details else { return };
        let name = self.programs[position].solution.name();
        let text = || format!("{name}\n{}", anstream::adapter::strip_str(&text::render(report)));
        self.reports.add(position, text, details.input.as_deref());
    }

    /// What the other accepted submissions answer, since the reference is only one of them.
    fn other_answers(&self, position: usize, input: &str) -> Result<String, Stop> {
        let task = Task::of_bytes(input.as_bytes());
        let others = self
            .programs
            .iter()
            .zip(0..)
            .filter(|&(it, at)| at != position && it.is_accepted_submission());
        let mut rows = Vec::new();
        for (other, _) in others {
            let run = match other.solution.run(task) {
                Err(Stop::Broken(_) | Stop::NotStarted(_)) => continue,
                run => run?,
            };
            let start = || run.text().split_whitespace().take(50).collect::<Vec<_>>().join(" ");
            rows.push([
                other.solution.name().to_owned(),
                excerpt::ends(&run.end.complaint().unwrap_or_else(start)),
            ]);
        }
        let title = "the other accepted submissions answer";
        Ok(if rows.is_empty() { String::new() } else { section(title, &table("  ", &rows)) })
    }

    fn write_csv(&self) -> Result<(), Stop> {
        let Some(path) = &self.job.flags.csv else { return Ok(()) };
        self.reports.write_other(path, &report::csv::render(&self.rows)?)
    }

    fn print(&self) -> Result<(), Stop> {
        let (flags, context, rows) = (self.job.flags, &self.job.context, &self.rows);
        if flags.json {
            return Ok(());
        }
        let passes = rows.iter().filter(|row| row.totals.verdict == Conclusion::Ok).count();
        let reports = match &flags.reports {
            Some(folder) if self.reports.has_any() => {
                format!("; the reports are in {}", visible_path(folder))
            }
            None if rows.iter().any(|it| it.tokens.is_some()) => {
                "; --reports DIR writes each failing input".to_owned()
            }
            _ => String::new(),
        };
        let note = context
            .cases
            .problem()
            .learning_note()
            .map_or(String::new(), |it| format!("note: {it}\n"));
        let others =
            match self.status == Status::Fine && self.package.is_some() && passes < rows.len() {
                true => ", and no other had to",
                false => "",
            };
        let summary = format!(
            "{note}{passes} of {} passed with seed {}{others}{reports}\n",
            rows.len(),
            context.seed
        );
        terminal::print(&format!("{}{}\n{summary}", report::table::render(rows), self.surprises))
    }
}

/// A short name for a program's report, and one for where two have that.
fn report_names(on_trial: &OnTrial) -> (String, String) {
    let path = on_trial.solution.program.name.trim_start_matches(['.', '/']);
    match on_trial.student.as_ref().filter(|it| !it.is_one_source) {
        Some(Student { name, id: Some(id), .. }) => (name.clone(), format!("{name} ({id})")),
        Some(student) => (student.name.clone(), path.to_owned()),
        None => (path.rsplit(['/', '\\']).next().unwrap_or_default().to_owned(), path.to_owned()),
    }
}
