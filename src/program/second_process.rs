//! Starting twincheck itself, for work that must be finished whatever ends it.

use std::io;
#[cfg(unix)]
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};

/// This executable again, with one argument, as a process that a signal to twincheck does not reach.
pub(crate) fn second_process(flag: &str) -> io::Result<Command> {
    // This path still leads to the running binary after a rebuild has replaced the file.
    let binary = Some(PathBuf::from("/proc/self/exe")).filter(|it| cfg!(unix) && it.exists());
    let mut command = Command::new(binary.map_or_else(std::env::current_exe, Ok)?);
    command.arg(flag).stderr(Stdio::null());
    // Under another name, it is not what `pkill twincheck` ends, and lives to clean up.
    #[cfg(unix)]
    command.arg0("keeper").process_group(0);
    Ok(command)
}
