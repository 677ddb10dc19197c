//! A user's program that turns a described input, the draft, into the real one.
//!
//! A case's text is the real input. Its draft travels with it, and is what gets mutated and shrunk.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::files::tidied;
use super::solution::OUTSIDE_THE_STATEMENT;
use super::{Described, Helper};
use crate::input::{Mode, with_text};
use crate::problem::{
    AnyShape, Case, Choices, EditId, Error, Gen, InputFormat, InputSpace, Phase, Provenance, Reach,
    Stop, Structure,
};
use crate::program::Execution;

/// So many of the first drafts are transformed twice, and then one now and then.
const REPEATED_DRAFTS: u64 = 16;

pub(super) struct Transform {
    described: Arc<Described>,
    helper: Arc<Helper>,
    runs: AtomicU64,
}

struct RealInput {
    transform: Arc<Transform>,
    /// An input of the user's may have none.
    draft: Option<Case>,
}

impl Transform {
    pub(super) fn new(described: Arc<Described>, helper: Arc<Helper>) -> Arc<Self> {
        Arc::new(Self { described, helper, runs: AtomicU64::new(0) })
    }

    /// A shape of drafts, as one of real inputs.
    pub(super) fn shape(self: &Arc<Self>, shape: AnyShape) -> AnyShape {
        let (transform, draw_draft) = (Arc::clone(self), shape.draw);
        let draw = move |g: &mut Gen| draw_draft(g)?.map_or(Ok(None), |it| transform.apply(it));
        AnyShape { draw: Arc::new(draw), ..shape }
    }

    /// `None` for a draft that it rejects.
    fn apply(self: &Arc<Self>, draft: Case) -> Result<Option<Case>, Stop> {
        let (real, earlier) = (self.run(&draft)?, self.runs.fetch_add(1, Relaxed));
        if (earlier < REPEATED_DRAFTS || earlier.is_power_of_two()) && self.run(&draft)? != real {
            let why = "gives different inputs for one draft; seed any randomness from the draft";
            return Err(Stop::broken(&self.helper.title, why, "", draft.bytes()));
        }
        Ok(real.map(|text| self.case(text, Some(draft))))
    }

    /// Whatever breaks it here is met among the drawn cases too, or takes nothing from a finding.
    fn try_on(self: &Arc<Self>, draft: Option<Case>) -> Option<Case> {
        self.apply(draft?).ok()?
    }

    fn run(&self, draft: &Case) -> Result<Option<String>, Stop> {
        let helper = &self.helper;
        let is_usual = |run: &Execution| matches!(run.code(), Some(0 | OUTSIDE_THE_STATEMENT));
        let run = helper.run(helper.program.limits.time, &[], draft.bytes(), is_usual)?;
        let why = match (run.code(), str::from_utf8(&run.stdout)) {
            (Some(OUTSIDE_THE_STATEMENT), _) => return Ok(None),
            (Some(0), Ok(text)) if !text.trim().is_empty() => return Ok(Some(tidied(text))),
            (Some(0), Ok(_)) => "prints nothing; to reject a draft, exit with code 43",
            (Some(0), Err(_)) => "prints what is not UTF-8",
            _ => return Err(helper.failure(run, draft.bytes())),
        };
        Err(Stop::broken(&helper.title, why, &run.stderr, draft.bytes()))
    }

    fn case(self: &Arc<Self>, text: String, draft: Option<Case>) -> Case {
        Case::new(text, Provenance::Stated, RealInput { transform: Arc::clone(self), draft })
    }
}

/// Nothing says what a real input looks like, so any text is one.
impl InputFormat for Arc<Transform> {
    fn read(&self, input: &[u8], mode: Mode) -> Result<Case, Error> {
        let text = with_text(input, mode, |text| Ok(tidied(text)))?;
        let draft = self.described.read(input, mode).ok();
        let is_unchanged = |real: &Case| real.text() == real.draft().text();
        Ok(self.try_on(draft).filter(is_unchanged).unwrap_or_else(|| self.case(text, None)))
    }

    fn read_with_draft(&self, input: String, draft: &str) -> Result<Case, Error> {
        Ok(self.case(input, Some(self.described.read(draft.as_bytes(), Mode::Exact)?)))
    }

    fn validate(&self, input: &[u8]) -> Result<(), Error> {
        Ok(with_text(input, Mode::Exact, |_| Ok(()))?)
    }
}

impl InputSpace for Arc<Transform> {
    /// All the drafts need not give all the inputs.
    fn all_inputs(&self, _: usize) -> Option<Vec<String>> {
        None
    }

    fn mutated(&self, draft: &str, g: &mut Gen) -> Option<Case> {
        self.try_on(self.described.mutated(draft, g))
    }

    fn worst_case(&self, choices: &mut Choices, percent: u8, g: &mut Gen) -> Option<Case> {
        self.try_on(self.described.worst_case(choices, percent, g))
    }
}

impl Structure for RealInput {
    fn draft(&self) -> Option<&Case> {
        self.draft.as_ref()
    }

    /// The rules of `reach` are about drafts.
    fn reach(&self, case: &Case) -> Result<Reach, Error> {
        Ok(self.transform.described.reach_of(case.draft()))
    }

    fn categories(&self) -> Vec<u8> {
        self.draft.as_ref().map(|it| it.structure().categories()).unwrap_or_default()
    }

    fn edits(&self) -> Vec<Phase> {
        self.draft.as_ref().map(|it| it.structure().edits()).unwrap_or_default()
    }

    fn edit_len(&self, _: &Case, edit: EditId) -> usize {
        self.draft.as_ref().map_or(0, |draft| draft.structure().edit_len(draft, edit))
    }

    fn edited(&self, _: &Case, edit: EditId, range: Range<usize>) -> Option<Case> {
        let draft = self.draft.as_ref()?;
        self.transform.try_on(draft.structure().edited(draft, edit, range))
    }
}
