//! A format that is learned from drawn cases accepts them, and shrinks only to what the true one accepts.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::input::Mode;
use crate::notation::Format;
use crate::notation::tests::drawing::{STRATEGIES, descriptions};
use crate::notation::tests::{load, shipped};
use crate::problem::{Gen, Phase, Size, StoredText};

fn learn(inputs: &[String]) -> Option<super::Learned> {
    super::learn(&Vec::from_iter(inputs.iter().cloned().map(StoredText::in_memory))).unwrap()
}

fn cases(format: &Format, seed: u64) -> Vec<String> {
    let draw = |at: usize| {
        format
            .draw(
                STRATEGIES[at % STRATEGIES.len()],
                &mut Gen::new(Size::ALL[at % 2], seed.wrapping_add(at as u64), &[]),
            )
            .input
    };
    (0..200).map(draw).collect()
}

proptest! {
    #![proptest_config(proptest::test_runner::contextualize_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    }))]

    #[test]
    fn a_learned_format_accepts_all_that_it_was_learned_from(text in descriptions(2), seed: u64) {
        let inputs = cases(&load(&text), seed);
        let learned = learn(&inputs);
        // Numbers of 30 digits, free text, and an array within one kind of line may find no layout.
        prop_assume!(learned.is_some() || !(text.contains("10^30") || text.contains("z0[k0]") || text.contains("[a-z ]")));
        let format = load(&learned.unwrap().text());
        inputs.iter().for_each(|input| _ = format.read(input.as_bytes(), Mode::Exact).unwrap());
    }
}

/// The first step of shrinking under the learned format that the true one rejects.
fn invalid_step(truth: &Format, learned: &Format, input: &str, g: &mut Gen) -> Option<String> {
    let mut data = learned.read(input.as_bytes(), Mode::Exact).unwrap();
    let phases = learned.edit_phases();
    for edit in (0..3).flat_map(|_| 0..phases.len()) {
        let Some(last) = learned.edit_len(edit, &data).checked_sub(1) else { continue };
        let start = g.int(0..=last);
        let Some(edited) = learned.edited(edit, &data, start..g.int(start..=last) + 1) else {
            continue;
        };
        let step = edited.input;
        if phases[edit] != Phase::Mutate || step.len() < learned.write(&data).len() {
            if let Err(error) = truth.read(step.as_bytes(), Mode::Exact) {
                return Some(error.to_string());
            }
            data = edited.data;
        }
    }
    None
}

#[test]
fn nine_in_ten_learned_formats_shrink_only_to_truly_valid_inputs() {
    let all = shipped();
    let fault = |(name, text): &(String, String)| {
        let truth = load(text);
        let inputs = cases(&truth, 1);
        let Some(text) = learn(&inputs).map(|learned| learned.text()) else {
            return Some(format!("{name}: no layout"));
        };
        let (learned, mut g) = (load(&text), Gen::new(Size::Tiny, 1, &[]));
        let step =
            inputs.iter().take(30).find_map(|input| invalid_step(&truth, &learned, input, &mut g));
        step.map(|step| format!("{name}: {step}\n{text}"))
    };
    let faults: Vec<String> = all.iter().filter_map(fault).collect();
    println!("{} of {} fail:\n{}", faults.len(), all.len(), faults.join("\n"));
    assert!(faults.len() * 10 <= all.len());
}

#[test]
fn a_field_with_parts_keeps_to_the_values_that_were_seen() {
    let learned = learn(&["2\n12:30\n09:15\n".to_owned(), "1\n23:59\n".to_owned()]).unwrap();
    assert!(learned.text().contains("in {'09:15', '12:30', '23:59'}"), "{}", learned.text());
}

#[test]
fn kinds_of_equal_width_keep_their_own_rules() {
    let truth =
        load("n q (1 ≤ n, q ≤ 50)\nq lines: 1 k x or 2 l r (1 ≤ k ≤ n, |x| ≤ 99, 1 ≤ l ≤ r ≤ n)");
    let learned = load(&learn(&cases(&truth, 1)).unwrap().text());
    assert!(learned.read(b"3 1\n2 1 2\n", Mode::Exact).is_ok());
    assert!(learned.read(b"3 1\n2 2 1\n", Mode::Exact).is_err());
}
