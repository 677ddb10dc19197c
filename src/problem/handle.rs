//! A problem as a plain value.

use std::fmt;

use super::{AnyProblem, Error, Problem, REFERENCE, Size, typed};

/// Any [`Problem`], with its types erased.
///
/// ```
/// use twincheck::Size;
///
/// let jury = twincheck::registry().iter().find(|problem| problem.id() == "jury-bets").unwrap();
/// assert_eq!(jury.solve("optimized", b"2 10 1 1\nann 1\nbob 0\nteam +\n")?, "20\n");
///
/// let input = jury.generate("planted-ties", Size::Small, 7)?;
/// jury.validate(input.as_bytes())?;
/// # Ok::<(), twincheck::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Handle {
    id: &'static str,
    open: fn() -> AnyProblem,
    optimized_names: fn() -> Vec<&'static str>,
    shapes: fn() -> Vec<(&'static str, &'static [Size])>,
}

impl Handle {
    /// The handle of `P`.
    pub const fn of<P: Problem>() -> Self {
        Self {
            id: P::ID,
            open: typed::problem::<P>,
            optimized_names: || P::optimized().iter().map(|solver| solver.name).collect(),
            shapes: || P::SHAPES.iter().map(|shape| (shape.name, shape.sizes)).collect(),
        }
    }

    /// The problem as the rest of the crate works with it.
    pub(crate) fn open(self) -> AnyProblem {
        (self.open)()
    }

    /// The problem's name on the command line.
    pub fn id(self) -> &'static str {
        self.id
    }

    /// `reference`, then the optimized solvers that this CPU can run, best first.
    pub fn solvers(self) -> Vec<&'static str> {
        [vec![REFERENCE], (self.optimized_names)()].concat()
    }

    /// Each shape's name, and the sizes that it comes in.
    pub fn shapes(self) -> Vec<(&'static str, &'static [Size])> {
        (self.shapes)()
    }

    /// Solves ordinary input with one of [`solvers`](Self::solvers), or `optimized` for the best.
    pub fn solve(self, solver: &str, input: &[u8]) -> Result<String, Error> {
        let problem = self.open();
        Ok(problem.answer(problem.find_solver(solver)?, input)?)
    }

    /// Checks that `input` is exact: the statement's layout and limits, to the letter.
    pub fn validate(self, input: &[u8]) -> Result<(), Error> {
        self.open().format.validate(input)
    }

    /// One exact input of a shape, at one of its sizes.
    pub fn generate(self, shape: &str, size: Size, seed: u64) -> Result<String, Error> {
        let problem = self.open();
        Ok(problem.draw_until_valid(problem.recipe(shape, size, seed)?, &[])?.text().to_owned())
    }
}

impl fmt::Debug for Handle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Handle").field(&self.id()).finish()
    }
}
