//! A program's environment, and what it may read and write, from whose it is.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::RunError;
use super::environment::{self, Variables};
use super::launch::{Folder, Launch, Limits};
use super::paths::{absolute, is_within, real};
use super::sandbox::{self, Access};
use super::source::Owner;
use super::tool::installed_under;
use crate::input::visible_path;

/// The system's libraries and settings, besides what is installed under `PREFIXES`. `/usr` is not
/// taken whole, since containers keep projects in `/usr/src`.
const SYSTEM: [&str; 24] = [
    "/usr/share",
    "/usr/local/share",
    "/nix/store",
    "/gnu/store",
    "/etc/ld.so.*",
    "/etc/localtime",
    "/etc/java*",
    "/etc/python*",
    "/etc/pypy*",
    "/etc/ssl/openssl.cnf",
    "/etc/clang",
    "/etc/crypto-policies",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
    // Runtimes and sanitizers read of themselves there. Other processes' memory, files and variables stay closed.
    "/proc",
    "/sys/devices/system/cpu",
    "/sys/fs/cgroup",
    "/sys/kernel/mm",
    "/System",
    "/Library/Developer",
    "/Library/Frameworks",
    "/Applications/Xcode.app",
    "/opt/homebrew",
];
const PREFIXES: [&str; 3] = ["/", "/usr", "/usr/local"];

#[derive(Clone)]
pub(super) struct Isolation {
    pub(super) variables: Variables,
    /// `None` where there is no sandbox.
    pub(super) access: Option<Access>,
    /// The working folder, the program's file and the problem's, with links followed. A folder that
    /// holds one holds more than a toolchain or a library.
    private: Vec<PathBuf>,
    /// It comes before the folders of the PATH.
    pub(super) search_first: Option<PathBuf>,
}

impl Isolation {
    /// For a program that consists of these `files`.
    pub(super) fn new(owner: &Owner, files: &[PathBuf], limits: Limits) -> Result<Self, RunError> {
        let access = (limits.is_sandboxed && sandbox::is_available()).then(Access::default);
        let mut isolation = Self {
            variables: environment::of_sources(),
            access,
            private: Vec::new(),
            search_first: None,
        };
        match (owner, &mut isolation.access) {
            (Owner::Other { .. }, None) if limits.is_sandboxed => return Err(RunError::NoSandbox),
            (Owner::Other { folder, private }, Some(access)) => {
                files.iter().try_for_each(|file| require_own(file, folder.as_deref()))?;
                access.reads = Some(Vec::new());
                let private =
                    private.iter().map(PathBuf::as_path).chain([Path::new(""), &files[0]]);
                isolation.private = private.flat_map(|it| absolute(it).canonicalize()).collect();
                let installed = PREFIXES.iter().flat_map(|it| installed_under(it.as_ref()));
                let system = SYSTEM.iter().flat_map(|it| super::paths::matching("".as_ref(), it));
                isolation.allow_reading(installed.chain(system));
                isolation.allow_own(files.iter().chain(folder).cloned());
            }
            _ => {}
        }
        Ok(isolation)
    }

    /// Whether it reads only what it has been allowed to.
    pub(super) fn limits_reading(&self) -> bool {
        self.access.as_ref().is_some_and(|it| it.reads.is_some())
    }

    pub(super) fn may_read(&self, path: &Path) -> bool {
        let reads = self.access.as_ref().and_then(|it| it.reads.as_ref());
        let path = absolute(path).canonicalize().unwrap_or_default();
        reads.is_none_or(|reads| reads.iter().any(|it| path.starts_with(it)))
    }

    /// Lets it read these, whatever they hold.
    pub(super) fn allow_own(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        for path in paths.into_iter().flat_map(|it| absolute(&it).canonicalize()) {
            if !self.may_read(&path)
                && let Some(Access { reads: Some(reads), .. }) = &mut self.access
            {
                reads.push(path.into());
            }
        }
    }

    /// The same for toolchains and libraries, but for a folder that holds something private.
    pub(super) fn allow_reading(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        let existing = paths.into_iter().flat_map(|it| absolute(&it).canonicalize());
        let shared: Vec<PathBuf> =
            existing.filter(|path| !self.private.iter().any(|it| it.starts_with(path))).collect();
        self.allow_own(shared);
    }

    pub(super) fn allow_writing(&mut self, folder: &Path) {
        self.access.iter_mut().for_each(|access| access.writes.push(real(folder).into()));
    }

    pub(super) fn set(&mut self, name: &str, value: impl Into<OsString>) {
        self.variables.push((name.into(), value.into()));
    }

    pub(super) fn launch(&self, command: Vec<OsString>, folder: Folder) -> Launch {
        let mut variables = self.variables.clone();
        // A compiler that finds a linker which it may not run does not look further.
        if self.limits_reading() || self.search_first.is_some() {
            let folders =
                self.search_first.clone().into_iter().chain(environment::search_path("PATH"));
            let usable = folders.filter(|it| self.may_read(it));
            variables.extend(std::env::join_paths(usable).map(|path| ("PATH".into(), path)));
        }
        Launch {
            variables,
            has_users_variables: false,
            access: self.access.clone(),
            ..Launch::as_user(command, folder)
        }
    }
}

/// A link would let a program be any file of the user's, such as the reference.
fn require_own(file: &Path, folder: Option<&Path>) -> Result<(), RunError> {
    if !file.is_symlink() || folder.is_some_and(|folder| is_within(file, folder)) {
        return Ok(());
    }
    Err(RunError::Compile(format!(
        "{} is a link, and other people's programs read only their own files; put a copy in its place, or use --no-sandbox",
        visible_path(file)
    )))
}
