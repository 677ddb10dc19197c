//! From what a search found to a report.

use std::sync::Arc;

use super::{Conclusion, Details, Report, RunContext, Shown, Totals};
use crate::judge::Failure;
use crate::oracle::{Answer, Disagreement, Vote};
use crate::problem::{AnyProblem, End, Error, Provenance, Run};
use crate::search::{CheckerCrash, Evidence, Place};
use crate::shrink::Shrunk;
use crate::stress::{Decision, Doubt, Finding, Outcome};

const CHECK_THE_GUESS: &str =
    "if that input is valid, pass it to --from; a .twin file or a generator makes inputs certain";

impl RunContext<'_> {
    pub(crate) fn compile_error(&self, program: &str, message: String) -> Report {
        let (totals, headline) =
            (self.totals(program, Conclusion::CompileError), "it does not compile".to_owned());
        let details =
            Some(Details { reason: headline.clone(), stderr: message, ..Details::default() });
        Report {
            totals,
            details,
            headline,
            notes: Vec::new(),
            short_notes: Vec::new(),
            failed_example: None,
        }
    }

    pub(crate) fn no_program(&self, program: &str, why: String) -> Report {
        Report {
            totals: self.totals(program, Conclusion::NoProgram),
            details: Some(Details { reason: why.clone(), ..Details::default() }),
            headline: why.clone(),
            short_notes: vec![why],
            ..self.compile_error(program, String::new())
        }
    }

    pub(crate) fn report(
        &self,
        program: &str,
        Outcome { evidence, decision }: &Outcome,
    ) -> Result<Report, Error> {
        let totals = Totals {
            cases: evidence.passed,
            complete: evidence.untried == 0,
            judged: evidence.judged(),
            unjudged: evidence.unjudged_before(usize::MAX),
            slowest: evidence.slowest.map(|it| it.0),
            most_memory: evidence.most_memory.map(|it| it.0),
            ..self.totals(program, Conclusion::Ok)
        };
        match decision {
            Decision::Pass => Ok(self.pass(totals, evidence)),
            Decision::Doubt(doubt) => Ok(self.inconclusive(totals, evidence, *doubt)),
            Decision::Finding(finding) => self.finding(totals, evidence, finding),
            Decision::FailsOnGuess(finding) => {
                self.finding(totals, evidence, finding).map(as_guess)
            }
        }
    }

    fn pass(&self, totals: Totals, evidence: &Evidence) -> Report {
        let (problem, mut notes) = (self.cases.problem(), self.evidence_notes(evidence));
        let is_only_generated =
            !problem.shapes.is_empty() && problem.shapes.iter().all(|it| it.is_generator);
        notes.extend(
            problem
                .learning_note()
                .filter(|_| !is_only_generated && self.own_input.is_none())
                .map(str::to_owned),
        );
        let short_notes = [
            (!totals.complete).then(|| "the budget ran out".to_owned()),
            (totals.judged == 0).then(|| "no answer was checked".to_owned()),
            (totals.judged > 0 && totals.unjudged > 0)
                .then(|| format!("{} with no answer", totals.unjudged)),
        ];
        let short_notes = short_notes.into_iter().flatten().collect();
        Report {
            totals,
            details: None,
            headline: self.basis(evidence),
            notes,
            short_notes,
            failed_example: None,
        }
    }

    fn inconclusive(&self, totals: Totals, evidence: &Evidence, doubt: Doubt) -> Report {
        let (cause, way_out) = self.explain(doubt, evidence);
        let headline = format!("{cause}; {way_out}");
        let details =
            evidence.checker_crash.as_ref().map(|it| self.checker_crash(it)).unwrap_or_default();
        Report {
            totals: Totals { verdict: Conclusion::Inconclusive, ..totals },
            details: Some(Details { reason: headline.clone(), ..details }),
            headline,
            notes: self.evidence_notes(evidence),
            short_notes: vec![cause],
            failed_example: None,
        }
    }

    fn checker_crash(
        &self,
        CheckerCrash { place, case, observation, checker_run }: &CheckerCrash,
    ) -> Details {
        let found_in = self.found_in(*place);
        Details {
            input: Some(case.text().to_owned()),
            expected: observation.answer.as_ref().map(|answer| answer.text.clone()),
            actual: observation.runs.last().map(|run| run.text().into_owned()),
            stderr: checker_run.stderr.clone(),
            dialogue: observation.runs.last().and_then(|run| dialogue(run)),
            shown: Shown { found_in, is_wrong_answer: true, ..Shown::default() },
            ..Details::default()
        }
    }

    fn finding(
        &self,
        totals: Totals,
        evidence: &Evidence,
        finding: &Finding,
    ) -> Result<Report, Error> {
        let (problem, smallest) = (self.cases.problem(), &finding.smallest);
        let Shrunk { case, failure, .. } = &smallest.shrunk;
        let (run, kind) = (&failure.run, failure.kind());
        let (earlier, first) = match finding.first_place {
            Place::UsersInput => (0, 0),
            Place::Planned(index) => (index, index),
            Place::Climbed => (evidence.passed, usize::MAX),
        };
        let totals = Totals {
            verdict: if finding.is_flaky { Conclusion::Flaky } else { Conclusion::Failed(kind) },
            cases: earlier + 1,
            judged: evidence.judged_before(first) + usize::from(failure.is_wrong_answer()),
            unjudged: evidence.unjudged_before(first),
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
        let mut notes: Vec<String> = [
            checked,
            run.denial.clone().or(run.hint.map(str::to_owned)),
            output_hint(problem, failure),
        ]
        .into_iter()
        .flatten()
        .collect();
        let stderr =
            finding.undefined.as_ref().filter(|_| run.stderr.is_empty()).map_or(run, |it| &it.run);
        let guess = smallest.smaller_guess.as_ref();
        let outputs =
            |it: &Failure| Some((it.answer.as_ref()?.text.clone(), it.run.text().into_owned()));
        let details = Details {
            input: Some(case.text().to_owned()),
            expected: failure.answer.as_ref().map(|answer| answer.text.clone()),
            actual: Some(run.text().into_owned()),
            reason: [std::slice::from_ref(&headline), &notes].concat().join("; "),
            stderr: stderr.stderr.clone(),
            // It says why the expected answer is right, and so nothing of a crash or a limit.
            explanation: if failure.is_wrong_answer() { case.explain()? } else { None },
            dialogue: dialogue(run),
            smaller: guess.map(|it| it.case.text().to_owned()),
            shown: Shown {
                is_wrong_answer: failure.is_wrong_answer(),
                smaller_outputs: guess
                    .filter(|_| failure.is_wrong_answer())
                    .and_then(|it| outputs(&it.failure)),
                ..Shown::of(problem, self.found_in(smallest.place), Some(&smallest.shrunk))
            },
        };

        let answer = failure
            .answer
            .as_ref()
            .filter(|_| failure.is_wrong_answer() && !problem.is_interactive);
        notes.extend(answer.and_then(doubt_about));
        notes.extend(problem.format.doubt_about(case));
        if failure.is_wrong_answer() && failure.answer.is_none() && evidence.judged() == 0 {
            let role = if problem.is_interactive { "interactor" } else { "checker" };
            notes.push(format!(
                "the {role} has accepted no output, so it may be the one that is wrong"
            ));
        }
        let owes_to_rules = guess.is_some()
            || case.provenance() == Provenance::Learned
            || case.structure().edits().is_empty();
        notes.extend(problem.learning_note().filter(|_| owes_to_rules).map(str::to_owned));
        let failed_example = finding.first_place.index().filter(|&it| it < problem.examples.len());
        Ok(Report {
            totals,
            details: Some(details),
            headline,
            notes,
            short_notes: Vec::new(),
            failed_example,
        })
    }
}

/// Who vouches for an answer.
fn doubt_about(answer: &Answer) -> Option<String> {
    let author = answer.author.as_ref()?.name();
    Some(match answer.vote {
        Vote::None => format!("the reference, `{author}`, may be the one that is wrong"),
        Vote::Won => "the expected answer is that of most accepted submissions".to_owned(),
        Vote::Tied => format!(
            "the accepted submissions are evenly split, so `{author}` may be the one that is wrong"
        ),
    })
}

fn dialogue(run: &Run) -> Option<Arc<str>> {
    Some(Arc::clone(&run.interaction.as_ref()?.transcript))
}

/// The `output` setting that would let a wrong answer pass, for a problem that takes one.
fn output_hint(problem: &AnyProblem, failure: &Failure) -> Option<String> {
    let takes_setting = failure.is_wrong_answer()
        && !problem.is_interactive
        && problem.twins().all(|twin| twin.is_program());
    let answer = failure.answer.as_ref().filter(|_| takes_setting)?;
    let setting =
        problem.checker.comparison()?.setting_that_accepts(&answer.text, &failure.run.text())?;
    Some(format!(
        "if the judge accepts this output, add `output: {setting}`, or --output '{setting}'"
    ))
}

/// A finding's report, for an input that may be outside the statement.
fn as_guess(mut report: Report) -> Report {
    let cause = format!(
        "the program fails only on a guessed input ({}: {})",
        report.totals.verdict.name(),
        report.headline
    );
    report.totals.verdict = Conclusion::Inconclusive;
    report.headline = format!("{cause}; {CHECK_THE_GUESS}");
    if let Some(details) = &mut report.details {
        let outputs = details.expected.take().zip(details.actual.take());
        details.shown.smaller_outputs = outputs.filter(|_| details.shown.is_wrong_answer);
        (details.smaller, details.reason) = (details.input.take(), report.headline.clone());
    }
    Report { short_notes: vec![cause], ..report }
}

impl Shown {
    fn of<F>(problem: &AnyProblem, found_in: String, shrunk: Option<&Shrunk<F>>) -> Self {
        let shrinking = shrunk.map(|it| (it.tokens_before, it.bytes_before, it.ending));
        // Among prompts, the first token that differs says nothing.
        let comparison = problem.checker.comparison().filter(|it| !it.ignores_prompts);
        Self { found_in, shrinking, comparison, ..Self::default() }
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
            smaller: None,
            dialogue: dialogue(&cause.run),
            shown: Shown {
                is_wrong_answer: cause.run.end == End::Answered && cause.expected.is_some(),
                ..Shown::of(problem, found_in, shrunk)
            },
        }
    }
}
