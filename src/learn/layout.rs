//! A layout of counts, arrays, repeated lines and blocks, and whether an input has it.

use std::collections::BTreeMap;

use crate::input::SPACES;

pub(super) struct TokenLine<'a> {
    pub(super) text: &'a str,
    pub(super) fields: Vec<&'a str>,
}

pub(super) fn lines(input: &str) -> Vec<TokenLine<'_>> {
    let line = |text| TokenLine {
        text,
        fields: str::split(text, SPACES).filter(|it| !it.is_empty()).collect(),
    };
    input
        .lines()
        .map(|text| line(text.trim_matches(SPACES)))
        .filter(|it| !it.fields.is_empty())
        .collect()
}

/// A count, in terms of the single fields so far, which are numbered as they come into view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Count {
    /// A field times the first number, plus the second.
    Linear(usize, i64, i64),
    Product(usize, usize),
    Fixed(i64),
    /// The number of the line, in a triangle.
    Position,
    /// As many fields as the line has.
    Unwritten,
}

#[derive(Clone, Debug)]
pub(super) enum LineShape<'a> {
    /// So many single fields, and then perhaps an array.
    Fields(usize, Option<Count>),
    /// Each kind's first field, and how many follow it.
    Kinds(BTreeMap<&'a str, usize>),
    Text,
}

#[derive(Clone, Debug)]
pub(super) enum Item<'a> {
    TokenLine(LineShape<'a>),
    Repeat(Count, Vec<Item<'a>>),
    /// Up to this closing line, or with none to the end.
    Until(Option<&'a str>, Vec<Item<'a>>),
}

/// A place in one input, and the single fields in view there.
#[derive(Clone)]
pub(super) struct LineCursor<'a> {
    pub(super) rest: &'a [TokenLine<'a>],
    pub(super) values: Vec<Option<i64>>,
    pub(super) position: i64,
    /// In the first copy of a block: how many copies there are, and how many fields are from outside.
    pub(super) block: (usize, usize),
}

/// Gets each line with the item that it belongs to.
type Visit<'a, 'b> = dyn FnMut(&LineShape<'a>, &'a TokenLine<'a>, &[Option<i64>]) + 'b;

impl<'a> LineCursor<'a> {
    pub(super) fn new(lines: &'a [TokenLine<'a>]) -> Self {
        Self { rest: lines, values: Vec::new(), position: 0, block: (1, 0) }
    }

    pub(super) fn count(&self, count: Count) -> Option<usize> {
        let field = |at: usize| *self.values.get(at)?;
        let value = match count {
            Count::Linear(at, times, plus) => field(at)?.checked_mul(times)?.checked_add(plus)?,
            Count::Product(one, other) => field(one)?.checked_mul(field(other)?)?,
            Count::Fixed(value) => value,
            Count::Position => self.position,
            Count::Unwritten => return None,
        };
        value.try_into().ok()
    }

    /// A count of lines, if there is room for them. One that is the same in each copy of a block must
    /// have room in them all.
    pub(super) fn line_count(&self, count: Count) -> Option<usize> {
        let (copies, outer_fields) = self.block;
        let is_constant = match count {
            Count::Linear(at, ..) | Count::Product(_, at) => at < outer_fields,
            Count::Fixed(_) => true,
            Count::Position | Count::Unwritten => false,
        };
        self.count(count)
            .filter(|&count| count <= self.rest.len() / if is_constant { copies } else { 1 })
    }

    /// Moves past an item, if the input has it here.
    pub(super) fn pass(&mut self, item: &Item<'a>, visit: &mut Visit<'a, '_>) -> Option<()> {
        let shape = match item {
            Item::TokenLine(shape) => shape,
            Item::Until(closing, body) => {
                let in_view = self.values.len();
                while self.rest.first().map(|line| line.text) != *closing {
                    let before = self.rest.len();
                    body.iter().try_for_each(|item| self.pass(item, visit))?;
                    self.values.truncate(in_view);
                    (self.rest.len() < before).then_some(())?;
                }
                self.rest = &self.rest[closing.iter().len()..];
                return Some(());
            }
            Item::Repeat(count, body) => {
                let (in_view, outer) = (self.values.len(), self.position);
                for position in 1..=self.count(*count).filter(|&count| count <= self.rest.len())? {
                    self.position = position as i64;
                    body.iter().try_for_each(|item| self.pass(item, visit))?;
                    self.values.truncate(in_view);
                }
                self.position = outer;
                return Some(());
            }
        };
        // An empty array is a blank line, and those have been left out.
        if matches!(*shape, LineShape::Fields(0, Some(count)) if self.count(count) == Some(0)) {
            return Some(());
        }
        let (line, rest) = self.rest.split_first()?;
        let fields = match shape {
            &LineShape::Fields(singles, array) => {
                self.values
                    .extend(line.fields.get(..singles)?.iter().map(|field| field.parse().ok()));
                match array {
                    Some(Count::Unwritten) => line.fields.len().max(singles + 1),
                    _ => singles + array.map_or(Some(0), |count| self.count(count))?,
                }
            }
            LineShape::Kinds(kinds) => 1 + kinds.get(line.fields[0])?,
            LineShape::Text => line.fields.len(),
        };
        self.rest = rest;
        (fields == line.fields.len()).then(|| visit(shape, line, &self.values))
    }
}
