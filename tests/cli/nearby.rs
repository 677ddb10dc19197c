//! `stress SOURCE` and `test`: the files beside a source, and the failures that are remembered.

use pretty_assertions::assert_eq;
use serde_json::json;

use crate::support::{Folder, SUM, SUM_PY, WRONG_SUM_PY};

const GENERATOR: &str =
    "import random, sys\nrandom.seed(sys.argv[1])\nprint(1)\nprint(random.randint(-9, 9))\n";

fn round() -> Folder {
    Folder::new().with("a.twin", SUM).with("a.py", WRONG_SUM_PY).with("brute.py", SUM_PY)
}

fn with_sample(folder: Folder) -> Folder {
    folder.with("test/sample-1.in", "2\n3 4\n").with("test/sample-1.out", "7\n")
}

fn edit(folder: &Folder, name: &str, text: &str) {
    std::fs::write(folder.path(name), text).unwrap();
}

#[test]
fn a_lone_source_finds_the_rest_and_says_what_it_took() {
    let ran = with_sample(round()).stress("a.py").exits(1).prints("twincheck stress a.py --seed 1");
    assert_eq!(ran.err, "using the description a.twin, the reference brute.py, 1 sample\n");
    let folder = Folder::new().with("x/sol.py", WRONG_SUM_PY).with("x/Naive.py", SUM_PY);
    let ran = folder.with("x/gen.py", GENERATOR).stress("x/sol.py").exits(1);
    assert_eq!(ran.err, "using the reference x/Naive.py, the generator x/gen.py\n");
}

#[test]
fn of_two_files_that_could_serve_neither_is_taken() {
    round().with("naive.cpp", "").stress("a.py").fails_with("brute.py and naive.cpp could each be");
    let folder = round().with("b.twin", SUM).with("c.py", SUM_PY).with("problem.twin", SUM);
    folder.stress("c.py").fails_with("b.twin and problem.twin could each be");
    // A flag, a setting and a file that is named after the source each settle it.
    round().with("naive.cpp", "").stress("a.py --reference brute.py").exits(1);
    round()
        .with("naive.cpp", "")
        .with("a.twin", format!("{SUM}reference: brute.py"))
        .stress("a.py")
        .exits(1);
    round().with("brute.py", "exit(1)").with("a_brute.py", SUM_PY).stress("a.py").exits(1);
}

#[test]
fn another_sources_files_and_scratch_files_are_left_alone() {
    let folder =
        round().with("b.py", SUM_PY).with("a_input0.txt", "1\n5\n").with("a_output0.txt", "5\n");
    folder.stress("b.py").fails_with("nothing says what an input looks like");
    folder.sh("twincheck test b.py").fails_with("there is no sample");
    let folder = folder
        .with("a.in", "scratch")
        .with("a.out", b"\x7fELF\0")
        .with("b1.in", "x")
        .with("b1.out", "y");
    folder.sh("twincheck test a.py").exits(0).prints("ok: 1 of 1 test passed");
}

#[test]
fn test_reads_what_each_tool_saves_and_shows_the_difference() {
    let cph = json!({"tests": [{"input": "1\n-5", "output": "-5"}], "timeLimit": 2000, "memoryLimit": 256});
    for files in [
        &[("test/sample-1.in", "1\r\n-5\r\n"), ("test/sample-1.out", "-5\r\n")][..],
        &[("in1.txt", "1\n-5\n"), ("ans1.txt", "-5\n")],
        &[("a_input0.txt", "1\n-5\n"), ("a_output0.txt", "-5\n")],
        &[("1.in", "1\n-5\n"), ("1.ans", "-5\n"), ("1.out", "0\n")],
        &[(".cph/.a.py_0f3a.prob", &cph.to_string()), (".cph/.b.py_77aa.prob", "not read")],
    ] {
        let folder = files.iter().fold(Folder::new(), |it, (name, text)| it.with(name, text));
        let folder = folder.with("a.py", WRONG_SUM_PY);
        folder
            .sh("twincheck test a.py")
            .exits(1)
            .prints("expected\n  -5\n  ^^\nactual\n  0\n")
            .prints("wrong-answer: 0 of 1 test passed");
        edit(&folder, "a.py", SUM_PY);
        let report = folder.sh("twincheck test a.py --json").exits(0).json();
        assert_eq!(
            (&report["score"], &report["tests"][0]["verdict"]),
            (&json!(100.0), &json!("ok"))
        );
    }
}

#[test]
fn cphs_limits_hold_unless_a_flag_gives_others() {
    let cph =
        json!({"tests": [{"input": "1", "output": "1"}], "timeLimit": 100, "memoryLimit": 256});
    let folder = Folder::new().with(".cph/.a.py_0f3a.prob", cph.to_string());
    let folder = folder.with("a.py", "import time\ntime.sleep(0.4)\nprint(1)\n");
    folder.sh("twincheck test a.py").exits(1).prints("time-limit");
    folder.sh("twincheck test a.py --timeout 20").exits(0);
}

#[test]
fn a_sample_needs_no_working_reference_and_no_answer_is_no_pass() {
    with_sample(round()).with("brute.py", "(").sh("twincheck test a.py").exits(0);
    let folder = Folder::new().with("a.py", SUM_PY).with("1.in", "1\n1\n");
    folder.sh("twincheck test a.py").exits(3).prints("inconclusive: 0 of 1 test passed");
}

#[test]
fn a_failure_is_remembered_and_runs_first_unless_a_seed_is_given() {
    let folder = with_sample(round());
    let input = folder.stress("a.py --json").exits(1).json()["input"].clone();
    let again = folder.sh("twincheck stress a.py").exits(1).prints("found in a remembered failure");
    let replay = again.out.lines().find(|it| it.contains("--from")).unwrap();
    assert_eq!(folder.sh(&format!("{replay} --json")).exits(1).json()["input"], input);
    assert!(!folder.stress("a.py").exits(1).out.contains("remembered"));

    let report = folder.sh("twincheck test a.py --json").exits(1).json();
    assert_eq!(
        (&report["score"], &report["tests"][1]["verdict"]),
        (&json!(100.0), &json!("wrong-answer"))
    );
    edit(&folder, "a.py", SUM_PY);
    folder.sh("twincheck test a.py").exits(0).prints("ok: 2 of 2 tests passed");
    folder
        .sh("twincheck stress a.py --cases 20")
        .exits(0)
        .prints("it now passes 1 remembered failure");
}

#[test]
fn a_failure_belongs_to_one_program_and_is_dropped_once_it_is_not_valid() {
    let folder = with_sample(round()).with("b.py", WRONG_SUM_PY);
    folder.stress("a.py").exits(1);
    folder.sh("twincheck test a.twin b.py").exits(0).prints("1 of 1 test");
    folder.sh("twincheck test a.twin a.py b.py --examples test --no-sandbox").exits(0);
    edit(&folder, "a.twin", "n (1 ≤ n ≤ 9)\na[n] (0 ≤ a_i ≤ 9)\n");
    folder.sh("twincheck test a.py").exits(0).prints("1 of 1 test");
    edit(&folder, "a.twin", SUM);
    folder.sh("twincheck test a.py").exits(0).prints("1 of 1 test");
}

#[test]
fn a_generators_failure_is_dropped_when_the_generator_changes() {
    let folder =
        Folder::new().with("a.py", WRONG_SUM_PY).with("brute.py", SUM_PY).with("gen.py", GENERATOR);
    folder.stress("a.py").exits(1);
    folder.sh("twincheck test a.py").exits(1);
    edit(&folder, "gen.py", &GENERATOR.replace("-9", "0"));
    folder.sh("twincheck test a.py").fails_with("no remembered failure");
}

#[test]
fn a_remembered_answer_holds_only_while_its_reference_is_unchanged() {
    let folder =
        Folder::new().with("a.twin", SUM).with("a.py", WRONG_SUM_PY).with("model.py", SUM_PY);
    let folder = with_sample(folder);
    folder.stress("a.twin a.py --reference model.py").exits(1);
    folder.sh("twincheck test a.py").exits(1);
    edit(&folder, "model.py", WRONG_SUM_PY);
    folder.sh("twincheck test a.py").exits(3).prints("nothing answers remembered failure 1");
}

#[test]
fn test_finds_undefined_behaviour_on_a_sample() {
    let source = "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); volatile int big = n + 2147483647; puts(\"1\"); }";
    let folder = Folder::new().with("a.c", source).with("1.in", "1\n").with("1.out", "1\n");
    folder
        .sh("twincheck test a.c")
        .exits(1)
        .prints("undefined-behavior: signed integer overflow at a.c:2");
}

#[test]
fn a_reference_from_an_earlier_problem_blames_nobody() {
    let folder = round();
    folder.stress("a.py").exits(1);
    let folder = folder.with("a.py", "input()\nprint(max(map(int, input().split())))\n");
    let folder = folder.with("1.in", "2\n1 2\n").with("1.out", "2\n");
    for command in ["test", "stress"] {
        folder.sh(&format!("twincheck {command} a.py")).fails_with("does not give its answer");
    }
}

#[test]
fn a_numbered_sample_belongs_to_the_source_of_that_number() {
    let folder = Folder::new().with("1.py", SUM_PY).with("1.in", "1\n1\n").with("1.out", "1\n");
    let folder = folder.with("2.py", "").with("2.in", "1\n1\n").with("2.out", "7\n");
    folder.sh("twincheck test 1.py").exits(0).prints("1 of 1 test");
}
