//! Where a search met a case.

use super::Cases;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Place {
    /// The user gave it in place of a search.
    UsersInput,
    /// Its number in the plan.
    Planned(usize),
    /// The climb toward slow inputs made it.
    Climbed,
}

impl Place {
    pub(crate) fn index(self) -> Option<usize> {
        if let Self::Planned(index) = self { Some(index) } else { None }
    }

    pub(crate) fn describe(self, cases: &Cases<'_>) -> String {
        match self {
            Self::UsersInput => "the input".to_owned(),
            Self::Planned(index) => cases.plan.origin(index).describe(cases.problem()),
            Self::Climbed => "the climb toward slow inputs".to_owned(),
        }
    }
}
