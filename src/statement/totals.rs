//! What a sentence says of a whole test or file: sums, and how often something occurs.

use super::comparisons::Rule;
use super::layout::{FieldId, Layout};
use super::pattern::{pattern, words_only};
use super::sentence::{Reader, UPPER};
use super::terms::{Term, translate};
use super::text::number;

const QUANTITY: &str = r"(exactly|at least|at most) (one|two|three|four|<f>)";

const ORDINALS: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];

fn relation(quantity: &str) -> &'static str {
    match &*quantity.to_lowercase() {
        "at least" => "≥",
        "at most" => "≤",
        _ => "=",
    }
}

/// What a bound on a total needs so that it holds within each test.
pub(super) fn per_test(layout: &Layout, fields: &[FieldId]) -> &'static str {
    let repeats = fields.iter().any(|&it| !layout.fields[it].runs().is_empty());
    if repeats && layout.tests().is_some() { " per test" } else { "" }
}

impl Reader<'_> {
    /// How often a letter, or a kind of query, occurs.
    pub(super) fn counts(&mut self) -> Option<()> {
        let of_kind = pattern!(
            r"there (?:is|are|will be|exists?) ",
            QUANTITY,
            r" (?:(?:query|operation|event) (?:of|in|with) (?:the )?(?:(?:type|format) [⟦‹](\d)[^⟧›]*[⟧›]|(\w+) (?:type|kind|format))|type[ -]⟦?(\d)⟧? (?:query|operation))"
        );
        if let Some(found) = self.take(of_kind) {
            let ordinal =
                ORDINALS.iter().position(|it| *it == found[4]).map(|it| (it + 1).to_string());
            let kind = ordinal.unwrap_or(format!("{}{}", found[3], found[5]));
            let last =
                self.layout.fields.len().checked_sub(1).filter(|_| self.layout.has_kinds())?;
            self.reading.rules.push(Rule {
                text: format!(
                    "count(kind = {kind}) {} {}",
                    relation(&found[1]),
                    self.term(&number(&found[2]))?
                ),
                fields: vec![last],
            });
        }
        self.counts_in_grid()?;
        let in_cells = pattern!(
            r"(?:there (?:is|are|exists?) )?",
            QUANTITY,
            r" (?:pairs? )?<f> (?:satisf\w+|such that|with) ⟦([^⟧=]*)=⟧ ?‹(.)›"
        );
        let in_word = pattern!(
            r"<F> (?:contains|has) ",
            QUANTITY,
            r" (?:occurrences? of |characters? |letters? )?‹(.)›(?:'?s\b)?"
        );
        self.rest = pattern!(
            "there is ",
            QUANTITY,
            r" (?:character |letter )?(<c>) in (?:the string )?(<f>)"
        )
        .replace(&self.rest, "$4 contains $1 $2 $3")
        .into_owned();
        let found = self.take(in_cells).map(|it| [3, 1, 2, 4].map(|at| it[at].clone()));
        if let Some([word, quantity, count, letter]) =
            found.or_else(|| self.take(in_word).map(|it| [1, 2, 3, 4].map(|at| it[at].clone())))
        {
            let field = &self.layout.fields[translate(self.layout, &word, false)?.pop()?.field?];
            // `count` is over a whole test, and "each S_i contains" is not.
            Some(()).filter(|()| field.rows.is_empty() || field.columns.is_some())?;
            let text = format!(
                "count({} = '{letter}') {} {}",
                field.name,
                relation(&quantity),
                self.term(&number(&count))?
            );
            self.reading.rules.push(Rule::new(text, &translate(self.layout, &word, false)?));
        }
        Some(())
    }

    /// "The sum of n over all test cases does not exceed 10^5."
    pub(super) fn totals(&mut self) -> Option<()> {
        let total = pattern!(r"\b(?:total (?:sum|value|number)|sums?|total)\b");
        let limit =
            pattern!("(?:", UPPER, r"|(less than)|\b(is|equals|equal to)(?: exactly)?) <F>");
        if !total.is_match(&words_only(&self.rest)) || !limit.is_match(&self.rest) {
            return Some(());
        }
        let found = self.take(limit)?;
        let relation = if !found[1].is_empty() {
            '<'
        } else if !found[2].is_empty() {
            '='
        } else {
            '≤'
        };
        let bound = self.term(&found[3])?;
        let (is_over_file, sums) = (self.take_file_scope(), total.find_iter(&self.rest).count());
        let is_each = sums > 1 || pattern!(r"\b(sums|each|both)\b").is_match(&self.rest);
        while self.take(total).is_some() {}
        let is_length = self.take(pattern!(r"\blengths?\b")).is_some();
        let mut subjects = self.take_subjects()?;
        if subjects.is_empty() && is_length {
            subjects = self.topic.iter().map(|&it| Term::of_field(self.layout, it)).collect();
        }
        // "The sum of n and m" may be one total or two.
        Some(()).filter(|()| subjects.len() == 1 || (is_each && !subjects.is_empty()))?;
        for subject in &subjects {
            let name = subject.field.map_or(&subject.text, |it| &self.layout.fields[it].name);
            let scope = if is_over_file || relation == '=' {
                ""
            } else {
                per_test(self.layout, &subject.fields)
            };
            let summed = if is_length { format!("|{name}|") } else { name.clone() };
            self.reading
                .rules
                .push(Rule::new(format!("sum({summed}) {relation} {bound}{scope}"), [subject]));
        }
        Some(())
    }

    /// "There is exactly one square marked `S` and one marked `G`", where the input has one grid.
    fn counts_in_grid(&mut self) -> Option<()> {
        let grids = Vec::from_iter(
            self.layout
                .fields
                .iter()
                .enumerate()
                .filter(|it| it.1.columns.is_some() && it.1.rows.len() == 1),
        );
        let [(id, grid)] = grids[..] else { return Some(()) };
        let counted = pattern!(
            r"\b(exactly|at least|at most|and) (one|two|three|<f>) (?:(?:square|cell|character|represented|marked|denoted|as|by|with) )*‹([^'])›"
        );
        let (mut quantity, starts_so) =
            (String::new(), pattern!("^there (is|are) (exactly|at )").is_match(&self.rest));
        while starts_so && let Some(found) = self.take(counted) {
            quantity = if found[1] == "and" { quantity } else { found[1].clone() };
            let text = format!(
                "count({} = '{}') {} {}",
                grid.name,
                found[3],
                relation(&quantity),
                self.term(&number(&found[2]))?
            );
            self.reading.rules.push(Rule { text, fields: vec![id] });
        }
        Some(())
    }

    /// Cuts out "over all test cases" and its like.
    pub(super) fn take_file_scope(&mut self) -> bool {
        let scope = pattern!(
            r"\b(?:over|overall|across|among|in|for|of|on|within|from) (?:all |the |of |a |one |each |every |single |given |<f> )*",
            r"(?:test[ -]?cases|tests|cases|queries|(?:input )?(?:data )?sets(?: of input(?: data)?)?|input(?: file| data)?|test file)\b"
        );
        let has_scope = self.take(scope).is_some();
        while has_scope
            && (self.take(scope).is_some()
                || self
                    .take(pattern!(r"\b(?:in|of|for) (?:a|one|each|the) (?:single )?test\b"))
                    .is_some())
        {}
        has_scope
    }
}
