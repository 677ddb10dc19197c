//! The true counts, each juror's error, and the prize.

use std::collections::HashSet;

use super::model::Bets;
use super::reference::{errors, solve, solve_counts};

/// With more problems than this, an error is given without its terms.
const MOST_TERMS: usize = 8;

pub(super) fn explain(bets: &Bets) -> String {
    let counts = solve_counts(bets);
    let mut ranking: Vec<_> = errors(bets).into_iter().zip(&bets.jurors).collect();
    ranking.sort_by_key(|&(error, _)| error);
    let winners = ranking.partition_point(|&(error, _)| error == ranking[0].0);

    let mut lines = open_points(bets);
    let (n, stake, prize) = (bets.jurors.len(), bets.stake, solve(bets));
    lines
        .push(format!("{winners} of {n} win: floor({n}*{stake}/{winners}) = {}", prize.trim_end()));
    let spelled: Vec<String> = counts.iter().map(u32::to_string).collect();
    lines.push(format!("teams that solved each problem: {}", spelled.join(" ")));
    for (place, (error, juror)) in ranking.into_iter().enumerate() {
        let outcome = if place < winners { "wins" } else { "loses" };
        let mut line = format!("{} {outcome} with error {error}", juror.name);
        if bets.problems <= MOST_TERMS {
            let terms = juror.forecast.iter().zip(&counts);
            let terms: Vec<String> = terms.map(|(said, real)| format!("|{said}-{real}|")).collect();
            line = format!("{line} = {}", terms.join(" + "));
        }
        lines.push(line);
    }
    lines.join("\n")
}

/// The readings of the statement that this input rests on.
fn open_points(bets: &Bets) -> Vec<String> {
    let jurors = bets.jurors.iter().map(|juror| &juror.name);
    let teams = bets.teams.iter().map(|team| &team.name);
    let juror_names: HashSet<_> = jurors.clone().collect();
    let shared = teams.clone().find(|name| juror_names.contains(name));
    let numeric = jurors.chain(teams).find(|name| name.bytes().all(|byte| byte.is_ascii_digit()));
    let notes = [
        shared.map(|name| format!("a juror and a team may share a name, as with {name}")),
        numeric.map(|name| format!("a name may be all digits, as {name} is")),
    ];
    notes.into_iter().flatten().map(|note| format!("note: {note}")).collect()
}
