//! Whether an output is right, given a right answer.

use std::sync::Arc;

use super::compare::TokenComparison;
use super::{Assessment, Case, Stop};

#[derive(Clone)]
pub(crate) enum Checker {
    Tokens(TokenComparison),
    /// For several right answers.
    Custom(Arc<dyn CustomChecker>),
}

pub(crate) trait CustomChecker: Send + Sync {
    /// As a message names it.
    fn title(&self) -> &str;

    fn check(&self, case: &Case, answer: &str, output: &str) -> Result<Assessment, Stop>;

    /// False if an answer file only tells it how to judge.
    fn answers_are_outputs(&self) -> Result<bool, Stop> {
        Ok(true)
    }
}

impl Checker {
    /// How it compares tokens, if that is all that it does.
    pub(crate) fn comparison(&self) -> Option<TokenComparison> {
        if let Self::Tokens(comparison) = self { Some(*comparison) } else { None }
    }

    /// With no `answer`, the output stands in for it.
    pub(crate) fn assess(
        &self,
        case: &Case,
        answer: Option<&str>,
        output: &[u8],
    ) -> Result<Assessment, Stop> {
        let Ok(output) = str::from_utf8(output) else {
            return Ok(Assessment::Rejected("the output is not UTF-8".to_owned()));
        };
        let checker = match self {
            Self::Tokens(comparison) => {
                let objection = comparison.objection(answer.unwrap_or(output), output);
                return Ok(objection.map_or(Assessment::Accepted, Assessment::Rejected));
            }
            Self::Custom(checker) => checker,
        };
        let assessment = checker.check(case, answer.unwrap_or(output), output)?;
        // A broken checker rejects everything, so its word counts only if it accepts the answer.
        let of_answer = match answer.filter(|_| !assessment.is_accepted()) {
            None => return Ok(assessment),
            Some(_) if !checker.answers_are_outputs()? => return Ok(assessment),
            Some(answer) if answer == output => assessment.clone(),
            Some(answer) => checker.check(case, answer, answer)?,
        };
        let (why, stderr) = match &of_answer {
            Assessment::Accepted => return Ok(assessment),
            Assessment::Rejected(why) => (format!("rejects the reference's own answer: {why}"), ""),
            Assessment::Crashed(run) => {
                (format!("fails on the reference's own answer: {}", run.complaint()), &*run.stderr)
            }
        };
        Err(Stop::broken(checker.title(), &why, stderr, case.bytes()))
    }
}
