//! A test set that a setter can ship: few tests, each chosen for the known mistakes that it catches.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use crate::judge::{Judge, Purpose};
use crate::monitor::Monitor;
use crate::oracle::{Answer, Need, Reply};
use crate::parallel::first_of;
use crate::problem::{AnyProblem, Case, FailureKind, Recipe, Size, Start, Stop};
use crate::search::{Cases, Found, Origin, Place, Resources, Search};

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
    pub(crate) answer: Arc<str>,
    /// For each known mistake, in order, how it gets this test wrong, if it does.
    pub(crate) catches: Vec<Option<FailureKind>>,
}

impl Test {
    /// The numbers of the known mistakes that get it wrong.
    pub(crate) fn caught(&self) -> impl Iterator<Item = usize> {
        (0..self.catches.len()).filter(|&mistake| self.catches[mistake].is_some())
    }
}

struct SuiteBuilder<'a> {
    cases: &'a Cases<'a>,
    jobs: usize,
    tests: Vec<Test>,
}

/// The examples, then generated tests from tiny to `max_size`.
pub(crate) fn build(
    cases: &Cases<'_>,
    seed: u64,
    max_size: Size,
    resources: Resources,
    monitor: &dyn Monitor,
) -> Result<Vec<Test>, Stop> {
    let problem = cases.problem();
    let mut suite = SuiteBuilder { cases, jobs: resources.jobs, tests: Vec::new() };
    let examples = problem.examples.iter().take(MOST_TESTS).take_while(|it| it.is_shown).count();
    for index in 0..examples {
        suite.tests.extend(suite.test(Origin::Example(index))?);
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
    cases.oracle.require_working_helpers(suite.tests.len())?;

    for (number, mistake) in problem.mistakes.iter().enumerate() {
        let judge = &Judge::new(&cases.oracle);
        let search =
            Search { cases, judge, program: &**mistake, resources, monitor, needs_answers: true };
        if suite.catchers(number) == 0
            && let (_, Some(Found { place: Place::Planned(index), case, failure, .. })) =
                search.run()?
            && let Some(answer) = &failure.answer
        {
            let mut test = suite.judged(cases.plan.origin(index), &case, answer)?;
            test.catches[number].get_or_insert(failure.kind());
            suite.make_room_for(test);
        }
    }
    suite.tests.sort_by_key(|test| test.origin.size());
    if monitor.is_interrupted() { Err(Stop::Interrupted) } else { Ok(suite.tests) }
}

/// How the known mistake of this number fails the first test that it fails.
pub(crate) fn first_failure(tests: &[Test], mistake: usize) -> Option<FailureKind> {
    tests.iter().find_map(|test| test.catches[mistake])
}

/// Up to `room` shapes with sizes: each shape's largest first, then its smallest, then those between.
fn places(problem: &AnyProblem, max_size: Size, room: usize) -> Vec<(usize, Size)> {
    let mut places = Vec::new();
    for (position, shape) in problem.shapes.iter().enumerate() {
        let mut sizes: Vec<Size> =
            shape.sizes.iter().copied().filter(|&size| size <= max_size).collect();
        let largest = sizes.pop();
        // Shapes take the middle sizes in different orders, so that every size gets some tests.
        if let Some(between) = sizes.get_mut(1..).filter(|between| !between.is_empty()) {
            between.rotate_left(position % between.len());
        }
        places.extend(
            largest.into_iter().chain(sizes).enumerate().map(|(turn, size)| (turn, position, size)),
        );
    }
    places.sort_unstable();
    places.truncate(room);
    places.sort_by_key(|&(_, position, size)| (size, position));
    places.into_iter().map(|(_, shape, size)| (shape, size)).collect()
}

impl SuiteBuilder<'_> {
    /// Of the cases from this seed on, the new one that catches the most, and the rarest, mistakes. A
    /// new number of lines comes before that: the smallest inputs catch few known mistakes, but many
    /// others.
    fn best_candidate(&self, first: Recipe) -> Result<Option<Test>, Stop> {
        let problem = self.cases.problem();
        let is_costly = problem.twins().chain(&problem.mistakes).any(|it| it.is_program());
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
        let rarity = |mistake| 1000 / (1 + self.catchers(mistake));
        let lines = |test: &Test| test.input.lines().count();
        let known_lengths: Vec<usize> = self.tests.iter().map(lines).collect();
        Ok(candidates.into_iter().min_by_key(|test| {
            (
                known_lengths.contains(&lines(test)),
                Reverse(test.caught().map(rarity).sum::<usize>()),
            )
        }))
    }

    fn catchers(&self, mistake: usize) -> usize {
        self.tests.iter().filter(|test| test.catches[mistake].is_some()).count()
    }

    /// In a full set, a generated test goes that no mistake needs.
    fn make_room_for(&mut self, test: Test) {
        let is_spare = |it: &Test| {
            it.origin.size().is_some() && it.caught().all(|mistake| self.catchers(mistake) > 1)
        };
        if self.tests.len() == MOST_TESTS {
            let Some(spare) = self.tests.iter().position(is_spare) else { return };
            self.tests.remove(spare);
        }
        self.tests.push(test);
    }

    /// `None` for a case that is not valid, or that no solver answers.
    fn test(&self, origin: Origin) -> Result<Option<Test>, Stop> {
        let Some(case) = self.cases.make(origin)? else { return Ok(None) };
        let (oracle, locate) = (&self.cases.oracle, |stop| self.cases.locate(origin, stop));
        match oracle.ask(&case, Need::Optional, Start::Plain).map_err(locate)? {
            Reply::Answer(answer) if !oracle.verify(&case, &answer, false)? => Ok(None),
            Reply::Answer(answer) => self.judged(origin, &case, &answer).map(Some),
            Reply::NoAnswer(_) | Reply::Invalid => Ok(None),
            Reply::Disagreement(cause) => Err(locate(oracle.disagreement_error(&case, &cause))),
        }
    }

    fn judged(&self, origin: Origin, case: &Case, answer: &Answer) -> Result<Test, Stop> {
        let (judge, mistakes) = (Judge::new(&self.cases.oracle), &self.cases.problem().mistakes);
        let catches: Vec<_> = (0..mistakes.len()).map(|number| (number, OnceLock::new())).collect();
        // Mistakes in this process share the case that this thread has parsed.
        let jobs = if mistakes.iter().any(|it| it.is_program()) { self.jobs } else { 0 };
        first_of(&catches, jobs, |(number, kind)| {
            let time_outs =
                self.tests.iter().filter(|it| it.catches[*number] == Some(FailureKind::TimeLimit));
            if origin.size() < Some(Size::Medium) || time_outs.count() < ENOUGH_TIME_OUTS {
                let observation =
                    judge.observe(&*mistakes[*number], case, Purpose::Test(answer))?;
                _ = observation.failure().map(|failure| kind.set(failure.kind()));
            }
            Ok(None::<()>)
        })?;
        let catches = catches.into_iter().map(|(_, kind)| kind.into_inner()).collect();
        Ok(Test {
            origin,
            input: case.text().to_owned(),
            answer: Arc::clone(&answer.text),
            catches,
        })
    }
}
