//! An input's bytes, from a file or standard input.
//!
//! A regular file is mapped, because copying it costs more than solving it.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use memmap2::{Mmap, MmapOptions};

use crate::input::{MAX_INPUT_BYTES, visible_path};
use crate::problem::{Error, Stop};

/// The name that stands for standard input.
pub(super) const STDIN: &str = "-";

pub(super) struct InputFile {
    pub(super) name: String,
    bytes: Bytes,
}

enum Bytes {
    Mapped(Mmap),
    Read(Vec<u8>),
}

impl InputFile {
    /// Takes one byte more than the limit at most, which is enough for the input to be refused.
    pub(super) fn read(path: &Path) -> Result<Self, Stop> {
        let (name, file) = if path == Path::new(STDIN) {
            ("standard input".to_owned(), stdin_file())
        } else {
            (visible_path(path), File::open(path))
        };
        match file.and_then(Bytes::of) {
            Ok(bytes) => Ok(Self { name, bytes }),
            Err(error) => Err(Stop::Broken(format!("cannot read {name}: {error}"))),
        }
    }

    pub(super) fn bytes(&self) -> &[u8] {
        match &self.bytes {
            Bytes::Mapped(map) => map,
            Bytes::Read(bytes) => bytes,
        }
    }

    /// `error`, with this input's name if the input is what it is about.
    pub(super) fn blame(&self, error: Error) -> Stop {
        match error {
            Error::UnknownName(_) => error.into(),
            _ => Stop::Broken(format!("{}: {error}", self.name)),
        }
    }

    pub(super) fn blame_stop(&self, stop: Stop) -> Stop {
        if stop == Stop::Interrupted { stop } else { self.blame(stop.into()) }
    }
}

impl Bytes {
    fn of(mut file: File) -> io::Result<Self> {
        let most = MAX_INPUT_BYTES as u64 + 1;
        let metadata = file.metadata()?;
        // Standard input may have been read in part by whoever passed it on.
        let start = if metadata.is_file() { file.stream_position()? } else { 0 };
        let len = metadata.len().saturating_sub(start).min(most) as usize;
        if metadata.is_file() && len > 0 {
            // SAFETY: the map is only read. It is sound while nobody changes the file, which no
            // program can ensure; the manual says so, and that a pipe avoids the map.
            #[allow(unsafe_code, reason = "file mapping")]
            if let Ok(map) = unsafe { MmapOptions::new().offset(start).len(len).map(&file) } {
                #[cfg(unix)]
                explain_shortened_files();
                file.seek(SeekFrom::Start(start + len as u64))?;
                return Ok(Self::Mapped(map));
            }
        }
        let mut bytes = Vec::new();
        file.take(most).read_to_end(&mut bytes)?;
        Ok(Self::Read(bytes))
    }
}

/// Reading past the new end of a mapped file raises SIGBUS, and there is no going on from there.
#[cfg(unix)]
#[allow(unsafe_code, reason = "file mapping")]
fn explain_shortened_files() {
    static ONCE: std::sync::Once = std::sync::Once::new();
    let explain = || {
        let message =
            b"error: an input file was shortened, or its disk failed, while it was being read\n";
        _ = rustix::io::write(rustix::stdio::stderr(), message);
        signal_hook::low_level::exit(super::Status::Error.exit_code().into())
    };
    // SAFETY: the handler only calls `write` and `_exit`, which a signal handler may.
    ONCE.call_once(|| _ = unsafe { signal_hook::low_level::register(libc::SIGBUS, explain) });
}

fn stdin_file() -> io::Result<File> {
    #[cfg(not(windows))]
    let owned = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let owned = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    owned.map(File::from)
}

/// The files given, or standard input if there are none.
pub(super) fn or_stdin(files: Vec<PathBuf>) -> Vec<PathBuf> {
    if files.is_empty() { vec![STDIN.into()] } else { files }
}

/// The files, with each folder's inputs in its place.
pub(super) fn with_folders_opened(paths: Vec<PathBuf>) -> Result<Vec<PathBuf>, Stop> {
    let mut files = Vec::new();
    for path in paths {
        let inputs =
            if path.is_dir() { crate::load::inputs_in(&path)? } else { vec![path.clone()] };
        if inputs.is_empty() {
            return Err(Stop::Broken(format!(
                "{} has no input such as 1.in or in1.txt",
                visible_path(&path)
            )));
        }
        files.extend(inputs);
    }
    Ok(files)
}
