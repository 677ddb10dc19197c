//! Why a program did not run, and what to type instead.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::Command;

use serde::{Deserialize, Serialize};

use crate::input::visible;

#[derive(Clone, Debug, thiserror::Error, Serialize, Deserialize)]
pub(crate) enum RunError {
    #[error("interrupted")]
    Interrupted,
    /// The compiler's message.
    #[error("it does not compile:\n{0}")]
    Compile(String),
    /// Why there is nothing to build.
    #[error("there is no program: {0}")]
    Missing(String),
    /// A whole sentence, which names the command.
    #[error("{0}")]
    Start(String),
    /// A whole sentence: a missing compiler, a full disk.
    #[error("{0}")]
    System(String),
    #[error(
        "this system has no sandbox, which other people's programs need; --no-sandbox runs them with all of your rights"
    )]
    NoSandbox,
}

impl From<io::Error> for RunError {
    fn from(error: io::Error) -> Self {
        Self::System(format!("cannot run the program: {error}{}", scarcity(&error)))
    }
}

pub(super) fn start_failure(command: &Command, cause: &io::Error) -> RunError {
    let path = Path::new(command.get_program());
    let program = visible(&path.to_string_lossy());
    let advice = match scarcity(cause) {
        "" => advice(path, &program, cause.kind()).map_or(String::new(), |it| format!("; {it}")),
        scarce => scarce.to_owned(),
    };
    RunError::Start(format!("cannot start `{program}`: {cause}{advice}"))
}

/// Advice, where the system has run out of something and the program is not at fault.
fn scarcity(cause: &io::Error) -> &'static str {
    #[cfg(unix)]
    if let Some(libc::EMFILE | libc::ENFILE) = cause.raw_os_error() {
        return "; lower --jobs, or raise `ulimit -n`";
    }
    match cause.kind() {
        ErrorKind::OutOfMemory | ErrorKind::WouldBlock => {
            "; the system is short of memory or processes, so lower --jobs"
        }
        _ => "",
    }
}

fn advice(path: &Path, name: &str, cause: ErrorKind) -> Option<String> {
    let interpret = |with| {
        format!("it is a source file, so name it with no `--`, or run it as `-- {with} {name}`")
    };
    let compile = |with| {
        format!(
            "it is a source file, so name it with no `--`, or compile it with `{with} -o solution {name}` and run `-- ./solution`"
        )
    };
    if name.contains(' ') && !path.exists() {
        return Some("no shell is used, so give the program and each argument apart".to_owned());
    }
    Some(match path.extension().and_then(|extension| extension.to_str()) {
        _ if path.is_dir() => "it is a folder".to_owned(),
        _ if !path.is_file() => return None,
        Some("py") => interpret("python3"),
        Some("js") => interpret("node"),
        Some("rb") => format!("run it as `-- ruby {name}`"),
        Some("sh") => format!("run it as `-- sh {name}`"),
        Some("java") => interpret("java"),
        Some("cpp" | "cc" | "cxx") => compile("g++ -O2"),
        Some("c") => compile("gcc -O2"),
        Some("rs") => compile("rustc -O"),
        Some("go") => compile("go build"),
        _ if path.components().count() == 1 => format!("for the file here, write `./{name}`"),
        _ if cause == ErrorKind::PermissionDenied => format!("try `chmod +x {name}`"),
        _ if std::fs::read(path).is_ok_and(|bytes| bytes.contains(&0)) => return None,
        _ => "a script needs a first line `#!` with its interpreter, ended by LF".to_owned(),
    })
}
