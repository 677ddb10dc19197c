//! Tests of the reference and the checker, which come before anyone is blamed or passed.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::Answer;
use crate::problem::{
    Assessment, Case, Checker, CustomChecker, End, FailureKind, Start, Stop, Task,
};

/// A checker that has let wrong outputs pass on so many cases, and rejected none, never will.
const ENOUGH_CASES: usize = 20;

/// What has been seen of a checker.
#[derive(Default)]
pub(super) struct CheckerRecord {
    has_rejected: AtomicBool,
    /// On how many cases it was tried with wrong outputs, and on how many it accepted one.
    tried: AtomicUsize,
    lenient: AtomicUsize,
    /// Its verdict depends on the ANSWER file.
    reads_answer: AtomicBool,
}

/// Outputs that are plainly not `right`. A checker may crash on some, so some are well formed.
fn wrong_outputs(right: &str) -> Vec<String> {
    let with_each = |change: &dyn Fn(&str) -> String| -> String {
        let line = |line: &str| {
            line.split_ascii_whitespace().map(change).collect::<Vec<_>>().join(" ") + "\n"
        };
        right.lines().map(line).collect()
    };
    let with_numbers = |change: fn(i64) -> i64| {
        with_each(&|token| {
            token.parse::<f64>().map_or(token.to_owned(), |it| change(it as i64).to_string())
        })
    };
    let mut outputs = vec![
        with_numbers(|number| number.saturating_add(1)),
        with_numbers(|_| -999_999_937),
        with_each(&|_| "wrong".to_owned()),
        String::new(),
    ];
    outputs.retain(|output| !output.split_ascii_whitespace().eq(right.split_ascii_whitespace()));
    outputs
}

/// The other verdict, for an output that starts with one. A checker may ask only whether the answer
/// says that there is a solution.
fn opposite(output: &str) -> Option<String> {
    let verdicts = [
        ("NO", "YES"),
        ("No", "Yes"),
        ("no", "yes"),
        ("IMPOSSIBLE", "POSSIBLE"),
        ("Impossible", "Possible"),
        ("impossible", "possible"),
    ];
    let first = output.split_ascii_whitespace().next()?;
    verdicts.iter().find(|it| it.0 == first).map(|it| format!("{}\n", it.1))
}

impl CheckerRecord {
    /// Notes what the checker made of an output. One that it accepted is the occasion to test it.
    pub(super) fn note(
        &self,
        checker: &dyn CustomChecker,
        case: &Case,
        right: &str,
        assessment: &Assessment,
    ) -> Result<(), Stop> {
        self.has_rejected.fetch_or(matches!(assessment, Assessment::Rejected(_)), Relaxed);
        if !assessment.is_accepted()
            || self.has_rejected.load(Relaxed)
            || self.tried.fetch_add(1, Relaxed) >= 2 * ENOUGH_CASES
        {
            return Ok(());
        }
        let mut is_lenient = false;
        for wrong in wrong_outputs(right) {
            match checker.check(case, right, &wrong) {
                Ok(Assessment::Accepted) => is_lenient = true,
                Ok(Assessment::Rejected(_)) => {
                    self.has_rejected.store(true, Relaxed);
                    return Ok(());
                }
                Ok(Assessment::Crashed(_)) | Err(Stop::Failed(_)) => {}
                Err(stop) => return Err(stop),
            }
        }
        match self.lenient.fetch_add(is_lenient.into(), Relaxed) {
            ENOUGH_CASES.. => self.require_rejection(checker),
            _ => Ok(()),
        }
    }

    pub(super) fn require_rejection(&self, checker: &dyn CustomChecker) -> Result<(), Stop> {
        if self.has_rejected.load(Relaxed) || self.lenient.load(Relaxed) == 0 {
            return Ok(());
        }
        Err(Stop::Broken(format!(
            "{} accepts outputs that are plainly wrong, and has rejected none; only its exit code counts, not what it prints",
            checker.title()
        )))
    }

    pub(super) fn reads_answer(&self) -> bool {
        self.reads_answer.load(Relaxed)
    }

    /// Whether the checker accepts an output, which it did beside itself, beside any other ANSWER too.
    /// It may read that file only for some outputs, so each is asked about.
    pub(super) fn accepts_unaided(
        &self,
        checker: &dyn CustomChecker,
        case: &Case,
        output: &str,
    ) -> Result<bool, Stop> {
        for answer in wrong_outputs(output).iter().chain(&opposite(output)) {
            if self.reads_answer() || !checker.check(case, answer, output)?.is_accepted() {
                self.reads_answer.store(true, Relaxed);
                break;
            }
        }
        Ok(!self.reads_answer())
    }
}

/// Runs the checked build of the program that gave an answer, if it has one.
pub(super) fn require_defined_behaviour(case: &Case, answer: &Answer) -> Result<(), Stop> {
    let Some(checked) = answer.author.as_ref().and_then(|it| it.checked()) else { return Ok(()) };
    let run = checked.run(Task::new(case, Start::Plain))?;
    if run.end.failure_kind() != FailureKind::UndefinedBehavior {
        return Ok(());
    }
    let why =
        format!("has undefined behaviour, so its answer cannot be trusted: {}", run.complaint());
    Err(Stop::broken(
        &format!("the reference `{}`", checked.name()),
        &why,
        &run.stderr,
        case.bytes(),
    ))
}

/// Runs the program that gave an answer once more, which must end as cleanly with as good a one.
pub(super) fn require_same_answer(
    checker: &Checker,
    case: &Case,
    answer: &Answer,
) -> Result<(), Stop> {
    let Some(author) = &answer.author else { return Ok(()) };
    let (run, title) =
        (author.run(Task::new(case, Start::Plain))?, format!("the reference `{}`", author.name()));
    let why = match &run.warning {
        // It answered in time before, so the machine is to blame.
        _ if run.end.is_time_out() => return Ok(()),
        _ if run.end != End::Answered => {
            format!("answers this input in one run, and fails in the next: {}", run.complaint())
        }
        Some(warning) => format!("reports an error, so its answer cannot be trusted: {warning}"),
        None if str::from_utf8(&run.output).is_err() => "prints what is not UTF-8".to_owned(),
        None if checker.assess(case, Some(&answer.text), &run.output)?.is_accepted() => {
            return Ok(());
        }
        None => "gives this input different answers from run to run".to_owned(),
    };
    Err(Stop::broken(&title, &why, &run.stderr, case.bytes()))
}
