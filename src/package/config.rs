//! What a package's YAML files say. The parser limits their aliases and depth.
//!
//! A key or a value that would change a verdict is refused if it is not understood.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::input::{quoted, visible_path};
use crate::load::{require_size, text_of};
use crate::problem::Stop;

const MAX_YAML_BYTES: usize = 1 << 20;

/// Those of every version of the format, and of its drafts.
const PROBLEM_KEYS: &str = "problem_format_version type name uuid version author credits source source_url license \
    rights_owner embargo_until embargo-until limits validation validator_flags grading scoring keywords languages \
    libraries allow_file_writing constants";
const LIMIT_KEYS: &str = "time_limit time_multiplier time_safety_margin time_multipliers time_resolution memory output \
    code compilation_time compilation_memory validation_time validation_memory validation_output validation_passes";
const KINDS: &str = "pass-fail scoring interactive multi-pass submit-answer default custom score";

/// The versions of the format that differ in how a package is judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Version {
    Legacy,
    /// 2025-09, and its drafts.
    Current,
}

/// The keys of one YAML map, with the file to name in a refusal.
#[derive(Clone, Default)]
pub(super) struct Yaml {
    path: PathBuf,
    pub(super) map: Map<String, Value>,
}

/// What `{{name}}` stands for.
#[derive(Default)]
pub(super) struct Constants(BTreeMap<String, String>);

/// problem.yaml.
pub(super) struct Config {
    pub(super) version: Version,
    /// The words of `type` and `validation`.
    kinds: Vec<String>,
    pub(super) yaml: Yaml,
    pub(super) limits: Yaml,
    pub(super) constants: Constants,
}

/// A string's words, or those of a number or a list.
pub(super) fn words(value: &Value) -> Vec<String> {
    match value {
        Value::String(text) => text.split_whitespace().map(str::to_owned).collect(),
        Value::Array(items) => items.iter().map(scalar).collect(),
        Value::Null | Value::Object(_) => Vec::new(),
        other => vec![other.to_string()],
    }
}

fn scalar(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

impl Yaml {
    /// A file that is empty, or is not there, says nothing.
    pub(super) fn read(path: &Path, constants: &Constants) -> Result<Self, Stop> {
        require_size(path, MAX_YAML_BYTES)?;
        let text = if path.is_file() { constants.fill_in(text_of(path)?) } else { String::new() };
        let map = serde_saphyr::from_str::<Option<Map<String, Value>>>(&text)
            .map_err(|error| Stop::Broken(format!("{}: {error}", visible_path(path))))?;
        Ok(Self { path: path.to_owned(), map: map.unwrap_or_default() })
    }

    pub(super) fn refusal(&self, key: &str, why: &str) -> Stop {
        Stop::Broken(format!("{}: {}: {why}", visible_path(&self.path), quoted(key)))
    }

    pub(super) fn get(&self, key: &str) -> Option<&Value> {
        self.map.get(key).filter(|it| !it.is_null())
    }

    pub(super) fn words(&self, key: &str) -> Vec<String> {
        self.get(key).map(words).unwrap_or_default()
    }

    pub(super) fn value<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>, Stop> {
        let value = self.get(key).map(|it| serde_json::from_value(it.clone()));
        value.transpose().map_err(|error| self.refusal(key, &error.to_string()))
    }

    /// The map under a key.
    pub(super) fn below(&self, key: &str) -> Result<Self, Stop> {
        Ok(Self { path: self.path.clone(), map: self.value(key)?.unwrap_or_default() })
    }

    /// It may stand in quotes, but has no unit.
    pub(super) fn number(&self, key: &str) -> Result<Option<f64>, Stop> {
        let number = |text: String| {
            let number = text.trim().parse().ok().filter(|it| (0.0..=1e9).contains(it));
            number.ok_or_else(|| {
                self.refusal(
                    key,
                    &format!("expected a number with no unit, found {}", quoted(&text)),
                )
            })
        };
        self.get(key).map(scalar).map(number).transpose()
    }

    pub(super) fn allow_only(&self, keys: &str) -> Result<(), Stop> {
        match self.map.keys().find(|key| keys.split(' ').all(|it| it != *key)) {
            Some(key) => Err(self.refusal(key, "the format has no such key")),
            None => Ok(()),
        }
    }
}

impl Constants {
    fn of(yaml: &Yaml) -> Self {
        let mut constants = BTreeMap::new();
        for (name, value) in &yaml.map {
            let plain = Map::from_iter([("value".to_owned(), value.clone())]);
            for (variant, value) in value.as_object().unwrap_or(&plain) {
                constants.insert(format!("{{{{{name}.{variant}}}}}"), scalar(value));
                constants.extend(
                    (variant == "value").then(|| (format!("{{{{{name}}}}}"), scalar(value))),
                );
            }
        }
        Self(constants)
    }

    pub(super) fn fill_in(&self, text: String) -> String {
        self.0.iter().fold(text, |text, (name, value)| text.replace(name, value))
    }
}

impl Config {
    pub(super) fn read(package: &Path) -> Result<Self, Stop> {
        let yaml = Yaml::read(&package.join("problem.yaml"), &Constants::default())?;
        yaml.allow_only(PROBLEM_KEYS)?;
        let limits = yaml.below("limits")?;
        limits.allow_only(LIMIT_KEYS)?;
        let mut kinds = Vec::new();
        for key in ["type", "validation"] {
            for kind in yaml.words(key) {
                if KINDS.split(' ').all(|it| it != kind) {
                    return Err(
                        yaml.refusal(key, &format!("{} is no kind of problem", quoted(&kind)))
                    );
                }
                kinds.push(kind);
            }
        }
        let is_legacy =
            yaml.words("problem_format_version").first().is_none_or(|it| it.starts_with("legacy"));
        let version = if is_legacy { Version::Legacy } else { Version::Current };
        Ok(Self {
            version,
            kinds,
            constants: Constants::of(&yaml.below("constants")?),
            yaml,
            limits,
        })
    }

    pub(super) fn is(&self, kind: &str) -> bool {
        self.kinds.iter().any(|it| it == kind)
    }

    /// Whether a lower score is the better one.
    pub(super) fn minimizes(&self) -> bool {
        ["grading", "scoring"]
            .iter()
            .any(|key| self.yaml.get(key).is_some_and(|it| it["objective"] == "min"))
    }
}
