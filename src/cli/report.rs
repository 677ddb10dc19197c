//! What `stress` and `check` found, for people.

use super::excerpt::{around, head, tail};
use super::terminal::{BAD, GOOD, HEADING, visible_lines};
use crate::harness::check::Disagreement;
use crate::harness::shrink::{Ending, Shrunk};
use crate::harness::stress::{Finding, Passed};
use crate::input::{Mode, counted, visible};
use crate::problem::compare::{Comparison, count_tokens};
use crate::problem::{End, Error, Handle};

/// `planned` is how many cases there would have been with no budget.
pub(super) fn pass(passed: &Passed, seed: u64, planned: usize) -> String {
    let sizes: Vec<String> = (passed.by_size.iter())
        .map(|(size, &count)| {
            size.map_or(counted(count, "example"), |size| format!("{count} {size}"))
        })
        .collect();
    let cases = counted(passed.count(), "case");
    let mut text =
        format!("{GOOD}ok:{GOOD:#} {cases} of seed {seed} passed: {}\n", sizes.join(", "));
    if let Some((time, origin)) = passed.slowest {
        text += &format!("the slowest took {:.1} ms: {origin}\n", time.as_secs_f64() * 1e3);
    }
    if passed.count() < planned {
        text += &format!("the budget ran out before the other {}\n", planned - passed.count());
    }
    text
}

pub(super) fn finding(
    problem: Handle,
    found_in: &str,
    finding: &Finding,
    replay: &str,
) -> Result<String, Error> {
    let Shrunk { input, failure, .. } = &finding.shrunk;
    let mut why = visible(&failure.why);
    if failure.is_time_out() {
        why += "; this finding depends on the machine";
    }
    if finding.is_flaky {
        why = format!("one run was a {} ({why}), but the next was not", failure.verdict());
    }
    let mut text = format!("{BAD}{}:{BAD:#} {why}\n", finding.verdict());
    text += &provenance(found_in, &finding.shrunk);
    text += &answers(failure.expected.as_deref().unwrap_or_default(), &failure.actual);
    if !failure.stderr.trim().is_empty() {
        text += &section("standard error", &tail(&failure.stderr));
    }
    if let Some(explanation) = problem.format().parse(input.as_bytes(), Mode::Exact)?.explain()? {
        text += &section("why", &head(&explanation));
    }
    Ok(text + &section("replay", &format!("  {replay}\n")))
}

pub(super) fn disagreement(subject: &str, found_in: &str, shrunk: &Shrunk<Disagreement>) -> String {
    let why = visible_lines(&shrunk.failure.to_string());
    let text = format!("{BAD}{subject}:{BAD:#} {why}\n{}", provenance(found_in, shrunk));
    let failure = &shrunk.failure.failure;
    match (&failure.end, &failure.expected) {
        (End::Answered, Some(expected)) => text + &answers(expected, &failure.actual),
        _ => text,
    }
}

/// Where the input came from, and the input.
fn provenance<F>(found_in: &str, shrunk: &Shrunk<F>) -> String {
    let (before, after) = (shrunk.tokens_before, count_tokens(&shrunk.input));
    let size = if after < before {
        format!("shrunk from {before} to {}", counted(after, "token"))
    } else {
        format!("it has {}", counted(after, "token"))
    };
    let ending = match shrunk.ending {
        Ending::Finished => "",
        Ending::OutOfTime => "; shrinking ran out of time, and this is the best so far",
        Ending::Interrupted => "; shrinking was interrupted, and this is the best so far",
    };
    format!("found {found_in}\n{size}{ending}\n{}", section("input", &head(&shrunk.input)))
}

fn answers(expected: &str, actual: &str) -> String {
    let (expected, actual) = match Comparison::EXACT.first_difference(expected, actual) {
        Some(at) => (around(expected, at.expected), around(actual, at.actual)),
        None => (head(expected), head(actual)),
    };
    section("expected", &expected) + &section("actual", &actual)
}

fn section(title: &str, body: &str) -> String {
    format!("\n{HEADING}{title}{HEADING:#}\n{body}")
}
