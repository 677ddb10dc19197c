//! Which failing cases are shrunk, and how long each candidate is waited for.

use std::ops::RangeInclusive;
use std::sync::Mutex;
use std::time::Duration;

use crate::judge::{CLEARLY_SLOW, Failure, Purpose};
use crate::lock::lock;
use crate::parallel::first_of;
use crate::problem::compare::count_tokens;
use crate::problem::{Case, End, Size, Start, Stop};
use crate::search::{Found, Origin, Place, Search};
use crate::shrink::{Ending, ShrinkBudget, Shrunk, UNREADABLE_BYTES};

/// Running such a case once more costs next to nothing.
const SMALL_CASE_BYTES: usize = 4 << 10;
/// A result of so few tokens is not worth another try.
const TINY_TOKENS: usize = 12;
/// How many more failures are shrunk, and among how many small cases each is looked for.
const MORE_FAILURES: usize = 2;
const LOOK_AHEAD: usize = 120;
/// A user's generator is asked for so many more cases, in the hope of a shorter one.
const GENERATOR_LOOK_AHEAD: usize = 50;
/// And for so many where its cases cannot be shrunk.
const SEEDS_FOR_SHORTEST: usize = 500;
/// Where no small case fails, so many medium ones are tried before a large one is shrunk.
const MEDIUM_LOOK_AHEAD: usize = 20;

/// In time limits: how long a time-out's candidate runs in a first, hasty round.
const HASTY_TIME_OUT: f64 = 0.1;
/// The hasty round's share of the budget.
const HASTY_SHARE: f64 = 0.65;
/// The usual budget where a program passes a limit, and how many time limits it is at least for a
/// time-out. With the runs before and after it, the report comes within 15 s.
const OVER_LIMIT_TIME: Duration = Duration::from_millis(5_500);
const TIME_LIMITS_FOR_TIME_OUT: f64 = 2.75;

/// A failing case after shrinking.
#[derive(Clone)]
pub(crate) struct Minimized {
    /// Of the case that it comes from.
    pub(crate) place: Place,
    pub(crate) shrunk: Shrunk<Failure>,
    /// A shorter input that fails too, but may be outside the statement.
    pub(crate) smaller_guess: Option<Shrunk<Failure>>,
}

struct Minimizer<'a> {
    search: Search<'a>,
    first: &'a Found,
    budget: ShrinkBudget,
}

impl Minimized {
    pub(super) fn as_found(found: Found) -> Self {
        Self {
            place: found.place,
            smaller_guess: None,
            shrunk: Shrunk::as_found(found.case, found.failure),
        }
    }

    fn tokens(&self) -> usize {
        count_tokens(self.shrunk.case.text())
    }
}

/// Shrinks the case, and a few more that fail alike where that may give a smaller one. With no
/// `time`, it gets the usual budget.
pub(super) fn minimize(
    search: Search<'_>,
    first: &Found,
    time: Option<Duration>,
) -> Result<Minimized, Stop> {
    let (jobs, is_time_out) = (search.resources.jobs, first.failure.is_time_out());
    let limit = search.program.time_limit();
    let budget = match time {
        Some(time) => ShrinkBudget::given(time, jobs),
        None if is_time_out => ShrinkBudget::for_slow_runs(
            OVER_LIMIT_TIME.max(limit.mul_f64(TIME_LIMITS_FOR_TIME_OUT)),
            jobs,
        ),
        None if matches!(first.failure.run.end, End::Over(_)) => {
            ShrinkBudget::for_slow_runs(OVER_LIMIT_TIME, jobs)
        }
        None => ShrinkBudget::usual(5 * limit, jobs),
    };
    let minimizer = Minimizer { search, first, budget };
    // Candidates are started quickly, which a bug such as an unset variable may not survive.
    if !is_time_out && first.case.bytes().len() <= SMALL_CASE_BYTES {
        search.judge.observe(
            search.program,
            &first.case,
            Purpose::QuickStartCheck(&first.failure),
        )?;
    }

    // A small case that fails too is a better start than a large one.
    let index = first.place.index();
    let size = index.and_then(|index| minimizer.size(index));
    let (mut start, mut searched_to) = (None, index);
    if size > Some(Size::Small) {
        start = minimizer.small_failure_after(index)?;
        searched_to = start.as_ref().and_then(|it| it.place.index());
    }
    if start.is_none() && size > Some(Size::Medium) {
        start = minimizer.failure_after(index, Size::Medium..=Size::Medium, MEDIUM_LOOK_AHEAD)?;
    }
    let of_generator = minimizer.shortest_of_generator()?;
    let mut best = minimizer.shrink(of_generator.or(start).unwrap_or_else(|| first.clone()))?;
    for _ in 0..MORE_FAILURES {
        if best.tokens() <= TINY_TOKENS || best.shrunk.ending != Ending::Finished || is_time_out {
            break;
        }
        let Some(other) = minimizer.small_failure_after(searched_to)? else { break };
        searched_to = other.place.index();
        best = std::cmp::min_by_key(best, minimizer.shrink(other)?, Minimized::tokens);
    }
    Ok(Minimized { smaller_guess: minimizer.smaller_guess(&best.shrunk)?, ..best })
}

impl Minimizer<'_> {
    fn size(&self, index: usize) -> Option<Size> {
        self.search.cases.plan.origin(index).size()
    }

    /// How a candidate fails, if it does so like the first. A time-out is not waited out.
    fn fails(&self, candidate: &Case) -> Result<Option<Failure>, Stop> {
        self.observe(
            candidate,
            Start::Quick,
            self.first.failure.is_time_out().then_some(HASTY_TIME_OUT),
        )
    }

    /// `time_limits` is how long the program is waited for, if not for one.
    fn observe(
        &self,
        candidate: &Case,
        start: Start,
        time_limits: Option<f64>,
    ) -> Result<Option<Failure>, Stop> {
        let program = self.search.program;
        let timeout = time_limits.map(|count| program.time_limit().mul_f64(count));
        let purpose = Purpose::Candidate { like: &self.first.failure, start, timeout };
        match self.search.judge.observe(program, candidate, purpose) {
            // A helper that breaks on a smaller input takes nothing from the failure in hand.
            Err(Stop::Broken(_)) => Ok(None),
            observation => Ok(observation?.failure()),
        }
    }

    fn shrink(&self, found: Found) -> Result<Minimized, Stop> {
        // Learned rules may shrink it only if that leaves it as certain as it was.
        let problem = self.search.cases.problem();
        let may_use_rules = problem.knows_validity() || !problem.is_certain(&found.case);
        let case = may_use_rules.then(|| problem.format.under_learned_rules(&found.case)).flatten();
        let shrunk = self.shrink_case(case.unwrap_or(found.case), found.failure)?;
        let is_first = shrunk.case.fingerprint() == self.first.case.fingerprint();
        let place = if is_first { self.first.place } else { found.place };
        Ok(Minimized { place, shrunk, smaller_guess: None })
    }

    /// What learned rules make of a certain input that they may not replace.
    fn smaller_guess(&self, certain: &Shrunk<Failure>) -> Result<Option<Shrunk<Failure>>, Stop> {
        let problem = self.search.cases.problem();
        let is_worth_it = !problem.knows_validity()
            && problem.is_certain(&certain.case)
            && certain.ending != Ending::Interrupted;
        let Some(case) =
            is_worth_it.then(|| problem.format.under_learned_rules(&certain.case)).flatten()
        else {
            return Ok(None);
        };
        let guess = self.shrink_case(case, certain.failure.clone())?;
        Ok((guess.case.text().len() < certain.case.text().len()).then_some(guess))
    }

    fn shrink_case(&self, case: Case, failure: Failure) -> Result<Shrunk<Failure>, Stop> {
        let start = Shrunk::as_found(case, failure);
        if self.first.failure.is_time_out() {
            return self.shrink_time_out(start);
        }
        start.shrink(self.budget, self.search.monitor, &|candidate, _| self.fails(candidate))
    }

    /// Waiting out every candidate would take minutes. So it shrinks with a short wait, which is all
    /// that an endless loop needs, and then goes back along its trail to an input that is clearly slow.
    fn shrink_time_out(&self, start: Shrunk<Failure>) -> Result<Shrunk<Failure>, Stop> {
        let (trail, monitor) = (Mutex::new(vec![start.case.clone()]), self.search.monitor);
        let hasty = start.shrink(self.budget.part(HASTY_SHARE), monitor, &|candidate, _| {
            let failure = self.fails(candidate)?;
            lock(&trail).extend(failure.is_some().then(|| candidate.clone()));
            Ok(failure)
        })?;
        let trail = std::mem::take(&mut *lock(&trail));
        let latest = trail.iter().position(|case| case.fingerprint() == hasty.case.fingerprint());
        let steps_back = std::iter::successors(Some(0), |steps| Some(2 * steps + 1));
        for case in steps_back.map_while(|steps| Some(&trail[latest?.checked_sub(steps)?])) {
            // Seconds are not spent on what would be no easier to read.
            let bytes = case.bytes().len();
            let is_no_gain = bytes > UNREADABLE_BYTES.max(self.first.case.bytes().len() / 4);
            if is_no_gain || case.fingerprint() == self.first.case.fingerprint() {
                break;
            }
            // One that barely runs out of time would pass every other run. A clear time-out is not
            // run again, so it must not rest on a quick start.
            if let Some(failure) = self.observe(case, Start::Plain, Some(CLEARLY_SLOW))? {
                return Ok(Shrunk { case: case.clone(), failure, ..hasty });
            }
            if self.budget.is_spent() || bytes > UNREADABLE_BYTES {
                break;
            }
        }
        let first = Shrunk::as_found(self.first.case.clone(), self.first.failure.clone());
        Ok(Shrunk { ending: hasty.ending, ..first })
    }

    /// Where the case is a user's generator's: the shortest that fails alike, of it and the next ones.
    fn shortest_of_generator(&self) -> Result<Option<Found>, Stop> {
        let (cases, jobs) = (self.search.cases, self.search.resources.jobs);
        let is_generators =
            |&index: &usize| cases.plan.origin(index).of_generator(cases.problem()).is_some();
        let Some(first) = self.first.place.index().filter(is_generators) else { return Ok(None) };
        let later: Vec<usize> = (first + 1..cases.plan.end())
            .filter(is_generators)
            .take(if self.first.case.structure().edits().is_empty() {
                SEEDS_FOR_SHORTEST
            } else {
                GENERATOR_LOOK_AHEAD
            })
            .collect();
        let shorter = Mutex::new(Vec::new());
        first_of(&later, jobs, |&index| {
            let case = cases.make(cases.plan.origin(index))?;
            let case = case.filter(|case| case.text().len() < self.first.case.text().len());
            lock(&shorter).extend(case.map(|case| (index, case)));
            Ok(self.budget.part(0.5).is_spent().then_some(()))
        })?;
        let mut shorter = std::mem::take(&mut *lock(&shorter));
        shorter.sort_by_key(|(index, case)| (case.text().len(), *index));
        let shortest = first_of(&shorter, jobs, |(index, case)| self.as_start(*index, case))?;
        Ok(Some(shortest.unwrap_or_else(|| self.first.clone())))
    }

    /// The plan's case as a start for shrinking, if it fails alike and there is time to try it.
    fn as_start(&self, index: usize, case: &Case) -> Result<Option<Found>, Stop> {
        let problem = self.search.cases.problem();
        let is_less_certain = problem.is_certain(&self.first.case) && !problem.is_certain(case);
        let failure =
            if self.budget.is_spent() || is_less_certain { None } else { self.fails(case)? };
        Ok(failure.map(|failure| Found {
            place: Place::Planned(index),
            case: case.clone(),
            failure,
            is_flaky: false,
        }))
    }

    fn small_failure_after(&self, index: Option<usize>) -> Result<Option<Found>, Stop> {
        self.failure_after(index, Size::Tiny..=Size::Small, LOOK_AHEAD)
    }

    /// The first that fails alike, of the plan's next `count` cases of these sizes.
    fn failure_after(
        &self,
        index: Option<usize>,
        sizes: RangeInclusive<Size>,
        count: usize,
    ) -> Result<Option<Found>, Stop> {
        let Some(index) = index else { return Ok(None) };
        let cases = self.search.cases;
        let later = index + 1..cases.plan.end().min(index + 20 * count);
        // The corpus has not seen what a later mutation would be made from.
        let fitting = later.filter(|&index| {
            let is_mutated = matches!(cases.plan.origin(index), Origin::Mutated(_));
            !is_mutated && self.size(index).is_some_and(|it| sizes.contains(&it))
        });
        first_of(&fitting.take(count).collect::<Vec<_>>(), self.search.resources.jobs, |&index| {
            let case = if self.budget.is_spent() { None } else { cases.get(index)?.0 };
            case.map_or(Ok(None), |case| self.as_start(index, &case))
        })
    }
}
