//! Someone's program as a solution.

use std::time::Duration;

use crate::problem::{Attempt, Crash, CrashKind, End, Limit, Solution, Stop, Task};
use crate::program::{self, MAX_OUTPUT_BYTES, Program, describe};

pub(crate) struct ProgramSolution {
    pub(crate) program: Program,
    pub(crate) timeout: Duration,
}

impl Solution for ProgramSolution {
    fn name(&self) -> &'static str {
        "the program"
    }

    fn attempt(&self, task: Task<'_>) -> Result<Attempt, Stop> {
        let timeout = task.patience.unwrap_or(self.timeout);
        let run =
            self.program.run(task.input, timeout).map_err(|it| Stop::Broken(it.to_string()))?;
        let end = match run.end {
            program::End::Exited(status) if status.success() => End::Answered,
            program::End::Exited(status) => End::Crashed(Crash {
                kind: CrashKind::Exit,
                why: format!("the program ended with {}", describe(status)),
                signature: describe(status),
            }),
            program::End::TimeLimit => End::Over(Limit::Time(timeout)),
            program::End::OutputLimit => End::Over(Limit::Output(MAX_OUTPUT_BYTES)),
            program::End::Interrupted => return Err(Stop::Interrupted),
        };
        let stderr = String::from_utf8_lossy(&run.stderr_tail).into_owned();
        Ok(Attempt { end, output: run.stdout, stderr, time: run.time })
    }
}
