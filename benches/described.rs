//! Generating and validating a described problem's largest input, and one ten times as large.
//!
//! Whole commands are timed, so `gen` includes reading its own output back, as it always does.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};

const TWINCHECK: &str = env!("CARGO_BIN_EXE_twincheck");

/// `N` stands for 2·10^5, or ten times that.
const DESCRIPTIONS: [(&str, &str); 5] = [
    ("array", "n k (1 ≤ k ≤ n ≤ N)\na[n] (|a_i| ≤ 10^9)"),
    (
        "queries",
        "n q (1 ≤ n, q ≤ N)\nq lines: 1 k x or 2 l r (1 ≤ k ≤ n, |x| ≤ 10^9, 1 ≤ l ≤ r ≤ n)",
    ),
    ("tree", "n (1 ≤ n ≤ N)\nn-1 lines: u v w (tree on n, 1 ≤ w ≤ 10^9)"),
    ("grid", "h w (1 ≤ h ≤ N/100, 1 ≤ w ≤ 2000)\nh lines: row (row in [.#], |row| = w)"),
    ("words", "n (1 ≤ n ≤ N)\nn lines: s (s in [a-z], |s| ≤ 20, distinct s)"),
];

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    let folder = tempfile::tempdir().unwrap();
    let generate = ["gen", "p.twin", "--shape=random", "--size=max", "--seed=1"];
    for (name, description) in DESCRIPTIONS {
        let mut group = criterion.benchmark_group(format!("described/{name}"));
        group.sampling_mode(SamplingMode::Flat);
        for (scale, limit) in [("x1", "200000"), ("x10", "2000000")] {
            std::fs::write(folder.path().join("p.twin"), description.replace('N', limit)).unwrap();
            let input = twincheck(folder.path(), &generate).output().unwrap().stdout;
            std::fs::write(folder.path().join("input"), &input).unwrap();
            group.throughput(Throughput::BytesDecimal(input.len() as u64));
            for arguments in [&generate[..], &["validate", "p.twin", "input"]] {
                let run = || twincheck(folder.path(), arguments).stdout(Stdio::null()).status();
                group.bench_function(BenchmarkId::new(arguments[0], scale), |bencher| {
                    bencher.iter(|| assert!(run().unwrap().success()));
                });
            }
        }
        group.finish();
    }
    criterion.final_summary();
}

fn twincheck(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(TWINCHECK);
    command.args(arguments).current_dir(folder);
    command
}
