//! Whether an output is right, given a right answer.

use std::sync::Arc;

use super::compare::TokenComparison;
use super::{Case, Stop};

pub(crate) enum Checker {
    Tokens(TokenComparison),
    /// For several right answers.
    Custom(Arc<dyn CustomChecker>),
}

pub(crate) trait CustomChecker: Send + Sync {
    /// As a message names it.
    fn title(&self) -> &str;

    fn check(&self, case: &Case, answer: &str, output: &str) -> Result<Assessment, Stop>;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Assessment {
    Accepted,
    Rejected(String),
}

impl Checker {
    /// How it compares tokens, if that is all that it does.
    pub(crate) fn comparison(&self) -> Option<TokenComparison> {
        if let Self::Tokens(comparison) = self { Some(*comparison) } else { None }
    }

    pub(crate) fn assess(
        &self,
        case: &Case,
        answer: &str,
        output: &[u8],
    ) -> Result<Assessment, Stop> {
        let Ok(output) = str::from_utf8(output) else {
            return Ok(Assessment::Rejected("the output is not UTF-8".to_owned()));
        };
        let checker = match self {
            Self::Tokens(comparison) => {
                let objection = comparison.objection(answer, output);
                return Ok(objection.map_or(Assessment::Accepted, Assessment::Rejected));
            }
            Self::Custom(checker) => checker,
        };
        let assessment = checker.check(case, answer, output)?;
        if assessment == Assessment::Accepted {
            return Ok(assessment);
        }
        // A broken checker rejects everything, so its word counts only if it accepts the answer.
        match checker.check(case, answer, answer)? {
            Assessment::Accepted => Ok(assessment),
            Assessment::Rejected(why) => {
                let why = format!("rejects the reference's own answer: {why}");
                Err(Stop::broken(checker.title(), &why, "", case.bytes()))
            }
        }
    }
}
