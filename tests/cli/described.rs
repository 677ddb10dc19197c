//! A problem that a `.twin` file describes, through each command.

use pretty_assertions::assert_eq;

use crate::support::{FAST, Folder, SUM, SUM_PY, WRONG_SUM_PY};

fn folder() -> Folder {
    Folder::new().with("p.twin", SUM).with("right.py", SUM_PY).with("wrong.py", WRONG_SUM_PY)
}

/// `p.twin` with more lines, and a helper `h.py` that has read `n` and `a`.
fn with_helper(settings: &str, helper: &str) -> Folder {
    let start = "import sys\nn = int(input()); a = list(map(int, input().split()))\n";
    folder().with("p.twin", format!("{SUM}{settings}\n")).with("h.py", format!("{start}{helper}\n"))
}

#[test]
fn list_says_how_the_rules_were_read_and_runs_nothing() {
    let folder = with_helper("reference: sh -c 'touch ran'", "");
    folder
        .sh("twincheck list p.twin")
        .exits(0)
        .prints("1 ≤ n; n ≤ 1000")
        .prints("an integer from -1000000000 to")
        .prints("swarm");
    assert!(!folder.path("ran").exists());
}

#[test]
fn gen_validate_and_solve_take_a_description() {
    let folder = with_helper("reference: right.py", "").with("untidy", "\u{FEFF}2\r\n 3  4");
    folder
        .sh("twincheck gen p.twin --size max --seed 1 > big; twincheck validate p.twin big")
        .exits(0);
    assert!(folder.read("big").starts_with("1000\n"));
    folder.sh("twincheck validate p.twin untidy").exits(1).prints("byte order mark");
    assert_eq!(folder.sh("twincheck solve p.twin untidy").exits(0).out, "7\n");
    folder.sh("echo 0 | twincheck solve p.twin").fails_with("expected n from 1 to 1000");
}

#[test]
fn a_bad_setting_is_shown_in_its_line() {
    for (line, message) in [
        ("refrence: right.py", "p.twin: line 3, column 1: unknown setting `refrence`"),
        ("reference: nosuch.py", "line 3, column 12: no file or command `nosuch.py`"),
        ("timeout: soon", "line 3, column 10: expected seconds"),
        ("output: exact", "expected `any case`"),
        ("reach: m ≤ 5", "line 3, column 8: unknown name `m`"),
        ("examples: nowhere/*.in", "no such file"),
        ("stack: 8\nstack: 9", "line 4, column 1: `stack` is set twice"),
    ] {
        with_helper(line, "").sh("twincheck list p.twin").fails_with(message);
    }
}

#[test]
fn a_command_that_cannot_work_shows_the_one_that_does() {
    let run = |arguments| folder().sh(&format!("twincheck stress {arguments}"));
    run("wrong.py right.py")
        .fails_with("twincheck stress problem.twin wrong.py --reference right.py");
    run("p.twin wrong.py right.py")
        .fails_with("twincheck stress p.twin wrong.py --reference right.py");
    run("streak wrong.py").fails_with("twincheck stress problem.twin sol.cpp --reference brute.py");
}

#[test]
fn a_finding_is_tiny_replays_and_doubts_the_reference() {
    let folder = folder();
    let ran = folder.sh("twincheck stress p.twin wrong.py --reference right.py").exits(1);
    let ran = ran.prints("input\n  1\n  -1\n").prints("`right.py`, may be the one that is wrong");
    let replay = ran.out.lines().find(|line| line.starts_with("  twincheck")).unwrap();
    assert_eq!(folder.sh(replay).out, ran.out);
    assert!(
        ran.out.lines().count() < 24
            && ran.out.lines().last().unwrap().starts_with("wrong-answer: ")
    );
}

#[test]
fn paths_start_from_the_file_and_a_flag_wins() {
    let folder = with_helper("reference: wrong.py", "");
    let stress = |flags| {
        folder
            .sh(&format!("mkdir -p d; cd d; twincheck stress ../p.twin ../right.py {FAST} {flags}"))
    };
    stress("").exits(1);
    stress("--reference ../right.py").exits(0);
}

#[test]
fn with_no_reference_every_case_is_judged_on_crashes_alone() {
    let passed =
        folder().sh(&format!("twincheck stress p.twin wrong.py {FAST} --json")).exits(0).json();
    assert_eq!(passed["unjudged"], passed["cases"]);
    let found =
        with_helper("", "assert n < 3").sh("twincheck stress p.twin h.py --json").exits(1).json();
    assert_eq!((&found["input"], found["expected"].is_null()), (&"3\n0 0 0\n".into(), true));
}

#[test]
fn a_reference_that_fails_on_large_cases_has_reached_its_limit() {
    for limit in ["assert n <= 10", "while n > 10: pass"] {
        let folder = with_helper("reference: h.py", &format!("{limit}\nprint(sum(a))"));
        let ran = folder.sh("twincheck stress p.twin right.py --cases 150 --seed 2").exits(0);
        ran.prints("with n up to 10\n").prints("more ran with no answer to compare with: h.py ");
    }
}

#[test]
fn beyond_a_stated_reach_the_optimized_twin_answers() {
    let folder = with_helper("reference: h.py\nreach: n ≤ 5", "print(sum(a[:5]))")
        .with("big.py", "input(); print(sum(map(int, input().split()[:20])))");
    folder.sh(&format!("twincheck stress p.twin right.py {FAST}")).exits(0);
    folder.sh(&format!("twincheck stress p.twin big.py {FAST}")).exits(0);
    let found = folder
        .sh("twincheck stress p.twin big.py --optimized right.py --seed 1 --json")
        .exits(1)
        .json();
    assert!(found["input"].as_str().unwrap().starts_with("21\n"));
}

#[test]
fn a_broken_helper_is_named_with_the_input() {
    for (settings, helper, message) in [
        (
            "reference: h.py",
            "print(sum(a) + 0 // (n - 2))",
            "the reference `h.py` fails: the program ended with exit code 1: ZeroDivisionError at h.py:3\ninput\n  2\n",
        ),
        ("reference: h.py", "print(", "`h.py` does not compile"),
        ("reference: h.py", "sys.exit(43)", "no case was valid"),
        ("reference: right.py\nreach: n ≤ 0", "", "no input can meet"),
        ("reference: right.py\nvalidator: false", "", "no case was valid"),
        ("reference: right.py\nvalidator: h.py", "asert(n)", "the validator `h.py` fails"),
        (
            "reference: right.py\nchecker: h.py",
            "",
            "the checker `h.py` fails on the reference's own answer",
        ),
        ("reference: right.py\nchecker: false", "", "rejects the reference's own answer"),
        ("reference: right.py\nchecker: sh -c 'exit 3'", "", "exit code 3\ninput\n"),
        ("reference: right.py\ngenerator: false", "", "the generator `false` fails with seed"),
        ("reference: right.py\ngenerator: echo 0", "", "prints an invalid input"),
    ] {
        with_helper(settings, helper)
            .sh(&format!("twincheck stress p.twin right.py {FAST} --max-size tiny"))
            .fails_with(message);
    }
}

#[test]
fn a_reference_that_answers_no_case_is_trouble() {
    let folder = folder().with("p.twin", "n (500 ≤ n ≤ 900)\nreference: false");
    folder.sh(&format!("twincheck stress p.twin {FAST} -- true")).fails_with("answered no case");
}

#[test]
fn examples_check_the_reference_first() {
    let folder =
        with_helper("examples: *.in", "").with("1.in", "2\r\n-5 1\r\n").with("1.ans", "-4\r\n");
    folder
        .sh("twincheck stress p.twin right.py --reference wrong.py")
        .fails_with("in example 1.in, the reference `wrong.py` does not give its answer");
    folder
        .sh("twincheck stress p.twin wrong.py")
        .exits(1)
        .prints("example 1.in")
        .prints("wrong-answer");
    folder.with("2.in", "1\n").sh("twincheck list p.twin").fails_with("2.in: line 2");
}

#[test]
fn a_validator_or_a_rejecting_reference_keeps_every_counterexample_valid() {
    for settings in ["reference: right.py\nvalidator: h.py", "reference: h.py"] {
        let folder = with_helper(settings, "if len(set(a)) < 3: sys.exit(43)\nprint(sum(a))");
        let found = folder.sh("twincheck stress p.twin wrong.py --seed 1 --json").exits(1).json();
        let values: std::collections::HashSet<_> =
            found["input"].as_str().unwrap().split_whitespace().skip(1).collect();
        assert_eq!(values.len(), 3);
    }
}

#[test]
fn output_and_checker_say_which_answers_are_right() {
    let stress = |folder: &Folder, flags: &str| {
        folder.sh(&format!("twincheck stress p.twin h.py --reference right.py {FAST} {flags}"))
    };
    let close = with_helper("", "print(sum(a) + 1e-7)")
        .with("c.py", "import sys\nout, ans = (float(open(p).read()) for p in sys.argv[2:])\nif out < ans: sys.exit('too low')");
    stress(&close, "").exits(1);
    stress(&close, "--output 'any case, within 10^-6'").exits(0);
    stress(&close, "--checker c.py").exits(0);
    stress(&close.with("h.py", "print(-1e99)"), "--checker c.py")
        .exits(1)
        .prints("the checker says: too low");
}

#[test]
fn a_generators_cases_join_the_derived_ones_and_are_shrunk() {
    let folder =
        with_helper("reference: right.py\ngenerator: g.py", "print(sum(a) + (987650 + 4 in a))")
            .with("g.py", "print(3); print(5, 987000 + 654, 7)");
    assert_eq!(
        folder.sh("twincheck stress p.twin h.py --json").exits(1).json()["input"],
        "1\n987654\n"
    );
}

#[test]
fn a_literal_of_the_source_is_tried() {
    let folder = with_helper("reference: right.py", "print(sum(a) + (777123 in a))");
    assert_eq!(
        folder.sh("twincheck stress p.twin h.py --seed 1 --json").exits(1).json()["input"],
        "1\n777123\n"
    );
}

#[test]
fn a_budget_still_reaches_every_size_and_says_that_it_cut_the_search() {
    let stress = |flags| {
        folder().sh(&format!("twincheck stress p.twin --budget 0.2 {flags} -- sleep 0.1")).exits(0)
    };
    stress("").prints("with n up to 1,000\n").prints("the budget ran out");
    assert_eq!(stress("--json").json()["complete"], false);
}

#[test]
fn from_takes_any_spelling_and_a_cut_string_says_how_far_it_shrank() {
    let folder = Folder::new()
        .with("p.twin", "s (s in [a-z], |s| ≤ 3000)")
        .with("big", format!("\u{FEFF} {}\r\n", "xy".repeat(1012)));
    let ran = folder
        .sh("twincheck stress p.twin --from big -- sh -c 'read s; [ ${#s} -lt 144 ]'")
        .exits(1);
    ran.prints("shrunk from 2025 to 145 bytes").prints("--save FILE");
}
