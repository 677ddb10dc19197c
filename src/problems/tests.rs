//! What no answer shows: the path that a solver takes, and what a problem says about its answer.

use pretty_assertions::assert_eq;

use super::scanner::Scanner;
use super::*;
use crate::input::Mode;
use crate::problem::{Error, Problem, Sharing, Size};
use crate::scan::{Padded, each_kernel};

/// Tidying would hide such a rejection, at twice the cost.
#[test]
fn exact_input_is_solved_with_no_tidying() {
    fn check<P: Problem + Scanner>() {
        let problem = Handle::of::<P>();
        for (shape, sizes) in problem.shapes().into_iter().filter(|shape| shape.1[0] <= Size::Small)
        {
            for seed in 0..4 {
                let input = problem.generate(shape, sizes[0], seed).unwrap();
                each_kernel!(|kernel| assert!(
                    P::solve(kernel, &Padded::new(input.as_bytes())).is_some()
                ));
            }
        }
    }
    check::<hiring::Hiring>();
    check::<chess_form::ChessForm>();
    check::<jury_bets::JuryBets>();
}

/// The answer or the rejection, which all solvers must share at every place of the first cut.
fn however_cut(problem: Handle, input: &str) -> Result<String, Error> {
    let whole = crate::agree(problem, input.as_bytes());
    for (more_bytes, more_readers) in (0..input.len()).zip([1, 2, 0].into_iter().cycle()) {
        let cut = Sharing::dealt(more_bytes, more_readers);
        assert_eq!(cut.during(|| crate::agree(problem, input.as_bytes())), whole, "{cut:?}");
    }
    whole
}

#[test]
fn answers_and_rejections_are_the_same_wherever_an_input_is_cut() {
    for problem in [Handle::of::<hiring::Hiring>(), Handle::of::<jury_bets::JuryBets>()] {
        for (shape, sizes) in problem.shapes().into_iter().filter(|it| it.1[0] == Size::Tiny) {
            let input = problem.generate(shape, sizes[0], 1).unwrap();
            however_cut(problem, &input).unwrap();
            let lines: Vec<&str> = input.split_inclusive('\n').collect();
            for at in (0..lines.len()).filter(|&at| lines[at] != "\n") {
                let doubled = [&lines[..=at], &lines[at..]].concat().concat();
                assert!(matches!(however_cut(problem, &doubled), Err(Error::Input(_))));
            }
        }
    }
}

#[test]
fn skills_that_read_as_a_candidate_and_names_that_repeat_survive_any_cut() {
    let hiring = Handle::of::<hiring::Hiring>();
    let input = "0 0 9 0\n\n3\nb 1 1 1 5\nz 9 8 7 0\nab 1 1 1 5\ny 9 8 7 0\naa 1 1 1 0\n\n";
    assert_eq!(however_cut(hiring, input).unwrap(), "ab\nb\naa\n");
    assert!(matches!(however_cut(hiring, &input.replace("aa", "b")), Err(Error::Input(_))));
    let jury = Handle::of::<jury_bets::JuryBets>();
    for repeated in ["2 1 1 1\na 0\na 1\nt +\n", "1 1 2 1\na 0\nt -\nt +\n"] {
        assert!(matches!(however_cut(jury, repeated), Err(Error::Input(_))));
    }
}

#[test]
fn real_threads_agree_with_the_reference_at_max_size() {
    for problem in [Handle::of::<hiring::Hiring>(), Handle::of::<jury_bets::JuryBets>()] {
        let input = problem.generate("random", Size::Max, 1).unwrap();
        assert!(input.len() > 1 << 20);
        crate::agree(problem, input.as_bytes()).unwrap();
    }
}

fn explanation(problem: usize, input: &str) -> Vec<String> {
    let case = registry()[problem].open().format.read(input.as_bytes(), Mode::Exact).unwrap();
    case.explain().unwrap().unwrap().lines().map(String::from).collect()
}

#[test]
fn hiring_gives_each_rating_or_reason_for_failing() {
    let input = "2 40 50000 2\ngo c\n4\nAnn 2 40 50000 3\nc go x\nBob 1 39 50001 0\n\nCy 2 40 50000 1\nc\nDi 3 50 9 2\ngo c\n";
    let expected = [
        "Di passes with rating 506 = score 50*10 + optional 0*5 + exp 3*2 - floor(9/10000)",
        "Ann passes with rating 404 = score 40*10 + optional 1*5 + exp 2*2 - floor(50000/10000)",
        "Bob fails: exp 1 is below 2; score 39 is below 40; salary 50001 is above 50000; lacks c, go",
        "Cy fails: lacks go",
    ];
    assert_eq!(explanation(0, input), expected);
}

#[test]
fn hiring_names_the_open_points_that_an_input_rests_on() {
    let input = "0 0 10000 2\nk0 k0\n2\nann 0 0 10000 1\nk0\nBob 0 0 10000 1\nk0\n";
    let expected = [
        "note: required skill k0 is repeated; the list is a set",
        "note: names are ordered by bytes, so Bob comes before ann",
        "note: a skill may have digits, as k0 does",
        "note: a rating can be negative",
    ];
    assert_eq!(explanation(0, input)[..4], expected);
    assert_eq!(explanation(0, "0 0 1 0\n\n2\na 0 0 1 0\n\nb 0 0 1 0\n\n").len(), 2);
}

#[test]
fn chess_form_gives_the_neighbours_and_their_votes() {
    let expected = [
        "row 2 (q) at distance 1 = (4-5)^2 votes for b",
        "row 3 (r) at distance 2 = (6-5)^2 + (6-5)^2 votes for a",
        "row 4 (s) at distance 4 = (7-5)^2 votes for b",
        "row 1 (p) at distance 9 = (2-5)^2 is the nearest that does not vote",
        "votes: a 1, b 2",
    ];
    assert_eq!(
        explanation(1, "5\np 2 - a\nq - 4 b\nr 6 6 a\ns 7 - b\nt - - a\nQUERY 5 5\n"),
        expected
    );
    let expected = [
        "note: rows at infinite distance still vote",
        "note: QUERY is a legal id; rows are read by their count",
        "note: ids may be repeated, as x is",
        "row 1 (QUERY) at infinite distance votes for c",
        "row 2 (x) at infinite distance votes for b",
        "row 3 (x) at infinite distance votes for a",
        "row 4 (y) at infinite distance does not vote: it is the later row",
        "votes: a 1, b 1, c 1; a tie goes to the smallest label",
    ];
    assert_eq!(explanation(1, "4\nQUERY 1 1 c\nx 1 1 b\nx 1 1 a\ny 1 1 c\nQUERY - -\n"), expected);
    assert_eq!(explanation(1, "1\nx 1 1 a\nQUERY 1 1\n")[1], "votes: a 1");
}

#[test]
fn jury_bets_gives_each_jurors_error() {
    let expected = [
        "note: a juror and a team may share a name, as with b",
        "note: a name may be all digits, as 7 is",
        "1 of 2 win: floor(2*5/1) = 10",
        "teams that solved each problem: 1 0",
        "b wins with error 0 = |1-1| + |0-0|",
        "7 loses with error 2 = |0-1| + |1-0|",
    ];
    assert_eq!(explanation(2, "2 5 1 2\n7 0 1\nb 1 0\nb + -\n"), expected);
    let wide = format!("1 5 1 9\na{}\nt{}\n", " 0".repeat(9), " +".repeat(9));
    assert_eq!(explanation(2, &wide)[2], "a wins with error 9");
}
