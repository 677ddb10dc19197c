//! Whether a solver in this process may share a large input among threads.
//!
//! The choice belongs to the thread that calls the solver, so it reaches no solver's signature.

use std::cell::Cell;
use std::num::NonZeroUsize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sharing {
    WherePays,
    /// The cores are busy with other jobs.
    Never,
    /// To test the cutting and merging on any input: pieces of this size are dealt in turn to so
    /// many readers, which run one after another.
    Dealt {
        piece_bytes: NonZeroUsize,
        readers: NonZeroUsize,
    },
}

thread_local! {
    static SHARING: Cell<Sharing> = const { Cell::new(Sharing::WherePays) };
}

impl Sharing {
    pub(crate) fn current() -> Self {
        SHARING.get()
    }

    /// Holds for the solvers that `job` calls on this thread.
    pub(crate) fn during<T>(self, job: impl FnOnce() -> T) -> T {
        let before = SHARING.replace(self);
        let result = job();
        SHARING.set(before);
        result
    }

    /// Both numbers count from 0.
    pub(crate) fn dealt(more_bytes: usize, more_readers: usize) -> Self {
        let [piece_bytes, readers] =
            [more_bytes, more_readers].map(|more| NonZeroUsize::MIN.saturating_add(more));
        Self::Dealt { piece_bytes, readers }
    }
}

pub(crate) fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}
