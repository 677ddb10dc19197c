//! When the judge runs a program again, and what it makes of that.

use pretty_assertions::assert_eq;

use super::mocks::{Act, ENDLESS, MockProgram, RIGHT, Script, case, with_reference};
use crate::judge::{Judge, Purpose, Verdict};
use crate::oracle::Oracle;
use crate::problem::Start;
use crate::problem::Start::{Deciding, Plain, Quick};

pub(super) fn name(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Invalid => "invalid",
        Verdict::Correct => "correct",
        Verdict::Unchecked(_) => "unchecked",
        Verdict::Failed(failure) if failure.is_borderline => "borderline",
        Verdict::Failed(failure) => failure.kind().name(),
        Verdict::Flaky(_) => "flaky",
        Verdict::NotReproduced => "not reproduced",
        _ => "other",
    }
}

/// The verdicts on a search's cases, and how the program was started in each of its runs.
fn search(reference: Script, program: Script, inputs: &[u32]) -> (Vec<&'static str>, Vec<Start>) {
    let (problem, program) = (with_reference(reference).0, MockProgram::new(program));
    let oracle = Oracle::new(&problem);
    let (judge, purpose) =
        (Judge::new(&oracle), Purpose::Search { start: Quick, is_needed: &|| true });
    let verdict = |&n: &u32| {
        judge.observe(&*program, &case(n), purpose).map_or("error", |it| name(&it.verdict))
    };
    let verdicts = inputs.iter().map(verdict).collect();
    (verdicts, program.runs().iter().map(|(call, _)| call.start).collect())
}

#[test]
fn a_right_answer_takes_one_run_and_a_failure_is_repeated_plainly() {
    assert_eq!(search(RIGHT, RIGHT, &[1]), (vec!["correct"], vec![Quick]));
    assert_eq!(search(RIGHT, |_| Act::Wrong, &[1]), (vec!["wrong-answer"], vec![Quick, Plain]));
    assert_eq!(search(RIGHT, |_| Act::Crash, &[1]), (vec!["runtime-error"], vec![Quick, Plain]));
}

#[test]
fn a_failure_that_does_not_come_again_is_flaky() {
    let once: Script = |call| if call.repeat == 0 { Act::Wrong } else { Act::Right };
    assert_eq!(search(RIGHT, once, &[1]).0, ["flaky"]);
    // It fails in quick runs only, but not in all of them.
    let often: Script =
        |call| if matches!(call.repeat, 0 | 2 | 4) { Act::Wrong } else { Act::Right };
    assert_eq!(search(RIGHT, often, &[1]).0, ["flaky"]);
}

#[test]
fn a_failure_of_every_quick_run_and_no_plain_one_ends_the_quick_starts() {
    let script: Script = |call| if call.start == Quick { Act::Crash } else { Act::Right };
    let (verdicts, starts) = search(RIGHT, script, &[1, 2]);
    assert_eq!(verdicts, ["correct", "correct"]);
    assert_eq!(starts, [[Quick, Plain].repeat(9), vec![Plain]].concat());
}

#[test]
fn a_plain_run_that_fails_otherwise_is_the_one_reported_and_ends_the_quick_starts() {
    let script: Script = |call| if call.start == Quick { Act::Crash } else { Act::Wrong };
    assert_eq!(
        search(RIGHT, script, &[1, 2]),
        (vec!["wrong-answer"; 2], vec![Quick, Plain, Plain])
    );
}

#[test]
fn the_quick_start_is_not_blamed_if_its_failures_differ_or_a_plain_run_fails_later() {
    let differing: Script = |call| match (call.start, call.repeat) {
        (Quick, 0) => Act::Crash,
        (Quick, _) => Act::Wrong,
        _ => Act::Right,
    };
    let late: Script =
        |call| if call.start == Quick || call.repeat > 1 { Act::Crash } else { Act::Right };
    assert_eq!([differing, late].map(|it| search(RIGHT, it, &[1]).0), [["flaky"]; 2]);
}

#[test]
fn a_slow_reference_gets_more_time_only_beside_a_slow_program() {
    let slow: Script = |_| Act::Take(2700);
    assert_eq!(search(slow, |_| Act::Take(1500), &[1]).0, ["correct"]);
    assert_eq!(search(slow, |_| Act::Take(200), &[1]).0, ["unchecked"]);
    let rejects_late: Script = |call| if call.repeat == 0 { Act::Take(3000) } else { Act::Reject };
    assert_eq!(search(rejects_late, |_| Act::Take(1500), &[1]).0, ["invalid"]);
    let crashes_at_first: Script = |call| if call.repeat < 2 { Act::Crash } else { Act::Right };
    assert_eq!(search(crashes_at_first, |_| Act::Take(1500), &[1000]).0, ["unchecked"]);
}

#[test]
fn a_time_out_is_timed_again_and_only_then_counts() {
    let disturbed: Script = |call| Act::Take(if call.repeat == 0 { 2500 } else { 100 });
    assert_eq!(search(RIGHT, disturbed, &[1]), (vec!["correct"], vec![Quick, Deciding]));
    assert_eq!(search(RIGHT, |_| Act::Take(2500), &[1]).0, ["borderline"]);
    assert_eq!(search(RIGHT, |_| Act::Take(2000), &[1]).0, ["borderline"]);
    assert_eq!(
        search(RIGHT, |_| Act::Take(9000), &[1]),
        (vec!["time-limit"], vec![Quick, Deciding])
    );
}

#[test]
fn a_wrong_answer_in_the_second_timing_is_not_lost() {
    let script: Script = |call| if call.repeat == 0 { Act::Take(2500) } else { Act::Wrong };
    assert_eq!(search(RIGHT, script, &[1]).0, ["wrong-answer"]);
}

#[test]
fn a_reference_that_is_wrong_only_when_started_quickly_blames_nobody() {
    let reference: Script = |call| if call.start == Quick { Act::Wrong } else { Act::Right };
    assert_eq!(search(reference, RIGHT, &[1, 2]).0, ["correct", "correct"]);
}

#[test]
fn a_case_that_the_reference_rejects_is_not_run() {
    assert_eq!(search(|_| Act::Reject, |_| Act::Crash, &[1]), (vec!["invalid"], vec![]));
}

#[test]
fn with_no_answer_only_a_crash_or_a_limit_counts() {
    assert_eq!(search(ENDLESS, |_| Act::Wrong, &[1]).0, ["unchecked"]);
    assert_eq!(search(ENDLESS, |_| Act::Crash, &[1]).0, ["runtime-error"]);
}

#[test]
fn a_references_crash_is_an_error_on_a_tiny_case_and_its_reach_on_a_large_one() {
    assert_eq!(search(|_| Act::Crash, RIGHT, &[1_000_000, 1]).0, ["unchecked", "error"]);
}

#[test]
fn a_case_that_is_no_longer_needed_is_given_up_before_its_run() {
    let (problem, program) = (with_reference(RIGHT).0, MockProgram::new(RIGHT));
    let purpose = Purpose::Search { start: Quick, is_needed: &|| false };
    let result = Judge::new(&Oracle::new(&problem)).observe(&*program, &case(1), purpose);
    assert!(result.is_err() && program.runs().is_empty());
}

#[test]
fn the_reference_answers_each_case_once() {
    let ((problem, reference), program) = (with_reference(RIGHT), MockProgram::new(RIGHT));
    let (oracle, purpose) =
        (Oracle::new(&problem), Purpose::Search { start: Quick, is_needed: &|| true });
    for n in [1, 2, 1, 1] {
        Judge::new(&oracle).observe(&*program, &case(n), purpose).unwrap();
    }
    assert_eq!((reference.runs().len(), program.runs().len()), (2, 4));
}
