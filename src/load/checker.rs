//! A user's program that says whether an output is right.

use std::ffi::OsString;
use std::fs;
use std::sync::Arc;

use tempfile::TempDir;

use super::helper::{Helper, last_words};
use super::solution::run_of;
use crate::input::cut;
use crate::problem::{Assessment, Case, CustomChecker, Stop};
use crate::program::Execution;
use crate::program::diagnosis::Diagnosis;

pub(crate) struct ProgramChecker {
    pub(crate) helper: Helper,
    pub(crate) convention: Convention,
    /// It holds the files of each call, and the sandbox lets the checker in.
    exchange: TempDir,
}

pub(crate) enum Convention {
    /// `INPUT OUTPUT ANSWER`; 0 is right, 1 and 2 are wrong, and 7 is less than full marks.
    Testlib,
    /// `INPUT ANSWER FEEDBACK_DIR/ FLAGS < OUTPUT`; 42 is right, and 43 is wrong.
    Kattis { flags: Box<FlagsOfInput> },
}

pub(crate) type FlagsOfInput = dyn Fn(&[u8]) -> Result<Vec<String>, Stop> + Send + Sync;

/// The files of one call last as long as this does.
pub(super) struct Call {
    folder: TempDir,
    pub(super) arguments: Vec<OsString>,
}

impl ProgramChecker {
    pub(crate) fn new(mut helper: Helper, convention: Convention) -> Result<Self, Stop> {
        let exchange =
            TempDir::with_prefix("twincheck-").map_err(|error| cannot_write(&helper, &error))?;
        helper.program.exchange = Some(exchange.path().to_owned());
        Ok(Self { helper, convention, exchange })
    }

    /// Writes the files of one call. Kattis's programs get no `output` as a file.
    pub(super) fn call(&self, input: &[u8], output: &str, answer: &str) -> Result<Call, Stop> {
        let trouble = |error| cannot_write(&self.helper, &error);
        let folder = tempfile::tempdir_in(&self.exchange).map_err(trouble)?;
        let root = crate::program::absolute(folder.path());
        let file = |name: &str, bytes: &[u8]| {
            fs::write(root.join(name), bytes)
                .map(|()| OsString::from(root.join(name)))
                .map_err(trouble)
        };
        let (input_file, answer) = (file("input", input)?, file("answer", answer.as_bytes())?);
        let arguments = match &self.convention {
            Convention::Kattis { flags } => {
                let arguments = [input_file, answer, root.join("").into()].into_iter();
                arguments.chain(flags(input)?.into_iter().map(OsString::from)).collect()
            }
            Convention::Testlib => vec![input_file, file("output", output.as_bytes())?, answer],
        };
        Ok(Call { folder, arguments })
    }

    /// With the score that it has written down, as Kattis's may.
    pub(crate) fn check_and_score(
        &self,
        input: &[u8],
        answer: &str,
        output: &str,
    ) -> Result<(Assessment, Option<f64>), Stop> {
        let (helper, call) = (&self.helper, self.call(input, output, answer)?);
        let stdin = if matches!(self.convention, Convention::Testlib) { "" } else { output };
        let time = helper.program.limits.time;
        let run = helper.run(time, &call.arguments, stdin.as_bytes(), |run| self.accepts(run))?;
        let score = ["score.txt", "score_multiplier.txt"].into_iter().find_map(|name| {
            fs::read_to_string(call.folder.path().join(name)).ok()?.trim().parse().ok()
        });
        Ok((self.assessment("the checker", &call, run), score))
    }

    pub(super) fn accepts(&self, run: &Execution) -> bool {
        run.code() == Some(self.convention.accepting_code())
    }

    /// What the end of a call says. A message in Kattis's file comes before the program's last words.
    pub(super) fn assessment(&self, role: &str, call: &Call, run: Execution) -> Assessment {
        // An exception ends a program with code 1 too, and of those only a failed `assert` is meant.
        let is_rejection = match (&self.convention, Diagnosis::of(&run.stderr)) {
            _ if self.accepts(&run) => return Assessment::Accepted,
            (Convention::Testlib, Some(error)) => error.is_assertion() && !error.is_undefined,
            (Convention::Testlib, None) => matches!(run.code(), Some(1 | 2 | 7)),
            (Convention::Kattis { .. }, _) => run.code() == Some(43),
        };
        let program = &self.helper.program;
        if !is_rejection {
            return Assessment::Crashed(Arc::new(run_of(run, program, program.limits.time)));
        }
        let message =
            fs::read_to_string(call.folder.path().join("judgemessage.txt")).unwrap_or_default();
        Assessment::Rejected(
            match message.lines().next().map(|line| cut(line, 200)).or_else(|| last_words(&run)) {
                Some(message) => format!("{role} says: {message}"),
                None => format!("{role} rejects the output"),
            },
        )
    }
}

fn cannot_write(helper: &Helper, error: &std::io::Error) -> Stop {
    Stop::Broken(format!("cannot write the files for {}: {error}", helper.title))
}

impl CustomChecker for ProgramChecker {
    fn title(&self) -> &str {
        &self.helper.title
    }

    fn check(&self, case: &Case, answer: &str, output: &str) -> Result<Assessment, Stop> {
        Ok(self.check_and_score(case.bytes(), answer, output)?.0)
    }
}

impl Convention {
    pub(super) fn accepting_code(&self) -> i32 {
        if matches!(self, Self::Testlib) { 0 } else { 42 }
    }
}
