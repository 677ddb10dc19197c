//! The page of a class.

use std::collections::BTreeMap;

use serde::Serialize;

use super::engine::render;
use crate::input::{cut, path_text};
use crate::load::{Student, text_of_source};
use crate::problem::Stop;
use crate::report::grades::{GradeRow, GradeSheet, score_text};
use crate::report::{Conclusion, Feedback};

/// Of one student's files together.
const SOURCE_LINES: usize = 600;
const SOURCE_FILES: usize = 12;
const LINE_CHARS: usize = 200;
/// The spread has a bar for each tenth of the full score, and one for the full score itself.
const BARS: usize = 10;

/// What the page has of each student, beside their row.
#[derive(Default)]
pub(crate) struct ClassPage(Vec<Work>);

#[derive(Serialize)]
struct Work {
    feedback: Feedback,
    /// The shortest test that they fail.
    first_failure: Option<usize>,
    sources: Vec<SourceText>,
}

#[derive(Serialize)]
struct SourceText {
    name: String,
    text: String,
    lines_left_out: usize,
}

#[derive(Serialize)]
struct Bar {
    label: String,
    count: usize,
}

/// Students with the same verdict on every test, which most often means the same mistake.
#[derive(Serialize)]
struct SharedFailure<'a> {
    test: &'a str,
    verdict: Conclusion,
    students: Vec<usize>,
}

#[derive(Serialize)]
struct Values<'a> {
    problem: &'a str,
    summary: String,
    tests: &'a [String],
    rows: &'a [GradeRow],
    scores: Vec<String>,
    work: &'a [Work],
    failures_by_test: Vec<usize>,
    spread: Vec<Bar>,
    shared: Vec<SharedFailure<'a>>,
}

fn spread(sheet: &GradeSheet) -> Vec<Bar> {
    let edge = |at: usize| sheet.full_score * at as f64 / BARS as f64;
    let bar = |at: usize| {
        let is_in = |score: &f64| edge(at) <= *score && (at == BARS || *score < edge(at + 1));
        Bar {
            label: score_text(edge(at)),
            count: sheet.rows.iter().filter_map(|it| it.score).filter(is_in).count(),
        }
    };
    (0..=BARS).map(bar).collect()
}

impl ClassPage {
    pub(crate) fn add(
        &mut self,
        student: &Student,
        feedback: &Feedback,
        first_failure: Option<usize>,
    ) {
        let mut room = SOURCE_LINES;
        let sources = student.files.iter().take(SOURCE_FILES).map(|file| {
            let text = text_of_source(&student.root.join(file));
            let shown = Vec::from_iter(
                text.lines().take(room).map(|it| cut(&it.replace('\t', "    "), LINE_CHARS)),
            );
            room -= shown.len();
            SourceText {
                name: path_text(file),
                text: shown.join("\n"),
                lines_left_out: text.lines().count() - shown.len(),
            }
        });
        self.0.push(Work {
            feedback: feedback.shortened(),
            first_failure,
            sources: sources.collect(),
        });
    }

    fn shared_failures<'a>(&self, sheet: &'a GradeSheet) -> Vec<SharedFailure<'a>> {
        let mut alike = BTreeMap::new();
        for (at, (work, row)) in self.0.iter().zip(&sheet.rows).enumerate() {
            let Some(test) = work.first_failure else { continue };
            let new = || SharedFailure {
                test: &sheet.tests[test],
                verdict: row.verdict,
                students: Vec::new(),
            };
            alike
                .entry(Vec::from_iter(row.tests.iter().map(|it| it.name())))
                .or_insert_with(new)
                .students
                .push(at);
        }
        let mut shared = Vec::from_iter(alike.into_values().filter(|it| it.students.len() > 1));
        shared.sort_by_key(|it| std::cmp::Reverse(it.students.len()));
        shared
    }

    pub(crate) fn render(&self, sheet: &GradeSheet) -> Result<String, Stop> {
        let failures = |test: usize| {
            sheet.rows.iter().filter(|it| matches!(it.tests[test], Conclusion::Failed(_))).count()
        };
        let values = Values {
            problem: &sheet.problem,
            summary: sheet.summary(),
            tests: &sheet.tests,
            rows: &sheet.rows,
            scores: sheet
                .rows
                .iter()
                .map(|it| it.score.map(score_text).unwrap_or_default())
                .collect(),
            work: &self.0,
            failures_by_test: (0..sheet.tests.len()).map(failures).collect(),
            spread: spread(sheet),
            shared: self.shared_failures(sheet),
        };
        render("class.html", &values)
    }
}
