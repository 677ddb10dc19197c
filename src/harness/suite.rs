//! A test set that a setter can ship: few tests, each chosen for the known mistakes that it catches.

use std::cmp::Reverse;
use std::sync::{Arc, Mutex};

use super::Monitor;
use super::cases::Cases;
use super::judge::judge;
use super::plan::Origin;
use super::search::Search;
use super::stress::{Options, Stress};
use crate::lock::lock;
use crate::problem::{Handle, Recipe, Size, Solution, Stop, Task};

const MOST_TESTS: usize = 60;
/// Places kept for mistakes that the chosen tests let through.
const RESERVE: usize = 4;
/// A place is filled from this many candidates, or from fewer if they pass this many bytes.
const MOST_CANDIDATES: u64 = 32;
const CANDIDATE_BYTES: usize = 1 << 20;
/// Where a candidate costs the runs of programs, so few that are valid are enough.
const COSTLY_CANDIDATES: usize = 2;
/// A mistake that has run out of time on so many tests is not waited for on more large ones.
const ENOUGH_TIME_OUTS: usize = 2;

pub(crate) struct Test {
    pub(crate) origin: Origin,
    pub(crate) input: String,
    pub(crate) answer: String,
    /// The known mistakes that get this test wrong, each with its verdict.
    pub(crate) catches: Vec<(&'static str, &'static str)>,
}

impl Test {
    pub(crate) fn verdict_of(&self, mistake: &str) -> Option<&'static str> {
        self.catches.iter().find(|&&(name, _)| name == mistake).map(|&(_, verdict)| verdict)
    }
}

struct Builder<'a> {
    cases: &'a Cases,
    mistakes: Vec<Arc<dyn Solution>>,
    options: Options,
    tests: Vec<Test>,
}

/// The examples, then generated tests from tiny to `max_size`.
pub(crate) fn build(
    cases: &Cases,
    seed: u64,
    max_size: Size,
    options: Options,
    monitor: &dyn Monitor,
) -> Result<Vec<Test>, Stop> {
    let problem = cases.problem();
    let mut suite =
        Builder { cases, mistakes: problem.solutions().mistakes(), options, tests: Vec::new() };
    let examples = problem
        .generators()
        .examples()
        .iter()
        .take(MOST_TESTS)
        .take_while(|it| it.is_shown)
        .count();
    for index in 0..examples {
        suite.tests.extend(suite.test(cases.plan.origin(index))?);
    }

    let places = places(problem, max_size, (MOST_TESTS - RESERVE).saturating_sub(examples));
    for (&(shape, size), place) in places.iter().zip(0..) {
        if monitor.is_interrupted() {
            return Err(Stop::Interrupted);
        }
        let first_seed = seed.wrapping_mul(10_007).wrapping_add(place * MOST_CANDIDATES);
        suite.tests.extend(suite.best_candidate(Recipe { shape, size, seed: first_seed })?);
        monitor.advanced(places.len());
    }
    cases.want_of_a_test(suite.tests.len())?;

    for mistake in suite.mistakes.clone() {
        if suite.tests.iter().all(|test| test.verdict_of(mistake.name()).is_none()) {
            let (_, found) = Stress { cases, program: &*mistake, options, monitor }.search()?;
            let Some((index, found)) = found.and_then(|found| Some((found.index?, found))) else {
                continue;
            };
            let answer = found.judged.failure.expected.clone().unwrap_or_default();
            let mut test = suite.judged(cases.plan.origin(index), found.input, answer)?;
            if test.verdict_of(mistake.name()).is_none() {
                test.catches.push((mistake.name(), found.judged.failure.verdict()));
            }
            suite.make_room_for(test);
        }
    }
    suite.tests.sort_by_key(|test| test.origin.size());
    if monitor.is_interrupted() { Err(Stop::Interrupted) } else { Ok(suite.tests) }
}

/// The known mistakes that pass every test.
pub(crate) fn uncaught(problem: Handle, tests: &[Test]) -> Vec<&'static str> {
    let mistakes = problem.solutions().mistakes().into_iter().map(|mistake| mistake.name());
    mistakes.filter(|name| tests.iter().all(|test| test.verdict_of(name).is_none())).collect()
}

/// Up to `room` shapes with sizes: each shape's largest first, then its smallest, then those between.
fn places(problem: Handle, max_size: Size, room: usize) -> Vec<(&'static str, Size)> {
    let mut places = Vec::new();
    for (position, (shape, sizes)) in problem.shapes().into_iter().enumerate() {
        let mut sizes: Vec<Size> = sizes.iter().copied().filter(|&size| size <= max_size).collect();
        let largest = sizes.pop();
        // Shapes take the middle sizes in different orders, so that every size gets some tests.
        if let Some(between) = sizes.get_mut(1..).filter(|between| !between.is_empty()) {
            between.rotate_left(position % between.len());
        }
        places.extend(
            largest
                .into_iter()
                .chain(sizes)
                .enumerate()
                .map(|(turn, size)| (turn, position, shape, size)),
        );
    }
    places.sort_unstable();
    places.truncate(room);
    places.sort_by_key(|&(_, position, _, size)| (size, position));
    places.into_iter().map(|(.., shape, size)| (shape, size)).collect()
}

impl Builder<'_> {
    /// Of the cases from this seed on, the new one that catches the most, and the rarest, mistakes. A
    /// new number of lines comes before that: the smallest inputs catch few known mistakes, but many
    /// others.
    fn best_candidate(&self, first: Recipe<'static>) -> Result<Option<Test>, Stop> {
        let solutions = self.cases.problem().solutions();
        let is_costly = solutions
            .reference()
            .iter()
            .chain(&self.mistakes)
            .chain(&solutions.optimized())
            .any(|it| it.time_limit().is_some());
        let (seeds, enough) = match first.size {
            _ if !is_costly => (MOST_CANDIDATES, usize::MAX),
            Size::Large | Size::Max => (3, 1),
            _ => (8, COSTLY_CANDIDATES),
        };
        let (mut candidates, mut bytes) = (Vec::new(), 0);
        for seed in (0..seeds).map(|offset| first.seed.wrapping_add(offset)) {
            let Some(test) = self.test(Origin::Generated(Recipe { seed, ..first }))? else {
                continue;
            };
            bytes += test.input.len();
            candidates
                .extend(self.tests.iter().all(|other| other.input != test.input).then_some(test));
            if bytes > CANDIDATE_BYTES || candidates.len() == enough {
                break;
            }
        }
        let rarity = |&(mistake, _): &(&str, _)| 1000 / (1 + self.catchers(mistake));
        let lines = |test: &Test| test.input.lines().count();
        let known_lengths: Vec<usize> = self.tests.iter().map(lines).collect();
        Ok(candidates.into_iter().min_by_key(|test| {
            (
                known_lengths.contains(&lines(test)),
                Reverse(test.catches.iter().map(rarity).sum::<usize>()),
            )
        }))
    }

    fn catchers(&self, mistake: &str) -> usize {
        self.tests.iter().filter(|test| test.verdict_of(mistake).is_some()).count()
    }

    /// In a full set, a generated test goes that no mistake needs.
    fn make_room_for(&mut self, test: Test) {
        let is_spare = |it: &Test| {
            it.origin.size().is_some()
                && it.catches.iter().all(|&(name, _)| self.catchers(name) > 1)
        };
        if self.tests.len() == MOST_TESTS {
            let Some(spare) = self.tests.iter().position(is_spare) else { return };
            self.tests.remove(spare);
        }
        self.tests.push(test);
    }

    /// `None` for a case that is not valid, or that no solver answers.
    fn test(&self, origin: Origin) -> Result<Option<Test>, Stop> {
        let Some(trial) = self.cases.trial(origin)? else { return Ok(None) };
        trial
            .answer
            .map(|answer| self.judged(origin, trial.instance.input, answer.text))
            .transpose()
    }

    fn judged(&self, origin: Origin, input: String, answer: String) -> Result<Test, Stop> {
        let problem = self.cases.problem();
        let verdict = |mistake: &dyn Solution, task: Task<'_>| {
            let time_outs =
                self.tests.iter().filter(|it| it.verdict_of(mistake.name()) == Some("time-limit"));
            if origin.size() >= Some(Size::Medium) && time_outs.count() >= ENOUGH_TIME_OUTS {
                return Ok(None);
            }
            // A judge's machine may be faster, so only what is well over the limit counts.
            let task = Task {
                patience: mistake.time_limit().map(|limit| limit * 3 / 2),
                is_plain: true,
                ..task
            };
            let failure = judge(problem, task, Some(&answer), &mistake.attempt(task)?)?.failure();
            Ok::<_, Stop>(failure.map(|failure| (mistake.name(), failure.verdict())))
        };
        let verdicts = Mutex::new(vec![None; self.mistakes.len()]);
        let note = |at: usize, task: Task<'_>| {
            verdict(&*self.mistakes[at], task).map(|it| lock(&verdicts)[at] = it).err()
        };
        let stop = if self.mistakes.iter().any(|it| it.time_limit().is_some()) {
            let search = Search::new(self.mistakes.len());
            search
                .first(self.options.jobs, |at| note(at, Task::new(input.as_bytes())))
                .map(|(_, stop)| stop)
        } else {
            let case = problem.format().parse(input.as_bytes(), crate::input::Mode::Exact)?;
            (0..self.mistakes.len())
                .find_map(|at| note(at, Task { case: Some(&case), ..Task::new(input.as_bytes()) }))
        };
        let catches = lock(&verdicts).iter().flatten().copied().collect();
        stop.map_or(Ok(()), Err).map(|()| Test {
            origin,
            input: input.clone(),
            answer: answer.clone(),
            catches,
        })
    }
}
