//! The reference's reader: an input as lines and lists of records.

use super::context::{Context, List};
use super::decode::Undecodable;
use super::line::SPACES;
use super::{InputError, Line, MAX_INPUT_BYTES, Mode, counted, decode};

const SAVE_AS_UTF8: &str = "save the file as UTF-8";

/// An input, read line by line in [`Problem::parse`](crate::Problem::parse).
///
/// One parser serves two purposes. For `validate` the reader demands exact input; for `solve` it
/// forgives what editors and web pages do to text: line ends, encodings, spacing and blank lines.
/// It rejects whatever is left when `parse` returns.
///
/// ```
/// use twincheck::{Distinct, InputError, Reader, WordField};
///
/// const CITY: WordField = WordField::new("city", "a-z", 20);
///
/// fn parse(input: &mut Reader<'_>) -> Result<Vec<(String, u32)>, InputError> {
///     let n = input.line("n", 1)?.int("n", 1..=1000)?;
///     let mut cities = Distinct::default();
///     input.records("stop", n, |input| {
///         let mut line = input.line("city minutes", 2)?;
///         Ok((line.distinct(&CITY, &mut cities)?, line.int("minutes", 0..=600)?))
///     })
/// }
/// ```
#[derive(Debug)]
pub struct Reader<'a> {
    lines: Lines<'a>,
    context: Context,
    lists_begun: usize,
    /// The list that ended last, and the input after it.
    ended: Option<(List, Lines<'a>)>,
    /// Set on a second reading, which only counts the records that follow this list's last.
    probe: Option<List>,
    surplus: usize,
}

/// Decodes `bytes`, runs `parse` on them, and checks that nothing is left.
pub(crate) fn read<T>(
    bytes: &[u8],
    mode: Mode,
    parse: impl Fn(&mut Reader<'_>) -> Result<T, InputError>,
) -> Result<T, InputError> {
    with_text(bytes, mode, |text| read_text(text, mode, parse))
}

/// Decodes `bytes`, and runs `job` on their text.
pub(crate) fn with_text<T>(
    bytes: &[u8],
    mode: Mode,
    job: impl FnOnce(&str) -> Result<T, InputError>,
) -> Result<T, InputError> {
    let decoded = decode(bytes).map_err(|cause| match cause {
        Undecodable::TooLarge => {
            let limit = MAX_INPUT_BYTES >> 20;
            InputError::after("", "", format!("expected at most {limit} MiB of input, found more"))
        }
        Undecodable::BrokenUtf16(text) => {
            InputError::after(&text, "", "found broken UTF-16".to_owned()).hint(SAVE_AS_UTF8)
        }
    })?;
    let text = as_text(&decoded)?;
    if mode == Mode::Exact && *decoded != *bytes {
        let message = "expected ASCII, found a byte order mark (BOM)".to_owned();
        return Err(InputError::after("", "", message).hint("save the file as UTF-8 without one"));
    }
    job(text)
}

fn read_text<T>(
    text: &str,
    mode: Mode,
    parse: impl Fn(&mut Reader<'_>) -> Result<T, InputError>,
) -> Result<T, InputError> {
    let mut reader = Reader::new(text, mode, None);
    let error = match parse(&mut reader).and_then(|case| reader.finish().map(|()| case)) {
        Ok(case) => return Ok(case),
        Err(error) => error,
    };
    // A fault right after a list may be a record too many, which only the parser can recognise.
    let Some((list, mut after)) = reader.ended else { return Err(error) };
    if after.next_filled().is_none() || after.number != error.line() {
        return Err(error);
    }
    let mut second = Reader::new(text, mode, Some(list));
    drop(parse(&mut second));
    if second.surplus == 0 {
        return Err(error);
    }
    let List { noun, count, .. } = list;
    let (expected, found) = (counted(count, noun), count + second.surplus);
    Err(error.hint(&format!("this reads as one more {noun}: expected {expected}, found {found}")))
}

fn as_text(bytes: &[u8]) -> Result<&str, InputError> {
    let text = str::from_utf8(bytes).map_err(|error| {
        let (valid, rest) = bytes.split_at(error.valid_up_to());
        let message = format!("expected UTF-8 text, found the byte 0x{:02X}", rest[0]);
        InputError::after(&String::from_utf8_lossy(valid), "\u{FFFD}", message).hint(SAVE_AS_UTF8)
    })?;
    // UTF-32, and UTF-16 with no mark, pass for UTF-8 that is full of zero bytes.
    if let Some(at) = bytes.iter().take(2).position(|&byte| byte == 0) {
        let message = "expected UTF-8 text, found a zero byte, as in UTF-16 or UTF-32".to_owned();
        return Err(InputError::after(&text[..at], "\0", message).hint(SAVE_AS_UTF8));
    }
    Ok(text)
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, mode: Mode, probe: Option<List>) -> Self {
        let lines = Lines { rest: text, number: 0, ending: "\n" };
        let context =
            Context { mode, layout: "", is_first_line: true, is_surplus: false, record: None };
        Self { lines, context, lists_begun: 0, ended: None, probe, surplus: 0 }
    }

    /// The next line, which must have `fields` fields. `layout` names them in errors.
    ///
    /// A line of no fields is an empty line in exact input, and optional in ordinary input.
    pub fn line(&mut self, layout: &'static str, fields: usize) -> Result<Line<'a>, InputError> {
        let context = Context { layout, ..self.context };
        self.context.is_first_line = false;
        let text = match context.mode {
            Mode::Exact => self.lines.next(),
            _ if fields == 0 => Some(""),
            _ => self.lines.next_filled(),
        };
        let Some(text) = text else {
            let found =
                if context.is_first_line { "an empty input" } else { "the end of the input" };
            let line = if fields == 0 { "an empty line" } else { "a line" };
            let message = context.in_record(format!("expected {line} ({layout}), found {found}"));
            return Err(InputError::new(self.lines.number + 1, "", 0, message));
        };
        if context.mode == Mode::Exact
            && let Some((offset, rule)) = untidy_spot(text, self.lines.ending)
        {
            return Err(InputError::new(self.lines.number, text, offset, context.in_record(rule)));
        }
        Line::new(text, self.lines.number, context, fields)
    }

    /// `count` records, each read by `read`. Errors name the record: "`noun` 3 of 4".
    ///
    /// After an error `read` may be called past the count, to tell how many records there are.
    pub fn records<T>(
        &mut self,
        noun: &'static str,
        count: usize,
        mut read: impl FnMut(&mut Self) -> Result<T, InputError>,
    ) -> Result<Vec<T>, InputError> {
        let list = List { ordinal: self.lists_begun, noun, count };
        self.lists_begun += 1;
        let outer = self.context.record;
        let mut records = Vec::new();
        for at in 1..=count {
            self.context.record = Some((list, at));
            records.push(read(self)?);
        }
        if self.probe == Some(list) {
            self.context.is_surplus = true;
            let mut before = self.lines.number;
            while read(self).map(|_| self.lines.number > before)? {
                before = self.lines.number;
                self.surplus += 1;
            }
        }
        self.context.record = outer;
        self.ended = Some((list, self.lines.clone()));
        Ok(records)
    }

    fn finish(&mut self) -> Result<(), InputError> {
        let next = if self.context.mode == Mode::Exact { Lines::next } else { Lines::next_filled };
        let Some(text) = next(&mut self.lines) else { return Ok(()) };
        let number = self.lines.number;
        let surplus = 1 + std::iter::from_fn(|| next(&mut self.lines)).count();
        let after = match self.ended {
            Some((List { noun, count, .. }, _)) => format!(" after {}", counted(count, noun)),
            None => String::new(),
        };
        let noun = if text.is_empty() && surplus == 1 { "more empty line" } else { "more line" };
        let message =
            format!("expected the end of the input{after}, found {}", counted(surplus, noun));
        Err(InputError::new(number, text, 0, message))
    }
}

/// The first place where a line departs from exact layout, and the rule that it breaks.
pub(crate) fn untidy_spot(text: &str, ending: &str) -> Option<(usize, &'static str)> {
    let mut previous = b' ';
    for (offset, byte) in text.bytes().enumerate() {
        let rule = match byte {
            b'\t' => "expected one space between fields, found a tab",
            b' ' if offset == 0 => "expected a field, found a leading space",
            b' ' if offset + 1 == text.len() => "expected the line's end, found a trailing space",
            b' ' if previous == b' ' => "expected one space between fields, found more",
            0x80.. => "expected ASCII, found another character",
            _ => {
                previous = byte;
                continue;
            }
        };
        return Some((offset, rule));
    }
    let rule = match ending {
        "\n" => return None,
        "\r\n" => "expected the line to end with LF, found CRLF",
        "\r" => "expected the line to end with LF, found CR",
        _ => "expected a line end (LF) after the last line, found none",
    };
    Some((text.len(), rule))
}

/// Lines that end with LF, CRLF, CR or the input.
#[derive(Clone, Debug)]
struct Lines<'a> {
    rest: &'a str,
    /// The number and the ending of the line last taken.
    number: usize,
    ending: &'a str,
}

impl<'a> Lines<'a> {
    fn next(&mut self) -> Option<&'a str> {
        if self.rest.is_empty() {
            return None;
        }
        let end = self.rest.find(['\n', '\r']).unwrap_or(self.rest.len());
        let (line, rest) = self.rest.split_at(end);
        let ending_len = if rest.starts_with("\r\n") { 2 } else { rest.len().min(1) };
        (self.ending, self.rest) = rest.split_at(ending_len);
        self.number += 1;
        Some(line)
    }

    fn next_filled(&mut self) -> Option<&'a str> {
        std::iter::from_fn(|| self.next()).find(|line| !line.trim_matches(SPACES).is_empty())
    }
}
