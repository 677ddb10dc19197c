//! Kinds of table.
//!
//! The answer is one label, which random labels rarely let a wrong neighbour change. So a shape
//! places the rows first, and [`labelled`] then hands out labels that make the vote fragile.

use super::reference::{by_distance, distance};
use super::*;
use crate::problem::{Gen, Size, Words};
use crate::problems::positions::edge_position;

pub(super) const ALL: &[Shape<Table>] = &[
    Shape::new("random", "independent values, a tenth of them missing", |g| scattered(g, 10)),
    Shape::new("distance-ties", "more rows at the third distance than there are votes", |g| {
        ring(g, 0, Gen::words)
    }),
    Shape::new("close-calls", "distances that a different metric would reorder", |g| {
        let width = *g.pick(&[1, 4, 30]);
        ring(g, width, Gen::words)
    }),
    Shape::new("missing-values", "half the values are missing", |g| scattered(g, 45)),
    Shape::new("infinite-rows", "too few finite distances to fill the vote", infinite_rows),
    Shape::new("blind-query", "the query lacks one value or both", blind_query),
    Shape::new("far-corners", "the greatest finite distances, after infinite ones", far_corners),
    Shape::new("zeros", "0 against a missing value, and rows equal to the query", zeros),
    Shape::new(
        "alike-labels",
        "tied votes among labels that differ in a letter or in length",
        |g| ring(g, 1, Gen::alike_words),
    ),
    Shape::new("odd-ids", "ids that repeat, are numbers, or are QUERY", odd_ids),
    Shape::new("edge-rows", "the voters are first, last, or at a block's edge", edge_rows),
    Shape::new("ordered", "each row is nearer, or farther, than the one before", ordered),
    Shape::new(
        "full-width",
        "the longest ids and values, and a long label for each row",
        full_width,
    )
    .sizes(Size::Small, Size::Max),
];

const LIMITS: [i64; 2] = [MAX_POINTS, MAX_MISTAKES];

/// A table in which a vote from any row but the nearest three is likely to change the answer.
fn labelled(g: &mut Gen, rows: Vec<Features>, query: Features, words: Words) -> Table {
    let rows = (rows.into_iter())
        .map(|features| Row { id: g.word(&ID), features, label: String::new() })
        .collect();
    let mut table = Table { rows, query };
    let mut labels = words(g, &LABEL, 4);
    labels.sort();

    // By rank in byte order: the voters' labels, and those that the other rows choose from.
    let (mut voters, others): ([usize; VOTERS], &[usize]) = match g.int(0..=9) {
        // A tie, which any other row wins with a smaller label.
        0..=4 => ([1, 2, 3], &[0]),
        // A tie, which a fourth vote or an exchanged one breaks.
        5 | 6 => ([0, 1, 2], &[2]),
        // A majority for the larger label, which needs both of its votes.
        7 | 8 => ([2, 2, 1], &[0, 1]),
        _ => ([g.int(0..=3), g.int(0..=3), g.int(0..=3)], &[0, 1, 2, 3]),
    };
    g.shuffle(&mut voters);
    for (place, (_, row)) in by_distance(&table).into_iter().enumerate() {
        let rank = *voters.get(place).unwrap_or_else(|| g.pick(others));
        table.rows[row].label.clone_from(&labels[rank]);
    }
    table
}

fn features(g: &mut Gen, percent_missing: u32) -> Features {
    LIMITS.map(|most| (!g.chance(percent_missing)).then(|| g.int(0..=most)))
}

fn rows(g: &mut Gen, mut draw: impl FnMut(&mut Gen) -> Features) -> Vec<Features> {
    (0..g.count(1..=MAX_ROWS)).map(|_| draw(g)).collect()
}

fn scattered(g: &mut Gen, percent_missing: u32) -> Table {
    let (rows, query) =
        (rows(g, |g| features(g, percent_missing)), features(g, percent_missing / 3));
    labelled(g, rows, query, Gen::words)
}

/// A row of `query` moved by `steps`, each in a direction that stays within the limits.
fn moved(g: &mut Gen, query: Features, steps: Features) -> Features {
    [0, 1].map(|feature| {
        let step = steps[feature]? * *g.pick(&[-1, 1]);
        let from = query[feature]?;
        let is_within = (0..=LIMITS[feature]).contains(&(from + step));
        Some(if is_within { from + step } else { from - step })
    })
}

/// Rows whose distances are at most `width` above one square, some with a single feature, and at
/// times one or two rows well inside.
fn ring(g: &mut Gen, width: i64, words: Words) -> Table {
    let any = g.int(0..=45);
    // 5 and 25 are also the long sides of right triangles, so different rows tie exactly.
    let radius: i64 = *g.pick(&[1, 2, 5, 5, 25, any, any]);
    let mut steps = vec![[Some(radius), None], [None, Some(radius)]];
    for across in 0..=radius {
        let least = (radius * radius - across * across).isqrt();
        for up in least..=least + 2 {
            if (0..=width).contains(&(across * across + up * up - radius * radius)) {
                steps.push([Some(across), Some(up)]);
            }
        }
    }
    let query = features(g, 0);
    let mut rows = rows(g, |g| {
        let step = *g.pick(&steps);
        moved(g, query, step)
    });
    for _ in 0..g.int(0..=2) {
        let at = g.int(0..=rows.len() - 1);
        rows[at] = moved(g, query, [Some(radius / 3); 2]);
    }
    labelled(g, rows, query, words)
}

fn infinite_rows(g: &mut Gen) -> Table {
    let query = features(g, 25);
    // A row may have a value, so long as the query lacks that one.
    let mut rows = rows(g, |g| {
        let row = features(g, 50);
        [0, 1].map(|feature| row[feature].filter(|_| query[feature].is_none()))
    });
    for _ in 0..g.int(0..=2) {
        let at = edge_position(g, rows.len());
        rows[at] = features(g, 20);
    }
    labelled(g, rows, query, Gen::words)
}

fn blind_query(g: &mut Gen) -> Table {
    let mut query = features(g, 50);
    query[g.int(0..=1)] = None;
    let rows = rows(g, |g| features(g, 20));
    labelled(g, rows, query, Gen::words)
}

fn far_corners(g: &mut Gen) -> Table {
    let query = LIMITS.map(|most| Some(*g.pick(&[0, most])));
    let (slack, percent_infinite) = (*g.pick(&[0, 0, 2, 40]), *g.pick(&[0, 50, 100]));
    let far = |g: &mut Gen| {
        let steps = LIMITS.map(|most| Some(most - g.int(0..=slack)));
        moved(g, query, steps)
    };
    let mut rows = rows(g, |g| if g.chance(percent_infinite) { [None; 2] } else { far(g) });
    for row in rows.iter_mut().rev().take(g.int(1..=VOTERS)) {
        *row = far(g);
    }
    labelled(g, rows, query, Gen::words)
}

fn zeros(g: &mut Gen) -> Table {
    let value = |g: &mut Gen| *g.pick(&[None, Some(0), Some(0), Some(1), Some(2), Some(10)]);
    let (rows, query) = (rows(g, |g| [value(g), value(g)]), [value(g), value(g)]);
    labelled(g, rows, query, Gen::words)
}

fn odd_ids(g: &mut Gen) -> Table {
    let mut table = ring(g, 4, Gen::words);
    let odd = ["QUERY", "QUERY", "query", "QUERY1", "0", "007", "12", "99999999999999999999"];
    let few = [*g.pick(&odd), *g.pick(&odd)];
    let percent = *g.pick(&[50, 100]);
    for row in &mut table.rows {
        if g.chance(percent) {
            row.id = g.pick(&few).to_string();
        }
    }
    table
}

/// A query, and rows that are all farther from it than `gap` in both features.
fn keeping_away(g: &mut Gen, gap: i64) -> (Vec<Features>, Features) {
    let query = features(g, 0);
    let rows = rows(g, |g| {
        let steps = [Some(g.int(gap + 1..=50)), Some(g.int(gap + 1..=50))];
        moved(g, query, steps)
    });
    (rows, query)
}

fn edge_rows(g: &mut Gen) -> Table {
    let (mut rows, query) = keeping_away(g, 3);
    let n = rows.len();
    let edge = edge_position(g, n);
    for at in [edge, edge.saturating_sub(1), edge_position(g, n)] {
        let steps = [Some(g.int(0..=3)), Some(g.int(0..=3))];
        rows[at] = moved(g, query, steps);
    }
    labelled(g, rows, query, Gen::words)
}

fn ordered(g: &mut Gen) -> Table {
    let (mut rows, query) = keeping_away(g, 0);
    rows.sort_by_cached_key(|&row| distance(row, query));
    if g.chance(70) {
        rows.reverse();
    }
    labelled(g, rows, query, Gen::words)
}

fn full_width(g: &mut Gen) -> Table {
    let wide = |g: &mut Gen| [Some(g.int(100..=MAX_POINTS)), Some(MAX_MISTAKES)];
    let (features, query) = (rows(g, wide), wide(g));
    let (ids, labels) =
        (g.longest_words(&ID, features.len()), g.longest_words(&LABEL, features.len()));
    let rows = ids.into_iter().zip(features).zip(labels);
    Table { rows: rows.map(|((id, features), label)| Row { id, features, label }).collect(), query }
}
