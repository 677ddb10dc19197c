//! The manual's `console` blocks are real: each `$ twincheck` line prints what follows it.

use pretty_assertions::assert_eq;

use crate::support::{Folder, has_sandbox};

/// Which kernels there are depends on the CPU, and so do times, memory and the widths of their tables.
fn on_any_machine(text: &str) -> Vec<String> {
    let squeeze = |line: &str| match line.replace("avx512, ", "").replace("avx2, ", "") {
        row if row.ends_with(" MiB") => {
            row.split("  ").filter(|it| !it.is_empty()).take(2).map(str::trim).collect()
        }
        row if ["solvers", "portable", "verdict"].iter().any(|it| row.contains(it)) => {
            row.split_whitespace().collect()
        }
        line => line,
    };
    text.lines().map(squeeze).collect()
}

/// Which tests a suite has, and so every count, may depend on the clock.
fn on_any_clock(text: &str) -> Vec<String> {
    let digits = |it: char| it.is_ascii_digit() || it == ' ';
    text.lines().map(|line| line.replace(digits, "")).collect()
}

#[track_caller]
fn assert_prints_what_it_shows(page: &str, compared: fn(&str) -> Vec<String>) {
    let (folder, root) = (Folder::new(), env!("CARGO_MANIFEST_DIR"));
    folder.sh(&format!("ln -s '{root}/src' . && cp -R '{root}/examples' .")).exits(0);
    let blocks = Vec::from_iter(page.split("```console").skip(1));
    assert!(!blocks.is_empty());
    for block in blocks {
        let mut place = ".";
        for run in block.split("```").next().unwrap().split("\n$ ").skip(1) {
            let (command, shown) = run.split_once('\n').unwrap_or((run, ""));
            if let Some(next) = command.strip_prefix("cd ") {
                place = next;
                continue;
            }
            let ran = folder.sh(&format!("unset PYTHON; cd '{place}'; ({command}) 2>&1"));
            assert_eq!(compared(&ran.out), compared(shown), "{command}");
        }
    }
}

#[test]
fn the_readmes_commands_print_what_it_shows() {
    assert_prints_what_it_shows(include_str!("../../README.md"), on_any_machine);
}

#[test]
fn the_contestants_commands_print_what_the_page_shows() {
    assert_prints_what_it_shows(include_str!("../../docs/contestant.md"), on_any_machine);
}

#[test]
fn the_setters_commands_print_what_the_page_shows() {
    if has_sandbox() {
        assert_prints_what_it_shows(include_str!("../../docs/setter.md"), on_any_clock);
    }
}

#[test]
fn the_teachers_commands_print_what_the_page_shows() {
    if has_sandbox() {
        assert_prints_what_it_shows(include_str!("../../docs/teacher.md"), on_any_clock);
    }
}

#[test]
fn each_recipe_of_the_notation_gives_valid_input() {
    let recipes = include_str!("../../docs/notation.md").split("```twin\n").skip(1);
    let recipes: Vec<&str> = recipes.map(|block| block.split("```").next().unwrap()).collect();
    assert!(recipes.len() >= 8);
    // One with a transform needs its program, and has tests of its own.
    for recipe in recipes.into_iter().filter(|it| !it.contains("transform:")) {
        let line = "twincheck gen p.twin --size max --seed 1 | twincheck validate p.twin";
        Folder::new().with("p.twin", recipe).sh(line).exits(0);
    }
}
