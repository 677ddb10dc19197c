//! Which failing cases are shrunk, and how long each candidate is waited for.

use std::ops::RangeInclusive;
use std::sync::Mutex;
use std::time::Duration;

use super::finding::Indices;
use super::{Found, Judged, Stress};
use crate::harness::plan::Origin;
use crate::harness::shrink::{Budget, Ending, Shrunk};
use crate::harness::twins::Effort;
use crate::lock::lock;
use crate::problem::compare::count_tokens;
use crate::problem::{Instance, Maker, Size, Stop, Task};

/// A result of so few tokens is not worth another try.
const TINY_TOKENS: usize = 12;
/// How many more failures are shrunk, and among how many small cases each is looked for.
const MORE_FAILURES: usize = 2;
const LOOK_AHEAD: usize = 120;
/// A user's generator is asked for so many more cases, in the hope of a shorter one.
const GENERATOR_LOOK_AHEAD: usize = 50;
/// Where no small case fails, so many medium ones are tried before a large one is shrunk.
const MEDIUM_LOOK_AHEAD: usize = 20;

/// In time limits: how long a time-out's candidate must run, since one that barely runs out of time
/// would pass every other run; and how long it runs in a first, hasty round.
const CLEAR_TIME_OUT: f64 = 2.0;
const HASTY_TIME_OUT: f64 = 0.1;

/// A failing input, and the number of the plan's case that it comes from.
struct Lineage {
    index: Option<usize>,
    shrunk: Shrunk<Judged>,
}

struct Shrinking<'a> {
    stress: Stress<'a>,
    first: &'a Judged,
    budget: Budget,
    /// The program's time limit, if passing it is the failure.
    passed_limit: Option<Duration>,
}

/// Shrinks the case, and a few more that fail alike where that may give a smaller one.
pub(super) fn smallest(
    stress: Stress<'_>,
    found: &Found,
) -> Result<(Option<Indices>, Shrunk<Judged>), Stop> {
    let (options, limit) = (stress.options, stress.program.time_limit().unwrap_or_default());
    let passed_limit = found.judged.failure.is_time_out().then_some(limit);
    let budget = match options.shrink_budget {
        Some(time) => Budget::given(time, options.jobs),
        None if passed_limit.is_some() => Budget::usual(5 * limit, options.jobs).impatient(),
        None => Budget::usual(5 * limit, options.jobs),
    };
    let shrinking = Shrinking { stress, first: &found.judged, budget, passed_limit };

    // A small case that fails too is a better start than a large one.
    let size = found.index.and_then(|index| shrinking.size(index));
    let (mut start, mut searched_to) = (None, found.index);
    if size > Some(Size::Small) {
        start = shrinking.small_failure_after(found.index)?;
        searched_to = start.as_ref().and_then(|it| it.index);
    }
    if start.is_none() && size > Some(Size::Medium) {
        start =
            shrinking.failure_after(found.index, Size::Medium..=Size::Medium, MEDIUM_LOOK_AHEAD)?;
    }
    let shortest = shrinking.shortest_of_generator(found)?;
    let shortest_index = shortest.as_ref().and_then(|it| it.index);
    let mut best = shrinking.shrink(shortest.or(start).unwrap_or_else(|| Lineage::of(found)))?;
    for _ in 0..MORE_FAILURES {
        let is_done = best.tokens() <= TINY_TOKENS || best.shrunk.ending != Ending::Finished;
        if is_done || passed_limit.is_some() {
            break;
        }
        let Some(other) = shrinking.small_failure_after(searched_to)? else { break };
        searched_to = other.index;
        best = std::cmp::min_by_key(best, shrinking.shrink(other)?, Lineage::tokens);
    }
    let indices = found.index.zip(best.index);
    let indices =
        indices.map(|(first, shrunk)| Indices { first, shrunk, shortest: shortest_index });
    Ok((indices, best.shrunk))
}

impl Lineage {
    fn of(found: &Found) -> Self {
        let shrunk = Shrunk::as_found(found.input.clone(), found.judged.clone());
        Self { index: found.index, shrunk }
    }

    fn tokens(&self) -> usize {
        count_tokens(&self.shrunk.input)
    }
}

impl Shrinking<'_> {
    fn size(&self, index: usize) -> Option<Size> {
        self.stress.cases.plan.origin(index).size()
    }

    /// How a candidate fails, if it does so alike. A time-out must last `limits` time limits.
    fn fails(&self, candidate: &Instance, limits: f64) -> Result<Option<Judged>, Stop> {
        let patience = self.passed_limit.map(|limit| limit.mul_f64(limits));
        // A clear time-out is not run again, so it must not rest on a quick start.
        let is_plain = patience.is_some() && limits >= CLEAR_TIME_OUT;
        let task = Task { patience, is_plain, ..candidate.task() };
        match self.stress.fails_alike(candidate, task, self.first, Effort::Usual) {
            // Under learned rules, what the reference or the checker cannot take is likely not valid.
            Err(Stop::Broken(_)) if self.stress.is_learned() => Ok(None),
            Ok(Some(judged)) if self.stress.is_learned() && self.has_lost_answer(&judged) => {
                Ok(None)
            }
            failure => failure,
        }
    }

    fn has_lost_answer(&self, judged: &Judged) -> bool {
        self.first.answered_by.is_some() && judged.answered_by.is_none()
    }

    fn shrink(&self, Lineage { index, shrunk: start }: Lineage) -> Result<Lineage, Stop> {
        let shrunk = match self.passed_limit {
            Some(_) => self.shrink_time_out(start)?,
            None => self.shrink_by(start, &|candidate| self.fails(candidate, 1.0))?,
        };
        Ok(Lineage { index, shrunk })
    }

    fn shrink_by(
        &self,
        start: Shrunk<Judged>,
        fails: &(dyn Fn(&Instance) -> Result<Option<Judged>, Stop> + Sync),
    ) -> Result<Shrunk<Judged>, Stop> {
        let Stress { cases, monitor, .. } = self.stress;
        start.shrink(cases.problem(), self.budget, monitor, &|candidate, _| fails(candidate))
    }

    /// Waiting out every candidate would take minutes. So it shrinks with a short wait, which is all
    /// that an endless loop needs, and then goes back along its trail to an input that is clearly slow.
    fn shrink_time_out(&self, start: Shrunk<Judged>) -> Result<Shrunk<Judged>, Stop> {
        let trail = Mutex::new(Vec::new());
        let hasty = self.shrink_by(start.clone(), &|candidate| {
            let failure = self.fails(candidate, HASTY_TIME_OUT)?;
            lock(&trail).extend(failure.is_some().then(|| candidate.input.clone()));
            Ok(failure)
        })?;
        let trail = std::mem::take(&mut *lock(&trail));
        let latest = trail.iter().position(|input| *input == hasty.input);
        let steps_back = std::iter::successors(Some(0), |steps| Some(2 * steps + 1));
        for at in steps_back.map_while(|steps| latest?.checked_sub(steps)) {
            let candidate = self.stress.instance(&trail[at])?;
            if let Some(failure) = self.fails(&candidate, CLEAR_TIME_OUT)? {
                return Ok(Shrunk { input: candidate.input, failure, ..hasty });
            }
            if self.budget.is_spent() {
                break;
            }
        }
        Ok(Shrunk { ending: hasty.ending, ..start })
    }

    /// Where the case is a user's generator's: the shortest that fails alike, of it and the next ones.
    fn shortest_of_generator(&self, found: &Found) -> Result<Option<Lineage>, Stop> {
        let cases = self.stress.cases;
        let is_generators =
            |&index: &usize| cases.maker(cases.plan.origin(index)) == Maker::Generator;
        let Some(first) = found.index.filter(is_generators) else { return Ok(None) };
        let later = (first + 1..cases.plan.len()).filter(is_generators).take(GENERATOR_LOOK_AHEAD);
        let shorter = Mutex::new(Vec::new());
        self.stress.first_of(&later.collect::<Vec<_>>(), |index| {
            let Origin::Generated(recipe) = cases.plan.origin(index) else { return Ok(None) };
            let input = cases.problem().make(recipe, &[])?.map(|instance| instance.input);
            let input = input.filter(|input| input.len() < found.input.len());
            lock(&shorter).extend(input.map(|input| (input.len(), index, input)));
            Ok(self.budget.is_half_spent().then_some(()))
        })?;
        let mut shorter = std::mem::take(&mut *lock(&shorter));
        shorter.sort_unstable();
        let shortest = self.stress.first_of(&Vec::from_iter(0..shorter.len()), |at| {
            let (_, index, input) = &shorter[at];
            self.lineage(*index, self.stress.instance(input)?)
        })?;
        Ok(Some(shortest.unwrap_or_else(|| Lineage::of(found))))
    }

    /// The plan's case as a start for shrinking, if it fails alike and there is time to try it.
    fn lineage(&self, index: usize, instance: Instance) -> Result<Option<Lineage>, Stop> {
        let failure =
            if self.budget.is_spent() { None } else { self.fails(&instance, CLEAR_TIME_OUT)? };
        let shrunk = failure.map(|failure| Shrunk::as_found(instance.input, failure));
        Ok(shrunk.map(|shrunk| Lineage { index: Some(index), shrunk }))
    }

    fn small_failure_after(&self, index: Option<usize>) -> Result<Option<Lineage>, Stop> {
        self.failure_after(index, Size::Tiny..=Size::Small, LOOK_AHEAD)
    }

    /// The first that fails alike, of the plan's next `count` cases of these sizes.
    fn failure_after(
        &self,
        index: Option<usize>,
        sizes: RangeInclusive<Size>,
        count: usize,
    ) -> Result<Option<Lineage>, Stop> {
        let Some(index) = index else { return Ok(None) };
        let cases = self.stress.cases;
        let later = index + 1..cases.plan.len().min(index + 20 * count);
        let fitting = later.filter(|&index| self.size(index).is_some_and(|it| sizes.contains(&it)));
        self.stress.first_of(&fitting.take(count).collect::<Vec<_>>(), |index| {
            let trial = if self.budget.is_spent() { None } else { cases.get(index)? };
            trial.map_or(Ok(None), |trial| self.lineage(index, trial.instance))
        })
    }
}
