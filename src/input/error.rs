//! The error for bad input: where it is, what was expected and what was found.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::{cut, cut_start};

/// How many characters of the line are shown on each side of the fault.
const CONTEXT_CHARS: usize = 40;

/// The first broken rule of an input.
///
/// It displays as the position and the message, then the line with a caret under the fault.
///
/// ```
/// let hiring = twincheck::registry()[0];
/// let Err(twincheck::Error::Input(error)) = hiring.validate(b"0 0 1 0\n\n1\nAnn 61 0 1 0\n\n")
/// else {
///     panic!("exp is over its limit");
/// };
/// assert_eq!((error.line(), error.column()), (4, 5));
/// assert_eq!(error.message(), "candidate 1 of 1: expected exp from 0 to 60, found `61`");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}{}{help}", excerpt(*line, around))]
pub struct InputError {
    line: usize,
    column: usize,
    message: String,
    /// The shown text before the fault, and from it on.
    around: Box<[String; 2]>,
    help: String,
}

impl InputError {
    /// An error at byte `offset` of `text`, which is line number `line`.
    pub(super) fn new(line: usize, text: &str, offset: usize, message: String) -> Self {
        let (before, after) = text.split_at(offset);
        let around = Box::new([cut_start(before, CONTEXT_CHARS), cut(after, CONTEXT_CHARS)]);
        Self { line, column: before.chars().count() + 1, message, around, help: String::new() }
    }

    /// An error at byte `offset` of a whole text.
    pub(crate) fn within(text: &str, offset: usize, message: String) -> Self {
        let (before, after) = text.split_at(offset);
        Self::after(before, after.split(['\n', '\r']).next().unwrap_or_default(), message)
    }

    /// An error just after `text`, which is all the input that could be read.
    pub(super) fn after(text: &str, found: &str, message: String) -> Self {
        let start = text.rfind(['\n', '\r']).map_or(0, |end| end + 1);
        let line_ends = text.matches(['\n', '\r']).count() - text.matches("\r\n").count();
        let before = &text[start..];
        Self::new(line_ends + 1, &format!("{before}{found}"), before.len(), message)
    }

    /// Adds a likely cause to the message.
    pub(super) fn hint(mut self, cause: &str) -> Self {
        self.message = format!("{}; {cause}", self.message);
        self
    }

    /// With lines that are shown below the excerpt.
    pub(crate) fn with_help(self, help: String) -> Self {
        Self { help, ..self }
    }

    /// The line of the fault, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column of the fault in characters, from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// What was expected and what was found, for people: the wording may change.
    pub fn message(&self) -> &str {
        &self.message
    }
}

fn excerpt(line: usize, [before, after]: &[String; 2]) -> String {
    let source = format!("{before}{after}");
    if source.is_empty() {
        return String::new();
    }
    let fault = AnnotationKind::Primary.span(before.len()..before.len());
    let snippet = Snippet::source(&source).line_start(line).annotation(fault);
    format!("\n{}", Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)]))
}
