//! Each kind of bad description, with the place and the words of its error.

use super::try_load;

#[track_caller]
pub(super) fn assert_refused(rows: &[(&str, &str, &str)]) {
    let wrong = |&(text, place, words): &(&str, &str, &str)| {
        let found = try_load(text).map_or_else(
            |it| format!("{}:{} {}", it.line(), it.column(), it.message()),
            |_| "accepted".to_owned(),
        );
        (!found.starts_with(&format!("{place} ")) || !found.contains(words))
            .then(|| format!("{text:.200?}: {found}"))
    };
    let wrong: Vec<String> = rows.iter().filter_map(wrong).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_statements_phrase_is_shown_its_spelling() {
    assert_refused(&[
        ("t (1 ≤ t ≤ 9)\nt test cases:", "2:3", "`t tests (1 ≤ t ≤ 100)`"),
        ("s (binary string of length n)", "1:11", "`s (s in [a-z], |s| = n)`"),
        ("a b (1 ≤ a ≤ 10^8 and 1 ≤ b)", "1:19", "between two rules"),
        ("n (n % 2 = 0)", "1:6", "`even n`"),
        ("n\nsum of n does not exceed 9", "2:1", "`sum(n) ≤ 2·10^5`"),
    ]);
}

#[test]
fn what_could_be_one_rule_or_two_is_refused() {
    assert_refused(&[
        ("k n m\nk ≤ n, m ≤ 100", "2:6", "one rule or two"),
        ("n a b\n1 ≤ n, a ≠ b", "2:6", "one rule or two"),
        ("a[3] b[3]\ndistinct a, b", "2:11", "all distinct a b"),
        ("a[3] b[3]\nall distinct a, b", "2:15", "no commas"),
        ("k n m\n1 ≤ k ≤ n, m", "2:10", "a list stands first"),
        ("a b c\na ≠ b ≠ c", "2:9", "outer two"),
    ]);
}

#[test]
fn rules_on_pairs_or_stretches_of_elements_are_refused() {
    assert_refused(&[
        ("n\nn lines: x[i]", "2:10", "single field or a triangle"),
        ("n\na[n] (a[i] ≠ a[j])", "2:14", "certain elements"),
        ("n\nn lines: a[n] (a_{i,j} = a_{j,i})", "2:26", "certain elements"),
        ("n\na[n] (a_2 < … < a_n)", "2:7", "certain elements"),
        ("n k\na[n] (a_1 < … < a_k)", "2:7", "certain elements"),
        ("n\na[n] (9 ≥ a_1 < … < a_n)", "2:11", "certain elements"),
        ("n\nn lines: a[n] (a ≤ i)", "2:20", "row or the column"),
        ("n (1 ≤ i ≤ n)", "1:8", "nothing here repeats"),
    ]);
}

#[test]
fn bars_and_alphabets_that_could_mean_something_else_are_refused() {
    assert_refused(&[
        ("s (1 ≤ |s| ≤ 5)", "1:8", "length or an absolute value"),
        ("n s (|s| = n)", "1:6", "length or an absolute value"),
        ("s (s in {'L', 'R'}; |s| ≤ 5)", "1:22", "length or an absolute value"),
        ("a[3] (|a| ≤ 5)", "1:8", "|a_i|"),
        ("s (s in [L, R])", "1:9", "is this an alphabet"),
        ("s (s in [1,100])", "1:9", "is this an alphabet"),
        ("s (s in [0..9])", "1:9", "is this an alphabet"),
        ("s (s in [^a])", "1:9", "what is allowed"),
        ("s (s in [A-z])", "1:9", "one kind of character"),
        ("s (s in [\\d])", "1:9", "0-9"),
        ("s t (s, t in [a-z ]; |s|, |t| ≤ 5)", "1:1", "ends its line"),
    ]);
}

#[test]
fn numbers_and_operators_that_could_mean_something_else_are_refused() {
    assert_refused(&[
        ("k n\nk ≤ n // 2", "2:7", "comment or a division"),
        ("k n (k ≤ n // 2)", "1:12", "comment or a division"),
        ("n\nn//2 lines: x", "2:2", "comment or a division"),
        ("k n m (k ≤ n/2m)", "1:15", "grouped in two ways"),
        ("k n (k ≤ 2^2n)", "1:13", "grouped in two ways"),
        ("n m (1≤n≤10,100≤m≤200)", "1:12", "one number or two"),
        ("n (1≤n≤2⋅105)", "1:10", "`10^5`, or `100+5`"),
        ("n (1≤n≤1018)", "1:8", "`10^18`"),
        ("n (0≤n<231)", "1:8", "`2^31`"),
        ("n (n in {1,000})", "1:12", "leading zeros"),
        ("v e (v ≤ 2e-1)", "1:10", "exponent or the field"),
        ("n m (1 ≤ n ≤ m·10^40)", "1:16", "overflows"),
        ("n m (-1 ≤ n ≤ 5, 0 ≤ m ≤ 9/n)", "1:28", "divisor"),
        ("t tests\nn m (sum(n) ≤ m)", "2:15", "per test"),
    ]);
}

#[test]
fn unknown_repeated_late_and_unbounded_names_are_refused() {
    assert_refused(&[
        ("n (1 ≤ N ≤ 5)", "1:8", "the layout has `n`"),
        ("n (1 ≤ n ≤ m)", "1:12", "unknown name `m`"),
        ("n\nm n", "2:3", "declared twice"),
        ("n\nn is a square", "2:1", "this is no rule"),
        ("n n", "1:3", "declared twice"),
        ("a[n]\nn", "1:3", "comes later"),
        ("a[n] n", "1:3", "comes later"),
        ("k[3]\na[k]", "2:3", "no single value"),
        ("n (1 ≤ n)", "1:1", "no upper bound"),
        ("n (n ≤ 9)\na[n] (0 ≤ a_i ≤ 1)", "1:1", "no lower bound"),
        ("n x (1 ≤ n ≤ 9)", "1:3", "no bounds"),
        ("s (s in [a-z])", "1:1", "no longest length"),
        ("n count", "1:3", "reserved word"),
        ("n m\na[n]\nb[m] (a_i ≤ b_i)", "3:7", "same count"),
        ("1 a or 2 b (a ≤ b)", "1:13", "no kind of line"),
        ("1 a or b", "1:8", "literal of its own"),
    ]);
}

#[test]
fn a_layout_that_is_unclear_is_refused() {
    assert_refused(&[
        ("", "1:1", "no line describes"),
        ("n—(", "1:2", "a count is followed"),
        ("n, m", "1:2", "not commas"),
        ("n\na … z", "2:3", "a[n]"),
        ("n\nn lines:\n  x", "2:9", "times:"),
        ("n\nn lines: x\n  y", "3:3", "which block"),
        ("n\nn times:\nx", "2:1", "indented"),
        ("n\nn times:\n    x\n  y", "4:3", "which block"),
        ("t tests\n  n\nm", "3:1", "indent it alike"),
        ("n\nu v (tree on n)", "2:6", "its edges"),
        ("t tests\nn (distinct n)", "2:13", "a test has one"),
        ("n (count(kind = 1) = 1)", "1:10", "a line with `or`"),
    ]);
}

#[test]
fn rules_that_no_input_meets_are_named() {
    assert_refused(&[
        ("n (5 ≤ n ≤ 3)", "1:4", "`n ≤ 3`"),
        ("a b (0 ≤ a, b ≤ 10^9; a < b; b < a)", "1:30", "`b < a`"),
        ("a[5] (1 ≤ a_i ≤ 4, distinct a)", "1:29", "`distinct a_i`"),
        ("n (2 ≤ n ≤ 2, odd n)", "1:19", "`odd n`"),
        ("n (2 ≤ n ≤ 9)\nn lines: u v (tree on n)", "2:15", "tree on 1..n"),
        ("s (s in [ab], |s| ≤ 2, count(s = 'a') = 3)", "1:24", "count(s = 'a')"),
        ("a b (2 ≤ a, b ≤ 99; a·b = 97)", "1:21", "`a·b = 97`"),
        ("a[10^9] (0 ≤ a_i ≤ 1)", "1:1", "128 MiB"),
    ]);
}

#[test]
fn a_description_past_a_limit_is_refused_at_once() {
    let blocks: String = (0..40).map(|depth| format!("{}2 times:\n", " ".repeat(depth))).collect();
    assert_refused(&[
        (&"\n".repeat(65 << 10), "1:1", "64 KiB"),
        (&format!("n (n ≤ {}", "(".repeat(99)), "1:39", "deeper than 32"),
        (&format!("n (n ≤ {}1)", "-".repeat(9999)), "1:41", "deeper than 32"),
        (&blocks, "34:34", "deeper than 32"),
    ]);
}
