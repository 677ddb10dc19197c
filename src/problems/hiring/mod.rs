//! `hiring`: filter candidates by thresholds and skills, and rank them.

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

const MAX_CANDIDATES: usize = 10_000;
const MAX_ORDINARY_CANDIDATES: usize = 200_000;
const MAX_EXP: i64 = 60;
const MAX_SCORE: i64 = 100;
const MIN_SALARY: i64 = 1;
const MAX_SALARY: i64 = 1_000_000_000;
const MAX_SKILLS: usize = 20;
const MAX_WORD_LEN: usize = 20;

const NAME: WordField = WordField::new("name", "A-Za-z", MAX_WORD_LEN).ordinary_any();
const SKILL: WordField = WordField::new("skill", "a-z0-9", MAX_WORD_LEN).ordinary("a-z0-9+#._-");

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Vacancy {
    min_exp: i64,
    min_score: i64,
    max_salary: i64,
    required: Vec<String>,
    candidates: Vec<Candidate>,
}

#[derive(Clone, Debug, PartialEq)]
struct Candidate {
    name: String,
    exp: i64,
    score: i64,
    salary: i64,
    skills: Vec<String>,
}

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
