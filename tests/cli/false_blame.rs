//! Runs that must not blame a right program, show an invalid input, or stop without need.

use pretty_assertions::assert_eq;

use crate::support::{Folder, SUM, SUM_PY, WRONG_SUM_PY, has_sandbox, sh};

#[test]
fn a_reference_that_overflows_blames_nobody_and_writes_no_answers() {
    if !has_sandbox() {
        return;
    }
    let folder = Folder::of_fault("ref-overflow");
    let why = "cannot be trusted: signed integer overflow at model.c:2";
    folder.sh("twincheck stress p.twin class --reference model.c --seed 1").fails_with(why);
    folder.sh("twincheck suite p.twin t --reference model.c").fails_with(why);
    assert!(!folder.path("t").exists());
}

#[test]
fn a_checkers_crash_is_inconclusive_and_shows_its_error() {
    let ran = Folder::of_fault("checker-crash")
        .stress("s.twin sol.py --reference ref.py --checker chk.py");
    ran.exits(3).prints("inconclusive: the checker crashed").prints("NameError at chk.py");
}

#[test]
fn a_checkers_crash_on_one_program_leaves_the_others_judged() {
    if !has_sandbox() {
        return;
    }
    let folder = Folder::of_fault("checker-stops-class");
    let stress =
        |flags| folder.stress(&format!("p.twin class --reference ref.c --checker chk.cpp {flags}"));
    stress("--csv t.csv").exits(3).prints("class/ann.py  inconclusive").prints("2 of 3 passed");
    assert!(folder.read("t.csv").contains("class/ann.py,inconclusive,"));

    // A finding's exit code wins.
    folder.sh("echo 'print(0)' > class/dee.py").exits(0);
    let verdict = |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["verdict"].take();
    let ran = stress("--json").exits(1);
    assert_eq!(
        Vec::from_iter(ran.out.lines().map(verdict)),
        ["inconclusive", "ok", "ok", "wrong-answer"]
    );
}

#[test]
fn a_python_generators_guarantees_outlast_the_shrinking() {
    let stress = |folder: &Folder, programs: &str| {
        let found = folder.stress(&format!("{programs} --gen gen.py --json")).exits(1).json();
        [&found["input"], &found["smaller"]].map(|it| it.as_str().unwrap().to_owned())
    };
    let brackets = stress(&Folder::of_fault("gen-shrinks-invalid"), "sol.py --reference brute.py");
    assert_eq!(brackets, ["1\n()()\n", "1\n)(\n"]);
    for (name, least) in [("half", "6 3\n1 1 1 1 1 1\n"), ("pow2", "8\n1 1 1 1 1 1 1 1\n")] {
        let folder = Folder::of_fault(&format!("learned-too-loose/{name}"));
        assert_eq!(stress(&folder, "bug.py --reference ref.py")[0], least);
    }
}

#[test]
fn a_guarantee_that_rests_on_chance_outlasts_the_shrinking() {
    let generator = "import random, sys\nrandom.seed(sys.argv[1])\nn = random.randint(2, 9)\n\
        print(n)\nprint(*[random.randint(1, 10**9) for _ in range(n)])";
    let folder = Folder::new().with("gen.py", generator).with("sol.py", "assert int(input()) < 3");
    let found = folder.stress("sol.py --gen gen.py --json").exits(1).json();
    let mut values = Vec::from_iter(found["input"].as_str().unwrap().split_whitespace().skip(1));
    values.sort_unstable();
    values.dedup();
    assert_eq!(values.len(), 3);
}

#[test]
fn any_other_generators_finding_is_one_of_its_own_cases() {
    let folder = Folder::new()
        .with("gen.sh", "n=$(($1 % 7 * 2 + 2)); echo $n; seq -s ' ' $n")
        .with("sol.py", "assert int(input()) < 5");
    let found = folder.stress("sol.py --gen 'sh gen.sh' --json").exits(1).json();
    assert_eq!(found["input"], "6\n1 2 3 4 5 6\n");
}

#[test]
fn a_validator_of_one_guarantee_loosens_no_bound() {
    let ran = Folder::of_fault("gen-shrinks-invalid").sh(
        "twincheck stress fixed.py --reference brute.py --gen gen.py --validator val.py --seed 2 --cases 200",
    );
    ran.exits(0);
}

#[test]
fn a_failure_on_a_guess_alone_is_inconclusive_and_saves_nothing() {
    let folder = Folder::of_fault("gen-shrinks-invalid");
    let ran = folder.stress("fixed.py --reference brute.py --examples . --save kept --json");
    let object = ran.exits(3).json();
    assert!(object["input"].is_null() && object["smaller"].is_string());
    assert!(object["reason"].as_str().unwrap().contains("fails only on a guessed input"));
    assert!(!folder.path("kept").exists());
}

#[test]
fn a_reference_that_is_slow_on_a_small_number_has_met_its_reach() {
    let ran = Folder::of_fault("slow-reference-fatal").stress("p.twin sol.py --reference brute.py");
    ran.exits(1).prints("input\n  6\n");
}

#[test]
fn a_word_that_reads_as_no_finite_number_is_text() {
    Folder::of_fault("word-inf").stress("p.twin ref.c --reference ref.c").exits(0);
}

#[test]
fn the_debug_lines_before_a_traceback_are_shown() {
    Folder::of_fault("stderr-elided")
        .stress("p.twin sol.py")
        .exits(1)
        .prints("  query 5\n  query 6\n");
}

fn sums() -> Folder {
    Folder::new().with("p.twin", SUM).with("right.py", SUM_PY).with("wrong.py", WRONG_SUM_PY)
}

#[test]
fn a_finding_stands_though_the_reference_crashes_on_a_smaller_input() {
    let folder = sums()
        .with("ref.py", "assert int(input()) > 1\nprint(sum(map(int, input().split())))")
        .with("big", "4\n5 -6 7 8\n");
    let ran = folder.sh("twincheck stress p.twin wrong.py --reference ref.py --from big --json");
    assert!(ran.exits(1).json()["input"].as_str().unwrap().starts_with("2\n"));
}

/// One run on the only input, where the reference and the program print these Python values.
fn compare(right: &str, found: &str) -> crate::support::Ran {
    let folder = Folder::new()
        .with("p.twin", "n (n = 1)")
        .with("ref.py", format!("print({right})"))
        .with("sol.py", format!("print({found})"));
    folder.stress("p.twin sol.py --reference ref.py").exits(1)
}

#[test]
fn the_caret_marks_a_difference_past_the_first_megabyte() {
    let ran = compare(r"'7\n' * 600000 + 'right'", r"'7\n' * 600000 + 'amiss'");
    ran.prints("  7\n  right\n  ^^^^^\n").prints("  7\n  amiss\n  ^^^^^\n");
}

#[test]
fn a_difference_in_spelling_alone_names_the_setting() {
    compare("'0.000000000'", "0.0").prints("add `output: within 1e-6`");
    compare("'YES'", "'Yes'").prints("add `output: any case`");
    assert!(!compare("'YES'", "'No'").out.contains("output:"));
}

#[test]
fn a_replay_keeps_the_budget() {
    sums()
        .stress("p.twin wrong.py --reference right.py --budget 5")
        .exits(1)
        .prints(" --budget 5\n");
}

#[test]
fn a_usage_error_and_a_sentence_get_the_right_message() {
    sh("twincheck stress --no-such-flag").fails_with("[PROBLEM|SOURCE]...");
    let ran = sums().with("p.twin", "n (1 ≤ n ≤ 9)\nn is a square\n").stress("p.twin right.py");
    ran.fails_with("this is no rule");
}

#[test]
fn a_crash_that_goes_with_what_the_reference_rejects_is_a_guess_beyond_its_reach() {
    let evens = "input()\nevens = [x for x in map(int, input().split()) if x % 2 == 0]\n";
    let folder = (Folder::new().with("p.twin", "n (1 ≤ n ≤ 1000)\na[n] (1 ≤ a_i ≤ 9)"))
        .with("ref.py", format!("{evens}print(evens[0]) if evens else exit(43)"))
        .with("sol.py", format!("{evens}print(evens[0])"))
        .with("odd.in", "5\n1 3 5 7 9\n");
    let stress = "twincheck stress p.twin sol.py --reference ref.py --reach 'n <= 3' --seed 1";
    folder.sh(stress).exits(3).prints("fails only on a guessed input");
    // The user vouches for this one.
    let found = folder.sh(&format!("{stress} --from odd.in --json")).exits(1).json();
    assert_eq!(found["input"], folder.read("odd.in"));
}

#[test]
fn two_wide_draws_shrink_all_the_way_and_stay_different() {
    let generator = "import random, sys\nrandom.seed(int(sys.argv[1]))\n\
        print(random.randint(1, 10**9))\nprint(random.randint(1, 10**9))";
    let folder = (Folder::new().with("gen.py", generator).with("sol.py", "print(True)"))
        .with("ref.py", "print(int(input()) > int(input()))");
    let found = folder.stress("sol.py --reference ref.py --gen gen.py --json").exits(1).json();
    let values: Vec<u32> =
        found["input"].as_str().unwrap().lines().map(|it| it.parse().unwrap()).collect();
    assert!(values[0] < values[1] && values[1] < 100, "{values:?}");
}

#[test]
fn spaces_that_are_cells_of_a_maze_stay_and_stray_ones_go() {
    let folder = (Folder::new().with("sol.py", "input()\nprint(input().count(' '))"))
        .with("test/1.in", "4\n#.  \n")
        .with("test/1.out", "2\n")
        .with("test/2.in", "4 \n#..# \n")
        .with("test/2.out", "0\n");
    folder.sh("twincheck test sol.py").exits(0);
}

#[test]
fn tests_that_time_out_together_each_get_their_verdict() {
    let folder = (Folder::new().with("p.twin", "n (1 ≤ n ≤ 9)\nreference: ref.py\ntimeout: 0.3\n"))
        .with("ref.py", "print(1)")
        .with("sol.py", "while True: pass")
        .with("t/1.in", "1\n")
        .with("t/2.in", "2\n");
    let ran = folder.sh("twincheck test p.twin sol.py --examples t --jobs 2 --json").exits(1);
    assert_eq!([0, 1].map(|at| ran.json()["tests"][at]["verdict"].clone()), ["time-limit"; 2]);
    folder.sh("twincheck test p.twin sol.py --jobs 1025").fails_with("from 1 to 1024");
}
