//! Generators write exact input, and the same bytes for the same seed.

use pretty_assertions::assert_eq;
use proptest::collection::vec;
use proptest::prelude::*;
use twincheck::{Size, agree, fuzz_cases, registry};

use crate::support::for_all;

/// `generate` fails unless its input is exact, and `parse` gives back the very case that was drawn.
#[test]
fn every_shape_is_exact_and_parses_back_on_any_seed_below_max_size() {
    for_all(12, any::<u64>(), |seed| {
        for &problem in registry() {
            for (shape, sizes) in problem.shapes() {
                for &size in sizes.iter().filter(|&&size| size < Size::Large) {
                    let input = problem.generate(shape, size, seed).unwrap();
                    agree(problem, input.as_bytes()).unwrap();
                }
            }
        }
    });
}

#[test]
fn every_shape_is_exact_whatever_a_fuzzer_draws() {
    let draws = prop_oneof![vec(any::<u8>(), 0..200), vec(Just(0), 0..999), vec(Just(255), 0..999)];
    for_all(64, (any::<u8>(), 0..192_u8, draws), |(shape, size, draws)| {
        fuzz_cases(registry(), &[&[shape, size, 0], &draws[..]].concat());
    });
}

/// FNV-1a over the first seeds of every shape, for each problem.
fn hashes(size: Size, seeds: u64) -> Vec<String> {
    let hash = |problem: &twincheck::Handle| {
        let shapes = problem.shapes().into_iter().filter(|(_, sizes)| sizes.contains(&size));
        let recipes = shapes.flat_map(|(shape, _)| (0..seeds).map(move |seed| (shape, seed)));
        let bytes = recipes
            .flat_map(|(shape, seed)| problem.generate(shape, size, seed).unwrap().into_bytes());
        let hash = bytes
            .fold(0x811C_9DC5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        format!("{hash:08x}")
    };
    registry().iter().map(hash).collect()
}

// A change to a shape or to `Gen` changes these on purpose; nothing else may.
#[test]
fn seeds_are_pinned() {
    assert_eq!(
        [hashes(Size::Tiny, 30), hashes(Size::Small, 12), hashes(Size::Medium, 1)],
        [
            ["38b196c1", "56b5c47f", "64417df5"],
            ["ac63334d", "156c7d61", "2c0545b6"],
            ["3393c1e9", "f83f8e77", "9e31bda2"]
        ]
    );
}

#[test]
fn seeds_are_pinned_at_max_size() {
    assert_eq!(
        [hashes(Size::Large, 1), hashes(Size::Max, 1)],
        [["61880df3", "5ddc3c56", "e2db9bfa"], ["84194703", "20eb2bdf", "493f7490"]]
    );
}
