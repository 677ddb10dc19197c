//! Solutions that talk to an interactor.

use pretty_assertions::assert_eq;

use crate::support::{Folder, has_sandbox};

/// A binary search that starts from this lower bound, and flushes or not.
fn guesser(least: u32, flush: &str) -> String {
    format!(
        "#include <stdio.h>\nint main(){{int low={least},high;char reply[3];scanf(\"%d\",&high);\
         while(low<high){{int y=(low+high+1)/2;printf(\"? %d\\n\",y);{flush};scanf(\"%2s\",reply);\
         if(*reply=='<')high=y-1;else low=y;}}printf(\"! %d\\n\",low);}}\n"
    )
}

/// The manual's own example.
fn folder() -> Folder {
    let manual = include_str!("../../docs/interactive.md");
    let block = |language| manual.split(language).nth(1).unwrap().split("```").next().unwrap();
    (Folder::new().with("p.twin", block("```twin\n")).with("judge.py", block("```python\n")))
        .with("right.c", guesser(1, "fflush(stdout)"))
        .with("wrong.c", guesser(2, "fflush(stdout)"))
}

#[test]
fn a_right_solution_passes_and_a_wrong_ones_hidden_input_is_shrunk() {
    let folder = folder();
    folder.stress("p.twin right.c").exits(0).prints("judged by the interactor");
    let found = folder.stress("p.twin wrong.c --json").exits(1).json();
    assert_eq!((&found["input"], &found["dialogue"]), (&"1 1\n".into(), &"< 1\n> ! 2\n".into()));
    assert!(found["reason"].as_str().unwrap().ends_with("the number was 1"), "{found}");
    if has_sandbox() {
        folder.stress("p.twin right.c wrong.c").exits(1).prints("1 of 2 passed");
    }
}

#[test]
fn a_long_dialogue_is_shown_by_its_start_and_its_end() {
    let counts = "input()\nfor y in range(1, 99):\n    print('?', y)\n    input()\n";
    let ran = folder().with("sol.py", counts).stress("p.twin sol.py").exits(1);
    ran.prints("  < 1\n  > ? 1\n  < >=\n")
        .prints(" more\n")
        .prints("  > ? 21\n")
        .prints("too many questions");
}

#[test]
fn a_deadlock_names_the_missing_flush() {
    let folder = folder().with("sol.c", guesser(1, "")).with("in", "2 1\n");
    let ran =
        folder.sh("twincheck stress p.twin sol.c --from in --timeout 1 --shrink-budget 0.001");
    ran.exits(1).prints("time-limit").prints("a line was not flushed");
}

#[test]
fn a_deadlock_is_blamed_on_the_side_that_did_not_flush() {
    let judge = folder().read("judge.py");
    let stress = |judge: String, solution: &str| {
        let folder =
            folder().with("judge.py", judge).with("sol.c", guesser(1, "")).with("in", "2 1\n");
        folder.sh(&format!(
            "twincheck stress p.twin {solution} --from in --timeout 1 --shrink-budget 0.001"
        ))
    };
    std::thread::scope(|scope| {
        for (flushed, words) in [("n, flush=True", "`2`"), ("\">=\", flush=True", "`<`")] {
            let judge = judge.replace(flushed, &flushed.replace("True", "False"));
            scope.spawn(move || {
                stress(judge, "right.c").fails_with(&format!("it said {words} only when"))
            });
        }
        let with_farewell =
            judge.replace("    assert len", "    if not words: print(-1)\n    assert len");
        stress(with_farewell, "sol.c").exits(1).prints("time-limit");
    });
}

#[test]
fn an_interactive_package_runs_by_its_own_convention() {
    if !has_sandbox() {
        return;
    }
    let folder = folder();
    let judge = (folder.read("judge.py").replace("sys.exit(0)", "sys.exit(42)"))
        .replace("import sys", "import os, sys\nassert sys.argv[4] == 'easy'\ndef reject(_, error, __):\n    open(sys.argv[3] + 'judgemessage.txt', 'w').write(str(error))\n    os._exit(43)\nsys.excepthook = reject")
        + "\n";
    let judge = judge.replace(
        "print(n, flush",
        "assert (open(sys.argv[2]).read() == 'secret\\n') == ((n, x) == (9, 4))\nprint(n, flush",
    );
    let folder = (folder
        .with("p/problem.yaml", "validation: custom interactive\nvalidator_flags: easy\n"))
    .with("p/output_validators/judge.py", judge)
    .with("p/p.twin", "n x (1 ≤ x ≤ n ≤ 99)")
    .with("p/data/secret/1.in", "9 4\n")
    .with("p/data/secret/1.ans", "secret\n")
    .with("p/submissions/accepted/right.c", guesser(1, "fflush(stdout)"));
    folder.stress("p right.c").exits(0).prints("judged by the interactor");
    folder.stress("p wrong.c").exits(1).prints("the interactor says: the number was 1");
}

#[test]
fn a_program_that_waits_after_its_answer_is_not_told_to_flush() {
    let folder = folder().with("sol.py", "import time\nprint('! 1', flush=True)\ntime.sleep(99)");
    let stress = "twincheck stress p.twin sol.py --from in --timeout 2 --shrink-budget 0.001";
    folder.with("in", "1 1\n").sh(stress).exits(1).prints("the program did not end");
}

#[test]
fn an_interactor_that_cannot_start_is_an_error() {
    let folder = folder().with("judge.py", "import no_such_module");
    folder.stress("p.twin right.c").fails_with("the interactor `judge.py` fails");
}

#[test]
fn a_busy_interactor_costs_the_solution_no_time() {
    let folder = folder().with("in", "2 1\n");
    let busy = "import time\nwhile time.process_time() < 1.2: pass\n".to_owned()
        + &folder.read("judge.py");
    folder
        .with("judge.py", busy)
        .sh("twincheck stress p.twin right.c --from in --timeout 1")
        .exits(0);
}

#[test]
fn a_checker_judges_what_the_interactor_wrote() {
    let judge = "import sys\nprint(open(sys.argv[1]).read().split()[0], flush=True)\nopen(sys.argv[2], 'w').write(input())";
    let folder = (folder().with("judge.py", judge).with("ref.py", "print(int(input()) * 2)"))
        .with("c.py", "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())")
        .with("sol.py", "print(int(input()) + 1)");
    let flags = "--checker c.py --reference ref.py";
    assert_eq!(
        folder.stress(&format!("p.twin sol.py {flags} --json")).exits(1).json()["input"],
        "2 1\n"
    );
    folder.stress(&format!("p.twin ref.py {flags}")).exits(0);
    folder
        .with("judge.py", "pass")
        .stress("p.twin right.c")
        .fails_with("accepts a solution that says nothing");
}

#[test]
fn a_reference_that_the_interactor_rejects_is_an_error() {
    folder().stress("p.twin right.c --reference wrong.c").fails_with("the interactor says");
}

/// The steps of the solution and of the interactor, as `scripted_talker.c` reads them, and the verdict.
/// A `p` is a pause, which makes the other side end first.
const ENDINGS: [(&str, &str, &str); 26] = [
    ("sp0", "r0", "ok"),
    ("s0", "rp0", "ok"),
    ("se0", "r0", "ok"),
    ("s0", "re0", "ok"),
    ("sp0", "r1", "wrong-answer"),
    ("s0", "rp1", "wrong-answer"),
    ("0", "r0", "wrong-answer"),
    ("spk", "r1", "wrong-answer"),
    ("sk", "rp1", "wrong-answer"),
    ("sr0", "r1", "wrong-answer"),
    ("sl", "r7", "wrong-answer"),
    ("f", "r1", "wrong-answer"),
    ("k", "r0", "runtime-error"),
    ("spk", "r0", "runtime-error"),
    ("s3", "rp0", "runtime-error"),
    ("sk", "rek", "runtime-error"),
    ("sl", "r0", "time-limit"),
    ("ur0", "rs0", "time-limit"),
    ("f", "r0", "output-limit"),
    ("sm", "r0", "memory-limit"),
    ("sm", "rep0", "memory-limit"),
    ("spm", "r1", "wrong-answer"),
    ("sm", "rp1", "wrong-answer"),
    ("sp0", "r3", "inconclusive"),
    ("s0", "rpk", "inconclusive"),
    ("sr0", "r3", "inconclusive"),
];

/// `TWINCHECK_TEST_ROUNDS=100` runs each so often.
#[test]
fn each_pair_of_endings_has_one_verdict_in_either_order() {
    let rounds = std::env::var("TWINCHECK_TEST_ROUNDS").map_or(1, |it| it.parse().unwrap());
    let folder = Folder::new().with("p.twin", "n (1 ≤ n ≤ 1)\n").with("in", "1\n");
    let folder = folder.with("talker.c", include_str!("../fixtures/scripted_talker.c"));
    folder.sh("cc -o talker talker.c").exits(0);
    // All at once, so that the machine is under load.
    std::thread::scope(|scope| {
        for (solution, interactor, verdict) in ENDINGS {
            let timeout = if verdict == "time-limit" { 1 } else { 60 };
            let stress = format!(
                "twincheck stress p.twin --from in --json --memory 256 --timeout {timeout} --interactor './talker {interactor}' -- ./talker {solution}"
            );
            let folder = &folder;
            scope.spawn(move || {
                (0..rounds).for_each(|_| {
                    assert_eq!(folder.sh(&stress).json()["verdict"], verdict, "{stress}")
                });
            });
        }
    });
}

#[test]
fn an_exported_interactor_judges_as_the_original_does() {
    if has_sandbox() {
        let folder = folder()
            .with("few.twin", "n x (1 ≤ x ≤ n ≤ 3)\ninteractor: judge.py\n")
            .with("ex/1.in", "2 2\n");
        folder.sh("twincheck suite few.twin p --reference right.c --examples ex --layout kattis-2025 --max-size tiny").exits(0);
        assert_eq!(folder.read("p/data/sample/01-example.interaction"), "<2\n>? 2\n<>=\n>! 2\n");
        assert_eq!(
            folder.sh("twincheck test p right.c wrong.c --json").exits(1).verdicts(),
            ["ok", "wrong-answer"]
        );
    }
}
