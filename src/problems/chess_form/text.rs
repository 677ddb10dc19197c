//! A table from text, and back.

use std::fmt;

use super::*;
use crate::input::Line;

pub(super) fn parse(input: &mut Reader<'_>) -> Result<Table, InputError> {
    let n = input.line("n", 1)?.count("n", 1..=MAX_ROWS, MAX_ORDINARY_ROWS)?;
    let rows = input.records("row", n, |input| {
        let mut line = input.line("id points mistakes label", 4)?;
        Ok(Row { id: line.word(&ID)?, features: features(&mut line)?, label: line.word(&LABEL)? })
    })?;
    let mut line = input.line("QUERY points mistakes", 3)?;
    line.one_of("the word", &["QUERY"])?;
    Ok(Table { rows, query: features(&mut line)? })
}

fn features(line: &mut Line<'_>) -> Result<Features, InputError> {
    Ok([
        line.int_or_dash("points", 0..=MAX_POINTS)?,
        line.int_or_dash("mistakes", 0..=MAX_MISTAKES)?,
    ])
}

impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}", self.rows.len())?;
        for Row { id, features, label } in &self.rows {
            writeln!(out, "{id} {} {label}", spelled(*features))?;
        }
        writeln!(out, "QUERY {}", spelled(self.query))
    }
}

fn spelled(features: Features) -> String {
    features.map(|value| value.map_or("-".to_owned(), |value| value.to_string())).join(" ")
}
