//! Valid cases built from the bytes. This reaches the sizes and ties that mutated text does not.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| twincheck::fuzz_cases(twincheck::registry(), data));
