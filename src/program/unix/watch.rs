//! One thread that polls a program's standard error, its exit, its clock and what it uses.

use std::fs::File;
use std::io::{self, PipeReader, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

use super::process::{self, Scheduling};
use super::scratch::Scratch;
use crate::program::launch::{Limits, MAX_PROCESSES, Termination};
use crate::program::stderr::Stderr;
use crate::program::{Pipes, interrupt};

/// How often memory is looked at. A runaway fills some tens of MiB in this time.
const TICK: Duration = Duration::from_millis(10);
/// The longest wait before an exit is noticed, where it cannot be polled for.
const SHORT_TICK: Duration = Duration::from_millis(1);
/// If the keeper itself loses this long, the whole machine was paused, and the program with it.
const PAUSE: Duration = Duration::from_secs(1);
/// However busy the machine is, a run ends after so many times its limit.
const MOST_STRETCH: u32 = 20;
/// One read takes all that a pipe usually holds.
const READ_BYTES: usize = 64 << 10;
/// The most that a program can make a pipe hold.
const MOST_PIPE_BYTES: usize = 1 << 20;

pub(super) struct Watch<'a> {
    /// Its input and its output.
    streams: [&'a File; 2],
    /// Standard error, until it has ended.
    pipe: Option<PipeReader>,
    stderr: Stderr,
    limits: Limits,
    /// In the sandbox, where its files and its processes are limited too.
    scratch: Option<&'a Scratch>,
    /// The keeper's children that are no part of the program.
    servers: &'a [Pid],
    pipes: Option<&'a Pipes>,
    start: Instant,
    /// What it has lost to other work on the machine, where that is excused.
    lost: Duration,
    memory: u64,
}

impl<'a> Watch<'a> {
    /// For a program that has just begun.
    pub(super) fn new(
        streams: [&'a File; 2],
        stderr: PipeReader,
        limits: Limits,
        scratch: Option<&'a Scratch>,
        servers: &'a [Pid],
        pipes: Option<&'a Pipes>,
    ) -> Self {
        Self {
            streams,
            pipe: Some(stderr),
            stderr: Stderr::default(),
            limits,
            scratch,
            servers,
            pipes,
            start: Instant::now(),
            lost: Duration::ZERO,
            memory: 0,
        }
    }

    /// Waits until the program exits or passes a limit, which it returns with the time taken.
    /// Either way the program and its group are ended, but for a server that has finished its run.
    pub(super) fn until_end(
        &mut self,
        pid: Pid,
        exit: Option<BorrowedFd<'_>>,
        owner: &UnixStream,
    ) -> io::Result<(Option<Termination>, Duration)> {
        let cut_short = self.watch(pid, exit, owner);
        let time = self.time();
        if !matches!(cut_short, Ok(None)) {
            process::end_family(pid);
        }
        if !self.servers.contains(&pid) {
            _ = kill_process_group(pid, Signal::KILL);
        }
        Ok((cut_short?, time))
    }

    fn time(&self) -> Duration {
        self.start.elapsed().saturating_sub(self.lost)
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
            let left = self.limits.time.saturating_sub(self.time());
            let [_, has_parent_gone, has_exited] =
                self.read_ready([Some(owner.as_fd()), exit], tick.min(left))?;
            if has_parent_gone || interrupt::is_requested() {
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
                let passed = self.measure(pid)?;
                if passed.is_some() {
                    return Ok(passed);
                }
                measured = Instant::now();
            }
            if self.time() >= self.limits.time || self.pipes.is_some_and(Pipes::is_stop_requested) {
                return Ok(Some(Termination::TimeLimit));
            }
        }
    }

    /// The limit that it has passed, other than time.
    fn measure(&mut self, pid: Pid) -> io::Result<Option<Termination>> {
        let most = if self.scratch.is_some() { MAX_PROCESSES } else { usize::MAX };
        let processes = process::of_program(pid, self.servers, most);
        if processes.len() > most {
            return Ok(Some(Termination::ProcessLimit));
        }
        if self.limits.excuses_load {
            let Scheduling { running, waiting } = process::scheduling(&processes);
            // Threads that keep one another waiting earn nothing by that.
            let lost = waiting.min(self.start.elapsed().saturating_sub(running));
            self.lost = self.lost.max(lost).min(self.limits.time.saturating_mul(MOST_STRETCH - 1));
        }
        let room = || {
            self.limits.file_bytes().checked_sub(process::nameless_bytes(&processes, self.streams))
        };
        if self.scratch.is_some_and(|it| room().is_none_or(|room| it.holds_more_than(room))) {
            return Ok(Some(Termination::FileLimit));
        }
        self.memory = self.memory.max(process::memory(&processes));
        Ok(self.limits.passed(
            Duration::ZERO,
            self.memory,
            self.streams[1].metadata()?.len() as usize,
        ))
    }

    /// Standard error, and the peak of memory, given what the system says that it was.
    pub(super) fn finish(mut self, memory: u64) -> io::Result<(String, u64)> {
        // What was written is in the pipe by now. Waiting for its end could be waiting for a daemon.
        for _ in 0..=MOST_PIPE_BYTES / READ_BYTES {
            if self.pipe.is_none() || !self.read_ready([None; 2], Duration::ZERO)?.contains(&true) {
                break;
            }
        }
        Ok((self.stderr.into_text(), self.memory.max(memory)))
    }

    /// Waits for the pipe or one of `others`, and reads the pipe once if it can. Says which were ready.
    fn read_ready(
        &mut self,
        others: [Option<BorrowedFd<'_>>; 2],
        wait: Duration,
    ) -> io::Result<[bool; 3]> {
        let watched = [self.pipe.as_ref().map(AsFd::as_fd), others[0], others[1]];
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
        if let Some(pipe) = self.pipe.as_mut().filter(|_| ready[0]) {
            let mut buffer = [0; READ_BYTES];
            match pipe.read(&mut buffer)? {
                0 => self.pipe = None,
                len => self.stderr.push(&buffer[..len]),
            }
        }
        Ok(ready)
    }
}
