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
    pub(super) label: ShapeLabel,
    pub(super) draw: fn(&mut Gen) -> C,
}

/// All about a shape but its generator.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ShapeLabel {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) sizes: &'static [Size],
    /// Its share of a search, up to medium size and beyond it.
    pub(crate) turns: [usize; 2],
    pub(crate) maker: Maker,
}

/// What makes a shape's cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Maker {
    /// The statement's rules, or a validator's.
    Rules,
    /// Rules that were learned and that nothing confirms, so a case may be outside the statement.
    Guesswork,
    /// A user's program, which pays no heed to the size that is asked for.
    Generator,
}

impl<C> Shape<C> {
    /// A shape for every size. `about` says in a few words what it tests.
    pub const fn new(name: &'static str, about: &'static str, draw: fn(&mut Gen) -> C) -> Self {
        let label =
            ShapeLabel { name, about, sizes: Size::ALL, turns: [1, 1], maker: Maker::Rules };
        Self { label, draw }
    }

    /// Limits the shape to the sizes at which it bites.
    ///
    /// # Panics
    /// If `smallest` is above `largest`. In a `const`, that is at compile time.
    #[must_use]
    pub const fn sizes(mut self, smallest: Size, largest: Size) -> Self {
        assert!(smallest as usize <= largest as usize, "a shape needs at least one size");
        self.label.sizes = Size::ALL.split_at(largest as usize + 1).0.split_at(smallest as usize).1;
        self
    }
}
