//! The input on which a right solution is slowest, which a time limit has to allow for.

use std::sync::Mutex;
use std::time::Duration;

use crate::input::Mode;
use crate::judge::{Judge, Purpose};
use crate::lock::lock;
use crate::monitor::Monitor;
use crate::problem::{Case, Solution, Stop};
use crate::search::{Cases, Climb};

const CLIMB_TIME: Duration = Duration::from_secs(4);
/// The climb depends on the clock. So that a suite repeats, its input is taken only where it is slower
/// than every test by more than noise: by this factor, and by this time.
const CLEARLY_SLOWER: f64 = 1.5;
const NOISE: Duration = Duration::from_millis(50);

/// An input on which the solution is clearly slower than on the `largest` tests, if one is found.
pub(super) fn slower_case(
    cases: &Cases<'_>,
    solution: &dyn Solution,
    largest: &[&str],
    jobs: usize,
    monitor: &dyn Monitor,
) -> Result<Option<Case>, Stop> {
    let (judge, seed) = (Judge::new(&cases.oracle), cases.plan.seed_for_climb());
    let Some(climb) = seed.and_then(|seed| Climb::new(cases.problem(), &judge, solution, seed))
    else {
        return Ok(None);
    };
    let slowest = Mutex::new(None::<(Duration, Case)>);
    climb.run_for(CLIMB_TIME, jobs, monitor, &|case, observation| {
        let (time, mut slowest) = (observation.answered_run()?.cpu_time, lock(&slowest));
        if slowest.as_ref().is_none_or(|(known, _)| time > *known) {
            *slowest = Some((time, case.clone()));
        }
        None::<()>
    })?;
    let Some((_, case)) = lock(&slowest).take() else { return Ok(None) };

    // It is timed again, since the slowest of many runs is often one that was disturbed.
    let timed = |case: &Case| {
        let observation = judge.observe(solution, case, Purpose::Timing { is_needed: &|| true })?;
        Ok::<_, Stop>(observation.answered_run().map_or(Duration::ZERO, |run| run.cpu_time))
    };
    let own = timed(&case)?;
    for input in largest {
        let test = cases.problem().format.read(input.as_bytes(), Mode::Exact)?;
        if own < timed(&test)?.mul_f64(CLEARLY_SLOWER) + NOISE {
            return Ok(None);
        }
    }
    Ok(Some(case))
}
