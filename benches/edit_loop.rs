//! From an edit of a `bits/stdc++.h` source until its wrong answer is reported, against one plain
//! compile of that source. The caches are warm.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use criterion::{Criterion, SamplingMode};

const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/streak");

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_secs(1))
        .measurement_time(Duration::from_secs(20))
        .configure_from_args();
    let folder = tempfile::tempdir().unwrap();
    let (source, mut edits) = (fs::read_to_string(format!("{EXAMPLE}/sol.cpp")).unwrap(), 0);
    let mut edit_and_run = |command: &[&str], code: i32| {
        edits += 1;
        fs::write(folder.path().join("a.cpp"), format!("{source}// {edits}\n")).unwrap();
        let mut process = Command::new(command[0]);
        process.args(&command[1..]).current_dir(&folder).stdout(Stdio::null());
        // The tests' cache, which is not the user's.
        process.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        assert_eq!(process.status().unwrap().code(), Some(code));
    };
    let (problem, reference) = (format!("{EXAMPLE}/streak.twin"), format!("{EXAMPLE}/brute.py"));
    let stress =
        [env!("CARGO_BIN_EXE_twincheck"), "stress", &problem, "a.cpp", "--reference", &reference];
    edit_and_run(&stress, 1);

    let mut group = criterion.benchmark_group("edit-loop");
    group.sampling_mode(SamplingMode::Flat);
    group.bench_function("g++ -O2", |bencher| {
        bencher.iter(|| edit_and_run(&["g++", "-O2", "a.cpp"], 0))
    });
    group.bench_function("stress", |bencher| bencher.iter(|| edit_and_run(&stress, 1)));
    group.finish();
    criterion.final_summary();
}
