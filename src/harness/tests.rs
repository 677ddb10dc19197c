//! The stream and the shrinker, on the known mistakes and with no child process.

use std::collections::HashSet;
use std::time::Duration;

use pretty_assertions::assert_eq;

use super::cases::Cases;
use super::monitor::Unattended;
use super::plan::{Origin, Plan};
use super::shrink::{Budget, Ending, Shrunk};
use super::*;
use crate::lock::lock;
use crate::problem::compare::count_tokens;
use crate::problem::{Handle, Instance, Size};
use crate::registry;

const NO_HURRY: Duration = Duration::from_secs(3600);

fn exposes(problem: Handle, instance: &Instance, mistake: usize) -> bool {
    let solutions = problem.solutions();
    let [wrong, right] = [&solutions.mistakes()[mistake], &solutions.reference().unwrap()]
        .map(|solution| solution.attempt(instance.task()).unwrap().output);
    wrong != right
}

fn instance(problem: Handle, origin: Origin) -> Instance {
    let cases = Cases::new(problem, Plan::new(problem, 1, Size::Tiny).unwrap().with_len(0));
    cases.trial(origin).unwrap().unwrap().instance
}

fn shrunk(problem: Handle, input: String, mistake: usize, budget: Duration) -> Shrunk<()> {
    let tried = std::sync::Mutex::new(HashSet::new());
    let fails = |candidate: &Instance, _: &()| {
        let input = &candidate.input;
        assert!(
            problem.validate(input.as_bytes()).is_ok() && lock(&tried).insert(input.to_owned())
        );
        Ok(exposes(problem, candidate, mistake).then_some(()))
    };
    Shrunk::as_found(input, ())
        .shrink(problem, Budget::given(budget, 1), &Unattended, &fails)
        .unwrap()
}

/// For each mistake, the first generated input of a size that exposes it, if one does.
fn first_failures(problem: Handle, size: Size, cases: usize) -> Vec<Option<String>> {
    let plan = Plan::new(problem, 1, size).unwrap();
    let mut found = vec![None; problem.solutions().mistakes().len()];
    let origins = (0..plan.len()).map(|index| plan.origin(index));
    for origin in origins.filter(|origin| origin.size() == Some(size)).take(cases) {
        let trial = instance(problem, origin);
        for (mistake, found) in found.iter_mut().enumerate() {
            if found.is_none() && exposes(problem, &trial, mistake) {
                *found = Some(trial.input.clone());
            }
        }
    }
    found
}

/// Each line is a mistake, its tokens, and its shrunk input with `/` for a line end.
fn minima(size: Size, cases: usize) -> String {
    let mut lines = String::new();
    for &problem in registry() {
        for (mistake, input) in first_failures(problem, size, cases).into_iter().enumerate() {
            let Some(input) = input else { continue };
            let Shrunk { input, ending, .. } = shrunk(problem, input, mistake, NO_HURRY);
            assert_eq!(ending, Ending::Finished);
            let (id, name) = (problem.id(), problem.solutions().mistakes()[mistake].name());
            lines +=
                &format!("{id} {name} {}: {}\n", count_tokens(&input), input.replace('\n', "/"));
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
    for &problem in registry() {
        let plan = Plan::new(problem, 2, Size::Max).unwrap();
        let mut hidden: Vec<usize> = (0..problem.solutions().mistakes().len()).collect();
        assert!(hidden.len() >= 10);
        for index in 0..plan.len() {
            if !hidden.is_empty() {
                let trial = instance(problem, plan.origin(index));
                hidden.retain(|&mistake| !exposes(problem, &trial, mistake));
            }
        }
        assert_eq!(hidden, [0_usize; 0], "{}", problem.id());
    }
}

/// A mistake that is wrong everywhere would measure nothing.
#[test]
fn every_mistake_is_right_on_a_third_of_the_cases() {
    for &problem in registry() {
        let plan = Plan::new(problem, 1, Size::Medium).unwrap().with_len(150);
        let cases: Vec<Instance> =
            (0..plan.len()).map(|at| instance(problem, plan.origin(at))).collect();
        for (position, mistake) in problem.solutions().mistakes().iter().enumerate() {
            let wrong = cases.iter().filter(|case| exposes(problem, case, position)).count();
            assert!(wrong <= 100, "{} is wrong on {wrong}", mistake.name());
        }
    }
}

#[test]
fn with_no_time_the_first_input_is_the_best() {
    let hiring = registry()[0];
    let example = instance(hiring, Origin::Example(0, None));
    assert!(exposes(hiring, &example, 0));
    let input = example.input;
    let result = shrunk(hiring, input.clone(), 0, Duration::ZERO);
    assert_eq!((result.ending, result.input), (Ending::OutOfTime, input));
}

#[test]
fn a_plan_has_the_examples_then_tiny_cases_and_then_every_shape_at_every_size() {
    for &problem in registry() {
        let whole = || Plan::new(problem, 5, Size::Max).unwrap();
        for plan in [whole(), whole().brief()] {
            let origins: Vec<Origin> = (0..plan.len()).map(|index| plan.origin(index)).collect();
            assert_eq!(origins[0], Origin::Example(0, None));
            assert!(origins[3..10].iter().all(|origin| origin.size() == Some(Size::Tiny)));
            for (shape, sizes) in problem.shapes() {
                for &size in sizes {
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
        let plan = Plan::new(registry()[0], 5, Size::Max).unwrap().with_len(len);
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
    let state = |budget: Budget| (budget.is_half_spent(), budget.is_spent());
    assert_eq!(state(Budget::given(Duration::ZERO, 1)), (true, true));
    assert_eq!(state(Budget::usual(NO_HURRY, 1)), (false, false));
}

#[test]
fn shrinking_side_by_side_ends_at_the_same_input() {
    let (hiring, mistake) = (registry()[0], 0);
    let input = instance(hiring, Origin::Example(0, None)).input;
    let fails = |candidate: &Instance, _: &()| {
        // Only slow candidates are tried side by side.
        std::thread::sleep(Duration::from_millis(5));
        Ok(exposes(hiring, candidate, mistake).then_some(()))
    };
    let side_by_side = Shrunk::as_found(input.clone(), ()).shrink(
        hiring,
        Budget::given(NO_HURRY, 3),
        &Unattended,
        &fails,
    );
    assert_eq!(side_by_side.unwrap().input, shrunk(hiring, input, mistake, NO_HURRY).input);
}

#[test]
fn a_search_finds_the_lowest_index_with_any_number_of_jobs() {
    for jobs in [0, 1, 2, 9] {
        let probe = |index| {
            // The lowest finding is also the slowest.
            std::thread::sleep(Duration::from_millis(if index == 7 { 30 } else { 0 }));
            (index >= 7).then_some(index * 2)
        };
        assert_eq!(search::Search::new(50).first(jobs, probe), Some((7, 14)));
    }
}
