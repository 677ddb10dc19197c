//! A plan's cases, with the oracle that answers them. Every program that is given these meets the same.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::Turn;
use super::corpus::{Corpus, horizon};
use super::plan::{Origin, Plan};
use crate::input::Mode;
use crate::lock::lock;
use crate::oracle::{Answer, Need, Oracle};
use crate::problem::{AnyProblem, Case, Error, Gen, Provenance, Start, Stop};
use crate::spool::{Span, Spool};

/// So many of the first cases stay in memory as they are, if they have at most so many bytes.
const CASES_IN_MEMORY: usize = 5_000;
const BYTES_IN_MEMORY: usize = 1 << 10;

pub(crate) struct Cases<'a> {
    pub(crate) oracle: Oracle<'a>,
    pub(crate) plan: Plan,
    corpus: Corpus,
    /// With a spool, each case is kept for the next program, with what it and its answer cost.
    spool: Option<Spool>,
    kept: Mutex<HashMap<usize, (StoredCase, Duration)>>,
}

#[derive(Clone)]
enum StoredCase {
    InMemory(Option<Case>),
    /// It has passed the validators.
    Spooled {
        input: Span,
        draft: Option<Span>,
        provenance: Provenance,
    },
}

impl<'a> Cases<'a> {
    pub(crate) fn new(problem: &'a AnyProblem, plan: Plan) -> Self {
        Self {
            oracle: Oracle::new(problem),
            plan,
            corpus: Corpus::default(),
            spool: None,
            kept: Mutex::default(),
        }
    }

    /// Keeps each case and answer from now on, for several programs to meet.
    pub(crate) fn shared(mut self) -> Result<Self, Stop> {
        self.oracle.keep_all_replies()?;
        Ok(Self { spool: Some(Spool::new()?), ..self })
    }

    pub(crate) fn problem(&self) -> &'a AnyProblem {
        self.oracle.problem
    }

    /// The case from an origin, with no help from the corpus, unless the validators accept none.
    pub(crate) fn make(&self, origin: Origin) -> Result<Option<Case>, Stop> {
        let problem = self.problem();
        let example = |position: usize| {
            let case = problem
                .format
                .read(problem.examples[position].input.read()?.as_bytes(), Mode::Exact)?;
            match problem.objection(&case)? {
                Some(why) => Err(Stop::broken(
                    "the input",
                    &format!("is not valid: {why}"),
                    "",
                    case.bytes(),
                )),
                None => Ok(Some(case)),
            }
        };
        match origin {
            Origin::Generated(recipe) | Origin::Mutated(recipe) => problem.draw(recipe, &[]),
            Origin::Listed(position) => {
                let input = &self.plan.listing().unwrap_or_default()[position];
                let case = problem.format.read(input.as_bytes(), Mode::Exact)?;
                Ok(problem.objection(&case)?.is_none().then_some(case))
            }
            Origin::Example(position) => {
                example(position).map_err(|stop| self.locate(origin, stop))
            }
        }
    }

    fn make_at(&self, index: usize) -> Result<Option<Case>, Stop> {
        let (problem, origin) = (self.problem(), self.plan.origin(index));
        if let (Origin::Mutated(recipe), Some(space)) = (origin, &problem.space) {
            let mut g = Gen::new(recipe.size, recipe.seed, &[]);
            let parent = self.corpus.pick(index, &mut g);
            if let Some(case) = parent.and_then(|input| space.mutated(&input, &mut g))
                && problem.objection(&case)?.is_none()
            {
                return Ok(Some(case));
            }
        }
        self.make(origin)
    }

    /// Waits for the cases that this turn's is made from. False if it is no longer needed.
    pub(crate) fn is_ready_for(&self, turn: &Turn<'_>) -> bool {
        if matches!(self.plan.origin(turn.index), Origin::Mutated(_)) {
            turn.wait_for_small_cases_before(horizon(turn.index));
        }
        (turn.is_needed)()
    }

    /// Tells the corpus of a case that has had its turn. A repeat needs no answer.
    pub(crate) fn learn(&self, index: usize, case: &Case, answer: Option<&Answer>) {
        if self.problem().space.is_some() {
            let index = self.plan.origin(index).joins_corpus().then_some(index);
            self.corpus.add(index, case, answer.map(|it| &*it.text));
        }
    }

    /// The plan's case of this number, and the time that an earlier program spent on making it.
    pub(crate) fn get(&self, index: usize) -> Result<(Option<Case>, Duration), Stop> {
        let Some(spool) = &self.spool else { return Ok((self.make_at(index)?, Duration::ZERO)) };
        let known = lock(&self.kept).get(&index).cloned();
        match known {
            Some((StoredCase::InMemory(case), cost)) => return Ok((case, cost)),
            Some((StoredCase::Spooled { input, draft, provenance }, cost)) => {
                let (format, input) = (&self.problem().format, spool.get(input)?);
                let case = match draft {
                    Some(draft) => format.read_with_draft(input, &spool.get(draft)?)?,
                    None => format.read(input.as_bytes(), Mode::Exact)?,
                };
                return Ok((Some(case.into_validated(provenance)), cost));
            }
            None => {}
        }
        let (start, case) = (Instant::now(), self.make_at(index)?);
        // Whatever goes wrong is met again when the case is judged.
        _ = case.as_ref().map(|case| self.oracle.ask(case, Need::Optional, Start::Quick));
        let kept = match &case {
            Some(case)
                if index >= CASES_IN_MEMORY
                    || case.bytes().len().max(case.draft().bytes().len()) > BYTES_IN_MEMORY =>
            {
                let (input, provenance) = (spool.put(case.text())?, case.provenance());
                match case.structure().draft().map(|it| spool.put(it.text())).transpose()? {
                    Some(None) => None,
                    draft => input.map(|input| StoredCase::Spooled {
                        input,
                        draft: draft.flatten(),
                        provenance,
                    }),
                }
            }
            _ => Some(StoredCase::InMemory(case.clone())),
        };
        lock(&self.kept).extend(kept.map(|kept| (index, (kept, start.elapsed()))));
        Ok((case, Duration::ZERO))
    }

    /// An error about a case, with where that case is from.
    pub(crate) fn locate(&self, origin: Origin, stop: Stop) -> Stop {
        let (problem, place) = (self.problem(), origin.describe(self.problem()));
        match (stop, origin) {
            (Stop::Failed(cause), Origin::Example(_)) => {
                Error::Fault(format!("{place} of `{}` is wrong: {cause}", problem.id)).into()
            }
            (Stop::Failed(cause), _) => Error::Fault(format!("in {place}, {cause}")).into(),
            (Stop::Broken(why), Origin::Example(_)) => Stop::Broken(format!("in {place}, {why}")),
            (stop, _) => stop,
        }
    }
}
