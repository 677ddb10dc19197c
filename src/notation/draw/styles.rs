//! The styles that a sampler picks from, for each field's numbers or words.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Style {
    pub(super) spread: Spread,
    pub(super) pattern: Pattern,
    /// A decimal is a multiple of ten to minus this.
    pub(super) fineness: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spread {
    /// Within so much of the legal value nearest 0.
    Small(i128),
    Uniform,
    /// Every number of digits is as likely as another.
    Logarithmic,
    /// At or next to a bound, or 0.
    Ends,
    /// Within so much of the upper bound, or of the lower.
    Top(i128),
    Bottom(i128),
    /// A power of two or ten, a square or a triangular number, or one off from it.
    Round,
    /// A member of a family such as the primes, or one off from it.
    Special,
    /// An earlier value, one off from it, a multiple, or the sum or product of some.
    Echo,
    /// The same, from the constants in the programs' sources.
    Dictionary,
}

impl Style {
    pub(super) const PLAIN: Self =
        Self { spread: Spread::Small(0), pattern: Pattern::Free, fineness: 0 };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pattern {
    Free,
    /// Of so few distinct values.
    Few(usize),
    /// All equal but one.
    Outlier,
    Sorted,
    Reversed,
    NearlySorted,
    Periodic,
    Runs,
    Mountain,
    Zigzag,
    /// Consecutive, or each a multiple of the first.
    Steps,
    Multiples,
    /// Near a bound or 0 by turns, alike in every field: points far apart, yet nearly in line.
    Clusters,
}

/// How a field's words look throughout one test.
#[derive(Clone, Debug)]
pub(super) struct WordStyle {
    pub(super) pattern: WordPattern,
    /// The letters that it uses, the commonest first.
    pub(super) letters: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WordPattern {
    Random,
    /// The first letter, but for so many percent of others: an open grid, or a walled one.
    Sparse(u32),
    /// The first letter, but for one other at this percentage of the way.
    Flawed(usize),
    /// The Fibonacci word, which has the most borders that are no powers.
    Fibonacci,
    Runs,
    Periodic,
    Palindrome,
    Sorted,
    /// The Thue–Morse word, with its start flipped in every other word.
    ThueMorse,
    /// As brackets that match.
    Balanced,
    /// An earlier word with a small change, or a part of one.
    Copy,
    /// The word before it, but for its last letter or the case of one.
    Twin,
    /// Literals from the description and the programs' sources.
    Dictionary,
    /// The digits of a special number, or of one from the programs' sources.
    Number,
    /// One corridor that winds through a whole grid, or a wall around it.
    Maze,
    Border,
}
