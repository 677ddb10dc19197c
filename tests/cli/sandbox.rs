//! What a program cannot do to the user, or to another program.

use std::io::ErrorKind;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{UnixDatagram, UnixListener};

use pretty_assertions::assert_eq;

use crate::support::{Folder, Ran, SUM, SUM_PY, has_sandbox, or_skip};

const MODEL: &str = "#include <stdio.h> // the model's own words\n\
    int main() { long long n, a, s = 0; scanf(\"%lld\", &n); while (n--) scanf(\"%lld\", &a), s += a; printf(\"%lld\\n\", s); }\n";
const PRIVATE: &str = "private words\n";

fn course() -> Folder {
    (Folder::new().with("p.twin", format!("{SUM}reference: model.c\n")))
        .with("model.c", MODEL)
        .with("private.txt", PRIVATE)
        .with("one.in", "1\n0\n")
}

/// The text with the folder's path in place of `HERE`.
fn placed(folder: &Folder, text: &str) -> String {
    text.replace("HERE/", folder.path("").to_str().unwrap())
}

fn with_program(folder: Folder, name: &str, text: &str) -> Folder {
    let text = placed(&folder, text);
    folder.with(name, text)
}

/// On the least input, which leaves shrinking nothing to do.
fn try_once(folder: &Folder, arguments: &str) -> Ran {
    folder.sh(&format!("twincheck stress p.twin --from one.in --timeout 20 {arguments}"))
}

/// Asserts that each of these Python statements fails, for a student and for the user's own source.
fn assert_all_are_denied(folder: Folder, statements: &[&str]) -> Folder {
    let attempt =
        |it: &&str| format!("try:\n    {it}\nexcept OSError:\n    pass\nelse:\n    exit({it:?})\n");
    let attempts: String = statements.iter().map(attempt).collect();
    let text = format!("import fcntl, os, resource, socket\n{attempts}{SUM_PY}");
    let folder = with_program(folder, "class/ann.py", &text);
    for programs in ["class", "class/ann.py"] {
        // Of these cases, most are forked and some start plainly.
        let ran =
            folder.sh(&format!("twincheck stress p.twin {programs} --seed 1 --cases 4 --json"));
        assert_eq!(ran.verdicts(), ["ok"], "{ran:#?}");
    }
    folder
}

#[test]
fn a_student_cannot_hand_in_the_model_or_a_classmates_work() {
    if !has_sandbox() {
        return;
    }
    let folder = (course().with("class/ann.c", "#include \"../model.c\""))
        .with("class/cid.c", "#include \"dee.c\"")
        .with("class/dee.c", MODEL);
    folder.sh("ln -s ../model.c class/bob.c").exits(0);
    // As the user's own it is built, and that build must not serve the class.
    try_once(&folder, "class/ann.c").exits(0);
    for programs in ["class", "class/*.c"] {
        let ran = try_once(&folder, &format!("{programs} --json")).exits(1);
        assert_eq!(ran.verdicts(), ["compile-error", "compile-error", "compile-error", "ok"]);
        ran.prints("denied it `class/../model.c`").prints("class/bob.c is a link");
    }
    try_once(&folder, "class --no-sandbox").exits(0);
}

#[test]
fn nothing_private_reaches_a_students_report() {
    if !has_sandbox() {
        return;
    }
    let prints = "import glob, os\nprint(os.environ)\n\
        for path in ['HERE/model.c', '/proc/self/fd/7', *glob.glob('/proc/*/environ')]:\n    \
        try: print(open(path).read())\n    except OSError: pass\n\
        try: print(os.read(7, 99))\nexcept OSError: pass";
    let folder = with_program(course(), "class/ann.py", prints);
    let folder = with_program(folder, "class/bob.c", "#include \"HERE/private.txt\"");
    let stress =
        "SECRET='secret words' twincheck stress p.twin class --from one.in --json 7< private.txt";
    let leaks =
        |ran: Ran| ["own words", "private words", "secret words"].map(|it| ran.out.contains(it));
    assert_eq!(leaks(folder.sh(stress).exits(1)), [false; 3]);
    assert_eq!(leaks(folder.sh(&format!("{stress} --no-sandbox")).exits(1)), [true; 3]);
}

#[test]
fn no_source_changes_a_file_of_the_users() {
    if !has_sandbox() {
        return;
    }
    let folder = course().with("folder/kept", "");
    let state = |folder: &Folder| {
        let metadata = folder.path("private.txt").metadata().unwrap();
        (folder.read("private.txt"), metadata.permissions().mode(), metadata.modified().unwrap())
    };
    let before = state(&folder);
    let folder = assert_all_are_denied(
        folder,
        &[
            "os.remove('HERE/private.txt')",
            "open('HERE/private.txt', 'a')",
            "open('HERE/new.txt', 'w')",
            "os.truncate('HERE/private.txt', 0)",
            "os.open('HERE/private.txt', os.O_RDONLY | os.O_TRUNC)",
            "os.rename('HERE/private.txt', 'taken')",
            "os.rename('HERE/folder', 'HERE/moved')",
            "os.link('HERE/private.txt', 'taken')",
            "os.symlink('HERE/private.txt', 'taken')",
            "os.chown('HERE/private.txt', os.getuid(), -1)",
            "os.setxattr('HERE/private.txt', 'user.mark', b'')",
            // These two seem to succeed.
            "os.chmod('HERE/private.txt', 0); os.utime('HERE/private.txt', (0, 0)); raise OSError",
        ],
    );
    assert_eq!(state(&folder), before);
    assert_eq!(folder.list("."), ["class", "folder", "model.c", "one.in", "p.twin", "private.txt"]);
}

#[test]
fn no_source_reaches_a_socket() {
    if !has_sandbox() {
        return;
    }
    let folder = course();
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let (stream, datagram) = (
        UnixListener::bind(folder.path("s")).unwrap(),
        UnixDatagram::bind(folder.path("d")).unwrap(),
    );
    let [tcp_port, udp_port] = [tcp.local_addr(), udp.local_addr()].map(|it| it.unwrap().port());
    assert_all_are_denied(
        folder,
        &[
            &format!("socket.create_connection(('127.0.0.1', {tcp_port}))"),
            &format!(
                "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp_port}))"
            ),
            "socket.socket(socket.AF_UNIX).connect('HERE/s')",
            "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', 'HERE/d')",
        ],
    );
    let errors = [
        tcp.set_nonblocking(true).and_then(|()| tcp.accept().map(drop)),
        udp.set_nonblocking(true).and_then(|()| udp.recv(&mut [0]).map(drop)),
        stream.set_nonblocking(true).and_then(|()| stream.accept().map(drop)),
        datagram.set_nonblocking(true).and_then(|()| datagram.recv(&mut [0]).map(drop)),
    ];
    assert_eq!(errors.map(|it| it.unwrap_err().kind()), [ErrorKind::WouldBlock; 4]);
}

#[test]
fn no_source_signals_or_limits_another_process() {
    if !has_sandbox() {
        return;
    }
    let mut other = std::process::Command::new("sleep").arg("200").spawn().unwrap();
    let id = other.id();
    assert_all_are_denied(
        course(),
        &[
            &format!("os.kill({id}, 9)"),
            &format!("resource.prlimit({id}, resource.RLIMIT_CPU, (0, 0))"),
            &format!("os.setpriority(os.PRIO_PROCESS, {id}, 19)"),
            &format!("fcntl.fcntl(0, fcntl.F_SETOWN, {id})"),
            &format!("open('/proc/{id}/mem')"),
        ],
    );
    assert_eq!(other.try_wait().unwrap(), None);
    other.kill().and_then(|()| other.wait()).unwrap();
}

#[test]
fn the_bytes_written_and_the_processes_started_are_capped() {
    if !has_sandbox() {
        return;
    }
    let writes = |files: &str| {
        format!(
            "import tempfile, time\nfiles = {files}\nfor file in files: file.write(bytes(30 << 20))\n"
        )
    };
    let folder = (course()
        .with("class/a.py", format!("open('f', 'wb').write(bytes(300 << 20))\n{SUM_PY}")))
    .with("class/b.py", writes("[open(name, 'wb') for name in 'abc']") + SUM_PY)
    .with("class/c.py", writes("[tempfile.TemporaryFile() for _ in 'abc']") + "time.sleep(99)")
    .with("class/d.py", writes("[open(name, 'wb') for name in 'ab']") + SUM_PY)
    .with(
        "class/e.c",
        "#include <unistd.h>\nint main() { for (int i = 0; i < 400 && fork(); i++); pause(); }",
    );
    let ran = try_once(&folder, "class --json").exits(1);
    assert_eq!(
        ran.verdicts(),
        ["output-limit", "output-limit", "output-limit", "ok", "runtime-error"]
    );
    ran.prints("more than 64 MiB of files").prints("more than 256 processes");
}

#[test]
fn a_student_cannot_spoil_the_references_build() {
    if !has_sandbox() {
        return;
    }
    let folder = course().with("class/bob.py", SUM_PY);
    let stress = |programs| {
        folder.sh(&format!(
            "XDG_CACHE_HOME=$PWD/cache twincheck stress p.twin {programs} --from one.in --json"
        ))
    };
    stress("class").exits(0);
    let builds = folder.sh("ls $PWD/cache/twincheck/*/program").exits(0).out;
    let spoils = format!("import os\nfor path in {builds:?}.split():\n    os.remove(path)");
    std::fs::write(folder.path("class/ann.py"), spoils).unwrap();
    assert_eq!(
        stress("class").prints("the sandbox most likely denied it").verdicts(),
        ["runtime-error", "ok"]
    );
    assert_eq!(folder.sh("ls $PWD/cache/twincheck/*/program").out, builds);
}

#[test]
fn a_students_file_stands_in_for_no_standard_module() {
    let folder = Folder::of_fault("shadowed-module")
        .with("class/ref.py", format!("from queue import Queue\n{SUM_PY}"));
    for flags in ["--no-sandbox", ""].into_iter().filter(|it| !it.is_empty() || has_sandbox()) {
        for reference in ["ref.c", "class/ref.py"] {
            folder
                .stress(&format!("sum.twin class --reference {reference} --max-size tiny {flags}"))
                .exits(0)
                .prints("3 of 3 passed");
        }
    }
}

#[test]
fn a_personal_library_works_alone_and_from_a_search_path_in_a_class() {
    if !has_sandbox() {
        return;
    }
    let folder = (course().with("lib/mine.h", MODEL).with("lib/mine.py", SUM_PY))
        .with("a/sol.c", "#include \"../lib/mine.h\"")
        .with("lib/sol.py", "import mine")
        .with("class/ann.c", "#include <mine.h>")
        .with("class/bob.py", "import mine")
        .with("class/cid/main.c", "#include \"own.h\"")
        .with("class/cid/own.h", MODEL)
        .with("class/dee.c", "#include <model.c>");
    try_once(&folder, "a/sol.c").exits(0);
    try_once(&folder, "lib/sol.py").exits(0);
    let ran = folder.sh(
        "CFLAGS='-I. -I lib' PYTHONPATH=lib twincheck stress p.twin class --from one.in --json",
    );
    assert_eq!(ran.verdicts(), ["ok", "ok", "ok", "compile-error"]);
}

#[test]
fn a_failure_after_a_denial_says_what_was_denied() {
    if !has_sandbox() {
        return;
    }
    let silent =
        "#include <stdio.h>\nint main() { return fgetc(fopen(\"HERE/private.txt\", \"r\")); }";
    let folder = with_program(course(), "class/ann.c", silent)
        .with("net.py", "import socket\nsocket.socket()");
    let folder = with_program(folder, "log.py", "open('HERE/log', 'w')");
    try_once(&folder, "class --json")
        .exits(1)
        .prints(&placed(&folder, "denied it `HERE/private.txt`"));
    try_once(&folder, "net.py").exits(1).prints("denied it the network");
    try_once(&folder, "model.c --reference log.py")
        .fails_with(&placed(&folder, "denied it `HERE/log`"));
    try_once(&folder, "log.py --no-sandbox").exits(1).prints("--no-sandbox");
    assert!(folder.path("log").exists());
}

#[test]
fn a_packages_programs_are_other_peoples() {
    if !has_sandbox() {
        return;
    }
    let kept_out = "try:\n    open('HERE/private.txt')\nexcept PermissionError:\n    pass\nelse:\n    exit(1)\n";
    let checker = "import sys\nright = sys.stdin.read() == open(sys.argv[2]).read()\n\
        open(sys.argv[3] + 'judgemessage.txt', 'w').write('as judged')\nexit(42 if right else 43)";
    let folder = course()
        .with("p/problem.yaml", "validation: custom")
        .with("p/data/sample/1.in", "1\n5\n")
        .with("p/data/sample/1.ans", "5\n");
    let files = [
        ("p/input_validators/v.py", format!("{kept_out}exit(42)")),
        ("p/output_validators/c.py", format!("{kept_out}{checker}")),
        ("p/submissions/accepted/a.py", format!("{kept_out}{SUM_PY}")),
        (
            "p/submissions/run_time_error/b.py",
            "print(open('HERE/p/data/sample/1.ans').read())".to_owned(),
        ),
        ("p/submissions/wrong_answer/c.py", "print(0)".to_owned()),
    ];
    let folder = files.iter().fold(folder, |folder, (name, text)| with_program(folder, name, text));
    let ran = folder.sh("twincheck stress p --cases 5 --shrink-budget 0.001 --json").exits(0);
    assert_eq!(ran.prints("as judged").verdicts(), ["ok", "runtime-error", "wrong-answer"]);

    let description = format!("{SUM}reference: rm ../private.txt");
    let folder = folder.with("p/p.twin", description);
    folder.sh("twincheck solve p one.in").fails_with("the sandbox most likely denied it");
    assert_eq!(folder.read("private.txt"), PRIVATE);
}

#[test]
fn with_no_sandbox_on_the_system_only_the_users_own_source_runs() {
    if !or_skip(cfg!(target_os = "linux"), "this is not Linux") {
        return;
    }
    let folder = course()
        .with("class/ann.py", SUM_PY)
        .with("without.c", include_str!("../fixtures/no_landlock.c"));
    folder.sh("cc without.c -o without").exits(0);
    let stress = |arguments| {
        folder.sh(&format!("./without twincheck stress p.twin --from one.in {arguments}"))
    };
    stress("class").fails_with("--no-sandbox");
    stress("class --no-sandbox").exits(0);
    stress("class/ann.py").exits(0);
}

#[test]
fn a_students_replay_command_keeps_them_to_their_own_files() {
    if !has_sandbox() {
        return;
    }
    let folder = (course().with("right.py", SUM_PY).with("class/bob/own.txt", "0"))
        .with("class/cid.py", SUM_PY);
    let folder = with_program(folder, "class/ann.py", "exec(open('HERE/class/cid.py').read())");
    let folder = with_program(
        folder,
        "class/bob/a.py",
        "print(int(open('HERE/class/bob/own.txt').read()) + 1)",
    );
    try_once(&folder, "class --reports out")
        .exits(1)
        .prints("the sandbox most likely denied it something");
    for (report, verdict) in [("out/ann.py.txt", "runtime-error"), ("out/bob.txt", "wrong-answer")]
    {
        let report = folder.read(report);
        let replay = &report[report.find("twincheck stress").unwrap()..];
        folder.sh(replay.lines().next().unwrap()).exits(1).prints(verdict);
    }
}

#[test]
fn a_library_folder_that_holds_the_reference_is_closed() {
    if has_sandbox() {
        let folder = course().with("lib/model.c", MODEL).with("class/ann.c", "#include <model.c>");
        let stress = |flags| {
            folder.sh(&format!(
                "CPATH=lib twincheck stress p.twin class --from one.in --json {flags}"
            ))
        };
        assert_eq!(
            [stress("").verdicts(), stress("--reference lib/model.c").verdicts()],
            [["ok"], ["compile-error"]]
        );
    }
}

#[test]
fn only_a_folder_that_is_one_persons_is_a_programs_own() {
    if !has_sandbox() {
        return;
    }
    let mut folder = course();
    for student in ["ann", "bob"] {
        folder = folder
            .with(&format!("class/{student}/a.c"), "#include \"own.h\"")
            .with(&format!("class/{student}/own.h"), MODEL);
    }
    for (programs, verdict) in
        [("class", "ok"), ("class/*", "ok"), ("class/*/a.c", "compile-error")]
    {
        assert_eq!(try_once(&folder, &format!("{programs} --json")).verdicts(), [verdict; 2]);
    }
    let folder = folder.with("class/ann/b.c", "#include \"own.h\"");
    assert!(
        try_once(&folder, "class").exits(0).err.contains("class/ann are taken for one person's")
    );
    assert_eq!(try_once(&folder, "class/ann --json").verdicts(), ["compile-error"; 2]);
}

#[test]
fn a_program_that_ends_its_interpreter_leaves_nothing_for_the_next() {
    if has_sandbox() {
        let spoils = "import os\nopen('left', 'w').close()\ntry: os.kill(os.getppid(), 9)\nexcept OSError: pass\n";
        let folder = course()
            .with("class/ann.py", format!("import os\nassert not os.listdir()\n{spoils}{SUM_PY}"));
        folder
            .sh("twincheck stress p.twin class --seed 1 --cases 6 --max-size tiny --jobs 1")
            .exits(0);
    }
}
