//! The letters or the words that a sentence allows: "lowercase English letters and `?`".

use super::pattern::{pattern, take};

/// What may stand between "lowercase" and "letters".
const OF_LETTERS: &str = r"(?: (?:english|latin|alphabetic(?:al)?|alphabet))*(?: (?:letters?|characters?|alphabets?|symbols))?(?: (?:of|from) (?:the )?(?:english|latin) alphabet)?";

#[derive(Clone, Default)]
pub(super) struct Alphabet {
    /// As they stand between the notation's brackets.
    ranges: Vec<String>,
    /// Single letters, or whole words.
    texts: Vec<String>,
}

impl Alphabet {
    /// Cuts all that names letters out of a sentence.
    pub(super) fn take(sentence: &mut String) -> Option<Self> {
        let mut alphabet = Self::default();
        let range = pattern!(
            r"(?:from |between )?[‹⟦](\w)[›⟧](?:,? (?:<c>, )*(?:⟦…⟧|\.\.\.|…),? (?:and |or )?| ?(?:-|–|to|through) ?)‹(\w)›|between ‹(\w)› and ‹(\w)›"
        );
        while let Some(ends) = take(sentence, range) {
            alphabet.ranges.push(format!("{}{}-{}{}", ends[1], ends[3], ends[2], ends[4]));
        }
        let has_range = |alphabet: &Self, holds: fn(&u8) -> bool| {
            alphabet.ranges.iter().any(|it| it.as_bytes().first().is_some_and(holds))
        };
        let first_letters =
            pattern!(r"(?:the )?first (?:⟦(\d+)⟧) (lower|upper)[ -]?case", OF_LETTERS);
        if let Some(found) = take(sentence, first_letters) {
            let (first, count) = (
                if found[2].eq_ignore_ascii_case("lower") { b'a' } else { b'A' },
                found[1].parse::<u8>().ok().filter(|it| (1..=26).contains(it))?,
            );
            alphabet.ranges.push(format!("{}-{}", first as char, (first + count - 1) as char));
        }
        let classes = [
            (
                pattern!(
                    r"\b(?:lower[ -]?case|lower\b(?: and| or)|small (?:and|or|english|latin|letters?))",
                    OF_LETTERS
                ),
                "a-z",
                u8::is_ascii_lowercase as fn(&u8) -> bool,
            ),
            (
                pattern!(r"\b(?:upper[ -]?case|upper\b(?: and| or)|capital)", OF_LETTERS),
                "A-Z",
                u8::is_ascii_uppercase,
            ),
        ];
        for (words, range, is_of_class) in classes {
            if take(sentence, words).is_some() && !has_range(&alphabet, is_of_class) {
                alphabet.ranges.push(range.to_owned());
            }
        }
        if alphabet.ranges.is_empty()
            && take(sentence, pattern!(r"\b(?:english|latin) letters\b")).is_some()
            && !sentence.contains('‹')
        {
            alphabet.ranges.push("a-zA-Z".to_owned());
        }
        for (name, letter) in [
            (pattern!(r"\bquestion marks?\b"), "?"),
            (pattern!(r"\basterisks\b"), "*"),
            (pattern!(r"\bunderscores\b"), "_"),
        ] {
            alphabet.texts.extend(take(sentence, name).map(|_| letter.to_owned()));
        }
        // "characters 0 and 1" has them as formulas.
        let listed = pattern!(
            r"\b(?:characters|letters|digits|symbols|consist\w* (?:only )?of|consist\w* of only):? (⟦\w⟧(?:(?:,| and| or|, and|, or) ⟦\w⟧)+)"
        );
        let listed = take(sentence, listed).map(|it| it[1].clone()).unwrap_or_default();
        alphabet.texts.extend(super::pattern::formulas(&listed).map(str::to_owned));
        while let Some(code) = take(sentence, pattern!("‹([^›]*)›(?:'?s\\b)?")) {
            alphabet.texts.push(code[1].trim_matches(['"', '\'']).to_owned());
        }
        if take(
            sentence,
            pattern!(r"\bbinary\b|\b(?:zeroe?s|0s) and (?:ones|1s)\b|\bones and zeroe?s\b"),
        )
        .is_some()
        {
            alphabet.texts.extend(["0".to_owned(), "1".to_owned()]);
        }
        let names_digits = take(sentence, pattern!(r"\b(?:decimal )?digits?\b")).is_some();
        let has_digits = has_range(&alphabet, u8::is_ascii_digit)
            || alphabet.texts.iter().any(|it| it.parse::<u8>().is_ok());
        alphabet.ranges.extend((names_digits && !has_digits).then(|| "0-9".to_owned()));
        alphabet.texts.sort();
        alphabet.texts.dedup();
        let is_plain = alphabet
            .texts
            .iter()
            .all(|it| !it.is_empty() && it.bytes().all(|it| it.is_ascii_graphic() && it != b'\''));
        Some(alphabet).filter(|it| is_plain && (!it.ranges.is_empty() || !it.texts.is_empty()))
    }

    /// It lists whole words, and no letters.
    pub(super) fn is_words(&self) -> bool {
        self.texts.iter().any(|it| it.len() > 1)
    }

    pub(super) fn only_letter(&self) -> Option<&str> {
        Some(self.texts.first()?.as_str())
            .filter(|it| it.len() == 1 && self.texts.len() == 1 && self.ranges.is_empty())
    }

    /// What follows `in`.
    pub(super) fn written(&self) -> Option<String> {
        if self.is_words() {
            let words = Vec::from_iter(self.texts.iter().map(|it| format!("'{it}'")));
            return self.ranges.is_empty().then(|| format!("{{{}}}", words.join(", ")));
        }
        let escaped = |letter: &String| {
            if "\\[]-,|^\"".contains(letter.as_str()) {
                format!("\\{letter}")
            } else {
                letter.clone()
            }
        };
        Some(format!(
            "[{}{}]",
            self.ranges.concat(),
            self.texts.iter().map(escaped).collect::<String>()
        ))
    }
}
