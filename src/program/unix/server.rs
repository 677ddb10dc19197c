//! A runtime that stays from one run of a program to the next, and the socket that it is asked on.

use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use rustix::process::Pid;

use super::process;
use crate::program::RunError;

/// How long it may take to load, or to answer.
const TIMEOUT: Duration = Duration::from_secs(10);

pub(super) struct Server {
    process: Pid,
    pub(super) socket: UnixStream,
}

impl Server {
    /// `spawn` starts it with its end of the socket.
    pub(super) fn start(
        spawn: impl FnOnce(BorrowedFd<'_>) -> Result<Pid, RunError>,
    ) -> Result<Self, RunError> {
        let (socket, theirs) = UnixStream::pair()?;
        socket.set_read_timeout(Some(TIMEOUT))?;
        Ok(Self { process: spawn(theirs.as_fd())?, socket })
    }

    pub(super) fn id(&self) -> Pid {
        self.process
    }

    /// Becomes readable when a run has ended.
    pub(super) fn notice(&self) -> io::Result<OwnedFd> {
        self.socket.try_clone().map(OwnedFd::from)
    }

    pub(super) fn receive<const N: usize>(&self) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        (&self.socket).read_exact(&mut bytes).map(|()| bytes)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        process::end_family(self.process);
        _ = process::wait(self.process);
    }
}
