//! Edits to text whose layout is not known. Only a validator can tell which results are inputs.

use std::ops::Range;
use std::sync::Arc;

use super::Described;
use crate::problem::{Case, EditId, Error, Gen, Phase, Provenance, Reach, Structure};

/// An input that is taken as mere text.
#[derive(Clone)]
pub(super) struct Text {
    /// What the other inputs show, for the sake of `reach`.
    pub(super) learned: Option<Arc<Described>>,
    pub(super) is_editable: bool,
}

impl Text {
    /// An input after a few random edits.
    pub(super) fn mutated(input: &str, g: &mut Gen) -> Option<Case> {
        let mut text = input.to_owned();
        for _ in 0..g.int(1..=3) {
            let edit = *g.pick(&BLIND_EDITS);
            let at = g.int(0..=edit.len(&text).checked_sub(1)?);
            text = edit.apply(&text, at..at + 1);
        }
        Some(Case::new(text, Provenance::Learned, Self { learned: None, is_editable: true }))
    }
}

impl Structure for Text {
    fn reach(&self, case: &Case) -> Result<Reach, Error> {
        Ok(self.learned.as_ref().map_or(Reach::Unknown, |it| it.reach_of(case)))
    }

    fn edits(&self) -> Vec<Phase> {
        BLIND_EDITS.into_iter().filter(|_| self.is_editable).map(BlindEdit::phase).collect()
    }

    fn edit_len(&self, case: &Case, edit: EditId) -> usize {
        BLIND_EDITS[edit].len(case.text())
    }

    fn edited(&self, case: &Case, edit: EditId, range: Range<usize>) -> Option<Case> {
        Some(Case::new(
            BLIND_EDITS[edit].apply(case.text(), range),
            Provenance::Learned,
            self.clone(),
        ))
    }
}

#[derive(Clone, Copy)]
enum BlindEdit {
    CutLines,
    /// These two also lower the nearest earlier number that could be the count.
    CutCountedLines,
    CutCountedFields,
    CutFields,
    Zero,
    One,
    Halve,
}

const BLIND_EDITS: [BlindEdit; 7] = {
    use BlindEdit::*;
    [CutCountedLines, CutLines, CutCountedFields, CutFields, Zero, One, Halve]
};

impl BlindEdit {
    fn phase(self) -> Phase {
        if matches!(self, Self::Zero | Self::One | Self::Halve) {
            Phase::Polish
        } else {
            Phase::Cut
        }
    }

    fn len(self, text: &str) -> usize {
        match self {
            Self::CutLines | Self::CutCountedLines => text.lines().count(),
            _ => text.split_ascii_whitespace().count(),
        }
    }

    fn apply(self, text: &str, range: Range<usize>) -> String {
        let is_of_lines = matches!(self, Self::CutLines | Self::CutCountedLines);
        let (mut lines, mut place) = (Vec::<Vec<String>>::new(), 0);
        let mut needs_count = matches!(self, Self::CutCountedLines | Self::CutCountedFields);
        for (number, line) in text.lines().enumerate() {
            lines.push(Vec::new());
            for field in line.split_ascii_whitespace() {
                let is_hit = range.contains(if is_of_lines { &number } else { &place });
                place += 1;
                if is_hit && std::mem::take(&mut needs_count) {
                    let is_count = |it: &&mut String| {
                        it.parse().is_ok_and(|count: usize| count >= range.len())
                    };
                    // A line as wide as the cut one is another row and holds no count, unless it is the first.
                    let width = line.split_ascii_whitespace().count();
                    let is_head = |(at, line): &(usize, &mut Vec<String>)| {
                        !is_of_lines || *at == 0 || line.len() != width
                    };
                    let nearest = lines[..number]
                        .iter_mut()
                        .enumerate()
                        .rev()
                        .filter(is_head)
                        .find_map(|(_, line)| line.iter_mut().rfind(is_count));
                    if let Some(count) = nearest {
                        *count = (count.parse().unwrap_or(range.len()) - range.len()).to_string();
                    }
                }
                let kept = match (self, field.parse::<i128>()) {
                    _ if !is_hit => Some(field.to_owned()),
                    (Self::Zero, Ok(_)) => Some("0".to_owned()),
                    (Self::One, Ok(_)) => Some("1".to_owned()),
                    (Self::Halve, Ok(value)) => Some((value / 2).to_string()),
                    (Self::Halve, _) => Some(field.chars().take(field.len().div_ceil(2)).collect()),
                    (Self::Zero | Self::One, _) => Some(field.to_owned()),
                    _ => None,
                };
                lines[number].extend(kept);
            }
        }
        let is_kept =
            |&(number, _): &(usize, &Vec<String>)| !is_of_lines || !range.contains(&number);
        lines.iter().enumerate().filter(is_kept).map(|(_, line)| line.join(" ") + "\n").collect()
    }
}
