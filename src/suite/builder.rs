//! Choosing a suite's tests, and trying the known mistakes on them.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::selection::Selection;
use super::slowest;
use super::sources::{TESTS, TestSource, sources};
use super::test::{Kind, Test};
use crate::judge::{Judge, Purpose};
use crate::load::{Loaded, Notes};
use crate::monitor::Monitor;
use crate::oracle::{Answer, Need, Reply};
use crate::parallel::first_of;
use crate::problem::{Case, FailureKind, Size, Start, Stop};
use crate::search::{Cases, Origin, Plan, Resources, Search};

/// Only a slow solver takes this long over a survey. Several sources share it, down to the second time.
const SURVEY_TIME: Duration = Duration::from_secs(45);
const LEAST_SURVEY_TIME: Duration = Duration::from_secs(15);
/// A generator is run so many times for each test that it gives.
const SEEDS_PER_TEST: usize = 8;
/// A mistake that has run out of time on so many tests is not waited for on more large ones.
const ENOUGH_TIME_OUTS: usize = 2;

#[derive(Clone, Copy)]
pub(crate) struct SuiteOptions {
    pub(crate) seed: u64,
    pub(crate) max_size: Size,
    pub(crate) resources: Resources,
}

pub(crate) struct Suite {
    /// The examples, the user's own tests, and then generated tests from the smallest to the largest.
    pub(crate) tests: Vec<Test>,
    /// The reference has answered every case that it was asked about.
    pub(crate) is_reached: bool,
}

struct SuiteBuilder<'a> {
    loaded: &'a Loaded,
    resources: Resources,
    monitor: &'a dyn Monitor,
    /// Of each source, the most wanted first.
    tests: Vec<Test>,
}

pub(crate) fn build(
    loaded: &Loaded,
    options: SuiteOptions,
    monitor: &dyn Monitor,
    notes: &Notes,
) -> Result<Suite, Stop> {
    let SuiteOptions { seed, max_size, resources } = options;
    let mut suite = SuiteBuilder { loaded, resources, monitor, tests: Vec::new() };
    let whole = Cases::new(&loaded.problem, Plan::new(&loaded.problem, seed, max_size)?);
    (0..loaded.problem.examples.len())
        .try_for_each(|position| suite.add_example(&whole, position))?;

    let (sources, mut all_cases, mut unused) = (sources(loaded, notes), Vec::new(), 0);
    let survey_time = LEAST_SURVEY_TIME.max(SURVEY_TIME / sources.len().max(1) as u32);
    for TestSource { problem, share, is_generator } in &sources {
        let plan = Plan::new(problem, seed, max_size)?;
        let cases = Cases::new(
            problem,
            if *is_generator { plan.with_len(SEEDS_PER_TEST * share) } else { plan },
        );
        let cases = if loaded.parts.mistakes.len() > 1 { cases.shared()? } else { cases };
        let (first, wanted) = (
            suite.tests.len(),
            share + if *is_generator { 0 } else { std::mem::take(&mut unused) },
        );
        let picks = Selection::new(&cases, wanted, (resources.jobs, survey_time), monitor)?;
        suite.fill_with(&cases, picks, first + wanted)?;
        unused += (first + wanted - suite.tests.len()) * usize::from(*is_generator);
        if !is_generator {
            cases.oracle.require_working_helpers(suite.tests.len())?;
            suite.add_slowest(&cases, first)?;
        }
        all_cases.push(cases);
    }
    // The last subtask most often allows the most.
    all_cases.iter().rev().try_for_each(|cases| suite.catch_remaining_mistakes(cases))?;
    suite.require_tests()?;
    suite.tests.sort_by_key(|test| (test.kind != Kind::Sample, test.kind.size()));
    let is_reached = all_cases.iter().chain([&whole]).all(|it| it.oracle.beyond_reach() == 0);
    if monitor.is_interrupted() {
        Err(Stop::Interrupted)
    } else {
        Ok(Suite { tests: suite.tests, is_reached })
    }
}

impl Suite {
    /// Each way in which the known mistake of this number fails a test.
    pub(crate) fn failures(&self, mistake: usize) -> impl Iterator<Item = FailureKind> {
        self.tests.iter().filter_map(move |test| test.catches[mistake])
    }
}

impl SuiteBuilder<'_> {
    /// None may be left out, and one that came with an answer keeps it.
    fn add_example(&mut self, cases: &Cases<'_>, position: usize) -> Result<(), Stop> {
        let (origin, example) =
            (Origin::Example(position), &self.loaded.problem.examples[position]);
        let refusal =
            |why: &str| Err(Stop::Broken(format!("{} {why}", origin.describe(cases.problem()))));
        let Some(case) =
            cases.make(origin)?.filter(|case| self.tests.iter().all(|it| it.input != case.text()))
        else {
            return Ok(());
        };
        if !example.is_shown && !self.loaded.is_in_a_subtask(case.text()) {
            return refusal("belongs to no subtask");
        }
        let Some(mut test) = self.test(cases, Some(origin), &case)? else {
            return refusal("has no answer beside it, and no solver gives one");
        };
        if let Some(given) =
            example.answer.as_ref().filter(|_| cases.problem().checker.comparison().is_none())
        {
            test.answer = given.read()?.into();
        }
        self.tests.push(test);
        Ok(())
    }

    /// Adds the plan's cases of these numbers, until there are `most` tests.
    fn fill_with(
        &mut self,
        cases: &Cases<'_>,
        mut indexes: impl Iterator<Item = usize>,
        most: usize,
    ) -> Result<(), Stop> {
        while self.tests.len() < most
            && let Some(index) = indexes.next()
        {
            if self.monitor.is_interrupted() {
                return Err(Stop::Interrupted);
            }
            if let Some(case) = cases.get(index)?.0 {
                self.tests.extend(self.new_test(cases, Some(cases.plan.origin(index)), &case)?);
            }
        }
        Ok(())
    }

    /// For each right solution that reaches the limits. The tests from `first` on are of these cases.
    fn add_slowest(&mut self, cases: &Cases<'_>, first: usize) -> Result<(), Stop> {
        let problem = cases.problem();
        let reference = problem.reference.iter().filter(|_| cases.oracle.beyond_reach() == 0);
        for solution in reference.chain(&problem.optimized) {
            let size = self.tests[first..].iter().map(|it| it.kind.size()).max();
            let largest = self.tests[first..].iter().filter(|it| Some(it.kind.size()) == size);
            let largest: Vec<&str> = largest.map(|it| &*it.input).collect();
            if let Some(case) = slowest::slower_case(
                cases,
                &**solution,
                &largest,
                self.resources.jobs,
                self.monitor,
            )? && let Some(test) = self.new_test(cases, None, &case)?
            {
                self.put_in_place_of_spare(test);
            }
        }
        Ok(())
    }

    fn catch_remaining_mistakes(&mut self, cases: &Cases<'_>) -> Result<(), Stop> {
        let Self { resources, monitor, .. } = *self;
        for (number, mistake) in cases.problem().mistakes.iter().enumerate() {
            let (judge, program) = (&Judge::new(&cases.oracle), &**mistake);
            let search = Search { cases, judge, program, resources, monitor, needs_answers: true };
            if self.catchers(number) == 0
                && let (_, Some(found)) = search.run()?
                && let Some(mut test) = self.new_test(
                    cases,
                    found.place.index().map(|it| cases.plan.origin(it)),
                    &found.case,
                )?
            {
                test.catches[number].get_or_insert(found.failure.kind());
                self.put_in_place_of_spare(test);
            }
        }
        Ok(())
    }

    fn require_tests(&self) -> Result<(), Stop> {
        let secret = || self.tests.iter().filter(|it| it.kind != Kind::Sample);
        if let Some(empty) =
            self.loaded.subtasks().iter().find(|subtask| !secret().any(|it| subtask.has(&it.input)))
        {
            return Err(Stop::Broken(format!(
                "no input of the subtask `{}` is valid and has an answer; `optimized` or a `generator` may give some",
                empty.name
            )));
        }
        match self.tests.is_empty() {
            true => Err(Stop::Broken("no input is surely valid and has an answer; a .twin file or a `generator` may give some".to_owned())),
            false => Ok(()),
        }
    }

    /// Samples have no part in a score.
    fn catchers(&self, mistake: usize) -> usize {
        let counts = |test: &&Test| {
            test.catches[mistake].is_some()
                && (test.kind != Kind::Sample || self.loaded.is_in_a_subtask(&test.input))
        };
        self.tests.iter().filter(counts).count()
    }

    /// The least wanted of the generated tests goes that no mistake needs, unless there are few.
    fn put_in_place_of_spare(&mut self, test: Test) {
        let is_spare = |it: &Test| {
            it.kind.size().is_some()
                && it.kind.label() != "slowest"
                && it.caught().all(|mistake| self.catchers(mistake) > 1)
        };
        if let Some(spare) =
            self.tests.iter().rposition(is_spare).filter(|_| self.tests.len() >= TESTS)
        {
            self.tests.remove(spare);
        }
        self.tests.push(test);
    }

    /// `None` also for a case that is a test already, is only a guess, or would be in no group.
    fn new_test(
        &self,
        cases: &Cases<'_>,
        origin: Option<Origin>,
        case: &Case,
    ) -> Result<Option<Test>, Stop> {
        let is_wanted = self.tests.iter().all(|it| it.input != case.text())
            && cases.problem().is_certain(case)
            && self.loaded.is_in_a_subtask(case.text());
        if is_wanted { self.test(cases, origin, case) } else { Ok(None) }
    }

    /// `None` for a case that is not valid, or that no solver answers.
    fn test(
        &self,
        cases: &Cases<'_>,
        origin: Option<Origin>,
        case: &Case,
    ) -> Result<Option<Test>, Stop> {
        let Some(answer) = sound_answer(cases, origin, case)? else { return Ok(None) };
        let (kind, judge, mistakes) = (
            Kind::of(cases.problem(), origin, case),
            Judge::new(&cases.oracle),
            &cases.problem().mistakes,
        );
        let catches: Vec<_> = (0..mistakes.len()).map(|number| (number, OnceLock::new())).collect();
        // Mistakes in this process share the case that this thread has parsed.
        let jobs = if mistakes.iter().any(|it| it.is_program()) { self.resources.jobs } else { 0 };
        first_of(&catches, jobs, |(number, failure)| {
            let time_outs =
                self.tests.iter().filter(|it| it.catches[*number] == Some(FailureKind::TimeLimit));
            if kind.size() < Some(Size::Medium) || time_outs.count() < ENOUGH_TIME_OUTS {
                let observation =
                    judge.observe(&*mistakes[*number], case, Purpose::Test(&answer))?;
                _ = observation.failure().map(|it| failure.set(it.kind()));
            }
            Ok(None::<()>)
        })?;
        let catches = catches.into_iter().map(|(_, kind)| kind.into_inner()).collect();
        Ok(Some(Test {
            kind,
            input: case.text().to_owned(),
            answer: Arc::clone(&answer.text),
            catches,
        }))
    }
}

/// An answer that a test may be shipped with: its author has been tested, and the checker accepts it.
pub(crate) fn sound_answer(
    cases: &Cases<'_>,
    origin: Option<Origin>,
    case: &Case,
) -> Result<Option<Answer>, Stop> {
    let oracle = &cases.oracle;
    let locate = |stop| match origin {
        Some(origin) => cases.locate(origin, stop),
        None => stop,
    };
    match oracle.ask(case, Need::Required, Start::Plain).map_err(locate)? {
        Reply::Answer(answer) => {
            let is_sound = oracle.verify(case, &answer, true)?
                && oracle.accepts_answer(case, &answer).map_err(locate)?;
            Ok(is_sound.then_some(answer))
        }
        Reply::NoAnswer(_) | Reply::Invalid => Ok(None),
        Reply::Disagreement(cause) => Err(locate(oracle.disagreement_error(case, &cause))),
    }
}
