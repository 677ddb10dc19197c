//! On Linux, Landlock decides which files and processes a program reaches, and seccomp denies the
//! system calls that Landlock does not govern. Neither needs root.

mod spawn;
mod syscalls;

use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::path::Path;
use std::process::Command;

use landlock::{
    ABI, Access as _, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, RulesetStatus, Scope, make_bitflags, path_beneath_rules,
};
use procfs::{Current, LoadAverage};
use rustix::process::{Pid, Resource, Rlimit, getrlimit, setrlimit};
use rustix::thread::{CapabilitySet, capabilities, set_capabilities};

use super::Access;

/// The newest version whose rights are known here. An older kernel gets those that it has.
const VERSION: ABI = ABI::V6;

/// How many more processes and threads the user may come to have. The keeper counts a program's own,
/// but only now and then, so this stops a fork bomb between two counts.
const SPARE_TASKS: u64 = 4096;

pub(super) fn is_available() -> bool {
    let ruleset =
        Ruleset::default().handle_access(AccessFs::from_all(ABI::V1)).and_then(Ruleset::create);
    ruleset.is_ok_and(|it| Option::<OwnedFd>::from(it).is_some())
}

/// What all of a keeper's programs inherit. Installing the filter costs as much as a small run.
#[allow(unsafe_code, reason = "process control: no safe wrapper marks a range of descriptors")]
pub(in crate::program) fn seal_keeper() -> io::Result<()> {
    // A file that twincheck's parent left open would be out of Landlock's sight.
    // SAFETY: it closes nothing now, and only marks descriptors to be closed by `exec`.
    unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) };
    if let Ok(load) = LoadAverage::current() {
        lower_limit(Resource::Nproc, u64::from(load.max) + SPARE_TASKS)?;
    }
    // Root keeps only its right to files of any owner, which Landlock then narrows.
    let mut sets = capabilities(None)?;
    for set in [&mut sets.effective, &mut sets.permitted, &mut sets.inheritable] {
        *set &= CapabilitySet::DAC_OVERRIDE;
    }
    set_capabilities(None, sets)?;
    syscalls::allow_only_harmless_calls()
}

fn lower_limit(resource: Resource, most: u64) -> io::Result<()> {
    let most = Some(most.min(getrlimit(resource).current.unwrap_or(u64::MAX)));
    Ok(setrlimit(resource, Rlimit { current: most, maximum: most })?)
}

pub(in crate::program) struct Confinement {
    ruleset: RulesetCreated,
    file_bytes: u64,
    /// Landlock governs signals from Linux 6.12 on.
    are_signals_scoped: bool,
}

impl Confinement {
    /// No file may grow past `file_bytes`.
    pub(in crate::program) fn new(
        access: &Access,
        scratch: &Path,
        file_bytes: u64,
    ) -> io::Result<Self> {
        let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
        let are_signals_scoped = strict.scope(Scope::Signal).is_ok();
        Ok(Self {
            ruleset: ruleset(access, scratch).map_err(io::Error::other)?,
            file_bytes,
            are_signals_scoped,
        })
    }

    /// Starts a command with these three streams, and with only the variables that it sets.
    pub(in crate::program) fn spawn(
        &self,
        command: &Command,
        streams: [BorrowedFd<'_>; 3],
    ) -> io::Result<Pid> {
        spawn::spawn(command, streams, || {
            lower_limit(Resource::Fsize, self.file_bytes)?;
            if !self.are_signals_scoped {
                syscalls::allow_only_signals_to_self()?;
            }
            match self.ruleset.try_clone()?.restrict_self().map_err(io::Error::other)?.ruleset {
                RulesetStatus::NotEnforced => Err(io::Error::other("Landlock is not enforced")),
                _ => Ok(()),
            }
        })
    }
}

fn ruleset(access: &Access, scratch: &Path) -> Result<RulesetCreated, RulesetError> {
    let read = AccessFs::from_read(VERSION);
    // No links, pipes or devices: twincheck reads some of what a program leaves behind.
    let write = read
        | make_bitflags!(AccessFs::{WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir | Refer});
    let everything = ["/".into()];
    Ruleset::default()
        .handle_access(AccessFs::from_all(VERSION))?
        .scope(Scope::from_all(VERSION))?
        .create()?
        .add_rules(path_beneath_rules(access.reads.as_deref().unwrap_or(&everything), read))?
        .add_rules(path_beneath_rules(&access.writes, write))?
        .add_rules(path_beneath_rules([scratch, "/dev/null".as_ref()], write))
}
