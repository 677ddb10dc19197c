//! A described format as the format of a problem.

use std::ops::Range;

use super::settings::{Key, Settings};
use crate::input::Mode;
use crate::notation::{self, Data, Description, Drawn};
use crate::problem::{AnyCase, Case, EditId, Error, Instance, Phase, Reach, Scale, Stop};

pub(crate) struct Described {
    /// The description, without its settings.
    pub(crate) text: String,
    pub(crate) format: notation::Format,
    /// The same with the rules of `reach` added.
    pub(super) reach: Option<notation::Format>,
}

struct DescribedCase {
    described: &'static Described,
    data: Data,
}

impl Described {
    pub(super) fn new(
        text: String,
        format: notation::Format,
        description: &Description,
        settings: &Settings,
    ) -> Result<Self, Stop> {
        let reach = settings.get(Key::Reach).map(|given| {
            // A fault may lie in a rule of the file that these contradict; it is still theirs.
            let narrowed =
                description.clone().with_rules(&given.value, text.len()).and_then(|it| it.check());
            narrowed
                .map_err(|fault| given.error(fault.at.saturating_sub(text.len()), fault.message))
        });
        let reach = reach.transpose()?;
        let mut text = text;
        for setting in description.settings().iter().rev() {
            let end = text[setting.key_at..]
                .find(['\n', '\r'])
                .map_or(text.len(), |len| setting.key_at + len + 1);
            text.drain(setting.key_at..end);
        }
        Ok(Self { reach, text, format })
    }

    pub(super) fn parse(&'static self, input: &[u8], mode: Mode) -> Result<Case, Error> {
        Ok(Box::new(DescribedCase { described: self, data: self.format.read(input, mode)? }))
    }

    pub(super) fn instance(&'static self, drawn: Drawn) -> Instance {
        Instance {
            case: Box::new(DescribedCase { described: self, data: drawn.data }),
            input: drawn.input,
        }
    }
}

impl AnyCase for DescribedCase {
    fn render(&self) -> Result<String, Error> {
        Ok(self.described.format.write(&self.data))
    }

    fn explain(&self) -> Result<Option<String>, Error> {
        Ok(None)
    }

    fn is_within_reach(&self, input: &[u8]) -> Result<Reach, Error> {
        let is_beyond = self
            .described
            .reach
            .as_ref()
            .is_some_and(|reach| reach.read(input, Mode::Ordinary).is_err());
        Ok(if is_beyond { Reach::Beyond } else { Reach::Unknown })
    }

    fn scale(&self, _: &[u8]) -> Scale {
        self.described.format.scale(&self.data)
    }

    fn edits(&mut self) -> Vec<Phase> {
        self.described.format.edit_phases()
    }

    fn edit_len(&mut self, edit: EditId) -> usize {
        self.described.format.edit_len(edit, &self.data)
    }

    fn edited(&self, edit: EditId, range: Range<usize>) -> Option<Case> {
        Some(Box::new(Self {
            data: self.described.format.edited(edit, &self.data, range)?,
            ..*self
        }))
    }
}
