//! Turns a panic in a problem's code into an error that names the culprit.

use std::cell::Cell;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::Error;

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
    /// Where the last guarded panic happened. Only a panic hook can know.
    static LOCATION: Cell<Option<String>> = const { Cell::new(None) };
}

pub(super) fn guard<T>(culprit: impl Display, job: impl FnOnce() -> T) -> Result<T, Error> {
    let was_guarded = IS_GUARDED.replace(true);
    // Nothing that `job` touched is used after a panic.
    let outcome = catch_unwind(AssertUnwindSafe(job));
    IS_GUARDED.set(was_guarded);
    outcome.map_err(|payload| {
        let message = (payload.downcast_ref::<String>().map(String::as_str))
            .or_else(|| payload.downcast_ref::<&str>().copied())
            .unwrap_or("no message");
        let location = LOCATION.take().unwrap_or_default();
        Error::Fault(format!("{culprit} panicked{location}: {message}"))
    })
}

/// Keeps caught panics off the screen. The hook is global, so only the command line sets it.
#[cfg(feature = "cli")]
pub(crate) fn silence_caught_panics() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if IS_GUARDED.get() {
            LOCATION.set(panic.location().map(|location| format!(" at {location}")));
        } else {
            usual(panic);
        }
    }));
}
