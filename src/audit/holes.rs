//! Would a wrong solution pass? A program that passes the tests, and fails on some other input, shows a hole.
//!
//! Each such program meets the pool of generated inputs, and then a short search. Its failure is shrunk
//! and confirmed as one of `stress` is.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::Audit;
use super::findings::{Example, Findings, Hole, Subject};
use super::mutants::{Mutant, Original, mutants, originals, screen};
use super::pool::Candidate;
use super::solutions::Known;
use super::test_set::TestSet;
use crate::judge::{Failure, Judge, Purpose, Verdict};
use crate::load::ProgramSolution;
use crate::lock::lock;
use crate::parallel::map_all;
use crate::problem::{Case, FailureKind, Size, Solution, Stop};
use crate::search::{Cases, Resources, Search};
use crate::stress::{Decision, Expected, Stress};

/// By these shares of the time, the last mutant has been started, and the last search.
const MUTANTS_SHARE: f64 = 0.6;
const SEARCH_SHARE: f64 = 0.8;
/// The most time for one mutant's search, for that of a known solution, and for shrinking one failure.
const MUTANT_SEARCH: Duration = Duration::from_secs(2);
const SOLUTION_SEARCH: Duration = Duration::from_secs(10);
const SHRINK_TIME: Duration = Duration::from_secs(2);

/// A program that passes every test.
struct Survivor<'a> {
    solution: Arc<ProgramSolution>,
    mutant: Option<&'a Mutant<'a>>,
    /// The inputs that it seems to fail, the shortest first.
    failing: Vec<Candidate>,
}

/// How long a right solution takes on each input of the pool. `None` where it fails.
type UsualTimes = Vec<Option<Duration>>;

pub(super) struct HoleSearch<'a> {
    pub(super) audit: &'a Audit<'a>,
    /// Of the problem with no examples.
    pub(super) cases: &'a Cases<'a>,
    pub(super) set: &'a TestSet,
    pub(super) pool: &'a [Candidate],
}

impl HoleSearch<'_> {
    /// For each hole, the inputs that would close it.
    pub(super) fn run(
        &self,
        known: &[Known],
        findings: &mut Findings,
    ) -> Result<Vec<Vec<Candidate>>, Stop> {
        let (audit, start) = (self.audit, Instant::now());
        let by =
            |share: f64| start + audit.deadline.saturating_duration_since(start).mul_f64(share);
        let originals = originals(known)?;
        let (mutants, usual) = (
            mutants(&originals, audit.seed),
            map_all(&originals, audit.jobs, |it| self.usual_times(it))?,
        );

        let wrong = Vec::from_iter(known.iter().filter(|it| it.is_wrong() && it.passes_all()));
        let mut survivors =
            map_all(&wrong, audit.jobs, |it| self.meet_pool(Arc::clone(&it.solution), None, None))?;
        for (original, times) in
            originals.iter().zip(&usual).filter(|it| !it.0.known.is_brute_force)
        {
            let failing = Vec::from_iter(
                self.pool.iter().zip(times).filter(|it| it.1.is_none()).map(|it| it.0.clone()),
            );
            survivors.extend((!failing.is_empty()).then(|| Survivor {
                solution: Arc::clone(&original.known.solution),
                mutant: None,
                failing,
            }));
        }
        let counts = Mutex::new(&mut findings.mutants);
        let of_mutants = map_all(&Vec::from_iter(&mutants), audit.jobs, |&mutant| {
            audit.advance(mutants.len())?;
            if Instant::now() > by(MUTANTS_SHARE) {
                lock(&counts).untried += 1;
                return Ok(None);
            }
            let Some(solution) = mutant.build(audit)? else { return Ok(None) };
            if mutant.is_caught(&solution, &Judge::new(&self.cases.oracle), self.set)? {
                lock(&counts).caught += 1;
                return Ok(None);
            }
            let own = originals
                .iter()
                .position(|it| std::ptr::eq(it, mutant.original))
                .map(|at| &usual[at]);
            self.meet_pool(solution, Some(mutant), own).map(Some)
        })?;
        survivors.extend(of_mutants.into_iter().flatten());

        let found = self.share_time(
            &survivors,
            by(SEARCH_SHARE),
            |it| it.failing.is_empty(),
            |it, time| self.search(it, time),
        )?;
        survivors
            .iter_mut()
            .zip(found)
            .for_each(|(survivor, found)| survivor.failing.extend(found));
        let shown = self.share_time(
            &survivors,
            by(1.0),
            |it| !it.failing.is_empty(),
            |it, time| self.confirm(it, time),
        )?;
        let mut closing = Vec::new();
        for (survivor, shown) in survivors.into_iter().zip(shown) {
            let is_wrong = wrong.iter().any(|it| Arc::ptr_eq(&it.solution, &survivor.solution));
            report(&survivor, is_wrong, shown.as_ref(), findings);
            closing.extend(shown.map(|_| survivor.failing));
        }
        findings.holes.sort_by(|a, b| (&a.program, a.line).cmp(&(&b.program, b.line)));
        Ok(closing)
    }

    /// Does `work` for each survivor that `needs` it, with an equal part of the time that is left.
    fn share_time<T: Send>(
        &self,
        survivors: &[Survivor<'_>],
        deadline: Instant,
        needs: fn(&Survivor<'_>) -> bool,
        work: impl Fn(&Survivor<'_>, Duration) -> Result<Option<T>, Stop> + Sync,
    ) -> Result<Vec<Option<T>>, Stop> {
        map_all(&Vec::from_iter(0..survivors.len()), self.audit.jobs, |&at| {
            self.audit.advance(survivors.len())?;
            let turns = survivors[at..]
                .iter()
                .filter(|it| needs(it))
                .count()
                .div_ceil(self.audit.jobs)
                .max(1);
            let time = deadline.saturating_duration_since(Instant::now()) / turns as u32;
            if needs(&survivors[at]) { work(&survivors[at], time) } else { Ok(None) }
        })
    }

    fn usual_times(&self, original: &Original<'_>) -> Result<UsualTimes, Stop> {
        let (judge, solution, mut times) =
            (Judge::new(&self.cases.oracle), &*original.known.solution, Vec::new());
        for Candidate { case, answer, .. } in self.pool {
            let observation = judge.observe(solution, case, Purpose::Test(answer))?;
            let time = observation
                .runs
                .last()
                .map(|it| it.time)
                .filter(|_| matches!(observation.verdict, Verdict::Correct));
            times.push(time);
            // The longer inputs would most likely cost as much.
            if observation.failure().is_some_and(|it| it.is_time_out()) {
                break;
            }
        }
        Ok(times)
    }

    /// Every small input is tried, so that few tests can close many holes. Large ones are until one fails.
    fn meet_pool<'m>(
        &self,
        solution: Arc<ProgramSolution>,
        mutant: Option<&'m Mutant<'m>>,
        usual: Option<&UsualTimes>,
    ) -> Result<Survivor<'m>, Stop> {
        let (judge, mut failing) = (Judge::new(&self.cases.oracle), Vec::new());
        for (at, candidate) in self.pool.iter().enumerate() {
            let Some(time) =
                usual.map_or(Some(solution.time_limit()), |it| it.get(at).copied().flatten())
            else {
                continue;
            };
            if (candidate.size > Size::Medium && !failing.is_empty())
                || Instant::now() > self.audit.deadline
            {
                break;
            }
            match screen(&judge, &solution, (&candidate.case, &candidate.answer), time)? {
                None => {}
                // Each costs seconds, so one is enough. Whether it is really too slow is asked later.
                Some(FailureKind::TimeLimit) => {
                    failing.extend(failing.is_empty().then(|| candidate.clone()));
                    break;
                }
                Some(_) => failing.push(candidate.clone()),
            }
        }
        Ok(Survivor { solution, mutant, failing })
    }

    fn stress<'s>(
        &'s self,
        judge: &'s Judge<'s>,
        program: &'s dyn Solution,
        time: Duration,
    ) -> Stress<'s> {
        let resources = Resources { jobs: 1, budget: Some(time) };
        let search = Search {
            cases: self.cases,
            judge,
            program,
            resources,
            monitor: self.audit.monitor,
            needs_answers: true,
        };
        Stress { search, shrink_time: Some(time) }
    }

    fn search(&self, survivor: &Survivor<'_>, time: Duration) -> Result<Option<Candidate>, Stop> {
        let time =
            time.min(if survivor.mutant.is_some() { MUTANT_SEARCH } else { SOLUTION_SEARCH });
        if time.is_zero() || self.pool.is_empty() {
            return Ok(None);
        }
        let judge = Judge::new(&self.cases.oracle);
        let found = self.stress(&judge, &*survivor.solution, time).search.run()?.1;
        let found = found.filter(|it| {
            self.cases.problem().is_certain(&it.case)
                && self.audit.loaded.is_in_a_subtask(it.case.text())
        });
        let size = found
            .as_ref()
            .and_then(|it| self.cases.plan.origin(it.place.index()?).size())
            .unwrap_or(Size::Max);
        Ok(found.and_then(|it| Some(Candidate::new(self.audit, it.case, it.failure.answer?, size))))
    }

    /// The smallest input that it is sure to fail, if there is one.
    fn confirm(
        &self,
        survivor: &Survivor<'_>,
        time: Duration,
    ) -> Result<Option<(Case, Failure)>, Stop> {
        let (judge, first) = (Judge::new(&self.cases.oracle), &survivor.failing[0]);
        let stress = self.stress(&judge, &*survivor.solution, time.min(SHRINK_TIME));
        let Some(mut outcome) = stress.try_test(&first.case, Expected::FromFastReference)? else {
            return Ok(None);
        };
        let mut failures = Vec::new();
        for shrinks in [false, true].into_iter().filter(|&shrinks| !shrinks || !time.is_zero()) {
            if shrinks {
                stress.shrink_test(&mut outcome)?;
            }
            let Decision::Finding(finding) = &outcome.decision else { return Ok(None) };
            let shrunk = &finding.smallest.shrunk;
            failures.extend(
                (!finding.is_flaky && !shrunk.failure.is_borderline)
                    .then(|| (shrunk.case.clone(), shrunk.failure.clone())),
            );
        }
        // A failure that the original shares is not the mutation's.
        while let Some((case, failure)) = failures.pop() {
            let Some(mutant) = survivor.mutant else { return Ok(Some((case, failure))) };
            let purpose = failure.answer.as_ref().map_or(Purpose::UsersInput, Purpose::Test);
            if judge.observe(&*mutant.original.known.solution, &case, purpose)?.failure().is_none()
            {
                return Ok(Some((case, failure)));
            }
        }
        Ok(None)
    }
}

fn report(
    survivor: &Survivor<'_>,
    is_wrong: bool,
    shown: Option<&(Case, Failure)>,
    findings: &mut Findings,
) {
    let example = shown.map(|(case, failure)| Example {
        input: case.text().to_owned(),
        expected: failure
            .answer
            .as_ref()
            .filter(|_| failure.is_wrong_answer())
            .map(|it| it.text.to_string()),
        actual: failure.is_wrong_answer().then(|| failure.run.text().into_owned()),
    });
    let (name, verdict) = (survivor.solution.name(), shown.map(|it| it.1.kind().name()));
    match (survivor.mutant, verdict.zip(example)) {
        (Some(_), None) => findings.mutants.not_counted += 1,
        (Some(Mutant { original, mutation }), Some((verdict, example))) => {
            let ((line, before, after), program) =
                (mutation.line(&original.text), original.known.solution.name().to_owned());
            findings.holes.push(Hole {
                program,
                line,
                mistake: mutation.kind,
                before,
                after,
                verdict,
                example,
            });
        }
        (None, Some((verdict, example))) => {
            let role = if is_wrong { "is wrong, but" } else { "is taken to be right, and" };
            findings.add_fault(
                Subject::Tests,
                format!("{name} {role} passes every test; it gets {verdict} on this input"),
                Some(example),
            );
        }
        (None, None) if is_wrong => findings.add_fault(
            Subject::Tests,
            format!(
                "{name} is meant to fail, but passes every test; no input was found that it fails"
            ),
            None,
        ),
        (None, None) => {}
    }
}
