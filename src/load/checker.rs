//! A user's program that says whether an output is right.

use std::ffi::OsString;
use std::fs;
use std::sync::Arc;

use tempfile::TempDir;

use super::helper::{Helper, last_words};
use super::solution::run_of;
use crate::input::cut;
use crate::problem::{Assessment, Case, CustomChecker, Stop};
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
        let (arguments, stdin, right, wrong): (Vec<_>, _, _, &[i32]) = match &self.convention {
            Convention::Kattis { flags } => {
                let arguments = [input, answer, root.join("").into()].into_iter();
                (arguments.chain(flags.iter().map(OsString::from)).collect(), output, 42, &[43])
            }
            Convention::Testlib => {
                (vec![input, file("output", output.as_bytes())?, answer], "", 0, &[1, 2, 7])
            }
        };
        let time = helper.program.limits.time;
        let run =
            helper.run(time, &arguments, stdin.as_bytes(), |run| run.code() == Some(right))?;
        // An exception ends a program with code 1 too, and of those only a failed `assert` is meant.
        let is_rejection = match (&self.convention, Diagnosis::of(&run.stderr)) {
            _ if run.code() == Some(right) => return Ok(Assessment::Accepted),
            (Convention::Testlib, Some(error)) => error.is_assertion() && !error.is_undefined,
            _ => run.code().is_some_and(|code| wrong.contains(&code)),
        };
        if !is_rejection {
            return Ok(Assessment::Crashed(Arc::new(run_of(run, &helper.program, time))));
        }
        let message = fs::read_to_string(root.join("judgemessage.txt")).unwrap_or_default();
        let message =
            message.lines().next().map(|line| cut(line, 200)).or_else(|| last_words(&run));
        Ok(Assessment::Rejected(match message {
            Some(message) => format!("the checker says: {message}"),
            None => "the checker rejects the output".to_owned(),
        }))
    }
}
