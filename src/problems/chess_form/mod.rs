//! `chess-form`: a vote among the three nearest rows, with missing values.

mod explain;
mod mistakes;
mod optimized;
mod reference;
mod shapes;
mod shrink;
mod text;

use super::{examples, scanner};
use crate::input::{InputError, Reader, WordField};
use crate::problem::{Edits, Example, Mistake, Problem, Shape, Solver};

const MAX_ROWS: usize = 2_000;
const MAX_ORDINARY_ROWS: usize = 200_000;
const MAX_POINTS: i64 = 110;
const MAX_MISTAKES: i64 = 100;
const MAX_WORD_LEN: usize = 20;
const VOTERS: usize = 3;

const ID: WordField = WordField::new("id", "A-Za-z0-9", MAX_WORD_LEN).ordinary_any();
const LABEL: WordField = WordField::new("label", "a-z", MAX_WORD_LEN).ordinary("a-z0-9_");

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Table {
    rows: Vec<Row>,
    query: Features,
}

#[derive(Clone, Debug, PartialEq)]
struct Row {
    id: String,
    features: Features,
    label: String,
}

/// Points, then mistakes. `None` is a missing value.
type Features = [Option<i64>; 2];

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
