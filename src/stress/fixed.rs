//! One program on one given input, with no search: a sample, or a failure that was remembered.

use super::doubt::doubt;
use super::minimize::Minimized;
use super::{Decision, Finding, Outcome, Stress};
use crate::judge::{Failure, Purpose, Verdict};
use crate::oracle::Need;
use crate::problem::{Case, FailureKind, Start, Stop};
use crate::search::{Evidence, Found, Origin, Place};

/// Each costs a run of the reference, and a wrong one fails early.
const EXAMPLES_FOR_REFERENCE: usize = 3;

/// What an output is held against.
#[derive(Clone, Copy)]
pub(crate) enum Expected<'a> {
    Answer(&'a str),
    /// The reference gets its whole time.
    FromReference,
    /// It is waited for only as long as in a search.
    FromFastReference,
}

impl Finding {
    pub(super) fn as_found(found: Found) -> Self {
        let (first_place, is_flaky) = (found.place, found.is_flaky);
        Self { first_place, smallest: Minimized::as_found(found), is_flaky, undefined: None }
    }
}

/// A limit is not waited for again.
fn can_shrink(failure: &Failure) -> bool {
    matches!(failure.kind(), FailureKind::WrongAnswer | FailureKind::RuntimeError)
}

impl Stress<'_> {
    /// `None` if the input is outside the statement. A failure is not shrunk.
    pub(crate) fn try_test(
        self,
        case: &Case,
        expected: Expected<'_>,
    ) -> Result<Option<Outcome>, Stop> {
        let cases = self.search.cases;
        if !matches!(expected, Expected::Answer(_)) {
            self.require_examples_answers()?;
        }
        let purpose = match expected {
            Expected::Answer(answer) => Purpose::KnownAnswer(answer),
            Expected::FromReference => Purpose::UsersInput,
            Expected::FromFastReference => {
                Purpose::Search { start: Start::Plain, is_needed: &|| true }
            }
        };
        let observation = self.search.judge.observe(self.search.program, case, purpose)?;
        let mut evidence = Evidence::new(cases.problem());
        let decision =
            match (Found::of(Place::UsersInput, case, &observation), &observation.verdict) {
                (Some(found), _) => Decision::Finding(Finding::as_found(found)),
                (None, Verdict::Invalid) => return Ok(None),
                (None, verdict) => {
                    // An answer that the user gave may well be empty.
                    let is_shown =
                        matches!((verdict, expected), (Verdict::Correct, Expected::Answer(_)));
                    evidence.add(cases, Place::UsersInput, case, observation);
                    doubt(&cases.oracle, &evidence, false)
                        .filter(|_| !is_shown)
                        .map_or(Decision::Pass, Decision::Doubt)
                }
            };
        Ok(Some(Outcome { evidence, decision }))
    }

    /// A reference that is left over from another problem fails its examples, and must blame nobody.
    fn require_examples_answers(self) -> Result<(), Stop> {
        let cases = self.search.cases;
        for origin in
            (0..cases.problem().examples.len().min(EXAMPLES_FOR_REFERENCE)).map(Origin::Example)
        {
            let asked = cases
                .make(origin)?
                .map(|case| cases.oracle.ask(&case, Need::Optional, Start::Plain));
            asked.transpose().map_err(|stop| cases.locate(origin, stop))?;
        }
        Ok(())
    }

    /// Makes a finding of a test that has not failed, if the checked build stops on it.
    pub(crate) fn check_test(self, case: &Case, outcome: &mut Outcome) -> Result<(), Stop> {
        let has_failed = matches!(outcome.decision, Decision::Finding(_));
        let Some(checked) = self.search.program.checked().filter(|_| !has_failed) else {
            return Ok(());
        };
        let observation =
            self.search.judge.observe(checked, case, Purpose::Sanitizers { timeout: None })?;
        if let Some(found) = Found::of(Place::UsersInput, case, &observation) {
            outcome.decision = Decision::Finding(Finding::as_found(found));
        }
        Ok(())
    }

    /// A failure on a test, shrunk if it `shrinks`, with what the checked build says of it. Where the
    /// reference gives no smaller input that is sound, the test itself stands.
    pub(crate) fn explain_test(
        self,
        case: &Case,
        failure: &Failure,
        shrinks: bool,
    ) -> Result<Finding, Stop> {
        let found = Found {
            place: Place::UsersInput,
            case: case.clone(),
            failure: failure.clone(),
            is_flaky: false,
        };
        let shrunk =
            (shrinks && can_shrink(failure)).then(|| self.finding(found.clone()).ok()).flatten();
        let mut finding =
            shrunk.filter(|it| !it.is_flaky).unwrap_or_else(|| Finding::as_found(found));
        if can_shrink(failure) {
            self.add_sanitizer_result(&mut finding)?;
        }
        Ok(finding)
    }

    /// Shrinks and confirms a test's finding, as a search would.
    pub(crate) fn shrink_test(self, outcome: &mut Outcome) -> Result<(), Stop> {
        let Decision::Finding(finding) = &mut outcome.decision else { return Ok(()) };
        let (case, failure) =
            (finding.smallest.shrunk.case.clone(), finding.smallest.shrunk.failure.clone());
        if can_shrink(&failure) {
            *finding = self.finding(Found {
                place: finding.first_place,
                case,
                failure,
                is_flaky: finding.is_flaky,
            })?;
        }
        Ok(())
    }
}
