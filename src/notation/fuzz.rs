//! The body of the fuzz target for descriptions.

use super::generate::least_bytes;
use super::{Description, Format, Strategy, resolve};
use crate::input::Mode;
use crate::problem::{Gen, Size};

/// A description whose smallest input is larger than this would only slow a fuzzer down.
const MOST_BYTES: i128 = 2_000;

/// A one-line fuzz target for the notation of `.twin` files: `data` is refused, or it works.
///
/// ```
/// twincheck::fuzz_description("n (1 ≤ n ≤ 9)\na[n] (permutation a)".as_bytes());
/// ```
///
/// # Panics
/// If a case that is drawn from the description is not valid, or does not read back as itself.
pub fn fuzz_description(data: &[u8]) {
    let Ok(text) = Description::decode(data) else { return };
    let checked =
        Description::parse(&text).and_then(|it| resolve::resolve(&it.0)).and_then(|model| {
            (least_bytes(&model) <= MOST_BYTES).then(|| Format::new(model)).transpose()
        });
    match checked {
        Ok(Some(format)) => exercise(&format, data.len() as u64),
        Ok(None) => {}
        Err(fault) => assert!(!fault.place(&text).message().is_empty()),
    }
}

fn exercise(format: &Format, seed: u64) {
    assert!(!format.layout_reading().is_empty());
    for (strategy, size) in [
        (Strategy::Swarm, Size::Tiny),
        (Strategy::Related, Size::Small),
        (Strategy::ManyTests, Size::Tiny),
        (Strategy::Special, Size::Tiny),
        (Strategy::Worst, Size::Small),
    ] {
        let mut g = Gen::new(size, seed, &[]);
        let drawn = format.draw(strategy, &mut g);
        let untidy = format!("\u{FEFF}{}", drawn.input.replace('\n', " \r\n"));
        assert_eq!(format.read(untidy.as_bytes(), Mode::Ordinary).as_ref(), Ok(&drawn.data));
        format.mutate(&drawn.data, &mut g);
        format.mutate(&drawn.data, &mut Gen::new(Size::Medium, seed, &[]));
        for edit in 0..format.edit_phases().len() {
            let Some(last) = format.edit_len(edit, &drawn.data).checked_sub(1) else { continue };
            let start = g.int(0..=last);
            let range = start..g.int(start..=last) + 1;
            if let Some(edited) = format.edited(edit, &drawn.data, range) {
                assert_eq!(format.read(edited.input.as_bytes(), Mode::Exact), Ok(edited.data));
            }
        }
    }
}
