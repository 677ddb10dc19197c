//! Someone's program, in any role: a source file that is built once, or a command.
//!
//! Its standard input is a file with no name, as on most judges. So the program may read all of it,
//! none of it, or map it, and nothing is left behind.

mod build;
mod cache;
mod compiler;
pub(crate) mod diagnosis;
mod error;
pub(crate) mod interrupt;
mod language;
mod launch;
mod paths;
mod stderr;
mod system;
mod tools;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::ffi::OsString;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use build::Built;
use compiler::Variant;
pub(crate) use error::RunError;
pub(crate) use language::{Language, Source};
pub(crate) use launch::{Execution, Exit, Limits, MAX_OUTPUT_BYTES, Termination};
use launch::{Folder, Launch};
pub(crate) use paths::absolute;
pub(crate) use system::{serve_if_asked, wind_up};

/// On a larger input, starting is little of the cost, and time and memory are worth measuring.
const QUICK_INPUT_BYTES: usize = 32 << 10;

/// A helper may print integers of any length, and its sets have the same order in every run.
const HELPER_ENVIRONMENT: [(&str, &str); 2] =
    [("PYTHONINTMAXSTRDIGITS", "0"), ("PYTHONHASHSEED", "0")];

#[derive(Debug)]
pub(crate) struct Program {
    /// As the user named it.
    pub(crate) name: String,
    pub(crate) limits: Limits,
    code: Code,
    built: OnceLock<Result<Built, RunError>>,
    /// The system does not start it in the quick way.
    is_quick_broken: AtomicBool,
}

#[derive(Clone, Debug)]
enum Code {
    Source(Source, Variant, Vec<OsString>),
    Command(Launch),
}

impl Program {
    fn new(name: String, code: Code, limits: Limits) -> Self {
        Self { name, limits, code, built: OnceLock::new(), is_quick_broken: false.into() }
    }

    pub(crate) fn source(name: String, source: Source, limits: Limits) -> Self {
        Self::new(name, Code::Source(source, Variant::Plain, Vec::new()), limits)
    }

    /// A program and its arguments, which pass through no shell. It runs in the user's folder.
    pub(crate) fn command(name: String, command: Vec<OsString>, limits: Limits) -> Self {
        Self::new(name, Code::Command(Launch::new(command, Folder::Users)), limits)
    }

    /// The source file or executable at `path`.
    pub(crate) fn file(path: &Path, limits: Limits) -> Self {
        let name = path.to_string_lossy().into_owned();
        match Source::file(path) {
            Some(source) => Self::source(name, source, limits),
            None => Self::command(name, vec![absolute(path).into()], limits),
        }
    }

    /// The file of that name in `folder`, or else a command that runs there. Nothing is run yet.
    pub(crate) fn named(text: &str, folder: &Path, limits: Limits) -> Result<Self, String> {
        if folder.join(text).is_file() {
            return Ok(Self::file(&folder.join(text), limits));
        }
        let words = shlex::split(text).unwrap_or_default();
        let Some((first, rest)) = words.split_first() else {
            return Err("expected a program, with any quotes closed".to_owned());
        };
        let (path, arguments) = (folder.join(first), rest.iter().map(OsString::from));
        let code = match Source::file(&path).filter(|_| path.is_file()) {
            Some(source) => Code::Source(source, Variant::Plain, arguments.collect()),
            None => {
                let found =
                    if path.is_file() { Some(absolute(&path)) } else { which::which(first).ok() };
                let missing =
                    || format!("no file or command {} is found", crate::input::quoted(first));
                let command =
                    [found.ok_or_else(missing)?.into()].into_iter().chain(arguments).collect();
                Code::Command(Launch::new(command, Folder::At(absolute(folder).into())))
            }
        };
        Ok(Self::new(text.to_owned(), code, limits))
    }

    /// Its source, if it is one that takes no arguments.
    pub(crate) fn as_source(&self) -> Option<&Source> {
        match &self.code {
            Code::Source(source, _, arguments) if arguments.is_empty() => Some(source),
            _ => None,
        }
    }

    /// The same C or C++ source, built to stop at undefined behaviour. Its time and memory are no
    /// fault, so it gets plenty.
    pub(crate) fn checked(&self) -> Option<Self> {
        let Code::Source(source, Variant::Plain, arguments) = &self.code else { return None };
        let memory = self.limits.memory.saturating_mul(3).max(2 << 30);
        let limits =
            Limits { time: self.limits.time * 2 + Duration::from_secs(1), memory, ..self.limits };
        let code = Code::Source(source.clone(), Variant::Checked, arguments.clone());
        source.language.is_c_family().then(|| Self::new(self.name.clone(), code, limits))
    }

    /// The same Python source, with what it draws from `random` recorded.
    pub(crate) fn recorded(&self) -> Option<Self> {
        let Code::Source(source, Variant::Plain, arguments) = &self.code else { return None };
        let code = Code::Source(source.clone(), Variant::Recorded, arguments.clone());
        (source.language == Language::Python)
            .then(|| Self::new(self.name.clone(), code, self.limits))
    }

    /// Builds it, unless that has been done.
    pub(crate) fn prepare(&self) -> Result<(), RunError> {
        self.built().map(drop)
    }

    fn built(&self) -> Result<&Built, RunError> {
        let build = || match &self.code {
            Code::Source(source, variant, _) => build::build(source, *variant, self.limits),
            Code::Command(launch) => {
                Ok(Built { plain: with_java_stack(launch.clone(), self.limits), quick: None })
            }
        };
        let with_environment = |mut built: Built| {
            let variables = HELPER_ENVIRONMENT.iter().filter(|_| self.limits.is_helper);
            for launch in [&mut built.plain].into_iter().chain(&mut built.quick) {
                launch
                    .environment
                    .extend(variables.clone().map(|&(name, value)| (name.into(), value.into())));
            }
            built
        };
        self.built.get_or_init(|| build().map(with_environment)).as_ref().map_err(RunError::clone)
    }

    /// Runs it once, as a judge would start it, or in a quicker way if that `may_be_quick`. Nothing
    /// that it started is left running.
    pub(crate) fn run(
        &self,
        arguments: &[OsString],
        input: &[u8],
        time: Duration,
        may_be_quick: bool,
    ) -> Result<Execution, RunError> {
        let Built { plain, quick } = self.built()?;
        let is_quick =
            may_be_quick && input.len() <= QUICK_INPUT_BYTES && !self.is_quick_broken.load(Relaxed);
        if let Some(quick) = quick.as_ref().filter(|_| is_quick) {
            match self.launch(quick, arguments, input, time) {
                Ok(execution) => return Ok(Execution { was_quick: true, ..execution }),
                Err(_) => self.is_quick_broken.store(true, Relaxed),
            }
        }
        self.launch(plain, arguments, input, time)
    }

    fn launch(
        &self,
        launch: &Launch,
        arguments: &[OsString],
        input: &[u8],
        time: Duration,
    ) -> Result<Execution, RunError> {
        let own = if let Code::Source(_, _, own) = &self.code { &own[..] } else { &[] };
        system::run(launch, &[own, arguments].concat(), input, Limits { time, ..self.limits })
    }
}

/// The JVM takes its stack from a flag and not from the system. A later flag of the user's wins.
fn with_java_stack(mut launch: Launch, limits: Limits) -> Launch {
    if Path::new(&launch.command[0]).file_stem().is_some_and(|stem| stem == "java") {
        launch.command.splice(1..1, build::java_stack(limits).map(OsString::from));
    }
    launch
}
