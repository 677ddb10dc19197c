//! Any text as a description. It is refused, or it draws and shrinks valid cases.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| twincheck::fuzz_description(data));
