//! Every solver of every problem on max-size inputs, bytes in to answer out.

use std::hint::black_box;
use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};
use twincheck::{Handle, Size};

/// One input in a loop would let the branch predictor learn it.
const SEEDS: u64 = 8;

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_secs(1))
        .measurement_time(Duration::from_secs(4))
        .configure_from_args();
    for &problem in twincheck::registry() {
        let shapes = problem.shapes().into_iter().filter(|(_, sizes)| sizes.contains(&Size::Max));
        let shapes: Vec<&str> = shapes.map(|(name, _)| name).collect();
        let generate = |shape, seed| problem.generate(shape, Size::Max, seed).unwrap();

        let inputs: Vec<String> = (0..SEEDS).map(|seed| generate(shapes[0], seed)).collect();
        solve_each(&mut criterion, problem, shapes[0], &inputs);
        let inputs: Vec<String> = shapes.iter().map(|shape| generate(shape, 0)).collect();
        solve_each(&mut criterion, problem, "every-shape", &inputs);
    }
    criterion.final_summary();
}

/// One iteration solves all the inputs in turn.
fn solve_each(criterion: &mut Criterion, problem: Handle, name: &str, inputs: &[String]) {
    let mut group = criterion.benchmark_group(problem.id());
    group.sampling_mode(SamplingMode::Flat);
    group.throughput(Throughput::Bytes(inputs.iter().map(|input| input.len() as u64).sum()));
    for solver in problem.solvers() {
        group.bench_function(BenchmarkId::new(name, solver), |bencher| {
            bencher.iter(|| {
                for input in inputs {
                    black_box(problem.solve(solver, black_box(input.as_bytes())).unwrap());
                }
            });
        });
    }
    group.finish();
}
