//! The four parts of a [`Problem`] that is written in Rust. Every call into an author's code that
//! takes a case or an input passes through here, under a guard against panics.

use std::any::Any;
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::Arc;

use super::compare::Comparison;
use super::guard::guard;
use super::shape::ShapeLabel;
use super::solver::Method;
use super::{
    AnyCase, AnyProblem, Attempt, Case, Checker, Crash, CrashKind, EditId, Edits, End, Error,
    Format, Gen, Generators, Instance, Phase, Problem, REFERENCE, Reach, Sample, Solution,
    Solutions, Stop, Task,
};
use crate::input::{Mode, decode, read};

pub(super) struct Typed<P>(pub(super) PhantomData<fn() -> P>);

struct TypedCase<P: Problem>(P::Case);

/// An author's solvers need not be `Sync`, so each is made anew from its position when it runs.
struct TypedSolution<P> {
    name: &'static str,
    about: &'static str,
    role: Role,
    problem: PhantomData<fn() -> P>,
}

#[derive(Clone, Copy)]
enum Role {
    Reference,
    Optimized(usize),
    Mistake(usize),
}

fn edits<P: Problem>() -> Edits<P::Case> {
    let mut edits = Edits(Vec::new());
    P::shrink(&mut edits);
    edits
}

fn parse<P: Problem>(input: &[u8], mode: Mode) -> Result<P::Case, Error> {
    Ok(guard("`parse`", || read(input, mode, P::parse))??)
}

/// Calls `job` on the task's case, which is parsed only if nobody has done so.
fn with_case<P: Problem, T>(
    task: Task<'_>,
    job: impl FnOnce(&P::Case) -> Result<T, Error>,
) -> Result<T, Error> {
    match task.case.and_then(|case| (&**case as &dyn Any).downcast_ref::<TypedCase<P>>()) {
        Some(case) => job(&case.0),
        None => job(&parse::<P>(task.input, Mode::Ordinary)?),
    }
}

fn ended(mut answer: String) -> String {
    if !answer.is_empty() && !answer.ends_with('\n') {
        answer.push('\n');
    }
    answer
}

impl<P: Problem> AnyProblem for Typed<P> {
    fn id(&self) -> &str {
        P::ID
    }

    fn statement(&self) -> &str {
        P::STATEMENT
    }

    fn format(&self) -> &dyn Format {
        self
    }

    fn generators(&self) -> &dyn Generators {
        self
    }

    fn solutions(&self) -> &dyn Solutions {
        self
    }

    fn checker(&self) -> &dyn Checker {
        self
    }
}

impl<P: Problem> Format for Typed<P> {
    fn parse(&self, input: &[u8], mode: Mode) -> Result<Case, Error> {
        Ok(Box::new(TypedCase::<P>(parse::<P>(input, mode)?)))
    }
}

impl<P: Problem> Generators for Typed<P> {
    fn examples(&self) -> Vec<Sample<'_>> {
        P::EXAMPLES
            .iter()
            .map(|it| Sample {
                name: None,
                is_shown: true,
                input: it.input,
                answer: Some(it.answer),
            })
            .collect()
    }

    fn shapes(&self) -> Vec<ShapeLabel> {
        P::SHAPES.iter().map(|shape| shape.label).collect()
    }

    fn draw(&self, shape: usize, g: &mut Gen) -> Result<Option<Instance>, Stop> {
        let case = TypedCase::<P>(guard("the shape", || (P::SHAPES[shape].draw)(g))?);
        let input = case.render()?;
        if parse::<P>(input.as_bytes(), Mode::Exact)? != case.0 {
            let fault = "`parse` does not give back the case that `render` was given";
            return Err(Error::Fault(fault.to_owned()).into());
        }
        Ok(Some(Instance { case: Box::new(case), input }))
    }
}

impl<P: Problem> Solutions for Typed<P> {
    fn reference(&self) -> Option<Arc<dyn Solution>> {
        Some(solution::<P>(REFERENCE, "", Role::Reference))
    }

    fn optimized(&self) -> Vec<Arc<dyn Solution>> {
        let solvers = P::optimized().into_iter().enumerate();
        solvers.map(|(at, solver)| solution::<P>(solver.name, "", Role::Optimized(at))).collect()
    }

    fn mistakes(&self) -> Vec<Arc<dyn Solution>> {
        let mistakes = P::mistakes().into_iter().enumerate();
        mistakes.map(|(at, it)| solution::<P>(it.name, it.about, Role::Mistake(at))).collect()
    }
}

fn solution<P: Problem>(name: &'static str, about: &'static str, role: Role) -> Arc<dyn Solution> {
    Arc::new(TypedSolution::<P> { name, about, role, problem: PhantomData })
}

impl<P: Problem> Checker for Typed<P> {
    fn objection(
        &self,
        task: Task<'_>,
        expected: &str,
        actual: &str,
    ) -> Result<Option<String>, Stop> {
        let Some(judge) = P::JUDGE else {
            return Ok(Comparison::EXACT.objection(expected, actual));
        };
        let rule = |case: &P::Case| guard("the judge", || judge(case, expected, actual).err());
        Ok(with_case::<P, _>(task, rule)?)
    }

    fn holds_twins_to_the_byte(&self) -> bool {
        P::JUDGE.is_none()
    }

    fn comparison(&self) -> Option<Comparison> {
        P::JUDGE.is_none().then_some(Comparison::EXACT)
    }
}

impl<P: Problem> TypedSolution<P> {
    /// The answer, or `None` if a solver with its own scanner rejects the input.
    fn answer(&self, task: Task<'_>) -> Result<Option<String>, Error> {
        let noun = if matches!(self.role, Role::Mistake(_)) { "mistake" } else { "solver" };
        let culprit = format_args!("{noun} `{}`", self.name);
        let from_case = |solve: &dyn Fn(&P::Case) -> String| {
            with_case::<P, _>(task, |case| guard(culprit, || Some(solve(case))))
        };
        match self.role {
            Role::Reference => from_case(&P::reference),
            Role::Mistake(at) => from_case(&P::mistakes()[at].solve),
            Role::Optimized(at) => match &P::optimized()[at].method {
                Method::FromCase(solve) => from_case(solve),
                Method::FromBytes(solve) => guard(culprit, || solve(&decode(task.input).ok()?)),
            },
        }
    }
}

impl<P: Problem> Solution for TypedSolution<P> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn about(&self) -> &str {
        self.about
    }

    fn attempt(&self, task: Task<'_>) -> Result<Attempt, Stop> {
        Ok(match self.answer(task) {
            Ok(Some(answer)) => {
                Attempt { output: ended(answer).into_bytes(), ..Attempt::ended(End::Answered) }
            }
            Ok(None) | Err(Error::Input(_)) => Attempt::ended(End::Rejected),
            Err(panic) => Attempt::ended(End::Crashed(Crash {
                kind: CrashKind::Panic,
                why: panic.to_string(),
                signature: String::new(),
            })),
        })
    }
}

impl<P: Problem> AnyCase for TypedCase<P> {
    fn render(&self) -> Result<String, Error> {
        guard("`render`", || P::render(&self.0))
    }

    fn explain(&self) -> Result<Option<String>, Error> {
        guard("`explain`", || P::explain(&self.0).map(ended))
    }

    fn is_within_reach(&self, _: &[u8]) -> Result<Reach, Error> {
        let reaches = guard("`reference_reaches`", || P::reference_reaches(&self.0))?;
        Ok(if reaches { Reach::Within } else { Reach::Beyond })
    }

    fn edits(&mut self) -> Vec<Phase> {
        edits::<P>().0.iter().map(|edit| edit.phase).collect()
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
