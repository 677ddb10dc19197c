//! A report's facts. The fields that are serialized are `--json`'s, and are kept in later releases.

use std::sync::Arc;
use std::time::Duration;

use serde::{Serialize, Serializer};

use crate::problem::FailureKind;
use crate::problem::compare::TokenComparison;
use crate::shrink::Ending;

/// How much of a wrong output JSON has.
const JSON_OUTPUT_BYTES: usize = 1 << 20;

/// All that is told of one program.
#[derive(Serialize)]
pub(crate) struct Report {
    #[serde(flatten)]
    pub(crate) totals: Totals,
    #[serde(flatten)]
    pub(crate) details: Option<Details>,
    /// The sentence beside the verdict.
    #[serde(skip)]
    pub(crate) headline: String,
    pub(crate) notes: Vec<String>,
    /// What a table's row says of the same.
    #[serde(skip)]
    pub(crate) short_notes: Vec<String>,
    /// The position of the example on which it failed first, if it did on one.
    #[serde(skip)]
    pub(crate) failed_example: Option<usize>,
}

/// The part that is small, whatever the inputs are.
#[derive(Clone, Serialize)]
pub(crate) struct Totals {
    pub(crate) program: String,
    pub(crate) verdict: Conclusion,
    pub(crate) seed: u64,
    pub(crate) cases: usize,
    pub(crate) complete: bool,
    /// Different inputs whose output was checked.
    pub(crate) judged: usize,
    pub(crate) unjudged: usize,
    #[serde(skip)]
    pub(crate) slowest: Option<Duration>,
    /// In bytes.
    #[serde(skip)]
    pub(crate) most_memory: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Conclusion {
    Ok,
    Inconclusive,
    Failed(FailureKind),
    Flaky,
    CompileError,
    NoProgram,
    CannotRun,
    NotRun,
}

/// What stands behind any verdict but `ok`.
#[derive(Default, Serialize)]
pub(crate) struct Details {
    pub(crate) input: Option<String>,
    pub(crate) expected: Option<Arc<str>>,
    #[serde(serialize_with = "start_of_output")]
    pub(crate) actual: Option<String>,
    pub(crate) reason: String,
    pub(crate) stderr: String,
    pub(crate) explanation: Option<String>,
    /// A failing input that is only a guess.
    pub(crate) smaller: Option<String>,
    /// With an interactor: the first and the last lines that were said.
    pub(crate) dialogue: Option<Arc<str>>,
    #[serde(skip)]
    pub(crate) shown: Shown,
}

/// What only a person is shown of a failing input.
#[derive(Default)]
pub(crate) struct Shown {
    pub(crate) found_in: String,
    /// Its tokens and bytes before shrinking, and how that ended.
    pub(crate) shrinking: Option<(usize, usize, Ending)>,
    /// The two outputs are worth comparing, and if by tokens, then so.
    pub(crate) is_wrong_answer: bool,
    pub(crate) comparison: Option<TokenComparison>,
    /// The right answer to `smaller`, and the output.
    pub(crate) smaller_outputs: Option<(Arc<str>, String)>,
    pub(crate) replay: Option<String>,
}

impl Conclusion {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Failed(kind) => kind.name(),
            Self::Inconclusive => "inconclusive",
            Self::Flaky => "flaky",
            Self::CompileError => "compile-error",
            Self::NoProgram => "no-program",
            Self::CannotRun => "cannot run",
            Self::NotRun => "not run",
        }
    }
}

impl Serialize for Conclusion {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

fn start_of_output<S: Serializer>(
    output: &Option<String>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let start = |text: &'_ str| {
        (0..=text.len().min(JSON_OUTPUT_BYTES)).rfind(|&end| text.is_char_boundary(end))
    };
    output.as_deref().and_then(|text| Some(&text[..start(text)?])).serialize(serializer)
}
