//! Which programs of a class fail alike.

use std::collections::HashMap;
use std::time::Duration;

use crate::input::Mode;
use crate::monitor::Unattended;
use crate::problem::{AnyProblem, Case, Fingerprint, Stop};
use crate::report::Report;
use crate::shrink::{ShrinkBudget, Shrunk};

/// Where every valid input will do, one step of shrinking is enough.
const SHRINK_TIME: Duration = Duration::from_millis(200);

/// Each input with a way to fail on it, and the first program that does.
#[derive(Default)]
pub(super) struct SameFailures<'a>(HashMap<Fingerprint, &'a str>);

/// Whatever fails on every input ends at the least one, so failing there shows nothing in common.
fn is_least(input: &str, problem: &AnyProblem) -> Result<bool, Stop> {
    let case = problem.format.read(input.as_bytes(), Mode::Exact)?;
    let is_valid = |case: &Case, (): &()| Ok(problem.objection(case)?.is_none().then_some(()));
    let budget = ShrinkBudget::given(SHRINK_TIME, 1);
    Ok(!Shrunk::as_found(case, ()).shrink(budget, &Unattended, &is_valid)?.has_changed)
}

impl<'a> SameFailures<'a> {
    /// Notes a program's failure, and gives an earlier one that has the same.
    pub(super) fn earlier(
        &mut self,
        name: &'a str,
        report: &Report,
        problem: &AnyProblem,
    ) -> Result<Option<&'a str>, Stop> {
        let Some((details, input)) =
            report.details.as_ref().and_then(|it| Some((it, it.input.as_deref()?)))
        else {
            return Ok(None);
        };
        let way = match details.actual.as_deref().filter(|_| details.shown.is_wrong_answer) {
            Some(output) => output.trim(),
            // What follows is the place in its own source.
            None => report.headline.split(" at ").next().unwrap_or_default(),
        };
        let first = *self.0.entry(Fingerprint::of(&format!("{input}\0{way}"))).or_insert(name);
        Ok((first != name && !is_least(input, problem)?).then_some(first))
    }
}
