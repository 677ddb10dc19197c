//! What the twins say of one case: the answer that they agree on, or why there is none.

use std::collections::HashMap;
use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::judge::{Failure, Verdict, judge};
use super::reach::{GENEROUS, LearnedReach, is_tiny};
use crate::lock::lock;
use crate::problem::{Attempt, Case, End, Error, Handle, Limit, Reach, Solution, Stop, Task};

/// Small cases come again and again, so a program's answers to so many of them are remembered.
const REMEMBERED_ANSWERS: usize = 20_000;
const REMEMBERED_BYTES: usize = 512;

pub(crate) struct Twins {
    pub(crate) problem: Handle,
    reference: Option<Arc<dyn Solution>>,
    optimized: Vec<Arc<dyn Solution>>,
    reach: Mutex<LearnedReach>,
    remembered: Mutex<HashMap<Vec<u8>, Answer>>,
    has_answered: AtomicBool,
    beyond_reach: AtomicUsize,
    /// The reference has said of some input that it is outside the statement.
    has_rejected: AtomicBool,
}

#[derive(Debug)]
pub(crate) enum Ruling {
    Answer(Answer),
    /// The case is beyond every solver's reach.
    Unanswered,
    /// The reference says that the case is outside the statement.
    Outside,
    Disagreement(Disagreement),
}

#[derive(Clone, Debug)]
pub(crate) struct Answer {
    pub(crate) text: String,
    pub(crate) source: AnswerSource,
    pub(crate) was_quick: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AnswerSource {
    /// Twins in this process, or an example's known answer.
    Trusted,
    /// A user's program of this name, which may be the one that is wrong.
    Program(&'static str),
}

/// How hard the reference is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effort {
    /// Only where it is likely to answer.
    Usual,
    Always,
    /// Always, but only for its word on whether the input is valid.
    Validity,
    /// Always and with time to spare, and a crash is trouble.
    Example,
}

impl Twins {
    pub(crate) fn of(problem: Handle) -> Self {
        let solutions = problem.solutions();
        let (remembered, has_answered, beyond_reach, has_rejected) = Default::default();
        let (reference, optimized, reach) =
            (solutions.reference(), solutions.optimized(), Mutex::new(LearnedReach::new()));
        Self {
            problem,
            reference,
            optimized,
            reach,
            remembered,
            has_answered,
            beyond_reach,
            has_rejected,
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.reference.iter().chain(&self.optimized).count()
    }

    /// Whether they are someone's programs, rather than solvers in this process.
    pub(crate) fn has_programs(&self) -> bool {
        self.reference.iter().chain(&self.optimized).any(|solver| solver.time_limit().is_some())
    }

    /// The reference's name, if it is a program that has yet to answer any case.
    pub(crate) fn silent_reference(&self) -> Option<&'static str> {
        let is_silent = self.has_programs() && !self.has_answered.load(Relaxed);
        self.reference.as_ref().filter(|_| is_silent).map(|reference| reference.name())
    }

    /// How many cases the reference has not answered.
    pub(crate) fn beyond_reach(&self) -> usize {
        self.beyond_reach.load(Relaxed)
    }

    pub(crate) fn has_rejected(&self) -> bool {
        self.has_rejected.load(Relaxed)
    }

    pub(crate) fn give_up_quick_ways(&self) -> bool {
        lock(&self.remembered).retain(|_, answer| !answer.was_quick);
        self.reference.iter().chain(&self.optimized).filter(|it| it.give_up_quick_way()).count() > 0
    }

    /// Runs every solver that reaches the case, and holds each against the first.
    pub(crate) fn rule(&self, case: &Case, task: Task<'_>, effort: Effort) -> Result<Ruling, Stop> {
        if let Some(known) =
            lock(&self.remembered).get(task.input).filter(|it| !(it.was_quick && task.is_plain))
        {
            return Ok(Ruling::Answer(known.clone()));
        }
        let mut answer = match self.ask_reference(case, task, effort)? {
            Ruling::Answer(answer) => Some(answer),
            Ruling::Unanswered => {
                self.beyond_reach.fetch_add(1, Relaxed);
                None
            }
            other => return Ok(other),
        };
        for solver in &self.optimized {
            let attempt = solver.attempt(task)?;
            if let Some(failure) = self.hold_against(task, answer.as_ref(), &attempt)? {
                let is_doubtful =
                    !task.is_plain && (attempt.was_quick || answer.is_some_and(|it| it.was_quick));
                if is_doubtful {
                    return self.rule(case, Task { is_plain: true, ..task }, effort);
                }
                return Ok(Ruling::Disagreement(Disagreement::new(&**solver, failure)));
            }
            answer = answer.or_else(|| Some(Answer::new(&**solver, attempt)));
        }
        let Some(answer) = answer else { return Ok(Ruling::Unanswered) };
        let mut remembered = lock(&self.remembered);
        if answer.source != AnswerSource::Trusted
            && task.input.len() + answer.text.len() <= REMEMBERED_BYTES
            && remembered.len() < REMEMBERED_ANSWERS
        {
            remembered.insert(task.input.to_vec(), answer.clone());
        }
        Ok(Ruling::Answer(answer))
    }

    fn ask_reference(&self, case: &Case, task: Task<'_>, effort: Effort) -> Result<Ruling, Stop> {
        let Some(reference) = self.reference.as_deref() else { return Ok(Ruling::Unanswered) };
        let reach = case.is_within_reach(task.input)?;
        let attempt = match reach {
            // Where the reference also says what is valid, what it may not see is not known to be.
            Reach::Beyond if self.has_rejected() => return Ok(Ruling::Outside),
            Reach::Beyond => return Ok(Ruling::Unanswered),
            Reach::Within => reference.attempt(task)?,
            Reach::Unknown => match self.try_reference(reference, case, task, effort)? {
                Some(attempt) => attempt,
                None => return Ok(Ruling::Unanswered),
            },
        };
        if reach == Reach::Unknown && attempt.end == End::Rejected {
            self.has_rejected.store(true, Relaxed);
            return Ok(Ruling::Outside);
        }
        if let Verdict::Fail(failure) = judge(self.problem, task, None, &attempt)? {
            return Ok(Ruling::Disagreement(Disagreement::new(reference, failure)));
        }
        self.has_answered.store(true, Relaxed);
        Ok(Ruling::Answer(Answer::new(reference, attempt)))
    }

    /// The attempt of a reference that may be slow, or `None` where the case is beyond it.
    fn try_reference(
        &self,
        reference: &dyn Solution,
        case: &Case,
        task: Task<'_>,
        effort: Effort,
    ) -> Result<Option<Attempt>, Stop> {
        let scale = case.scale(task.input);
        let patience = match lock(&self.reach) {
            _ if effort == Effort::Example => GENEROUS,
            reach if is_tiny(scale) && !reach.has_answered() => GENEROUS,
            reach if effort == Effort::Validity && !self.has_rejected() => {
                reach.reading_time(task.input.len())
            }
            reach if effort != Effort::Usual => reach.patience(task.input.len()) * 2,
            mut reach => match reach.is_worth_trying(scale) {
                true => reach.patience(task.input.len()),
                false => return Ok(None),
            },
        };
        let attempt = reference.attempt(Task { patience: Some(patience), ..task })?;
        let mut reach = lock(&self.reach);
        let is_broken = match attempt.end {
            End::Answered => {
                reach.note_answer(scale, attempt.time);
                return Ok(Some(attempt));
            }
            End::Rejected => return Ok(Some(attempt)),
            End::Over(Limit::Time(_)) => {
                is_tiny(scale) && !reach.has_answered() && patience == GENEROUS
            }
            _ => is_tiny(scale) || effort == Effort::Example,
        };
        if is_broken {
            let why = format!("fails: {}", attempt.end.complaint().unwrap_or_default());
            return Err(Stop::broken(
                &format!("the reference `{}`", reference.name()),
                &why,
                &attempt.stderr,
                task.input,
            ));
        }
        reach.note_failure(scale, attempt.time);
        Ok(None)
    }

    /// How a twin's attempt parts from the answer so far, if it does.
    fn hold_against(
        &self,
        task: Task<'_>,
        answer: Option<&Answer>,
        attempt: &Attempt,
    ) -> Result<Option<Box<Failure>>, Stop> {
        let expected = answer.map(|answer| answer.text.as_str());
        if attempt.end == End::Answered && expected.is_none_or(|it| it.as_bytes() == attempt.output)
        {
            return Ok(None);
        }
        let failure = judge(self.problem, task, expected, attempt)?.failure();
        Ok(failure.or_else(|| {
            let why = "only the white space differs".to_owned();
            self.problem
                .checker()
                .holds_twins_to_the_byte()
                .then(|| Failure::new(why, expected, attempt))
        }))
    }
}

impl Answer {
    /// An example's.
    pub(super) fn known(text: &str) -> Self {
        Self { text: text.to_owned(), source: AnswerSource::Trusted, was_quick: false }
    }

    fn new(solver: &dyn Solution, attempt: Attempt) -> Self {
        let source = solver
            .time_limit()
            .map_or(AnswerSource::Trusted, |_| AnswerSource::Program(solver.name()));
        Self { was_quick: attempt.was_quick, text: attempt.into_text(), source }
    }
}

/// How the first solver that parts from the reference does so.
#[derive(Clone, Debug)]
pub(crate) struct Disagreement {
    solver: &'static str,
    pub(crate) failure: Box<Failure>,
}

impl Disagreement {
    pub(super) fn new(solver: &dyn Solution, failure: Box<Failure>) -> Self {
        Self { solver: solver.name(), failure }
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.solver == other.solver && self.failure.ends_like(&other.failure.end)
    }
}

impl fmt::Display for Disagreement {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (solver, Failure { end, why, expected, .. }) = (self.solver, &*self.failure);
        match end {
            End::Answered if expected.is_some() => {
                write!(out, "solver `{solver}` disagrees with the reference: {why}")
            }
            End::Answered => {
                write!(out, "solver `{solver}` accepts an input that the reference rejects: {why}")
            }
            End::Rejected => {
                write!(out, "solver `{solver}` rejects an input that the reference accepts")
            }
            _ if self.failure.is_panic() => out.write_str(why),
            _ => write!(out, "solver `{solver}` fails: {why}"),
        }
    }
}

impl From<Disagreement> for Error {
    fn from(disagreement: Disagreement) -> Self {
        Self::Fault(disagreement.to_string())
    }
}
