//! The second process that puts new files in their places. It outlives whatever ends twincheck.

use std::ffi::OsString;
use std::fs;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};

use serde::{Deserialize, Serialize};
use tempfile::{TempDir, TempPath};

use crate::program::second_process;

/// Its one argument.
const FLAG: &str = "--move-files";

/// A line of JSON, as each reply is.
#[derive(Serialize, Deserialize)]
enum MoveRequest {
    /// Make a hidden folder in this one, and remove it at the end. The reply has its path.
    HideFolderIn(OsString),
    /// Move each first path to its second, or none. A reply that fails has the second.
    MoveAll(Vec<(OsString, OsString)>),
}

/// A path, with the error if there was one.
type MoveReply = (OsString, Option<String>);

pub(super) struct Mover(Child);

impl Mover {
    pub(super) fn start() -> io::Result<Self> {
        second_process(FLAG)?.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().map(Self)
    }

    fn ask(&mut self, request: &MoveRequest) -> Result<PathBuf, (PathBuf, io::Error)> {
        let mut exchange = || -> io::Result<MoveReply> {
            let (requests, replies) = self
                .0
                .stdin
                .as_mut()
                .zip(self.0.stdout.as_mut())
                .ok_or(io::ErrorKind::BrokenPipe)?;
            requests.write_all(&[serde_json::to_vec(request)?, b"\n".into()].concat())?;
            let mut line = String::new();
            BufReader::new(replies).read_line(&mut line)?;
            Ok(serde_json::from_str(&line)?)
        };
        match exchange().map_err(|error| ("the files".into(), error))? {
            (path, None) => Ok(path.into()),
            (path, Some(error)) => Err((path.into(), io::Error::other(error))),
        }
    }

    pub(super) fn hide_folder_in(&mut self, folder: &Path) -> io::Result<PathBuf> {
        self.ask(&MoveRequest::HideFolderIn(folder.into())).map_err(|(_, error)| error)
    }

    /// Each first path to its second, in order.
    pub(super) fn move_all(
        &mut self,
        moves: impl Iterator<Item = (PathBuf, PathBuf)>,
    ) -> Result<(), (PathBuf, io::Error)> {
        self.ask(&MoveRequest::MoveAll(moves.map(|(from, to)| (from.into(), to.into())).collect()))
            .map(drop)
    }
}

impl Drop for Mover {
    /// Waiting closes its input, on which it clears up and ends.
    fn drop(&mut self) {
        _ = self.0.wait();
    }
}

/// If this process was started as a mover, serves as one and returns true.
pub(crate) fn serve_if_asked(arguments: &[OsString]) -> bool {
    let is_asked = arguments.len() == 2 && arguments[1] == FLAG;
    if is_asked {
        // It ends when twincheck goes away, and then there is nobody to tell.
        _ = serve();
    }
    is_asked
}

fn serve() -> io::Result<()> {
    for &signal in crate::program::interrupt::SIGNALS {
        signal_hook::flag::register(signal, std::sync::Arc::default())?;
    }
    let mut hidden: Vec<TempDir> = Vec::new();
    for line in io::stdin().lines() {
        let done = match serde_json::from_str(&line?)? {
            MoveRequest::HideFolderIn(folder) => {
                hide_folder_in(folder.as_ref(), &mut hidden).map_err(|error| (folder, error))
            }
            MoveRequest::MoveAll(moves) => move_all(&moves).map(|()| OsString::new()),
        };
        let reply: MoveReply =
            done.map_or_else(|(path, error)| (path, Some(error.to_string())), |path| (path, None));
        writeln!(io::stdout(), "{}", serde_json::to_string(&reply)?)?;
    }
    Ok(())
}

fn hide_folder_in(folder: &Path, hidden: &mut Vec<TempDir>) -> io::Result<OsString> {
    // The crate's own error would name the hidden folder.
    let made = TempDir::with_prefix_in(".twincheck-", folder).map_err(|error| error.kind())?;
    let path = made.path().into();
    hidden.push(made);
    Ok(path)
}

fn move_all(moves: &[(OsString, OsString)]) -> Result<(), (OsString, io::Error)> {
    for (done, (from, to)) in moves.iter().enumerate() {
        if let Err(error) = move_to_free_place(from.as_ref(), to.as_ref()) {
            moves[..done].iter().rev().for_each(|(from, to)| _ = fs::rename(to, from));
            return Err((to.clone(), error));
        }
    }
    Ok(())
}

/// A folder can take the place of an empty one at most.
fn move_to_free_place(from: &Path, to: &Path) -> io::Result<()> {
    match from.is_dir() {
        true => fs::rename(from, to),
        false => {
            let mut file = TempPath::try_from_path(from)?;
            file.disable_cleanup(true);
            file.persist_noclobber(to).map_err(|it| it.error)
        }
    }
}
