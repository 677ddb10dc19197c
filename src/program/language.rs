//! The languages whose source files are programs, and the tools that each needs.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::RunError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    C,
    Cpp,
    Python,
    Java,
    Rust,
    Go,
    JavaScript,
}

/// A program's files. The first is where it starts.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub(crate) language: Language,
    pub(crate) files: Vec<PathBuf>,
    /// If it is not Python 3, it may be Python 2, as in an old package.
    pub(super) may_be_old: bool,
}

/// A compiler or an interpreter: the variable that names it, and its usual names.
pub(super) struct Tool(pub(super) &'static str, pub(super) &'static [&'static str]);

impl Language {
    pub(crate) fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        Some(match extension.to_ascii_lowercase().as_str() {
            "c" if extension == "c" => Self::C,
            "c" | "cpp" | "cc" | "cxx" | "c++" => Self::Cpp,
            "py" | "py3" => Self::Python,
            "java" => Self::Java,
            "rs" => Self::Rust,
            "go" => Self::Go,
            "js" | "mjs" | "cjs" => Self::JavaScript,
            _ => return None,
        })
    }

    pub(super) fn is_c_family(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    pub(super) fn tool(self) -> Tool {
        match self {
            Self::C => Tool("CC", &["gcc", "cc", "clang"]),
            Self::Cpp => Tool("CXX", &["g++", "c++", "clang++"]),
            Self::Python if cfg!(windows) => Tool("PYTHON", &["py", "python", "python3"]),
            Self::Python => Tool("PYTHON", &["python3", "python"]),
            Self::Java => Tool("JAVAC", &["javac"]),
            Self::Rust => Tool("RUSTC", &["rustc"]),
            Self::Go => Tool("GO", &["go"]),
            Self::JavaScript => Tool("NODE", &["node", "nodejs"]),
        }
    }

    /// The compiler's flags: the user's, or else ours.
    pub(super) fn flags(self) -> Result<Vec<OsString>, RunError> {
        let (variable, default) = match self {
            Self::C => ("CFLAGS", "-O2 -std=gnu17"),
            Self::Cpp => ("CXXFLAGS", "-O2 -std=gnu++20"),
            Self::Rust => ("RUSTFLAGS", ""),
            Self::Java => ("JAVACFLAGS", ""),
            Self::Python | Self::Go | Self::JavaScript => return Ok(Vec::new()),
        };
        Ok(words(variable)?
            .unwrap_or_else(|| default.split_whitespace().map(OsString::from).collect()))
    }
}

impl Source {
    pub(crate) fn file(path: &Path) -> Option<Self> {
        Some(Self::files(Language::of(path)?, vec![path.to_owned()]))
    }

    pub(crate) fn files(language: Language, files: Vec<PathBuf>) -> Self {
        Self { language, files, may_be_old: false }
    }

    pub(crate) fn of_any_age(self) -> Self {
        Self { may_be_old: true, ..self }
    }
}

/// A variable's value, split as a shell would split it. An empty one counts as not set.
pub(super) fn words(variable: &str) -> Result<Option<Vec<OsString>>, RunError> {
    let Some(value) = std::env::var_os(variable) else { return Ok(None) };
    if Path::new(&value).is_file() {
        return Ok(Some(vec![value]));
    }
    let Some(words) = value.to_str().and_then(shlex::split) else {
        return Err(RunError::System(format!(
            "cannot read the variable {variable}: is a quote left open?"
        )));
    };
    Ok((!words.is_empty()).then(|| words.into_iter().map(OsString::from).collect()))
}

impl Tool {
    /// Its path, and any arguments that the user gave it.
    pub(super) fn command(&self) -> Result<Vec<OsString>, RunError> {
        let Self(variable, names) = *self;
        let (found, sought, mut command) = match words(variable)? {
            Some(words) => (
                which::which(&words[0]).ok(),
                format!("`{}`, which {variable} names,", words[0].display()),
                words,
            ),
            None => (
                names.iter().find_map(|name| which::which(name).ok()),
                format!("`{}`", names[0]),
                vec![OsString::new()],
            ),
        };
        let missing = || {
            RunError::System(format!(
                "{sought} is not found; install it, or set {variable} to one that is"
            ))
        };
        command[0] = super::absolute(&found.ok_or_else(missing)?).into();
        Ok(command)
    }
}
