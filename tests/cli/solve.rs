//! `solve`, and how any command gets its input.

use pretty_assertions::assert_eq;

use crate::support::{Folder, JURY, sh};

#[test]
fn a_file_a_redirect_and_a_pipe_give_the_answer() {
    let folder = Folder::new().with("in", JURY).with("two", format!("skipped\n{JURY}"));
    for line in [
        "twincheck solve jury-bets in",
        "twincheck solve jury-bets < in",
        "cat in | twincheck solve jury-bets -",
        "twincheck solve jury-bets in --solver reference",
        "twincheck solve --solver portable jury-bets /dev/stdin < in",
        "(read -r first; twincheck solve jury-bets) < two",
    ] {
        let ran = folder.sh(line).exits(0);
        assert_eq!((ran.out.as_str(), ran.err.as_str()), ("20\n", ""), "{line}");
    }
}

#[test]
fn bad_input_gets_one_message_with_its_place() {
    let ran = Folder::new()
        .with("bad.txt", JURY.replace("bob 0", "bob 2"))
        .sh("twincheck solve jury-bets bad.txt");
    let message = "error: bad.txt: line 3, column 5: juror 2 of 2: expected forecast from 0 to 1, found `2`\n  |\n3 | bob 2\n  |     ^\n";
    assert_eq!((ran.code, ran.out.as_str(), ran.err.as_str()), (2, "", message));
    sh("twincheck solve hiring").fails_with("standard input: line 1, column 1:");
}

#[test]
fn a_file_that_cannot_be_read_is_named() {
    sh("twincheck solve hiring missing.txt").fails_with("cannot read missing.txt: No such file");
    sh("mkdir folder; twincheck solve hiring folder")
        .fails_with("cannot read folder: Is a directory");
}

#[test]
fn an_endless_stream_and_a_huge_file_stop_at_the_limit() {
    let capped = |line: &str| sh(&format!("ulimit -v 1048576 2>/dev/null; {line}"));
    capped("yes 2>/dev/null | twincheck solve hiring").fails_with("at most 128 MiB");
    capped("dd of=huge bs=1048576 seek=4096 count=0 2>/dev/null; twincheck solve hiring huge")
        .fails_with("at most 128 MiB");
}

#[test]
fn an_input_may_end_exactly_at_a_page_boundary() {
    for problem in twincheck::registry() {
        let mut input = problem.generate(problem.shapes()[0].0, twincheck::Size::Small, 1).unwrap();
        let answer = problem.solve("reference", input.as_bytes()).unwrap();
        input.insert_str(0, &"0".repeat(65_536 - input.len()));
        let folder = Folder::new().with("in", input);
        for solver in problem.solvers() {
            assert_eq!(
                folder.sh(&format!("twincheck solve {} in --solver {solver}", problem.id())).out,
                answer
            );
        }
    }
}

#[test]
fn a_mistake_runs_instead_and_an_explanation_follows_the_answer() {
    let folder = Folder::new().with("in", "3 5 1 1\na 1\nb 1\nc 0\nt +\n");
    assert_eq!(
        folder.sh("twincheck solve jury-bets in --mistake divides-first").exits(0).out,
        "6\n"
    );
    folder
        .sh("twincheck solve jury-bets in --explain")
        .exits(0)
        .prints("7\n\n2 of 3 win: floor(3*5/2) = 7\n");
    folder
        .sh("twincheck solve jury-bets in --solver reference --mistake divides-first")
        .fails_with("cannot be used with");
}

#[test]
fn a_closed_pipe_is_quiet_and_a_full_disk_is_not() {
    let ran = sh("twincheck gen hiring --size max --seed 1 | head -c 1");
    assert_eq!((ran.out.len(), ran.err.as_str()), (1, ""));
    if cfg!(target_os = "linux") {
        sh("twincheck list > /dev/full").fails_with("cannot write to standard output");
    }
}
