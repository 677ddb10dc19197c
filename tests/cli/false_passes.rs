//! Runs in which nothing has shown that the program is right, and so must not end with `ok`.

use pretty_assertions::assert_eq;

use crate::support::{Folder, SUM, SUM_PY, has};

#[test]
fn a_checker_is_asked_with_no_reference() {
    let folder = Folder::of_fault("checker-ignored");
    folder.stress("p.twin sol.py --checker chk.py").exits(1).prints("wrong-answer: the checker");

    let folder = folder
        .with("echo.py", "print(input())")
        .with("alone.py", "import sys\nassert open(sys.argv[2]).read() == open(sys.argv[1]).read()")
        .with(
            "aided.py",
            "import sys\nassert open(sys.argv[2]).read() == open(sys.argv[3]).read()",
        );
    let stress = |checker| folder.stress(&format!("p.twin echo.py --checker {checker}"));
    stress("alone.py").exits(0).prints("5 different inputs judged by the checker `alone.py`");
    stress("aided.py").exits(3).prints("only that the outputs are well formed");
}

#[test]
fn a_checker_that_rejects_nothing_is_an_error() {
    Folder::of_fault("checker-exit0")
        .stress("p.twin zero.py --reference ref.c --checker chk.py")
        .fails_with("the checker `chk.py` accepts outputs that are plainly wrong");
}

#[test]
fn a_wrong_answer_that_does_not_come_again_is_flaky_and_has_its_input() {
    let folder = Folder::of_fault("rarely-wrong");
    // One run in 400 is wrong, so all of these pass once in 10^10 times.
    let ran = folder.sh(
        "twincheck stress sum.twin sol.c --reference ref.c --cases 10000 --max-size tiny --json",
    );
    let found = ran.exits(1).json();
    assert_eq!(found["verdict"], "flaky");
    assert!(found["input"].is_string() && found["expected"] != found["actual"]);
}

#[test]
fn programs_that_print_nothing_are_inconclusive() {
    let reopens = "#include <stdio.h>\nint main(){freopen(\"a.out\",\"w\",stdout);puts(\"1\");}";
    let folder = Folder::of_fault("empty-output-ok").with("files.c", reopens);
    for programs in ["sol.py --reference brute.py", "files.c --reference files.c"] {
        let ran = folder.stress(&format!("p.twin {programs} --max-size small")).exits(3);
        ran.prints("inconclusive: neither the program nor the reference prints anything")
            .prints("standard input");
    }
}

#[test]
fn a_few_valid_cases_among_many_invalid_ones_are_inconclusive() {
    let right = "from brute import *";
    let ran = Folder::of_fault("few-valid-ok").with("sol.py", right).sh(
        "twincheck stress p.twin sol.py --reference brute.py --seed 1 --cases 200 --max-size small",
    );
    ran.exits(3).prints(" of 200 cases were valid; add the missing rules");
}

#[test]
fn a_description_that_collapses_to_its_least_input_does_not_pass() {
    let folder = Folder::of_fault("collapsed")
        .with("even.twin", "n (1 ≤ n ≤ 1000)\na[n] (1 ≤ a_i ≤ 9; distinct a; sum(a) ≤ 2)\n");
    let stress = |twin| folder.stress(&format!("{twin} zero.c --reference ref.c"));
    stress("tree0.twin").exits(1).prints("input\n  2\n  0 1\n");
    stress("parents.twin").fails_with("p[n-1] (1 ≤ p_i < i; parents p)");
    stress("even.twin").exits(3).prints("every input had n = 1").prints("`distinct a_i`");
    let ran = folder.sh("twincheck gen bipartite.twin --size max --seed 1 | sed -n 1p");
    assert_eq!(ran.out, "100000 100000 200000\n");
}

#[test]
fn a_crash_in_a_thread_is_a_runtime_error_with_no_answer_to_compare() {
    let ran = Folder::of_fault("crash-in-thread")
        .stress("sum.twin sol.py --reference brute.py --reach 'n <= 9' --shrink-budget 0.1");
    ran.exits(1).prints("runtime-error: a thread of the program crashed: RecursionError");
}

#[test]
fn a_reference_has_no_say_in_validity_beyond_its_reach() {
    let ran = Folder::of_fault("exit43").sh(
        "twincheck stress p.twin sol.py --reference brute.py --reach 'n <= 20' --cases 50 --seed 3",
    );
    ran.exits(1).prints("runtime-error: ").prints("\n  100\n");
}

#[test]
fn a_python_reference_prints_numbers_of_any_length() {
    let ran = Folder::of_fault("reference-digit-limit").stress("n.twin sol.py --reference ref.py");
    ran.exits(1).prints("wrong-answer: token 1, character ");
}

#[test]
fn a_pass_names_the_references_crash_and_the_range_that_was_judged() {
    let ran = Folder::of_fault("ref-crash").stress("p.twin sol.py --reference brute.py").exits(0);
    let ran = ran
        .prints("no answer to compare with: brute.py fails there")
        .prints("IndexError at brute.py");
    let first_line = ran.out.lines().next().unwrap();
    let (_, most) = first_line.split_once("a_i up to ").unwrap();
    assert!(most.parse::<u32>().unwrap() < 1000, "{first_line}");
}

#[test]
fn an_input_that_nothing_answers_is_inconclusive() {
    let ran = Folder::of_fault("from-unanswered")
        .sh("twincheck stress sum.twin sol.py --reference brute.py --reach 'n <= 9' --from from.in --json");
    let object = ran.exits(3).json();
    assert_eq!((&object["verdict"], &object["judged"]), (&"inconclusive".into(), &0.into()));
    assert!(object["reason"].as_str().unwrap().starts_with("nothing answers from.in"));
}

#[test]
fn check_holds_the_reference_to_the_answers_beside_its_files() {
    let folder = Folder::of_fault("answers-ignored");
    for tests in ["test", "cft", "test/1.in"] {
        let ran = folder.sh(&format!("twincheck check p.twin {tests} --reference sol.py"));
        ran.fails_with("expected `7`, found `0`");
    }
}

#[test]
fn an_ans_file_wins_over_an_out_file() {
    Folder::of_fault("out-beats-ans")
        .stress("s.twin ref.c --reference ref.c --examples ex")
        .exits(0);
}

#[test]
fn examples_are_read_as_each_tool_saves_them() {
    let ran = Folder::of_fault("sample-names")
        .stress("p.twin sol.c --reference ref.py --examples 'tests/in/*.txt'");
    ran.fails_with("expected `4`, found `3`");

    let folder = Folder::of_fault("upper-case-examples");
    let stress = || folder.stress("s.twin ref.py --reference ref.py --examples ex");
    stress().fails_with("examples with no answer beside them: 1 of 2\nerror: the example ex/2.IN");
    folder.sh("rm ex/2.IN").exits(0);
    stress().fails_with("expected `99`, found `3`");

    let cph = r#"{"name": "A", "tests": [{"id": 1, "input": "1\n5\n", "output": "7\n"}]}"#;
    for files in [
        &[("sample-1.in", "1\n5\n"), ("sample-1.out", "7")][..],
        &[("in1.txt", "1\n5\n"), ("ans1.txt", "7")],
        &[("sol_input0.txt", "1\n5\n"), ("sol_output0.txt", "7")],
        &[("in/a.txt", "1\n5\n"), ("out/a.txt", "7")],
        &[("1.in.txt", "1\r\n5"), ("1.ans.txt", "7")],
        &[(".cph/.sol.py_9f.prob", cph)],
    ] {
        let folder = Folder::new().with("p.twin", SUM).with("sol.py", SUM_PY);
        let folder =
            files.iter().fold(folder, |it, (name, text)| it.with(&format!("ex/{name}"), text));
        folder.stress("p.twin sol.py --examples ex").exits(1).prints("expected `7`, found `5`");
    }
}

#[test]
fn a_generator_that_ignores_its_seed_is_named() {
    let folder = Folder::of_fault("hash-seed");
    let stress = |generator| folder.stress(&format!("one.py --reference ref.c --gen {generator}"));
    stress("const.py").exits(3).prints("inconclusive: the generator gave one input only");
    let ran = stress("noseed.py").exits(1);
    assert!(ran.err.contains("the generator `noseed.py` prints different inputs for one seed"));
}

#[test]
fn a_checked_run_that_hangs_is_not_counted() {
    let ran = Folder::of_fault("asan-loop")
        .sh("twincheck stress s.twin sol.c --reference ref.py --timeout 0.2 --cases 20");
    let ran = ran.exits(0).prints("under sanitizers did not finish");
    assert!(!ran.out.contains("no undefined behaviour"), "{}", ran.out);
}

#[test]
fn a_cast_out_of_range_and_a_trap_are_undefined_behaviour() {
    let traps = "int main(){\n#ifdef __SANITIZE_ADDRESS__\n__builtin_trap();\n#endif\n}";
    let folder = Folder::of_fault("ub-missed").with("trap.c", traps);
    folder.stress("p.twin cast.c --reference ref.c").exits(1).prints("undefined-behavior: ");
    folder.stress("p.twin trap.c --max-size tiny").exits(1).prints("another trap at trap.c:3");
}

#[test]
fn a_failed_check_of_clangs_library_is_undefined_behaviour() {
    if has("clang++-19") {
        let ran = Folder::of_fault("libcxx").sh(
            "CXX=clang++-19 CXXFLAGS=-stdlib=libc++ twincheck stress s.twin oob.cpp --cases 20",
        );
        ran.exits(1).prints("undefined-behavior: a failed check of the standard library");
    }
}

#[test]
fn within_a_stated_reach_a_slow_reference_is_waited_for() {
    let folder = Folder::new()
        .with("p.twin", "n (1 ≤ n ≤ 1000)")
        .with("ref.py", "import time\nn = int(input())\ntime.sleep(0.7 * (n >= 20))\nprint(n)")
        .with("sol.py", "print(min(int(input()), 19))");
    let ran = folder.stress("p.twin sol.py --reference ref.py --reach 'n <= 20'");
    ran.exits(1).prints("expected `20`, found `19`");
}

#[test]
fn a_command_has_the_memory_limit_of_a_source() {
    let folder = Folder::new().with("p.twin", "n (n = 1)");
    let ran = folder
        .stress(r#"p.twin --jobs 1 --timeout 20 -- "$PYTHON" -c 'kept = b"x" * (1200 << 20)'"#);
    ran.exits(1).prints("memory-limit: more than 1024 MiB");
}

#[test]
fn with_nothing_to_check_answers_a_pass_says_so_first() {
    let ran = Folder::new().with("p.twin", SUM).with("sol.py", SUM_PY).stress("p.twin sol.py");
    assert!(ran.exits(0).out.starts_with("ok: no answer was checked; "));
}

#[test]
fn every_example_is_run_whatever_the_budget() {
    let mut folder =
        Folder::new().with("p.twin", "n (1 ≤ n ≤ 10^9)").with("ref.py", "print(input())");
    for n in 1001..=1010 {
        folder = folder.with(&format!("ex/{n}.in"), format!("{n}\n"));
    }
    let folder = folder.with("sol.py", "print(int(input()) % 1010)");
    let ran = folder.stress("p.twin sol.py --reference ref.py --examples ex --budget 0.001");
    ran.exits(1).prints("ex/1010.in");
}

#[test]
fn a_checker_that_only_asks_whether_the_answer_says_yes_passes_nothing_alone() {
    let checker = "import sys\noutput, answer = (open(it).read() for it in sys.argv[2:])\n\
        assert output == 'NO\\n' and not answer.startswith('YES')";
    let folder =
        Folder::new().with("p.twin", SUM).with("chk.py", checker).with("no.py", "print('NO')");
    folder.stress("p.twin no.py --checker chk.py").exits(3);
}

#[test]
fn an_output_that_crashes_the_checker_on_a_guess_is_no_pass() {
    let checker = "import sys\noutput, answer = (int(open(it).read()) for it in sys.argv[2:])\n\
        assert output == answer";
    let folder = (Folder::new().with("ref.py", SUM_PY).with("chk.py", checker))
        .with("sol.py", "input()\ns = sum(map(int, input().split()))\nprint(s if s % 5 else None)")
        .with("ex/1.in", "3\n1 2 3\n")
        .with("ex/2.in", "5\n4 9 2 7 7\n");
    let ran = folder.stress("sol.py --reference ref.py --examples ex --checker chk.py");
    ran.exits(3).prints("the checker crashed");
}
