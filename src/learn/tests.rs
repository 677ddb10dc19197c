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
fn a_count_of_letters_is_learned() {
    let inputs = ["3\nab.\n", "4\nbb.b\n", "5\n.aaba\n"].map(str::to_owned);
    assert!(learn(&inputs).unwrap().text().contains("count(s = '.') = 1"));
}

#[test]
fn a_field_with_parts_keeps_each_to_what_was_seen() {
    let learned = learn(&["2\n12:30\n09:15\n".to_owned(), "1\n23:59\n".to_owned()]).unwrap().text();
    assert!(
        learned.contains("n lines: `{sa}:{sb}` (digits(sa) = 2; 9 ≤ sa ≤ 23; 15 ≤ sb ≤ 59"),
        "{learned}"
    );
}

#[test]
fn layouts_with_no_written_count_are_learned() {
    for (truth, layout) in [
        ("k lines until EOF: a b (k ≤ 30, 1 ≤ a ≤ b ≤ 999)", "records lines until EOF: u v"),
        ("k lines until '0 0': a b (k ≤ 30, 1 ≤ a, b ≤ 999)", "records lines until '0 0': u v"),
        ("t tests until '0' (t ≤ 9)\nn (1 ≤ n ≤ 9)\na[n] (1 ≤ a ≤ 99)", "t tests until '0'"),
        (
            "t tests until EOF (t ≤ 9)\nn m (1 ≤ n, m ≤ 9)\nn lines: a b c (1 ≤ a, b, c ≤ m)",
            "t tests until EOF",
        ),
        ("a[] (len(a) ≤ 30, 1 ≤ a ≤ 99)\nk (1 ≤ k ≤ 999)", "a[]"),
        ("n (1 ≤ n ≤ 9)\nn lines: a[] (len(a) ≤ 9, 1 ≤ a ≤ 99)", "n lines: a[]"),
        ("k lines until EOF: a[] (k ≤ 9, len(a) ≤ 9, 1 ≤ a ≤ 99)", "records lines until EOF: a[]"),
        (
            "k lines until 'END': `{c}{r}` (k ≤ 9, c in [a-h], |c| = 1, 1 ≤ r ≤ 8)",
            "records lines until 'END': `{sa}{sb}`",
        ),
    ] {
        let (truth, mut g) = (load(truth), Gen::new(Size::Tiny, 1, &[]));
        let inputs = cases(&truth, 1);
        let text = learn(&inputs).expect(layout).text();
        assert!(text.lines().any(|line| line.starts_with(layout)), "{layout}\n{text}");
        let learned = load(&text);
        let step =
            inputs.iter().take(30).find_map(|input| invalid_step(&truth, &learned, input, &mut g));
        assert_eq!(step, None, "{text}");
    }
}

#[test]
fn a_count_that_the_search_does_not_know_is_not_taken_for_none() {
    for truth in [
        "n (1 ≤ n ≤ 16)\na[3n+1] (0 ≤ a ≤ 99)",
        "n m (1 ≤ n, m ≤ 7)\nn·n·m lines: a b (1 ≤ a, b ≤ 99)",
        "t tests (1 ≤ t ≤ 9)\nn m (1 ≤ n, m ≤ 5)\nn·n·m lines: a b (0 ≤ a, b ≤ 99)",
    ] {
        assert_eq!(learn(&cases(&load(truth), 1)).map(|it| it.text()), None);
    }
}

#[test]
fn kinds_of_equal_width_keep_their_own_rules() {
    let truth =
        load("n q (1 ≤ n, q ≤ 50)\nq lines: 1 k x or 2 l r (1 ≤ k ≤ n, |x| ≤ 99, 1 ≤ l ≤ r ≤ n)");
    let learned = load(&learn(&cases(&truth, 1)).unwrap().text());
    assert!(learned.read(b"3 1\n2 1 2\n", Mode::Exact).is_ok());
    assert!(learned.read(b"3 1\n2 2 1\n", Mode::Exact).is_err());
}

#[test]
fn a_width_that_never_varied_is_fixed() {
    let inputs = ["3 2 7\n1 2\n2 3\n", "3 1 9\n1 3\n"].map(str::to_owned);
    let text = learn(&inputs).unwrap().text();
    assert!(!text.contains('[') && text.contains("n lines: u v"), "{text}");
}

/// What is learned from the samples, with the true description as a package's validator.
fn learn_with_validator(truth: &str, samples: &[&str], has_time: bool) -> Format {
    let truth = load(truth);
    let is_valid = |input: &str| {
        assert!(has_time);
        Ok(truth.read(input.as_bytes(), Mode::Exact).is_ok())
    };
    let mut probe = super::Probe::new(&is_valid, true, Vec::new());
    probe.deadline =
        std::time::Instant::now() + std::time::Duration::from_secs(if has_time { 3600 } else { 0 });
    let samples = Vec::from_iter(samples.iter().map(|it| StoredText::in_memory(it.to_string())));
    load(&super::learn_with(&samples, &probe).unwrap().unwrap().0.text())
}

#[test]
fn a_validator_refutes_chance_rules_and_layouts_and_lets_bounds_grow_together() {
    let path = String::from_iter((1..50).map(|it| format!("{} {it} 1000\n", it + 1)));
    for (truth, samples, far) in [
        (
            "n (2 ≤ n ≤ 50)\nn-1 lines: u v w (tree on n, 1 ≤ w ≤ 1000)",
            ["3\n1 2 4\n2 3 5\n", "5\n1 2 6\n1 3 7\n1 4 8\n1 5 9\n"],
            format!("50\n{path}"),
        ),
        (
            "a b (prime a, prime b, a, b ≤ 1000)\nx y (0 ≤ x < a, 0 ≤ y < b)",
            ["11 13\n5 2\n", "41 47\n14 1\n"],
            "997 3\n996 1\n".to_owned(),
        ),
        (
            "n (1 ≤ n ≤ 5)\nn lines: `{s},{x}` (s in [a-z], |s| ≤ 5, 1 ≤ x ≤ 500)",
            ["2\nab,12\ncd,7\n", "3\nef,30\ngh,5\nab,1\n"],
            "1\nxyz,500\n".to_owned(),
        ),
    ] {
        let learned = learn_with_validator(truth, &samples, true);
        assert_eq!(learned.read(far.as_bytes(), Mode::Exact).err(), None, "{truth}");
        let format = load(truth);
        let valid = cases(&learned, 1)
            .into_iter()
            .filter(|it| format.read(it.as_bytes(), Mode::Exact).is_ok());
        assert!(valid.count() >= 150, "{truth}");
    }
}

#[test]
fn once_its_time_is_up_learning_asks_no_more() {
    let learned = learn_with_validator(
        "n (1 ≤ n ≤ 99)\na[n] (1 ≤ a ≤ 9)",
        &["2\n1 2\n", "4\n3 1 2 2\n"],
        false,
    );
    assert!(
        learned.read(b"2\n1 2\n", Mode::Exact).is_ok()
            && learned.read(b"2\n1 9\n", Mode::Exact).is_err()
    );
}
