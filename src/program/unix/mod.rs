//! On Unix, each job runs its programs through a keeper: a second, small twincheck process in a
//! process group of its own.
//!
//! A keeper goes on timing while twincheck is paused, sees its socket close whatever ends twincheck,
//! and adopts what a program leaves behind. And since the system counts a parent's memory into its
//! child's peak, only a small parent can measure one.

mod forked;
mod jvm;
mod keeper;
mod process;
mod protocol;
mod scratch;
mod server;
mod slot;
mod watch;

use std::ffi::OsString;
use std::io::{self, BufReader, ErrorKind, Read};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::{Child, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Duration;

pub(crate) use keeper::serve_if_asked;
pub(super) use process::allowed_stack;
use protocol::{RunReply, RunRequest, receive, send};

use super::launch::{Execution, Launch, Limits};
use super::{Pipes, RunError, interrupt, second_process};
use crate::lock::lock;

/// The longest wait before Ctrl-C is noticed.
const TICK: Duration = Duration::from_millis(50);

/// Enough for a program and the helpers of its problem. A class of programs comes one at a time.
const SLOTS: usize = 8;

static IDLE: Mutex<Vec<Keeper>> = Mutex::new(Vec::new());

struct Keeper {
    process: Child,
    socket: BufReader<Interruptible>,
    /// It runs only sandboxed programs, and any other runs none.
    is_sealed: bool,
    /// What it holds ready, each with its slot. The one that was used last is the last.
    launches: Vec<(Arc<Launch>, usize)>,
}

/// A socket whose reads wait until there is something to read, or until Ctrl-C.
struct Interruptible(UnixStream);

pub(super) fn run(
    launch: &Arc<Launch>,
    arguments: &[OsString],
    input: &[u8],
    pipes: Option<&Pipes>,
    limits: Limits,
) -> Result<Execution, RunError> {
    let is_sealed = launch.access.is_some();
    let taken = {
        let mut idle = lock(&IDLE);
        let ready = idle.iter().rposition(|keeper| keeper.position(launch).is_some());
        ready
            .or_else(|| idle.iter().rposition(|it| it.is_sealed == is_sealed))
            .map(|at| idle.remove(at))
    };
    let mut keeper = taken.map_or_else(|| Keeper::start(is_sealed), Ok)?;
    let run = keeper.ask(launch, arguments, input, pipes, limits)?;
    lock(&IDLE).push(keeper);
    run
}

/// Ends the idle keepers, and waits until they have cleared their folders away.
pub(crate) fn wind_up() {
    lock(&IDLE).clear();
}

impl Keeper {
    fn start(is_sealed: bool) -> io::Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        ours.set_read_timeout(Some(TICK))?;
        let flag = if is_sealed { keeper::SEALED_FLAG } else { keeper::FLAG };
        let process =
            second_process(flag)?.stdin(OwnedFd::from(theirs)).stdout(Stdio::null()).spawn()?;
        Ok(Self {
            process,
            socket: BufReader::with_capacity(64 << 10, Interruptible(ours)),
            is_sealed,
            launches: Vec::new(),
        })
    }

    fn position(&self, launch: &Arc<Launch>) -> Option<usize> {
        self.launches.iter().position(|(known, _)| Arc::ptr_eq(known, launch))
    }

    fn ask(
        &mut self,
        launch: &Arc<Launch>,
        arguments: &[OsString],
        input: &[u8],
        pipes: Option<&Pipes>,
        limits: Limits,
    ) -> io::Result<Result<Execution, RunError>> {
        let known = self.position(launch);
        let freed = known.or((self.launches.len() == SLOTS).then_some(0));
        let slot = freed.map_or(self.launches.len(), |at| self.launches.remove(at).1);
        self.launches.push((Arc::clone(launch), slot));
        let request = RunRequest {
            slot,
            launch: known.is_none().then(|| Launch::clone(launch)),
            arguments: arguments.to_vec(),
            limits,
            input_len: input.len() as u64,
            pipes: pipes.cloned(),
        };
        send(&self.socket.get_ref().0, &request, input)?;
        let (run, output_len) = match receive::<RunReply>(&mut self.socket)? {
            Ok(reply) => reply,
            Err(error) => return Ok(Err(error)),
        };
        let mut stdout = vec![0; output_len as usize];
        self.socket.read_exact(&mut stdout)?;
        Ok(Ok(Execution { stdout, ..run }))
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        _ = self.socket.get_ref().0.shutdown(std::net::Shutdown::Both);
        _ = self.process.wait();
    }
}

impl Read for Interruptible {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.0.read(buffer) {
                Err(error)
                    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
                outcome => return outcome,
            }
            if interrupt::is_requested() {
                return Err(io::Error::other("interrupted"));
            }
        }
    }
}
