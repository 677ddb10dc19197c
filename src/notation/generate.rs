//! Drawing valid cases of a format: building, reading back, and trying again.

use std::ops::Range;

use super::build::{self, Constraints, DeadEnd};
use super::draw::Sampler;
use super::fault::{Fault, fault};
use super::model::{Model, ROOT};
use super::read::read_narrow;
use super::roles::Roles;
use super::{Data, Dictionary, Drawn, Format, Strategy, check, edit, summary};
use crate::input::MAX_INPUT_BYTES;
use crate::problem::{Choices, EditId, Gen, Phase, Size};

/// How many cases are built before a draw settles for the known one, or a description is refused.
const DRAW_ATTEMPTS: usize = 30;
const WITNESS_ATTEMPTS: u64 = 12;
/// A grown case is costly to build.
const GROWTH_ATTEMPTS: usize = 3;

/// Why a built case was no good.
pub(super) enum Miss {
    DeadEnd(DeadEnd),
    Broken(Data),
}

/// About how many bytes the smallest input has, at the most.
pub(crate) fn least_bytes(model: &Model) -> i128 {
    let ranges = model.ranges();
    let rows = (1..model.scopes.len()).map(|scope| model.occurrences(scope, ROOT));
    let letters = model.fields().filter(|&var| model.vars[var].domain.letters().is_some());
    let sizes = rows.chain(letters.map(|var| model.bytes(var, ROOT)));
    sizes.map(|size| size.range(&ranges).lo.max(0).saturating_mul(2)).fold(0, i128::saturating_add)
}

impl Format {
    pub(crate) fn new(model: Model) -> Result<Self, Fault> {
        if least_bytes(&model) > MAX_INPUT_BYTES as i128 {
            return fault(
                0,
                format!("the smallest input would have over {} MiB", MAX_INPUT_BYTES >> 20),
            );
        }
        let (constraints, roles) = (Constraints::of(&model), Roles::of(&model));
        let dictionary =
            Dictionary { numbers: Vec::new(), words: summary::literals(&model.layout) };
        let format = Self { model, constraints, roles, witness: None, dictionary };
        let mut last_miss = None;
        for seed in 0..WITNESS_ATTEMPTS {
            let size = Size::ALL[seed as usize / 4];
            let strategy =
                [Strategy::SmallValues, Strategy::Swarm, Strategy::Limits, Strategy::Uniform]
                    [seed as usize % 4];
            match format.attempts(strategy, &mut Gen::new(size, seed, &[])) {
                Ok(witness) => return Ok(Self { witness: Some(witness), ..format }),
                Err(miss) => last_miss = last_miss.or(Some(miss)),
            }
        }
        Err(format.blame(last_miss))
    }

    /// Names the rule that no drawn case met.
    pub(super) fn blame(&self, miss: Option<Miss>) -> Fault {
        let model = &self.model;
        let rule = match miss {
            Some(Miss::Broken(data)) => check::check(model, &data)
                .err()
                .and_then(|it| model.rules.iter().rfind(|rule| rule.at == it.rule_at)),
            Some(Miss::DeadEnd(DeadEnd(var))) => model
                .rules
                .iter()
                .filter(|rule| rule.vars.contains(&var))
                .max_by_key(|rule| (rule.comparison().is_none(), rule.vars.len())),
            None => None,
        };
        let (at, rule) = rule.map_or((0, "these rules".to_owned()), |it| {
            (it.at, format!("`{}` together with the other rules", it.reading))
        });
        let hint = "if some can, leave it to a `transform`";
        Fault::new(at, format!("it seems that no input can meet {rule}; {hint}"))
    }

    /// Whether a strategy has anything to work on here.
    pub(crate) fn suits(&self, strategy: Strategy) -> bool {
        match strategy {
            Strategy::ManyTests => self.has_tests(),
            Strategy::Lopsided => !self.roles.rivals.is_empty(),
            Strategy::EachCount => self.count_turns().iter().any(|&cases| cases > 0),
            _ => true,
        }
    }

    /// A valid case, as near to the strategy and to the size of `g` as the rules allow.
    pub(crate) fn draw(&self, strategy: Strategy, g: &mut Gen) -> Drawn {
        let drawn = self.attempts(strategy, g).ok().or_else(|| self.witness.clone());
        let drawn = drawn.expect("a format has a witness");
        // State that is left over from an earlier test shows best when the test is the same.
        let repeats_tests = strategy == Strategy::ManyTests
            && self.suits(strategy)
            && g.size() <= Size::Small
            && g.chance(25);
        let twice = |g: &mut Gen| {
            self.confirm(self.rebuilt(
                &edit::with_tests_twice(&self.model, drawn.data.clone()),
                strategy,
                g,
            )?)
            .ok()
        };
        repeats_tests.then(|| twice(g)).flatten().unwrap_or(drawn)
    }

    /// See `InputSpace::worst_case`.
    pub(crate) fn worst_case(
        &self,
        choices: &mut Choices,
        percent: u8,
        g: &mut Gen,
    ) -> Option<Drawn> {
        let mut sampler = Sampler::new(self, Strategy::Worst, g).following(choices, percent);
        let mut steps_left = MAX_INPUT_BYTES as i64;
        let data =
            build::build(&self.model, &self.constraints, &mut sampler, None, &mut steps_left);
        *choices = sampler.into_choices();
        self.confirm(data.ok()?).ok()
    }

    /// Builds cases until one is valid. Each failure that was costly makes the next case smaller.
    pub(super) fn attempts(&self, strategy: Strategy, g: &mut Gen) -> Result<Drawn, Miss> {
        let most = match g.size() {
            Size::Tiny | Size::Small => 20_000,
            Size::Medium => 300_000,
            Size::Large => 8 << 20,
            Size::Max => MAX_INPUT_BYTES as i64,
        };
        let allowed = most + 8 * least_bytes(&self.model) as i64;
        let (mut size_percent, mut attempt) = (100, 0);
        loop {
            let strategy = if attempt < 4 {
                strategy
            } else {
                *g.pick(&[strategy, Strategy::Swarm, Strategy::Limits])
            };
            let (mut sampler, mut steps_left) = (
                Sampler::new(self, strategy, g).after_failure(size_percent, attempt % 3 > 0),
                allowed,
            );
            let miss = match build::build(
                &self.model,
                &self.constraints,
                &mut sampler,
                None,
                &mut steps_left,
            ) {
                Ok(data) => match self.confirm(data) {
                    Ok(drawn) => return Ok(Drawn { is_cut: sampler.is_cut, ..drawn }),
                    Err(data) => Miss::Broken(data),
                },
                Err(dead_end) => Miss::DeadEnd(dead_end),
            };
            attempt += 1;
            if attempt == DRAW_ATTEMPTS {
                return Err(miss);
            }
            size_percent = match allowed - steps_left {
                1_000_000.. => size_percent / 2,
                1000.. => size_percent * 3 / 4,
                _ => {
                    size_percent
                        - i128::from(attempt > 3 && g.size() > Size::Small) * size_percent / 5
                }
            };
        }
    }

    /// The case with its input, if that reads back as exact and as the same case.
    pub(super) fn confirm(&self, data: Data) -> Result<Drawn, Data> {
        let input = self.write(&data);
        let reads_back = input.len() <= MAX_INPUT_BYTES
            && read_narrow(&self.model, &input).is_ok_and(|again| {
                let mut columns = again.columns.iter().zip(&data.columns);
                again.starts == data.starts
                    && columns.all(|(again, own)| again.has_same_values(own))
            });
        if reads_back { Ok(Drawn { data, input, is_cut: false }) } else { Err(data) }
    }

    fn rebuilt(&self, template: &Data, strategy: Strategy, g: &mut Gen) -> Option<Data> {
        let mut steps_left =
            8 * template.cells() as i64 + 8 * least_bytes(&self.model) as i64 + 10_000;
        build::build(
            &self.model,
            &self.constraints,
            &mut Sampler::new(self, strategy, g),
            Some(template),
            &mut steps_left,
        )
        .ok()
    }

    /// A valid case that is a few random changes away from `data`, if one is found. From medium size on,
    /// it is `data` grown to the size of `g`.
    pub(crate) fn mutate(&self, data: &Data, g: &mut Gen) -> Option<Drawn> {
        use Strategy::*;
        let grows = g.size() >= Size::Medium;
        (0..if grows { GROWTH_ATTEMPTS } else { DRAW_ATTEMPTS }).find_map(|_| {
            let change = if grows { edit::grown } else { edit::mutated };
            let template = change(self, data.clone(), g);
            // It draws the values that the template lacks.
            let strategy =
                *g.pick(&[SmallValues, Swarm, Limits, Related, Special, Special, Literals]);
            self.confirm(self.rebuilt(&template, strategy, g).filter(|new| new != data)?).ok()
        })
    }

    pub(crate) fn edit_phases(&self) -> Vec<Phase> {
        edit::edits(self).iter().map(|edit| edit.phase()).collect()
    }

    pub(crate) fn edit_len(&self, edit: EditId, data: &Data) -> usize {
        edit::edits(self)[edit].len(self, data)
    }

    /// `data` after an edit, if that gives another valid case.
    pub(crate) fn edited(&self, edit: EditId, data: &Data, range: Range<usize>) -> Option<Drawn> {
        // An earlier edit of the same sweep may have left fewer things than the range was made for.
        let range = Some(range.start..range.end.min(self.edit_len(edit, data)))
            .filter(|it| !it.is_empty())?;
        let template =
            Some(edit::edits(self)[edit].apply(self, data, range)).filter(|new| new != data)?;
        let edited =
            self.rebuilt(&template, Strategy::Plainest, &mut Gen::new(Size::Tiny, 0, &[]))?;
        self.confirm(Some(edited).filter(|new| new != data)?).ok()
    }
}
