//! The vote among a package's accepted submissions.

use pretty_assertions::assert_eq;

use super::mocks::{
    Act, ENDLESS, MockProgram, RIGHT, Script, WRONG, case, checker, long_case, with_reference,
};
use crate::oracle::{Need, Oracle, Reply, Vote};
use crate::problem::{AnyProblem, Case, Start};

/// Whether the answer is right, how it was voted, and how many voters ran.
fn vote(problem: AnyProblem, voters: &[Script], case: &Case, need: Need) -> (bool, Vote, usize) {
    let mocks = Vec::from_iter(voters.iter().map(|&it| MockProgram::new(it)));
    let problem =
        AnyProblem { voters: mocks.iter().map(|it| it.clone() as _).collect(), ..problem };
    let Ok(Reply::Answer(answer)) = Oracle::new(&problem).ask(case, need, Start::Plain) else {
        panic!("there is no answer");
    };
    (answer.text.trim() == "2", answer.vote, mocks.iter().map(|it| it.runs().len()).sum())
}

fn full(reference: Script, voters: &[Script]) -> (bool, Vote, usize) {
    vote(with_reference(reference).0, voters, &case(1), Need::Required)
}

fn hasty(reference: Script, voters: &[Script]) -> (bool, Vote, usize) {
    vote(with_reference(reference).0, voters, &case(1), Need::Optional)
}

#[test]
fn the_majority_answers_and_a_tie_leaves_the_references_answer() {
    assert_eq!(full(WRONG, &[RIGHT, |_| Act::Pad(1)]), (true, Vote::Won, 2));
    assert_eq!(full(RIGHT, &[WRONG]), (true, Vote::Tied, 1));
    assert_eq!(full(|_| Act::Crash, &[RIGHT]), (true, Vote::None, 1));
}

#[test]
fn a_voter_that_fails_abstains() {
    assert_eq!(full(RIGHT, &[|_| Act::Crash, |_| Act::Crash, ENDLESS]), (true, Vote::None, 3));
    assert_eq!(full(WRONG, &[ENDLESS, RIGHT, RIGHT]), (true, Vote::Won, 3));
    assert_eq!(hasty(RIGHT, &[|_| Act::Crash, RIGHT]), (true, Vote::Won, 2));
}

#[test]
fn an_answer_that_the_checker_rejects_gets_no_vote() {
    let checker = checker(|_, output| output == "2\n");
    let problem = AnyProblem { checker, ..with_reference(WRONG).0 };
    assert_eq!(vote(problem, &[WRONG, RIGHT], &case(1), Need::Required), (true, Vote::None, 2));
}

#[test]
fn two_that_share_a_bug_win_only_until_someone_is_to_be_blamed() {
    let voters = [WRONG, RIGHT, RIGHT, RIGHT];
    assert_eq!(hasty(WRONG, &voters), (false, Vote::Won, 1));
    assert_eq!(full(WRONG, &voters), (true, Vote::Won, 4));
}

#[test]
fn a_search_waits_for_no_slow_voter_unless_two_disagree() {
    let slow: Script = |_| Act::Take(1000);
    assert_eq!(hasty(WRONG, &[slow, RIGHT]), (false, Vote::None, 1));
    assert_eq!(full(WRONG, &[slow, RIGHT]), (true, Vote::Won, 2));
    assert_eq!(hasty(WRONG, &[RIGHT, slow, RIGHT]), (true, Vote::Won, 3));
}

#[test]
fn a_long_case_is_voted_on_only_when_someone_is_to_be_blamed() {
    let voted = |need| vote(with_reference(RIGHT).0, &[RIGHT], &long_case(1), need).1;
    assert_eq!([Need::Optional, Need::Required].map(voted), [Vote::None, Vote::Won]);
}
