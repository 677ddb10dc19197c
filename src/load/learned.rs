//! A problem with no description, whose format is learned from its generators and examples.

use std::sync::{Arc, Mutex};

use super::blind::Text;
use super::draws::Recorder;
use super::files::tidied;
use super::{Described, Helper, Key, Parts, Request, Settings, literals};
use crate::input::{Mode, counted, with_text};
use crate::learn::{Probe, Untested, learn, learn_with};
use crate::lock::lock;
use crate::problem::{Case, Error, InputFormat, Provenance, Rules, Stop, StoredText};

/// How many of a generator's cases teach the format; fewer once they pass so many bytes.
const SAMPLES: u64 = 100;
const SAMPLE_BYTES: usize = 4 << 20;

/// Any text is an input. Rules are only used to make other inputs from one.
pub(super) struct LearnedFormat {
    /// What cases are drawn from, which must not change during a search.
    pub(super) first: Option<Arc<Described>>,
    /// An input that breaks a rule of the format shows that the rule was chance. Before such an
    /// input is shrunk, the format is learned again with it.
    latest: Mutex<(Vec<StoredText>, Option<Arc<Described>>)>,
    /// For each generator, if its draws can be recorded.
    pub(super) recorders: Vec<Option<Arc<Recorder>>>,
    settings: Settings,
    /// A validator has the last word, so where no format fits, text can be cut blindly.
    has_validator: bool,
    untested: Vec<Untested>,
}

/// A generator's first cases.
fn samples(generator: &Helper) -> Result<Vec<String>, Stop> {
    let (mut samples, mut bytes) = (Vec::new(), 0);
    for seed in 1..=SAMPLES {
        let output = generator.generate(seed)?;
        let text = with_text(&output, Mode::Ordinary, |text| Ok(tidied(text)))
            .ok()
            .filter(|it| !it.trim().is_empty());
        let nothing =
            || Stop::broken(&generator.title, &format!("prints no text with seed {seed}"), "", b"");
        bytes += output.len();
        samples.push(text.ok_or_else(nothing)?);
        if seed >= 3 && bytes > SAMPLE_BYTES {
            break;
        }
    }
    Ok(samples)
}

impl LearnedFormat {
    /// Learns from the examples, the generators, and `own`, which is the user's failing input.
    pub(super) fn new(
        parts: &mut Parts,
        own: Option<&[u8]>,
        settings: &Settings,
        request: &Request,
    ) -> Result<(Self, Rules), Stop> {
        let own =
            own.map(|bytes| with_text(bytes, Mode::Ordinary, |text| Ok(tidied(text)))).transpose();
        // A package's validator may insist on a space at the end of a line.
        for example in parts.examples.iter_mut().filter(|_| parts.of_package.validator.is_none()) {
            example.input = example.input.map(|text| Ok(tidied(text)))?;
        }
        let mut inputs: Vec<StoredText> =
            parts.examples.iter().map(|it| it.input.clone()).collect();
        inputs.extend(own.map_err(Error::from)?.map(StoredText::in_memory));
        let mut recorders = Vec::new();
        for generator in parts.generators.iter().filter(|_| !request.runs_nothing) {
            let samples = samples(generator)?;
            recorders.push(Recorder::new(generator, &samples).map(Arc::new));
            inputs.extend(samples.into_iter().map(StoredText::in_memory));
        }
        let (validators, is_confirmed) =
            (parts.all_validators(), parts.of_package.validator.is_some());
        let has_validator = !validators.is_empty();
        let is_valid = |input: &str| {
            let mut objections =
                validators.iter().map(|it| it.objection(input.as_bytes(), Provenance::Learned));
            Ok(objections.find_map(Result::transpose).transpose()?.is_none())
        };
        let (learned, untested) = match has_validator && request.draws_cases {
            true => learn_with(
                &inputs,
                &Probe::new(&is_valid, is_confirmed, literals::numbers(&parts.validator_sources())),
            )?
            .unzip(),
            false => (learn(&inputs)?, None),
        };
        let first =
            learned.map(|it| Described::learned(it.text(), settings)).transpose()?.flatten();
        if let (None, Some(reach)) = (&first, settings.get(Key::Reach)) {
            return Err(
                reach.error("rules need a format, and no layout fits the inputs".to_owned())
            );
        }
        let count = counted(inputs.len(), "input");
        let note = match (first.is_some(), has_validator) {
            (true, _) if is_confirmed => {
                format!("the format was learned from {count}, and the validator has the last word")
            }
            (true, _) => format!(
                "the rules were learned from only {count}, so an input that is made by them is a guess"
            ),
            (false, true) => {
                "no layout fits the inputs, so lines and fields are cut under the validator"
                    .to_owned()
            }
            (false, false) => {
                "no layout fits the inputs, so twincheck changes none itself".to_owned()
            }
        };
        let latest = Mutex::new((inputs, first.clone()));
        let (settings, untested) = (settings.clone(), untested.unwrap_or_default());
        let format = Self { first, recorders, latest, settings, has_validator, untested };
        Ok((format, Rules::Learned { note, is_confirmed }))
    }

    fn read_by_rules(&self, text: &str) -> Option<Case> {
        let (samples, latest) = &mut *lock(&self.latest);
        let read = |described: &Arc<Described>| {
            Some(described.case(
                text.to_owned(),
                described.format.read(text.as_bytes(), Mode::Ordinary).ok()?,
            ))
        };
        read(latest.as_ref()?).or_else(|| {
            samples.push(StoredText::in_memory(text.to_owned()));
            read(
                latest.insert(
                    Described::learned(learn(samples).ok()??.text(), &self.settings).ok()??,
                ),
            )
        })
    }
}

impl InputFormat for LearnedFormat {
    fn read(&self, input: &[u8], mode: Mode) -> Result<Case, Error> {
        let text = with_text(input, mode, |text| {
            Ok(if mode == Mode::Exact { text.to_owned() } else { tidied(text) })
        })?;
        Ok(Case::new(
            text,
            Provenance::Stated,
            Text { learned: self.first.clone(), is_editable: false },
        ))
    }

    fn doubt_about(&self, case: &Case) -> Option<String> {
        let format = &self.first.as_ref()?.format;
        let ranges = format.ranges_in(&format.read(case.bytes(), Mode::Ordinary).ok()?);
        let novelty = self.untested.iter().find_map(|it| it.novelty(*ranges.get(it.name())?))?;
        Some(format!(
            "no test has {novelty}; if the statement does not allow that, the validator is at fault"
        ))
    }

    fn under_learned_rules(&self, case: &Case) -> Option<Case> {
        self.read_by_rules(case.text()).or_else(|| {
            let text = Text { learned: self.first.clone(), is_editable: true };
            self.has_validator.then(|| Case::new(case.text().to_owned(), Provenance::Learned, text))
        })
    }
}

/// The description that these inputs and generators show.
pub(crate) fn describe(inputs: Vec<StoredText>, request: &Request) -> Result<Option<String>, Stop> {
    let inputs = inputs.iter().map(|it| it.map(|text| Ok(tidied(text))));
    let mut inputs = inputs.collect::<Result<Vec<_>, _>>()?;
    for generator in &Parts::of(&request.flags, request)?.generators {
        inputs.extend(samples(generator)?.into_iter().map(StoredText::in_memory));
    }
    Ok(learn(&inputs)?.map(|learned| learned.text()))
}
