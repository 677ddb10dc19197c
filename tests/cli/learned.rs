//! Problems with no description: from a generator, from examples, or from a Kattis package.

use pretty_assertions::assert_eq;

use crate::support::{FAST, Folder, SUM_PY, WRONG_SUM_PY, has_sandbox};

const GENERATOR: &str = "import random, sys\nrandom.seed(int(sys.argv[1]))\nn = random.randint(1, 30)\nprint(n)\n\
    print(*sorted(random.sample(range(-50, 51), n)))";

fn folder() -> Folder {
    Folder::new().with("right.py", SUM_PY).with("wrong.py", WRONG_SUM_PY).with("gen.py", GENERATOR)
}

#[test]
fn describe_prints_a_description_that_loads() {
    let folder = folder()
        .with("1.in", "3 2\r\n1 2 5\r\n2 3 105")
        .with("2.in", "5 4\n1 2 7\n1 3 9\n4 3 1\n5 1 2\n");
    folder
        .sh("twincheck describe 1.in 2.in | tee p.twin")
        .exits(0)
        .prints("only what was seen")
        .prints("tree on");
    folder.sh("twincheck validate p.twin 2.in").exits(0);
    folder
        .sh("twincheck describe --gen gen.py")
        .exits(0)
        .prints("a[n] (-50 ≤ a_i ≤ 50; increasing a");
    folder.sh("echo привет | twincheck describe").fails_with("no layout");
}

#[test]
fn a_generators_shortest_failure_is_shrunk() {
    let ran = folder()
        .sh("twincheck stress wrong.py --reference right.py --gen gen.py --seed 1")
        .exits(1);
    let ran = ran.prints("input\n  1\n  -1\n");
    // Case 1 fails too, but is longer.
    ran.prints("found in case 27 of seed 1, from the generator with seed 1000029");
    assert_eq!(folder().sh("python3 gen.py 1000029").out, "3\n-47 -1 42\n");
}

#[test]
fn what_the_reference_cannot_take_is_no_counterexample_under_learned_rules() {
    // Every sum is even, which is no rule of the notation.
    let generator = "import random, sys\nrandom.seed(sys.argv[1])\nn = random.randint(1, 6)\n\
        a = [random.randint(-9, 9) for _ in range(n)]\na[0] += sum(a) % 2\nprint(n)\nprint(*a)";
    let right =
        "input(); total = sum(map(int, input().split())); assert total % 2 == 0; print(total)";
    let folder = (folder().with("gen.py", generator).with("right.py", right))
        .with(
            "crash.py",
            "input(); a = input(); assert '-' not in a; print(sum(map(int, a.split())))",
        )
        .with("ex/1.in", "2\n1 3\n")
        .with("ex/2.in", "3\n4 2 2\n");
    let stress =
        |rest: &str| folder.sh(&format!("twincheck stress --reference right.py {FAST} {rest}"));
    for wrong in ["wrong.py", "crash.py"] {
        let found = stress(&format!("{wrong} --gen gen.py --json")).exits(1).json();
        let values = found["input"].as_str().unwrap().split_whitespace().skip(1);
        assert_eq!(values.map(|it| it.parse::<i32>().unwrap()).sum::<i32>() % 2, 0);
    }
    stress("right.py --examples ex").exits(0).prints("were not valid");
}

#[test]
fn one_input_stands_and_a_smaller_guess_is_shown_beside_it() {
    let folder = folder()
        .with("big.in", "8\n4 -3 9 9 1 -7 2 2\n")
        .with("v.py", "n = int(input()); assert n > 0 and n == len(input().split())");
    let input = |flags: &str| {
        folder
            .sh(&format!(
                "twincheck stress wrong.py --reference right.py --from big.in --json {flags}"
            ))
            .exits(1)
            .json()
    };
    assert_eq!(input("")["input"], folder.read("big.in"));
    assert!(input("")["smaller"].as_str().unwrap().starts_with("4\n"));
    assert_eq!(input("--validator v.py")["smaller"], "1\n-1\n");
}

#[test]
fn a_validator_lets_the_search_go_past_the_examples_where_it_enforces_a_bound() {
    let folder = folder()
        .with("ex/1.in", "2\n4 5\n")
        .with("ex/2.in", "3\n1 2 3\n")
        .with("v.py", "n = int(input()); assert 0 < n < 99 and n == len(input().split())")
        .with("bounds.py", "n = int(input()); a = [int(x) for x in input().split()]\nassert 0 < n == len(a) and all(abs(x) < 99 for x in a)");
    let stress = |flags: &str| {
        folder.sh(&format!(
            "twincheck stress wrong.py --reference right.py --examples ex {FAST} {flags}"
        ))
    };
    stress("").exits(0).prints("learned from only 2 inputs");
    stress("--validator v.py").exits(0).prints("with up to 51 tokens");
    stress("--validator bounds.py").exits(3).prints("against the statement)\n  1\n  -1\n");
}

#[test]
fn where_no_layout_fits_the_search_goes_on() {
    let folder = Folder::new()
        .with("gen.py", "import random, sys\nrandom.seed(sys.argv[1])\nfor _ in range(random.randint(3, 30)): print(random.randint(1, 9))\nprint(0)")
        .with("v.py", "assert open(0).read().split()[-1] == '0'")
        .with("sol.py", "assert '7' not in open(0).read()");
    let found = folder.sh("twincheck stress sol.py --gen gen.py --validator v.py --json").exits(1);
    assert_eq!(found.json()["input"].as_str().unwrap().lines().count(), 4);
    assert_eq!(found.json()["smaller"], "7\n0\n");
}

fn package(yaml: &str) -> Folder {
    (Folder::new().with("sum/problem.yaml", yaml))
        .with("sum/data/sample/1.in", "2\n4 5\n")
        .with("sum/data/sample/1.ans", "9\n")
        .with("sum/data/secret/group/1.in", "3\n1 2 3\n")
        .with("sum/data/secret/group/1.ans", "6\n")
        .with("sum/input_validators/v.py", "n = int(input()); a = input().split()\nexit(42 if 0 < n == len(a) < 20 and all(-9 < int(x) < 9 for x in a) else 43)")
        .with("sum/submissions/accepted/a.py", SUM_PY)
        .with("sum/submissions/accepted/b.py", SUM_PY)
        .with("sum/submissions/wrong_answer/w.py", WRONG_SUM_PY)
}

#[test]
fn a_package_needs_nothing_else_and_is_only_read() {
    if !has_sandbox() {
        return;
    }
    let folder = package("name: Sum");
    let before = folder.sh("find sum").out;
    folder
        .sh(&format!("twincheck stress sum {FAST}"))
        .exits(0)
        .prints("wrong_answer/w.py  wrong-answer")
        .prints("the tests let it through");
    assert_eq!(folder.sh("find sum").out, before);
    let ran = folder
        .with("sum/submissions/accepted/c.py", WRONG_SUM_PY)
        .sh(&format!("twincheck stress sum {FAST}"))
        .exits(1);
    ran.prints("accepted/c.py is accepted, but fails").prints("accepted/b.py  -1");
}

#[test]
fn a_packages_flags_or_output_validator_judge_in_either_format() {
    if !has_sandbox() {
        return;
    }
    let close = "input(); print(sum(map(int, input().split())) + 1e-5)";
    let stress = |folder: Folder| {
        folder.with("close.py", close).sh(&format!("twincheck stress sum close.py {FAST}"))
    };
    stress(package("name: Sum")).exits(1);
    stress(package("validator_flags: float_tolerance 1e-4")).exits(0);
    let new = || package("problem_format_version: 2025-09");
    let arguments = "output_validator_args: [float_tolerance, '1e-4']";
    let secret_alone = || new().with("sum/data/secret/test_group.yaml", arguments);
    stress(secret_alone()).exits(1).prints("example sum/data/sample/1.in");
    stress(secret_alone().with("sum/data/sample/test_group.yaml", arguments)).exits(0);
    let validator = "import sys\nif '.' in input(): open(sys.argv[3] + 'judgemessage.txt', 'w').write('no points'); sys.exit(43)\nsys.exit(42)";
    stress(new().with("sum/output_validator/v.py", validator))
        .exits(1)
        .prints("the checker says: no points");
}

#[test]
fn what_cannot_be_judged_here_is_refused_by_name() {
    if !has_sandbox() {
        return;
    }
    package("validation: custom interactive")
        .sh("twincheck stress sum")
        .fails_with("has no output validator to talk to");
    package("")
        .with("sum/input_validators/v.hs", "")
        .sh("twincheck stress sum")
        .fails_with("v.hs: this input validator cannot be built");
}

#[test]
fn a_validator_that_hangs_on_a_probe_has_said_no() {
    if !has_sandbox() {
        return;
    }
    let validator = "n = int(input()); a = input().split()\nwhile n == 0: pass\nexit(42 if n == len(a) < 20 else 43)";
    let folder =
        package("").with("sum/input_validators/v.py", validator).with("wrong.py", WRONG_SUM_PY);
    folder
        .sh(&format!("twincheck stress sum wrong.py {FAST}"))
        .exits(1)
        .prints("input\n  1\n  -1\n");
}
