//! A [`Problem`] that is written in Rust, as an `AnyProblem`. Every call into an author's code that
//! takes a case or an input passes through here, under a guard against panics.

use std::any::Any;
use std::cell::RefCell;
use std::marker::PhantomData;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use super::compare::TokenComparison;
use super::guard::guard;
use super::solver::Method;
use super::{
    AnyExample, AnyProblem, AnyShape, Assessment, Case, Checker, Crash, CrashKind, CustomChecker,
    EditId, Edits, End, Error, Example, Fingerprint, InputFormat, Phase, Problem, Provenance,
    REFERENCE, Reach, Rules, Run, Shape, Solution, Stop, StoredText, Structure, Task, Turns,
};
use crate::input::{Mode, decode, read};

/// Shrinking works on a best case and its candidate, and a search on one more.
const RECENT_CASES: usize = 3;

thread_local! {
    /// An author's case need not be `Send`, so it cannot travel with its text. Each thread keeps the
    /// ones that it used last, the latest last, and parses any other.
    static RECENT: RefCell<Vec<(Fingerprint, Rc<dyn Any>)>> = const { RefCell::new(Vec::new()) };
}

struct Typed<P>(PhantomData<fn() -> P>);

/// An author's solvers need not be `Sync`, so each is made anew from its position when it runs.
struct TypedSolution<P> {
    name: &'static str,
    about: &'static str,
    part: Part,
    problem: PhantomData<fn() -> P>,
}

#[derive(Clone, Copy)]
enum Part {
    Reference,
    Optimized(usize),
    Mistake(usize),
}

pub(super) fn problem<P: Problem>() -> AnyProblem {
    let solution = |name, about, part| -> Arc<dyn Solution> {
        Arc::new(TypedSolution::<P> { name, about, part, problem: PhantomData })
    };
    let example = |it: &Example| AnyExample {
        name: None,
        is_shown: true,
        input: StoredText::in_memory(it.input.to_owned()),
        answer: Some(StoredText::in_memory(it.answer.to_owned())),
    };
    let (optimized, mistakes) =
        (P::optimized().into_iter().zip(0..), P::mistakes().into_iter().zip(0..));
    AnyProblem {
        id: P::ID.to_owned(),
        statement: P::STATEMENT,
        format: Arc::new(Typed::<P>(PhantomData)),
        rules: Rules::Written,
        validators: Vec::new(),
        examples: P::EXAMPLES.iter().map(example).collect(),
        space: None,
        is_interactive: false,
        shapes: P::SHAPES.iter().map(shape::<P>).collect(),
        reference: Some(solution(REFERENCE, "", Part::Reference)),
        voters: Vec::new(),
        optimized: optimized.map(|(it, at)| solution(it.name, "", Part::Optimized(at))).collect(),
        mistakes: mistakes.map(|(it, at)| solution(it.name, it.about, Part::Mistake(at))).collect(),
        checker: match P::JUDGE {
            Some(_) => Checker::Custom(Arc::new(Typed::<P>(PhantomData))),
            None => Checker::Tokens(TokenComparison::EXACT),
        },
    }
}

fn shape<P: Problem>(&Shape { name, about, sizes, draw }: &Shape<P::Case>) -> AnyShape {
    let draw = Arc::new(move |g: &mut _| {
        let drawn = guard("the shape", || draw(g))?;
        let text = render::<P>(&drawn)?;
        if parse::<P>(text.as_bytes(), Mode::Exact)? != drawn {
            let fault = "`parse` does not give back the case that `render` was given";
            return Err(Error::Fault(fault.to_owned()).into());
        }
        Ok(Some(case::<P>(text, drawn)))
    });
    AnyShape {
        name: name.to_owned(),
        about,
        sizes,
        turns: Turns::Weighted([1, 1]),
        is_generator: false,
        draw,
    }
}

fn parse<P: Problem>(input: &[u8], mode: Mode) -> Result<P::Case, Error> {
    Ok(guard("`parse`", || read(input, mode, P::parse))??)
}

fn render<P: Problem>(typed: &P::Case) -> Result<String, Error> {
    guard("`render`", || P::render(typed))
}

fn case<P: Problem>(text: String, typed: P::Case) -> Case {
    let case = Case::new(text, Provenance::Stated, Typed::<P>(PhantomData));
    remember(&case, Rc::new(RefCell::new(typed)));
    case
}

fn remember(case: &Case, typed: Rc<dyn Any>) {
    RECENT.with_borrow_mut(|recent| {
        recent.drain(..recent.len().saturating_sub(RECENT_CASES - 1));
        recent.push((case.fingerprint(), typed));
    });
}

/// Calls `job`, which is `culprit`'s code and changes nothing, on the author's own form of a case.
fn with_typed<P: Problem, T>(
    case: &Case,
    culprit: impl std::fmt::Display,
    job: impl FnOnce(&mut P::Case) -> T,
) -> Result<T, Error> {
    let known = RECENT.with_borrow_mut(|recent| {
        let at = recent.iter().position(|(other, _)| *other == case.fingerprint())?;
        recent.remove(at).1.downcast::<RefCell<P::Case>>().ok()
    });
    let typed = match known {
        Some(typed) => typed,
        None => Rc::new(RefCell::new(parse::<P>(case.bytes(), Mode::Ordinary)?)),
    };
    let result = guard(culprit, || job(&mut typed.borrow_mut()));
    remember(case, typed);
    result
}

fn edits<P: Problem>() -> Edits<P::Case> {
    let mut edits = Edits(Vec::new());
    P::shrink(&mut edits);
    edits
}

fn with_line_end(mut answer: String) -> String {
    if !answer.is_empty() && !answer.ends_with('\n') {
        answer.push('\n');
    }
    answer
}

impl<P: Problem> InputFormat for Typed<P> {
    fn read(&self, input: &[u8], mode: Mode) -> Result<Case, Error> {
        let typed = parse::<P>(input, mode)?;
        let text = match mode {
            Mode::Exact => String::from_utf8_lossy(input).into_owned(),
            _ => render::<P>(&typed)?,
        };
        Ok(case::<P>(text, typed))
    }

    fn validate(&self, input: &[u8]) -> Result<(), Error> {
        parse::<P>(input, Mode::Exact).map(drop)
    }
}

impl<P: Problem> Structure for Typed<P> {
    fn reach(&self, case: &Case) -> Result<Reach, Error> {
        let reaches =
            with_typed::<P, _>(case, "`reference_reaches`", |it| P::reference_reaches(it))?;
        Ok(if reaches { Reach::Within } else { Reach::Beyond })
    }

    fn explain(&self, case: &Case) -> Result<Option<String>, Error> {
        with_typed::<P, _>(case, "`explain`", |it| P::explain(it).map(with_line_end))
    }

    fn edits(&self) -> Vec<Phase> {
        edits::<P>().0.iter().map(|edit| edit.phase).collect()
    }

    fn edit_len(&self, case: &Case, edit: EditId) -> usize {
        with_typed::<P, _>(case, "an edit", |it| (edits::<P>().0[edit].len)(it)).unwrap_or(0)
    }

    fn edited(&self, case: &Case, edit: EditId, range: Range<usize>) -> Option<Case> {
        let text = with_typed::<P, _>(case, "an edit", |typed| {
            let mut edited = typed.clone();
            (edits::<P>().0[edit].apply)(&mut edited, range);
            (edited != *typed).then(|| P::render(&edited))
        });
        self.read(text.ok()??.as_bytes(), Mode::Exact).ok()
    }
}

impl<P: Problem> CustomChecker for Typed<P> {
    fn title(&self) -> &str {
        "the checker"
    }

    fn check(&self, case: &Case, answer: &str, output: &str) -> Result<Assessment, Stop> {
        let objection =
            with_typed::<P, _>(case, "the judge", |it| P::JUDGE?(it, answer, output).err())?;
        Ok(objection.map_or(Assessment::Accepted, Assessment::Rejected))
    }
}

impl<P: Problem> TypedSolution<P> {
    /// The answer, or `None` if a solver with its own scanner rejects the input.
    fn answer(&self, task: Task<'_>) -> Result<Option<String>, Error> {
        let noun = if matches!(self.part, Part::Mistake(_)) { "mistake" } else { "solver" };
        let culprit = format_args!("{noun} `{}`", self.name);
        let from_case = |solve: &dyn Fn(&P::Case) -> String| match task.case {
            Some(case) => with_typed::<P, _>(case, culprit, |typed| Some(solve(typed))),
            None => {
                let typed = parse::<P>(task.input, Mode::Ordinary)?;
                guard(culprit, || Some(solve(&typed)))
            }
        };
        match self.part {
            Part::Reference => from_case(&P::reference),
            Part::Mistake(at) => from_case(&P::mistakes()[at].solve),
            Part::Optimized(at) => match &P::optimized()[at].method {
                Method::FromCase(solve) => from_case(solve),
                Method::FromBytes(solve) => guard(culprit, || solve(&decode(task.input).ok()?)),
            },
        }
    }
}

impl<P: Problem> Solution for TypedSolution<P> {
    fn name(&self) -> &str {
        self.name
    }

    fn about(&self) -> &str {
        self.about
    }

    fn is_program(&self) -> bool {
        false
    }

    fn run(&self, task: Task<'_>) -> Result<Run, Stop> {
        Ok(match self.answer(task) {
            Ok(Some(answer)) => {
                Run { output: with_line_end(answer).into_bytes(), ..Run::default() }
            }
            Ok(None) | Err(Error::Input(_)) => Run::ended(End::Rejected),
            Err(panic) => Run::ended(End::Crashed(Crash {
                kind: CrashKind::Panic,
                why: panic.to_string(),
                signature: String::new(),
            })),
        })
    }
}
