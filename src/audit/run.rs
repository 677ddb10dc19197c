//! The checks, one after another.

use std::path::Path;
use std::time::{Duration, Instant};

use super::holes::HoleSearch;
use super::test_set::TestSet;
use super::traits::Traits;
use super::{Audit, Findings, additions, checker, pool, solutions, validator};
use crate::input::{counted, path_text};
use crate::new_files::NewFiles;
use crate::problem::{AnyProblem, Size, Stop};
use crate::search::{Cases, Plan};

/// The share of the time that is left in which inputs are generated and answered, and the most for that.
const POOL_SHARE: f64 = 0.12;
const MOST_POOL_TIME: Duration = Duration::from_secs(15);
/// A program that passes the tests and the pool meets so many more cases. Large ones it has met already.
const SEARCH_CASES: usize = 800;

/// Where new tests go: into a folder, or with none among the package's secret tests.
pub(crate) struct Adding<'a> {
    pub(crate) folder: Option<&'a Path>,
    pub(crate) files: &'a mut NewFiles,
}

impl Audit<'_> {
    /// `stage` is told what is being done.
    pub(crate) fn run(
        &self,
        adding: Option<Adding<'_>>,
        stage: &dyn Fn(&str),
    ) -> Result<Findings, Stop> {
        let (problem, mut findings) = (
            &AnyProblem { examples: Vec::new(), ..self.loaded.problem.clone() },
            Findings::default(),
        );
        let cases = &Cases::new(
            problem,
            Plan::new(problem, self.seed, Size::Medium)?.with_len(SEARCH_CASES),
        )
        .shared()?;
        stage("solutions");
        let set = &TestSet::read(self, cases, &mut findings)?;
        let known = solutions::judge_all(self, &cases.oracle, set, &mut findings)?;

        stage("checker");
        let (faults, notes) = checker::check(self.loaded, self.seed, self.jobs, self.monitor)?;
        findings.faults.extend(faults);
        findings.notes.extend(notes);

        stage("inputs");
        let left = self.deadline.saturating_duration_since(Instant::now());
        let pool = &pool::pool(self, left.mul_f64(POOL_SHARE).min(MOST_POOL_TIME))?;
        let possible = Traits::union(pool.iter().map(|it| &it.traits));
        let unreached =
            Traits::union(set.tests.iter().map(|it| &it.traits)).unreached(&possible, self);
        findings.notes.extend(unreached.iter().cloned());
        stage("validator");
        validator::check(self, pool, &mut findings)?;

        stage("mutants");
        let closing = HoleSearch { audit: self, cases, set, pool }.run(&known, &mut findings)?;
        findings.doubt = self.doubt(&findings, pool.is_empty());
        if let Some(Adding { folder, files }) =
            adding.filter(|_| !closing.is_empty() || !unreached.is_empty())
        {
            let (tests, open) = additions::choose(cases, set, pool, &closing)?;
            findings.added = additions::write(self, folder, &tests, files)?
                .iter()
                .map(|it| path_text(it))
                .collect();
            findings.notes.extend((open > 0).then(|| {
                format!("the new tests leave {} open; run it again for more", counted(open, "hole"))
            }));
        }
        self.advance(0).map(|()| findings)
    }

    /// Why finding no hole would show nothing, if it would.
    fn doubt(&self, findings: &Findings, has_no_inputs: bool) -> Option<String> {
        let counts = &findings.mutants;
        let why = match counts.caught + counts.not_counted + findings.holes.len() {
            _ if has_no_inputs => {
                "no new input is surely valid and has an answer; give a .twin file or a generator, and a reference"
            }
            0 if counts.untried > 0 => "there was no time for any mutant; raise --budget",
            0 => {
                "no right solution in C, C++, Python or Java passes every test, so there are no mutants"
            }
            _ => return None,
        };
        Some(why.to_owned())
    }
}
