//! A class's scores, and the files that hand them back.

use pretty_assertions::assert_eq;

use crate::students::{course, grade, rows};
use crate::support::{Folder, SUM_C, SUM_PY, WRONG_SUM_PY, has, has_sandbox, or_skip};

const PROMPTING_PY: &str = "input('Test 1: ')\nprint('The sum is', sum(map(int, input().split())))";

#[test]
fn the_score_is_the_points_of_the_subtasks_that_are_passed_whole() {
    if !has_sandbox() {
        return;
    }
    let folder = (course("subtask positive (30): 1 ≤ a_i\nsubtask full (70):"))
        .with("class/Ann, \"A\"_101_assignsubmission_file/main.py", SUM_PY)
        .with("class/=1+1_007_assignsubmission_file/main.py", WRONG_SUM_PY);
    grade(&folder, "class --csv g.csv").exits(1).prints("the mean score is 65 of 100");
    let table = "\u{FEFF}name,id,score,positive,full,verdict,note\r\n'=1+1,'007,30,30,0,wrong-answer,\r\n\"Ann, \"\"A\"\"\",101,100,30,70,ok,\r\n";
    assert_eq!(folder.read("g.csv"), table);
    grade(&folder, "class --csv g.csv --reports out").fails_with("g.csv already exists");
    assert!(folder.read("g.csv") == table && !folder.path("out").exists());

    let alone = folder.with("w.py", WRONG_SUM_PY);
    assert_eq!(
        alone.sh("twincheck test sum.twin w.py --examples tests --json").json()["score"],
        30.0
    );
    grade(&alone, "class --subtask 'long (5): 100 <= n'")
        .fails_with("no test belongs to the subtask `long`");
}

#[test]
fn a_slow_language_meets_the_same_tests_as_a_fast_one() {
    if has_sandbox() && has("javac") {
        let java = "public class Sum { public static void main(String[] x) { var in = new java.util.Scanner(System.in);\n\
            long sum = 0; for (int n = in.nextInt(); n > 0; n--) sum += in.nextLong(); System.out.println(sum); } }";
        let ran = grade(
            &course("").with("class/ann.java", java).with("class/bob.py", SUM_PY),
            "class --json",
        )
        .exits(0);
        assert_eq!(ran.out.matches(r#""judged":3"#).count(), 2);
    }
}

#[test]
fn a_time_out_on_one_test_costs_only_that_test() {
    if has_sandbox() {
        let folder = course("timeout: 0.5").with(
            "class/ann.py",
            "n = input()\nwhile n == '1': pass\nprint(sum(map(int, input().split())))",
        );
        assert_eq!(rows(&grade(&folder, "class --json")), ["ann||67|time-limit"]);
    }
}

#[test]
fn a_busy_machine_changes_no_grade() {
    let has_times = std::path::Path::new("/proc/self/schedstat").exists();
    if !has_sandbox()
        || !has("taskset")
        || !or_skip(has_times, "this system keeps no times of waiting")
    {
        return;
    }
    let busy = "#include <time.h>\n".to_owned()
        + &SUM_C.replace("int n;", "int n; while (clock() < CLOCKS_PER_SEC / 10) {}");
    let folder = course("timeout: 0.3")
        .with("class/ann.c", busy)
        .with("class/bob.py", format!("import time; time.sleep(0.6)\n{SUM_PY}"));
    // Seven loops on its one core leave a program an eighth of it. The first run fills the cache.
    let line = "test='twincheck test sum.twin --examples tests/1.in --students class --json'; $test >/dev/null
        core=$(taskset -cp $$ | sed 's/.*: //; s/[,-].*//')
        for i in 1 2 3 4 5 6 7; do taskset -c $core timeout 100 sh -c 'while :; do :; done' & loops=\"$loops $!\"; done
        taskset -c $core $test; kill $loops";
    assert_eq!(
        rows(&folder.with("tests/1.out", "5").sh(line)),
        ["ann||100|ok", "bob||0|time-limit"]
    );
}

#[test]
fn the_table_says_who_would_pass_with_prompts_ignored() {
    if !has_sandbox() {
        return;
    }
    let folder = (course("").with("class/ann.py", PROMPTING_PY).with("class/bob.py", WRONG_SUM_PY))
        .with("class/cid.py", format!("{SUM_PY}input('Press Enter')"));
    let has_hints =
        |out: &str, hint| Vec::from_iter(out.lines().skip(1).take(3).map(|it| it.contains(hint)));
    assert_eq!(
        has_hints(&grade(&folder, "class").out, "would score 100 with `output: ignore prompts`"),
        [true, false, true]
    );
    assert_eq!(
        has_hints(&folder.stress("sum.twin class --max-size tiny").out, "ignore prompts"),
        [true, false, true]
    );
    grade(&folder, "class --output 'ignore prompts'").prints("2 of 3 students passed");
}

#[test]
fn with_prompts_ignored_a_number_too_many_or_both_verdicts_still_fail() {
    if !has_sandbox() {
        return;
    }
    let folder = (Folder::new()
        .with("sum.twin", "n (1 ≤ n ≤ 99)\nreference: r.py\noutput: ignore prompts"))
    .with("r.py", "print('NO' if int(input()) % 2 else 'YES')")
    .with("tests/1.in", "2\n")
    .with("class/both.py", "print('YES or NO')")
    .with("class/echo.py", "n = int(input())\nprint(n, 'NO' if n % 2 else 'YES')")
    .with(
        "class/right.py",
        "print('Is it even?', 'NO' if int(input('n (1-99): ')) % 2 else 'YES')",
    );
    // No test has the answer NO.
    assert_eq!(
        rows(&grade(&folder, "class --json")),
        ["both||0|wrong-answer", "echo||0|wrong-answer", "right||100|ok"]
    );
    let table = grade(&folder, "class").out;
    let noted = table.lines().filter(|it| it.contains("among other numbers"));
    assert_eq!(
        Vec::from_iter(noted.filter_map(|it| it.split([' ', ':']).next())),
        ["echo"],
        "{table}"
    );
    folder
        .sh("twincheck stress sum.twin class/both.py --from tests/1.in")
        .exits(1)
        .prints("another input");
    folder.stress("sum.twin class/right.py").exits(0);
    folder.sh("twincheck suite sum.twin out --layout kattis").fails_with("does not ignore prompts");
}

#[test]
fn with_prompts_ignored_a_program_may_still_read_until_the_end() {
    if !has_sandbox() {
        return;
    }
    let until = |prompt, handler| {
        format!(
            "lines = []\nwhile True:\n    try:\n        lines.append(input({prompt}))\n    {handler}:\n        break\nprint(sum(map(int, lines[-1].split())))"
        )
    };
    let folder = (course("output: ignore prompts").with("class/a.py", until("'> '", "except (ValueError, EOFError)")))
        .with("class/b.py", until("", "except"))
        .with("class/c.py", format!("try:\n    exec({SUM_PY:?})\n    input('Press Enter')\nexcept Exception:\n    exit(1)\ninput()"));
    grade(&folder, "class").exits(0);
}

#[test]
fn feedback_has_the_smallest_failure_and_nothing_of_the_teachers() {
    if !has_sandbox() {
        return;
    }
    let long = format!("40\n{}-7\n", "9 ".repeat(39));
    let crash = "input()\nvalues = input().split()\nprint(int(values[0]) + int(values[1]) + 4)";
    let null = SUM_C.replace("sum += x;", "if (x < 0) *(volatile int *)0 = 1;\n        sum += x;");
    let members = [
        ("Ann Lee_101_assignsubmission_file/main.py", WRONG_SUM_PY),
        ("Ann Lee_102_assignsubmission_file/my sum.py", crash),
        ("Bob_103_assignsubmission_file/main.c", "int main() { return x; }"),
        ("Cid_104_assignsubmission_file/main.c", &null),
        ("Eve_106_assignsubmission_file/main.py", "import os\nprint(__file__, os.__file__)"),
        ("Dee_105_assignsubmission_file/main.py", SUM_PY),
    ];
    let folder = course("")
        .with("tests/3.in", long)
        .with_zip("d.zip", &members.map(|it| (it.0, it.1.as_bytes())));
    grade(&folder, "d.zip --reports out").exits(1);
    assert_eq!(
        folder.list("out"),
        ["Ann Lee (101).txt", "Ann Lee (102).txt", "Bob.txt", "Cid.txt", "Dee.txt", "Eve.txt"]
    );
    assert_eq!(
        folder.read("out/Ann Lee (101).txt"),
        "Ann Lee\nScore: 66.67 of 100, with 2 of 3 tests passed\n\nYour program gives a wrong answer on this input.\n\n\
        Input\n  1\n  -1\n\nExpected\n  -1\n  ^^\n\nYour output\n  0\n  ^\n\nWhat went wrong\n  token 1: expected `-1`, found `0`\n"
    );
    for (name, part) in [
        ("Ann Lee (102)", "Line 3 of my sum.py\n  print(int(values[0])"),
        ("Ann Lee (102)", "Input\n  1\n  5\n\nExpected\n  5\n"),
        ("Bob", "\n  main.c:1:"),
        ("Cid", "Line 8 of main.c\n  if (x < 0)"),
        ("Eve", "Your output\n  main.py os.py"),
        ("Dee", "Score: 100 of 100"),
    ] {
        let text = folder.read(&format!("out/{name}.txt"));
        assert!(text.contains(part), "{text}");
        assert!(
            ["/", "seed", "twincheck", "model", "reference"].iter().all(|it| !text.contains(it)),
            "{text}"
        );
    }
}

#[test]
fn on_the_page_markup_stays_text_and_no_link_is_followed() {
    if !has_sandbox() {
        return;
    }
    let hostile = "print('<img src=x>')  # </pre><script>alert(1)</script>";
    let folder = (course("").with("class/<b>Ann_1_assignsubmission_file/<i>.py", hostile))
        .with("class/Bob_2_assignsubmission_file/main.py", hostile)
        .with("private.h", "a secret");
    folder.sh("ln -s ../../private.h class/Bob_2_assignsubmission_file/u.h").exits(0);
    grade(&folder, "class --html c.html").exits(1);
    let page = folder.read("c.html");
    for part in ["<b>", "<i>.py", "<img", "<script", "a secret", "<link"] {
        assert!(!page.contains(part), "{part}");
    }
    for part in [
        "&lt;b&gt;Ann",
        "&lt;script&gt;",
        "&lt;img src=x&gt;",
        "2 students</strong> get wrong-answer",
    ] {
        assert!(page.contains(part), "{part}");
    }
}

#[test]
fn ctrl_c_keeps_the_grades_so_far_and_gives_the_others_none() {
    let folder = course("").with("class/ann.py", WRONG_SUM_PY).with("class/cid.py", SUM_PY);
    let hangs = format!("import time\nopen({:?}, 'w')\ntime.sleep(99)", folder.path("started"));
    let folder = folder.with("class/bob.py", hangs);
    let line = "twincheck test sum.twin --examples tests --students class --timeout 99 --no-sandbox --csv g.csv --reports out --html c.html";
    folder.interrupt(line, "started").exits(1).prints("2 not graded");
    assert!(
        folder
            .read("g.csv")
            .ends_with("ann,,66.67,wrong-answer,\r\nbob,,,not run,\r\ncid,,,not run,\r\n")
    );
    assert!(folder.list("out") == ["ann.txt"] && folder.read("c.html").contains("not run"));
}

#[test]
fn a_reference_that_cannot_be_trusted_gives_no_tests_and_no_grades() {
    let in_thread = "import threading\ndef main():\n    print(1)\n    raise ValueError\nthreading.Thread(target=main).start()";
    for (reference, why) in [
        (in_thread, "reports an error"),
        ("import random\nprint(random.random())", "different answers from run to run"),
        ("import sys\nsys.stdout.buffer.write(b's\\xed')", "not UTF-8"),
        ("pass", "empty"),
    ] {
        let folder = (Folder::new().with("p.twin", "n (1 ≤ n ≤ 2)\nreference: ref.py\n"))
            .with("ref.py", reference)
            .with("t/1.in", "1\n")
            .with("class/ann.py", "pass");
        folder.sh("twincheck suite p.twin tests").fails_with(why);
        folder
            .sh("twincheck test p.twin --students class --examples t --no-sandbox")
            .fails_with(why);
        if reference != "pass" {
            folder.sh("twincheck test p.twin class/ann.py --examples t").exits(2);
        }
    }
}

#[test]
fn a_test_beyond_the_references_reach_is_not_held_against_its_answer() {
    let checker = "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())";
    let folder = (Folder::new()
        .with("p.twin", "n (1 ≤ n ≤ 9)\nreference: ref.py\nreach: n ≤ 3\nchecker: check.py\n"))
    .with("ref.py", "print(min(int(input()), 3))")
    .with("check.py", checker)
    .with("t/1.in", "2\n")
    .with("t/2.in", "5\n")
    .with("class/ann.py", "print(int(input()))");
    let ran = folder.sh("twincheck test p.twin --students class --examples t --no-sandbox --json");
    assert_eq!(ran.verdicts(), ["inconclusive"]);
}
