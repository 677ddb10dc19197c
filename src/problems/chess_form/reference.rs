//! The statement, word for word.

use std::collections::BTreeMap;

use super::model::{Features, Table, VOTERS};

/// Every finite distance is less than an infinite one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Distance {
    Finite(i64),
    Infinite,
}

pub(super) fn solve(table: &Table) -> String {
    let votes = votes(table);
    let most = votes.values().max();
    // The map is in byte order, so the first label with the most votes is the smallest.
    let winner = votes.iter().find(|&(_, count)| Some(count) == most);
    format!("{}\n", winner.expect("a table has a row").0)
}

pub(super) fn votes(table: &Table) -> BTreeMap<&str, usize> {
    let mut votes = BTreeMap::new();
    for &(_, row) in by_distance(table).iter().take(VOTERS) {
        *votes.entry(table.rows[row].label.as_str()).or_default() += 1;
    }
    votes
}

/// Each row's distance and position: nearest first, and the earlier row first among equals.
pub(super) fn by_distance(table: &Table) -> Vec<(Distance, usize)> {
    let distances = table.rows.iter().map(|row| distance(row.features, table.query));
    let mut order: Vec<(Distance, usize)> = distances.zip(0..).collect();
    order.sort();
    order
}

pub(super) fn distance(row: Features, query: Features) -> Distance {
    let mut squares = Vec::new();
    for (ours, theirs) in row.into_iter().zip(query) {
        if let (Some(ours), Some(theirs)) = (ours, theirs) {
            squares.push((ours - theirs).pow(2));
        }
    }
    if squares.is_empty() { Distance::Infinite } else { Distance::Finite(squares.iter().sum()) }
}
