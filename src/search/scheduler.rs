//! Spends a search's time: every size gets a turn, and no slow size starves the others.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::Plan;
use crate::lock::lock;
use crate::monitor::Monitor;
use crate::parallel::Queue;
use crate::problem::{Size, Stop};

/// How much of the jobs' time a size may use before its share is counted. Tiny cases find most bugs,
/// so only a slow program's give way to larger ones.
fn head_start(size: Size) -> Duration {
    Duration::from_secs(if size == Size::Tiny { 4 } else { 1 })
}

/// Under a budget, the share of the time past which a size's cases wait until the end.
fn share(size: Size) -> f64 {
    match size {
        Size::Tiny => 0.35,
        Size::Small | Size::Medium => 0.3,
        Size::Large => 0.1,
        Size::Max => 0.2,
    }
}

/// How much of the machine a search may use.
#[derive(Clone, Copy)]
pub(crate) struct Resources {
    pub(crate) jobs: usize,
    /// No case starts after this long.
    pub(crate) budget: Option<Duration>,
}

pub(crate) struct Scheduler<'a> {
    plan: &'a Plan,
    resources: Resources,
    monitor: &'a dyn Monitor,
    start: Instant,
    /// The jobs' time for each size, and the part of all that an earlier program paid.
    spent: Mutex<(BTreeMap<Option<Size>, Duration>, Duration)>,
}

/// One case's turn.
pub(crate) struct Turn<'a> {
    pub(crate) index: usize,
    /// False once an earlier case has ended the search.
    pub(crate) is_needed: &'a dyn Fn() -> bool,
    /// A kept case is charged what it cost to make, so that each program gets as far.
    pub(crate) saved: Duration,
}

/// Tries a case, and gives whatever should end the search.
type Probe<'a, T> = dyn Fn(&mut Turn<'_>) -> Result<Option<T>, Stop> + Sync + 'a;

impl<'a> Scheduler<'a> {
    pub(crate) fn new(plan: &'a Plan, resources: Resources, monitor: &'a dyn Monitor) -> Self {
        Self { plan, resources, monitor, start: monitor.now(), spent: Mutex::default() }
    }

    /// Every example, before the budget starts. Then the generated cases in order; those that had to
    /// wait; and, whatever the time, a case of each size that has had none.
    pub(crate) fn run<T: Send>(mut self, probe: &Probe<'_, T>) -> Result<Option<T>, Stop> {
        let is_example = |&index: &usize| self.plan.origin(index).size().is_none();
        let examples = (0..self.plan.len()).take_while(is_example).count();
        if let Some(found) = self.pass(examples, &Some, false, probe)? {
            return Ok(Some(found));
        }
        (self.start, self.spent) = (self.monitor.now(), Mutex::default());

        let waiting = Mutex::new(Vec::new());
        let in_order = |at| {
            let index = examples + at;
            let must_wait = self.plan.origin(index).size().is_some_and(|it| self.must_wait(it));
            lock(&waiting).extend(must_wait.then_some(index));
            (!must_wait).then_some(index)
        };
        if let Some(found) = self.pass(self.plan.len() - examples, &in_order, true, probe)? {
            return Ok(Some(found));
        }
        let mut waiting = std::mem::take(&mut *lock(&waiting));
        waiting.sort_unstable();
        if !self.is_over()
            && let Some(found) = self.pass(waiting.len(), &|at| Some(waiting[at]), true, probe)?
        {
            return Ok(Some(found));
        }
        let mut unseen = self.plan.first_of_each_size();
        unseen.retain(|&(size, _)| !lock(&self.spent).0.contains_key(&Some(size)));
        self.pass(unseen.len(), &|at| Some(unseen[at].1), false, probe)
    }

    fn pass<T: Send>(
        &self,
        len: usize,
        index_at: &(dyn Fn(usize) -> Option<usize> + Sync),
        keeps_budget: bool,
        probe: &Probe<'_, T>,
    ) -> Result<Option<T>, Stop> {
        let queue = Queue::new(len);
        let found = queue.first(self.resources.jobs.min(len), |at| {
            let is_needed = || queue.needs(at);
            let found = index_at(at).and_then(|index| {
                self.take_turn(Turn { index, is_needed: &is_needed, saved: Duration::ZERO }, probe)
                    .transpose()
            });
            if keeps_budget && self.is_over() {
                queue.stop();
            }
            found
        });
        found.map(|(_, found)| found).transpose()
    }

    fn take_turn<T>(&self, mut turn: Turn<'_>, probe: &Probe<'_, T>) -> Result<Option<T>, Stop> {
        if self.monitor.is_interrupted() {
            return Err(Stop::Interrupted);
        }
        let start = self.monitor.now();
        let found = probe(&mut turn);
        let (by_size, saved) = &mut *lock(&self.spent);
        *by_size.entry(self.plan.origin(turn.index).size()).or_default() +=
            self.monitor.now() - start + turn.saved;
        *saved += turn.saved;
        self.monitor.advanced(self.plan.len());
        found
    }

    fn elapsed(&self) -> Duration {
        self.monitor.now() - self.start + lock(&self.spent).1.div_f64(self.resources.jobs as f64)
    }

    fn is_over(&self) -> bool {
        self.resources.budget.is_some_and(|budget| self.elapsed() >= budget)
    }

    fn must_wait(&self, size: Size) -> bool {
        let allowed =
            self.elapsed().mul_f64(share(size) * self.resources.jobs as f64) + head_start(size);
        self.resources.budget.is_some()
            && lock(&self.spent).0.get(&Some(size)).is_some_and(|&spent| spent > allowed)
    }
}
