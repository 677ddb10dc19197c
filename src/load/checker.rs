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
    Kattis { flags: Vec<String> },
}

impl ProgramChecker {
    pub(crate) fn new(mut helper: Helper, convention: Convention) -> Result<Self, Stop> {
        let exchange =
            TempDir::with_prefix("twincheck-").map_err(|error| cannot_write(&helper, &error))?;
        helper.program.exchange = Some(exchange.path().to_owned());
        Ok(Self { helper, convention, exchange })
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
        let helper = &self.helper;
        let trouble = |error| cannot_write(helper, &error);
        let folder = tempfile::tempdir_in(&self.exchange).map_err(trouble)?;
        let root = crate::program::absolute(folder.path());
        let file = |name: &str, bytes: &[u8]| {
            fs::write(root.join(name), bytes)
                .map(|()| OsString::from(root.join(name)))
                .map_err(trouble)
        };
        let (input, answer) = (file("input", case.bytes())?, file("answer", answer.as_bytes())?);
        let (arguments, stdin): (Vec<_>, _) = match &self.convention {
            Convention::Kattis { flags } => {
                let arguments = [input, answer, root.join("").into()].into_iter();
                (arguments.chain(flags.iter().map(OsString::from)).collect(), output)
            }
            Convention::Testlib => (vec![input, file("output", output.as_bytes())?, answer], ""),
        };
        let is_accepting = |run: &Execution| self.convention.accepts(run);
        let run =
            helper.run(helper.program.limits.time, &arguments, stdin.as_bytes(), is_accepting)?;
        if is_accepting(&run) {
            return Ok(Assessment::Accepted);
        }
        let message = fs::read_to_string(root.join("judgemessage.txt")).unwrap_or_default();
        Ok(self.convention.assessment("the checker", helper, run, message.lines().next()))
    }
}

impl Convention {
    fn accepts(&self, run: &Execution) -> bool {
        run.code() == Some(if matches!(self, Self::Testlib) { 0 } else { 42 })
    }

    /// What the end of a checker or an interactor says. A `message` comes before its last words.
    pub(super) fn assessment(
        &self,
        role: &str,
        helper: &Helper,
        run: Execution,
        message: Option<&str>,
    ) -> Assessment {
        // An exception ends a program with code 1 too, and of those only a failed `assert` is meant.
        let is_rejection = match (self, Diagnosis::of(&run.stderr)) {
            _ if self.accepts(&run) => return Assessment::Accepted,
            (Self::Testlib, Some(error)) => error.is_assertion() && !error.is_undefined,
            (Self::Testlib, None) => matches!(run.code(), Some(1 | 2 | 7)),
            (Self::Kattis { .. }, _) => run.code() == Some(43),
        };
        if !is_rejection {
            return Assessment::Crashed(Arc::new(run_of(
                run,
                &helper.program,
                helper.program.limits.time,
            )));
        }
        Assessment::Rejected(
            match message.map(|line| cut(line, 200)).or_else(|| last_words(&run)) {
                Some(message) => format!("{role} says: {message}"),
                None => format!("{role} rejects the output"),
            },
        )
    }
}
