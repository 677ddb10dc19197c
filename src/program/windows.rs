//! On Windows, each run has a job object, which holds every process that it starts. When the last
//! handle of a job closes, as it does whatever ends twincheck, they all end.
#![allow(unsafe_code, reason = "process control")]

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_SUSPENDED, OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION, WaitForSingleObject,
};

use super::error::{RunError, start_failure};
use super::interrupt;
use super::launch::{
    Execution, Exit, Folder, Launch, Limits, MAX_OUTPUT_BYTES, MAX_PROCESSES, Termination,
};
use super::stderr::Stderr;

/// How often memory is looked at, in milliseconds.
const TICK: u32 = 10;

#[link(name = "ntdll")]
unsafe extern "system" {
    /// `Child` does not give the handle of its first thread, which `ResumeThread` would need.
    fn NtResumeProcess(process: HANDLE) -> i32;
}

/// There are no keepers here.
pub(crate) fn serve_if_asked(_: &[OsString]) -> bool {
    false
}

pub(crate) fn wind_up() {}

/// An executable sets its own stack, and this is the usual one.
pub(super) fn allowed_stack(bytes: u64) -> u64 {
    bytes.min(1 << 20)
}

fn checked(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

struct Job(OwnedHandle);

impl Job {
    fn new(limits: Limits) -> io::Result<Self> {
        // SAFETY: null stands for no attributes and no name.
        let handle = unsafe { CreateJobObjectW(std::ptr::null(), std::ptr::null()) };
        checked((!handle.is_null()).into())?;
        // SAFETY: the handle is open, and nothing else owns it.
        let job = Self(unsafe { OwnedHandle::from_raw_handle(handle) });
        let mut settings = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        let flags = &mut settings.BasicLimitInformation.LimitFlags;
        *flags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        // A job counts memory that is only promised, so this stops a runaway and judges nothing.
        *flags |= JOB_OBJECT_LIMIT_JOB_MEMORY;
        settings.JobMemoryLimit =
            usize::try_from(limits.memory * 2 + (2 << 30)).unwrap_or(usize::MAX);
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&settings) as u32);
        // SAFETY: the handle is open, and the pointer is to a local of the class's type and size.
        checked(unsafe {
            SetInformationJobObject(handle, class, (&raw const settings).cast(), size)
        })?;
        Ok(job)
    }

    /// Opens each process of the job that is not `known` yet. A handle outlives its process, and its peak with it.
    fn find_processes(&self, known: &mut HashMap<usize, OwnedHandle>) {
        #[repr(C)]
        struct ProcessList {
            assigned: u32,
            len: u32,
            ids: [usize; MAX_PROCESSES],
        }
        let mut list = ProcessList { assigned: 0, len: 0, ids: [0; MAX_PROCESSES] };
        let (class, size) = (JobObjectBasicProcessIdList, size_of_val(&list) as u32);
        // SAFETY: the handle is open, and the pointer is to a local of the class's layout and that size.
        unsafe {
            QueryInformationJobObject(
                self.0.as_raw_handle(),
                class,
                (&raw mut list).cast(),
                size,
                std::ptr::null_mut(),
            )
        };
        for &id in list.ids.iter().take(list.len as usize) {
            if let Entry::Vacant(entry) = known.entry(id) {
                // SAFETY: it takes only integers, and a handle that it returns is open and owned by nothing else.
                let opened = unsafe {
                    let handle = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id as u32);
                    (!handle.is_null()).then(|| OwnedHandle::from_raw_handle(handle))
                };
                if let Some(handle) = opened {
                    entry.insert(handle);
                }
            }
        }
    }

    /// Takes in a suspended child, before it can start another, and lets it run.
    fn adopt(&self, child: &Child) -> io::Result<()> {
        // SAFETY: both handles are open for as long as their owners are borrowed.
        unsafe {
            checked(AssignProcessToJobObject(self.0.as_raw_handle(), child.as_raw_handle()))?;
            checked((NtResumeProcess(child.as_raw_handle()) >= 0).into())
        }
    }
}

fn resident_peak(process: HANDLE) -> u64 {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    // SAFETY: the handle is open, and the pointer is to a local of that type and size.
    unsafe { K32GetProcessMemoryInfo(process, &raw mut counters, size_of_val(&counters) as u32) };
    counters.PeakWorkingSetSize as u64
}

/// Gives `keep` each piece of a stream, until it ends.
fn drain(stream: Option<impl Read>, mut keep: impl FnMut(&[u8])) {
    let (Some(mut stream), mut buffer) = (stream, vec![0; 64 << 10]) else { return };
    while let Ok(len @ 1..) = stream.read(&mut buffer) {
        keep(&buffer[..len]);
    }
}

pub(super) fn run(
    launch: &Launch,
    arguments: &[OsString],
    input: &[u8],
    _: Option<&super::Pipes>,
    limits: Limits,
) -> Result<Execution, RunError> {
    // SAFETY: it only sets flags of this process, which children inherit: a crash shows no dialog.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
    let mut stdin = tempfile::tempfile()?;
    stdin.write_all(input)?;
    stdin.rewind()?;
    let scratch = (launch.folder == Folder::Scratch).then(tempfile::tempdir).transpose()?;
    let named = launch.files.as_ref().zip(scratch.as_ref());
    if let Some((files, scratch)) = named {
        files.write_input(scratch.path(), input)?;
    }
    let mut command = Command::new(&launch.command[0]);
    launch.configure(&mut command);
    command.args(arguments);
    command.stdin(stdin.try_clone()?).stdout(Stdio::piped()).stderr(Stdio::piped());
    match (&launch.folder, &scratch) {
        (Folder::At(folder), _) => command.current_dir(folder),
        (_, Some(scratch)) => command.current_dir(scratch),
        _ => &mut command,
    };
    let job = Job::new(limits)?;
    let mut child = command
        .creation_flags(CREATE_SUSPENDED)
        .spawn()
        .map_err(|cause| start_failure(&command, &cause))?;
    job.adopt(&child).inspect_err(|_| _ = child.kill())?;

    let (start, written) = (Instant::now(), AtomicUsize::new(0));
    let (mut stdout, mut stderr, pipes) =
        (Vec::new(), Stderr::default(), (child.stdout.take(), child.stderr.take()));
    // What was started may be only a launcher, as a virtual environment's python.exe is.
    let mut processes = HashMap::new();
    let mut job_peak = || {
        job.find_processes(&mut processes);
        let handles = processes.values().map(AsRawHandle::as_raw_handle);
        handles.chain([child.as_raw_handle()]).map(resident_peak).max().unwrap_or(0)
    };
    let (cut_short, time) = std::thread::scope(|scope| {
        scope.spawn(|| {
            drain(pipes.0, |bytes| {
                if written.fetch_add(bytes.len(), Relaxed) <= MAX_OUTPUT_BYTES {
                    stdout.extend_from_slice(bytes);
                }
            });
        });
        scope.spawn(|| drain(pipes.1, |bytes| stderr.push(bytes)));
        let mut cut_short = None;
        // SAFETY: the handle is open for as long as `child` is.
        while cut_short.is_none()
            && !interrupt::is_requested()
            && unsafe { WaitForSingleObject(child.as_raw_handle(), TICK) } != 0
        {
            cut_short = limits.passed(start.elapsed(), job_peak(), written.load(Relaxed));
        }
        let time = start.elapsed();
        // With every process of the job ended, the pipes end too.
        // SAFETY: the handle is open for as long as `job` is.
        unsafe { TerminateJobObject(job.0.as_raw_handle(), 1) };
        (cut_short, time)
    });
    let memory = job_peak();
    let status = Exit::Code(child.wait()?.code().unwrap_or(-1));
    if let Some(file) = named.and_then(|(files, scratch)| files.output(scratch.path())) {
        stdout.clear();
        file.take(MAX_OUTPUT_BYTES as u64 + 1).read_to_end(&mut stdout)?;
    }
    let passed = limits.passed(std::time::Duration::ZERO, memory, stdout.len());
    let left_input_unread = !input.is_empty() && stdin.stream_position()? == 0;
    let end = passed.or(cut_short).unwrap_or(Termination::Exited(status));
    Ok(Execution {
        end,
        stdout,
        stderr: stderr.into_text(),
        time,
        // It only guides a search, for which the wall clock will do.
        cpu_time: time,
        memory,
        left_input_unread,
        was_quick: false,
    })
}
