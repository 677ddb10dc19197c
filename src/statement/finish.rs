//! The rules that follow from several sentences together, once all are read.

use regex_lite::Captures;

use super::alphabet::Alphabet;
use super::comparisons::Rule;
use super::draft::{Draft, Guess};
use super::graph::GraphFacts;
use super::pattern::pattern;

impl Draft<'_> {
    pub(super) fn use_explained_letters(&mut self) {
        for id in self.strings.clone() {
            let mut letters: String =
                self.letters.iter().filter(|it| it.0 == id).map(|it| it.1.as_str()).collect();
            let alphabet = Alphabet::take(&mut letters)
                .and_then(|it| it.written())
                .filter(|_| self.words.iter().all(|it| it.0 != id));
            if let Some(alphabet) = alphabet {
                self.add(
                    Rule {
                        text: format!("{} in {alphabet}", self.layout.fields[id].name),
                        fields: vec![id],
                    },
                    "",
                );
                self.words.push((id, false));
            }
        }
    }

    /// Gives each word its length, where the layout or its sentence implies one.
    pub(super) fn finish_words(&mut self, guess: Guess) {
        for id in 0..self.layout.fields.len() {
            let is_letter = self.words.iter().find(|it| it.0 == id).map(|it| it.1);
            let field = &mut self.layout.fields[id];
            let has_length =
                self.rules.iter().any(|it| it.0.fields.contains(&id) && it.0.text.contains('|'));
            let is_letter = is_letter.map(|it| it || (field.columns.is_some() && !has_length));
            if field.columns.is_some() && is_letter == Some(true) {
                field.is_joined = !guess.spaces_letters;
            }
            let (each, field) = (field.each(), field.clone());
            if let Some(run) = field.columns.as_ref().filter(|_| field.is_joined) {
                self.add(
                    Rule { text: format!("|{each}| = {}", run.count()), fields: vec![id] },
                    "",
                );
                // Its letters may have been given as numbers.
                for (rule, _) in self.rules.iter_mut().filter(|it| it.0.fields == [id]) {
                    let digits = pattern!(r"^\S+ in \{(\d)((?:, \d)+)\}$|^(\d) ≤ \S+ ≤ (\d)$|^\S+ = (\d) or \S+ = (\d)$").captures(&rule.text);
                    let letters = digits.map(|it| {
                        it.iter()
                            .skip(1)
                            .flatten()
                            .map(|it| it.as_str().replace(", ", ""))
                            .collect::<Vec<_>>()
                            .join(if it.get(3).is_some() { "-" } else { "" })
                    });
                    rule.text =
                        letters.map_or(rule.text.clone(), |it| format!("{} in [{it}]", field.name));
                }
            } else if is_letter == Some(true) && !has_length {
                self.add(Rule { text: format!("|{each}| = 1"), fields: vec![id] }, "");
            }
        }
    }

    pub(super) fn finish_graph(&mut self) {
        // `(u_i, v_i) ≠ (u_j, v_j)` says too little of an undirected graph, so the story's word counts too.
        for with_hints in [true, false] {
            let said = Vec::from_iter(
                self.graph.iter().chain(self.hinted_graph.iter().filter(|_| with_hints)).cloned(),
            );
            let mut facts = GraphFacts::default();
            said.iter().for_each(|it| facts.add(it.0));
            if facts == GraphFacts::default() {
                return;
            }
            if let Some(rule) = facts.rule(&self.layout, &self.rule_list(), self.is_directed()) {
                return self.add(rule, &said[0].1);
            }
        }
        // Parents that are each smaller than their child are a tree already.
        let has_parents =
            self.rules.iter().any(|it| pattern!(r"(< \(?i\b|≤ \(?i\b)").is_match(&it.0.text));
        for (facts, sentence) in self.graph.clone() {
            if !(facts.is_tree && has_parents) {
                self.ask(&sentence);
            }
        }
    }

    /// What goes without saying: a count is positive, and `1 ≤ |d| ≤ 9` of no string is about a number.
    pub(super) fn add_unspoken_bounds(&mut self) {
        let layout = self.layout.clone();
        for (id, field) in layout
            .fields
            .iter()
            .enumerate()
            .filter(|it| {
                !self.strings.contains(&it.0) && self.words.iter().all(|word| word.0 != it.0)
            })
            .collect::<Vec<_>>()
        {
            let (each, own) = (
                field.each(),
                Vec::from_iter(
                    self.rule_list().into_iter().filter(|it| it.fields.contains(&id)).cloned(),
                ),
            );
            let is_count = layout.tests() == Some(id)
                || layout
                    .fields
                    .iter()
                    .flat_map(|it| it.rows.iter().chain(&it.columns))
                    .any(|it| it.last == field.name);
            let is_bounded = |rule: &Rule| rule.text.split([' ', ',']).any(|it| it == each);
            if is_count
                && !own.iter().any(is_bounded)
                && (!own.is_empty() || layout.tests() == Some(id))
            {
                self.add(Rule { text: format!("1 ≤ {each}"), fields: vec![id] }, "");
            }
            let size = own
                .iter()
                .find_map(|it| pattern!(r"^\d+ ≤ \|[^|]+\| ≤ ([\d·^]+)$").captures(&it.text));
            if let Some(size) = size.filter(|_| !self.has_format_block) {
                self.add(
                    Rule { text: format!("-{0} ≤ {each} ≤ {0}", &size[1]), fields: vec![id] },
                    "",
                );
            }
        }
    }

    /// "A positive integer n (1 ≤ n ≤ 9)" says one thing twice.
    pub(super) fn drop_implied_rules(&mut self) {
        let all = self.rules.clone();
        self.rules.retain(|(rule, _)| {
            let others = || {
                all.iter().map(|it| &it.0).filter(|it| {
                    it.text != rule.text && rule.fields.iter().all(|id| it.fields.contains(id))
                })
            };
            let is_sign =
                pattern!(r"^[01] ≤ [\w{},]+$").is_match(&rule.text) && rule.fields.len() == 1;
            let has_lower_bound = |other: &Rule| {
                let chain = pattern!(r"^(\d)[\d·^]* [≤<] ([\w{}, ≤<]+)$").captures(&other.text);
                chain.is_some_and(|it| {
                    it[1] >= rule.text[..1]
                        && it[2].split(" ≤ ").next().is_some_and(|names| {
                            names.split(", ").any(|name| rule.text.ends_with(&format!(" {name}")))
                        })
                })
            };
            let is_distinct = rule.text.starts_with("distinct ");
            !others().any(|it| {
                (is_sign && has_lower_bound(it))
                    || (is_distinct && it.text.starts_with("permutation "))
            })
        });
    }

    /// A browser's copy makes 105 of 10^5, and so the notation refuses that number. In a page with markup
    /// it is meant. In pasted text it is taken for the power, which only `2·105` makes certain.
    pub(super) fn settle_exponents(&mut self) {
        let (is_pasted, mut guesses) = (self.page.is_pasted, Vec::new());
        let mut settled = |found: &Captures<'_>| {
            let (before, number) = (&found[1], &found[2]);
            let (base, exponent) = number.split_at(if number.starts_with('2') { 1 } else { 2 });
            if !is_pasted {
                return format!("{before}(50+{})", number.parse::<u16>().unwrap_or(50) - 50);
            }
            guesses.extend((before != "·").then(|| format!("{number} as {base}^{exponent}")));
            format!("{before}{base}^{exponent}")
        };
        for (rule, _) in &mut self.rules {
            rule.text = pattern!(r"(^|[^\w.^'\[])(10[3-9]|101[0-8]|23[01])\b")
                .replace_all(&rule.text, &mut settled)
                .into_owned();
        }
        guesses.sort();
        guesses.dedup();
        if !guesses.is_empty() {
            self.ask(&format!(
                "A browser's copy drops exponents. Is it right to read {}?",
                guesses.join(", ")
            ));
        }
    }
}
