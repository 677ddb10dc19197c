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
    // The tests must pass with only Rust installed. CI has Python.
    let has_python = folder.sh("python3 --version").code == 0;
    for (command, shown) in runs.into_iter().filter(|run| has_python || !run.0.contains("python3"))
    {
        let ran = folder.sh(&command.replace("cargo run -q --release --", "twincheck"));
        assert_eq!(on_any_cpu(&ran.out), on_any_cpu(shown), "{command}\n{}", ran.err);
    }
}
