//! Texts kept in a nameless file, so that many large ones take little memory.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::Mutex;

use crate::lock::lock;

/// A search may go on for hours, and what does not fit is made again.
const MOST_BYTES: u64 = 1 << 30;

pub(crate) struct Spool(Mutex<File>);

/// Where a text stands in a spool.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    start: u64,
    len: u64,
}

fn explained(error: io::Error) -> io::Error {
    io::Error::other(format!("cannot keep the cases in a temporary file: {error}"))
}

impl Spool {
    pub(crate) fn new() -> io::Result<Self> {
        Ok(Self(Mutex::new(tempfile::tempfile().map_err(explained)?)))
    }

    /// `None` once it is full.
    pub(crate) fn put(&self, text: &str) -> io::Result<Option<Span>> {
        let mut file = lock(&self.0);
        let start = file.seek(SeekFrom::End(0))?;
        if start >= MOST_BYTES {
            return Ok(None);
        }
        file.write_all(text.as_bytes()).map_err(explained)?;
        Ok(Some(Span { start, len: text.len() as u64 }))
    }

    pub(crate) fn get(&self, Span { start, len }: Span) -> io::Result<String> {
        let mut file = lock(&self.0);
        file.seek(SeekFrom::Start(start))?;
        io::read_to_string(Read::take(&*file, len)).map_err(explained)
    }
}
