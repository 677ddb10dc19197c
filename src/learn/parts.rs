//! Fields such as `12:30`, `e4` and `(3,-4)`: numbers, letters and punctuation, always in one order.

use std::collections::BTreeSet;

use crate::notation::domain::{alphabet_spelling, integer_spelling};
use crate::notation::interval::Interval;

/// A longer field is more likely a word of any characters.
const MOST_PARTS: usize = 11;

#[derive(Clone, Debug)]
pub(super) struct Parts(Vec<Part>);

#[derive(Clone, Debug)]
enum Part {
    Number { values: Interval, lengths: Interval, has_leading_zero: bool },
    Letters { alphabet: Vec<u8>, lengths: Interval },
    Mark(char),
}

/// The letters of both, in order and each once.
pub(super) fn joined(letters: &[u8], more: &[u8]) -> Vec<u8> {
    BTreeSet::from_iter(letters.iter().chain(more).copied()).into_iter().collect()
}

impl Parts {
    pub(super) fn of(mut token: &str) -> Option<Self> {
        let mut parts = Vec::new();
        while let Some(first) = token.chars().next().filter(|_| parts.len() < MOST_PARTS) {
            let run = |from: usize, is_in: fn(&u8) -> bool| {
                token.bytes().skip(from).take_while(is_in).count()
            };
            let sign =
                usize::from(first == '-' && matches!(parts.last(), None | Some(Part::Mark(_))));
            let (digits, letters) =
                (run(sign, u8::is_ascii_digit), run(0, u8::is_ascii_alphabetic));
            let len = if digits > 0 { sign + digits } else { letters.max(1) };
            let (text, rest) = token.split_at_checked(len)?;
            let lengths = Interval::point(len as i128);
            parts.push(match first {
                _ if digits > 0 => Part::Number {
                    values: Interval::point(text.parse::<i64>().ok()?.into()),
                    lengths,
                    has_leading_zero: len > 1 && text.as_bytes()[sign] == b'0',
                },
                _ if letters > 0 => {
                    Part::Letters { alphabet: joined(text.as_bytes(), &[]), lengths }
                }
                ' ' | '`' | '{' | '}' | '<' | '>' => return None,
                _ => Part::Mark(first),
            });
            token = rest;
        }
        let has_number = parts.iter().any(|it| matches!(it, Part::Number { .. }));
        (token.is_empty() && has_number && parts.len() > 1).then_some(Self(parts))
    }

    /// With another token, if that has the same parts.
    pub(super) fn with(self, token: &str) -> Option<Self> {
        let other = Self::of(token).filter(|it| it.0.len() == self.0.len())?;
        self.0.into_iter().zip(other.0).map(|(a, b)| a.with(b)).collect::<Option<_>>().map(Self)
    }

    /// Each part with a name made from the field's.
    fn named(&self, field: &str) -> impl Iterator<Item = (&Part, String)> {
        let mut letters = ('a'..).filter(|&it| it != 'i');
        self.0.iter().map(move |part| match part {
            Part::Mark(_) => (part, String::new()),
            _ => (part, format!("{field}{}", letters.next().unwrap_or_default())),
        })
    }

    /// Each part that varies: its name, its values or lengths, and its letters if it has any.
    pub(super) fn bounds_mut(
        &mut self,
        field: &str,
    ) -> Vec<(String, &mut Interval, Option<&mut Vec<u8>>)> {
        let names = Vec::from_iter(self.named(field).map(|it| it.1));
        let parts = self.0.iter_mut().zip(names).filter_map(|(part, name)| match part {
            Part::Number { values, .. } => Some((name, values, None)),
            Part::Letters { alphabet, lengths } => Some((name, lengths, Some(alphabet))),
            Part::Mark(_) => None,
        });
        parts.collect()
    }

    pub(super) fn template(&self, field: &str) -> String {
        let written = |(part, name): (&Part, String)| match part {
            Part::Mark(mark) => mark.to_string(),
            _ => format!("{{{name}}}"),
        };
        format!("`{}`", self.named(field).map(written).collect::<String>())
    }

    pub(super) fn rules(&self, field: &str) -> Vec<String> {
        let bounds = |term: &str, range: &Interval| {
            format!("{} ≤ {term} ≤ {}", integer_spelling(range.lo), integer_spelling(range.hi))
        };
        let rules = |(part, name): (&Part, String)| match part {
            Part::Mark(_) => Vec::new(),
            // Two digits each time may well be padded, but nothing shows it, and then the bounds keep them.
            Part::Number { values, has_leading_zero: false, .. } => vec![bounds(&name, values)],
            Part::Number { values, lengths, .. } => {
                vec![format!("digits({name}) = {}", lengths.hi), bounds(&name, values)]
            }
            Part::Letters { alphabet, lengths } => {
                let letters = alphabet_spelling(alphabet);
                vec![format!("{name} in {letters}"), bounds(&format!("|{name}|"), lengths)]
            }
        };
        self.named(field).flat_map(rules).collect()
    }
}

impl Part {
    fn with(mut self, other: Self) -> Option<Self> {
        match (&mut self, other) {
            (Self::Mark(own), Self::Mark(theirs)) if *own == theirs => {}
            (
                Self::Letters { alphabet, lengths },
                Self::Letters { alphabet: more, lengths: length },
            ) => {
                *alphabet = joined(alphabet, &more);
                *lengths = lengths.hull(length);
            }
            (
                Self::Number { values, lengths, has_leading_zero },
                Self::Number { values: value, lengths: length, has_leading_zero: has_one },
            ) => {
                (*values, *lengths) = (values.hull(value), lengths.hull(length));
                *has_leading_zero |= has_one;
                // Zeros that pad give every number one length.
                if *has_leading_zero && (lengths.lo < lengths.hi || values.lo < 0) {
                    return None;
                }
            }
            _ => return None,
        }
        Some(self)
    }
}
