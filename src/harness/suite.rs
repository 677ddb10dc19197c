//! A test set that a setter can ship: few tests, each chosen for the known mistakes that it catches.

use std::cmp::Reverse;

use super::Monitor;
use super::judge::judge;
use super::plan::{Origin, Plan};
use super::trial::Trial;
use crate::problem::{Handle, Recipe, Size, Stop};

const MOST_TESTS: usize = 60;
/// Places kept for mistakes that the chosen tests let through.
const RESERVE: usize = 4;
/// A place is filled from this many candidates, or from fewer if they pass this many bytes.
const MOST_CANDIDATES: u64 = 32;
const CANDIDATE_BYTES: usize = 1 << 20;

pub(crate) struct Test {
    pub(crate) origin: Origin,
    pub(crate) input: String,
    pub(crate) answer: String,
    /// The known mistakes that get this test wrong.
    pub(crate) catches: Vec<&'static str>,
}

/// The examples, then generated tests from tiny to max. It is cut short by an interruption.
pub(crate) fn build(problem: Handle, seed: u64, monitor: &dyn Monitor) -> Result<Vec<Test>, Stop> {
    let examples = problem.generators().examples().len().min(MOST_TESTS);
    let mut tests: Vec<Test> = (0..examples)
        .map(|at| Test::new(problem, Origin::Example(at)))
        .collect::<Result<_, _>>()?;

    let places = places(problem, (MOST_TESTS - RESERVE).saturating_sub(examples));
    for (&(shape, size), place) in places.iter().zip(0..) {
        if monitor.is_interrupted() {
            return Ok(tests);
        }
        let first_seed = seed.wrapping_mul(10_007).wrapping_add(place * MOST_CANDIDATES);
        tests.extend(best_candidate(problem, Recipe { shape, size, seed: first_seed }, &tests)?);
        monitor.advanced(places.len());
    }

    let plan = Plan::new(problem, seed, Size::Max)?;
    for index in 0..plan.len() {
        if uncaught(problem, &tests).is_empty()
            || tests.len() == MOST_TESTS
            || monitor.is_interrupted()
        {
            break;
        }
        let test = Test::new(problem, plan.origin(index))?;
        if uncaught(problem, &tests).iter().any(|mistake| test.catches.contains(mistake)) {
            tests.push(test);
        }
    }
    tests.sort_by_key(|test| test.origin.size());
    Ok(tests)
}

/// The known mistakes that pass every test.
pub(crate) fn uncaught(problem: Handle, tests: &[Test]) -> Vec<&'static str> {
    let mistakes = problem.solutions().mistakes().into_iter().map(|mistake| mistake.name());
    mistakes.filter(|name| !tests.iter().any(|test| test.catches.contains(name))).collect()
}

/// Up to `room` shapes with sizes: each shape's largest first, then its smallest, then those between.
fn places(problem: Handle, room: usize) -> Vec<(&'static str, Size)> {
    let mut places = Vec::new();
    for (position, (shape, sizes)) in problem.shapes().into_iter().enumerate() {
        let mut sizes = sizes.to_vec();
        sizes.rotate_right(1);
        // Shapes take the middle sizes in different orders, so that every size gets some tests.
        if let Some(between) = sizes.get_mut(2..).filter(|between| !between.is_empty()) {
            between.rotate_left(position % between.len());
        }
        places.extend(
            sizes.into_iter().enumerate().map(|(turn, size)| (turn, position, shape, size)),
        );
    }
    places.sort_unstable();
    places.truncate(room);
    places.sort_by_key(|&(_, position, _, size)| (size, position));
    places.into_iter().map(|(.., shape, size)| (shape, size)).collect()
}

/// Of the cases from this seed on, the new one that catches the most, and the rarest, mistakes. A new
/// number of lines comes before that: the smallest inputs catch few known mistakes, but many others.
fn best_candidate(
    problem: Handle,
    first: Recipe<'static>,
    chosen: &[Test],
) -> Result<Option<Test>, Stop> {
    let (mut candidates, mut bytes) = (Vec::new(), 0);
    for seed in (0..MOST_CANDIDATES).map(|offset| first.seed.wrapping_add(offset)) {
        let test = Test::new(problem, Origin::Generated(Recipe { seed, ..first }))?;
        bytes += test.input.len();
        candidates.push(test);
        if bytes > CANDIDATE_BYTES {
            break;
        }
    }
    let rarity = |mistake: &&str| {
        1000 / (1 + chosen.iter().filter(|test| test.catches.contains(mistake)).count())
    };
    candidates.retain(|test| chosen.iter().all(|other| other.input != test.input));
    let lines = |test: &Test| test.input.lines().count();
    let known_lengths: Vec<usize> = chosen.iter().map(lines).collect();
    Ok(candidates.into_iter().min_by_key(|test| {
        (
            known_lengths.contains(&lines(test)),
            Reverse(test.catches.iter().map(rarity).sum::<usize>()),
        )
    }))
}

impl Test {
    fn new(problem: Handle, origin: Origin) -> Result<Self, Stop> {
        let (instance, answer) = Trial::answered(problem, origin)?;
        let mut catches = Vec::new();
        for mistake in problem.solutions().mistakes() {
            let attempt = mistake.attempt(instance.task())?;
            let failure = judge(problem, instance.task(), Some(&answer), &attempt)?.failure();
            catches.extend(failure.map(|_| mistake.name()));
        }
        Ok(Self { origin, input: instance.input, answer, catches })
    }
}
