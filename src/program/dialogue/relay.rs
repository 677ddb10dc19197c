//! Carries each side's output to the other, and decides when each is told that it is over.

use std::fs::File;
use std::io::{self, ErrorKind, PipeWriter, Read, Write};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionread};

use super::transcript::Transcript;
use super::{Dialogue, Party, Side};
use crate::program::{Execution, MAX_OUTPUT_BYTES, Pipes, RunError, Termination};

const TICK: Duration = Duration::from_millis(10);
const BUFFER_BYTES: usize = 64 << 10;
/// Once it has read all that a failed solution said, the interactor has so long to reject that.
const GRACE: Duration = Duration::from_millis(250);
/// It is waited for so long to read that, or to end after a deadlock.
const MOST_READING_TIME: Duration = Duration::from_secs(5);

type Outcome = OnceLock<Result<Execution, RunError>>;

/// What one side says, on its way to the other.
struct Channel {
    speaker: Side,
    from: File,
    /// Closing it is the end of the listener's input.
    to: Option<File>,
    /// The listener's end, which shows what it has not read yet.
    unread: File,
    /// With this open, `from` never ends.
    _writer: File,
    pending: Vec<u8>,
    bytes: usize,
}

struct Relay<'a> {
    /// Each by side.
    channels: [Channel; 2],
    outcomes: &'a [Outcome; 2],
    transcript: Transcript,
    last_word: Instant,
    accepting: i32,
    opening_bytes: usize,
}

/// Runs both to their ends. The interactor accepts by the exit code `accepting`.
pub(crate) fn converse(
    solution: &Party<'_>,
    interactor: &Party<'_>,
    accepting: i32,
) -> Result<Dialogue, RunError> {
    let folder = tempfile::TempDir::with_prefix("twincheck-")?;
    let pipes = [Pipes::new(folder.path(), "solution")?, Pipes::new(folder.path(), "interactor")?];
    let outcomes = [Outcome::new(), Outcome::new()];
    let mut relay = Relay {
        channels: [
            Channel::new(Side::Solution, &pipes[0], &pipes[1])?,
            Channel::new(Side::Interactor, &pipes[1], &pipes[0])?,
        ],
        outcomes: &outcomes,
        transcript: Transcript::default(),
        last_word: Instant::now(),
        accepting,
        opening_bytes: 0,
    };
    let (mut wake_up, waker) = io::pipe()?;
    let ((decider, silence), late_words) = std::thread::scope(|scope| {
        for ((party, pipes), outcome) in
            [solution, interactor].into_iter().zip(&pipes).zip(&outcomes)
        {
            let mut waker: &PipeWriter = &waker;
            scope.spawn(move || {
                outcome.get_or_init(|| party(pipes));
                _ = waker.write(&[0]);
            });
        }
        let decided =
            relay.until_decided(&mut wake_up).and_then(|it| Ok((it, relay.late_words()?)));
        pipes.iter().for_each(Pipes::request_stop);
        decided
    })?;
    let (transcript, has_flooded) = (relay.transcript.text(), relay.has_flooded());
    let opening_bytes = relay.opening_bytes;
    let [solution, interactor] =
        outcomes.map(|it| it.into_inner().unwrap_or(Err(RunError::Interrupted)));
    let (mut solution, interactor) = (solution?, interactor?);
    if has_flooded {
        solution.end = Termination::OutputLimit;
    }
    Ok(Dialogue { solution, interactor, decider, transcript, silence, opening_bytes, late_words })
}

impl Relay<'_> {
    /// The side whose end gives the verdict, and the silence before the solution's end.
    fn until_decided(&mut self, wake_up: &mut io::PipeReader) -> io::Result<(Side, Duration)> {
        let (mut solution_end, mut all_read) = (None, None);
        loop {
            // An end is looked at first, so that all which was said before it is carried.
            let [solution, interactor] =
                self.outcomes.each_ref().map(|it| it.get().map(Result::as_ref));
            let mut has_moved = false;
            for (channel, listener) in self.channels.iter_mut().zip([interactor, solution]) {
                has_moved |= channel.carry(&mut self.transcript, listener.is_some())?;
            }
            if self.channels[Side::Solution as usize].bytes == 0 {
                self.opening_bytes = self.channels[Side::Interactor as usize].bytes;
            }
            let now = Instant::now();
            if has_moved {
                self.last_word = now;
            }
            let end = solution.map(|_| *solution_end.get_or_insert((now, now - self.last_word)));
            let silence = end.map_or(Duration::ZERO, |it| it.1);
            if self.has_flooded() {
                return Ok((Side::Solution, silence));
            }
            if has_moved {
                continue;
            }

            let [solution_is_fine, interactor_is_fine] =
                [(solution, 0), (interactor, self.accepting)]
                    .map(|(end, code)| end.map(|run| run.is_ok_and(|it| it.code() == Some(code))));
            match (solution_is_fine, interactor_is_fine) {
                (_, Some(false)) | (Some(true), Some(true)) => {
                    return Ok((Side::Interactor, silence));
                }
                (Some(false), Some(true)) => return Ok((Side::Solution, silence)),
                (Some(true), None) => self.channels[Side::Solution as usize].close_when_sent(),
                (None, Some(true)) => self.channels[Side::Interactor as usize].close_when_sent(),
                (Some(false), None) => {
                    if self.channels[Side::Solution as usize].is_read()? {
                        all_read.get_or_insert(now);
                    }
                    let has_had_time = solution.is_some_and(|it| {
                        it.is_err() || it.is_ok_and(|it| it.end == Termination::TimeLimit)
                    });
                    if has_had_time
                        || all_read.is_some_and(|it| now - it > GRACE)
                        || end.is_some_and(|it| now - it.0 > MOST_READING_TIME)
                    {
                        return Ok((Side::Solution, silence));
                    }
                }
                (None, None) => {}
            }
            self.wait(wake_up)?;
        }
    }

    /// After a deadlock, ends the interactor's input. It then ends too, and so flushes what it held back.
    fn late_words(&mut self) -> io::Result<Vec<u8>> {
        let [solution, interactor] = self.outcomes;
        let has_waited =
            |run: &Execution| run.end == Termination::TimeLimit && run.cpu_time < run.time / 2;
        let mut words = Vec::new();
        if interactor.get().is_none()
            && solution.get().is_some_and(|it| it.as_ref().is_ok_and(has_waited))
        {
            self.channels[Side::Solution as usize].to = None;
            let start = Instant::now();
            while interactor.get().is_none() && start.elapsed() < MOST_READING_TIME {
                std::thread::sleep(TICK);
            }
            moved(
                (&self.channels[Side::Interactor as usize].from)
                    .take(BUFFER_BYTES as u64)
                    .read_to_end(&mut words),
            )?;
        }
        Ok(words)
    }

    fn has_flooded(&self) -> bool {
        self.channels[Side::Solution as usize].bytes > MAX_OUTPUT_BYTES
    }

    /// Until a channel can move, a side has ended, or a tick has passed.
    fn wait(&self, wake_up: &mut io::PipeReader) -> io::Result<()> {
        let mut polled = vec![PollFd::new(&*wake_up, PollFlags::IN)];
        polled.extend(self.channels.iter().map(|channel| match &channel.to {
            Some(to) if !channel.pending.is_empty() => PollFd::new(to, PollFlags::OUT),
            _ => PollFd::new(&channel.from, PollFlags::IN),
        }));
        match poll(&mut polled, Timespec::try_from(TICK).ok().as_ref()) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(errno) => return Err(errno.into()),
        }
        if !polled[0].revents().is_empty() {
            wake_up.read_exact(&mut [0])?;
        }
        Ok(())
    }
}

/// A pipe that is full or empty moves nothing.
fn moved(result: io::Result<usize>) -> io::Result<usize> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {
            Ok(0)
        }
        result => result,
    }
}

impl Channel {
    fn new(speaker: Side, speakers: &Pipes, listeners: &Pipes) -> io::Result<Self> {
        let ([from, _writer], [unread, to]) =
            (speakers.ends_of_output()?, listeners.ends_of_input()?);
        Ok(Self { speaker, from, to: Some(to), unread, _writer, pending: Vec::new(), bytes: 0 })
    }

    /// True if anything moved. What is said to a listener that has ended is only written down.
    fn carry(&mut self, transcript: &mut Transcript, is_listener_gone: bool) -> io::Result<bool> {
        let mut count = 0;
        if self.pending.is_empty() {
            // It fails once the pipe is empty, with what there was in `pending`.
            moved((&self.from).take(BUFFER_BYTES as u64).read_to_end(&mut self.pending))?;
            count = self.pending.len();
            self.bytes += count;
            transcript.add(self.speaker, &self.pending);
        }
        let sent = match &mut self.to {
            Some(to) if !is_listener_gone && !self.pending.is_empty() => {
                moved(to.write(&self.pending))?
            }
            _ => self.pending.len(),
        };
        self.pending.drain(..sent);
        Ok(count + sent > 0)
    }

    fn close_when_sent(&mut self) {
        self.to.take_if(|_| self.pending.is_empty());
    }

    fn is_read(&self) -> io::Result<bool> {
        Ok(self.pending.is_empty() && ioctl_fionread(&self.unread)? == 0)
    }
}
