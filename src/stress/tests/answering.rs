//! What the oracle answers, and how often it runs the reference for that.

use std::time::Duration;

use pretty_assertions::assert_eq;

use super::mocks::{
    Act, ENDLESS, MockProgram, RIGHT, Script, TIME_LIMIT, case, checker, guessed_case, long_case,
    with_learned_rules, with_reference,
};
use crate::oracle::{Answer, Need, NoAnswer, Oracle, Reply};
use crate::problem::Start::{Plain, Quick};
use crate::problem::{
    AnyExample, AnyProblem, Assessment, Case, Interaction, Run, Start, StoredText,
};

/// The answer's text, or why there is none.
fn ask(oracle: &Oracle<'_>, case: &Case, need: Need, start: Start) -> String {
    let why_not = match oracle.ask(case, need, start) {
        Ok(Reply::Answer(answer)) => return answer.text.to_string(),
        Ok(Reply::NoAnswer(NoAnswer::TooSlow)) => "too slow",
        Ok(Reply::NoAnswer(_)) => "fails",
        Ok(Reply::Invalid) => "invalid",
        Ok(Reply::Disagreement(_)) => "disagreement",
        Err(_) => "error",
    };
    why_not.to_owned()
}

fn ask_once(problem: &AnyProblem, n: u32, need: Need) -> String {
    ask(&Oracle::new(problem), &case(n), need, Plain)
}

fn starts(program: &MockProgram) -> Vec<Start> {
    program.runs().iter().map(|(call, _)| call.start).collect()
}

fn with_example(problem: AnyProblem, input: &Case, answer: &str) -> AnyProblem {
    let stored = |text: &str| StoredText::in_memory(text.to_owned());
    let (input, answer) = (stored(input.text()), Some(stored(answer)));
    AnyProblem {
        examples: vec![AnyExample { name: None, is_shown: true, input, answer }],
        ..problem
    }
}

#[test]
fn a_quick_answer_is_asked_again_plainly_and_ends_the_quick_starts_if_it_differs() {
    let differs: Script = |call| if call.start == Quick { Act::Wrong } else { Act::Right };
    for (script, last) in [(RIGHT, Quick), (differs, Plain)] {
        let (problem, reference) = with_reference(script);
        let oracle = Oracle::new(&problem);
        let answers = [(1, Quick), (1, Plain), (1, Plain), (2, Quick)]
            .map(|(n, start)| ask(&oracle, &case(n), Need::Optional, start));
        assert_eq!(answers[1..], ["2\n", "2\n", "4\n"]);
        assert_eq!(starts(&reference), [Quick, Plain, last]);
    }
}

#[test]
fn a_long_answer_is_kept_whole_for_a_class_and_else_not_at_all() {
    for (is_class, runs) in [(true, 1), (false, 2)] {
        let (problem, reference) = with_reference(|_| Act::Pad(600));
        let mut oracle = Oracle::new(&problem);
        is_class.then(|| oracle.keep_all_replies().unwrap());
        let lens = [(); 2].map(|()| ask(&oracle, &case(1), Need::Optional, Plain).len());
        assert_eq!((lens, reference.runs().len()), ([602; 2], runs));
    }
}

#[test]
fn a_class_shares_a_missing_answer_until_one_is_required() {
    let (problem, _) =
        with_reference(|call| if call.repeat == 0 { Act::Exhaust } else { Act::Right });
    let mut oracle = Oracle::new(&problem);
    oracle.keep_all_replies().unwrap();
    let asked = |n, need| ask(&oracle, &case(n), need, Plain);
    assert_eq!([asked(2, Need::Optional), asked(3, Need::Required)], ["fails"; 2]);
    // Once a larger case is answered, this one would be worth another try.
    assert_eq!(asked(3, Need::Required), "6\n");
    assert_eq!([asked(2, Need::Optional), asked(2, Need::Required)], ["fails", "4\n"]);
}

#[test]
fn a_references_crash_is_an_error_only_where_size_cannot_explain_it() {
    let (crashes, exhausts) = (with_reference(|_| Act::Crash), with_reference(|_| Act::Exhaust).0);
    assert_eq!(ask_once(&crashes.0, 1000, Need::UsersInput), "error");
    assert_eq!(starts(&crashes.1), [Plain]);
    assert_eq!(ask_once(&crashes.0, 1, Need::Validity), "fails");
    assert_eq!(ask_once(&exhausts, 1, Need::Optional), "fails");
    assert_eq!(ask_once(&with_reference(ENDLESS).0, 1, Need::Optional), "too slow");
}

#[test]
fn a_guess_that_breaks_the_reference_is_invalid_and_that_is_not_remembered() {
    let problem = with_learned_rules(|_| Act::Crash);
    let oracle = Oracle::new(&problem);
    let replies = [guessed_case(1), case(1)].map(|it| ask(&oracle, &it, Need::Optional, Plain));
    assert_eq!(replies, ["invalid", "error"]);
}

#[test]
fn a_reference_that_runs_out_of_time_is_not_waited_for_in_vain() {
    let runs = |questions: &[(u32, Need)]| {
        let (problem, reference) = with_reference(ENDLESS);
        let oracle = Oracle::new(&problem);
        questions.iter().for_each(|&(n, need)| _ = ask(&oracle, &case(n), need, Plain));
        reference.runs().len()
    };
    let slow = Need::AsSlowAs(Duration::from_secs(1));
    assert_eq!(runs(&[(1000, Need::Optional), (2000, Need::Optional)]), 1);
    assert_eq!(runs(&[(1000, Need::Validity), (1000, Need::Validity)]), 1);
    assert_eq!(runs(&[(1000, slow), (2000, slow), (3000, slow)]), 2);
}

#[test]
fn an_examples_answer_checks_the_reference_and_stands_in_for_it() {
    let reply = |script| {
        ask_once(&with_example(with_reference(script).0, &case(1), "2"), 1, Need::Optional)
    };
    assert_eq!([RIGHT, ENDLESS, |_| Act::Wrong].map(reply), ["2", "2", "error"]);
    // To a checker it may be a hint, and no output.
    let problem =
        AnyProblem { checker: checker(|_, output| output == "2\n"), ..with_reference(RIGHT).0 };
    assert_eq!(ask_once(&with_example(problem, &case(1), "hint"), 1, Need::Optional), "2\n");
}

#[test]
fn only_a_short_example_gets_the_references_own_time_limit() {
    for (input, is_short) in [(case(1), true), (long_case(1), false)] {
        let (problem, reference) = with_reference(ENDLESS);
        ask(&Oracle::new(&with_example(problem, &input, "2")), &input, Need::Optional, Plain);
        assert_eq!(reference.runs()[0].1.time == TIME_LIMIT, is_short);
    }
}

#[test]
fn twins_disagree_only_if_they_do_when_started_plainly() {
    let reply = |optimized: Script| {
        let optimized = vec![MockProgram::new(optimized) as _];
        let problem = AnyProblem { optimized, ..with_reference(RIGHT).0 };
        ask(&Oracle::new(&problem), &case(1), Need::Optional, Quick)
    };
    let if_quick: Script = |call| if call.start == Quick { Act::Wrong } else { Act::Right };
    assert_eq!(
        [if_quick, |_| Act::Pad(1), |_| Act::Wrong].map(reply),
        ["2\n", "2\n", "disagreement"]
    );
}

#[test]
fn no_checker_overrules_an_interactors_rejection() {
    let problem = AnyProblem { checker: checker(|_, _| true), ..with_reference(RIGHT).0 };
    let assessment = Some(Assessment::Rejected(String::new()));
    let interaction = Some(Interaction { assessment, transcript: "".into() });
    let run = Run { interaction, ..Run::default() };
    let checked = Oracle::new(&problem).check(&case(1), Some(&Answer::known("2")), &run);
    assert!(matches!(checked, Ok(Some(Assessment::Rejected(_)))));
}

#[test]
fn a_checker_that_rejects_the_answer_is_broken_unless_the_case_is_a_guess() {
    let checker = checker(|_, output| output == "2\n");
    let problem = AnyProblem { checker, ..with_reference(RIGHT).0 };
    let oracle = Oracle::new(&problem);
    let accepts = |case: Case| {
        let Ok(Reply::Answer(answer)) = oracle.ask(&case, Need::Optional, Plain) else { panic!() };
        (oracle.accepts_answer(&case, &answer).ok(), oracle.has_unjudgeable_case())
    };
    assert_eq!(
        [case(1), case(2), guessed_case(3)].map(accepts),
        [(Some(true), false), (None, false), (Some(false), true)]
    );
}

#[test]
fn a_checker_that_lets_wrong_outputs_pass_is_broken_until_it_rejects_one() {
    let checker = checker(|_, output| output != "rejected");
    let problem = AnyProblem { checker, ..with_reference(RIGHT).0 };
    let oracle = Oracle::new(&problem);
    let is_sound_after = |output: &str| {
        let run = Run { output: output.into(), ..Run::default() };
        oracle.check(&case(1), Some(&Answer::known("2")), &run).unwrap();
        oracle.require_sound_checker().is_ok()
    };
    assert_eq!(["2", "rejected"].map(is_sound_after), [false, true]);
}
