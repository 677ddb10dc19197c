//! From text to values: the layout, each field's spelling, and its limits. `check` has the rest.

mod template;
mod value;

use std::ops::{Range, RangeInclusive};

pub(super) use template::unclear_part;
pub(super) use value::{alphabet, value};
use value::{complaint, usual_integer, usual_limits};

use super::check::check;
use super::data::{Cells, Data, Rows};
use super::domain::Domain;
use super::model::{Ending, Field, LayoutLine, Model, Node, ROOT, ScopeId, Var, VarId};
use super::narrow_column::NarrowColumn;
use crate::input::{InputError, MAX_INPUT_BYTES, Mode, SPACES, counted, quoted, untidy_spot};

/// The values of `text`, if it keeps every rule.
pub(crate) fn read(model: &Model, text: &str, mode: Mode) -> Result<Data, InputError> {
    read_into(model, text, mode, || Data::new(model))
}

/// The same for exact input whose values will not be changed.
pub(super) fn read_narrow<'a>(
    model: &Model,
    text: &'a str,
) -> Result<Data<NarrowColumn<'a>>, InputError> {
    let column = |var: &Var| NarrowColumn::new(var.limits, text.as_bytes());
    read_into(model, text, Mode::Exact, || Data::with_columns(model, column))
}

fn read_into<C: Cells>(
    model: &Model,
    text: &str,
    mode: Mode,
    empty: impl Fn() -> Data<C>,
) -> Result<Data<C>, InputError> {
    let mut reader = DataReader::new(model, text, mode, empty(), None);
    reader.all().map_err(|(at, message)| InputError::within(text, at, message))?;
    let Err(violation) = check(model, &reader.data) else { return Ok(reader.data) };
    // Places are not kept for every value, so the one at fault is found by reading up to it.
    drop(reader);
    let stop = violation
        .cell
        .and_then(|cell| DataReader::new(model, text, mode, empty(), Some(cell)).all().err());
    Err(InputError::within(text, stop.map_or(0, |(at, _)| at), violation.message))
}

/// A byte offset, and what is wrong there.
type Misread = (usize, String);

struct DataReader<'a, C> {
    model: &'a Model,
    text: &'a str,
    is_exact: bool,
    /// A field and a row at which to stop, as if it were wrong.
    sought: Option<(VarId, usize)>,
    /// For each field, whether each byte is in its alphabet.
    alphabets: Vec<[bool; 256]>,
    /// For each field that `usual_integer` can read, its limits.
    usual_limits: Vec<Option<RangeInclusive<i64>>>,
    data: Data<C>,
    rows: Rows,
    /// The line in hand, if one is; where the next field is looked for; where the next line starts.
    line: Option<Range<usize>>,
    at: usize,
    next_line: usize,
    /// Rows may be empty lines that ordinary input leaves out, so the text does not bound them.
    rows_left: usize,
}

impl<'a, C: Cells> DataReader<'a, C> {
    fn new(
        model: &'a Model,
        text: &'a str,
        mode: Mode,
        data: Data<C>,
        sought: Option<(VarId, usize)>,
    ) -> Self {
        Self {
            model,
            text,
            is_exact: mode == Mode::Exact,
            sought,
            alphabets: model.vars.iter().map(alphabet).collect(),
            usual_limits: (model.vars.iter())
                .map(|var| usual_limits(var).filter(|_| mode == Mode::Exact && sought.is_none()))
                .collect(),
            data,
            rows: vec![0; model.scopes.len()],
            line: None,
            at: 0,
            next_line: 0,
            rows_left: MAX_INPUT_BYTES,
        }
    }

    fn all(&mut self) -> Result<(), Misread> {
        self.nodes(&self.model.layout)?;
        if !self.take_line() {
            return Ok(());
        }
        let at = self.at;
        let more = 1 + std::iter::from_fn(|| self.take_line().then_some(())).count();
        Err((at, format!("expected the end of the input, found {}", counted(more, "more line"))))
    }

    fn nodes(&mut self, nodes: &[Node]) -> Result<(), Misread> {
        for node in nodes {
            match node {
                Node::Line(line) => self.line(line).map_err(|fault| self.explain(line, fault))?,
                Node::Repeat { scope, body, ending: Some(ending), .. } => {
                    self.until(*scope, body, ending)?;
                }
                Node::Repeat { scope, body, .. } => {
                    for row in self.open(*scope)? {
                        self.rows[*scope] = row;
                        self.nodes(body)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn until(&mut self, scope: ScopeId, body: &[Node], ending: &Ending) -> Result<(), Misread> {
        let parent_row = self.rows[self.model.scopes[scope].parent];
        let first = self.data.open(scope, parent_row, 0).start;
        loop {
            let next = self.rest_of_line(None);
            match (next, &ending.closing) {
                (None, None) => break,
                (None, Some(closing)) => {
                    let missing = format!(
                        "expected the closing line `{closing}`, found the end of the input"
                    );
                    return Err((self.text.len(), missing));
                }
                (Some(line), Some(closing)) if fields_of(line).eq(closing.split(' ')) => {
                    let kinds =
                        vec![closing.split(' ').map(|it| Field::Literal(it.to_owned())).collect()];
                    let line =
                        LayoutLine { at: 0, scope: ROOT, kind: None, kinds, vars: Vec::new() };
                    self.nodes(&[Node::Line(line)])?;
                    break;
                }
                _ => {}
            }
            self.rows[scope] = self.data.row_count(scope);
            self.data.starts[scope][parent_row + 1] += 1;
            self.nodes(body)?;
        }
        self.note_count(ending.count, self.data.row_count(scope) - first)
    }

    /// Keeps a count that the input does not write.
    fn note_count(&mut self, var: VarId, count: usize) -> Result<(), Misread> {
        let (own, count) = (&self.model.vars[var], count as i128);
        if !own.limits.contains(count) || self.sought == Some((var, self.rows[own.scope])) {
            let (word, limit) = if count < own.limits.lo {
                ("least", own.limits.lo)
            } else {
                ("most", own.limits.hi)
            };
            return Err((
                self.at,
                format!("expected {} to be at {word} {limit}, found {count}", own.name),
            ));
        }
        self.data.columns[var].push(count);
        Ok(())
    }

    /// What is left of this line, or with none the next line, which is not taken.
    fn rest_of_line(&mut self, line: Option<Range<usize>>) -> Option<&'a str> {
        let place = (self.line.clone(), self.at, self.next_line);
        let line = line.or_else(|| self.take_line().then(|| self.line.clone())?);
        let rest = line.map(|line| &self.text[self.at..line.end]);
        (self.line, self.at, self.next_line) = place;
        rest
    }

    fn open(&mut self, scope: ScopeId) -> Result<Range<usize>, Misread> {
        let own = &self.model.scopes[scope];
        let count = self.data.eval(self.model, &own.count, &self.rows);
        match count.and_then(|count| usize::try_from(count).ok()) {
            Some(count) if count <= self.rows_left => {
                self.rows_left -=
                    if self.is_exact { 0 } else { count.saturating_sub(self.text.len()) };
                Ok(self.data.open(scope, self.rows[own.parent], count))
            }
            _ => {
                let found = count.map_or("an overflow".to_owned(), |count| count.to_string());
                let spelling = &own.spelling;
                Err((
                    self.at,
                    format!("expected a count that an input can hold, found {spelling} = {found}"),
                ))
            }
        }
    }

    /// Takes the next line; in ordinary input, the next that is not blank.
    fn take_line(&mut self) -> bool {
        let bytes = self.text.as_bytes();
        while self.next_line < bytes.len() {
            let start = self.next_line;
            let end =
                memchr::memchr2(b'\n', b'\r', &bytes[start..]).map_or(bytes.len(), |at| start + at);
            self.next_line = end + if bytes[end..].starts_with(b"\r\n") { 2 } else { 1 };
            if self.is_exact || !self.text[start..end].trim_start_matches(SPACES).is_empty() {
                (self.line, self.at) = (Some(start..end), start);
                return true;
            }
        }
        false
    }

    fn line(&mut self, line: &LayoutLine) -> Result<(), Misread> {
        self.line = None;
        let mut fields = &line.kinds[0][..];
        if let Some(var) = line.kind {
            let kind = self.cell(var, self.rows[line.scope], "")?;
            fields = &line.kinds[kind as usize][1..];
            for &other in &line.vars {
                let own = &self.model.vars[other];
                match own.presence {
                    Some(presence) if presence.has(kind) => {}
                    None => {}
                    _ if own.scope != line.scope => {
                        _ = self.data.open(own.scope, self.rows[line.scope], 0);
                    }
                    _ => self.data.columns[other].push_absent(own.domain.letters().is_some()),
                }
            }
        }
        for (position, field) in fields.iter().enumerate() {
            match *field {
                Field::Length(var) => {
                    let rest = self.rest_of_line(self.line.clone()).unwrap_or_default();
                    let after_array = fields.len() - position - 2;
                    self.note_count(var, fields_of(rest).count().saturating_sub(after_array))?;
                }
                Field::Template(ref parts) => self.template(parts, self.rows[line.scope])?,
                Field::Single(var) => drop(self.cell(var, self.rows[line.scope], "")?),
                Field::Array(var) => {
                    let rows = self.open(self.model.vars[var].scope)?;
                    for row in rows.clone() {
                        if self.is_at_line_end() && row > rows.start {
                            let name = &self.model.vars[var].name;
                            let (expected, found) =
                                (counted(rows.len(), "value"), row - rows.start);
                            return Err((
                                self.at,
                                format!("expected {expected} of {name}, found {found}"),
                            ));
                        }
                        self.cell(var, row, "values of ")?;
                    }
                }
                Field::Literal(ref literal) => match self.token(false) {
                    Ok((_, token)) if token == literal => {}
                    Ok((at, token)) => {
                        return Err((at, format!("expected `{literal}`, found {}", quoted(token))));
                    }
                    Err((at, found)) => {
                        return Err((at, format!("expected `{literal}`, found {found}")));
                    }
                },
            }
        }
        self.finish_line()
    }

    fn template(&mut self, parts: &[Field], row: usize) -> Result<(), Misread> {
        let model = self.model;
        let misread = |at, found: &str| {
            (at, format!("expected {}, found {found}", super::summary::template(model, parts)))
        };
        let (start, token) = self.token(false).map_err(|(at, found)| misread(at, found))?;
        let mut done = 0;
        for part in parts {
            let (rest, at) = (&token[done..], start + done);
            let len = match *part {
                Field::Single(var) => template::longest_value(&model.vars[var], rest),
                Field::Literal(ref text) if rest.starts_with(text) => text.len(),
                _ => 0,
            };
            match *part {
                _ if len == 0 => return Err(misread(at, &quoted(token))),
                Field::Single(var) => drop(self.keep(var, row, at, &rest[..len])?),
                _ => {}
            }
            done += len;
        }
        if done < token.len() { Err(misread(start + done, &quoted(token))) } else { Ok(()) }
    }

    fn is_at_line_end(&self) -> bool {
        self.line.as_ref().is_some_and(|line| {
            self.at == line.end
                || (!self.is_exact
                    && self.text[self.at..line.end].trim_start_matches(SPACES).is_empty())
        })
    }

    fn finish_line(&mut self) -> Result<(), Misread> {
        if self.line.is_none() && (!self.is_exact || !self.take_line()) {
            let missing = "expected an empty line, found the end of the input";
            return if self.is_exact { Err((self.text.len(), missing.to_owned())) } else { Ok(()) };
        }
        if self.is_at_line_end()
            && (!self.is_exact || self.text.as_bytes().get(self.at) == Some(&b'\n'))
        {
            return Ok(());
        }
        let end = self.line.as_ref().map_or(self.at, |line| line.end);
        let rest = self.text[self.at..end].trim_start_matches(SPACES);
        let more = counted(fields_of(rest).count(), "more field");
        Err((end - rest.len(), format!("expected the end of the line, found {more}")))
    }

    /// The next field and where it starts, or else what was found.
    #[inline(always)]
    fn token(&mut self, is_rest_of_line: bool) -> Result<(usize, &'a str), (usize, &'static str)> {
        let is_first = self.line.is_none();
        if is_first && !self.take_line() {
            let found =
                if self.text.is_empty() { "an empty input" } else { "the end of the input" };
            return Err((self.text.len(), found));
        }
        let rest = &self.text[self.at..self.line.as_ref().map_or(self.at, |line| line.end)];
        let (from, token) = if self.is_exact {
            let from = if is_first { rest } else { rest.strip_prefix(' ').unwrap_or(rest) };
            let len = if is_rest_of_line { None } else { from.bytes().position(|it| it == b' ') };
            (from, &from[..len.unwrap_or(from.len())])
        } else {
            let from = rest.trim_start_matches(SPACES);
            let len = if is_rest_of_line { None } else { from.find(SPACES) };
            (from, from[..len.unwrap_or(from.len())].trim_end_matches(SPACES))
        };
        let start = self.at + rest.len() - from.len();
        self.at = start + token.len();
        if token.is_empty() { Err((start, "the end of the line")) } else { Ok((start, token)) }
    }

    #[inline(always)]
    fn cell(&mut self, var: VarId, row: usize, plural: &str) -> Result<i128, Misread> {
        self.usual_cell(var).map_or_else(|| self.any_cell(var, row, plural), Ok)
    }

    /// The fast path, for a short integer within its limits. Otherwise it consumes nothing, and `any_cell` decides.
    #[inline(always)]
    fn usual_cell(&mut self, var: VarId) -> Option<i128> {
        let (limits, bytes) = (self.usual_limits[var].as_ref()?, self.text.as_bytes());
        let start = match self.line {
            None => self.next_line,
            Some(_) => (bytes.get(self.at) == Some(&b' ')).then_some(self.at + 1)?,
        };
        let (value, len) =
            usual_integer(bytes.get(start..)?).filter(|it| limits.contains(&it.0))?;
        if self.line.is_none() {
            self.take_line();
        }
        self.at = start + len;
        self.data.columns[var].push(value.into());
        Some(value.into())
    }

    fn any_cell(&mut self, var: VarId, row: usize, plural: &str) -> Result<i128, Misread> {
        let own = &self.model.vars[var];
        let (at, token) = (self.token(own.domain.has_space()))
            .map_err(|(at, found)| (at, format!("expected {plural}{}, found {found}", own.name)))?;
        self.keep(var, row, at, token)
    }

    #[inline(always)]
    fn keep(&mut self, var: VarId, row: usize, at: usize, token: &str) -> Result<i128, Misread> {
        let own = &self.model.vars[var];
        let value = value(own, &self.alphabets[var], token, self.is_exact)
            .filter(|&it| own.limits.contains(it));
        let Some(value) = value.filter(|_| self.sought != Some((var, row))) else {
            return Err((at, complaint(own, token, self.is_exact)));
        };
        match own.domain {
            Domain::Word(_) => self.data.columns[var].push_token(token.as_bytes(), at),
            _ => self.data.columns[var].push(value),
        }
        Ok(value)
    }

    /// Says which record a fault is in. A fault of spacing on its line is the likelier cause.
    #[cold]
    fn explain(&self, line: &LayoutLine, (mut at, mut message): Misread) -> Misread {
        if let Some(span) = self.line.clone().filter(|_| self.sought.is_none()) {
            let (text, ending) =
                (&self.text[span.clone()], self.text.get(span.end..self.next_line));
            let may_have_spaces =
                line.vars.iter().any(|&it| self.model.vars[it].domain.has_space());
            if self.is_exact
                && let Some((offset, rule)) = untidy_spot(text, ending.unwrap_or_default())
                && (!may_have_spaces || span.start + offset <= at || offset + 1 >= text.len())
            {
                (at, message) = (span.start + offset, rule.to_owned());
            } else if text.contains([',', ';']) && !may_have_spaces {
                message += "; fields are separated by spaces, not by commas or semicolons";
            }
        }
        for scope in self.model.path(line.scope, ROOT) {
            let rows = self.data.under(scope, self.rows[self.model.scopes[scope].parent]);
            let noun = if scope == self.model.test { "test" } else { "record" };
            let number = self.rows[scope] - rows.start + 1;
            let is_counted = self.model.scopes[scope].count.vars().iter().all(|&var| {
                self.data.columns[var].len() > self.rows[self.model.vars[var].scope]
                    || !self.model.vars[var].is_field()
            });
            let total = if is_counted { format!(" of {}", rows.len()) } else { String::new() };
            message = format!("{noun} {number}{total}: {message}");
        }
        (at, message)
    }
}

fn fields_of(line: &str) -> impl Iterator<Item = &str> {
    line.split(SPACES).filter(|it| !it.is_empty())
}
