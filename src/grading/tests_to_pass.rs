//! The tests of a grading, which are checked and given their answers before anyone is judged.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::Scoring;
use crate::input::{Mode, quoted};
use crate::oracle::Answer;
use crate::parallel::map_all;
use crate::problem::{AnyProblem, Case, Checker, Stop, StoredText};
use crate::search::{Cases, Origin};
use crate::spool::Spool;
use crate::suite::sound_answer;

pub(crate) struct TestToPass {
    pub(crate) name: String,
    pub(super) input: StoredText,
    /// A checker or an interactor may need none.
    answer: Option<StoredText>,
    pub(super) groups: Vec<usize>,
}

impl TestToPass {
    pub(super) fn read(&self, problem: &AnyProblem) -> Result<(Case, Option<Answer>), Stop> {
        let input = self.input.read()?;
        Ok(match &self.answer {
            Some(answer) => (Case::of_valid_text(input), Some(Answer::known(&answer.read()?))),
            // The reference will be asked, so it must be known whether the case is within its reach.
            None => (problem.format.read(input.as_bytes(), Mode::Exact)?, None),
        })
    }
}

/// A copy that need not be parsed again for each program, and that no edit of a file can change.
fn spooled(spool: &Arc<Spool>, text: &str) -> Result<Option<StoredText>, Stop> {
    let (span, spool) = (spool.put(text)?, Arc::clone(spool));
    span.map(|span| StoredText::new(move || Ok(spool.get(span)?))).transpose()
}

pub(super) fn read_all(
    cases: &Cases<'_>,
    scoring: &Scoring<'_>,
    jobs: usize,
) -> Result<Vec<TestToPass>, Stop> {
    let (problem, spool) = (cases.problem(), &Arc::new(Spool::new()?));
    let needs_answers = !problem.is_interactive && !matches!(problem.checker, Checker::Custom(_));
    let are_all_empty = &AtomicBool::new(!problem.is_interactive);
    let tests = map_all(
        &Vec::from_iter(problem.examples.iter().zip(0..)),
        jobs,
        |&(example, position)| {
            let origin = Origin::Example(position);
            let refusal = |why: &str| Stop::Broken(format!("{} {why}", origin.describe(problem)));
            let case = cases.make(origin)?.ok_or_else(|| refusal("is not valid"))?;
            // An interactive test's answer file is not an expected output.
            let given = example.answer.as_ref().filter(|_| !problem.is_interactive);
            let answer = match given {
                Some(given) => Some(given.read()?),
                None => sound_answer(cases, Some(origin), &case)?.map(|it| it.text.to_string()),
            };
            if answer.is_none() && needs_answers {
                return Err(refusal("has no answer beside it, and no reference gives one"));
            }
            are_all_empty
                .fetch_and(answer.as_ref().is_some_and(|it| it.trim().is_empty()), Relaxed);
            let stored = |text: String| {
                Ok::<_, Stop>(
                    spooled(spool, &text)?
                        .or(given.cloned())
                        .unwrap_or_else(|| StoredText::in_memory(text)),
                )
            };
            Ok(TestToPass {
                name: example.name.clone().unwrap_or_else(|| origin.describe(problem)),
                input: spooled(spool, case.text())?.unwrap_or_else(|| example.input.clone()),
                answer: answer.map(stored).transpose()?,
                groups: scoring.groups_of(example, case.text()),
            })
        },
    )?;
    if are_all_empty.load(Relaxed) && !tests.is_empty() {
        return Err(Stop::only_empty_answers());
    }
    match (0..scoring.groups.len()).find(|at| tests.iter().all(|it| !it.groups.contains(at))) {
        Some(empty) => Err(Stop::Broken(format!(
            "no test belongs to the subtask {}, so nobody could get its points; `twincheck suite` writes some",
            quoted(&scoring.groups[empty].name)
        ))),
        None => Ok(tests),
    }
}
