//! Assertions that hold every solver of a problem to one expectation.

use pretty_assertions::assert_eq;
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use twincheck::{Error, Handle, InputError, agree, registry};

pub(crate) fn problem(id: &str) -> Handle {
    *registry().iter().find(|problem| problem.id() == id).unwrap()
}

/// Runs a seeded property. `PROPTEST_RNG_SEED` and `PROPTEST_CASES` ask for other or more cases.
#[track_caller]
pub(crate) fn for_all<S: Strategy>(cases: u32, strategy: S, property: impl Fn(S::Value)) {
    let config = ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_time: 2_000,
        ..ProptestConfig::default()
    };
    let mut runner = TestRunner::new(proptest::test_runner::contextualize_config(config));
    let outcome = runner.run(&strategy, |value| {
        property(value);
        Ok(())
    });
    if let Err(failure) = outcome {
        panic!("{failure}");
    }
}

#[track_caller]
pub(crate) fn assert_answer(problem: Handle, input: impl AsRef<[u8]>, answer: &str) {
    for solver in problem.solvers() {
        assert_eq!(problem.solve(solver, input.as_ref()), Ok(answer.to_owned()), "{solver}");
    }
}

/// The error of an input that every solver rejects.
#[track_caller]
pub(crate) fn rejection(problem: Handle, input: impl AsRef<[u8]>) -> InputError {
    match agree(problem, input.as_ref()) {
        Err(Error::Input(error)) => error,
        other => panic!("expected a rejection, found {other:?}"),
    }
}

/// Checks the error's position and message, written as `LINE:COLUMN message`.
#[track_caller]
pub(crate) fn assert_rejected(problem: Handle, input: impl AsRef<[u8]>, expected: &str) {
    assert_eq!(brief(&rejection(problem, input)), expected);
}

pub(crate) fn brief(error: &InputError) -> String {
    format!("{}:{} {}", error.line(), error.column(), error.message())
}

/// A distinct word of lower-case letters for each number.
pub(crate) fn nth_name(number: usize) -> String {
    number.to_string().bytes().map(|digit| char::from(digit - b'0' + b'a')).collect()
}

/// Checks a field's limits on every solver. `input` puts a value in the field.
#[track_caller]
pub(crate) fn assert_range(
    problem: Handle,
    [least, most]: [i128; 2],
    input: impl Fn(&str) -> String,
) {
    for value in [least, most] {
        agree(problem, input(&value.to_string()).as_bytes()).unwrap();
    }
    // The last few come back into range when a parser keeps too few digits or bits.
    let wraps = [100_000, 1 << 16, 1 << 32, 1_000_000_000_000, 1 << 64].map(|wrap| most + wrap);
    for value in [least - 1, most + 1].into_iter().chain(wraps) {
        let error = rejection(problem, input(&value.to_string()));
        assert!(error.message().contains(&format!("from {least} to {most}")), "{error}");
    }
    for junk in ["5.5", "+1", "1e0", "0x1", "1-", "--1", ":", "/", "\u{661}"] {
        rejection(problem, input(junk));
    }
}

/// Checks a word field of 1 to 20 characters on every solver, for each ASCII character.
#[track_caller]
pub(crate) fn assert_alphabet(
    problem: Handle,
    admits: impl Fn(char) -> bool,
    input: impl Fn(&str) -> String,
) {
    let unicode = ['И', '漢', '😀', '\u{85}', '\u{9F}', '\u{2003}', '\u{2028}', '\u{3000}'];
    for character in ('\0'..='\x7F').chain(unicode) {
        let outcome = agree(problem, input(&format!("x{character}y")).as_bytes());
        assert!(!matches!(outcome, Err(Error::Fault(_))), "{character:?}: {outcome:?}");
        assert_eq!(outcome.is_ok(), admits(character), "{character:?}");
    }
    for letter in ['z', 'И', '😀'].into_iter().filter(|&letter| admits(letter)) {
        for len in [1, 19, 20] {
            agree(problem, input(&letter.to_string().repeat(len)).as_bytes()).unwrap();
        }
        for len in [21, 24, 32, 33, 52, 63, 64, 65, 84, 300, 5000] {
            let error = rejection(problem, input(&letter.to_string().repeat(len)));
            assert!(error.message().contains("1 to 20 characters"), "{error}");
        }
    }
}

pub(crate) fn is_printable(character: char) -> bool {
    !character.is_whitespace() && !character.is_control()
}
