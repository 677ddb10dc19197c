//! The input's layout as a statement names it, and the same in the notation.

use super::formula::{Symbol, Token, is_index, tokens};
use super::pattern::pattern;
use crate::notation::is_reserved;

pub(super) type FieldId = usize;

/// As in the notation, which would refuse more.
const MAX_FIELDS: usize = 200;

/// The positions that a subscript goes through. `last` is in the notation.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Run {
    pub(super) first: i64,
    pub(super) last: String,
}

#[derive(Clone)]
pub(super) struct Field {
    /// As the statement first wrote it.
    symbol: Symbol,
    /// The places of the subscripts that are a part of its name, as in `x_1`.
    fixed: Vec<usize>,
    pub(super) name: String,
    /// The repetitions around its line, outermost first, but for the tests.
    pub(super) rows: Vec<Run>,
    /// Its repetition within the line.
    pub(super) columns: Option<Run>,
    /// Its columns are the letters of one word.
    pub(super) is_joined: bool,
}

#[derive(Clone)]
pub(super) enum Entry {
    Field(FieldId),
    Literal(String),
}

#[derive(Clone)]
pub(super) enum Item {
    /// Each of its kinds.
    Line(Vec<Vec<Entry>>),
    Repeat(Run, Vec<Item>),
    /// All that follows is one test.
    Tests(FieldId),
}

#[derive(Clone, Default)]
pub(super) struct Layout {
    pub(super) items: Vec<Item>,
    pub(super) fields: Vec<Field>,
}

/// A line of the notation, and the fields that it declares.
pub(super) struct LayoutLine {
    pub(super) text: String,
    pub(super) fields: Vec<FieldId>,
}

impl Run {
    pub(super) fn up_to(last: String) -> Self {
        Self { first: 1, last }
    }

    pub(super) fn count(&self) -> String {
        match (self.last.parse::<i32>(), self.last.strip_suffix("-1"), 1 - self.first) {
            (Ok(last), _, more) => (i64::from(last) + more).to_string(),
            (_, _, 0) => self.last.clone(),
            (_, Some(count), 1) => count.to_owned(),
            (_, _, more) => format!("{}{more:+}", self.last),
        }
    }
}

impl Field {
    /// The repetitions that its subscripts count through. A word's letters are none.
    pub(super) fn runs(&self) -> Vec<&Run> {
        self.rows.iter().chain(self.columns.iter().filter(|_| !self.is_joined)).collect()
    }

    /// How a rule names every element.
    pub(super) fn each(&self) -> String {
        format!("{}{}", self.name, ["", "_i", "_{i,j}"].get(self.runs().len()).unwrap_or(&""))
    }

    /// A mention's subscripts that are no part of the name, if it can mean this field.
    fn subscripts_of(&self, mention: &Symbol) -> Option<Vec<String>> {
        let own = &self.symbol.subscripts;
        let is_table = own.len() == 2 || self.rows.len() + usize::from(self.columns.is_some()) == 2;
        let mention = if is_table { mention.clone().with_pair_split() } else { mention.clone() };
        if self.fixed.is_empty() {
            return Some(mention.subscripts);
        }
        let fits =
            |&at: &usize| mention.subscripts[at] == own[at] || is_index(&mention.subscripts[at]);
        if mention.subscripts.iter().all(|it| is_index(it)) && mention.subscripts.len() != own.len()
        {
            return Some(Vec::new());
        }
        let others = mention.subscripts.iter().enumerate().filter(|it| !self.fixed.contains(&it.0));
        (mention.subscripts.len() == own.len() && self.fixed.iter().all(fits))
            .then(|| others.map(|it| it.1.clone()).collect())
    }
}

impl Layout {
    /// Declares a field. `running` are the places of the subscripts that count its rows and columns.
    pub(super) fn declare(
        &mut self,
        symbol: &Symbol,
        running: &[usize],
        rows: &[Run],
        columns: Option<Run>,
    ) -> Option<FieldId> {
        let fixed: Vec<usize> =
            (0..symbol.subscripts.len()).filter(|it| !running.contains(it)).collect();
        let parts =
            [&symbol.base].into_iter().chain(fixed.iter().map(|&at| &symbol.subscripts[at]));
        let mut name = parts.map(String::as_str).collect::<Vec<_>>().join("_").replace('\'', "p");
        if !pattern!(r"^[a-z]\w*$").is_match(&name) || self.fields.len() == MAX_FIELDS {
            return None;
        }
        while is_reserved(&name) || name == "i" || self.fields.iter().any(|it| it.name == name) {
            name.push('2');
        }
        self.fields.push(Field {
            symbol: symbol.clone(),
            fixed,
            name,
            rows: rows.to_vec(),
            columns,
            is_joined: false,
        });
        Some(self.fields.len() - 1)
    }

    /// Whether a text is a letter that names no field, and so may stand for any position.
    pub(super) fn is_free_letter(&self, text: &str) -> bool {
        text.len() == 1
            && text.starts_with(|c: char| c.is_ascii_lowercase())
            && self
                .fields
                .iter()
                .all(|it| it.symbol.base != text || !it.symbol.subscripts.is_empty())
    }

    /// A field that was declared with this very symbol.
    pub(super) fn declared(&self, symbol: &Symbol) -> Option<FieldId> {
        self.fields.iter().rposition(|it| it.symbol == *symbol)
    }

    /// The fields that a symbol means, each with the subscripts that are left. `x_i` may mean x_1 and x_2.
    pub(super) fn meant_by(&self, mention: &Symbol) -> Vec<(FieldId, Vec<String>)> {
        let is_known = self.fields.iter().any(|it| it.symbol.base == mention.base);
        let is_named = |base: &str| {
            base == mention.base
                || (!is_known
                    && base.eq_ignore_ascii_case(&mention.base)
                    && !is_index(&mention.base))
        };
        let named = self.fields.iter().enumerate().filter(|it| is_named(&it.1.symbol.base));
        let mut found: Vec<_> =
            named.filter_map(|(id, field)| Some((id, field.subscripts_of(mention)?))).collect();
        // `a` and `a_i` may be two fields. Of two that are alike, the later is the one spoken of.
        let repeats = |id: FieldId| {
            !self.fields[id].symbol.subscripts.is_empty() || !self.fields[id].runs().is_empty()
        };
        if found.iter().any(|it| repeats(it.0) != mention.subscripts.is_empty()) {
            found.retain(|it| repeats(it.0) != mention.subscripts.is_empty());
        }
        let is_exact =
            |id: FieldId| !self.fields[id].fixed.is_empty() && self.fields[id].symbol == *mention;
        if found.iter().any(|it| is_exact(it.0)) {
            found.retain(|it| is_exact(it.0));
        }
        let name = |id: FieldId| {
            Vec::from_iter(
                self.fields[id].fixed.iter().map(|&at| &self.fields[id].symbol.subscripts[at]),
            )
        };
        let all = found.clone();
        found.retain(|it| !all.iter().any(|later| later.0 > it.0 && name(later.0) == name(it.0)));
        found
    }

    /// A count in the notation. It has the value that its fields have in the current row.
    pub(super) fn count(&self, formula: &str) -> Option<String> {
        let has_no_dots = !tokens(formula).contains(&Token::Sign('…'));
        let formula = pattern!(r"^\(([^()]*)\)$").replace(formula.trim(), "$1");
        let terms = super::terms::translate(self, &formula, true).filter(|_| has_no_dots)?;
        let [term] = &terms[..] else { return None };
        Some(term.text.clone())
    }

    /// Removes the last lines if they are repeated, and gives their count. No symbol means their fields any more.
    pub(super) fn take_back_repeat(&mut self) -> Option<Run> {
        let last = self.items.pop_if(|it| matches!(it, Item::Repeat(..)))?;
        for id in
            self.lines_of(std::slice::from_ref(&last), "").into_iter().flat_map(|it| it.fields)
        {
            (self.fields[id].symbol.base, self.fields[id].name) = Default::default();
        }
        if let Item::Repeat(run, _) = last { Some(run) } else { None }
    }

    pub(super) fn tests(&self) -> Option<FieldId> {
        self.items
            .iter()
            .find_map(|it| if let Item::Tests(count) = it { Some(*count) } else { None })
    }

    /// Makes the input so far the count of the tests, if it is one number.
    pub(super) fn start_tests(&mut self) -> bool {
        let is_count =
            self.fields.len() == 1 && self.fields[0].runs().is_empty() && self.items.len() == 1;
        if is_count {
            self.items = vec![Item::Tests(0)];
        }
        is_count
    }

    /// The fields of each line that is repeated, has one kind, and has no array.
    pub(super) fn records(&self) -> Vec<(&Run, Vec<FieldId>)> {
        let single = |entry: &Entry| match entry {
            Entry::Field(id) if self.fields[*id].columns.is_none() => Some(*id),
            _ => None,
        };
        let fields = |body: &[Item]| match body {
            [Item::Line(kinds)] if kinds.len() == 1 => kinds[0].iter().map(single).collect(),
            _ => None,
        };
        self.items
            .iter()
            .filter_map(|it| {
                if let Item::Repeat(run, body) = it { Some((run, fields(body)?)) } else { None }
            })
            .collect()
    }

    pub(super) fn has_kinds(&self) -> bool {
        let has_kinds = |item: &Item| matches!(item, Item::Line(kinds) if kinds.len() > 1);
        self.items
            .iter()
            .any(|it| matches!(it, Item::Repeat(_, body) if body.iter().any(has_kinds)))
    }

    pub(super) fn lines(&self) -> Vec<LayoutLine> {
        self.lines_of(&self.items, "")
    }

    fn lines_of(&self, items: &[Item], indent: &str) -> Vec<LayoutLine> {
        let line =
            |text: String, fields| vec![LayoutLine { text: format!("{indent}{text}"), fields }];
        let lines = |item: &Item| match item {
            Item::Tests(count) => line(format!("{} tests", self.fields[*count].name), vec![*count]),
            Item::Line(kinds) => {
                let kind = |entries: &Vec<Entry>| {
                    Vec::from_iter(entries.iter().map(|it| self.entry(it))).join(" ")
                };
                let fields = kinds
                    .iter()
                    .flatten()
                    .filter_map(|it| if let Entry::Field(id) = it { Some(*id) } else { None });
                line(Vec::from_iter(kinds.iter().map(kind)).join(" or "), fields.collect())
            }
            Item::Repeat(run, body) if matches!(body[..], [Item::Line(_)]) => {
                let only = self.lines_of(body, "").remove(0);
                line(format!("{} lines: {}", run.count(), only.text), only.fields)
            }
            Item::Repeat(run, body) => {
                let header = line(format!("{} times:", run.count()), Vec::new());
                header.into_iter().chain(self.lines_of(body, &format!("{indent}    "))).collect()
            }
        };
        items.iter().flat_map(lines).collect()
    }

    fn entry(&self, entry: &Entry) -> String {
        let field = match entry {
            Entry::Field(id) => &self.fields[*id],
            Entry::Literal(text) if text.bytes().all(|it| it.is_ascii_digit()) => {
                return text.clone();
            }
            Entry::Literal(text) => return format!("'{text}'"),
        };
        let name = &field.name;
        match field.columns.as_ref().filter(|_| !field.is_joined) {
            None => name.clone(),
            Some(Run { first: first @ (0 | 2), last }) if last.len() == 1 => {
                format!("{name}_{first} … {name}_{last}")
            }
            Some(Run { first: first @ (0 | 2), last }) => {
                format!("{name}_{first} … {name}_{{{last}}}")
            }
            Some(run) => format!("{name}[{}]", run.count()),
        }
    }
}
