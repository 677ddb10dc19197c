//! Someone's program, in any role: a source file that is built once, or a command.
//!
//! Its standard input is a file with no name, as on most judges. So the program may read all of it,
//! none of it, or map it, and nothing is left behind.

mod build;
mod cache;
pub(crate) mod diagnosis;
mod dialogue;
mod environment;
mod error;
pub(crate) mod interrupt;
mod isolation;
mod language;
mod launch;
mod named_files;
mod paths;
mod pipes;
mod sandbox;
mod second_process;
mod source;
mod stderr;
mod system;
mod tool;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use build::{Built, Order, Variant};
pub(crate) use cache::{Kept, digest, keep_files, keep_input};
pub(crate) use dialogue::{Dialogue, Side, converse};
pub(crate) use error::RunError;
use isolation::Isolation;
pub(crate) use language::Language;
pub(crate) use launch::{Execution, Exit, Limits, MAX_OUTPUT_BYTES, MAX_PROCESSES, Termination};
use launch::{Folder, Launch, ServerKind};
pub(crate) use named_files::NamedFiles;
pub(crate) use paths::{absolute, folder_of, is_within, real};
pub(crate) use pipes::Pipes;
use sandbox::denial::Denial;
pub(crate) use sandbox::denial::MOST_LIKELY_DENIED;
pub(crate) use second_process::second_process;
pub(crate) use source::{Owner, Source};
pub(crate) use system::{serve_if_asked, wind_up};

use crate::input::path_text;
use crate::lock::lock;

/// On a larger input, starting is little of the cost, and time and memory are worth measuring.
const QUICK_INPUT_BYTES: usize = 32 << 10;

#[derive(Debug)]
pub(crate) struct Program {
    /// As the user named it.
    pub(crate) name: String,
    pub(crate) limits: Limits,
    pub(crate) owner: Owner,
    /// A folder that it may write in, besides its scratch folder.
    pub(crate) exchange: Option<PathBuf>,
    /// It finds its input in one of these too, and may answer in the other.
    pub(crate) files: Option<NamedFiles>,
    /// Python's `input` prints no prompt.
    pub(crate) hides_prompts: bool,
    code: Code,
    built: Mutex<Option<Result<Arc<Built>, RunError>>>,
    /// The system does not start it in the quick way.
    is_quick_broken: AtomicBool,
}

#[derive(Clone, Debug)]
enum Code {
    Source(Source, Variant, Vec<OsString>),
    /// The file that it is, unless it is a tool of the user's.
    Command(Vec<OsString>, Folder, Option<PathBuf>),
    /// Why someone has none.
    Missing(String),
}

impl Program {
    fn new(name: String, code: Code, limits: Limits) -> Self {
        let (built, is_quick_broken) = Default::default();
        Self {
            name,
            limits,
            owner: Owner::User,
            exchange: None,
            files: None,
            hides_prompts: false,
            code,
            built,
            is_quick_broken,
        }
    }

    pub(crate) fn source(name: String, source: Source, limits: Limits) -> Self {
        Self::new(name, Code::Source(source, Variant::Plain, Vec::new()), limits)
    }

    /// In the place of one that was not handed in, or cannot be made out.
    pub(crate) fn missing(name: String, why: String, limits: Limits) -> Self {
        Self::new(name, Code::Missing(why), limits)
    }

    /// A program and its arguments, which pass through no shell. It runs in the user's folder.
    pub(crate) fn command(name: String, command: Vec<OsString>, limits: Limits) -> Self {
        Self::new(name, Code::Command(command, Folder::Users, None), limits)
    }

    /// The source file or executable at `path`.
    pub(crate) fn file(path: &Path, limits: Limits) -> Self {
        let code = match Source::file(path) {
            Some(source) => Code::Source(source, Variant::Plain, Vec::new()),
            None => {
                Code::Command(vec![absolute(path).into()], Folder::Users, Some(path.to_owned()))
            }
        };
        Self::new(path_text(path), code, limits)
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
        let (file, arguments) =
            (Some(folder.join(first)).filter(|it| it.is_file()), rest.iter().map(OsString::from));
        let code = match file.as_deref().and_then(Source::file) {
            Some(source) => Code::Source(source, Variant::Plain, arguments.collect()),
            None => {
                let found = file.as_deref().map(absolute).or_else(|| which::which(first).ok());
                let missing =
                    || format!("no file or command {} is found", crate::input::quoted(first));
                let command =
                    [found.ok_or_else(missing)?.into()].into_iter().chain(arguments).collect();
                Code::Command(command, Folder::At(absolute(folder).into()), file)
            }
        };
        Ok(Self::new(text.to_owned(), code, limits))
    }

    /// The file where it starts, unless it is a command of the user's.
    pub(crate) fn path(&self) -> Option<&Path> {
        match &self.code {
            Code::Source(source, ..) => Some(&source.files[0]),
            Code::Command(.., file) => file.as_deref(),
            Code::Missing(_) => None,
        }
    }

    /// Its source, if it is one that takes no arguments.
    pub(crate) fn as_source(&self) -> Option<&Source> {
        match &self.code {
            Code::Source(source, _, arguments) if arguments.is_empty() => Some(source),
            _ => None,
        }
    }

    /// The same program, not yet built, under other limits.
    pub(crate) fn with_limits(&self, limits: Limits) -> Self {
        Self {
            owner: self.owner.clone(),
            ..Self::new(self.name.clone(), self.code.clone(), limits)
        }
    }

    /// A source then runs in the folder of its files.
    pub(crate) fn in_own_folder(mut self) -> Self {
        if let Code::Source(source, ..) = &mut self.code {
            source.runs_in_own_folder = true;
        }
        self
    }

    /// The same source, built in another way, if it is in a language that `suits`.
    fn variant(
        &self,
        variant: Variant,
        suits: fn(Language) -> bool,
        limits: Limits,
    ) -> Option<Self> {
        let Code::Source(source, Variant::Plain, arguments) = &self.code else { return None };
        let code = Code::Source(source.clone(), variant, arguments.clone());
        suits(source.language).then(|| Self {
            owner: self.owner.clone(),
            files: self.files.clone(),
            ..Self::new(self.name.clone(), code, limits)
        })
    }

    /// The same C or C++ source, built to stop at undefined behaviour. Its time and memory are no
    /// fault, so it gets plenty.
    pub(crate) fn checked(&self) -> Option<Self> {
        let memory = self.limits.memory.saturating_mul(3).max(2 << 30);
        let limits =
            Limits { time: self.limits.time * 2 + Duration::from_secs(1), memory, ..self.limits };
        self.variant(Variant::Checked, Language::is_c_family, limits)
    }

    /// The same program with other files, for a few runs. They lie in a `folder` of their own.
    pub(crate) fn with_files(&self, files: Vec<PathBuf>, folder: &Path) -> Option<Self> {
        let code =
            Code::Source(Source { files, ..self.as_source()?.clone() }, Variant::Brief, Vec::new());
        let owner = match self.owner.clone() {
            Owner::Other { private, .. } => {
                Owner::Other { folder: Some(folder.to_owned()), private }
            }
            _ => Owner::User,
        };
        Some(Self { owner, ..Self::new(self.name.clone(), code, self.limits) })
    }

    /// The same Python source, with what it draws from `random` recorded.
    pub(crate) fn recorded(&self) -> Option<Self> {
        self.variant(Variant::Recorded, |it| it == Language::Python, self.limits)
    }

    /// Builds it, unless that has been done.
    pub(crate) fn prepare(&self) -> Result<(), RunError> {
        self.built().map(drop)
    }

    fn built(&self) -> Result<Arc<Built>, RunError> {
        let (owner, limits, exchange) = (&self.owner, self.limits, self.exchange.as_deref());
        let build = || match &self.code {
            &Code::Source(ref source, variant, _) => {
                let hides_prompts = self.hides_prompts;
                build::build(Order { source, owner, variant, limits, exchange, hides_prompts })
            }
            Code::Command(command, folder, file) => {
                self.command_launch(command.clone(), folder, file.as_ref()).map(Built::new)
            }
            Code::Missing(why) => Err(RunError::Missing(why.clone())),
        };
        let with_files = |built: Built| Arc::new(built.with_files(self.files.as_ref()));
        lock(&self.built).get_or_insert_with(|| build().map(with_files)).clone()
    }

    fn command_launch(
        &self,
        mut command: Vec<OsString>,
        folder: &Folder,
        file: Option<&PathBuf>,
    ) -> Result<Launch, RunError> {
        // The JVM takes its stack from a flag and not from the system. A later flag of the user's wins.
        if Path::new(&command[0]).file_stem().is_some_and(|stem| stem == "java") {
            command.splice(1..1, build::java_stack_flags(self.limits));
        }
        let mut launch = if self.owner.is_other() && self.limits.is_sandboxed {
            // What a tool such as `python3` needs to read is not known, so only its writing is limited.
            let (owner, folder) = if file.is_some() {
                (&self.owner, &Folder::Scratch)
            } else {
                (&Owner::User, folder)
            };
            let file = file.cloned().unwrap_or_else(|| command[0].clone().into());
            let mut isolation = Isolation::new(owner, &[file], self.limits)?;
            isolation.access.as_ref().ok_or(RunError::NoSandbox)?;
            self.exchange.iter().for_each(|folder| isolation.allow_writing(folder));
            isolation.launch(command, folder.clone())
        } else {
            Launch::as_user(command, folder.clone())
        };
        launch
            .variables
            .extend(environment::of_helpers().into_iter().filter(|_| self.limits.is_helper));
        Ok(launch)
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
        self.run_with(arguments, input, None, time, may_be_quick)
    }

    /// A plain run, whose time does not depend on what else the machine is doing.
    pub(crate) fn run_excusing_load(
        &self,
        input: &[u8],
        time: Duration,
    ) -> Result<Execution, RunError> {
        self.run_under(&[], input, None, Limits { time, excuses_load: true, ..self.limits }, false)
    }

    /// With `pipes`, those are its streams, and the input says only how large the case is.
    pub(crate) fn run_with(
        &self,
        arguments: &[OsString],
        input: &[u8],
        pipes: Option<&Pipes>,
        time: Duration,
        may_be_quick: bool,
    ) -> Result<Execution, RunError> {
        self.run_under(arguments, input, pipes, Limits { time, ..self.limits }, may_be_quick)
    }

    fn run_under(
        &self,
        arguments: &[OsString],
        input: &[u8],
        pipes: Option<&Pipes>,
        limits: Limits,
        may_be_quick: bool,
    ) -> Result<Execution, RunError> {
        let own = if let Code::Source(_, _, own) = &self.code { &own[..] } else { &[] };
        let (arguments, built) = ([own, arguments].concat(), self.built()?);
        let start = |built: &Built| {
            let limits = Limits { memory: limits.memory + built.runtime_bytes, ..limits };
            let is_quick = may_be_quick
                && input.len() <= QUICK_INPUT_BYTES
                && !self.is_quick_broken.load(Relaxed);
            let input = if pipes.is_some() { &[] } else { input };
            let takes_streams =
                |it: &&Arc<Launch>| pipes.is_none() || it.server != Some(ServerKind::Jvm);
            if let Some(quick) = built.quick.as_ref().filter(takes_streams).filter(|_| is_quick) {
                match system::run(quick, &arguments, input, pipes, limits) {
                    Ok(execution) => return Ok(Execution { was_quick: true, ..execution }),
                    Err(_) => self.is_quick_broken.store(true, Relaxed),
                }
            }
            system::run(&built.plain, &arguments, input, pipes, limits)
        };
        let run = start(&built);
        // The cache may be emptied at any time, and that is no fault of the program's.
        if run.as_ref().is_ok_and(Execution::is_success)
            || !built.cached.as_ref().is_some_and(|it| it.has_changed())
        {
            return run;
        }
        lock(&self.built).take_if(|it| it.as_ref().is_ok_and(|it| Arc::ptr_eq(it, &built)));
        self.is_quick_broken.store(false, Relaxed);
        start(&*self.built()?)
    }

    /// A sentence on what the sandbox may have denied it, in a run with this standard error.
    pub(crate) fn likely_denial(&self, stderr: &str) -> Option<String> {
        let built = self.built().ok()?;
        let limits_reading = built.plain.access.as_ref()?.reads.is_some();
        let denial = Denial::in_stderr(stderr, limits_reading).or(built.suspected_denial.clone());
        Some(denial?.explain(limits_reading))
    }
}
