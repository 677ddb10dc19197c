//! A launch that a keeper holds ready, and the start and the end of each of its runs.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::process::Pid;

use super::forked::ForkServer;
use super::jvm::Jvm;
use super::process;
use super::scratch::Scratch;
use super::server::Server;
use crate::program::error::{RunError, start_failure};
use crate::program::launch::{Folder, Launch, Limits, ServerKind};
use crate::program::sandbox::Confinement;

/// A launch, and what its runs share.
pub(super) struct Slot {
    pub(super) launch: Launch,
    pub(super) confinement: Option<Confinement>,
    pub(super) runtime: Option<Runtime>,
}

pub(super) enum Runtime {
    Python(ForkServer),
    Jvm(Jvm),
}

/// A run that has begun.
pub(super) struct Started {
    pub(super) pid: Pid,
    /// It becomes readable at the run's end.
    pub(super) notice: Option<OwnedFd>,
    /// Where its output goes, if not to the stream that it was given.
    pub(super) output: Option<File>,
}

impl Runtime {
    pub(super) fn server(&self) -> &Server {
        match self {
            Self::Python(python) => &python.0,
            Self::Jvm(jvm) => &jvm.server,
        }
    }
}

/// Input and output are files, as on judges. Node, for one, loses what it still owes to a pipe.
pub(super) fn nameless_file() -> io::Result<File> {
    #[cfg(target_os = "linux")]
    if let Ok(file) = rustix::fs::memfd_create("stream", rustix::fs::MemfdFlags::CLOEXEC) {
        return Ok(file.into());
    }
    tempfile::tempfile()
}

impl Slot {
    pub(super) fn new(launch: Launch) -> Self {
        Self { launch, confinement: None, runtime: None }
    }

    /// `input` is the file that has the run's input, whatever its streams are.
    pub(super) fn start(
        &mut self,
        arguments: &[OsString],
        (input, streams): (&File, [BorrowedFd<'_>; 3]),
        scratch: Option<&Scratch>,
        limits: Limits,
    ) -> Result<Started, RunError> {
        let Some(kind) = self.launch.server else {
            let pid = self.spawn(arguments, streams, scratch, limits)?;
            return Ok(Started { pid, notice: process::exit_notice(pid), output: None });
        };
        let known = self.runtime.take();
        let spawn = |streams: [BorrowedFd<'_>; 3]| self.spawn(&[], streams, scratch, limits);
        let runtime = match (known, kind) {
            (Some(runtime), _) => runtime,
            (None, ServerKind::Fork) => Runtime::Python(ForkServer::start(spawn)?),
            (None, ServerKind::Jvm) => {
                Runtime::Jvm(Jvm::start([nameless_file()?, nameless_file()?], spawn)?)
            }
        };
        let notice = Some(runtime.server().notice()?);
        Ok(match self.runtime.insert(runtime) {
            Runtime::Python(python) => {
                Started { pid: python.fork(streams, arguments)?, notice, output: None }
            }
            Runtime::Jvm(jvm) => {
                Started { pid: jvm.server.id(), notice, output: Some(jvm.begin(input, arguments)?) }
            }
        })
    }

    pub(super) fn needs_scratch(&self) -> bool {
        self.launch.folder == Folder::Scratch || !self.launch.has_users_variables
    }

    /// Starts its command with these arguments and streams, in a process group of its own.
    fn spawn(
        &mut self,
        arguments: &[OsString],
        streams: [BorrowedFd<'_>; 3],
        scratch: Option<&Scratch>,
        limits: Limits,
    ) -> Result<Pid, RunError> {
        let scratch = scratch.filter(|_| self.needs_scratch()).map(Scratch::path);
        let mut command = Command::new(&self.launch.command[0]);
        self.launch.configure(&mut command);
        command.args(arguments).envs(scratch.map(|path| ("TMPDIR", path)));
        match (&self.launch.folder, scratch) {
            (Folder::At(folder), _) => command.current_dir(folder),
            (Folder::Scratch, Some(scratch)) => command.current_dir(scratch),
            _ => &mut command,
        };
        let started = match &self.launch.access {
            Some(access) => {
                let scratch = scratch.ok_or(io::Error::from(io::ErrorKind::InvalidInput))?;
                // The one byte more shows that the limit was passed.
                let new = || Confinement::new(access, scratch, limits.file_bytes() + 1);
                let confinement = self.confinement.take().map_or_else(new, Ok)?;
                self.confinement.insert(confinement).spawn(&command, streams)
            }
            None => {
                let [stdin, stdout, stderr] = streams.map(|it| it.try_clone_to_owned());
                command.stdin(stdin?).stdout(stdout?).stderr(stderr?).process_group(0);
                command.spawn().map(|child| Pid::from_child(&child))
            }
        };
        started.map_err(|cause| start_failure(&command, &cause))
    }
}
