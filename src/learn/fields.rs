//! A found layout in the notation's words, and what its fields were seen to hold.

use std::collections::{BTreeMap, BTreeSet};

use super::layout::{self, Count, Item, LineCursor, LineShape};
use super::parts::Parts;
use super::seen::Seen;
use crate::notation::domain::{Domain, alphabet_spelling, in_quotes, integer_spelling};
use crate::notation::interval::Interval;
use crate::problem::{Stop, StoredText};

/// A field with so few distinct values, each seen often, is taken to have no others.
const MOST_MEMBERS: usize = 8;

/// A line of the layout, as it will be written.
#[derive(Clone, Debug)]
pub(super) struct Written {
    pub(super) text: String,
    /// The fields that it declares, by number.
    pub(super) fields: Vec<usize>,
    /// The first field of each of its kinds, in quotes.
    pub(super) kinds: Vec<String>,
}

#[derive(Clone, Debug)]
pub(super) struct LearnedField {
    pub(super) name: String,
    pub(super) is_array: bool,
    pub(super) is_repeated: bool,
    pub(super) is_count: bool,
    pub(super) is_tests: bool,
    /// `Word` holds the letters that were seen. A set is `Integer` or `Word` with `members`.
    pub(super) domain: Domain,
    pub(super) members: Option<Vec<String>>,
    /// The different words that were seen, in quotes, if they can be listed.
    pub(super) words: Option<Vec<String>>,
    /// Of its values, or of a word's lengths.
    pub(super) bounds: Interval,
    pub(super) observations: usize,
    /// Where it is such as `12:30`, in place of all the above.
    pub(super) parts: Option<Parts>,
}

#[derive(Default)]
pub(super) struct Named {
    pub(super) lines: Vec<Written>,
    pub(super) fields: Vec<LearnedField>,
    /// How many counts are not just a field, or count blocks.
    pub(super) unusual_counts: i32,
}

struct Namer<'a> {
    named: Named,
    /// The fields of each shape, by its address and kind.
    slots: BTreeMap<(*const LineShape<'a>, &'a str), Vec<usize>>,
    /// The fields that counts can see.
    in_view: Vec<usize>,
}

/// The inputs must have this layout.
pub(super) fn name(items: &[Item<'_>], inputs: &[&StoredText]) -> Result<Option<Named>, Stop> {
    let mut namer = Namer { named: Named::default(), slots: BTreeMap::new(), in_view: Vec::new() };
    match items {
        [
            Item::TokenLine(LineShape::Fields(1, None)),
            Item::Repeat(Count::Linear(0, 1, 0), body),
        ] if body.len() > 1 => {
            namer.items(&items[..1], "", false);
            let tests = &mut namer.named.fields[0];
            (tests.is_count, tests.is_tests) = (true, true);
            namer.named.lines[0].text += " tests";
            namer.items(body, "", false);
        }
        [Item::Until(closing, body)] if body.len() > 1 => {
            let text = format!("t tests {}", until(*closing));
            namer.named.lines.push(Written { text, fields: Vec::new(), kinds: Vec::new() });
            namer.items(body, "", false);
        }
        _ => namer.items(items, "", false),
    }

    let mut seen = vec![Seen::new(); namer.named.fields.len()];
    for input in inputs {
        let text = input.read()?;
        let (lines, slots) = (layout::lines(&text), &namer.slots);
        let mut cursor = LineCursor::new(&lines);
        for item in items {
            cursor.pass(item, &mut |shape, line, in_view| {
                let (kind, tokens) = match shape {
                    LineShape::Fields(..) => ("", &line.fields[..]),
                    LineShape::Kinds(_) => (line.fields[0], &line.fields[1..]),
                    LineShape::Text => ("", std::slice::from_ref(&line.text)),
                };
                let slots = &slots[&(shape as *const _, kind)];
                for (at, token) in tokens.iter().enumerate() {
                    let own = &mut seen[slots[at.min(slots.len() - 1)]];
                    own.add(token, in_view);
                    own.shares_line |= tokens.len() > 1;
                }
            });
        }
    }
    let mut named = namer.named;
    let settled =
        named.fields.iter_mut().zip(&seen).try_for_each(|(field, seen)| field.settle(seen));
    named.rename();
    Ok(settled.map(|()| named))
}

fn until(closing: Option<&str>) -> String {
    format!("until {}", closing.map_or("EOF".to_owned(), in_quotes))
}

impl<'a> Namer<'a> {
    fn field(&mut self, is_array: bool, is_repeated: bool) -> usize {
        let number = self.named.fields.len();
        self.named.fields.push(LearnedField {
            name: format!("<{number}>"),
            is_array,
            is_repeated: is_repeated || is_array,
            is_count: false,
            is_tests: false,
            domain: Domain::Integer,
            members: None,
            words: None,
            bounds: Interval::point(1),
            observations: 0,
            parts: None,
        });
        number
    }

    fn count(&mut self, count: Count) -> String {
        self.named.unusual_counts += i32::from(!matches!(count, Count::Linear(_, 1, 0)));
        let mut name = |at: usize| {
            let field = &mut self.named.fields[self.in_view[at]];
            field.is_count = true;
            field.name.clone()
        };
        match count {
            Count::Linear(at, 1, 0) => name(at),
            Count::Linear(at, 1, plus) => format!("{}{plus:+}", name(at)),
            Count::Linear(at, times, _) => format!("{times}·{}", name(at)),
            Count::Product(one, other) => format!("{}·{}", name(one), name(other)),
            Count::Fixed(value) => number(&Domain::Integer, value.into()),
            Count::Position => "1..i".to_owned(),
            Count::Unwritten => String::new(),
        }
    }

    fn items(&mut self, items: &[Item<'a>], indent: &str, is_repeated: bool) {
        for item in items {
            let ((count, ending), body) = match item {
                Item::TokenLine(shape) => {
                    self.line(shape, indent, is_repeated);
                    continue;
                }
                Item::Repeat(count, body) => ((self.count(*count), String::new()), body),
                Item::Until(closing, body) => {
                    (("records".to_owned(), format!(" {}", until(*closing))), body)
                }
            };
            let in_view = self.in_view.len();
            if let [Item::TokenLine(shape)] = &body[..] {
                self.line(shape, &format!("{indent}{count} lines{ending}: "), true);
            } else {
                self.named.unusual_counts += 1;
                self.named.lines.push(Written {
                    text: format!("{indent}{count} times{ending}:"),
                    fields: Vec::new(),
                    kinds: Vec::new(),
                });
                self.items(body, &format!("{indent}    "), true);
            }
            self.in_view.truncate(in_view);
        }
    }

    fn line(&mut self, shape: &LineShape<'a>, start: &str, is_repeated: bool) {
        let (first, mut parts) = (self.named.fields.len(), Vec::new());
        let (kinds, array) = match shape {
            &LineShape::Fields(singles, array) => (vec![("", singles)], array),
            LineShape::Kinds(kinds) => {
                (kinds.iter().map(|(&kind, &singles)| (kind, singles)).collect(), None)
            }
            LineShape::Text => (vec![("", 1)], None),
        };
        for &(kind, singles) in &kinds {
            let mut fields: Vec<usize> =
                (0..singles).map(|_| self.field(false, is_repeated)).collect();
            let mut words: Vec<String> =
                fields.iter().map(|&field| self.named.fields[field].name.clone()).collect();
            words.splice(0..0, (!kind.is_empty()).then(|| in_quotes(kind)));
            if let LineShape::Fields(..) = shape {
                self.in_view.extend(&fields);
            }
            if let Some(count) = array.map(|count| self.count(count)) {
                let field = self.field(true, true);
                words.push(format!("{}[{count}]", self.named.fields[field].name));
                fields.push(field);
            }
            self.slots.insert((shape, kind), fields);
            parts.push(words.join(" "));
        }
        let kinds = kinds
            .iter()
            .filter(|(kind, _)| !kind.is_empty())
            .map(|(kind, _)| in_quotes(kind))
            .collect();
        let fields = (first..self.named.fields.len()).collect();
        self.named.lines.push(Written {
            text: format!("{start}{}", parts.join(" or ")),
            fields,
            kinds,
        });
    }
}

impl Named {
    /// Gives each field the name that a statement might.
    fn rename(&mut self) {
        let mut taken = BTreeSet::new();
        for field in &mut self.fields {
            let pool = match field.domain {
                _ if field.is_tests => "t",
                _ if field.is_count => "nmqk",
                Domain::Word(_) => "swz",
                _ if field.is_array => "abcd",
                _ if field.is_repeated => "uvxyz",
                _ => "kxyzcd",
            };
            let mut names = (1..).flat_map(|round| {
                pool.chars()
                    .map(move |c| if round == 1 { c.to_string() } else { format!("{c}{round}") })
            });
            let name = names.find(|name| taken.insert(name.clone())).unwrap_or_default();
            let written = field.parts.as_ref().map_or(name.clone(), |it| it.template(&name));
            self.lines
                .iter_mut()
                .for_each(|line| line.text = line.text.replace(&field.name, &written));
            field.name = name;
        }
    }
}

impl LearnedField {
    /// `None` if it holds what the notation cannot describe.
    fn settle(&mut self, seen: &Seen) -> Option<()> {
        self.observations = seen.count;
        let is_row = seen.is_length.iter().flatten().any(|&is| is);
        let lengths = seen.lengths.unwrap_or(Interval::point(1));
        // Numbers among others often all have three digits, and a count is often 3.
        let may_be_chance = seen.shares_line && lengths.lo == lengths.hi;
        let is_digit_string = is_row && lengths.hi > 2 && !self.is_count && !may_be_chance;
        let distinct = seen.distinct.as_ref();
        let is_plain = |tokens: &BTreeSet<String>| !tokens.iter().any(|it| it.contains([' ', '"']));
        let set = distinct
            .filter(|it| it.len() <= MOST_MEMBERS && seen.count >= 4 * it.len() && is_plain(it));

        if let Some((digits, bounds)) = seen.as_numbers().filter(|_| !is_digit_string) {
            self.bounds = bounds;
            if digits > 0 {
                self.domain = Domain::Decimal { digits, is_padded: seen.numbers.len() == 1 };
            } else if !self.is_count && self.is_repeated {
                let with_gaps = set.filter(|it| bounds.hi - bounds.lo >= it.len() as i128);
                let spelled = |token: &String| Some(number(&Domain::Integer, token.parse().ok()?));
                self.members = with_gaps.map(|it| it.iter().filter_map(spelled).collect());
            }
            return Some(());
        }
        let (letters, quoted) = (seen.letters(), |tokens: &BTreeSet<String>| {
            tokens.iter().map(|it| in_quotes(it)).collect()
        });
        self.bounds = lengths;
        self.words = distinct.filter(|it| is_plain(it) && !is_row).map(quoted);
        if let Some((range, mark)) = seen.as_numbers_with_mark().filter(|_| !is_digit_string) {
            let [lo, hi] = [range.lo, range.hi].map(|end| number(&Domain::Integer, end));
            self.members = Some(vec![format!("{lo}..{hi}"), in_quotes(mark)]);
        } else if !(is_row && lengths.hi > 1) {
            let constant = distinct.filter(|it| it.len() == 1 && seen.count > 1 && is_plain(it));
            self.members = set.or(constant).map(quoted);
        }
        self.parts =
            seen.parts.clone().filter(|_| !is_row && !self.is_array && self.members.is_none());
        // In `3 apples` each character has a part, so such a field keeps to what was seen.
        let has_parts = letters.iter().any(u8::is_ascii_digit)
            && !letters.iter().all(u8::is_ascii_alphanumeric);
        if has_parts && !is_row && self.parts.is_none() && self.members.is_none() {
            self.members = Some(quoted(distinct.filter(|it| is_plain(it))?));
        }
        let is_printable =
            letters.iter().all(|&letter| letter == b' ' || letter.is_ascii_graphic());
        self.domain = Domain::Word(letters);
        is_printable.then_some(())
    }

    pub(super) fn is_word(&self) -> bool {
        self.domain.letters().is_some() && self.members.is_none() && self.parts.is_none()
    }

    pub(super) fn is_number(&self) -> bool {
        self.domain.is_numeric()
    }

    /// How a rule compares it: a word by its length.
    pub(super) fn term(&self) -> String {
        let name = format!("{}{}", self.name, if self.is_array { "_i" } else { "" });
        if self.is_word() { format!("|{name}|") } else { name }
    }

    /// Its domain and its bounds.
    pub(super) fn rules(&self) -> Vec<String> {
        let name = &self.name;
        if let Some(parts) = &self.parts {
            return parts.rules(name);
        }
        let [lo, hi] = [self.bounds.lo, self.bounds.hi].map(|end| number(&self.domain, end));
        let bounds = if lo == hi {
            format!("{} = {lo}", self.term())
        } else {
            format!("{lo} ≤ {} ≤ {hi}", self.term())
        };
        match (&self.members, &self.domain) {
            (Some(members), _) => vec![format!("{name} in {{{}}}", members.join(", "))],
            (_, Domain::Word(letters)) => {
                vec![format!("{name} in {}", alphabet_spelling(letters)), bounds]
            }
            (_, Domain::Decimal { digits, is_padded }) => {
                vec![
                    format!("decimals({name}) {} {digits}", if *is_padded { "=" } else { "≤" }),
                    bounds,
                ]
            }
            _ => vec![bounds],
        }
    }
}

/// A number as a description may write it.
pub(super) fn number(domain: &Domain, value: i128) -> String {
    match domain.unit() {
        1 => integer_spelling(value),
        unit => Domain::Decimal { digits: unit.ilog10(), is_padded: true }.spelling(value),
    }
}
