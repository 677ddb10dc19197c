//! What a statement says of its graph, which may be spread over several sentences.

use super::comparisons::Rule;
use super::layout::{FieldId, Layout};
use super::pattern::{pattern, take};

const LOOPS: &str = r"(?:self[ -]?loops?|loops?|self[ -]edges)";
const REPEATS: &str =
    r"(?:(?:multi(?:ple)?|double|duplicated?|parallel|repeated)[ -]?(?:edges?|roads?|arcs))";
const CAN_TRAVEL: &str =
    r"(?:it is possible to|it's possible to|you can|one can|we can) (?:get|reach|travel|go|move)";
const NONE: &str =
    r"(?:\bno|\bneither|\bwithout|(?:\bnot|\b\w+n't) (?:contain|have|include)(?: any)?)";

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct GraphFacts {
    pub(super) is_tree: bool,
    pub(super) is_connected: bool,
    pub(super) has_no_loops: bool,
    pub(super) has_no_repeats: bool,
    pub(super) is_acyclic: bool,
    pub(super) is_bipartite: bool,
}

impl GraphFacts {
    /// Cuts all that describes a graph out of a sentence.
    pub(super) fn take(sentence: &mut String) -> Self {
        let mut facts = Self::default();
        let subject = pattern!(
            r"\b(?:the|these) (?:(?:given|resulting|described|road|social|graph|structure|network|system|scheme|of|the|city|country|cities|roads|input) )+(is|are|forms?) (a tree|connected)"
        );
        *sentence = subject.replace(sentence, "graph $1 $2").into_owned();
        let mut says = |words| take(sentence, words).is_some();
        let simple = pattern!(
            NONE,
            " (?:",
            LOOPS,
            ",? (?:and|or|nor|and no) ",
            REPEATS,
            "|",
            REPEATS,
            ",? (?:and|or|nor|and no) ",
            LOOPS,
            r")(?: between the same \w+)?"
        );
        let is_simple = says(simple) | says(pattern!(r"\bsimple\b"));
        facts.has_no_loops = is_simple
            | says(pattern!(NONE, " ", LOOPS))
            | says(pattern!(
                r"\bno \w+ (?:connects?|leads? from|goes from) (?:an?|the) \w+ (?:to|with) itself"
            ));
        facts.has_no_repeats = is_simple
            | says(pattern!(NONE, " ", REPEATS))
            | says(pattern!(
                r"(?:can be )?(?:at most|no more than) one \w+ (?:between|connecting|(?:directly )?connects) (?:each|any|every|a) (?:pair of|two) \w+"
            ))
            | says(pattern!(
                r"\bno (?:edge|road|pair of \w+) (?:appears|occurs|meets|is listed) (?:twice|more than once)"
            ))
            | says(pattern!(
                r"(?:each|any|every) (?:pair of|two) \w+ ha(?:s|ve) (?:at most|no more than) one \w+ (?:connecting|between) them"
            ))
            | says(pattern!(
                r"(?:each|any|every) (?:pair of|two) \w+ (?:is|are|can be) (?:directly )?connected (?:by|with) (?:at most|no more than) one \w+"
            ))
            | says(pattern!(
                r"between (?:each|any|every) (?:pair of|two) \w+,? there (?:is|exists) (?:at most|no more than) one \w+"
            ));
        facts.has_no_repeats |= says(pattern!(
            r"(?:for )?(?:each|any|every) pair of \w+,? there is (?:at most|no more than) one \w+ (?:connecting|between) them|each (?:pair|edge|road) is (?:listed|given|mentioned) at most once"
        ));
        facts.has_no_repeats |= says(pattern!(
            r"no two \w+ (?:connect the same (?:pair of|two) \w+|are connected (?:by|with) more than one \w+)"
        ));
        facts.is_tree = says(pattern!(
            r"\b(?:is|be|forms?|make|makes|represents?|describes?|defines?|constitutes?|given|of) (?:an? |the )?(?:valid |correct |undirected |weighted |rooted )*tree\b(?: (?:of|with|on) <f> (?:nodes|vertices))?"
        ));
        facts.is_connected = says(pattern!(
            r"\bconnected\b(?:[ ,]+(?:\w+ ){0,3}graph|\.?\)?$|,| and\b)"
        )) | says(pattern!(
            CAN_TRAVEL,
            r" (?:from (?:any|each|every) \w+ to (?:any|each|every) (?:other(?: \w+)?|\w+)|between (?:any|each|every) (?:two|pair of) \w+|(?:any|every) \w+ from (?:any|every) other(?: \w+)?)(?:,? (?:using|by|via|along|through|moving) [\w ]+)?"
        ));
        facts.is_connected |= says(pattern!(
            r"there (?:is|exists) a (?:path|way|route) between (?:any|each|every) (?:two|pair of) \w+|(?:any|each|every) \w+ (?:is reachable|can be reached) from (?:any|each|every) other(?: \w+)?(?: (?:using|by|via|along) [\w ]+)?"
        ));
        facts.is_acyclic =
            says(pattern!(r"\bacyclic\b|\bDAG\b|\bforest\b|", NONE, r" (?:directed )?cycles?\b"));
        facts.is_bipartite = says(pattern!(r"\bbipartite\b"));
        facts
    }

    pub(super) fn add(&mut self, other: Self) {
        self.is_tree |= other.is_tree;
        self.is_connected |= other.is_connected;
        self.has_no_loops |= other.has_no_loops;
        self.has_no_repeats |= other.has_no_repeats;
        self.is_acyclic |= other.is_acyclic;
        self.is_bipartite |= other.is_bipartite;
    }

    /// The rule on the line that has the edges, if a line can be told to have them. `rules` are the others.
    pub(super) fn rule(self, layout: &Layout, rules: &[&Rule], is_directed: bool) -> Option<Rule> {
        let mut records = layout.records().into_iter().filter(|it| it.1.len() >= 2);
        let is_trees = |count: &str| {
            count
                .strip_suffix("-1")
                .is_some_and(|it| layout.fields.iter().any(|field| field.name == it))
        };
        let (run, fields) = records.find(|(run, fields)| match self.is_tree {
            true => is_trees(&run.count()),
            false => {
                vertex_count(layout, rules, fields[0]).is_some()
                    && vertex_count(layout, rules, fields[0])
                        == vertex_count(layout, rules, fields[1])
            }
        })?;
        let ends = [0, 1].map(|at| layout.fields[fields[at]].each());
        let has_only_loops_barred = self == Self { has_no_loops: true, ..Self::default() };
        let text = if self.is_tree {
            format!("tree on {}", run.count().strip_suffix("-1")?)
        } else if has_only_loops_barred {
            ends.join(" ≠ ")
        } else {
            let words = [
                (self.has_no_repeats, "simple "),
                (self.is_connected, "connected "),
                (is_directed, "directed "),
                (self.is_acyclic, "acyclic "),
                (self.is_bipartite, "bipartite "),
            ];
            let adjectives: String = words.iter().filter(|it| it.0).map(|it| it.1).collect();
            let no_loops = if self.has_no_loops && !self.has_no_repeats {
                format!("; {}", ends.join(" ≠ "))
            } else {
                String::new()
            };
            format!("{adjectives}graph on {}{no_loops}", vertex_count(layout, rules, fields[0])?)
        };
        Some(Rule { text, fields })
    }
}

/// The single field that ends a chain which bounds this one.
pub(super) fn vertex_count(layout: &Layout, rules: &[&Rule], end: FieldId) -> Option<String> {
    let last_name = |rule: &&Rule| {
        let name = pattern!(r"[≤<] (\w+?)(?:-1)?$").captures(&rule.text)?[1].to_owned();
        layout.fields.iter().any(|it| it.name == name && it.runs().is_empty()).then_some(name)
    };
    rules.iter().filter(|it| it.fields.contains(&end)).find_map(last_name)
}
