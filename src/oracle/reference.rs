//! Asking a reference that may be slow: whether to, how long to wait, and what its failure means.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::reach::{GENEROUS, LearnedReach, is_tiny};
use super::{Answer, Disagreement, Reply};
use crate::lock::lock;
use crate::problem::{Case, End, Reach, Solution, Start, Stop, Task};

/// How much the asker needs an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    /// The reference is asked only where it is likely to answer.
    Optional,
    Required,
    /// It is asked only for its word on whether the input is valid.
    Validity,
    /// The user gave the input, so the reference gets all its time, and must not crash.
    UsersInput,
}

pub(super) struct Reference {
    pub(super) solution: Arc<dyn Solution>,
    reach: Mutex<LearnedReach>,
    has_rejected: AtomicBool,
}

impl Reference {
    pub(super) fn new(solution: Arc<dyn Solution>) -> Self {
        Self { solution, reach: Mutex::new(LearnedReach::new()), has_rejected: false.into() }
    }

    pub(super) fn title(&self) -> String {
        format!("the reference `{}`", self.solution.name())
    }

    pub(super) fn has_answered(&self) -> bool {
        lock(&self.reach).has_answered()
    }

    /// It has said of some input that it is outside the statement.
    pub(super) fn has_rejected(&self) -> bool {
        self.has_rejected.load(Relaxed)
    }

    pub(super) fn ask(&self, case: &Case, task: Task<'_>, need: Need) -> Result<Reply, Stop> {
        match case.reach()? {
            // Where the reference also says what is valid, what it may not see is not known to be.
            Reach::Beyond if self.has_rejected() => Ok(Reply::Invalid),
            Reach::Beyond => Ok(Reply::NoAnswer),
            Reach::Unknown => self.try_asking(case, task, need),
            Reach::Within => {
                let run = self.solution.run(task)?;
                Ok(match run.end.complaint() {
                    Some(why) => {
                        Reply::Disagreement(Disagreement::new(&*self.solution, why, None, run))
                    }
                    None => Reply::Answer(Answer::of(&self.solution, &run)),
                })
            }
        }
    }

    fn try_asking(&self, case: &Case, task: Task<'_>, need: Need) -> Result<Reply, Stop> {
        let (scale, bytes) = (case.scale(), case.bytes().len());
        let timeout = match lock(&self.reach) {
            _ if need == Need::UsersInput => GENEROUS,
            reach if is_tiny(scale) && !reach.has_answered() => GENEROUS,
            reach if need == Need::Validity && !self.has_rejected() => reach.reading_time(bytes),
            reach if need != Need::Optional => reach.timeout(bytes) * 2,
            mut reach => match reach.is_worth_trying(scale) {
                true => reach.timeout(bytes),
                false => return Ok(Reply::NoAnswer),
            },
        };
        let task = Task { timeout: Some(timeout), ..task };
        let mut run = self.solution.run(task)?;
        if run.was_quick && matches!(run.end, End::Crashed(_)) {
            run = self.solution.run(Task { start: Start::Plain, ..task })?;
        }
        let mut reach = lock(&self.reach);
        let is_broken = match run.end {
            End::Answered => {
                reach.note_answer(scale, run.time);
                return Ok(Reply::Answer(Answer::of(&self.solution, &run)));
            }
            End::Rejected => {
                self.has_rejected.store(true, Relaxed);
                return Ok(Reply::Invalid);
            }
            _ if run.end.is_time_out() => {
                is_tiny(scale) && !reach.has_answered() && timeout == GENEROUS
            }
            _ => is_tiny(scale) || need == Need::UsersInput,
        };
        if is_broken {
            return Err(Stop::failed(&self.title(), &run, case.bytes()));
        }
        reach.note_failure(scale, run.time);
        Ok(Reply::NoAnswer)
    }
}
