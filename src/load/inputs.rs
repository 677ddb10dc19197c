//! What a loaded problem knows of its inputs: a description, one that was learned, or nothing.

use std::ops::Range;
use std::sync::Mutex;

use super::blind::{BLIND_EDITS, BlindEdit};
use super::described::Described;
use super::settings::Settings;
use crate::input::{Mode, SPACES, with_text};
use crate::learn::{Learned, learn};
use crate::lock::lock;
use crate::notation::Description;
use crate::problem::{AnyCase, Case, EditId, Error, Gen, Instance, Phase, Reach, Stop};

#[derive(Clone, Copy)]
pub(crate) enum Inputs {
    Described(&'static Described),
    Learned(&'static Teacher),
}

/// Inputs that are known to be valid, and the format that they show, if one fits them.
pub(crate) struct Teacher {
    /// What cases are drawn from, which must not change during a search.
    first: Option<&'static Described>,
    /// An input that breaks a rule of the format shows that the rule was chance. Before such an
    /// input is shrunk, the format is learned again with it.
    latest: Mutex<(Vec<String>, Option<&'static Described>)>,
    /// A validator has the last word, so where no format fits, text can be cut blindly.
    has_validator: bool,
}

/// An input that is taken on trust, and parsed only when it is shrunk.
struct TextCase {
    teacher: &'static Teacher,
    text: String,
    parsed: Option<Case>,
}

/// Ordinary text with LF after every line, and no spaces at a line's end.
pub(crate) fn tidied(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let lines: Vec<&str> = text.lines().map(|line| line.trim_end_matches(SPACES)).collect();
    lines.iter().flat_map(|line| [line, "\n"]).collect()
}

impl Teacher {
    pub(super) fn new(
        samples: Vec<String>,
        learned: Option<&Learned>,
        settings: &Settings,
        has_validator: bool,
    ) -> Result<&'static Self, Stop> {
        let first = learned.map(|it| described(it, settings)).transpose()?.flatten();
        if let (None, Some(reach)) = (first, settings.get(super::Key::Reach)) {
            return Err(
                reach.error(0, "rules need a format, and no layout fits the inputs".to_owned())
            );
        }
        Ok(Box::leak(Box::new(Self { first, latest: Mutex::new((samples, first)), has_validator })))
    }

    fn parsed(&self, text: &str) -> Option<Case> {
        let (samples, latest) = &mut *lock(&self.latest);
        let parse = |described: Option<&'static Described>| {
            described?.parse(text.as_bytes(), Mode::Ordinary).ok()
        };
        if let Some(case) = parse(*latest) {
            return Some(case);
        }
        latest.as_ref()?;
        samples.push(text.to_owned());
        let again = learn(samples).and_then(|it| described(&it, &Settings::default()).ok()?);
        *latest = again.or(*latest);
        parse(again)
    }
}

fn described(learned: &Learned, settings: &Settings) -> Result<Option<&'static Described>, Stop> {
    let text = learned.text();
    let Ok((format, description)) = Description::parse(&text).and_then(|it| Ok((it.check()?, it)))
    else {
        return Ok(None);
    };
    Ok(Some(Box::leak(Box::new(Described::new(text, format, &description, settings)?))))
}

impl Inputs {
    pub(crate) fn described(self) -> Option<&'static Described> {
        match self {
            Self::Described(described) => Some(described),
            Self::Learned(teacher) => teacher.first,
        }
    }

    pub(super) fn parse(self, input: &[u8], mode: Mode) -> Result<Case, Error> {
        match self {
            Self::Described(described) => described.parse(input, mode),
            Self::Learned(teacher) => {
                let text = with_text(input, mode, |text| {
                    Ok(if mode == Mode::Exact { text.to_owned() } else { tidied(text) })
                })?;
                Ok(Box::new(TextCase { teacher, text, parsed: None }))
            }
        }
    }

    /// A case that is a few changes away from a valid input. With no format, only a validator can
    /// tell whether it is one.
    pub(super) fn mutated(self, input: &str, g: &mut Gen) -> Option<Instance> {
        if let Some(described) = self.described() {
            let data = described.format.read(input.as_bytes(), Mode::Ordinary).ok()?;
            return Some(described.instance(described.format.mutate(&data, g)?));
        }
        let mut text = input.to_owned();
        for _ in 0..g.int(1..=3) {
            let edit = *g.pick(&BLIND_EDITS);
            let at = g.int(0..=edit.len(&text).checked_sub(1)?);
            text = edit.apply(&text, at..at + 1);
        }
        Instance::of(self.parse(text.as_bytes(), Mode::Exact).ok()?).ok()
    }
}

impl TextCase {
    fn parsed(&mut self) -> Option<&mut Case> {
        if self.parsed.is_none() {
            self.parsed = self.teacher.parsed(&self.text);
        }
        self.parsed.as_mut()
    }
}

impl AnyCase for TextCase {
    fn render(&self) -> Result<String, Error> {
        Ok(self.text.clone())
    }

    fn explain(&self) -> Result<Option<String>, Error> {
        Ok(None)
    }

    fn is_within_reach(&self, input: &[u8]) -> Result<Reach, Error> {
        let reach = self.teacher.first.and_then(|described| described.reach.as_ref());
        Ok(if reach.is_some_and(|it| it.read(input, Mode::Ordinary).is_err()) {
            Reach::Beyond
        } else {
            Reach::Unknown
        })
    }

    fn edits(&mut self) -> Vec<Phase> {
        let blind = if self.teacher.has_validator {
            BLIND_EDITS.map(BlindEdit::phase).to_vec()
        } else {
            Vec::new()
        };
        self.parsed().map_or(blind, |case| case.edits())
    }

    fn edit_len(&mut self, edit: EditId) -> usize {
        match self.parsed() {
            Some(case) => case.edit_len(edit),
            None => BLIND_EDITS.get(edit).map_or(0, |edit| edit.len(&self.text)),
        }
    }

    fn edited(&self, edit: EditId, range: Range<usize>) -> Option<Case> {
        match &self.parsed {
            Some(case) => case.edited(edit, range),
            None => Some(Box::new(Self {
                text: BLIND_EDITS.get(edit)?.apply(&self.text, range),
                parsed: None,
                ..*self
            })),
        }
    }
}
