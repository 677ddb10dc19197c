//! Every solver of every problem gives the same answer, or all reject.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use twincheck::{Handle, Size, agree, assert_twins_agree, fuzz_bytes, registry};

use crate::problems::{Style, cases};
use crate::support::for_all;

/// Separators, the neighbours of each alphabet, and pieces of multi-byte characters.
const TRICKY: &[u8] = b"\0\t\n\r !+-/09:Aaz{~\x7F\x80\xA0\xC2\xE2\xFF";

#[test]
fn solvers_agree_on_valid_cases() {
    for &problem in registry() {
        for_all(256, cases(problem), |case| {
            let input = case.text(Style::EXACT);
            problem.validate(input.as_bytes()).unwrap();
            agree(problem, input.as_bytes()).unwrap();
        });
    }
}

#[test]
fn solvers_agree_on_the_examples_and_every_shape_up_to_max_size() {
    registry().iter().copied().for_each(assert_twins_agree);
}

#[test]
fn solvers_agree_on_damaged_cases() {
    let bytes = vec(prop_oneof![3 => select(TRICKY), 1 => any::<u8>()], 0..3);
    let cut = prop_oneof![4 => 0..3_usize, 1 => 0..60_usize];
    for &problem in registry() {
        let splices = vec((any::<Index>(), cut.clone(), bytes.clone()), 1..3);
        for_all(512, (cases(problem), splices), |(case, splices)| {
            let mut input = case.text(Style::EXACT).into_bytes();
            for (place, cut, bytes) in splices {
                let start = place.index(input.len() + 1);
                input.splice(start..(start + cut).min(input.len()), bytes);
            }
            fuzz_bytes(&[problem], &input);
        });
    }
}

#[test]
fn solvers_agree_on_arbitrary_bytes() {
    let bytes = prop_oneof![vec(any::<u8>(), 0..100), vec(select(&b"01111 \n+-a"[..]), 0..30)];
    for_all(256, bytes, |bytes| fuzz_bytes(registry(), &bytes));
}

fn try_each_single_change(problem: Handle, input: &[u8], bytes: &[u8]) {
    for at in 0..=input.len() {
        let (before, rest) = input.split_at(at);
        let after = rest.get(1..).unwrap_or_default();
        fuzz_bytes(&[problem], before);
        fuzz_bytes(&[problem], &[before, after].concat());
        for &byte in bytes {
            fuzz_bytes(&[problem], &[before, &[byte], rest].concat());
            fuzz_bytes(&[problem], &[before, &[byte], after].concat());
        }
    }
}

#[test]
fn solvers_agree_after_any_single_change_to_a_short_input() {
    for &problem in registry() {
        let input = match problem.id() {
            "hiring" => "1 2 300 1\nab\n2\nAn 1 20 300 2\nab c\nB 5 9 7 0\n\n",
            "chess-form" => "2\nab 10 - x\nc 0 100 yz\nQUERY 5 -\n",
            "jury-bets" => "2 9 2 2\nab 1 0\nc 2 1\nd + -\nef - -\n",
            other => panic!("`{other}` needs a short input here"),
        };
        problem.validate(input.as_bytes()).unwrap();
        try_each_single_change(problem, input.as_bytes(), b"\0\n -0a");
    }
}

#[test]
fn solvers_agree_with_every_byte_in_every_place() {
    for &problem in registry() {
        let shape = problem.shapes()[0].0;
        let input = |size| problem.generate(shape, size, 3).unwrap().into_bytes();
        try_each_single_change(problem, &input(Size::Tiny), &Vec::from_iter(0..=u8::MAX));
        try_each_single_change(problem, &input(Size::Small), TRICKY);
    }
}
