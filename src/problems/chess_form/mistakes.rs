//! One solution that can make any one of the known slips.

use std::cmp::Reverse;

use super::model::{Features, Table, VOTERS};
use crate::problem::Mistake;
use Slip::*;

#[derive(Clone, Copy, PartialEq)]
enum Slip {
    MissingAsZero,
    ZeroAsMissing,
    Manhattan,
    MeanDistance,
    TruncatedRoot,
    InfinityAsZero,
    SmallInfinity,
    InfiniteDropped,
    LaterRow,
    TiesAllVote,
    NearestLabel,
    LargestLabel,
    StopsAtQuery,
    SmallBuffer,
}

const SLIPS: [(Slip, &str, &str); 14] = [
    (MissingAsZero, "missing-as-zero", "Reads a missing value as 0."),
    (ZeroAsMissing, "zero-as-missing", "Takes a value of 0 for a missing one."),
    (Manhattan, "manhattan", "Sums the differences without squaring them."),
    (MeanDistance, "mean-distance", "Divides a distance by the number of shared features."),
    (TruncatedRoot, "truncated-root", "Takes a distance's square root and drops the fraction."),
    (InfinityAsZero, "infinity-as-zero", "Leaves the distance at 0 when no feature is shared."),
    (SmallInfinity, "small-infinity", "Uses 20,000 for infinity, which a distance can exceed."),
    (InfiniteDropped, "infinite-dropped", "Gives rows at infinite distance no vote."),
    (LaterRow, "later-row", "Prefers the later row among equal distances."),
    (TiesAllVote, "ties-all-vote", "Lets every row that ties with the third nearest vote."),
    (NearestLabel, "nearest-label", "Breaks a tied vote by distance, not by label."),
    (LargestLabel, "largest-label", "Breaks a tied vote toward the largest label."),
    (StopsAtQuery, "stops-at-query", "Takes a row whose id is QUERY for the query."),
    (SmallBuffer, "small-buffer", "Has room for only 1,024 rows."),
];

const INFINITY: i64 = i64::MAX;

pub(super) fn all() -> Vec<Mistake<Table>> {
    SLIPS.map(|(slip, name, about)| Mistake::new(name, about, move |case| slip.solve(case))).into()
}

impl Slip {
    fn solve(self, Table { rows, query }: &Table) -> String {
        let (rows, query) = match (self, rows.iter().position(|row| row.id == "QUERY")) {
            (StopsAtQuery, Some(at)) => (&rows[..at], rows[at].features),
            (SmallBuffer, _) => (&rows[..rows.len().min(1024)], *query),
            _ => (&rows[..], *query),
        };
        let mut order: Vec<(i64, &str)> = (rows.iter())
            .map(|row| (self.distance(row.features, query), row.label.as_str()))
            .filter(|&(distance, _)| self != InfiniteDropped || distance != INFINITY)
            .collect();
        if self == LaterRow {
            order.reverse();
        }
        order.sort_by_key(|&(distance, _)| distance);
        let voters = match order.get(VOTERS - 1) {
            Some(third) if self == TiesAllVote => order.partition_point(|row| row.0 <= third.0),
            _ => VOTERS,
        };

        let mut labels: Vec<&str> = order.iter().take(voters).map(|&(_, label)| label).collect();
        let nearest = labels.first().copied();
        labels.sort_unstable();
        let tally = labels.chunk_by(|a, b| a == b).map(|votes| (votes.len(), votes[0]));
        let winner = match self {
            LargestLabel => tally.max(),
            NearestLabel => tally.max_by_key(|&(votes, label)| (votes, Some(label) == nearest)),
            _ => tally.max_by_key(|&(votes, label)| (votes, Reverse(label))),
        };
        winner.map_or(String::new(), |(_, label)| label.to_owned())
    }

    fn distance(self, row: Features, query: Features) -> i64 {
        let read = |value: Option<i64>| match self {
            MissingAsZero => value.or(Some(0)),
            ZeroAsMissing => value.filter(|&value| value != 0),
            _ => value,
        };
        let differences: Vec<i64> = (row.into_iter().zip(query))
            .filter_map(|(ours, theirs)| Some((read(ours)? - read(theirs)?).abs()))
            .collect();
        let squares: i64 = differences.iter().map(|difference| difference * difference).sum();
        match (self, differences.len()) {
            (InfinityAsZero, 0) => 0,
            (SmallInfinity, 0) => 20_000,
            (_, 0) => INFINITY,
            (Manhattan, _) => differences.iter().sum(),
            (MeanDistance, shared) => 2 * squares / shared as i64,
            (TruncatedRoot, _) => squares.isqrt(),
            _ => squares,
        }
    }
}
