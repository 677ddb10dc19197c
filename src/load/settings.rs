//! The `key: value` lines of a `.twin` file, and the flags of the same names.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use crate::input::{quoted, visible_path};
use crate::notation::{Fault, Setting, comparison};
use crate::problem::Stop;
use crate::problem::compare::TokenComparison;
use crate::program::{Language, Limits, NamedFiles};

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
    Tests,
    Subtask,
    Output,
    Checker,
    Validator,
    Generator,
    Transform,
    Interactor,
    Files,
    Timeout,
    Memory,
    Stack,
}

impl Key {
    pub(crate) const ALL: [Self; 17] = {
        use Key::*;
        [
            Reference, Reach, Optimized, Mistakes, Examples, Tests, Subtask, Output, Checker,
            Validator, Generator, Transform, Interactor, Files, Timeout, Memory, Stack,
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
                ["examples", "PATH", "A folder or glob of inputs, with their answers beside them"]
            }
            Self::Tests => [
                "tests",
                "PATH",
                "A folder or glob of your own secret tests, which every suite keeps",
            ],
            Self::Subtask => [
                "subtask",
                "GROUP",
                "A group of tests with its points, such as 'small (30): n <= 5000'",
            ],
            Self::Output => [
                "output",
                "RULE",
                "How answers are compared: 'any case', 'within 1e-6' or 'ignore prompts'",
            ],
            Self::Checker => {
                ["checker", "PROGRAM", "For several right answers; called with INPUT OUTPUT ANSWER"]
            }
            Self::Validator => {
                ["validator", "PROGRAM", "Reads an input, and exits with 0 or 42 if it is valid"]
            }
            Self::Generator => {
                ["generator", "PROGRAM", "Prints an input, given a seed as its last argument"]
            }
            Self::Transform => {
                ["transform", "PROGRAM", "Reads a described input, and prints the real one"]
            }
            Self::Interactor => {
                ["interactor", "PROGRAM", "What a solution talks to; called with INPUT TOUT"]
            }
            Self::Files => [
                "files",
                "NAME",
                "Solutions read NAME.in and write NAME.out; or give both names, as 'input.txt output.txt'",
            ],
            Self::Timeout => ["timeout", "SECS", "The wall-clock limit of one run [default: 2]"],
            Self::Memory => {
                ["memory", "MIB", "The limit on a run's resident memory [default: 1024]"]
            }
            Self::Stack => ["stack", "MIB", "The size of a program's stack [default: 256]"],
        }
    }

    pub(crate) fn name(self) -> &'static str {
        self.help()[0]
    }

    pub(crate) fn may_repeat(self) -> bool {
        matches!(self, Self::Mistakes | Self::Generator | Self::Subtask)
    }

    /// Why a value is no good, where that shows in the value alone.
    pub(crate) fn check(self, value: &str) -> Result<(), Fault> {
        let checked = match self {
            _ if value.is_empty() => Err("expected a value"),
            Self::Timeout => seconds(value).map(drop),
            Self::Memory | Self::Stack => mebibytes(value).map(drop),
            Self::Files => NamedFiles::parse(value).map(drop),
            Self::Subtask => SubtaskLine::parse(value).map(drop),
            Self::Output => return comparison(value).map(drop),
            _ => Ok(()),
        };
        checked.map_err(|why| Fault::new(0, why.to_owned()))
    }
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e9).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds, from 0.001 to 1000000000")
}

/// `NAME (POINTS): RULES`.
pub(super) struct SubtaskLine<'a> {
    pub(super) name: &'a str,
    pub(super) points: u32,
    pub(super) rules: &'a str,
}

impl<'a> SubtaskLine<'a> {
    pub(super) fn parse(text: &'a str) -> Result<Self, &'static str> {
        let parts = || {
            let (head, rules) = text.split_once(':')?;
            let (name, points) = head.trim_end().strip_suffix(')')?.split_once('(')?;
            Some((name.trim(), points.trim(), rules))
        };
        let (name, points, rules) =
            parts().ok_or("expected a name, points and rules, as in `small (30): n ≤ 5000`")?;
        // The name becomes a folder's, and an argument of the validator's.
        let is_plain = name.bytes().all(|it| it.is_ascii_alphanumeric() || b"_-".contains(&it));
        if !is_plain || !(1..=40).contains(&name.len()) || name.starts_with('-') {
            return Err("expected a name of up to 40 letters from a to z, digits, `_` and `-`");
        }
        let points = points.parse().ok().filter(|&it| it <= 1_000_000 && !points.starts_with('+'));
        Ok(Self {
            name,
            points: points.ok_or("expected a whole number of points, from 0 to 1000000")?,
            rules,
        })
    }
}

/// In bytes.
fn mebibytes(text: &str) -> Result<u64, &'static str> {
    let mebibytes = text.parse::<u64>().ok().filter(|count| (1..=1 << 20).contains(count));
    mebibytes.map(|count| count << 20).ok_or("expected a whole number of MiB, from 1 to 1048576")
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
pub(crate) struct Settings {
    given: Vec<Given>,
    /// Only the flag `--no-sandbox` says so, and never a file.
    pub(crate) is_sandbox_off: bool,
    /// The package that a file's programs belong to.
    pub(crate) package: Option<PathBuf>,
}

impl File {
    fn error(&self, fault: Fault) -> Stop {
        Stop::Broken(format!("{}: {}", visible_path(&self.path), fault.place(&self.text)))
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

    pub(super) fn error(&self, message: String) -> Stop {
        self.fault(Fault::new(0, message))
    }

    /// `fault` is placed from the start of the value.
    pub(super) fn fault(&self, fault: Fault) -> Stop {
        let Fault { message, help, .. } = &fault;
        match &self.place {
            Some((file, at)) => file.error(Fault { at: at + fault.at, ..fault }),
            None => Stop::Broken(format!(
                "--{} {}: {message}{help}",
                self.key.name(),
                quoted(&self.value)
            )),
        }
    }

    pub(super) fn is_flag(&self) -> bool {
        self.place.is_none()
    }
}

impl Settings {
    pub(crate) fn add_flag(&mut self, key: Key, value: String) {
        self.given.push(Given { key, value, place: None });
    }

    pub(super) fn of_file(path: &Path, text: &str, lines: &[Setting]) -> Result<Self, Stop> {
        let (file, mut settings) =
            (Arc::new(File { path: path.to_owned(), text: text.to_owned() }), Self::default());
        for line in lines {
            let refusal = |message| Err(file.error(Fault::new(line.key_at, message)));
            let Some(key) = Key::ALL.into_iter().find(|key| key.name() == line.key) else {
                let known = Key::ALL.map(Key::name).join(", ");
                return refusal(format!(
                    "unknown setting {}; choose from {known}",
                    quoted(&line.key)
                ));
            };
            if !key.may_repeat() && settings.get(key).is_some() {
                return refusal(format!("`{}` is set twice", line.key));
            }
            key.check(&line.value)
                .map_err(|fault| file.error(Fault { at: line.value_at, ..fault }))?;
            settings.given.push(Given {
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
        self.given
            .retain(|own| others.given.iter().all(|other| rival(other.key) != rival(own.key)));
        self.given.extend(others.given.iter().cloned());
        self.is_sandbox_off = others.is_sandbox_off;
        self
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Given> {
        self.given.iter()
    }

    pub(super) fn all(&self, key: Key) -> impl Iterator<Item = &Given> {
        self.iter().filter(move |given| given.key == key)
    }

    pub(crate) fn get(&self, key: Key) -> Option<&Given> {
        self.all(key).next()
    }

    pub(super) fn allow_only(&self, allowed: &[Key], id: &str) -> Result<(), Stop> {
        match self.iter().find(|given| !allowed.contains(&given.key)) {
            Some(given) => Err(given.error(format!(
                "`{id}` is built in, and has its own; this flag is for a .twin file"
            ))),
            None => Ok(()),
        }
    }

    /// The files and folders that the problem consists of, as far as settings name them.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        let of = |given: &Given| {
            let words = shlex::split(&given.value).unwrap_or_default().into_iter();
            let named =
                words.chain([given.path().to_owned()]).map(|word| given.folder().join(word));
            let file = given.place.as_ref().map(|(file, _)| file.path.clone());
            // An executable that is named is most often a tool of the system's.
            named
                .filter(|it| {
                    given.key != Key::Mistakes && (Language::of(it).is_some() || it.is_dir())
                })
                .chain(file)
                .collect::<Vec<_>>()
        };
        self.iter().flat_map(of).collect()
    }

    /// The folder that a setting names, unless it names a glob or a file.
    pub(crate) fn folder_of(&self, key: Key) -> Option<PathBuf> {
        self.get(key).map(|given| given.folder().join(given.path())).filter(|it| it.is_dir())
    }

    pub(super) fn comparison(&self) -> Option<TokenComparison> {
        comparison(&self.get(Key::Output)?.value).ok()
    }

    pub(super) fn files(&self) -> Option<NamedFiles> {
        NamedFiles::parse(&self.get(Key::Files)?.value).ok()
    }

    /// For a program on trial.
    pub(crate) fn limits(&self) -> Limits {
        let size = |key| mebibytes(&self.get(key)?.value).ok();
        Limits {
            time: self
                .get(Key::Timeout)
                .and_then(|it| seconds(&it.value).ok())
                .unwrap_or(DEFAULT_TIMEOUT),
            memory: size(Key::Memory).unwrap_or(DEFAULT_MEMORY),
            stack: size(Key::Stack).unwrap_or(DEFAULT_STACK),
            excuses_load: false,
            is_helper: false,
            is_sandboxed: !self.is_sandbox_off,
        }
    }

    pub(crate) fn helper_limits(&self) -> Limits {
        let own @ Limits { time, memory, stack, .. } = self.limits();
        Limits {
            time: HELPER_TIME.max(time * 2),
            memory: memory.max(DEFAULT_MEMORY),
            stack: stack.max(DEFAULT_STACK),
            is_helper: true,
            ..own
        }
    }
}
