//! `stress`: the search, the shrinking and the report.

use pretty_assertions::assert_eq;
use serde_json::json;

use crate::support::{Folder, JURY, sh};

const RIGHT: &str = "-- twincheck solve jury-bets";
const WRONG: &str = "-- twincheck solve jury-bets --mistake squared-error";

#[test]
fn a_pass_says_what_it_rests_on() {
    let ran =
        sh(&format!("twincheck stress jury-bets --seed 3 --cases 40 --max-size small {RIGHT}"));
    ran.exits(0)
        .prints("ok: 40 different inputs judged against the twins, with up to 324 tokens\n")
        .prints("    40 cases of seed 3 passed\n    the slowest took ");
    let ran = sh(&format!(
        "twincheck stress jury-bets --seed 3 --cases 5 --max-size tiny --json {RIGHT}"
    ));
    let mut object = ran.exits(0).json();
    assert_eq!(object["notes"].take()[0], "5 cases of seed 3 passed");
    assert_eq!(
        object,
        json!({ "program": "twincheck solve jury-bets", "verdict": "ok", "seed": 3, "cases": 5, "complete": true, "judged": 5, "unjudged": 0, "notes": null })
    );
}

#[test]
fn the_budget_ends_the_search() {
    let ran = sh(&format!("twincheck stress jury-bets --cases 999999999 --budget 0.1 {RIGHT}"));
    ran.exits(0).prints("the budget ran out");
}

#[test]
fn any_number_of_jobs_finds_the_same() {
    let find = |jobs| {
        sh(&format!("twincheck stress jury-bets --seed 6 --jobs {jobs} --json {WRONG}"))
            .exits(1)
            .json()
    };
    let found = find(1);
    assert_eq!(found["verdict"], "wrong-answer");
    assert!(found["cases"].as_u64().unwrap() > 2 && found["expected"] != found["actual"]);
    assert_eq!([find(2), find(7)], [found.clone(), found]);
}

#[test]
fn the_replay_command_repeats_the_report() {
    let ran = sh("twincheck stress jury-bets --cases 500 -- sh -c 'twincheck solve jury-bets --mistake \"$0\" # '\\''\n' signed-error").exits(1);
    let replay = ran.out.lines().nth_back(1).unwrap();
    assert_eq!(Folder::new().with("replay", replay).sh("bash replay").out, ran.out);
}

#[test]
fn a_max_size_file_shrinks_as_far() {
    for (problem, shape, mistake, tokens) in [
        ("hiring", "rating-ties", "input-order", 15),
        ("chess-form", "distance-ties", "later-row", 20),
        ("jury-bets", "improving", "winners-not-reset", 10),
    ] {
        let ran = sh(&format!(
            "twincheck gen {problem} --shape {shape} --size max --seed 1 | sed 's/$/ /' > big
            twincheck stress {problem} --from big --timeout 30 --json -- twincheck solve {problem} --mistake {mistake}"
        ));
        assert_eq!(
            ran.exits(1).json()["input"].as_str().unwrap().split_whitespace().count(),
            tokens
        );
    }
}

#[test]
fn a_file_must_be_within_the_statement_and_may_pass() {
    let folder =
        Folder::new().with("right", JURY).with("wide", JURY.replace("ann", "Ann")).with("bad", "1");
    let from = |file| folder.sh(&format!("twincheck stress jury-bets --from {file} {WRONG}"));
    from("right").exits(0).prints("ok: 1 input judged");
    from("wide").fails_with("wide is outside the statement");
    from("bad").fails_with("bad: line 1");
}

#[test]
fn save_keeps_the_input_and_never_overwrites() {
    let folder = Folder::new();
    let save = |file, program| {
        folder.sh(&format!("twincheck stress jury-bets --cases 200 --max-size tiny --seed 1 --json --save {file} {program}"))
    };
    let found = save("kept", WRONG).exits(1).json();
    let other = save("kept", "-- false").exits(2);
    assert!(
        other.err.contains("kept already exists") && other.json()["verdict"] == "runtime-error"
    );
    assert_eq!(found["input"], folder.read("kept"));
    save("no/folder", WRONG).fails_with("cannot write no/folder");
    save("unneeded", RIGHT).exits(0);
    assert_eq!(folder.list("."), ["kept"]);
}

#[test]
fn a_failure_that_does_not_repeat_is_flaky() {
    let program = "-- sh -c 'mkdir once 2>/dev/null && exit 3; twincheck solve jury-bets'";
    let ran = sh(&format!("twincheck stress jury-bets --jobs 1 {program}")).exits(1);
    ran.prints("flaky: one run was a runtime-error (the program ended with exit code 3)");
}

#[test]
fn shrinking_keeps_the_way_of_failing() {
    // With one juror it crashes, and with more it is merely wrong.
    let ran =
        sh("twincheck stress jury-bets --json -- sh -c 'read n rest; [ $n -gt 1 ] && echo 0'")
            .exits(1);
    assert_eq!(ran.json()["verdict"], "wrong-answer");
    assert!(ran.json()["input"].as_str().unwrap().starts_with("2 1 1 1\n"));
}

#[test]
fn the_report_is_short_and_escaped() {
    let program =
        r#"-- sh -c 'printf "\033[2J%0500d\n" 0; seq 99; seq 500 >&2; printf "end\007" >&2'"#;
    let ran = sh(&format!("twincheck stress jury-bets {program}")).exits(1);
    let ran = ran
        .prints("actual\n  \\u{1b}[2J000")
        .prints("0…\n  ^^^")
        .prints("  … 96 more lines\n")
        .prints("  500\n  end\\u{7}\n");
    assert!(ran.out.len() < 1500 && !ran.out.contains(['\x1B', '\x07']));
}

#[test]
fn ctrl_c_with_nothing_found_is_130() {
    let program = "-- sh -c 'touch started; sleep 100'";
    let ran = Folder::new()
        .interrupt(&format!("twincheck stress jury-bets --timeout 99 {program}"), "started");
    assert_eq!(ran.exits(130).out, "");
}

#[test]
fn ctrl_c_while_shrinking_reports_the_best_so_far() {
    let program = "-- sh -c 'mkdir once && exit 3; touch shrinking; sleep 100'";
    let ran = Folder::new().interrupt(
        &format!("twincheck stress jury-bets --timeout 99 --jobs 1 {program}"),
        "shrinking",
    );
    ran.exits(1)
        .prints("runtime-error: ")
        .prints("shrinking was interrupted")
        .prints("rudolph 1 2");
}

#[test]
fn senseless_numbers_are_usage_errors() {
    for flag in
        ["--cases 0", "--jobs 0", "--timeout 0", "--timeout nan", "--budget 1e99", "--seed x"]
    {
        sh(&format!("twincheck stress jury-bets {flag} -- true")).fails_with("invalid value");
    }
    sh("twincheck stress jury-bets").fails_with("<PROGRAM>");
}
