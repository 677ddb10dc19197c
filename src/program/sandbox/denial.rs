//! What the sandbox most likely denied a program. The kernel tells only the program, so this is
//! read from its standard error, or else from its source.

use crate::input::cut;

/// How every sentence on a denial starts.
pub(crate) const MOST_LIKELY_DENIED: &str = "the sandbox most likely denied";

/// How runtimes word the errors that a denial gives, in lower case.
const FILE_ERRORS: [&str; 4] =
    ["permission denied", "accessdenied", "eacces", "read-only file system"];
const CALL_ERRORS: [&str; 5] =
    ["not implemented", "not permitted", "enosys", "eperm", "name resolution"];
/// A folder that may not be listed looks empty.
const MODULE_ERRORS: [&str; 2] = ["no module named", "cannot find module"];

const NETWORK_WORDS: [&str; 5] = ["socket", "urlopen", "connect ", "dial ", "getaddrinfo"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::program) enum Denial {
    File(String),
    Module,
    SharedMemory,
    Network,
    Signal,
    OtherCall,
}

impl Denial {
    pub(in crate::program) fn in_stderr(stderr: &str, limits_reading: bool) -> Option<Self> {
        let has = |text: &str, words: &[&str]| words.iter().any(|word| text.contains(word));
        let lower = stderr.to_ascii_lowercase();
        if lower.contains("semlock") {
            return Some(Self::SharedMemory);
        }
        if let Some((line, _)) =
            stderr.lines().zip(lower.lines()).find(|it| has(it.1, &FILE_ERRORS))
        {
            let words = line
                .split([' ', '\'', '"', '`', '(', ')'])
                .map(|it| it.trim_end_matches([':', ',']));
            let mut paths =
                words.filter(|it| it.contains(['/', '.']) && !it.ends_with("Exception"));
            return Some(Self::File(paths.next_back().unwrap_or_default().to_owned()));
        }
        if !has(&lower, &CALL_ERRORS) {
            return (limits_reading && has(&lower, &MODULE_ERRORS)).then_some(Self::Module);
        }
        Some(match (has(&lower, &NETWORK_WORDS), lower.contains("kill")) {
            (true, _) => Self::Network,
            (false, true) => Self::Signal,
            (false, false) => Self::OtherCall,
        })
    }

    /// A C program that is denied a file most often crashes, or goes on, without a word.
    pub(in crate::program) fn in_source(text: &str) -> Option<Self> {
        let is_outside = |literal: &&str| {
            let from_root =
                literal.strip_prefix('/').is_some_and(|it| it.starts_with(char::is_alphabetic));
            (from_root && !literal.starts_with("/dev/")) || literal.starts_with("../")
        };
        let code = text.lines().filter(|line| !line.trim_start().starts_with(['#', '/']));
        let mut literals = code.flat_map(|line| line.split(['"', '\'']).skip(1).step_by(2));
        let calls = [("socket(", Self::Network), ("kill(", Self::Signal)];
        let is_called = |name| {
            text.match_indices(name)
                .any(|(at, _)| !text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_'))
        };
        let call = calls.into_iter().find(|(name, _)| is_called(*name)).map(|it| it.1);
        call.or_else(|| Some(Self::File(literals.find(is_outside)?.to_owned())))
    }

    /// A sentence for a report.
    pub(in crate::program) fn explain(&self, limits_reading: bool) -> String {
        let rule = match limits_reading {
            true => {
                "other people's programs read only their own files, and write only where they run"
            }
            false => "a program writes only in the folder that it runs in",
        };
        let what = match self {
            Self::File(path) if path.is_empty() => format!("a file, since {rule}"),
            Self::File(path) => format!("`{}`, since {rule}", cut(path, 120)),
            Self::Module => format!("a module, since {rule}"),
            Self::SharedMemory => "shared memory, which `multiprocessing` needs".to_owned(),
            Self::Network => "the network".to_owned(),
            Self::Signal => "a signal to another process".to_owned(),
            Self::OtherCall => "a system call that reaches outside the program".to_owned(),
        };
        format!("{MOST_LIKELY_DENIED} it {what} (--no-sandbox turns that off)")
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::Denial::{self, *};

    #[test]
    fn each_runtimes_error_names_what_was_denied() {
        let file = |path: &str| Some(File(path.to_owned()));
        for (stderr, denial) in [
            ("PermissionError: [Errno 13] Permission denied: '/a/b'", file("/a/b")),
            ("a.c:1:10: fatal error: ../model.c: Permission denied", file("../model.c")),
            ("java.io.FileNotFoundException: /a/b (Permission denied)", file("/a/b")),
            ("Error: EACCES: permission denied, open '/a/b'", file("/a/b")),
            ("  socket.socket()\nOSError: [Errno 38] Function not implemented", Some(Network)),
            ("  os.kill(1, 9)\nPermissionError: [Errno 1] Operation not permitted", Some(Signal)),
            ("ModuleNotFoundError: No module named 'lib'", Some(Module)),
            ("IndexError: list index out of range", None),
        ] {
            assert_eq!(Denial::in_stderr(stderr, true), denial);
        }
    }

    #[test]
    fn a_source_is_suspected_only_for_a_path_outside_or_a_call() {
        assert_eq!(
            Denial::in_source(r#"fopen("/home/a", "r");"#),
            Some(File("/home/a".to_owned()))
        );
        assert_eq!(
            Denial::in_source("#include \"../lib.h\"\nopen('/dev/stdin'); c == '/'; skill(1);"),
            None
        );
    }
}
