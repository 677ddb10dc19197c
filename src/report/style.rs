//! Colours, headings and columns for a terminal.

use std::io::Write;
use std::time::Duration;

use clap::builder::styling::{AnsiColor, Style};
use tabwriter::TabWriter;

use crate::input::{cut, visible};

pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const HEADING: Style = Style::new().bold();

/// `text` escaped, but for its line ends.
pub(crate) fn visible_lines(text: &str) -> String {
    text.lines().map(visible).collect::<Vec<_>>().join("\n")
}

/// Rows in columns, each as wide as its widest cell.
pub(crate) fn table<const N: usize>(indent: &str, rows: &[[String; N]]) -> String {
    let mut columns = TabWriter::new(Vec::new()).minwidth(0).padding(2).ansi(true);
    // Writing to memory cannot fail.
    rows.iter().for_each(|row| _ = writeln!(columns, "{}", row.join("\t")));
    let text = columns.into_inner().unwrap_or_default();
    String::from_utf8_lossy(&text)
        .lines()
        .map(|line| format!("{indent}{}\n", line.trim_end()))
        .collect()
}

pub(crate) fn section(title: &str, body: &str) -> String {
    format!("{HEADING}{}{HEADING:#}\n{body}", cut(title, 200))
}

pub(super) fn milliseconds(time: Duration) -> String {
    format!("{:.1} ms", time.as_secs_f64() * 1e3)
}

pub(super) fn mebibytes(bytes: u64) -> String {
    format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20))
}
