//! Whether an answer is right: token by token, or as a user's checker says.

use std::ffi::OsString;
use std::fs;

use super::helper::{Helper, last_words};
use crate::input::cut;
use crate::problem::compare::Comparison;
use crate::problem::{Checker, Stop, Task};
use crate::program::Run;

pub(crate) enum Judge {
    Tokens(Comparison),
    /// `INPUT OUTPUT ANSWER`; 0 is right, and 1 and 2 are wrong.
    Testlib(Helper),
    /// `INPUT ANSWER FEEDBACK_DIR/ FLAGS < OUTPUT`; 42 is right, and 43 is wrong.
    Kattis(Helper, Vec<String>),
}

impl Judge {
    pub(crate) fn helper(&self) -> Option<&Helper> {
        match self {
            Self::Tokens(_) => None,
            Self::Testlib(helper) | Self::Kattis(helper, _) => Some(helper),
        }
    }
}

impl Checker for Judge {
    fn name(&self) -> &str {
        self.helper().map_or("the comparison of answers", |helper| &helper.title)
    }

    fn comparison(&self) -> Option<Comparison> {
        if let Self::Tokens(comparison) = self { Some(*comparison) } else { None }
    }

    fn objection(
        &self,
        task: Task<'_>,
        expected: &str,
        actual: &str,
    ) -> Result<Option<String>, Stop> {
        let helper = match self {
            Self::Tokens(comparison) => return Ok(comparison.objection(expected, actual)),
            Self::Testlib(helper) | Self::Kattis(helper, _) => helper,
        };
        let trouble =
            |error| Stop::Broken(format!("cannot write the files for {}: {error}", helper.title));
        let folder = tempfile::tempdir().map_err(trouble)?;
        let root = crate::program::absolute(folder.path());
        let file = |name: &str, bytes: &[u8]| {
            fs::write(root.join(name), bytes)
                .map(|()| OsString::from(root.join(name)))
                .map_err(trouble)
        };
        let (input, answer) = (file("input", task.input)?, file("answer", expected.as_bytes())?);
        let (arguments, stdin, right, wrong) = match self {
            Self::Kattis(_, flags) => {
                let arguments = [input, answer, root.join("").into()]
                    .into_iter()
                    .chain(flags.iter().map(OsString::from));
                (arguments.collect(), actual, 42, 43..=43)
            }
            _ => (vec![input, file("output", actual.as_bytes())?, answer], "", 0, 1..=2),
        };
        let run =
            helper.run(&arguments, stdin.as_bytes(), |run: &Run| run.code() == Some(right))?;
        match run.code() {
            Some(code) if code == right => Ok(None),
            Some(code) if wrong.contains(&code) => {
                let message = fs::read_to_string(root.join("judgemessage.txt")).unwrap_or_default();
                let message =
                    message.lines().next().map(|line| cut(line, 200)).or_else(|| last_words(&run));
                Ok(Some(message.map_or("the checker rejects the output".to_owned(), |it| {
                    format!("the checker says: {it}")
                })))
            }
            _ => Err(helper.broke(run, "", task.input)),
        }
    }
}
