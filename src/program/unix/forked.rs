//! A loaded Python interpreter, which forks a run far faster than one starts.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, IoSlice, Read};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags, sendmsg};
use rustix::process::Pid;

use super::process::{self, Usage};
use crate::program::RunError;
use crate::program::launch::Exit;

/// How long an interpreter may take to load, or to answer.
const TIMEOUT: Duration = Duration::from_secs(10);

pub(super) struct Server {
    process: Pid,
    socket: UnixStream,
}

impl Server {
    /// `spawn` starts the interpreter with the streams that it is given.
    pub(super) fn start(
        spawn: impl FnOnce([BorrowedFd<'_>; 3]) -> Result<Pid, RunError>,
    ) -> Result<Self, RunError> {
        let ((socket, theirs), nowhere) =
            (UnixStream::pair()?, File::options().write(true).open("/dev/null")?);
        socket.set_read_timeout(Some(TIMEOUT))?;
        Ok(Self { process: spawn([theirs.as_fd(), nowhere.as_fd(), nowhere.as_fd()])?, socket })
    }

    pub(super) fn id(&self) -> Pid {
        self.process
    }

    /// Starts a run with these as its three streams.
    pub(super) fn fork(
        &self,
        streams: [BorrowedFd<'_>; 3],
        arguments: &[OsString],
    ) -> io::Result<Pid> {
        let words = arguments.iter().map(|word| word.as_encoded_bytes());
        let request = [&b"run"[..]].into_iter().chain(words).collect::<Vec<_>>().join(&0);
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
        let mut descriptors = SendAncillaryBuffer::new(&mut space);
        descriptors.push(SendAncillaryMessage::ScmRights(&streams));
        sendmsg(&self.socket, &[IoSlice::new(&request)], &mut descriptors, SendFlags::empty())?;
        Pid::from_raw(self.number()? as i32).ok_or(io::ErrorKind::InvalidData.into())
    }

    /// Becomes readable when the run has ended.
    pub(super) fn notice(&self) -> io::Result<OwnedFd> {
        self.socket.try_clone().map(OwnedFd::from)
    }

    /// How the run ended, and what it used.
    pub(super) fn wait(&self) -> io::Result<(Exit, Usage)> {
        let (status, memory) = (self.number()? as i32, self.number()?.saturating_mul(1024));
        let cpu_time = Duration::from_micros(self.number()?);
        Ok((process::decoded(status), Usage { memory, cpu_time }))
    }

    fn number(&self) -> io::Result<u64> {
        let mut bytes = [0; 8];
        (&self.socket).read_exact(&mut bytes).map(|()| u64::from_le_bytes(bytes))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        process::end_family(self.id());
        _ = process::wait(self.process);
    }
}
