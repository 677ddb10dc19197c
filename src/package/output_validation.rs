//! How a package judges an output: by its output validators, or by the default one and its flags.

use std::sync::{Arc, OnceLock};

use super::config::Config;
use super::input_validation::InputValidation;
use super::programs::short_name;
use super::test_data::TestSettings;
use crate::input::quoted;
use crate::load::{Convention, Helper, ProgramChecker};
use crate::problem::compare::TokenComparison;
use crate::problem::{Assessment, Case, Crash, CrashKind, CustomChecker, End, Run, Stop};

/// Scores that differ by no more than this share are the same.
const SCORE_TOLERANCE: f64 = 1e-6;

/// Output validators that must all accept.
pub(super) struct OutputValidators {
    validators: Vec<Arc<ProgramChecker>>,
    inputs: Arc<InputValidation>,
    minimizes: bool,
    answers_are_outputs: OnceLock<bool>,
}

/// The default validator, where groups give it different flags.
pub(super) struct ComparisonByGroup {
    pub(super) inputs: Arc<InputValidation>,
    pub(super) common_flags: Vec<String>,
}

/// With the flags of problem.yaml, and then those of each input's group.
pub(super) fn with_flags(
    helper: Helper,
    config: &Config,
    inputs: &Arc<InputValidation>,
) -> Result<ProgramChecker, Stop> {
    let (common, name, inputs) =
        (config.yaml.words("validator_flags"), short_name(&helper.program), Arc::clone(inputs));
    let flags = move |input: &[u8]| {
        Ok([common.clone(), inputs.settings_for(input)?.output.of(&name)].concat())
    };
    ProgramChecker::new(helper, Convention::Kattis { flags: Box::new(flags) })
}

/// What the default validator does with these flags.
fn comparison(flags: &[String]) -> Result<TokenComparison, String> {
    let (mut comparison, mut flags) =
        (TokenComparison { ignores_case: true, ..TokenComparison::EXACT }, flags.iter());
    while let Some(flag) = flags.next() {
        let mut tolerance = || {
            let value = flags.next().map_or("", String::as_str);
            let tolerance = value.parse().ok().filter(|it: &f64| it.is_finite() && *it >= 0.0);
            tolerance.map(Some).ok_or(format!(
                "expected a number such as 1e-6 after {flag}, found {}",
                quoted(value)
            ))
        };
        match flag.as_str() {
            "case_sensitive" => comparison.ignores_case = false,
            "space_change_sensitive" => comparison.minds_spaces = true,
            "float_absolute_tolerance" => comparison.absolute_error = tolerance()?,
            "float_relative_tolerance" => comparison.relative_error = tolerance()?,
            "float_tolerance" => {
                comparison.absolute_error = tolerance()?;
                comparison.relative_error = comparison.absolute_error;
            }
            _ => return Err(format!("the default validator has no flag {}", quoted(flag))),
        }
    }
    Ok(comparison)
}

/// The default validator's for these tests. A refusal names the file and the key at fault.
pub(super) fn comparison_of(
    config: &Config,
    settings: &TestSettings,
) -> Result<TokenComparison, Stop> {
    let common = config.yaml.words("validator_flags");
    let alone = comparison(&common).map_err(|why| config.yaml.refusal("validator_flags", &why))?;
    let Some((yaml, key)) = &settings.output_source else { return Ok(alone) };
    comparison(&[common, settings.output.of("")].concat()).map_err(|why| yaml.refusal(key, &why))
}

impl CustomChecker for ComparisonByGroup {
    fn title(&self) -> &str {
        "the default output validator"
    }

    fn check(&self, case: &Case, answer: &str, output: &str) -> Result<Assessment, Stop> {
        let flags =
            [self.common_flags.clone(), self.inputs.settings_for(case.bytes())?.output.of("")]
                .concat();
        Ok(comparison(&flags).map_err(Stop::Broken)?.objection(answer, output).into())
    }
}

impl OutputValidators {
    pub(super) fn new(
        validators: Vec<Arc<ProgramChecker>>,
        config: &Config,
        inputs: Arc<InputValidation>,
    ) -> Self {
        Self {
            validators,
            inputs,
            minimizes: config.minimizes(),
            answers_are_outputs: OnceLock::new(),
        }
    }

    /// An output that scores worse than the answer does is not right.
    fn assess(&self, input: &[u8], answer: &str, output: &str) -> Result<Assessment, Stop> {
        for validator in &self.validators {
            let (assessment, score) = validator.check_and_score(input, answer, output)?;
            if !assessment.is_accepted() {
                return Ok(assessment);
            }
            let Some(score) = score.filter(|_| answer != output) else { continue };
            let Some(best) = validator.check_and_score(input, answer, answer)?.1 else { continue };
            let loss = if self.minimizes { score - best } else { best - score };
            if loss > SCORE_TOLERANCE * best.abs() {
                return Ok(Assessment::Rejected(format!(
                    "the output scores {score}, and the answer scores {best}"
                )));
            }
        }
        Ok(Assessment::Accepted)
    }

    /// Where `.ans` files are hints, a new input has none, and the reference's output may not do for one.
    fn assess_by_hint(&self, input: &[u8], answer: &str, output: &str) -> Result<Assessment, Stop> {
        if TokenComparison::EXACT.objection(answer, output).is_none() {
            return Ok(Assessment::Accepted);
        }
        if self.assess(input, answer, answer)?.is_accepted() {
            return self.assess(input, answer, output);
        }
        let why = "the output is not the reference's, and only the package's own tests have the .ans file to judge it by";
        let end = End::Crashed(Crash {
            kind: CrashKind::Exit,
            why: why.to_owned(),
            signature: String::new(),
        });
        Ok(Assessment::Crashed(Arc::new(Run::ended(end))))
    }
}

impl CustomChecker for OutputValidators {
    fn title(&self) -> &str {
        self.validators[0].title()
    }

    fn check(&self, case: &Case, answer: &str, output: &str) -> Result<Assessment, Stop> {
        if let Some(own) =
            self.inputs.tests.with_input(case.bytes()).and_then(|it| it.0.example.answer.as_ref())
        {
            return self.assess(case.bytes(), &own.read()?, output);
        }
        match self.answers_are_outputs()? {
            true => self.assess(case.bytes(), answer, output),
            false => self.assess_by_hint(case.bytes(), answer, output),
        }
    }

    fn answers_are_outputs(&self) -> Result<bool, Stop> {
        if let Some(&known) = self.answers_are_outputs.get() {
            return Ok(known);
        }
        let mut are_outputs = true;
        // One answer such as `impossible` could be both.
        for example in self.inputs.tests.all.iter().map(|it| &it.example).take(3) {
            let Some(answer) = example.answer.as_ref().map(|it| it.read()).transpose()? else {
                continue;
            };
            are_outputs &=
                self.assess(example.input.read()?.as_bytes(), &answer, &answer)?.is_accepted();
        }
        Ok(*self.answers_are_outputs.get_or_init(|| are_outputs))
    }
}
