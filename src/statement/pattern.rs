//! Regular expressions over a statement's text, in which a formula stands as `⟦…⟧` and code as `‹…›`.

use regex_lite::Regex;

/// A pattern that is compiled once. Letter case does not count. `<F>` captures what is in a formula,
/// `<f>` is any formula, and `<c>` any code.
macro_rules! pattern {
    ($($part:expr),+ $(,)?) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| $crate::statement::pattern::compile(&[$($part),+].concat()));
        &*PATTERN
    }};
}
pub(super) use pattern;

pub(super) fn compile(source: &str) -> Regex {
    let source = source
        .replace("<F>", "⟦([^⟧]*)⟧")
        .replace("<f>", "(?:⟦[^⟧]*⟧)")
        .replace("<c>", "(?:‹[^›]*›)");
    Regex::new(&format!("(?i){source}")).expect("the patterns are constants")
}

/// What is in each formula of a text.
pub(super) fn formulas(text: &str) -> impl Iterator<Item = &str> {
    pattern!("<F>").captures_iter(text).filter_map(|it| Some(it.get(1)?.as_str()))
}

/// A text with each formula and code as one mark, so that only its words are left to match.
pub(super) fn words_only(text: &str) -> String {
    pattern!("<f>|<c>").replace_all(text, "§").into_owned()
}

/// Cuts the first match out of a text, and gives its groups. One that took no part is empty.
pub(super) fn take(text: &mut String, pattern: &Regex) -> Option<Vec<String>> {
    let found = pattern.captures(text)?;
    let groups = found.iter().map(|it| it.map_or("", |it| it.as_str()).to_owned()).collect();
    text.replace_range(found.get(0)?.range(), " ");
    Some(groups)
}
