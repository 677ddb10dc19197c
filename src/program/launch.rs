//! One run of a command: what is asked for, and what came of it.

use std::ffi::OsString;
use std::fmt;
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::environment::Variables;
use super::named_files::NamedFiles;
use super::paths::absolute;
use super::sandbox::Access;

/// More standard output than this is a verdict of its own.
pub(crate) const MAX_OUTPUT_BYTES: usize = 64 << 20;

/// In the sandbox, the most that a program on trial may keep in files, and the most for any other.
const MAX_FILE_BYTES: u64 = MAX_OUTPUT_BYTES as u64;
const MAX_HELPER_FILE_BYTES: u64 = 1 << 30;
/// In the sandbox, the most processes that a program may have at a time.
pub(crate) const MAX_PROCESSES: usize = 256;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Launch {
    pub(super) command: Vec<OsString>,
    /// Of two with one name, the later holds.
    pub(super) variables: Variables,
    pub(super) has_users_variables: bool,
    /// `None` outside the sandbox.
    pub(super) access: Option<Access>,
    pub(super) folder: Folder,
    /// The command stays from one run to the next.
    pub(super) server: Option<ServerKind>,
    /// They are in the scratch folder, which it then runs in.
    pub(super) files: Option<NamedFiles>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum ServerKind {
    /// It forks a copy of itself for each run.
    Fork,
    /// It loads the program's classes anew for each run, which has files for its streams.
    Jvm,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Folder {
    Users,
    /// Empty, and no other job's.
    Scratch,
    At(OsString),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Limits {
    /// By the wall clock.
    pub(crate) time: Duration,
    /// The clock stops while the program waits for a core, where the system tells of that.
    pub(crate) excuses_load: bool,
    /// In bytes, at the resident peak.
    pub(crate) memory: u64,
    /// In bytes, or as many as the system allows.
    pub(crate) stack: u64,
    /// It is not on trial, so no limit of a judge's own binds it.
    pub(crate) is_helper: bool,
    /// The user has not turned the sandbox off.
    pub(crate) is_sandboxed: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Execution {
    pub(crate) end: Termination,
    #[serde(skip)]
    pub(crate) stdout: Vec<u8>,
    /// Its start and its end, and what stands around an error between them.
    pub(crate) stderr: String,
    pub(crate) time: Duration,
    pub(crate) cpu_time: Duration,
    /// The resident peak, in bytes.
    pub(crate) memory: u64,
    /// It has not read from standard input, though it may have mapped it.
    pub(crate) left_input_unread: bool,
    /// It was not started plainly.
    #[serde(skip)]
    pub(crate) was_quick: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Termination {
    Exited(Exit),
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    FileLimit,
    ProcessLimit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Exit {
    Code(i32),
    Signal(i32),
}

impl Launch {
    /// With the user's rights and environment.
    pub(super) fn as_user(command: Vec<OsString>, folder: Folder) -> Self {
        Self {
            command,
            variables: Vec::new(),
            has_users_variables: true,
            access: None,
            folder,
            server: None,
            files: None,
        }
    }

    /// The same with named files. A command then leaves its folder, where they could overwrite the
    /// user's, so those of its words that are paths from there are made absolute.
    pub(super) fn with_files(mut self, files: &NamedFiles) -> Self {
        let folder = match &self.folder {
            Folder::Users => Some(Path::new("")),
            Folder::At(folder) => Some(Path::new(folder)),
            Folder::Scratch => None,
        };
        for (position, word) in self.command.iter_mut().enumerate() {
            let is_on_search_path = position == 0 && Path::new(word).components().count() == 1;
            let stays = word.is_empty() || is_on_search_path || files.has(word.as_ref());
            let path = folder.filter(|_| !stays).map(|it| it.join(&word));
            if let Some(path) = path.filter(|it| it.exists()) {
                *word = absolute(&path).into();
            }
        }
        Self { folder: Folder::Scratch, files: Some(files.clone()), ..self }
    }

    /// Gives a process its arguments and its environment.
    pub(super) fn configure(&self, command: &mut std::process::Command) {
        if !self.has_users_variables {
            command.env_clear();
        }
        command
            .args(&self.command[1..])
            .envs(self.variables.iter().map(|(name, value)| (name, value)));
    }
}

impl Limits {
    pub(crate) fn file_bytes(self) -> u64 {
        if self.is_helper { MAX_HELPER_FILE_BYTES } else { MAX_FILE_BYTES }
    }

    /// The limit that a program has passed, if it has. The worst cause comes first.
    pub(super) fn passed(
        self,
        time: Duration,
        memory: u64,
        output_bytes: usize,
    ) -> Option<Termination> {
        if output_bytes > MAX_OUTPUT_BYTES {
            Some(Termination::OutputLimit)
        } else if memory > self.memory {
            Some(Termination::MemoryLimit)
        } else {
            (time >= self.time).then_some(Termination::TimeLimit)
        }
    }
}

impl Execution {
    pub(crate) fn code(&self) -> Option<i32> {
        if let Termination::Exited(Exit::Code(code)) = self.end { Some(code) } else { None }
    }

    pub(crate) fn is_success(&self) -> bool {
        self.code() == Some(0)
    }
}

/// "exit code 3", or "signal 11 (SIGSEGV)".
impl fmt::Display for Exit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            // Windows reports a crash as a code such as 0xC0000005.
            Self::Code(code @ ..-1) => write!(out, "exit code {code:#X}"),
            Self::Code(code) => write!(out, "exit code {code}"),
            Self::Signal(signal) => {
                let name = signal_hook::low_level::signal_name(signal).unwrap_or("unnamed");
                write!(out, "signal {signal} ({name})")
            }
        }
    }
}
