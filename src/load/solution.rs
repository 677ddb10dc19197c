//! Someone's program as a solution.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::Notes;
use crate::input::visible;
use crate::problem::{Attempt, Crash, CrashKind, End, Limit, Solution, Stop, Task};
use crate::program::diagnosis::{Diagnosis, telling_lines};
use crate::program::{self, MAX_OUTPUT_BYTES, Program, Run, RunError};

/// A reference's exit code for an input that is outside the statement.
pub(super) const OUTSIDE_THE_STATEMENT: i32 = 43;

const USE_STANDARD_STREAMS: &str =
    "a program must use standard input and output, and no files such as input.txt";

pub(crate) struct ProgramSolution {
    pub(crate) program: Program,
    name: &'static str,
    /// The exit code by which it rejects an input.
    rejection: Option<i32>,
    checked: Option<CheckedBuild>,
}

/// A C or C++ source with sanitizers. Nothing but their findings counts against it.
struct CheckedBuild {
    program: Program,
    name: &'static str,
    is_unusable: AtomicBool,
    notes: Notes,
}

/// The trouble of a program that cannot be run at all. `culprit` names it.
pub(super) fn stop(culprit: &str, error: RunError) -> Stop {
    match error {
        RunError::Interrupted => Stop::Interrupted,
        RunError::Compile(message) => {
            Stop::Broken(format!("{culprit} does not compile:\n{message}"))
        }
        RunError::Start(why) => Stop::NotStarted(why),
        RunError::System(why) => Stop::Broken(format!("{culprit}: {why}")),
    }
}

/// How a run ended, with what its standard error says of that.
pub(super) fn attempt_of(run: Run, program: &Program, time_limit: Duration) -> Attempt {
    let diagnosis = Diagnosis::of(&run.stderr);
    let over_memory = || program.limits.memory.map(|bytes| End::Over(Limit::Memory(bytes)));
    let end = match run.end {
        _ if run.is_success() => End::Answered,
        program::End::Exited(status) => {
            // The JVM notices the limit itself.
            let is_out_of_heap = diagnosis.as_ref().is_some_and(|it| it.what == "OutOfMemoryError");
            over_memory().filter(|_| is_out_of_heap).unwrap_or_else(|| {
                let cause =
                    diagnosis.as_ref().map_or(String::new(), |it| format!(": {}", it.summary()));
                End::Crashed(Crash {
                    kind: CrashKind::Exit,
                    why: format!("the program ended with {status}{cause}"),
                    signature: format!(
                        "{status} {}",
                        diagnosis.as_ref().map(Diagnosis::signature).unwrap_or_default()
                    ),
                })
            })
        }
        program::End::TimeLimit => End::Over(Limit::Time(time_limit)),
        program::End::MemoryLimit => over_memory().unwrap_or(End::Over(Limit::Memory(run.memory))),
        program::End::OutputLimit => End::Over(Limit::Output(MAX_OUTPUT_BYTES)),
    };
    let misses_file = diagnosis.as_ref().is_some_and(|it| it.what.starts_with("FileNotFound"));
    let is_silent = end == End::Answered && run.stdout.trim_ascii().is_empty();
    let reopens = || {
        program.as_source().is_some_and(|it| {
            std::fs::read(&it.files[0])
                .is_ok_and(|text| memchr::memmem::find(&text, b"freopen").is_some())
        })
    };
    Attempt {
        hint: (misses_file
            || (is_silent && run.left_input_unread)
            || ((is_silent || run.left_input_unread) && reopens()))
        .then_some(USE_STANDARD_STREAMS),
        warning: diagnosis
            .as_ref()
            .filter(|it| it.is_undefined)
            .map(|it| it.line(&run.stderr).to_owned()),
        stderr: telling_lines(&run.stderr, diagnosis.as_ref()),
        was_quick: run.was_quick,
        end,
        output: run.stdout,
        time: run.time,
        memory: run.memory,
    }
}

impl ProgramSolution {
    pub(super) fn new(program: Program, rejection: Option<i32>, notes: &Notes) -> Self {
        let name = &*visible(&program.name).leak();
        let checked = program.checked().map(|program| CheckedBuild {
            program,
            name,
            is_unusable: AtomicBool::new(false),
            notes: notes.clone(),
        });
        Self { program, name, rejection, checked }
    }

    pub(super) fn named(self, name: &str) -> Self {
        Self { name: visible(name).leak(), ..self }
    }

    /// Builds its checked build ahead of need. What goes wrong is met again when it is needed.
    pub(crate) fn prepare_checked(&self) -> Result<(), RunError> {
        self.checked.as_ref().map_or(Ok(()), |checked| checked.program.prepare())
    }

    pub(crate) fn prepare(&self) -> Result<(), Stop> {
        self.program.prepare().map_err(|error| stop(&format!("`{}`", self.name), error))
    }
}

impl Solution for ProgramSolution {
    fn name(&self) -> &'static str {
        self.name
    }

    fn time_limit(&self) -> Option<Duration> {
        Some(self.program.limits.time)
    }

    fn checked(&self) -> Option<&dyn Solution> {
        self.checked
            .as_ref()
            .filter(|it| !it.is_unusable.load(Relaxed))
            .map(|it| it as &dyn Solution)
    }

    fn give_up_quick_way(&self) -> bool {
        self.program.give_up_quick_way()
    }

    fn attempt(&self, task: Task<'_>) -> Result<Attempt, Stop> {
        let time = task.patience.unwrap_or(self.program.limits.time);
        let is_rejection = |run: &Run| self.rejection.is_some() && run.code() == self.rejection;
        let run = match task.is_plain {
            true => self.program.run_plainly(&[], task.input, time),
            false => {
                self.program.run(&[], task.input, time, |run| run.is_success() || is_rejection(run))
            }
        };
        let run = run.map_err(|error| stop(&format!("`{}`", self.name), error))?;
        Ok(if is_rejection(&run) {
            Attempt::ended(End::Rejected)
        } else {
            attempt_of(run, &self.program, time)
        })
    }
}

impl CheckedBuild {
    fn give_up(&self, cause: &str) -> Attempt {
        self.is_unusable.store(true, Relaxed);
        self.notes.add(format!("undefined behaviour is not looked for: {cause}"));
        Attempt::ended(End::Answered)
    }
}

impl Solution for CheckedBuild {
    fn name(&self) -> &'static str {
        self.name
    }

    fn attempt(&self, task: Task<'_>) -> Result<Attempt, Stop> {
        let time = task.patience.unwrap_or(self.program.limits.time);
        let run = match self.program.run_plainly(&[], task.input, time) {
            Err(RunError::Compile(_)) => {
                return Ok(self.give_up("the compiler cannot build with sanitizers"));
            }
            run => run.map_err(|error| stop(&format!("`{}`", self.name), error))?,
        };
        // Its frames and its heap are larger, so running out of either says nothing.
        let is_finding =
            |it: &Diagnosis| it.is_undefined && !it.is_out_of_stack() && !it.is_out_of_memory();
        Ok(match Diagnosis::of(&run.stderr).filter(is_finding) {
            Some(found) => {
                let crash = Crash {
                    kind: CrashKind::Undefined,
                    why: found.summary(),
                    signature: found.signature(),
                };
                Attempt {
                    stderr: telling_lines(&run.stderr, Some(&found)),
                    output: run.stdout,
                    ..Attempt::ended(End::Crashed(crash))
                }
            }
            None if [
                "Shadow memory range",
                "ReserveShadowMemoryRange",
                "ASan runtime",
                "libasan",
            ]
            .iter()
            .any(|it| run.stderr.contains(it))
                && run.stdout.is_empty()
                && !run.stderr.contains("#0 ") =>
            {
                self.give_up("programs with sanitizers do not start here")
            }
            None => Attempt::ended(End::Answered),
        })
    }
}
