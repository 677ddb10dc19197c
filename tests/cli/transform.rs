//! The setting `transform`: drafts are drawn and shrunk, and programs see what is made of them.

use pretty_assertions::assert_eq;

use crate::support::{Folder, has_sandbox};

/// Prints what each pop takes: from the front of the list at 0, and from its end at -1.
fn queue(end: i32) -> String {
    format!(
        "items = []\nfor _ in range(int(input())):\n    line = input().split()\n    \
         if line[0] == 'pop': print(items.pop({end}))\n    else: items.append(line[1])\nprint('end')\n"
    )
}

/// The manual's own example.
fn folder() -> Folder {
    let section = include_str!("../../docs/notation.md").split("## A transform").nth(1).unwrap();
    let block = |language| section.split(language).nth(1).unwrap().split("```").next().unwrap();
    let description = block("```twin\n").replace("10^5", "300") + "reference: queue.py\n";
    (Folder::new().with("p.twin", description).with("fix.py", block("```python\n")))
        .with("queue.py", queue(0))
        .with("stack.py", queue(-1))
}

const SMALLEST: &str = "3\npush 1\npush 2\npop\n";

fn sorted_lines(text: &str) -> Vec<&str> {
    let mut lines: Vec<&str> = text.lines().collect();
    lines.sort_unstable();
    lines
}

#[test]
fn programs_meet_only_real_inputs_and_the_draft_is_what_shrinks() {
    let folder = folder().with("same.py", queue(0));
    folder.stress("p.twin same.py").exits(0);
    let found = folder.stress("p.twin stack.py --json").exits(1).json();
    assert_eq!(sorted_lines(found["input"].as_str().unwrap()), sorted_lines(SMALLEST));
    folder
        .sh("twincheck gen p.twin --size max --seed 3 | \"$PYTHON\" queue.py")
        .exits(0)
        .prints("end");
}

#[test]
fn a_real_input_need_not_look_like_its_draft() {
    let folder = (Folder::new().with("p.twin", "n (1 ≤ n ≤ 200)\na[n] (1 ≤ a_i ≤ 9)\n"))
        .with("t.py", "input()\nprint('sum: ' + '+'.join(input().split()), end='\\r\\n')")
        .with("ref.py", "print(eval(input()[5:]))")
        .with("class/a.py", "print(sum(map(int, input()[5:].split('+')[:2])))")
        .with("class/b.py", "print(sum(map(int, input()[5:].split('+')[:2])))");
    let flags = "--transform t.py --reference ref.py --json";
    let found = folder.stress(&format!("p.twin class/a.py {flags}")).exits(1).json();
    assert_eq!(found["input"], "sum: 1+1+1\n");
    if has_sandbox() {
        // The second program's long cases are read back from a file, with their drafts.
        let long = "print(eval(s[5:]) + (len(s) > 1100))";
        let folder =
            folder.with("t.py", "input()\nprint('sum: ' + '+0+0+0+0+'.join(input().split()))");
        let folder = ["a", "b"].iter().fold(folder, |it, name| {
            it.with(&format!("class/{name}.py"), format!("s = input()\n{long}"))
        });
        let out = folder.stress(&format!("p.twin class {flags}")).exits(1).out;
        let ones = |line: &str| line.matches("1+0+0+0+0+").count();
        assert_eq!(out.lines().map(ones).collect::<Vec<_>>(), [110, 110]);
    }
}

#[test]
fn the_users_input_shrinks_only_if_the_transform_leaves_it_unchanged() {
    let changed = "5\npush 7\npush 8\npush 2000000000\npop\npop\n";
    let folder =
        folder().with("draft", "4\r\npush 7\r\npush 8\r\npush 9\r\npop\r\n").with("real", changed);
    let input = |file| {
        let ran = folder.sh(&format!("twincheck stress p.twin stack.py --from {file} --json"));
        ran.exits(1).json()["input"].as_str().unwrap().to_owned()
    };
    assert_eq!(sorted_lines(&input("draft")), sorted_lines(SMALLEST));
    assert_eq!(input("real"), changed);
}

#[test]
fn a_broken_transform_is_named_and_blames_no_program() {
    for (source, why) in [
        ("raise KeyError(1)", "the transform `fix.py` fails"),
        ("pass", "prints nothing"),
        (
            "import os\nprint(1, 'push ' + str(os.getpid()), sep='\\n')",
            "different inputs for one draft",
        ),
        ("exit(43)", "the transform turned every one away"),
    ] {
        folder().with("fix.py", source).stress("p.twin stack.py").fails_with(why);
    }
}

#[test]
fn a_description_of_drafts_validates_no_real_input() {
    let folder = folder().with("1.in", "1\npop\n").with("v.py", "input(); assert input() != 'pop'");
    folder.sh("twincheck validate p.twin 1.in").fails_with("real inputs need a `validator`");
    folder.sh("twincheck validate p.twin 1.in --validator v.py").exits(1);
    folder
        .sh("twincheck stress stack.py --from 1.in --transform fix.py")
        .fails_with("needs a .twin file");
}
