//! One line on standard error that is redrawn in place, if that is a terminal.
//!
//! `indicatif` would do, but it links the maths library, which adds a tenth to a small `solve`.

use std::io::{IsTerminal, Write};
use std::time::{Duration, Instant};

const REDRAW_AFTER: Duration = Duration::from_millis(50);
const BAR_CELLS: usize = 30;

/// Erases the line. With wrapping off, a long one stays one line, and so can be erased.
const ERASE: &str = "\r\x1B[2K";
const WRAP_OFF: &str = "\x1B[?7l";
const WRAP_ON: &str = "\x1B[?7h";

pub(super) struct Progress {
    is_shown: bool,
    title: String,
    done: usize,
    drawn: Option<Instant>,
}

impl Progress {
    pub(super) fn new() -> Self {
        let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        let is_shown = std::io::stderr().is_terminal() && !is_dumb;
        Self { is_shown, title: String::new(), done: 0, drawn: None }
    }

    pub(super) fn begin(&mut self, title: &str) {
        (self.title, self.done) = (title.to_owned(), 0);
    }

    pub(super) fn advance(&mut self, total: usize) {
        self.done += 1;
        if self.drawn.is_none_or(|drawn| drawn.elapsed() >= REDRAW_AFTER) {
            self.say(&format!("{} {}/{total} cases", bar(self.done, total), self.done));
        }
    }

    pub(super) fn say(&mut self, state: &str) {
        if self.is_shown {
            write(&format!("{ERASE}{WRAP_OFF}{} {state}{WRAP_ON}", self.title));
        }
        self.drawn = Some(Instant::now());
    }

    pub(super) fn end(&mut self) {
        if self.drawn.take().is_some() && self.is_shown {
            write(ERASE);
        }
    }
}

fn write(text: &str) {
    // This turns on a Windows console's escape codes, and keeps them under `NO_COLOR`.
    _ = anstream::AutoStream::always_ansi(std::io::stderr()).write_all(text.as_bytes());
}

fn bar(done: usize, total: usize) -> String {
    let full = (done * BAR_CELLS / total.max(1)).min(BAR_CELLS);
    "█".repeat(full) + &"░".repeat(BAR_CELLS - full)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_bar_fills_in_proportion_and_never_overflows() {
        let full = |done, total| super::bar(done, total).matches('█').count();
        assert_eq!([full(0, 10), full(5, 10), full(10, 10), full(99, 10)], [0, 15, 30, 30]);
    }
}
