//! A statement's own phrases, which the notation refuses, and what to write in their place.

use crate::notation::Fault;

const SPELLINGS: [(&[&str], &str); 5] = [
    (
        &["until eof", "end of file", "end of input"],
        "lines to the end of the file are written `lines until EOF: a b`",
    ),
    (&["sum of"], "a total is written `sum(n) ≤ 2·10^5`"),
    (
        &["test cases", "testcases", "cases:"],
        "for t and then t tests, write one line `t tests (1 ≤ t ≤ 100)`",
    ),
    (&["string", "letters", "of length"], "a string is written `s (s in [a-z], |s| = n)`"),
    (
        &["integers", "numbers", "array of"],
        "n numbers on a line are written `a[n] (1 ≤ a_i ≤ 10^9)`",
    ),
];

/// A line's fault, with the notation's spelling if the line has such a phrase.
pub(super) fn with_spelling(fault: Fault, line: &str) -> Fault {
    let code = line.split("//").next().unwrap_or_default().to_lowercase();
    match SPELLINGS.iter().find(|(phrases, _)| phrases.iter().any(|it| code.contains(it))) {
        Some((_, spelling)) => Fault { message: format!("{}; {spelling}", fault.message), ..fault },
        None => fault,
    }
}
