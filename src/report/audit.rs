//! What `audit` found, for people.

use serde::Serialize;

use super::Conclusion;
use super::excerpt::{ends, first_lines};
use super::style::{BAD, GOOD, HEADING, table, visible_lines};
use crate::audit::{Example, Fault, Findings, Hole, SolutionResult, Timed};
use crate::input::{counted, visible};

/// So many holes are shown with their inputs, and so many lines of each text.
const HOLES_IN_FULL: usize = 5;
const LINES: usize = 8;

/// The fields that are serialized are `--json`'s.
#[derive(Serialize)]
pub(crate) struct AuditReport {
    pub(super) problem: String,
    pub(super) verdict: &'static str,
    seed: u64,
    #[serde(flatten)]
    pub(super) findings: Findings,
}

fn example(example: &Example) -> String {
    let texts = [
        ("input", Some(&example.input)),
        ("expected", example.expected.as_ref()),
        ("got", example.actual.as_ref()),
    ];
    let section = |(title, text): (&str, Option<&String>)| {
        let lines =
            first_lines(text.map(|it| if it.is_empty() { "(nothing)" } else { it })?, LINES);
        Some(format!(
            "  {title}\n{}",
            String::from_iter(lines.lines().map(|it| format!("  {it}\n")))
        ))
    };
    texts.into_iter().filter_map(section).collect()
}

pub(crate) fn fault(fault: &Fault) -> String {
    format!(
        "{BAD}fault:{BAD:#} {}\n{}",
        visible_lines(&fault.message),
        fault.example.as_ref().map(example).unwrap_or_default()
    )
}

fn hole(hole: &Hole) -> String {
    let Hole { program, line, mistake, before, after, verdict, .. } = hole;
    let (before, after) = (ends(before), ends(after));
    format!(
        "{BAD}hole:{BAD:#} {program}:{line} passes with {}, and gets {verdict} on this input\n  - {before}\n  + {after}\n{}",
        mistake.name(),
        example(&hole.example)
    )
}

/// Such as `8 ok, 2 wrong-answer`.
pub(super) fn tally(solution: &SolutionResult) -> String {
    let mut counts = Vec::<(&str, usize)>::new();
    for cell in &solution.tests {
        match counts.iter_mut().find(|it| it.0 == cell.verdict) {
            Some((_, count)) => *count += 1,
            None => counts.push((cell.verdict, 1)),
        }
    }
    Vec::from_iter(counts.iter().map(|(verdict, count)| format!("{count} {verdict}"))).join(", ")
}

impl AuditReport {
    pub(crate) fn new(problem: &str, seed: u64, findings: Findings) -> Self {
        let mut report = Self { problem: problem.to_owned(), verdict: "fault", seed, findings };
        report.verdict = report.conclusion().map_or("fault", Conclusion::name);
        report
    }

    /// `None` where there is a fault.
    pub(crate) fn conclusion(&self) -> Option<Conclusion> {
        let Findings { faults, holes, doubt, .. } = &self.findings;
        (faults.is_empty() && holes.is_empty()).then_some(if doubt.is_some() {
            Conclusion::Inconclusive
        } else {
            Conclusion::Ok
        })
    }

    pub(super) fn headline(&self) -> String {
        let Findings { faults, holes, mutants, tests, doubt, added, .. } = &self.findings;
        let (tests, wrong) =
            (counted(tests.len(), "test"), counted(mutants.caught + holes.len(), "wrong mutant"));
        let earlier = if added.is_empty() { "" } else { ", without the added ones" };
        let strength = doubt
            .clone()
            .unwrap_or(format!("the {tests} catch {} of {wrong}{earlier}", mutants.caught));
        if faults.is_empty() {
            strength
        } else {
            format!("{}; {strength}", counted(faults.len(), "fault"))
        }
    }

    pub(super) fn time_limit(&self) -> String {
        let times = &self.findings.times;
        let takes = |role: &str, Timed { program, seconds, was_stopped }: &Timed| {
            format!(
                "; the {role} solution, {program}, takes {}{seconds:.2} s",
                if *was_stopped { "over " } else { "" }
            )
        };
        let right =
            times.slowest_right.as_ref().map(|it| takes("slowest right", it)).unwrap_or_default();
        let least =
            times.least_limit.map(|it| format!(" and needs a limit of {it} s")).unwrap_or_default();
        let slow =
            times.fastest_slow.as_ref().map(|it| takes("fastest slow", it)).unwrap_or_default();
        format!("the time limit is {} s{right}{least}{slow}", times.limit)
    }

    /// All that is no fault.
    pub(super) fn notes(&self) -> Vec<String> {
        let Findings { notes, mutants, .. } = &self.findings;
        let not_counted = (mutants.not_counted > 0).then(|| {
            format!(
                "{} passed the tests and the search, and may be right",
                counted(mutants.not_counted, "more mutant")
            )
        });
        let untried = (mutants.untried > 0).then(|| {
            format!(
                "there was no time for {}; --budget gives more",
                counted(mutants.untried, "mutant")
            )
        });
        notes.iter().cloned().chain(not_counted).chain(untried).collect()
    }

    pub(crate) fn render(&self, can_add: bool) -> String {
        let Findings { faults, holes, solutions, added, .. } = &self.findings;
        let mut parts = Vec::from_iter(faults.iter().map(fault));
        // One line of the source often has several holes, which are much alike.
        let lines =
            Vec::from_iter(holes.chunk_by(|a, b| (&a.program, a.line) == (&b.program, b.line)));
        parts.extend(lines.iter().take(HOLES_IN_FULL).map(|it| hole(&it[0])));
        let others = lines
            .iter()
            .zip(0..)
            .flat_map(|(alike, at)| alike.iter().skip(usize::from(at < HOLES_IN_FULL)));
        let rows = Vec::from_iter(others.map(|it| {
            [format!("{}:{}", it.program, it.line), it.mistake.name().to_owned(), ends(&it.after)]
        }));
        parts.extend((!rows.is_empty()).then(|| {
            format!(
                "{HEADING}more holes{HEADING:#} (--html and --json have their inputs)\n{}",
                table("  ", &rows)
            )
        }));

        let mut rows = vec![["solution", "role", "score", "slowest", "tests"].map(String::from)];
        rows.extend(solutions.iter().map(|it| {
            let slowest = it.tests.iter().filter_map(|it| it.seconds).fold(0.0, f64::max);
            [
                it.program.clone(),
                it.role.to_owned(),
                format!("{}", (it.score * 10.0).floor() / 10.0),
                format!("{slowest:.2} s"),
                tally(it),
            ]
        }));
        parts.extend(
            (!solutions.is_empty()).then(|| format!("{}{}\n", table("", &rows), self.time_limit())),
        );

        let mut end = String::from_iter(
            self.notes().iter().map(|it| format!("note: {}\n", visible_lines(it))),
        );
        match &added[..] {
            [first, .., last] => {
                end += &format!(
                    "added {}, from {} to {}\n",
                    counted(added.len(), "test"),
                    visible(first),
                    visible(last)
                )
            }
            [only] => end += &format!("added {}\n", visible(only)),
            [] if can_add && !holes.is_empty() => {
                end += "note: --add writes tests that close the holes\n"
            }
            [] => {}
        }
        let style = if self.conclusion() == Some(Conclusion::Ok) { GOOD } else { BAD };
        parts.push(format!("{end}{style}{}:{style:#} {}\n", self.verdict, self.headline()));
        parts.join("\n")
    }
}
