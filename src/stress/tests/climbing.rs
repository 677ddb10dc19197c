//! The climb toward slow inputs, on a program whose time is scripted.

use std::sync::Arc;
use std::time::Duration;

use pretty_assertions::assert_eq;

use super::mocks::{TIME_LIMIT, case, described_problem, number};
use crate::judge::Judge;
use crate::monitor::Unattended;
use crate::problem::{
    AnyProblem, Case, Choices, End, Gen, InputSpace, Limit, Run, Size, Solution, Stop, Task,
};
use crate::search::{Cases, Evidence, Found, Place, Plan, Resources, Search};

/// An input is a million times its scale, and four choices as its last four digits.
struct Digits;

impl InputSpace for Digits {
    fn all_inputs(&self, _: usize) -> Option<Vec<String>> {
        None
    }

    fn mutated(&self, _: &str, _: &mut Gen) -> Option<Case> {
        None
    }

    fn worst_case(&self, choices: &mut Choices, percent: u8, g: &mut Gen) -> Option<Case> {
        let digits =
            (0..4).map(|at| *choices.entry((0, at)).or_insert_with(|| g.int(0..=7)) as u32);
        Some(case(u32::from(percent) * 1_000_000 + digits.fold(0, |n, digit| 10 * n + digit)))
    }
}

/// Its time grows with the scale, and by this factor with each choice that is 7.
struct SlowOnSevens(f64);

impl Solution for SlowOnSevens {
    fn name(&self) -> &str {
        "slow"
    }

    fn is_program(&self) -> bool {
        true
    }

    fn time_limit(&self) -> Duration {
        TIME_LIMIT
    }

    fn run(&self, task: Task<'_>) -> Result<Run, Stop> {
        let n = number(task.input);
        let sevens = (n % 1_000_000).to_string().matches('7').count() as i32;
        let time = Duration::from_millis((n / 1_000_000).into()).mul_f64(self.0.powi(sevens));
        let timeout = task.timeout.unwrap_or(TIME_LIMIT);
        let end = if time < timeout { End::Answered } else { End::Over(Limit::Time(timeout)) };
        Ok(Run { time, cpu_time: time, ..Run::ended(end) })
    }
}

fn search(factor: f64, seed: u64, budget: Option<Duration>) -> (Evidence, Option<Found>) {
    let problem = AnyProblem { space: Some(Arc::new(Digits)), ..described_problem() };
    let cases = &Cases::new(&problem, Plan::new(&problem, seed, Size::Max).unwrap().with_len(10));
    let (judge, program) = (&Judge::new(&cases.oracle), &SlowOnSevens(factor));
    let (resources, monitor) = (Resources { jobs: 1, budget }, &Unattended);
    Search { cases, judge, program, resources, monitor, needs_answers: false }.run().unwrap()
}

const NO_HURRY: Option<Duration> = Some(Duration::from_secs(600));

#[test]
fn the_climb_finds_the_one_slow_input_among_four_thousand() {
    for seed in 0..5 {
        let found = search(2.5, seed, NO_HURRY).1.unwrap();
        assert_eq!((found.place, found.case.text()), (Place::Climbed, "100007777\n"));
    }
}

#[test]
fn the_climb_ends_where_nothing_is_slower_and_needs_a_budget() {
    let (evidence, found) = search(1.0, 1, NO_HURRY);
    assert!(found.is_none() && (100..400).contains(&evidence.climbed));
    assert_eq!(search(2.5, 1, None).0.climbed, 0);
}
