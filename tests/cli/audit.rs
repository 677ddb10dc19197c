//! `audit`.

use pretty_assertions::assert_eq;
use serde_json::Value;

use crate::support::{Folder, SUM_C, has_sandbox};

const SUM: &str = "n (1 ≤ n ≤ 9)\na[n] (0 ≤ a_i ≤ 10^9)\n";
/// With no time for mutants, only the other checks are made.
const NO_MUTANTS: &str = "--budget 0.001";

fn weak_tests() -> Folder {
    Folder::new()
        .with("p.twin", SUM)
        .with("sum.c", SUM_C)
        .with("t/1.in", "2\n0 3\n")
        .with("t/1.ans", "3\n")
}

fn messages(report: &Value, subject: &str) -> Vec<String> {
    let faults = report["faults"].as_array().unwrap().iter().filter(|it| it["subject"] == subject);
    faults.map(|it| it["message"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn holes_are_shown_with_their_lines_and_closed_with_no_other_file_touched() {
    let (folder, audit) = (
        weak_tests().with("t/audit-01.in", "1\n3\n"),
        "twincheck audit p.twin t --reference sum.c --json",
    );
    let report = folder.sh(&format!("{audit} --add")).exits(1).json();
    let hole = |after: &str| {
        report["holes"]
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["after"] == after)
            .unwrap_or_else(|| panic!("{report}"))
    };
    let dropped_sum = hole("sum = x;");
    assert_eq!((&dropped_sum["line"], &dropped_sum["input"]), (&8.into(), &"2\n1 0\n".into()));
    assert_eq!(report["notes"][0], "no test has a above 3, and it can be 1000000000");

    let added = report["added"].as_array().unwrap();
    assert!((1..=25).contains(&added.len()) && added[0] == "t/audit-02.in");
    assert_eq!(folder.list("t").len(), 3 + 2 * added.len());
    assert_eq!(folder.read("t/audit-01.in"), "1\n3\n");
    folder.sh("twincheck test p.twin sum.c --examples t").exits(0);
    assert_eq!(folder.sh(audit).exits(0).json()["verdict"], "ok");
}

#[test]
fn with_no_mutant_to_try_nothing_is_shown() {
    weak_tests().sh("twincheck audit p.twin t").exits(3).prints("inconclusive: no new input");
    weak_tests().sh("twincheck audit p.twin").fails_with("there is no test to audit");
    weak_tests().sh("twincheck audit hiring t").fails_with("built-in");
}

#[test]
fn a_wrong_submission_that_passes_is_a_fault_and_the_package_gets_a_test() {
    if has_sandbox() {
        let folder = Folder::of_fault("weak-tests");
        folder
            .sh("twincheck audit add --add --budget 20")
            .exits(1)
            .prints("fault: wrong_answer/mod.py is wrong, but passes every test");
        folder
            .sh("twincheck test add add/submissions/wrong_answer/mod.py")
            .exits(1)
            .prints("add/data/secret/audit-");
    }
}

#[test]
fn scores_times_repeats_and_wrong_tests_are_told_and_the_page_keeps_text_as_text() {
    let slow = "import time\nn = int(input())\ntime.sleep(9 * (n > 2))\nprint(sum(map(int, input().split())))";
    let folder = weak_tests()
        .with("p.twin", format!("{SUM}optimized: sum.c\nmistakes: <b>slow.py\ntimeout: 0.5\nsubtask two (40): n ≤ 2\nsubtask all (60):\n"))
        .with("<b>slow.py", slow)
        .with("t/2.in", "3\n1 1 1\n")
        .with("t/3.in", "2\n0 3\n")
        .with("t/4.in", "4\n1 1 1 1\n")
        .with("t/4.ans", "<script>\n");
    let ran = folder.sh(&format!("twincheck audit p.twin t {NO_MUTANTS} --html a.html")).exits(1);
    assert!(
        ran.out.lines().any(|it| it.split_whitespace().take(3).eq(["<b>slow.py", "wrong", "40"])),
        "{}",
        ran.out
    );
    ran.prints("sum.c gets wrong-answer on t/4.in")
        .prints("t/3.in has the same input as t/1.in")
        .prints("the fastest slow solution, <b>slow.py, takes over 0.7");
    let page = folder.read("a.html");
    assert!(
        page.contains("&lt;b&gt;slow.py")
            && page.contains("&lt;script&gt;")
            && page.contains("<svg")
    );
    assert!(!["<b>", "<script", "http:", "https:"].iter().any(|it| page.contains(it)));
    folder.sh("twincheck audit p.twin t --html a.html").fails_with("already exists");
}

/// Any order of the positions that sorts the array is right.
fn sorting() -> Folder {
    let solution = "#include <stdio.h>\nint main(){int n,a[9];scanf(\"%d\",&n);for(int i=0;i<n;i++)scanf(\"%d\",a+i);\
                    for(int v=0;v<4;v++)for(int i=0;i<n;i++)if(a[i]==v)printf(\"%d \",i+1);}";
    let checker = "#include <stdio.h>\n#include <stdlib.h>\nint main(int c,char**v){FILE*in=fopen(v[1],\"r\"),*out=fopen(v[2],\"r\");\
                   int n,p,last=0,a[9],seen[9]={0};char rest;fscanf(in,\"%d\",&n);for(int i=0;i<n;i++)fscanf(in,\"%d\",a+i);\
                   for(int i=0;i<n;i++){if(fscanf(out,\"%d\",&p)!=1)return 1;if(p<1||p>n)return 1;if(seen[p-1]++)return 1;\
                   if(a[p-1]<last)return 1;last=a[p-1];}return fscanf(out,\" %c\",&rest)==1;}";
    Folder::new()
        .with("p.twin", "n (1 ≤ n ≤ 9)\na[n] (0 ≤ a_i ≤ 3)\nreference: sol.c\n")
        .with("sol.c", solution)
        .with("check.c", checker)
        .with("t/1.in", "2\n1 0\n")
}

#[test]
fn a_checker_that_forgets_one_condition_is_found_and_a_sound_one_is_cleared() {
    let (mut folder, sound) = (sorting(), sorting().read("check.c"));
    for (from, to, why) in [
        ("", "", None),
        ("if(seen[p-1]++)return 1;", "", Some("it repeats a number")),
        ("if(a[p-1]<last)return 1;", "", Some("the output of any other test")),
        ("return fscanf(out,\" %c\",&rest)==1;", "", Some("wrong number of tokens")),
        ("if(p<1||p>n)return 1;", "if(p<1||p>n)exit(3);", Some("crashes on a damaged output")),
    ] {
        folder = folder.with("check.c", sound.replace(from, to));
        let found = messages(
            &folder
                .sh(&format!("twincheck audit p.twin t --checker check.c {NO_MUTANTS} --json"))
                .json(),
            "checker",
        );
        assert!(
            why.map_or(found.is_empty(), |why| found.iter().any(|it| it.contains(why))),
            "{why:?}: {found:?}"
        );
    }
    folder
        .sh("twincheck suite p.twin out --checker check.c --max-size tiny")
        .exits(1)
        .prints("crashes on a damaged output");
}

#[test]
fn a_validator_is_held_to_each_rule_of_the_description() {
    let sound = "n = int(input()); a = list(map(int, input().split()))\nassert 1 <= n <= 9 and len(a) == n\nassert min(a) >= 0\nassert max(a) <= 10**9\n";
    let faults = |validator: &str| {
        let folder = weak_tests().with("v.py", validator);
        messages(
            &folder
                .sh(&format!("twincheck audit p.twin t --validator v.py {NO_MUTANTS} --json"))
                .json(),
            "validator",
        )
    };
    assert_eq!(faults(sound), [""; 0]);
    let found = faults(&sound.replace("assert min(a) >= 0\n", ""));
    assert!(
        found.len() == 1 && found[0].ends_with("expected a from 0 to 1000000000, found `-1`"),
        "{found:?}"
    );
    // This one only adds a guarantee.
    assert_eq!(faults("assert input() != '3'"), [""; 0]);
}
