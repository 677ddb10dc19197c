//! From what a search found to a report.

use super::style::{mebibytes, milliseconds};
use super::{Conclusion, Details, Report, Shown, Totals, excerpt};
use crate::input::counted;
use crate::oracle::Disagreement;
use crate::problem::{AnyProblem, End, Error, generator_seed};
use crate::search::{Cases, Evidence, Origin};
use crate::shrink::Shrunk;
use crate::stress::{Finding, Outcome};

/// What the reports of one command share.
pub(crate) struct RunContext<'a> {
    pub(crate) cases: &'a Cases<'a>,
    pub(crate) seed: u64,
    /// The problem has a name that `gen` takes.
    pub(crate) is_named: bool,
    /// The file that was tried in place of a search.
    pub(crate) own_input: Option<&'a str>,
}

impl RunContext<'_> {
    /// Of a program that met no case.
    pub(crate) fn totals(&self, program: &str, verdict: Conclusion) -> Totals {
        let (program, seed) = (program.to_owned(), self.seed);
        Totals {
            program,
            verdict,
            seed,
            cases: 0,
            complete: true,
            unjudged: 0,
            slowest: None,
            most_memory: None,
        }
    }

    pub(crate) fn compile_error(&self, program: &str, message: String) -> Report {
        let headline = "it does not compile".to_owned();
        let details =
            Some(Details { reason: headline.clone(), stderr: message, ..Details::default() });
        Report {
            totals: self.totals(program, Conclusion::CompileError),
            details,
            headline,
            notes: Vec::new(),
        }
    }

    pub(crate) fn report(
        &self,
        program: &str,
        Outcome { evidence, finding }: &Outcome,
    ) -> Result<Report, Error> {
        let totals = Totals {
            cases: evidence.count(),
            complete: evidence.is_complete,
            unjudged: evidence.unjudged.len(),
            slowest: evidence.slowest.map(|it| it.0),
            most_memory: evidence.most_memory.map(|it| it.0),
            ..self.totals(program, Conclusion::Ok)
        };
        let mut report = match finding {
            Some(finding) => self.finding(totals, evidence, finding)?,
            None => self.pass(totals, evidence),
        };
        report.notes.extend(self.cases.problem().learning_note().map(str::to_owned));
        Ok(report)
    }

    fn pass(&self, totals: Totals, evidence: &Evidence) -> Report {
        let (problem, mut lines) = (self.cases.problem(), Vec::new());
        let sizes: Vec<String> = (evidence.by_size.iter())
            .map(|(size, &count)| {
                size.map_or(counted(count, "example"), |size| format!("{count} {size}"))
            })
            .collect();
        let headline = format!(
            "{} of seed {} passed: {}",
            counted(totals.cases, "case"),
            self.seed,
            sizes.join(", ")
        );
        lines.extend(evidence.slowest.map(|(time, origin)| {
            format!("the slowest took {}: {}", milliseconds(time), origin.describe(problem))
        }));
        lines.extend(evidence.most_memory.map(|(bytes, origin)| {
            format!("the most memory was {}: {}", mebibytes(bytes), origin.describe(problem))
        }));
        if !evidence.unjudged.is_empty() {
            let cause = if problem.twins().count() == 0 {
                "there is no reference"
            } else {
                "the reference does not reach them"
            };
            lines.push(format!(
                "{} of them were judged on crashes, time and memory alone: {cause}",
                evidence.unjudged.len()
            ));
        }
        if evidence.invalid > 0 {
            lines.push(format!("{} more were not valid, and were left out", evidence.invalid));
        }
        if evidence.checked > 0 {
            lines.push(format!(
                "{} of them also ran with sanitizers, and showed no undefined behaviour",
                evidence.checked
            ));
        }
        if !evidence.is_complete {
            lines.push(format!(
                "the budget ran out before the other {}",
                self.cases.plan.len() - evidence.count() - evidence.invalid
            ));
        }
        if let Some((_, warning, origin)) = &evidence.warning {
            lines.push(format!(
                "but in {}, its standard error has:\n  {}",
                origin.describe(problem),
                excerpt::ends(warning)
            ));
        }
        Report { totals, details: None, headline, notes: lines }
    }

    fn finding(
        &self,
        totals: Totals,
        evidence: &Evidence,
        finding: &Finding,
    ) -> Result<Report, Error> {
        let (smallest, failure) = (&finding.smallest, &finding.smallest.shrunk.failure);
        let (run, kind) = (&failure.run, failure.kind());
        let totals = Totals {
            verdict: if finding.is_flaky { Conclusion::Flaky } else { Conclusion::Failed(kind) },
            cases: finding.first_index.map_or(1, |index| index + 1),
            unjudged: finding.first_index.map_or(0, |index| evidence.unjudged_before(index)),
            slowest: totals.slowest.max(Some(run.time)),
            most_memory: totals.most_memory.max(Some(run.memory)),
            ..totals
        };
        let mut headline = failure.why.clone();
        if failure.is_time_out() {
            headline += "; this finding depends on the machine";
        }
        if finding.is_flaky {
            headline = format!("one run was a {} ({headline}), but the next was not", kind.name());
        }
        let checked =
            finding.undefined.as_ref().map(|it| format!("the checked build says: {}", it.why));
        let causes: Vec<String> = checked.into_iter().chain(run.hint.map(str::to_owned)).collect();
        let found_in = match smallest.index {
            Some(index) => {
                format!("in case {} of seed {}, {}", index + 1, self.seed, self.origin(index))
            }
            None => format!("in {}", self.own_input.unwrap_or("the input")),
        };
        let stderr =
            finding.undefined.as_ref().filter(|_| run.stderr.is_empty()).map_or(run, |it| &it.run);
        let details = Details {
            input: Some(smallest.shrunk.case.text().to_owned()),
            expected: failure.answer.as_ref().map(|answer| answer.text.clone()),
            actual: Some(run.text().into_owned()),
            reason: [&[headline.clone()], &causes[..]].concat().join("; "),
            stderr: stderr.stderr.clone(),
            // It says why the expected answer is right, and so nothing of a crash or a limit.
            explanation: if failure.is_wrong_answer() {
                smallest.shrunk.case.explain()?
            } else {
                None
            },
            shown: Shown {
                is_wrong_answer: failure.is_wrong_answer(),
                ..Shown::of(self.cases.problem(), found_in, Some(&smallest.shrunk))
            },
        };

        let shortest = smallest.shortest.filter(|&index| Some(index) != smallest.index);
        let mut notes = Vec::from_iter(shortest.map(|index| {
            format!("the shortest case that fails as it is comes {}", self.origin(index))
        }));
        notes.extend(causes);
        let author = failure
            .answer
            .as_ref()
            .and_then(|it| it.author.as_ref())
            .filter(|_| failure.is_wrong_answer());
        notes.extend(
            author
                .map(|it| format!("the reference, `{}`, may be the one that is wrong", it.name())),
        );
        Ok(Report { totals, details: Some(details), headline, notes })
    }

    /// How the user can make the plan's case of this number.
    fn origin(&self, index: usize) -> String {
        let (problem, origin) = (self.cases.problem(), self.cases.plan.origin(index));
        match (origin.of_generator(problem), origin) {
            (Some(it), _) => format!(
                "from the {} with seed {}",
                problem.shapes[it.shape].name,
                generator_seed(it.seed)
            ),
            (None, Origin::Generated(_)) if !self.is_named => "a drawn case".to_owned(),
            _ => origin.describe(problem),
        }
    }
}

impl Shown {
    fn of<F>(problem: &AnyProblem, found_in: String, shrunk: Option<&Shrunk<F>>) -> Self {
        let shrinking = shrunk.map(|it| (it.tokens_before, it.bytes_before, it.ending));
        Self { found_in, shrinking, comparison: problem.checker.comparison(), ..Self::default() }
    }
}

impl Details {
    /// Of twins that disagree on `input`, which is the shrunk one where there is one.
    pub(crate) fn of_disagreement(
        problem: &AnyProblem,
        found_in: String,
        (input, cause): (&str, &Disagreement),
        shrunk: Option<&Shrunk<Disagreement>>,
    ) -> Self {
        let (input, cause) = shrunk.map_or((input, cause), |it| (it.case.text(), &it.failure));
        Self {
            input: Some(input.to_owned()),
            expected: cause.expected.clone(),
            actual: Some(cause.run.text().into_owned()),
            reason: cause.to_string(),
            stderr: cause.run.stderr.clone(),
            explanation: None,
            shown: Shown {
                is_wrong_answer: cause.run.end == End::Answered,
                ..Shown::of(problem, found_in, shrunk)
            },
        }
    }
}
