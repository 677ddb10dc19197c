//! A keeper's loaded Python interpreters, each of which forks a run far faster than one starts.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::process::Pid;

use super::process;
use crate::program::launch::{Exit, Launch};

/// Enough for a program and the helpers of its problem. A class of programs comes one at a time.
const MOST_SERVERS: usize = 6;
/// How long an interpreter may take to load, or to answer.
const TIMEOUT: Duration = Duration::from_secs(10);

/// The one that was used last is the last.
#[derive(Default)]
pub(super) struct Servers(Vec<Server>);

pub(super) struct Server {
    launch: Launch,
    process: Child,
    socket: UnixStream,
}

impl Servers {
    pub(super) fn get(&mut self, launch: &Launch, mut command: Command) -> io::Result<&mut Server> {
        let server = match self.0.iter().position(|server| server.launch == *launch) {
            Some(known) => self.0.remove(known),
            None => {
                let (socket, theirs) = UnixStream::pair()?;
                socket.set_read_timeout(Some(TIMEOUT))?;
                let process = command
                    .stdin(OwnedFd::from(theirs))
                    .stdout(Stdio::null())
                    .stderr(Stdio::null())
                    .spawn()?;
                Server { launch: launch.clone(), process, socket }
            }
        };
        self.0.drain(..self.0.len().saturating_sub(MOST_SERVERS - 1));
        self.0.push(server);
        let last = self.0.len() - 1;
        Ok(&mut self.0[last])
    }

    pub(super) fn ids(&self) -> Vec<Pid> {
        self.0.iter().map(|server| Pid::from_child(&server.process)).collect()
    }
}

impl Server {
    /// Starts a run with these as its three streams.
    pub(super) fn fork(
        &mut self,
        streams: [BorrowedFd<'_>; 3],
        arguments: &[OsString],
    ) -> io::Result<Pid> {
        let paths = streams.map(|fd| {
            OsString::from(format!("/proc/{}/fd/{}", std::process::id(), fd.as_raw_fd()))
        });
        let words: Vec<&[u8]> =
            paths.iter().chain(arguments).map(|word| word.as_encoded_bytes()).collect();
        self.socket.write_all(&words.join(&0))?;
        Pid::from_raw(self.number()? as i32).ok_or(io::ErrorKind::InvalidData.into())
    }

    /// Becomes readable when the run has ended.
    pub(super) fn notice(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }

    /// How the run ended, and its resident peak in bytes.
    pub(super) fn wait(&mut self) -> io::Result<(Exit, u64)> {
        Ok((process::decoded(self.number()? as i32), self.number()? * 1024))
    }

    fn number(&mut self) -> io::Result<u64> {
        let mut bytes = [0; 8];
        self.socket.read_exact(&mut bytes).map(|()| u64::from_le_bytes(bytes))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        process::end_family(Pid::from_child(&self.process));
        _ = self.process.wait();
    }
}
