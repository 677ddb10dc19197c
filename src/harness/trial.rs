//! From a case's origin to the case, and what the twins make of it.

use super::agree::{Agreement, answers};
use super::plan::Origin;
use crate::input::Mode;
use crate::problem::{Error, Handle, Instance, Stop};

pub(super) struct Trial {
    pub(super) instance: Instance,
    pub(super) agreement: Agreement,
}

impl Trial {
    pub(super) fn new(problem: Handle, origin: Origin) -> Result<Self, Stop> {
        match origin {
            Origin::Generated(recipe) => Self::of(problem, problem.make(recipe, &[])?),
            Origin::Example(position) => Self::example(problem, position).map_err(|cause| {
                Error::Fault(format!("{origin} of `{}` is wrong: {cause}", problem.id())).into()
            }),
        }
    }

    /// The case and its answer, for work that needs the twins to agree.
    pub(super) fn answered(problem: Handle, origin: Origin) -> Result<(Instance, String), Stop> {
        let Self { instance, agreement } = Self::new(problem, origin)?;
        Ok((instance, agreement.map_err(|cause| Error::Fault(format!("in {origin}, {cause}")))?))
    }

    fn of(problem: Handle, instance: Instance) -> Result<Self, Stop> {
        Ok(Self { agreement: answers(problem, instance.task())?, instance })
    }

    fn example(problem: Handle, position: usize) -> Result<Self, Stop> {
        let example = problem.generators().examples()[position];
        let case = problem.format().parse(example.input.as_bytes(), Mode::Exact)?;
        let trial = Self::of(problem, Instance { case, input: example.input.to_owned() })?;
        if let (Ok(answer), Some(known)) = (&trial.agreement, example.answer)
            && let Some(why) = problem.checker().objection(trial.instance.task(), known, answer)?
        {
            let fault = format!("the reference does not give its answer: {why}");
            return Err(Error::Fault(fault).into());
        }
        Ok(trial)
    }
}
