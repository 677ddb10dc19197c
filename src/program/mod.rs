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
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use build::Built;
use compiler::Variant;
pub(crate) use error::RunError;
pub(crate) use language::{Language, Source};
pub(crate) use launch::{End, Limits, MAX_OUTPUT_BYTES, Run, Status};
use launch::{Folder, Launch};
pub(crate) use paths::absolute;
pub(crate) use system::{serve_if_asked, wind_up};

/// One run in so many starts plainly, and is held against the quick way.
const PLAIN_EVERY: usize = 20;
/// On a larger input, starting is little of the cost, and time and memory are worth measuring.
const QUICK_INPUT_BYTES: usize = 32 << 10;

#[derive(Debug)]
pub(crate) struct Program {
    /// As the user named it.
    pub(crate) name: String,
    pub(crate) limits: Limits,
    origin: Origin,
    built: OnceLock<Result<Built, RunError>>,
    runs: AtomicUsize,
    /// The quick way has given another result than the plain one.
    is_quick_wrong: AtomicBool,
}

#[derive(Clone, Debug)]
enum Origin {
    Source(Source, Variant, Vec<OsString>),
    Command(Launch),
}

impl Program {
    fn new(name: String, origin: Origin, limits: Limits) -> Self {
        let (runs, is_quick_wrong) = Default::default();
        Self { name, limits, origin, built: OnceLock::new(), runs, is_quick_wrong }
    }

    pub(crate) fn source(name: String, source: Source, limits: Limits) -> Self {
        Self::new(name, Origin::Source(source, Variant::Plain, Vec::new()), limits)
    }

    /// A program and its arguments, which pass through no shell. It runs in the user's folder.
    pub(crate) fn command(name: String, command: Vec<OsString>, limits: Limits) -> Self {
        Self::new(name, Origin::Command(Launch::new(command, Folder::Users)), limits)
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
        let origin = match Source::file(&path).filter(|_| path.is_file()) {
            Some(source) => Origin::Source(source, Variant::Plain, arguments.collect()),
            None => {
                let found =
                    if path.is_file() { Some(absolute(&path)) } else { which::which(first).ok() };
                let missing =
                    || format!("no file or command {} is found", crate::input::quoted(first));
                let command =
                    [found.ok_or_else(missing)?.into()].into_iter().chain(arguments).collect();
                Origin::Command(Launch::new(command, Folder::At(absolute(folder).into())))
            }
        };
        Ok(Self::new(text.to_owned(), origin, limits))
    }

    /// Its source, if it is one that takes no arguments.
    pub(crate) fn as_source(&self) -> Option<&Source> {
        match &self.origin {
            Origin::Source(source, _, arguments) if arguments.is_empty() => Some(source),
            _ => None,
        }
    }

    /// The same C or C++ source, built to stop at undefined behaviour. Its time and memory are no
    /// fault, so it gets plenty.
    pub(crate) fn checked(&self) -> Option<Self> {
        let Origin::Source(source, Variant::Plain, arguments) = &self.origin else { return None };
        let memory = self.limits.memory.map(|bytes| bytes.saturating_mul(3).max(2 << 30));
        let limits =
            Limits { time: self.limits.time * 2 + Duration::from_secs(1), memory, ..self.limits };
        let origin = Origin::Source(source.clone(), Variant::Checked, arguments.clone());
        source.language.is_c_family().then(|| Self::new(self.name.clone(), origin, limits))
    }

    /// Builds it, unless that has been done.
    pub(crate) fn prepare(&self) -> Result<(), RunError> {
        self.built().map(drop)
    }

    fn built(&self) -> Result<&Built, RunError> {
        let build = || match &self.origin {
            Origin::Source(source, variant, _) => build::build(source, *variant, self.limits),
            Origin::Command(launch) => {
                Ok(Built { plain: with_java_stack(launch.clone(), self.limits), quick: None })
            }
        };
        self.built.get_or_init(build).as_ref().map_err(RunError::clone)
    }

    /// Runs it as a judge would start it. Nothing that it started is left running.
    pub(crate) fn run_plainly(
        &self,
        arguments: &[OsString],
        input: &[u8],
        time: Duration,
    ) -> Result<Run, RunError> {
        self.launch(&self.built()?.plain, arguments, input, time)
    }

    /// Like `run_plainly`, but in a quicker way where it has one. A run that `is_fine` does not
    /// accept is repeated plainly, and where the two ways differ, the quick one is given up.
    pub(crate) fn run(
        &self,
        arguments: &[OsString],
        input: &[u8],
        time: Duration,
        is_fine: impl Fn(&Run) -> bool,
    ) -> Result<Run, RunError> {
        let is_worth_it = input.len() <= QUICK_INPUT_BYTES && !self.is_quick_wrong.load(Relaxed);
        let Some(launch) = self.built()?.quick.as_ref().filter(|_| is_worth_it) else {
            return self.run_plainly(arguments, input, time);
        };
        let quick = match self.launch(launch, arguments, input, time) {
            Err(RunError::Interrupted) => return Err(RunError::Interrupted),
            quick => quick.ok().map(|run| Run { was_quick: true, ..run }),
        };
        let is_due = self.runs.fetch_add(1, Relaxed).is_multiple_of(PLAIN_EVERY);
        match quick {
            Some(run) if run.end == End::TimeLimit || (is_fine(&run) && !is_due) => Ok(run),
            _ => {
                let plain = self.run_plainly(arguments, input, time)?;
                if quick
                    .is_none_or(|quick| (quick.end, &quick.stdout) != (plain.end, &plain.stdout))
                {
                    self.give_up_quick_way();
                }
                Ok(plain)
            }
        }
    }

    /// From now on it starts plainly. False if it did so already.
    pub(crate) fn give_up_quick_way(&self) -> bool {
        self.built().is_ok_and(|built| built.quick.is_some())
            && !self.is_quick_wrong.swap(true, Relaxed)
    }

    fn launch(
        &self,
        launch: &Launch,
        arguments: &[OsString],
        input: &[u8],
        time: Duration,
    ) -> Result<Run, RunError> {
        let own = if let Origin::Source(_, _, own) = &self.origin { &own[..] } else { &[] };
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
