//! What keeps a program to its own files, off the network and away from other processes.
//!
//! A keeper that runs sandboxed programs first calls `seal_keeper`, for what holds for them all. Each
//! command then gets a `Confinement` of its own.

mod access;
pub(super) mod denial;
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
#[path = "linux/mod.rs"]
mod platform;
#[cfg(target_os = "macos")]
#[path = "macos.rs"]
mod platform;
#[cfg(not(any(
    target_os = "macos",
    all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))
)))]
#[path = "unavailable.rs"]
mod platform;

use std::sync::LazyLock;

pub(super) use access::Access;
#[cfg(unix)]
pub(super) use platform::{Confinement, seal_keeper};

pub(super) fn is_available() -> bool {
    static IS_AVAILABLE: LazyLock<bool> = LazyLock::new(platform::is_available);
    *IS_AVAILABLE
}
