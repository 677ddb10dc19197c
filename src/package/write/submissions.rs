//! A package's submissions, each in the folder that its verdicts on the tests ask for.

use std::path::Path;
use std::time::Duration;

use super::PackageWriter;
use crate::load::{ProgramSolution, SourceCopy, plain_name};
use crate::package::Version;
use crate::problem::{End, Solution, Stop, Task, TestVerdict, TimeMargins};
use crate::program::Language;
use crate::suite::Suite;

/// Its longest run on a test, unless one takes more than `limit` or fails.
fn slowest_run(
    solution: &ProgramSolution,
    suite: &Suite,
    limit: Duration,
) -> Result<Option<Duration>, Stop> {
    let mut slowest = Duration::ZERO;
    for test in suite.tests.iter().rev() {
        // Whether it fits is decided by its own time, which the machine's load does not change.
        let run = solution
            .run(Task { timeout: Some(3 * limit), ..Task::of_bytes(test.input.as_bytes()) })?;
        if run.end != End::Answered || run.cpu_time > limit {
            return Ok(None);
        }
        slowest = slowest.max(run.cpu_time);
    }
    Ok(Some(slowest))
}

impl PackageWriter<'_> {
    /// Gives what keeps the package from judging as it should.
    pub(super) fn add_submissions(&mut self, suite: &Suite) -> Result<Vec<String>, Stop> {
        let (parts, limit) = (&self.loaded.parts, self.loaded.settings.limits().time);
        let (mut faults, mut has_accepted) = (Vec::new(), false);
        // A judge may set its time limit by the slowest accepted submission, so a brute force stays out.
        let reference =
            parts.reference.iter().filter(|_| parts.optimized.is_none() || suite.is_reached);
        for solution in parts.optimized.iter().chain(reference).chain(&parts.of_package.voters) {
            let slowest = match slowest_run(solution, suite, limit) {
                Err(Stop::Broken(_) | Stop::NotStarted(_)) => None,
                slowest => slowest?,
            };
            let has_margin =
                slowest.is_some_and(|it| it.mul_f64(TimeMargins::USUAL.right) <= limit);
            let (name, seconds) = (solution.name(), limit.as_secs_f64());
            match (has_margin, has_accepted) {
                (true, _) => {}
                (false, true) => {
                    self.notes.add(format!("`{name}` is left out, since it does not pass every test in half of the {seconds} s"));
                    continue;
                }
                (false, false) if slowest.is_some() => self.notes.add(format!("`{name}` takes more than half of the {seconds} s; a higher `timeout` is safer")),
                (false, false) => faults.push(format!("`{name}` does not pass every test within {seconds} s; raise `timeout`, or name a faster solution as `optimized`")),
            }
            has_accepted |= self.add_submission("accepted", solution)?;
        }
        // The mistakes that are programs come last.
        let first = self.loaded.problem.mistakes.len() - parts.mistakes.len();
        for (mistake, number) in parts.mistakes.iter().zip(first..) {
            if let Some(folder) = self.folder_of(suite, number) {
                self.add_submission(folder, mistake)?;
            }
        }
        Ok(faults)
    }

    /// `None` if no test catches the mistake of this number.
    fn folder_of(&self, suite: &Suite, mistake: usize) -> Option<&'static str> {
        let verdicts = Vec::from_iter(suite.failures(mistake).map(|it| TestVerdict::of(Some(it))));
        let worst = TestVerdict::ALL[1..].iter().rfind(|it| verdicts.contains(it))?;
        let failed = || suite.tests.iter().filter(|it| it.catches[mistake].is_some());
        let passes_a_subtask =
            self.loaded.subtasks().iter().any(|subtask| !failed().any(|it| subtask.has(&it.input)));
        Some(match (self.version, worst) {
            (Version::Legacy, _) if passes_a_subtask => "partially_accepted",
            (Version::Current, _) if verdicts.iter().any(|it| it != worst) => "rejected",
            (_, TestVerdict::TimeLimit) => "time_limit_exceeded",
            (_, TestVerdict::RuntimeError) => "run_time_error",
            _ => "wrong_answer",
        })
    }

    /// False if it is no source file.
    fn add_submission(&mut self, folder: &str, solution: &ProgramSolution) -> Result<bool, Stop> {
        let Some(source) = solution.program.as_source() else {
            self.notes.add(format!(
                "`{}` is no source file, so it is not among the submissions",
                solution.name()
            ));
            return Ok(false);
        };
        let (mut copy, folder) = (SourceCopy::of(source)?, format!("submissions/{folder}"));
        let stem = plain_name(
            &Path::new(&solution.program.name).file_stem().unwrap_or_default().to_string_lossy(),
        );
        let mut names = (1..).map(|it| if it == 1 { stem.clone() } else { format!("{stem}-{it}") });
        let name =
            names.find(|it| !self.files.has_stem(&format!("{folder}/{it}"))).unwrap_or_default();
        let extension = Path::new(copy.main_name())
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        let is_misnamed =
            copy.language == Language::Java && copy.main_name() != format!("{name}.java");
        if copy.is_one_file() && !is_misnamed {
            copy.rename_main(&format!("{name}.{extension}"));
            self.files.add_program(&folder, &copy);
            return Ok(true);
        }
        match (copy.language, self.version) {
            (Language::Python, Version::Current) => copy.rename_main("__main__.py"),
            (Language::Python | Language::Rust | Language::JavaScript, _) => {
                copy.rename_main(&format!("main.{extension}"))
            }
            _ => {}
        }
        self.files.add_program(&format!("{folder}/{name}"), &copy);
        Ok(true)
    }
}
