//! The list of all inputs is whole.

use pretty_assertions::assert_eq;

use super::drawing::STRATEGIES;
use super::load;
use crate::problem::{Gen, Size};

#[test]
fn a_small_format_lists_each_of_its_inputs() {
    let counted = [
        ("n m (1 ≤ n ≤ m ≤ 9)", 45),
        ("n (1 ≤ n ≤ 5)\np[n] (permutation p)", 1 + 2 + 6 + 24 + 120),
        ("n (0 ≤ n ≤ 3)\na[n] (a in {0, 7, 'x'})", 1 + 3 + 9 + 27),
        ("s (s in [ab], |s| ≤ 4)", 2 + 4 + 8 + 16),
        ("x (decimals(x) = 1, -1 ≤ x ≤ 1)", 21),
        ("t tests (1 ≤ t ≤ 2)\n'a' x or 'b' (1 ≤ x ≤ 3)", 4 + 16),
        // Three trees, with two orders of the edges and two of each edge's ends.
        ("n (3 ≤ n ≤ 3)\nn-1 lines: u v (tree on n)", 3 * 2 * 4),
    ];
    for (text, count) in counted {
        let format = load(text);
        let inputs = format.all_inputs(count).expect(text);
        assert_eq!((inputs.len(), format.all_inputs(count - 1)), (count, None), "{text}");
        for (strategy, seed) in STRATEGIES.into_iter().cycle().zip(0..100) {
            let drawn = format.draw(strategy, &mut Gen::new(Size::Small, seed, &[])).input;
            assert!(inputs.contains(&drawn), "{text}: {drawn}");
        }
    }
}

#[test]
fn a_format_with_many_inputs_or_long_ones_is_not_listed() {
    for text in
        ["n (1 ≤ n ≤ 10^18)", "n (1 ≤ n ≤ 99)\na[n] (0 ≤ a ≤ 1)", "s (s in [a], |s| ≤ 10^6)"]
    {
        assert_eq!(load(text).all_inputs(usize::MAX), None);
    }
}
