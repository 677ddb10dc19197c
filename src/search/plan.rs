//! The stream of cases: the examples, some of the smallest cases, and then all sizes interleaved.
//!
//! A case depends only on the seed, the count and its index, so any number of jobs can share a plan.

use crate::problem::{AnyProblem, AnyShape, Error, Gen, Recipe, Size};

/// How many cases of each shape a whole sweep has at a size. Small ones are cheap, and nearly shrunk.
fn cases_per_shape(size: Size) -> usize {
    match size {
        Size::Tiny => 100,
        Size::Small => 50,
        Size::Medium => 14,
        Size::Large | Size::Max => 2,
    }
}

/// How far into a sweep, as a share of it, a size's first case comes. Below 0 is a head start.
fn delay(size: Size) -> f64 {
    match size {
        Size::Tiny => -0.1,
        Size::Small => -0.04,
        Size::Medium => 0.0,
        Size::Large => 0.02,
        Size::Max => 0.03,
    }
}

/// A problem with few shapes gets as many cases of a size as one with this many.
const FEWEST_SHAPES: usize = 14;

/// One case in this many is set aside, so that a thin sweep still reaches every size.
const GUARANTEE: usize = 4;

/// A problem with few shapes still gets this many generated cases in a brief plan.
const BRIEFEST: usize = 250;

/// The seed of a run that must repeat, unless another is given.
pub(crate) const FIXED_SEED: u64 = 1;

/// Where a case comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// Counted from 0.
    Example(usize),
    Generated(Recipe),
}

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    seed: u64,
    len: usize,
    examples: usize,
    /// Each size that some shape comes in, smallest first.
    tiers: Vec<Tier>,
    /// The size and shape of each case of one sweep, which a longer plan repeats with new seeds.
    sweep: Vec<(Size, usize)>,
}

#[derive(Clone, Debug)]
struct Tier {
    size: Size,
    /// Each shape as often as it has turns, spread out.
    turns: Vec<usize>,
    shapes: usize,
    /// How many cases a whole sweep has.
    cases: usize,
}

impl Plan {
    /// The examples and one whole sweep up to `max_size`.
    pub(crate) fn new(problem: &AnyProblem, seed: u64, max_size: Size) -> Result<Self, Error> {
        let shapes = &problem.shapes;
        let tier = |&size: &Size| {
            let fitting: Vec<_> = shapes
                .iter()
                .zip(0..)
                .filter(|(it, _)| size <= max_size && it.sizes.contains(&size))
                .collect();
            let turns_of = |shape: &AnyShape| shape.turns[usize::from(size >= Size::Large)];
            let rounds = 0..fitting.iter().map(|(shape, _)| turns_of(shape)).max()?;
            let turns: Vec<_> = rounds
                .flat_map(|round| fitting.iter().filter(move |(it, _)| turns_of(it) > round))
                .map(|&(_, position)| position)
                .collect();
            // Large cases are so few that each turn needs its own.
            let fewest = if size >= Size::Large { turns.len() } else { 0 };
            let share = fitting.len() * FEWEST_SHAPES.max(shapes.len()) / shapes.len();
            let cases = share.max(fewest) * cases_per_shape(size);
            Some(Tier { size, turns, shapes: fitting.len(), cases })
        };
        let tiers: Vec<Tier> = Size::ALL.iter().filter_map(tier).collect();
        if tiers.is_empty() && !shapes.is_empty() {
            return Err(no_such_size(problem, max_size));
        }
        let examples = problem.examples.len();
        let len = examples + tiers.iter().map(|tier| tier.cases).sum::<usize>();
        Ok(Self { seed, len, examples, tiers, sweep: Vec::new() }.with_len(len))
    }

    /// The same plan with `len` cases in all: a thinner sweep, or several.
    pub(crate) fn with_len(self, len: usize) -> Self {
        let whole: usize = self.tiers.iter().map(|tier| tier.cases).sum();
        let len = if whole == 0 { len.min(self.examples) } else { len };
        let mut left = whole.min(len.saturating_sub(self.examples));
        let (sweep_len, set_aside) = (left, left.div_ceil(GUARANTEE * self.tiers.len().max(1)));
        let mut timed = Vec::new();
        // Larger sizes take their share first, and the smallest takes what is left.
        for (position, tier) in self.tiers.iter().enumerate().rev() {
            let share = (tier.cases * sweep_len / whole).max(set_aside.min(tier.shapes));
            let count = if position == 0 { left } else { share.min(left.saturating_sub(1)) };
            left -= count;
            let first = (self.seed % tier.turns.len() as u64) as usize;
            let shapes = tier.turns.iter().cycle().skip(first).take(count).enumerate();
            timed.extend(shapes.map(|(at, &shape)| {
                (at as f64 / count as f64 + delay(tier.size), tier.size, shape)
            }));
        }
        timed.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self {
            len,
            sweep: timed.into_iter().map(|(_, size, shape)| (size, shape)).collect(),
            ..self
        }
    }

    /// The same plan with few cases, but enough to give every shape every size.
    pub(crate) fn brief(self) -> Self {
        let most_shapes = self.tiers.iter().map(|tier| tier.shapes).max().unwrap_or(0);
        let len = self.examples + (most_shapes * GUARANTEE * self.tiers.len()).max(BRIEFEST);
        self.with_len(len)
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// The first case of each size, by its number.
    pub(crate) fn first_of_each_size(&self) -> Vec<(Size, usize)> {
        let first = |&size: &Size| {
            Some((size, self.examples + self.sweep.iter().position(|it| it.0 == size)?))
        };
        Size::ALL.iter().filter_map(first).collect()
    }

    pub(crate) fn origin(&self, index: usize) -> Origin {
        let Some(generated) = index.checked_sub(self.examples) else {
            return Origin::Example(index);
        };
        let (size, shape) = self.sweep[generated % self.sweep.len()];
        Origin::Generated(Recipe {
            shape,
            size,
            seed: self.seed.wrapping_mul(1_000_003).wrapping_add(index as u64),
        })
    }
}

fn no_such_size(problem: &AnyProblem, size: Size) -> Error {
    Error::UnknownName(format!("no shape of `{}` comes in size `{size}`", problem.id))
}

/// A recipe with `seed`, whose shape and size are drawn as the stream mixes them unless given.
pub(crate) fn complete_recipe(
    problem: &AnyProblem,
    shape: Option<&str>,
    size: Option<Size>,
    seed: u64,
) -> Result<Recipe, Error> {
    if let Some((shape, size)) = shape.zip(size) {
        return problem.recipe(shape, size, seed);
    }
    let chosen = shape.map(|name| problem.find_shape(name)).transpose()?;
    let recipes: Vec<Recipe> = (problem.shapes.iter().zip(0..))
        .filter(|&(_, shape)| chosen.is_none_or(|chosen| chosen == shape))
        .flat_map(|(it, shape)| it.sizes.iter().map(move |&size| Recipe { shape, size, seed }))
        .filter(|recipe| size.is_none_or(|size| size == recipe.size))
        .flat_map(|recipe| std::iter::repeat_n(recipe, cases_per_shape(recipe.size)))
        .collect();
    if recipes.is_empty() {
        return Err(no_such_size(problem, size.unwrap_or(Size::Tiny)));
    }
    // Another seed, so that the choice says nothing about the case's first draws.
    Ok(*Gen::new(Size::Tiny, !seed, &[]).pick(&recipes))
}

impl Origin {
    pub(crate) fn size(self) -> Option<Size> {
        match self {
            Self::Example(..) => None,
            Self::Generated(recipe) => Some(recipe.size),
        }
    }

    /// Its recipe, if a user's generator makes it.
    pub(crate) fn of_generator(self, problem: &AnyProblem) -> Option<Recipe> {
        let Self::Generated(recipe) = self else { return None };
        problem.shapes[recipe.shape].is_generator.then_some(recipe)
    }

    /// Whether nothing can vouch for its case.
    pub(crate) fn is_guessed(self, problem: &AnyProblem) -> bool {
        !problem.knows_validity() && self.size().is_some() && self.of_generator(problem).is_none()
    }

    /// In words that let the user make the case again.
    pub(crate) fn describe(self, problem: &AnyProblem) -> String {
        match self {
            Self::Example(position) => match &problem.examples[position].name {
                Some(name) => format!("example {}", crate::input::visible(name)),
                None => format!("example {}", position + 1),
            },
            Self::Generated(recipe) => format!("`gen {}`", problem.gen_flags(recipe)),
        }
    }
}
