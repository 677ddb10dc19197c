//! A user's program that says whether an output is right.

use std::ffi::OsString;
use std::fs;

use super::helper::{Helper, last_words};
use crate::input::cut;
use crate::problem::{Assessment, Case, CustomChecker, Stop};

pub(crate) struct ProgramChecker {
    pub(crate) helper: Helper,
    pub(crate) convention: Convention,
}

pub(crate) enum Convention {
    /// `INPUT OUTPUT ANSWER`; 0 is right, and 1 and 2 are wrong.
    Testlib,
    /// `INPUT ANSWER FEEDBACK_DIR/ FLAGS < OUTPUT`; 42 is right, and 43 is wrong.
    Kattis { flags: Vec<String> },
}

impl CustomChecker for ProgramChecker {
    fn title(&self) -> &str {
        &self.helper.title
    }

    fn check(&self, case: &Case, answer: &str, output: &str) -> Result<Assessment, Stop> {
        let helper = &self.helper;
        let trouble =
            |error| Stop::Broken(format!("cannot write the files for {}: {error}", helper.title));
        let folder = tempfile::tempdir().map_err(trouble)?;
        let root = crate::program::absolute(folder.path());
        let file = |name: &str, bytes: &[u8]| {
            fs::write(root.join(name), bytes)
                .map(|()| OsString::from(root.join(name)))
                .map_err(trouble)
        };
        let (input, answer) = (file("input", case.bytes())?, file("answer", answer.as_bytes())?);
        let (arguments, stdin, right, wrong) = match &self.convention {
            Convention::Kattis { flags } => {
                let arguments = [input, answer, root.join("").into()]
                    .into_iter()
                    .chain(flags.iter().map(OsString::from));
                (arguments.collect(), output, 42, 43..=43)
            }
            Convention::Testlib => {
                (vec![input, file("output", output.as_bytes())?, answer], "", 0, 1..=2)
            }
        };
        let run = helper.run(helper.program.limits.time, &arguments, stdin.as_bytes(), |run| {
            run.code() == Some(right)
        })?;
        match run.code() {
            Some(code) if code == right => Ok(Assessment::Accepted),
            Some(code) if wrong.contains(&code) => {
                let message = fs::read_to_string(root.join("judgemessage.txt")).unwrap_or_default();
                let message =
                    message.lines().next().map(|line| cut(line, 200)).or_else(|| last_words(&run));
                Ok(Assessment::Rejected(
                    message.map_or("the checker rejects the output".to_owned(), |it| {
                        format!("the checker says: {it}")
                    }),
                ))
            }
            _ => Err(helper.failure(run, case.bytes())),
        }
    }
}
