//! The guarantees that are more than comparisons. Each has a folder, in which `check` says whether
//! values have the structure and `draw` makes them so. Neither uses the other.

pub(super) mod brackets;
pub(super) mod convex;
pub(super) mod divisors;
pub(super) mod graph;
pub(super) mod letters;
pub(super) mod long_integer;
pub(super) mod primes;
pub(super) mod total;
