//! Which verdicts a known solution must and may get on a problem's tests, and with what margin of time.

use std::time::Duration;

use super::FailureKind;

/// A judge's verdict on one test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
pub(crate) enum TestVerdict {
    #[serde(rename = "AC")]
    Accepted,
    #[serde(rename = "WA")]
    WrongAnswer,
    #[serde(rename = "TLE")]
    TimeLimit,
    #[serde(rename = "RTE")]
    RuntimeError,
}

/// One demand on some of the tests.
#[derive(Clone, Debug)]
pub(crate) struct Expectation {
    /// Who makes it, as a message names them.
    pub(crate) source: String,
    /// A glob for the names of tests or their groups. With none, it is about them all.
    pub(crate) tests: Option<String>,
    /// Each of those tests has one of these, and at least one of them has one of the `required`.
    pub(crate) permitted: Vec<TestVerdict>,
    pub(crate) required: Vec<TestVerdict>,
}

impl TestVerdict {
    pub(crate) const ALL: [Self; 4] =
        [Self::Accepted, Self::WrongAnswer, Self::TimeLimit, Self::RuntimeError];

    /// A judge has no sanitizers, and takes too much memory for a crash.
    pub(crate) fn of(failure: Option<FailureKind>) -> Self {
        match failure {
            None | Some(FailureKind::UndefinedBehavior) => Self::Accepted,
            Some(FailureKind::WrongAnswer | FailureKind::OutputLimit) => Self::WrongAnswer,
            Some(FailureKind::TimeLimit) => Self::TimeLimit,
            Some(FailureKind::RuntimeError | FailureKind::MemoryLimit) => Self::RuntimeError,
        }
    }
}

/// Whether the glob matches a path with `/` in it, or a folder above that.
pub(crate) fn matches_path(glob: &str, path: &str) -> bool {
    let ends = path.match_indices('/').map(|it| it.0).chain([path.len()]);
    ends.into_iter().any(|end| fast_glob::glob_match(glob, &path[..end]))
}

impl Expectation {
    pub(crate) fn new(source: &str, permitted: &[TestVerdict], required: &[TestVerdict]) -> Self {
        Self {
            source: source.to_owned(),
            tests: None,
            permitted: permitted.into(),
            required: required.into(),
        }
    }

    pub(crate) fn right(source: &str) -> Self {
        Self::new(source, &[TestVerdict::Accepted], &TestVerdict::ALL)
    }

    pub(crate) fn wrong(source: &str) -> Self {
        Self::new(source, &TestVerdict::ALL, &TestVerdict::ALL[1..])
    }

    pub(crate) fn is_about(&self, test: &str) -> bool {
        self.tests.as_ref().is_none_or(|glob| matches_path(glob, test))
    }

    pub(crate) fn demands_a_pass(&self) -> bool {
        self.tests.is_none() && self.permitted == [TestVerdict::Accepted]
    }

    pub(crate) fn demands_a_failure(&self) -> bool {
        !self.required.contains(&TestVerdict::Accepted)
    }
}

/// How far a time limit must be from the solutions on either side of it.
#[derive(Clone, Copy)]
pub(crate) struct TimeMargins {
    /// The limit is at least so many times the slowest right solution's time.
    pub(crate) right: f64,
    /// A slow solution takes at least so many times the limit.
    pub(crate) slow: f64,
    /// The limit is a multiple of so many seconds.
    pub(crate) step: f64,
}

impl TimeMargins {
    pub(crate) const USUAL: Self = Self { right: 2.0, slow: 1.5, step: 1.0 };

    pub(crate) fn least_limit(self, slowest_right: Duration) -> Duration {
        let steps = (slowest_right.as_secs_f64() * self.right / self.step).ceil();
        Duration::from_secs_f64(steps.max(1.0) * self.step)
    }
}
