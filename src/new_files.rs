//! Files that overwrite nothing, and that go away again unless all of them are written.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::input::visible_path;
use crate::problem::Stop;

/// Dropping it removes all that it made.
#[derive(Default)]
pub(crate) struct NewFiles {
    files: Vec<PathBuf>,
    /// Outermost first.
    folders: Vec<PathBuf>,
}

impl NewFiles {
    /// Makes a folder and those above it, where they are missing.
    pub(crate) fn folder(&mut self, path: &Path) -> Result<(), Stop> {
        let outermost_first = path.ancestors().collect::<Vec<_>>().into_iter().rev();
        for folder in outermost_first.filter(|it| !it.as_os_str().is_empty() && !it.is_dir()) {
            fs::create_dir(folder).map_err(|error| refusal(folder, &error))?;
            self.folders.push(folder.to_owned());
        }
        Ok(())
    }

    pub(crate) fn write(&mut self, path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Stop> {
        let mut file = File::create_new(path).map_err(|error| refusal(path, &error))?;
        self.files.push(path.to_owned());
        file.write_all(bytes.as_ref()).map_err(|error| refusal(path, &error))
    }

    pub(crate) fn keep(mut self) {
        self.files.clear();
        self.folders.clear();
    }
}

impl Drop for NewFiles {
    fn drop(&mut self) {
        self.files.iter().for_each(|file| _ = fs::remove_file(file));
        self.folders.iter().rev().for_each(|folder| _ = fs::remove_dir(folder));
    }
}

fn refusal(path: &Path, error: &io::Error) -> Stop {
    Stop::Broken(match error.kind() {
        ErrorKind::AlreadyExists => {
            format!(
                "{} already exists, and is never overwritten; choose another name",
                visible_path(path)
            )
        }
        _ => format!("cannot write {}: {error}", visible_path(path)),
    })
}
