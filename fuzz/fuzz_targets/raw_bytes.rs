//! Any bytes, given to every solver of every problem. This tests the parsers.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| twincheck::fuzz_bytes(twincheck::registry(), data));
