//! What all right outputs have in common, and so which other outputs are plainly wrong.
//!
//! Nothing here knows the statement. A habit counts only where a right output could hardly lack it: tiny
//! inputs leave a solution few choices, so whatever the statement allows tends to show among them.

use std::collections::{BTreeSet, HashMap};

use super::damage::{FAR_OUT, STRAY_WORD};
use super::output::{Output, Sample, integer};

/// A habit must hold in so many outputs, and a number must take so many values to be what a length goes by.
const ENOUGH_OUTPUTS: usize = 12;
const ENOUGH_VALUES: usize = 3;
/// With more different words than this, any word may be right.
const FEW_WORDS: usize = 10;
const CLAIMS_OF_NONE: [&str; 5] = ["-1", "no", "impossible", "no solution", "none"];

/// A number that a length or a range may go by.
#[derive(Clone, Copy, PartialEq)]
enum Measure {
    Nothing,
    OfInput(usize),
    /// The product of the input's first two numbers.
    Area,
    OfOutput(usize),
}

/// An output has `factor · measure + rest` tokens.
#[derive(Clone, Copy)]
struct Length {
    measure: Measure,
    factor: i128,
    rest: i128,
}

/// The numbers of an output from this line on, or with none those of its last line.
#[derive(Clone, Copy)]
struct Part(Option<usize>);

/// What the numbers of a part always are.
struct Numbers {
    part: Part,
    are_distinct: bool,
    least: i128,
    /// They go up to this number of the input, less 1 where they start at 0: they are positions or vertices.
    top: Option<Measure>,
    /// Inputs of one size have different ones, so they do not merely count.
    are_chosen: bool,
}

pub(super) struct Habits {
    /// How an output says that there is no solution.
    pub(super) claim_of_none: Option<Output>,
    is_never_empty: bool,
    has_few_words: bool,
    length: Option<Length>,
    numbers: Vec<Numbers>,
}

impl Measure {
    const OF_INPUT: [Self; 4] =
        [Self::OfInput(0), Self::OfInput(1), Self::OfInput(2), Self::OfInput(3)];

    fn of(self, sample: &Sample, output: &Output) -> Option<i128> {
        match self {
            Self::Nothing => Some(0),
            Self::OfInput(at) => *sample.leading.get(at)?,
            Self::Area => {
                Some(Self::OfInput(0).of(sample, output)? * Self::OfInput(1).of(sample, output)?)
            }
            Self::OfOutput(at) => integer(output.tokens().nth(at)?),
        }
    }

    fn varies(self, samples: &[&Sample]) -> bool {
        BTreeSet::from_iter(samples.iter().map(|it| self.of(it, &it.output))).len() >= ENOUGH_VALUES
    }
}

impl Length {
    /// A count that the output gives itself comes first: with one, another length may be as right.
    fn of(samples: &[&Sample]) -> Option<Self> {
        let measures = [Measure::OfOutput(0), Measure::OfOutput(1)]
            .into_iter()
            .chain(Measure::OF_INPUT)
            .chain([Measure::Area, Measure::Nothing]);
        let mut laws = measures
            .filter(|it| *it == Measure::Nothing || it.varies(samples))
            .flat_map(|measure| (1..=4).map(move |factor| (measure, factor)));
        laws.find_map(|(measure, factor)| {
            let rest = samples[0].output.tokens().count() as i128
                - factor * measure.of(samples[0], &samples[0].output)?;
            Some(Self { measure, factor, rest })
                .filter(|law| samples.iter().all(|it| law.holds(it, &it.output)))
        })
    }

    fn holds(self, sample: &Sample, output: &Output) -> bool {
        self.measure.of(sample, output).is_some_and(|it| {
            it.saturating_mul(self.factor).saturating_add(self.rest)
                == output.tokens().count() as i128
        })
    }
}

impl Part {
    fn of(self, output: &Output) -> Option<Vec<i128>> {
        output
            .lines
            .get(self.0.unwrap_or(output.lines.len().saturating_sub(1))..)?
            .iter()
            .flatten()
            .map(|it| integer(it))
            .collect()
    }
}

fn are_distinct(values: &[i128]) -> bool {
    BTreeSet::from_iter(values).len() == values.len()
}

impl Numbers {
    fn of(part: Part, samples: &[&Sample]) -> Option<Self> {
        let all: Vec<Vec<i128>> =
            samples.iter().map(|it| part.of(&it.output)).collect::<Option<_>>()?;
        let least = *all
            .iter()
            .flatten()
            .min()
            .filter(|_| all.iter().filter(|it| it.len() > 1).count() >= ENOUGH_OUTPUTS)?;
        let is_top = |measure: &Measure| {
            let tops = || {
                samples.iter().zip(&all).filter_map(|(it, own)| {
                    Some((measure.of(it, &it.output).unwrap_or(0) - 1 + least, *own.iter().max()?))
                })
            };
            tops().all(|(top, own)| own <= top)
                && BTreeSet::from_iter(tops().filter(|(top, own)| top == own)).len()
                    >= ENOUGH_VALUES
        };
        let top = Measure::OF_INPUT.into_iter().find(is_top).filter(|_| (0..=1).contains(&least));
        let mut by_size = HashMap::new();
        let are_chosen = samples.iter().zip(&all).any(|(it, own)| {
            *by_size.entry((&it.leading[..1.min(it.leading.len())], own.len())).or_insert(own)
                != own
        });
        Some(Self {
            part,
            are_distinct: all.iter().all(|it| are_distinct(it)),
            least,
            top,
            are_chosen,
        })
    }

    /// Where some inputs have no solution, the others include those that only just have one.
    fn objection(&self, sample: &Sample, output: &Output, is_tight: bool) -> Option<&'static str> {
        let own = self.part.of(output)?;
        let top =
            self.top.and_then(|it| it.of(sample, &sample.output)).map(|it| it - 1 + self.least);
        let is_outside = |value: &i128| {
            top.is_some_and(|top| {
                if self.are_chosen {
                    !(self.least..=top).contains(value)
                } else {
                    *value == -FAR_OUT
                }
            })
        };
        if self.are_distinct && (top.is_some() || is_tight) && !are_distinct(&own) {
            return Some("it repeats a number, and no right output does");
        }
        if own.iter().any(is_outside) {
            return Some("it has a number outside the range that the input gives");
        }
        (is_tight && self.least >= 0 && own.iter().any(|&it| it < self.least.min(1)))
            .then_some("it has a number that is lower than any in a right output")
    }
}

impl Habits {
    pub(super) fn of(samples: &[Sample]) -> Self {
        let has_no_other_negative = || {
            samples.iter().all(|it| {
                it.answer.trim() == "-1"
                    || it.output.lines.len() > 1
                    || it.output.tokens().count() > 1
                    || !it.answer.trim().starts_with('-')
            })
        };
        let is_claim = |it: &&Sample| {
            CLAIMS_OF_NONE.contains(&&*it.answer.trim().to_lowercase())
                && (it.answer.trim() != "-1" || has_no_other_negative())
        };
        let claim = samples.iter().find(is_claim).map(|it| it.output.clone());
        let solved = Vec::from_iter(samples.iter().filter(|it| Some(&it.output) != claim.as_ref()));
        let words = BTreeSet::from_iter(
            samples
                .iter()
                .flat_map(|it| it.output.tokens())
                .filter(|it| it.parse::<f64>().is_err()),
        );
        let has_enough = solved.len() >= ENOUGH_OUTPUTS;
        let parts = [Part(None), Part(Some(1)), Part(Some(0))].into_iter().filter(|_| has_enough);
        Self {
            is_never_empty: samples.iter().all(|it| !it.output.lines.is_empty()),
            has_few_words: words.len() <= FEW_WORDS && (words.is_empty() || has_enough),
            length: has_enough.then(|| Length::of(&solved)).flatten(),
            numbers: parts.filter_map(|part| Numbers::of(part, &solved)).collect(),
            // In a list of any length, -1 may just be one of the values.
            claim_of_none: claim.filter(|it| {
                it.text() != "-1\n"
                    || solved.iter().all(|it| {
                        it.output.tokens().all(|it| !it.starts_with('-'))
                            || it.output.lines.len() > 1
                    })
            }),
        }
    }

    /// Why an output for this input is plainly wrong, if it is.
    pub(super) fn objection(&self, sample: &Sample, output: &Output) -> Option<&'static str> {
        let claims_none = |it: &Output| {
            self.claim_of_none
                .as_ref()
                .is_some_and(|claim| claim.text().eq_ignore_ascii_case(&it.text()))
        };
        let why = match (claims_none(&sample.output), claims_none(output)) {
            _ if output.lines.is_empty() => return self.is_never_empty.then_some("it is empty"),
            _ if self.has_few_words && output.tokens().any(|it| it == STRAY_WORD) => {
                "it has a word that no right output has"
            }
            (true, true) => return None,
            (true, false) => "the input has no solution",
            (false, true) => "the input has a solution",
            _ if self.length.is_some_and(|it| !it.holds(sample, output)) => {
                "it has the wrong number of tokens"
            }
            _ => {
                return self
                    .numbers
                    .iter()
                    .find_map(|it| it.objection(sample, output, self.claim_of_none.is_some()));
            }
        };
        Some(why)
    }

    /// Whether it has numbers unlike those of any right output, which the statement may yet allow.
    pub(super) fn is_unusual(&self, output: &Output) -> bool {
        self.numbers.iter().any(|it| {
            it.part.of(output).is_some_and(|own| {
                (it.are_distinct && !are_distinct(&own))
                    || (it.least >= 0 && own.iter().any(|&value| value < it.least.min(1)))
            })
        })
    }
}
