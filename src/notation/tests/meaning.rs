//! What each construct means. These pin the stored format: a row here may be added, never changed.

use pretty_assertions::assert_eq;

use super::{load, shipped, try_load};
use crate::input::Mode;

/// `/` stands for a line end. Each bad input has some words of its error.
#[track_caller]
pub(super) fn assert_means(description: &str, good: &[&str], bad: &[(&str, &str)]) {
    let format = load(description);
    let read = |input: &str| format.read(input.replace('/', "\n").as_bytes(), Mode::Exact);
    for input in good {
        read(input).unwrap_or_else(|error| panic!("{input}: {error}"));
    }
    for (input, words) in bad {
        let error = read(input).err().unwrap_or_else(|| panic!("{input} is accepted"));
        let found = format!("{}:{} {}", error.line(), error.column(), error.message());
        assert!(found.contains(words), "{input}: {found}");
    }
}

#[test]
fn exact_input_has_one_spelling() {
    assert_means(
        "n k (0 ≤ k ≤ n ≤ 3)\na[n] (|a_i| ≤ 9)",
        &["2 1/-9 0/", "0 0//"],
        &[
            ("2 3/1 1/", "1:3 expected k ≤ n, found n = 2, k = 3"),
            ("2 1/1 10/", "2:3 expected a from -9 to 9, found `10`"),
            ("2 1/1/", "expected 2 values of a, found 1"),
            ("2 1/1 1 1/", "2:5 expected the end of the line, found 1 more field"),
            ("0 0/", "an empty line"),
            ("1 1/-0/", "as `0`"),
            ("1 1/01/", "as `1`"),
            ("1 1/+1/", "found `+1`"),
            ("1  1/1/", "found more"),
            ("1 1 /1/", "trailing space"),
            (" 1 1/1/", "leading space"),
            ("1 1\r/1\r/", "CRLF"),
            ("1 1/1", "found none"),
            ("1 1/1//", "1 more line"),
            ("1,1/1/", "not by commas"),
            ("", "an empty input"),
        ],
    );
}

#[test]
fn layouts_repeat_nest_and_have_kinds() {
    assert_means(
        "t tests (1 ≤ t ≤ 2)\nn (0 ≤ n ≤ 2)\nn times:\n  k s[k] (0 ≤ k, s_i ≤ 2)\n  'END'",
        &["2/0/2/0/END/2 1 2/END/"],
        &[("1/1/0/end/", "test 1 of 1: record 1 of 1: expected `END`"), ("2/0/", "test 2 of 2")],
    );
    assert_means(
        "n (1 ≤ n ≤ 3)\nn lines: a[1..i] (0 ≤ a ≤ n)",
        &["2/1/2 0/"],
        &[("2/1 1/2/", "2:3")],
    );
    assert_means("n (1 ≤ n ≤ 5)\nx[n/2] (0 ≤ x_i ≤ n/2)", &["3/1/"], &[("3/2/", "x_i ≤ n/2")]);
    assert_means(
        "n (1 ≤ n ≤ 5)\n2 lines: 1 l r or 2 l or 'pop' (1 ≤ l ≤ r ≤ n, count(kind = 'pop') ≤ 1)",
        &["3/1 2 3/2 3/", "1/pop/2 1/"],
        &[
            ("3/2 4/pop/", "l ≤ n"),
            ("3/1 3 2/pop/", "l ≤ r"),
            ("3/pop/pop/", "count"),
            ("3/3/pop/", "kind in"),
        ],
    );
}

#[test]
fn comparisons_pair_by_position_and_reach_across_unequal() {
    assert_means("a[2]\nb[2] (0 ≤ a_i < b_i ≤ 9)", &["1 5/2 6/"], &[("1 5/6 2/", "2:3")]);
    assert_means(
        "n u v (1 ≤ u ≠ v ≤ n ≤ 9)",
        &["2 2 1/"],
        &[("2 3 1/", "u ≤ n"), ("2 1 0/", "v from 1"), ("2 1 1/", "u ≠ v")],
    );
    assert_means("a[3] (1 ≤ a_i ≤ 3, a_i ≠ i)", &["2 3 1/"], &[("2 2 1/", "1:3")]);
    assert_means("a[2]\nk (0 ≤ a_i ≤ k ≤ 9)", &["3 5/5/"], &[("3 5/4/", "a_i ≤ k")]);
    assert_means("x y (0 ≤ x, y ≤ 1, (x, y) ≠ (0, 0))", &["0 1/"], &[("0 0/", "(x, y) ≠ (0, 0)")]);
    assert_means(
        "n (-2^2 ≤ n ≤ 2^2^3 - max(1, 2), even n)",
        &["-4/", "254/"],
        &[("256/", "to 254"), ("-3/", "even n")],
    );
    assert_means(
        "a b (1 ≤ a, b ≤ 10^30; a·b ≠ 6)",
        &["2 2/"],
        &[(&format!("{0} {0}/", 10_i128.pow(30)), "overflows")],
    );
}

#[test]
fn sums_are_over_the_file_or_one_test() {
    assert_means(
        "t tests\nn (1 ≤ t, n; sum(n^2) ≤ 8)",
        &["2/2/2/"],
        &[("3/2/2/1/", "4:1 expected sum(n^2) ≤ 8")],
    );
    assert_means(
        "t tests (1 ≤ t ≤ 2)\nm a[2] (0 ≤ m, a_i ≤ 9; sum(a) < m per test)",
        &["2/4 1 2/4 3 0/"],
        &[("1/3 1 2/", "per test")],
    );
}

#[test]
fn words_sets_and_decimals_keep_their_spelling() {
    assert_means(
        r"s (s in [a-c\]-], 2 ≤ |s| ≤ 3, count(s = '-') = 1)",
        &["a-]/"],
        &[("a-d/", r"of [\-\]abc]"), ("-/", "2 to 3"), ("a--/", "count")],
    );
    assert_means(
        "k s (k in {0, 2..4, '-'}, s in [a ], |s| ≤ 4)",
        &["- a  a/", "3 a/"],
        &[("1 a/", "k in {0, 2..4, '-'}"), ("5 a/", "k in"), ("0 a /", "trailing")],
    );
    assert_means(
        "x y (decimals(x) = 2, decimals(y) ≤ 2, -0.5 ≤ x < y ≤ 1.25)",
        &["-0.50 1/", "0.00 0.10/"],
        &[
            ("0.5 1/", "as `0.50`"),
            ("-0.00 1/", "as `0.00`"),
            ("0.00 1./", "found `1.`"),
            ("0.00 .5/", "found `.5`"),
            ("0.00 0.125/", "at most 2 digits"),
            ("0.00 1.26/", "to 1.25"),
            ("0.50 0.5/", "x < y"),
        ],
    );
}

#[test]
fn distinctness_and_order_hold_along_the_innermost_repetition() {
    assert_means(
        "2 lines: a[2] (0 ≤ a ≤ 9, distinct a)",
        &["1 2/1 2/"],
        &[("1 2/3 3/", "2:3 expected distinct a_i, found 3 again")],
    );
    assert_means(
        "3 lines: x y (0 ≤ x, y ≤ 9; distinct (x, y))",
        &["1 2/2 1/1 1/"],
        &[("1 2/2 1/1 2/", "3:1")],
    );
    assert_means("a[2]\nb (0 ≤ a, b ≤ 9; all distinct a b)", &["1 2/3/"], &[("1 2/1/", "2:1")]);
    assert_means(
        "n (1 ≤ n ≤ 3)\na[n] (1 ≤ a_1 < a_2 < … < a_n ≤ 9)",
        &["2/1 9/"],
        &[("2/1 1/", "1 after 1"), ("2/1 10/", "to 9")],
    );
    assert_means(
        "w[3] (w in [ab], |w| ≤ 2, non-increasing w)",
        &["b ab ab/"],
        &[("b a ab/", "`ab` after `a`")],
    );
    assert_means(
        "p[3] (permutation p)",
        &["3 1 2/"],
        &[("0 1 2/", "from 1 to 3"), ("1 1 2/", "again")],
    );
    assert_means("p[3] (permutation p, 0 ≤ p_i)", &["0 2 1/"], &[("3 1 2/", "from 0 to 2")]);
    assert_means(
        "n (2 ≤ n ≤ 4)\np[n-1] (parents p, 1 ≤ p_i < i)",
        &["4/1 2 1/"],
        &[("4/1 3 1/", "2:3")],
    );
}

#[test]
fn trees_and_graphs_are_what_their_words_say() {
    let edges = |rule: &str| format!("n m (1 ≤ n ≤ 4, 0 ≤ m ≤ 5)\nm lines: u v ({rule})");
    assert_means(
        &edges("tree on 0..n-1"),
        &["3 2/0 1/2 1/", "1 0/"],
        &[("3 2/0 1/1 0/", "cycle"), ("3 1/0 1/", "not connected"), ("2 1/1 2/", "tree on")],
    );
    assert_means(&edges("graph on n"), &["2 3/1 1/1 2/1 2/"], &[("2 1/1 3/", "graph on")]);
    assert_means(
        &edges("simple graph on n"),
        &["3 1/1 2/"],
        &[("2 1/1 1/", "a loop"), ("2 2/1 2/2 1/", "3:1 expected simple")],
    );
    assert_means(
        &edges("simple directed connected graph on n"),
        &["3 3/1 2/2 1/3 1/"],
        &[("3 2/1 2/2 1/", "not connected")],
    );
    assert_means(
        &edges("directed acyclic graph on n"),
        &["3 4/1 2/2 3/1 3/1 2/"],
        &[("3 3/1 2/2 3/3 1/", "a cycle"), ("2 1/1 1/", "a loop")],
    );
    assert_means(
        &edges("acyclic graph on n"),
        &["4 2/1 2/3 4/"],
        &[("4 3/1 2/2 3/1 3/", "closes a cycle")],
    );
}

#[test]
fn a_field_that_its_kind_of_line_lacks_breaks_no_rule_and_mends_none() {
    assert_means(
        "4 lines: 1 x or 2 (0 ≤ x ≤ 9, increasing x, sum(x) ≤ 9)",
        &["2/1 1/2/1 2/", "2/2/2/2/"],
        &[("1 2/2/1 2/2/", "3:3"), ("1 4/2/1 6/2/", "more, by 1")],
    );
}

#[test]
fn a_broken_rule_is_shown_at_the_value_that_breaks_it() {
    assert_means(
        "a[3] (0 ≤ a_i ≤ 9, sum(a) ≤ 5)",
        &[],
        &[("1 7 1/", "1:3 expected sum"), ("1 7 1/", "by 4")],
    );
    assert_means(
        "s t (s, t in [ab]; |s| ≤ |t| ≤ 3; s ≠ t)",
        &["a b/"],
        &[("ab a/", "|s| = 2, |t| = 1"), ("ab ab/", "s = `ab`, t = `ab`")],
    );
    assert_means(
        "3 lines: 1 x or 2 (0 ≤ x ≤ 9, count(x = 5) ≥ 1)",
        &["1 5/2/2/"],
        &[("1 0/1 0/2/", "2:3")],
    );
}

pub(super) fn reading(text: impl AsRef<[u8]>) -> (Vec<String>, Vec<[String; 2]>, Vec<String>) {
    let format = try_load(text).unwrap_or_else(|error| panic!("{error}"));
    (format.layout_reading(), format.field_readings(), format.rule_readings().to_vec())
}

#[test]
fn pasted_spellings_read_alike() {
    let plain = reading("n\na[n]\n1 ≤ n ≤ 200000\n-1000000000 ≤ a ≤ n");
    assert_eq!(plain.2, ["1 ≤ n; n ≤ 200000", "-1000000000 ≤ a_i; a_i ≤ n"]);
    for (n, a) in [
        (r"$1 \le n \leq 2 \cdot 10^{5}$", r"$-10^9 \leqslant a_{i} \le n$"),
        ("1<=n<=2*10^5", "-1e9<=a[i]<=n"),
        ("1≤n≤2⋅10⁵", "−10⁹≤ai≤n"),
        ("1 ≤ n ≤ 200 000 // the length", "(-1,000,000,000 ≤ a_j ≤ n)"),
        (r"1 ≤ n ≤ 200\,000;", r"-10^9 ≤ a_1, a_2, \ldots, a_n ≤ n"),
        ("1 ≤ n ≤ 200_000", "-10^9 ≤ aᵢ ≤ n"),
        (r"1 ≤ n ≤ 2 \times 10^5", "-10^9 ≤ a_1, ..., a_n ≤ n"),
    ] {
        assert_eq!(reading(format!("# a list\nn\na[n]\n{n}\n{a}")), plain);
    }
    assert_eq!(reading("c (c in {‘a’, “b”})"), reading("c (c in {'a', 'b'})"));
}

#[test]
fn a_description_reads_the_same_however_it_was_saved() {
    for (_, text) in shipped() {
        let utf16 = |unit: fn(u16) -> [u8; 2]| {
            format!("\u{FEFF}{text}").encode_utf16().flat_map(unit).collect()
        };
        let saved: [Vec<u8>; 9] = [
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            format!("\u{FEFF}{}", text.trim_end()).into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
            text.replace('\n', " \t\n\n").into(),
            text.replace("    ", "\t").replace(' ', "\u{A0}").into(),
            text.replace(' ', "  ").into(),
            text.lines().map(|line| format!("  {line}\n")).collect::<String>().into(),
        ];
        saved.into_iter().for_each(|saved| assert_eq!(reading(saved), reading(&text)));
    }
}

#[test]
fn ordinary_input_reads_as_its_exact_form() {
    let format = load(
        "n x (0 ≤ n ≤ 2, decimals(x) = 2, 0 ≤ x ≤ 9)\na[n] (0 ≤ a_i ≤ 9)\ns (s in [a ], |s| ≤ 5)",
    );
    let exact = |input: &str| format.write(&format.read(input.as_bytes(), Mode::Ordinary).unwrap());
    assert_eq!(exact("\u{FEFF}\r\n 2\t1.5\r\n\r\n01\u{A0} 2 \r a  a "), "2 1.50\n1 2\na  a\n");
    assert_eq!(exact("0 3\na"), "0 3.00\n\na\n");
}
