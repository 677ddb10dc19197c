//! What `test` found of one program. The fields that are serialized are `--json`'s.

use serde::Serialize;

use super::style::{BAD, GOOD, mebibytes, milliseconds, table};
use super::{Conclusion, Report, text};
use crate::grading::Scoring;
use crate::input::{counted, visible};

#[derive(Serialize)]
pub(crate) struct TestsReport {
    program: String,
    pub(crate) verdict: Conclusion,
    /// Remembered failures have no part in it.
    score: Option<f64>,
    /// How many outputs were checked.
    judged: usize,
    tests: Vec<TestResult>,
    notes: Vec<String>,
    #[serde(skip)]
    headline: String,
}

#[derive(Serialize)]
pub(crate) struct TestResult {
    name: String,
    verdict: Conclusion,
    seconds: Option<f64>,
    /// In MiB.
    memory: Option<f64>,
    /// For a remembered failure, the file that has its input.
    remembered: Option<String>,
    reason: Option<String>,
    /// Its row's time and memory, and the report of a test that did not pass.
    #[serde(skip)]
    shown: ([String; 2], String),
    #[serde(skip)]
    is_judged: bool,
    #[serde(skip)]
    groups: Vec<usize>,
    /// It has failed before, and nothing shows that it is right now.
    #[serde(skip)]
    pub(crate) is_unresolved: bool,
}

impl TestResult {
    pub(crate) fn new(name: String, remembered: Option<String>, report: &Report) -> Self {
        let totals = &report.totals;
        let measures = [totals.slowest.map(milliseconds), totals.most_memory.map(mebibytes)];
        Self {
            name,
            verdict: totals.verdict,
            seconds: totals.slowest.map(|it| it.as_secs_f64()),
            memory: totals.most_memory.map(|it| it as f64 / f64::from(1 << 20)),
            remembered,
            reason: report.details.as_ref().map(|it| it.reason.clone()),
            shown: (
                measures.map(Option::unwrap_or_default),
                report.details.as_ref().map_or(String::new(), |_| text::render(report) + "\n"),
            ),
            groups: Vec::new(),
            is_judged: totals.judged > 0,
            is_unresolved: report.details.as_ref().is_some_and(|it| it.input.is_some()),
        }
    }

    pub(crate) fn in_groups(self, groups: Vec<usize>) -> Self {
        Self { groups, ..self }
    }

    fn has_failed(&self) -> bool {
        matches!(self.verdict, Conclusion::Failed(_) | Conclusion::Flaky)
    }
}

impl TestsReport {
    pub(crate) fn new(program: &str, tests: Vec<TestResult>) -> Self {
        let count =
            |holds: &dyn Fn(&TestResult) -> bool| tests.iter().filter(|it| holds(it)).count();
        let (passed, judged) =
            (count(&|it| it.verdict == Conclusion::Ok), count(&|it| it.is_judged));
        let unchecked = count(&|it| it.verdict == Conclusion::Inconclusive);
        let is_unresolved =
            |it: &TestResult| it.verdict == Conclusion::Inconclusive && it.is_unresolved;
        let verdict = match tests.iter().find(|it| it.has_failed()) {
            Some(first) => first.verdict,
            None if passed == 0 || tests.iter().any(is_unresolved) => Conclusion::Inconclusive,
            None => Conclusion::Ok,
        };
        let headline = format!(
            "{passed} of {} passed",
            counted(if verdict == Conclusion::Ok { passed } else { tests.len() }, "test")
        );
        let notes = (unchecked > 0)
            .then(|| format!("nothing checked the output of {}; save the answers beside the inputs, or give a --reference", counted(unchecked, "test")));
        Self {
            program: program.to_owned(),
            verdict,
            score: None,
            judged,
            tests,
            notes: notes.into_iter().collect(),
            headline,
        }
    }

    pub(crate) fn scored(self, scoring: &Scoring<'_>) -> Self {
        let counted = self
            .tests
            .iter()
            .filter(|it| it.remembered.is_none() && it.verdict != Conclusion::Inconclusive);
        let results =
            Vec::from_iter(counted.map(|it| (&it.groups[..], it.verdict == Conclusion::Ok)));
        Self { score: (!results.is_empty()).then(|| scoring.score(&results).total), ..self }
    }

    pub(crate) fn compile_error(program: &str, message: String) -> Self {
        let (verdict, headline) = (Conclusion::CompileError, "it does not compile".to_owned());
        Self {
            verdict,
            score: Some(0.0),
            notes: vec![message],
            headline,
            ..Self::new(program, Vec::new())
        }
    }

    pub(crate) fn render(&self) -> String {
        let mut rows = vec![["test", "verdict", "time", "memory"].map(String::from)];
        rows.extend(self.tests.iter().map(|it| {
            let [time, memory] = it.shown.0.clone();
            [visible(&it.name), it.verdict.name().to_owned(), time, memory]
        }));
        let table = if self.tests.is_empty() { String::new() } else { table("", &rows) };
        let reports: String = self.tests.iter().map(|it| it.shown.1.as_str()).collect();
        let notes: String = self
            .notes
            .iter()
            .map(|it| format!("note: {}\n", super::style::visible_lines(it)))
            .collect();
        let style = if self.verdict == Conclusion::Ok { GOOD } else { BAD };
        format!(
            "{reports}{table}{notes}{style}{}:{style:#} {}\n",
            self.verdict.name(),
            self.headline
        )
    }
}
