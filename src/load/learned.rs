//! A problem with no description, whose format is learned from its generators and examples.

use super::examples::Example;
use super::helper::Helper;
use super::inputs::{Inputs, Teacher, tidied};
use super::parts::{Cast, Parts};
use super::settings::Settings;
use super::{Loaded, Notes, Request};
use crate::input::{Mode, counted, with_text};
use crate::learn::learn;
use crate::problem::Stop;

/// How many of a generator's cases teach the format; fewer once they pass so many bytes.
const SAMPLES: u64 = 100;
const SAMPLE_BYTES: usize = 4 << 20;

/// A generator's first cases. One that ignores its seed and always prints the same gets a warning.
pub(super) fn samples(generator: &Helper, notes: &Notes) -> Result<Vec<String>, Stop> {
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
    if samples.iter().all(|sample| *sample == samples[0]) {
        notes.add(format!(
            "{} always prints the same input; it should seed itself with its last argument",
            generator.title
        ));
    }
    Ok(samples)
}

/// `own` is the user's failing input, if they gave one.
pub(crate) fn learned(own: Option<&[u8]>, request: &Request) -> Result<Loaded, Stop> {
    let settings = request.flags.clone();
    let own = own
        .map(|bytes| with_text(bytes, Mode::Ordinary, |text| Ok(tidied(text))))
        .transpose()
        .map_err(crate::problem::Error::from)?;
    Ok(parts("the problem", Cast::of(&settings, request)?, own, &settings, request)?.load(settings))
}

pub(super) fn parts(
    id: &str,
    mut cast: Cast,
    own: Option<String>,
    settings: &Settings,
    request: &Request,
) -> Result<Parts, Stop> {
    cast.examples
        .iter_mut()
        .for_each(|example: &mut Example| example.input = tidied(&example.input));
    let mut inputs: Vec<String> =
        cast.examples.iter().map(|example| example.input.clone()).chain(own).collect();
    for generator in cast.generators.iter().filter(|_| !request.runs_nothing) {
        inputs.extend(samples(generator, &request.notes)?);
    }
    let has_validator = !cast.validators.is_empty();
    let mut learned = learn(&inputs);
    if let Some(learned) = learned.as_mut().filter(|_| has_validator && request.draws_cases) {
        let is_valid = |input: &str| {
            let objection = cast
                .validators
                .iter()
                .find_map(|it| it.objection(input.as_bytes(), true).transpose());
            Ok::<_, Stop>(objection.transpose()?.is_none())
        };
        learned.loosen(&is_valid)?;
    }
    let count = counted(inputs.len(), "input");
    let teacher = Teacher::new(inputs, learned.as_ref(), settings, has_validator)?;
    let caveat = match (
        Inputs::Learned(teacher).described().is_some(),
        has_validator,
        cast.generators.is_empty(),
    ) {
        (true, true, _) => {
            format!("the format was learned from {count}, and the validator has the last word")
        }
        (true, false, false) => {
            format!("the rules were learned from {count}; check the input against the statement")
        }
        (true, false, true) => format!(
            "the rules were learned from only {count}, and cases stay close to what they show"
        ),
        (false, true, _) => {
            "no layout fits the inputs, so lines and fields are cut under the validator".to_owned()
        }
        (false, false, _) => {
            "no layout fits the inputs, so none is changed or shrunk; a --validator allows it"
                .to_owned()
        }
    };
    Ok(Parts::new(id, Inputs::Learned(teacher), cast, Some(caveat), request))
}

/// The description that these inputs and generators show.
pub(crate) fn describe(mut inputs: Vec<String>, request: &Request) -> Result<Option<String>, Stop> {
    inputs.iter_mut().for_each(|input| *input = tidied(input));
    for generator in &Cast::of(&request.flags, request)?.generators {
        inputs.extend(samples(generator, &request.notes)?);
    }
    Ok(learn(&inputs).map(|learned| learned.text()))
}
