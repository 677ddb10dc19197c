//! The ways in which a problem's cases can be made smaller.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use crate::input::WordField;

/// The edits that shrinking may try, declared in [`Problem::shrink`](crate::Problem::shrink).
///
/// An edit need not be careful. The engine picks the ranges, coarse before fine, and keeps a result
/// only if it is smaller, is exact input, and fails in the same way; an edit that panics is skipped.
///
/// ```
/// use twincheck::Edits;
///
/// struct Knapsack {
///     capacity: u32,
///     weights: Vec<u32>,
/// }
///
/// fn shrink(edits: &mut Edits<Knapsack>) {
///     edits.list(|case| &mut case.weights);
///     edits.integers(1, |case| case.weights.iter_mut().chain([&mut case.capacity]).collect());
/// }
/// ```
pub struct Edits<C>(pub(super) Vec<TypedEdit<C>>);

/// A change to any range of some `len` things.
pub(super) struct TypedEdit<C> {
    pub(super) phase: Phase,
    pub(super) len: Box<dyn Fn(&mut C) -> usize>,
    pub(super) apply: Apply<C>,
}

type Apply<C> = Box<dyn Fn(&mut C, Range<usize>)>;

/// An edit's position among those of its problem.
pub(crate) type EditId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    /// Removes fields. These edits run until none applies.
    Cut,
    /// Makes fields plainer. These edits run for a few rounds.
    Polish,
    /// Tries something at random, once the others have nothing left. Each thing is one try.
    Mutate,
}

/// Byte order, but with lower-case letters first and then the `.` of an open grid: a name reads
/// better as `a` than as `0`.
pub(crate) fn plainness(byte: u8) -> (bool, bool, u8) {
    (!byte.is_ascii_lowercase(), byte != b'.', byte)
}

/// Each takes a value and its target to a plainer value, boldest first.
pub(crate) const LOWERINGS: [fn(i128, i128) -> i128; 6] = [
    |_, target| target,
    |value, target| target + (value - target).signum(),
    |value, target| target + (value - target) / 10,
    |value, target| target + (value - target) / 2,
    |value, _| rounder(value),
    |value, target| value - (value - target).signum(),
];

/// The next value toward zero that has one significant digit: 8043 gives 8000, which gives 7000.
pub(crate) fn rounder(value: i128) -> i128 {
    let below = (value.abs() - 1).max(1);
    value.signum() * (below - below % 10_i128.pow(below.ilog10()))
}

impl<C: 'static> Edits<C> {
    /// Removes items from a list.
    pub fn list<T: 'static>(&mut self, items: fn(&mut C) -> &mut Vec<T>) {
        let remove = move |case: &mut C, range| drop(items(case).drain(range));
        self.add(Phase::Cut, move |case| items(case).len(), remove);
    }

    /// Removes a range of the `len` things that `remove` knows. Use it when other parts of the case
    /// must follow: taking out a vertex renumbers the edges.
    pub fn cut(&mut self, len: fn(&C) -> usize, remove: fn(&mut C, Range<usize>)) {
        self.add(Phase::Cut, move |case| len(case), remove);
    }

    /// Makes a range of the `len` things that `simplify` knows plainer, without removing them.
    pub fn simplify(&mut self, len: fn(&C) -> usize, simplify: fn(&mut C, Range<usize>)) {
        self.add(Phase::Polish, move |case| len(case), simplify);
    }

    /// Moves integers toward `target`: alone, and all equal ones together, which keeps ties.
    pub fn integers<T>(&mut self, target: T, values: fn(&mut C) -> Vec<&mut T>)
    where
        T: TryFrom<i128> + TryInto<i128> + Ord + Copy + 'static,
    {
        for lowering in LOWERINGS {
            let lower = move |value: T| {
                let (value, target) = (value.try_into().ok()?, target.try_into().ok()?);
                T::try_from(lowering(value, target)).ok()
            };
            self.replace(values, move |_, &value| lower(value));
        }
    }

    /// Renames words of `field` to short ones, keeping equal words equal, and cuts letters off them.
    pub fn words(&mut self, field: &WordField, words: fn(&mut C) -> Vec<&mut String>) {
        let mut letters = field.letters().to_vec();
        if letters.iter().any(u8::is_ascii_lowercase) {
            letters.retain(u8::is_ascii_lowercase);
        }
        let letters: Rc<[u8]> = letters.into();
        let in_reading_order = Rc::clone(&letters);
        self.add(
            Phase::Polish,
            |_| 1,
            move |case, _| {
                let (mut words, mut ranks) = (words(case), BTreeMap::new());
                for word in &words {
                    let next = ranks.len();
                    ranks.entry(word.to_string()).or_insert(next);
                }
                for word in &mut words {
                    **word = nth_word(&in_reading_order, ranks[*word], ranks.len());
                }
            },
        );
        for letters in [letters, field.letters().into()] {
            self.replace(words, move |(rank, of), _| Some(nth_word(&letters, rank, of)));
        }
        self.replace(words, |_, word| Some(word.get(..word.len().div_ceil(2))?.to_owned()));
        self.replace(words, |_, word| Some(word.get(..word.len().checked_sub(1)?)?.to_owned()));
        self.replace(words, |_, word| Some(word.get(1..)?.to_owned()));
    }

    /// Two edits that put `plainer((rank, distinct values), value)` in a value's place: one for all
    /// copies of the value, and one for a single copy.
    fn replace<T: Ord + Clone + 'static>(
        &mut self,
        values: fn(&mut C) -> Vec<&mut T>,
        plainer: impl Fn((usize, usize), &T) -> Option<T> + Clone + 'static,
    ) {
        let distinct = move |case: &mut C| -> BTreeSet<T> {
            values(case).into_iter().map(|value| value.clone()).collect()
        };
        let replacements = move |case: &mut C, ranks: Range<usize>| -> BTreeMap<T, T> {
            let distinct = distinct(case);
            let of = distinct.len();
            (distinct.into_iter().enumerate())
                .filter(|(rank, _)| ranks.contains(rank))
                .filter_map(|(rank, old)| plainer((rank, of), &old).map(|new| (old, new)))
                .collect()
        };
        let substitute = move |case: &mut C, ranks: Range<usize>, places: Range<usize>| {
            let replacements = replacements(case, ranks);
            for value in values(case).into_iter().take(places.end).skip(places.start) {
                if let Some(new) = replacements.get(value) {
                    value.clone_from(new);
                }
            }
        };
        let everywhere = substitute.clone();
        self.add(
            Phase::Polish,
            move |case| distinct(case).len(),
            move |case, ranks| everywhere(case, ranks, 0..usize::MAX),
        );
        self.add(
            Phase::Polish,
            move |case| values(case).len(),
            move |case, places| substitute(case, 0..usize::MAX, places),
        );
    }

    fn add(
        &mut self,
        phase: Phase,
        len: impl Fn(&mut C) -> usize + 'static,
        apply: impl Fn(&mut C, Range<usize>) + 'static,
    ) {
        self.0.push(TypedEdit { phase, len: Box::new(len), apply: Box::new(apply) });
    }
}

/// Word `rank` of `count` words that are equally short and in byte order.
fn nth_word(letters: &[u8], mut rank: usize, count: usize) -> String {
    let base = letters.len().max(2);
    let mut word = vec![0; (count - 1).max(1).ilog(base) as usize + 1];
    for letter in word.iter_mut().rev() {
        *letter = letters[rank % letters.len()];
        rank /= base;
    }
    word.into_iter().map(char::from).collect()
}

impl<C> fmt::Debug for Edits<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Edits").field("len", &self.0.len()).finish()
    }
}
