//! The user's side of a long command: a progress bar, and Ctrl-C.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
#[cfg(unix)]
use signal_hook::consts::signal::{SIGCHLD, SIGHUP, SIGXFSZ};

use super::{Status, terminal};
use crate::input::counted;
use crate::monitor::Monitor;
use crate::problem::Stop;
use crate::program::interrupt;

/// After Ctrl-C, how long a solver that is stuck, or a read of standard input, may hold up the exit.
const GRACE: Duration = Duration::from_secs(3);

pub(super) struct Watcher {
    /// It is drawn only where standard error is a terminal.
    bar: ProgressBar,
}

impl Watcher {
    /// From now on, Ctrl-C asks the command to wind up.
    pub(super) fn start() -> Result<Self, Stop> {
        for &signal in interrupt::SIGNALS.iter().filter(|&&it| !is_under_nohup(it)) {
            signal_hook::flag::register(signal, interrupt::flag())?;
        }
        // With a handler, passing a limit on file size is a failed write that can be undone.
        #[cfg(unix)]
        signal_hook::flag::register(SIGXFSZ, std::sync::Arc::default())?;
        // Whoever started this process may have had it ignored, and then no child can be waited for.
        #[cfg(unix)]
        signal_hook::flag::register(SIGCHLD, std::sync::Arc::default())?;

        _ = std::thread::Builder::new().spawn(move || {
            while !interrupt::is_requested() {
                std::thread::sleep(Duration::from_millis(200));
            }
            std::thread::sleep(GRACE);
            crate::program::wind_up();
            std::process::exit(Status::Interrupted.exit_code().into());
        });
        Ok(Self { bar: ProgressBar::no_length() })
    }

    /// Shows progress under `title` while `job` runs.
    pub(super) fn during<T>(&self, title: &str, job: impl FnOnce(&dyn Monitor) -> T) -> T {
        self.bar.reset();
        self.bar.set_style(style("{prefix} {bar:30} {pos}/{len} cases"));
        self.bar.set_prefix(title.to_owned());
        let result = job(self);
        self.bar.finish_and_clear();
        result
    }

    /// Starts the count again, for another part of the job.
    pub(super) fn start_stage(&self, stage: &str) {
        self.bar.reset();
        self.bar.set_style(style("{prefix} {bar:30} {pos}"));
        self.bar.set_prefix(format!("{stage}:"));
    }

    /// Says that the command was interrupted with nothing found.
    pub(super) fn give_up(&self, state: &str) -> Status {
        terminal::note(&format!("interrupted: {state}"));
        Status::Interrupted
    }
}

impl Monitor for Watcher {
    fn is_interrupted(&self) -> bool {
        interrupt::is_requested()
    }

    fn advanced(&self, total: usize) {
        self.bar.set_length((self.bar.position() + 1).max(total as u64));
        self.bar.inc(1);
    }

    fn shrank(&self, tokens: usize) {
        self.bar
            .set_style(style("{prefix} shrinking a failing input: {msg} (Ctrl-C shows it now)"));
        self.bar.set_message(counted(tokens, "token"));
    }
}

/// Whether it is a hang-up, and whoever started this process has had that ignored.
#[cfg(unix)]
#[allow(unsafe_code, reason = "process control: no safe wrapper reads a signal's action")]
fn is_under_nohup(signal: i32) -> bool {
    // SAFETY: zero is a value of `sigaction`, and with no new action the call only fills that in.
    unsafe {
        let mut action = std::mem::zeroed::<libc::sigaction>();
        libc::sigaction(signal, std::ptr::null(), &raw mut action);
        signal == SIGHUP && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_under_nohup(_: i32) -> bool {
    false
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar())
}
