//! What the judge asks of a failure before it is shrunk or reported.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use pretty_assertions::assert_eq;

use super::judging::name;
use super::mocks::{
    Act, ENDLESS, MockProgram, RIGHT, Script, WRONG, case, checker, guessed_case,
    with_learned_rules, with_reference,
};
use crate::judge::{Failure, Judge, Purpose};
use crate::oracle::Oracle;
use crate::problem::{AnyProblem, Case, Provenance, Start, Stop, Validator};

const SEARCH: Purpose<'_> = Purpose::Search { start: Start::Plain, is_needed: &|| true };
const CRASH: Script = |_| Act::Crash;

/// A program with its judge.
struct Judged<'a> {
    judge: Judge<'a>,
    program: Arc<MockProgram>,
}

impl Judged<'_> {
    fn verdict(&self, case: &Case, purpose: Purpose<'_>) -> &'static str {
        self.judge.observe(&*self.program, case, purpose).map_or("error", |it| name(&it.verdict))
    }

    fn failure(&self, case: &Case, purpose: Purpose<'_>) -> Failure {
        self.judge.observe(&*self.program, case, purpose).unwrap().failure().unwrap()
    }
}

fn with_judge<T>(problem: &AnyProblem, program: Script, test: impl FnOnce(&Judged<'_>) -> T) -> T {
    test(&Judged { judge: Judge::new(&Oracle::new(problem)), program: MockProgram::new(program) })
}

fn candidate(like: &Failure) -> Purpose<'_> {
    Purpose::Candidate { like, start: Start::Plain, timeout: None }
}

/// The last verdict on a case that has failed, and how often the program ran in all.
fn confirmed(reference: Script, program: Script, case: &Case) -> (&'static str, usize) {
    with_judge(&with_learned_rules(reference), program, |judged| {
        let failure = judged.failure(case, SEARCH);
        (judged.verdict(case, Purpose::Confirmation(&failure)), judged.program.runs().len())
    })
}

#[test]
fn a_case_that_a_validator_rejects_is_not_run() {
    struct Rejecting;
    impl Validator for Rejecting {
        fn objection(&self, _: &[u8], _: Provenance) -> Result<Option<String>, Stop> {
            Ok(Some(String::new()))
        }
    }
    let problem = AnyProblem { validators: vec![Arc::new(Rejecting)], ..with_reference(RIGHT).0 };
    with_judge(&problem, CRASH, |judged| {
        assert_eq!((judged.verdict(&case(1), SEARCH), judged.program.runs().len()), ("invalid", 0));
    });
}

#[test]
fn a_failure_comes_again_before_it_is_reported_unless_it_was_timed_twice() {
    let once: Script = |call| if call.repeat == 0 { Act::Wrong } else { Act::Right };
    let changing: Script = |call| if call.repeat == 0 { Act::Crash } else { Act::Wrong };
    assert_eq!(
        [WRONG, once, changing, ENDLESS].map(|it| confirmed(RIGHT, it, &case(1))),
        [("wrong-answer", 2), ("flaky", 2), ("flaky", 2), ("time-limit", 2)]
    );
}

#[test]
fn a_reference_must_repeat_its_answer_before_anyone_is_blamed_by_it() {
    let varies: Script = |call| if call.repeat == 0 { Act::Right } else { Act::Wrong };
    let crashes: Script = |call| if call.repeat == 0 { Act::Right } else { Act::Crash };
    let is_delayed: Script = |call| Act::Take(if call.repeat == 0 { 0 } else { 9000 });
    assert_eq!(
        [varies, crashes, is_delayed].map(|it| confirmed(it, WRONG, &case(1)).0),
        ["error", "error", "wrong-answer"]
    );
    assert_eq!(confirmed(varies, WRONG, &guessed_case(1)).0, "invalid");
    // A crash rests on no answer.
    assert_eq!(confirmed(varies, CRASH, &case(1)).0, "runtime-error");
    let (problem, _) = with_reference(varies);
    assert_eq!(
        with_judge(&problem, WRONG, |it| it.verdict(&case(1), Purpose::UsersInput)),
        "error"
    );
}

#[test]
fn a_checker_that_changes_its_mind_is_an_error() {
    let has_rejected = AtomicBool::new(false);
    let checker =
        checker(move |answer, output| answer == output || has_rejected.swap(true, Relaxed));
    with_judge(&AnyProblem { checker, ..with_reference(RIGHT).0 }, WRONG, |judged| {
        let failure = judged.failure(&case(1), SEARCH);
        assert_eq!(judged.verdict(&case(1), Purpose::Confirmation(&failure)), "error");
    });
}

#[test]
fn a_crash_on_a_rejected_case_leaves_only_answered_failures_certain() {
    let (problem, _) = with_reference(|call| if call.n == 2 { Act::Reject } else { Act::Right });
    for (program, stays_certain) in [(CRASH, false), (WRONG, true)] {
        with_judge(&problem, program, |judged| {
            let answered = judged.failure(&case(9), SEARCH);
            let unanswered = Failure { answer: None, ..answered.clone() };
            let certain =
                || [&answered, &unanswered].map(|it| judged.judge.is_certain(&case(9), it));
            assert_eq!(judged.verdict(&case(2), SEARCH), "invalid");
            judged.failure(&case(3), candidate(&answered));
            assert_eq!(certain(), [true, true]);
            assert_eq!(judged.verdict(&case(2), candidate(&answered)), "invalid");
            assert_eq!(certain(), [true, stays_certain]);
        });
    }
}

#[test]
fn a_smaller_guess_must_keep_the_references_answer() {
    let problem = with_learned_rules(|call| match call.n {
        1 => Act::Reject,
        ..9 => Act::Take(1_000_000),
        _ => Act::Right,
    });
    let verdict = |smaller: Case, was_answered: bool| {
        with_judge(&problem, CRASH, |judged| {
            let first = judged.failure(&case(9), SEARCH);
            let like = Failure { answer: first.answer.clone().filter(|_| was_answered), ..first };
            judged.verdict(&smaller, candidate(&like))
        })
    };
    assert_eq!([verdict(guessed_case(1), false), verdict(guessed_case(2), true)], ["invalid"; 2]);
    assert_eq!([verdict(guessed_case(2), false), verdict(case(2), true)], ["runtime-error"; 2]);
}

#[test]
fn a_smaller_time_out_names_the_programs_own_limit() {
    with_judge(&with_reference(RIGHT).0, ENDLESS, |judged| {
        let (like, timeout) = (&judged.failure(&case(9), SEARCH), Some(Duration::from_secs(3)));
        let purpose = Purpose::Candidate { like, start: Start::Plain, timeout };
        assert_eq!(judged.failure(&case(1), purpose).why, "still running after 2 s");
    });
}

#[test]
fn a_timing_looks_at_no_output() {
    let timed = |program| {
        let purpose = Purpose::Timing { is_needed: &|| true };
        with_judge(&with_reference(RIGHT).0, program, |judged| judged.verdict(&case(1), purpose))
    };
    assert_eq!([WRONG, CRASH].map(timed), ["not reproduced", "runtime-error"]);
}
