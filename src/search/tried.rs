//! The inputs that a search has tried, so that none is run twice.

use std::collections::HashMap;
use std::sync::{Condvar, Mutex, PoisonError};

use crate::lock::lock;
use crate::problem::{AnyProblem, Case, Fingerprint};

/// An input, and whether it is certain. A pass on a guess may have been only a helper's failure.
type Key = (Fingerprint, bool);

#[derive(Default)]
pub(super) struct Tried {
    /// Whether each input's trial is over.
    inputs: Mutex<HashMap<Key, bool>>,
    changed: Condvar,
}

/// The right to try an input. Unless it is settled, the input is tried again when it next comes.
pub(super) struct Claim<'a> {
    tried: &'a Tried,
    key: Key,
}

impl Tried {
    /// `None` for a repeat. It waits for a job that has the same input, so that a failure is met at
    /// the input's first place in the plan, however the jobs ran.
    pub(super) fn claim(&self, problem: &AnyProblem, case: &Case) -> Option<Claim<'_>> {
        let key = (case.fingerprint(), problem.is_certain(case));
        let mut inputs = (self.changed)
            .wait_while(lock(&self.inputs), |inputs| inputs.get(&key) == Some(&false))
            .unwrap_or_else(PoisonError::into_inner);
        let is_repeat = *inputs.entry(key).or_insert(false);
        (!is_repeat).then(|| Claim { tried: self, key })
    }
}

impl Claim<'_> {
    pub(super) fn settle(self) {
        lock(&self.tried.inputs).insert(self.key, true);
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        let mut inputs = lock(&self.tried.inputs);
        if inputs.get(&self.key) == Some(&false) {
            inputs.remove(&self.key);
        }
        self.tried.changed.notify_all();
    }
}
