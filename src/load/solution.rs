//! Someone's program as a solution.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::Notes;
use super::interactor::{InteractiveRun, Interactor};
use crate::input::visible;
use crate::problem::{
    Assessment, Crash, CrashKind, End, Limit, Run, Solution, Start, Stop, Task, all_cores,
};
use crate::program::diagnosis::{Diagnosis, telling_lines};
use crate::program::{
    Execution, MAX_OUTPUT_BYTES, MAX_PROCESSES, NamedFiles, Program, RunError, Termination,
};

/// A reference's or a transform's exit code for an input that is outside the statement.
pub(super) const OUTSIDE_THE_STATEMENT: i32 = 43;

/// What a sanitizer says where the system does not let it start.
const START_FAILURES: [&str; 4] =
    ["Shadow memory range", "ReserveShadowMemoryRange", "ASan runtime", "libasan"];

const USE_STANDARD_STREAMS: &str = "a program must use standard input and output, unless its files are named: --files NAME, or --files 'input.txt output.txt'";
const USE_NAMED_FILES: &str = "does the program use the very names that `files` gives?";

/// How a problem's solutions get their input and answer, if not by the standard streams alone.
#[derive(Clone, Default)]
pub(crate) struct SolutionIo {
    pub(super) files: Option<NamedFiles>,
    pub(crate) hides_prompts: bool,
    pub(crate) interactor: Option<Arc<Interactor>>,
}

pub(crate) struct ProgramSolution {
    pub(crate) program: Program,
    name: String,
    may_reject: bool,
    io: SolutionIo,
    checked: Option<CheckedBuild>,
}

/// A C or C++ source with sanitizers. It rejects every input where they cannot run.
struct CheckedBuild {
    program: Program,
    name: String,
    io: SolutionIo,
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
        RunError::Missing(_) | RunError::System(_) | RunError::NoSandbox => {
            Stop::Broken(format!("{culprit}: {error}"))
        }
    }
}

/// How a run ended, with what its standard error says of that.
pub(super) fn run_of(run: Execution, program: &Program, time_limit: Duration) -> Run {
    let diagnosis = Diagnosis::of(&run.stderr);
    let over_memory = End::Over(Limit::Memory(program.limits.memory));
    // A thread's exception changes no exit code, but with no output it is plainly a crash.
    let has_thread_died =
        ["Exception in thread ", " panicked at "].iter().any(|it| run.stderr.contains(it));
    let is_silent = run.is_success() && run.stdout.trim_ascii().is_empty();
    let end = match run.end {
        _ if run.is_success() && !(has_thread_died && is_silent) => End::Answered,
        // The JVM notices the limit itself.
        Termination::Exited(_)
            if diagnosis.as_ref().is_some_and(|it| it.what == "OutOfMemoryError") =>
        {
            over_memory
        }
        Termination::Exited(status) => {
            let cause =
                diagnosis.as_ref().map_or(String::new(), |it| format!(": {}", it.summary()));
            let bug = diagnosis.as_ref().map(Diagnosis::signature).unwrap_or_default();
            let is_exhausted =
                diagnosis.as_ref().is_some_and(|it| it.is_out_of_stack() || it.is_out_of_memory());
            End::Crashed(Crash {
                kind: if is_exhausted { CrashKind::Exhausted } else { CrashKind::Exit },
                why: match run.is_success() {
                    true => format!("a thread of the program crashed{cause}"),
                    false => format!("the program ended with {status}{cause}"),
                },
                signature: format!("{status} {bug}"),
            })
        }
        Termination::TimeLimit => End::Over(Limit::Time(time_limit)),
        Termination::MemoryLimit => over_memory,
        Termination::OutputLimit => End::Over(Limit::Output(MAX_OUTPUT_BYTES)),
        Termination::FileLimit => End::Over(Limit::Files(program.limits.file_bytes())),
        Termination::ProcessLimit => {
            let why = format!("the program had more than {MAX_PROCESSES} processes");
            End::Crashed(Crash { kind: CrashKind::Exit, signature: why.clone(), why })
        }
    };
    let misses_file = diagnosis.as_ref().is_some_and(|it| it.what.starts_with("FileNotFound"));
    let reopens = || {
        program.as_source().is_some_and(|it| {
            std::fs::read(&it.files[0])
                .is_ok_and(|text| memchr::memmem::find(&text, b"freopen").is_some())
        })
    };
    let ignores_streams = || {
        (is_silent && run.left_input_unread) || ((is_silent || run.left_input_unread) && reopens())
    };
    Run {
        hint: match program.files {
            None => (misses_file || ignores_streams()).then_some(USE_STANDARD_STREAMS),
            Some(_) => (misses_file || is_silent).then_some(USE_NAMED_FILES),
        },
        denial: program.likely_denial(&run.stderr),
        warning: diagnosis
            .as_ref()
            .filter(|it| it.is_undefined || has_thread_died)
            .map(|it| it.line(&run.stderr).to_owned()),
        stderr: telling_lines(&run.stderr, diagnosis.as_ref()),
        was_quick: run.was_quick,
        end,
        output: run.stdout,
        time: run.time,
        cpu_time: run.cpu_time,
        memory: run.memory,
        interaction: None,
    }
}

impl ProgramSolution {
    pub(crate) fn new(mut program: Program, io: &SolutionIo, notes: &Notes) -> Self {
        (program.files, program.hides_prompts) = (io.files.clone(), io.hides_prompts);
        let name = visible(&program.name);
        let checked = program.checked().map(|program| CheckedBuild {
            program,
            name: name.clone(),
            io: io.clone(),
            is_unusable: AtomicBool::new(false),
            notes: notes.clone(),
        });
        Self { program, name, may_reject: false, io: io.clone(), checked }
    }

    pub(crate) fn named(self, name: &str) -> Self {
        Self { name: visible(name), ..self }
    }

    /// For a reference, whose exit code may say that an input is outside the statement.
    pub(super) fn rejecting(self) -> Self {
        Self { may_reject: true, ..self }
    }

    /// Its plain build, and its checked one if it has one.
    pub(crate) fn builds(&self) -> impl Iterator<Item = &Program> {
        [&self.program].into_iter().chain(self.checked.as_ref().map(|it| &it.program))
    }

    /// Does `work` while its checked build is made, if a core is free for that. Whatever needs that
    /// build waits for it.
    pub(crate) fn beside_checked_build<T>(&self, work: impl FnOnce() -> T) -> T {
        std::thread::scope(|scope| {
            if let Some(checked) = self.checked.as_ref().filter(|_| all_cores() > 1) {
                _ = std::thread::Builder::new().spawn_scoped(scope, || checked.program.prepare());
            }
            work()
        })
    }

    pub(crate) fn prepare(&self) -> Result<(), Stop> {
        self.program.prepare().map_err(|error| stop(&format!("`{}`", self.name), error))
    }
}

impl Solution for ProgramSolution {
    fn name(&self) -> &str {
        &self.name
    }

    fn is_program(&self) -> bool {
        true
    }

    fn time_limit(&self) -> Duration {
        self.program.limits.time
    }

    fn checked(&self) -> Option<&dyn Solution> {
        Some(self.checked.as_ref().filter(|it| !it.is_unusable.load(Relaxed))?)
    }

    fn run(&self, task: Task<'_>) -> Result<Run, Stop> {
        let time = task.timeout.unwrap_or(self.time_limit());
        let judged = |execution: Execution| match execution.code() {
            Some(OUTSIDE_THE_STATEMENT) if self.may_reject => Run::ended(End::Rejected),
            _ => run_of(execution, &self.program, time),
        };
        let Some(interactor) = &self.io.interactor else {
            let execution = match task.start {
                Start::Deciding => self.program.run_excusing_load(task.input, time),
                start => self.program.run(&[], task.input, time, start == Start::Quick),
            };
            return Ok(judged(
                execution.map_err(|error| stop(&format!("`{}`", self.name), error))?,
            ));
        };
        let InteractiveRun { execution, interaction, hint } =
            interactor.run(&self.program, task, time)?;
        let mut run = Run { hint, ..judged(execution) };
        match &interaction.assessment {
            // What a twin gets wrong is no answer.
            Some(Assessment::Rejected(why)) if self.program.limits.is_helper => {
                let (why, signature) = (why.clone(), String::new());
                run.end = End::Crashed(Crash { kind: CrashKind::Exit, why, signature });
            }
            Some(Assessment::Crashed(own)) if self.program.limits.is_helper => {
                return Err(Stop::failed(&interactor.judge.helper.title, own, task.input));
            }
            Some(_) => run.end = End::Answered,
            None => {}
        }
        Ok(Run { interaction: Some(interaction), ..run })
    }
}

impl CheckedBuild {
    fn give_up(&self, cause: &str) -> Run {
        self.is_unusable.store(true, Relaxed);
        self.notes.add(format!("undefined behaviour is not looked for: {cause}"));
        Run::ended(End::Rejected)
    }
}

impl Solution for CheckedBuild {
    fn name(&self) -> &str {
        &self.name
    }

    fn is_program(&self) -> bool {
        true
    }

    fn time_limit(&self) -> Duration {
        self.program.limits.time
    }

    fn run(&self, task: Task<'_>) -> Result<Run, Stop> {
        let time = task.timeout.unwrap_or(self.time_limit());
        if matches!(self.program.prepare(), Err(RunError::Compile(_))) {
            return Ok(self.give_up("the compiler cannot build with sanitizers"));
        }
        let (run, interaction) = match &self.io.interactor {
            Some(interactor) => {
                let run =
                    interactor.run(&self.program, Task { start: Start::Plain, ..task }, time)?;
                (run.execution, Some(run.interaction))
            }
            None => {
                let run = self.program.run(&[], task.input, time, false);
                (run.map_err(|error| stop(&format!("`{}`", self.name), error))?, None)
            }
        };
        // Its frames and its heap are larger, so running out of either says nothing.
        let is_finding =
            |it: &Diagnosis| it.is_undefined && !it.is_out_of_stack() && !it.is_out_of_memory();
        Ok(match Diagnosis::of(&run.stderr).filter(is_finding) {
            Some(found) => {
                let (why, signature) = (found.summary(), found.signature());
                let end = End::Crashed(Crash { kind: CrashKind::Undefined, why, signature });
                let stderr = telling_lines(&run.stderr, Some(&found));
                Run { end, stderr, output: run.stdout, interaction, ..Run::default() }
            }
            None if START_FAILURES.iter().any(|it| run.stderr.contains(it))
                && run.stdout.is_empty()
                && !run.stderr.contains("#0 ") =>
            {
                self.give_up("programs with sanitizers do not start here")
            }
            None => run_of(run, &self.program, time),
        })
    }
}
