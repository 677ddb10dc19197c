//! On Unix: a process group for each run, and one thread that polls both pipes and the exit.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid,
};

use super::{End, Limits, MAX_OUTPUT_BYTES, Run, RunError, STDERR_TAIL_BYTES, StartError};

/// The longest wait before Ctrl-C is noticed.
const TICK: Duration = Duration::from_millis(20);
/// The longest wait before an exit is noticed, where it cannot be polled for.
const SHORT_TICK: Duration = Duration::from_millis(1);
/// One read takes all that a pipe usually holds.
const READ_BYTES: usize = 64 << 10;
/// The most that a program can make a pipe hold.
const MOST_PIPE_BYTES: usize = 1 << 20;

pub(super) fn run(command: &mut Command, limits: &Limits) -> Result<Run, RunError> {
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).process_group(0);
    let mut child = command.spawn().map_err(|cause| StartError::new(command, cause))?;
    let mut pipes = Pipes::of(&mut child);
    let pid = Pid::from_child(&child);

    let cut_short = watch(pid, &mut pipes, limits);
    let time = limits.start.elapsed();
    if !matches!(cut_short, Ok(None)) {
        kill_tree(pid);
    }
    // The child is not reaped yet, so its id cannot have passed to a stranger.
    _ = kill_process_group(pid, Signal::KILL);
    let status = child.wait()?;
    let cut_short = cut_short?;

    // What was written is in the pipes by now. Waiting for their end could be waiting for a daemon.
    for _ in 0..MOST_PIPE_BYTES / READ_BYTES + 1 {
        if !pipes.read_ready(None, Duration::ZERO)? {
            break;
        }
    }
    let end = match pipes.stdout_len() {
        ..=MAX_OUTPUT_BYTES => cut_short.unwrap_or(End::Exited(status)),
        _ => End::OutputLimit,
    };
    let [stdout, stderr_tail] = pipes.bytes;
    Ok(Run { end, stdout, stderr_tail, time })
}

/// Reads output until the child exits, or until a limit, which it returns.
fn watch(pid: Pid, pipes: &mut Pipes, limits: &Limits) -> io::Result<Option<End>> {
    let exit = exit_notice(pid);
    let tick = if exit.is_some() { TICK } else { SHORT_TICK };
    let without_reaping = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    loop {
        let left = limits.timeout.saturating_sub(limits.start.elapsed());
        pipes.read_ready(exit.as_ref(), tick.min(left))?;
        if waitid(WaitId::Pid(pid), without_reaping)?.is_some() {
            return Ok(None);
        }
        if let Some(end) = limits.reached(pipes.stdout_len()) {
            return Ok(Some(end));
        }
    }
}

/// A descriptor that becomes readable when the process exits.
fn exit_notice(_pid: Pid) -> Option<OwnedFd> {
    #[cfg(target_os = "linux")]
    return rustix::process::pidfd_open(_pid, rustix::process::PidfdFlags::empty()).ok();
    #[cfg(not(target_os = "linux"))]
    None
}

/// Kills a process and its descendants, also those that left its group. Only Linux lists them.
fn kill_tree(root: Pid) {
    let mut family = vec![root];
    let mut visited = 0;
    while let Some(&pid) = family.get(visited) {
        // A stopped process starts no more children, and reaps none whose id is about to be used.
        _ = kill_process(pid, Signal::STOP);
        let threads = std::fs::read_dir(format!("/proc/{}/task", pid.as_raw_nonzero()));
        for thread in threads.into_iter().flatten().flatten() {
            let children =
                std::fs::read_to_string(thread.path().join("children")).unwrap_or_default();
            family
                .extend(children.split(' ').filter_map(|child| Pid::from_raw(child.parse().ok()?)));
        }
        visited += 1;
    }
    for pid in family.into_iter().rev() {
        _ = kill_process(pid, Signal::KILL);
    }
}

/// Standard output, then standard error.
struct Pipes {
    /// `None` once a pipe has ended.
    open: [Option<File>; 2],
    bytes: [Vec<u8>; 2],
    buffer: Vec<u8>,
}

impl Pipes {
    fn of(child: &mut Child) -> Self {
        let open = [child.stdout.take().map(OwnedFd::from), child.stderr.take().map(OwnedFd::from)];
        Self {
            open: open.map(|pipe| pipe.map(File::from)),
            bytes: Default::default(),
            buffer: vec![0; READ_BYTES],
        }
    }

    fn stdout_len(&self) -> usize {
        self.bytes[0].len()
    }

    /// Waits for a pipe or for `also`, and reads each ready pipe once. False if none was ready.
    fn read_ready(&mut self, also: Option<&OwnedFd>, wait: Duration) -> io::Result<bool> {
        let watched = self.open.iter().flatten().map(File::as_fd).chain(also.map(OwnedFd::as_fd));
        let mut polled: Vec<_> =
            watched.map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN)).collect();
        match poll(&mut polled, Timespec::try_from(wait).ok().as_ref()) {
            Ok(_) => {}
            Err(Errno::INTR) => return Ok(true),
            Err(errno) => return Err(errno.into()),
        }
        let ready: Vec<bool> = polled.iter().map(|fd| !fd.revents().is_empty()).collect();

        let open = self.open.iter_mut().zip(&mut self.bytes).filter(|(pipe, _)| pipe.is_some());
        let mut has_read = false;
        for ((pipe, bytes), _) in open.zip(ready).filter(|&(_, is_ready)| is_ready) {
            match pipe.as_mut().map_or(Ok(0), |pipe| pipe.read(&mut self.buffer))? {
                0 => *pipe = None,
                len => bytes.extend_from_slice(&self.buffer[..len]),
            }
            has_read = true;
        }
        let stderr = &mut self.bytes[1];
        stderr.drain(..stderr.len().saturating_sub(STDERR_TAIL_BYTES));
        Ok(has_read)
    }
}
