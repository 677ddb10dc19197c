//! A draft of a description from a problem's statement, as AtCoder and Codeforces write them.
//!
//! A draft that is too loose gives invalid counterexamples. So every sentence about the input is either
//! understood whole, or left to the user as an open question, with which the draft does not load.

mod alphabet;
mod claims;
mod comparisons;
mod draft;
mod finish;
mod format_block;
mod formula;
mod graph;
mod input_section;
mod layout;
mod markup;
mod page;
mod pattern;
mod prose;
mod sentence;
mod story;
mod terms;
#[cfg(test)]
mod tests;
mod text;
mod totals;
mod values;

use draft::{Draft, Guess};
use page::Page;

use crate::input::{Mode, counted, with_text};
use crate::notation::{Description, OPEN_QUESTION};

/// A saved page with all its scripts and styles has about 1 MiB.
pub(crate) const MAX_STATEMENT_BYTES: usize = 4 << 20;

pub(crate) struct Drafted {
    /// A `.twin` file.
    pub(crate) text: String,
    pub(crate) questions: usize,
    pub(crate) samples: usize,
}

/// `more_samples` are checked like the page's own. An error says why the text is no statement.
pub(crate) fn draft(statement: &str, more_samples: Vec<String>) -> Result<Drafted, String> {
    let mut page = Page::read(statement)?;
    page.samples.extend(more_samples);
    let read =
        |(splits_pairs, spaces_letters)| Draft::of(&page, Guess { splits_pairs, spaces_letters });
    let first = read((false, false));
    let others =
        [(true, false), (false, true), (true, true)].into_iter().filter(|_| !first.fits_samples);
    let mut draft = others.map(read).find(|it| it.fits_samples).unwrap_or(first);
    // Without a checker, a right program would be blamed.
    if story::needs_checker(&page) {
        draft.ask("Several outputs may be right. If so, name a `checker`.");
    }

    let samples = page.samples.len();
    let mut lines = vec![match draft.fits_samples && samples > 0 {
        true => format!(
            "// Drafted from the statement, and checked against {}.",
            counted(samples, "sample")
        ),
        false => "// Drafted from the statement. No sample has confirmed it.".to_owned(),
    }];
    lines.extend(draft.text().0.lines().map(str::to_owned));
    lines.extend(story::settings(&page));
    if !draft.questions.is_empty() {
        lines.push(format!("\n// Add the rule that each `{OPEN_QUESTION}` line asks for, if any, and then delete that line."));
    }
    lines.extend(draft.questions.iter().map(|it| format!("{OPEN_QUESTION} {it}")));
    Ok(Drafted { text: lines.join("\n") + "\n", questions: draft.questions.len(), samples })
}

/// A one-line fuzz target for the reader of statements: `data` is refused, or it gives a draft.
///
/// ```
/// twincheck::fuzz_statement(b"Input\nThe only line contains an integer $n$ ($1 \\le n \\le 9$).");
/// ```
///
/// # Panics
/// If a draft loads though it has open questions, or does not though it has none.
pub fn fuzz_statement(data: &[u8]) {
    let Ok(text) = with_text(data, Mode::Ordinary, |text| Ok(text.to_owned())) else { return };
    let Ok(drafted) = draft(&text, Vec::new()) else { return };
    let loads = Description::parse(&drafted.text).and_then(|it| it.check()).is_ok();
    assert_eq!(loads, drafted.questions == 0, "{}", drafted.text);
}
