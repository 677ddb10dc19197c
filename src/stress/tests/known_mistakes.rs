//! The stream and the shrinker, on the known mistakes and with no child process.

use std::collections::HashSet;
use std::time::Duration;

use pretty_assertions::assert_eq;

use super::mocks::Clock;
use crate::lock::lock;
use crate::monitor::Unattended;
use crate::problem::compare::count_tokens;
use crate::problem::{AnyProblem, Case, Size, Start, Task};
use crate::search::{Cases, Origin, Plan};
use crate::shrink::{Ending, ShrinkBudget, Shrunk};

const NO_HURRY: Duration = Duration::from_secs(3600);

fn problems() -> Vec<AnyProblem> {
    crate::registry().iter().map(|handle| handle.open()).collect()
}

fn exposes(problem: &AnyProblem, case: &Case, mistake: usize) -> bool {
    let [wrong, right] = [&problem.mistakes[mistake], problem.reference.as_ref().unwrap()]
        .map(|solution| solution.run(Task::new(case, Start::Plain)).unwrap().output);
    wrong != right
}

fn case(problem: &AnyProblem, origin: Origin) -> Case {
    let cases = Cases::new(problem, Plan::new(problem, 1, Size::Tiny).unwrap().with_len(0));
    cases.make(origin).unwrap().unwrap()
}

fn shrunk(problem: &AnyProblem, case: Case, mistake: usize, budget: Duration) -> Shrunk<()> {
    let tried = std::sync::Mutex::new(HashSet::new());
    let fails = |candidate: &Case, _: &()| {
        assert!(problem.format.validate(candidate.bytes()).is_ok());
        assert!(lock(&tried).insert(candidate.text().to_owned()));
        Ok(exposes(problem, candidate, mistake).then_some(()))
    };
    Shrunk::as_found(case, ()).shrink(ShrinkBudget::given(budget, 1), &Unattended, &fails).unwrap()
}

/// For each mistake, the first generated input of a size that exposes it, if one does.
fn first_failures(problem: &AnyProblem, size: Size, cases: usize) -> Vec<Option<Case>> {
    let plan = Plan::new(problem, 1, size).unwrap();
    let mut found = vec![None; problem.mistakes.len()];
    let origins = (0..plan.len()).map(|index| plan.origin(index));
    for origin in origins.filter(|origin| origin.size() == Some(size)).take(cases) {
        let trial = case(problem, origin);
        for (mistake, found) in found.iter_mut().enumerate() {
            if found.is_none() && exposes(problem, &trial, mistake) {
                *found = Some(trial.clone());
            }
        }
    }
    found
}

/// Each line is a mistake, its tokens, and its shrunk input with `/` for a line end.
fn minima(size: Size, cases: usize) -> String {
    let mut lines = String::new();
    for problem in &problems() {
        for (mistake, input) in first_failures(problem, size, cases).into_iter().enumerate() {
            let Some(input) = input else { continue };
            let Shrunk { case, ending, .. } = shrunk(problem, input, mistake, NO_HURRY);
            let input = case.text();
            assert_eq!(ending, Ending::Finished);
            let (id, name) = (&problem.id, problem.mistakes[mistake].name());
            lines +=
                &format!("{id} {name} {}: {}\n", count_tokens(input), input.replace('\n', "/"));
        }
    }
    lines
}

#[test]
fn small_failures_shrink_to_their_pinned_minima() {
    let minima = minima(Size::Small, 200);
    assert_eq!(minima, include_str!("minima.txt"));
    let tokens = |line: &str| line.split([' ', ':']).nth(2).unwrap().parse::<usize>().unwrap();
    assert!(minima.lines().all(|line| tokens(line) <= 30));
}

#[test]
fn the_default_stream_exposes_every_mistake_by_max_size() {
    for problem in &problems() {
        let plan = Plan::new(problem, 2, Size::Max).unwrap();
        let mut hidden: Vec<usize> = (0..problem.mistakes.len()).collect();
        assert!(hidden.len() >= 10);
        for index in 0..plan.len() {
            if !hidden.is_empty() {
                let trial = case(problem, plan.origin(index));
                hidden.retain(|&mistake| !exposes(problem, &trial, mistake));
            }
        }
        assert_eq!(hidden, [0_usize; 0], "{}", &problem.id);
    }
}

/// A mistake that is wrong everywhere would measure nothing.
#[test]
fn every_mistake_is_right_on_a_third_of_the_cases() {
    for problem in &problems() {
        let plan = Plan::new(problem, 1, Size::Medium).unwrap().with_len(150);
        let cases: Vec<Case> = (0..plan.len()).map(|at| case(problem, plan.origin(at))).collect();
        for (position, mistake) in problem.mistakes.iter().enumerate() {
            let wrong = cases.iter().filter(|case| exposes(problem, case, position)).count();
            assert!(wrong <= 100, "{} is wrong on {wrong}", mistake.name());
        }
    }
}

#[test]
fn with_no_time_the_first_input_is_the_best() {
    let hiring = &problems()[0];
    let example = case(hiring, Origin::Example(0));
    assert!(exposes(hiring, &example, 0));
    let result = shrunk(hiring, example.clone(), 0, Duration::ZERO);
    assert_eq!((result.ending, result.case.text()), (Ending::OutOfTime, example.text()));
}

#[test]
fn a_plan_has_the_examples_then_tiny_cases_and_then_every_shape_at_every_size() {
    for problem in &problems() {
        let whole = || Plan::new(problem, 5, Size::Max).unwrap();
        for plan in [whole(), whole().brief()] {
            let origins: Vec<Origin> = (0..plan.len()).map(|index| plan.origin(index)).collect();
            assert_eq!(origins[0], Origin::Example(0));
            assert!(origins[3..10].iter().all(|origin| origin.size() == Some(Size::Tiny)));
            for (shape, it) in problem.shapes.iter().enumerate() {
                for &size in it.sizes {
                    let is_it = |origin: &Origin| matches!(origin, Origin::Generated(it) if (it.shape, it.size) == (shape, size));
                    assert!(origins.iter().any(is_it), "{shape} {size}");
                }
            }
        }
    }
}

#[test]
fn a_plan_of_any_length_reaches_every_size_in_its_first_half() {
    for len in [16, 50, 1_000, 10_000] {
        let plan = Plan::new(&problems()[0], 5, Size::Max).unwrap().with_len(len);
        assert_eq!(plan.len(), len);
        let firsts = plan.first_of_each_size();
        assert_eq!((firsts.len(), firsts[0]), (Size::ALL.len(), (Size::Tiny, 2)));
        assert!(
            firsts
                .iter()
                .all(|&(size, index)| index <= len / 2 && plan.origin(index).size() == Some(size))
        );
    }
}

#[test]
fn a_budget_is_spent_by_its_time_and_no_sooner() {
    let state = |budget: ShrinkBudget| (budget.part(0.5).is_spent(), budget.is_spent());
    assert_eq!(state(ShrinkBudget::given(Duration::ZERO, 1)), (true, true));
    assert_eq!(state(ShrinkBudget::usual(NO_HURRY, 1)), (false, false));
}

#[test]
fn shrinking_side_by_side_ends_at_the_same_input() {
    let (hiring, mistake) = (&problems()[0], 0);
    let input = case(hiring, Origin::Example(0));
    let clock = Clock::new();
    let fails = |candidate: &Case, _: &()| {
        // Only slow candidates are tried side by side.
        clock.advance(Duration::from_millis(5));
        Ok(exposes(hiring, candidate, mistake).then_some(()))
    };
    let side_by_side = Shrunk::as_found(input.clone(), ()).shrink(
        ShrinkBudget::given(NO_HURRY, 3),
        &clock,
        &fails,
    );
    assert_eq!(
        side_by_side.unwrap().case.text(),
        shrunk(hiring, input, mistake, NO_HURRY).case.text()
    );
}
