//! The declared names, and the ways in which a rule may spell one.

use std::collections::{HashMap, HashSet};

use crate::input::quoted;
use crate::notation::fault::{Fault, fault};
use crate::notation::syntax::{Count, Entry, Form, Layout, Term};

const MAX_NAMES: usize = 200;

/// Each with its place in the order of the layout.
pub(super) struct Names(HashMap<String, usize>);

/// A declared name as a rule mentions it.
#[derive(Clone, Copy)]
pub(super) struct Mention<'a> {
    pub(super) name: &'a str,
    /// Empty where there is none.
    pub(super) subscript: &'a str,
}

impl Names {
    pub(super) fn of(layout: &[Layout]) -> Result<Self, Fault> {
        let mut names = Self(HashMap::new());
        names.collect(layout)?;
        Ok(names)
    }

    fn collect(&mut self, layout: &[Layout]) -> Result<(), Fault> {
        for item in layout {
            match item {
                Layout::Line(_, kinds) => {
                    let mut names = kinds.iter().flatten().flat_map(Entry::names);
                    names.try_for_each(|(name, at)| self.add(name, at))?;
                }
                Layout::Tests(Count::Written(count), body) => {
                    self.add(count.name().unwrap_or_default(), count.at)?;
                    self.collect(body)?;
                }
                Layout::Tests(count, body) | Layout::Repeat(count, body) => {
                    if let Count::Until { at, name: Some(name), .. } = count {
                        self.add(name, *at)?;
                    }
                    self.collect(body)?;
                }
            }
        }
        Ok(())
    }

    fn add(&mut self, name: &str, at: usize) -> Result<(), Fault> {
        if !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
            return fault(at, "a declared name has only Latin letters, digits and `_`");
        }
        let place = self.0.len();
        self.0.entry(name.to_owned()).or_insert(place);
        if self.0.len() > MAX_NAMES {
            return fault(at, format!("a description has at most {MAX_NAMES} names"));
        }
        Ok(())
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// Whether this is `i`, and `i` is no field.
    pub(super) fn is_position(&self, form: &Form) -> bool {
        matches!(form, Form::Name(name) if name == "i" && !self.has(name))
    }

    /// Whether `text`, below a field's name, stands for every position. `i` and `j` do so even if a
    /// later field has that name, as the index of a query often has.
    pub(super) fn is_index(&self, text: &str, field: &str) -> bool {
        match self.0.get(text) {
            Some(place) => matches!(text, "i" | "j") && Some(place) > self.0.get(field),
            None => text.len() == 1 && text.starts_with(|c: char| c.is_ascii_alphabetic()),
        }
    }

    /// The field that a term names, where it means certain elements or neighbours.
    pub(super) fn certain<'a>(&self, term: &'a Term) -> Option<Mention<'a>> {
        let mention = self.split(term.name()?).filter(|_| self.mention(term).is_err())?;
        let is_word =
            mention.subscript.len() > 1 && mention.subscript.chars().all(char::is_alphabetic);
        Some(mention).filter(|it| !is_word || self.has(it.subscript))
    }

    /// The declared name in `text`, with any subscript.
    pub(super) fn split<'a>(&self, text: &'a str) -> Option<Mention<'a>> {
        let braced = text.split_once("_{").map(|(name, rest)| (name, rest.trim_end_matches('}')));
        let glued = text.strip_suffix('i').map(|name| (name, "i"));
        let (name, subscript) = [Some((text, "")), braced, text.rsplit_once('_'), glued]
            .into_iter()
            .flatten()
            .find(|(name, _)| self.has(name))?;
        Some(Mention { name, subscript })
    }

    /// The field that a term names, where it means every element.
    pub(super) fn mention<'a>(&self, term: &'a Term) -> Result<Mention<'a>, Fault> {
        let Some(text) = term.name() else { return fault(term.at, "expected a field's name") };
        let Some(mention) = self.split(text) else { return self.unknown(text, term.at) };
        let letters = mention.letters();
        let is_any = |letter: &char| self.is_index(&letter.to_string(), mention.name);
        let is_each = letters.len() <= 3
            && letters.iter().all(is_any)
            && letters.iter().collect::<HashSet<_>>().len() == letters.len();
        let is_word = mention.subscript.len() > 1 && text.ends_with(char::is_alphabetic);
        match (is_each, is_word && !mention.subscript.chars().all(|c| "ijk".contains(c))) {
            (_, true) => self.unknown(text, term.at),
            (true, _) => Ok(mention),
            (false, _) => certain_elements(term.at),
        }
    }

    fn unknown<T>(&self, text: &str, at: usize) -> Result<T, Fault> {
        let mut known: Vec<&str> = self.0.keys().map(String::as_str).collect();
        known.sort_unstable();
        let base = text.split('_').next().unwrap_or(text);
        let hint = match known.iter().find(|name| name.eq_ignore_ascii_case(text)) {
            None if self.has(&format!("{base}_i")) => {
                format!("in the layout, write `{base}` for `{base}_i`")
            }
            None if self.has(&format!("{base}_1")) => {
                format!("for fields that share rules, the layout has an array such as `{base}[3]`")
            }
            Some(name) => format!("letter case counts, and the layout has `{name}`"),
            None if known.is_empty() => "no layout line declares a name".to_owned(),
            None => format!("the layout declares {}", crate::input::cut(&known.join(", "), 100)),
        };
        fault(at, format!("unknown name {}; {hint}", quoted(text)))
    }
}

impl Mention<'_> {
    pub(super) fn letters(&self) -> Vec<char> {
        self.subscript.chars().filter(|&c| c != ',' && !c.is_whitespace()).collect()
    }
}

pub(super) fn certain_elements<T>(at: usize) -> Result<T, Fault> {
    let hint = "a comparison speaks of every element, of one, of the first and another, or of two neighbours; for more, use a `transform`";
    fault(at, format!("this rule on certain elements cannot be said; {hint}"))
}
