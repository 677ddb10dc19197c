//! The start and the end of a dialogue, however long it is.

use std::collections::VecDeque;

use super::Side;

/// So many lines are kept at each end, and so many bytes of each.
const LINES_AT_EACH_END: usize = 10;
const LINE_BYTES: usize = 300;

#[derive(Default)]
pub(super) struct Transcript {
    lines: VecDeque<(Side, Vec<u8>)>,
    left_out: usize,
    /// The last line has had no line end yet.
    is_line_open: bool,
}

impl Transcript {
    pub(super) fn add(&mut self, side: Side, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            if !self.is_line_open || self.lines.back().is_some_and(|it| it.0 != side) {
                self.lines.push_back((side, Vec::new()));
            }
            if self.lines.len() > 2 * LINES_AT_EACH_END {
                self.lines.remove(LINES_AT_EACH_END);
                self.left_out += 1;
            }
            if let Some((_, line)) = self.lines.back_mut() {
                line.extend(piece.iter().take(LINE_BYTES - line.len()));
            }
            self.is_line_open = !piece.ends_with(b"\n");
        }
    }

    pub(super) fn text(&self) -> String {
        let line = |((side, bytes), position): (&(Side, Vec<u8>), usize)| {
            let gap = match position == LINES_AT_EACH_END && self.left_out > 0 {
                true => format!("… {} more\n", self.left_out),
                false => String::new(),
            };
            let mark = if *side == Side::Interactor { '<' } else { '>' };
            format!("{gap}{mark} {}\n", String::from_utf8_lossy(bytes).trim_end())
        };
        self.lines.iter().zip(0..).map(line).collect()
    }
}
