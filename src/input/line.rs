//! The fields of one line, each read by name and within bounds.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::context::Context;
use super::{InputError, Mode, WordField, counted, quoted};

/// What may stand between fields in ordinary input.
pub(crate) const SPACES: [char; 5] = [' ', '\t', '\u{A0}', '\u{2007}', '\u{202F}'];

/// What a word processor makes of `-`: minus sign, en dash and em dash.
const DASHES: [&str; 3] = ["\u{2212}", "\u{2013}", "\u{2014}"];

/// One line with the right number of fields, from [`Reader::line`](crate::Reader::line).
///
/// Each method takes the next field, and its error names the field and the rule.
#[derive(Debug)]
pub struct Line<'a> {
    text: &'a str,
    number: usize,
    context: Context,
    /// Where in `text` the field last taken starts and ends.
    start: usize,
    end: usize,
    unread: usize,
}

/// The words that [`Line::distinct`] has seen, and where each first stood.
#[derive(Debug, Default)]
pub struct Distinct<'a> {
    /// The line's number, and its text before the word.
    first: HashMap<&'a str, (usize, &'a str)>,
}

impl<'a> Line<'a> {
    pub(super) fn new(
        text: &'a str,
        number: usize,
        context: Context,
        fields: usize,
    ) -> Result<Self, InputError> {
        let mut line = Self { text, number, context, start: 0, end: 0, unread: fields };
        let found = text.split(SPACES).filter(|field| !field.is_empty()).count();
        if found == fields {
            return Ok(line);
        }
        // The caret goes to the first surplus field, or to the end of a short line.
        for _ in 0..=fields.min(found) {
            line.take();
        }
        let expected = counted(fields, "field");
        Err(line.reject(format!("expected {expected} ({}), found {found}", context.layout)))
    }

    fn take(&mut self) -> &'a str {
        let rest = self.text[self.end..].trim_start_matches(SPACES);
        let field = rest.split(SPACES).next().unwrap_or_default();
        self.start = self.text.len() - rest.len();
        self.end = self.start + field.len();
        field
    }

    fn field(&mut self) -> &'a str {
        assert!(self.unread > 0, "`parse` reads more fields than it asked `line` for");
        self.unread -= 1;
        self.take()
    }

    /// An error at the field last taken, for a rule that the other methods do not know.
    pub fn reject(&self, message: impl Display) -> InputError {
        let message = self.context.in_record(message);
        let error = InputError::new(self.number, self.text, self.start, message);
        if self.text.contains([',', ';']) {
            error.hint("fields are separated by spaces, not by commas or semicolons")
        } else if self.context.is_first_line && self.looks_like_heading() {
            let layout = self.context.layout;
            error.hint(&format!("line 1 should hold `{layout}`, with no heading above it"))
        } else {
            error
        }
    }

    fn looks_like_heading(&self) -> bool {
        let first = self.text.split_whitespace().next().unwrap_or_default();
        !first.contains(|c: char| c.is_ascii_digit())
    }

    /// An integer within `range`. It may have a `-` only if the range has negative values.
    pub fn int<T>(&mut self, name: &str, range: RangeInclusive<T>) -> Result<T, InputError>
    where
        T: TryFrom<i128> + PartialOrd + Display,
    {
        let field = self.field();
        self.integer(field, name, range, "")
    }

    /// An integer within `range`, or `None` for a dash, which marks a missing value.
    pub fn int_or_dash<T>(
        &mut self,
        name: &str,
        range: RangeInclusive<T>,
    ) -> Result<Option<T>, InputError>
    where
        T: TryFrom<i128> + PartialOrd + Display,
    {
        let field = self.field();
        if self.spells(field, "-") {
            return Ok(None);
        }
        self.integer(field, name, range, " or `-`").map(Some)
    }

    /// A number of records: within `range`, or up to `ordinary_max` in ordinary input.
    pub fn count(
        &mut self,
        name: &str,
        range: RangeInclusive<usize>,
        ordinary_max: usize,
    ) -> Result<usize, InputError> {
        match self.context.mode {
            Mode::Ordinary => self.int(name, *range.start()..=ordinary_max.max(*range.end())),
            Mode::Exact | Mode::Respelled => self.int(name, range),
        }
    }

    fn integer<T>(
        &self,
        field: &str,
        name: &str,
        range: RangeInclusive<T>,
        alternative: &str,
    ) -> Result<T, InputError>
    where
        T: TryFrom<i128> + PartialOrd + Display,
    {
        let (least, most) = (range.start(), range.end());
        let is_signed = T::try_from(-1).is_ok_and(|minus_one| *least <= minus_one);
        let digits = field.strip_prefix('-').filter(|_| is_signed).unwrap_or(field);
        let value = (digits.bytes().all(|byte| byte.is_ascii_digit()))
            .then(|| T::try_from(field.parse().ok()?).ok())
            .flatten()
            .filter(|value| range.contains(value));
        let Some(value) = value else {
            let found = quoted(field);
            return Err(self.reject(format!(
                "expected {name} from {least} to {most}{alternative}, found {found}"
            )));
        };
        if self.context.mode == Mode::Exact && digits.starts_with('0') && field != "0" {
            let found = quoted(field);
            return Err(self.reject(format!(
                "expected {name} as `{value}`, with no leading zeros or needless sign, found {found}"
            )));
        }
        Ok(value)
    }

    /// A word that keeps the rule of `field`.
    pub fn word(&mut self, field: &WordField) -> Result<String, InputError> {
        let word = self.field();
        field.check(word, self.context.mode).map_err(|rule| self.reject(rule))?;
        Ok(word.to_owned())
    }

    /// A word that keeps the rule of `field` and is new to `seen`.
    pub fn distinct(
        &mut self,
        field: &WordField,
        seen: &mut Distinct<'a>,
    ) -> Result<String, InputError> {
        let word = self.word(field)?;
        if self.context.is_surplus {
            return Ok(word);
        }
        match seen.first.entry(&self.text[self.start..self.end]) {
            Entry::Vacant(place) => {
                place.insert((self.number, &self.text[..self.start]));
                Ok(word)
            }
            Entry::Occupied(first) => {
                let (line, before) = first.get();
                Err(self.reject(format!(
                    "expected a new {}, found {} repeated from line {line}, column {}",
                    field.name(),
                    quoted(&word),
                    before.chars().count() + 1,
                )))
            }
        }
    }

    /// One of `choices`. Ordinary input may use any letter case, and any dash for `-`.
    pub fn one_of<'c>(&mut self, name: &str, choices: &[&'c str]) -> Result<&'c str, InputError> {
        let field = self.field();
        let choice = (choices.iter().find(|&&choice| field == choice))
            .or_else(|| choices.iter().find(|choice| self.spells(field, choice)));
        choice.copied().ok_or_else(|| {
            let choices = choices.join("` or `");
            self.reject(format!("expected {name} `{choices}`, found {}", quoted(field)))
        })
    }

    fn spells(&self, field: &str, word: &str) -> bool {
        match self.context.mode {
            Mode::Exact => field == word,
            Mode::Respelled | Mode::Ordinary => {
                field.eq_ignore_ascii_case(word) || (word == "-" && DASHES.contains(&field))
            }
        }
    }

    /// Every field that is left, each taken by `read`.
    pub fn rest<T>(
        &mut self,
        mut read: impl FnMut(&mut Self) -> Result<T, InputError>,
    ) -> Result<Vec<T>, InputError> {
        let mut items = Vec::with_capacity(self.unread);
        while self.unread > 0 {
            let unread = self.unread;
            items.push(read(self)?);
            assert!(self.unread < unread, "the function given to `rest` takes no field");
        }
        Ok(items)
    }
}
