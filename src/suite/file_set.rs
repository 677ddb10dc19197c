//! The files of a suite, before they go into a folder or an archive.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::sync::Arc;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::load::SourceCopy;
use crate::problem::Stop;

/// By their paths, which have `/` on every system.
#[derive(Default)]
pub(crate) struct FileSet(pub(super) BTreeMap<String, Arc<[u8]>>);

/// Judges run a package's scripts as they are.
pub(super) fn is_executable(path: &str) -> bool {
    path.ends_with("/run") || path.ends_with("/build")
}

impl FileSet {
    pub(crate) fn add(&mut self, path: impl Into<String>, bytes: impl AsRef<[u8]>) {
        self.0.insert(path.into(), bytes.as_ref().into());
    }

    pub(crate) fn add_program(&mut self, folder: &str, copy: &SourceCopy) {
        copy.files.iter().for_each(|(name, bytes)| self.add(format!("{folder}/{name}"), bytes));
    }

    /// Whether a file or a folder has that path, with any extension and in any letter case.
    pub(crate) fn has_stem(&self, stem: &str) -> bool {
        let has_it = |path: &String| {
            let parts = path.split_at_checked(stem.len());
            parts.is_some_and(|(start, rest)| {
                start.eq_ignore_ascii_case(stem)
                    && (rest.is_empty() || rest.starts_with(['.', '/']))
            })
        };
        self.0.keys().any(has_it)
    }

    /// Every path in the archive starts with `prefix`.
    pub(super) fn zipped(&self, prefix: &str) -> Result<Vec<u8>, Stop> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in &self.0 {
            let options = SimpleFileOptions::DEFAULT.unix_permissions(if is_executable(path) {
                0o755
            } else {
                0o644
            });
            archive.start_file(format!("{prefix}{path}"), options).map_err(std::io::Error::from)?;
            archive.write_all(bytes)?;
        }
        Ok(archive.finish().map_err(std::io::Error::from)?.into_inner())
    }
}
