//! A run of records, cut into pieces for several threads to read.
//!
//! Pieces are cut at fixed offsets, and a record belongs to the piece that it starts in. A reader
//! looks for the first such record, which may be a guess. So the result counts only if the readers'
//! spans join up exactly: then each started where the one before it ended, as a lone reader would.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, RwLock, TryLockError};

use super::threads::{self, cores};
use crate::lock::lock;
use crate::problem::Sharing;

/// Threads take pieces as they go, so one that starts late, or shares its core, just takes fewer.
const PIECE_BYTES: usize = 128 << 10;
/// Starting a thread takes about as long as reading this much.
const LEAST_BYTES_PER_THREAD: usize = 512 << 10;
/// Beyond this, page faults queue up and merging outweighs reading.
const MOST_THREADS: usize = 8;

pub(super) struct Pieces {
    text: Range<usize>,
    piece_bytes: usize,
    readers: usize,
    is_dealt: bool,
}

/// What a reader made of its share, and the spans that it read.
type Reading<T> = (T, Vec<Range<usize>>);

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
        let next = AtomicUsize::new(0);
        self.joined(if self.is_dealt {
            let deal = |first| self.read(&AtomicUsize::new(first), self.readers, &reader);
            (0..self.readers).map(deal).collect()
        } else {
            threads::run(self.readers, || self.read(&next, 1, &reader))
        })
    }

    /// Like [`share`](Self::share), for a reader that needs what `gather` makes of `earlier` pieces.
    /// The same threads read both, since starting them again would cost more than they save.
    pub(super) fn share_after<E: Send, G: Send + Sync, T: Send>(
        &self,
        earlier: &Self,
        earlier_reader: impl Fn(&mut Share<'_>) -> Option<E> + Sync,
        gather: impl Fn(Vec<E>) -> Option<G> + Sync,
        reader: impl Fn(&G, &mut Share<'_>) -> Option<T> + Sync,
    ) -> Option<Vec<T>> {
        if self.is_dealt || self.readers < earlier.readers {
            let gathered = gather(earlier.share(earlier_reader)?)?;
            return self.share(|share| reader(&gathered, share));
        }
        let (next, readings, gathered) =
            (AtomicUsize::new(0), Mutex::new(Vec::new()), OnceLock::new());
        let at_work = RwLock::new(());
        self.share(|share| {
            let working = at_work.read();
            let reading = earlier.read(&next, 1, &earlier_reader);
            lock(&readings).push(reading);
            drop(working);
            // No piece is left, so once nobody is at work, all have been read.
            while matches!(at_work.try_write(), Err(TryLockError::WouldBlock)) {
                std::thread::yield_now();
            }
            let all = || earlier.joined(std::mem::take(&mut lock(&readings)));
            reader(gathered.get_or_init(|| gather(all()?)).as_ref()?, share)
        })
    }

    fn read<T>(
        &self,
        next: &AtomicUsize,
        step: usize,
        reader: &impl Fn(&mut Share<'_>) -> Option<T>,
    ) -> Option<Reading<T>> {
        let mut share = Share { pieces: self, next, step, spans: Vec::new() };
        reader(&mut share).map(|result| (result, share.spans))
    }

    fn joined<T>(&self, readings: Vec<Option<Reading<T>>>) -> Option<Vec<T>> {
        let (results, spans): (Vec<T>, Vec<_>) = readings.into_iter().collect::<Option<_>>()?;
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
        pieces.share(|share| count_pairs(share, text, &is_start))
    }

    fn count_pairs(
        share: &mut Share<'_>,
        text: &[u8],
        is_start: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let mut count = 0;
        share.read(text, is_start, |Range { start: mut at, end }| {
            while at < end {
                (at, count) = (at + memchr::memchr_iter(b'\n', &text[at..]).nth(1)? + 1, count + 1);
            }
            Some(at)
        })?;
        Some(count)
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

            let count =
                |share: &mut Share<'_>| count_pairs(share, &text, |line| text[line] == b'A');
            let total = |counts: Vec<usize>| Some(counts.iter().sum::<usize>());
            let seen = pieces
                .share_after(&pieces, count, total, |&total, share| count(share).map(|_| total));
            assert_eq!(seen, Some(vec![50_000; readers]));
            assert_eq!(pieces.share_after(&pieces, |_| None, total, |_, share| count(share)), None);
        }
    }
}
