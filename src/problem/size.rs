//! The sizes that generated cases come in.

use std::fmt;
use std::ops::RangeInclusive;

/// How many records a generated case has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Size {
    /// Up to 4.
    Tiny,
    /// Up to 16.
    Small,
    /// Up to 300.
    Medium,
    /// Up to the statement's limit.
    Large,
    /// The statement's limit, wherever the shape allows.
    Max,
}

impl Size {
    /// Every size, smallest first.
    pub const ALL: &[Self] = &[Self::Tiny, Self::Small, Self::Medium, Self::Large, Self::Max];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Tiny => "tiny",
            Self::Small => "small",
            Self::Medium => "medium",
            Self::Large => "large",
            Self::Max => "max",
        }
    }

    /// The smallest size that may have so many records.
    #[cfg(feature = "cli")]
    pub(crate) fn of_count(count: usize) -> Self {
        Self::ALL.iter().copied().find(|it| count <= *it.counts().end()).unwrap_or(Self::Large)
    }

    /// The counts that this size draws from, before the statement's limits apply.
    pub(super) fn counts(self) -> RangeInclusive<usize> {
        match self {
            Self::Tiny => 0..=4,
            Self::Small => 3..=16,
            Self::Medium => 17..=300,
            Self::Large => 301..=usize::MAX,
            Self::Max => usize::MAX..=usize::MAX,
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}
