//! From a source to the commands that run it. Each language's own part has a file.

mod all_headers;
mod c;
mod go;
mod jvm;
mod message;
mod node;
mod python;
mod rust;
mod scripts;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(super) use jvm::stack_flags as java_stack_flags;

use super::cache::{self, BuildKey, CachedBuild, Dependency};
use super::isolation::Isolation;
use super::language::Language;
use super::launch::{Folder, Launch, Limits};
use super::named_files::NamedFiles;
use super::paths::{absolute, folder_of};
use super::sandbox::denial::Denial;
use super::source::{Owner, Source};
use super::tool::{TOOL_LIMITS, Tool, Toolchain};
use super::{RunError, environment, system};
use crate::input::{decode, visible_path};

const MAX_SOURCE_BYTES: u64 = 16 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Variant {
    Plain,
    /// With sanitizers and the standard library's assertions.
    Checked,
    /// For a few runs only, so nothing is built for a quick start.
    Brief,
    /// For Python: with its random draws recorded.
    Recorded,
}

/// What is asked of a build.
#[derive(Clone, Copy)]
pub(super) struct Order<'a> {
    pub(super) source: &'a Source,
    pub(super) owner: &'a Owner,
    pub(super) variant: Variant,
    pub(super) limits: Limits,
    /// A folder that it may write in, besides its scratch folder.
    pub(super) exchange: Option<&'a Path>,
    pub(super) hides_prompts: bool,
}

#[derive(Debug)]
pub(super) struct Built {
    pub(super) plain: Arc<Launch>,
    /// A way to start that costs less, and should change nothing.
    pub(super) quick: Option<Arc<Launch>>,
    pub(super) cached: Option<CachedBuild>,
    /// What its runtime may use beyond the limit, where the runtime itself keeps the program to that.
    pub(super) runtime_bytes: u64,
    /// What its source suggests that it would be denied.
    pub(super) suspected_denial: Option<Denial>,
}

impl Built {
    pub(super) fn new(plain: Launch) -> Self {
        Self {
            plain: plain.into(),
            quick: None,
            cached: None,
            runtime_bytes: 0,
            suspected_denial: None,
        }
    }

    pub(super) fn with_files(self, files: Option<&NamedFiles>) -> Self {
        let Some(files) = files else { return self };
        let with_files =
            |launch| Arc::new(Arc::<Launch>::unwrap_or_clone(launch).with_files(files));
        Self { plain: with_files(self.plain), quick: self.quick.map(with_files), ..self }
    }
}

struct Builder<'a> {
    order: Order<'a>,
    /// Of the first file.
    text: String,
    isolation: Isolation,
    /// The language's flags, and then the user's.
    flags: Vec<OsString>,
    key: BuildKey,
    /// The same with nothing of this program, for what all programs of a toolchain share.
    toolchain_key: BuildKey,
}

pub(super) fn build(order: Order<'_>) -> Result<Built, RunError> {
    let mut builder = Builder::new(order)?;
    let built = match order.source.language {
        Language::C | Language::Cpp => c::build(&mut builder),
        Language::Python => python::build(&mut builder),
        Language::Java => jvm::build_java(&mut builder),
        Language::Kotlin => jvm::build_kotlin(&mut builder),
        Language::Rust => rust::build(&mut builder),
        Language::Go => go::build(&mut builder),
        Language::JavaScript => node::build(&mut builder),
        Language::Scripts => scripts::build(&mut builder),
    }?;
    Ok(Built { suspected_denial: Denial::in_source(&builder.text), ..built })
}

/// A source file as UTF-8, however an editor saved it.
fn text_of(path: &Path) -> Result<String, RunError> {
    let unreadable =
        |error| RunError::System(format!("cannot read {}: {error}", visible_path(path)));
    if path.metadata().map_err(unreadable)?.len() > MAX_SOURCE_BYTES {
        let limit = MAX_SOURCE_BYTES >> 20;
        return Err(RunError::Compile(format!("{} has more than {limit} MiB", visible_path(path))));
    }
    let bytes = fs::read(path).map_err(unreadable)?;
    Ok(String::from_utf8_lossy(&decode(&bytes).unwrap_or((&bytes).into())).into_owned())
}

/// A name that starts with `-` or `@` must not pass for a flag, or for a file of flags.
fn as_argument(file: &Path) -> PathBuf {
    let is_like_flag = matches!(file.as_os_str().as_encoded_bytes().first(), Some(b'-' | b'@'));
    if is_like_flag { Path::new(".").join(file) } else { file.to_owned() }
}

impl<'a> Builder<'a> {
    fn new(order: Order<'a>) -> Result<Self, RunError> {
        let (files, row) = (&order.source.files, order.source.language.row());
        let mut isolation = Isolation::new(order.owner, files, order.limits)?;
        let mut flags: Vec<OsString> = row.default_flags.iter().map(OsString::from).collect();
        for variable in row.flag_variables {
            flags.extend(environment::words(variable)?);
        }
        isolation.allow_reading(environment::libraries(&flags));

        let (mut toolchain_key, variables) = (BuildKey::default(), environment::of_builds());
        toolchain_key.add(format!(
            "{} {:?} {variables:?}",
            env!("CARGO_PKG_VERSION"),
            order.variant == Variant::Checked
        ));
        let mut key = toolchain_key.clone();
        // What a program was built from with wider rights must not serve it under narrower ones.
        let rights = isolation.limits_reading().then_some(order.owner);
        key.add(format!("{rights:?} {flags:?}"));
        files.iter().for_each(|file| key.add(absolute(file).as_os_str().as_encoded_bytes()));
        Ok(Self { order, text: text_of(&files[0])?, isolation, flags, key, toolchain_key })
    }

    fn main_file(&self) -> &'a Path {
        &self.order.source.files[0]
    }

    /// Whether the files beside the source are its owner's, and may be modules of it.
    fn has_own_folder(&self) -> bool {
        !matches!(self.order.owner, Owner::Other { folder: None, .. })
            || !self.isolation.limits_reading()
    }

    /// Finds a tool, and makes it a part of the build.
    fn use_tool(&mut self, tool: &Tool) -> Result<Toolchain, RunError> {
        Ok(self.use_toolchain(tool.find()?))
    }

    fn use_toolchain(&mut self, mut toolchain: Toolchain) -> Toolchain {
        if self.isolation.limits_reading() {
            self.isolation.allow_reading(toolchain.parts());
            // A shim that the user has named would need files that it may not read.
            if toolchain.command.len() == 1 {
                toolchain.command[0] = toolchain.real.clone().into();
            }
        }
        self.add_to_keys(&format!("{:?} {}", toolchain.command, toolchain.stamp()));
        toolchain
    }

    fn add_to_keys(&mut self, part: &str) {
        self.key.add(part);
        self.toolchain_key.add(part);
    }

    fn use_languages_tool(&mut self) -> Result<Toolchain, RunError> {
        self.use_tool(&self.order.source.language.row().tool)
    }

    /// `build` fills a new folder unless the cache has one, and says what else it read.
    fn cached(
        &self,
        build: impl Fn(&Compilation) -> Result<Vec<Dependency>, RunError>,
    ) -> Result<CachedBuild, RunError> {
        self.cached_under(&self.key, &self.order.source.files, build)
    }

    fn cached_under(
        &self,
        key: &BuildKey,
        sources: &[PathBuf],
        build: impl Fn(&Compilation) -> Result<Vec<Dependency>, RunError>,
    ) -> Result<CachedBuild, RunError> {
        cache::get(key, sources, |work| {
            let mut compilation = self.compilation();
            compilation.isolation.allow_writing(work);
            compilation.work = work.to_owned();
            build(&compilation)
        })
    }

    /// One that may write nothing.
    fn compilation(&self) -> Compilation {
        Compilation {
            isolation: self.isolation.clone(),
            folder: Folder::Users,
            work: PathBuf::new(),
        }
    }

    /// A run of the program, which may read the build that it has.
    fn launch(&self, command: Vec<OsString>, build: Option<&CachedBuild>) -> Launch {
        let mut isolation = self.isolation.clone();
        isolation.allow_own(build.map(|it| it.folder.clone()));
        self.order.exchange.iter().for_each(|folder| isolation.allow_writing(folder));
        if self.order.limits.is_helper {
            isolation.variables.extend(environment::of_helpers());
        }
        let own_folder = || Folder::At(absolute(&folder_of(self.main_file())).into());
        let folder = self.order.source.runs_in_own_folder.then(own_folder);
        isolation.launch(command, folder.unwrap_or(Folder::Scratch))
    }

    /// A program whose build is the executable `program`.
    fn executable(&self, build: CachedBuild) -> Built {
        let command = vec![super::paths::executable(&build.folder, "program").into()];
        Built { cached: Some(build.clone()), ..Built::new(self.launch(command, Some(&build))) }
    }
}

/// The runs of a compiler for one build.
#[derive(Clone)]
struct Compilation {
    isolation: Isolation,
    folder: Folder,
    /// The folder that becomes the build.
    work: PathBuf,
}

impl Compilation {
    /// What it printed. A warning is no error: only how the compiler ends counts.
    fn run(&self, command: &[&[OsString]]) -> Result<Vec<u8>, RunError> {
        let launch = Arc::new(self.isolation.launch(command.concat(), self.folder.clone()));
        let run = system::run(&launch, &[], b"", None, TOOL_LIMITS)?;
        if run.is_success() {
            Ok(run.stdout)
        } else {
            Err(message::of_failure(&run, &self.isolation))
        }
    }

    /// The sandbox lets no compiler change a file's mode.
    fn make_executable(&self, name: impl AsRef<Path>) -> Result<(), RunError> {
        #[cfg(unix)]
        fs::set_permissions(
            self.work.join(name),
            std::os::unix::fs::PermissionsExt::from_mode(0o700),
        )?;
        #[cfg(not(unix))]
        let _ = name;
        Ok(())
    }
}
