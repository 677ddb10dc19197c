//! A description as the format of a problem.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::files::read_up_to;
use super::literals;
use super::settings::{Given, Key, Settings, SubtaskLine};
use crate::input::{InputError, Mode, visible_path};
use crate::notation::{Data, Description, Drawn, Fault, Format, MAX_DESCRIPTION_BYTES};
use crate::problem::{
    Case, Choices, Dimension, EditId, Error, Gen, InputFormat, InputSpace, Phase, Provenance,
    Reach, Scale, Stop, Structure, Validator,
};

const MAX_SUBTASKS: usize = 30;

pub(crate) struct Described {
    /// The description, without its settings.
    pub(crate) text: String,
    pub(crate) format: Format,
    /// The same with the rules of `reach` added.
    pub(super) reach: Option<Arc<Format>>,
    pub(crate) subtasks: Vec<Subtask>,
    pub(crate) description: Description,
    provenance: Provenance,
}

/// A group of tests. An input belongs to each one whose rules it meets.
pub(crate) struct Subtask {
    pub(crate) name: String,
    pub(crate) points: u32,
    /// As a `.twin` file has it.
    pub(crate) line: String,
    /// The description with the subtask's rules added.
    pub(crate) described: Arc<Described>,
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
        let mut described = Self::new(text, format, &description, &settings)?;
        for given in settings.all(Key::Subtask) {
            if settings.get(Key::Transform).is_some() {
                return Err(given.error(
                    "with a `transform`, rules are only about drafts, so they cannot sort tests"
                        .to_owned(),
                ));
            }
            described.add_subtask(given)?;
        }
        Ok((described, settings))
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
        let reach = reach.transpose()?.map(Arc::new);
        let mut text = text;
        for setting in description.settings().iter().rev() {
            let end = text[setting.key_at..]
                .find(['\n', '\r'])
                .map_or(text.len(), |len| setting.key_at + len + 1);
            text.drain(setting.key_at..end);
        }
        let (subtasks, description) = (Vec::new(), description.clone());
        Ok(Self { reach, subtasks, description, text, format, provenance: Provenance::Stated })
    }

    fn add_subtask(&mut self, given: &Given) -> Result<(), Stop> {
        let SubtaskLine { name, points, rules } =
            SubtaskLine::parse(&given.value).map_err(|why| given.error(why.to_owned()))?;
        if self.subtasks.iter().any(|it| it.name.eq_ignore_ascii_case(name)) {
            return Err(given.error(format!("two subtasks are named `{name}`")));
        }
        if self.subtasks.len() == MAX_SUBTASKS {
            return Err(given.error(format!("a problem has at most {MAX_SUBTASKS} subtasks")));
        }
        let format = if rules.trim().is_empty() {
            self.description.check()
        } else {
            self.description.check_with(rules)
        };
        let format = format.map_err(|fault| {
            given.fault(Fault { at: fault.at + given.value.len() - rules.len(), ..fault })
        })?;
        let (text, reach, description) =
            (self.text.clone(), self.reach.clone(), self.description.clone());
        let described = Arc::new(Self {
            text,
            format,
            reach,
            subtasks: Vec::new(),
            description,
            provenance: self.provenance,
        });
        let line = format!("subtask {}", given.value);
        self.subtasks.push(Subtask { name: name.to_owned(), points, line, described });
        Ok(())
    }

    /// Tells its generators, and those of its subtasks, of values that are worth trying.
    pub(super) fn add_literals(&mut self, sources: &[PathBuf]) {
        literals::add(&mut self.format.dictionary, sources);
        for described in self.subtasks.iter_mut().filter_map(|it| Arc::get_mut(&mut it.described)) {
            described.format.dictionary.clone_from(&self.format.dictionary);
        }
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

impl Subtask {
    pub(crate) fn has(&self, exact_input: &str) -> bool {
        self.described.format.validate(exact_input.as_bytes()).is_ok()
    }
}

/// A subtask's rules can change how the others are read, as by numbering vertices from 0.
impl Validator for Described {
    fn objection(&self, input: &[u8], _: Provenance) -> Result<Option<String>, Stop> {
        Ok(self.format.validate(input).err().map(|it| it.message().to_owned()))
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
        Ok(self.format.validate(input)?)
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
