//! A problem as a plain value.

use std::fmt;
use std::marker::PhantomData;

use super::erased::{AnyProblem, Typed};
use super::{Case, Error, Gen, Problem, Size};
use crate::input::{Mode, quoted};

/// The name of the naive solver.
pub(crate) const REFERENCE: &str = "reference";
/// The name that stands for the best solver that this CPU can run.
pub(crate) const BEST: &str = "optimized";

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
pub struct Handle(pub(crate) &'static dyn AnyProblem);

/// What makes one generated case. It displays as the arguments of `gen`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Recipe<'a> {
    pub(crate) shape: &'a str,
    pub(crate) size: Size,
    pub(crate) seed: u64,
}

impl Handle {
    /// The handle of `P`.
    pub const fn of<P: Problem>() -> Self {
        Self(const { &Typed::<P>(PhantomData) })
    }

    /// The problem's name on the command line.
    pub fn id(self) -> &'static str {
        self.0.id()
    }

    /// `reference`, then the optimized solvers that this CPU can run, best first.
    pub fn solvers(self) -> Vec<&'static str> {
        [vec![REFERENCE], self.0.optimized()].concat()
    }

    /// Each shape's name, and the sizes that it comes in.
    pub fn shapes(self) -> Vec<(&'static str, &'static [Size])> {
        self.0.shapes().iter().map(|shape| (shape.name, shape.sizes)).collect()
    }

    /// Solves ordinary input with one of [`solvers`](Self::solvers), or `optimized` for the best.
    pub fn solve(self, solver: &str, input: &[u8]) -> Result<String, Error> {
        let Some(position) = self.find_solver(solver)? else {
            return self.0.parse(input, Mode::Ordinary)?.reference();
        };
        if let Some(answer) = self.0.run(position, input)? {
            return Ok(answer);
        }
        // An optimized solver only rejects; the reference's parser says why.
        self.0.parse(input, Mode::Ordinary)?;
        Err(Error::Fault(format!("solver `{solver}` rejects an input that the reference accepts")))
    }

    /// A solver's position among the optimized ones, or `None` for the reference.
    pub(crate) fn find_solver(self, name: &str) -> Result<Option<usize>, Error> {
        let mut names = self.0.optimized();
        let count = names.len();
        names.extend([REFERENCE, BEST]);
        // With no optimized solver at all, the best is the reference.
        let position = if name == BEST { 0 } else { Error::find("solver", name, names)? };
        Ok((position < count).then_some(position))
    }

    /// Checks that `input` is exact: the statement's layout and limits, to the letter.
    pub fn validate(self, input: &[u8]) -> Result<(), Error> {
        self.0.parse(input, Mode::Exact).map(drop)
    }

    /// One exact input of a shape, at one of its sizes.
    pub fn generate(self, shape: &str, size: Size, seed: u64) -> Result<String, Error> {
        self.make(Recipe { shape, size, seed }, &[]).map(|(_, input)| input)
    }

    /// A recipe's case and its input, checked against the parser. `chosen` are a fuzzer's draws.
    pub(crate) fn make(self, recipe: Recipe<'_>, chosen: &[u8]) -> Result<(Case, String), Error> {
        let shapes = self.0.shapes();
        let shape = Error::find("shape", recipe.shape, shapes.iter().map(|shape| shape.name))?;
        let kind = format!("size for shape `{}`:", recipe.shape);
        Error::find(&kind, recipe.size.name(), shapes[shape].sizes.iter().map(|size| size.name()))?;

        let make = || {
            let case = self.0.draw(shape, &mut Gen::new(recipe.size, recipe.seed, chosen))?;
            let input = case.render()?;
            case.confirm(&input)?;
            Ok((case, input))
        };
        make().map_err(|error| {
            let slip = match error {
                Error::Input(error) => format!("the generated input is not exact: {error}"),
                other => other.to_string(),
            };
            Error::Fault(format!("`gen {} {recipe}` fails: {slip}", self.id()))
        })
    }

    /// Checks that every name can be typed, makes a file name, and means one thing.
    pub(crate) fn check_names(self) -> Result<(), Error> {
        let shapes: Vec<_> = self.0.shapes().iter().map(|shape| shape.name).collect();
        if shapes.is_empty() {
            return Err(Error::Fault(format!("problem `{}` has no shapes", self.id())));
        }
        let mistakes: Vec<_> = self.0.mistakes().iter().map(|&(name, _)| name).collect();
        let solvers: Vec<_> = self.solvers().into_iter().filter(|&name| name != BEST).collect();
        Self::check_unique("shape name", &shapes)?;
        Self::check_unique("solver name", &solvers)?;
        Self::check_unique("mistake name", &mistakes)?;
        if self.0.optimized().iter().skip(1).any(|&name| name == BEST) {
            return Err(Error::Fault(format!("only the first solver may be named `{BEST}`")));
        }
        Ok(())
    }

    pub(crate) fn check_unique(kind: &str, names: &[&str]) -> Result<(), Error> {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
        for (position, name) in names.iter().enumerate() {
            let slip = if name.is_empty() || name.starts_with('-') || !name.chars().all(is_plain) {
                "is not a word of letters, digits, `-` and `_`"
            } else if names[..position].contains(name) {
                "is used twice"
            } else {
                continue;
            };
            return Err(Error::Fault(format!("the {kind} {} {slip}", quoted(name))));
        }
        Ok(())
    }
}

impl fmt::Debug for Handle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Handle").field(&self.id()).finish()
    }
}

impl fmt::Display for Recipe<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { shape, size, seed } = self;
        write!(formatter, "--shape {shape} --size {size} --seed {seed}")
    }
}
