//! `hiring`: filter candidates by thresholds and skills, and rank them.

mod explain;
mod mistakes;
mod model;
mod optimized;
mod reference;
mod shapes;
mod shrink;
mod text;

use model::*;

use super::{examples, scanner};
use crate::input::{InputError, Reader};
use crate::problem::{Edits, Example, Mistake, Problem, Shape, Solver};

pub(super) struct Hiring;

impl Problem for Hiring {
    const ID: &str = "hiring";
    const SHAPES: &[Shape<Vacancy>] = shapes::ALL;
    const STATEMENT: &str = include_str!("statement.md");
    const EXAMPLES: &[Example] = examples![1, 2];
    type Case = Vacancy;

    fn parse(input: &mut Reader<'_>) -> Result<Vacancy, InputError> {
        text::parse(input)
    }

    fn render(vacancy: &Vacancy) -> String {
        vacancy.to_string()
    }

    fn reference(vacancy: &Vacancy) -> String {
        reference::solve(vacancy)
    }

    fn optimized() -> Vec<Solver<Vacancy>> {
        scanner::solvers::<Self, _>()
    }

    fn mistakes() -> Vec<Mistake<Vacancy>> {
        mistakes::all()
    }

    fn shrink(edits: &mut Edits<Vacancy>) {
        shrink::declare(edits);
    }

    fn explain(vacancy: &Vacancy) -> Option<String> {
        Some(explain::explain(vacancy))
    }
}
