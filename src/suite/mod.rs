//! A test set that a setter can ship: few tests, as unlike each other as can be, that catch every known
//! mistake.

mod selection;
mod slowest;

use std::sync::{Arc, OnceLock};

use selection::Selection;

use crate::judge::{Judge, Purpose};
use crate::monitor::Monitor;
use crate::oracle::{Answer, Need, Reply};
use crate::parallel::first_of;
use crate::problem::{Case, FailureKind, Size, Start, Stop};
use crate::search::{Cases, Origin, Place, Resources, Search};

const MOST_TESTS: usize = 60;
/// A mistake that has run out of time on so many tests is not waited for on more large ones.
const ENOUGH_TIME_OUTS: usize = 2;

pub(crate) struct Test {
    /// `None` where the climb toward slow inputs made it.
    pub(crate) origin: Option<Origin>,
    pub(crate) input: String,
    pub(crate) answer: Arc<str>,
    /// For each known mistake, in order, how it gets this test wrong, if it does.
    pub(crate) catches: Vec<Option<FailureKind>>,
}

/// `None` for an example.
fn size_of(origin: Option<Origin>) -> Option<Size> {
    origin.map_or(Some(Size::Max), Origin::size)
}

impl Test {
    /// The numbers of the known mistakes that get it wrong.
    pub(crate) fn caught(&self) -> impl Iterator<Item = usize> {
        (0..self.catches.len()).filter(|&mistake| self.catches[mistake].is_some())
    }
}

struct SuiteBuilder<'a> {
    cases: &'a Cases<'a>,
    resources: Resources,
    monitor: &'a dyn Monitor,
    /// The most wanted first.
    tests: Vec<Test>,
}

/// The examples, then generated tests from the smallest to the largest.
pub(crate) fn build(
    cases: &Cases<'_>,
    resources: Resources,
    monitor: &dyn Monitor,
) -> Result<Vec<Test>, Stop> {
    let mut suite = SuiteBuilder { cases, resources, monitor, tests: Vec::new() };
    let examples = cases.problem().examples.iter().take_while(|it| it.is_shown).count();
    suite.fill_with(0..examples)?;
    suite.fill_with(Selection::new(cases, resources.jobs, monitor)?)?;
    cases.oracle.require_working_helpers(suite.tests.len())?;
    suite.add_slowest()?;
    suite.catch_remaining_mistakes()?;
    suite.tests.sort_by_key(|test| size_of(test.origin));
    if monitor.is_interrupted() { Err(Stop::Interrupted) } else { Ok(suite.tests) }
}

/// How the known mistake of this number fails the first test that it fails.
pub(crate) fn first_failure(tests: &[Test], mistake: usize) -> Option<FailureKind> {
    tests.iter().find_map(|test| test.catches[mistake])
}

impl SuiteBuilder<'_> {
    /// Adds the plan's cases of these numbers, for as long as there is room.
    fn fill_with(&mut self, mut indexes: impl Iterator<Item = usize>) -> Result<(), Stop> {
        while self.tests.len() < MOST_TESTS
            && let Some(index) = indexes.next()
        {
            if self.monitor.is_interrupted() {
                return Err(Stop::Interrupted);
            }
            if let Some(case) = self.cases.get(index)?.0 {
                self.tests.extend(self.test(Place::Planned(index), &case)?);
            }
        }
        Ok(())
    }

    /// For each right solution that reaches the limits.
    fn add_slowest(&mut self) -> Result<(), Stop> {
        let problem = self.cases.problem();
        let reference = problem.reference.iter().filter(|_| self.cases.oracle.beyond_reach() == 0);
        for solution in reference.chain(&problem.optimized) {
            let largest = self.tests.iter().filter(|it| size_of(it.origin) == Some(Size::Max));
            let largest: Vec<&str> = largest.map(|it| &*it.input).collect();
            let jobs = self.resources.jobs;
            if let Some(case) =
                slowest::slower_case(self.cases, &**solution, &largest, jobs, self.monitor)?
                && let Some(test) = self.test(Place::Climbed, &case)?
            {
                self.make_room_for(test);
            }
        }
        Ok(())
    }

    fn catch_remaining_mistakes(&mut self) -> Result<(), Stop> {
        let Self { cases, resources, monitor, .. } = *self;
        for (number, mistake) in cases.problem().mistakes.iter().enumerate() {
            let (judge, program) = (&Judge::new(&cases.oracle), &**mistake);
            let search = Search { cases, judge, program, resources, monitor, needs_answers: true };
            if self.catchers(number) == 0
                && let (_, Some(found)) = search.run()?
                && let Some(mut test) = self.test(found.place, &found.case)?
            {
                test.catches[number].get_or_insert(found.failure.kind());
                self.make_room_for(test);
            }
        }
        Ok(())
    }

    fn catchers(&self, mistake: usize) -> usize {
        self.tests.iter().filter(|test| test.catches[mistake].is_some()).count()
    }

    /// In a full set, the least wanted of the picked tests goes that no mistake needs.
    fn make_room_for(&mut self, test: Test) {
        let is_spare = |it: &Test| {
            it.origin.and_then(Origin::size).is_some()
                && it.caught().all(|mistake| self.catchers(mistake) > 1)
        };
        if self.tests.len() == MOST_TESTS {
            let Some(spare) = self.tests.iter().rposition(is_spare) else { return };
            self.tests.remove(spare);
        }
        self.tests.push(test);
    }

    /// `None` for a case that is a test already, is not valid, or that no solver answers.
    fn test(&self, place: Place, case: &Case) -> Result<Option<Test>, Stop> {
        if self.tests.iter().any(|it| it.input == case.text()) {
            return Ok(None);
        }
        let (oracle, origin) =
            (&self.cases.oracle, place.index().map(|it| self.cases.plan.origin(it)));
        let locate = |stop| match origin {
            Some(origin) => self.cases.locate(origin, stop),
            None => stop,
        };
        match oracle.ask(case, Need::Required, Start::Plain).map_err(locate)? {
            Reply::Answer(answer) if !oracle.verify(case, &answer, false)? => Ok(None),
            Reply::Answer(answer) => self.judged(origin, case, &answer).map(Some),
            Reply::NoAnswer(_) | Reply::Invalid => Ok(None),
            Reply::Disagreement(cause) => Err(locate(oracle.disagreement_error(case, &cause))),
        }
    }

    fn judged(&self, origin: Option<Origin>, case: &Case, answer: &Answer) -> Result<Test, Stop> {
        let (judge, mistakes) = (Judge::new(&self.cases.oracle), &self.cases.problem().mistakes);
        let catches: Vec<_> = (0..mistakes.len()).map(|number| (number, OnceLock::new())).collect();
        // Mistakes in this process share the case that this thread has parsed.
        let jobs = if mistakes.iter().any(|it| it.is_program()) { self.resources.jobs } else { 0 };
        first_of(&catches, jobs, |(number, kind)| {
            let time_outs =
                self.tests.iter().filter(|it| it.catches[*number] == Some(FailureKind::TimeLimit));
            if size_of(origin) < Some(Size::Medium) || time_outs.count() < ENOUGH_TIME_OUTS {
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
