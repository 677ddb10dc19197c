//! What one field was seen to hold, in memory that does not grow with the inputs.

use std::collections::{BTreeMap, BTreeSet};

use super::parts::Parts;
use crate::notation::interval::Interval;

/// The most values that a set is written with, and the most bytes of one.
const MOST_LISTED: usize = 1000;
const LONGEST_LISTED: usize = 1000;

#[derive(Clone)]
pub(super) struct Seen {
    pub(super) count: usize,
    pub(super) shares_line: bool,
    pub(super) lengths: Option<Interval>,
    /// For each field in view, whether it has always been this one's length.
    pub(super) is_length: Option<Vec<bool>>,
    /// `None` once they are too many to list.
    pub(super) distinct: Option<BTreeSet<String>>,
    /// By the digits after the point: how many numbers there were, and their range with no point.
    pub(super) numbers: BTreeMap<u32, (usize, Interval)>,
    /// `None` unless all had the same parts.
    pub(super) parts: Option<Parts>,
    /// The first two different tokens that are no numbers.
    words: Vec<String>,
    has_letter: [bool; 256],
}

impl Seen {
    pub(super) fn new() -> Self {
        let (count, lengths, is_length, numbers, words) = Default::default();
        Self {
            count,
            shares_line: false,
            lengths,
            is_length,
            distinct: Some(BTreeSet::new()),
            numbers,
            parts: None,
            words,
            has_letter: [false; 256],
        }
    }

    /// `in_view` has the values of the fields that counts can see there.
    pub(super) fn add(&mut self, token: &str, in_view: &[Option<i64>]) {
        self.parts = match self.count {
            0 => Parts::of(token).filter(|_| decimal(token).is_none()),
            _ => self.parts.take().and_then(|it| it.with(token)),
        };
        self.count += 1;
        let length = Interval::point(token.len() as i128);
        self.lengths = Some(self.lengths.unwrap_or(length).hull(length));
        let is_length = self.is_length.get_or_insert_with(|| vec![true; in_view.len()]);
        is_length
            .iter_mut()
            .zip(in_view)
            .for_each(|(is, value)| *is &= *value == Some(token.len() as i64));
        token.bytes().for_each(|byte| self.has_letter[usize::from(byte)] = true);

        if let Some(distinct) = self.distinct.as_mut().filter(|it| !it.contains(token)) {
            distinct.insert(token.to_owned());
            self.distinct.take_if(|it| it.len() > MOST_LISTED || token.len() > LONGEST_LISTED);
        }
        match decimal(token) {
            Some((value, digits)) => {
                let (count, range) =
                    self.numbers.entry(digits).or_insert((0, Interval::point(value)));
                (*count, *range) = (*count + 1, range.hull(Interval::point(value)));
            }
            None if self.words.len() < 2 && self.words.iter().all(|it| it != token) => {
                self.words.push(token.to_owned())
            }
            None => {}
        }
    }

    pub(super) fn letters(&self) -> Vec<u8> {
        (0..=u8::MAX).filter(|&byte| self.has_letter[usize::from(byte)]).collect()
    }

    /// If all were numbers: the most digits after a point, and their range in units of the last one.
    pub(super) fn as_numbers(&self) -> Option<(u32, Interval)> {
        let digits = self.numbers.keys().max().copied().unwrap_or(0);
        let scaled = self.numbers.iter().map(|(own, (_, range))| {
            let scale = 10_i128.pow(digits - own);
            Interval::new(range.lo * scale, range.hi * scale)
        });
        self.words
            .is_empty()
            .then(|| (digits, scaled.reduce(Interval::hull).unwrap_or(Interval::point(1))))
    }

    /// If all were integers, but for one mark for a missing one: their range, and that mark.
    pub(super) fn as_numbers_with_mark(&self) -> Option<(Interval, &str)> {
        let ([mark], Some(&(2.., range)), 1) =
            (&self.words[..], self.numbers.get(&0), self.numbers.len())
        else {
            return None;
        };
        (!mark.contains(|c: char| c.is_ascii_digit() || " \"".contains(c))).then_some((range, mark))
    }
}

/// A number as exact input spells it: its digits with no point, and how many follow the point.
fn decimal(token: &str) -> Option<(i128, u32)> {
    let (whole, fraction) = token.split_once('.').unwrap_or((token, ""));
    let size = whole.strip_prefix('-').unwrap_or(whole);
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let is_plain = !size.is_empty()
        && is_digits(size)
        && is_digits(fraction)
        && (size == "0" || !size.starts_with('0'));
    let is_short = size.len() <= 19 && fraction.len() <= 18 && !token.ends_with('.');
    let value =
        if fraction.is_empty() { whole.parse() } else { format!("{whole}{fraction}").parse() };
    Some((value.ok()?, fraction.len() as u32)).filter(|_| is_plain && is_short)
}
