//! What `stress` adds to a run: tiny cases with one job, against a loop that only starts the same
//! program and waits for it.

use std::fs::File;
use std::process::{Command, Stdio};
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};
use twincheck::Size;

const TWINCHECK: &str = env!("CARGO_BIN_EXE_twincheck");
const CASES: u64 = 500;

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_secs(1))
        .measurement_time(Duration::from_secs(8))
        .configure_from_args();
    for problem in twincheck::registry() {
        let input = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&input, problem.generate(problem.shapes()[0].0, Size::Tiny, 1).unwrap())
            .unwrap();
        let solve = ["solve", problem.id()];
        let flags = ["--seed=1", "--jobs=1", "--max-size=tiny", &format!("--cases={CASES}"), "--"];
        let stress = [&["stress", problem.id()], &flags[..], &[TWINCHECK], &solve].concat();

        let mut group = criterion.benchmark_group(format!("stress-rate/{}", problem.id()));
        group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(CASES));
        group.bench_function("bare-loop", |bencher| {
            bencher.iter(|| (0..CASES).for_each(|_| run(&solve, File::open(&input).unwrap())));
        });
        group.bench_function("stress", |bencher| bencher.iter(|| run(&stress, Stdio::null())));
        group.finish();
    }
    criterion.final_summary();
}

fn run(arguments: &[&str], stdin: impl Into<Stdio>) {
    let mut command = Command::new(TWINCHECK);
    command.args(arguments).stdin(stdin).stdout(Stdio::null()).stderr(Stdio::null());
    assert!(command.status().unwrap().success());
}
