//! Many programs in one run, a setter's mistakes, and the package that `suite` writes.

use pretty_assertions::assert_eq;

use crate::support::{FAST, Folder, SUM, SUM_PY, WRONG_SUM_PY, has_sandbox};

fn class() -> Folder {
    (Folder::new().with("p.twin", format!("{SUM}reference: right.py\n")).with("right.py", SUM_PY))
        .with("class/=1+1.py", WRONG_SUM_PY)
        .with("class/broken.py", "print(")
        .with("class/floods.py", "while True: print('x' * 9999)")
        .with("class/good.py", SUM_PY)
        .with("class/notes.txt", "")
        .with("class/Жора.py", WRONG_SUM_PY)
}

#[test]
fn a_class_gets_a_table_reports_and_a_spreadsheet() {
    if !has_sandbox() {
        return;
    }
    let folder = class();
    let stress = format!("twincheck stress p.twin class {FAST} --reports out --csv grades.csv");
    let ran = folder
        .sh(&stress)
        .exits(1)
        .prints("fails on the same input as class/=1+1.py")
        .prints("1 of 5 passed");
    assert!(ran.err.contains("skipped class/notes.txt"));
    let rows = folder.read("grades.csv");
    let verdicts: Vec<_> = rows.lines().map(|row| row.split(',').nth(1).unwrap()).collect();
    assert_eq!(
        verdicts,
        ["verdict", "wrong-answer", "compile-error", "output-limit", "ok", "wrong-answer"]
    );
    assert!(
        rows.starts_with('\u{FEFF}') && folder.read("out/broken.py.txt").contains("SyntaxError")
    );
    assert_eq!((folder.read("out/Жора.py.in").as_str(), folder.list("out").len()), ("1\n-1\n", 7));
    folder.sh(&stress).fails_with("already exists");
    assert_eq!(folder.read("grades.csv"), rows);

    folder
        .sh(&format!("cd class; twincheck stress ../p.twin =1+1.py good.py {FAST} --csv g.csv"))
        .exits(1);
    assert!(folder.read("class/g.csv").contains("\n'=1+1.py,"));
}

#[test]
fn all_meet_the_same_cases_and_each_answer_is_computed_once() {
    let folder =
        Folder::new().with("p.twin", format!("{SUM}reference: sh -c 'echo >> asked; echo 0'"));
    let ran = folder.sh("for p in a b c; do printf '#!/bin/sh\ncksum >> %s.log; echo 0' $p > $p; chmod +x $p; done
        twincheck stress p.twin a b c --no-sandbox --cases 20 --jobs 1 --json").exits(0);
    assert_eq!(ran.out.lines().count(), 3);
    assert_eq!(
        [folder.read("b.log"), folder.read("c.log")],
        [folder.read("a.log"), folder.read("a.log")]
    );
    assert!((15..=20).contains(&folder.read("asked").len()));
}

#[test]
fn ctrl_c_keeps_the_rows_that_were_found() {
    let folder = class().with("hangs", "#!/bin/sh\ntouch started; sleep 100");
    folder.sh("chmod +x hangs").exits(0);
    let ran = folder.interrupt(
        "twincheck stress p.twin class/Жора.py hangs right.py --timeout 99 --no-sandbox",
        "started",
    );
    ran.exits(1).prints("wrong-answer").prints("not run");
}

fn setter(more: &str) -> Folder {
    (class().with(
        "p.twin",
        format!("{SUM}reference: right.py\nmistakes: wa/*.py\ntimeout: 0.5\n{more}"),
    ))
    .with("wa/positive.py", WRONG_SUM_PY)
    .with("wa/crashes.py", "assert int(input()) != 7\nprint(sum(map(int, input().split())))")
}

#[test]
fn check_shows_that_each_mistake_is_exposed_and_takes_folders() {
    if !has_sandbox() {
        return;
    }
    let folder = setter("").with("t/1.in", "1\n5\n").with("t/more/2.in", "1\n-5\n");
    let ran = folder
        .sh("twincheck check p.twin --cases 200")
        .exits(0)
        .prints("positive.py  exposed: wrong-answer");
    assert!(!ran.out.contains("agree"));
    folder
        .sh(&format!("twincheck check p.twin {FAST} --optimized class/good.py --mistakes right.py"))
        .exits(1)
        .prints("agree")
        .prints("right.py  escapes");
    folder
        .sh("twincheck check p.twin t --optimized wa/positive.py")
        .exits(1)
        .prints("t/1.in: agree")
        .prints("t/more/2.in: solver");
    folder.sh("twincheck validate p.twin t").exits(0).prints("t/more/2.in: ok");
}

#[test]
fn a_suite_catches_every_mistake_and_is_a_whole_package() {
    if !has_sandbox() {
        return;
    }
    let slow = "import time\nif int(input()) == 1000: time.sleep(9)\nprint(sum(map(int, input().split())))";
    let folder = setter("output: within 1e-6")
        .with("wa/slow.py", slow)
        .with("out/problem_statement/problem.en.tex", "mine");
    let ran = folder
        .sh("twincheck suite p.twin out --layout kattis")
        .exits(0)
        .prints("they catch 3 of 3");
    assert!(ran.err.contains("kept out/problem_statement/problem.en.tex"));
    assert_eq!(folder.read("out/problem_statement/problem.en.tex"), "mine");
    assert!(
        folder
            .read("out/problem.yaml")
            .contains("validator_flags: case_sensitive float_tolerance 1e-6\n")
    );
    let listed = folder.sh("cd out/submissions; echo */*").out;
    assert_eq!(
        listed,
        "accepted/right.py run_time_error/crashes.py time_limit_exceeded/slow.py wrong_answer/positive.py\n"
    );
    assert!(folder.path("out/input_validators/format.cpp").is_file());
}

#[test]
fn a_checker_and_a_validator_are_exported_behind_kattis_conventions() {
    let folder = setter("checker: c.py\nvalidator: v.py");
    // With few inputs, the helpers run less.
    let settings = folder.read("p.twin").replace(SUM, "n (1 ≤ n ≤ 2)\na[n] (|a_i| ≤ 2)\n");
    let folder = folder
        .with("p.twin", settings)
        .with("c.py", "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())")
        .with("v.py", "assert input() != '0'")
        .with("a", "1\n");
    folder
        .sh("twincheck suite p.twin out --layout kattis --max-size tiny --mistakes wa/positive.py")
        .exits(0);
    assert!(folder.read("out/problem.yaml").contains("validation: custom\n"));
    folder.sh("out/output_validators/checker/run a a . < a").exits(42);
    folder.sh("echo 2 | out/output_validators/checker/run a a .").exits(43);
    folder.sh("out/input_validators/validator/run < a").exits(42);
}

#[test]
fn a_built_in_problem_takes_more_mistakes_and_its_package_minds_letter_case() {
    let folder = Folder::new().with("lower", "#!/bin/sh\ntwincheck solve hiring | tr A-Z a-z");
    let ran = folder.sh("chmod +x lower; twincheck suite hiring out --layout kattis --max-size small --mistakes lower").exits(0);
    assert!(ran.out.lines().nth(1).unwrap().ends_with(", lower"));
    assert!(folder.read("out/problem.yaml").contains("case_sensitive"));
}
