//! The two files of a problem whose solutions do not use the standard streams.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};

/// Two different names with no folder, so both stay in the one that a program runs in.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct NamedFiles {
    input: String,
    output: String,
}

fn is_plain_name(name: &str) -> bool {
    name.len() <= 200
        && !name.starts_with('.')
        && name.chars().all(|c| c.is_alphanumeric() || "._-".contains(c))
}

impl NamedFiles {
    /// From `haybales`, or from `input.txt output.txt`.
    pub(crate) fn parse(value: &str) -> Result<Self, &'static str> {
        let (input, output) = match value.split_whitespace().collect::<Vec<_>>()[..] {
            [stem] if !stem.contains('.') => (format!("{stem}.in"), format!("{stem}.out")),
            [input, output] => (input.to_owned(), output.to_owned()),
            _ => {
                return Err(
                    "expected NAME, for NAME.in and NAME.out; or both names, as in `input.txt output.txt`",
                );
            }
        };
        if !is_plain_name(&input) || !is_plain_name(&output) {
            return Err(
                "expected names of letters, digits, `.`, `_` and `-`, with no folder or comma",
            );
        }
        // Some systems ignore letter case.
        if input.to_lowercase() == output.to_lowercase() {
            return Err("the input and the output need different names");
        }
        Ok(Self { input, output })
    }

    pub(super) fn has(&self, path: &Path) -> bool {
        let name = path.strip_prefix(".").unwrap_or(path);
        name == Path::new(&self.input) || name == Path::new(&self.output)
    }

    /// Puts the input into an empty folder, and gives its size.
    pub(super) fn write_input(&self, folder: &Path, mut input: impl Read) -> io::Result<u64> {
        io::copy(&mut input, &mut File::create_new(folder.join(&self.input))?)
    }

    /// The output, if a program that has ended wrote it. A link could lead to what it may not read.
    pub(super) fn output(&self, folder: &Path) -> Option<File> {
        let path = folder.join(&self.output);
        path.symlink_metadata().is_ok_and(|it| it.is_file()).then(|| File::open(path).ok())?
    }
}
