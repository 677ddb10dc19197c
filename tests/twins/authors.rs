//! What a problem's author gets: defaults that work, and each fault reported as theirs.

use std::panic::catch_unwind;

use pretty_assertions::assert_eq;
use twincheck::*;

const SOUND: u8 = 0;
const SHAPE_BREAKS_LIMITS: u8 = 1;
const SHAPE_PANICS: u8 = 2;
const RENDER_LOSES_DATA: u8 = 3;
const SOLVER_IS_WRONG: u8 = 4;
const SOLVER_PANICS: u8 = 5;
const SOLVER_REJECTS: u8 = 6;
const SOLVER_ACCEPTS_ALL: u8 = 7;
const SOLVER_NAMED_TWICE: u8 = 8;
const EXAMPLE_IS_WRONG: u8 = 9;
const ANY_LARGEST: u8 = 10;
const LAST_LARGEST: u8 = 11;
const WRONG_WITH_NO_SHRINKER: u8 = 12;

/// The position of the largest value, with one twist.
struct Largest<const TWIST: u8>;

impl<const TWIST: u8> Problem for Largest<TWIST> {
    const ID: &str = "largest";
    const SHAPES: &[Shape<Vec<i32>>] = &[Shape::new("ties", "few values", |g| {
        assert!(TWIST != SHAPE_PANICS, "no luck");
        let n = g.count(1..=50);
        g.ties(n, if TWIST == SHAPE_BREAKS_LIMITS { 100..=100 } else { -99..=99 })
    })];
    const EXAMPLES: &[Example] =
        &[Example::new("1\n5\n", if TWIST == EXAMPLE_IS_WRONG { "1\n" } else { "0\n" })];
    const JUDGE: Option<fn(&Vec<i32>, &str, &str) -> Result<(), String>> =
        if TWIST == ANY_LARGEST { Some(is_any_largest) } else { None };
    type Case = Vec<i32>;

    fn parse(input: &mut Reader<'_>) -> Result<Vec<i32>, InputError> {
        let n = input.line("n", 1)?.int("n", 1..=50)?;
        input.line("the values", n)?.rest(|line| line.int("value", -99..=99))
    }

    fn render(values: &Vec<i32>) -> String {
        let spell = |value: &i32| if TWIST == RENDER_LOSES_DATA { 3 } else { *value }.to_string();
        format!("{}\n{}\n", values.len(), values.iter().map(spell).collect::<Vec<_>>().join(" "))
    }

    fn reference(values: &Vec<i32>) -> String {
        values.iter().position(|value| Some(value) == values.iter().max()).unwrap().to_string()
    }

    fn optimized() -> Vec<Solver<Vec<i32>>> {
        let last =
            |values: &Vec<i32>| (0..values.len()).max_by_key(|&at| values[at]).unwrap().to_string();
        match TWIST {
            SOLVER_IS_WRONG | WRONG_WITH_NO_SHRINKER => {
                vec![Solver::new("fast", |values: &Vec<i32>| {
                    if values.len() > 20 && values[0] < -5 {
                        "none".to_owned()
                    } else {
                        Self::reference(values)
                    }
                })]
            }
            SOLVER_PANICS => vec![Solver::new("fast", |values: &Vec<i32>| {
                assert!(values.len() < 3, "too many");
                Self::reference(values)
            })],
            SOLVER_REJECTS => vec![Solver::from_bytes("fast", |_| None)],
            SOLVER_ACCEPTS_ALL => vec![Solver::from_bytes("fast", |_| Some("0".to_owned()))],
            SOLVER_NAMED_TWICE => vec![Solver::new("reference", Self::reference)],
            ANY_LARGEST | LAST_LARGEST => vec![Solver::new("fast", last)],
            _ => Vec::new(),
        }
    }

    fn shrink(edits: &mut Edits<Vec<i32>>) {
        if TWIST != WRONG_WITH_NO_SHRINKER {
            edits.cut(Vec::len, |_, _| panic!("a careless edit"));
            edits.list(|values| values);
            edits.integers(0, |values| values.iter_mut().collect());
        }
    }
}

#[allow(clippy::ptr_arg, reason = "a judge takes the case's own type")]
fn is_any_largest(values: &Vec<i32>, _: &str, answer: &str) -> Result<(), String> {
    let value = answer.trim().parse().ok().and_then(|at: usize| values.get(at));
    if value == values.iter().max() { Ok(()) } else { Err("not a largest value".to_owned()) }
}

fn complaint<const TWIST: u8>() -> String {
    let panic = catch_unwind(|| assert_twins_agree(Handle::of::<Largest<TWIST>>())).unwrap_err();
    *panic.downcast::<String>().unwrap()
}

#[test]
fn the_required_items_are_enough() {
    let problem = Handle::of::<Largest<SOUND>>();
    assert_twins_agree(problem);
    assert_eq!(problem.solve("optimized", b"2\r\n-1\t7"), Ok("1\n".to_owned()));
}

#[test]
fn a_judge_allows_other_right_answers() {
    assert_twins_agree(Handle::of::<Largest<ANY_LARGEST>>());
    assert!(complaint::<LAST_LARGEST>().ends_with("shrunk to:\n2\n0 0\n"));
}

#[test]
fn a_generators_fault_is_reported_with_its_seed() {
    let recipe = "largest: `gen largest --shape ties --size tiny --seed 1000004` fails";
    assert!(complaint::<SHAPE_BREAKS_LIMITS>().starts_with(&format!(
        "{recipe}: the generated input is not exact: line 2, column 1: expected value from -99 to 99"
    )));
    assert_eq!(complaint::<SHAPE_PANICS>(), format!("{recipe}: the shape panicked: no luck"));
    assert_eq!(
        complaint::<RENDER_LOSES_DATA>(),
        format!("{recipe}: `parse` does not give back the case that `render` was given")
    );
}

#[test]
fn a_solvers_fault_is_reported_with_a_shrunk_input() {
    let wrong = complaint::<SOLVER_IS_WRONG>();
    assert!(
        wrong.starts_with("largest: solver `fast` disagrees with the reference: token 1:"),
        "{wrong}"
    );
    assert!(wrong.contains("--seed ") && wrong.contains("shrunk to:\n21\n-"), "{wrong}");

    let panic = complaint::<SOLVER_PANICS>();
    assert!(
        panic.starts_with("largest: solver `fast` panicked: too many\nfound in `gen"),
        "{panic}"
    );
    assert!(panic.ends_with("shrunk to:\n3\n0 0 0\n"), "{panic}");
    assert!(complaint::<SOLVER_REJECTS>().contains("rejects an input that the reference accepts"));
}

#[test]
fn with_no_shrinker_a_case_is_reported_as_found() {
    let wrong = complaint::<WRONG_WITH_NO_SHRINKER>();
    assert!(wrong.contains("disagrees") && !wrong.contains("shrunk to:\n21\n"), "{wrong}");
}

#[test]
fn names_and_examples_are_checked() {
    assert_eq!(
        complaint::<SOLVER_NAMED_TWICE>(),
        "largest: the solver name `reference` is used twice"
    );
    assert!(complaint::<EXAMPLE_IS_WRONG>().contains("example 1 of `largest` is wrong"));
}

#[test]
fn the_fuzz_targets_can_fail() {
    let lax = Handle::of::<Largest<SOLVER_ACCEPTS_ALL>>();
    assert!(matches!(agree(lax, b"junk"), Err(Error::Fault(_))));
    assert!(
        catch_unwind(|| fuzz_bytes(&[Handle::of::<Largest<SOLVER_ACCEPTS_ALL>>()], b"junk"))
            .is_err()
    );
    assert!(
        catch_unwind(|| fuzz_cases(&[Handle::of::<Largest<SOLVER_PANICS>>()], &[0, 100, 0]))
            .is_err()
    );
}
