//! The nearest rows and their votes.

use std::collections::HashSet;

use super::model::{Row, Table, VOTERS};
use super::reference::{Distance, by_distance, votes};

pub(super) fn explain(table: &Table) -> String {
    let order = by_distance(table);
    let mut lines = open_points(table, &order);
    for (place, &(distance, position)) in order.iter().enumerate().take(VOTERS + 1) {
        let Row { id, label, .. } = &table.rows[position];
        let part = match place {
            ..VOTERS => format!("votes for {label}"),
            _ if distance == order[place - 1].0 => "does not vote: it is the later row".to_owned(),
            _ => "is the nearest that does not vote".to_owned(),
        };
        let distance = working(&table.rows[position], table, distance);
        lines.push(format!("row {} ({id}) at {distance} {part}", position + 1));
    }

    let votes = votes(table);
    let tally: Vec<String> =
        votes.iter().map(|(label, count)| format!("{label} {count}")).collect();
    let is_tied = votes.len() > 1 && votes.values().all(|&count| count == 1);
    let tie_break = if is_tied { "; a tie goes to the smallest label" } else { "" };
    lines.push(format!("votes: {}{tie_break}", tally.join(", ")));
    lines.join("\n")
}

fn working(row: &Row, table: &Table, distance: Distance) -> String {
    let Distance::Finite(distance) = distance else { return "infinite distance".to_owned() };
    let squares: Vec<String> = (row.features.into_iter().zip(table.query))
        .filter_map(|(ours, theirs)| Some(format!("({}-{})^2", ours?, theirs?)))
        .collect();
    format!("distance {distance} = {}", squares.join(" + "))
}

/// The readings of the statement that this input rests on.
fn open_points(table: &Table, order: &[(Distance, usize)]) -> Vec<String> {
    let mut ids = HashSet::new();
    let repeated = table.rows.iter().find(|row| !ids.insert(&row.id));
    let notes = [
        (order.iter().take(VOTERS).any(|&(distance, _)| distance == Distance::Infinite))
            .then(|| "rows at infinite distance still vote".to_owned()),
        (table.rows.iter().any(|row| row.id == "QUERY"))
            .then(|| "QUERY is a legal id; rows are read by their count".to_owned()),
        repeated.map(|row| format!("ids may be repeated, as {} is", row.id)),
    ];
    notes.into_iter().flatten().map(|note| format!("note: {note}")).collect()
}
