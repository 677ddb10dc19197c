//! When a search that found nothing has not shown a pass either.

use crate::oracle::Oracle;
use crate::problem::{Checker, Rules};
use crate::search::Evidence;

/// Where over nine cases in ten were invalid, a pass needs so many different inputs.
const ENOUGH_INPUTS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    CheckerCrashed,
    /// With no reference, a checker that reads its ANSWER shows only that outputs are well formed.
    OnlyWellFormed,
    /// Something was to check the outputs, or the user asked about one input, and none was checked.
    NothingJudged,
    EmptyAnswers,
    OneGeneratedInput,
    MostlyInvalid,
    CountsNeverGrew,
}

/// `is_search` is false for the user's own input.
pub(super) fn doubt(oracle: &Oracle<'_>, evidence: &Evidence, is_search: bool) -> Option<Doubt> {
    let (problem, judged) = (oracle.problem, evidence.judged());
    let has_twins = problem.twins().count() > 0;
    let checks_outputs =
        has_twins || problem.is_interactive || matches!(problem.checker, Checker::Custom(_));
    let inputs = if checks_outputs { judged } else { evidence.different() };
    // Variations on a few valid cases are often valid, but reach little that those did not.
    let is_mostly_invalid = evidence.invalid > 9 * (evidence.passed - evidence.varied)
        && inputs < ENOUGH_INPUTS + evidence.varied;
    let counts = evidence.dimensions.iter().zip(&evidence.extents);
    let mut counts = counts.filter(|(it, _)| it.is_count && it.least < it.limit).peekable();
    let never_grew = counts.peek().is_some() && counts.all(|(it, &most)| most <= it.least);
    let is_unconfirmed = matches!(problem.rules, Rules::Learned { is_confirmed: false, .. });

    let doubts = [
        (evidence.checker_crash.is_some(), Doubt::CheckerCrashed),
        (!has_twins && oracle.checker_lacks_answers(), Doubt::OnlyWellFormed),
        (judged == 0 && (checks_outputs || !is_search), Doubt::NothingJudged),
        (judged > 0 && !evidence.has_content, Doubt::EmptyAnswers),
        (
            is_unconfirmed && evidence.generated > 1 && !evidence.generator_varies,
            Doubt::OneGeneratedInput,
        ),
        (is_mostly_invalid && !evidence.is_exhaustive, Doubt::MostlyInvalid),
        (is_search && never_grew, Doubt::CountsNeverGrew),
    ];
    doubts.into_iter().find(|&(holds, _)| holds).map(|(_, doubt)| doubt)
}
