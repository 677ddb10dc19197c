//! A problem and its cases with their types erased. Every call into an author's code that takes a
//! case or an input passes through here, under a guard against panics.

use std::marker::PhantomData;
use std::ops::Range;

use super::guard::guard;
use super::shape::ShapeLabel;
use super::solver::Method;
use super::{EditId, Edits, Error, Example, Gen, Phase, Problem};
use crate::input::{Mode, decode, read};

/// A case of any problem.
pub(crate) type Case = Box<dyn AnyCase>;

pub(crate) trait AnyProblem: Sync {
    fn id(&self) -> &'static str;
    fn statement(&self) -> &'static str;
    fn examples(&self) -> &'static [Example];
    fn shapes(&self) -> Vec<ShapeLabel>;
    fn optimized(&self) -> Vec<&'static str>;
    /// The name of each known mistake, and its sentence.
    fn mistakes(&self) -> Vec<(&'static str, &'static str)>;
    fn edits(&self) -> Vec<Phase>;
    fn has_judge(&self) -> bool;
    fn parse(&self, input: &[u8], mode: Mode) -> Result<Case, Error>;
    /// A shape's case as it was drawn, not yet checked.
    fn draw(&self, shape: usize, g: &mut Gen) -> Result<Case, Error>;
    /// The answer of an optimized solver, or `None` if it rejects the input.
    fn run(&self, solver: usize, input: &[u8]) -> Result<Option<String>, Error>;
}

pub(crate) trait AnyCase {
    fn render(&self) -> Result<String, Error>;
    /// Checks that `input` is exact, and parses back to this case.
    fn confirm(&self, input: &str) -> Result<(), Error>;
    fn reference(&self) -> Result<String, Error>;
    fn mistake(&self, mistake: usize) -> Result<String, Error>;
    fn explain(&self) -> Result<Option<String>, Error>;
    /// The ruling of the problem's judge, if it has one.
    fn judge(&self, expected: &str, actual: &str) -> Result<Option<Result<(), String>>, Error>;
    /// How many things an edit can be applied to.
    fn edit_len(&mut self, edit: EditId) -> usize;
    /// This case after an edit, not yet checked, if that changed it.
    fn edited(&self, edit: EditId, range: Range<usize>) -> Option<Case>;
}

pub(super) struct Typed<P>(pub(super) PhantomData<fn() -> P>);

struct TypedCase<P: Problem>(P::Case);

fn edits<P: Problem>() -> Edits<P::Case> {
    let mut edits = Edits(Vec::new());
    P::shrink(&mut edits);
    edits
}

fn parse<P: Problem>(input: &[u8], mode: Mode) -> Result<P::Case, Error> {
    Ok(guard("`parse`", || read(input, mode, P::parse))??)
}

fn ended(mut answer: String) -> String {
    if !answer.is_empty() && !answer.ends_with('\n') {
        answer.push('\n');
    }
    answer
}

impl<P: Problem> AnyProblem for Typed<P> {
    fn id(&self) -> &'static str {
        P::ID
    }

    fn statement(&self) -> &'static str {
        P::STATEMENT
    }

    fn examples(&self) -> &'static [Example] {
        P::EXAMPLES
    }

    fn shapes(&self) -> Vec<ShapeLabel> {
        P::SHAPES.iter().map(|shape| shape.label).collect()
    }

    fn optimized(&self) -> Vec<&'static str> {
        P::optimized().iter().map(|solver| solver.name).collect()
    }

    fn mistakes(&self) -> Vec<(&'static str, &'static str)> {
        P::mistakes().iter().map(|mistake| (mistake.name, mistake.about)).collect()
    }

    fn edits(&self) -> Vec<Phase> {
        edits::<P>().0.iter().map(|edit| edit.phase).collect()
    }

    fn has_judge(&self) -> bool {
        P::JUDGE.is_some()
    }

    fn parse(&self, input: &[u8], mode: Mode) -> Result<Case, Error> {
        Ok(Box::new(TypedCase::<P>(parse::<P>(input, mode)?)))
    }

    fn draw(&self, shape: usize, g: &mut Gen) -> Result<Case, Error> {
        Ok(Box::new(TypedCase::<P>(guard("the shape", || (P::SHAPES[shape].draw)(g))?)))
    }

    fn run(&self, solver: usize, input: &[u8]) -> Result<Option<String>, Error> {
        let solver = P::optimized().swap_remove(solver);
        let culprit = format_args!("solver `{}`", solver.name);
        let answer = match &solver.method {
            Method::FromBytes(solve) => guard(culprit, || solve(&decode(input).ok()?))?,
            Method::FromCase(solve) => match parse::<P>(input, Mode::Ordinary) {
                Err(Error::Input(_)) => None,
                case => Some(case.and_then(|case| guard(culprit, || solve(&case)))?),
            },
        };
        Ok(answer.map(ended))
    }
}

impl<P: Problem> AnyCase for TypedCase<P> {
    fn render(&self) -> Result<String, Error> {
        guard("`render`", || P::render(&self.0))
    }

    fn confirm(&self, input: &str) -> Result<(), Error> {
        if parse::<P>(input.as_bytes(), Mode::Exact)? == self.0 {
            return Ok(());
        }
        Err(Error::Fault("`parse` does not give back the case that `render` was given".to_owned()))
    }

    fn reference(&self) -> Result<String, Error> {
        guard("solver `reference`", || ended(P::reference(&self.0)))
    }

    fn mistake(&self, mistake: usize) -> Result<String, Error> {
        let mistake = P::mistakes().swap_remove(mistake);
        guard(format_args!("mistake `{}`", mistake.name), || ended((mistake.solve)(&self.0)))
    }

    fn explain(&self) -> Result<Option<String>, Error> {
        guard("`explain`", || P::explain(&self.0).map(ended))
    }

    fn judge(&self, expected: &str, actual: &str) -> Result<Option<Result<(), String>>, Error> {
        guard("the judge", || P::JUDGE.map(|judge| judge(&self.0, expected, actual)))
    }

    fn edit_len(&mut self, edit: EditId) -> usize {
        guard("an edit", || (edits::<P>().0[edit].len)(&mut self.0)).unwrap_or(0)
    }

    fn edited(&self, edit: EditId, range: Range<usize>) -> Option<Case> {
        let mut case = self.0.clone();
        guard("an edit", || (edits::<P>().0[edit].apply)(&mut case, range)).ok()?;
        (case != self.0).then(|| Box::new(Self(case)) as Case)
    }
}
