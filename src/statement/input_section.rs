//! Reads the section `Input` into a draft: its block or its sentences, and what they say of each field.

use super::draft::{Draft, Guess};
use super::format_block::{self, is_format_line};
use super::formula::has_bound;
use super::layout::FieldId;
use super::pattern::{formulas, pattern, words_only};
use super::prose::{ProseReader, Sentence, clauses};
use super::sentence::{Care, is_restricting};
use super::text::sentences;

const ENCLOSED_BOUNDS: &str = r"\(⟦[^⟧]*[≤<≥>≠∈=][^⟧]*⟧(?:[^()⟦]|<f>)*\)";

impl Draft<'_> {
    pub(super) fn read_input(&mut self, guess: Guess) {
        let (page, mut blocks, mut prose, mut last) =
            (self.page, Vec::<Vec<&str>>::new(), Vec::new(), None);
        let shows_format = page.input.iter().any(|it| pattern!("format").is_match(&it.text))
            || !page.constraints.is_empty();
        for line in &page.input {
            let block = line
                .block
                .or((page.is_pasted && is_format_line(&line.text)).then_some(0))
                .filter(|_| shows_format);
            match (block, blocks.last_mut()) {
                (None, _) => prose.extend(sentences(&line.text)),
                (_, Some(open)) if block == last => open.push(&line.text),
                _ => blocks.push(vec![&line.text]),
            }
            last = block;
        }
        self.has_format_block = !blocks.is_empty();
        if !self.has_format_block {
            return self.read_prose(&prose);
        }
        match format_block::layout(&blocks, &page.legend, guess.splits_pairs) {
            Some(layout) => self.layout = layout,
            None => self.ask(&format!("How is this laid out? {}", blocks.concat().join(" / "))),
        }
        let is_about_format = |it: &String| {
            pattern!(r"\bform(at)?s?\b|-th (query|case)|standard input|as follows|following (form|manner)|test ?cases|(first|second) line").is_match(it) && !pattern!(r"guarantee|\bexcept|\bforms? an?\b|\bsum of\b|\bat (most|least)\b|exceed|\bdistinct\b|⟦[^⟧]*[≤<]").is_match(&pattern!(r"\(⟦1 ?≤ ?i[^⟧]*⟧\)").replace_all(it, ""))
        };
        prose.iter().filter(|it| !is_about_format(it)).for_each(|it| self.read_or_ask(it, &[]));
    }

    fn read_prose(&mut self, prose: &[String]) {
        let (mut reader, mut topic, mut waiting) = (ProseReader::default(), Vec::new(), Vec::new());
        let mut declaration = String::new();
        for sentence in prose.iter().flat_map(|it| clauses(it)) {
            let kind = reader.read(&sentence);
            self.layout = reader.layout.clone();
            match kind {
                Sentence::Declaration(fields, rest) => {
                    (topic, declaration) = (fields, sentence.to_lowercase());
                    let noun =
                        pattern!(r"number of ([a-z]+s)\b").captures(&sentence).filter(|_| {
                            topic.len() == 1 && self.layout.tests().is_some_and(|it| it != topic[0])
                        });
                    self.counted.extend(noun.map(|it| (topic[0], it[1].to_owned())));
                    if !self.read_declaration(&rest, &sentence, &topic) {
                        waiting.push((sentence, Some(rest), topic.clone()));
                    }
                }
                Sentence::Announcement(about)
                    if !is_restricting(&words_only(&about))
                        && !formulas(&about).any(super::formula::has_relation) => {}
                Sentence::Unclear => self.ask(&sentence),
                _ if self.read_any_way(&sentence, &topic)
                    || self.read_about_last_line(&sentence, &topic, &declaration)
                    || self.note_letters(&sentence, &topic) => {}
                _ => waiting.push((sentence, None, topic.clone())),
            }
        }
        // A bound may name a field that is declared later.
        for (sentence, rest, topic) in waiting {
            match rest {
                Some(rest) if !self.read_declaration(&rest, &sentence, &topic) => {
                    self.ask(&sentence)
                }
                Some(_) => {}
                None => self.read_or_ask(&sentence, &topic),
            }
        }
        if !reader.is_complete() && !self.page.is_interactive {
            self.ask("How is the rest of the input laid out?");
        }
    }

    /// What follows the names says what they mean, and may give their bounds.
    fn read_declaration(&mut self, rest: &str, sentence: &str, fields: &[FieldId]) -> bool {
        let is_text =
            pattern!(r"^[^—–⟦]*?\b(strings?|words?|characters?|letters?|symbols?|digits)\b")
                .is_match(rest)
                && !pattern!(r"^[^—–⟦]*?\b(integers?|numbers?)\b").is_match(rest);
        self.strings.extend(fields.iter().filter(|_| is_text));
        let meaning = pattern!(
            r"[—–]| - |\b(?:where|which|that|denot\w+|represent\w+|describ\w+|meaning|indicating|specifying|showing|standing for|corresponding|equal to the)\b|[,:] (?:the|an?)\b|\) (?:is|are)\b"
        );
        let has_words = |it: &regex_lite::Match<'_>| {
            rest[..it.start()].matches('⟦').count() == rest[..it.start()].matches('⟧').count()
        };
        let (facts, meaning) = rest
            .split_at(meaning.find_iter(rest).find(has_words).map_or(rest.len(), |it| it.start()));
        let meaning = &*pattern!(r"\b(?:number|count|amount) of (?:different|distinct|unique)\b|\bto (?:be sorted|sort)\b[^.(]*")
            .replace_all(meaning, "count");
        // What a single number counts or measures is no property of it: "the length of the permutation".
        let is_list = fields.iter().any(|&it| !self.layout.fields[it].runs().is_empty());
        let bounds = Vec::from_iter(
            pattern!(ENCLOSED_BOUNDS, "|⟦[^⟧]*[≤<≥>≠∈][^⟧]*⟧")
                .find_iter(meaning)
                .map(|it| it.as_str()),
        )
        .join(" ");
        let unbounded = pattern!(ENCLOSED_BOUNDS).replace_all(meaning, "");
        let is_plain = !pattern!(r"guarantee|\b(is|are) (even|odd|prime|divisible|distinct|a multiple|a power)|\bif\b.*⟦[^⟧]*[≤<]").is_match(&unbounded);
        let says_what = pattern!(r"\b(permutation|distinct|different|unique|sorted|\w+creasing|\w+scending|chronological|guarantee\w*|exceed|exactly|at (most|least))\b").is_match(&words_only(meaning));
        let names_property = pattern!(
            r"\b(?:no two|from \w+est to|chronological|DAG|acyclic|palindrom\w+|(?:multiple|power) of two|divisible by|non-?zero|non-?positive|perfect square|square-?free|(?:an?|the) (?:even|odd) number of)\b"
        );
        if names_property.is_match(&words_only(meaning).replace('§', "two"))
            || (is_text && rest.contains("leading zero"))
        {
            return false;
        }
        let mut trial = self.clone();
        let meaning_is_read = if is_text && is_text_meaning(meaning) {
            trial.read(
                &pattern!(r"\b(if|either|equals?|only)\b").replace_all(meaning, ""),
                sentence,
                fields,
                Care::Description,
            ) || trial.note_letters(meaning, fields)
        } else if is_list && says_what && !is_text {
            trial.read(
                &pattern!("<c>").replace_all(meaning, ""),
                sentence,
                fields,
                Care::Description,
            )
        } else {
            is_plain && trial.read(&bounds, sentence, &[], Care::Description)
        };
        let facts = if is_text {
            facts.into()
        } else {
            pattern!(r"<c>|\bof (?:length|size) <f>|\bof <f> (?:integers|numbers|elements)")
                .replace_all(facts, "")
        };
        let is_read = meaning_is_read && trial.read(&facts, sentence, fields, Care::Description);
        if is_read {
            *self = trial;
        }
        is_read
    }

    /// Reads a sentence that speaks of the last line in the problem's words: "All the sizes are distinct."
    fn read_about_last_line(
        &mut self,
        sentence: &str,
        topic: &[FieldId],
        declaration: &str,
    ) -> bool {
        let names_value = pattern!(
            r"^(?:in )?(?:the )?(?:⟦[ij]⟧ ?-th|number|integer|element) (?:[\w ,-]|⟦[ij]⟧)*? is (<f> ?[—–,(.].*)"
        );
        if let Some(found) = names_value.captures(sentence) {
            return self.read_declaration(&found[1], sentence, topic);
        }
        let all_words = pattern!(
            r"^(?:it(?: is|'s) guaranteed,? that )?(?:(?:all|the|each|every|both|of|these|given|characters|in) )*(?:line|string|word|row)s? ((?:are|is|will be|consists?|contains?|ha(?:s|ve)) .*)"
        );
        if let Some(parts) = all_words
            .captures(sentence)
            .filter(|_| topic.iter().all(|it| self.strings.contains(it)))
        {
            // With a line for each, they are the last ones that have no letters yet.
            let bare = self
                .strings
                .iter()
                .copied()
                .filter(|id| topic.contains(id) || self.words.iter().all(|it| it.0 != *id));
            return self.read(
                &format!("strings {}", &parts[1]),
                sentence,
                &Vec::from_iter(bare),
                Care::Constraint,
            );
        }
        let subject = pattern!(
            r"^(?:it(?: is|'s) guaranteed,? that )?(?:(?:all|the|each|every|of|these|given) )*([a-z]+?)s? (?:(?:of|on|in) (?:the |a )?\w+ |given |values )?((?:are|is|consists?|contains?) .*)"
        );
        if let Some(parts) = subject
            .captures(sentence)
            .filter(|it| topic.len() == 1 && declaration.contains(&it[1].to_lowercase()))
        {
            return self.read(&parts[2], sentence, topic, Care::Constraint);
        }
        false
    }

    /// Notes the letters of a sentence that only says what each means: "`.` is an empty cell."
    fn note_letters(&mut self, text: &str, topic: &[FieldId]) -> bool {
        let words = pattern!(r"\b(if|either|equals?|only|not|no|\w+n't)\b").replace_all(text, "");
        let letters = Vec::from_iter(pattern!("‹.›").find_iter(text).map(|it| it.as_str()));
        let is_about_letters = !letters.is_empty()
            && !is_restricting(&words_only(&words))
            && !formulas(text).any(has_bound)
            && !pattern!(r"\b(first|last|one|two|border|adjacent)\b").is_match(text);
        let strings =
            Vec::from_iter(topic.iter().filter(|it| is_about_letters && self.strings.contains(it)));
        self.letters.extend(strings.iter().map(|&&id| (id, letters.concat())));
        !strings.is_empty()
    }
}

/// Whether what a string is said to mean names its letters or its length.
fn is_text_meaning(meaning: &str) -> bool {
    pattern!(r"‹|\b(consist\w*|contain\w*|lower-?case|upper-?case|binary|length)\b")
        .is_match(meaning)
}
