//! Bets built backwards, from the true counts and each juror's error.

use super::super::*;
use crate::problem::Gen;

/// A contest whose results are settled, before anyone has bet on it.
pub(super) struct Contest {
    pub(super) jurors: usize,
    pub(super) teams: u32,
    /// How many teams solved each problem.
    pub(super) counts: Vec<u32>,
}

impl Contest {
    pub(super) fn new(g: &mut Gen, count: impl Fn(&mut Gen, u32) -> u32) -> Self {
        let [jurors, teams, problems] = [(); 3].map(|()| g.count(1..=MAX_COUNT));
        Self::sized(g, [jurors, teams, problems], count)
    }

    pub(super) fn sized(
        g: &mut Gen,
        [n, m, k]: [usize; 3],
        count: impl Fn(&mut Gen, u32) -> u32,
    ) -> Self {
        Self { jurors: n, teams: m as u32, counts: (0..k).map(|_| count(g, m as u32)).collect() }
    }

    pub(super) fn any(g: &mut Gen) -> Self {
        Self::new(g, |g, m| g.int(0..=m))
    }

    /// The most that a forecast can miss a count by.
    fn room(&self, count: u32) -> u32 {
        count.max(self.teams - count)
    }

    pub(super) fn greatest_error(&self) -> u32 {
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
    pub(super) fn errors(&self, g: &mut Gen, least: u32) -> Vec<u32> {
        (0..self.jurors).map(|_| least + g.pick(&[0, 0, 0, 1, 1, 2])).collect()
    }

    /// An error that leaves room for losers.
    pub(super) fn least_error(&self, g: &mut Gen) -> u32 {
        let most = *g.pick(&[3, self.counts.len() as u32, 3 * self.counts.len() as u32]);
        g.int(1..=most).min(self.greatest_error() - 1)
    }

    pub(super) fn close_race(&self, g: &mut Gen) -> Bets {
        let least = self.least_error(g);
        let errors = self.errors(g, least);
        self.with_errors(g, &errors)
    }

    /// A wrong count on any problem splits the winners, if they could miss it on both sides.
    pub(super) fn dense_race(&self, g: &mut Gen) -> Bets {
        self.with_forecasts(g, |g, _| {
            let mut forecast = self.one_off(g);
            let at = g.int(0..=forecast.len() - 1);
            if g.chance(30) {
                forecast[at] = self.off_by(g, self.counts[at], self.room(self.counts[at]).min(2));
            }
            forecast
        })
    }

    pub(super) fn one_off(&self, g: &mut Gen) -> Vec<u32> {
        self.counts.iter().map(|&count| self.off_by(g, count, 1)).collect()
    }

    pub(super) fn with_errors(&self, g: &mut Gen, errors: &[u32]) -> Bets {
        self.with_forecasts(g, |g, juror| self.forecast(g, errors[juror]))
    }

    pub(super) fn with_forecasts(
        &self,
        g: &mut Gen,
        forecast: impl Fn(&mut Gen, usize) -> Vec<u32>,
    ) -> Bets {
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
