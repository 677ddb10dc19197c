//! The tests under audit. Are they valid, do they have answers, and which are the same?

use std::collections::HashMap;
use std::path::Path;

use super::Audit;
use super::findings::{Example, Findings, Subject, TestSummary};
use super::traits::Traits;
use crate::input::{Mode, visible};
use crate::oracle::Answer;
use crate::parallel::map_all;
use crate::problem::{AnyExample, Case, Reach, Stop, StoredText};
use crate::search::Cases;
use crate::suite::sound_answer;

/// Its texts are read again for each run, so that many large tests take no memory.
pub(super) struct AuditTest {
    pub(super) name: String,
    pub(super) input: StoredText,
    answer: StoredText,
    /// The positions of those that it counts toward.
    pub(super) groups: Vec<usize>,
    pub(super) is_sample: bool,
    /// The reference may answer it wrongly.
    pub(super) is_beyond_reach: bool,
    pub(super) traits: Traits,
    /// An earlier test with the same input and answer.
    pub(super) same_as: Option<usize>,
}

pub(super) struct TestSet {
    /// From the shortest on.
    pub(super) tests: Vec<AuditTest>,
}

impl AuditTest {
    pub(super) fn read(&self) -> Result<(Case, Answer), Stop> {
        Ok((Case::of_valid_text(self.input.read()?), Answer::known(&self.answer.read()?)))
    }
}

impl TestSet {
    /// A test that is not valid is a fault, and is left out from then on.
    pub(super) fn read(
        audit: &Audit<'_>,
        cases: &Cases<'_>,
        findings: &mut Findings,
    ) -> Result<Self, Stop> {
        let mut tests = Vec::new();
        for test in
            map_all(&audit.loaded.problem.examples, audit.jobs, |it| read_test(audit, cases, it))?
        {
            match test {
                Ok(test) => tests.push(test),
                Err((message, input)) => findings.add_fault(
                    Subject::Tests,
                    message,
                    Some(Example { input, ..Example::default() }),
                ),
            }
        }
        tests.sort_by(|a, b| (a.input.bytes, &a.name).cmp(&(b.input.bytes, &b.name)));
        let mut firsts = HashMap::new();
        for (position, test) in tests.iter_mut().enumerate() {
            let first = *firsts
                .entry((test.input.fingerprint, test.answer.fingerprint))
                .or_insert(position);
            test.same_as = (first != position).then_some(first);
        }
        note_repeats(&tests, findings);
        findings.tests = tests
            .iter()
            .map(|it| TestSummary { name: it.name.clone(), bytes: it.input.bytes })
            .collect();
        Ok(Self { tests })
    }

    /// Each input once.
    pub(super) fn different(&self) -> impl Iterator<Item = (usize, &AuditTest)> {
        self.tests.iter().enumerate().filter(|it| it.1.same_as.is_none())
    }
}

/// Or else what is wrong with it, and its input.
fn read_test(
    audit: &Audit<'_>,
    cases: &Cases<'_>,
    example: &AnyExample,
) -> Result<Result<AuditTest, (String, String)>, Stop> {
    let (problem, input) = (cases.problem(), example.input.read()?);
    let of_package = audit.package.and_then(|it| it.tests.test_of(example));
    let name =
        of_package.map_or_else(|| example.name.clone().unwrap_or_default(), |it| it.name.clone());
    let case = problem.format.read(input.as_bytes(), Mode::Exact)?;
    if let Some(why) = problem.objection(&case)? {
        return Ok(Err((format!("the test {} is not valid: {why}", visible(&name)), input)));
    }
    let answer = match &example.answer {
        Some(given) => given.clone(),
        None => match sound_answer(cases, None, &case)? {
            Some(answer) => StoredText::in_memory(answer.text.to_string()),
            None => {
                return Ok(Err((
                    format!(
                        "the test {} has no answer beside it, and no solver gives one",
                        visible(&name)
                    ),
                    input,
                )));
            }
        },
    };
    let groups = audit.scoring().groups_of(example, &input);
    let (traits, is_beyond_reach) =
        (Traits::of(audit, &input, &answer.read()?), case.reach()? == Reach::Beyond);
    Ok(Ok(AuditTest {
        name,
        input: example.input.clone(),
        answer,
        groups,
        is_sample: example.is_shown,
        is_beyond_reach,
        traits,
        same_as: None,
    }))
}

/// Groups share tests on purpose, so only those of one folder count.
fn note_repeats(tests: &[AuditTest], findings: &mut Findings) {
    let mut firsts = HashMap::new();
    for test in tests {
        let first = *firsts
            .entry((test.input.fingerprint, Path::new(&test.name).parent()))
            .or_insert(&test.name);
        if *first != test.name {
            findings.notes.push(format!(
                "{} has the same input as {}",
                visible(&test.name),
                visible(first)
            ));
        }
    }
}
