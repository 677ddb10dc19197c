//! From the tests that a program passes to its score.

use serde::Serialize;

use crate::load::Loaded;
use crate::package::Package;
use crate::problem::AnyExample;

/// A subtask, or a package's group of tests that has points.
#[derive(Clone, Serialize)]
pub(crate) struct Group {
    pub(crate) name: String,
    pub(crate) points: f64,
}

pub(crate) struct Scoring<'a> {
    loaded: &'a Loaded,
    /// If its own groups have points.
    package: Option<&'a Package>,
    pub(crate) groups: Vec<Group>,
}

#[derive(Clone, Default)]
pub(crate) struct Score {
    pub(crate) total: f64,
    /// What each group gave.
    pub(crate) points: Vec<f64>,
}

impl<'a> Scoring<'a> {
    pub(crate) fn of(loaded: &'a Loaded, package: Option<&'a Package>) -> Self {
        let package = package.filter(|it| !it.tests.points.is_empty());
        let group = |name: &String, points| Group { name: name.clone(), points };
        let groups = match package {
            Some(package) => package.tests.points.iter().map(|it| group(&it.0, it.1)).collect(),
            None => loaded.subtasks().iter().map(|it| group(&it.name, it.points.into())).collect(),
        };
        Self { loaded, package, groups }
    }

    pub(crate) fn full_score(&self) -> f64 {
        if self.groups.is_empty() { 100.0 } else { self.groups.iter().map(|it| it.points).sum() }
    }

    /// The positions of the groups that a test counts toward.
    pub(crate) fn groups_of(&self, test: &AnyExample, input: &str) -> Vec<usize> {
        let has_it = |&at: &usize| match self.package {
            Some(package) => package
                .tests
                .test_of(test)
                .is_some_and(|it| it.group.as_ref() == Some(&self.groups[at].name)),
            None => self.loaded.subtasks()[at].has(input),
        };
        (0..self.groups.len()).filter(has_it).collect()
    }

    /// The points of the groups that are passed whole, or with no groups the percentage of the tests.
    /// Each test comes with its groups, and with whether it was passed.
    pub(crate) fn score(&self, tests: &[(&[usize], bool)]) -> Score {
        if self.groups.is_empty() {
            let passed = tests.iter().filter(|it| it.1).count();
            return Score {
                total: 100.0 * passed as f64 / tests.len().max(1) as f64,
                points: Vec::new(),
            };
        }
        let earned = |(at, group): (usize, &Group)| {
            let mut own = tests.iter().filter(|it| it.0.contains(&at)).peekable();
            if own.peek().is_some() && own.all(|it| it.1) { group.points } else { 0.0 }
        };
        let points = Vec::from_iter(self.groups.iter().enumerate().map(earned));
        Score { total: points.iter().sum(), points }
    }
}
