//! On macOS, `sandbox-exec` applies a profile and then becomes the program.

use std::ffi::OsString;
use std::io;
use std::os::fd::BorrowedFd;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};

use rustix::process::{Pid, Resource, Rlimit, getrlimit, setrlimit};

use super::Access;

const SANDBOX_EXEC: &str = "/usr/bin/sandbox-exec";

/// Of two rules that match, the later one holds. Services are denied, since they act with the user's rights.
const PROFILE: &str = r#"(version 1)
(allow default)
(deny network* file-write* file-link signal appleevent-send lsopen mach-lookup)
(allow signal (target same-sandbox))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow file-write-data (literal "/dev/null") (literal "/dev/dtracehelper") (subpath "/dev/fd"))
"#;
const LIMITED_READING: &str = r#"(deny file-read-data)
(allow file-read-data (literal "/") (literal "/dev/null") (subpath "/dev/fd") (subpath "/private/var/db"))
"#;

/// It cannot be used from within another sandbox.
pub(super) fn is_available() -> bool {
    let mut trial = Command::new(SANDBOX_EXEC);
    trial.args(["-p", PROFILE, "/usr/bin/true"]).stderr(Stdio::null());
    trial.status().is_ok_and(|status| status.success())
}

pub(in crate::program) fn seal_keeper() -> io::Result<()> {
    Ok(())
}

pub(in crate::program) struct Confinement {
    arguments: Vec<OsString>,
    file_bytes: u64,
}

impl Confinement {
    pub(in crate::program) fn new(
        access: &Access,
        scratch: &Path,
        file_bytes: u64,
    ) -> io::Result<Self> {
        let (mut profile, mut arguments) = (PROFILE.to_owned(), Vec::new());
        profile += if access.reads.is_some() { LIMITED_READING } else { "" };
        let scratch = scratch.canonicalize()?.into_os_string();
        let reads = access.reads.iter().flatten().map(|path| ("file-read-data", path));
        let writes =
            access.writes.iter().chain([&scratch]).map(|path| ("file-read-data file-write*", path));
        // Paths are parameters, so that none can be read as a part of the profile.
        for (number, (rights, path)) in reads.chain(writes).enumerate() {
            profile += &format!("(allow {rights} (subpath (param \"P{number}\")))\n");
            let mut parameter = OsString::from(format!("P{number}="));
            parameter.push(path);
            arguments.extend(["-D".into(), parameter]);
        }
        arguments.extend(["-p".into(), profile.into()]);
        Ok(Self { arguments, file_bytes })
    }

    #[allow(unsafe_code, reason = "process control: a limit is set between fork and exec")]
    pub(in crate::program) fn spawn(
        &self,
        program: &Command,
        streams: [BorrowedFd<'_>; 3],
    ) -> io::Result<Pid> {
        let mut command = Command::new(SANDBOX_EXEC);
        command.args(&self.arguments).arg(program.get_program()).args(program.get_args());
        command
            .env_clear()
            .envs(program.get_envs().filter_map(|(name, value)| Some((name, value?))));
        command.current_dir(program.get_current_dir().unwrap_or(".".as_ref())).process_group(0);
        let [stdin, stdout, stderr] = streams.map(|it| it.try_clone_to_owned());
        command.stdin(stdin?).stdout(stdout?).stderr(stderr?);
        let most =
            Some(self.file_bytes.min(getrlimit(Resource::Fsize).current.unwrap_or(u64::MAX)));
        // SAFETY: the closure makes one system call, and allocates nothing.
        unsafe {
            command.pre_exec(move || {
                Ok(setrlimit(Resource::Fsize, Rlimit { current: most, maximum: most })?)
            })
        };
        Ok(Pid::from_child(&command.spawn()?))
    }
}
