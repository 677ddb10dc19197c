//! The `key: value` lines of a `.twin` file, and the flags of the same names.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::shown;
use crate::input::quoted;
use crate::notation::{Fault, Setting};
use crate::problem::Stop;
use crate::problem::compare::TokenComparison;
use crate::program::{Limits, Program};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(2);
const DEFAULT_MEMORY: u64 = 1024 << 20;
const DEFAULT_STACK: u64 = 256 << 20;
/// A helper program is not on trial, so its limits only stop a runaway.
const HELPER_TIME: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Reference,
    Reach,
    Optimized,
    Mistakes,
    Examples,
    Output,
    Checker,
    Validator,
    Generator,
    Timeout,
    Memory,
    Stack,
}

impl Key {
    pub(crate) const ALL: [Self; 12] = {
        use Key::*;
        [
            Reference, Reach, Optimized, Mistakes, Examples, Output, Checker, Validator, Generator,
            Timeout, Memory, Stack,
        ]
    };

    /// Its name, the name of its value, and what it is for.
    pub(crate) fn help(self) -> [&'static str; 3] {
        match self {
            Self::Reference => [
                "reference",
                "PROGRAM",
                "The solution to trust, such as a brute force; it may be slow",
            ],
            Self::Reach => [
                "reach",
                "RULES",
                "The reference gets only inputs that meet these, such as 'n <= 20'",
            ],
            Self::Optimized => [
                "optimized",
                "PROGRAM",
                "A fast solution, which answers beyond the reference's reach",
            ],
            Self::Mistakes => [
                "mistakes",
                "PATH",
                "Wrong solutions that must be caught: a source file, folder or glob",
            ],
            Self::Examples => {
                ["examples", "PATH", "A folder or glob of NAME.in, with any NAME.out or NAME.ans"]
            }
            Self::Output => {
                ["output", "RULE", "How answers are compared: 'any case', 'within 1e-6', or both"]
            }
            Self::Checker => {
                ["checker", "PROGRAM", "For several right answers; called with INPUT OUTPUT ANSWER"]
            }
            Self::Validator => {
                ["validator", "PROGRAM", "Reads an input, and exits with 0 or 42 if it is valid"]
            }
            Self::Generator => {
                ["generator", "PROGRAM", "Prints an input, given a seed as its last argument"]
            }
            Self::Timeout => ["timeout", "SECS", "The wall-clock limit of one run [default: 2]"],
            Self::Memory => [
                "memory",
                "MIB",
                "The limit on a run's resident memory [default: 1024, and none after --]",
            ],
            Self::Stack => ["stack", "MIB", "The size of a program's stack [default: 256]"],
        }
    }

    pub(crate) fn name(self) -> &'static str {
        self.help()[0]
    }

    pub(crate) fn may_repeat(self) -> bool {
        matches!(self, Self::Mistakes | Self::Generator)
    }

    /// Why a value is no good, where that shows in the value alone.
    pub(crate) fn check(self, value: &str) -> Result<(), &'static str> {
        match self {
            _ if value.is_empty() => Err("expected a value"),
            Self::Timeout => seconds(value).map(drop),
            Self::Memory | Self::Stack => mebibytes(value).map(drop),
            Self::Output => comparison(value).map(drop),
            _ => Ok(()),
        }
    }
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e9).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds, from 0.001 to 1000000000")
}

/// In bytes.
fn mebibytes(text: &str) -> Result<u64, &'static str> {
    let mebibytes = text.parse::<u64>().ok().filter(|count| (1..=1 << 20).contains(count));
    mebibytes.map(|count| count << 20).ok_or("expected a whole number of MiB, from 1 to 1048576")
}

fn comparison(text: &str) -> Result<TokenComparison, &'static str> {
    let mut comparison = TokenComparison::EXACT;
    for part in text.split(',') {
        match part.split_whitespace().collect::<Vec<_>>()[..] {
            ["any", "case"] if !comparison.ignores_case => comparison.ignores_case = true,
            ["within", ref error @ ..] if comparison.absolute_error.is_none() => {
                let error =
                    crate::notation::constant(&error.join(" ")).filter(|&error| error > 0.0);
                comparison.absolute_error =
                    Some(error.ok_or("expected an error above 0, as in `within 1e-6`")?);
                comparison.relative_error = comparison.absolute_error;
            }
            _ => return Err("expected `any case`, `within 1e-6`, or both with a comma"),
        }
    }
    Ok(comparison)
}

/// A `.twin` file, for the settings that stand in it.
#[derive(Debug)]
struct File {
    path: PathBuf,
    text: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Given {
    pub(crate) key: Key,
    pub(crate) value: String,
    /// Its file, and where its value stands there. A flag has none.
    place: Option<(Arc<File>, usize)>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Settings(Vec<Given>);

impl File {
    fn error(&self, at: usize, message: String) -> Stop {
        Stop::Broken(format!("{}: {}", shown(&self.path), Fault { at, message }.place(&self.text)))
    }
}

impl Given {
    /// The folder that its paths start from.
    pub(super) fn folder(&self) -> &Path {
        self.place.as_ref().and_then(|(file, _)| file.path.parent()).unwrap_or(Path::new(""))
    }

    /// Its value as one path, which may stand in quotes.
    pub(super) fn path(&self) -> &str {
        let unquoted = |quote: char| self.value.strip_prefix(quote)?.strip_suffix(quote);
        unquoted('"').or(unquoted('\'')).unwrap_or(&self.value)
    }

    /// `offset` is in bytes, from the start of the value.
    pub(super) fn error(&self, offset: usize, message: String) -> Stop {
        match &self.place {
            Some((file, at)) => file.error(at + offset, message),
            None => {
                Stop::Broken(format!("--{} {}: {message}", self.key.name(), quoted(&self.value)))
            }
        }
    }

    pub(super) fn program(&self, limits: Limits) -> Result<Program, Stop> {
        Program::named(&self.value, self.folder(), limits).map_err(|why| self.error(0, why))
    }
}

impl Settings {
    pub(crate) fn add_flag(&mut self, key: Key, value: String) {
        self.0.push(Given { key, value, place: None });
    }

    pub(super) fn of_file(path: &Path, text: &str, lines: &[Setting]) -> Result<Self, Stop> {
        let (file, mut settings) =
            (Arc::new(File { path: path.to_owned(), text: text.to_owned() }), Self::default());
        for line in lines {
            let Some(key) = Key::ALL.into_iter().find(|key| key.name() == line.key) else {
                let known = Key::ALL.map(Key::name).join(", ");
                return Err(file.error(
                    line.key_at,
                    format!("unknown setting {}; choose from {known}", quoted(&line.key)),
                ));
            };
            if !key.may_repeat() && settings.get(key).is_some() {
                return Err(file.error(line.key_at, format!("`{}` is set twice", line.key)));
            }
            key.check(&line.value).map_err(|why| file.error(line.value_at, why.to_owned()))?;
            settings.0.push(Given {
                key,
                value: line.value.clone(),
                place: Some((Arc::clone(&file), line.value_at)),
            });
        }
        Ok(settings)
    }

    /// With each of `others` in place of those of its name. `output` and `checker` are one choice.
    pub(crate) fn under(mut self, others: &Self) -> Self {
        let rival = |key| if key == Key::Output { Key::Checker } else { key };
        self.0.retain(|own| others.0.iter().all(|other| rival(other.key) != rival(own.key)));
        self.0.extend(others.0.iter().cloned());
        self
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Given> {
        self.0.iter()
    }

    pub(super) fn all(&self, key: Key) -> impl Iterator<Item = &Given> {
        self.iter().filter(move |given| given.key == key)
    }

    pub(crate) fn get(&self, key: Key) -> Option<&Given> {
        self.all(key).next()
    }

    pub(super) fn allow_only(&self, allowed: &[Key], id: &str) -> Result<(), Stop> {
        match self.iter().find(|given| !allowed.contains(&given.key)) {
            Some(given) => Err(given.error(
                0,
                format!("`{id}` is built in, and has its own; this flag is for a .twin file"),
            )),
            None => Ok(()),
        }
    }

    pub(super) fn comparison(&self) -> Option<TokenComparison> {
        comparison(&self.get(Key::Output)?.value).ok()
    }

    /// For a source file on trial.
    pub(crate) fn limits(&self) -> Limits {
        let size = |key| mebibytes(&self.get(key)?.value).ok();
        Limits {
            time: self
                .get(Key::Timeout)
                .and_then(|it| seconds(&it.value).ok())
                .unwrap_or(DEFAULT_TIMEOUT),
            memory: Some(size(Key::Memory).unwrap_or(DEFAULT_MEMORY)),
            stack: size(Key::Stack).unwrap_or(DEFAULT_STACK),
        }
    }

    /// For a program after `--`, whose memory is limited only if that is asked for.
    pub(crate) fn command_limits(&self) -> Limits {
        Limits {
            memory: self.limits().memory.filter(|_| self.get(Key::Memory).is_some()),
            ..self.limits()
        }
    }

    pub(crate) fn helper_limits(&self) -> Limits {
        let Limits { time, memory, stack } = self.limits();
        Limits {
            time: HELPER_TIME.max(time * 2),
            memory: memory.max(Some(DEFAULT_MEMORY)),
            stack: stack.max(DEFAULT_STACK),
        }
    }
}
