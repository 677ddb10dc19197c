//! The folder in which a keeper's programs run, one after another.

use std::path::Path;
use std::{fs, io};

use tempfile::TempDir;
use walkdir::WalkDir;

/// An entry counts as at least a block, so that a great many empty files pass a limit too.
const BLOCK_BYTES: u64 = 4 << 10;

pub(super) struct Scratch(TempDir);

impl Scratch {
    pub(super) fn new() -> io::Result<Self> {
        TempDir::with_prefix("twincheck-").map(Self)
    }

    pub(super) fn path(&self) -> &Path {
        self.0.path()
    }

    pub(super) fn holds_more_than(&self, bytes: u64) -> bool {
        let mut total = 0_u64;
        WalkDir::new(self.path()).min_depth(1).into_iter().flatten().any(|entry| {
            total =
                total.saturating_add(entry.metadata().map_or(0, |it| it.len()).max(BLOCK_BYTES));
            total > bytes
        })
    }

    pub(super) fn is_empty(&self) -> bool {
        fs::read_dir(self.path()).is_ok_and(|mut entries| entries.next().is_none())
    }

    /// What one program leaves there must not reach the next.
    pub(super) fn empty(&self) -> io::Result<()> {
        fs::read_dir(self.path())?.try_for_each(|entry| {
            let path = entry?.path();
            fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path))
        })
    }
}
