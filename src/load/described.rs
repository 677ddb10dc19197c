//! A description as the format of a problem.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::files::read_up_to;
use super::settings::{Key, Settings};
use crate::input::{InputError, Mode, visible_path};
use crate::notation::{Data, Description, Drawn, Format, MAX_DESCRIPTION_BYTES};
use crate::problem::{
    Case, Choices, Dimension, EditId, Error, Gen, InputFormat, InputSpace, Phase, Provenance,
    Reach, Scale, Stop, Structure,
};

pub(crate) struct Described {
    /// The description, without its settings.
    pub(crate) text: String,
    pub(crate) format: Format,
    /// The same with the rules of `reach` added.
    pub(super) reach: Option<Format>,
    provenance: Provenance,
}

struct DescribedCase {
    described: Arc<Described>,
    data: Data,
}

/// Notepad adds `.txt` to whatever it saves.
pub(crate) fn is_description(path: &Path) -> bool {
    let name = path.to_string_lossy().to_ascii_lowercase();
    name.ends_with(".twin") || name.ends_with(".twin.txt")
}

impl Described {
    /// A file's description, and its settings under the flags.
    pub(crate) fn of_file(path: &Path, flags: &Settings) -> Result<(Self, Settings), Stop> {
        let in_file = |error: InputError| Stop::Broken(format!("{}: {error}", visible_path(path)));
        let text =
            Description::decode(&read_up_to(path, MAX_DESCRIPTION_BYTES)?).map_err(in_file)?;
        let description = Description::parse(&text).map_err(|fault| in_file(fault.place(&text)))?;
        let settings = Settings::of_file(path, &text, description.settings())?.under(flags);
        let format = description.check().map_err(|fault| in_file(fault.place(&text)))?;
        Ok((Self::new(text, format, &description, &settings)?, settings))
    }

    /// The description that a learner wrote, unless no input can be drawn from it.
    pub(super) fn learned(text: String, settings: &Settings) -> Result<Option<Arc<Self>>, Stop> {
        let Ok((format, description)) =
            Description::parse(&text).and_then(|it| Ok((it.check()?, it)))
        else {
            return Ok(None);
        };
        let described = Self::new(text, format, &description, settings)?;
        Ok(Some(Arc::new(Self { provenance: Provenance::Learned, ..described })))
    }

    fn new(
        text: String,
        format: Format,
        description: &Description,
        settings: &Settings,
    ) -> Result<Self, Stop> {
        let reach = settings
            .get(Key::Reach)
            .map(|given| description.check_with(&given.value).map_err(|fault| given.fault(fault)));
        let reach = reach.transpose()?;
        let mut text = text;
        for setting in description.settings().iter().rev() {
            let end = text[setting.key_at..]
                .find(['\n', '\r'])
                .map_or(text.len(), |len| setting.key_at + len + 1);
            text.drain(setting.key_at..end);
        }
        Ok(Self { reach, text, format, provenance: Provenance::Stated })
    }

    pub(super) fn case(self: &Arc<Self>, text: String, data: Data) -> Case {
        Case::new(text, self.provenance, DescribedCase { described: Arc::clone(self), data })
    }

    pub(super) fn drawn_case(self: &Arc<Self>, drawn: Drawn) -> Case {
        self.case(drawn.input, drawn.data)
    }

    pub(super) fn reach_of(&self, case: &Case) -> Reach {
        match self.reach.as_ref().map(|it| it.read(case.bytes(), Mode::Ordinary)) {
            None => Reach::Unknown,
            Some(Ok(_)) => Reach::Stated,
            Some(Err(_)) => Reach::Beyond,
        }
    }
}

impl InputFormat for Arc<Described> {
    fn read(&self, input: &[u8], mode: Mode) -> Result<Case, Error> {
        let data = self.format.read(input, mode)?;
        let text = match mode {
            Mode::Exact => String::from_utf8_lossy(input).into_owned(),
            _ => self.format.write(&data),
        };
        Ok(self.case(text, data))
    }

    fn validate(&self, input: &[u8]) -> Result<(), Error> {
        Ok(self.format.read(input, Mode::Exact).map(drop)?)
    }

    fn dimensions(&self) -> Vec<Dimension> {
        self.format.dimensions()
    }
}

impl InputSpace for Arc<Described> {
    fn all_inputs(&self, most: usize) -> Option<Vec<String>> {
        // Learned rules may leave valid inputs out.
        (self.provenance == Provenance::Stated).then(|| self.format.all_inputs(most)).flatten()
    }

    fn mutated(&self, input: &str, g: &mut Gen) -> Option<Case> {
        let data = self.format.read(input.as_bytes(), Mode::Ordinary).ok()?;
        Some(self.drawn_case(self.format.mutate(&data, g)?))
    }

    fn worst_case(&self, choices: &mut Choices, percent: u8, g: &mut Gen) -> Option<Case> {
        Some(self.drawn_case(self.format.worst_case(choices, percent, g)?))
    }
}

impl Structure for DescribedCase {
    fn reach(&self, case: &Case) -> Result<Reach, Error> {
        Ok(self.described.reach_of(case))
    }

    fn scale(&self, case: &Case) -> Scale {
        match self.described.provenance {
            Provenance::Stated => self.described.format.scale(&self.data),
            // It must compare with a generator's cases, which are only text.
            Provenance::Learned => Scale::of(case.text()),
        }
    }

    fn extents(&self) -> Vec<i128> {
        self.described.format.extents(&self.data)
    }

    fn categories(&self) -> Vec<u8> {
        self.described.format.categories(&self.data)
    }

    fn edits(&self) -> Vec<Phase> {
        self.described.format.edit_phases()
    }

    fn edit_len(&self, _: &Case, edit: EditId) -> usize {
        self.described.format.edit_len(edit, &self.data)
    }

    fn edited(&self, _: &Case, edit: EditId, range: Range<usize>) -> Option<Case> {
        Some(self.described.drawn_case(self.described.format.edited(edit, &self.data, range)?))
    }
}
