//! A page's lines, sorted by the headings above them.

use super::markup::{Line, Markup, lines};
use super::pattern::pattern;
use super::text::{marked, sentences};

/// Real ones have a few KiB. Beyond this, reading them would take longer than writing a description.
const MAX_SECTION_BYTES: usize = 32 << 10;
/// Only so much of the story is looked through for guarantees.
const MAX_LEGEND_BYTES: usize = 64 << 10;

#[derive(Default)]
pub(super) struct Page {
    pub(super) is_pasted: bool,
    /// Marked sentences. The legend is all that stands above the constraints and the input.
    pub(super) legend: Vec<String>,
    pub(super) constraints: Vec<String>,
    pub(super) output: Vec<String>,
    /// Marked lines, some of which may show the format.
    pub(super) input: Vec<Line>,
    pub(super) samples: Vec<String>,
    /// The name of the input file and of the output file, as a heading gives them.
    pub(super) streams: Vec<String>,
    pub(super) is_interactive: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Legend,
    Constraints,
    Input,
    Output,
    Sample,
    Other,
}

impl Section {
    /// The section that this line starts, if it is a heading.
    fn after(self, line: &str, has_output: bool) -> Option<Self> {
        let title = pattern!(r"^[#* ]*([a-z/ ]+?) ?[#\d]*[:* ]*(?:copy)?\s*$")
            .captures(line.trim())?[1]
            .to_lowercase();
        Some(match &*title {
            "sample input" | "example input" | "input example" => Self::Sample,
            "input" if has_output => Self::Sample,
            "output" if has_output => Self::Other,
            "input" | "inputs" | "input format" => Self::Input,
            "output" | "outputs" | "print" | "output format" => Self::Output,
            "constraints" | "constraint" | "constrains" | "limits" if !has_output => {
                Self::Constraints
            }
            "problem statement" | "description" | "note" | "notes"
                if !has_output && self != Self::Input =>
            {
                Self::Legend
            }
            "sample output" | "example output" | "output example" | "example" | "examples"
            | "note" | "notes" | "scoring" | "partial score" | "partial scores" | "subtasks"
            | "subscores" | "subscore" | "hacks" | "interaction" | "input and output"
            | "input/output" => Self::Other,
            _ => return None,
        })
    }
}

impl Page {
    pub(super) fn read(text: &str) -> Result<Self, String> {
        let markup = Markup::of(text);
        let mut page = Self { is_pasted: markup == Markup::Pasted, ..Self::default() };
        let (mut section, mut has_output, mut sample_block) = (Section::Legend, false, None);
        let (mut legend, mut room, mut legend_room) =
            (Vec::new(), MAX_SECTION_BYTES, MAX_LEGEND_BYTES);
        // A copy of MathJax ends a line after each formula, which shows where a bound's `)` starts one.
        let breaks_lines = page.is_pasted && pattern!(r"[≤<][^\n]*\n\)").is_match(text);
        let mut lines = lines(text, markup).into_iter().peekable();
        while let Some(Line { mut text, block }) = lines.next() {
            let is_title = block.is_none() && text.len() < 40;
            if let Some(next) = section.after(&text, has_output).filter(|_| is_title) {
                let names_stream = |it: &Line| {
                    pattern!(r"^\s*(standard (in|out)put|std(in|out)|[\w-]+\.(txt|in|out))\s*$")
                        .is_match(&it.text)
                };
                if let Some(name) =
                    lines.next_if(|it| section == Section::Legend && names_stream(it))
                {
                    page.streams.push(name.text.trim().to_owned());
                    continue;
                }
                page.is_interactive |= pattern!("interaction|input.*output").is_match(&text);
                has_output |= next == Section::Output || pattern!("ample").is_match(&text);
                page.samples.extend((next == Section::Sample).then(String::new));
                (section, sample_block) = (next, None);
                continue;
            }
            let goes_on = |it: &Line| {
                let is_prose = !matches!(section, Section::Sample | Section::Other);
                breaks_lines
                    && is_prose
                    && pattern!(r"^( \S|[,.:;)]|-(th|st|nd|rd)\b)").is_match(&it.text)
            };
            while let Some(rest) = lines.next_if(goes_on) {
                text += &rest.text;
            }
            if pattern!(r"^\s*time limit").is_match(&text) && has_output {
                return Err("it has several problems; save the page of one".to_owned());
            }
            if matches!(section, Section::Constraints | Section::Input | Section::Output) {
                room = room.checked_sub(text.len()).ok_or(format!(
                    "what it says of the input and the output has more than {} KiB",
                    MAX_SECTION_BYTES >> 10
                ))?;
            }
            match (section, page.samples.last_mut()) {
                (Section::Legend, _) if text.len() <= legend_room => {
                    legend_room -= text.len();
                    legend.extend(sentences(&marked(&text, markup)));
                }
                (Section::Constraints, _) => {
                    page.constraints.extend(sentences(&marked(&text, markup)))
                }
                (Section::Output, _) => page.output.extend(sentences(&marked(&text, markup))),
                (Section::Input, _) => page.input.push(Line { text: marked(&text, markup), block }),
                (Section::Sample, Some(sample)) if page.is_pasted || block.is_some() => {
                    let is_button = sample.is_empty() && text.trim() == "Copy";
                    if !is_button && *sample_block.get_or_insert(block) == block {
                        sample.extend([text.trim_end(), "\n"]);
                    }
                }
                _ => {}
            }
        }
        // Some copies repeat those sections at the end of the story.
        let repeated: std::collections::HashSet<String> = page
            .input
            .iter()
            .flat_map(|it| sentences(&it.text))
            .chain(page.output.clone())
            .collect();
        page.legend = legend.into_iter().filter(|it| !repeated.contains(it)).collect();
        page.is_interactive |= page
            .legend
            .iter()
            .any(|it| pattern!("is an interactive|(problem|task) is interactive").is_match(it));
        page.input.retain(|it| !it.text.is_empty());
        page.samples.retain(|it| !it.trim().is_empty());
        if page.input.is_empty() && !page.is_interactive {
            return Err(
                "it has no section with the heading `Input`; save the statement in English"
                    .to_owned(),
            );
        }
        Ok(page)
    }
}
