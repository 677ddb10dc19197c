//! The system calls that a sandboxed program, and its keeper, may make.
//!
//! Any other fails as on a kernel that lacks it, so a call that is newer than this list is denied,
//! and a library falls back on an older one.

use std::collections::BTreeMap;
use std::io;

use libc::*;
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
};

/// Each acts on the process itself, on what it has open, or on a path that Landlock governs.
#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Files
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev,
    SYS_preadv2, SYS_pwritev2, SYS_lseek, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2,
    SYS_sendfile, SYS_splice, SYS_copy_file_range, SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_flock,
    SYS_fadvise64, SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat,
    SYS_faccessat2, SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_unlinkat,
    SYS_renameat, SYS_renameat2, SYS_linkat,
    // Memory
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore,
    SYS_membarrier, SYS_pkey_alloc, SYS_pkey_free, SYS_pkey_mprotect, SYS_memfd_create,
    // Processes and threads
    SYS_clone, SYS_clone3, SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_pidfd_open,
    SYS_setpgid, SYS_setsid, SYS_futex, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_prctl,
    SYS_personality, SYS_setrlimit, SYS_sched_yield, SYS_restart_syscall, SYS_seccomp,
    SYS_landlock_create_ruleset, SYS_landlock_add_rule, SYS_landlock_restrict_self,
    // Signals. Their targets are limited elsewhere.
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigpending, SYS_rt_sigsuspend,
    SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_kill, SYS_tkill, SYS_tgkill,
    // Waiting
    SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_epoll_pwait2,
    SYS_eventfd2, SYS_nanosleep, SYS_clock_nanosleep, SYS_getitimer, SYS_setitimer, SYS_timer_create,
    SYS_timer_settime, SYS_timer_gettime, SYS_timer_delete, SYS_timerfd_create, SYS_timerfd_settime,
    // The ends of a pair of sockets, which are the only ones to be had
    SYS_sendto, SYS_recvfrom, SYS_sendmsg, SYS_recvmsg, SYS_shutdown, SYS_getsockname, SYS_getsockopt,
    SYS_setsockopt,
    // Questions
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getsid, SYS_getuid, SYS_geteuid, SYS_getgid,
    SYS_getegid, SYS_getresuid, SYS_getresgid, SYS_getgroups, SYS_capget, SYS_getrlimit, SYS_getrusage,
    SYS_getpriority, SYS_getcpu, SYS_getrandom, SYS_uname, SYS_sysinfo, SYS_times, SYS_gettimeofday,
    SYS_clock_gettime, SYS_clock_getres, SYS_sched_getaffinity, SYS_sched_getparam,
    SYS_sched_getscheduler, SYS_sched_get_priority_min, SYS_sched_get_priority_max,
];

/// Older forms of the same.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const ALLOWED_OLD_FORMS: &[c_long] = &[
    SYS_creat, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_unlink, SYS_rmdir,
    SYS_rename, SYS_link, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_epoll_create, SYS_epoll_wait,
    SYS_pause, SYS_alarm, SYS_fork, SYS_vfork, SYS_getpgrp, SYS_time, SYS_arch_prctl,
];
#[cfg(not(target_arch = "x86_64"))]
const ALLOWED_OLD_FORMS: &[c_long] = &[];

/// Landlock does not govern a file's mode and times. Linkers set those of their own files, and some
/// stop if they cannot, so these succeed and do nothing.
const IGNORED: &[c_long] = &[
    SYS_fchmod,
    SYS_fchmodat,
    SYS_utimensat,
    #[cfg(target_arch = "x86_64")]
    SYS_chmod,
];

/// The calls that open a file and that make a folder, with the position of their flags or mode.
const OPENING: &[(c_long, u8)] = &[
    (SYS_openat, 2),
    #[cfg(target_arch = "x86_64")]
    (SYS_open, 1),
];
const MAKING_FOLDERS: &[(c_long, u8)] = &[
    (SYS_mkdirat, 2),
    #[cfg(target_arch = "x86_64")]
    (SYS_mkdir, 1),
];

/// Commands of `fcntl` that libc has no name for everywhere.
const F_SETOWN_EX: c_int = 15;

/// An argument's position, and what it is compared with.
type Condition = (u8, SeccompCmpOp, c_int);
/// A call, if all of the conditions hold. A call may have several rules, of which one must hold.
type Rule = (c_long, Vec<Condition>);

fn rules_with_conditions() -> Vec<Rule> {
    let masked = |mask: c_int| MaskedEq(mask as u64);
    let mut rules: Vec<Rule> = vec![
        // Of the process itself only.
        (SYS_prlimit64, vec![(0, Eq, 0)]),
        (SYS_sched_setaffinity, vec![(0, Eq, 0)]),
        // These have signals sent to another process, or hold up its use of a file.
        (SYS_fcntl, [F_SETOWN, F_SETOWN_EX, F_SETLEASE].map(|command| (1, Ne, command)).into()),
        // Its other modes take room that a file's length does not show.
        (SYS_fallocate, vec![(1, Eq, 0)]),
        // The keeper must be able to list and remove all that is made.
        (SYS_umask, vec![(0, masked(0o700), 0)]),
    ];
    rules.extend(MAKING_FOLDERS.iter().map(|&(call, at)| (call, vec![(at, masked(0o700), 0o700)])));
    // Before Linux 6.2, Landlock lets a file be emptied by opening it for reading.
    for &(call, at) in OPENING {
        rules.push((call, vec![(at, masked(O_TRUNC), 0)]));
        rules.extend([O_WRONLY, O_RDWR].map(|mode| (call, vec![(at, masked(O_ACCMODE), mode)])));
    }
    // A datagram could be sent to any address. Other requests can type on a terminal, or change a file.
    rules.extend(
        [SOCK_STREAM, SOCK_SEQPACKET]
            .map(|kind| (SYS_socketpair, vec![(0, Eq, AF_UNIX), (1, masked(0xF), kind)])),
    );
    rules.extend(
        [TCGETS, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX]
            .map(|request| (SYS_ioctl, vec![(1, Eq, request as c_int)])),
    );
    rules
}

fn always(calls: &[c_long]) -> Vec<Rule> {
    calls.iter().map(|&call| (call, Vec::new())).collect()
}

/// From now on, for this process and all that it starts.
pub(super) fn allow_only_harmless_calls() -> io::Result<()> {
    install(always(IGNORED), SeccompAction::Errno(0), SeccompAction::Allow)?;
    let rules =
        [always(ALLOWED), always(ALLOWED_OLD_FORMS), always(IGNORED), rules_with_conditions()];
    install(rules.concat(), SeccompAction::Allow, SeccompAction::Errno(ENOSYS as u32))
}

/// For a kernel on which Landlock does not govern signals. `abort` needs one to the process itself.
pub(super) fn allow_only_signals_to_self() -> io::Result<()> {
    let to_others = |call| (call, vec![(0, Ne, std::process::id() as c_int)]);
    install(
        [SYS_kill, SYS_tkill, SYS_tgkill].map(to_others).into(),
        SeccompAction::Errno(EPERM as u32),
        SeccompAction::Allow,
    )
}

fn install(rules: Vec<Rule>, on_match: SeccompAction, otherwise: SeccompAction) -> io::Result<()> {
    let compile = || {
        let mut by_call = BTreeMap::<_, Vec<SeccompRule>>::new();
        for (call, conditions) in rules {
            let conditions = conditions.into_iter().map(|(at, comparison, value)| {
                SeccompCondition::new(at, SeccompCmpArgLen::Dword, comparison, value as u64)
            });
            let conditions = conditions.collect::<Result<Vec<_>, _>>()?;
            // A call with no rules always matches.
            let rule =
                (!conditions.is_empty()).then(|| SeccompRule::new(conditions)).transpose()?;
            by_call.entry(call).or_default().extend(rule);
        }
        BpfProgram::try_from(SeccompFilter::new(
            by_call,
            otherwise,
            on_match,
            std::env::consts::ARCH.try_into()?,
        )?)
    };
    seccompiler::apply_filter(&compile().map_err(io::Error::other)?).map_err(io::Error::other)
}

#[cfg(test)]
mod tests {
    use rustix::process::{getpid, getppid, test_kill_process};

    #[test]
    fn where_landlock_has_no_say_on_signals_a_program_still_reaches_only_itself() {
        // A filter holds for the thread that installs it.
        let reached = std::thread::spawn(|| {
            let reached = || [getpid(), getppid().unwrap()].map(|it| test_kill_process(it).is_ok());
            [reached(), super::allow_only_signals_to_self().map(|()| reached()).unwrap()]
        });
        assert_eq!(reached.join().unwrap(), [[true, true], [true, false]]);
    }
}
