//! On Unix, each job runs its programs through a keeper: a second, small twincheck process in a
//! process group of its own.
//!
//! A keeper goes on timing while twincheck is paused, sees its socket close whatever ends twincheck,
//! and adopts what a program leaves behind. And since the system counts a parent's memory into its
//! child's peak, only a small parent can measure one.

mod forked;
mod keeper;
mod process;
mod protocol;
mod watch;

use std::ffi::OsString;
use std::io::{self, BufReader, ErrorKind, Read};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::time::Duration;

pub(crate) use keeper::serve_if_asked;
pub(super) use process::allowed_stack;
use protocol::{RunReply, RunRequest, receive, send};

use super::launch::{Execution, Launch, Limits};
use super::{RunError, interrupt};
use crate::lock::lock;

/// The longest wait before Ctrl-C is noticed.
const TICK: Duration = Duration::from_millis(50);

static IDLE: Mutex<Vec<Keeper>> = Mutex::new(Vec::new());

struct Keeper {
    process: Child,
    socket: BufReader<Interruptible>,
    last: Option<Launch>,
}

/// A socket whose reads wait until there is something to read, or until Ctrl-C.
struct Interruptible(UnixStream);

pub(super) fn run(
    launch: &Launch,
    arguments: &[OsString],
    input: &[u8],
    limits: Limits,
) -> Result<Execution, RunError> {
    let taken = {
        let mut idle = lock(&IDLE);
        let suited = idle.iter().rposition(|keeper| keeper.last.as_ref() == Some(launch));
        suited.or(idle.len().checked_sub(1)).map(|at| idle.remove(at))
    };
    let mut keeper = taken.map_or_else(Keeper::start, Ok)?;
    let run = keeper.ask(launch, arguments, input, limits)?;
    lock(&IDLE).push(keeper);
    run
}

/// Ends the idle keepers, and waits until they have cleared their folders away.
pub(crate) fn wind_up() {
    lock(&IDLE).clear();
}

impl Keeper {
    fn start() -> io::Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        ours.set_read_timeout(Some(TICK))?;
        // This path still leads to the running binary after a rebuild has replaced the file.
        let binary = Some("/proc/self/exe".into()).filter(|it: &std::path::PathBuf| it.exists());
        // Under another name, it is not what `pkill twincheck` ends, and lives to clean up.
        let process = (Command::new(binary.map_or_else(std::env::current_exe, Ok)?)
            .arg0("keeper")
            .arg(keeper::FLAG))
        .stdin(OwnedFd::from(theirs))
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .process_group(0)
        .spawn()?;
        Ok(Self {
            process,
            socket: BufReader::with_capacity(64 << 10, Interruptible(ours)),
            last: None,
        })
    }

    fn ask(
        &mut self,
        launch: &Launch,
        arguments: &[OsString],
        input: &[u8],
        limits: Limits,
    ) -> io::Result<Result<Execution, RunError>> {
        let new = Some(launch).filter(|&it| self.last.as_ref() != Some(it)).cloned();
        if new.is_some() {
            self.last.clone_from(&new);
        }
        let request = RunRequest {
            launch: new,
            arguments: arguments.to_vec(),
            limits,
            input_len: input.len() as u64,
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
