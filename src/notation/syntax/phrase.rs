//! A statement's own phrases, which the notation refuses, and what to write in their place.

use crate::notation::Fault;

const SPELLINGS: [(&[&str], &str); 13] = [
    (
        &[" (n-", " (n -", " (n+", " (n +"],
        "a product has no space before its parenthesis: `n(n-1)`",
    ),
    (
        &[" for all ", " for each ", " for every "],
        "a rule holds for every element, so leave that part out",
    ),
    (&[" and "], "`,` or `;` stands between two rules"),
    (
        &[" mod ", "%", "bmod", " is even", " is odd"],
        "remainders are written `even n`, or `k divides n - 1`",
    ),
    (&["`["], "an array holds plain values; for a line of such fields, use a `transform`"),
    (
        &["until eof", "end of file", "end of input"],
        "lines to the end of the file are written `lines until EOF: a b`",
    ),
    (&["counter-clockwise", "counterclockwise"], "`convex (x, y)` alone is counter-clockwise"),
    (&["prime"], "each prime has its own rule, `prime p`, with no `or`"),
    (&["reachable"], "write `reachable from 1` for every vertex, or `path from 1 to n` for one"),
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
