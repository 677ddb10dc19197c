//! One program on all the tests, and the smallest input that it gets wrong.

use std::sync::Mutex;
use std::time::Duration;

use super::score::Score;
use super::tests_to_pass::{TestToPass, read_all};
use super::{PromptsIgnored, Scoring};
use crate::input::Mode;
use crate::judge::{Failure, Judge, Purpose, Verdict};
use crate::load::{Loaded, ProgramSolution};
use crate::lock::lock;
use crate::monitor::Monitor;
use crate::oracle::Oracle;
use crate::package::Package;
use crate::parallel::first_of;
use crate::problem::compare::count_tokens;
use crate::problem::{Checker, FailureKind, Solution, Start, Stop};
use crate::search::{Cases, Resources, Search};
use crate::stress::{Finding, Stress};

/// A failing test with more tokens than this is too long to work through by hand, and is shrunk.
const READABLE_TOKENS: usize = 12;
const SHRINK_TIME: Duration = Duration::from_secs(3);

pub(crate) struct Grader<'a> {
    cases: &'a Cases<'a>,
    pub(crate) scoring: Scoring<'a>,
    pub(crate) tests: Vec<TestToPass>,
    /// The tests' positions, from the shortest on.
    order: Vec<usize>,
    prompts_ignored: Option<PromptsIgnored<'a>>,
    jobs: usize,
    monitor: &'a dyn Monitor,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum TestOutcome {
    /// The subtasks that it is in were lost already.
    #[default]
    Skipped,
    Passed,
    Failed(FailureKind),
    /// The checker crashed, or had no answer to go by.
    Undecided,
}

#[derive(Clone, Default)]
pub(crate) struct TestRun {
    pub(crate) outcome: TestOutcome,
    /// The time, and the memory in bytes.
    pub(crate) usage: Option<(Duration, u64)>,
}

#[derive(Default)]
pub(crate) struct Grade {
    /// For each test.
    pub(crate) runs: Vec<TestRun>,
    pub(crate) score: Score,
    /// The position of the shortest test that it fails, and how.
    pub(crate) failure: Option<(usize, Failure)>,
    /// The higher score that `output: ignore prompts` would give.
    pub(crate) without_prompts: Option<f64>,
}

impl<'a> Grader<'a> {
    pub(crate) fn new(
        (loaded, package): (&'a Loaded, Option<&'a Package>),
        cases: &'a Cases<'a>,
        jobs: usize,
        monitor: &'a dyn Monitor,
    ) -> Result<Self, Stop> {
        let scoring = Scoring::of(loaded, package);
        let tests = read_all(cases, &scoring, jobs)?;
        if let Checker::WithoutPrompts(filter) = &loaded.problem.checker {
            for test in &tests {
                test.read(&loaded.problem)?.1.iter().for_each(|answer| filter.learn(&answer.text));
            }
            filter.fix();
        }
        let mut order = Vec::from_iter(0..tests.len());
        order.sort_by_key(|&at| tests[at].input.bytes);
        Ok(Self {
            cases,
            scoring,
            tests,
            order,
            prompts_ignored: PromptsIgnored::of(loaded),
            jobs,
            monitor,
        })
    }

    /// Of a program that cannot be run.
    pub(crate) fn zero(&self) -> Grade {
        let runs = vec![TestRun::default(); self.tests.len()];
        Grade { score: self.score(&runs), runs, ..Grade::default() }
    }

    fn score(&self, runs: &[TestRun]) -> Score {
        let results = self
            .tests
            .iter()
            .zip(runs)
            .map(|(test, run)| (&test.groups[..], run.outcome == TestOutcome::Passed));
        self.scoring.score(&Vec::from_iter(results))
    }

    /// Nothing else may run meanwhile, or a time-out would not be confirmed on a quiet machine.
    pub(crate) fn grade(&self, program: &ProgramSolution) -> Result<Grade, Stop> {
        let mut grade = self.run_tests(&self.cases.oracle, program)?;
        self.cases.oracle.require_sound_checker()?;
        let failure = grade.failure.as_ref().filter(|it| !it.1.is_time_out());
        if let Some((ignoring, (at, _))) = self.prompts_ignored.as_ref().zip(failure)
            && let (case, Some(answer)) = self.tests[*at].read(self.cases.problem())?
            && let Some(program) = ignoring.passing(program, &case, &answer)?
        {
            let score = self.run_tests(&Oracle::new(&ignoring.problem), &program)?.score.total;
            grade.without_prompts = (score > grade.score.total).then_some(score);
        }
        Ok(grade)
    }

    fn run_tests(&self, oracle: &Oracle<'_>, program: &ProgramSolution) -> Result<Grade, Stop> {
        let (judge, grade) = (&Judge::new(oracle), &Mutex::new(self.zero()));
        let run = |at, is_alone| self.run_test(judge, program, (at, is_alone), grade);
        first_of(&self.order, self.jobs, |&at| {
            Ok((run(at, false)? == TestOutcome::Failed(FailureKind::TimeLimit)).then_some(()))
        })?;
        // After one time-out more are likely, and a test that runs alone need not be waited out twice.
        for &at in &self.order {
            let is_needed = self.is_needed(at, &lock(grade).runs);
            if is_needed {
                run(at, true)?;
            }
        }
        let grade = std::mem::take(&mut *lock(grade));
        Ok(Grade { score: self.score(&grade.runs), ..grade })
    }

    /// Whether a test has yet to run, and can still change the score.
    fn is_needed(&self, at: usize, runs: &[TestRun]) -> bool {
        let is_lost = |group: &usize| {
            let has_failed = |run: &TestRun| matches!(run.outcome, TestOutcome::Failed(_));
            self.tests
                .iter()
                .zip(runs)
                .any(|(test, run)| has_failed(run) && test.groups.contains(group))
        };
        runs[at].outcome == TestOutcome::Skipped
            && (self.scoring.groups.is_empty() || !self.tests[at].groups.iter().all(is_lost))
    }

    fn run_test(
        &self,
        judge: &Judge<'_>,
        program: &ProgramSolution,
        (at, is_alone): (usize, bool),
        grade: &Mutex<Grade>,
    ) -> Result<TestOutcome, Stop> {
        self.monitor.advanced(self.tests.len());
        let (case, answer) = judge.beside_runs(|| self.tests[at].read(self.cases.problem()))?;
        let purpose = match &answer {
            Some(answer) if is_alone => {
                Purpose::Once { answer, start: Start::Deciding, timeout: program.time_limit() }
            }
            Some(answer) => Purpose::KnownAnswer(&answer.text),
            None => Purpose::UsersInput,
        };
        let observation = judge.observe(program, &case, purpose)?;
        // The program has had the Ctrl-C too, and how it ended is no fault of its own.
        if self.monitor.is_interrupted() {
            return Err(Stop::Interrupted);
        }
        let (outcome, failure) = match observation.verdict {
            Verdict::Correct => (TestOutcome::Passed, None),
            Verdict::Failed(it) | Verdict::Flaky(it) => {
                (TestOutcome::Failed(it.kind()), Some((at, it)))
            }
            _ => (TestOutcome::Undecided, None),
        };
        let mut grade = lock(grade);
        grade.runs[at] =
            TestRun { outcome, usage: observation.runs.last().map(|it| (it.time, it.memory)) };
        let failures = grade.failure.take().into_iter().chain(failure);
        grade.failure = failures.min_by_key(|it| (self.tests[it.0].input.bytes, it.0));
        Ok(outcome)
    }

    /// The failure on a test, made as small and as clear as it can be. It has no part in the score.
    pub(crate) fn explain(
        &self,
        program: &ProgramSolution,
        (at, failure): &(usize, Failure),
    ) -> Result<Finding, Stop> {
        let (cases, input) = (self.cases, self.tests[*at].input.read()?);
        let (judge, resources) =
            (&Judge::new(&cases.oracle), Resources { jobs: self.jobs, budget: None });
        let search =
            Search { cases, judge, program, resources, monitor: self.monitor, needs_answers: true };
        let case = cases.problem().format.read(input.as_bytes(), Mode::Exact)?;
        // A smaller input needs someone to answer it.
        let can_answer = cases.problem().twins().count() > 0 || failure.answer.is_none();
        let shrinks = can_answer && count_tokens(&input) > READABLE_TOKENS;
        Stress { search, shrink_time: Some(SHRINK_TIME) }.explain_test(&case, failure, shrinks)
    }
}
