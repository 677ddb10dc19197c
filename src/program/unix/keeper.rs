//! The keeper's own side: one run after another, until its socket closes.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::process::Pid;
use signal_hook::consts::signal::{SIGHUP, SIGINT, SIGTERM};
use tempfile::TempDir;

use super::forked::Servers;
use super::process;
use super::protocol::{RunReply, RunRequest, receive, send};
use super::watch::{Output, Watch, nameless_file};
use crate::program::error::{RunError, start_failure};
use crate::program::interrupt;
use crate::program::launch::{Execution, Folder, Launch, Termination};

/// The one argument of a keeper.
pub(super) const FLAG: &str = "--keep-programs";

/// If this process was started as a keeper, serves as one and returns true.
pub(crate) fn serve_if_asked(arguments: &[OsString]) -> bool {
    let is_asked = arguments.len() == 2 && arguments[1] == FLAG;
    if is_asked {
        // It ends when twincheck goes away, and then there is nobody to tell.
        _ = serve();
        process::end_children(&[]);
    }
    is_asked
}

struct Runner {
    socket: UnixStream,
    scratch: Option<TempDir>,
    servers: Servers,
    output: Output,
}

fn serve() -> io::Result<()> {
    for signal in [SIGHUP, SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, interrupt::flag())?;
    }
    process::become_keeper();
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let mut requests = BufReader::with_capacity(64 << 10, socket.try_clone()?);
    let mut keeper =
        Runner { socket, scratch: None, servers: Servers::default(), output: Output::default() };
    let mut last = None;
    while !interrupt::is_requested() {
        let mut request: RunRequest = receive(&mut requests)?;
        last = request.launch.take().or(last);
        let mut body = (&mut requests).take(request.input_len);
        let input = nameless_file().and_then(|mut file| {
            io::copy(&mut body, &mut file).and_then(|_| file.rewind()).map(|()| file)
        });
        io::copy(&mut body, &mut io::sink())?;
        let launch = last.as_ref().ok_or(io::ErrorKind::InvalidInput)?;
        let run =
            input.map_err(RunError::from).and_then(|input| keeper.run(launch, &request, input));
        let mut output = std::mem::take(&mut keeper.output);
        let reply: RunReply = run.map(|run| (run, output.len as u64));
        send(&keeper.socket, &reply, if reply.is_ok() { &output.start } else { &[] })?;
        if let (Ok(_), Some(rest)) = (reply, &mut output.rest) {
            rest.rewind()?;
            io::copy(rest, &mut &keeper.socket)?;
        }
    }
    Ok(())
}

impl Runner {
    fn run(
        &mut self,
        launch: &Launch,
        request: &RunRequest,
        mut input: File,
    ) -> Result<Execution, RunError> {
        process::set_stack(request.limits.stack);
        let mut command = Command::new(&launch.command[0]);
        command
            .args(&launch.command[1..])
            .envs(launch.environment.iter().cloned())
            .process_group(0);
        match &launch.folder {
            Folder::Users => &mut command,
            Folder::At(folder) => command.current_dir(folder),
            Folder::Scratch => command.current_dir(self.empty_scratch()?),
        };
        let ((stdout, to_stdout), (stderr, to_stderr)) = (io::pipe()?, io::pipe()?);
        let mut watch = Watch::new([stdout, stderr], request.limits, &mut self.output);

        let (cut_short, (status, memory)) = if launch.is_forked {
            let server = self.servers.get(launch, command)?;
            let pid = server
                .fork([input.as_fd(), to_stdout.as_fd(), to_stderr.as_fd()], &request.arguments)?;
            drop((to_stdout, to_stderr));
            watch.restart();
            (watch.until_end(pid, Some(server.notice()), &self.socket), server.wait()?)
        } else {
            command
                .args(&request.arguments)
                .stdin(input.try_clone()?)
                .stdout(to_stdout)
                .stderr(to_stderr);
            let child = command.spawn().map_err(|cause| start_failure(&command, &cause))?;
            drop(command);
            let pid = Pid::from_child(&child);
            let notice: Option<OwnedFd> = process::exit_notice(pid);
            (
                watch.until_end(pid, notice.as_ref().map(AsFd::as_fd), &self.socket),
                process::wait(pid)?,
            )
        };
        process::end_children(&self.servers.ids());
        let (cut_short, time) = cut_short?;
        let (stderr, memory) = watch.finish(memory)?;
        let passed = request.limits.passed(std::time::Duration::ZERO, memory, self.output.len);
        let left_input_unread =
            !launch.is_forked && request.input_len > 0 && input.stream_position()? == 0;
        let end = passed.or(cut_short).unwrap_or(Termination::Exited(status));
        Ok(Execution {
            end,
            stdout: Vec::new(),
            stderr,
            time,
            memory,
            left_input_unread,
            was_quick: false,
        })
    }

    /// What one program leaves there must not reach the next.
    fn empty_scratch(&mut self) -> io::Result<&std::path::Path> {
        let scratch = self.scratch.take().map_or_else(|| TempDir::with_prefix("twincheck-"), Ok)?;
        let path = self.scratch.insert(scratch).path();
        for entry in fs::read_dir(path)
            .or_else(|_| fs::create_dir(path).and_then(|()| fs::read_dir(path)))?
        {
            let entry = entry?.path();
            _ = fs::remove_file(&entry).or_else(|_| fs::remove_dir_all(&entry));
        }
        Ok(path)
    }
}
