//! The stream of cases: the examples, some of the smallest cases, and then all sizes interleaved.
//!
//! Where a case comes from depends only on the seed, the count and its index, so any number of jobs can
//! share a plan.

use std::sync::Arc;
use std::time::Duration;

use super::corpus::horizon;
use crate::problem::{AnyProblem, Error, Gen, Recipe, Size, Turns};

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
const RESERVED_EVERY: usize = 4;

/// A problem with few shapes still gets this many generated cases in a brief plan.
const BRIEFEST: usize = 250;

/// One case in so many comes from the corpus.
const MUTATED_EVERY: usize = 3;

/// More inputs than this are not tried in a second, so a longer list would not be finished.
const MOST_INPUTS_A_SECOND: f64 = 4_000.0;

/// The seed of a run that must repeat, unless another is given.
pub(crate) const FIXED_SEED: u64 = 1;

/// Where a case comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// Counted from 0.
    Example(usize),
    Generated(Recipe),
    /// From the corpus, with the recipe's size and seed. Where that gives nothing, it is the recipe's.
    Mutated(Recipe),
    /// Its position in the list of all inputs.
    Listed(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    seed: u64,
    /// How many cases a complete search has.
    len: usize,
    /// More follow those, for as long as there is time.
    is_endless: bool,
    max_size: Size,
    examples: usize,
    /// For each size that some shape comes in, smallest first; then those of the rotating shapes.
    tiers: Vec<Tier>,
    /// The tier of each case of one sweep, and its place in that. A longer plan repeats it with new seeds.
    sweep: Vec<(usize, usize)>,
    /// Every input, where there are few. They alternate with drawn ones, which are likelier to fail.
    listing: Option<Arc<[String]>>,
}

#[derive(Clone, Debug)]
struct Tier {
    size: Size,
    /// Each shape as often as it has turns, spread out.
    turns: Vec<usize>,
    shapes: usize,
    is_rotating: bool,
    /// Some of its turns go to the corpus.
    has_mutations: bool,
    /// How many cases a whole sweep has, and how many this plan's has.
    cases: usize,
    taken: usize,
}

impl Tier {
    /// The weighted shapes of a size, if it has any.
    fn weighted(problem: &AnyProblem, size: Size) -> Option<Self> {
        let weighted =
            (problem.shapes.iter().zip(0..)).filter_map(|(it, position)| match it.turns {
                Turns::Weighted(weights) => {
                    Some((it, position, weights[usize::from(size >= Size::Large)]))
                }
                Turns::Rotating(_) => None,
            });
        let all = weighted.clone().count();
        let fitting: Vec<_> = weighted.filter(|it| it.0.sizes.contains(&size)).collect();
        let turns: Vec<_> = (0..fitting.iter().map(|it| it.2).max()?)
            .flat_map(|round| fitting.iter().filter(move |it| it.2 > round).map(|it| it.1))
            .collect();
        // Large cases are so few that each turn needs its own.
        let fewest = if size >= Size::Large { turns.len() } else { 0 };
        let share = fitting.len() * FEWEST_SHAPES.max(all) / all;
        let cases = share.max(fewest) * cases_per_shape(size);
        let has_mutations = problem.space.is_some() && problem.twins().count() > 0;
        Some(Self {
            size,
            turns,
            shapes: fitting.len(),
            is_rotating: false,
            has_mutations,
            cases,
            taken: 0,
        })
    }

    fn rotating(problem: &AnyProblem, size: Size) -> impl Iterator<Item = Self> {
        (problem.shapes.iter().zip(0..)).filter_map(move |(shape, position)| {
            let Turns::Rotating(cases) = shape.turns else { return None };
            let (cases, turns) = (cases[size as usize], vec![position]);
            (cases > 0).then_some(Self {
                size,
                turns,
                shapes: 1,
                is_rotating: true,
                has_mutations: false,
                cases,
                taken: 0,
            })
        })
    }
}

impl Plan {
    /// The examples and one whole sweep up to `max_size`.
    pub(crate) fn new(problem: &AnyProblem, seed: u64, max_size: Size) -> Result<Self, Error> {
        let sizes = || Size::ALL.iter().copied().filter(|&size| size <= max_size);
        let weighted = sizes().filter_map(|size| Tier::weighted(problem, size));
        let tiers: Vec<Tier> =
            weighted.chain(sizes().flat_map(|size| Tier::rotating(problem, size))).collect();
        if tiers.is_empty() && !problem.shapes.is_empty() {
            return Err(no_such_size(problem, max_size));
        }
        let examples = problem.examples.len();
        let len = examples + tiers.iter().map(|tier| tier.cases).sum::<usize>();
        let (is_endless, sweep, listing) = Default::default();
        Ok(Self { seed, len, is_endless, max_size, examples, tiers, sweep, listing }.with_len(len))
    }

    /// The same plan with `len` cases in all: a thinner sweep, or several.
    pub(crate) fn with_len(mut self, len: usize) -> Self {
        let whole: usize = self.tiers.iter().map(|tier| tier.cases).sum();
        let len = if whole == 0 { len.min(self.examples) } else { len };
        let mut left = whole.min(len.saturating_sub(self.examples));
        let (sweep_len, set_aside) =
            (left, left.div_ceil(RESERVED_EVERY * self.tiers.len().max(1)));
        let mut timed = Vec::new();
        // Larger sizes take their share first, and the smallest takes what is left.
        for (position, tier) in self.tiers.iter_mut().enumerate().rev() {
            let share = (tier.cases * sweep_len / whole).max(set_aside.min(tier.shapes));
            let count = if position == 0 { left } else { share.min(left.saturating_sub(1)) };
            left -= count;
            tier.taken = count;
            let time = |at| at as f64 / count as f64 + delay(tier.size);
            timed.extend((0..count).map(|at| (time(at), (position, at))));
        }
        timed.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self { len, sweep: timed.into_iter().map(|it| it.1).collect(), ..self }
    }

    /// The same plan, going on for all of a budget unless every input can be tried in that.
    pub(crate) fn lasting(self, problem: &AnyProblem, budget: Duration) -> Self {
        let most = self.len.max((budget.as_secs_f64() * MOST_INPUTS_A_SECOND) as usize);
        Self { is_endless: !self.sweep.is_empty(), ..self }.listing_up_to(problem, most)
    }

    /// The same plan, or one that tries every input if there are no more of those than it has cases.
    pub(crate) fn or_all_inputs(self, problem: &AnyProblem) -> Self {
        let most = self.len.saturating_sub(self.examples);
        self.listing_up_to(problem, most)
    }

    fn listing_up_to(self, problem: &AnyProblem, most: usize) -> Self {
        let space = problem.space.as_ref().filter(|_| self.max_size == Size::Max);
        let Some(mut inputs) = space.and_then(|space| space.all_inputs(most)) else { return self };
        // A search that runs out of time should have left out no one part of them.
        Gen::new(Size::Tiny, self.seed, &[]).shuffle(&mut inputs);
        let (examples, count) = (self.examples, inputs.len());
        let (len, listing) = (examples + 2 * count, Some(inputs.into()));
        Self { len, is_endless: false, listing, ..self.with_len(examples + count) }
    }

    /// The same plan with few cases, but enough to give every shape every size.
    pub(crate) fn brief(self) -> Self {
        let most_shapes = self.tiers.iter().map(|tier| tier.shapes).max().unwrap_or(0);
        let len = self.examples + (most_shapes * RESERVED_EVERY * self.tiers.len()).max(BRIEFEST);
        self.with_len(len)
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// No case has this number or a higher one.
    pub(crate) fn end(&self) -> usize {
        if self.is_endless { usize::MAX } else { self.len }
    }

    /// The seed for a climb toward slow inputs, unless none may be at the limits, or all are listed.
    pub(crate) fn seed_for_climb(&self) -> Option<u64> {
        (self.max_size == Size::Max && self.listing.is_none()).then_some(self.seed)
    }

    pub(crate) fn listing(&self) -> Option<&[String]> {
        self.listing.as_deref()
    }

    /// The first case of each size, by its number.
    pub(crate) fn first_of_each_size(&self) -> Vec<(Size, usize)> {
        let first = |&size: &Size| {
            let at = self.sweep.iter().position(|&(tier, _)| self.tiers[tier].size == size)?;
            Some((size, self.examples + at * self.spacing()))
        };
        Size::ALL.iter().filter_map(first).collect()
    }

    /// How far apart the drawn cases are.
    fn spacing(&self) -> usize {
        1 + usize::from(self.listing.is_some())
    }

    pub(crate) fn origin(&self, index: usize) -> Origin {
        let Some(generated) = index.checked_sub(self.examples) else {
            return Origin::Example(index);
        };
        let (drawn, is_listed) = (generated / self.spacing(), generated % self.spacing() == 1);
        if is_listed {
            return Origin::Listed(drawn);
        }
        let (tier, at) = self.sweep[drawn % self.sweep.len()];
        let tier = &self.tiers[tier];
        let turn = drawn / self.sweep.len() * tier.taken + at;
        let first = (self.seed % tier.turns.len() as u64) as usize;
        let seed = match tier.is_rotating {
            // A round number, so that the rotation starts at its beginning.
            true => self.seed % 1_000_000_000_000 * 1_000_000 + turn as u64,
            false => self.seed.wrapping_mul(1_000_003).wrapping_add(index as u64),
        };
        let shape = tier.turns[(first + turn) % tier.turns.len()];
        let (recipe, pass) = (Recipe { shape, size: tier.size, seed }, turn / tier.turns.len());
        // After each shape has had one turn, every third turn goes to a mutation.
        let gives_way = pass > 0 && (pass + turn % tier.turns.len()).is_multiple_of(MUTATED_EVERY);
        if tier.has_mutations && gives_way && horizon(index) > 0 {
            Origin::Mutated(recipe)
        } else {
            Origin::Generated(recipe)
        }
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
            Self::Generated(recipe) | Self::Mutated(recipe) => Some(recipe.size),
            Self::Listed(_) => Some(Size::Tiny),
        }
    }

    /// Its recipe, if a user's generator makes it.
    pub(crate) fn of_generator(self, problem: &AnyProblem) -> Option<Recipe> {
        let Self::Generated(recipe) = self else { return None };
        problem.shapes[recipe.shape].is_generator.then_some(recipe)
    }

    /// Whether its case joins the corpus. A larger one may take long, and others would wait for it.
    pub(super) fn joins_corpus(self) -> bool {
        self.size() <= Some(Size::Small)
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
            Self::Mutated(_) => "a variation on an earlier case".to_owned(),
            Self::Listed(_) => "the list of all inputs".to_owned(),
        }
    }
}
