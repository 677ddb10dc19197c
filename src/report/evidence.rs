//! What a pass rests on, and why a search may be inconclusive, in words.

use super::style::{mebibytes, milliseconds};
use super::{RunContext, excerpt};
use crate::input::{counted, quoted};
use crate::oracle::NoAnswer;
use crate::problem::Checker;
use crate::search::Evidence;
use crate::stress::Doubt;

/// How many fields' sizes a line gives, and how many rules.
const MOST_NAMED: usize = 4;
/// An answer is worth naming if so many in a hundred of at least so many inputs have it.
const COMMON_PERCENT: usize = 80;
const FEWEST_ANSWERS: usize = 10;

/// "200,000".
fn grouped(number: impl ToString) -> String {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

fn different_inputs(count: usize) -> String {
    if count == 1 { "1 input".to_owned() } else { format!("{} different inputs", grouped(count)) }
}

/// How large the inputs were: the counts, and any value that held these `extents` back.
fn sizes(evidence: &Evidence, extents: &[i128]) -> String {
    let has_counts = evidence.dimensions.iter().any(|it| it.is_count);
    let all = evidence.dimensions.iter().zip(extents).zip(&evidence.extents);
    let telling = all.filter(|&((it, &own), &most)| it.is_count || !has_counts || own < most / 2);
    let named: Vec<String> = telling
        .take(MOST_NAMED)
        .map(|((it, own), _)| format!("{} up to {}", it.name, grouped(own)))
        .collect();
    match extents {
        [tokens] if evidence.dimensions.is_empty() => {
            format!(", with up to {} tokens", grouped(tokens))
        }
        _ if named.is_empty() => String::new(),
        _ => format!(", with {}", named.join(" and ")),
    }
}

impl RunContext<'_> {
    fn reference_name(&self) -> &str {
        let reference = self.cases.problem().reference.as_ref().filter(|it| it.is_program());
        reference.map_or("the reference", |it| it.name())
    }

    /// The first line of a pass.
    pub(super) fn basis(&self, evidence: &Evidence) -> String {
        let all = if evidence.is_exhaustive { "; every valid input was tried" } else { "" };
        self.what_was_judged(evidence) + all
    }

    fn what_was_judged(&self, evidence: &Evidence) -> String {
        let (problem, judged) = (self.cases.problem(), evidence.judged());
        if judged == 0 {
            let (ran, sizes) =
                (different_inputs(evidence.different()), sizes(evidence, &evidence.extents));
            return format!("no answer was checked; {ran} ran within the limits{sizes}");
        }
        let programs: Vec<&str> =
            problem.twins().filter(|it| it.is_program()).map(|it| it.name()).collect();
        let judge = match &problem.checker {
            Checker::Tokens(_) if problem.is_interactive => "by the interactor".to_owned(),
            Checker::Custom(checker) if !programs.is_empty() && evidence.has_unaided_checks => {
                format!(
                    "by {}, some with no answer from {}",
                    checker.title(),
                    programs.join(" or ")
                )
            }
            _ if !programs.is_empty() => format!("against {}", programs.join(" and ")),
            _ if problem.reference.is_some() => "against the twins".to_owned(),
            Checker::Custom(checker) => format!("by {}", checker.title()),
            _ => "against the examples' answers".to_owned(),
        };
        format!(
            "{} judged {judge}{}",
            different_inputs(judged),
            sizes(evidence, &evidence.judged_extents)
        )
    }

    fn why_unanswered(&self, cause: &NoAnswer) -> String {
        let reference = self.reference_name();
        match cause {
            NoAnswer::NoReference => "there is no reference".to_owned(),
            NoAnswer::OutsideReach => format!("that is beyond the `reach` of {reference}"),
            NoAnswer::TooSlow => format!("{reference} is too slow there"),
            NoAnswer::Fails(why) => format!("{reference} fails there ({why})"),
        }
    }

    /// All else that a search with no finding has shown, and has not.
    pub(super) fn evidence_notes(&self, evidence: &Evidence) -> Vec<String> {
        let (judged, mut notes) = (evidence.judged(), Vec::new());
        for (cause, count) in evidence.unanswered().into_iter().filter(|_| judged > 0) {
            notes.push(format!(
                "{} more ran with no answer to compare with: {}",
                grouped(count),
                self.why_unanswered(cause)
            ));
        }
        if self.cases.oracle.has_unjudgeable_case() && self.cases.problem().knows_validity() {
            notes.push("some inputs were left out, since the checker accepts no accepted submission's output there; the validator may allow too much".to_owned());
        }
        let commonest = evidence.short_answers.iter().max_by_key(|&(_, count)| count);
        if let Some((answer, count)) = commonest.filter(|it| {
            !it.0.is_empty() && judged >= FEWEST_ANSWERS && it.1 * 100 >= judged * COMMON_PERCENT
        }) {
            notes.push(format!("{}% of the answers are {}", count * 100 / judged, quoted(answer)));
        }
        if self.own_input.is_none() {
            let counts = evidence.dimensions.iter().zip(&evidence.extents);
            let short = counts.filter(|&(it, &most)| {
                !evidence.is_exhaustive && it.is_count && most < it.limit - it.limit / 10
            });
            notes.extend(short.take(MOST_NAMED).map(|(it, most)| {
                format!(
                    "no input had {} above {}, and the limit is {}",
                    it.name,
                    grouped(most),
                    grouped(it.limit)
                )
            }));
            notes.push(self.cases_note(evidence));
        }
        if evidence.climbed > 0 {
            notes.push(format!(
                "{} more were made to be slow, and stayed within the limits",
                grouped(evidence.climbed)
            ));
        }
        if evidence.sanitized > 0 {
            notes.push(format!(
                "{} ran under sanitizers, and showed no undefined behaviour",
                evidence.sanitized
            ));
        }
        if evidence.unfinished_sanitized > 0 {
            notes.push(format!(
                "{} under sanitizers did not finish, and showed nothing",
                counted(evidence.unfinished_sanitized, "run")
            ));
        }
        notes.extend(evidence.slowest.map(|(time, place)| {
            format!("the slowest took {}: {}", milliseconds(time), self.origin(place))
        }));
        notes.extend(evidence.most_memory.map(|(bytes, place)| {
            format!("the most memory was {}: {}", mebibytes(bytes), self.origin(place))
        }));
        if let Some((warning, place)) = &evidence.warning {
            notes.push(format!(
                "its standard error has `{}`: {}",
                excerpt::ends(warning),
                self.origin(*place)
            ));
        }
        notes
    }

    fn cases_note(&self, evidence: &Evidence) -> String {
        let mut note = format!("{} of seed {} passed", counted(evidence.passed, "case"), self.seed);
        if evidence.invalid > 0 {
            note += &format!("; {} more were not valid", grouped(evidence.invalid));
        }
        if evidence.untried > 0 && evidence.checker_crash.is_none() {
            let left = match self.cases.plan.listing() {
                Some(all) => all.len().saturating_sub(evidence.passed + evidence.invalid),
                None => evidence.untried,
            };
            note += &format!("; the budget ran out before the other {}", grouped(left));
        }
        note
    }

    /// The cause, and the way out.
    pub(super) fn explain(&self, doubt: Doubt, evidence: &Evidence) -> (String, String) {
        let (cause, way_out) = match doubt {
            Doubt::CheckerCrashed => {
                let why = evidence.checker_crash.as_ref().map(|it| it.checker_run.complaint()).unwrap_or_default();
                let run = evidence.checker_crash.as_ref().and_then(|it| it.observation.runs.last());
                let word = run.and_then(|it| it.interaction.as_ref()?.assessment.as_ref());
                let role = if word.is_some_and(|it| !it.is_accepted()) { "interactor" } else { "checker" };
                (format!("the {role} crashed on this program's output: {why}"), "make it exit with 1, or fail an `assert`, where it cannot read an output")
            }
            Doubt::OnlyWellFormed => (
                "the checker reads its ANSWER file, and with no reference it shows only that the outputs are well formed".to_owned(),
                "give a --reference",
            ),
            Doubt::NothingJudged => {
                let causes = evidence.unanswered().into_keys().map(|cause| self.why_unanswered(cause));
                let subject = self.own_input.unwrap_or("any case");
                (format!("nothing answers {subject}: {}", causes.collect::<Vec<_>>().join("; ")), "give a --reference that reaches so far, or a fast solution as --optimized")
            }
            Doubt::EmptyAnswers => (
                "neither the program nor the reference prints anything".to_owned(),
                evidence.hint.unwrap_or("each must read standard input and print its answer, and not only define a function"),
            ),
            Doubt::OneGeneratedInput => ("the generator gave one input only".to_owned(), "it should seed itself with its last argument"),
            Doubt::MostlyInvalid => (
                format!("only {} of {} cases were valid", grouped(evidence.passed), grouped(evidence.passed + evidence.invalid)),
                "add the missing rules to the description, or give a generator with --gen",
            ),
            Doubt::CountsNeverGrew => {
                let stuck = evidence.dimensions.iter().filter(|it| it.is_count && it.least < it.limit).take(MOST_NAMED);
                let counts: Vec<_> = stuck.clone().map(|it| format!("{} = {}", it.name, it.least)).collect();
                let rules: Vec<_> = stuck.flat_map(|it| &it.rules).take(2 * MOST_NAMED).map(|it| format!("`{it}`")).collect();
                let collision = if rules.is_empty() { String::new() } else { format!("; these rules may collide: {}", rules.join(", ")) };
                (
                    format!("every input had {}, though the limits go further{collision}", counts.join(" and ")),
                    "`twincheck list` shows how each rule was read, and more --cases may help",
                )
            }
        };
        (cause, way_out.to_owned())
    }
}
