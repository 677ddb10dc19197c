//! What a program's standard error says went wrong: a sanitizer's report, an assertion, an exception.

use super::Language;

use std::collections::BTreeSet;

/// Each stands on the line that starts a report.
pub(super) const MARKERS: [&str; 9] = [
    ": runtime error: ",
    "Assertion ",
    "ERROR: AddressSanitizer: ",
    "terminate called ",
    "Traceback (most recent call last)",
    "Exception in thread ",
    " panicked at ",
    "panic: ",
    "fatal error: ",
];

/// Parts of the paths of runtimes and standard libraries, which are never where the bug is.
const FOREIGN: [&str; 13] = [
    "/include/",
    "libsanitizer",
    "compiler-rt",
    "sysdeps/",
    "/csu/",
    "nptl/",
    "stdlib/",
    "/lib/python",
    "java.base/",
    "/rustc/",
    "/src/runtime/",
    "node:",
    "assert/assert.c",
];

/// The most lines of standard error that a report shows.
const SHOWN_LINES: usize = 7;
/// So many lines before an error are shown too, since they are most often the program's own notes.
const LINES_BEFORE: usize = 5;

const TRAP: &str = "a failed check of the standard library, or another trap";

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Diagnosis {
    /// "signed integer overflow", "IndexError".
    pub(crate) what: String,
    /// "sol.cpp:12".
    pub(crate) place: Option<String>,
    /// A sanitizer or the standard library's own assertion found it.
    pub(crate) is_undefined: bool,
    /// The line where the report starts.
    start: usize,
    /// The error's own line, and the one that has its place.
    lines: [usize; 2],
}

impl Diagnosis {
    pub(crate) fn of(stderr: &str) -> Option<Self> {
        let lines: Vec<&str> = stderr.lines().collect();
        let marked = |at: usize| {
            let line = lines[at];
            let is_on = |marker: &&&str| match **marker {
                "panic: " | "fatal error: " => line.starts_with(**marker),
                // Python's line names only the thread, and a traceback follows.
                "Exception in thread " => line.contains("Exception in thread \""),
                "Assertion " => line.contains(**marker) && line.contains("failed"),
                _ => line.contains(**marker),
            };
            let marker = MARKERS.iter().filter(is_on).min_by_key(|marker| line.find(**marker))?;
            Some((at, *marker, line.split_once(marker)?.1))
        };
        let Some((start, marker, rest)) = (0..lines.len()).find_map(marked) else {
            return Self::of_node(&lines);
        };
        let until = |text: &str, ends: &[&str]| {
            let end = ends.iter().filter_map(|end| text.find(end)).min().unwrap_or(text.len());
            text[..end].trim().to_owned()
        };
        let mut places = (start..lines.len()).filter_map(|at| Some((at, place(lines[at])?)));
        let (own, what, place) = match marker {
            "Traceback (most recent call last)" => {
                let is_exception =
                    |&at: &usize| !lines[at].starts_with(' ') && lines[at - 1].starts_with(' ');
                let own = (start + 1..lines.len()).rfind(is_exception)?;
                (own, until(lines[own], &[":"]), places.rfind(|&(at, _)| at < own))
            }
            "Assertion " => (
                start,
                format!("failed assertion {}", until(rest, &[" failed"]).replace('`', "'")),
                places.next(),
            ),
            "terminate called " => {
                (start, rest.split('\'').nth(1).unwrap_or("terminate").to_owned(), None)
            }
            "Exception in thread " => {
                let name = until(rest.rsplit_once("\" ").map_or(rest, |(_, after)| after), &[":"]);
                (start, name.rsplit('.').next().unwrap_or_default().to_owned(), places.next())
            }
            " panicked at "
                if lines.get(start + 1).is_some_and(|it| it.starts_with("assertion")) =>
            {
                (start, "failed assertion".to_owned(), places.next())
            }
            " panicked at " => (start, "a panic".to_owned(), places.next()),
            "panic: " => (start, until(rest, &[" ["]), places.next()),
            _ => (start, until(rest, &[":", " on ", " for type", " (", " 0x"]), places.next()),
        };
        let is_trap =
            marker == "ERROR: AddressSanitizer: " && ["ILL", "TRAP"].contains(&what.as_str());
        let is_library_assertion = marker == "Assertion " && lines[start].contains("/c++/");
        Some(Self {
            what: if is_trap { TRAP.to_owned() } else { crate::input::cut(&what, 60) },
            start,
            is_undefined: is_library_assertion
                || matches!(marker, ": runtime error: " | "ERROR: AddressSanitizer: "),
            lines: [own, place.as_ref().map_or(own, |&(at, _)| at)],
            place: place.map(|(_, place)| place),
        })
    }

    /// Node has no marker: an error's name, and then its frames.
    fn of_node(lines: &[&str]) -> Option<Self> {
        let own = lines
            .windows(2)
            .position(|two| two[0].contains("Error") && two[1].starts_with("    at "))?;
        let place = (own..lines.len()).find_map(|at| place(lines[at]));
        let what = crate::input::cut(lines[own].split(':').next().unwrap_or_default(), 60);
        Some(Self { what, place, is_undefined: false, start: own, lines: [own; 2] })
    }

    /// "signed integer overflow at sol.cpp:12".
    pub(crate) fn summary(&self) -> String {
        format!(
            "{}{}",
            self.what,
            self.place.as_ref().map_or(String::new(), |place| format!(" at {place}"))
        )
    }

    /// What the same bug gives on another input: no values, and no place where a stack ran out.
    pub(crate) fn signature(&self) -> String {
        let what: String = self.what.chars().filter(|c| !c.is_ascii_digit() && *c != '-').collect();
        let place = self.place.as_deref().filter(|_| !self.is_out_of_stack());
        format!("{what} {}", place.unwrap_or_default())
    }

    pub(crate) fn is_assertion(&self) -> bool {
        self.what.starts_with("failed assertion") || self.what.starts_with("AssertionError")
    }

    pub(crate) fn is_out_of_stack(&self) -> bool {
        ["RecursionError", "StackOverflowError", "stack-overflow", "RangeError"]
            .contains(&self.what.as_str())
    }

    pub(crate) fn is_out_of_memory(&self) -> bool {
        let signs = ["MemoryError", "out of memory", "out-of-memory", "alloc"];
        signs.iter().any(|sign| self.what.contains(sign)) && !self.what.contains("mismatch")
    }

    /// The error's own line.
    pub(crate) fn line<'a>(&self, stderr: &'a str) -> &'a str {
        stderr.lines().nth(self.lines[0]).unwrap_or_default()
    }
}

/// The file name and line number that a line of a report gives, if they are the program's own.
fn place(line: &str) -> Option<String> {
    if FOREIGN.iter().any(|part| line.contains(part)) {
        return None;
    }
    // Python quotes a path, so that one may have spaces.
    let is_quoted = line.contains("\", line ");
    let line = line.replace("\", line ", ":");
    line.split(|c| c == '"' || (!is_quoted && " ()\t".contains(c))).find_map(|word| {
        let (file, rest) = word.rsplit(['/', '\\']).next()?.split_once(':')?;
        let number =
            rest.split(|c: char| !c.is_ascii_digit()).next().filter(|it| !it.is_empty())?;
        // Kotlin is compiled under a name that its author would not know.
        let is_source = Language::of(file.as_ref()).is_some_and(|it| it != Language::Kotlin)
            || [".h", ".hpp"].iter().any(|it| file.ends_with(it));
        is_source.then(|| format!("{file}:{number}"))
    })
}

/// The lines that matter: the start, the end and the error's own. `…` stands for the others.
pub(crate) fn telling_lines(stderr: &str, diagnosis: Option<&Diagnosis>) -> String {
    // A sanitizer's map of memory, and its legend, end every report alike.
    let lines: Vec<&str> =
        stderr.lines().take_while(|line| !line.starts_with("Shadow bytes around")).collect();
    let filled: Vec<usize> = (0..lines.len())
        .filter(|&at| !lines[at].trim_matches([' ', '=', '\r']).is_empty())
        .collect();
    let own = diagnosis.map_or(&[][..], |it| &it.lines);
    let each_end = if filled.len() <= SHOWN_LINES {
        SHOWN_LINES
    } else if own.is_empty() {
        3
    } else {
        1
    };
    let ends = filled.iter().take(each_end).chain(filled.iter().rev().take(each_end));
    let before = filled.iter().rev().filter(|&&at| diagnosis.is_some_and(|it| at < it.start));
    let shown: BTreeSet<usize> =
        ends.chain(own).chain(before.take(LINES_BEFORE)).copied().collect();
    let mut text = String::new();
    for (position, at) in filled.iter().enumerate() {
        if shown.contains(at) {
            text += &format!("{}\n", lines[*at]);
        } else if shown.contains(&filled[position - 1]) {
            text += "…\n";
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    #[test]
    fn each_languages_error_is_named_with_its_place_in_the_program() {
        for (stderr, summary) in [
            (
                "sol.cpp:12:7: runtime error: signed integer overflow: 1 + 2 cannot",
                "signed integer overflow at sol.cpp:12",
            ),
            (
                "==1==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x6\n #0 0x5 in f /usr/include/c++/12/v.h:9\n #1 0x5 in main /a/b.cpp:4",
                "heap-buffer-overflow at b.cpp:4",
            ),
            ("a: a.c:5: main: Assertion `n > 1' failed.", "failed assertion 'n > 1' at a.c:5"),
            (
                "terminate called after throwing an instance of 'std::out_of_range'",
                "std::out_of_range",
            ),
            (
                "Traceback (most recent call last):\n  File \"/a/s.py\", line 9, in <module>\n  File \"/a/s.py\", line 3, in f\n    a[5]\nIndexError: list index",
                "IndexError at s.py:3",
            ),
            (
                "Exception in thread \"main\" java.lang.NumberFormatException: x\n\tat java.base/java.lang.Integer.parseInt(Integer.java:6)\n\tat Main.main(Main.java:8)",
                "NumberFormatException at Main.java:8",
            ),
            (
                "Traceback (most recent call last):\n  File \"/a b/Task 3 (1).py\", line 7, in f\nValueError",
                "ValueError at Task 3 (1).py:7",
            ),
            ("thread 'main' panicked at a.rs:2:5:\nindex out of bounds", "a panic at a.rs:2"),
            (
                "panic: runtime error: index out of range [5] with length 1\n\t/a/main.go:7 +0x1d",
                "runtime error: index out of range at main.go:7",
            ),
            (
                "/a/s.js:1\nTypeError: x is not a function\n    at f (/a/s.js:4:1)",
                "TypeError at s.js:4",
            ),
        ] {
            assert_eq!(Diagnosis::of(&format!("debug\n{stderr}\n")).unwrap().summary(), summary);
        }
        assert_eq!(Diagnosis::of("i = 5\n"), None);
    }

    #[test]
    fn the_errors_own_line_is_kept_however_much_surrounds_it() {
        let mut kept = crate::program::stderr::Stderr::default();
        let noise = "noise\n".repeat(30_000);
        let whole = format!("first\n{noise}a.c:1:1: runtime error: shift\n{noise}last\n");
        whole.as_bytes().chunks(1000).for_each(|chunk| kept.push(chunk));
        let text = kept.into_text();
        assert!(text.len() < 70_000);
        assert_eq!(
            telling_lines(&text, Diagnosis::of(&text).as_ref()),
            "first\n…\nnoise\nnoise\nnoise\nnoise\nnoise\na.c:1:1: runtime error: shift\n…\nlast\n"
        );
    }
}
