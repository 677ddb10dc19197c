//! A parallel search whose result does not depend on the number of jobs.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex};
use std::thread;

use crate::lock::lock;
use crate::problem::{Sharing, Stop};

/// As much stack as a main thread has, and more, for solvers that recurse over a max-size case.
const STACK_BYTES: usize = 64 << 20;

/// What `probe` finds in the first of these items in which it finds anything.
pub(crate) fn first_of<I: Sync, T: Send>(
    items: &[I],
    jobs: usize,
    probe: impl Fn(&I) -> Result<Option<T>, Stop> + Sync,
) -> Result<Option<T>, Stop> {
    let found =
        Queue::new(items.len()).first(jobs.min(items.len()), |at| probe(&items[at]).transpose());
    found.map(|(_, found)| found).transpose()
}

/// What `work` makes of each item, in order.
#[cfg(feature = "cli")]
pub(crate) fn map_all<I: Sync, T: Send>(
    items: &[I],
    jobs: usize,
    work: impl Fn(&I) -> Result<T, Stop> + Sync,
) -> Result<Vec<T>, Stop> {
    let slots = Vec::from_iter(items.iter().map(|item| (item, Mutex::new(None))));
    first_of(&slots, jobs, |(item, slot)| {
        let result = work(item)?;
        *lock(slot) = Some(result);
        Ok(None::<()>)
    })?;
    Ok(slots.iter().filter_map(|(_, slot)| lock(slot).take()).collect())
}

/// Hands out indices in order, and knows the lowest at which something was found.
pub(crate) struct Queue {
    next: AtomicUsize,
    /// No index from this one on matters.
    end: AtomicUsize,
    is_stopped: AtomicBool,
}

impl Queue {
    pub(crate) fn new(len: usize) -> Self {
        Self { next: AtomicUsize::new(0), end: AtomicUsize::new(len), is_stopped: false.into() }
    }

    /// Whether a finding at `index` could still be the first.
    pub(crate) fn needs(&self, index: usize) -> bool {
        index < self.end.load(Relaxed)
    }

    /// The first index that is not handed out, or at which something was found.
    pub(crate) fn end(&self) -> usize {
        self.end.load(Relaxed).min(self.next.load(Relaxed))
    }

    /// Gives up every index after `index`, where something was found.
    fn found(&self, index: usize) {
        self.end.fetch_min(index, Relaxed);
    }

    /// Hands out no more indices. Those under way are finished.
    pub(crate) fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }

    /// The first index at which `probe` finds something. Every lower one has been probed.
    pub(crate) fn first<T: Send>(
        &self,
        jobs: usize,
        probe: impl Fn(usize) -> Option<T> + Sync,
    ) -> Option<(usize, T)> {
        let work = || {
            let next = || (!self.is_stopped.load(Relaxed)).then(|| self.next.fetch_add(1, Relaxed));
            let indices = std::iter::from_fn(next);
            let (index, found) = (indices.take_while(|&index| self.needs(index)))
                .find_map(|index| Some((index, probe(index)?)))?;
            self.found(index);
            Some((index, found))
        };
        thread::scope(|scope| {
            let job = move || Sharing::Never.during(work);
            let spawn = || thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, job);
            let workers: Vec<_> = (0..jobs).map_while(|_| spawn().ok()).collect();
            // A system that allows fewer threads gets fewer jobs, and this thread if it allows none.
            let own = if workers.is_empty() { work() } else { None };
            (workers.into_iter())
                .filter_map(|job| {
                    job.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                })
                .chain(own)
                .min_by_key(|&(index, _)| index)
        })
    }
}

/// Indices that are marked in any order, and the first that is not.
#[derive(Default)]
pub(crate) struct Watermark {
    /// That index, and the marked ones beyond it.
    state: Mutex<(usize, BTreeSet<usize>)>,
    has_risen: Condvar,
}

/// Marks an index however its work ends, so that a panic leaves no job waiting.
pub(crate) struct MarkOnDrop<'a>(&'a Watermark, usize);

impl Watermark {
    pub(crate) fn mark(&self, index: usize) {
        let (first, beyond) = &mut *lock(&self.state);
        beyond.extend((index >= *first).then_some(index));
        while beyond.remove(first) {
            *first += 1;
        }
        self.has_risen.notify_all();
    }

    pub(crate) fn mark_when_dropped(&self, index: usize) -> MarkOnDrop<'_> {
        MarkOnDrop(self, index)
    }

    /// Waits until every index before this one is marked.
    pub(crate) fn wait_for(&self, index: usize) {
        drop(self.has_risen.wait_while(lock(&self.state), |(first, _)| *first < index));
    }
}

impl Drop for MarkOnDrop<'_> {
    fn drop(&mut self) {
        self.0.mark(self.1);
    }
}
