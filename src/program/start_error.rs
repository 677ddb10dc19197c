//! Why a program did not start, and what to type instead.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::Command;

use crate::input::visible;

#[derive(Debug, thiserror::Error)]
#[error("cannot start `{program}`: {cause}{}", advice.as_ref().map_or(String::new(), |it| format!("; {it}")))]
pub(crate) struct StartError {
    program: String,
    cause: io::Error,
    advice: Option<String>,
}

impl StartError {
    pub(super) fn new(command: &Command, cause: io::Error) -> Self {
        let path = Path::new(command.get_program());
        let program = visible(&path.to_string_lossy());
        Self { advice: advice(path, &program, cause.kind()), program, cause }
    }
}

fn advice(path: &Path, name: &str, cause: ErrorKind) -> Option<String> {
    let interpret = |with| format!("it is a source file, so run it as `-- {with} {name}`");
    let compile = |with| {
        format!(
            "it is a source file, so compile it with `{with} -o solution {name}` and run `-- ./solution`"
        )
    };
    if name.contains(' ') && !path.exists() {
        return Some("no shell is used, so give the program and each argument apart".to_owned());
    }
    Some(match path.extension().and_then(|extension| extension.to_str()) {
        Some("py") => interpret("python3"),
        Some("js") => interpret("node"),
        Some("rb") => interpret("ruby"),
        Some("sh") => interpret("sh"),
        Some("java") => interpret("java"),
        Some("cpp" | "cc" | "cxx") => compile("g++ -O2"),
        Some("c") => compile("gcc -O2"),
        Some("rs") => compile("rustc -O"),
        Some("go") => compile("go build"),
        _ if path.is_dir() => "it is a folder".to_owned(),
        _ if !path.is_file() => return None,
        _ if path.components().count() == 1 => format!("for the file here, write `./{name}`"),
        _ if cause == ErrorKind::PermissionDenied => format!("try `chmod +x {name}`"),
        _ => "a script needs a first line `#!` with its interpreter, ended by LF".to_owned(),
    })
}
