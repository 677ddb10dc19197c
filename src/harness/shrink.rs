//! From a failing case to a small one that fails in the same way.
//!
//! The problem declares edits; this engine chooses where to apply them and checks every result. Its
//! choices depend on nothing but which candidates fail, so a run repeats exactly.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::time::{Duration, Instant};

use super::Monitor;
use crate::input::Mode;
use crate::problem::compare::count_tokens;
use crate::problem::{Case, EditId, Handle, Instance, Phase, Stop};

/// The time that shrinking gets, beyond what slow runs add to it.
pub(super) const BUDGET: Duration = Duration::from_secs(10);

/// A first stage splits nothing into more pieces than this. A case that must stay large is then
/// cut and polished all over before the budget goes on its records one by one.
const COARSE_PIECES: usize = 16;

/// Lowering values until nothing changes costs many runs for a few bytes.
const POLISH_ROUNDS: usize = 3;

/// A failing input, as small as it became.
#[derive(Debug)]
pub(crate) struct Shrunk<F> {
    pub(crate) input: String,
    pub(crate) failure: F,
    pub(crate) tokens_before: usize,
    pub(crate) ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// No cut is left that keeps the failure.
    Finished,
    OutOfTime,
    Interrupted,
}

impl<F> Shrunk<F> {
    pub(super) fn as_found(input: String, failure: F) -> Self {
        Self { tokens_before: count_tokens(&input), input, failure, ending: Ending::Finished }
    }

    /// Shrinks this exact input. `fails` gets only exact inputs, and none twice; it returns the
    /// failure if that is like the first one.
    pub(super) fn shrink(
        self,
        problem: Handle,
        budget: Duration,
        monitor: &dyn Monitor,
        fails: impl FnMut(&Instance, &F) -> Result<Option<F>, Stop>,
    ) -> Result<Self, Stop> {
        monitor.shrank(self.tokens_before);
        let mut engine = Engine {
            problem,
            edits: problem.format().edits(),
            case: problem.format().parse(self.input.as_bytes(), Mode::Exact)?,
            tokens: self.tokens_before,
            best: self,
            tried: HashSet::new(),
            hasher: RandomState::new(),
            start: Instant::now(),
            budget,
            monitor,
            fails,
        };
        match engine.run() {
            Ok(()) => Ok(engine.best),
            Err(Halt::Early(ending)) => Ok(Self { ending, ..engine.best }),
            Err(Halt::Failed(Stop::Interrupted)) => {
                Ok(Self { ending: Ending::Interrupted, ..engine.best })
            }
            Err(Halt::Failed(error)) => Err(error),
        }
    }
}

enum Halt {
    Early(Ending),
    Failed(Stop),
}

struct Engine<'a, F, Test> {
    problem: Handle,
    edits: Vec<Phase>,
    /// The best so far: its case, its size, and its input and failure.
    case: Case,
    tokens: usize,
    best: Shrunk<F>,
    /// Hashes of the candidates so far, which may be megabytes each.
    tried: HashSet<u64>,
    hasher: RandomState,
    start: Instant,
    budget: Duration,
    monitor: &'a dyn Monitor,
    fails: Test,
}

impl<F, Test> Engine<'_, F, Test>
where
    Test: FnMut(&Instance, &F) -> Result<Option<F>, Stop>,
{
    fn run(&mut self) -> Result<(), Halt> {
        for most_pieces in [COARSE_PIECES, usize::MAX] {
            self.cut(most_pieces)?;
            for _ in 0..POLISH_ROUNDS {
                if !self.polish(most_pieces)? {
                    break;
                }
                self.cut(most_pieces)?;
            }
        }
        Ok(())
    }

    fn edits_of(&self, phase: Phase) -> Vec<EditId> {
        (0..self.edits.len()).filter(|&edit| self.edits[edit] == phase).collect()
    }

    /// Cuts until no cut helps. Pieces get finer only when every cut has failed on coarser ones.
    fn cut(&mut self, most_pieces: usize) -> Result<(), Halt> {
        let mut pieces = 1;
        loop {
            let (mut has_shrunk, mut has_finer) = (false, false);
            for edit in self.edits_of(Phase::Cut) {
                while self.sweep(edit, pieces)? {
                    has_shrunk = true;
                }
                has_finer |= self.case.edit_len(edit) > pieces;
            }
            match (has_shrunk, has_finer && pieces < most_pieces) {
                (true, _) => {}
                (false, true) => pieces *= 2,
                (false, false) => return Ok(()),
            }
        }
    }

    fn polish(&mut self, most_pieces: usize) -> Result<bool, Halt> {
        let mut has_shrunk = false;
        for pieces in [1, most_pieces] {
            for edit in self.edits_of(Phase::Polish) {
                has_shrunk |= self.sweep(edit, pieces)?;
            }
        }
        Ok(has_shrunk)
    }

    /// Tries an edit on each of so many pieces, from the end, so that a cut moves none yet to come.
    fn sweep(&mut self, edit: EditId, pieces: usize) -> Result<bool, Halt> {
        let mut end = self.case.edit_len(edit);
        let width = end.div_ceil(pieces);
        let mut has_shrunk = false;
        while end > 0 {
            let start = end.saturating_sub(width);
            has_shrunk |= self.attempt(edit, start..end)?;
            end = start;
        }
        Ok(has_shrunk)
    }

    fn attempt(&mut self, edit: EditId, range: Range<usize>) -> Result<bool, Halt> {
        if self.monitor.is_interrupted() {
            return Err(Halt::Early(Ending::Interrupted));
        }
        if self.start.elapsed() >= self.budget {
            return Err(Halt::Early(Ending::OutOfTime));
        }
        let Some(Ok(input)) = self.case.edited(edit, range).map(|case| case.render()) else {
            return Ok(false);
        };
        // A strict order on inputs is what makes every loop above end.
        let (tokens, best) = (count_tokens(&input), &self.best.input);
        let is_smaller = (tokens, input.len())
            .cmp(&(self.tokens, best.len()))
            .then_with(|| plainness(&input).cmp(plainness(best)))
            .is_lt();
        if !is_smaller || !self.tried.insert(self.hasher.hash_one(&input)) {
            return Ok(false);
        }
        let Ok(case) = self.problem.format().parse(input.as_bytes(), Mode::Exact) else {
            return Ok(false);
        };
        let candidate = Instance { case, input };
        let failure = (self.fails)(&candidate, &self.best.failure).map_err(Halt::Failed)?;
        let Some(failure) = failure else { return Ok(false) };
        (self.case, self.tokens, self.best.input, self.best.failure) =
            (candidate.case, tokens, candidate.input, failure);
        self.monitor.shrank(tokens);
        Ok(true)
    }
}

/// Byte order, but with lower-case letters first: a name reads better as `a` than as `0`.
fn plainness(input: &str) -> impl Iterator<Item = (bool, u8)> {
    input.bytes().map(|byte| (!byte.is_ascii_lowercase(), byte))
}
