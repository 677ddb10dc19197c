//! A loaded Python interpreter, which forks a run far faster than one starts.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, IoSlice};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd};
use std::time::Duration;

use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags, sendmsg};
use rustix::process::Pid;

use super::process::{self, Usage};
use super::server::Server;
use crate::program::RunError;
use crate::program::launch::Exit;

pub(super) struct ForkServer(pub(super) Server);

impl ForkServer {
    /// `spawn` starts the interpreter with the streams that it is given.
    pub(super) fn start(
        spawn: impl FnOnce([BorrowedFd<'_>; 3]) -> Result<Pid, RunError>,
    ) -> Result<Self, RunError> {
        let nowhere = File::options().write(true).open("/dev/null")?;
        Server::start(|socket| spawn([socket, nowhere.as_fd(), nowhere.as_fd()])).map(Self)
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
        sendmsg(&self.0.socket, &[IoSlice::new(&request)], &mut descriptors, SendFlags::empty())?;
        Pid::from_raw(self.number()? as i32).ok_or(io::ErrorKind::InvalidData.into())
    }

    /// How the run ended, and what it used.
    pub(super) fn wait(&self) -> io::Result<(Exit, Usage)> {
        let (status, memory) = (self.number()? as i32, self.number()?.saturating_mul(1024));
        let cpu_time = Duration::from_micros(self.number()?);
        Ok((process::decoded(status), Usage { memory, cpu_time }))
    }

    fn number(&self) -> io::Result<u64> {
        self.0.receive().map(u64::from_le_bytes)
    }
}
