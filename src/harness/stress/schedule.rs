//! Spends a search's time: every size gets a turn, and no slow size starves the others.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::{Found, Options};
use crate::harness::cases::Cases;
use crate::harness::search::Search;
use crate::lock::lock;
use crate::problem::{Size, Stop};

/// How much of the jobs' time a size may use before its share is counted. Tiny cases find most bugs,
/// so only a slow program's give way to larger ones.
fn head_start(size: Option<Size>) -> Duration {
    Duration::from_secs(if size == Some(Size::Tiny) { 4 } else { 1 })
}

/// Under a budget, the share of the time past which a size's cases wait until the end.
fn share(size: Option<Size>) -> f64 {
    match size {
        Some(Size::Tiny) => 0.35,
        Some(Size::Small | Size::Medium) | None => 0.3,
        Some(Size::Large) => 0.1,
        Some(Size::Max) => 0.2,
    }
}

pub(super) struct Schedule {
    options: Options,
    start: Instant,
    /// The jobs' time for each size, and the part of all that an earlier program paid.
    spent: Mutex<(BTreeMap<Option<Size>, Duration>, Duration)>,
}

/// One case's use of the time.
pub(super) struct Turn {
    start: Instant,
    /// A kept case is charged what it cost to make, so that each program gets as far.
    pub(super) saved: Duration,
}

/// Tries the case of a number, given a way to ask whether it still matters.
type Probe<'a> = dyn Fn(usize, &dyn Fn() -> bool) -> Result<Option<Found>, Stop> + Sync + 'a;

impl Schedule {
    pub(super) fn new(options: Options) -> Self {
        Self { options, start: Instant::now(), spent: Mutex::default() }
    }

    pub(super) fn begin(&self) -> Turn {
        Turn { start: Instant::now(), saved: Duration::ZERO }
    }

    pub(super) fn end(&self, size: Option<Size>, turn: Turn) {
        let (by_size, saved) = &mut *lock(&self.spent);
        *by_size.entry(size).or_default() += turn.start.elapsed() + turn.saved;
        *saved += turn.saved;
    }

    fn elapsed(&self) -> Duration {
        self.start.elapsed() + lock(&self.spent).1.div_f64(self.options.jobs as f64)
    }

    fn is_over(&self) -> bool {
        self.options.budget.is_some_and(|budget| self.elapsed() >= budget)
    }

    fn must_wait(&self, size: Option<Size>) -> bool {
        let allowed =
            self.elapsed().mul_f64(share(size) * self.options.jobs as f64) + head_start(size);
        self.options.budget.is_some()
            && lock(&self.spent).0.get(&size).is_some_and(|&spent| spent > allowed)
    }

    /// The plan in order; then what had to wait; and, whatever the time, a case of each size that
    /// has had none.
    pub(super) fn run(&self, cases: &Cases, probe: &Probe<'_>) -> Result<Option<Found>, Stop> {
        let waiting = Mutex::new(Vec::new());
        let in_order = |index| {
            let must_wait = self.must_wait(cases.plan.origin(index).size());
            if must_wait {
                lock(&waiting).push(index);
            }
            Some(index).filter(|_| !must_wait)
        };
        if let Some(found) = self.pass(cases.plan.len(), &in_order, true, probe)? {
            return Ok(Some(found));
        }
        let mut waiting = std::mem::take(&mut *lock(&waiting));
        waiting.sort_by_key(|&index| (cases.plan.origin(index).size().is_some(), index));
        if !self.is_over()
            && let Some(found) = self.pass(waiting.len(), &|at| Some(waiting[at]), true, probe)?
        {
            return Ok(Some(found));
        }
        let mut unseen = cases.plan.first_of_each_size();
        unseen.retain(|&(size, _)| !lock(&self.spent).0.contains_key(&Some(size)));
        self.pass(unseen.len(), &|at| Some(unseen[at].1), false, probe)
    }

    fn pass(
        &self,
        len: usize,
        index_at: &(dyn Fn(usize) -> Option<usize> + Sync),
        keeps_budget: bool,
        probe: &Probe<'_>,
    ) -> Result<Option<Found>, Stop> {
        let search = Search::new(len);
        let found = search.first(self.options.jobs.min(len), |at| {
            let found =
                index_at(at).and_then(|index| probe(index, &|| search.needs(at)).transpose());
            if keeps_budget && self.is_over() {
                search.stop();
            }
            found
        });
        found.map(|(_, found)| found).transpose()
    }
}
