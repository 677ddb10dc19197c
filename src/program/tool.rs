//! Finding a compiler or an interpreter, and the folders that it needs.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, OnceLock};
use std::time::Duration;

use super::launch::{Folder, Launch, Limits};
use super::paths::absolute;
use super::{RunError, environment, system};
use crate::lock::lock;

pub(super) const TOOL_LIMITS: Limits = Limits {
    excuses_load: false,
    time: Duration::from_secs(120),
    memory: 4 << 30,
    stack: 256 << 20,
    is_helper: true,
    is_sandboxed: true,
};

/// What an installation has beside its `bin`. The folder above is not taken whole, since it may be
/// the user's home, or a project with a virtual environment in it.
const INSTALLED: [&str; 13] = [
    "bin",
    "lib",
    "lib32",
    "lib64",
    "libexec",
    "include",
    "*-linux-*",
    "conf",
    "jre",
    "release",
    "pyvenv.cfg",
    "build.txt",
    "share/java",
];

#[derive(Clone, Copy)]
pub(super) struct Tool {
    /// It names another than the usual ones.
    variable: &'static str,
    names: &'static [&'static str],
    locator: Option<Locator>,
}

/// How to ask a tool where it really is. What is on the PATH may be a version manager's shim, which
/// starts slowly, and needs the user's environment and files.
#[derive(Clone, Copy)]
struct Locator {
    arguments: &'static [&'static str],
    /// What stands before the path on its line, and what leads from there to the executable.
    label: &'static str,
    below: Option<&'static str>,
}

const fn tool(variable: &'static str, names: &'static [&'static str]) -> Tool {
    Tool { variable, names, locator: None }
}

const fn python(variable: &'static str, names: &'static [&'static str]) -> Tool {
    // `-S` leaves out the installed packages, which are most of the time that it takes to start.
    tool(variable, names).located(&["-S", "-c", "import sys; print(sys.executable)"], "", None)
}

pub(super) const CC: Tool = tool("CC", &["gcc", "cc", "clang"]);
pub(super) const CXX: Tool = tool("CXX", &["g++", "c++", "clang++"]);
pub(super) const PYTHON: Tool = python(
    "PYTHON",
    if cfg!(windows) { &["py", "python", "python3"] } else { &["python3", "python"] },
);
pub(super) const PYTHON2: Tool = python("PYTHON2", &["python2", "python2.7"]);
pub(super) const PYPY: Tool = python("PYPY", &["pypy3", "pypy"]);
pub(super) const JAVAC: Tool = tool("JAVAC", &["javac"]).located(
    &["-J-XshowSettings:properties", "-version"],
    "java.home = ",
    Some("bin/javac"),
);
pub(super) const JAVA: Tool = tool("JAVA", &["java"]).located(
    &["-XshowSettings:properties", "-version"],
    "java.home = ",
    Some("bin/java"),
);
pub(super) const SHELL: Tool = tool("TWINCHECK_SH", &["sh"]);
pub(super) const KOTLINC: Tool = tool("KOTLINC", &["kotlinc"]);
pub(super) const RUSTC: Tool =
    tool("RUSTC", &["rustc"]).located(&["--print", "sysroot"], "", Some("bin/rustc"));
pub(super) const GO: Tool = tool("GO", &["go"]).located(&["env", "GOROOT"], "", Some("bin/go"));
pub(super) const NODE: Tool =
    tool("NODE", &["node", "nodejs"]).located(&["-p", "process.execPath"], "", None);

/// A tool that has been found.
#[derive(Clone)]
pub(super) struct Toolchain {
    /// Its path, and any arguments that the user gave it.
    pub(super) command: Vec<OsString>,
    /// The executable behind that command, as far as it is known.
    pub(super) real: PathBuf,
}

macro_rules! os_words {
    ($($word:expr),* $(,)?) => { vec![$(std::ffi::OsStr::new(&$word).to_owned()),*] };
}
pub(super) use os_words;

impl Tool {
    const fn located(
        self,
        arguments: &'static [&'static str],
        label: &'static str,
        below: Option<&'static str>,
    ) -> Self {
        Self { locator: Some(Locator { arguments, label, below }), ..self }
    }

    pub(super) fn find(&self) -> Result<Toolchain, RunError> {
        let (variable, given) = (self.variable, environment::words(self.variable)?);
        let (found, sought) = match given.first() {
            Some(name) => {
                (which::which(name).ok(), format!("`{}`, which {variable} names,", name.display()))
            }
            None => (
                self.names.iter().find_map(|name| which::which(name).ok()),
                format!("`{}`", self.names[0]),
            ),
        };
        let trouble = |what: &str| {
            RunError::System(format!(
                "{sought} {what}; install it, or set {variable} to one that works"
            ))
        };
        let found = absolute(&found.ok_or_else(|| trouble("is not found"))?);
        let command: Vec<OsString> =
            [found.clone().into()].into_iter().chain(given.iter().skip(1).cloned()).collect();
        let Some(locator) = self.locator else { return Ok(Toolchain { command, real: found }) };

        // A JDK's own tool is no shim, and asking it would take a third of a second.
        let is_in_jdk = |it: &PathBuf| {
            it.ancestors().nth(2).is_some_and(|home| home.join("lib/jvm.cfg").is_file())
        };
        let real = match found.canonicalize().ok().filter(is_in_jdk).filter(|_| cfg!(unix)) {
            Some(real) => real,
            None => {
                let said =
                    ask(&command, locator.arguments)?.ok_or_else(|| trouble("does not start"))?;
                locator.executable(&said).unwrap_or(found)
            }
        };
        // A path or arguments may add something of the user's own, so they are run as they are given.
        let is_plain_name =
            given.len() <= 1 && given.iter().all(|it| Path::new(it).components().count() == 1);
        Ok(Toolchain { command: if is_plain_name { os_words![real] } else { command }, real })
    }

    /// Unless the user names one, the one that was installed with `other`, whose version it then has.
    pub(super) fn find_beside(&self, other: &Toolchain) -> Result<Toolchain, RunError> {
        let real = other
            .real
            .with_file_name(self.names[0])
            .with_extension(std::env::consts::EXE_EXTENSION);
        match environment::words(self.variable)?.is_empty() && real.is_file() {
            true => Ok(Toolchain { command: os_words![real], real }),
            false => self.find(),
        }
    }
}

impl Locator {
    fn executable(self, said: &str) -> Option<PathBuf> {
        let path = Path::new(said.lines().find_map(|line| line.trim().strip_prefix(self.label))?);
        let with_extension = |below| path.join(format!("{below}{}", std::env::consts::EXE_SUFFIX));
        Some(self.below.map_or(path.to_owned(), with_extension))
            .filter(|it| it.is_absolute() && it.is_file())
    }
}

impl Toolchain {
    /// The files and folders that it is made of.
    pub(super) fn parts(&self) -> Vec<PathBuf> {
        let named = [PathBuf::from(&self.command[0]), self.real.clone()];
        let mut files: Vec<PathBuf> =
            named.iter().flat_map(|it| it.canonicalize()).chain(named.clone()).collect();
        files.sort();
        files.dedup();
        let bins = files.iter().filter_map(|it| it.parent()).filter(|it| it.ends_with("bin"));
        bins.filter_map(Path::parent).flat_map(installed_under).chain(files.clone()).collect()
    }

    /// It changes when the tool is replaced.
    pub(super) fn stamp(&self) -> String {
        let of = |path: &Path| path.metadata().map(|it| (it.modified().ok(), it.len())).ok();
        format!("{:?}", [of(self.command[0].as_ref()), of(&self.real)])
    }
}

pub(super) fn installed_under(prefix: &Path) -> Vec<PathBuf> {
    INSTALLED.iter().flat_map(|pattern| super::paths::matching(prefix, pattern)).collect()
}

/// What a tool says to these arguments, if it ends well. It runs as it would in the user's shell, and
/// is asked once, however many programs need it.
pub(super) fn ask(tool: &[OsString], arguments: &[&str]) -> Result<Option<String>, RunError> {
    type Answer = Arc<OnceLock<Result<Option<String>, RunError>>>;
    static ANSWERS: LazyLock<Mutex<HashMap<Vec<OsString>, Answer>>> = LazyLock::new(Mutex::default);
    let question: Vec<OsString> =
        tool.iter().cloned().chain(arguments.iter().map(OsString::from)).collect();
    // One slow tool must not keep another from being asked.
    let answer = Arc::clone(lock(&ANSWERS).entry(question.clone()).or_default());
    let ask = || {
        let launch = Arc::new(Launch::as_user(question, Folder::Users));
        let run = system::run(&launch, &[], b"", None, TOOL_LIMITS)?;
        Ok(run
            .is_success()
            .then(|| format!("{}{}", String::from_utf8_lossy(&run.stdout), run.stderr)))
    };
    answer.get_or_init(ask).clone()
}
