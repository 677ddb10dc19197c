//! One thread that polls a program's pipes, its exit, its clock and its memory.

use std::fs::File;
use std::io::{self, PipeReader, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

use super::process;
use crate::program::interrupt;
use crate::program::launch::{Limits, MAX_OUTPUT_BYTES, Termination};
use crate::program::stderr::Stderr;

/// How often memory is looked at. A runaway fills some tens of MiB in this time.
const TICK: Duration = Duration::from_millis(10);
/// The longest wait before an exit is noticed, where it cannot be polled for.
const SHORT_TICK: Duration = Duration::from_millis(1);
/// If the keeper itself loses this long, the whole machine was paused, and the program with it.
const PAUSE: Duration = Duration::from_secs(1);
/// One read takes all that a pipe usually holds.
const READ_BYTES: usize = 64 << 10;
/// The most that a program can make a pipe hold.
const MOST_PIPE_BYTES: usize = 1 << 20;

/// Standard output. All but its start is in a file, since the keeper must stay small.
#[derive(Default)]
pub(super) struct Output {
    pub(super) start: Vec<u8>,
    pub(super) rest: Option<File>,
    pub(super) len: usize,
}

impl Output {
    fn push(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.len > MAX_OUTPUT_BYTES {
            return Ok(());
        }
        self.len += bytes.len();
        if self.len <= READ_BYTES {
            self.start.extend_from_slice(bytes);
            return Ok(());
        }
        let rest = self.rest.take().map_or_else(nameless_file, Ok)?;
        self.rest.insert(rest).write_all(bytes)
    }
}

pub(super) struct Watch<'a> {
    /// Standard output, then standard error; `None` once one has ended.
    pipes: [Option<PipeReader>; 2],
    output: &'a mut Output,
    stderr: Stderr,
    limits: Limits,
    start: Instant,
    memory: u64,
}

impl<'a> Watch<'a> {
    pub(super) fn new(pipes: [PipeReader; 2], limits: Limits, output: &'a mut Output) -> Self {
        Self {
            pipes: pipes.map(Some),
            output,
            stderr: Stderr::default(),
            limits,
            start: Instant::now(),
            memory: 0,
        }
    }

    /// For a program that has only now begun.
    pub(super) fn restart(&mut self) {
        self.start = Instant::now();
    }

    /// Reads output until the program exits or passes a limit, which it returns with the time taken.
    /// Either way the program and its group are ended.
    pub(super) fn until_end(
        &mut self,
        pid: Pid,
        exit: Option<BorrowedFd<'_>>,
        owner: &UnixStream,
    ) -> io::Result<(Option<Termination>, Duration)> {
        let cut_short = self.watch(pid, exit, owner);
        let time = self.start.elapsed();
        if !matches!(cut_short, Ok(None)) {
            process::end_family(pid);
        }
        _ = kill_process_group(pid, Signal::KILL);
        Ok((cut_short?, time))
    }

    fn watch(
        &mut self,
        pid: Pid,
        exit: Option<BorrowedFd<'_>>,
        owner: &UnixStream,
    ) -> io::Result<Option<Termination>> {
        let tick = if exit.is_some() { TICK } else { SHORT_TICK };
        let without_reaping = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let mut measured = Instant::now();
        loop {
            let left = self.limits.time.saturating_sub(self.start.elapsed());
            let [_, _, is_forsaken, has_exited] =
                self.read_ready([Some(owner.as_fd()), exit], tick.min(left))?;
            if is_forsaken || interrupt::is_requested() {
                return Err(io::Error::other("the process that watches it was told to end"));
            }
            let gap = measured.elapsed();
            if gap >= PAUSE {
                self.start += gap;
            }
            if has_exited
                || (exit.is_none()
                    && waitid(WaitId::Pid(pid), without_reaping)?.is_some_and(|it| !it.stopped()))
            {
                return Ok(None);
            }
            if gap >= TICK {
                (self.memory, measured) = (self.memory.max(process::memory(pid)), Instant::now());
            }
            if let Some(end) =
                self.limits.passed(self.start.elapsed(), self.memory, self.output.len)
            {
                return Ok(Some(end));
            }
        }
    }

    /// Standard error, and the peak of memory, given what the system says that it was.
    pub(super) fn finish(mut self, memory: u64) -> io::Result<(String, u64)> {
        // What was written is in the pipes by now. Waiting for their end could be waiting for a daemon.
        for _ in 0..=MOST_PIPE_BYTES / READ_BYTES {
            if self.pipes.iter().all(Option::is_none)
                || !self.read_ready([None; 2], Duration::ZERO)?.contains(&true)
            {
                break;
            }
        }
        Ok((self.stderr.into_text(), self.memory.max(memory)))
    }

    /// Waits for a pipe or one of `others`, and reads each ready pipe once. Says which were ready.
    fn read_ready(
        &mut self,
        others: [Option<BorrowedFd<'_>>; 2],
        wait: Duration,
    ) -> io::Result<[bool; 4]> {
        let [stdout, stderr] = self.pipes.each_ref().map(|pipe| pipe.as_ref().map(AsFd::as_fd));
        let watched = [stdout, stderr, others[0], others[1]];
        let mut polled: Vec<_> = watched
            .iter()
            .flatten()
            .map(|&fd| PollFd::from_borrowed_fd(fd, PollFlags::IN))
            .collect();
        match poll(&mut polled, Timespec::try_from(wait).ok().as_ref()) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(errno) => return Err(errno.into()),
        }
        let mut events = polled.iter().map(|fd| !fd.revents().is_empty());
        let ready = watched.map(|fd| fd.is_some() && events.next() == Some(true));
        let mut buffer = [0; READ_BYTES];
        for (stream, pipe) in self.pipes.iter_mut().enumerate().filter(|&(stream, _)| ready[stream])
        {
            match pipe.as_mut().map_or(Ok(0), |pipe| pipe.read(&mut buffer))? {
                0 => *pipe = None,
                len if stream == 0 => self.output.push(&buffer[..len])?,
                len => self.stderr.push(&buffer[..len]),
            }
        }
        Ok(ready)
    }
}

pub(super) fn nameless_file() -> io::Result<File> {
    #[cfg(target_os = "linux")]
    if let Ok(file) = rustix::fs::memfd_create("input", rustix::fs::MemfdFlags::CLOEXEC) {
        return Ok(file.into());
    }
    tempfile::tempfile()
}
