//! Every input of a format that has few.
//!
//! A pass may claim that none is missing, so this shares nothing with drawing: it goes through all that
//! the layout and the fields' limits allow, and keeps what reads as valid.

use super::Format;
use super::data::{Data, Rows};
use super::domain::Domain;
use super::interval::Interval;
use super::model::{LayoutLine, Model, Node, ROOT, Role, ScopeId, VarId};

/// So many candidates are read in about a tenth of a second.
const MOST_CANDIDATES: usize = 120_000;
/// The bound on their number counts every repetition at its longest, and may be so many times too high.
const OVERESTIMATE: f64 = 100.0;
/// A format with few inputs may still have long ones.
const MOST_FIELD_BYTES: i128 = 1 << 10;

impl Format {
    /// Every valid input, unless there are more than `most`, or too many invalid ones among them.
    pub(crate) fn all_inputs(&self, most: usize) -> Option<Vec<String>> {
        let (model, limits) = (&self.model, self.model.limits());
        let is_long = |var| model.bytes(var, ROOT).range(&limits).hi > MOST_FIELD_BYTES;
        if model.fields().any(is_long)
            || candidate_bits(model, &limits) > (MOST_CANDIDATES as f64 * OVERESTIMATE).log2()
        {
            return None;
        }
        let (mut odometer, mut inputs) = (Odometer::default(), Vec::new());
        for _ in 0..MOST_CANDIDATES {
            if let Some(data) = Candidate::of(&self.model, &mut odometer) {
                inputs.extend(self.confirm(data).ok().map(|it| it.input));
            }
            if inputs.len() > most {
                return None;
            }
            if !odometer.advance() {
                return Some(inputs);
            }
        }
        None
    }
}

/// A field's values, or a word's lengths.
fn ranges(model: &Model, var: VarId) -> &[Interval] {
    match &model.vars[var].domain {
        Domain::Set(set) => &set.ranges,
        _ => std::slice::from_ref(&model.vars[var].limits),
    }
}

fn width(range: &Interval) -> i128 {
    range.hi.saturating_sub(range.lo).saturating_add(1)
}

/// The logarithm of a bound on the number of candidates.
fn candidate_bits(model: &Model, limits: &[Interval]) -> f64 {
    let bits = |var: VarId| {
        let own = &model.vars[var];
        let values: f64 = ranges(model, var).iter().map(|range| width(range) as f64).sum();
        let letters =
            own.domain.letters().map_or(0.0, |it| own.limits.hi as f64 * (it.len() as f64).log2());
        (values.log2() + letters) * model.occurrences(own.scope, ROOT).range(limits).hi as f64
    };
    model.fields().map(bits).sum()
}

/// The choices that make one candidate, each with the number of its options.
#[derive(Default)]
struct Odometer {
    digits: Vec<(i128, i128)>,
    used: usize,
}

impl Odometer {
    fn choose(&mut self, options: i128) -> i128 {
        if self.used == self.digits.len() {
            self.digits.push((0, options));
        }
        self.used += 1;
        self.digits[self.used - 1].0
    }

    /// Moves on to the next candidate, if there is one.
    fn advance(&mut self) -> bool {
        self.used = 0;
        while let Some((digit, options)) = self.digits.pop() {
            if digit + 1 < options {
                self.digits.push((digit + 1, options));
                return true;
            }
        }
        false
    }
}

struct Candidate<'a> {
    model: &'a Model,
    odometer: &'a mut Odometer,
    data: Data,
    rows: Rows,
}

impl<'a> Candidate<'a> {
    /// `None` where a count has no value, or is negative.
    fn of(model: &'a Model, odometer: &'a mut Odometer) -> Option<Data> {
        let rows = vec![0; model.scopes.len()];
        let mut candidate = Self { model, odometer, data: Data::new(model), rows };
        candidate.nodes(&model.layout).map(|()| candidate.data)
    }

    fn nodes(&mut self, nodes: &[Node]) -> Option<()> {
        nodes.iter().try_for_each(|node| match node {
            Node::Line(line) => self.line(line),
            Node::Repeat { scope, body, ending, .. } => {
                ending.iter().for_each(|it| self.cell(it.count));
                self.open(*scope, true)?.try_for_each(|row| {
                    self.rows[*scope] = row;
                    self.nodes(body)
                })
            }
        })
    }

    fn line(&mut self, line: &LayoutLine) -> Option<()> {
        for &var in &line.vars {
            let own = &self.model.vars[var];
            let stands = (own.presence)
                .is_none_or(|it| it.has(self.data.value(self.model, it.kind, &self.rows)));
            if own.role == Role::Element {
                self.open(own.scope, stands)?.for_each(|_| self.cell(var));
            } else if stands {
                self.cell(var);
            } else {
                self.data.columns[var].push_absent(own.domain.letters().is_some());
            }
        }
        Some(())
    }

    fn open(&mut self, scope: ScopeId, stands: bool) -> Option<std::ops::Range<usize>> {
        let own = &self.model.scopes[scope];
        let count = if stands { self.data.eval(self.model, &own.count, &self.rows)? } else { 0 };
        Some(self.data.open(scope, self.rows[own.parent], count.try_into().ok()?))
    }

    fn cell(&mut self, var: VarId) {
        let ranges = ranges(self.model, var);
        let range = ranges[self.odometer.choose(ranges.len() as i128) as usize];
        let value = range.lo + self.odometer.choose(width(&range));
        match self.model.vars[var].domain.letters() {
            Some(letters) => {
                let letter = |_| letters[self.odometer.choose(letters.len() as i128) as usize];
                self.data.columns[var].push_word(&Vec::from_iter((0..value).map(letter)));
            }
            None => self.data.columns[var].values.push(value),
        }
    }
}
