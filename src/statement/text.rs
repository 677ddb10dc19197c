//! A line of a page as sentences, with its formulas in one spelling.

use regex_lite::Captures;

use super::formula::{has_relation, normalized};
use super::markup::Markup;
use super::pattern::pattern;

const NUMBERS: [&str; 10] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];

/// A number that may be written as a word, or be a formula.
pub(super) fn number(text: &str) -> String {
    let word = text.trim().to_lowercase();
    match NUMBERS.iter().position(|it| *it == word) {
        Some(value) => value.to_string(),
        None if ["a", "an", "single", "once"].contains(&&*word) => "1".to_owned(),
        None => text.trim().trim_matches(['⟦', '⟧']).to_owned(),
    }
}

/// With every formula marked and normalized, and single spaces.
pub(super) fn marked(line: &str, markup: Markup) -> String {
    let line: String = line
        .chars()
        .filter(|&c| c != '\u{200B}')
        .map(|c| if c.is_whitespace() || c.is_control() { ' ' } else { c })
        .collect();
    let line = line.replace(['“', '”', '«', '»'], "\"").replace(['‘', '’'], "'");
    // Some copies escape code twice.
    let line = line.replace("&amp;", "&").replace("&lt;", "<").replace("&gt;", ">");
    let spans =
        pattern!(r"<c>|⟦([^⟧]*)⟧|\$\$\$+([^$]+)\$\$\$+|\$([^$]+)\$|\\\((.+?)\\\)|`([^`]+)`");
    let mut line = spans
        .replace_all(&line, |found: &Captures<'_>| match (1..=4).find_map(|it| found.get(it)) {
            Some(formula) => format!("⟦{}⟧", formula.as_str()),
            None => found.get(5).map_or(found[0].to_owned(), |code| format!("‹{}›", code.as_str())),
        })
        .into_owned();
    if markup == Markup::Pasted && !line.contains('⟦') {
        line = with_formulas_guessed(&line);
    }
    let line = pattern!(
        r#"<c>|<f>|["']([^ "'⟦‹]{1,2})["']|\b(\d+(?:\^\{\d+\})?)(-?(?:st|nd|rd|th)\b|-\w)?"#
    )
    .replace_all(&line, |found: &Captures<'_>| match (found.get(1), found.get(2)) {
        (Some(letter), _) => format!("‹{}›", letter.as_str()),
        (_, Some(number)) if found.get(3).is_none() => format!("⟦{}⟧", number.as_str()),
        _ => found[0].to_owned(),
    });
    let mut line = pattern!("<F>")
        .replace_all(&line, |found: &Captures<'_>| format!("⟦{}⟧", normalized(&found[1])))
        .replace("⟧⟦", "");
    // One formula is often set in several pieces.
    let joints = [
        pattern!("([≤<≥>=≠·+,-])⟧ +⟦()"),
        pattern!("()⟧ +⟦([≤<≥>=≠·+]|000)"),
        pattern!(r"()⟧ *([≤<≥>=≠]) *⟦"),
        pattern!(r"()⟧(, *(?:\.\.\.|…),? *)⟦"),
        pattern!(r"()⟧(, *)⟦(…)"),
        pattern!(r"(…)⟧(, *)⟦"),
    ];
    for joint in joints {
        line = joint.replace_all(&line, "$1 $2 $3").into_owned();
    }
    let line = pattern!("<F>").replace_all(&line, |found: &Captures<'_>| {
        with_parentheses_outside(&normalized(&found[1]))
    });
    let line = pattern!(r#"["']+(<c>|<f>)["']+"#).replace_all(&line, "$1");
    line.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A marked formula. What is only its punctuation, such as the parentheses of `n (1 ≤ n)`, goes outside.
fn with_parentheses_outside(formula: &str) -> String {
    if let Some(letter) = pattern!(r#"^(?:‹([^›]*)›|["'](.)["'])$"#).captures(formula) {
        return format!("‹{}›", letter.get(1).or(letter.get(2)).map_or("", |it| it.as_str()));
    }
    let (mut is_outside, mut open) = (vec![false; formula.len()], Vec::new());
    for (at, character) in formula.char_indices() {
        match character {
            '(' => open.push(at),
            ')' => match open.pop() {
                Some(start) if open.is_empty() && has_relation(&formula[start..at]) => {
                    (is_outside[start], is_outside[at]) = (true, true)
                }
                Some(_) => {}
                None => is_outside[at] = true,
            },
            _ => {}
        }
    }
    open.into_iter().for_each(|at| is_outside[at] = true);
    let text: String = formula
        .char_indices()
        .map(|(at, c)| if is_outside[at] { format!("⟧ {c}⟦") } else { c.into() })
        .collect();
    let text = pattern!(r"⟦ *([,;]*) *([^⟧]*?) *([,;.]*) *⟧")
        .replace_all(&format!("⟦{text}⟧"), "$1⟦$2⟧$3")
        .into_owned();
    text.replace("⟦⟧", "").replace(" )", ")")
}

/// Marks each run of words that are no English: those with a digit or a sign, and lone letters.
fn with_formulas_guessed(line: &str) -> String {
    let words: Vec<&str> = line.split_whitespace().collect();
    let is_english = |word: &str| word.len() > 1 && word.bytes().all(|it| it.is_ascii_lowercase());
    let mark = |(at, &word): (usize, &&str)| {
        let core = word.trim_matches(['(', ')', ',', '.', ';', ':']);
        let next = words.get(at + 1).copied().unwrap_or_default();
        let is_article = ["a", "A", "I"].contains(&word)
            && is_english(next.split([',', '.', '-']).next().unwrap_or_default())
            && !["and", "or", "is", "are", "to", "consists", "has", "of"].contains(&next);
        let is_name = pattern!("^[a-z][ij]?$").is_match(core) && !is_article;
        if word == ".." && at > 0 && ["and", "or"].contains(&words[at - 1]) {
            "‹.›.".to_owned()
        } else if pattern!("^(⋮|…|⋯|\\.\\.+|:)$").is_match(word) {
            "⟦…⟧".to_owned()
        } else if pattern!(r"^[#.@*?_-][,.]?$").is_match(word)
            && at > 0
            && (is_english(words[at - 1]) || words[at - 1].ends_with(','))
            && word != "-"
        {
            format!("‹{}›{}", &word[..1], &word[1..])
        } else if let Some(parts) = pattern!(r"^(\(?)([a-z]|\d+)(-th.*)$").captures(word) {
            format!("{}⟦{}⟧{}", &parts[1], &parts[2], &parts[3])
        } else if !word.contains(['"', '\'', '‹'])
            && (is_name || pattern!(r"[0-9≤≥<>≠=_^⋅·×…∑∣|+−]|^-$").is_match(core))
        {
            format!("⟦{word}⟧")
        } else {
            word.to_owned()
        }
    };
    let line = words.iter().enumerate().map(mark).collect::<Vec<_>>().join(" ");
    let line = pattern!(r"([^.])⟧ ⟦").replace_all(&line, "$1 ");
    let line = pattern!(r"([^.])⟧ ⟦").replace_all(&line, "$1 ");
    // A copy loses the subscripts too: `a1,a2,…,an`.
    pattern!("<f>")
        .replace_all(&line, |found: &Captures<'_>| {
            let formula =
                pattern!(r"\b([a-z])(\d+|[ij](?:[+−]1\b)?)\b").replace_all(&found[0], "${1}_{$2}");
            pattern!(r"((?:…|\.\.\.),? ?[a-z])([a-z](?:[−-]1)?)\b")
                .replace_all(&formula, "${1}_{$2}")
                .into_owned()
        })
        .into_owned()
}

/// The sentences of a marked line.
pub(super) fn sentences(line: &str) -> Vec<String> {
    let (mut sentences, mut start) = (Vec::new(), 0);
    for found in pattern!(r"<c>|<f>|\b(?:i\.? ?e|e\. ?g)\.|\.\.+|[.?!]\)?(?: |$)").find_iter(line) {
        if found.as_str().starts_with(['.', '?', '!']) && !found.as_str().starts_with("..") {
            sentences.push(line[start..found.end()].trim().to_owned());
            start = found.end();
        }
    }
    sentences.push(line[start..].trim().to_owned());
    sentences.retain(|it| it.contains(|c: char| c.is_alphanumeric() || c == '‹'));
    sentences
}

/// A marked text as a person would read it.
pub(super) fn unmarked(text: &str) -> String {
    text.replace(['⟦', '⟧'], "").replace(['‹', '›'], "`")
}
