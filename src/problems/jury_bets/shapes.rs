//! Kinds of bets.
//!
//! The answer reveals only how many jurors win, and random forecasts have one winner whatever a
//! program gets wrong. So a shape chooses the true counts and each juror's error first, with many
//! jurors at the least error and the rest just behind, and builds the forecasts to match.

use super::*;
use crate::problem::{Gen, Size};
use crate::problems::positions::edge_position;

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
    Shape::new("odd-names", "numeric, shared and alike names; identical rows", odd_names),
    Shape::new("lopsided", "one or two jurors, teams or problems, and many of the rest", lopsided),
    Shape::new("huge-errors", "even the least error is near M*K", huge_errors),
    Shape::new("wrapping-errors", "losers are a power of two behind", wrapping_errors)
        .sizes(Size::Medium, Size::Max),
    Shape::new("full-width", "the longest names, numbers and lines", full_width)
        .sizes(Size::Medium, Size::Max),
];

/// A contest whose results are settled, before anyone has bet on it.
struct Contest {
    jurors: usize,
    teams: u32,
    /// How many teams solved each problem.
    counts: Vec<u32>,
}

impl Contest {
    fn new(g: &mut Gen, count: impl Fn(&mut Gen, u32) -> u32) -> Self {
        let [jurors, teams, problems] = [(); 3].map(|()| g.count(1..=MAX_COUNT));
        Self::sized(g, [jurors, teams, problems], count)
    }

    fn sized(g: &mut Gen, [n, m, k]: [usize; 3], count: impl Fn(&mut Gen, u32) -> u32) -> Self {
        Self { jurors: n, teams: m as u32, counts: (0..k).map(|_| count(g, m as u32)).collect() }
    }

    fn any(g: &mut Gen) -> Self {
        Self::new(g, |g, m| g.int(0..=m))
    }

    /// The most that a forecast can miss a count by.
    fn room(&self, count: u32) -> u32 {
        count.max(self.teams - count)
    }

    fn greatest_error(&self) -> u32 {
        self.counts.iter().map(|&count| self.room(count)).sum()
    }

    /// A forecast that is `miss` away from `count`, on either side that has room.
    fn off_by(&self, g: &mut Gen, count: u32, miss: u32) -> u32 {
        let goes_up = miss > count || (count + miss <= self.teams && g.chance(50));
        if goes_up { count + miss } else { count - miss }
    }

    /// A forecast with this error, or the greatest possible, in a few large misses or many small.
    fn forecast(&self, g: &mut Gen, error: u32) -> Vec<u32> {
        let k = self.counts.len();
        let mut misses = vec![0; k];
        let mut owed = error.min(self.greatest_error());
        let stride = *g.pick(&[1, 2, owed]).max(&(2 * owed / k as u32));
        let mut at = g.int(0..=k - 1);
        while owed > 0 {
            let step = g.int(1..=stride).min(owed).min(self.room(self.counts[at]) - misses[at]);
            misses[at] += step;
            owed -= step;
            at = if step == 0 { (at + 1) % k } else { g.int(0..=k - 1) };
        }
        self.counts.iter().zip(misses).map(|(&count, miss)| self.off_by(g, count, miss)).collect()
    }

    /// About half at `least`, and the rest one or two behind.
    fn errors(&self, g: &mut Gen, least: u32) -> Vec<u32> {
        (0..self.jurors).map(|_| least + g.pick(&[0, 0, 0, 1, 1, 2])).collect()
    }

    /// An error that leaves room for losers.
    fn least_error(&self, g: &mut Gen) -> u32 {
        let most = *g.pick(&[3, self.counts.len() as u32, 3 * self.counts.len() as u32]);
        g.int(1..=most).min(self.greatest_error() - 1)
    }

    fn close_race(&self, g: &mut Gen) -> Bets {
        let least = self.least_error(g);
        let errors = self.errors(g, least);
        self.with_errors(g, &errors)
    }

    /// A wrong count on any problem splits the winners, if they could miss it on both sides.
    fn dense_race(&self, g: &mut Gen) -> Bets {
        self.with_forecasts(g, |g, _| {
            let mut forecast = self.one_off(g);
            let at = g.int(0..=forecast.len() - 1);
            if g.chance(30) {
                forecast[at] = self.off_by(g, self.counts[at], self.room(self.counts[at]).min(2));
            }
            forecast
        })
    }

    fn one_off(&self, g: &mut Gen) -> Vec<u32> {
        self.counts.iter().map(|&count| self.off_by(g, count, 1)).collect()
    }

    fn with_errors(&self, g: &mut Gen, errors: &[u32]) -> Bets {
        self.with_forecasts(g, |g, juror| self.forecast(g, errors[juror]))
    }

    fn with_forecasts(&self, g: &mut Gen, forecast: impl Fn(&mut Gen, usize) -> Vec<u32>) -> Bets {
        let jurors = (g.words(&NAME, self.jurors).into_iter().enumerate())
            .map(|(juror, name)| Juror { name, forecast: forecast(g, juror) })
            .collect();
        // Each problem is solved by a run of teams around a circle, and then the teams are shuffled.
        let m = self.teams;
        let starts: Vec<u32> = self.counts.iter().map(|_| g.int(0..=m - 1)).collect();
        let mut teams: Vec<Team> = (g.words(&NAME, m as usize).into_iter().zip(0..))
            .map(|(name, team)| {
                let runs = starts.iter().zip(&self.counts);
                Team { name, solved: runs.map(|(start, &len)| (team + start) % m < len).collect() }
            })
            .collect();
        g.shuffle(&mut teams);
        // A stake of at least N gives each number of winners its own prize.
        let stake = if g.chance(25) { MAX_STAKE } else { g.int(self.jurors as u64..=MAX_STAKE) };
        Bets { stake, problems: self.counts.len(), jurors, teams }
    }
}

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

/// The team that solved the most, or the least, moves to an edge.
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

/// The rest is small, because only N, S and W matter here.
fn prize(g: &mut Gen) -> Bets {
    let sizes = [g.count(1..=MAX_COUNT), g.int(1..=3), g.int(1..=3)];
    let contest = Contest::sized(g, sizes, |g, m| g.int(0..=m));
    let n = contest.jurors as u64;
    let winners = if g.chance(40) { g.int(1..=n.min(3)) } else { g.int(1..=n) };
    let mut errors: Vec<u32> = (0..n).map(|juror| u32::from(juror >= winners)).collect();
    g.shuffle(&mut errors);

    let mut stakes: Vec<u64> = (0..64).map(|_| g.int(MAX_STAKE / 2..=MAX_STAKE)).collect();
    stakes.sort_by_key(|stake| n * stake % winners);
    let (tiny, exact, nearly_whole) = (g.int(1..=3), stakes[0], stakes[stakes.len() - 1]);
    let stake = *g.pick(&[tiny, exact, nearly_whole, nearly_whole, MAX_STAKE - 1]);
    Bets { stake, ..contest.with_errors(g, &errors) }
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
    let least = contest.greatest_error().saturating_sub(*g.pick(&[0, 1, 2, 50]));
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
