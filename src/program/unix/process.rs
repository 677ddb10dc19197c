//! Asking the system about processes, and ending them. Only Linux lists a process's children.

use std::collections::HashSet;
use std::fs::{self, File, Metadata};
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

#[cfg(target_os = "linux")]
use procfs::process::Process;
use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitOptions, getpid, getrlimit, kill_process,
    kill_process_group, setrlimit, waitpid,
};

use crate::program::launch::Exit;

/// Programs inherit these: no core files, and their orphans come to this process.
pub(super) fn become_keeper() {
    _ = setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) });
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(getpid()));
}

/// So many bytes of stack, or as many as the system allows.
pub(in crate::program) fn allowed_stack(bytes: u64) -> u64 {
    bytes.min(getrlimit(Resource::Stack).maximum.unwrap_or(u64::MAX))
}

/// Sets the stack of the programs that are started from now on.
pub(super) fn set_stack(bytes: u64) {
    let now = getrlimit(Resource::Stack);
    let current = Some(bytes.min(now.maximum.unwrap_or(u64::MAX)));
    if now.current != current {
        _ = setrlimit(Resource::Stack, Rlimit { current, ..now });
    }
}

/// A descriptor that becomes readable when the process exits.
pub(super) fn exit_notice(_pid: Pid) -> Option<OwnedFd> {
    #[cfg(target_os = "linux")]
    return rustix::process::pidfd_open(_pid, rustix::process::PidfdFlags::empty()).ok();
    #[cfg(not(target_os = "linux"))]
    None
}

pub(super) struct Usage {
    /// The resident peak, in bytes.
    pub(super) memory: u64,
    pub(super) cpu_time: Duration,
}

/// Reaps a child, and returns how it ended and what it used.
#[allow(unsafe_code, reason = "process control: no safe wrapper returns a child's resource usage")]
pub(super) fn wait(pid: Pid) -> io::Result<(Exit, Usage)> {
    // SAFETY: `rusage` holds only integers, for which zero is a value.
    let (mut status, mut usage) = (0, unsafe { std::mem::zeroed::<libc::rusage>() });
    // SAFETY: both pointers are to locals of the right types, which outlive the call.
    while unsafe { libc::wait4(pid.as_raw_nonzero().get(), &raw mut status, 0, &raw mut usage) } < 0
    {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    let time = |it: libc::timeval| Duration::new(it.tv_sec as u64, it.tv_usec as u32 * 1000);
    let cpu_time = time(usage.ru_utime) + time(usage.ru_stime);
    Ok((decoded(status), Usage { memory: usage.ru_maxrss as u64 * unit, cpu_time }))
}

pub(super) fn decoded(status: i32) -> Exit {
    let status = ExitStatus::from_raw(status);
    status.signal().map_or(Exit::Code(status.code().unwrap_or(-1)), Exit::Signal)
}

#[cfg(target_os = "linux")]
pub(super) fn children(pid: Pid) -> Vec<Pid> {
    let threads = Process::new(pid.as_raw_nonzero().get()).and_then(|process| process.tasks());
    let ids = threads.into_iter().flatten().flatten().flat_map(|it| it.children()).flatten();
    ids.filter_map(|child| Pid::from_raw(child as i32)).collect()
}

#[cfg(not(target_os = "linux"))]
pub(super) fn children(_: Pid) -> Vec<Pid> {
    Vec::new()
}

/// These processes and their descendants, parents first, until there are more than `most`. `visit`
/// gets each before its children are listed.
fn family(mut members: Vec<Pid>, most: usize, visit: impl Fn(Pid)) -> Vec<Pid> {
    let mut visited = 0;
    while let Some(&pid) = members.get(visited).filter(|_| members.len() <= most) {
        visit(pid);
        members.extend(children(pid));
        visited += 1;
    }
    members
}

/// A program's processes, first its own, with the orphans that have come to this one.
pub(super) fn of_program(root: Pid, spared: &[Pid], most: usize) -> Vec<Pid> {
    let orphans =
        children(getpid()).into_iter().filter(|pid| *pid != root && !spared.contains(pid));
    family([root].into_iter().chain(orphans).collect(), most, |_| {})
}

/// Kills a process and its descendants, also those that left its group.
pub(super) fn end_family(root: Pid) {
    // A stopped process starts no more children, and reaps none whose id is about to be used. The
    // group is stopped all at once, since a fork bomb grows faster than it can be listed.
    _ = kill_process_group(root, Signal::STOP);
    for pid in
        family(vec![root], usize::MAX, |pid| _ = kill_process(pid, Signal::STOP)).into_iter().rev()
    {
        _ = kill_process(pid, Signal::KILL);
    }
}

/// Kills and reaps every child of this process but the `spared`.
pub(super) fn end_children(spared: &[Pid]) {
    if spared.is_empty() && rustix::process::wait(WaitOptions::NOHANG).is_err() {
        return;
    }
    loop {
        let mut strays = children(getpid());
        strays.retain(|pid| !spared.contains(pid));
        if strays.is_empty() {
            return;
        }
        for pid in strays {
            end_family(pid);
            _ = waitpid(Some(pid), WaitOptions::empty());
        }
    }
}

/// The bytes in the files with no name that these processes have open, but for their `streams`.
pub(super) fn nameless_bytes(processes: &[Pid], streams: [&File; 2]) -> u64 {
    let identity = |file: &Metadata| (file.dev(), file.ino());
    let mut seen: HashSet<_> =
        streams.iter().flat_map(|it| it.metadata()).map(|it| identity(&it)).collect();
    let open =
        processes.iter().flat_map(|pid| fs::read_dir(format!("/proc/{}/fd", pid.as_raw_nonzero())));
    let files = open.flatten().flatten().flat_map(|entry| fs::metadata(entry.path()));
    files
        .filter(|it| it.is_file() && it.nlink() == 0 && seen.insert(identity(it)))
        .map(|it| it.len())
        .sum()
}

#[derive(Default)]
pub(super) struct Scheduling {
    /// Of all its threads.
    pub(super) running: Duration,
    /// The longest that one of them has waited for a core.
    pub(super) waiting: Duration,
}

#[cfg(target_os = "linux")]
pub(super) fn scheduling(processes: &[Pid]) -> Scheduling {
    let mut total = Scheduling::default();
    for pid in processes {
        let threads = Process::new(pid.as_raw_nonzero().get()).and_then(|it| it.tasks());
        for thread in threads.into_iter().flatten().flatten().flat_map(|it| it.schedstat()) {
            total.running += Duration::from_nanos(thread.sum_exec_runtime);
            total.waiting = total.waiting.max(Duration::from_nanos(thread.run_delay));
        }
    }
    total
}

#[cfg(not(target_os = "linux"))]
pub(super) fn scheduling(_: &[Pid]) -> Scheduling {
    Scheduling::default()
}

/// The bytes that a program's processes have resident now. Shared pages count once.
#[cfg(target_os = "linux")]
pub(super) fn memory(processes: &[Pid]) -> u64 {
    let (mut private, mut shared) = (0, 0);
    for pid in processes {
        if let Ok(pages) = Process::new(pid.as_raw_nonzero().get()).and_then(|it| it.statm()) {
            private += pages.resident.saturating_sub(pages.shared);
            shared = pages.shared.max(shared);
        }
    }
    (private + shared) * rustix::param::page_size() as u64
}

/// Elsewhere only the peak is known, once the program has ended.
#[cfg(not(any(target_os = "linux", target_os = "macos")))]
pub(super) fn memory(_: &[Pid]) -> u64 {
    0
}

/// The bytes that a program has resident now.
#[cfg(target_os = "macos")]
#[allow(unsafe_code, reason = "process control: macOS has no /proc")]
pub(super) fn memory(processes: &[Pid]) -> u64 {
    // SAFETY: `rusage_info_v0` holds only integers, for which zero is a value.
    let mut usage = unsafe { std::mem::zeroed::<libc::rusage_info_v0>() };
    // SAFETY: the pointer is to a local of the type that the flavour names, which outlives the call.
    unsafe {
        libc::proc_pid_rusage(
            processes[0].as_raw_nonzero().get(),
            libc::RUSAGE_INFO_V0,
            (&raw mut usage).cast(),
        )
    };
    usage.ri_resident_size
}
