//! Elsewhere than Unix: output goes to nameless files, and only the program itself can be ended.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::process::{Child, Command};
use std::time::Duration;

use super::{
    End, Limits, MAX_OUTPUT_BYTES, Run, RunError, STDERR_TAIL_BYTES, StartError, nameless_file,
};

const TICK: Duration = Duration::from_millis(1);

pub(super) fn run(command: &mut Command, limits: &Limits) -> Result<Run, RunError> {
    let (stdout, stderr) = (nameless_file()?, nameless_file()?);
    command.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    let mut child = command.spawn().map_err(|cause| StartError::new(command, cause))?;
    let end = watch(&mut child, &stdout, limits);
    let time = limits.start.elapsed();
    _ = child.kill();
    child.wait()?;

    let tail_start = stderr.metadata()?.len().saturating_sub(STDERR_TAIL_BYTES as u64);
    Ok(Run { end: end?, stdout: read(stdout, 0)?, stderr_tail: read(stderr, tail_start)?, time })
}

fn watch(child: &mut Child, stdout: &File, limits: &Limits) -> io::Result<End> {
    loop {
        let status = child.try_wait()?;
        let written = usize::try_from(stdout.metadata()?.len()).unwrap_or(usize::MAX);
        match (limits.reached(written), status) {
            (Some(End::TimeLimit) | None, Some(status)) => return Ok(End::Exited(status)),
            (Some(end), _) => return Ok(end),
            (None, None) => std::thread::sleep(TICK),
        }
    }
}

fn read(mut file: File, start: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.take(MAX_OUTPUT_BYTES as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
