//! The README's `console` blocks are real: each `$ twincheck` line prints what follows it.

use pretty_assertions::assert_eq;

use crate::support::Folder;

/// Which kernels there are depends on the CPU, and so do the widths of the table that lists them.
fn on_any_cpu(text: &str) -> Vec<String> {
    let squeeze = |line: &str| match line.replace("avx512, ", "").replace("avx2, ", "") {
        row if row.contains("solvers") || row.contains("portable") => {
            row.split_whitespace().collect()
        }
        line => line,
    };
    text.lines().map(squeeze).collect()
}

#[test]
fn the_readmes_commands_print_what_it_shows() {
    let (folder, root) = (Folder::new(), env!("CARGO_MANIFEST_DIR"));
    folder.sh(&format!("ln -s '{root}/src' '{root}/examples' .")).exits(0);
    let blocks = include_str!("../../README.md").split("```console").skip(1);
    let runs = blocks.flat_map(|block| block.split("```").next().unwrap().split("\n$ ").skip(1));
    let runs: Vec<_> = runs.map(|run| run.split_once('\n').unwrap_or((run, ""))).collect();
    assert!(runs.len() >= 3);
    let mut place = ".".to_owned();
    for (command, shown) in runs {
        if let Some(next) = command.strip_prefix("cd ") {
            place = format!("{root}/{next}");
            continue;
        }
        let command = command.replace("cargo run -q --release --", "twincheck");
        let ran = folder.sh(&format!("unset PYTHON; cd '{place}'; {command}"));
        place = if command.contains("--reference") { ".".to_owned() } else { place };
        assert_eq!(on_any_cpu(&ran.out), on_any_cpu(shown), "{command}\n{}", ran.err);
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
