//! What `stress` and `check` found, for people.

use std::time::Duration;

use super::excerpt::{self, around, head};
use super::terminal::{BAD, GOOD, HEADING, visible_lines};
use crate::harness::judge::Failure;
use crate::harness::shrink::{Ending, Shrunk};
use crate::harness::stress::{Finding, Tally};
use crate::harness::twins::{AnswerSource, Disagreement};
use crate::input::{Mode, counted, cut, visible};
use crate::problem::compare::{Comparison, count_tokens};
use crate::problem::{End, Error, Handle};

/// A small case's report fits this screen, with a line left for the prompt.
const SCREEN_COLUMNS: usize = 80;
const SCREEN_ROWS: usize = 23;
/// An explanation is given this many lines even where that overfills the screen, and never more
/// than the second number.
const EXPLANATION_LINES: std::ops::RangeInclusive<usize> = 1..=8;

pub(super) fn milliseconds(time: Duration) -> String {
    format!("{:.1} ms", time.as_secs_f64() * 1e3)
}

pub(super) fn mebibytes(bytes: u64) -> String {
    format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20))
}

/// `planned` is how many cases there would have been with no budget.
pub(super) fn pass(problem: Handle, tally: &Tally, seed: u64, planned: usize) -> String {
    let sizes: Vec<String> = (tally.by_size.iter())
        .map(|(size, &count)| {
            size.map_or(counted(count, "example"), |size| format!("{count} {size}"))
        })
        .collect();
    let cases = counted(tally.count(), "case");
    let mut lines =
        vec![format!("{GOOD}ok:{GOOD:#} {cases} of seed {seed} passed: {}", sizes.join(", "))];
    lines.extend(
        tally
            .slowest
            .map(|(time, origin)| format!("the slowest took {}: {origin}", milliseconds(time))),
    );
    lines.extend(
        tally
            .most_memory
            .map(|(bytes, origin)| format!("the most memory was {}: {origin}", mebibytes(bytes))),
    );
    if !tally.unjudged.is_empty() {
        let cause = if problem.solvers().is_empty() {
            "there is no reference"
        } else {
            "the reference does not reach them"
        };
        lines.push(format!(
            "{} of them were judged on crashes, time and memory alone: {cause}",
            tally.unjudged.len()
        ));
    }
    if tally.invalid > 0 {
        lines.push(format!("{} more were not valid, and were left out", tally.invalid));
    }
    if tally.checked > 0 {
        lines.push(format!(
            "{} of them also ran with sanitizers, and showed no undefined behaviour",
            tally.checked
        ));
    }
    if !tally.is_complete {
        lines.push(format!(
            "the budget ran out before the other {}",
            planned - tally.count() - tally.invalid
        ));
    }
    if let Some((_, warning, origin)) = &tally.warning {
        lines.push(format!(
            "but in {origin}, its standard error has:\n  {}",
            excerpt::ends(warning)
        ));
    }
    lines.extend(problem.format().caveat().map(str::to_owned));
    lines.join("\n") + "\n"
}

/// A finding, and what a report says beside it.
pub(super) struct Story<'a> {
    pub(super) problem: Handle,
    pub(super) finding: &'a Finding,
    pub(super) found_in: String,
    pub(super) notes: Vec<String>,
    pub(super) replay: Option<String>,
}

/// The sentence beside the verdict.
pub(super) fn reason(finding: &Finding) -> String {
    let failure = finding.failure();
    let mut why = visible(&failure.why);
    if failure.is_time_out() {
        why += "; this finding depends on the machine";
    }
    if finding.is_flaky {
        why = format!("one run was a {} ({why}), but the next was not", failure.verdict());
    }
    why
}

/// The plain build's standard error, or else the checked build's.
pub(super) fn stderr(finding: &Finding) -> &str {
    let undefined = finding.undefined.as_ref().filter(|_| finding.failure().stderr.is_empty());
    &undefined.map_or(finding.failure(), |it| it).stderr
}

/// Why the expected answer is right. It says nothing of a crash or a limit.
pub(super) fn explanation(problem: Handle, finding: &Finding) -> Result<Option<String>, Error> {
    if finding.failure().end != End::Answered {
        return Ok(None);
    }
    problem.format().parse(finding.shrunk.input.as_bytes(), Mode::Exact)?.explain()
}

impl Story<'_> {
    pub(super) fn tell(&self) -> Result<String, Error> {
        let (problem, finding) = (self.problem, self.finding);
        let failure = finding.failure();
        let before = provenance(
            &self.found_in,
            &finding.shrunk,
            "input (cut here; --save FILE writes it whole)",
        ) + &outputs(problem, failure, stderr(finding));

        let mut notes = self.notes.clone();
        notes.extend(
            finding
                .undefined
                .as_ref()
                .map(|it| format!("the checked build says: {}", visible(&it.why))),
        );
        notes.extend(failure.hint.map(str::to_owned));
        if let (End::Answered, Some(AnswerSource::Program(name))) =
            (&failure.end, finding.shrunk.failure.answered_by)
        {
            notes.push(format!("the reference, `{name}`, may be the one that is wrong"));
        }
        notes.extend(problem.format().caveat().map(str::to_owned));
        let mut after = self
            .replay
            .as_ref()
            .map_or(String::new(), |replay| section("replay", &format!("  {replay}\n")));
        after.extend(notes.iter().map(|note| format!("note: {note}\n")));
        after += &format!("{BAD}{}:{BAD:#} {}\n", finding.verdict(), reason(finding));

        let Some(explanation) = explanation(problem, finding)? else { return Ok(before + &after) };
        let room = SCREEN_ROWS.saturating_sub(rows(&before) + rows(&after) + 1);
        let fitting = EXPLANATION_LINES
            .rev()
            .map(|lines| excerpt::first_lines(&explanation, lines))
            .find(|it| rows(it) <= room);
        let why = fitting
            .unwrap_or_else(|| excerpt::first_lines(&explanation, *EXPLANATION_LINES.start()));
        Ok(before + &section("why", &why) + &after)
    }
}

/// How many rows of the screen a text takes.
fn rows(text: &str) -> usize {
    let plain = anstream::adapter::strip_str(text).to_string();
    plain.lines().map(|line| line.chars().count().div_ceil(SCREEN_COLUMNS).max(1)).sum()
}

pub(super) fn disagreement(
    problem: Handle,
    subject: &str,
    found_in: &str,
    shrunk: &Shrunk<Disagreement>,
) -> String {
    let (why, failure) = (visible_lines(&shrunk.failure.to_string()), &shrunk.failure.failure);
    let outputs = if failure.end == End::Answered && failure.expected.is_none() {
        String::new()
    } else {
        outputs(problem, failure, &failure.stderr)
    };
    format!(
        "{}{outputs}{BAD}{subject}:{BAD:#} {why}\n",
        provenance(found_in, shrunk, "input (cut here)")
    )
}

/// Where the input came from, and the input, under `cut_title` if it does not fit.
fn provenance<F>(found_in: &str, shrunk: &Shrunk<F>, cut_title: &str) -> String {
    let (tokens, bytes) = (count_tokens(&shrunk.input), shrunk.input.len());
    let size = match shrunk.tokens_before {
        before if tokens < before => {
            format!("shrunk from {before} to {}", counted(tokens, "token"))
        }
        _ if bytes < shrunk.bytes_before => {
            format!("shrunk from {} to {}", shrunk.bytes_before, counted(bytes, "byte"))
        }
        _ => format!("it has {}", counted(tokens, "token")),
    };
    let ending = match shrunk.ending {
        Ending::Finished => "",
        Ending::OutOfTime => "; shrinking ran out of time, and this is the best so far",
        Ending::Interrupted => "; shrinking was interrupted, and this is the best so far",
    };
    let input = head(&shrunk.input);
    let title = if input.contains('…') { cut_title } else { "input" };
    format!("found {found_in}\n{size}{ending}\n{}", section(title, &input))
}

/// The two answers and standard error, where they say something.
fn outputs(problem: Handle, failure: &Failure, stderr: &str) -> String {
    let mut text = String::new();
    if let (End::Answered, Some(expected)) = (&failure.end, &failure.expected) {
        let difference = problem
            .checker()
            .comparison()
            .and_then(|it: Comparison| it.first_difference(expected, &failure.actual));
        let (expected, actual) = match difference {
            Some(at) => (around(expected, at.expected), around(&failure.actual, at.actual)),
            None => (excerpt::start(expected), excerpt::start(&failure.actual)),
        };
        text += &(section("expected", &expected) + &section("actual", &actual));
    }
    if !stderr.trim().is_empty() {
        text += &section(
            "standard error",
            &stderr.lines().map(|line| format!("  {}\n", excerpt::ends(line))).collect::<String>(),
        );
    }
    text
}

pub(super) fn section(title: &str, body: &str) -> String {
    format!("{HEADING}{}{HEADING:#}\n{body}", cut(title, 200))
}
