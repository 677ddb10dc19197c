//! What the story and the output section add: guarantees that stand only there, and the settings.

use super::alphabet::Alphabet;
use super::comparisons::Rule;
use super::draft::Draft;
use super::graph::{GraphFacts, vertex_count};
use super::layout::FieldId;
use super::page::Page;
use super::pattern::{formulas, pattern, words_only};
use super::sentence::is_restricting;
use super::terms::translate_list;
use super::text::number;

/// A sentence that introduces the input.
const GIVEN: &str = r"^(?:you (?:are|'re|'ve|have) (?:given|got)|you have|given|we have|there (?:is|are)|consider)\b|\b(?:has|have|received|found|got) an? ";

impl Draft<'_> {
    /// Reads each guarantee of the story, and what it says that the input is.
    pub(super) fn read_story(&mut self) {
        let page = self.page;
        let promise = pattern!(r"\bguarante|\btests are such|\b(?:may|can) assume\b");
        for sentence in
            page.legend.iter().chain(page.output.iter().filter(|it| promise.is_match(it)))
        {
            // What follows from the constraints adds nothing to them.
            if pattern!(r"constraints (?:of this problem )?guarantee|(?:under|within|with|for) (?:the|these) (?:\w+ )*constraints|whether it is guaranteed").is_match(sentence) {
                continue;
            }
            let is_guarantee =
                pattern!(r"\bguarante\w*,? that|tests are such|guaranteed to be (distinct|connected|a\b|unique)")
                    .is_match(sentence)
                    || (pattern!(r"\b(?:may|can) assume\b").is_match(sentence)
                        && !self.has_format_block
                        && is_restricting(&words_only(sentence)))
                || (pattern!(r"^(?:you are given|given) an? (?:palindrom|regular bracket|(?:strictly )?convex)|^there (?:is|are) an (?:even|odd) number").is_match(sentence) && !self.has_format_block && !self.says_any(&["balanced", "convex", "even", "odd"]));
            let is_about_answer = pattern!(r"\b(?:answer|result|value|score)\b.*\b(?:fits?|is unique|integer|rational|fraction|represent\w*|express\w*|finite)").is_match(sentence);
            // In a task's goal, a condition comes first: "so that no two…"
            let forbids = pattern!(r"(?:^|, |and |that )no (?:two|three) |\bnever (?:intersect|touch|cross)|\b(?:do|does) ?n[o']t (?:intersect|touch)").is_match(sentence)
                && !pattern!(r"\b(?:such|so|way|if|when|want\w*|must|should|need\w*|called|call|iff|find|make\w*|ensure)\b").is_match(sentence);
            if (is_guarantee && !is_about_answer) || (forbids && !self.has_format_block) {
                self.read_or_ask(sentence, &[]);
            }
            let described = pattern!(r"\b(?:(?:simple|connected|undirected|directed|weighted|unweighted|acyclic|bipartite|and),? )+graph\b(?:.*)").find(sentence);
            if let Some(described) = described.filter(|_| pattern!(GIVEN).is_match(sentence)) {
                self.hinted_graph
                    .push((GraphFacts::take(&mut described.as_str().to_owned()), sentence.clone()));
            }
        }
        self.find_alphabets();
        self.find_lengths();
    }

    fn says_any(&self, words: &[&str]) -> bool {
        self.rule_list().iter().any(|rule| words.iter().any(|word| rule.text.starts_with(word)))
    }

    /// A string's length may stand only in the story.
    fn find_lengths(&mut self) {
        for sentence in &self.page.legend {
            let Some(found) = pattern!("string <F> of length <F>").captures(sentence) else {
                continue;
            };
            let rules = super::comparisons::rules(
                &self.layout,
                &format!("|{}| = {}", &found[1], &found[2]),
            )
            .unwrap_or_default();
            let is_bare = |id: &FieldId| {
                self.words.contains(&(*id, false))
                    && !self
                        .rule_list()
                        .iter()
                        .any(|it| it.fields.contains(id) && it.text.contains('|'))
            };
            if let Some(rule) = rules.into_iter().find(|it| it.fields.iter().any(is_bare)) {
                self.add(rule, sentence);
            }
        }
    }

    /// Codeforces often names a string's letters only in the story.
    fn find_alphabets(&mut self) {
        let is_bare = |&id: &FieldId| {
            !self.words.iter().any(|it| it.0 == id)
                && (self.layout.fields[id].is_joined || self.strings.contains(&id))
        };
        let bare: Vec<FieldId> = (0..self.layout.fields.len()).filter(is_bare).collect();
        let named = pattern!(
            r"\bbinary (?:string|matrix|grid)|\b(?:strings?|words?)\b.*\b(?:consist\w*|contain\w*|composed|of) .*(?:letters|characters|digits|‹).*"
        );
        let found =
            self.page.legend.iter().find_map(|it| {
                Some((Alphabet::take(&mut named.find(it)?.as_str().to_owned())?, it))
            });
        let Some((letters, sentence)) =
            found.filter(|it| !it.0.is_words()).and_then(|it| Some((it.0.written()?, it.1)))
        else {
            return;
        };
        for id in bare {
            self.add(
                Rule {
                    text: format!("{} in {letters}", self.layout.fields[id].name),
                    fields: vec![id],
                },
                sentence,
            );
            self.words.push((id, false));
        }
    }

    /// Rules that the story's words suggest, each with its sentence and whether the samples are proof
    /// enough. Few samples are a permutation or a tree by chance, but many are distinct or sorted.
    pub(super) fn suspicions(&self) -> Vec<(Rule, String, bool)> {
        let (layout, rules) = (&self.layout, self.rule_list());
        let has = |id: FieldId, words: &[&str]| {
            rules.iter().any(|it| {
                it.fields.contains(&id) && words.iter().any(|word| it.text.contains(word))
            })
        };
        let input = self.page.input.iter().flat_map(|it| super::text::sentences(&it.text));
        let sentences: Vec<String> = self.page.legend.iter().cloned().chain(input).collect();
        let saying = |words: &regex_lite::Regex| {
            sentences.iter().find(|it| words.is_match(&words_only(it))).cloned()
        };
        let mut found = Vec::new();
        for (id, field) in layout.fields.iter().enumerate().filter(|it| it.1.runs().len() == 1) {
            let rule =
                |word: &str| Rule { text: format!("{word} {}", field.name), fields: vec![id] };
            if has(id, &["permutation", "distinct", "creasing", "…", " in ["]) {
                continue;
            }
            let is_called_so = self.page.legend.iter().any(|it| {
                pattern!(GIVEN).is_match(it) && it.contains(&format!("permutation ⟦{}", field.name))
            });
            if is_called_so || vertex_count(layout, &rules, id) == Some(field.runs()[0].count()) {
                found.extend(
                    saying(pattern!("permutation")).map(|it| (rule("permutation"), it, true)),
                );
            }
            let names_it = |sentence: &&String| {
                formulas(sentence)
                    .filter_map(|it| translate_list(layout, it))
                    .flatten()
                    .any(|it| it.field == Some(id))
            };
            let introductions = self.page.legend.iter().filter(|it| {
                !self.has_format_block
                    && (pattern!(GIVEN).is_match(it) || pattern!("^all ").is_match(it))
            });
            for sentence in introductions.filter(|it| names_it(it) || formulas(it).count() <= 1) {
                let words = [
                    (
                        pattern!(r"\b(distinct|(pairwise|are( all)?) different|unique)\b"),
                        "distinct",
                    ),
                    (pattern!(r"\b(sorted|increasing|non-decreasing)\b"), "non-decreasing"),
                ];
                found.extend(
                    words
                        .iter()
                        .filter(|it| it.0.is_match(sentence))
                        .map(|it| (rule(it.1), sentence.clone(), false)),
                );
            }
        }
        if !rules.iter().any(|it| it.text.contains("tree on")) {
            let tree =
                GraphFacts { is_tree: true, ..GraphFacts::default() }.rule(layout, &rules, false);
            found.extend(
                tree.map(|it| (it, saying(pattern!("tree|any other")).unwrap_or_default(), true)),
            );
        }
        if !self.has_format_block && !rules.iter().any(|it| it.text.contains("tree on")) {
            let hints = [
                (
                    GraphFacts { is_acyclic: true, ..GraphFacts::default() },
                    "acyclic",
                    pattern!(r"\bforests?\b|\bacyclic|(no|without) cycles"),
                ),
                (
                    GraphFacts { is_connected: true, ..GraphFacts::default() },
                    "connected",
                    pattern!(
                        r"\bis connected|\bconnected \w* ?graph|\b(any|every|each) other\b|between (any|every|each) (two|pair)"
                    ),
                ),
                (
                    GraphFacts { has_no_repeats: true, ..GraphFacts::default() },
                    "simple",
                    pattern!(r"at most one|no more than one|no (self.?)?loops|multiple edges"),
                ),
            ];
            for (facts, word, words) in
                hints.into_iter().filter(|hint| !rules.iter().any(|it| it.text.contains(hint.1)))
            {
                let said = self.page.legend.iter().find(|it| words.is_match(it));
                let rule = facts
                    .rule(layout, &rules, self.is_directed())
                    .filter(|it| it.text.contains(word));
                found.extend(rule.zip(said).map(|(rule, said)| (rule, said.clone(), false)));
            }
        }
        found
    }

    pub(super) fn is_directed(&self) -> bool {
        let mut all = self
            .page
            .legend
            .iter()
            .chain(&self.page.constraints)
            .chain(self.page.input.iter().map(|it| &it.text));
        let says = |sentence: &String| {
            pattern!(r"\b(undirected|bidirectional\w*|two-way)|\b(directed|one-way|unidirectional)")
                .captures(sentence)
                .map(|it| it.get(2).is_some())
        };
        all.find_map(says).unwrap_or(false)
    }
}

/// The lines of the draft that are settings, or comments on them.
pub(super) fn settings(page: &Page) -> Vec<String> {
    let story =
        super::text::unmarked(&page.legend.iter().take(200).cloned().collect::<Vec<_>>().join(" "));
    let (output, mut lines) = (page.output.join(" "), Vec::new());
    let tolerance = pattern!(r"\b(?:error|precision|accuracy|differ\w*)\b.*?10\^?\{? ?- ?(\d+)|10\^?\{? ?- ?(\d+).*?\b(?:error|precision)").captures(&output);
    let tolerance = tolerance
        .and_then(|it| Some(format!("within 1e-{}", number(it.get(1).or(it.get(2))?.as_str()))));
    let any_case = pattern!(r"\b(?:any|either|arbitrary) (?:letter )?(?:case|register|capitalization)|case[ -]insensitive|(?:upper|lower)[ -]?(?:case)? or (?:upper|lower)").is_match(&output);
    let comparison =
        Vec::from_iter(any_case.then(|| "any case".to_owned()).into_iter().chain(tolerance));
    lines.extend((!comparison.is_empty()).then(|| format!("output: {}", comparison.join(", "))));
    if let [input, output] = &page.streams[..] {
        lines.extend(
            (input.contains('.') && output.contains('.'))
                .then(|| format!("files: {input} {output}")),
        );
    }
    lines.extend(
        pattern!(r"time limit(?: per test)?:? ?(\d{1,2}(?:\.\d{1,3})?) ?s")
            .captures(&story)
            .map(|it| format!("timeout: {}", &it[1])),
    );
    lines.extend(
        pattern!(r"memory limit(?: per test)?:? ?([1-9]\d{0,3}) ?(?:mi?b|megabytes)")
            .captures(&story)
            .map(|it| format!("memory: {}", &it[1])),
    );
    lines
}

/// Whether several outputs may be right.
pub(super) fn needs_checker(page: &Page) -> bool {
    let several = pattern!(
        r"\b(?:multiple|several|many|more than one) (?:\w+ ){0,3}?(?:answers?|solutions?|ways|such)|(?:print|output) any\b|any of them|in any order"
    );
    page.output.iter().any(|it| {
        several.is_match(it)
            && !pattern!("any case|modulo|number of|smallest|minimum|lexicograph").is_match(it)
    })
}
