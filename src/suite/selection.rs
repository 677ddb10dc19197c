//! Picks a few of many cases, each as unlike the earlier picks as can be.
//!
//! A case has features: its shape, the kinds of its answer, and its categories, alone and paired with
//! the answer. Each pick is the case whose features have been picked least at its size.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Mutex;
use std::time::Duration;

use crate::lock::lock;
use crate::monitor::Monitor;
use crate::problem::{Fingerprint, Size, Stop};
use crate::search::{AnswerKind, Cases, Origin, Outline, survey};

/// What a feature that is new to its size is worth. The categories share their weight.
const SHAPE: f64 = 1.0;
const ANSWER: f64 = 2.0;
const CATEGORIES: f64 = 4.0;
const CATEGORIES_WITH_ANSWER: f64 = 2.0;
/// One more value, where there are many, only tells that the case is no near copy of another.
const ONE_OF_MANY_VALUES: f64 = 0.3;
/// How much of its worth a feature keeps with each pick that has it.
const DECAY: f64 = 0.35;

/// A size's share of the picks. Corner cases are tiny, and overflows and slowness need the limits.
fn share(size: Size) -> f64 {
    match size {
        Size::Tiny | Size::Small => 4.0,
        Size::Medium => 2.5,
        Size::Large => 1.0,
        Size::Max => 5.0,
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Feature {
    /// `None` for a variation.
    Shape(Option<usize>),
    Outline(Outline),
    Value(Fingerprint),
    Category {
        position: usize,
        category: u8,
        with: Option<Outline>,
    },
}

/// What the survey keeps of an input.
struct Surveyed {
    index: usize,
    answer_kinds: Vec<AnswerKind>,
    categories: Vec<u8>,
    bytes: usize,
}

struct Candidate {
    index: usize,
    shape: Option<usize>,
    features: Vec<(Feature, f64)>,
    /// What the worth of its features is multiplied by.
    scale: f64,
}

#[derive(Default)]
struct Pool {
    candidates: Vec<Candidate>,
    picks: usize,
    covered: HashMap<Feature, i32>,
}

/// The numbers of the plan's generated cases that have an answer, the most wanted first.
pub(crate) struct Selection {
    pools: BTreeMap<Size, Pool>,
    /// The shapes that have not yet had a pick at their largest size, the next one last.
    shapes: Vec<(usize, Size)>,
}

impl Selection {
    /// `wanted` is about how many picks will be taken.
    pub(crate) fn new(
        cases: &Cases<'_>,
        wanted: usize,
        (jobs, most_time): (usize, Duration),
        monitor: &dyn Monitor,
    ) -> Result<Self, Stop> {
        let inputs = Mutex::new(HashMap::<Fingerprint, Surveyed>::new());
        survey(cases, jobs, most_time, monitor, &|index, case, answer| match answer {
            Some(_) if !cases.problem().is_certain(case) => {}
            Some(answer) => {
                let (answer_kinds, categories) =
                    (AnswerKind::of_lines(&answer.text), case.structure().categories());
                lock(&inputs).insert(
                    case.fingerprint(),
                    Surveyed { index, answer_kinds, categories, bytes: case.bytes().len() },
                );
            }
            None => {
                lock(&inputs)
                    .entry(case.fingerprint())
                    .and_modify(|it| it.index = it.index.min(index));
            }
        })?;
        let inputs = lock(&inputs);
        let mut values = HashMap::<Outline, HashSet<Fingerprint>>::new();
        for kind in inputs.values().flat_map(|it| &it.answer_kinds) {
            values.entry(kind.outline).or_default().insert(kind.value);
        }

        let (mut pools, mut largest) = (BTreeMap::<Size, Pool>::new(), BTreeMap::new());
        for input in inputs.values() {
            let origin = cases.plan.origin(input.index);
            let Some(size) = origin.size() else { continue };
            let shape =
                if let Origin::Generated(recipe) = origin { Some(recipe.shape) } else { None };
            if let Some(shape) = shape {
                largest.entry(shape).and_modify(|it| *it = size.max(*it)).or_insert(size);
            }
            let features = input.features(shape, |it| values[&it].len() <= Outline::FEW_VALUES);
            // A case that came out short has rare features, but tests nothing that a large one is for.
            let scale = if size >= Size::Large { (input.bytes as f64).ln_1p() } else { 1.0 };
            let candidate = Candidate { index: input.index, shape, features, scale };
            pools.entry(size).or_default().candidates.push(candidate);
        }
        // Few picks must leave room for small cases.
        let shapes = if largest.len() <= wanted / 2 {
            largest.into_iter().rev().collect()
        } else {
            Vec::new()
        };
        Ok(Self { pools, shapes })
    }
}

impl Iterator for Selection {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        if let Some((shape, size)) = self.shapes.pop() {
            return self.pools.get_mut(&size)?.pick(|it| it.shape == Some(shape));
        }
        let fullness = |(size, pool): &(&Size, &mut Pool)| (pool.picks + 1) as f64 / share(**size);
        let pools = self.pools.iter_mut().filter(|(_, pool)| !pool.candidates.is_empty());
        pools.min_by(|a, b| fullness(a).total_cmp(&fullness(b)))?.1.pick(|_| true)
    }
}

impl Surveyed {
    fn features(
        &self,
        shape: Option<usize>,
        has_few_values: impl Fn(Outline) -> bool,
    ) -> Vec<(Feature, f64)> {
        let mut features = vec![(Feature::Shape(shape), SHAPE)];
        for kinds in self.answer_kinds.chunk_by(|a, b| a.outline == b.outline) {
            let outline = kinds[0].outline;
            let weight = if has_few_values(outline) { ANSWER } else { ONE_OF_MANY_VALUES };
            features.push((Feature::Outline(outline), ANSWER));
            features.extend(kinds.iter().map(|kind| (Feature::Value(kind.value), weight)));
        }
        let outline = self.answer_kinds.last().map(|kind| kind.outline);
        for (with, weight) in [(None, CATEGORIES), (outline, CATEGORIES_WITH_ANSWER)] {
            features.extend(self.categories.iter().zip(0..).map(|(&category, position)| {
                (
                    Feature::Category { position, category, with },
                    weight / self.categories.len() as f64,
                )
            }));
        }
        features
    }
}

impl Pool {
    fn pick(&mut self, is_allowed: impl Fn(&Candidate) -> bool) -> Option<usize> {
        let worth = |(feature, weight): &(Feature, f64)| {
            weight * DECAY.powi(self.covered.get(feature).copied().unwrap_or(0))
        };
        // Rounded, so that a platform's last bit does not choose between equals.
        let rank = |it: &Candidate| {
            (
                (it.features.iter().map(worth).sum::<f64>() * it.scale * 1e6).round() as u64,
                Reverse(it.index),
            )
        };
        let allowed = self.candidates.iter().zip(0..).filter(|(it, _)| is_allowed(it));
        let (_, position) = allowed.max_by_key(|(it, _)| rank(it))?;
        let picked = self.candidates.swap_remove(position);
        picked.features.iter().for_each(|(it, _)| *self.covered.entry(*it).or_default() += 1);
        self.picks += 1;
        Some(picked.index)
    }
}
