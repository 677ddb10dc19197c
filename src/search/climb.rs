//! Hill climbing on a program's CPU time, toward an input on which it is too slow.
//!
//! Each step changes a decision or two of one of the slowest worst cases so far, and is run at a
//! fraction of the limits, where runs are cheap. Whatever stands out is then run at the limits. The path
//! depends on the clock, so it cannot be followed again.

use std::collections::HashSet;
use std::sync::Mutex;
use std::time::Duration;

use crate::judge::{Judge, Observation, Purpose};
use crate::lock::lock;
use crate::monitor::Monitor;
use crate::parallel::Queue;
use crate::problem::{AnyProblem, Case, Choices, Gen, InputSpace, Size, Solution, Stop};

/// The scales that are tried in turn, in percent of the limits, until runs cost enough to be compared.
const SCALES: [u8; 5] = [6, 12, 25, 50, 100];
const STEPS_PER_SCALE: usize = 3;
const ENOUGH_BYTES: usize = 80 << 10;
const ENOUGH_TIME: Duration = Duration::from_millis(15);

/// So many of the first steps start afresh, which gives each known worst case a turn; later, one in three.
const FRESH_STEPS: usize = 32;
/// How many of the slowest steps are kept.
const BEST: usize = 6;
/// A step is scaled up at once if it takes this much longer than any that has been, which is beyond noise.
const CLEARLY_SLOWER: f64 = 1.4;
/// Some slowness only starts at the full size, so one step in so many is scaled up regardless.
const SCALED_EVERY: usize = 16;
/// After so many steps with nothing clearly slower, the climb is at its top.
const STEPS_WITHOUT_GAIN: usize = 250;

pub(crate) struct Climb<'a> {
    space: &'a dyn InputSpace,
    judge: &'a Judge<'a>,
    program: &'a dyn Solution,
    seed: u64,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    steps: usize,
    last_gain: usize,
    /// A position in `SCALES`, the steps there, and whether they cost enough.
    scale: usize,
    steps_at_scale: usize,
    is_scale_settled: bool,
    quickest: Option<Duration>,
    tried: HashSet<Choices>,
    /// Slowest first.
    best: Vec<Step>,
    /// The time of the slowest step that has been scaled up.
    record: Duration,
}

struct Step {
    choices: Choices,
    time: Duration,
    is_scaled_up: bool,
}

/// Is told of every run, and gives whatever should end the climb.
pub(crate) type Visit<'a, T> = dyn Fn(&Case, Observation) -> Option<T> + Sync + 'a;

impl<'a> Climb<'a> {
    /// There is none for a solver in this process, or where inputs would only be guesses.
    pub(crate) fn new(
        problem: &'a AnyProblem,
        judge: &'a Judge<'a>,
        program: &'a dyn Solution,
        seed: u64,
    ) -> Option<Self> {
        let space = problem
            .space
            .as_deref()
            .filter(|_| problem.knows_validity() && program.is_program())?;
        Some(Self { space, judge, program, seed, state: Mutex::default() })
    }

    pub(crate) fn is_at_top(&self) -> bool {
        let state = lock(&self.state);
        state.steps > state.last_gain + STEPS_WITHOUT_GAIN
    }

    /// Starts steps for so long, or until it is at its top.
    pub(crate) fn run_for<T: Send>(
        &self,
        time: Duration,
        jobs: usize,
        monitor: &dyn Monitor,
        visit: &Visit<'_, T>,
    ) -> Result<Option<T>, Stop> {
        let (queue, start) = (Queue::new(usize::MAX), monitor.now());
        let found = queue.first(jobs, |at| {
            if monitor.is_interrupted() {
                return Some(Err(Stop::Interrupted));
            }
            let found = self.step(&|| queue.needs(at), visit).transpose();
            if monitor.now() - start >= time || self.is_at_top() {
                queue.stop();
            }
            found
        });
        found.map(|(_, found)| found).transpose()
    }

    fn step<T>(
        &self,
        is_needed: &dyn Fn() -> bool,
        visit: &Visit<'_, T>,
    ) -> Result<Option<T>, Stop> {
        let (mut choices, scale, seed) = lock(&self.state).next(self.seed);
        let draw = |choices: &mut Choices, percent| {
            let mut g = Gen::new(Size::Max, seed, &[]);
            self.judge.beside_runs(|| self.space.worst_case(choices, percent, &mut g))
        };
        let observe = |case| self.judge.observe(self.program, case, Purpose::Timing { is_needed });

        let case = draw(&mut choices, SCALES[scale]);
        let Some(case) = case.filter(|_| lock(&self.state).tried.insert(choices.clone())) else {
            return Ok(None);
        };
        let observation = observe(&case)?;
        let time = observation.answered_run().map(|it| it.cpu_time);
        let found = visit(&case, observation);
        let Some(time) = time.filter(|_| found.is_none()) else { return Ok(found) };

        let step = Step { choices, time, is_scaled_up: SCALES[scale] == 100 };
        let promising = lock(&self.state).add(step, scale, case.bytes().len());
        let Some(case) = promising.and_then(|mut choices| draw(&mut choices, 100)) else {
            return Ok(None);
        };
        Ok(visit(&case, observe(&case)?))
    }
}

impl State {
    /// The decisions that the next step keeps, its scale, and the seed of all else.
    fn next(&mut self, seed: u64) -> (Choices, usize, u64) {
        self.steps += 1;
        let seed = seed.wrapping_mul(1_000_003).wrapping_add(self.steps as u64);
        let mut g = Gen::new(Size::Tiny, !seed, &[]);
        if self.best.is_empty() || self.steps_at_scale < FRESH_STEPS || g.chance(33) {
            return (Choices::new(), self.scale, seed);
        }
        let rank = if g.chance(50) { 0 } else { g.int(0..=self.best.len() - 1) };
        let mut choices = self.best[rank].choices.clone();
        let keys = Vec::from_iter(choices.keys().copied());
        for _ in 0..g.int(1..=2).min(keys.len()) {
            choices.remove(g.pick(&keys));
        }
        (choices, self.scale, seed)
    }

    /// Notes a step, and gives the decisions that are now worth a run at the limits.
    fn add(&mut self, step: Step, scale: usize, bytes: usize) -> Option<Choices> {
        if scale != self.scale {
            return None;
        }
        let quickest = *self.quickest.insert(self.quickest.unwrap_or(step.time).min(step.time));
        self.steps_at_scale += 1;
        self.is_scale_settled |=
            bytes >= ENOUGH_BYTES || step.time >= quickest + ENOUGH_TIME || SCALES[scale] == 100;
        if !self.is_scale_settled {
            if self.steps_at_scale == STEPS_PER_SCALE {
                (self.scale, self.steps_at_scale) = (scale + 1, 0);
                self.tried.clear();
            }
            return None;
        }

        let is_gain = step.time > self.record.mul_f64(CLEARLY_SLOWER);
        if is_gain {
            (self.record, self.last_gain) = (step.time, self.steps);
        }
        self.best.insert(self.best.partition_point(|it| it.time >= step.time), step);
        self.best.truncate(BEST);
        let is_due = is_gain || self.steps_at_scale.is_multiple_of(SCALED_EVERY);
        let slowest = self.best.iter_mut().find(|it| is_due && !it.is_scaled_up)?;
        slowest.is_scaled_up = true;
        Some(slowest.choices.clone())
    }
}
