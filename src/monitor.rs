//! A search's only link to whoever is waiting for it.

use std::time::Instant;

/// Told of progress, and asked whether to go on.
pub(crate) trait Monitor: Sync {
    fn is_interrupted(&self) -> bool {
        false
    }

    /// The clock that budgets are spent by.
    fn now(&self) -> Instant {
        Instant::now()
    }

    /// One more case of `total` is done.
    fn advanced(&self, _total: usize) {}

    /// The smallest failing input so far has this many tokens.
    fn shrank(&self, _tokens: usize) {}
}

/// Nobody is waiting.
pub(crate) struct Unattended;

impl Monitor for Unattended {}
