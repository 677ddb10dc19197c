//! What is wrong with a description, and where.

use std::ops::Range;

use crate::input::InputError;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    /// A byte offset into the description.
    pub(crate) at: usize,
    pub(crate) message: String,
    /// Lines to show below the message, each after a line end.
    pub(crate) help: String,
}

/// One meaning of an ambiguous spelling, and the changes to the text that would say it.
pub(super) struct Choice {
    meaning: String,
    changes: Vec<(Range<usize>, String)>,
}

pub(super) fn fault<T>(at: usize, message: impl Into<String>) -> Result<T, Fault> {
    Err(Fault::new(at, message.into()))
}

/// Refuses a spelling in `text`, and gives the lines to paste for each of its meanings.
pub(super) fn ambiguous<T>(
    text: &str,
    at: usize,
    question: impl Into<String>,
    choices: impl IntoIterator<Item = Choice>,
) -> Result<T, Fault> {
    let help = choices.into_iter().map(|choice| choice.lines(text, at)).collect();
    Err(Fault { at, message: question.into(), help })
}

/// The line that has this offset, without its end.
pub(super) fn line_around(text: &str, at: usize) -> Range<usize> {
    let is_end = |c| c == '\n' || c == '\r';
    text[..at].rfind(is_end).map_or(0, |end| end + 1)
        ..text[at..].find(is_end).map_or(text.len(), |len| at + len)
}

impl Fault {
    pub(crate) fn new(at: usize, message: String) -> Self {
        Self { at, message, help: String::new() }
    }

    /// With the line and column that it has in `text`.
    pub(crate) fn place(self, text: &str) -> InputError {
        let at = (0..=self.at.min(text.len())).rfind(|&at| text.is_char_boundary(at));
        InputError::within(text, at.unwrap_or(0), self.message).with_help(self.help)
    }
}

impl Choice {
    pub(super) fn new(
        meaning: impl Into<String>,
        changes: impl IntoIterator<Item = (Range<usize>, String)>,
    ) -> Self {
        let mut changes: Vec<_> = changes.into_iter().collect();
        changes.sort_by_key(|(span, _)| span.start);
        changes.dedup_by_key(|(span, _)| span.clone());
        Self { meaning: meaning.into(), changes }
    }

    /// The meaning that a stored file had, which is its upgrade step.
    pub(super) fn former(
        meaning: impl Into<String>,
        changes: impl IntoIterator<Item = (Range<usize>, String)>,
    ) -> Self {
        Self::new(format!("{}, as version 0.2 read it", meaning.into()), changes)
    }

    fn lines(&self, text: &str, at: usize) -> String {
        let mut help = format!("\nfor {},", self.meaning);
        let line_of = |change: &(Range<usize>, String)| line_around(text, change.0.start);
        for (changes, number) in self.changes.chunk_by(|a, b| line_of(a) == line_of(b)).zip(0..) {
            let span = line_of(&changes[0]);
            let (mut line, mut done) = (String::new(), span.start);
            for (old, new) in changes {
                line.extend([&text[done.min(old.start)..old.start], new]);
                done = done.max(old.end);
            }
            line += &text[done..span.end];
            let line_number = InputError::within(text, span.start, String::new()).line();
            help += if number == 0 { " " } else { "\nand " };
            help += &match line.replace('\t', " ").trim() {
                "" => format!("delete line {line_number}"),
                line if span == line_around(text, at) => format!("write\n  {line}"),
                line => format!("write as line {line_number}\n  {line}"),
            };
        }
        help
    }
}
