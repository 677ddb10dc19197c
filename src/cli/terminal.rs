//! Writing to the two streams. Styles show only on a terminal, and not under `NO_COLOR`.

use std::io::{self, ErrorKind, Write};

use crate::problem::Stop;
use crate::report::style::{BAD, visible_lines};

/// A result that may hold styles.
pub(super) fn print(text: &str) -> Result<(), Stop> {
    write_result(anstream::stdout(), text)
}

/// A result that is data, byte for byte.
pub(super) fn print_data(text: &str) -> Result<(), Stop> {
    write_result(io::stdout(), text)
}

/// A value as one line of JSON.
pub(super) fn print_json(value: &impl serde::Serialize) -> Result<(), Stop> {
    print_data(&format!("{}\n", serde_json::to_string(value).map_err(io::Error::from)?))
}

/// A reader that has gone away wants no more, and the exit code still says what was found.
fn write_result(mut out: impl Write, text: &str) -> Result<(), Stop> {
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Stop::Broken(format!("cannot write to standard output: {error}")))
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
