//! A problem as a plain value.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use super::error::position_of;
use super::typed::Typed;
use super::{
    AnyProblem, Checker, CrashKind, End, Error, Format, Gen, Generators, Instance, Problem, Size,
    Solution, Solutions, Stop, Task,
};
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
pub struct Handle(&'static dyn AnyProblem);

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

    /// A problem that was put together at run time, and leaked.
    pub(crate) fn of_parts(problem: &'static dyn AnyProblem) -> Self {
        Self(problem)
    }

    /// The problem's name on the command line.
    pub fn id(self) -> &'static str {
        self.0.id()
    }

    pub(crate) fn statement(self) -> &'static str {
        self.0.statement()
    }

    pub(crate) fn format(self) -> &'static dyn Format {
        self.0.format()
    }

    pub(crate) fn generators(self) -> &'static dyn Generators {
        self.0.generators()
    }

    pub(crate) fn solutions(self) -> &'static dyn Solutions {
        self.0.solutions()
    }

    pub(crate) fn checker(self) -> &'static dyn Checker {
        self.0.checker()
    }

    /// `reference`, then the optimized solvers that this CPU can run, best first.
    pub fn solvers(self) -> Vec<&'static str> {
        let optimized = self.solutions().optimized().into_iter().map(|solver| solver.name());
        self.solutions().reference().map(|_| REFERENCE).into_iter().chain(optimized).collect()
    }

    /// Each shape's name, and the sizes that it comes in.
    pub fn shapes(self) -> Vec<(&'static str, &'static [Size])> {
        self.generators().shapes().iter().map(|shape| (shape.name, shape.sizes)).collect()
    }

    /// Solves ordinary input with one of [`solvers`](Self::solvers), or `optimized` for the best.
    pub fn solve(self, solver: &str, input: &[u8]) -> Result<String, Error> {
        Ok(self.answer(&*self.find_solver(solver)?, input)?)
    }

    /// A solution's answer to ordinary input.
    pub(crate) fn answer(self, solution: &dyn Solution, input: &[u8]) -> Result<String, Stop> {
        let attempt = solution.attempt(Task { is_plain: true, ..Task::new(input) })?;
        let fault = match &attempt.end {
            End::Answered => return Ok(attempt.into_text()),
            End::Rejected => {
                // A solution only rejects; the parser says why.
                self.format().parse(input, Mode::Ordinary)?;
                match solution.time_limit() {
                    Some(_) => format!(
                        "`{}` says that the input is outside the statement",
                        solution.name()
                    ),
                    None => format!(
                        "solver `{}` rejects an input that the reference accepts",
                        solution.name()
                    ),
                }
            }
            End::Crashed(crash) if crash.kind == CrashKind::Panic => crash.why.clone(),
            end => {
                let why = format!("fails: {}", end.complaint().unwrap_or_default());
                return Err(Stop::broken(
                    &format!("`{}`", solution.name()),
                    &why,
                    &attempt.stderr,
                    input,
                ));
            }
        };
        Err(Error::Fault(fault).into())
    }

    pub(crate) fn find_solver(self, name: &str) -> Result<Arc<dyn Solution>, Error> {
        let mut solvers = self.solutions().optimized();
        let best = solvers.len();
        solvers.extend(self.solutions().reference());
        if solvers.is_empty() {
            let advice = "add `reference: brute.py` to it, or give --reference";
            return Err(Error::UnknownName(format!("`{}` has no solver; {advice}", self.id())));
        }
        // With no optimized solver at all, the best is the reference.
        let names = solvers.iter().map(|solver| solver.name()).chain([BEST]);
        let position = match name {
            BEST => 0,
            REFERENCE if best < solvers.len() => best,
            _ => position_of("solver", name, names)?,
        };
        Ok(solvers.swap_remove(position))
    }

    pub(crate) fn find_mistake(self, name: &str) -> Result<Arc<dyn Solution>, Error> {
        let mut mistakes = self.solutions().mistakes();
        let position = position_of("mistake", name, mistakes.iter().map(|it| it.name()))?;
        Ok(mistakes.swap_remove(position))
    }

    /// Checks that `input` is exact: the statement's layout and limits, to the letter.
    pub fn validate(self, input: &[u8]) -> Result<(), Error> {
        self.format().parse(input, Mode::Exact).map(drop)
    }

    /// One exact input of a shape, at one of its sizes.
    pub fn generate(self, shape: &str, size: Size, seed: u64) -> Result<String, Error> {
        Ok(self.insist(Recipe { shape, size, seed }, &[])?.input)
    }

    /// Like `make`, but where a validator turns the case away, it goes on to other seeds.
    pub(crate) fn insist(self, recipe: Recipe<'_>, chosen: &[u8]) -> Result<Instance, Stop> {
        let seeds = if recipe.size < Size::Large { 100 } else { 20 };
        for step in 0..seeds {
            let seed = recipe.seed.wrapping_add(0x9E37_79B9_7F4A_7C15_u64.wrapping_mul(step));
            if let Some(instance) = self.make(Recipe { seed, ..recipe }, chosen)? {
                return Ok(instance);
            }
        }
        let advice = "try another shape or size, or add a `generator`";
        Err(Stop::Broken(format!("the validator accepts no case of `gen {recipe}`; {advice}")))
    }

    /// A recipe's case and its exact input. `chosen` are a fuzzer's draws.
    pub(crate) fn make(self, recipe: Recipe<'_>, chosen: &[u8]) -> Result<Option<Instance>, Stop> {
        let shapes = self.generators().shapes();
        let shape = position_of("shape", recipe.shape, shapes.iter().map(|shape| shape.name))?;
        let kind = format!("size for shape `{}`:", recipe.shape);
        position_of(&kind, recipe.size.name(), shapes[shape].sizes.iter().map(|size| size.name()))?;

        let mut g = Gen::new(recipe.size, recipe.seed, chosen);
        self.generators().draw(shape, &mut g).map_err(|stop| {
            let cause = match stop {
                Stop::Failed(Error::Input(error)) => {
                    format!("the generated input is not exact: {error}")
                }
                Stop::Failed(other) => other.to_string(),
                other => return other,
            };
            Error::Fault(format!("`gen {} {recipe}` fails: {cause}", self.id())).into()
        })
    }

    /// Checks that every name can be typed, makes a file name, and means one thing.
    pub(crate) fn check_names(self) -> Result<(), Error> {
        let shapes: Vec<_> = self.shapes().iter().map(|&(name, _)| name).collect();
        if shapes.is_empty() {
            return Err(Error::Fault(format!("problem `{}` has no shapes", self.id())));
        }
        let mistakes: Vec<_> = self.solutions().mistakes().iter().map(|it| it.name()).collect();
        let solvers: Vec<_> = self.solvers().into_iter().filter(|&name| name != BEST).collect();
        Self::check_unique("shape name", &shapes)?;
        Self::check_unique("solver name", &solvers)?;
        Self::check_unique("mistake name", &mistakes)?;
        if self.solvers().iter().skip(2).any(|&name| name == BEST) {
            return Err(Error::Fault(format!("only the first solver may be named `{BEST}`")));
        }
        Ok(())
    }

    pub(crate) fn check_unique(kind: &str, names: &[&str]) -> Result<(), Error> {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
        for (position, name) in names.iter().enumerate() {
            let fault = if name.is_empty() || name.starts_with('-') || !name.chars().all(is_plain) {
                "is not a word of letters, digits, `-` and `_`"
            } else if names[..position].contains(name) {
                "is used twice"
            } else {
                continue;
            };
            return Err(Error::Fault(format!("the {kind} {} {fault}", quoted(name))));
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
