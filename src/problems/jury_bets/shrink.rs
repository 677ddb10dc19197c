//! How bets get smaller.
//!
//! A failure usually rests on which errors are equal, and a plain cut of a team or a problem changes
//! them all. So each plain cut has a twin that keeps the errors.

use std::ops::Range;

use super::reference::{errors, solve_counts};
use super::*;

pub(super) fn declare(edits: &mut Edits<Bets>) {
    edits.list(|bets| &mut bets.jurors);
    edits.cut(|bets| bets.problems, remove_problems);
    edits.cut(|bets| bets.teams.len(), remove_teams_and_their_solves);
    edits.cut(|bets| bets.problems, fold_problems);
    edits.cut(|bets| bets.teams.len(), remove_teams);
    edits.cut(
        |bets| bets.teams.len(),
        |bets, teams| {
            keeping_gaps(bets, |bets| remove_teams_and_their_solves(bets, teams));
        },
    );

    edits.words(&NAME, |Bets { jurors, teams, .. }| {
        let jurors = jurors.iter_mut().map(|juror| &mut juror.name);
        jurors.chain(teams.iter_mut().map(|team| &mut team.name)).collect()
    });
    edits.integers(1, |bets| vec![&mut bets.stake]);
    edits
        .integers(0, |bets| bets.jurors.iter_mut().flat_map(|juror| &mut juror.forecast).collect());
}

fn remove_problems(bets: &mut Bets, problems: Range<usize>) {
    bets.problems -= problems.len();
    bets.jurors.iter_mut().for_each(|juror| drop(juror.forecast.drain(problems.clone())));
    bets.teams.iter_mut().for_each(|team| drop(team.solved.drain(problems.clone())));
}

fn fold_problems(bets: &mut Bets, problems: Range<usize>) {
    keeping_gaps(bets, |bets| remove_problems(bets, problems));
}

fn remove_teams(bets: &mut Bets, teams: Range<usize>) {
    bets.teams.drain(teams);
    let m = bets.teams.len() as u32;
    for count in bets.jurors.iter_mut().flat_map(|juror| &mut juror.forecast) {
        *count = m.min(*count);
    }
}

fn remove_teams_and_their_solves(bets: &mut Bets, teams: Range<usize>) {
    let mut solves = vec![0; bets.problems];
    for team in &bets.teams[teams.clone()] {
        solves.iter_mut().zip(&team.solved).for_each(|(sum, &solved)| *sum += u32::from(solved));
    }
    for juror in &mut bets.jurors {
        for (count, solves) in juror.forecast.iter_mut().zip(&solves) {
            *count = count.saturating_sub(*solves);
        }
    }
    remove_teams(bets, teams);
}

/// Makes an edit, then moves forecasts away from the truth until the errors differ as they did.
fn keeping_gaps(bets: &mut Bets, edit: impl FnOnce(&mut Bets)) {
    let before = errors(bets);
    edit(bets);
    let lost: Vec<i64> = before
        .iter()
        .zip(errors(bets))
        .map(|(&old, new)| i64::from(old) - i64::from(new))
        .collect();
    let least = lost.iter().copied().min().unwrap_or(0);
    let (counts, m) = (solve_counts(bets), bets.teams.len() as u32);
    for (juror, lost) in bets.jurors.iter_mut().zip(lost) {
        let mut owed = (lost - least) as u32;
        for (said, &real) in juror.forecast.iter_mut().zip(&counts) {
            let goes_up = if *said == real { 2 * real < m } else { *said > real };
            let step = owed.min(if goes_up { m - *said } else { *said });
            *said = if goes_up { *said + step } else { *said - step };
            owed -= step;
        }
    }
}
