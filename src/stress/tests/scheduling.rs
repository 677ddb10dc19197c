//! Which cases get their turn, on a clock that only the cases move.

use std::sync::{Barrier, Mutex};
use std::time::Duration;

use pretty_assertions::assert_eq;

use super::mocks::{Clock, described_problem};
use crate::lock::lock;
use crate::parallel::Queue;
use crate::problem::Size;
use crate::search::{Plan, Resources, Scheduler};

const CASES: usize = 1000;

fn plan() -> Plan {
    Plan::new(&described_problem(), 1, Size::Max).unwrap().with_len(CASES)
}

/// The cases that are tried, in order. `cost` gives the milliseconds that one takes, and those that an
/// earlier program has paid for it.
fn turns(
    budget_seconds: Option<u64>,
    cost: impl Fn(Size) -> [u64; 2] + Sync,
) -> Vec<(usize, Size)> {
    let (plan, clock, tried) = (plan(), Clock::new(), Mutex::new(Vec::new()));
    let resources = Resources { jobs: 1, budget: budget_seconds.map(Duration::from_secs) };
    let found = Scheduler::new(&plan, resources, &clock).run(&|turn| {
        let size = plan.origin(turn.index).size().unwrap();
        let [spent, saved] = cost(size).map(Duration::from_millis);
        clock.advance(spent);
        turn.saved = saved;
        lock(&tried).push((turn.index, size));
        Ok(None::<()>)
    });
    assert_eq!(found, Ok(None));
    tried.into_inner().unwrap()
}

#[test]
fn with_no_budget_every_case_is_tried_in_order_however_slow() {
    assert!(turns(None, |_| [60_000, 0]).into_iter().map(|it| it.0).eq(0..CASES));
}

#[test]
fn when_the_budget_is_spent_only_sizes_that_had_no_turn_get_one() {
    let sizes = Vec::from_iter(turns(Some(1), |_| [1000, 0]).into_iter().map(|it| it.1));
    assert_eq!(sizes, Size::ALL);
}

#[test]
fn a_slow_size_waits_until_the_others_are_done() {
    let cost = |size| [if size == Size::Medium { 2000 } else { 1 }, 0];
    let (plan, tried) = (plan(), turns(Some(10), cost));
    let quick = (0..CASES).filter(|&index| plan.origin(index).size() != Some(Size::Medium));
    assert_eq!(tried.iter().filter(|it| it.1 != Size::Medium).count(), quick.count());
    assert_eq!(tried.iter().filter(|it| it.1 == Size::Medium).count(), 5);
    assert_eq!(tried.last().unwrap().1, Size::Medium);
}

#[test]
fn a_later_program_is_charged_for_kept_cases_and_so_meets_the_same() {
    let first = turns(Some(10), |_| [100, 0]);
    assert!(first.len() < CASES / 5);
    assert_eq!(turns(Some(10), |_| [30, 70]), first);
}

#[test]
fn the_first_finding_ends_the_search() {
    let (plan, clock) = (plan(), Clock::new());
    let mut scheduler = Scheduler::new(&plan, Resources { jobs: 1, budget: None }, &clock);
    let found = scheduler.run(&|turn| {
        assert!(turn.index <= 7);
        Ok((turn.index == 7).then_some("found"))
    });
    assert_eq!(found, Ok(Some("found")));
}

#[test]
fn the_lowest_finding_wins_though_a_later_one_comes_first() {
    for jobs in [2, 9] {
        let (queue, both_begun) = (Queue::new(50), Barrier::new(2));
        let found = queue.first(jobs, |index| {
            if matches!(index, 7 | 8) {
                both_begun.wait();
            }
            while index == 7 && queue.needs(8) {
                std::thread::yield_now();
            }
            (index >= 7).then_some(index * 2)
        });
        assert_eq!(found, Some((7, 14)));
    }
}

#[test]
fn a_lasting_plan_goes_on_until_its_budget_is_used() {
    let (budget, clock) = (Duration::from_secs(30), Clock::new());
    let plan = plan().lasting(&described_problem(), budget);
    let tried = Mutex::new(0);
    let mut scheduler = Scheduler::new(&plan, Resources { jobs: 1, budget: Some(budget) }, &clock);
    let found = scheduler.run(&|_| {
        clock.advance(Duration::from_millis(10));
        *lock(&tried) += 1;
        Ok(None::<()>)
    });
    assert_eq!((found, *lock(&tried), scheduler.untried()), (Ok(None), 3 * CASES, 0));
}
