//! What twincheck and a keeper say to each other.

use std::ffi::OsString;
use std::io::{self, BufRead, Write};
use std::os::unix::net::UnixStream;

use serde::{Deserialize, Serialize};

use crate::program::launch::{Execution, Launch, Limits};
use crate::program::{Pipes, RunError};

/// A line of JSON, which the input follows.
#[derive(Serialize, Deserialize)]
pub(super) struct RunRequest {
    /// A keeper holds a few launches ready, each in a slot. One is sent only to fill its slot.
    pub(super) slot: usize,
    pub(super) launch: Option<Launch>,
    pub(super) arguments: Vec<OsString>,
    pub(super) limits: Limits,
    pub(super) input_len: u64,
    /// In place of the input and the output.
    pub(super) pipes: Option<Pipes>,
}

/// A line of JSON, which so many bytes of output follow.
pub(super) type RunReply = Result<(Execution, u64), RunError>;

/// A short message goes in one write, so that its reader wakes once.
pub(super) fn send(
    mut socket: &UnixStream,
    header: &impl Serialize,
    body: &[u8],
) -> io::Result<()> {
    let (first, rest) = body.split_at(body.len().min(32 << 10));
    socket.write_all(&[&serde_json::to_vec(header)?[..], b"\n", first].concat())?;
    socket.write_all(rest)
}

pub(super) fn receive<T: serde::de::DeserializeOwned>(socket: &mut impl BufRead) -> io::Result<T> {
    let mut line = Vec::new();
    if socket.read_until(b'\n', &mut line)? == 0 {
        return Err(io::Error::other("the process that watches it has ended"));
    }
    Ok(serde_json::from_slice(&line)?)
}
