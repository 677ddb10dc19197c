//! `jury-bets`: the jurors whose forecasts are nearest the results share a pool.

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

/// The limit on each of N, M and K.
const MAX_COUNT: usize = 1_000;
const MAX_ORDINARY_COUNT: usize = 10_000;
const MAX_STAKE: u64 = 100_000;
const MAX_NAME_LEN: usize = 20;

const NAME: WordField = WordField::new("name", "a-z0-9", MAX_NAME_LEN).ordinary_any();

/// Every forecast and every row of results has one entry for each problem.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Bets {
    stake: u64,
    problems: usize,
    jurors: Vec<Juror>,
    teams: Vec<Team>,
}

#[derive(Clone, Debug, PartialEq)]
struct Juror {
    name: String,
    forecast: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq)]
struct Team {
    name: String,
    solved: Vec<bool>,
}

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
