//! The known solutions on the tests. Does each get the verdicts that it should, and which time limit fits?

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::Audit;
use super::findings::{Cell, Example, Findings, SolutionResult, Subject, Timed};
use super::test_set::{AuditTest, TestSet};
use crate::input::visible;
use crate::judge::{CLEARLY_SLOW, Judge, Purpose, Verdict};
use crate::load::{Key, ProgramSolution};
use crate::lock::lock;
use crate::oracle::Oracle;
use crate::parallel::{first_of, map_all};
use crate::problem::{Expectation, FailureKind, Solution, Stop, TestVerdict, TimeMargins};
use crate::program::RunError;

/// After so many time-outs on tests of the same groups, a solution is not run on the longer ones.
const ENOUGH_TIME_OUTS: usize = 2;

pub(super) struct Known {
    pub(super) solution: Arc<ProgramSolution>,
    expectations: Vec<Expectation>,
    /// It may be too slow, or wrong beyond its `reach`.
    pub(super) is_brute_force: bool,
    /// In the order of the tests. `None` where it was not run.
    results: Vec<Option<TestRun>>,
}

#[derive(Clone)]
struct TestRun {
    failure: Option<(FailureKind, String)>,
    time: Duration,
    memory: u64,
}

impl Known {
    fn new(solution: Arc<ProgramSolution>, expectations: Vec<Expectation>) -> Self {
        Self { solution, expectations, is_brute_force: false, results: Vec::new() }
    }

    pub(super) fn is_right(&self) -> bool {
        self.is_brute_force || self.expectations.iter().any(Expectation::demands_a_pass)
    }

    pub(super) fn is_wrong(&self) -> bool {
        self.expectations.iter().any(Expectation::demands_a_failure)
    }

    pub(super) fn passes_all(&self) -> bool {
        self.results.iter().all(|it| it.as_ref().is_some_and(|it| it.failure.is_none()))
    }

    pub(super) fn time_on(&self, test: usize) -> Duration {
        self.results[test].as_ref().map_or(Duration::ZERO, |it| it.time)
    }

    pub(super) fn longest_time(&self) -> Duration {
        (0..self.results.len()).map(|it| self.time_on(it)).max().unwrap_or_default()
    }

    fn verdicts(&self) -> impl Iterator<Item = (usize, TestVerdict)> {
        self.results.iter().enumerate().filter_map(|(at, it)| {
            Some((at, TestVerdict::of(it.as_ref()?.failure.as_ref().map(|it| it.0))))
        })
    }
}

/// A package's submissions, and those that the settings name.
fn known(audit: &Audit<'_>) -> Vec<Known> {
    let (parts, settings) = (&audit.loaded.parts, &audit.loaded.settings);
    let submissions = audit.package.iter().flat_map(|it| &it.submissions);
    let mut all = Vec::from_iter(
        submissions.map(|it| Known::new(Arc::clone(&it.solution), it.expectations.clone())),
    );
    let on_trial = |it: &ProgramSolution| {
        Arc::new(ProgramSolution::new(
            it.program.with_limits(settings.limits()),
            &parts.io,
            audit.notes,
        ))
    };
    all.extend(
        parts
            .optimized
            .iter()
            .map(|it| Known::new(on_trial(it), vec![Expectation::right("`optimized`")])),
    );
    if let Some(reference) =
        parts.reference.as_ref().filter(|_| settings.get(Key::Reference).is_some())
    {
        let permitted = [TestVerdict::Accepted, TestVerdict::TimeLimit, TestVerdict::RuntimeError];
        let expectation = Expectation::new("`reference`", &permitted, &TestVerdict::ALL);
        all.push(Known {
            is_brute_force: true,
            ..Known::new(on_trial(reference), vec![expectation])
        });
    }
    let mistakes = parts.mistakes.iter().filter(|_| settings.get(Key::Mistakes).is_some());
    all.extend(
        mistakes.map(|it| Known::new(Arc::clone(it), vec![Expectation::wrong("`mistakes`")])),
    );
    all
}

/// Those that can be run here, with their results.
pub(super) fn judge_all(
    audit: &Audit<'_>,
    oracle: &Oracle<'_>,
    set: &TestSet,
    findings: &mut Findings,
) -> Result<Vec<Known>, Stop> {
    let (all, mut judged) = (known(audit), Vec::new());
    let builds = map_all(&all, audit.jobs, |it| Ok(it.solution.program.prepare()))?;
    for (mut known, build) in all.into_iter().zip(builds) {
        let name = known.solution.name().to_owned();
        match build {
            Ok(()) => {
                known.results = run_on_tests(audit, oracle, &known, set, findings)?;
                check_expectations(&known, set, findings)?;
                findings.solutions.push(result_of(audit, &known, set));
                judged.push(known);
            }
            Err(RunError::Compile(message)) => findings.add_fault(
                Subject::Solution,
                format!("{name} does not compile:\n{message}"),
                None,
            ),
            Err(RunError::Start(why)) => {
                findings.notes.push(format!("{name} was not judged: {why}"))
            }
            Err(_) => known.solution.prepare()?,
        }
    }
    compare_times(audit, &judged, findings);
    Ok(judged)
}

fn run_on_tests(
    audit: &Audit<'_>,
    oracle: &Oracle<'_>,
    known: &Known,
    set: &TestSet,
    findings: &mut Findings,
) -> Result<Vec<Option<TestRun>>, Stop> {
    let (judge, results, crash) =
        (Judge::new(oracle), Mutex::new(vec![None::<TestRun>; set.tests.len()]), Mutex::new(None));
    let groups_of = |at: usize| {
        let copies =
            set.tests.iter().zip(0..).filter(|(it, own)| *own == at || it.same_as == Some(at));
        Vec::from_iter(copies.flat_map(|it| it.0.groups.clone()))
    };
    let is_spared = |at: usize, test: &AuditTest| {
        let is_time_out = |run: &Option<TestRun>| {
            run.as_ref().is_some_and(|it| matches!(it.failure, Some((FailureKind::TimeLimit, _))))
        };
        let (results, own) = (lock(&results), groups_of(at));
        let alike = (0..results.len()).filter(|&other| {
            is_time_out(&results[other]) && own.iter().all(|it| groups_of(other).contains(it))
        });
        (known.is_brute_force && test.is_beyond_reach) || alike.count() >= ENOUGH_TIME_OUTS
    };
    first_of(&Vec::from_iter(set.different()), audit.jobs, |&(at, test)| {
        audit.advance(set.tests.len())?;
        if is_spared(at, test) {
            return Ok(None::<()>);
        }
        let (case, answer) = test.read()?;
        let observation =
            judge.observe(&*known.solution, &case, Purpose::KnownAnswer(&answer.text))?;
        let Some(run) = observation.runs.last() else { return Ok(None) };
        let failure = match &observation.verdict {
            Verdict::Failed(it) | Verdict::Flaky(it) => Some((it.kind(), it.why.clone())),
            Verdict::CheckerCrashed(own) => {
                let example = Example {
                    input: case.text().to_owned(),
                    expected: None,
                    actual: Some(run.text().into_owned()),
                };
                lock(&crash).get_or_insert((own.complaint(), example));
                Some((FailureKind::WrongAnswer, own.complaint()))
            }
            _ => None,
        };
        // Other runs slow the wall clock, and a runtime's own threads add to the CPU time.
        let time = if run.end.is_time_out() || failure.is_some() {
            run.time
        } else {
            run.time.min(run.cpu_time)
        };
        lock(&results)[at] = Some(TestRun { failure, time, memory: run.memory });
        Ok(None)
    })?;
    if let Some((why, example)) = lock(&crash).take() {
        findings.add_fault(
            Subject::Checker,
            format!("the checker crashes on an output of {}: {why}", known.solution.name()),
            Some(example),
        );
    }
    let results = lock(&results);
    Ok(set
        .tests
        .iter()
        .zip(0..)
        .map(|(test, at)| results[test.same_as.unwrap_or(at)].clone())
        .collect())
}

/// A wrong solution that passes every test is left to the search for holes.
fn check_expectations(known: &Known, set: &TestSet, findings: &mut Findings) -> Result<(), Stop> {
    let name = known.solution.name();
    for expectation in
        known.expectations.iter().filter(|_| !(known.is_wrong() && known.passes_all()))
    {
        let verdicts = || known.verdicts().filter(|it| expectation.is_about(&set.tests[it.0].name));
        let source = visible(&expectation.source);
        if let Some((at, _)) = verdicts().find(|it| !expectation.permitted.contains(&it.1)) {
            let (test, failure) =
                (&set.tests[at], known.results[at].as_ref().and_then(|it| it.failure.as_ref()));
            let (verdict, why) = failure
                .map_or(("ok", String::new()), |(kind, why)| (kind.name(), format!(": {why}")));
            let example = Example { input: test.input.read()?, ..Example::default() };
            let message = format!(
                "{name} gets {verdict} on {}, which {source} does not permit{why}",
                visible(&test.name)
            );
            findings.add_fault(Subject::Solution, message, Some(example));
        } else if verdicts().next().is_some()
            && !verdicts().any(|it| expectation.required.contains(&it.1))
        {
            findings.add_fault(
                Subject::Solution,
                format!("{name} fails no test in the way that {source} requires"),
                None,
            );
        }
    }
    Ok(())
}

fn result_of(audit: &Audit<'_>, known: &Known, set: &TestSet) -> SolutionResult {
    let passes = |at: usize| known.results[at].as_ref().is_some_and(|it| it.failure.is_none());
    // A sample counts only toward a group, or where there is no other test.
    let (scoring, has_secrets) = (audit.scoring(), set.tests.iter().any(|it| !it.is_sample));
    let counts = |test: &AuditTest| !(test.is_sample && has_secrets && scoring.groups.is_empty());
    let results = set.tests.iter().enumerate().filter(|it| counts(it.1));
    let score =
        scoring.score(&Vec::from_iter(results.map(|(at, it)| (&it.groups[..], passes(at))))).total;
    let cell = |(test, run): (&AuditTest, &Option<TestRun>)| Cell {
        name: test.name.clone(),
        verdict: run
            .as_ref()
            .map_or("not run", |it| it.failure.as_ref().map_or("ok", |it| it.0.name())),
        seconds: run.as_ref().map(|it| it.time.as_secs_f64()),
        memory: run.as_ref().map(|it| it.memory as f64 / f64::from(1 << 20)),
    };
    let role = if known.is_right() {
        "right"
    } else if known.is_wrong() {
        "wrong"
    } else {
        "either"
    };
    SolutionResult {
        program: known.solution.name().to_owned(),
        role,
        score,
        tests: set.tests.iter().zip(&known.results).map(cell).collect(),
    }
}

fn compare_times(audit: &Audit<'_>, all: &[Known], findings: &mut Findings) {
    let (limit, margins) = (
        audit.loaded.settings.limits().time,
        audit.package.map_or(TimeMargins::USUAL, |it| it.margins),
    );
    let timed = |it: &Known| Timed {
        program: it.solution.name().to_owned(),
        seconds: it.longest_time().as_secs_f64(),
        was_stopped: it.longest_time() >= limit.mul_f64(CLEARLY_SLOW),
    };
    // A brute force beside a fast solution is not meant to be accepted.
    let has_fast = all.iter().any(|it| it.is_right() && !it.is_brute_force);
    let right = all
        .iter()
        .filter(|it| it.is_right() && !(has_fast && it.is_brute_force))
        .max_by_key(|it| it.longest_time());
    let is_meant_slow =
        |it: &&Known| it.expectations.iter().any(|it| it.required == [TestVerdict::TimeLimit]);
    let is_only_slow = |it: &&Known| {
        it.is_wrong()
            && !it.passes_all()
            && it
                .verdicts()
                .all(|it| matches!(it.1, TestVerdict::Accepted | TestVerdict::TimeLimit))
    };
    let slow = all
        .iter()
        .filter(|it| is_meant_slow(it) || is_only_slow(it))
        .min_by_key(|it| it.longest_time());
    let times = &mut findings.times;
    (times.limit, times.slowest_right, times.fastest_slow) =
        (limit.as_secs_f64(), right.map(timed), slow.map(timed));
    times.least_limit = right.map(|it| margins.least_limit(it.longest_time()).as_secs_f64());
    if let Some(right) = right.filter(|it| it.longest_time().mul_f64(margins.right) > limit) {
        findings.notes.push(format!(
            "the time limit is less than {} times what {} takes",
            margins.right,
            right.solution.name()
        ));
    }
    if let Some(slow) = times
        .fastest_slow
        .as_ref()
        .filter(|it| !it.was_stopped && it.seconds < times.limit * margins.slow)
    {
        findings.notes.push(format!(
            "{} takes less than {} times the time limit, so it may pass on a faster machine",
            slow.program, margins.slow
        ));
    }
}
