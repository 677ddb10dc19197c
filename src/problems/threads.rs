//! Threads for a job of a few milliseconds.

use std::sync::mpsc;
use std::thread;

pub(super) use cores::count as cores;

/// Runs `job` on this thread and on more, as far as the system gives them.
pub(super) fn run<T: Send>(threads: usize, job: impl Fn() -> T + Sync) -> Vec<T> {
    if threads == 1 {
        return vec![job()];
    }
    let (taken, (results, finished)) = (cores::current(), mpsc::channel());
    let helper = || {
        cores::leave(taken);
        _ = results.send(job());
    };
    let own = thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, helper).ok();
        let helpers: Vec<_> = (1..threads).map_while(spawn).collect();
        // A helper that is queued on this core must run once, to leave it.
        thread::yield_now();
        let own = job();
        // Joining would wait for the system to take each thread apart, and then to wake this one.
        while !helpers.iter().all(|helper| helper.is_finished()) {
            thread::yield_now();
        }
        own
    });
    std::iter::once(own).chain(finished.try_iter()).collect()
}

/// Linux may start a thread on its parent's core, and move it only after such a job is done.
#[cfg(target_os = "linux")]
mod cores {
    pub(super) use rustix::thread::sched_getcpu as current;
    use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

    /// Reading a container's quota would take a tenth of the job's time, and a burst this short is
    /// within any quota.
    pub(in crate::problems) fn count() -> usize {
        sched_getaffinity(None).map_or(1, |allowed| allowed.count() as usize)
    }

    /// Moves this thread to another of its allowed cores, and leaves it free to be moved again.
    pub(super) fn leave(taken: usize) {
        if taken == current()
            && taken < CpuSet::MAX_CPU
            && let Ok(allowed) = sched_getaffinity(None)
        {
            let mut others = allowed;
            others.unset(taken);
            _ = sched_setaffinity(None, &others).and_then(|()| sched_setaffinity(None, &allowed));
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod cores {
    pub(in crate::problems) use crate::problem::all_cores as count;

    pub(super) fn current() -> usize {
        0
    }

    pub(super) fn leave(_taken: usize) {}
}
