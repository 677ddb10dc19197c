//! Standard error in bounded memory: its start, its end, and the first error between them.

use super::diagnosis::MARKERS;

const PART_BYTES: usize = 16 << 10;
/// Of what comes before the first error, for a program's last debug lines.
const LEAD_BYTES: usize = 1 << 10;

#[derive(Default)]
pub(super) struct Stderr {
    head: Vec<u8>,
    middle: Vec<u8>,
    tail: Vec<u8>,
    is_cut: bool,
}

impl Stderr {
    pub(super) fn push(&mut self, bytes: &[u8]) {
        let (first, rest) = bytes.split_at(bytes.len().min(PART_BYTES - self.head.len()));
        self.head.extend_from_slice(first);
        self.tail.extend_from_slice(rest);
        if self.tail.len() < 2 * PART_BYTES {
            return;
        }
        let dropped = self.tail.len() - PART_BYTES;
        if self.middle.is_empty() {
            let found = MARKERS
                .iter()
                .filter_map(|marker| memchr::memmem::find(&self.tail, marker.as_bytes()));
            if let Some(at) = found.min().filter(|&at| at < dropped) {
                self.middle = self.tail[at.saturating_sub(LEAD_BYTES)..at + PART_BYTES].to_vec();
            }
        }
        self.tail.drain(..dropped);
        self.is_cut = true;
    }

    pub(super) fn into_text(self) -> String {
        let gap: &[u8] = if self.is_cut { b"\n" } else { b"" };
        String::from_utf8_lossy(&[self.head, self.middle, self.tail].join(gap)).into_owned()
    }
}
