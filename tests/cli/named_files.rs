//! The setting `files`: solutions that read and write named files.

use pretty_assertions::assert_eq;

use crate::support::{Folder, SUM, SUM_PY, WRONG_SUM_PY};

fn through_files(source: &str, input: &str, output: &str) -> String {
    format!("import sys\nsys.stdin, sys.stdout = open('{input}'), open('{output}', 'w')\n{source}")
}

fn folder() -> Folder {
    (Folder::new().with("p.twin", format!("{SUM}reference: ref.py\nfiles: sum\n")))
        .with("ref.py", SUM_PY)
        .with("right.py", through_files(SUM_PY, "sum.in", "sum.out"))
        .with("wrong.py", through_files(WRONG_SUM_PY, "sum.in", "sum.out"))
}

#[test]
fn the_answer_is_the_file_if_it_was_written_and_else_standard_output() {
    let reopens = "#include <stdio.h>\nint main(){long long n,a,s=0;puts(\"noise\");\
                   freopen(\"sum.in\",\"r\",stdin);freopen(\"sum.out\",\"w\",stdout);\
                   for(scanf(\"%lld\",&n);n--;s+=a)scanf(\"%lld\",&a);printf(\"%lld\\n\",s);}\n";
    let folder = folder().with("right.c", reopens);
    for right in ["right.py", "right.c", "ref.py", "ref.py --reference right.c"] {
        folder.stress(&format!("p.twin {right}")).exits(0);
    }
    let found = folder.stress("p.twin wrong.py --json").exits(1).json();
    assert_eq!((&found["input"], &found["actual"]), (&"1\n-1\n".into(), &"0\n".into()));
    assert_eq!(found["reason"], "token 1: expected `-1`, found `0`");
}

#[test]
fn both_names_may_be_given_and_other_names_get_a_hint() {
    let folder = folder().with("sol.py", through_files(SUM_PY, "input.txt", "output.txt"));
    folder.stress("p.twin sol.py --files 'input.txt output.txt'").exits(0);
    folder.stress("p.twin sol.py").exits(1).prints("the very names that `files` gives");
}

#[test]
fn a_reference_that_writes_another_file_makes_no_suite() {
    let folder = folder().with("ref.py", through_files(SUM_PY, "sum.in", "typo.out"));
    let folder = folder.with("p.twin", "n (1 ≤ n ≤ 1)\na[n] (0 ≤ a_i ≤ 1)\nfiles: sum\n");
    folder.sh("twincheck suite p.twin t --reference ref.py").fails_with("every answer is empty");
    let checked =
        folder.sh("twincheck check p.twin --reference ref.py --optimized ref.py --cases 20");
    assert!(checked.exits(2).err.contains("every answer is empty"));
    folder
        .sh("twincheck suite p.twin t --files a --layout kattis")
        .fails_with("Kattis has no `files`");
    assert!(!folder.path("t").exists());
}

#[test]
fn a_command_touches_none_of_the_users_files() {
    let folder = folder().with("sum.in", "mine").with("sum.out", "mine too");
    let before = folder.list(".");
    folder.stress("p.twin -- \"$PYTHON\" right.py").exits(0);
    folder.stress("p.twin right.py --no-sandbox --reference \"$PYTHON right.py\"").exits(0);
    folder.stress("p.twin -- cp sum.in ./sum.out").exits(1).prints("wrong-answer");
    assert_eq!([folder.read("sum.in"), folder.read("sum.out")], ["mine", "mine too"]);
    assert_eq!(folder.list("."), before);
}

#[test]
fn an_output_that_is_a_link_or_a_pipe_is_not_read() {
    let folder = folder().with("secret", "1234567");
    let link = format!("os.symlink({:?}, 'sum.out')", folder.path("secret"));
    for make in [&*link, "os.mkfifo('sum.out')"] {
        let source = format!("import os\ntry: {make}\nexcept OSError: pass\n{SUM_PY}");
        std::fs::write(folder.path("sol.py"), source).unwrap();
        folder.stress("p.twin sol.py --no-sandbox").exits(0);
    }
}

#[test]
fn names_that_are_unclear_or_leave_the_folder_are_refused() {
    let folder = folder();
    for (value, why) in [
        ("sum.in", "or both names"),
        ("a b c", "or both names"),
        ("../a.in a.out", "with no folder"),
        ("in.txt, out.txt", "or comma"),
        ("a.txt A.TXT", "different names"),
    ] {
        folder.stress(&format!("p.twin right.py --files '{value}'")).fails_with(why);
    }
}
