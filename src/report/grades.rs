//! A class's grades: a row for each student, as a table, as JSON, and as the start of their feedback.

use serde::Serialize;
use serde_json::{Value, json};

use super::style::table;
use super::{Conclusion, Feedback};
use crate::grading::{Grade, Grader, Group, TestOutcome};
use crate::input::{counted, cut, visible};
use crate::load::Student;
use crate::problem::FailureKind;
use crate::problem::compare::TokenComparison;
use crate::problem::prompts::AMONG_OTHER_NUMBERS;
use crate::program::MOST_LIKELY_DENIED;

const NAME_CHARS: usize = 40;

/// All that is kept of a student once they have been graded.
#[derive(Serialize)]
pub(crate) struct GradeRow {
    pub(crate) name: String,
    pub(super) id: Option<String>,
    pub(crate) verdict: Conclusion,
    /// `None` for one whose turn never came.
    pub(super) score: Option<f64>,
    pub(super) points: Vec<f64>,
    /// The verdict on each test.
    pub(super) tests: Vec<Conclusion>,
    pub(super) notes: Vec<String>,
}

pub(crate) struct GradeSheet {
    pub(super) problem: String,
    pub(super) tests: Vec<String>,
    pub(super) groups: Vec<Group>,
    pub(super) full_score: f64,
    pub(crate) rows: Vec<GradeRow>,
}

/// With two decimals at most. A score that is not full never rounds to that.
pub(super) fn score_text(score: f64) -> String {
    let rounded = (score * 100.0).round() / 100.0;
    if rounded == 100.0 && score < 100.0 { 99.99 } else { rounded }.to_string()
}

fn verdict_of(outcome: TestOutcome) -> Conclusion {
    match outcome {
        TestOutcome::Skipped => Conclusion::NotRun,
        TestOutcome::Passed => Conclusion::Ok,
        TestOutcome::Failed(kind) => Conclusion::Failed(kind),
        TestOutcome::Undecided => Conclusion::Inconclusive,
    }
}

impl GradeRow {
    pub(crate) fn new(student: &Student, grade: &Grade) -> Self {
        let tests = Vec::from_iter(grade.runs.iter().map(|it| verdict_of(it.outcome)));
        let undecided = tests.iter().filter(|&&it| it == Conclusion::Inconclusive).count();
        let verdict = match &grade.failure {
            Some((_, failure)) => Conclusion::Failed(failure.kind()),
            None if undecided > 0 => Conclusion::Inconclusive,
            None => Conclusion::Ok,
        };
        // A student's missing module is most often one that they forgot to hand in.
        let run = grade
            .failure
            .as_ref()
            .map(|it| &it.1.run)
            .filter(|it| !it.stderr.contains("No module named"));
        let denial = run.and_then(|it| it.denial.as_ref());
        let notes = [
            grade
                .without_prompts
                .map(|it| format!("would score {} with `output: ignore prompts`", score_text(it))),
            (grade.failure.as_ref().filter(|it| it.1.why.ends_with(AMONG_OTHER_NUMBERS)))
                .map(|_| format!("{AMONG_OTHER_NUMBERS}; see if those are prompts")),
            (undecided > 0).then(|| {
                format!(
                    "the checker could not decide {}, which earned nothing",
                    counted(undecided, "test")
                )
            }),
            denial.map(|_| format!("{MOST_LIKELY_DENIED} it something")),
        ];
        Self {
            name: student.name.clone(),
            id: student.id.clone(),
            verdict,
            score: Some(grade.score.total),
            points: grade.score.points.clone(),
            tests,
            notes: notes.into_iter().flatten().chain(student.notes.clone()).collect(),
        }
    }

    /// For one whose program met no test.
    pub(crate) fn untried(mut self, verdict: Conclusion, why: Option<String>) -> Self {
        self.notes.splice(0..0, why);
        Self { verdict, score: self.score.filter(|_| verdict != Conclusion::NotRun), ..self }
    }

    pub(super) fn passed(&self) -> usize {
        self.tests.iter().filter(|&&it| it == Conclusion::Ok).count()
    }
}

impl GradeSheet {
    pub(crate) fn new(problem: &str, grader: &Grader<'_>) -> Self {
        Self {
            problem: problem.to_owned(),
            tests: grader.tests.iter().map(|it| it.name.clone()).collect(),
            groups: grader.scoring.groups.clone(),
            full_score: grader.scoring.full_score(),
            rows: Vec::new(),
        }
    }

    pub(crate) fn json(&self, program: &str, row: &GradeRow, grade: &Grade) -> Value {
        let test = |at: usize| {
            let usage = grade.runs[at].usage;
            json!({
                "name": self.tests[at],
                "verdict": row.tests[at],
                "seconds": usage.map(|it| it.0.as_secs_f64()),
                "memory": usage.map(|it| it.1 as f64 / f64::from(1 << 20)),
            })
        };
        let earned = self
            .groups
            .iter()
            .zip(&row.points)
            .map(|(group, &points)| Group { points, ..group.clone() });
        let is_judged = |it: &&Conclusion| {
            matches!(it, Conclusion::Ok | Conclusion::Failed(FailureKind::WrongAnswer))
        };
        json!({
            "program": program,
            "name": row.name,
            "id": row.id,
            "verdict": row.verdict,
            "score": row.score,
            "subtasks": Vec::from_iter(earned),
            "judged": row.tests.iter().filter(is_judged).count(),
            "tests": Vec::from_iter((0..self.tests.len()).map(test)),
            "notes": row.notes,
        })
    }

    /// The text that a student is handed.
    pub(crate) fn feedback(
        &self,
        row: &GradeRow,
        feedback: &Feedback,
        comparison: Option<TokenComparison>,
    ) -> String {
        let of = |part: f64, whole: f64| format!("{} of {}", score_text(part), score_text(whole));
        let subtasks = self
            .groups
            .iter()
            .zip(&row.points)
            .map(|(it, &points)| [visible(&it.name), of(points, it.points)]);
        format!(
            "{}\nScore: {}, with {} of {} passed\n{}\n{}",
            visible(&row.name),
            of(row.score.unwrap_or_default(), self.full_score),
            row.passed(),
            counted(self.tests.len(), "test"),
            table("  ", &Vec::from_iter(subtasks)),
            feedback.render(comparison)
        )
    }

    pub(super) fn summary(&self) -> String {
        let scores = Vec::from_iter(self.rows.iter().filter_map(|it| it.score));
        let passes = self.rows.iter().filter(|it| it.verdict == Conclusion::Ok).count();
        let left = match self.rows.len() - scores.len() {
            0 => String::new(),
            left => format!("; {left} not graded"),
        };
        format!(
            "{passes} of {} passed every test; the mean score is {} of {}{left}",
            counted(self.rows.len(), "student"),
            score_text(scores.iter().sum::<f64>() / scores.len().max(1) as f64),
            score_text(self.full_score)
        )
    }

    pub(crate) fn render(&self) -> String {
        let mut cells = vec![["student", "id", "score", "tests", "verdict", ""].map(String::from)];
        cells.extend(self.rows.iter().map(|row| {
            [
                cut(&row.name, NAME_CHARS),
                row.id.clone().unwrap_or_default(),
                row.score.map(score_text).unwrap_or_default(),
                row.score
                    .map(|_| format!("{}/{}", row.passed(), self.tests.len()))
                    .unwrap_or_default(),
                row.verdict.name().to_owned(),
                visible(&row.notes.join("; ")),
            ]
        }));
        format!("{}\n{}\n", table("", &cells), self.summary())
    }
}
