//! From text to values: the layout, each field's spelling, and its limits. `check` has the rest.

use std::ops::Range;

use super::check::check;
use super::data::{Data, Rows};
use super::domain::{Domain, alphabet_spelling};
use super::model::{Field, LayoutLine, Model, Node, ROOT, ScopeId, Var, VarId};
use crate::input::{InputError, MAX_INPUT_BYTES, Mode, SPACES, counted, quoted, untidy_spot};

/// The values of `text`, if it keeps every rule.
pub(crate) fn read(model: &Model, text: &str, mode: Mode) -> Result<Data, InputError> {
    let mut reader = DataReader::new(model, text, mode, None);
    reader.all().map_err(|(at, message)| InputError::within(text, at, message))?;
    let Err(violation) = check(model, &reader.data) else { return Ok(reader.data) };
    // Places are not kept for every value, so the one at fault is found by reading up to it.
    let stop = DataReader::new(model, text, mode, violation.cell).all().err();
    Err(InputError::within(text, stop.map_or(0, |(at, _)| at), violation.message))
}

/// A byte offset, and what is wrong there.
type Misread = (usize, String);

struct DataReader<'a> {
    model: &'a Model,
    text: &'a str,
    is_exact: bool,
    /// A field and a row at which to stop, as if it were wrong.
    sought: Option<(VarId, usize)>,
    /// For each field, whether each byte is in its alphabet.
    alphabets: Vec<[bool; 256]>,
    data: Data,
    rows: Rows,
    /// The line in hand, if one is; where the next field is looked for; where the next line starts.
    line: Option<Range<usize>>,
    at: usize,
    next_line: usize,
    /// Rows may be empty lines that ordinary input leaves out, so the text does not bound them.
    rows_left: usize,
}

impl<'a> DataReader<'a> {
    fn new(model: &'a Model, text: &'a str, mode: Mode, sought: Option<(VarId, usize)>) -> Self {
        Self {
            model,
            text,
            is_exact: mode == Mode::Exact,
            sought,
            alphabets: model.vars.iter().map(alphabet).collect(),
            data: Data::new(model),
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
        for field in fields {
            match *field {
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
        let more = counted(rest.split(SPACES).filter(|it| !it.is_empty()).count(), "more field");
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

    #[inline]
    fn cell(&mut self, var: VarId, row: usize, plural: &str) -> Result<i128, Misread> {
        let own = &self.model.vars[var];
        let (at, token) = (self.token(own.domain.has_space()))
            .map_err(|(at, found)| (at, format!("expected {plural}{}, found {found}", own.name)))?;
        let value = value(own, &self.alphabets[var], token, self.is_exact)
            .filter(|&it| own.limits.contains(it));
        let Some(value) = value.filter(|_| self.sought != Some((var, row))) else {
            return Err((at, complaint(own, token, self.is_exact)));
        };
        match own.domain {
            Domain::Word(_) => self.data.columns[var].push_word(token.as_bytes()),
            _ => self.data.columns[var].values.push(value),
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
            message = format!("{noun} {number} of {}: {message}", rows.len());
        }
        (at, message)
    }
}

fn alphabet(var: &Var) -> [bool; 256] {
    let mut has = [false; 256];
    var.domain.letters().into_iter().flatten().for_each(|&letter| has[usize::from(letter)] = true);
    has
}

/// What `token` is kept as, if it is of the field's domain.
#[inline]
fn value(var: &Var, alphabet: &[bool; 256], token: &str, is_exact: bool) -> Option<i128> {
    match &var.domain {
        Domain::Integer => integer(token, is_exact),
        Domain::Word(_) => {
            let is_trimmed = !token.starts_with(' ') && !token.ends_with(' ');
            let is_letter = |byte: u8| alphabet[usize::from(byte)];
            (is_trimmed && token.bytes().all(is_letter)).then_some(token.len() as i128)
        }
        Domain::Set(set) => set.code(token).or_else(|| {
            integer(token, is_exact).filter(|&it| it < set.first_word && set.contains(it))
        }),
        &Domain::Decimal { digits, is_padded } => {
            let (whole, fraction) = token.split_once('.').unwrap_or((token, ""));
            let kept = if is_exact { fraction } else { fraction.trim_end_matches('0') };
            let missing = digits.checked_sub(kept.len().try_into().ok()?)?;
            let size = whole.strip_prefix('-').unwrap_or(whole);
            if token.ends_with('.') || (is_exact && is_padded && missing > 0) {
                return None;
            }
            let small = if kept.is_empty() { 0 } else { natural(kept)? * 10_i128.pow(missing) };
            let size = integer(size, is_exact).filter(|_| !size.starts_with('-'))?;
            let size = size.checked_mul(var.domain.unit())?.checked_add(small)?;
            if whole.starts_with('-') {
                (size > 0 || !is_exact).then_some(-size)
            } else {
                Some(size)
            }
        }
    }
}

#[inline(always)]
fn integer(token: &str, is_exact: bool) -> Option<i128> {
    let digits = token.strip_prefix('-').unwrap_or(token);
    if is_exact && digits.starts_with('0') && token.len() > 1 {
        return None;
    }
    natural(digits).map(|size| if digits.len() < token.len() { -size } else { size })
}

#[inline]
fn natural(digits: &str) -> Option<i128> {
    let step =
        |value: u64, byte: u8| byte.is_ascii_digit().then(|| value * 10 + u64::from(byte - b'0'));
    match digits.len() {
        0 => None,
        1..=19 => digits.bytes().try_fold(0, step).map(i128::from),
        _ => digits.parse().ok().filter(|_| digits.bytes().all(|byte| byte.is_ascii_digit())),
    }
}

/// Why `token` is no value of the field.
#[cold]
fn complaint(var: &Var, token: &str, is_exact: bool) -> String {
    let (name, found) = (&var.name, quoted(token));
    let ordinary = value(var, &alphabet(var), token, false).filter(|&it| var.limits.contains(it));
    let [lo, hi] = [var.limits.lo, var.limits.hi].map(|end| var.domain.spelling(end));
    let wanted = match (&var.domain, ordinary) {
        (Domain::Word(_), _) if value(var, &alphabet(var), token, is_exact).is_some() => {
            let lengths = if lo == hi { lo } else { format!("{lo} to {hi}") };
            return format!(
                "expected {name} of {lengths} characters, found {}: {found}",
                token.len()
            );
        }
        (Domain::Word(letters), _) => format!("of {}", alphabet_spelling(letters)),
        (_, Some(value)) => format!("as `{}`", var.domain.spelling(value)),
        (Domain::Set(set), _) if set.hull() == var.limits => format!("in {}", set.spelling()),
        (Domain::Set(set), _) => format!("in {} and from {lo} to {hi}", set.spelling()),
        (Domain::Decimal { digits, is_padded }, _) => {
            let most = if *is_padded { "" } else { "at most " };
            format!(
                "from {lo} to {hi}, with {most}{} after the point",
                counted(*digits as usize, "digit")
            )
        }
        (Domain::Integer, _) => format!("from {lo} to {hi}"),
    };
    format!("expected {name} {wanted}, found {found}")
}
