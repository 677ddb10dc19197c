//! From a failing case to a small one that fails in the same way.
//!
//! The problem declares edits; the shrinker chooses where to apply them and checks every result. Its
//! choices depend on nothing but which candidates fail, so a run repeats exactly, with any number
//! of jobs.

mod budget;
mod order;

use std::collections::HashSet;
use std::ops::Range;
use std::time::{Duration, Instant};

pub(crate) use budget::ShrinkBudget;
pub(crate) use order::simplicity;

use crate::monitor::Monitor;
use crate::parallel::Queue;
use crate::problem::compare::count_tokens;
use crate::problem::{Case, EditId, Fingerprint, Phase, Stop};

/// A case of more bytes than this is not read by anyone. So by default, shrinking ends once so long
/// and enough candidates have gone by without taking a tenth off it.
pub(crate) const UNREADABLE_BYTES: usize = 2_000;
const STALL: Duration = Duration::from_secs(3);

/// A first stage splits nothing into more pieces than this. A case that must stay large is then
/// cut and polished all over before the budget goes on its records one by one.
const COARSE_PIECES: usize = 16;

/// Lowering values until nothing changes costs many runs for a few bytes.
const POLISH_ROUNDS: usize = 3;
/// How often a lucky mutation starts it all again.
const MUTATION_ROUNDS: usize = 4;

/// Candidates that take longer than this are tried side by side.
const SLOW_CANDIDATE: Duration = Duration::from_micros(300);
/// The most candidates of one batch for each job.
const MOST_BATCH_ROUNDS: usize = 8;

/// A failing input, as small as it became.
#[derive(Clone)]
pub(crate) struct Shrunk<F> {
    pub(crate) case: Case,
    pub(crate) failure: F,
    pub(crate) tokens_before: usize,
    pub(crate) bytes_before: usize,
    pub(crate) has_changed: bool,
    pub(crate) ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// No cut is left that keeps the failure.
    Finished,
    OutOfTime,
    Interrupted,
}

/// Gives a candidate's failure, if it is valid and fails like the one that is passed.
type Predicate<'a, F> = dyn Fn(&Case, &F) -> Result<Option<F>, Stop> + Sync + 'a;

impl<F: Send + Sync> Shrunk<F> {
    pub(crate) fn as_found(case: Case, failure: F) -> Self {
        let (tokens_before, bytes_before) = (count_tokens(case.text()), case.text().len());
        Self {
            case,
            failure,
            tokens_before,
            bytes_before,
            has_changed: false,
            ending: Ending::Finished,
        }
    }

    pub(crate) fn shrink(
        self,
        budget: ShrinkBudget,
        monitor: &dyn Monitor,
        fails: &Predicate<'_, F>,
    ) -> Result<Self, Stop> {
        monitor.shrank(count_tokens(self.case.text()));
        let mut shrinker = Shrinker {
            edits: self.case.structure().edits(),
            last_gain: Gain { at: monitor.now(), bytes: self.case.text().len(), tried: 0 },
            best: self,
            tried: HashSet::new(),
            is_slow: false,
            fruitless_batches: 0,
            budget,
            monitor,
            fails,
        };
        let ending = match shrinker.run() {
            Ok(()) => Ending::Finished,
            Err(EarlyEnd::OutOfTime) => Ending::OutOfTime,
            Err(EarlyEnd::Stop(Stop::Interrupted)) => Ending::Interrupted,
            Err(EarlyEnd::Stop(stop)) => return Err(stop),
        };
        Ok(Self { ending, ..shrinker.best })
    }
}

/// When the input last lost a tenth: its bytes then, and how many candidates had been tried.
struct Gain {
    at: Instant,
    bytes: usize,
    tried: usize,
}

enum EarlyEnd {
    OutOfTime,
    Stop(Stop),
}

struct Shrinker<'a, F> {
    edits: Vec<Phase>,
    best: Shrunk<F>,
    last_gain: Gain,
    tried: HashSet<Fingerprint>,
    is_slow: bool,
    /// How many batches in a row have had no failing candidate.
    fruitless_batches: usize,
    budget: ShrinkBudget,
    monitor: &'a dyn Monitor,
    fails: &'a Predicate<'a, F>,
}

/// A place in a pass over a phase's edits. Each edit sweeps its pieces from the end, so that a cut
/// moves none that is yet to come.
#[derive(Clone, Copy)]
struct Sweep {
    /// The edit in hand, unless none has begun.
    edit: Option<EditId>,
    end: usize,
    width: usize,
    sweeps_again: bool,
}

impl<F: Send + Sync> Shrinker<'_, F> {
    fn run(&mut self) -> Result<(), EarlyEnd> {
        self.cut_and_polish(COARSE_PIECES)?;
        for _ in 0..MUTATION_ROUNDS {
            self.cut_and_polish(usize::MAX)?;
            if self.best.case.text().len() > UNREADABLE_BYTES
                || !self.pass(Phase::Mutate, usize::MAX)?
            {
                break;
            }
        }
        Ok(())
    }

    fn cut_and_polish(&mut self, most_pieces: usize) -> Result<(), EarlyEnd> {
        self.cut(most_pieces)?;
        for _ in 0..POLISH_ROUNDS {
            if !(self.pass(Phase::Polish, 1)? | self.pass(Phase::Polish, most_pieces)?) {
                break;
            }
            self.cut(most_pieces)?;
        }
        Ok(())
    }

    /// Cuts until no cut helps. Pieces get finer only when every cut has failed on coarser ones.
    fn cut(&mut self, most_pieces: usize) -> Result<(), EarlyEnd> {
        let mut pieces = 1;
        loop {
            if self.pass(Phase::Cut, pieces)? {
                continue;
            }
            let has_finer =
                |edit: EditId| self.edits[edit] == Phase::Cut && self.edit_len(edit) > pieces;
            if pieces >= most_pieces || !(0..self.edits.len()).any(has_finer) {
                return Ok(());
            }
            pieces *= 2;
        }
    }

    /// Tries each edit of a phase on each of so many pieces. True if the case shrank.
    fn pass(&mut self, phase: Phase, pieces: usize) -> Result<bool, EarlyEnd> {
        let mut cursor = Sweep { edit: None, end: 0, width: 0, sweeps_again: false };
        let mut has_shrunk = false;
        loop {
            // Each candidate after the first is drawn up as if those before it had passed.
            let mut batch: Vec<(Case, Sweep)> = Vec::new();
            while batch.len() < self.batch_len()
                && let Some((edit, range)) = self.advance(&mut cursor, phase, pieces)
            {
                self.keep_to_budget()?;
                let candidate = self.candidate(edit, range).filter(|new| {
                    batch
                        .iter()
                        .all(|(it, _)| it.draft().fingerprint() != new.draft().fingerprint())
                });
                batch.extend(candidate.map(|case| (case, cursor)));
            }
            if batch.is_empty() {
                return Ok(has_shrunk);
            }
            if let Some(winner) = self.try_batch(batch).map_err(EarlyEnd::Stop)? {
                (cursor, has_shrunk) =
                    (Sweep { sweeps_again: phase == Phase::Cut, ..winner }, true);
            }
        }
    }

    /// The longer nothing has failed, the less is lost by drawing up more at once, and the less the
    /// jobs wait for one another.
    fn batch_len(&self) -> usize {
        let is_short = self.best.case.text().len() <= UNREADABLE_BYTES;
        match self.budget.jobs {
            jobs if jobs == 1 || !self.is_slow => 1,
            jobs if is_short => jobs * self.fruitless_batches.clamp(1, MOST_BATCH_ROUNDS),
            jobs => jobs,
        }
    }

    fn advance(
        &self,
        cursor: &mut Sweep,
        phase: Phase,
        pieces: usize,
    ) -> Option<(EditId, Range<usize>)> {
        loop {
            if let Some(edit) = cursor.edit.filter(|_| cursor.end > 0) {
                let range = cursor.end.saturating_sub(cursor.width)..cursor.end;
                cursor.end = range.start;
                return Some((edit, range));
            }
            let first = cursor.edit.map_or(0, |edit| edit + usize::from(!cursor.sweeps_again));
            let edit = (first..self.edits.len()).find(|&edit| self.edits[edit] == phase)?;
            let end = self.edit_len(edit);
            *cursor =
                Sweep { edit: Some(edit), end, width: end.div_ceil(pieces), sweeps_again: false };
        }
    }

    fn keep_to_budget(&self) -> Result<(), EarlyEnd> {
        let has_stalled = self.best.case.text().len() > UNREADABLE_BYTES
            && self.monitor.now() - self.last_gain.at > STALL
            && (self.budget.stall_candidates)
                .is_some_and(|count| self.tried.len() > self.last_gain.tried + count);
        match self.monitor.is_interrupted() {
            true => Err(EarlyEnd::Stop(Stop::Interrupted)),
            false if self.budget.is_spent() || has_stalled => Err(EarlyEnd::OutOfTime),
            false => Ok(()),
        }
    }

    /// The case after an edit, if that is simpler than the best so far, and new.
    fn candidate(&self, edit: EditId, range: Range<usize>) -> Option<Case> {
        let best = &self.best.case;
        let case = best.structure().edited(best, edit, range)?;
        let is_simpler = simplicity(case.draft().text(), best.draft().text()).is_lt();
        (is_simpler && !self.tried.contains(&case.draft().fingerprint())).then_some(case)
    }

    fn edit_len(&self, edit: EditId) -> usize {
        self.best.case.structure().edit_len(&self.best.case, edit)
    }

    /// Takes the first candidate that fails as the best so far, and returns its place.
    fn try_batch(&mut self, mut batch: Vec<(Case, Sweep)>) -> Result<Option<Sweep>, Stop> {
        let (fails, like, start) = (self.fails, &self.best.failure, self.monitor.now());
        // A lone candidate is tried on this thread.
        let threads = if batch.len() > 1 { self.budget.jobs.min(batch.len()) } else { 0 };
        let winner =
            Queue::new(batch.len()).first(threads, |at| fails(&batch[at].0, like).transpose());
        self.is_slow = self.monitor.now() - start > SLOW_CANDIDATE;
        self.fruitless_batches = if winner.is_some() { 0 } else { self.fruitless_batches + 1 };
        let settled = winner.as_ref().map_or(batch.len(), |&(at, _)| at + 1);
        self.tried.extend(batch[..settled].iter().map(|(case, _)| case.draft().fingerprint()));
        let Some((at, failure)) = winner else { return Ok(None) };
        self.best.failure = failure?;
        let (case, cursor) = batch.swap_remove(at);
        let bytes = case.text().len();
        if bytes * 10 <= self.last_gain.bytes * 9 {
            self.last_gain = Gain { at: self.monitor.now(), bytes, tried: self.tried.len() };
        }
        self.monitor.shrank(count_tokens(case.text()));
        (self.best.case, self.best.has_changed) = (case, true);
        Ok(Some(cursor))
    }
}
