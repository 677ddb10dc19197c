//! One test of a suite, and its name.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use crate::load::plain_name;
use crate::problem::compare::count_tokens;
use crate::problem::{AnyProblem, Case, FailureKind, Size};
use crate::search::Origin;

/// A file of many tiny tests is as large as one test with a record for every so many of its tokens.
const TOKENS_PER_RECORD: usize = 25;

pub(crate) struct Test {
    pub(crate) kind: Kind,
    pub(crate) input: String,
    pub(crate) answer: Arc<str>,
    /// For each known mistake, in order, how it gets this test wrong, if it does.
    pub(crate) catches: Vec<Option<FailureKind>>,
}

/// In the order in which a suite has them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Sample,
    /// One of the user's secret tests, by its file's name.
    Own(String),
    /// With its size as it came out, and what it is called.
    Generated(Size, String),
}

/// `asked` is `None` for a user's generator, which pays no heed to it.
fn size_of(problem: &AnyProblem, case: &Case, asked: Option<Size>) -> Size {
    let (dimensions, extents) = (problem.format.dimensions(), case.structure().extents());
    let counts =
        || dimensions.iter().zip(&extents).filter(|it| it.0.is_count && it.0.least < it.0.limit);
    let records = counts()
        .map(|it| *it.1 as usize)
        .max()
        .unwrap_or(0)
        .max(count_tokens(case.text()) / TOKENS_PER_RECORD);
    match (asked, Size::of_count(records)) {
        (Some(asked), _) if counts().next().is_none() => asked,
        (None | Some(Size::Max), _) if counts().any(|(it, &extent)| extent >= it.limit) => {
            Size::Max
        }
        (Some(asked), Size::Large) => asked,
        (asked, size) => size.min(asked.unwrap_or(size)),
    }
}

impl Kind {
    /// With no origin, the climb toward slow inputs made the case.
    pub(crate) fn of(problem: &AnyProblem, origin: Option<Origin>, case: &Case) -> Self {
        let sized = |name: &str, asked| {
            let size = size_of(problem, case, asked);
            Self::Generated(size, format!("{name}-{size}"))
        };
        match origin {
            Some(Origin::Example(at)) if problem.examples[at].is_shown => Self::Sample,
            Some(Origin::Example(at)) => {
                let path = Path::new(problem.examples[at].name.as_deref().unwrap_or_default());
                Self::Own(
                    plain_name(&path.file_stem().unwrap_or_default().to_string_lossy())
                        .replace('.', "_"),
                )
            }
            Some(Origin::Generated(recipe)) => {
                let shape = &problem.shapes[recipe.shape];
                sized(&shape.name, Some(recipe.size).filter(|_| !shape.is_generator))
            }
            Some(Origin::Mutated(recipe)) => sized("variation", Some(recipe.size)),
            Some(Origin::Listed(_)) => Self::Generated(Size::Tiny, "listed".to_owned()),
            None => Self::Generated(Size::Max, "slowest".to_owned()),
        }
    }

    pub(crate) fn size(&self) -> Option<Size> {
        if let Self::Generated(size, _) = self { Some(*size) } else { None }
    }

    pub(crate) fn label(&self) -> String {
        match self {
            Self::Sample => "example".to_owned(),
            Self::Own(name) => format!("own-{name}"),
            Self::Generated(_, name) => name.clone(),
        }
    }
}

impl Test {
    /// The numbers of the known mistakes that get it wrong.
    pub(crate) fn caught(&self) -> impl Iterator<Item = usize> {
        (0..self.catches.len()).filter(|&mistake| self.catches[mistake].is_some())
    }
}

/// Such as `17-ties-small`, and none of those that are `taken`, which are in lower case.
pub(crate) fn names(tests: &[Test], taken: &BTreeSet<String>) -> Vec<String> {
    let digits = tests.len().to_string().len().max(2);
    let name = |(test, number): (&Test, usize)| {
        let mut name = format!("{number:0digits$}-{}", test.kind.label());
        while taken.contains(&name.to_lowercase()) {
            name += "-new";
        }
        name
    };
    tests.iter().zip(1..).map(name).collect()
}
