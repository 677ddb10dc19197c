//! Named pipes that stand in for one run's standard input and output. A keeper opens them by name.

use std::ffi::OsString;
#[cfg(unix)]
use std::{fs::File, io, os::unix::ffi::OsStrExt, path::Path};

#[cfg(unix)]
use rustix::fs::{Mode, OFlags, fcntl_setfl, open};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Pipes {
    input: OsString,
    output: OsString,
    /// The run is ended once there is such a file.
    stop: OsString,
}

/// It neither waits for the other end, nor blocks afterwards.
#[cfg(unix)]
fn open_end(path: &OsString, direction: OFlags) -> io::Result<File> {
    Ok(open(path, direction | OFlags::NONBLOCK | OFlags::CLOEXEC, Mode::empty())?.into())
}

#[cfg(unix)]
impl Pipes {
    #[allow(
        unsafe_code,
        reason = "process control: no safe wrapper makes a named pipe on macOS too"
    )]
    pub(super) fn new(folder: &Path, name: &str) -> io::Result<Self> {
        let [input, output, stop] = ["in", "out", "stop"]
            .map(|it| OsString::from(super::absolute(folder).join(name).with_extension(it)));
        for path in [&input, &output] {
            let path = std::ffi::CString::new(path.as_bytes())?;
            // SAFETY: the pointer is to a string that ends in a zero byte, and outlives the call.
            if unsafe { libc::mkfifo(path.as_ptr(), 0o600) } != 0 {
                return Err(io::Error::last_os_error());
            }
        }
        Ok(Self { input, output, stop })
    }

    /// For reading and for writing.
    pub(super) fn ends_of_input(&self) -> io::Result<[File; 2]> {
        Ok([open_end(&self.input, OFlags::RDONLY)?, open_end(&self.input, OFlags::WRONLY)?])
    }

    pub(super) fn ends_of_output(&self) -> io::Result<[File; 2]> {
        Ok([open_end(&self.output, OFlags::RDONLY)?, open_end(&self.output, OFlags::WRONLY)?])
    }

    /// The program's own two ends, which block as it expects.
    pub(super) fn streams(&self) -> io::Result<[File; 2]> {
        let ends =
            [open_end(&self.input, OFlags::RDONLY)?, open_end(&self.output, OFlags::WRONLY)?];
        ends.iter().try_for_each(|end| fcntl_setfl(end, OFlags::empty()))?;
        Ok(ends)
    }

    /// If that fails, the run still ends at its time limit.
    pub(super) fn request_stop(&self) {
        _ = File::create(&self.stop);
    }

    pub(super) fn is_stop_requested(&self) -> bool {
        Path::new(&self.stop).exists()
    }
}
