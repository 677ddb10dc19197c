//! `chess-form`: a vote among the three nearest rows, with missing values.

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

pub(super) struct ChessForm;

impl Problem for ChessForm {
    const ID: &str = "chess-form";
    const SHAPES: &[Shape<Table>] = shapes::ALL;
    const STATEMENT: &str = include_str!("statement.md");
    const EXAMPLES: &[Example] = examples![1, 2, 3];
    type Case = Table;

    fn parse(input: &mut Reader<'_>) -> Result<Table, InputError> {
        text::parse(input)
    }

    fn render(table: &Table) -> String {
        table.to_string()
    }

    fn reference(table: &Table) -> String {
        reference::solve(table)
    }

    fn optimized() -> Vec<Solver<Table>> {
        scanner::solvers::<Self, _>()
    }

    fn mistakes() -> Vec<Mistake<Table>> {
        mistakes::all()
    }

    fn shrink(edits: &mut Edits<Table>) {
        shrink::declare(edits);
    }

    fn explain(table: &Table) -> Option<String> {
        Some(explain::explain(table))
    }
}
