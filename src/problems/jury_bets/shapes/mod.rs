//! Kinds of bets.
//!
//! The answer reveals only how many jurors win, and random forecasts have one winner whatever a
//! program gets wrong. So a shape chooses the true counts and each juror's error first, with many
//! jurors at the least error and the rest just behind, and builds the forecasts to match.

mod contest;

use super::*;
use crate::input::WordField;
use crate::problem::{Gen, Size};
use crate::problems::positions::edge_position;
use contest::Contest;

pub(super) const ALL: &[Shape<Bets>] = &[
    Shape::new("random", "independent forecasts and results", random),
    Shape::new("planted-ties", "equal errors made of different misses", |g| {
        let contest = Contest::any(g);
        contest.close_race(g)
    }),
    Shape::new("dense-ties", "everyone is one off on every problem", |g| {
        let contest = Contest::any(g);
        contest.dense_race(g)
    }),
    Shape::new("edge-problem", "the first, last or a block's edge problem decides", edge_problem),
    Shape::new("edge-team", "the first, last or a block's edge team decides", edge_team),
    Shape::new("edge-juror", "the first or last juror wins alone, or joins a tie", edge_juror),
    Shape::new("all-tie", "every juror wins, or all but one", all_tie),
    Shape::new("perfect", "the winners' error is 0", |g| {
        let contest = Contest::any(g);
        let errors = contest.errors(g, 0);
        contest.with_errors(g, &errors)
    }),
    Shape::new("improving", "ties that a later, smaller error must cancel", improving),
    Shape::new("extreme-counts", "problems solved by none, all, or a power of two", extreme_counts),
    Shape::new("prize", "pools that divide exactly, or barely fail to", prize),
    Shape::new("whole-prize", "exact shares that floating point falls just short of", whole_prize)
        .sizes(Size::Small, Size::Max),
    Shape::new("odd-names", "numeric, shared and alike names; identical rows", odd_names),
    Shape::new("lopsided", "one or two jurors, teams or problems, and many of the rest", lopsided),
    Shape::new("huge-errors", "even the least error is near M*K", huge_errors),
    Shape::new("wrapping-errors", "losers are a power of two behind", wrapping_errors)
        .sizes(Size::Medium, Size::Max),
    Shape::new(
        "striped-misses",
        "equal errors, in a run of problems or in every 2nd, 4th or 8th",
        striped_misses,
    )
    .sizes(Size::Medium, Size::Max),
    Shape::new("full-width", "the longest names, numbers and lines", full_width)
        .sizes(Size::Medium, Size::Max),
];

fn random(g: &mut Gen) -> Bets {
    let contest = Contest::any(g);
    let any = |g: &mut Gen, _| contest.counts.iter().map(|_| g.int(0..=contest.teams)).collect();
    Bets { stake: g.edgy(1..=MAX_STAKE), ..contest.with_forecasts(g, any) }
}

fn edge_problem(g: &mut Gen) -> Bets {
    let contest = Contest::any(g);
    let at = edge_position(g, contest.counts.len());
    contest.with_forecasts(g, |g, _| {
        let mut forecast = contest.one_off(g);
        if g.chance(50) {
            forecast[at] = contest.counts[at];
        }
        forecast
    })
}

/// One team at an edge takes a solve, or a miss, on every problem that has one. The counts stay.
fn edge_team(g: &mut Gen) -> Bets {
    let mut bets = Contest::any(g).dense_race(g);
    let (at, solves) = (edge_position(g, bets.teams.len()), g.chance(80));
    for problem in 0..bets.problems {
        if let Some(other) = bets.teams.iter().position(|team| team.solved[problem] == solves) {
            bets.teams[other].solved[problem] = bets.teams[at].solved[problem];
            bets.teams[at].solved[problem] = solves;
        }
    }
    bets
}

fn edge_juror(g: &mut Gen) -> Bets {
    let contest = Contest::any(g);
    let least = contest.least_error(g);
    let mut errors = contest.errors(g, least + 1);
    for _ in 0..g.int(1..=2) {
        errors[edge_position(g, contest.jurors)] = least;
    }
    contest.with_errors(g, &errors)
}

fn all_tie(g: &mut Gen) -> Bets {
    let contest = Contest::any(g);
    let mut errors = vec![contest.least_error(g); contest.jurors];
    errors[edge_position(g, contest.jurors)] += u32::from(g.chance(40));
    contest.with_errors(g, &errors)
}

fn improving(g: &mut Gen) -> Bets {
    let contest = Contest::any(g);
    let mut errors = vec![0; contest.jurors];
    let mut error = g.int(0..=1);
    for slot in errors.iter_mut().rev() {
        *slot = error;
        error += u32::from(g.chance(40));
    }
    if g.chance(20) {
        errors.reverse();
    }
    contest.with_errors(g, &errors)
}

fn extreme_counts(g: &mut Gen) -> Bets {
    let contest = match g.int(0..=5) {
        0 => Contest::new(g, |_, _| 0),
        1 => Contest::new(g, |_, m| m),
        _ => Contest::new(g, |g, m| g.edgy(0..=m)),
    };
    let errors = contest.errors(g, contest.counts.len() as u32 / 2);
    contest.with_errors(g, &errors)
}

/// A race among `n` jurors. The rest is small, because only N, S and W matter to the prize.
fn with_winners(g: &mut Gen, n: u64, winners: u64, stake: u64) -> Bets {
    let sizes = [n as usize, g.int(1..=3), g.int(1..=3)];
    let contest = Contest::sized(g, sizes, |g, m| g.int(0..=m));
    let mut errors: Vec<u32> = (0..n).map(|juror| u32::from(juror >= winners)).collect();
    g.shuffle(&mut errors);
    Bets { stake, ..contest.with_errors(g, &errors) }
}

/// Of many exact divisions, the one that the most orders of floating-point operations get wrong.
fn whole_prize(g: &mut Gen) -> Bets {
    let n = g.count(1..=MAX_COUNT) as u64;
    let divisions = (0..300).map(|_| {
        let winners = g.int(1..=n);
        let stake = g.int(1..=MAX_STAKE);
        (
            winners,
            (stake..=MAX_STAKE)
                .find(|stake| (n * stake).is_multiple_of(winners))
                .unwrap_or(winners),
        )
    });
    let wrong_orders = |&(winners, stake): &(u64, u64)| {
        let [n_f, s_f, w_f] = [n, stake, winners].map(|value| value as f64);
        let prizes = [n_f * s_f * (1.0 / w_f), s_f / w_f * n_f, n_f / w_f * s_f];
        prizes.into_iter().filter(|&prize| prize as u64 != n * stake / winners).count()
    };
    let (winners, stake) = divisions.max_by_key(wrong_orders).unwrap_or((1, 1));
    with_winners(g, n, winners, stake)
}

fn prize(g: &mut Gen) -> Bets {
    let n = g.count(1..=MAX_COUNT) as u64;
    let winners = if g.chance(40) { g.int(1..=n.min(3)) } else { g.int(1..=n) };
    let mut stakes: Vec<u64> = (0..64).map(|_| g.int(MAX_STAKE / 2..=MAX_STAKE)).collect();
    stakes.sort_by_key(|stake| n * stake % winners);
    let (tiny, exact, nearly_whole) = (g.int(1..=3), stakes[0], stakes[stakes.len() - 1]);
    let stake = *g.pick(&[tiny, exact, nearly_whole, nearly_whole, MAX_STAKE - 1]);
    with_winners(g, n, winners, stake)
}

fn odd_names(g: &mut Gen) -> Bets {
    const NUMERAL: WordField = WordField::new("name", "0-9", 4);
    let mut bets = Contest::any(g).dense_race(g);
    let count = bets.jurors.len().max(bets.teams.len());
    let names = if g.chance(50) { g.words(&NUMERAL, count) } else { g.alike_words(&NAME, count) };
    for (juror, name) in bets.jurors.iter_mut().zip(&names) {
        juror.name.clone_from(name);
    }
    for (team, name) in bets.teams.iter_mut().zip(names) {
        team.name = name;
    }
    for juror in 1..bets.jurors.len() {
        if g.chance(40) {
            bets.jurors[juror].forecast = bets.jurors[juror - 1].forecast.clone();
        }
    }
    bets
}

fn lopsided(g: &mut Gen) -> Bets {
    let mut sizes = [(); 3].map(|()| g.count(1..=MAX_COUNT));
    for _ in 0..g.int(1..=2) {
        sizes[g.int(0..=2)] = g.int(1..=2);
    }
    Contest::sized(g, sizes, |g, m| g.int(0..=m)).close_race(g)
}

fn all_or_nothing(g: &mut Gen) -> Contest {
    Contest::new(g, |g, m| *g.pick(&[0, m]))
}

fn huge_errors(g: &mut Gen) -> Bets {
    let contest = all_or_nothing(g);
    // At max size, everyone has the greatest error that the statement allows.
    let slack = if g.size() == Size::Max { 0 } else { *g.pick(&[0, 1, 2, 50]) };
    let least = contest.greatest_error().saturating_sub(slack);
    let errors = contest.errors(g, least);
    contest.with_errors(g, &errors)
}

/// A loser whose error has wrapped around joins the winners, or beats them.
fn wrapping_errors(g: &mut Gen) -> Bets {
    let contest = all_or_nothing(g);
    let least = g.int(1..=9);
    let mut gap = || g.pick(&[0, 0, 0, 127, 255, 256, 32_767, 32_768, 65_535, 65_536]) + least;
    let errors: Vec<u32> = (0..contest.jurors).map(|_| gap()).collect();
    contest.with_errors(g, &errors)
}

/// A sum kept in narrow vector lanes wraps for the jurors whose misses all fall in one lane.
fn striped_misses(g: &mut Gen) -> Bets {
    let contest = all_or_nothing(g);
    let k = contest.counts.len();
    let misses = k / 8;
    contest.with_forecasts(g, |g, _| {
        let step = *g.pick(&[1, 2, 4, 8]);
        let first = g.int(0..=k - misses * step);
        let mut forecast = contest.counts.clone();
        for count in forecast[first..].iter_mut().step_by(step).take(misses) {
            *count = contest.teams - *count;
        }
        forecast
    })
}

fn full_width(g: &mut Gen) -> Bets {
    let contest = Contest::new(g, |_, m| m);
    let errors = contest.errors(g, 0);
    let mut bets = contest.with_errors(g, &errors);
    let names = g.longest_words(&NAME, bets.jurors.len() + bets.teams.len());
    let jurors = bets.jurors.iter_mut().map(|juror| &mut juror.name);
    for (name, long) in jurors.chain(bets.teams.iter_mut().map(|team| &mut team.name)).zip(names) {
        *name = long;
    }
    Bets { stake: MAX_STAKE, ..bets }
}
