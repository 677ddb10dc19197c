//! What to say of a compiler that failed.

use std::path::Path;

use crate::input::{cut, path_text};
use crate::program::RunError;
use crate::program::isolation::Isolation;
use crate::program::launch::{Execution, Termination};
use crate::program::sandbox::denial::Denial;

/// How many lines of a compiler's message are shown.
const MESSAGE_LINES: usize = 20;
/// A wrapper script ends so when it may not run the compiler behind it.
const SHELL_CANNOT_RUN: i32 = 126;
/// These are the machine's fault, in lower case.
const FULL_DISK: [&str; 3] =
    ["no space left on device", "disk quota exceeded", "not enough space on the disk"];

pub(super) fn of_failure(run: &Execution, isolation: &Isolation) -> RunError {
    let said = format!("{}{}", String::from_utf8_lossy(&run.stdout), run.stderr);
    let lines: Vec<&str> = said.lines().collect();
    let is_full = |line: &&&str| FULL_DISK.iter().any(|it| line.to_ascii_lowercase().contains(it));
    if let Some(line) = lines.iter().find(is_full) {
        return RunError::System(format!(
            "the disk is full, so it cannot be built: {}",
            cut(line, 300)
        ));
    }
    if run.code() == Some(SHELL_CANNOT_RUN) {
        let said = cut(lines.last().unwrap_or(&""), 300);
        return RunError::System(format!(
            "the compiler cannot start ({said}); name the real one in its variable, or use --no-sandbox"
        ));
    }
    // Warnings may come first, and fill the screen.
    let first_error = lines
        .iter()
        .position(|line| line.contains("error:") || line.starts_with("error"))
        .unwrap_or(0);
    let shown =
        lines.iter().skip(if first_error > 5 { first_error } else { 0 }).take(MESSAGE_LINES);
    let mut message: Vec<String> =
        shown.map(|line| cut(&line.replace('\t', "    "), 300)).collect();
    match run.end {
        Termination::Exited(status) if message.is_empty() => {
            message.push(format!("the compiler ended with {status}"))
        }
        Termination::Exited(_) => {}
        _ => message.push("the compiler ran out of time, memory or room".to_owned()),
    }
    // Of the other kinds, a compiler's own words would pass for one: "trait is not implemented".
    if let Some(denial @ Denial::File(_)) =
        Denial::in_stderr(&said, false).filter(|_| isolation.access.is_some())
    {
        message.push(denial.explain(isolation.limits_reading()));
    }
    RunError::Compile(message.join("\n"))
}

/// An error about a copy of a source, as one about the source itself.
pub(super) fn about_original(error: RunError, copy: &Path, original: &Path) -> RunError {
    match error {
        RunError::Compile(message) => RunError::Compile(
            message.replace(&path_text(copy), &crate::input::visible_path(original)),
        ),
        other => other,
    }
}
