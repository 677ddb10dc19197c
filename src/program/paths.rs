//! Paths for programs, which run in folders of their own.

use std::path::{Path, PathBuf};

/// A path that still leads there from another folder.
pub(crate) fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.to_owned())
}

pub(super) fn executable(folder: &Path, name: &str) -> PathBuf {
    folder.join(name).with_extension(std::env::consts::EXE_EXTENSION)
}
