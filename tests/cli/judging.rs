//! A verdict is the one that a judge would give, and the report shows the line that explains it.

use pretty_assertions::assert_eq;

use crate::programs::{LEAST, SOLVE, assert_all_die};
use crate::support::{Folder, Ran, wait_until};

const STRESS: &str = "twincheck stress chess-form";

fn folder() -> Folder {
    Folder::new().with("least", LEAST)
}

/// The program is right on the least input, so there is nothing to shrink.
#[track_caller]
fn passes(ran: Ran) {
    ran.exits(0).prints("ok: 1 input judged");
}

#[test]
fn nothing_outlives_twincheck_however_it_ends() {
    for signal in ["KILL", "HUP", "TERM"] {
        let folder = folder()
            .with("program", "sleep 100 & echo $! >> ids; echo $$ >> ids; touch started; wait");
        folder.sh(&format!(
            "{STRESS} --jobs 1 --timeout 99 -- sh program >/dev/null 2>&1 & until [ -e started ]; do sleep 0.02; done; kill -{signal} $!"
        ));
        assert_all_die(&folder, "ids");
    }
}

#[test]
fn under_nohup_a_hang_up_changes_nothing() {
    let program = "sh -c 'touch started; sleep 0.3; echo a'";
    passes(folder().sh(&format!("nohup {STRESS} --from least -- {program} & until [ -e started ]; do sleep 0.02; done; kill -HUP $!; wait $!")));
}

#[test]
fn a_pause_changes_no_verdict() {
    let paused = |seconds: &str| {
        folder().sh(&format!(
            "{STRESS} --from least --timeout 1 -- sh -c 'touch started; sleep {seconds}; echo a' &
            until [ -e started ]; do sleep 0.02; done; kill -STOP $!; sleep 2.2; kill -CONT $!; wait $!"
        ))
    };
    passes(paused("0.1"));
    paused("2").exits(1).prints("time-limit: ");
}

#[test]
fn a_parent_that_ignores_its_children_is_no_trouble() {
    let start = "import os, signal, sys; signal.signal(signal.SIGCHLD, signal.SIG_IGN); os.execvp('twincheck', sys.argv[1:])";
    folder().sh(&format!("python3 -c \"{start}\" {STRESS} --cases 5 -- {SOLVE}")).exits(0);
}

#[test]
fn a_sanitizers_error_is_shown_with_its_source_line() {
    let folder = folder()
        .with("v.cpp", "#include <vector>\nint main() {\n  std::vector<int> v(1); v[1] = 1;\n}")
        .with("u.c", "#include <stdio.h>\nint main(int n, char **_) { int big = 2147483647; big += n; puts(\"a\"); }")
        .with("bare.twin", "n (1 ≤ n ≤ 1)");
    let ran = folder
        .sh(&format!("c++ -g -fsanitize=address v.cpp -o v && {STRESS} --from least -- ./v"))
        .exits(1);
    let ran = ran
        .prints("ERROR: AddressSanitizer: heap-buffer")
        .prints("heap-buffer-overflow at v.cpp:3");
    assert!(ran.out.lines().count() < 24 && !ran.out.contains("Shadow"), "{}", ran.out);
    let ran = folder
        .sh("cc -fsanitize=undefined u.c -o u && twincheck stress bare.twin --cases 2 -- ./u")
        .exits(0);
    ran.prints("ok: ").prints("runtime error: signed integer");
}

#[test]
fn deep_recursion_passes_unless_the_stack_is_set_lower() {
    let source = "#include <stdio.h>\nint f(int n) { volatile char pad[80]; pad[0] = 1; return n ? f(n - 1) + pad[0] : 0; }\n\
        int main() { if (f(200000)) puts(\"a\"); }";
    let folder = folder().with("r.c", source);
    passes(folder.sh(&format!("cc r.c -o r && {STRESS} --from least -- ./r")));
    folder
        .sh(&format!("ulimit -c unlimited; {STRESS} --from least --stack 8 -- ./r"))
        .exits(1)
        .prints("SIGSEGV");
    assert_eq!(folder.list("."), ["least", "r", "r.c"]);
}

#[test]
fn memory_is_the_programs_own_resident_peak() {
    let folder = folder()
        .with("a.py", "held = b'x' * (100 << 20)\nprint('a')")
        .with("runaway.py", "held = []\nwhile True: held.append(b'x' * 999999)");
    passes(folder.sh(&format!("{STRESS} a.py --from least")));
    folder
        .sh(&format!("{STRESS} a.py --from least --memory 64"))
        .exits(1)
        .prints("memory-limit: more than 64 MiB");
    folder
        .sh(&format!(
            "{STRESS} --from least --memory 200 --timeout 60 -- sh -c 'python3 runaway.py; :'"
        ))
        .exits(1)
        .prints("memory-limit: ");
    // twincheck itself holds far more than this at max size.
    folder
        .sh("twincheck stress jury-bets --cases 7 --memory 24 -- twincheck solve jury-bets")
        .exits(0)
        .prints("the most memory was ");
}

#[test]
fn shrinking_keeps_the_exception_that_it_began_with() {
    let source = "rows = [input().split() for _ in range(int(input()))]\nrows[2]\n[int(row[1]) for row in rows]\nprint('a')";
    let folder = folder()
        .with("a.py", source)
        .with("four", "4\na 1 1 a\nb - 1 a\nc 1 1 a\nd 1 1 a\nQUERY 1 1\n");
    folder
        .sh(&format!("{STRESS} a.py --from four"))
        .exits(1)
        .prints("input\n  3\n")
        .prints("ValueError at a.py:3");
}

#[test]
fn a_flaky_program_is_told_that_jobs_share_a_folder() {
    let ran = folder()
        .sh(&format!("{STRESS} --jobs 2 -- sh -c 'mkdir once && exit 3; {SOLVE}'"))
        .exits(1);
    ran.prints("flaky: ").prints("jobs share a folder").prints(" --jobs 2 -- sh");
}

#[test]
fn a_program_that_uses_files_is_told_to_use_the_standard_streams() {
    let source = "#include <stdio.h>\nint main() { freopen(\"input.txt\", \"r\", stdin); freopen(\"output.txt\", \"w\", stdout); puts(\"a\"); }";
    let ran =
        folder().with("f.c", source).sh(&format!("cc f.c -o f && {STRESS} --from least -- ./f"));
    ran.exits(1).prints("must use standard input and output");
}

#[test]
fn a_slow_first_run_is_tried_again_and_a_borderline_one_gives_way_to_a_clear_one() {
    passes(folder().sh(&format!(
        "{STRESS} --from least --timeout 1 -- sh -c 'mkdir once && sleep 9; echo a'"
    )));
    let folder = folder()
        .with("p.twin", "n (1 ≤ n ≤ 2)\nexamples: *.in")
        .with("1.in", "1\n")
        .with("2.in", "2\n");
    let ran = folder.sh("twincheck stress p.twin --cases 2 --timeout 1 --json -- sh -c 'read n; [ $n = 1 ] && sleep 1.05 || sleep 99'");
    assert_eq!(
        (&ran.json()["verdict"], &ran.json()["input"]),
        (&"time-limit".into(), &"2\n".into())
    );
}

#[test]
fn a_vertical_tab_is_white_space_and_a_byte_order_mark_is_named() {
    passes(folder().sh(&format!(r"{STRESS} --from least -- printf 'a\v\n'")));
    folder()
        .sh(&format!(r"{STRESS} --from least -- printf '\357\273\277a\n'"))
        .exits(1)
        .prints("byte order mark");
}

#[test]
fn a_program_that_cannot_start_gets_the_real_cause() {
    let ran = folder().sh(&format!("{STRESS} -- ./nosuch.py")).exits(2);
    assert!(ran.err.contains("No such file") && !ran.err.contains("python3"), "{}", ran.err);
    folder()
        .sh(&format!("ulimit -n 16; {STRESS} --jobs 20 -- sh -c 'sleep 1; {SOLVE}'"))
        .fails_with("lower --jobs");
}

#[test]
fn saving_again_is_no_error_and_a_failed_save_loses_no_finding() {
    let folder = folder().with("other", "mine");
    (0..2).for_each(|_| {
        _ = folder.sh(&format!("{STRESS} --from least --save kept -- false")).exits(1)
    });
    passes(folder.sh(&format!("{STRESS} --from kept --save kept -- {SOLVE}")));
    let unsaved = folder.sh(&format!("{STRESS} --from least --json --save other -- false"));
    assert_eq!(unsaved.exits(2).json()["verdict"], "runtime-error");
    assert_eq!(folder.sh(&format!("{STRESS} --from least --save - -- false")).exits(1).out, LEAST);
    assert_eq!(
        (folder.list("."), folder.read("other")),
        (["kept", "least", "other"].map(String::from).into(), "mine".into())
    );
}

#[test]
fn a_replay_works_or_is_not_shown() {
    let folder = folder().with("-x.in", LEAST);
    let ran = folder.sh(&format!("{STRESS} --from=-x.in -- false")).exits(1);
    assert_eq!(folder.sh(ran.out.lines().nth_back(1).unwrap()).out, ran.out);
    assert!(
        !folder.sh(&format!("{STRESS} --from - -- false < least")).exits(1).out.contains("replay")
    );
}

#[test]
fn only_a_wrong_answer_is_explained() {
    let found = |program| {
        folder().sh(&format!("{STRESS} --from least --json -- {program}")).exits(1).json()
    };
    assert!(found("echo b")["explanation"].as_str().unwrap().contains("votes"));
    let crash = found("sh -c 'echo oops >&2; exit 3'");
    assert_eq!((crash["explanation"].is_null(), &crash["stderr"]), (true, &"oops\n".into()));
}

#[test]
fn a_daemon_that_a_program_leaves_is_ended_with_it() {
    if cfg!(target_os = "linux") {
        let folder = folder().with("program", "(setsid sleep 100 & echo $! >> ids); echo a");
        passes(folder.sh(&format!("{STRESS} --from least -- sh program")));
        wait_until(|| folder.path("ids").exists());
        assert_all_die(&folder, "ids");
    }
}

#[test]
fn an_endless_loop_shrinks_to_the_end_and_a_slow_program_only_while_it_is_clearly_slow() {
    let shrunk = |program: &str| {
        let folder = folder().with("p.twin", "n (1 ≤ n ≤ 100)").with("big.in", "100\n");
        let flags = "--from big.in --timeout 0.5 --shrink-budget 60 --json";
        let found =
            folder.sh(&format!("twincheck stress p.twin {flags} -- sh -c '{program}'")).json();
        assert!(found["reason"].as_str().unwrap().starts_with("still running after 0.5 s"));
        found["input"].as_str().unwrap().trim().parse::<u32>().unwrap()
    };
    assert_eq!(shrunk("read n; [ $n -lt 7 ] || sleep 99"), 7);
    assert!(shrunk("read n; [ $n -lt 40 ] && sleep 0.2 || sleep 99") >= 40);
}
