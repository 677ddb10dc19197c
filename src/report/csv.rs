//! A table for a spreadsheet.

use super::grades::{GradeSheet, score_text};
use super::table::TableRow;
use crate::input::visible;

/// A spreadsheet shows a longer number with an exponent.
const MOST_DIGITS: usize = 11;

fn new_writer() -> csv::Writer<Vec<u8>> {
    csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new())
}

/// With a byte order mark, by which Excel knows UTF-8.
fn finish(writer: csv::Writer<Vec<u8>>) -> std::io::Result<String> {
    let bytes = writer.into_inner().map_err(csv::IntoInnerError::into_error)?;
    Ok(format!("\u{FEFF}{}", String::from_utf8_lossy(&bytes)))
}

pub(crate) fn grades(sheet: &GradeSheet) -> std::io::Result<String> {
    let (mut writer, subtasks) = (new_writer(), sheet.groups.iter().map(|it| as_text(&it.name)));
    let titles = ["name", "id", "score"].map(String::from).into_iter().chain(subtasks);
    writer.write_record(titles.chain(["verdict", "note"].map(String::from)))?;
    for row in &sheet.rows {
        let id = row.id.as_deref().unwrap_or_default();
        // A spreadsheet keeps such a number as it is, and a platform reads it back.
        let is_plain =
            id.len() <= MOST_DIGITS && id.parse::<u64>().is_ok_and(|it| it.to_string() == id);
        let person =
            [as_text(&visible(&row.name)), if is_plain { id.to_owned() } else { as_text(id) }];
        let scores =
            [row.score].into_iter().chain(row.points.iter().map(|&it| row.score.and(Some(it))));
        let rest = [row.verdict.name().to_owned(), as_text(&visible(&row.notes.join(", ")))];
        writer.write_record(
            person
                .into_iter()
                .chain(scores.map(|it| it.map(score_text).unwrap_or_default()))
                .chain(rest),
        )?;
    }
    finish(writer)
}

pub(crate) fn render(rows: &[TableRow]) -> std::io::Result<String> {
    let mut writer = new_writer();
    writer.write_record([
        "program",
        "verdict",
        "cases",
        "input tokens",
        "time (ms)",
        "memory (MiB)",
        "note",
        "judged",
    ])?;
    for TableRow { name, totals, tokens, notes } in rows {
        writer.serialize((
            as_text(name),
            totals.verdict,
            totals.cases,
            tokens,
            totals.slowest.map(|it| it.as_millis()),
            totals.most_memory.map(|it| it.div_ceil(1 << 20)),
            as_text(&notes.join(", ")),
            totals.judged,
        ))?;
    }
    finish(writer)
}

/// A cell that a spreadsheet will not take for a formula, a number or a date.
fn as_text(cell: &str) -> String {
    let is_formula =
        |part: &str| part.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let is_number =
        !cell.is_empty() && cell.chars().all(|c| c.is_ascii_digit() || "eE.,/:-% ".contains(c));
    // Where the locale splits cells at `;`, what follows one starts a cell too.
    let parts: Vec<String> = cell
        .split(';')
        .map(
            |part| if is_formula(part) || is_number { format!("'{part}") } else { part.to_owned() },
        )
        .collect();
    parts.join(";")
}
