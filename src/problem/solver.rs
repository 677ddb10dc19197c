//! Named solutions, right and wrong.

use std::fmt;

/// An optimized solution with a name.
pub struct Solver<C> {
    pub(super) name: &'static str,
    pub(super) method: Method<C>,
}

pub(super) enum Method<C> {
    FromCase(FromCase<C>),
    FromBytes(FromBytes),
}

type FromCase<C> = Box<dyn Fn(&C) -> String>;
type FromBytes = Box<dyn Fn(&[u8]) -> Option<String>>;

impl<C> Solver<C> {
    /// A solution of the typed case, which [`Problem::parse`](crate::Problem::parse) supplies.
    pub fn new(name: &'static str, solve: impl Fn(&C) -> String + 'static) -> Self {
        Self { name, method: Method::FromCase(Box::new(solve)) }
    }

    /// A solution with its own scanner, which must reject (`None`) exactly what `parse` rejects in
    /// ordinary input. It gets the bytes with no byte order mark, and UTF-16 turned into UTF-8.
    pub fn from_bytes(
        name: &'static str,
        solve: impl Fn(&[u8]) -> Option<String> + 'static,
    ) -> Self {
        Self { name, method: Method::FromBytes(Box::new(solve)) }
    }
}

impl<C> fmt::Debug for Solver<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Solver").field(&self.name).finish()
    }
}

/// A plausible wrong solution. It measures the generators, and takes no part in agreement.
pub struct Mistake<C> {
    pub(super) name: &'static str,
    pub(super) about: &'static str,
    pub(super) solve: FromCase<C>,
}

impl<C> Mistake<C> {
    /// `about` says in a sentence what the solution gets wrong.
    pub fn new(
        name: &'static str,
        about: &'static str,
        solve: impl Fn(&C) -> String + 'static,
    ) -> Self {
        Self { name, about, solve: Box::new(solve) }
    }
}

impl<C> fmt::Debug for Mistake<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Mistake").field(&self.name).finish()
    }
}
