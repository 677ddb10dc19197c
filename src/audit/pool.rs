//! Generated inputs that are as unlike each other as can be: what the tests are held against.

use std::time::Duration;

use super::Audit;
use super::traits::Traits;
use crate::oracle::{Answer, Need, Reply};
use crate::parallel::map_all;
use crate::problem::{Case, Size, Start, Stop};
use crate::search::{Cases, Plan};
use crate::suite::{Kind, Selection, TestSource, sources};

/// A generator is run so many times for each input that is wanted of it.
const SEEDS_PER_INPUT: usize = 4;

/// An input that could become a test.
#[derive(Clone)]
pub(super) struct Candidate {
    pub(super) case: Case,
    pub(super) answer: Answer,
    pub(super) size: Size,
    pub(super) traits: Traits,
}

impl Candidate {
    pub(super) fn new(audit: &Audit<'_>, case: Case, answer: Answer, size: Size) -> Self {
        Self { traits: Traits::of(audit, case.text(), &answer.text), case, answer, size }
    }
}

/// What a suite would have, from the shortest on.
pub(super) fn pool(audit: &Audit<'_>, time: Duration) -> Result<Vec<Candidate>, Stop> {
    let (sources, mut pool) = (sources(audit.loaded, audit.notes), Vec::new());
    for TestSource { problem, share, is_generator } in &sources {
        let plan = Plan::new(problem, audit.seed, Size::Max)?;
        let cases = Cases::new(
            problem,
            if *is_generator { plan.with_len(SEEDS_PER_INPUT * share) } else { plan },
        );
        let picks = Selection::new(
            &cases,
            *share,
            (audit.jobs, time / sources.len() as u32),
            audit.monitor,
        )?;
        let candidates = map_all(&Vec::from_iter(picks.take(*share)), audit.jobs, |&index| {
            let Some(case) =
                cases.get(index)?.0.filter(|it| audit.loaded.is_in_a_subtask(it.text()))
            else {
                return Ok(None);
            };
            let Reply::Answer(answer) = cases.oracle.ask(&case, Need::Optional, Start::Plain)?
            else {
                return Ok(None);
            };
            let size = Kind::of(problem, Some(cases.plan.origin(index)), &case)
                .size()
                .unwrap_or(Size::Tiny);
            Ok(cases
                .oracle
                .accepts_answer(&case, &answer)?
                .then(|| Candidate::new(audit, case, answer, size)))
        });
        pool.extend(candidates?.into_iter().flatten());
    }
    pool.sort_by_key(|it| (it.case.bytes().len(), it.case.fingerprint()));
    pool.dedup_by_key(|it| it.case.fingerprint());
    Ok(pool)
}
