//! Paths for programs, which run in folders of their own.

use std::path::{Path, PathBuf};

/// A path that still leads there from another folder.
pub(crate) fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.to_owned())
}

/// The same for every spelling of a path that exists.
pub(crate) fn real(path: &Path) -> PathBuf {
    absolute(path).canonicalize().unwrap_or_else(|_| absolute(path))
}

pub(super) fn executable(folder: &Path, name: &str) -> PathBuf {
    folder.join(name).with_extension(std::env::consts::EXE_EXTENSION)
}

/// What matches a glob in a folder, in order.
pub(super) fn matching(folder: &Path, pattern: &str) -> Vec<PathBuf> {
    let whole = Path::new(&glob::Pattern::escape(&folder.to_string_lossy())).join(pattern);
    glob::glob(&whole.to_string_lossy()).into_iter().flatten().flatten().collect()
}

/// Whether `path` is `folder` or below it, once links are followed.
pub(crate) fn is_within(path: &Path, folder: &Path) -> bool {
    let real = |path: &Path| absolute(path).canonicalize().ok();
    real(path).zip(real(folder)).is_some_and(|(path, folder)| path.starts_with(folder))
}

/// The folder that holds a file.
pub(crate) fn folder_of(file: &Path) -> PathBuf {
    let file = absolute(file);
    file.parent().unwrap_or(&file).to_owned()
}
