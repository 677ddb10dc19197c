//! Spellings that version 0.2 misread. Each has its meant reading, or is refused with a line to paste
//! for each reading.

use pretty_assertions::assert_eq;

use super::{load, try_load};
use crate::input::Mode;
use crate::notation::output::comparison;
use crate::notation::{Format, Strategy};
use crate::problem::{Gen, Size};

/// Of inputs with `/` for a line end, those that a format accepts.
fn accepted<'a>(format: &Format, inputs: &[&'a str]) -> Vec<&'a str> {
    let is_valid = |input: &&str| {
        format.read(format!("{input}/").replace('/', "\n").as_bytes(), Mode::Exact).is_ok()
    };
    inputs.iter().copied().filter(is_valid).collect()
}

/// The description after each of the changes that its refusal offers.
#[track_caller]
fn pasted(text: &str) -> Vec<String> {
    let Err(error) = try_load(text) else { panic!("{text:?} loads") };
    let apply = |choice: &str| {
        let (mut lines, mut steps) = (Vec::from_iter(text.lines()), choice.lines());
        while let Some(step) = steps.next() {
            let number =
                step.rsplit_once(" line ").map_or(error.line(), |it| it.1.parse().unwrap());
            lines[number - 1] =
                if step.contains("delete") { "" } else { steps.next().unwrap().trim_start() };
        }
        lines.join("\n")
    };
    let message = error.to_string();
    assert!(message.contains("as version 0.2 read it"), "{message}");
    message.split("\nfor ").skip(1).map(apply).collect()
}

#[test]
fn a_spelling_with_one_sensible_meaning_has_it() {
    for (text, good, bad) in [
        ("n (1 ≤ n ≤ 2.10^5)", "200000", "200001"),
        ("n (1 ≤ n ≤ 5.10^{4})", "50000", "50001"),
        ("n (-3.10⁴ ≤ n ≤ 0)", "-30000", "-30001"),
        ("s (s in ['a'-'z'], |s| ≤ 3)", "amz", "a'"),
        ("s (s in ['.','#'], |s| ≤ 3)", ".#", ".,"),
        (r#"s (s in ["L", "R", "-"], |s| ≤ 3)"#, "L-R", "M"),
        ("s (s in ['a-c' '0'-'2'], |s| ≤ 3)", "b1", "a 1"),
        ("n (n in {1-9})", "5", "-8"),
        ("n (n in {-5-5, 10–20, 100-10^3})", "15", "-10"),
        ("n (1 ≤ n ≤ 9)\nn-1 lines: u v (0 ≤ u, v < n, tree on n)", "3/0 1/2 0", "3/1 2/2 3"),
        ("n (2 ≤ n ≤ 9)\n1 lines: u v (0 ≤ u < v ≤ n-1, simple graph on n)", "2/0 1", "2/1 2"),
        ("n (2 ≤ n ≤ 9)\n1 lines: u v (0 ≤ u, v; graph on n)", "2/0 1", "2/1 2"),
    ] {
        assert_eq!(accepted(&load(text), &[good, bad]), [good], "{text}");
    }
}

#[test]
fn what_only_looks_like_a_misreading_keeps_its_meaning() {
    for (text, good, bad) in [
        ("n (1 ≤ n ≤ 2.5·10^5, n ≤ 2.5e5)", "250000", "250001"),
        ("n (1 ≤ n ≤ 2^10-1)", "1023", "1024"),
        ("n k (1 ≤ n ≤ 9; 0 ≤ k ≤ 0.5n; k/n ≤ 0.5)", "5 2", "5 3"),
        ("n (n in {-100-5, 2^31-1, 1 000})", "-105", "0"),
        ("s (s in [a-z'], |s| ≤ 3)", "a'", "A"),
        ("s (s in [ a-z], |s| ≤ 3)", "a b", "A"),
        (r"s (s in [0-9;A-Z\,|~], |s| ≤ 3)", ";,|", "a"),
        ("s (s_i in [ab], |s| ≤ 3, count(s_i = 'a') = 1)", "ab", "aa"),
        ("t tests (1 ≤ t ≤ 9)\nn (1 ≤ n_i ≤ 3)", "2/1/3", "1/4"),
        ("2 lines: s t (s, t in [ab]; |s|, |t| ≤ 2; s_i ≠ t_i)", "aa ab/a b", "a a/a b"),
        ("n (1 ≤ n ≤ 9)\np[n-1] (0 ≤ p_i < i)", "3/0 1", "3/1 1"),
        (
            "n (2 ≤ n ≤ 9)\nn lines: x y (|x|, |y| ≤ 5)\n1 lines: u v\nsimple graph on n",
            "2/0 0/0 0/1 2",
            "2/0 0/0 0/1 1",
        ),
    ] {
        assert_eq!(accepted(&load(text), &[good, bad]), [good], "{text}");
    }
}

/// Each row has inputs, and for each reading the numbers of those that it accepts. The last reading's
/// are what version 0.2 accepted.
#[test]
fn each_pasted_line_has_its_reading_and_the_last_has_the_old_one() {
    let tree =
        "n q (2 ≤ n ≤ 9, 1 ≤ q ≤ 9)\nn-1 lines: u v (1 ≤ u, v ≤ n)\nq lines: a b (1 ≤ a, b ≤ n)\n";
    let graph =
        "n m (2 ≤ n ≤ 9, 1 ≤ m ≤ 9)\nm lines: u v (1 ≤ u, v ≤ n)\n1 lines: a b (1 ≤ a, b ≤ n)\n";
    let rows: &[(&str, &[&str], &[&str])] = &[
        ("n (1 ≤ n ≤ 100.000)", &["100", "101", "100000", "1.5"], &["012", "03", "0"]),
        ("n (1 ≤ n ≤ 2.105)\na[n] (a_i = 0)", &["2/0 0", "3/0 0 0"], &["01", "0"]),
        ("n (1 ≤ n < 104.5)", &["104", "104.25", "105"], &["01", "0"]),
        ("p (0.0 ≤ p ≤ 1.0)", &["1", "0.5", "2"], &["01", "0"]),
        ("p (10^-6 ≤ p ≤ 2)", &["0", "1", "0.5"], &["12", "1"]),
        ("x (10-6 ≤ x ≤ 9, decimals(x) ≤ 6)", &["4", "0.000001", "0"], &["01", "0"]),
        ("x (0 ≤ x ≤ 3.2^2, decimals(x) ≤ 2)", &["10.24", "12"], &["01", "0"]),
        ("s (s in [a-z,A-Z], |s| ≤ 3)", &["aZ", "a,Z"], &["0", "01"]),
        ("s (s in [L R], |s| ≤ 3)", &["LR", "L R"], &["0", "01"]),
        ("s (s in [L|R], |s| ≤ 3)", &["LR", "L|R"], &["0", "01"]),
        ("s (s in [.,#], |s| ≤ 3)", &[".#", ".,#"], &["0", "01"]),
        ("n (n in {100 200 500})", &["200", "100200500"], &["0", "1"]),
        ("s t (s, t in [ab]; |s|, |t| ≤ 2; s_i ≠ t_i)", &["aa ab", "aa aa"], &["0"]),
        ("s (s in [a-d], |s| ≤ 2, s_i ≠ 'c')", &["ab", "ac", "c"], &["0", "01"]),
        ("n (1 ≤ n ≤ 3)\na (1 ≤ a_i ≤ 3)", &["2/1 3", "2/3"], &["0", "1"]),
        ("t tests (t = 1)\nn (1 ≤ n ≤ 3)\na (1 ≤ a[i] ≤ 3)", &["1/2/1 3", "1/2/3"], &["0", "1"]),
        ("n k (2 ≤ n, k ≤ n; n ≤ 9; 0 ≤ k)", &["3 2", "3 1", "3 4"], &["01", "0"]),
        ("n m (1 ≤ n, m ≤ n(n-1)/2; n ≤ 9; 0 ≤ m)", &["3 1", "2 1", "3 0"], &["012", "0"]),
        ("n (1 ≤ n ≤ 9)\np[n-1] (1 ≤ p_i < i)", &["1/", "3/1 2", "3/2 2"], &["01", "0"]),
        ("n (1 ≤ n ≤ 9)\np[n-1] (2 ≤ p_i ≤ i)", &["1/", "3/2 3", "3/3 3"], &["01", "0"]),
        (
            "n (1 ≤ n ≤ 9)\n1 lines: u v (0 ≤ u, v ≤ n; graph on n)",
            &["2/0 2", "2/1 2"],
            &["01", "1"],
        ),
        (
            "n (1 ≤ n ≤ 9)\n1 lines: u v (0 ≤ u, v ≤ 99; graph on n)",
            &["2/0 1", "2/1 2"],
            &["0", "1"],
        ),
        (&format!("{tree}tree on n"), &["2 1/1 2/1 1", "2 1/1 1/1 2"], &["0", "1"]),
        (&format!("{graph}simple graph on n; a ≤ b"), &["2 1/1 2/1 1", "2 1/1 1/1 2"], &["0", "1"]),
    ];
    for &(text, inputs, readings) in rows {
        let numbers = |text: &String| -> String {
            let good = accepted(&load(text), inputs);
            (0..inputs.len())
                .filter(|&at| good.contains(&inputs[at]))
                .map(|at| at.to_string())
                .collect()
        };
        assert_eq!(pasted(text).iter().map(numbers).collect::<Vec<_>>(), readings, "{text}");
    }
}

#[test]
fn a_tolerance_of_one_or_more_must_say_what_it_is() {
    let readings = |text: &str| -> Vec<_> {
        let help = comparison(text).unwrap_err().help;
        let lines = help.lines().filter_map(|line| line.strip_prefix("  output: "));
        lines
            .map(|line| comparison(line).unwrap())
            .map(|it| (it.absolute_error.unwrap(), it.relative_error))
            .collect()
    };
    assert_eq!(readings("within 10−6"), [(1e-6, Some(1e-6)), (4.0, None), (4.0, Some(4.0))]);
    assert_eq!(
        readings("any case, within 1e6"),
        [(1e-6, Some(1e-6)), (1e6, None), (1e6, Some(1e6))]
    );
    assert_eq!(readings("within 1"), [(1.0, None), (1.0, Some(1.0))]);
}

#[test]
fn a_graph_whose_ends_lie_in_two_ranges_reaches_its_limits() {
    let head = "a b m (1 ≤ a, b ≤ 300; 1 ≤ m ≤ 599)\nm lines: u v (1 ≤ u ≤ a; a < v ≤ a + b;";
    for kind in ["simple graph", "tree", "simple connected graph", "graph"] {
        let format = load(&format!("{head} {kind} on a + b)"));
        let input = format.draw(Strategy::Uniform, &mut Gen::new(Size::Max, 1, &[])).input;
        assert!(input.starts_with("300 300 599\n"), "{kind}: {input:.20}");
    }
}
