//! What `suite` writes: subtasks, the user's own tests, packages, archives and updates.

use pretty_assertions::assert_eq;

use crate::support::{Folder, SUM_C, has, has_sandbox};

/// So few inputs that a suite takes no time.
const FEW: &str = "n (1 ≤ n ≤ 2)\na[n] (0 ≤ a_i ≤ 2)\n";
/// Few cases are drawn for a suite of one size.
const TINY: &str = "--max-size tiny";

fn setter(settings: &str) -> Folder {
    Folder::new()
        .with("p.twin", format!("{FEW}reference: sum.c\n{settings}\n"))
        .with("sum.c", SUM_C)
}

fn inputs(folder: &Folder, below: &str) -> Vec<String> {
    let names = folder.list(below).into_iter().filter(|it| it.ends_with(".in"));
    names.map(|it| folder.read(&format!("{below}/{it}"))).collect()
}

#[test]
fn a_package_with_both_validators_and_a_checker_can_be_read_again() {
    if !has_sandbox() {
        return;
    }
    let folder = Folder::of_fault("round-trip")
        .with("s.twin", "n (1 <= n <= 2)\na[n] (1 <= a_i <= 2)\n")
        .with("zero.py", "print(0)");
    for (name, layout) in [("old", "kattis"), ("new", "kattis-2025")] {
        folder.sh(&format!("twincheck suite s.twin {name} --reference ref.py --checker chk.py --validator v.py --layout {layout} {TINY}")).exits(0);
        assert_eq!(folder.list(&format!("{name}/input_validators")), ["format.cpp", "validator"]);
        assert_eq!(
            folder.stress(&format!("{name} ref.py zero.py --json")).exits(1).verdicts(),
            ["ok", "wrong-answer"]
        );
    }
}

#[test]
fn each_subtask_has_tests_up_to_its_limits_and_a_validator_that_needs_no_twincheck() {
    let description = "n (1 ≤ n ≤ 30)\na[n] (0 ≤ a_i ≤ 9)\nsubtask small (30): n ≤ 7\nsubtask rest (70):\ntests: own\ntimeout: 1.5\n";
    let folder = Folder::new()
        .with("p.twin", description)
        .with("sum.c", SUM_C)
        .with("own/mine.in", "3\n9 1 9\n");
    folder.sh("twincheck suite p.twin p --reference sum.c --layout kattis-2025").exits(0);
    for (group, most, points) in [("1-small", 7, 30), ("2-rest", 30, 70)] {
        let (below, count) = (format!("p/data/secret/{group}"), |it: &String| {
            it.lines().next().unwrap().parse::<u32>().unwrap()
        });
        assert_eq!(inputs(&folder, &below).iter().map(count).max(), Some(most));
        assert_eq!(folder.read(&format!("{below}/01-own-mine.ans")), "19\n");
        assert!(
            folder
                .read(&format!("{below}/test_group.yaml"))
                .starts_with(&format!("max_score: {points}\n"))
        );
    }
    assert!(folder.read("p/problem.yaml").contains("type: scoring\nlimits:\n  time_limit: 1.5\n"));
    folder.sh("c++ -std=c++17 p/input_validators/format.cpp -o v").exits(0);
    let validate = |input: &str, subtask: &str| {
        folder.sh(&format!("printf '{input}' | PATH= ./v {subtask}")).code
    };
    let eight = "8\\n1 1 1 1 1 1 1 1\\n";
    assert_eq!(
        [
            validate(eight, ""),
            validate(eight, "rest"),
            validate(eight, "small"),
            validate("1\\n10\\n", "")
        ],
        [42, 42, 43, 43]
    );
}

#[test]
fn a_subtask_that_is_unclear_is_refused() {
    for (line, why) in [
        ("subtask small: n ≤ 1", "a name, points and rules"),
        ("subtask small (3.5): n ≤ 1", "whole number of points"),
        ("subtask é (3): n ≤ 1", "letters from a to z"),
        ("subtask a (3): m ≤ 1", "`m`"),
        ("subtask a (3): n ≥ 3", "line 4"),
        ("subtask a (3):\nsubtask A (4):", "two subtasks"),
        ("subtask a (3):\ntransform: sum.c", "only about drafts"),
    ] {
        setter(line).sh("twincheck list p.twin").fails_with(why);
    }
    let counts =
        Folder::new().with("p.twin", "subtask (1 ≤ subtask ≤ 2)\nsubtask lines: a (1 ≤ a ≤ 2)\n");
    counts.sh("printf '1\\n2\\n' | twincheck validate p.twin").exits(0);
    let outside = setter("subtask a (3): n = 1\ntests: own").with("own/1.in", "2\n1 1\n");
    outside.sh("twincheck suite p.twin t").fails_with("own/1.in belongs to no subtask");
}

#[test]
fn twins_of_one_name_and_their_headers_are_all_there_and_compile() {
    let folder = Folder::of_fault("export").with("p.twin", FEW);
    for (name, twins) in
        [("a", "--reference slow/sol.c --optimized fast/sol.c"), ("b", "--reference inc.c")]
    {
        folder
            .sh(&format!("twincheck suite p.twin {name} {twins} --layout kattis {TINY}"))
            .exits(0);
    }
    assert_eq!(folder.list("a/submissions/accepted"), ["sol-2.c", "sol.c"]);
    folder.sh("rm -r lib && cc -w b/submissions/accepted/inc/inc.c").exits(0);
    assert_eq!(folder.read("b/.timelimit"), "2\n");
}

#[test]
fn java_is_exported_under_its_class_name() {
    if has("javac") {
        let source = "import java.util.*; public class Main { static class In {} public static void main(String[] x) { System.out.println(7); } }";
        let folder = Folder::new().with("p.twin", "n (n = 1)").with("sol.java", source);
        folder
            .sh(&format!("twincheck suite p.twin p --reference sol.java --layout kattis {TINY}"))
            .exits(0);
        assert_eq!(folder.list("p/submissions/accepted/sol"), ["Main.java"]);
    }
}

#[test]
fn each_generator_gets_its_share_and_its_tests_the_size_that_they_have() {
    let folder = Folder::of_fault("suite-generator-size").with("sum.c", SUM_C);
    let folder = folder.with(
        "two.py",
        "import sys\nprint(2)\nprint(1 + int(sys.argv[1]) % 9, 1 + int(sys.argv[1]) // 9 % 9)",
    );
    folder
        .sh(&format!("twincheck suite p.twin t --reference sum.c --gen gen.py --gen two.py {TINY}"))
        .exits(0);
    let count = |ending: &str| folder.list("t").iter().filter(|it| it.ends_with(ending)).count();
    assert_eq!(
        [count("generator-max.in"), count("generator-2-tiny.in"), count("-max.in")],
        [15, 15, 15]
    );
}

#[test]
fn an_update_renews_only_what_twincheck_wrote() {
    let (folder, suite) = (
        setter("subtask a (1): n = 1\nsubtask b (1):"),
        format!("twincheck suite p.twin p --layout kattis {TINY}"),
    );
    folder.sh(&suite).exits(0);
    // The reference is not even looked for.
    folder.sh(&format!("{suite} --reference gone.c")).fails_with("--update renews");
    let (edited, uuid) = (
        format!("p/data/secret/2-b/{}", folder.list("p/data/secret/2-b")[0]),
        folder.read("p/problem.yaml"),
    );
    let folder = folder
        .with(&edited, "mine")
        .with("p/problem_statement/problem.en.tex", "mine")
        .with("p/notes", "mine");
    let before = folder.read(&edited.replace(".ans", ".in"));
    let folder = folder.with("p.twin", "n (1 ≤ n ≤ 2)\na[n] (70 ≤ a_i ≤ 71)\nreference: sum.c\nsubtask c (1): n = 1\nsubtask b (1):\n");
    folder.sh(&format!("{suite} --update")).exits(0);
    for name in [&edited, "p/problem_statement/problem.en.tex", "p/notes"] {
        assert_eq!(folder.read(name), "mine");
    }
    assert_eq!(folder.read(&edited.replace(".ans", ".in")), before);
    assert_eq!(folder.list("p/data/secret"), ["1-c", "2-b", "testdata.yaml"]);
    assert_eq!(
        inputs(&folder, "p/data/secret/2-b").iter().filter(|it| !it.contains('7')).count(),
        1
    );
    assert!(folder.read("p/input_validators/format.cpp").contains("70, 71"));
    assert_eq!(folder.read("p/problem.yaml"), uuid);
}

#[test]
fn an_update_drops_nothing_that_a_flag_gave() {
    let (folder, suite) =
        (setter("").with("own/1.in", "2\n2 1\n"), format!("twincheck suite p.twin p {TINY}"));
    folder.sh(&format!("{suite} --layout kattis --tests own --memory 99")).exits(0);
    let before = folder.list("p/data/secret");
    folder.sh(&format!("{suite} --update")).fails_with("`--layout` and `--memory` and `--tests`;");
    let update = format!("{suite} --update --layout kattis --memory 99");
    folder.sh(&update).fails_with("p was written with `--tests`;");
    assert_eq!(folder.list("p/data/secret"), before);
    let described = folder.read("p.twin") + "tests: own\n";
    folder.with("p.twin", described).sh(&update).exits(0);
}

#[test]
fn every_test_that_misses_a_new_limit_is_named() {
    let tests = [("1", "1\n7\n"), ("2", "1\n2\n"), ("3", "1\n8\n"), ("4", "1\n9\n")];
    let folder = tests
        .iter()
        .fold(setter("tests: own"), |it, (name, text)| it.with(&format!("own/{name}.in"), text));
    let ran = folder.sh("twincheck suite p.twin p");
    assert!(ran.err.contains("the test own/1.in: line 2"), "{}", ran.err);
    ran.fails_with("either: own/3.in, own/4.in\n");
}

#[test]
fn an_edited_file_that_misses_a_change_is_a_fault() {
    let (folder, update) =
        (setter(""), format!("twincheck suite p.twin p --layout kattis {TINY} --update"));
    folder.sh(&update).exits(0);
    let edited = folder.read("p/problem.yaml") + "author: Me\n";
    let folder = folder.with("p/problem.yaml", &edited);
    folder.sh(&update).exits(0);
    folder.sh(&format!("{update} --memory 256")).exits(1).prints("kept, and lacks `memory: 256`;");
    assert_eq!(folder.read("p/problem.yaml"), edited);
}

#[test]
fn a_record_cannot_make_an_update_touch_other_files() {
    let record = r#"{"version": 1, "files": {"../mine": "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"}}"#;
    let folder = setter("").with("mine", "").with("t/.twincheck-suite.json", record);
    folder.sh("twincheck suite p.twin t --update").fails_with("is damaged");
    assert!(folder.path("mine").exists());
}

#[test]
fn secret_tests_stay_and_stay_secret() {
    if !has_sandbox() {
        return;
    }
    let folder =
        Folder::of_fault("weak-tests").with("add/add.twin", "a b (1 ≤ a, b ≤ 100)\ntimeout: 2\n");
    let secret = folder.read("add/data/secret/1.in");
    for (name, flags) in [("a", ""), ("b", "--examples add/data/secret")] {
        folder.sh(&format!("twincheck suite add {name} --layout kattis --mistakes add/submissions/wrong_answer/mod.py --max-size small {flags}")).exits(0);
        assert!(inputs(&folder, &format!("{name}/data/secret")).contains(&secret));
    }
    assert!(
        !inputs(&folder, "a/data/sample").contains(&secret)
            && !folder.path("b/data/sample").exists()
    );
}

#[test]
fn what_would_not_judge_rightly_is_no_success() {
    let folder = setter("").with("same.c", SUM_C);
    folder
        .sh(&format!("twincheck suite p.twin a --mistakes same.c {TINY}"))
        .exits(1)
        .prints("fault: no test catches same.c");
    folder
        .sh("twincheck suite p.twin b --layout kattis --checker true")
        .fails_with("cannot go into a package");
    folder
        .sh("twincheck suite p.twin b --layout kattis --transform cat")
        .fails_with("needs a `validator` of your own");
    assert!(!folder.path("b").exists());
}

#[test]
fn an_archive_holds_the_package_in_a_folder_of_its_name() {
    let folder = setter("");
    folder.sh(&format!("twincheck suite p.twin out/sum.zip --layout kattis {TINY} && twincheck suite p.twin sum --layout kattis {TINY}")).exits(0);
    folder
        .sh("\"$PYTHON\" -m zipfile -e out/sum.zip x && diff -r -x twincheck-suite.json sum x/sum")
        .exits(0);
    folder.sh("twincheck suite p.twin out/sum.zip").fails_with("already exists");
}
