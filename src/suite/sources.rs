//! Where a suite's tests come from: the problem or each of its subtasks, and each of the user's generators.

use crate::load::{Loaded, Notes};
use crate::problem::AnyProblem;

/// How many tests are generated, unless there are so many sources that each would get too few.
pub(super) const TESTS: usize = 60;
const FEWEST_OF_A_SUBTASK: usize = 10;
const FEWEST_OF_A_GENERATOR: usize = 3;

pub(crate) struct TestSource {
    /// It has no examples.
    pub(crate) problem: AnyProblem,
    /// How many tests it gives, if it has so many.
    pub(crate) share: usize,
    pub(crate) is_generator: bool,
}

/// Each generator gets half as many tests as twincheck's own shapes do. Generators come first, so that
/// the others can make up for one that has few inputs.
pub(crate) fn sources(loaded: &Loaded, notes: &Notes) -> Vec<TestSource> {
    let (generators, shapes): (Vec<_>, Vec<_>) =
        loaded.problem.shapes.iter().cloned().partition(|it| it.is_generator);
    let whole = AnyProblem { shapes, examples: Vec::new(), ..loaded.problem.clone() };
    let problems = match loaded.subtasks() {
        _ if whole.shapes.is_empty() || !whole.knows_validity() => Vec::new(),
        [] => vec![whole.clone()],
        subtasks => subtasks.iter().map(|it| loaded.problem_of(it, notes)).collect(),
    };
    let samples = loaded.problem.examples.iter().filter(|it| it.is_shown).count();
    let (room, parts) =
        (TESTS.saturating_sub(samples), generators.len() + if problems.is_empty() { 0 } else { 2 });
    let of_generator = (room / parts.max(1)).max(FEWEST_OF_A_GENERATOR);
    let of_problem = (room.saturating_sub(of_generator * generators.len()) / problems.len().max(1))
        .max(FEWEST_OF_A_SUBTASK);
    let generators = generators.into_iter().map(|shape| TestSource {
        problem: AnyProblem { shapes: vec![shape], space: None, ..whole.clone() },
        share: of_generator,
        is_generator: true,
    });
    generators
        .chain(problems.into_iter().map(|problem| TestSource {
            problem,
            share: of_problem,
            is_generator: false,
        }))
        .collect()
}
