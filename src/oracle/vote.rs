//! Where a problem has several right programs and they disagree, the majority answers.

use std::time::Duration;

use super::{Answer, Need, Vote};
use crate::problem::{AnyProblem, Case, End, Stop, Task};

/// A search has many cases, so only short ones are voted on, and slow voters are not waited for.
/// A case on which someone is to be blamed always gets a full vote.
const SHORT_CASE_BYTES: usize = 2 << 10;
const SHORT_WAIT: Duration = Duration::from_millis(300);

/// Whether every voter is asked, and waited for.
pub(super) fn is_full(problem: &AnyProblem, need: Need) -> bool {
    !problem.voters.is_empty() && need == Need::Required
}

pub(super) fn is_due(problem: &AnyProblem, case: &Case, need: Need) -> bool {
    !problem.voters.is_empty() && (is_full(problem, need) || case.bytes().len() <= SHORT_CASE_BYTES)
}

/// The answer with the most votes, given the reference's own. A program that fails abstains.
pub(super) fn hold(
    problem: &AnyProblem,
    (case, task): (&Case, Task<'_>),
    need: Need,
    own: Option<Answer>,
) -> Result<Option<Answer>, Stop> {
    let is_hasty = !is_full(problem, need);
    let task = Task { timeout: is_hasty.then_some(SHORT_WAIT), ..task };
    // Where there are several right answers, a checker may take a wrong one for as good as any.
    let can_stand = |it: &Answer| {
        problem.checker.assess(case, None, it.text.as_bytes()).is_ok_and(|it| it.is_accepted())
    };
    let mut tally = Vec::from_iter(own.filter(can_stand).map(|it| (it, 1)));
    for voter in &problem.voters {
        let run = match voter.run(task) {
            Ok(run) if run.end == End::Answered => run,
            Ok(run) if is_hasty && run.end.is_time_out() && tally.len() < 2 => break,
            Err(Stop::Interrupted) => return Err(Stop::Interrupted),
            _ => continue,
        };
        let agrees = |answer: &Answer| {
            let assessment = problem.checker.assess(case, Some(&answer.text), &run.output);
            answer.text.as_bytes() == run.output || assessment.is_ok_and(|it| it.is_accepted())
        };
        match tally.iter_mut().find(|(answer, _)| agrees(answer)) {
            Some((_, votes)) => *votes += 1,
            None => tally.extend(Some(Answer::of(voter, &run)).filter(can_stand).map(|it| (it, 1))),
        }
        // Two that agree may share a bug, which only matters once someone is to be blamed.
        if matches!(tally[..], [(_, 2)]) && is_hasty {
            break;
        }
    }
    // The sort is stable, so of equals the reference's stands.
    tally.sort_by_key(|&(_, votes)| std::cmp::Reverse(votes));
    let vote = match tally[..] {
        [(_, first), (_, second), ..] if first == second => Vote::Tied,
        [(_, 2..), ..] => Vote::Won,
        _ => Vote::None,
    };
    Ok(tally.into_iter().next().map(|(answer, _)| Answer { vote, ..answer }))
}
