//! From a failing case to a small one that fails in the same way.
//!
//! The problem declares edits; this engine chooses where to apply them and checks every result. Its
//! choices depend on nothing but which candidates fail, so a run repeats exactly, with any number
//! of jobs.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::time::{Duration, Instant};

use super::Monitor;
use super::search::Search;
use crate::input::Mode;
use crate::problem::compare::count_tokens;
use crate::problem::{Case, EditId, Handle, Instance, Phase, Stop, plainness};

/// The time that shrinking usually gets, beyond what slow runs add to it.
const USUAL_TIME: Duration = Duration::from_secs(10);

/// A case of more bytes than this is not read by anyone. So by default, shrinking ends once so long
/// and so many candidates have gone by without taking a tenth off it.
const UNREADABLE_BYTES: usize = 2_000;
const STALL: Duration = Duration::from_secs(3);
const STALL_CANDIDATES: usize = 100;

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
#[derive(Clone, Debug)]
pub(crate) struct Shrunk<F> {
    pub(crate) input: String,
    pub(crate) failure: F,
    pub(crate) tokens_before: usize,
    pub(crate) bytes_before: usize,
    pub(crate) ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// No cut is left that keeps the failure.
    Finished,
    OutOfTime,
    Interrupted,
}

#[derive(Clone, Copy)]
pub(super) struct Budget {
    start: Instant,
    time: Duration,
    /// How many candidates make a stall, if one ends the shrinking.
    stall_candidates: Option<usize>,
    jobs: usize,
}

impl Budget {
    /// From now on, with `extra` time for slow runs.
    pub(super) fn usual(extra: Duration, jobs: usize) -> Self {
        Self { stall_candidates: Some(STALL_CANDIDATES), ..Self::given(USUAL_TIME + extra, jobs) }
    }

    /// For candidates that take seconds each, so that time alone makes a stall.
    pub(super) fn impatient(self) -> Self {
        Self { stall_candidates: Some(0), ..self }
    }

    pub(super) fn given(time: Duration, jobs: usize) -> Self {
        Self { start: Instant::now(), time, stall_candidates: None, jobs }
    }

    pub(super) fn is_spent(self) -> bool {
        self.start.elapsed() >= self.time
    }

    pub(super) fn is_half_spent(self) -> bool {
        self.start.elapsed() >= self.time / 2
    }
}

/// Gets only valid inputs, and returns the failure if that is like the one it is given.
type Test<'a, F> = dyn Fn(&Instance, &F) -> Result<Option<F>, Stop> + Sync + 'a;

impl<F: Send + Sync> Shrunk<F> {
    pub(super) fn as_found(input: String, failure: F) -> Self {
        let (tokens_before, bytes_before) = (count_tokens(&input), input.len());
        Self { input, failure, tokens_before, bytes_before, ending: Ending::Finished }
    }

    /// Shrinks this exact input.
    pub(super) fn shrink(
        self,
        problem: Handle,
        budget: Budget,
        monitor: &dyn Monitor,
        fails: &Test<'_, F>,
    ) -> Result<Self, Stop> {
        monitor.shrank(self.tokens_before);
        let mut case = problem.format().parse(self.input.as_bytes(), Mode::Exact)?;
        let mut engine = Engine {
            problem,
            edits: case.edits(),
            case,
            tokens: self.tokens_before,
            progress: Progress { at: Instant::now(), bytes: self.input.len(), tried: 0 },
            best: self,
            tried: HashSet::new(),
            hasher: RandomState::new(),
            is_slow: false,
            fruitless_batches: 0,
            budget,
            monitor,
            fails,
        };
        match engine.run() {
            Ok(()) => Ok(engine.best),
            Err(Halt::OutOfTime) => Ok(Self { ending: Ending::OutOfTime, ..engine.best }),
            Err(Halt::Stop(Stop::Interrupted)) => {
                Ok(Self { ending: Ending::Interrupted, ..engine.best })
            }
            Err(Halt::Stop(stop)) => Err(stop),
        }
    }
}

/// The order on inputs: fewer tokens, then fewer bytes, then plainer ones. It is strict, which is
/// what makes every loop here end.
fn simplicity(one: (usize, &str), other: (usize, &str)) -> Ordering {
    (one.0, one.1.len())
        .cmp(&(other.0, other.1.len()))
        .then_with(|| one.1.bytes().map(plainness).cmp(other.1.bytes().map(plainness)))
}

/// When the input last lost a tenth: its bytes then, and how many candidates had been tried.
struct Progress {
    at: Instant,
    bytes: usize,
    tried: usize,
}

enum Halt {
    OutOfTime,
    Stop(Stop),
}

struct Engine<'a, F> {
    problem: Handle,
    edits: Vec<Phase>,
    /// The best so far: its case, its size, and its input and failure.
    case: Case,
    tokens: usize,
    best: Shrunk<F>,
    progress: Progress,
    /// Hashes of the candidates so far, which may be megabytes each.
    tried: HashSet<u64>,
    hasher: RandomState,
    is_slow: bool,
    /// How many batches in a row have had no failing candidate.
    fruitless_batches: usize,
    budget: Budget,
    monitor: &'a dyn Monitor,
    fails: &'a Test<'a, F>,
}

/// A place in a pass over a phase's edits. Each edit sweeps its pieces from the end, so that a cut
/// moves none that is yet to come.
#[derive(Clone, Copy)]
struct Cursor {
    /// The edit in hand, unless none has begun.
    edit: Option<EditId>,
    end: usize,
    width: usize,
    sweeps_again: bool,
}

impl<F: Send + Sync> Engine<'_, F> {
    fn run(&mut self) -> Result<(), Halt> {
        self.cut_and_polish(COARSE_PIECES)?;
        for _ in 0..MUTATION_ROUNDS {
            self.cut_and_polish(usize::MAX)?;
            if self.best.input.len() > UNREADABLE_BYTES || !self.pass(Phase::Mutate, usize::MAX)? {
                break;
            }
        }
        Ok(())
    }

    fn cut_and_polish(&mut self, most_pieces: usize) -> Result<(), Halt> {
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
    fn cut(&mut self, most_pieces: usize) -> Result<(), Halt> {
        let mut pieces = 1;
        loop {
            if self.pass(Phase::Cut, pieces)? {
                continue;
            }
            let has_finer =
                |edit: EditId| self.edits[edit] == Phase::Cut && self.case.edit_len(edit) > pieces;
            if pieces >= most_pieces || !(0..self.edits.len()).any(has_finer) {
                return Ok(());
            }
            pieces *= 2;
        }
    }

    /// Tries each edit of a phase on each of so many pieces. True if the case shrank.
    fn pass(&mut self, phase: Phase, pieces: usize) -> Result<bool, Halt> {
        let mut cursor = Cursor { edit: None, end: 0, width: 0, sweeps_again: false };
        let mut has_shrunk = false;
        loop {
            // Each candidate after the first is drawn up as if those before it had passed.
            let mut batch: Vec<(String, Cursor)> = Vec::new();
            while batch.len() < self.batch_len()
                && let Some((edit, range)) = self.advance(&mut cursor, phase, pieces)
            {
                self.keep_to_budget()?;
                let candidate = self
                    .candidate(edit, range)
                    .filter(|new| batch.iter().all(|(input, _)| input != new));
                batch.extend(candidate.map(|input| (input, cursor)));
            }
            if batch.is_empty() {
                return Ok(has_shrunk);
            }
            if let Some(winner) = self.try_batch(batch).map_err(Halt::Stop)? {
                (cursor, has_shrunk) =
                    (Cursor { sweeps_again: phase == Phase::Cut, ..winner }, true);
            }
        }
    }

    /// The longer nothing has failed, the less is lost by drawing up more at once, and the less the
    /// jobs wait for one another.
    fn batch_len(&self) -> usize {
        let is_short = self.best.input.len() <= UNREADABLE_BYTES;
        match self.budget.jobs {
            jobs if jobs == 1 || !self.is_slow => 1,
            jobs if is_short => jobs * self.fruitless_batches.clamp(1, MOST_BATCH_ROUNDS),
            jobs => jobs,
        }
    }

    fn advance(
        &mut self,
        cursor: &mut Cursor,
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
            let end = self.case.edit_len(edit);
            *cursor =
                Cursor { edit: Some(edit), end, width: end.div_ceil(pieces), sweeps_again: false };
        }
    }

    fn keep_to_budget(&self) -> Result<(), Halt> {
        let has_stalled = self.best.input.len() > UNREADABLE_BYTES
            && self.progress.at.elapsed() > STALL
            && (self.budget.stall_candidates)
                .is_some_and(|count| self.tried.len() > self.progress.tried + count);
        match self.monitor.is_interrupted() {
            true => Err(Halt::Stop(Stop::Interrupted)),
            false if self.budget.is_spent() || has_stalled => Err(Halt::OutOfTime),
            false => Ok(()),
        }
    }

    /// The input after an edit, if that is simpler than the best so far, and new.
    fn candidate(&self, edit: EditId, range: Range<usize>) -> Option<String> {
        let input = self.case.edited(edit, range)?.render().ok()?;
        let is_simpler =
            simplicity((count_tokens(&input), &input), (self.tokens, &self.best.input)).is_lt();
        (is_simpler && !self.tried.contains(&self.hasher.hash_one(&input))).then_some(input)
    }

    /// Takes the first candidate that fails as the best so far, and returns its place.
    fn try_batch(&mut self, mut batch: Vec<(String, Cursor)>) -> Result<Option<Cursor>, Stop> {
        let (format, fails, first, start) =
            (self.problem.format(), self.fails, &self.best.failure, Instant::now());
        let probe = |at: usize| {
            let input = batch[at].0.clone();
            let case = format.parse(input.as_bytes(), Mode::Exact).ok()?;
            match format.objection(input.as_bytes()) {
                Ok(None) => fails(&Instance { case, input }, first).transpose(),
                Ok(Some(_)) => None,
                Err(stop) => Some(Err(stop)),
            }
        };
        // A lone candidate is tried on this thread.
        let threads = if batch.len() > 1 { self.budget.jobs.min(batch.len()) } else { 0 };
        let winner = Search::new(batch.len()).first(threads, probe);
        self.is_slow = start.elapsed() > SLOW_CANDIDATE;
        self.fruitless_batches = if winner.is_some() { 0 } else { self.fruitless_batches + 1 };
        let settled = winner.as_ref().map_or(batch.len(), |&(at, _)| at + 1);
        self.tried.extend(batch[..settled].iter().map(|(input, _)| self.hasher.hash_one(input)));
        let Some((at, failure)) = winner else { return Ok(None) };
        self.best.failure = failure?;
        let (input, cursor) = batch.swap_remove(at);
        (self.case, self.tokens) =
            (format.parse(input.as_bytes(), Mode::Exact)?, count_tokens(&input));
        self.edits = self.case.edits();
        if input.len() * 10 <= self.progress.bytes * 9 {
            self.progress =
                Progress { at: Instant::now(), bytes: input.len(), tried: self.tried.len() };
        }
        self.best.input = input;
        self.monitor.shrank(self.tokens);
        Ok(Some(cursor))
    }
}
