//! Named kinds of input.

use super::{Gen, Size};

/// A named generator of cases.
///
/// Design one backwards from the answer, so that the thing under test decides the output: a tie
/// that no answer depends on exposes nothing.
///
/// ```
/// use twincheck::{Shape, Size};
///
/// const OVERFLOW: Shape<Vec<u32>> = Shape::new("overflow", "a sum past 32 bits", |g| {
///     (0..g.count(5..=1000)).map(|_| g.int(999_999_000..=1_000_000_000)).collect()
/// });
/// const SHAPES: &[Shape<Vec<u32>>] = &[OVERFLOW.sizes(Size::Small, Size::Max)];
/// ```
#[derive(Debug)]
pub struct Shape<C> {
    pub(super) name: &'static str,
    pub(super) about: &'static str,
    pub(super) sizes: &'static [Size],
    pub(super) draw: fn(&mut Gen) -> C,
}

impl<C> Shape<C> {
    /// A shape for every size. `about` says in a few words what it tests.
    pub const fn new(name: &'static str, about: &'static str, draw: fn(&mut Gen) -> C) -> Self {
        Self { name, about, sizes: Size::ALL, draw }
    }

    /// Limits the shape to the sizes at which it bites.
    ///
    /// # Panics
    /// If `smallest` is above `largest`. In a `const`, that is at compile time.
    #[must_use]
    pub const fn sizes(mut self, smallest: Size, largest: Size) -> Self {
        assert!(smallest as usize <= largest as usize, "a shape needs at least one size");
        self.sizes = Size::ALL.split_at(largest as usize + 1).0.split_at(smallest as usize).1;
        self
    }
}
