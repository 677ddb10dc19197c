//! The keeper's own side: one run after another, until its socket closes.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::time::Duration;

use rustix::process::Pid;

use super::process::{self, Usage};
use super::protocol::{RunReply, RunRequest, receive, send};
use super::scratch::Scratch;
use super::slot::{Runtime, Slot, Started, nameless_file};
use super::watch::Watch;
use crate::program::error::RunError;
use crate::program::launch::{
    Execution, Exit, Launch, Limits, MAX_OUTPUT_BYTES, ServerKind, Termination,
};
use crate::program::sandbox::seal_keeper;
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
            runner.make_room_for(&launch, request.limits);
            runner.slots.insert(request.slot, Slot::new(launch));
        }
        let mut body = (&mut requests).take(request.input_len);
        let input = nameless_file().and_then(|mut file| {
            io::copy(&mut body, &mut file).and_then(|_| file.rewind()).map(|()| file)
        });
        io::copy(&mut body, &mut io::sink())?;
        let run = sealing.clone().and_then(|()| runner.run(&request, input?));
        runner.drop_spoiled_server(request.slot, run.as_ref().ok().map(|it| it.0.end));
        runner.reply(run)?;
    }
    Ok(())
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
        let Started { pid, notice, output: own_output } =
            slot.start(&request.arguments, (&input, streams), scratch, limits)?;
        drop(to_stderr);
        let output = own_output.unwrap_or(output);

        let (slot, servers) = (&self.slots[&request.slot], self.servers());
        let capped = self.scratch.as_ref().filter(|_| slot.launch.access.is_some());
        let mut watch =
            Watch::new([&input, &output], stderr, limits, capped, &servers, request.pipes.as_ref());
        let cut_short = watch.until_end(pid, notice.as_ref().map(AsFd::as_fd), &self.socket);
        let (status, Usage { memory, cpu_time }, own_stderr) = match (&slot.runtime, &cut_short) {
            (None, _) => process::wait(pid).map(|(status, usage)| (status, usage, None))?,
            (Some(Runtime::Python(python)), _) => {
                python.wait().map(|(status, usage)| (status, usage, None))?
            }
            (Some(Runtime::Jvm(jvm)), Ok((None, time))) => {
                let (status, stderr) = jvm.wait()?;
                (status, Usage { memory: 0, cpu_time: *time }, Some(stderr))
            }
            (Some(Runtime::Jvm(_)), Ok((Some(Termination::TimeLimit), time))) => {
                (Exit::Code(1), Usage { memory: 0, cpu_time: *time }, Some(String::new()))
            }
            // Earlier runs may have a share in any other limit, so only a plain run can tell.
            (Some(Runtime::Jvm(_)), _) => return Err(io::Error::other("the JVM was ended").into()),
        };
        process::end_children(&servers);
        let (cut_short, time) = cut_short?;
        let measured = watch.finish(memory)?;
        let (stderr, memory) = own_stderr.map_or(measured, |stderr| (stderr, memory));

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
    fn drop_spoiled_server(&mut self, slot: usize, end: Option<Termination>) {
        let is_others = self
            .slots
            .get(&slot)
            .and_then(|it| it.launch.access.as_ref())
            .is_some_and(|it| it.reads.is_some());
        let is_spoiled = |runtime: &mut Runtime| match (end, &runtime) {
            (None, _) | (Some(Termination::TimeLimit), Runtime::Jvm(_)) => true,
            // It refuses the usual ways to start a process, and listing each thread's children is slow.
            (_, Runtime::Jvm(_)) if !is_others => false,
            _ => !process::children(runtime.server().id()).is_empty(),
        };
        if self.slots.get_mut(&slot).and_then(|it| it.runtime.take_if(is_spoiled)).is_some() {
            process::end_children(&self.servers());
            self.empty_scratch();
        }
    }

    /// A JVM keeps its heap, and a class's programs come one at a time, so each ends those before it.
    fn make_room_for(&mut self, launch: &Launch, limits: Limits) {
        if launch.server == Some(ServerKind::Jvm) && !limits.is_helper {
            for slot in self.slots.values_mut() {
                slot.runtime.take_if(|it| matches!(it, Runtime::Jvm(_)));
            }
        }
    }

    fn servers(&self) -> Vec<Pid> {
        self.slots
            .values()
            .filter_map(|slot| slot.runtime.as_ref())
            .map(|it| it.server().id())
            .collect()
    }

    /// A folder that cannot be emptied is given up, with all that was made for it.
    fn empty_scratch(&mut self) {
        if self.scratch.take_if(|scratch| scratch.empty().is_err()).is_some() {
            self.slots
                .values_mut()
                .for_each(|slot| (slot.confinement, slot.runtime) = (None, None));
        }
    }
}
