//! Rules on certain elements, on neighbours and with `or`, and statements' spellings. These pin the
//! stored format.

use std::collections::HashSet;

use pretty_assertions::assert_eq;

use super::load;
use super::meaning::{assert_means, reading};
use super::refusals::assert_refused;
use crate::notation::Strategy;
use crate::problem::{Gen, Size};

fn array(rule: &str) -> String {
    format!("n (0 ≤ n ≤ 9)\na[n] (0 ≤ a_i ≤ 9; {rule})")
}

#[test]
fn a_subscript_picks_an_element_where_there_is_one() {
    assert_means(
        &array("a_1 = 0, a_n = n"),
        &["3/0 9 3/", "0//"],
        &[("2/1 2/", "2:1 expected a_1 = 0"), ("2/0 3/", "2:3 expected a_n = n")],
    );
    assert_means(&array("a_1 < a_n"), &["3/1 0 2/"], &[("1/1/", "a_1 < a_n"), ("2/2 2/", "2:3")]);
    assert_means("2 lines: k x[k] (0 ≤ k < i, 1 ≤ x_{i,j} < i)", &["0/1 1/"], &[("0/1 2/", "x")]);
    assert_means(&array("a_i ≤ a_1"), &["3/4 0 4/"], &[("2/1 2/", "the first a = 1")]);
    assert_means(
        "a_0 … a_2 (0 ≤ a_i ≤ i, a_2 = 1)",
        &["0 0 1/"],
        &[("1 1 1/", "1:1"), ("0 1 2/", "a_2")],
    );
    assert_means(
        "n (1 ≤ n ≤ 3)\nn lines: d[n] (0 ≤ d ≤ 9, d_{i,i} = 0, d_{1,n} ≠ 5, d_{i,1} ≤ 7)",
        &["2/0 8/5 0/"],
        &[("2/0 1/1 1/", "3:3"), ("2/0 5/1 0/", "2:3"), ("2/0 1/8 0/", "3:1")],
    );
    assert_means(
        "n m (2 ≤ n ≤ m ≤ 9)\nx[n] (0 = x_1 < x_2 < … < x_n = m)",
        &["3 5/0 2 5/"],
        &[("2 5/1 5/", "0 = x_1"), ("2 5/0 4/", "x_n = m"), ("3 5/0 0 5/", "increasing")],
    );
}

#[test]
fn neighbours_are_compared_within_one_repetition() {
    assert_means(&array("a_i ≠ a_{i+1}"), &["3/1 2 1/", "1/0/"], &[("3/1 2 2/", "2:5")]);
    assert_means(&array("|a[i-1] - a[i]| ≤ 1"), &["3/1 2 2/"], &[("2/3 1/", "the previous a = 3")]);
    assert_means(&array("a_{i+1} = a_i + i"), &["3/1 2 4/"], &[("2/1 3/", "2:3")]);
    assert_means(
        "t tests (1 ≤ t ≤ 2)\n2 lines: l r (1 ≤ l_i ≤ r_i < l_{i+1} ≤ 9, r ≤ 9)",
        &["2/1 2/3 9/1 1/2 2/"],
        &[("1/1 3/3 4/", "r_i < l_{i+1}")],
    );
    assert_means(
        "2 lines: x y (0 ≤ x, y ≤ 1; (x_i, y_i) ≠ (x_{i+1}, y_{i+1}))",
        &["0 0/0 1/"],
        &[("1 0/1 0/", "2:3")],
    );
    assert_eq!(reading(array("a_i > a_{i+1}")), reading(array("decreasing a")));
}

#[test]
fn either_option_may_hold_and_together_they_bound_a_field() {
    assert_means(
        "n (1 ≤ n ≤ 3)\na[n] (a_i = -1 or 1 ≤ a_i ≤ n)\nd[n] (d_i in {0, a_i, 5..n+4})",
        &["2/-1 2/-1 6/", "1/1/0/"],
        &[("1/0/0/", "a_i = -1, or 1 ≤ a_i and a_i ≤ n"), ("2/1 2/2 2/", "3:1"), ("1/1/6/", "3:1")],
    );
    assert_means(
        "c x (c in {'A', 'B'}, 0 ≤ x ≤ 9, c = 'A' or x = 0)",
        &["A 5/", "B 0/"],
        &[("B 5/", "c = B")],
    );
}

#[test]
fn every_option_is_drawn_however_narrow_and_segments_spread_over_their_range() {
    let numbers = |text: &str, seed| {
        let input = load(text).draw(Strategy::Uniform, &mut Gen::new(Size::Max, seed, &[])).input;
        Vec::from_iter(input.split_whitespace().map(|it| it.parse::<i64>().unwrap()))
    };
    let either = (0..5).flat_map(|seed| numbers("a[50] (a_i = -1 or 1 ≤ a_i ≤ 10^9)", seed));
    assert_eq!(either.map(i64::signum).collect::<HashSet<_>>(), [-1, 1].into());
    let ends = numbers("1000 lines: l r (1 ≤ l ≤ r ≤ 10^9, r_i < l_{i+1})", 1);
    assert!(ends.windows(2).filter(|two| two[1] - two[0] > 1000).count() > 1900);
}

#[test]
fn a_statements_spellings_read_as_the_plain_ones() {
    let with =
        |rule: &str| reading(format!("n k (1 ≤ n, k ≤ 9)\na[n]\n0 ≤ a_i ≤ {rule}\ni (1 ≤ i ≤ n)"));
    for (pasted, plain) in [
        ("10**9", "10^9"),
        (r"2⌊n/2⌋ \not= k", "2·⌊n/2⌋ ≠ k"),
        (r"\frac{n(n-1)}{2}", "n(n-1)/2"),
        (r"\left\lfloor \frac{n}{2} \right\rfloor", "⌊n/2⌋"),
        ("9; ∑a_i ≤ k", "9; sum(a) ≤ k"),
        (r"9; \sum n \cdot k \le 50", "9; sum(n·k) ≤ 50"),
        ("10^9 (1 ≤ i ≤ n)", "10^9"),
        (r"k\ (0 \le i < n)", "k"),
    ] {
        assert_eq!(with(pasted), with(plain));
    }
    assert_eq!(reading(array("1 ≤ i ≤ n")), reading("n (0 ≤ n ≤ 9)\na[n] (0 ≤ a_i ≤ 9)"));
    assert_means("n k (1 ≤ n ≤ 9, ⌊n/2⌋ ≤ k ≤ ⌈n/2⌉)", &["3 1/", "3 2/"], &[("4 3/", "⌈n/2⌉")]);
    assert_means("x (-9 ≤ x ≤ 9, 2 ≤ |x|)", &["-2/"], &[("1/", "2 ≤ |x|")]);
}

#[test]
fn subscripts_that_could_mean_something_else_are_refused() {
    assert_refused(&[
        (&array("a_0 = 1"), "2:20", "if it starts at 0"),
        ("n\np[n-1] (p_n = 1)", "2:9", "past the last"),
        (&array("a_{i+1} > 0"), "2:20", "certain elements"),
        (&array("a_i < a_{i+2}"), "2:20", "certain elements"),
        (&array("a_i ≤ a_n"), "2:26", "certain elements"),
        ("n\nn lines: a[n] (a_1 = 0)", "2:16", "a row or a column"),
        ("n (n_1 = 0)", "1:4", "does not repeat"),
        ("a[3]\nk (a_k = 0)", "2:4", "before the elements"),
        ("a[3]\ni x (x ≤ a_i)", "2:10", "the one that a field picks"),
        (&array("a_i > 0 (2 ≤ i ≤ n)"), "2:29", "not just those"),
        (
            "n (1 ≤ n ≤ 9)\ns (s in [a-c], |s| = n)\ns_i ≠ s_{i+1} (2 ≤ i ≤ n-1)",
            "3:16",
            "not just those",
        ),
        ("x (1 ≤ x ≤ 10^100)\n|x| ≤ 2 or |x| = 5", "2:1", "only constant bounds"),
        (&array("a_i ≠ a_{i+1} (1 ≤ i ≤ n)"), "2:35", "not just those"),
        (&array("a_i ≠ a_j (i ≠ j)"), "2:31", "`distinct a`"),
        (&array("a_i in {1-n}"), "2:28", "a range or a difference"),
        ("c (c in {L, R})", "1:10", "needs quotes"),
        ("3 lines: s (s in [ab], |s| ≤ 3, s_1 ≠ 'a')", "1:33", "a letter or a whole word"),
    ]);
}
