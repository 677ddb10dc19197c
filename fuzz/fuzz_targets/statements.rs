//! Any text as a statement. It is refused, or gives a draft that loads unless it has open questions.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| twincheck::fuzz_statement(data));
