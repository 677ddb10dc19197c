//! Layouts with no written count, and fields of several parts. These pin the stored format.

use pretty_assertions::assert_eq;

use super::load;
use super::meaning::{assert_means, reading};
use super::refusals::assert_refused;
use crate::input::Mode;
use crate::notation::Strategy;
use crate::problem::{Gen, Size};

#[test]
fn records_run_to_the_end_of_the_file_or_to_a_closing_line() {
    assert_means(
        "k lines until EOF: a b (k ≤ 2, 0 ≤ a, b ≤ 9)",
        &["1 2/", "0 0/3 4/"],
        &[
            ("", "k to be at least 1"),
            ("1 2/1 2/1 2/", "at most 2"),
            ("1 2/3/", "record 2: expected b"),
        ],
    );
    assert_means(
        "k lines until '0 0': a b (0 ≤ k ≤ 2, 0 ≤ a, b ≤ 9)\nk lines: c (0 ≤ c ≤ k)",
        &["0 0/", "0 1/0 0/1/"],
        &[("1 2/", "closing line `0 0`"), ("0 1/0 0/2/", "c ≤ k"), ("0  0/", "found more")],
    );
    assert_means(
        "tests until '0'\nn (1 ≤ n ≤ 3, sum(n) ≤ 3)\ntimes until 'END':\n  x (0 ≤ x ≤ n)\n  y (0 ≤ y ≤ 1)",
        &["1/0/0/END/2/2/1/0/0/END/0/"],
        &[("1/0/0/END/0/0/", "1 more line"), ("2/0/0/END/2/0/0/END/0/", "sum(n)")],
    );
}

#[test]
fn a_count_that_nothing_bounds_reads_any_number_and_draws_a_thousand() {
    let format = load("lines until EOF: a (0 ≤ a ≤ 9)");
    assert!(format.read("1\n".repeat(5000).as_bytes(), Mode::Exact).is_ok());
    let max = |text| load(text).draw(Strategy::Uniform, &mut Gen::new(Size::Max, 1, &[])).input;
    assert_eq!(max("lines until EOF: a (0 ≤ a ≤ 9)").lines().count(), 1000);
    // A right solution is not written for a thousand tests at the limits.
    assert_eq!(max("tests until EOF\nn (1 ≤ n ≤ 10^5)\na[n] (0 ≤ a_i ≤ 9)").lines().count(), 2);
}

#[test]
fn an_open_array_takes_the_fields_that_the_others_leave() {
    assert_means(
        "a[] (len(a) ≤ 3, 1 ≤ a_i ≤ len(a))\nb[len(a)] (0 ≤ b_i ≤ a_i)\nx c[] 0 (0 ≤ len(c) ≤ 2, 1 ≤ x, c_i ≤ 9)",
        &["1/0/5 0/", "2 1/2 0/5 1 2 0/"],
        &[
            ("1 1 1 1/", "len(a) to be at most 3"),
            ("/", "at least 1"),
            ("2/0/5 0/", "a_i ≤ len(a)"),
        ],
    );
}

#[test]
fn a_field_may_be_made_of_text_and_names() {
    let clock = "`{h}:{m}` (digits(h) = 2, digits(m) = 2, h < 24, m < 60)";
    assert_means(
        clock,
        &["00:00/", "23:59/"],
        &[
            ("9:05/", "as `09`"),
            ("24:00/", "to 23"),
            ("12-30/", "1:3 expected `{h}:{m}`"),
            ("12:300/", "1:6"),
        ],
    );
    let format = load(clock);
    assert_eq!(format.write(&format.read(b" 9:05 ", Mode::Ordinary).unwrap()), "09:05\n");
    assert_means(
        "`{c}{r}-{k}` `({x},{s})` (c in [a-h], |c| = 1, 1 ≤ r ≤ 12, k in {'K', 'KQ'}, |x| ≤ 1.5, decimals(x) ≤ 1, s in {-1, 'no'})",
        &["a12-KQ (-1.5,no)/", "h1-K (0,-1)/"],
        &[("a-K (0,no)/", "1:2"), ("a1-K (0,no/", "`({x},{s})`")],
    );
}

#[test]
fn an_array_may_be_listed_as_a_statement_does() {
    let rules = "\n1 ≤ n ≤ 9, 0 ≤ a_i ≤ 9";
    for (listed, array) in [
        ("a_1 a_2 … a_n", "a[n]"),
        (r"$a_0, a_1, \ldots, a_{n-1}$", "a[n]"),
        ("a1, a2, ..., an", "a[n]"),
        ("a[1] … a[2n]", "a[2n]"),
        ("a_2 … a_n", "a[n-1]"),
        ("n lines: 7 a_{i,0} … a_{i,n} 8", "n lines: 7 a[n+1] 8"),
    ] {
        assert_eq!(reading(format!("n\n{listed}{rules}")), reading(format!("n\n{array}{rules}")));
    }
}

#[test]
fn a_layout_that_could_be_read_in_two_ways_is_refused() {
    assert_refused(&[
        ("lines until EOF: a\nb", "1:1", "nothing follows"),
        ("t tests\nlines until EOF: a", "2:1", "in no block or test"),
        ("lines until 0: a", "1:13", "in quotes"),
        ("n\nn lines until EOF: a", "2:1", "declared twice"),
        ("k lines until EOF: a[k]", "1:22", "no single value"),
        ("n (0 ≤ n ≤ 2)\nlines until EOF: a[n] (0 ≤ a ≤ 1)", "2:1", "never empty"),
        ("a[] b[]", "1:5", "where does `b` start"),
        ("a[] (0 ≤ len(a) ≤ 3, 0 ≤ a ≤ 1)", "1:1", "at least one field"),
        ("s (s in [a], len(s) ≤ 3)", "1:14", "`|s|`"),
        ("`{a}{b}` (0 ≤ a, b ≤ 99)", "1:2", "where does `a` end"),
        ("`{s}x` (s in [a-z], |s| ≤ 3)", "1:2", "where does `s` end"),
        ("`{a}, {b}`", "1:6", "after a space"),
        ("`{h:02}`", "1:3", "digits(h)"),
        ("h (digits(h) = 2, 0 ≤ h ≤ 100)", "1:1", "beyond its 2 digits"),
        ("h (digits(h) ≤ 2)", "1:16", "bound its value"),
        ("n\nx_1 y_1 … x_n y_n", "2:11", "pairs take a line each"),
    ]);
}
