//! What a package's YAML files say. The parser limits their aliases and depth.

use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::input::visible_path;
use crate::load::{require_size, text_of};
use crate::problem::Stop;

const MAX_YAML_BYTES: usize = 1 << 20;

/// problem.yaml.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct ProblemYaml {
    pub(super) problem_format_version: YamlWords,
    #[serde(rename = "type")]
    pub(super) kind: YamlWords,
    pub(super) validation: YamlWords,
    pub(super) validator_flags: YamlWords,
    pub(super) limits: Option<LimitsYaml>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct LimitsYaml {
    pub(super) time_limit: YamlWords,
    pub(super) memory: YamlWords,
}

/// test_group.yaml, or in the legacy format testdata.yaml.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct GroupYaml {
    #[serde(alias = "input_validator_flags")]
    pub(super) input_validator_args: YamlWords,
    #[serde(alias = "output_validator_flags")]
    pub(super) output_validator_args: YamlWords,
}

/// A value as words, whether it is a string, a number or a list.
#[derive(Default, Deserialize)]
#[serde(from = "Value")]
pub(super) struct YamlWords(pub(super) Vec<String>);

impl From<Value> for YamlWords {
    fn from(value: Value) -> Self {
        Self(match value {
            Value::String(text) => text.split_whitespace().map(str::to_owned).collect(),
            Value::Number(number) => vec![number.to_string()],
            Value::Array(items) => items.into_iter().flat_map(|item| Self::from(item).0).collect(),
            _ => Vec::new(),
        })
    }
}

/// A file that is empty, or is not there, says nothing.
pub(super) fn read<T: DeserializeOwned + Default>(path: &Path) -> Result<T, Stop> {
    require_size(path, MAX_YAML_BYTES)?;
    let text = if path.is_file() { text_of(path)? } else { String::new() };
    let parsed = serde_saphyr::from_str::<Option<T>>(&text);
    parsed
        .map(Option::unwrap_or_default)
        .map_err(|error| Stop::Broken(format!("{}: {error}", visible_path(path))))
}
