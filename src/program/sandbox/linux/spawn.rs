//! Starting a process that confines itself first, at the cost of `vfork`.
//!
//! `Command::pre_exec` would copy the keeper for each run, which adds a quarter to a small case.
#![allow(unsafe_code, reason = "process control")]

use std::convert::Infallible;
use std::ffi::{CString, OsStr, c_char, c_int, c_void};
use std::io;
use std::os::fd::BorrowedFd;
use std::os::unix::ffi::OsStrExt;
use std::process::Command;

use rustix::process::{Pid, WaitOptions, chdir, setpgid, waitpid};
use rustix::stdio::{dup2_stderr, dup2_stdin, dup2_stdout};

/// For the child, until it becomes the program. It uses a few KiB.
const STACK_BYTES: usize = 256 << 10;

fn c_string(text: &OsStr) -> io::Result<CString> {
    Ok(CString::new(text.as_bytes())?)
}

fn pointers(strings: &[CString]) -> Vec<*const c_char> {
    strings.iter().map(|it| it.as_ptr()).chain([std::ptr::null()]).collect()
}

/// Runs `command`, which must have a whole path, in a process group of its own and with only the
/// variables that it sets. The child calls `confine` last. The caller must have only one thread.
pub(super) fn spawn(
    command: &Command,
    streams: [BorrowedFd<'_>; 3],
    confine: impl Fn() -> io::Result<()>,
) -> io::Result<Pid> {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    let words: Vec<CString> = words.map(c_string).collect::<io::Result<_>>()?;
    let variables = command
        .get_envs()
        .map(|(name, value)| c_string(&[name, value.unwrap_or_default()].join("=".as_ref())));
    let variables: Vec<CString> = variables.collect::<io::Result<_>>()?;
    let (word_pointers, variable_pointers) = (pointers(&words), pointers(&variables));

    let become_program = || -> io::Result<Infallible> {
        setpgid(None, None)?;
        dup2_stdin(streams[0])?;
        dup2_stdout(streams[1])?;
        dup2_stderr(streams[2])?;
        command.get_current_dir().map(chdir).transpose()?;
        // SAFETY: the child has signal actions of its own. Rust ignores this one, and a program must not.
        unsafe { libc::signal(libc::SIGPIPE, libc::SIG_DFL) };
        confine()?;
        // SAFETY: both lists end with a null pointer, and their strings outlive the call.
        unsafe {
            libc::execve(word_pointers[0], word_pointers.as_ptr(), variable_pointers.as_ptr())
        };
        Err(io::Error::last_os_error())
    };
    let mut failure = None;
    let pid = vfork(&mut || failure = become_program().err())?;
    match failure {
        None => Ok(pid),
        Some(error) => {
            waitpid(Some(pid), WaitOptions::empty()).map_err(io::Error::from).and(Err(error))
        }
    }
}

/// Calls `child` in a new process that shares this one's memory. It returns when that has called
/// `exec`, or has ended.
fn vfork(mut child: &mut dyn FnMut()) -> io::Result<Pid> {
    extern "C" fn start(child: *mut c_void) -> c_int {
        // SAFETY: it points to the closure below, which nothing else uses while the parent waits.
        unsafe { (*child.cast::<&mut dyn FnMut()>())() };
        127
    }
    // Its elements have the alignment that a stack needs.
    let mut stack = Vec::<u128>::with_capacity(STACK_BYTES / size_of::<u128>());
    let top = stack.spare_capacity_mut().as_mut_ptr_range().end;
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: the child has a stack of its own, and the only other thread waits for it while holding no
    // lock. So it may use the memory as that thread could. The signal handlers only set a flag.
    let pid = unsafe { libc::clone(start, top.cast(), flags, (&raw mut child).cast()) };
    Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error)
}
