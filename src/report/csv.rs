//! A table for a spreadsheet.

use super::table::TableRow;

/// With a byte order mark, by which Excel knows UTF-8.
pub(crate) fn render(rows: &[TableRow]) -> std::io::Result<String> {
    let mut writer =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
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
    let bytes = writer.into_inner().map_err(csv::IntoInnerError::into_error)?;
    Ok(format!("\u{FEFF}{}", String::from_utf8_lossy(&bytes)))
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
