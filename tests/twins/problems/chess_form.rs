use pretty_assertions::assert_eq;
use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use twincheck::{Handle, agree};

use super::{Model, Style, reach};
use crate::support::*;

type Features = [Option<i64>; 2];

#[derive(Clone, Debug)]
pub(super) struct Table {
    rows: Vec<(String, Features, String)>,
    query: Features,
}

impl Model for Table {
    fn text(&self, style: Style) -> String {
        let spell = |features: Features| {
            features
                .map(|value| value.map_or(style.dash.to_owned(), |value| style.number(value)))
                .join(" ")
        };
        let mut text = format!("{}\n", style.number(self.rows.len()));
        for (id, features, label) in &self.rows {
            text += &format!("{id} {} {label}\n", spell(*features));
        }
        text + &format!("QUERY {}\n", spell(self.query))
    }
}

fn features() -> impl Strategy<Value = Features> {
    let value =
        |most: i64| weighted(0.75, prop_oneof![3 => 0..4_i64, 1 => Just(most), 1 => 0..=most]);
    [value(110), value(100)]
}

pub(super) fn tables() -> impl Strategy<Value = Table> {
    let id = prop_oneof!["[A-Za-z0-9]{1,20}", "QUERY|0"];
    let label = prop_oneof![4 => "[abc]b?", 1 => "[a-z]{1,20}"];
    (vec((id, features(), label), 1..12), features())
        .prop_map(|(rows, query)| Table { rows, query })
}

fn chess() -> Handle {
    problem("chess-form")
}

/// Each row is `points mistakes label`.
fn table(rows: &[&str], query: &str) -> String {
    let lines: String = rows.iter().map(|row| format!("id {row}\n")).collect();
    format!("{}\n{lines}QUERY {query}\n", rows.len())
}

#[test]
fn differences_are_squared() {
    // 3^2 + 3^2 = 18 is nearer than 5^2 = 25, though 3 + 3 is more than 5.
    assert_answer(chess(), table(&["0 0 b", "0 0 c", "5 0 a", "3 3 c"], "0 0"), "c\n");
}

#[test]
fn a_feature_counts_only_when_both_have_it() {
    assert_answer(chess(), table(&["9 9 a", "9 9 a", "- 10 b", "10 - b"], "10 10"), "b\n");
    assert_answer(chess(), table(&["9 0 a", "9 0 a", "10 99 b", "10 50 b"], "10 -"), "b\n");
}

#[test]
fn infinity_is_beyond_the_greatest_distance() {
    assert_answer(chess(), table(&["- - a", "- - a", "110 100 b", "110 100 b"], "0 0"), "b\n");
    assert_answer(chess(), table(&["- 0 a", "- 0 a", "110 - b", "110 - b"], "0 -"), "b\n");
}

#[test]
fn rows_at_infinite_distance_still_vote() {
    assert_answer(chess(), table(&["1 1 a", "- - b", "- - b"], "1 1"), "b\n");
    assert_answer(chess(), table(&["9 9 c", "8 8 b", "7 7 c", "0 0 b", "0 0 b"], "- -"), "c\n");
}

#[test]
fn the_earlier_row_is_nearer_among_equals() {
    assert_answer(chess(), table(&["6 5 d", "5 6 c", "4 5 b", "5 4 a"], "5 5"), "b\n");
}

#[test]
fn a_tied_vote_goes_to_the_smallest_label() {
    assert_answer(chess(), table(&["0 0 b", "1 1 ab", "2 2 a"], "0 0"), "a\n");
    assert_answer(chess(), table(&["0 0 z", "99 99 y"], "0 0"), "y\n");
    assert_answer(chess(), table(&["- - only"], "0 0"), "only\n");
}

#[test]
fn ids_may_repeat_or_be_query() {
    assert_answer(chess(), "3\nQUERY 1 1 b\nQUERY 2 2 b\n3 3 3 a\nQUERY 3 3\n", "b\n");
}

#[test]
fn query_is_read_in_any_letter_case_and_a_dash_may_be_an_id() {
    assert_answer(chess(), "1\n\u{2013} \u{2212} \u{2014} a\nqUeRy \u{2013} 1", "a\n");
    assert_rejected(
        chess(),
        "1\nx 1 1 a\nQUERIES 1 1\n",
        "3:1 expected the word `QUERY`, found `QUERIES`",
    );
    assert_rejected(
        chess(),
        "1\nx \u{2013}5 1 a\nQUERY 1 1\n",
        "2:3 row 1 of 1: expected points from 0 to 110 or `-`, found `\u{2013}5`",
    );
}

#[test]
fn numbers_keep_their_ranges() {
    assert_range(chess(), [0, 110], |points| table(&[&format!("{points} 0 a")], "0 0"));
    assert_range(chess(), [0, 100], |mistakes| table(&[&format!("0 {mistakes} a")], "0 0"));
    assert_range(chess(), [0, 110], |points| table(&["0 0 a"], &format!("{points} 0")));
    assert_range(chess(), [0, 100], |mistakes| table(&["0 0 a"], &format!("0 {mistakes}")));
    assert_rejected(chess(), "0\nQUERY 0 0\n", "1:1 expected n from 1 to 200000, found `0`");
}

#[test]
fn words_keep_their_alphabets_and_lengths() {
    let is_label = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
    assert_alphabet(chess(), is_printable, |id| format!("1\n{id} 1 1 a\nQUERY 0 0\n"));
    assert_alphabet(chess(), is_label, |label| table(&[&format!("1 1 {label}")], "0 0"));
}

#[test]
fn a_row_no_nearer_than_the_third_changes_nothing() {
    for_all(128, (tables(), features()), |(mut table, extra)| {
        let distance = |row: Features| {
            let shared =
                row.into_iter().zip(table.query).filter_map(|(a, b)| Some((a? - b?).pow(2)));
            shared.reduce(|sum, square| sum + square).unwrap_or(i64::MAX)
        };
        while table.rows.len() < 3 {
            table.rows.push(table.rows[0].clone());
        }
        let mut rows: Vec<Features> = table.rows.iter().map(|row| row.1).collect();
        rows.sort_by_key(|&row| distance(row));
        let extra = if distance(extra) >= distance(rows[2]) { extra } else { rows[2] };

        let answer = agree(chess(), table.text(Style::EXACT).as_bytes()).unwrap();
        table.rows.push(("new".to_owned(), extra, "a".to_owned()));
        assert_answer(chess(), table.text(Style::EXACT), &answer);
    });
}

#[test]
fn max_size_ordinary_input_is_solved() {
    let mut rows = vec!["50 50 far"; 199_998];
    rows.extend(["1 1 near"; 2]);
    assert_answer(chess(), table(&rows, "0 0"), "near\n");
    rows.push("0 0 more");
    assert_rejected(
        chess(),
        table(&rows, "0 0"),
        "1:1 expected n from 1 to 200000, found `200001`",
    );
}

#[test]
fn shapes_up_to_max_size_reach_every_limit() {
    let found = reach(chess(), |lines, note| {
        note("n", lines.len() - 2);
        for line in &lines[1..] {
            let names = if line.len() == 4 {
                ["points", "mistakes"]
            } else {
                ["query points", "query mistakes"]
            };
            for (name, field) in names.into_iter().zip(&line[1..]) {
                field.parse().into_iter().for_each(|value| note(name, value));
            }
            note("id length", line[0].len());
            line.get(3).into_iter().for_each(|label| note("label length", label.len()));
        }
    });
    let limits = [
        ("id length", 1, 20),
        ("label length", 1, 20),
        ("mistakes", 0, 100),
        ("n", 1, 2_000),
        ("points", 0, 110),
        ("query mistakes", 0, 100),
        ("query points", 0, 110),
    ];
    assert_eq!(found, limits);
}
