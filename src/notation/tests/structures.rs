//! What each structure means, and that it is drawn up to its limits. These pin the stored format.

use super::drawing::drawn;
use super::load;
use super::meaning::assert_means;
use super::refusals::assert_refused;
use crate::notation::Strategy;
use crate::problem::Size;

#[test]
fn a_tables_total_takes_both_subscripts() {
    assert_means(
        "2 lines: p[2] (0 ≤ p ≤ 9, sum(p_{i,j}) = 9)",
        &["1 2/3 3/"],
        &[("4 5/4 5/", "sum")],
    );
}

#[test]
fn an_earlier_field_may_pick_an_element_in_either_order() {
    for (names, right, wrong) in
        [("n k", "3 2/5 0 5/", "3 2/0 5 0/"), ("k n", "2 3/5 0 5/", "2 3/0 5 0/")]
    {
        let text = format!("{names} (1 ≤ k ≤ n ≤ 6)\na[n] (0 ≤ a ≤ 9, a_k = 0)");
        assert_means(&text, &[right], &[(wrong, "a_k")]);
    }
}

#[test]
fn letters_and_cells_may_be_fixed_or_differ_from_their_neighbours() {
    assert_means(
        "h w (1 ≤ h, w ≤ 3)\nh lines: row (row in [.#], |row| = w, row_{1,1} = '.', row_{h,w} ≠ '#')",
        &["2 2/.#/#./", "1 1/./"],
        &[("2 2/##/../", "the letter row_{1,1} = '.'"), ("2 2/../.#/", "3:1")],
    );
    assert_means(
        "s (s in [a-cA], |s| ≤ 4, s_i ≠ s_{i+1}, s_1 in [Ab], s_{|s|} ≠ 'c')",
        &["Aca/", "b/"],
        &[("Aaa/", "s_i ≠ s_{i+1}"), ("ab/", "s_1 in [Ab]"), ("bc/", "≠ 'c'")],
    );
}

#[test]
fn a_rule_on_each_letter_holds_for_all_of_them() {
    assert_means(
        "2 lines: row (row in [.#], |row| = 2, row_{1,j} = '.')",
        &["../##/"],
        &[(".#/../", "row_{1,j} = '.'")],
    );
}

#[test]
fn a_total_leaves_out_the_lines_of_another_kind() {
    assert_means(
        "2 lines: 1 x or 2 (0 ≤ x ≤ 9, sum(x) = 5)",
        &["1 5/2/", "1 2/1 3/"],
        &[("1 4/2/", "sum(x")],
    );
}

#[test]
fn equal_neighbours_break_only_a_strict_order() {
    for order in ["increasing", "decreasing"] {
        assert_means(&format!("a[2] (0 ≤ a ≤ 9, non-{order} a)"), &["4 4/"], &[]);
        assert_means(&format!("a[2] (0 ≤ a ≤ 9, {order} a)"), &[], &[("4 4/", "4 after 4")]);
    }
}

#[test]
fn a_total_is_of_one_test_and_a_plain_upper_bound_of_the_file() {
    let tests = |rule: &str| format!("t tests (1 ≤ t ≤ 2)\nk a[2] b[2] (0 ≤ k, a, b ≤ 9; {rule})");
    assert_means(
        &tests("sum(a) = k"),
        &["2/3 1 2 0 0/9 9 0 0 0/"],
        &[("1/3 1 1 0 0/", "k per test, found k = 3, sum(a_i) = 2")],
    );
    assert_means(
        &tests("1 ≤ sum(a); sum(a) ≤ 2"),
        &["2/0 0 1 0 0/0 1 0 0 0/"],
        &[
            ("2/0 0 1 0 0/0 0 0 0 0/", "1 ≤ sum(a_i) per test"),
            ("2/0 0 1 0 0/0 1 1 0 0/", "over the whole file"),
        ],
    );
    assert_means(
        &tests("even sum(a), sum(a) < sum(b)"),
        &["1/0 1 1 3 0/"],
        &[("1/0 1 0 3 0/", "even"), ("1/0 1 1 2 0/", "<")],
    );
    assert_means(
        &tests("sum(k) = 5"),
        &["2/2 0 0 0 0/3 0 0 0 0/"],
        &[("1/4 0 0 0 0/", "over the whole file")],
    );
}

#[test]
fn a_long_integer_has_one_spelling_and_exact_bounds() {
    let (nines, zeros) = ("9".repeat(40), "0".repeat(40));
    assert_means(
        "a b (1 ≤ a < 10^40, |b| ≤ 2e40 + 5)",
        &[&format!("{nines} -2{}5/", &zeros[1..]), "1 0/"],
        &[
            ("0 0/", "a an integer from 1 to 10^40 - 1"),
            ("01 0/", "found a = `01`"),
            ("1 -0/", "b an integer"),
            ("1 1-/", "b an integer"),
            (&format!("1{zeros} 0/"), "1:1"),
            (&format!("1 -2{}6/", &zeros[1..]), "b an integer"),
            (&format!("1 2{}6/", &zeros[1..]), "b an integer"),
        ],
    );
}

#[test]
fn primes_divisors_powers_and_brackets_are_what_their_words_say() {
    assert_means(
        "p k n m\n1 ≤ p, n, m ≤ 99, 1 ≤ k\nprime p\nk divides n - 1\nm is a power of 3\nk ≤ 9",
        &["97 4 9 27/", "2 9 1 1/"],
        &[
            ("91 1 1 1/", "prime p"),
            ("2 4 8 1/", "k divides n - 1"),
            ("2 1 1 6/", "power of 3"),
            ("2 1 1 4/", "power of 3"),
        ],
    );
    assert_means(
        "m (0 ≤ m ≤ 9, m is a power of 2)",
        &["1/", "8/"],
        &[("0/", "1:1"), ("3/", "power of 2")],
    );
    assert_means(
        r"s (s in [()[\]x], |s| ≤ 7, balanced s)",
        &["([x])()/", "x/"],
        &[("([)]/", "balanced"), (")(/", "balanced"), ("(/", "balanced")],
    );
}

#[test]
fn a_convex_polygon_turns_one_way_and_goes_round_once() {
    let polygon = |rule: &str| format!("n (1 ≤ n ≤ 5)\nn lines: x y (|x|, |y| ≤ 9)\n{rule} (x, y)");
    assert_means(
        &polygon("convex"),
        &["3/0 1/0 0/1 0/"],
        &[
            ("3/0 0/0 1/1 0/", "a right turn"),
            (
                "4/0 0/1 0/2 0/0 1/",
                "3:1 expected convex (x, y), strictly and counter-clockwise, found a vertex in line",
            ),
            ("5/0 0/5 3/-1 3/4 0/2 5/", "crosses itself"),
            ("2/0 0/1 1/", "fewer than three"),
        ],
    );
    assert_means(
        &polygon("clockwise convex"),
        &["3/0 0/0 1/1 0/"],
        &[("3/0 1/0 0/1 0/", "a left turn")],
    );
}

#[test]
fn paths_follow_the_edges_and_a_bipartite_graph_has_no_odd_cycle() {
    let edges = |rule: &str| format!("n m (1 ≤ n ≤ 4, 0 ≤ m ≤ 4)\nm lines: u v\n{rule}");
    assert_means(
        &edges("reachable from 1\ndirected graph on n"),
        &["3 2/2 3/1 2/", "1 0/"],
        &[("3 2/1 2/3 2/", "out of reach")],
    );
    assert_means(
        &edges("graph on n, path from 1 to n"),
        &["4 1/4 1/", "1 0/"],
        &[("4 1/1 2/", "a path from 1 to n")],
    );
    assert_means(
        &edges("bipartite graph on n"),
        &["4 4/1 2/2 3/3 4/4 1/"],
        &[("3 3/1 2/2 3/3 1/", "4:1"), ("1 1/1 1/", "odd length")],
    );
}

#[test]
fn the_new_words_are_still_names() {
    assert_means(
        "prime p\nk divides n\nreachable from 1\nuntil len digits EOF\nbipartite\n\
         0 ≤ prime, p, k, divides, n, reachable, from, until, len, digits, EOF ≤ 9\n\
         0 ≤ bipartite ≤ len(digits+1), 2 divides ≤ 9\nuntil lines: balanced convex (0 ≤ balanced, convex ≤ 1)",
        &["4 4/2 4 3/0 0 1/1 1 0 0/1/0 1/"],
        &[("4 4/2 5 3/0 0 1/0 1 0 0/1/", "divides from 0 to 4")],
    );
}

#[test]
fn a_structure_that_is_unclear_or_cannot_be_drawn_is_refused() {
    assert_refused(&[
        ("t tests\na[2] (1 ≤ sum(a) ≤ 9)", "2:7", "within one test, or over the file"),
        ("2 lines: p[2] (0 ≤ p ≤ 9, sum(p) = 9)", "1:31", "each record, or of all"),
        ("a[] (1 ≤ a ≤ 9, a_n = 1)", "1:17", "every element, or the last"),
        ("lines until EOF: a (1 ≤ a ≤ 9, a_n = 1)", "1:32", "every element, or the last"),
        ("s (s in [()<>], |s| ≤ 8, balanced s)", "1:35", "a pair"),
        ("a_1 … a_3 (0 ≤ a ≤ 9)\nb_0 … b_2 (b_i = a_i)", "2:12", "which elements pair"),
        ("x (1 ≤ x < 10^50, odd x)", "1:23", "only constant bounds"),
        ("a[2] b[2] (sum(a·b) = 4)", "1:16", "of one field"),
        ("a[2] (2·a_i ≤ sum(a))", "1:7", "single fields"),
        ("a b (1 ≤ a ≤ b ≤ 10^100)", "1:14", "both bounds"),
        ("a k (1 ≤ a, k ≤ 10^100, k < a)", "1:25", "only constant bounds"),
        ("a[2] (1 ≤ a ≤ 10^100, increasing a)", "1:34", "only constant bounds"),
        ("a (1 ≤ a ≤ 10^(10^9))", "1:12", "a million digits"),
        ("p (prime p, p ≤ 10^20)", "1:10", "below 2^64"),
        ("k n (0 ≤ k, n ≤ 9, k divides n)", "1:20", "at 1 or more"),
        ("n k (1 ≤ k, n ≤ 9, 2k divides n)", "1:20", "the divisor itself"),
        ("s (s in [(a], balanced s)", "1:24", "whole pairs"),
        ("s (s in [ab], |s| ≤ 3, s_1 = s_2)", "1:24", "as neighbours"),
        ("s (s in [ab], |s| ≤ 3, s_1 = 'c')", "1:30", "of its alphabet"),
        ("n\nn lines: u v (reachable from 1)", "2:15", "beside a tree or graph"),
        ("n\nn lines: u v (graph on n, path from 1 to t)\nt", "2:42", "before the edges"),
    ]);
}

#[test]
fn each_is_drawn_with_its_count_at_the_limit() {
    for rules in [
        "a[n] (1 ≤ a_i ≤ 10^9, distinct a, sum(a) = 10^8)",
        "a[n] (a in {-1, 1}, sum(a) = 0)",
        "a[n] (prime a, a ≤ 10^18, increasing a)",
        "a[n] (0 ≤ a_i ≤ 10^9, a_1 = 0, a_n = 0, |a_i - a_{i+1}| ≤ 1)",
        "n lines: l r (1 ≤ l < r ≤ 10^4, r_i < l_{i+1})",
        "n lines: m k (1 ≤ m ≤ 10^18, k divides m, 1 ≤ k)",
        "s (s in [(){}], |s| = n, balanced s)",
        "n lines: x y (|x|, |y| ≤ 30 000, convex (x, y))",
        "n lines: u v (simple connected bipartite graph on 142)",
        "n lines: u v (simple directed acyclic graph on n, reachable from 7)",
        "n lines: u v (directed graph on 10^9, u < v, path from 1 to 10^9)",
    ] {
        let format = load(&format!("n (1 ≤ n ≤ 5000)\n{rules}"));
        for (seed, strategy) in
            [Strategy::Uniform, Strategy::Swarm, Strategy::SmallValues].into_iter().enumerate()
        {
            let input = drawn(&format, strategy, Size::Max, seed as u64).input;
            assert!(input.starts_with("5000\n"), "{rules}: {input:.20}");
        }
    }
}
