//! What an audit has found. The fields that are serialized are `--json`'s, and are kept in later releases.

use serde::Serialize;

use super::mutation::MistakeKind;

#[derive(Default, Serialize)]
pub(crate) struct Findings {
    pub(crate) faults: Vec<Fault>,
    pub(crate) holes: Vec<Hole>,
    /// Why the search for holes has shown nothing, if it has not.
    #[serde(rename = "reason")]
    pub(crate) doubt: Option<String>,
    /// What is worth knowing, and no fault.
    pub(crate) notes: Vec<String>,
    pub(crate) mutants: MutantCounts,
    pub(crate) tests: Vec<TestSummary>,
    pub(crate) solutions: Vec<SolutionResult>,
    pub(crate) times: Times,
    /// The files that `--add` has written.
    pub(crate) added: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Subject {
    Tests,
    Solution,
    Checker,
    Validator,
}

#[derive(Serialize)]
pub(crate) struct Fault {
    pub(crate) subject: Subject,
    pub(crate) message: String,
    #[serde(flatten)]
    pub(crate) example: Option<Example>,
}

/// An input, with a right output and a wrong one where those matter.
#[derive(Clone, Default, Serialize)]
pub(crate) struct Example {
    pub(crate) input: String,
    pub(crate) expected: Option<String>,
    pub(crate) actual: Option<String>,
}

/// A mutant that passes every test, and is wrong.
#[derive(Serialize)]
pub(crate) struct Hole {
    pub(crate) program: String,
    pub(crate) line: usize,
    pub(crate) mistake: MistakeKind,
    /// The line as it is, and as the mutant has it.
    pub(crate) before: String,
    pub(crate) after: String,
    pub(crate) verdict: &'static str,
    #[serde(flatten)]
    pub(crate) example: Example,
}

#[derive(Default, Serialize)]
pub(crate) struct MutantCounts {
    /// They fail a test.
    pub(crate) caught: usize,
    /// They pass the tests, and no input was found that they fail. Most are as right as the original.
    pub(crate) not_counted: usize,
    /// There was no time for them.
    pub(crate) untried: usize,
}

#[derive(Serialize)]
pub(crate) struct TestSummary {
    pub(crate) name: String,
    pub(crate) bytes: usize,
}

#[derive(Serialize)]
pub(crate) struct SolutionResult {
    pub(crate) program: String,
    /// `right`, `wrong`, or `either`.
    pub(crate) role: &'static str,
    /// The points of the subtasks that it passes whole, or else the percentage of the tests.
    pub(crate) score: f64,
    /// In the order of `Findings::tests`.
    pub(crate) tests: Vec<Cell>,
}

/// One solution on one test.
#[derive(Clone, Serialize)]
pub(crate) struct Cell {
    pub(crate) name: String,
    pub(crate) verdict: &'static str,
    pub(crate) seconds: Option<f64>,
    /// In MiB.
    pub(crate) memory: Option<f64>,
}

/// All in seconds.
#[derive(Default, Serialize)]
pub(crate) struct Times {
    pub(crate) limit: f64,
    pub(crate) slowest_right: Option<Timed>,
    pub(crate) fastest_slow: Option<Timed>,
    /// The lowest limit that leaves the slowest right solution its margin.
    pub(crate) least_limit: Option<f64>,
}

/// A solution's longest run.
#[derive(Serialize)]
pub(crate) struct Timed {
    pub(crate) program: String,
    pub(crate) seconds: f64,
    /// It was stopped then.
    pub(crate) was_stopped: bool,
}

impl Findings {
    pub(super) fn add_fault(
        &mut self,
        subject: Subject,
        message: String,
        example: Option<Example>,
    ) {
        self.faults.push(Fault { subject, message, example });
    }
}
