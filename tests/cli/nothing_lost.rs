//! Whatever ends twincheck, no file is half-written and no result is lost.

use pretty_assertions::assert_eq;

use crate::support::{Folder, Ran, SUM, SUM_PY, WRONG_SUM_PY, or_skip, wait_until};

/// `hangs` makes the file `started`, and then waits until there is a file `go`.
fn class() -> Folder {
    let folder = (Folder::new().with("p.twin", format!("{SUM}reference: right.py\n")))
        .with("right.py", SUM_PY)
        .with("wrong.py", WRONG_SUM_PY)
        .with("hangs", "#!/bin/sh\ntouch started; until [ -e go ]; do sleep 0.05; done");
    folder.sh("chmod +x hangs").exits(0);
    folder
}

const STRESS: &str = "twincheck stress p.twin wrong.py hangs --seed 1 --timeout 99 --no-sandbox";

#[test]
fn a_suite_that_is_ended_while_it_writes_leaves_nothing_and_can_be_run_again() {
    for (signal, place) in [("KILL", "new/t"), ("KILL", "."), ("HUP", "new/t")] {
        let folder = class();
        let before = folder.list(".");
        let suite = format!("twincheck suite chess-form {place} --max-size tiny");
        let is_writing = || folder.list(".").iter().any(|it| it.starts_with(".twincheck-"));
        // With its output stopped, it cannot get past the table to the moves.
        let stopped = format!(
            "\"$PYTHON\" -c 'import os, sys\nr, w = os.pipe(); os.set_inheritable(r, True); os.set_blocking(w, False)\n\
            try:\n    while True: os.write(w, b\"x\")\nexcept OSError: os.set_blocking(w, True)\n\
            os.dup2(w, 1); os.execvp(sys.argv[1], sys.argv[1:])' {suite}"
        );
        assert!(!folder.signal(&stopped, signal, is_writing).status.success());
        wait_until(|| folder.list(".") == before);
        folder.sh(&suite).exits(0);
    }
}

#[test]
fn a_hang_up_is_as_ctrl_c() {
    let folder = class();
    let ran = folder.signal(&format!("{STRESS} --csv t.csv --reports out"), "HUP", || {
        folder.path("started").exists()
    });
    Ran::from(ran).exits(1).prints("wrong-answer").prints("not run");
    assert_eq!(
        (folder.read("t.csv").lines().count(), folder.read("out/wrong.py.in")),
        (3, "1\n-1\n".into())
    );
}

#[test]
fn a_hang_up_while_shrinking_saves_the_best_so_far() {
    let folder = class().with("big.in", "3\n5 6 7\n");
    let program = "sh -c 'read n; [ $n = 3 ] && echo 0 || ./hangs'";
    let stress =
        format!("twincheck stress p.twin --from big.in --save found --timeout 99 -- {program}");
    Ran::from(folder.signal(&stress, "HUP", || folder.path("started").exists())).exits(1);
    assert!(folder.read("found").starts_with("3\n"));
}

#[test]
fn under_nohup_a_hang_up_is_ignored() {
    let folder = class();
    let line = format!(
        "nohup {STRESS} & until [ -e started ]; do sleep 0.05; done; kill -HUP $!; touch go; wait $!"
    );
    assert!(!folder.sh(&line).exits(1).out.contains("not run"));
}

#[test]
fn the_table_is_printed_though_a_file_cannot_be_written_at_the_end() {
    for (taken, written) in [("t.csv", "out/wrong.py.txt"), ("out/wrong.py.in", "t.csv")] {
        let folder = class();
        let meanwhile = format!(
            "until [ -e started ]; do sleep 0.05; done; mkdir -p out; echo mine > {taken}; touch go"
        );
        let ran =
            folder.sh(&format!("mkdir out; ({meanwhile}) & {STRESS} --csv t.csv --reports out"));
        let ran = ran.exits(2).prints("0 of 2 passed");
        assert!(ran.err.contains(taken) && folder.path(written).exists(), "{ran:#?}");
        assert_eq!(folder.read(taken), "mine\n");
        // The reports appear together, or not at all.
        assert_eq!(folder.list("out").len(), if taken == "t.csv" { 4 } else { 1 });
    }
}

#[test]
fn names_that_are_not_utf8_are_told_apart() {
    let folder = class();
    let made = folder.sh(
        r#"mkdir c; cp right.py "c/$(printf 'a\351').py" && cp wrong.py "c/$(printf 'a\352').py""#,
    );
    if or_skip(made.code == 0, "this file system takes only UTF-8 names") {
        let ran = folder.stress("p.twin c --reports out --no-sandbox").exits(1);
        ran.prints(r"c/a\xe9.py  ok").prints(r"c/a\xea.py  wrong-answer");
        assert_eq!(folder.list("out").len(), 2);
    }
}

#[test]
fn an_input_that_is_shortened_while_it_is_read_is_an_error() {
    // The generator runs after the input is mapped, and before it is read again.
    let folder = class().with("big.in", format!("9000\n{}\n", "1 ".repeat(9000)));
    let generator = "sh -c ': > big.in; echo 1; echo 1'";
    let stress = format!("twincheck stress right.py --from big.in --gen \"{generator}\"");
    folder.sh(&stress).fails_with("was shortened");
}
