//! Asking a reference that may be slow: whether to, how long to wait, and what its failure means.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::reach::{LearnedReach, is_tiny};
use super::{Answer, Disagreement, NoAnswer, Reply};
use crate::lock::lock;
use crate::problem::{Case, CrashKind, End, Fingerprint, Reach, Solution, Start, Stop, Task};

/// A reference that has not kept up with a slow program so often is taken for a brute force.
const MOST_LONG_TIME_OUTS: usize = 2;

/// How much the asker needs an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    /// The reference is asked only where it is likely to answer.
    Optional,
    /// The program took this long itself, so the reference may be slow here and yet no brute force.
    AsSlowAs(Duration),
    Required,
    /// It is asked only for its word on whether the input is valid.
    Validity,
    /// The user gave the input, so the reference gets all its time, and must not crash.
    UsersInput,
}

pub(super) struct Reference {
    pub(super) solution: Arc<dyn Solution>,
    reach: Mutex<LearnedReach>,
    /// Why it last gave no answer, which is taken to hold for the cases that it is then spared.
    last_failure: Mutex<NoAnswer>,
    /// How long it ran on each input that it gave no answer to.
    waited: Mutex<HashMap<Fingerprint, Duration>>,
    /// How often the time that `Need::AsSlowAs` gives has not been enough.
    long_time_outs: AtomicUsize,
    has_rejected: AtomicBool,
}

impl Reference {
    pub(super) fn new(solution: Arc<dyn Solution>) -> Self {
        let (reach, last_failure) = (LearnedReach::new().into(), NoAnswer::TooSlow.into());
        Self {
            solution,
            reach,
            last_failure,
            waited: Mutex::default(),
            long_time_outs: 0.into(),
            has_rejected: false.into(),
        }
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
            Reach::Beyond => Ok(Reply::NoAnswer(NoAnswer::OutsideReach)),
            reach @ (Reach::Stated | Reach::Unknown) => match self.timeout(case, reach, need) {
                Some(timeout) => {
                    self.try_asking(case, Task { timeout: Some(timeout), ..task }, need)
                }
                None => Ok(Reply::NoAnswer(self.last_failure())),
            },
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

    /// How long to wait for it, unless it is not worth asking.
    fn timeout(&self, case: &Case, reach: Reach, need: Need) -> Option<Duration> {
        let (scale, bytes) = (case.scale(), case.bytes().len());
        let waited = lock(&self.waited).get(&case.fingerprint()).copied();
        let if_longer = |time: Duration| (waited < Some(time)).then_some(time);
        let mut learned = lock(&self.reach);
        Some(match need {
            Need::Optional if !learned.is_worth_trying(scale) => return None,
            Need::AsSlowAs(_) if self.long_time_outs.load(Relaxed) >= MOST_LONG_TIME_OUTS => {
                return None;
            }
            Need::AsSlowAs(time) => if_longer(learned.timeout(0) + 2 * time)?,
            Need::Validity if !self.has_rejected() => if_longer(learned.reading_time(bytes))?,
            _ if need == Need::UsersInput || reach == Reach::Stated => self.solution.time_limit(),
            Need::Optional => learned.timeout(bytes),
            _ => learned.timeout(bytes) * 2,
        })
    }

    fn try_asking(&self, case: &Case, task: Task<'_>, need: Need) -> Result<Reply, Stop> {
        let mut run = self.solution.run(task)?;
        if run.was_quick && matches!(run.end, End::Crashed(_)) {
            run = self.solution.run(Task { start: Start::Plain, ..task })?;
        }
        let scale = case.scale();
        let must_not_crash = need == Need::UsersInput || (need != Need::Validity && is_tiny(scale));
        let cause = match &run.end {
            End::Answered => {
                lock(&self.reach).note_answer(scale, run.time);
                return Ok(Reply::Answer(Answer::of(&self.solution, &run)));
            }
            End::Rejected => {
                self.has_rejected.store(true, Relaxed);
                return Ok(Reply::Invalid);
            }
            // Any brute force may run out of time, stack or memory, but nothing else is a matter of size.
            End::Crashed(crash) if must_not_crash && crash.kind != CrashKind::Exhausted => {
                return Err(Stop::failed(&self.title(), &run, case.bytes()));
            }
            end if end.is_time_out() => NoAnswer::TooSlow,
            _ => NoAnswer::Fails(run.complaint()),
        };
        lock(&self.reach).note_failure(scale, case.bytes().len(), run.time);
        self.long_time_outs.fetch_add(matches!(need, Need::AsSlowAs(_)).into(), Relaxed);
        lock(&self.waited).insert(case.fingerprint(), run.time);
        lock(&self.last_failure).clone_from(&cause);
        Ok(Reply::NoAnswer(cause))
    }

    pub(super) fn last_failure(&self) -> NoAnswer {
        lock(&self.last_failure).clone()
    }
}
