//! The rules that one sentence states.
//!
//! Each phrase that is understood is cut out of the sentence. It counts as read only if nothing is
//! left that could restrict the input, so an unknown guarantee becomes a question and is never lost.

use super::comparisons::{self, Rule, chains, covers_all, is_about_indices};
use super::formula::{has_relation, is_index, split_outside};
use super::graph::GraphFacts;
use super::layout::{FieldId, Layout};
use super::pattern::{formulas, pattern, take, words_only};
use super::terms::{Term, translate, translate_list};
use super::totals::per_test;

/// Words that restrict nothing, once the phrases that they belong to are understood.
const FILLER: &str = "a an the is are be will it its it's that and of in on for all each every any both also here these those this them they their \
    such satisfying satisfies satisfy holds hold where which whose with has have having as given input inputs value values integer integers \
    number numbers string strings sequence array arrays element elements character characters letter letters symbol symbols word words \
    line lines guaranteed guarantee consist consists consisting contain contains containing composed made up only either or one following \
    inclusive non-empty nonempty graph graphs edges edge undirected directed there you we may assume additionally moreover further furthermore \
    note always constraint constraints additional from kinds kind two three four english latin vertices space-separated separated by spaces space single \
    among problem's string's word's line's grid s guarantied provided specified again inclusively inequality inequalities restriction to roads itself them";
/// In a clause that says what a value means, these show that it says more.
const RESTRICTING: &str = r"\b(guarantee\w*|distinct|different|unique|pairwise|sorted|increasing|decreasing|ascending|descending|permutations?|at (most|least)|exactly|exceed\w*|no|not|never|none|neither|cannot|\w+n't|without|divisible|multiple of|power of|prime|coprime|even|odd|convex|clockwise|regular|balanced|correct|valid|palindrom\w+|real|decimal|(less|more|greater|smaller|larger) than|equals?|either|if|must|always|only|non-?zero|perfect square|square-?free|except|excluding|other than)\b";
pub(super) const UPPER: &str = r"(?:at most|no(?:t)? (?:more|greater|larger|longer|bigger) than|(?:does|do|will) ?(?:not|n't) exceed|won't exceed|(?:not|never) exceed(?:ing|s)?|up to|(?:less|smaller) than or equal to|less or equal (?:to|than))";

/// How much of a sentence must be understood.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Care {
    /// All of it, since it is there to restrict the input.
    Constraint,
    /// It says what some fields mean, in words of the problem's own.
    Description,
}

#[derive(Default)]
pub(super) struct Reading {
    pub(super) rules: Vec<Rule>,
    pub(super) graph: GraphFacts,
    /// The fields that it gives letters to, each with whether it calls the field one letter.
    pub(super) words: Vec<(FieldId, bool)>,
}

pub(super) struct Reader<'a> {
    pub(super) layout: &'a Layout,
    pub(super) rest: String,
    /// What it speaks of where it names nothing.
    pub(super) topic: &'a [FieldId],
    pub(super) reading: Reading,
}

/// `None` unless the sentence is understood. `topic` is the fields that were declared last.
pub(super) fn read(
    layout: &Layout,
    sentence: &str,
    topic: &[FieldId],
    care: Care,
) -> Option<Reading> {
    let mut reader =
        Reader { layout, rest: sentence.to_owned(), topic, reading: Reading::default() };
    reader.drop_asides();
    reader.end_letters()?;
    reader.counts()?;
    reader.comparisons(care)?;
    reader.reading.graph = GraphFacts::take(&mut reader.rest);
    if reader.reading.graph != GraphFacts::default() {
        reader.take(pattern!("⟦[GT]⟧"));
    }
    reader.named_properties()?;
    reader.totals()?;
    reader.claims(care)?;
    let words = words_only(&reader.rest).to_lowercase();
    let is_filler = |word: &str| word.is_empty() || FILLER.split_whitespace().any(|it| it == word);
    let is_understood = match care {
        Care::Constraint => words
            .split(|c: char| !c.is_alphanumeric() && !"'-".contains(c))
            .map(|it| it.trim_matches(['\'', '-']))
            .all(is_filler),
        Care::Description => !is_restricting(&words),
    };
    is_understood.then_some(reader.reading)
}

pub(super) fn is_restricting(words: &str) -> bool {
    pattern!(RESTRICTING).is_match(words)
}

impl Reader<'_> {
    pub(super) fn take(&mut self, pattern: &regex_lite::Regex) -> Option<Vec<String>> {
        take(&mut self.rest, pattern)
    }

    pub(super) fn term(&self, formula: &str) -> Option<String> {
        Some(translate(self.layout, formula, false)?.pop()?.text)
    }

    /// What only allows more, or explains a notation.
    fn drop_asides(&mut self) {
        let asides = [
            pattern!(
                r"[(,]? ?(?:where |here,? )?⟦\|[^⟧]*\|⟧ (?:is|denotes|represents|means|stands for|—) (?:the )?length of (?:the |a )?(?:string )?(?:<f>)?\.?\)?"
            ),
            pattern!(r"(?:but |and )?(?:are |is |do |does )?not (?:necessarily|have to be) \w+"),
            pattern!(
                r"(?:but |and )?(?:it |there )?(?:may|can|might) (?:contain|have|be) (?:(?:self[ -]?)?loops|(?:multi\w*|parallel|duplicate)[ -]?(?:edges|roads)|,| |and|or)+"
            ),
            pattern!(
                r"(?:and |which )?(?:does|do|doesn't|don't|has|have|written|given|is given)? ?(?:not (?:contain|have)|contain|have|without|no) (?:any |extra |unnecessary )?leading zeroe?s"
            ),
            pattern!(r"\(⟦\d+⟧:⟦\d+⟧,[^()]*\)"),
            pattern!(r"\bfor all valid <f>|^pay attention to"),
            pattern!(r",? but it is not guaranteed .*"),
            pattern!(r"(?:without|excluding) (?:the )?(?:quotes|quotation marks)"),
        ];
        asides.into_iter().for_each(|aside| _ = self.take(aside));
        let of_kind = pattern!(
            r"\b(?:for|in) (?:each |a |all |the |every |any )?(?:(?:quer|operation|event)\w* (?:of|in) (?:the )?(?:types? |format |form )?(?:<f>|<c>|\w+ (?:type|kind|format))(?: and <f>)?",
            r"|type[ -](?:<f>|\d) (?:quer|operation|event)\w*)"
        );
        if self.layout.has_kinds() {
            self.take(of_kind);
        }
        self.take(pattern!(
            r"\b(?:for|in) (?:each|every|all) (?:query|queries|test ?case)(?:,|\.?$)"
        ));
    }

    fn comparisons(&mut self, care: Care) -> Option<()> {
        self.rest = pattern!("([=≠])⟧ ?(<c>)").replace_all(&self.rest, "$1$2⟧").into_owned();
        let (layout, has_neighbours) =
            (self.layout, pattern!(r"_\{[ijk] ?[+-]").is_match(&self.rest));
        let is_on_indices =
            |formula: &str| chains(formula).iter().all(|it| is_about_indices(layout, it));
        if let Some(found) = pattern!(r"\b(?:if|when|whenever) \(? ?<F>\)?(?:,? then)?")
            .captures(&self.rest)
            .filter(|it| is_on_indices(&it[1]))
        {
            self.rest = self.rest.replacen(&found[0], &format!("⟦{}⟧", &found[1]), 1);
        }
        let (mut spans, mut has_pairs) = (Vec::new(), false);
        for found in pattern!(r"<f>(?:,? or <f>)*")
            .find_iter(&self.rest)
            .filter(|it| has_relation(it.as_str()))
        {
            let mut alternatives = Vec::new();
            for formula in formulas(found.as_str()) {
                let (on_indices, others): (Vec<_>, Vec<_>) =
                    chains(formula).into_iter().partition(|it| is_about_indices(layout, it));
                Some(()).filter(|()| {
                    on_indices.iter().all(|it| covers_all(layout, it, has_neighbours))
                })?;
                has_pairs |= on_indices.iter().any(|it| pattern!("^[a-z] ?≠ ?[a-z]$").is_match(it));
                alternatives.push(
                    others
                        .iter()
                        .map(|it| comparisons::rules(layout, it))
                        .collect::<Option<Vec<_>>>()
                        .map(|it| it.concat()),
                );
            }
            let Some(mut alternatives) =
                alternatives.into_iter().collect::<Option<Vec<Vec<Rule>>>>()
            else {
                // A description may define a name of its own: "the point A = (x, y)".
                let is_definition = pattern!("^⟦([a-z]) ?=[^≤<≥>≠]*⟧$")
                    .captures(found.as_str())
                    .is_some_and(|it| translate(layout, &it[1], false).is_none());
                Some(()).filter(|()| is_definition && care == Care::Description)?;
                continue;
            };
            if alternatives.len() > 1 {
                let rules: Vec<Rule> = alternatives
                    .iter()
                    .map(|it| it.first().filter(|_| it.len() == 1).cloned())
                    .collect::<Option<_>>()?;
                // `x_i ≠ x_j or y_i ≠ y_j`
                let text = match rules
                    .iter()
                    .map(|it| it.text.strip_prefix("distinct "))
                    .collect::<Option<Vec<_>>>()
                {
                    Some(names) => format!("distinct ({})", names.join(", ")),
                    None => Vec::from_iter(rules.iter().map(|it| it.text.as_str())).join(" or "),
                };
                alternatives = vec![vec![Rule {
                    text,
                    fields: rules.into_iter().flat_map(|it| it.fields).collect(),
                }]];
            }
            self.reading.rules.extend(alternatives.concat());
            spans.push(found.range());
        }
        spans.into_iter().rev().for_each(|span| self.rest.replace_range(span, " "));
        // With `i ≠ j`, any other rule leaves out a table's diagonal.
        if has_pairs && self.reading.rules.iter().any(|it| it.text.contains("_{i,j}")) {
            return None;
        }
        let has_file_total =
            self.reading.rules.iter().any(|it| it.text.contains("sum(")) && self.take_file_scope();
        for rule in
            self.reading.rules.iter_mut().filter(|it| it.text.contains("sum(") && !has_file_total)
        {
            rule.text += per_test(layout, &rule.fields);
        }
        Some(())
    }

    /// Cuts out the formulas that are left, which must all be of fields, and stand in one list.
    pub(super) fn take_subjects(&mut self) -> Option<Vec<Term>> {
        let is_position = |formula: &str| {
            split_outside(formula.trim_matches(['(', ')']), &[','])
                .iter()
                .all(|it| is_index(it) && self.layout.count(it).as_deref() == Some("i"))
        };
        let named: Vec<&str> =
            formulas(&self.rest).filter(|it| !is_position(it) && *it != "…").collect();
        let list = if self.rest.contains('…') && named.len() > 1 {
            named.join(", …, ")
        } else {
            named.join(", ")
        };
        let is_one_clause = !pattern!(r"§[^§]*\b(is|are|consists?|contains?|has)\b[^§]*§")
            .is_match(&words_only(&self.rest))
            || named.len() < 2;
        let subjects =
            if named.is_empty() { Vec::new() } else { translate_list(self.layout, &list)? };
        self.rest = pattern!("<f>").replace_all(&self.rest, " ").into_owned();
        (subjects.iter().all(|it| !it.fields.is_empty())
            && (is_one_clause || pattern!(r"\bintegers?\b").is_match(&self.rest)))
        .then_some(subjects)
    }
}
