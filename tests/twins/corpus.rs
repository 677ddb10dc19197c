//! The fuzz targets' seeds, replayed. A fuzzer's finding becomes a test by being copied there.

use std::fs;
use std::path::Path;

use twincheck::{Handle, fuzz_bytes, fuzz_cases, fuzz_description, registry};

fn replay(target: &str, body: fn(&[Handle], &[u8])) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz/seeds").join(target);
    let seeds: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!seeds.is_empty());
    for seed in seeds {
        println!("{}", seed.display());
        body(registry(), &fs::read(seed).unwrap());
    }
}

#[test]
fn the_raw_seeds_pass() {
    replay("raw_bytes", fuzz_bytes);
}

#[test]
fn the_typed_seeds_pass() {
    replay("valid_cases", fuzz_cases);
}

#[cfg(feature = "statement")]
#[test]
fn the_statement_seeds_pass() {
    replay("statements", |_, text| twincheck::fuzz_statement(text));
}

#[test]
fn the_description_seeds_pass() {
    replay("descriptions", |_, text| fuzz_description(text));
}
