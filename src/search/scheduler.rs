//! Spends a search's time: every size gets a turn, and no slow size starves the others.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::Plan;
use crate::lock::lock;
use crate::monitor::Monitor;
use crate::parallel::{Queue, Watermark};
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
    /// The first case that has neither had its turn nor been made to wait.
    next: usize,
    waiting: Vec<usize>,
    spent: Mutex<Spent>,
    /// The cases that will add nothing more to the corpus.
    settled: Watermark,
}

#[derive(Default)]
struct Spent {
    turns: usize,
    /// The jobs' time.
    by_size: BTreeMap<Size, Duration>,
    /// The part of that which an earlier program paid.
    saved: Duration,
}

/// One case's turn.
pub(crate) struct Turn<'a> {
    pub(crate) index: usize,
    /// False once an earlier case has ended the search.
    pub(crate) is_needed: &'a dyn Fn() -> bool,
    /// A kept case is charged what it cost to make, so that each program gets as far.
    pub(crate) saved: Duration,
    settled: &'a Watermark,
}

impl Turn<'_> {
    pub(super) fn wait_for_small_cases_before(&self, index: usize) {
        self.settled.wait_for(index);
    }
}

/// Tries a case, and gives whatever should end the search.
type Probe<'a, T> = dyn Fn(&mut Turn<'_>) -> Result<Option<T>, Stop> + Sync + 'a;

impl<'a> Scheduler<'a> {
    pub(crate) fn new(plan: &'a Plan, resources: Resources, monitor: &'a dyn Monitor) -> Self {
        let (next, waiting, spent, settled) = Default::default();
        Self { plan, resources, monitor, start: monitor.now(), next, waiting, spent, settled }
    }

    /// The whole search, with no pause.
    pub(crate) fn run<T: Send>(&mut self, probe: &Probe<'_, T>) -> Result<Option<T>, Stop> {
        match self.run_for(Duration::MAX, probe)? {
            None => self.finish(probe),
            found => Ok(found),
        }
    }

    /// Goes on for so long, within the budget. Every example comes before that starts. Then come the
    /// generated cases in order, and those that had to wait.
    pub(crate) fn run_for<T: Send>(
        &mut self,
        time: Duration,
        probe: &Probe<'_, T>,
    ) -> Result<Option<T>, Stop> {
        if self.next == 0 {
            let is_example = |&index: &usize| self.plan.origin(index).size().is_none();
            let examples = (0..self.plan.len()).take_while(is_example).count();
            if let (_, Some(found)) = self.pass(examples, &Some, Duration::MAX, probe)? {
                return Ok(Some(found));
            }
            (self.next, self.start) = (examples, self.monitor.now());
            lock(&self.spent).saved = Duration::ZERO;
        }
        let deadline = self.elapsed().saturating_add(time.min(self.time_left()));

        let waiting = Mutex::new(Vec::new());
        let in_order = |at| {
            let (index, must_wait) = (self.next + at, self.must_wait(self.next + at));
            if must_wait {
                lock(&waiting).push(index);
                self.settled.mark(index);
            }
            (!must_wait).then_some(index)
        };
        let (done, found) = self.pass(self.plan.end() - self.next, &in_order, deadline, probe)?;
        self.next += done;
        self.waiting.append(&mut lock(&waiting));
        if found.is_some() || self.elapsed() >= deadline {
            return Ok(found);
        }
        self.waiting.sort_unstable();
        let (done, found) =
            self.pass(self.waiting.len(), &|at| Some(self.waiting[at]), deadline, probe)?;
        self.waiting.drain(..done);
        Ok(found)
    }

    /// Whatever the time, a case of each size that has had none.
    pub(crate) fn finish<T: Send>(&self, probe: &Probe<'_, T>) -> Result<Option<T>, Stop> {
        let mut unseen = self.plan.first_of_each_size();
        unseen.retain(|(size, _)| !lock(&self.spent).by_size.contains_key(size));
        Ok(self.pass(unseen.len(), &|at| Some(unseen[at].1), Duration::MAX, probe)?.1)
    }

    pub(crate) fn has_cases_left(&self) -> bool {
        self.next < self.plan.end() || !self.waiting.is_empty()
    }

    pub(crate) fn turns(&self) -> usize {
        lock(&self.spent).turns
    }

    /// How many cases a complete search would have had beyond those that this one has had.
    pub(crate) fn untried(&self) -> usize {
        self.plan.len().saturating_sub(self.turns())
    }

    pub(crate) fn time_left(&self) -> Duration {
        self.resources.budget.map_or(Duration::MAX, |budget| budget.saturating_sub(self.elapsed()))
    }

    /// How many of `len` places were dealt with before the deadline, and what was found.
    fn pass<T: Send>(
        &self,
        len: usize,
        index_at: &(dyn Fn(usize) -> Option<usize> + Sync),
        deadline: Duration,
        probe: &Probe<'_, T>,
    ) -> Result<(usize, Option<T>), Stop> {
        let queue = Queue::new(len);
        let found = queue.first(self.resources.jobs.min(len), |at| {
            let is_needed = || queue.needs(at);
            let found = index_at(at).and_then(|index| {
                let (saved, settled) = (Duration::ZERO, &self.settled);
                self.take_turn(Turn { index, is_needed: &is_needed, saved, settled }, probe)
                    .transpose()
            });
            if self.elapsed() >= deadline {
                queue.stop();
            }
            found
        });
        Ok((queue.end(), found.map(|(_, found)| found).transpose()?))
    }

    fn take_turn<T>(&self, mut turn: Turn<'_>, probe: &Probe<'_, T>) -> Result<Option<T>, Stop> {
        let origin = self.plan.origin(turn.index);
        let pending = self.settled.mark_when_dropped(turn.index);
        let _pending = origin.joins_corpus().then_some(pending);
        if self.monitor.is_interrupted() {
            return Err(Stop::Interrupted);
        }
        let start = self.monitor.now();
        let found = probe(&mut turn);
        let mut spent = lock(&self.spent);
        if let Some(size) = origin.size() {
            *spent.by_size.entry(size).or_default() += self.monitor.now() - start + turn.saved;
        }
        spent.saved += turn.saved;
        spent.turns += usize::from(found.is_ok());
        self.monitor.advanced(self.plan.len());
        found
    }

    fn elapsed(&self) -> Duration {
        self.monitor.now() - self.start
            + lock(&self.spent).saved.div_f64(self.resources.jobs as f64)
    }

    fn must_wait(&self, index: usize) -> bool {
        let (size, spent) = (self.plan.origin(index).size(), lock(&self.spent));
        let Some(size) = size.filter(|_| self.resources.budget.is_some()) else { return false };
        // Nothing comes after an endless plan, so its small cases stop giving way once it is complete.
        if size <= Size::Small && index >= self.plan.len() {
            return false;
        }
        let allowed = spent.by_size.values().sum::<Duration>().mul_f64(share(size));
        spent.by_size.get(&size).is_some_and(|&own| own > allowed + head_start(size))
    }
}
