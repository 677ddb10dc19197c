//! An expression of a statement, in the notation's names and signs.

use std::collections::BTreeSet;

use super::formula::{Symbol, Token, is_index, split_outside, tokens};
use super::layout::{FieldId, Layout};
use super::pattern::pattern;

/// A subscript's own subscripts go no deeper in any statement.
const MAX_DEPTH: usize = 3;
const MAX_TOKENS: usize = 200;

#[derive(Clone, Default)]
pub(super) struct Term {
    pub(super) text: String,
    pub(super) fields: Vec<FieldId>,
    /// The letters that its subscripts run over.
    pub(super) indices: BTreeSet<String>,
    /// It is only a field's name.
    pub(super) field: Option<FieldId>,
}

impl Term {
    pub(super) fn of_field(layout: &Layout, id: FieldId) -> Self {
        Self {
            text: layout.fields[id].each(),
            fields: vec![id],
            indices: BTreeSet::new(),
            field: Some(id),
        }
    }

    fn sign(text: &str) -> Self {
        Self { text: text.to_owned(), ..Self::default() }
    }
}

/// One term, or one for each field where a name such as `x_i` means several. In a count, a
/// subscript says nothing.
pub(super) fn translate(layout: &Layout, formula: &str, is_count: bool) -> Option<Vec<Term>> {
    Translator { layout, is_count, depth: 0 }.terms(formula)
}

/// The terms of a list, in which `a_1, a_2, …, a_n` is one.
pub(super) fn translate_list(layout: &Layout, list: &str) -> Option<Vec<Term>> {
    if list.contains('…') && !list.contains(", ") && list.contains('+') {
        return translate(layout, list, false);
    }
    let mut items = split_outside(list, &[',']);
    items.retain(|it| !it.is_empty());
    let items: Vec<&str> = items
        .into_iter()
        .flat_map(
            |it| if it.starts_with('(') { vec![it] } else { it.split_inclusive('…').collect() },
        )
        .collect();
    let mut terms = Vec::new();
    if items.iter().any(|it| it.contains('…')) {
        // Every name in it is then a whole array.
        let whole = |item: &str| {
            pattern!(r"_(\{[^}]*\}|\w)").replace_all(item.trim_end_matches('…'), "").into_owned()
        };
        for item in items.into_iter().map(whole).filter(|it| !it.trim().is_empty()) {
            terms.extend(
                translate(layout, &item, false)?
                    .into_iter()
                    .filter(|new| terms.iter().all(|it: &Term| it.text != new.text))
                    .collect::<Vec<_>>(),
            );
        }
        return Some(terms)
            .filter(|it| it.iter().all(|term| !term.fields.is_empty()) && !it.is_empty());
    }
    for item in items {
        terms.extend(translate(layout, item, false)?);
    }
    Some(terms).filter(|it| !it.is_empty())
}

#[derive(Clone, Copy)]
struct Translator<'a> {
    layout: &'a Layout,
    is_count: bool,
    depth: usize,
}

impl Translator<'_> {
    fn terms(self, formula: &str) -> Option<Vec<Term>> {
        let formula = with_sums_called(formula.trim())?;
        let formula = pattern!(r"⅟ *(?:\{([^{}]*)\}|(\w)) *(?:\{([^{}]*)\}|(\w))")
            .replace_all(&formula, "($1$2)/($3$4)");
        let formula = pattern!(r"\((\w+)\)(/)|(/)\((\w+)\)").replace_all(&formula, "$1$2$3$4");
        let formula = pattern!(r"/\((\w+)\)|\^\{(\d+)\}").replace_all(
            &formula,
            |it: &regex_lite::Captures<'_>| match it.get(1) {
                Some(divisor) => format!("/{}", divisor.as_str()),
                None => format!("^{}", &it[2]),
            },
        );
        let mut tokens = tokens(&formula);
        tokens.retain(|it| *it != Token::Sign(' '));
        if tokens.is_empty() || tokens.len() > MAX_TOKENS || self.depth > MAX_DEPTH {
            return None;
        }
        let (mut parts, mut follows_value, mut is_in_bars) =
            (Vec::<Vec<Term>>::new(), false, false);
        for token in &tokens {
            let is_call = matches!(token, Token::Symbol(it) if ["min", "max", "sum"].contains(&&*it.base) && self.layout.meant_by(it).is_empty());
            is_in_bars ^= *token == Token::Sign('|');
            let (starts_value, ends_value) = match token {
                Token::Sign('|') => (is_in_bars, !is_in_bars),
                Token::Sign(sign) => ("({⌊⌈".contains(*sign), ")}⌋⌉".contains(*sign)),
                _ => (true, !is_call),
            };
            if follows_value && starts_value {
                parts.push(vec![Term::sign("·")]);
            }
            follows_value = ends_value;
            match token {
                Token::Symbol(call) if is_call => parts.push(vec![Term::sign(&call.base)]),
                Token::Symbol(symbol) => parts.extend(self.product(symbol)?),
                Token::Number(number) => parts.push(vec![Term::sign(number)]),
                Token::Text(text) if !text.contains('\'') => {
                    parts.push(vec![Term::sign(&format!("'{text}'"))])
                }
                Token::Sign(sign @ ('{' | '}')) => {
                    parts.push(vec![Term::sign(if *sign == '{' { "(" } else { ")" })])
                }
                Token::Sign(sign) if "+-·/^(),|⌊⌋⌈⌉".contains(*sign) => {
                    parts.push(vec![Term::sign(&sign.to_string().replace(',', ", "))])
                }
                _ => return None,
            }
        }
        let count = parts.iter().map(Vec::len).max()?;
        let term = |at: usize| {
            let own: Vec<&Term> = parts
                .iter()
                .map(|it| it.get(if it.len() == 1 { 0 } else { at }))
                .collect::<Option<_>>()?;
            // `a_i + a_j` speaks of every pair.
            let is_paired = |a: &Term, b: &Term| {
                a.indices.is_subset(&b.indices) || b.indices.is_subset(&a.indices)
            };
            Some(()).filter(|()| own.iter().all(|a| own.iter().all(|b| is_paired(a, b))))?;
            Some(Term {
                text: own.iter().map(|it| it.text.as_str()).collect(),
                fields: own.iter().flat_map(|it| it.fields.clone()).collect(),
                indices: own.iter().flat_map(|it| it.indices.clone()).collect(),
                field: own[0].field.filter(|_| own.len() == 1),
            })
        };
        (0..count).map(term).collect()
    }

    /// A symbol, or the factors that its letters are: `NM`.
    fn product(self, symbol: &Symbol) -> Option<Vec<Vec<Term>>> {
        if let Some(terms) = self.mention(symbol) {
            return Some(vec![terms]);
        }
        let last = symbol.base.len().checked_sub(1).filter(|&it| it > 0)?;
        let factor = |(at, letter): (usize, char)| {
            let subscripts = if at == last { symbol.subscripts.clone() } else { Vec::new() };
            Some([
                vec![Term::sign("·")],
                self.mention(&Symbol { base: letter.into(), subscripts })?,
            ])
        };
        let factors: Vec<_> = symbol.base.char_indices().map(factor).collect::<Option<_>>()?;
        Some(factors.into_iter().flatten().skip(1).collect())
    }

    fn mention(self, symbol: &Symbol) -> Option<Vec<Term>> {
        let meant = self.layout.meant_by(symbol);
        if meant.is_empty() {
            let is_position = symbol.subscripts.is_empty()
                && (is_index(&symbol.base)
                    || (!self.is_count && self.layout.is_free_letter(&symbol.base)));
            return is_position
                .then(|| vec![Term { indices: [symbol.base.clone()].into(), ..Term::sign("i") }]);
        }
        meant.into_iter().map(|(id, subscripts)| self.element(id, &subscripts, symbol)).collect()
    }

    fn element(self, id: FieldId, subscripts: &[String], mention: &Symbol) -> Option<Term> {
        let (field, whole) = (&self.layout.fields[id], Term::of_field(self.layout, id));
        let is_running =
            |it: &&String| ["i", "j"].contains(&it.as_str()) || self.layout.is_free_letter(it);
        let indices: BTreeSet<String> = mention
            .subscripts
            .iter()
            .filter(is_running)
            .filter(|it| is_index(it) || !field.name.ends_with(&format!("_{it}")))
            .cloned()
            .collect();
        let runs_freely =
            subscripts.iter().filter(is_running).collect::<BTreeSet<_>>().len() == subscripts.len();
        if self.is_count {
            return Some(Term { text: field.name.clone(), ..whole });
        } else if runs_freely {
            return Some(Term { indices, ..whole });
        }
        // The notation counts lines from 1, whatever the statement does.
        if field.rows.iter().any(|it| it.first != 1) {
            return None;
        }
        let inner = Self { depth: self.depth + 1, ..self };
        let translated: Vec<Term> =
            subscripts.iter().map(|it| inner.terms(it)?.pop()).collect::<Option<_>>()?;
        let below = Vec::from_iter(translated.iter().map(|it| it.text.as_str())).join(",");
        let text = if below.len() == 1 {
            format!("{}_{below}", field.name)
        } else {
            format!("{}_{{{below}}}", field.name)
        };
        Some(Term {
            text,
            indices: translated.into_iter().flat_map(|it| it.indices).collect(),
            field: None,
            ..whole
        })
    }
}

/// `∑_{i=1}^n a_i` and `a_1 + … + a_n` as `sum(a)`.
fn with_sums_called(formula: &str) -> Option<String> {
    // A table's element under one sum gives a total for each row, which the notation cannot say.
    if formula.contains(['∑', '…']) && pattern!(r"[a-z]_\{[^{}]*,").is_match(formula) {
        return None;
    }
    let whole =
        |term: &str| format!("sum({})", pattern!(r"_(\{[^}]*\}|\w)").replace_all(term.trim(), ""));
    if let Some(sum) =
        pattern!(r"^∑(?:_(?:\{[^{}]*\}|\w))?(?:\^(?:\{[^{}]*\}|\w))? *(.+)$").captures(formula)
    {
        let term = sum[1].trim();
        return Some(whole(
            term.strip_prefix('{').and_then(|it| it.strip_suffix('}')).unwrap_or(term),
        ));
    }
    let addends = split_outside(formula, &['+']);
    if !addends.contains(&"…") {
        return Some(formula.to_owned());
    }
    let sums: BTreeSet<String> = addends.into_iter().filter(|it| *it != "…").map(whole).collect();
    sums.first().filter(|_| sums.len() == 1).cloned()
}
