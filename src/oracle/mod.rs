//! The right answer to a case, or why there is none.
//!
//! The oracle runs every twin that reaches a case, and holds each against the first. An example's
//! known answer checks them, and stands in where none of them answers.

mod cache;
mod reach;
mod reference;
mod reply;

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use cache::Cache;
pub(crate) use reference::Need;
use reference::Reference;
pub(crate) use reply::{Answer, Disagreement, Reply};

use crate::problem::{
    AnyExample, AnyProblem, Assessment, Case, Error, Fingerprint, Reach, Run, Solution, Start,
    Stop, Task,
};
use crate::spool::Spool;

/// An example that is longer than this is asked of the reference like any other large case.
const LONG_EXAMPLE_BYTES: usize = 2_000;

pub(crate) struct Oracle<'a> {
    pub(crate) problem: &'a AnyProblem,
    reference: Option<Reference>,
    examples: HashMap<Fingerprint, &'a AnyExample>,
    cache: Cache,
    beyond_reach: AtomicUsize,
}

impl<'a> Oracle<'a> {
    pub(crate) fn new(problem: &'a AnyProblem) -> Self {
        Self {
            problem,
            reference: problem.reference.clone().map(Reference::new),
            examples: problem
                .examples
                .iter()
                .rev()
                .map(|it| (Fingerprint::of(&it.input), it))
                .collect(),
            cache: Cache::default(),
            beyond_reach: AtomicUsize::new(0),
        }
    }

    /// Keeps every reply from now on, for several programs to meet.
    pub(crate) fn keep_all_replies(&mut self) -> Result<(), Stop> {
        self.cache.spool = Some(Spool::new()?);
        Ok(())
    }

    /// How often the reference has given no answer.
    pub(crate) fn beyond_reach(&self) -> usize {
        self.beyond_reach.load(Relaxed)
    }

    /// Whether the reference has shown that it has a say in what is valid.
    pub(crate) fn has_rejected(&self) -> bool {
        self.reference.as_ref().is_some_and(Reference::has_rejected)
    }

    pub(crate) fn disable_quick_starts(&self) {
        self.cache.forget_quick_answers();
        self.problem.twins().for_each(|twin| twin.disable_quick_start());
    }

    /// The twins' word on a case that the validators accept.
    pub(crate) fn ask(&self, case: &Case, need: Need, start: Start) -> Result<Reply, Stop> {
        match self.cache.get(case.fingerprint())? {
            Some(Reply::Answer(answer)) if answer.was_quick && start == Start::Plain => {}
            Some(Reply::NoAnswer) if need != Need::Optional => {}
            Some(known) => return Ok(known),
            None => {}
        }
        let reply = match self.examples.get(&case.fingerprint()) {
            Some(example) => self.ask_of_example(case, example.answer.as_deref())?,
            None => match self.run_twins(case, Task::new(case, start), need) {
                // A guess that breaks the reference most likely breaks a rule that was not learned.
                Err(Stop::Broken(_)) if !self.problem.is_certain(case) => Reply::Invalid,
                reply => reply?,
            },
        };
        self.cache.put(case.fingerprint(), &reply)?;
        Ok(reply)
    }

    fn ask_of_example(&self, case: &Case, known: Option<&str>) -> Result<Reply, Stop> {
        let need =
            if case.bytes().len() > LONG_EXAMPLE_BYTES { Need::Optional } else { Need::UsersInput };
        let (answer, known) =
            match (self.run_twins(case, Task::new(case, Start::Plain), need)?, known) {
                (Reply::Invalid, _) if case.reach()? != Reach::Beyond => {
                    return Err(invalid_input_error(case));
                }
                (Reply::NoAnswer | Reply::Invalid, known) => {
                    return Ok(
                        known.map_or(Reply::NoAnswer, |text| Reply::Answer(Answer::known(text)))
                    );
                }
                (Reply::Answer(answer), Some(known)) => (answer, known),
                (reply, _) => return Ok(reply),
            };
        let checker = &self.problem.checker;
        if let Assessment::Rejected(why) = checker.assess(case, known, answer.text.as_bytes())? {
            let why = format!("does not give its answer: {why}");
            return Err(match answer.author {
                Some(author) => Stop::broken(
                    &format!("the reference `{}`", author.name()),
                    &why,
                    "",
                    case.bytes(),
                ),
                None => Error::Fault(format!("the reference {why}")).into(),
            });
        }
        // For a checker, a known answer may be only a hint, and no right output itself.
        let is_output = answer.author.is_some() && checker.comparison().is_some();
        Ok(Reply::Answer(Answer::known(if is_output { known } else { &answer.text })))
    }

    /// Like `ask`, with no cache and no examples. The task's input may be any spelling of the case.
    pub(crate) fn run_twins(&self, case: &Case, task: Task<'_>, need: Need) -> Result<Reply, Stop> {
        let mut answer =
            match self.reference.as_ref().map(|it| it.ask(case, task, need)).transpose()? {
                Some(Reply::Answer(answer)) => Some(answer),
                Some(Reply::NoAnswer) | None => {
                    self.beyond_reach.fetch_add(1, Relaxed);
                    None
                }
                Some(other) => return Ok(other),
            };
        for solver in &self.problem.optimized {
            let run = solver.run(task)?;
            let Some(why) = self.difference(case, answer.as_ref(), &**solver, &run)? else {
                answer = answer.or_else(|| Some(Answer::of(solver, &run)));
                continue;
            };
            if task.start == Start::Quick
                && (run.was_quick || answer.as_ref().is_some_and(|it| it.was_quick))
            {
                return self.run_twins(case, Task { start: Start::Plain, ..task }, need);
            }
            return Ok(Reply::Disagreement(Disagreement::new(
                &**solver,
                why,
                answer.as_ref(),
                run,
            )));
        }
        Ok(answer.map_or(Reply::NoAnswer, Reply::Answer))
    }

    /// How a twin's run parts from the answer so far, if it does.
    fn difference(
        &self,
        case: &Case,
        answer: Option<&Answer>,
        solver: &dyn Solution,
        run: &Run,
    ) -> Result<Option<String>, Stop> {
        let (checker, complaint) = (&self.problem.checker, run.end.complaint());
        let Some(answer) =
            answer.filter(|it| complaint.is_none() && it.text.as_bytes() != run.output)
        else {
            return Ok(complaint);
        };
        Ok(match checker.assess(case, &answer.text, &run.output)? {
            Assessment::Rejected(why) => Some(why),
            // Twins in this process must agree to the byte, unless there are several right answers.
            Assessment::Accepted => (!solver.is_program() && checker.comparison().is_some())
                .then(|| "only the white space differs".to_owned()),
        })
    }

    /// Twins that disagree, where work needs their answer. In this process, that is a fault of ours.
    pub(crate) fn disagreement_error(&self, case: &Case, cause: &Disagreement) -> Stop {
        let stop = Stop::broken(&cause.to_string(), "", &cause.run.stderr, case.bytes());
        if self.problem.twins_are_programs() { stop } else { Error::from(stop).into() }
    }

    /// Why a search that met so many valid cases has shown nothing, if that is so.
    pub(crate) fn require_judged_case(&self, valid: usize) -> Result<(), Stop> {
        let rejecter =
            if self.has_rejected() { "the reference (by exit code 43)" } else { "the validator" };
        let why = match &self.reference {
            _ if valid == 0 => format!(
                "no case was valid: {rejecter} turned every one away; a `generator` can supply some"
            ),
            Some(reference) if reference.solution.is_program() && !reference.has_answered() => {
                format!(
                    "{} answered no case: it crashed, ran out of time, or was kept from them all by `reach`",
                    reference.title()
                )
            }
            _ => return Ok(()),
        };
        Err(Stop::Broken(why))
    }
}

/// The reference rejects an input that the user gave as valid.
pub(crate) fn invalid_input_error(case: &Case) -> Stop {
    Stop::broken("the reference", "says that the input is outside the statement", "", case.bytes())
}
