//! Finding each student of a class, and their one program.

use pretty_assertions::assert_eq;

use crate::support::{
    FAST, Folder, Ran, SUM, SUM_C, SUM_PY, WRONG_SUM_PY, has, has_sandbox, zipped,
};

const RIGHT: &[u8] = SUM_PY.as_bytes();

/// Three tests, of which the last has a negative value.
pub(crate) fn course(settings: &str) -> Folder {
    (Folder::new()
        .with("sum.twin", format!("{SUM}reference: model.py\n{settings}"))
        .with("model.py", SUM_PY))
    .with("tests/1.in", "1\n5\n")
    .with("tests/2.in", "3\n1 2 4\n")
    .with("tests/3.in", "4\n10 -3 7 1\n")
}

pub(crate) fn grade(folder: &Folder, arguments: &str) -> Ran {
    folder.sh(&format!("twincheck test sum.twin --examples tests --students {arguments}"))
}

/// Each student's name, id, score and verdict, from `--json`.
pub(crate) fn rows(ran: &Ran) -> Vec<String> {
    let row = |line| {
        let it: serde_json::Value = serde_json::from_str(line).unwrap();
        let [name, id, verdict] =
            ["name", "id", "verdict"].map(|key| it[key].as_str().unwrap_or_default());
        format!("{name}|{id}|{:.0}|{verdict}", it["score"].as_f64().unwrap())
    };
    ran.out.lines().map(row).collect()
}

struct HandIn {
    name: &'static str,
    files: Vec<(&'static str, Vec<u8>)>,
    result: &'static str,
}

fn twelve() -> Vec<HandIn> {
    let hand_in = |name, files: &[(&'static str, &[u8])], result| HandIn {
        name,
        files: files.iter().map(|it| (it.0, it.1.to_vec())).collect(),
        result,
    };
    let prompts = b"n = int(input('How many (1-1000)? '))\nprint('The sum is', sum(map(int, input('Values: ').split())), end='.')\ninput('Press Enter')";
    let c_prompts = SUM_C
        .replace("int n;", "int n; printf(\"Enter n: \");")
        .replace("\"%lld\\n\"", "\"Sum = %lld\\n\"");
    let helper = b"def total():\n    input()\n    return sum(map(int, input().split()))\n";
    let (c_main, c_helper) =
        (b"#include \"sum.h\"\nint main() { run(); }", SUM_C.replace("int main()", "void run()"));
    let project = zipped(&[
        ("hw/src/main.c", c_main),
        ("hw/src/sum.c", c_helper.as_bytes()),
        ("hw/include/sum.h", b"void run();"),
        ("__MACOSX/hw/src/._main.c", b"\0"),
    ]);
    vec![
        hand_in("Ada", &[("sum.py", prompts)], "100|ok"),
        hand_in("Björn Åberg", &[("main.c", c_prompts.as_bytes())], "100|ok"),
        hand_in(
            "Chloé",
            &[
                ("lib.py", helper),
                ("run.py", b"import lib\nprint(lib.total())"),
                ("test_lib.py", b"import lib\nexit(1)"),
            ],
            "100|ok",
        ),
        hand_in("Dmitri", &[("hw.zip", &project)], "100|ok"),
        hand_in(
            "Eve",
            &[("outer.zip", &zipped(&[("inner.zip", &zipped(&[("a.py", RIGHT)]))]))],
            "100|ok",
        ),
        hand_in("Femi", &[("main.py.txt", RIGHT), ("report.pdf", b"%PDF")], "100|ok"),
        hand_in("Gus", &[("main.py", b"")], "0|no-program"),
        hand_in("Hana", &[("main.py", b"while True: pass")], "0|time-limit"),
        hand_in("Ivo", &[("main.py", WRONG_SUM_PY.as_bytes())], "67|wrong-answer"),
        hand_in("Jun", &[("main.py", b"print(")], "0|compile-error"),
        hand_in("Kim", &[("main.rb", b"puts 5")], "0|no-program"),
        hand_in(
            "李雷",
            &[(
                "main.py",
                b"n = int(input())\nprint(sum(map(int, input().split())) + 0 // (n - 1))",
            )],
            "67|runtime-error",
        ),
    ]
}

#[test]
fn a_class_of_twelve_gets_twelve_right_rows_as_each_platform_lays_it_out() {
    if !has_sandbox() {
        return;
    }
    type Layout = fn(&str, usize, usize, &str) -> String;
    let layouts: [(Layout, bool); 4] = [
        (|name, id, _, file| format!("{name}_{id}_assignsubmission_file/{file}"), true),
        (
            |name, id, _, file| format!("CS1-Sums-77/{name}_{id}_assignsubmission_file_/{file}"),
            false,
        ),
        (|name, id, _, file| format!("{name}_{id}_assignsubmission_file_{file}"), true),
        (
            |name, id, number, file| {
                format!(
                    "{name}_{}{id}_{number}_{}",
                    ["", "LATE_"][id % 2],
                    file.replace("lib.py", "lib-2.py")
                )
            },
            true,
        ),
    ];
    let class = twelve();
    let right = Vec::from_iter(
        class.iter().zip(101..).map(|(it, id)| format!("{}|{id}|{}", it.name, it.result)),
    );
    for (layout, is_zipped) in layouts {
        let files = class
            .iter()
            .zip(101..)
            .flat_map(|(it, id)| it.files.iter().map(move |file| (it.name, id, file)));
        let files = Vec::from_iter(
            files
                .zip(5001..)
                .map(|((name, id, file), number)| (layout(name, id, number, file.0), &file.1[..])),
        );
        let folder = course("output: ignore prompts\ntimeout: 0.5");
        let (folder, download) = match is_zipped {
            true => (
                folder.with_zip("d.zip", &Vec::from_iter(files.iter().map(|it| (&*it.0, it.1)))),
                "d.zip",
            ),
            false => (
                files.iter().fold(folder, |folder, it| folder.with(&format!("d/{}", it.0), it.1)),
                "d",
            ),
        };
        let before = folder.sh("find . | sort").out;
        assert_eq!(
            rows(&grade(&folder, &format!("{download} --json")).exits(1)),
            right,
            "{}",
            files[0].0
        );
        assert_eq!(folder.sh("find . | sort").out, before);
    }
}

#[test]
fn helper_files_are_no_programs_of_their_own() {
    if has_sandbox() && has("javac") {
        let folder = Folder::of_fault("student-folders");
        assert_eq!(folder.stress("p.twin class --json").exits(0).verdicts(), ["ok", "ok"]);
        // As a replay names it.
        folder.stress("p.twin --untrusted=class/bob class/bob/main.c").exits(0);
    }
}

#[test]
fn stress_has_a_row_and_a_report_for_everyone_under_their_name() {
    if !has_sandbox() {
        return;
    }
    let course_folder = "class/A COURSE WITH A LONG NAME, AUTUMN TERM-Homework 1 on sums-123456";
    let folder = (course("").with_zip("class/ann.zip", &[("a.py", RIGHT)]))
        .with("class/bob.py.txt", SUM_PY)
        .with("class/cid.rb", "puts 5")
        .with("class/data/1.in", "1\n1\n")
        .with(&format!("{course_folder}/Dee Ng_101_assignsubmission_file/main.py"), WRONG_SUM_PY);
    let ran = folder.stress("sum.twin class --max-size tiny --reports out").exits(1);
    assert!(
        ran.prints("Dee Ng (101)")
            .prints("no-program")
            .prints("2 of 4 passed")
            .err
            .contains("skipped class/data")
    );
    assert_eq!(folder.list("out"), ["Dee Ng.in", "Dee Ng.txt", "cid.txt"]);
}

#[test]
fn a_folder_of_several_programs_is_one_student_only_on_a_roster() {
    if !has_sandbox() {
        return;
    }
    let folder =
        (course("").with("class/ann/main.py", SUM_PY).with("class/ann/old.py", WRONG_SUM_PY))
            .with("class/bob/a.py", SUM_PY)
            .with("class/bob/b.py", WRONG_SUM_PY)
            .with("class/README.md", "");
    folder.sh("mkdir class/cid").exits(0);
    let ran = grade(&folder, "class --json").exits(1);
    assert_eq!(rows(&ran), ["ann||100|ok", "bob||0|no-program", "cid||0|no-program"]);
    ran.prints("did not start `old.py`").prints("several programs").prints("nothing was handed in");
    let ran = folder.sh(&format!("twincheck stress sum.twin class {FAST} --max-size tiny --json"));
    assert_eq!(ran.verdicts(), ["ok", "wrong-answer", "ok", "wrong-answer", "no-program"]);
}

#[test]
fn a_folder_around_the_whole_class_is_no_student() {
    if has_sandbox() {
        let members =
            [("class/ann/main.py", RIGHT), ("class/bob.zip", &zipped(&[("b.py", RIGHT)]))];
        let folder =
            course("").with_zip("two.zip", &members).with_zip("one.zip", &[("ann/main.py", RIGHT)]);
        assert_eq!(
            rows(&grade(&folder, "two.zip --json").exits(0)),
            ["ann||100|ok", "bob||100|ok"]
        );
        assert_eq!(rows(&grade(&folder, "one.zip --json").exits(0)), ["ann||100|ok"]);
        grade(&folder, "model.py").fails_with("model.py is neither a folder nor a whole zip");
        grade(&folder.with_zip("none.zip", &[]), "none.zip")
            .fails_with("none.zip holds no student");
    }
}

#[test]
fn a_bad_archive_is_refused_for_that_student_alone() {
    if !has_sandbox() {
        return;
    }
    let nested = (0..4).fold(RIGHT.to_vec(), |inner, depth| {
        zipped(&[(if depth == 0 { "a.py" } else { "a.zip" }, &inner)])
    });
    let names = Vec::from_iter((0..2001).map(|it| format!("{it}.txt")));
    let many = zipped(&Vec::from_iter(names.iter().map(|it| (&**it, &b""[..]))));
    let members = [
        ("a.zip", &zipped(&[("../../escaped.py", RIGHT)])[..]),
        ("b.zip", &zipped(&[("main.py", b"->../../model.py")])),
        ("c.zip", &zipped(&[("main.py", RIGHT), ("zeros", &vec![0; 65 << 20])])),
        ("d.zip", &many),
        ("e.zip", &nested),
        ("f.zip", b"PK cut short"),
        ("g/../../escaped.py", RIGHT),
        ("h.py", b"->model.py"),
        ("i.py", RIGHT),
    ];
    let folder = course("").with_zip("d.zip", &members);
    let ran = grade(&folder, "d.zip").exits(1).prints("1 of 9 students passed");
    let causes = [
        "leads out",
        "is a link",
        "more than 64 MiB",
        "more than 2000 files",
        "more than 3 deep",
        "cannot be read",
        "leads out",
        "is a link",
    ];
    for (line, cause) in ran.out.lines().skip(1).zip(causes) {
        assert!(line.contains("no-program") && line.contains(cause), "{line}");
    }
    assert_eq!(folder.list("."), ["d.zip", "model.py", "sum.twin", "tests"]);
}

#[test]
fn a_tar_archive_is_opened_as_a_zip_is() {
    if has_sandbox() {
        let folder = course("").with("hw/main.py", SUM_PY);
        folder.sh("mkdir class; tar czf class/ann.tar.gz hw; tar cf class/bob.tar ./hw; ln -s ../model.py hw/b.py; tar czf class/cid.tgz hw").exits(0);
        assert_eq!(
            rows(&grade(&folder, "class --json")),
            ["ann||100|ok", "bob||100|ok", "cid||0|no-program"]
        );
    }
}

#[test]
fn only_the_same_failure_on_an_input_that_is_not_the_least_is_called_shared() {
    if !has_sandbox() {
        return;
    }
    let folder = [
        ("a", "print(0)"),
        ("b", "print(0)"),
        ("c", "exit(3)"),
        ("d", "print(min(int(input()), 4))"),
        ("e", "n = int(input()); print(n if n < 5 else 4)"),
        ("f", "n = int(input()); print(n % 5)"),
    ]
    .iter()
    .fold(Folder::new(), |folder, (name, text)| folder.with(&format!("class/{name}.py"), text))
    .with("p.twin", "n (1 ≤ n ≤ 9)\nreference: ref.py")
    .with("ref.py", "print(input())");
    let ran = folder.stress("p.twin class").exits(1);
    let shared = Vec::from_iter(ran.out.lines().filter(|it| it.contains("the same input")));
    assert!(
        shared.len() == 1
            && shared[0].starts_with("class/e.py")
            && shared[0].contains("as class/d.py"),
        "{}",
        ran.out
    );
}

#[test]
fn stray_files_and_names_like_a_platforms_lose_no_student() {
    if !has_sandbox() {
        return;
    }
    for (files, names) in [
        (&["Lab1/ann/main.py", "Lab1/bob/lab.py", "marks.csv"][..], "ann bob marks"),
        (&["lab_3_1001_ann.py", "lab_3_1002_bob.py"], "lab_3_1001_ann lab_3_1002_bob"),
        (&["ann.py", "bob/main.py", "bob/lab_1_1_draft.py", "bob/lab_1_2_final.py"], "ann bob"),
        (&[". Bo_1_assignsubmission_file/a.py", "._Bo_1_assignsubmission_file"], ". Bo"),
        (&["ann_1_7_main.py", "bo_2_8_main.py", "bo_2_8_main (1).py"], "ann bo"),
        (&["ann.py", "ann.pdf", "bob.zip", "bob/a.py"], "ann bob"),
        (&["ann/main.py", "ann/old.py"], "ann"),
    ] {
        let folder =
            files.iter().fold(course(""), |it, file| it.with(&format!("c/{file}"), SUM_PY));
        let rows = rows(&grade(&folder, "c --json"));
        assert_eq!(
            Vec::from_iter(rows.iter().flat_map(|it| it.split('|').next())).join(" "),
            names
        );
    }
}

#[test]
fn an_editors_project_is_graded_by_the_students_own_program() {
    if !has_sandbox() || !has("javac") {
        return;
    }
    let java = "package lab; public class Sum { public static void main(String[] x) { System.out.println(H.sum()); } }";
    let helper = "package lab; class H { static long sum() { var in = new java.util.Scanner(System.in);\n\
        long sum = 0; for (int n = in.nextInt(); n > 0; n--) sum += in.nextLong(); return sum; } }";
    let utf16 =
        Vec::from_iter(format!("\u{FEFF}{SUM_PY}").encode_utf16().flat_map(u16::to_le_bytes));
    let c_helper = SUM_C.replace("int main()", "void run()");
    let folder = (course("").with("c/a/src/module-info.java", "module lab {}"))
        .with("c/a/src/lab/Sum.java", java)
        .with("c/a/src/lab/H.java", [helper.as_bytes(), b" // \xE9"].concat())
        .with("c/a/doc/script.js", "show();")
        .with("c/b/Sum.java", java)
        .with("c/b/H.java", format!("\u{FEFF}{helper}"))
        .with("c/c/main.py", "print('Hi, PyCharm')")
        .with("c/c/lab.py", SUM_PY)
        .with("c/c/tempCodeRunnerFile.py", "input()")
        .with("c/d/main.c", "void run(); int main() { run(); }")
        .with("c/d/prime_test.c", &c_helper)
        .with("c/d/old/prime_test.c", &c_helper)
        .with("c/e/sum_test.py", format!("import util\n{SUM_PY}"))
        .with("c/e/util.py", "BIG = int(1e9)")
        .with("c/f.py", utf16);
    grade(&folder, "c").exits(0).prints("6 of 6");
}
