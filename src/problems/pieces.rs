//! A run of records, cut into pieces for several threads to read.
//!
//! Pieces are cut at fixed offsets, and a record belongs to the piece that it starts in. A reader
//! looks for the first such record, which may be a guess. So the result counts only if the readers'
//! spans join up exactly: then each started where the one before it ended, as a lone reader would.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use crate::problem::{Sharing, all_cores};

/// Threads take pieces as they go, so one that starts late, or shares its core, just takes fewer.
const PIECE_BYTES: usize = 128 << 10;
/// Starting a thread costs about as much as reading a few hundred KiB.
const LEAST_BYTES_PER_THREAD: usize = 512 << 10;
/// Beyond this, page faults queue up and merging outweighs reading.
const MOST_THREADS: usize = 8;

pub(super) struct Pieces {
    text: Range<usize>,
    piece_bytes: usize,
    readers: usize,
    is_dealt: bool,
}

/// One reader's part of the work.
pub(super) struct Share<'a> {
    pieces: &'a Pieces,
    /// The number of the next piece, and how far taking one moves it on.
    next: &'a AtomicUsize,
    step: usize,
    spans: Vec<Range<usize>>,
}

impl Pieces {
    /// Cut as the caller's [`Sharing`] allows.
    pub(super) fn of(text: Range<usize>) -> Self {
        let worthwhile = (text.len() / LEAST_BYTES_PER_THREAD).min(MOST_THREADS);
        match Sharing::current() {
            Sharing::Dealt { piece_bytes, readers } => Self {
                text,
                piece_bytes: piece_bytes.get(),
                readers: readers.get(),
                is_dealt: true,
            },
            Sharing::WherePays if worthwhile > 1 => Self {
                piece_bytes: PIECE_BYTES,
                readers: worthwhile.min(cores()),
                ..Self::whole(text)
            },
            Sharing::WherePays | Sharing::Never => Self::whole(text),
        }
    }

    pub(super) fn whole(text: Range<usize>) -> Self {
        Self { piece_bytes: text.len().max(1), text, readers: 1, is_dealt: false }
    }

    pub(super) fn is_cut(&self) -> bool {
        self.piece_bytes < self.text.len()
    }

    /// What each reader made of its share, if none rejected and together they read every byte once.
    pub(super) fn share<T: Send>(
        &self,
        reader: impl Fn(&mut Share<'_>) -> Option<T> + Sync,
    ) -> Option<Vec<T>> {
        let read = |next: &AtomicUsize, step| {
            let mut share = Share { pieces: self, next, step, spans: Vec::new() };
            reader(&mut share).map(|result| (result, share.spans))
        };
        let results: Option<Vec<_>> = if self.is_dealt {
            (0..self.readers).map(|first| read(&AtomicUsize::new(first), self.readers)).collect()
        } else {
            let next = AtomicUsize::new(0);
            on_threads(self.readers, || read(&next, 1)).into_iter().collect()
        };
        let (results, spans): (Vec<T>, Vec<_>) = results?.into_iter().unzip();
        let mut spans = spans.concat();
        spans.sort_unstable_by_key(|span| span.start);
        let join = |end, span: Range<usize>| (span.start == end).then_some(span.end);
        (spans.into_iter().try_fold(self.text.start, join)? == self.text.end).then_some(results)
    }
}

impl Share<'_> {
    /// Reads pieces until none is left. `is_start` says whether a line seems to start a record.
    /// `read` takes every record that starts in a range, and returns where the last one ends.
    #[inline(always)]
    pub(super) fn read(
        &mut self,
        text: &[u8],
        is_start: impl Fn(usize) -> bool,
        mut read: impl FnMut(Range<usize>) -> Option<usize>,
    ) -> Option<()> {
        let Pieces { text: whole, piece_bytes, .. } = self.pieces;
        loop {
            let cut = whole.start + self.next.fetch_add(self.step, Relaxed) * piece_bytes;
            if cut >= whole.end {
                return Some(());
            }
            let end = whole.end.min(cut + piece_bytes);
            let first = if cut == whole.start {
                Some(cut)
            } else {
                let line_ends = memchr::memchr_iter(b'\n', &text[cut - 1..end - 1]);
                line_ends.map(|offset| cut + offset).find(|&line| is_start(line))
            };
            if let Some(first) = first {
                self.spans.push(first..read(first..end)?);
            }
        }
    }
}

/// Asking the system takes several calls, so it is asked once.
fn cores() -> usize {
    static CORES: std::sync::LazyLock<usize> = std::sync::LazyLock::new(all_cores);
    *CORES
}

/// Runs `job` on this thread and on more, as far as the system gives them.
fn on_threads<T: Send>(threads: usize, job: impl Fn() -> T + Sync) -> Vec<T> {
    if threads == 1 {
        return vec![job()];
    }
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, &job).ok();
        let others: Vec<_> = (1..threads).map_while(spawn).collect();
        let own = job();
        let joined = others
            .into_iter()
            .map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        std::iter::once(own).chain(joined).collect()
    })
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    /// How many records each reader took, where a record is two lines.
    fn pairs(
        pieces: &Pieces,
        text: &[u8],
        is_start: impl Fn(usize) -> bool + Sync,
    ) -> Option<Vec<usize>> {
        pieces.share(|share| {
            let mut count = 0;
            share.read(text, &is_start, |Range { start: mut at, end }| {
                while at < end {
                    (at, count) =
                        (at + memchr::memchr_iter(b'\n', &text[at..]).nth(1)? + 1, count + 1);
                }
                Some(at)
            })?;
            Some(count)
        })
    }

    #[test]
    fn every_record_is_read_once_wherever_the_cuts_fall() {
        let text = b"A\nb\nAAAAAAA\n\nA\nbbbbb\n".repeat(3);
        for (more_bytes, more_readers) in (0..text.len()).flat_map(|it| [(it, 0), (it, 1), (it, 4)])
        {
            let pieces =
                Sharing::dealt(more_bytes, more_readers).during(|| Pieces::of(0..text.len()));
            let counts = pairs(&pieces, &text, |line| text[line] == b'A').unwrap();
            assert_eq!((counts.len(), counts.iter().sum()), (more_readers + 1, 9));
        }
    }

    #[test]
    fn a_wrong_guess_or_a_missed_record_gives_no_result() {
        let text = b"A\nb\nA\nb\n";
        let pieces = Sharing::dealt(1, 1).during(|| Pieces::of(0..text.len()));
        assert_eq!(pairs(&pieces, text, |line| text[line] == b'A'), Some(vec![2, 0]));
        assert_eq!(pairs(&pieces, text, |line| line == 2 || line == 4), None);
        assert_eq!(pairs(&pieces, text, |_| false), None);
    }

    #[test]
    fn threads_start_only_for_a_large_text_and_idle_cores() {
        let readers = |len| Pieces::of(0..len).readers;
        assert_eq!([readers(1_000_000), readers(1 << 20)], [1, cores().min(2)]);
        assert_eq!(Sharing::Never.during(|| readers(1 << 27)), 1);
    }

    #[test]
    fn any_number_of_real_threads_reads_every_record_once() {
        let text = b"A\nbb\n".repeat(50_000);
        for readers in [1, 2, 7] {
            let pieces = Pieces { piece_bytes: 999, readers, ..Pieces::whole(0..text.len()) };
            let counts = pairs(&pieces, &text, |line| text[line] == b'A').unwrap();
            assert_eq!((counts.len(), counts.iter().sum()), (readers, 50_000));
        }
    }
}
