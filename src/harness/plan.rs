//! The stream of cases: the examples, then sweeps over every shape from tiny to max.
//!
//! A case depends only on the seed, the count and its index, so any number of jobs can share a plan.

use std::fmt;

use crate::problem::{Error, Gen, Handle, Recipe, Size, position_of};

/// How many cases of each shape a whole sweep has at a size. Small ones are cheap, and nearly shrunk.
fn cases_per_shape(size: Size) -> usize {
    match size {
        Size::Tiny => 100,
        Size::Small => 50,
        Size::Medium => 14,
        Size::Large | Size::Max => 2,
    }
}

/// One case in this many is set aside, so that a thin sweep still reaches every size.
const GUARANTEE: usize = 4;

/// A problem with few shapes still gets this many generated cases in a brief plan.
const BRIEFEST: usize = 250;

/// Where a case comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// Counted from 0.
    Example(usize),
    Generated(Recipe<'static>),
}

#[derive(Debug)]
pub(crate) struct Plan {
    seed: u64,
    len: usize,
    examples: usize,
    /// Each size that some shape comes in, smallest first, with those shapes.
    tiers: Vec<(Size, Vec<&'static str>)>,
}

impl Plan {
    /// The examples and one whole sweep up to `max_size`.
    pub(crate) fn new(problem: Handle, seed: u64, max_size: Size) -> Result<Self, Error> {
        let shapes = problem.shapes();
        let tier = |&size| {
            let fitting = shapes.iter().filter(|(_, sizes)| sizes.contains(&size));
            (size, fitting.map(|&(name, _)| name).collect::<Vec<_>>())
        };
        let tiers: Vec<_> = (Size::ALL.iter().map(tier))
            .filter(|(size, shapes)| *size <= max_size && !shapes.is_empty())
            .collect();
        if tiers.is_empty() {
            return Err(no_such_size(problem, max_size));
        }
        let mut plan =
            Self { seed, len: 0, examples: problem.generators().examples().len(), tiers };
        plan.len = plan.examples + plan.sweep_len();
        Ok(plan)
    }

    /// The same plan with `len` cases in all: a thinner sweep, or several.
    pub(crate) fn with_len(self, len: usize) -> Self {
        Self { len, ..self }
    }

    /// The same plan with few cases, but enough to give every shape every size.
    pub(crate) fn brief(self) -> Self {
        let most_shapes = self.tiers.iter().map(|(_, shapes)| shapes.len()).max().unwrap_or(0);
        let len = self.examples + (most_shapes * GUARANTEE * self.tiers.len()).max(BRIEFEST);
        self.with_len(len)
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    fn sweep_len(&self) -> usize {
        self.tiers.iter().map(|(size, shapes)| shapes.len() * cases_per_shape(*size)).sum()
    }

    pub(crate) fn origin(&self, index: usize) -> Origin {
        let Some(generated) = index.checked_sub(self.examples) else {
            return Origin::Example(index);
        };
        let whole = self.sweep_len();
        let position = generated % whole;
        let sweep_len = whole.min(self.len - index + position);
        let seed = self.seed.wrapping_mul(1_000_003).wrapping_add(index as u64);

        // Larger sizes take their share from the end, and the smallest takes what is left.
        let set_aside = sweep_len.div_ceil(GUARANTEE * self.tiers.len());
        let mut start = sweep_len;
        let (size, shapes) = (self.tiers[1..].iter().rev())
            .find(|(size, shapes)| {
                let share = shapes.len() * cases_per_shape(*size) * sweep_len / whole;
                start = start.saturating_sub(share.max(set_aside.min(shapes.len()))).max(1);
                position >= start
            })
            .unwrap_or(&self.tiers[0]);
        let shape = shapes[(index + (self.seed % shapes.len() as u64) as usize) % shapes.len()];
        Origin::Generated(Recipe { shape, size: *size, seed })
    }
}

fn no_such_size(problem: Handle, size: Size) -> Error {
    Error::UnknownName(format!("no shape of `{}` comes in size `{size}`", problem.id()))
}

/// A recipe with `seed`, whose shape and size are drawn as the stream mixes them unless given.
pub(crate) fn complete_recipe(
    problem: Handle,
    shape: Option<&str>,
    size: Option<Size>,
    seed: u64,
) -> Result<Recipe<'_>, Error> {
    let mut shapes = problem.shapes();
    if let Some(shape) = shape {
        if let Some(size) = size {
            return Ok(Recipe { shape, size, seed });
        }
        shapes = vec![shapes[position_of("shape", shape, shapes.iter().map(|&(name, _)| name))?]];
    }
    let recipes: Vec<Recipe<'_>> = (shapes.iter())
        .flat_map(|&(shape, sizes)| sizes.iter().map(move |&size| Recipe { shape, size, seed }))
        .filter(|recipe| size.is_none_or(|size| size == recipe.size))
        .flat_map(|recipe| std::iter::repeat_n(recipe, cases_per_shape(recipe.size)))
        .collect();
    match size {
        Some(size) if recipes.is_empty() => Err(no_such_size(problem, size)),
        // Another seed, so that the choice says nothing about the case's first draws.
        _ => Ok(*Gen::new(Size::Tiny, !seed, &[]).pick(&recipes)),
    }
}

impl Origin {
    pub(crate) fn size(self) -> Option<Size> {
        match self {
            Self::Example(_) => None,
            Self::Generated(recipe) => Some(recipe.size),
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Example(position) => write!(out, "example {}", position + 1),
            Self::Generated(recipe) => write!(out, "`gen {recipe}`"),
        }
    }
}
