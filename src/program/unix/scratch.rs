//! The folder in which a keeper's programs run, one after another.

use std::fs::File;
use std::path::Path;
use std::{fs, io};

use tempfile::TempDir;
use walkdir::WalkDir;

use crate::program::NamedFiles;

/// An entry counts as at least a block, so that a great many empty files pass a limit too.
const BLOCK_BYTES: u64 = 4 << 10;

pub(super) struct Scratch {
    folder: TempDir,
    /// Of the input that was put there, which does not count against a program.
    given_bytes: u64,
}

impl Scratch {
    pub(super) fn new() -> io::Result<Self> {
        TempDir::with_prefix("twincheck-").map(|folder| Self { folder, given_bytes: 0 })
    }

    pub(super) fn path(&self) -> &Path {
        self.folder.path()
    }

    pub(super) fn put_input(&mut self, files: &NamedFiles, input: &File) -> io::Result<()> {
        self.empty()?;
        self.given_bytes = files.write_input(self.path(), input)?.max(BLOCK_BYTES);
        Ok(())
    }

    pub(super) fn holds_more_than(&self, bytes: u64) -> bool {
        let mut total = 0_u64;
        WalkDir::new(self.path()).min_depth(1).into_iter().flatten().any(|entry| {
            total =
                total.saturating_add(entry.metadata().map_or(0, |it| it.len()).max(BLOCK_BYTES));
            total > bytes + self.given_bytes
        })
    }

    pub(super) fn is_empty(&self) -> bool {
        fs::read_dir(self.path()).is_ok_and(|mut entries| entries.next().is_none())
    }

    /// What one program leaves there must not reach the next.
    pub(super) fn empty(&mut self) -> io::Result<()> {
        self.given_bytes = 0;
        fs::read_dir(self.path())?.try_for_each(|entry| {
            let path = entry?.path();
            fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path))
        })
    }
}
