//! Packages are read as the specification says.

use pretty_assertions::assert_eq;

use crate::support::{Folder, Ran, has_sandbox};

/// A short search of one of the fixtures' packages, or `None` where other people's programs cannot run.
fn stress(fault: &str, arguments: &str) -> Option<Ran> {
    has_sandbox().then(|| {
        Folder::of_fault(fault).sh(&format!("twincheck stress {arguments} --seed 1 --cases 30"))
    })
}

#[test]
fn scripts_constants_hints_groups_and_included_files_blame_nobody() {
    for fault in ["run-script", "constants", "ans-is-hint", "group-flags", "include-dir"] {
        let Some(ran) = stress(fault, "p --json") else { return };
        assert!(ran.exits(0).verdicts().iter().all(|it| it == "ok"), "{fault}");
    }
}

#[test]
fn an_answer_that_is_a_hint_still_shows_a_wrong_output() {
    if has_sandbox() {
        let folder = Folder::of_fault("ans-is-hint").with("zero.py", "print(0)");
        folder.sh("twincheck test p zero.py").exits(1).prints("wrong-answer: 0 of 3");
        folder.sh("twincheck suite p new --layout kattis").fails_with(".ans files are no outputs");
    }
}

#[test]
fn each_group_and_each_test_has_its_own_arguments() {
    if !has_sandbox() {
        return;
    }
    let validator = "import sys\nexit(42 if 0 < int(input()) <= int(sys.argv[1]) else 43)";
    let mut folder = Folder::new()
        .with("p/problem.yaml", "problem_format_version: 2025-09\nconstants: {top: {value: 50}}")
        .with("p/input_validators/v.py", validator)
        .with("p/submissions/accepted/a.py", "print(input())")
        .with(
            "p/data/secret/a/test_group.yaml",
            "input_validator_args: ['5']\noutput_validator_args: [float_tolerance, '0.5']",
        )
        .with("p/data/secret/b/test_group.yaml", "input_validator_args: {v: ['{{top}}']}")
        .with("p/data/secret/b/3.yaml", "output_validator_args: [float_tolerance, '0.5']")
        .with("near.py", "print(int(input()) + 0.1)");
    for (name, value) in [("a/1", "4\n"), ("b/2", "40\n"), ("b/3", "41\n")] {
        folder = folder
            .with(&format!("p/data/secret/{name}.in"), value)
            .with(&format!("p/data/secret/{name}.ans"), value);
    }
    let tests = folder.sh("twincheck test p near.py --json").exits(1).json()["tests"].clone();
    assert_eq!(
        [0, 1, 2].map(|at| tests[at]["verdict"].as_str().unwrap()),
        ["ok", "wrong-answer", "ok"]
    );
    folder
        .with("p/data/secret/b/2.yaml", "args: [x]")
        .sh("twincheck list p")
        .fails_with("`args`: twincheck gives");
}

#[test]
fn a_time_limit_that_is_not_stated_follows_from_the_accepted_submissions() {
    if has_sandbox() {
        let folder = Folder::of_fault("no-time-limit");
        let slow = "import time\ninput()\na = input().split()\ntime.sleep(2.1 * (len(a) == 5))\nprint(sum(map(int, a)))";
        let ran = folder
            .with("p/submissions/accepted/slow.py", slow)
            .sh("twincheck test p --json")
            .exits(0);
        assert!(ran.err.contains("no time limit is stated"), "{}", ran.err);
    }
}

#[test]
fn only_its_first_line_or_its_name_makes_a_source_python_2() {
    if has_sandbox() {
        let folder = Folder::of_fault("py3-as-py2");
        let test = "PYTHON2=/no/such/python2 twincheck test p";
        folder.sh(test).exits(0);
        assert!(
            folder
                .with("p/submissions/accepted/c.py2", "print 6")
                .sh(test)
                .exits(2)
                .err
                .contains("python2")
        );
    }
}

#[test]
fn spaces_every_output_validator_and_a_score_can_fail_a_program() {
    for (fault, program, why) in [
        ("space-change", "p/submissions/wrong_answer/spaces.py", "white space"),
        ("two-output-validators", "zero.py", "the checker rejects"),
        ("score", "zero.py", "scores 0, and the answer scores 100"),
    ] {
        let Some(ran) = stress(fault, &format!("p {program}")) else { return };
        ran.exits(1).prints(why);
    }
}

#[test]
fn a_value_that_is_not_understood_is_refused_with_its_key() {
    Folder::of_fault("yaml-values-dropped")
        .sh("twincheck stress p near.py")
        .fails_with("`time_limit`");
    for (yaml, key) in [
        ("validator_flags: float_tolerance 0,01", "`validator_flags`: expected a number"),
        ("validator_flags: float_tolerence 1e-6", "no flag `float_tolerence`"),
        ("validator_flag: case_sensitive", "`validator_flag`"),
        ("validation: costum", "`validation`"),
        ("limits: {time_limit: 1s}", "`time_limit`"),
        ("limits: {timelimit: 1}", "`timelimit`"),
        ("limits: {memory: 512 MB}", "`memory`"),
    ] {
        Folder::of_fault("yaml-values-dropped")
            .with("p/problem.yaml", yaml)
            .sh("twincheck list p")
            .fails_with(key);
    }
}

#[test]
fn each_folder_of_submissions_is_held_to_its_verdicts() {
    let Some(ran) = stress("other-folders", "p") else { return };
    let row = |name: &str| ran.out.lines().find(|it| it.starts_with(name)).unwrap().to_owned();
    assert!(row("partially_accepted/part.py").contains("as expected"));
    assert!(row("wrong_answer/crashes.py").contains("which wrong_answer does not permit"));
    assert!(!row("wrong_answer/old.py2").is_empty() && ran.code != 0);
}

#[test]
fn submissions_yaml_changes_what_is_permitted() {
    if has_sandbox() {
        let folder =
            Folder::of_fault("constants").with("p/submissions/wrong_answer/crashes.py", "exit(3)");
        let stress = "twincheck stress p --seed 1 --cases 5";
        folder.sh(stress).exits(1);
        let yaml = "wrong_answer: {permitted: [AC, WA, RTE], required: [WA, RTE]}\n'*/{crashes,other}.py': {sample: {permitted: [RTE]}}";
        folder
            .with("p/submissions/submissions.yaml", yaml)
            .sh(stress)
            .exits(0)
            .prints("as expected");
    }
}

#[test]
fn a_stray_file_beside_a_validator_is_skipped() {
    let Some(ran) = stress("stray-validator-file", "p") else { return };
    assert!(ran.exits(0).err.contains("skipped p/input_validators/v.py.bak"));
}

#[test]
fn the_search_grows_past_the_samples() {
    for fault in ["tree-stuck", "comma-fields"].into_iter().filter(|_| has_sandbox()) {
        let stress = "twincheck stress p p/submissions/wrong_answer/bad.py --seed 1 --cases 300 --max-size small";
        Folder::of_fault(fault).sh(stress).exits(1).prints("wrong-answer");
    }
}

#[test]
fn a_wrong_accepted_submission_is_outvoted() {
    let Some(ran) = stress("blamed-not-reference", "p --json") else { return };
    assert_eq!(ran.exits(1).verdicts(), ["wrong-answer", "ok", "ok"]);
}

#[test]
fn a_value_that_no_test_has_points_to_the_validator() {
    if has_sandbox() {
        let folder = Folder::of_fault("blamed-not-reference")
            .with("p/input_validators/v.py", "assert int(input()) <= 9\nexit(42)")
            .with("p/submissions/accepted/a.py", "print(abs(int(input())))");
        folder
            .stress("p")
            .exits(1)
            .prints("no test has a negative number where this input has -1")
            .prints("the validator is at fault");
    }
}

#[test]
fn a_wrong_submission_that_passes_the_tests_is_not_as_expected() {
    let Some(ran) = stress("weak-tests", "add") else { return };
    assert!(!ran.prints("the tests let it through").out.contains("as expected"));
}
