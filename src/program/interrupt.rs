//! Ctrl-C, which is one for the whole process, as signals are.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::signal::*;

/// Each asks a process to end, and counts as Ctrl-C.
#[cfg(unix)]
pub(crate) const SIGNALS: &[i32] = &[SIGINT, SIGTERM, SIGQUIT, SIGHUP];
#[cfg(not(unix))]
pub(crate) const SIGNALS: &[i32] = &[SIGINT, SIGTERM];

static IS_REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// The flag for a signal handler to set. From then on, every run is ended.
pub(crate) fn flag() -> Arc<AtomicBool> {
    Arc::clone(&IS_REQUESTED)
}

pub(crate) fn is_requested() -> bool {
    IS_REQUESTED.load(Relaxed)
}
