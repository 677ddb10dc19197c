//! A package's tests, with the arguments that each gives the validators, and their groups.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::config::{Config, Version, Yaml, words};
use super::programs::refusal;
use crate::load::{AnswerFiles, inputs_in, tidied};
use crate::problem::{AnyExample, Fingerprint, Stop};

const INPUT_KEYS: [&str; 2] = ["input_validator_args", "input_validator_flags"];
const OUTPUT_KEYS: [&str; 2] = ["output_validator_args", "output_validator_flags"];
/// Of a group and of a test, in every version of the format.
const KEYS: &str = "input_validator_args input_validator_flags output_validator_args output_validator_flags on_reject \
    grading grader_flags accept_score reject_score range max_score score_aggregation scoring static_validation \
    static_validation_score require_pass args static_validator_args input_visualizer_args output_visualizer_args \
    full_feedback hint description";

/// A validator's arguments: the same for all, or a map by their names.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Arguments(Value);

#[derive(Clone, Default)]
pub(super) struct TestSettings {
    pub(super) input: Arguments,
    pub(super) output: Arguments,
    /// The file and the key that `output` is from.
    pub(super) output_source: Option<(Yaml, &'static str)>,
}

pub(crate) struct PackageTest {
    pub(crate) example: AnyExample,
    /// Its path under `data`, with no extension.
    pub(crate) name: String,
    /// The folder under `data/secret` that it is in, if any.
    pub(crate) group: Option<String>,
    /// Which of the different settings it has.
    pub(super) settings: usize,
}

#[derive(Default)]
pub(crate) struct Tests {
    /// The samples, and then the others from the shortest on.
    pub(crate) all: Vec<PackageTest>,
    /// The different ones. Those of the longest test come first, since they tend to allow the most.
    pub(super) settings: Vec<TestSettings>,
    /// Each group that has points, in order.
    pub(crate) points: Vec<(String, f64)>,
    by_input: HashMap<Fingerprint, usize>,
}

impl Arguments {
    pub(super) fn of(&self, validator: &str) -> Vec<String> {
        match &self.0 {
            Value::Object(map) if map.get("name").is_some_and(|it| it == validator) => {
                map.get("flags").map(words)
            }
            Value::Object(map) => map.get(validator).map(words),
            all => Some(words(all)),
        }
        .unwrap_or_default()
    }

    /// Unless they go by the validator's name.
    pub(super) fn for_all(&self) -> Option<Vec<String>> {
        (!self.0.is_object()).then(|| words(&self.0))
    }
}

impl TestSettings {
    /// With what a file further down says in place of its own.
    fn under(mut self, yaml: &Yaml) -> Result<Self, Stop> {
        yaml.allow_only(KEYS)?;
        if !yaml.words("args").is_empty() {
            return Err(yaml.refusal("args", "twincheck gives a submission no arguments"));
        }
        if let Some(value) = INPUT_KEYS.iter().find_map(|key| yaml.get(key)) {
            self.input = Arguments(value.clone());
        }
        if let Some((key, value)) = OUTPUT_KEYS.iter().find_map(|&key| Some((key, yaml.get(key)?)))
        {
            (self.output, self.output_source) =
                (Arguments(value.clone()), Some((yaml.clone(), key)));
        }
        Ok(self)
    }
}

fn group_yaml(folder: &Path, config: &Config) -> Result<Yaml, Stop> {
    let names = ["test_group.yaml", "testdata.yaml"].map(|it| folder.join(it));
    Yaml::read(names.iter().find(|it| it.is_file()).unwrap_or(&names[0]), &config.constants)
}

/// A test's, from the folders above it and its own file.
fn settings_of(input: &Path, data: &Path, config: &Config) -> Result<TestSettings, Stop> {
    let mut folders =
        Vec::from_iter(input.ancestors().skip(1).take_while(|it| it.starts_with(data)));
    folders.reverse();
    let of_group = folders
        .into_iter()
        .try_fold(TestSettings::default(), |it, folder| it.under(&group_yaml(folder, config)?))?;
    if config.version == Version::Legacy {
        return Ok(of_group);
    }
    if input.with_extension("files").exists() {
        return refusal(
            &input.with_extension("files"),
            "twincheck gives a submission no files with a test",
        );
    }
    of_group.under(&Yaml::read(&input.with_extension("yaml"), &config.constants)?)
}

impl Tests {
    pub(super) fn read(package: &Path, config: &Config) -> Result<Self, Stop> {
        let (data, mut answers, mut tests) =
            (package.join("data"), AnswerFiles::default(), Self::default());
        let (samples, mut secret) =
            (inputs_in(&data.join("sample"))?, inputs_in(&data.join("secret"))?);
        secret.sort_by_key(|path| path.metadata().map_or(0, |it| it.len()));
        let inputs: Vec<PathBuf> = samples.into_iter().chain(secret).collect();
        answers.require_sizes(&inputs)?;

        for input in inputs.iter().rev() {
            let settings = tests.position_of(settings_of(input, &data, config)?);
            let below = input.strip_prefix(&data).unwrap_or(input).with_extension("");
            let parts = Vec::from_iter(below.iter().map(|it| it.to_string_lossy()));
            let example = AnyExample { is_shown: parts[0] == "sample", ..answers.example(input)? };
            let group =
                (!example.is_shown && parts.len() > 2).then(|| parts[1].clone().into_owned());
            tests.all.push(PackageTest { example, name: parts.join("/"), group, settings });
        }
        tests.all.reverse();
        // With no secret test to tell, new inputs are judged as one would be.
        if tests.all.iter().all(|it| it.example.is_shown) {
            let secret = settings_of(&data.join("secret/new.in"), &data, config)?;
            let is_stated =
                secret.input != Arguments::default() || secret.output != Arguments::default();
            if is_stated || tests.settings.is_empty() {
                tests.settings.insert(0, secret);
                tests.all.iter_mut().for_each(|it| it.settings += 1);
            }
        }
        for (position, test) in tests.all.iter().enumerate() {
            let tidy = Fingerprint::of(&tidied(&test.example.input.read()?));
            tests.by_input.extend([tidy, test.example.input.fingerprint].map(|it| (it, position)));
        }
        tests.points = tests.points_of_groups(&data, config)?;
        Ok(tests)
    }

    fn position_of(&mut self, settings: TestSettings) -> usize {
        let known = self
            .settings
            .iter()
            .position(|it| (&it.input, &it.output) == (&settings.input, &settings.output));
        known.unwrap_or_else(|| {
            self.settings.push(settings);
            self.settings.len() - 1
        })
    }

    /// None, unless every secret test is in a group that gives its points for all of its tests or none.
    fn points_of_groups(&self, data: &Path, config: &Config) -> Result<Vec<(String, f64)>, Stop> {
        let secret = self.all.iter().filter(|it| !it.example.is_shown);
        let groups: Option<std::collections::BTreeSet<&String>> =
            secret.map(|it| it.group.as_ref()).collect();
        let mut points = Vec::new();
        for group in groups.into_iter().flatten().filter(|_| config.is("scoring")) {
            let yaml = group_yaml(&data.join("secret").join(group), config)?;
            let own = match config.version {
                Version::Legacy if yaml.words("grader_flags").contains(&"min".to_owned()) => {
                    yaml.number("accept_score")?
                }
                Version::Current if yaml.words("score_aggregation") != ["sum"] => {
                    yaml.number("max_score").ok().flatten()
                }
                _ => None,
            };
            let Some(own) = own else { return Ok(Vec::new()) };
            points.push((group.clone(), own));
        }
        Ok(points)
    }

    /// The test that has this input, if one does.
    pub(super) fn with_input(&self, input: &[u8]) -> Option<(&PackageTest, &TestSettings)> {
        let test =
            &self.all[*self.by_input.get(&Fingerprint::of(&String::from_utf8_lossy(input)))?];
        Some((test, &self.settings[test.settings]))
    }

    pub(crate) fn test_of(&self, example: &AnyExample) -> Option<&PackageTest> {
        self.all.iter().find(|it| it.example.name == example.name)
    }

    pub(super) fn input_arguments(&self) -> Option<&Arguments> {
        self.are_alike(|it| &it.input).then(|| &self.settings[0].input)
    }

    /// Whether the validators get the same arguments for every test.
    pub(super) fn are_alike(&self, arguments: fn(&TestSettings) -> &Arguments) -> bool {
        self.settings.iter().all(|it| arguments(it) == arguments(&self.settings[0]))
    }
}
