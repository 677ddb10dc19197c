//! Running a compiler or an interpreter for its message or its answer.

use std::collections::HashMap;
use std::ffi::OsString;
use std::sync::{LazyLock, Mutex};
use std::time::Duration;

use super::launch::{Execution, Folder, Launch, Limits, Termination};
use super::{RunError, system};
use crate::lock::lock;

const COMPILER_LIMITS: Limits =
    Limits { time: Duration::from_secs(120), memory: 4 << 30, stack: 256 << 20, is_helper: true };
/// How many lines of a compiler's message are shown.
const MESSAGE_LINES: usize = 20;

macro_rules! os_words {
    ($($word:expr),* $(,)?) => { vec![$(std::ffi::OsStr::new(&$word).to_owned()),*] };
}
pub(super) use os_words;

fn run_tool(tool: &[OsString], arguments: &[OsString]) -> Result<Execution, RunError> {
    system::run(&Launch::new(tool.to_vec(), Folder::Users), arguments, b"", COMPILER_LIMITS)
}

/// A warning is no error: only how the compiler ends counts.
pub(super) fn compile(tool: &[OsString], arguments: Vec<OsString>) -> Result<(), RunError> {
    let run = run_tool(tool, &arguments)?;
    if run.is_success() {
        return Ok(());
    }
    let said = format!("{}{}", String::from_utf8_lossy(&run.stdout), run.stderr);
    let lines: Vec<&str> = said.lines().collect();
    // Warnings may come first, and fill the screen.
    let first_error = lines
        .iter()
        .position(|line| line.contains("error:") || line.starts_with("error"))
        .unwrap_or(0);
    let shown =
        lines.iter().skip(if first_error > 5 { first_error } else { 0 }).take(MESSAGE_LINES);
    let mut message = shown
        .map(|line| crate::input::cut(&line.replace('\t', "    "), 300))
        .collect::<Vec<_>>()
        .join("\n");
    match run.end {
        Termination::Exited(status) if message.is_empty() => {
            message = format!("the compiler ended with {status}")
        }
        Termination::Exited(_) => {}
        _ => message += "\nthe compiler ran out of time or memory",
    }
    Err(RunError::Compile(message))
}

/// What a tool prints for these arguments. It is asked once, however many programs need it.
pub(super) fn ask(tool: &[OsString], arguments: Vec<OsString>) -> Result<Option<String>, RunError> {
    static ANSWERS: LazyLock<Mutex<HashMap<Vec<OsString>, Option<String>>>> =
        LazyLock::new(Mutex::default);
    let mut answers = lock(&ANSWERS);
    let question = [tool, &arguments].concat();
    if let Some(answer) = answers.get(&question) {
        return Ok(answer.clone());
    }
    let run = run_tool(tool, &arguments)?;
    let answer = run.is_success().then(|| String::from_utf8_lossy(&run.stdout).trim().to_owned());
    answers.insert(question, answer.clone());
    Ok(answer)
}
