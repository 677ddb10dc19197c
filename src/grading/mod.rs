//! Many programs on the same fixed tests, each with a score that depends on nothing but itself.

mod grader;
mod prompts;
mod score;
mod tests_to_pass;

pub(crate) use grader::{Grade, Grader, TestOutcome};
pub(crate) use prompts::PromptsIgnored;
pub(crate) use score::{Group, Scoring};
