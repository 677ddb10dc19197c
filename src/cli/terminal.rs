//! Writing to the two streams. Styles show only on a terminal, and not under `NO_COLOR`.

use std::io::{self, ErrorKind, Write};

use clap::builder::styling::{AnsiColor, Style};
use tabwriter::TabWriter;

use super::Trouble;
use crate::input::visible;

pub(super) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(super) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(super) const HEADING: Style = Style::new().bold();

/// A result that may hold styles.
pub(super) fn print(text: &str) -> Result<(), Trouble> {
    write_result(anstream::stdout(), text)
}

/// A result that is data, byte for byte.
pub(super) fn print_data(text: &str) -> Result<(), Trouble> {
    write_result(io::stdout(), text)
}

/// A reader that has gone away wants no more, and the exit code still says what was found.
fn write_result(mut out: impl Write, text: &str) -> Result<(), Trouble> {
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(format!("cannot write to standard output: {error}").into())
        }
        _ => Ok(()),
    }
}

/// A line for standard error. If that is closed, there is nowhere to say so.
pub(super) fn note(line: &str) {
    _ = writeln!(anstream::stderr(), "{line}");
}

pub(super) fn error(message: &str) {
    note(&format!("{BAD}error:{BAD:#} {}", visible_lines(message)));
}

/// `text` escaped, but for its line ends.
pub(super) fn visible_lines(text: &str) -> String {
    text.lines().map(visible).collect::<Vec<_>>().join("\n")
}

/// Rows in columns, each as wide as its widest cell.
pub(super) fn table<const N: usize>(indent: &str, rows: &[[String; N]]) -> String {
    let mut columns = TabWriter::new(Vec::new()).minwidth(0).padding(2).ansi(true);
    // Writing to memory cannot fail.
    rows.iter().for_each(|row| _ = writeln!(columns, "{}", row.join("\t")));
    let text = columns.into_inner().unwrap_or_default();
    String::from_utf8_lossy(&text)
        .lines()
        .map(|line| format!("{indent}{}\n", line.trim_end()))
        .collect()
}
