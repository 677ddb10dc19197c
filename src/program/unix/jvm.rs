//! A JVM that stays, and loads a program's classes anew for each run. TwincheckServer.java is its side.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::os::fd::{AsFd, BorrowedFd};

use rustix::process::{Pid, Signal, kill_process_group};

use super::server::Server;
use crate::program::RunError;
use crate::program::launch::Exit;
use crate::program::stderr::Stderr;

const READY: u32 = 0x7477_696e;
const MOST_STDERR_BYTES: u32 = 2 << 20;

pub(super) struct Jvm {
    pub(super) server: Server,
    /// Its standard streams, which each run opens again.
    input: File,
    output: File,
}

impl Jvm {
    /// `spawn` starts the JVM with the streams that it is given.
    pub(super) fn start(
        [input, output]: [File; 2],
        spawn: impl FnOnce([BorrowedFd<'_>; 3]) -> Result<Pid, RunError>,
    ) -> Result<Self, RunError> {
        let server = Server::start(|socket| spawn([input.as_fd(), output.as_fd(), socket]))?;
        if u32::from_be_bytes(server.receive()?) != READY {
            return Err(io::Error::from(io::ErrorKind::InvalidData).into());
        }
        Ok(Self { server, input, output })
    }

    /// Starts a run, and gives the file that its output goes to.
    pub(super) fn begin(&mut self, mut input: &File, arguments: &[OsString]) -> io::Result<File> {
        self.output.set_len(0)?;
        self.input.set_len(0)?;
        self.input.rewind()?;
        io::copy(&mut input, &mut self.input)?;
        let mut request = (arguments.len() as u32).to_be_bytes().to_vec();
        for word in arguments.iter().map(|it| it.as_encoded_bytes()) {
            request.extend((word.len() as u32).to_be_bytes().iter().chain(word));
        }
        (&self.server.socket).write_all(&request)?;
        kill_process_group(self.server.id(), Signal::CONT)?;
        self.output.try_clone()
    }

    /// How the run ended, and its standard error.
    pub(super) fn wait(&self) -> io::Result<(Exit, String)> {
        let code = u32::from_be_bytes(self.server.receive()?);
        let mut bytes =
            vec![0; u32::from_be_bytes(self.server.receive()?).min(MOST_STDERR_BYTES) as usize];
        (&self.server.socket).read_exact(&mut bytes)?;
        // The program's code has run in it, so it must not be awake while another program is.
        kill_process_group(self.server.id(), Signal::STOP)?;
        let mut stderr = Stderr::default();
        stderr.push(&bytes);
        Ok((Exit::Code(code as i32), stderr.into_text()))
    }
}
