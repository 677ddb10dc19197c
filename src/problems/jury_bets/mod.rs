//! `jury-bets`: the jurors whose forecasts are nearest the results share a pool.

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

pub(super) struct JuryBets;

impl Problem for JuryBets {
    const ID: &str = "jury-bets";
    const SHAPES: &[Shape<Bets>] = shapes::ALL;
    const STATEMENT: &str = include_str!("statement.md");
    const EXAMPLES: &[Example] = examples![1, 2];
    type Case = Bets;

    fn parse(input: &mut Reader<'_>) -> Result<Bets, InputError> {
        text::parse(input)
    }

    fn render(bets: &Bets) -> String {
        bets.to_string()
    }

    fn reference(bets: &Bets) -> String {
        reference::solve(bets)
    }

    fn optimized() -> Vec<Solver<Bets>> {
        scanner::solvers::<Self, _>()
    }

    fn mistakes() -> Vec<Mistake<Bets>> {
        mistakes::all()
    }

    fn shrink(edits: &mut Edits<Bets>) {
        shrink::declare(edits);
    }

    fn explain(bets: &Bets) -> Option<String> {
        Some(explain::explain(bets))
    }
}
