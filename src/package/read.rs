//! A Kattis problem package as a problem, in the legacy or the 2025-09 format. It is only read.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::config::{Config, Version};
use super::input_validation::InputValidation;
use super::output_validation::{ComparisonByGroup, OutputValidators, comparison_of, with_flags};
use super::programs::{Programs, refusal};
use super::submissions::{self, Entry, Submission};
use super::test_data::Tests;
use super::time_limit;
use crate::load::{
    Described, Interactor, Key, Loaded, Parts, ProgramSolution, Request, Settings, Timing, entries,
    is_description,
};
use crate::problem::{Expectation, Stop, TimeMargins};
use crate::program::{Limits, RunError};

/// An accepted submission that is timed for the sake of a limit may take this long.
const LONGEST_ACCEPTED_RUN: Duration = Duration::from_secs(60);

/// What a package has besides its problem.
pub(crate) struct Package {
    pub(crate) folder: PathBuf,
    pub(crate) submissions: Vec<Submission>,
    /// The submissions that are in no language known here.
    pub(crate) foreign_submissions: Vec<PathBuf>,
    pub(crate) tests: Arc<Tests>,
    pub(crate) margins: TimeMargins,
    inputs: Arc<InputValidation>,
}

struct Reader<'a> {
    programs: Programs<'a>,
    config: &'a Config,
    request: &'a Request,
    settings: Settings,
    inputs: Arc<InputValidation>,
}

pub(crate) fn is_package(path: &Path) -> bool {
    path.join("problem.yaml").is_file()
}

pub(crate) fn read(folder: &Path, request: &Request) -> Result<(Loaded, Package), Stop> {
    let config = &Config::read(folder)?;
    if let Some(kind) = ["multi-pass", "submit-answer"].into_iter().find(|it| config.is(it)) {
        return refusal(
            folder,
            &format!("the problem is {kind}, and twincheck runs a program on one input at a time"),
        );
    }
    let flags = stated_limits(folder, config)?.under(&request.flags);
    let (described, mut settings) =
        match entries(folder)?.into_iter().find(|path| is_description(path)) {
            Some(path) => {
                Described::of_file(&path, &flags).map(|(it, settings)| (Some(it), settings))?
            }
            None => (None, flags),
        };
    settings.package = Some(folder.to_owned());

    let (programs, tests) = (
        Programs { package: folder, constants: &config.constants },
        Arc::new(Tests::read(folder, config)?),
    );
    let validators = programs.input_validators(settings.helper_limits(), &request.notes)?;
    let inputs = InputValidation {
        validators: validators.into_iter().map(Arc::new).collect(),
        tests: Arc::clone(&tests),
    };
    let mut reader = Reader { programs, config, request, settings, inputs: Arc::new(inputs) };
    let (entries, foreign_submissions) =
        submissions::read(&reader.programs, config, reader.settings.limits())?;
    let margins = time_limit::margins(config)?;
    reader.derive_time_limit(&entries, margins)?;
    let (parts, submissions) = reader.parts(&entries)?;

    let (id, settings) = (folder.to_string_lossy(), reader.settings);
    let loaded = match described {
        Some(described) => Loaded::described(&id, described, parts, settings, request)?,
        None if parts.examples.is_empty() => {
            return refusal(folder, "no test under data/ shows what an input looks like");
        }
        None => Loaded::learned(&id, None, parts, settings, request)?,
    };
    Ok((
        loaded,
        Package {
            folder: folder.to_owned(),
            submissions,
            foreign_submissions,
            tests,
            margins,
            inputs: reader.inputs,
        },
    ))
}

impl Package {
    /// The folders that a new test belongs in: each group whose own arguments let the validators accept it.
    /// Where those tell nothing, it is the last group, which most often allows the most.
    pub(crate) fn folders_for(&self, input: &str) -> Result<Vec<PathBuf>, Stop> {
        let (secret, mut groups) = (self.folder.join("data/secret"), BTreeMap::new());
        for test in self.tests.all.iter().filter(|it| !it.example.is_shown) {
            groups.entry(test.group.as_deref()).or_insert(test);
        }
        if groups.is_empty() || groups.contains_key(&None) {
            return Ok(vec![secret]);
        }
        let mut folders = Vec::new();
        for (group, test) in groups {
            folders.extend(
                self.inputs
                    .accepts_beside(test, input)?
                    .then(|| secret.join(group.unwrap_or_default())),
            );
        }
        let are_alike = self.tests.input_arguments().is_some();
        Ok(folders.split_off(if are_alike { folders.len().saturating_sub(1) } else { 0 }))
    }
}

fn stated_limits(folder: &Path, config: &Config) -> Result<Settings, Stop> {
    let mut settings = Settings::default();
    if let Some(limit) = time_limit::stated(folder, config)? {
        settings.add_flag(Key::Timeout, limit.as_secs_f64().to_string());
    }
    if let Some(memory) = config.limits.number("memory")?.map(|it| it.to_string()) {
        Key::Memory
            .check(&memory)
            .map_err(|fault| config.limits.refusal("memory", &fault.message))?;
        settings.add_flag(Key::Memory, memory);
    }
    Ok(settings)
}

/// The cheapest first.
fn accepted(entries: &[Entry]) -> Vec<&Entry> {
    let mut accepted = Vec::from_iter(
        entries.iter().filter(|it| it.expectations.iter().any(Expectation::demands_a_pass)),
    );
    accepted.sort_by_key(|it| it.cost());
    accepted
}

impl Reader<'_> {
    fn derive_time_limit(&mut self, entries: &[Entry], margins: TimeMargins) -> Result<(), Stop> {
        if self.request.timing == Timing::Nothing || self.settings.get(Key::Timeout).is_some() {
            return Ok(());
        }
        let (io, notes) = (self.bare_parts()?.io, &self.request.notes);
        let limits = Limits { time: LONGEST_ACCEPTED_RUN, ..self.settings.limits() };
        let accepted =
            Vec::from_iter(accepted(entries).iter().map(|it| it.with_limits(limits, &io, notes)));
        if accepted.is_empty() {
            return Ok(());
        }
        let derived = margins.least_limit(time_limit::slowest_run(&accepted, &self.inputs.tests)?);
        let limit = if self.request.timing == Timing::NewInputs {
            derived.max(self.settings.limits().time)
        } else {
            derived
        };
        if limit != self.settings.limits().time {
            notes.add(format!(
                "no time limit is stated, so it is {} s, by the slowest accepted submission",
                limit.as_secs_f64()
            ));
        }
        self.settings.add_flag(Key::Timeout, limit.as_secs_f64().to_string());
        Ok(())
    }

    /// Those that the settings name, with the package's interactor.
    fn bare_parts(&self) -> Result<Parts, Stop> {
        let interactor = self.config.is("interactive").then(|| self.interactor()).transpose()?;
        Parts::with_interactor(&self.settings, self.request, interactor)
    }

    fn interactor(&self) -> Result<Interactor, Stop> {
        let validators =
            self.programs.output_validators(self.settings.helper_limits(), &self.request.notes)?;
        let Some(validator) = validators.into_iter().next() else {
            return refusal(
                self.programs.package,
                "the problem is interactive, but has no output validator to talk to",
            );
        };
        let tests = Vec::from_iter(self.inputs.tests.all.iter().map(|it| it.example.clone()));
        Interactor::of_package(with_flags(validator, self.config, &self.inputs)?, &tests)
    }

    fn parts(&self, entries: &[Entry]) -> Result<(Parts, Vec<Submission>), Stop> {
        let Self { settings, request, inputs, .. } = self;
        let (mut parts, notes) = (self.bare_parts()?, &request.notes);
        let submissions = Vec::from_iter(
            entries.iter().map(|it| it.with_limits(settings.limits(), &parts.io, notes)),
        );
        if parts.reference.is_none() {
            self.add_reference(&mut parts, entries)?;
        }
        if parts.mistakes.is_empty() {
            parts.mistakes = submissions
                .iter()
                .filter(|it| it.must_fail())
                .map(|it| Arc::clone(&it.solution))
                .collect();
        }
        match &parts.io.interactor {
            // Its word on a new input, which has no .ans, counts only if it accepts a right program there.
            Some(it) if it.has_answers() && parts.reference.is_none() && request.draws_cases => {
                let why =
                    "the interactor may need the tests' answers, so new inputs need a reference";
                return refusal(self.programs.package, why);
            }
            None if settings.get(Key::Checker).or(settings.get(Key::Output)).is_none() => {
                self.add_judging(&mut parts)?
            }
            _ => {}
        }
        parts.of_package.input_validators.clone_from(&inputs.validators);
        parts.of_package.validator =
            (!inputs.validators.is_empty()).then(|| Arc::clone(inputs) as _);
        if request.draws_cases {
            inputs.require_working()?;
            if parts.all_validators().is_empty() {
                notes.add("the package has no input validator".to_owned());
            }
        }
        // Other examples take the place of the package's samples, and in a search not of its secret tests.
        let has_examples = settings.get(Key::Examples).is_some();
        let own = inputs.tests.all.iter().map(|it| &it.example);
        parts.examples.extend(
            own.filter(|it| !has_examples || (request.draws_cases && !it.is_shown)).cloned(),
        );
        parts.examples.sort_by_key(|it| !it.is_shown);
        Ok((parts, submissions))
    }

    /// The first accepted submission that builds. The others can outvote it.
    fn add_reference(&self, parts: &mut Parts, entries: &[Entry]) -> Result<(), Stop> {
        let (limits, notes) = (self.settings.helper_limits(), &self.request.notes);
        let solution = |it: &&Entry| {
            Arc::new(ProgramSolution::new(it.program.with_limits(limits), &parts.io, notes))
        };
        let mut accepted = Vec::from_iter(accepted(entries).iter().map(solution)).into_iter();
        for solution in accepted.by_ref() {
            match if self.request.runs_nothing { Ok(()) } else { solution.program.prepare() } {
                Ok(()) => {
                    parts.reference = Some(solution);
                    parts.of_package.voters =
                        accepted.filter(|_| parts.io.interactor.is_none()).collect();
                    return Ok(());
                }
                Err(RunError::Interrupted) => return Err(Stop::Interrupted),
                Err(error @ RunError::NoSandbox) => return Err(Stop::Broken(error.to_string())),
                Err(_) => {}
            }
        }
        notes.add(
            "no accepted submission can be built here, so only the tests have answers".to_owned(),
        );
        Ok(())
    }

    fn add_judging(&self, parts: &mut Parts) -> Result<(), Stop> {
        let Self { config, inputs, .. } = self;
        let is_custom = config.version == Version::Current || config.is("custom");
        let validators = is_custom.then(|| {
            self.programs.output_validators(self.settings.helper_limits(), &self.request.notes)
        });
        for validator in validators.transpose()?.unwrap_or_default() {
            parts
                .of_package
                .output_validators
                .push(Arc::new(with_flags(validator, config, inputs)?));
        }
        let validators = parts.of_package.output_validators.clone();
        if !validators.is_empty() {
            parts.of_package.checker =
                Some(Arc::new(OutputValidators::new(validators, config, Arc::clone(inputs))));
            return Ok(());
        }
        if config.is("custom") {
            return Err(config
                .yaml
                .refusal("validation", "it is custom, but there is no output validator"));
        }
        let comparisons = inputs.tests.settings.iter().map(|it| comparison_of(config, it));
        let comparisons = comparisons.collect::<Result<Vec<_>, _>>()?;
        parts.comparison = comparisons[0];
        if comparisons.iter().any(|it| *it != parts.comparison) {
            let common_flags = config.yaml.words("validator_flags");
            parts.of_package.checker =
                Some(Arc::new(ComparisonByGroup { inputs: Arc::clone(inputs), common_flags }));
        }
        Ok(())
    }
}
