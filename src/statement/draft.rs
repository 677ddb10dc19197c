//! A description from a page's sentences, checked by the notation and against the samples.

use std::ops::Range;

use super::comparisons::Rule;
use super::formula::has_bound;
use super::graph::GraphFacts;
use super::layout::{FieldId, Layout};
use super::page::Page;
use super::pattern::{formulas, pattern, words_only};
use super::sentence::{self, Care, is_restricting};
use super::text::unmarked;
use crate::input::{Mode, cut, visible};
use crate::notation::{Description, Format};

/// Each rule that the notation refuses costs a pass over the others.
const MOST_REFUSALS: usize = 30;
const MOST_QUESTION_CHARS: usize = 400;

/// One way to read what a page leaves open. The samples decide.
#[derive(Clone, Copy)]
pub(super) struct Guess {
    /// `A_{1N}` has two subscripts.
    pub(super) splits_pairs: bool,
    /// A row of letters has spaces between them.
    pub(super) spaces_letters: bool,
}

#[derive(Clone)]
pub(super) struct Draft<'a> {
    pub(super) page: &'a Page,
    pub(super) layout: Layout,
    pub(super) has_format_block: bool,
    /// Each with the sentence that it is from.
    pub(super) rules: Vec<(Rule, String)>,
    /// What sentences say of a graph, and what the story's introduction of one does.
    pub(super) graph: Vec<(GraphFacts, String)>,
    pub(super) hinted_graph: Vec<(GraphFacts, String)>,
    /// The fields that have an alphabet, each with whether it is one letter.
    pub(super) words: Vec<(FieldId, bool)>,
    /// Those that are only called strings.
    pub(super) strings: Vec<FieldId>,
    /// Letters that sentences explain, which are the alphabet where none is stated.
    pub(super) letters: Vec<(FieldId, String)>,
    /// The fields that are "the number of" something.
    pub(super) counted: Vec<(FieldId, String)>,
    pub(super) questions: Vec<String>,
    pub(super) fits_samples: bool,
}

impl<'a> Draft<'a> {
    pub(super) fn of(page: &'a Page, guess: Guess) -> Self {
        let (layout, rules, graph, hinted_graph, words, strings, letters, counted, questions) =
            Default::default();
        let mut draft = Self {
            page,
            layout,
            has_format_block: false,
            rules,
            graph,
            hinted_graph,
            words,
            strings,
            letters,
            counted,
            questions,
            fits_samples: false,
        };
        if page.is_interactive {
            draft.ask(
                "This problem is interactive. Describe the hidden input, and name an `interactor`.",
            );
        }
        draft.read_input(guess);
        let everything = Vec::from_iter(0..draft.layout.fields.len());
        let only_field = if everything.len() == 1 { &everything[..] } else { &[] };
        page.constraints.iter().for_each(|it| draft.read_or_ask(it, only_field));
        draft.use_explained_letters();
        draft.read_story();
        draft.finish_words(guess);
        draft.finish_graph();
        draft.add_unspoken_bounds();
        draft.drop_implied_rules();
        draft.settle_exponents();
        draft.check();
        draft
    }

    pub(super) fn ask(&mut self, question: &str) {
        let question = cut(&visible(&unmarked(question)), MOST_QUESTION_CHARS);
        self.questions.extend((!self.questions.contains(&question)).then_some(question));
    }

    pub(super) fn add(&mut self, rule: Rule, sentence: &str) {
        if self.rules.iter().all(|it| it.0.text != rule.text) {
            self.rules.push((rule, sentence.to_owned()));
        }
    }

    pub(super) fn rule_list(&self) -> Vec<&Rule> {
        self.rules.iter().map(|it| &it.0).collect()
    }

    /// Reads `part` of a sentence, if it is understood.
    pub(super) fn read(
        &mut self,
        part: &str,
        sentence: &str,
        topic: &[FieldId],
        care: Care,
    ) -> bool {
        let Some(reading) = sentence::read(&self.layout, part, topic, care) else { return false };
        reading.rules.into_iter().for_each(|rule| self.add(rule, sentence));
        self.graph.extend(
            (reading.graph != GraphFacts::default()).then(|| (reading.graph, sentence.to_owned())),
        );
        self.words.extend(reading.words);
        true
    }

    /// Reads a sentence whole, or one of two ways in which it says the same, or each of its clauses.
    pub(super) fn read_any_way(&mut self, sentence: &str, topic: &[FieldId]) -> bool {
        let mut text = sentence.to_owned();
        for (id, noun) in &self.counted {
            text = text.replace(
                &format!("number of {noun}"),
                &format!("⟦{}⟧", self.layout.fields[*id].name),
            );
        }
        let words = Vec::from_iter(self.words.iter().map(|it| it.0));
        let topic = if topic.is_empty()
            && pattern!("lengths? of (the |all |given )*strings").is_match(&text)
        {
            &words
        } else {
            topic
        };
        let restated = pattern!(
            r"[,(—–] ?(?:that is|i\. ?e\.|e\. ?g\.|in other words|formally|more formally),? "
        );
        let ways =
            [&*text].into_iter().chain(restated.split(&text).filter(|it| it.len() < text.len()));
        let clauses = pattern!(r"[;,]? and (?:that |also )?(the sum|the total|there |no |all |any |each |it )|, and (?:that )?()|; ()|, (there is )").replace_all(&text, "\n$1$4");
        let clauses = Vec::from_iter(clauses.lines());
        for parts in ways.map(|it| vec![it]).chain((clauses.len() > 1).then_some(clauses)) {
            let mut trial = self.clone();
            let is_read =
                parts.iter().all(|part| trial.read(part, sentence, topic, Care::Constraint));
            let has_said =
                trial.rules.len() > self.rules.len() || trial.graph.len() > self.graph.len();
            if is_read && (has_said || parts == [&*text]) {
                *self = trial;
                return true;
            }
        }
        false
    }

    pub(super) fn read_or_ask(&mut self, sentence: &str, topic: &[FieldId]) {
        if !self.read_any_way(sentence, topic) && !only_allows_or_explains(sentence) {
            self.ask(sentence);
        }
    }

    /// The layout with its rules, and where each rule stands.
    pub(super) fn text(&self) -> (String, Vec<Range<usize>>) {
        let (mut text, mut spans) = (String::new(), vec![0..0; self.rules.len()]);
        for line in self.layout.lines() {
            text += &line.text;
            let own = self.rules.iter().enumerate().filter(|it| {
                it.1.0.fields.iter().max().is_some_and(|last| line.fields.contains(last))
            });
            let mut count = 0;
            for (at, (rule, _)) in own {
                text += if count == 0 { " (" } else { "; " };
                let start = text.len();
                text += &rule.text;
                (spans[at], count) = (start..text.len(), count + 1);
            }
            text += if count == 0 { "\n" } else { ")\n" };
        }
        (text, spans)
    }

    /// The draft's format. A rule that the notation refuses becomes a question.
    fn format(&mut self) -> Option<Format> {
        for _ in 0..MOST_REFUSALS {
            let (text, spans) = self.text();
            let fault = match Description::parse(&text).and_then(|it| it.check()) {
                Ok(format) => return Some(format),
                Err(fault) => fault,
            };
            let Some(at) = spans
                .iter()
                .position(|it| it.contains(&fault.at) || it.end == fault.at)
                .filter(|_| !text.is_empty())
            else {
                if self.questions.is_empty() {
                    self.ask(&fault.message);
                }
                return None;
            };
            let (rule, sentence) = self.rules.remove(at);
            self.ask(&format!("{sentence} (As `{}`: {})", rule.text, fault.message));
        }
        None
    }

    /// Why the first sample that does not fit does not, if the draft loads.
    fn misfit(&mut self) -> Option<Option<String>> {
        let format = self.format()?;
        let why = |(sample, number): (&String, usize)| {
            let error = format.read(sample.as_bytes(), Mode::Ordinary).err()?;
            Some(format!(
                "Sample {number} does not fit this draft: line {}: {}",
                error.line(),
                error.message()
            ))
        };
        Some(self.page.samples.iter().zip(1..).find_map(why))
    }

    fn check(&mut self) {
        let Some(misfit) = self.misfit() else { return };
        if let Some(why) = misfit {
            return self.ask(&why);
        }
        self.fits_samples = true;
        for (rule, sentence, is_proven) in self.suspicions() {
            let mut trial = self.clone();
            trial
                .rules
                .retain(|it| !(it.0.text.contains("graph on") && rule.text.contains(" on ")));
            trial.add(rule.clone(), &sentence);
            if trial.misfit() != Some(None) || trial.questions.len() > self.questions.len() {
                continue;
            }
            match is_proven && !self.page.samples.is_empty() {
                true => *self = trial,
                false => self.ask(&format!("{sentence} (Does `{}` hold?)", rule.text)),
            }
        }
    }
}

/// A sentence such as "The graph may have loops", or "a_i is the height of the i-th tree".
fn only_allows_or_explains(sentence: &str) -> bool {
    let words = words_only(sentence);
    let is_advice = pattern!(
        r"^\(?the constraints guarantee|%lld|%I64d|\bcin\b|fast (?:i/?o|input)|\bin hacks\b|\bfor hacks\b|have subproblems|you will get § points",
        r"|there (?:is|are) no (?:\w+ )?(?:constraints?|limits?|bounds?|restrictions?) (?:on|for)|^for example|^it can be (?:shown|proved|proven)|^(?:equal|different|same) \w+ correspond|not guaranteed|^see the (?:sample|note|example)"
    );
    let allows = pattern!(
        r"\b(?:may|can|might|could) (?:\w+ly |also )?(?:be|have|contain|coincide|appear|occur|exist|connect|repeat|overlap|intersect|exceed)\b",
        r"|\b(?:64|32)-bit|not necessar|not required|\b(?:is|are) allowed|separated by (?:a |single |exactly |one )*spaces?|in (?:an? )?(?:arbitrary|random|any) order"
    );
    let explains = pattern!(
        r"^(?:here,? |where |the |each |every |an? )*(?:(?:integers?|numbers?|values?|pair|line|of|them|these|this|and|,|\(|\)|§(?: ?-?th)?) ?)+(?:\w+ ){0,2}?",
        r"(?:is the|are the|denotes?|represents?|means?|describes?|indicates?|stands? for|corresponds?|shows?)\b",
        r"|\b(?:numbered|indexed|enumerated)\b|^(?:that|this|it) means|^if .*(?:then|,) "
    );
    let harmless = pattern!(
        r"(not|n't|exceed) (fit )?(in |into )?(an? |the )?(standard |signed )*(64|32)-bit|not (?:necessar\w+|required to be)( \w+)?|(may|can|might) (be (equal|different)|exceed)|more than (once|one)|or even|(may|can|might) (be|have)( located)?( at| in| on)? the same|exactly one space|^if\b|\bequals?\b"
    );
    let is_plain = !is_restricting(&harmless.replace_all(&words, ""))
        && !formulas(sentence).any(has_bound)
        && !pattern!(r"\b(any|every) other|\bso that|\bsuch that|\bin (the )?order of|\bsame\b")
            .is_match(&harmless.replace_all(&words, ""));
    is_advice.is_match(sentence)
        || ((allows.is_match(&words) || explains.is_match(&words)) && is_plain)
}
