//! The keeper's own side: one run after another, until its socket closes.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

use rustix::process::Pid;

use super::forked::Server;
use super::process;
use super::process::Usage;
use super::protocol::{RunReply, RunRequest, receive, send};
use super::scratch::Scratch;
use super::watch::Watch;
use crate::program::error::{RunError, start_failure};
use crate::program::launch::{Execution, Folder, Launch, Limits, MAX_OUTPUT_BYTES, Termination};
use crate::program::sandbox::{Confinement, seal_keeper};
use crate::program::{Pipes, interrupt};

/// The one argument of a keeper, and of one for sandboxed programs.
pub(super) const FLAG: &str = "--keep-programs";
pub(super) const SEALED_FLAG: &str = "--keep-sandboxed-programs";

/// So much of an output goes with the reply, in one write.
const SHORT_OUTPUT_BYTES: u64 = 32 << 10;

/// If this process was started as a keeper, serves as one and returns true.
pub(crate) fn serve_if_asked(arguments: &[OsString]) -> bool {
    let is_asked = arguments.len() == 2 && (arguments[1] == FLAG || arguments[1] == SEALED_FLAG);
    if is_asked {
        // It ends when twincheck goes away, and then there is nobody to tell.
        _ = serve(arguments[1] == SEALED_FLAG);
        process::end_children(&[]);
    }
    is_asked
}

struct Runner {
    socket: UnixStream,
    slots: HashMap<usize, Slot>,
    /// It is made when it is first needed.
    scratch: Option<Scratch>,
}

/// A launch, and what its runs share.
struct Slot {
    launch: Launch,
    confinement: Option<Confinement>,
    server: Option<Server>,
}

fn serve(is_sealed: bool) -> io::Result<()> {
    for &signal in interrupt::SIGNALS {
        signal_hook::flag::register(signal, interrupt::flag())?;
    }
    process::become_keeper();
    let sealing = if is_sealed { seal_keeper() } else { Ok(()) }.map_err(|error| {
        RunError::System(format!(
            "the sandbox cannot be set up: {error}; --no-sandbox does without it"
        ))
    });
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let mut requests = BufReader::with_capacity(64 << 10, socket.try_clone()?);
    let mut runner = Runner { socket, slots: HashMap::new(), scratch: None };
    while !interrupt::is_requested() {
        let mut request: RunRequest = receive(&mut requests)?;
        if let Some(launch) = request.launch.take() {
            runner.slots.insert(request.slot, Slot { launch, confinement: None, server: None });
        }
        let mut body = (&mut requests).take(request.input_len);
        let input = nameless_file().and_then(|mut file| {
            io::copy(&mut body, &mut file).and_then(|_| file.rewind()).map(|()| file)
        });
        io::copy(&mut body, &mut io::sink())?;
        let run = sealing.clone().and_then(|()| runner.run(&request, input?));
        runner.drop_spoiled_server(request.slot, run.is_err());
        runner.reply(run)?;
    }
    Ok(())
}

/// Input and output are files, as on judges. Node, for one, loses what it still owes to a pipe.
fn nameless_file() -> io::Result<File> {
    #[cfg(target_os = "linux")]
    if let Ok(file) = rustix::fs::memfd_create("stream", rustix::fs::MemfdFlags::CLOEXEC) {
        return Ok(file.into());
    }
    tempfile::tempfile()
}

impl Runner {
    fn reply(&self, run: Result<(Execution, File), RunError>) -> io::Result<()> {
        let (execution, mut output) = match run {
            Ok(run) => run,
            Err(error) => return send(&self.socket, &RunReply::Err(error), &[]),
        };
        let len = output.metadata()?.len().min(MAX_OUTPUT_BYTES as u64);
        let mut start = vec![0; len.min(SHORT_OUTPUT_BYTES) as usize];
        output.rewind()?;
        output.read_exact(&mut start)?;
        send(&self.socket, &RunReply::Ok((execution, len)), &start)?;
        // The rest is never held, since the keeper must stay small.
        if len > SHORT_OUTPUT_BYTES {
            io::copy(&mut output.take(len - SHORT_OUTPUT_BYTES), &mut &self.socket)?;
        }
        Ok(())
    }

    /// How it went, and its output.
    fn run(
        &mut self,
        request: &RunRequest,
        mut input: File,
    ) -> Result<(Execution, File), RunError> {
        let limits = request.limits;
        process::set_stack(limits.stack);
        let slot = self
            .slots
            .get_mut(&request.slot)
            .ok_or(io::Error::from(io::ErrorKind::InvalidInput))?;
        if self.scratch.is_none() && slot.needs_scratch() {
            self.scratch = Some(Scratch::new()?);
        }
        if let Some((files, scratch)) = slot.launch.files.as_ref().zip(self.scratch.as_mut()) {
            scratch.put_input(files, &input)?;
            input.rewind()?;
        }
        let (output, (stderr, to_stderr)) = (nameless_file()?, io::pipe()?);
        let piped = request.pipes.as_ref().map(Pipes::streams).transpose()?;
        let [stdin, stdout] = piped.as_ref().map_or([&input, &output], <[File; 2]>::each_ref);
        let (streams, scratch) =
            ([stdin.as_fd(), stdout.as_fd(), to_stderr.as_fd()], self.scratch.as_ref());
        let (pid, notice): (Pid, Option<OwnedFd>) = if slot.launch.is_forked {
            let server = match slot.server.take() {
                Some(server) => server,
                None => Server::start(|streams| slot.spawn(&[], streams, scratch, limits))?,
            };
            (server.fork(streams, &request.arguments)?, Some(slot.server.insert(server).notice()?))
        } else {
            let pid = slot.spawn(&request.arguments, streams, scratch, limits)?;
            (pid, process::exit_notice(pid))
        };
        drop(to_stderr);

        let (slot, servers) = (&self.slots[&request.slot], self.servers());
        let capped = self.scratch.as_ref().filter(|_| slot.launch.access.is_some());
        let mut watch =
            Watch::new([&input, &output], stderr, limits, capped, &servers, request.pipes.as_ref());
        let cut_short = watch.until_end(pid, notice.as_ref().map(AsFd::as_fd), &self.socket);
        let (status, Usage { memory, cpu_time }) =
            slot.server.as_ref().map_or_else(|| process::wait(pid), Server::wait)?;
        process::end_children(&servers);
        let (cut_short, time) = cut_short?;
        let (stderr, memory) = watch.finish(memory)?;

        let named = slot.launch.files.as_ref().zip(self.scratch.as_ref());
        let output =
            named.and_then(|(files, scratch)| files.output(scratch.path())).unwrap_or(output);
        let has_left_files = self.scratch.as_ref().is_some_and(|it| !it.is_empty());
        let has_written_too_much =
            has_left_files && capped.is_some_and(|it| it.holds_more_than(limits.file_bytes()));
        let passed = limits.passed(Duration::ZERO, memory, output.metadata()?.len() as usize);
        let end = passed.or(has_written_too_much.then_some(Termination::FileLimit)).or(cut_short);
        let left_input_unread = request.input_len > 0 && input.stream_position()? == 0;
        if has_left_files {
            self.empty_scratch();
        }
        let end = end.unwrap_or(Termination::Exited(status));
        Ok((
            Execution {
                end,
                stdout: Vec::new(),
                stderr,
                time,
                cpu_time,
                memory,
                left_input_unread,
                was_quick: false,
            },
            output,
        ))
    }

    /// A run may have ended its server, or left a process with it. Neither may outlast the run.
    fn drop_spoiled_server(&mut self, slot: usize, has_failed: bool) {
        let is_spoiled =
            |server: &mut Server| has_failed || !process::children(server.id()).is_empty();
        if self.slots.get_mut(&slot).and_then(|it| it.server.take_if(is_spoiled)).is_some() {
            process::end_children(&self.servers());
            self.empty_scratch();
        }
    }

    fn servers(&self) -> Vec<Pid> {
        self.slots.values().filter_map(|slot| slot.server.as_ref()).map(Server::id).collect()
    }

    /// A folder that cannot be emptied is given up, with all that was made for it.
    fn empty_scratch(&mut self) {
        if self.scratch.take_if(|scratch| scratch.empty().is_err()).is_some() {
            self.slots.values_mut().for_each(|slot| (slot.confinement, slot.server) = (None, None));
        }
    }
}

impl Slot {
    fn needs_scratch(&self) -> bool {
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
