//! `stress` runs programs properly, whatever they do.

use pretty_assertions::assert_eq;

use crate::support::{Folder, Ran, sh, wait_until};

/// The smallest input of chess-form, whose answer is `a`. It leaves shrinking nothing to do.
pub(crate) const LEAST: &str = "1\na - - a\nQUERY - -\n";
pub(crate) const SOLVE: &str = "twincheck solve chess-form";

fn on_least(folder: Folder, flags: &str, script: &str) -> (Ran, Folder) {
    let folder = folder.with("least", LEAST).with("program", script);
    (folder.sh(&format!("twincheck stress chess-form --from least {flags} -- sh program")), folder)
}

fn report(flags: &str, script: &str) -> Ran {
    on_least(Folder::new(), flags, script).0.exits(1)
}

fn passes(script: &str) {
    let folder = Folder::new().with("program", script);
    folder
        .sh("twincheck stress chess-form --cases 8 --timeout 60 -- sh program")
        .exits(0)
        .prints("8 cases of seed");
}

#[test]
fn line_ends_and_spaces_are_no_fault() {
    passes(&format!("printf '\\n  %s \\t\\r\\n\\r\\n' $({SOLVE})"));
    passes(&format!("printf %s $({SOLVE})"));
}

#[test]
fn letter_case_extra_tokens_and_stray_bytes_are_wrong() {
    report("", "echo A").prints("wrong-answer: token 1: expected `a`, found `A`");
    report("", "echo a b")
        .prints("wrong-answer: token 2: expected the end of the output")
        .prints("  a b\n    ^\n");
    report("", "true").prints("actual\n  (nothing)");
    report("", r"printf 'a\n\377'").prints("wrong-answer: the output is not UTF-8");
}

#[test]
fn an_exit_code_or_a_signal_is_a_runtime_error_even_with_the_right_output() {
    report("", "echo a; exit 3").prints("runtime-error: the program ended with exit code 3");
    report("", "echo a; kill -SEGV $$")
        .prints("runtime-error: the program ended with signal 11 (SIGSEGV)");
}

#[test]
fn a_blocked_program_is_over_the_time_limit_even_with_its_output_closed() {
    report("--timeout 0.1", "sleep 100").prints("time-limit: ").prints("depends on the machine");
    report("--timeout 0.1", "echo a; exec >&- 2>&-; sleep 100").prints("time-limit: ");
}

#[test]
fn a_time_out_that_does_not_repeat_alone_is_no_finding() {
    let folder =
        Folder::new().with("program", format!("mkdir once 2>/dev/null && sleep 100; {SOLVE}"));
    folder.sh("twincheck stress chess-form --cases 4 --timeout 1 -- sh program").exits(0);
}

#[test]
fn a_time_out_shrinks_only_to_inputs_well_past_the_limit() {
    let folder = Folder::new().with("two", "2\na - - a\na - - a\nQUERY - -\n");
    let program = "sh -c 'read n; [ $n = 1 ] && sleep 1.1 || sleep 100'";
    let ran = folder
        .sh(&format!("twincheck stress chess-form --from two --timeout 1 --json -- {program}"));
    assert_eq!(ran.json()["verdict"], "time-limit");
    assert_eq!(ran.json()["input"], folder.read("two"));
}

/// Each line of the file is a process id. A zombie that nobody has reaped is dead too.
pub(crate) fn assert_all_die(folder: &Folder, file: &str) {
    let ids = folder.read(file);
    assert!(!ids.is_empty());
    for id in ids.lines() {
        wait_until(|| {
            let is_zombie = std::fs::read_to_string(format!("/proc/{id}/stat"))
                .is_ok_and(|stat| stat.contains(") Z"));
            is_zombie || sh(&format!("kill -0 {id}")).code != 0
        });
    }
}

#[test]
fn a_time_out_ends_the_children_and_leaves_no_file() {
    // Where there is `setsid`, one child leaves the process group.
    let script =
        "sleep 100 & echo $! >> ids; $(command -v setsid) sleep 100 & echo $! >> ids; wait";
    let (ran, folder) = on_least(Folder::new(), "--timeout 0.5", script);
    ran.exits(1).prints("time-limit");
    assert_all_die(&folder, "ids");
    assert_eq!(folder.list("."), ["ids", "least", "program"]);
}

#[test]
fn ctrl_c_ends_the_children_and_leaves_no_file() {
    let folder = Folder::new()
        .with("program", "trap '' INT; sleep 100 & echo $! >> ids; touch started; wait");
    folder
        .interrupt("twincheck stress chess-form --timeout 99 -- sh program", "started")
        .exits(130);
    assert_all_die(&folder, "ids");
    assert_eq!(folder.list("."), ["ids", "program", "started"]);
}

#[test]
fn a_child_that_holds_the_output_open_is_not_waited_for() {
    passes(&format!("sleep 100 & {SOLVE}"));
}

#[test]
fn megabytes_on_either_stream_cause_no_deadlock() {
    passes(&format!("head -c 3000000 /dev/zero >&2; {SOLVE}"));
    passes(&format!("head -c 3000000 /dev/zero | tr '\\0' ' '; {SOLVE}"));
    passes(&format!("all=$(cat); echo \"$all\" | {SOLVE}"));
}

#[test]
fn a_program_that_never_reads_is_judged_on_its_output() {
    let ran = sh(
        "twincheck gen hiring --shape random --size max --seed 1 | twincheck stress hiring --from - --json -- echo ?",
    );
    assert_eq!(ran.exits(1).json()["actual"], "?\n");
}

#[test]
fn endless_output_is_cut_off_in_bounded_memory() {
    let capped = |program| {
        let line = format!(
            "ulimit -v 600000 2>/dev/null; twincheck stress chess-form --from least {program}"
        );
        Folder::new().with("least", LEAST).sh(&line).exits(1)
    };
    capped("--timeout 60 -- yes").prints("output-limit: more than 64 MiB");
    capped("--timeout 60 -- head -c 67108865 /dev/zero").prints("output-limit: ");
    capped("--timeout 60 -- head -c 67108864 /dev/zero").prints("wrong-answer: ");
    capped("--timeout 0.5 -- sh -c 'yes >&2'").prints("time-limit: ");
}

#[test]
fn arguments_pass_through_no_shell() {
    let ran = sh(
        r#"twincheck stress chess-form --json -- printf '<%s>' '$HOME' 'a b' '' '*' --json -- ';'"#,
    );
    assert_eq!(ran.json()["actual"], "<$HOME><a b><><*><--json><--><;>");
}

#[test]
fn a_program_that_cannot_start_fails_with_with_advice() {
    let folder = Folder::new().with("a.py", "").with("a.cpp", "").with("plain", "");
    let start = |program| folder.sh(&format!("twincheck stress chess-form --json -- {program}"));
    start("./missing").fails_with("cannot start `./missing`: No such file");
    start("a.py").fails_with("run it as `-- python3 a.py`");
    start("./a.cpp").fails_with("compile it with `g++ -O2 -o solution ./a.cpp`");
    start("'python3 a.py'").fails_with("no shell is used");
    start("plain").fails_with("write `./plain`");
    start("./plain").fails_with("chmod +x ./plain");
}
