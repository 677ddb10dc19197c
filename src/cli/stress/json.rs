//! The object that `--json` prints for each program. Its fields are kept in every later release.

use serde_json::{Value, json};

use super::Hunt;
use super::entrants::Entrant;
use crate::cli::report;
use crate::harness::stress::{Finding, Tally};
use crate::problem::Error;

pub(super) fn pass(hunt: &Hunt<'_>, entrant: &Entrant, tally: &Tally) -> Value {
    json!({
        "program": entrant.solution.program.name,
        "verdict": "ok",
        "seed": hunt.seed,
        "cases": tally.count(),
        "complete": tally.is_complete,
        "unjudged": tally.unjudged.len(),
    })
}

fn with(mut object: Value, more: Value) -> Value {
    if let (Some(object), Value::Object(more)) = (object.as_object_mut(), more) {
        object.extend(more);
    }
    object
}

pub(super) fn finding(
    hunt: &Hunt<'_>,
    entrant: &Entrant,
    tally: &Tally,
    finding: &Finding,
) -> Result<Value, Error> {
    let failure = finding.failure();
    let checked = finding
        .undefined
        .as_ref()
        .map_or(String::new(), |it| format!("; the checked build says: {}", it.why));
    let more = json!({
        "verdict": finding.verdict(),
        "cases": finding.cases(),
        "unjudged": finding.indices.map_or(0, |it| tally.unjudged_before(it.first)),
        "input": finding.shrunk.input,
        "expected": failure.expected,
        "actual": failure.actual,
        "reason": report::reason(finding) + &checked + &failure.hint.map_or(String::new(), |hint| format!("; {hint}")),
        "stderr": report::stderr(finding),
        "explanation": report::explanation(hunt.loaded.problem, finding)?,
    });
    Ok(with(pass(hunt, entrant, tally), more))
}

pub(super) fn compile_error(hunt: &Hunt<'_>, entrant: &Entrant, message: &str) -> Value {
    let more = json!({
        "verdict": "compile-error",
        "complete": true,
        "input": null,
        "expected": null,
        "actual": null,
        "reason": "it does not compile",
        "stderr": message,
        "explanation": null,
    });
    with(pass(hunt, entrant, &Tally::default()), more)
}
