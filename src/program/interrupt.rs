//! Ctrl-C, which is one for the whole process, as signals are.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

static IS_REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// The flag for a signal handler to set. From then on, every run is ended.
pub(crate) fn flag() -> Arc<AtomicBool> {
    Arc::clone(&IS_REQUESTED)
}

pub(crate) fn is_requested() -> bool {
    IS_REQUESTED.load(Relaxed)
}
