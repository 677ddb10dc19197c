//! One solution that can make any one of the known slips.

use std::collections::HashSet;

use super::model::Bets;
use crate::problem::Mistake;
use Slip::*;

#[derive(Clone, Copy, PartialEq)]
enum Slip {
    CountsMinus,
    SkipsLastTeam,
    Count8Bit,
    SkipsLastProblem,
    SquaredError,
    SignedError,
    Error16Bit,
    SmallInfinity,
    WinnersNotReset,
    MergedForecasts,
    Winners8Bit,
    DividesFirst,
    RoundedPrize,
    FloatPrize,
}

const SLIPS: [(Slip, &str, &str); 14] = [
    (CountsMinus, "counts-minus", "Counts the teams that did not solve a problem."),
    (SkipsLastTeam, "skips-last-team", "Stops one team short."),
    (Count8Bit, "count-8-bit", "Keeps a problem's count of solves in 8 bits."),
    (SkipsLastProblem, "skips-last-problem", "Stops one problem short."),
    (SquaredError, "squared-error", "Squares each difference."),
    (SignedError, "signed-error", "Takes the absolute value of the sum, not of each difference."),
    (Error16Bit, "error-16-bit", "Keeps an error in 16 bits."),
    (SmallInfinity, "small-infinity", "Starts the least error at 100,000, which all can exceed."),
    (WinnersNotReset, "winners-not-reset", "Keeps the winners so far when a smaller error comes."),
    (MergedForecasts, "merged-forecasts", "Counts jurors with the same forecast as one winner."),
    (Winners8Bit, "winners-8-bit", "Keeps the number of winners in 8 bits."),
    (DividesFirst, "divides-first", "Divides the stake by the winners before multiplying."),
    (RoundedPrize, "rounded-prize", "Rounds the prize to the nearest integer."),
    (FloatPrize, "float-prize", "Works out the prize in single-precision floating point."),
];

pub(super) fn all() -> Vec<Mistake<Bets>> {
    SLIPS.map(|(slip, name, about)| Mistake::new(name, about, move |case| slip.solve(case))).into()
}

impl Slip {
    fn solve(self, bets: &Bets) -> String {
        let (n, stake) = (bets.jurors.len() as u64, bets.stake);
        let prize = match (self, self.winners(bets)) {
            (_, 0) => 0,
            (DividesFirst, winners) => stake / winners * n,
            (RoundedPrize, winners) => (n * stake + winners / 2) / winners,
            (FloatPrize, winners) => ((n * stake) as f32 / winners as f32) as u64,
            (_, winners) => n * stake / winners,
        };
        prize.to_string()
    }

    fn winners(self, bets: &Bets) -> u64 {
        let counts = self.counts(bets);
        let mut forecasts = HashSet::new();
        let (mut least, mut winners) = (if self == SmallInfinity { 100_000 } else { i64::MAX }, 0);
        for juror in &bets.jurors {
            let error = self.error(&juror.forecast, &counts);
            if error < least {
                least = error;
                winners = if self == WinnersNotReset { winners } else { 0 };
            }
            if error == least && (self != MergedForecasts || forecasts.insert(&juror.forecast)) {
                winners += 1;
            }
        }
        if self == Winners8Bit { winners % 256 } else { winners }
    }

    fn counts(self, bets: &Bets) -> Vec<i64> {
        let mut counts = vec![0; bets.problems - usize::from(self == SkipsLastProblem)];
        for team in bets.teams.iter().rev().skip(usize::from(self == SkipsLastTeam)) {
            for (count, &solved) in counts.iter_mut().zip(&team.solved) {
                *count += i64::from(solved != (self == CountsMinus));
            }
        }
        counts
            .into_iter()
            .map(|count| if self == Count8Bit { count % 256 } else { count })
            .collect()
    }

    fn error(self, forecast: &[u32], counts: &[i64]) -> i64 {
        let differences = forecast.iter().zip(counts).map(|(&said, real)| i64::from(said) - real);
        match self {
            SquaredError => differences.map(|difference| difference * difference).sum(),
            SignedError => differences.sum::<i64>().abs(),
            Error16Bit => differences.map(i64::abs).sum::<i64>() % 65_536,
            _ => differences.map(i64::abs).sum(),
        }
    }
}
