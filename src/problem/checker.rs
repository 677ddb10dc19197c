//! Whether an output is right, given a right answer.

use std::sync::Arc;

use super::compare::TokenComparison;
use super::prompts::PromptFilter;
use super::{Assessment, Case, Stop};

#[derive(Clone)]
pub(crate) enum Checker {
    Tokens(TokenComparison),
    WithoutPrompts(Arc<PromptFilter>),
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
    pub(crate) fn comparing(comparison: TokenComparison) -> Self {
        match comparison.ignores_prompts {
            true => Self::WithoutPrompts(PromptFilter::new(comparison).into()),
            false => Self::Tokens(comparison),
        }
    }

    /// How it compares tokens, if that is all that it does.
    pub(crate) fn comparison(&self) -> Option<TokenComparison> {
        match self {
            Self::Tokens(comparison) => Some(*comparison),
            Self::WithoutPrompts(filter) => Some(filter.comparison),
            Self::Custom(_) => None,
        }
    }

    /// With no `answer`, the output stands in for it.
    pub(crate) fn assess(
        &self,
        case: &Case,
        answer: Option<&str>,
        output: &[u8],
    ) -> Result<Assessment, Stop> {
        let (checker, output) = match (self, str::from_utf8(output)) {
            // A prompt may be in any encoding.
            (Self::WithoutPrompts(filter), _) => {
                let output = String::from_utf8_lossy(output);
                return Ok(filter.objection(answer.unwrap_or(&output), &output).into());
            }
            (_, Err(_)) => return Ok(Assessment::Rejected("the output is not UTF-8".to_owned())),
            (Self::Tokens(comparison), Ok(output)) => {
                return Ok(comparison.objection(answer.unwrap_or(output), output).into());
            }
            (Self::Custom(checker), Ok(output)) => (checker, output),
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
