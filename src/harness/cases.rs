//! A plan's cases with the twins' word on each.

use std::time::Duration;

use super::judge::judge;
use super::plan::{Origin, Plan};
#[cfg(feature = "cli")]
use super::shelf::Shelf;
use super::twins::{Answer, AnswerSource, Effort, Ruling, Twins};
use crate::input::Mode;
use crate::problem::{Attempt, End, Error, Handle, Instance, Maker, Reach, Stop, Task};

/// An example that is longer than this is asked of the reference like any other large case.
const LONG_EXAMPLE_BYTES: usize = 2_000;

/// Every program that is given these meets the same cases.
pub(crate) struct Cases {
    pub(crate) twins: Twins,
    pub(crate) plan: Plan,
    /// Where cases are kept for the next program, if there is one.
    #[cfg(feature = "cli")]
    pub(super) shelf: Option<Shelf>,
}

/// A valid case, and its answer if any solver reaches it.
pub(crate) struct Trial {
    pub(crate) instance: Instance,
    pub(crate) answer: Option<Answer>,
    /// The time that an earlier program spent on making it.
    pub(crate) saved: Duration,
}

impl Cases {
    pub(crate) fn new(problem: Handle, plan: Plan) -> Self {
        Self {
            twins: Twins::of(problem),
            plan,
            #[cfg(feature = "cli")]
            shelf: None,
        }
    }

    pub(crate) fn problem(&self) -> Handle {
        self.twins.problem
    }

    pub(crate) fn maker(&self, origin: Origin) -> Maker {
        let Origin::Generated(recipe) = origin else { return Maker::Rules };
        let shapes = self.problem().generators().shapes();
        shapes.iter().find(|shape| shape.name == recipe.shape).map_or(Maker::Rules, |it| it.maker)
    }

    /// The case from an origin and the twins' ruling, or `None` if no valid one was drawn.
    pub(super) fn ruled(&self, origin: Origin) -> Result<Option<(Instance, Ruling)>, Stop> {
        match origin {
            Origin::Generated(recipe) => {
                let Some(instance) = self.problem().make(recipe, &[])? else { return Ok(None) };
                match self.twins.rule(&instance.case, instance.task(), Effort::Usual) {
                    // What the reference cannot take most likely breaks a rule that was not learned.
                    Err(Stop::Broken(_)) if self.maker(origin) == Maker::Guesswork => Ok(None),
                    ruling => Ok(Some((instance, ruling?))),
                }
            }
            Origin::Example(position, _) => {
                self.example(position).map(Some).map_err(|stop| match stop {
                    Stop::Failed(cause) => Error::Fault(format!(
                        "{origin} of `{}` is wrong: {cause}",
                        self.problem().id()
                    ))
                    .into(),
                    Stop::Broken(why) => Stop::Broken(format!("in {origin}, {why}")),
                    Stop::Interrupted | Stop::NotStarted(_) => stop,
                })
            }
        }
    }

    fn example(&self, position: usize) -> Result<(Instance, Ruling), Stop> {
        let problem = self.problem();
        let example = problem.generators().examples()[position];
        let case = problem.format().parse(example.input.as_bytes(), Mode::Exact)?;
        let instance = Instance { case, input: example.input.to_owned() };
        let task = Task { is_plain: true, ..instance.task() };
        if let Some(why) = problem.format().objection(task.input)? {
            return Err(Stop::broken("the input", &format!("is not valid: {why}"), "", task.input));
        }
        let effort =
            if example.input.len() > LONG_EXAMPLE_BYTES { Effort::Usual } else { Effort::Example };
        let ruling = match (self.twins.rule(&instance.case, task, effort)?, example.answer) {
            (Ruling::Outside, _) if instance.case.is_within_reach(task.input)? != Reach::Beyond => {
                return Err(Stop::broken(
                    "the reference",
                    "says that the input is outside the statement",
                    "",
                    task.input,
                ));
            }
            (Ruling::Unanswered | Ruling::Outside, text) => {
                text.map_or(Ruling::Unanswered, |it| Ruling::Answer(Answer::known(it)))
            }
            (Ruling::Answer(answer), Some(text)) => {
                let attempt =
                    Attempt { output: answer.text.clone().into(), ..Attempt::ended(End::Answered) };
                if let Some(failure) = judge(problem, task, Some(text), &attempt)?.failure() {
                    let why = format!("does not give its answer: {}", failure.why);
                    return Err(match answer.source {
                        AnswerSource::Program(name) => {
                            Stop::broken(&format!("the reference `{name}`"), &why, "", task.input)
                        }
                        AnswerSource::Trusted => {
                            Error::Fault(format!("the reference {why}")).into()
                        }
                    });
                }
                // For a checker, a known answer may be only a hint and no answer of its own.
                let is_exact =
                    self.twins.has_programs() && problem.checker().comparison().is_some();
                Ruling::Answer(if is_exact {
                    Answer::known(text)
                } else {
                    Answer { source: AnswerSource::Trusted, ..answer }
                })
            }
            (ruling, _) => ruling,
        };
        Ok((instance, ruling))
    }

    /// The valid case from an origin, for work that needs the twins to agree.
    pub(super) fn trial(&self, origin: Origin) -> Result<Option<Trial>, Stop> {
        let Some((instance, ruling)) = self.ruled(origin)? else { return Ok(None) };
        let answer = match ruling {
            Ruling::Answer(answer) => Some(answer),
            Ruling::Unanswered => None,
            Ruling::Outside => return Ok(None),
            Ruling::Disagreement(cause) => {
                return Err(self.twins_part(
                    &format!("in {origin}, {cause}"),
                    &cause.failure.stderr,
                    &instance,
                ));
            }
        };
        Ok(Some(Trial { instance, answer, saved: Duration::ZERO }))
    }

    /// The trouble of twins that disagree, which is a fault of ours where they are in this process.
    pub(super) fn twins_part(&self, why: &str, stderr: &str, instance: &Instance) -> Stop {
        let stop = Stop::broken(why, "", stderr, instance.input.as_bytes());
        if self.twins.has_programs() { stop } else { Error::from(stop).into() }
    }

    /// The plan's case of this number, made at most once where cases are kept.
    #[cfg(feature = "cli")]
    pub(super) fn get(&self, index: usize) -> Result<Option<Trial>, Stop> {
        let make = || self.trial(self.plan.origin(index));
        match &self.shelf {
            Some(shelf) => shelf.get_or_make(index, self.problem(), make),
            None => make(),
        }
    }

    /// Keeps each case from now on, for several programs to meet.
    #[cfg(feature = "cli")]
    pub(crate) fn kept(self) -> Result<Self, Stop> {
        Ok(Self { shelf: Some(Shelf::new()?), ..self })
    }

    /// Why a search that found nothing has shown nothing, if that is so.
    pub(super) fn want_of_a_test(&self, valid: usize) -> Result<(), Stop> {
        if valid == 0 {
            let judge = if self.twins.has_rejected() {
                "the reference (by exit code 43)"
            } else {
                "the validator"
            };
            return Err(Stop::Broken(format!(
                "no case was valid: {judge} turned every one away; a `generator` can supply some"
            )));
        }
        match self.twins.silent_reference() {
            Some(name) => Err(Stop::Broken(format!(
                "the reference `{name}` answered no case: it crashed, ran out of time, or was kept from them all by `reach`"
            ))),
            None => Ok(()),
        }
    }
}
