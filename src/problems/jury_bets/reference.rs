//! The statement, word for word.

use super::model::{Bets, Juror};

pub(super) fn solve(bets: &Bets) -> String {
    let errors = errors(bets);
    let least = errors.iter().min();
    let winners = errors.iter().filter(|&error| Some(error) == least).count();
    format!("{}\n", bets.jurors.len() as u64 * bets.stake / winners as u64)
}

/// How many teams solved each problem.
pub(super) fn solve_counts(bets: &Bets) -> Vec<u32> {
    (0..bets.problems)
        .map(|problem| bets.teams.iter().filter(|team| team.solved[problem]).count() as u32)
        .collect()
}

/// Each juror's error.
pub(super) fn errors(bets: &Bets) -> Vec<u32> {
    let counts = solve_counts(bets);
    let error = |juror: &Juror| {
        (0..bets.problems).map(|problem| juror.forecast[problem].abs_diff(counts[problem])).sum()
    };
    bets.jurors.iter().map(error).collect()
}
