//! Files that overwrite nothing, and that appear all together or not at all.
//!
//! Each is first written under a hidden folder beside its place. A second process moves them there,
//! or clears them away, since twincheck itself may be killed between two moves.

mod mover;

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};

use mover::Mover;
pub(crate) use mover::serve_if_asked;

use crate::input::visible_path;
use crate::problem::Stop;

/// Unless it is committed, it leaves nothing behind.
#[derive(Default)]
pub(crate) struct NewFiles {
    mover: Option<Mover>,
    /// The missing folders that may be made.
    folders: HashSet<PathBuf>,
    /// For each folder that gains an entry, the hidden one in it.
    hidden: BTreeMap<PathBuf, PathBuf>,
    /// Each such entry, and where it waits.
    entries: BTreeMap<PathBuf, PathBuf>,
    written: HashSet<PathBuf>,
    /// Each file that is to go, and where it is moved first.
    removed: BTreeMap<PathBuf, PathBuf>,
}

impl NewFiles {
    /// Lets a folder be made, with those above it, if a file is written there.
    pub(crate) fn allow_folder(&mut self, path: &Path) {
        self.folders.extend(path.ancestors().map(Path::to_owned));
    }

    /// Takes a file away at the commit, which frees its name. It must be one that twincheck wrote.
    pub(crate) fn remove(&mut self, path: &Path) -> Result<(), Stop> {
        let hidden =
            self.hidden_in(path.parent().unwrap_or(path)).map_err(|error| refusal(path, &error))?;
        self.removed
            .insert(path.to_owned(), hidden.join(format!(".removed-{}", self.removed.len())));
        Ok(())
    }

    /// Writes one more file, and puts them all in their places.
    pub(crate) fn commit_with(mut self, path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Stop> {
        self.write(path, bytes)?;
        self.commit()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.written.is_empty()
    }

    /// Returns where the file is until the commit.
    pub(crate) fn write(&mut self, path: &Path, bytes: impl AsRef<[u8]>) -> Result<PathBuf, Stop> {
        let write = |waiting: PathBuf| {
            fs::create_dir_all(waiting.parent().unwrap_or(&waiting))?;
            let mut file = File::create_new(&waiting)?;
            file.write_all(bytes.as_ref())?;
            // Otherwise a crash of the system could keep the move and lose the bytes.
            file.sync_all().map(|()| waiting)
        };
        self.waiting_place(path).and_then(write).map_err(|error| refusal(path, &error))
    }

    fn waiting_place(&mut self, path: &Path) -> io::Result<PathBuf> {
        let is_missing = |it: &&Path| {
            !it.as_os_str().is_empty()
                && (it.symlink_metadata().is_err() || self.removed.contains_key(*it))
        };
        let entry =
            path.ancestors().take_while(is_missing).last().ok_or(ErrorKind::AlreadyExists)?;
        let folder = entry.parent().unwrap_or(entry);
        let below = path.strip_prefix(folder).unwrap_or(path);
        let is_plain = below.components().all(|it| matches!(it, Component::Normal(_)));
        if !is_plain
            || (entry != path && !path.parent().is_some_and(|it| self.folders.contains(it)))
        {
            return Err(io::Error::new(ErrorKind::NotFound, "No such folder"));
        }
        let hidden = self.hidden_in(folder)?;
        self.entries.insert(entry.to_owned(), hidden.join(entry.file_name().unwrap_or_default()));
        self.written.insert(path.to_owned());
        Ok(hidden.join(below))
    }

    fn hidden_in(&mut self, folder: &Path) -> io::Result<PathBuf> {
        if !self.hidden.contains_key(folder) {
            let mover = self.mover.take().map_or_else(Mover::start, Ok)?;
            let hidden = self.mover.insert(mover).hide_folder_in(&Path::new(".").join(folder))?;
            self.hidden.insert(folder.to_owned(), hidden);
        }
        Ok(self.hidden[folder].clone())
    }

    pub(crate) fn commit(self) -> Result<(), Stop> {
        let Some(mut mover) = self.mover else { return Ok(()) };
        let moves =
            self.removed.into_iter().chain(self.entries.into_iter().map(|(to, from)| (from, to)));
        mover.move_all(moves).map_err(|(path, error)| refusal(&path, &error))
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
