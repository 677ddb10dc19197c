//! Many programs, a row each.

use super::Totals;
use super::style::{mebibytes, milliseconds, table};
use crate::input::{counted, visible};

/// All that is kept of a program once it has been judged, so that memory does not grow with them.
pub(crate) struct TableRow {
    pub(crate) name: String,
    pub(crate) totals: Totals,
    /// Of the failing input.
    pub(crate) tokens: Option<usize>,
    pub(crate) notes: Vec<String>,
}

pub(crate) fn render(rows: &[TableRow]) -> String {
    let mut cells = vec![
        ["program", "verdict", "cases", "judged", "input", "time", "memory", ""].map(String::from),
    ];
    cells.extend(rows.iter().map(|TableRow { name, totals, tokens, notes }| {
        [
            name.clone(),
            totals.verdict.name().to_owned(),
            totals.cases.to_string(),
            totals.judged.to_string(),
            tokens.map(|it| counted(it, "token")).unwrap_or_default(),
            totals.slowest.map(milliseconds).unwrap_or_default(),
            totals.most_memory.map(mebibytes).unwrap_or_default(),
            visible(&notes.join(", ")),
        ]
    }));
    table("", &cells)
}
