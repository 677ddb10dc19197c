//! Drawn, mutated and shrunk cases are valid, for the shipped descriptions and for random ones.

use std::collections::HashSet;

use pretty_assertions::assert_eq;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::Strategy as _;
use proptest::test_runner::RngSeed;

use super::{load, shipped};
use crate::input::Mode;
use crate::notation::{Format, Strategy};
use crate::problem::{Gen, Phase, Size};

pub(crate) const STRATEGIES: [Strategy; 13] = {
    use Strategy::*;
    [
        SmallValues,
        Swarm,
        OneStyle,
        Related,
        Limits,
        Uniform,
        Ties,
        Literals,
        ManyTests,
        Lopsided,
        EachCount,
        Special,
        Worst,
    ]
};

/// Pieces of a description. `@` tells the names of two pieces apart, `N` is a greatest count and
/// `V` a greatest value.
pub(super) const PIECES: &[&str] = &[
    "n@ k@ (1 ≤ k@ ≤ n@ ≤ N)\na@[n@] (|a@_i| ≤ V)",
    "n@ (0 ≤ n@ ≤ N)\na@[n@] (1 ≤ a@_i ≤ n@)",
    "n@ c@ (1 ≤ n@ ≤ N, 1 ≤ c@ ≤ V)\na@[n@] (0 ≤ a@_i ≤ c@, increasing a@)",
    "n@ (1 ≤ n@ ≤ N)\na@[n@] (-V ≤ a@_i ≤ V, distinct a@, odd a@)\nb@[n@] (a@_i ≤ b@_i ≤ V)",
    "n@ (2 ≤ n@ ≤ N)\np@[n@] (permutation p@, p@_i ≠ i)",
    "n@ (1 ≤ n@ ≤ N)\np@[n@-1] (parents p@)\nw@[n@] (0 ≤ w@_i ≤ V, non-increasing w@)",
    "n@ (1 ≤ n@ ≤ N)\nn@-1 lines: u@ v@ w@ (tree on n@, 1 ≤ w@ ≤ V)\nq@ (0 ≤ q@ ≤ N)\nq@ lines: x@ y@ (1 ≤ x@ ≠ y@ ≤ n@)",
    "n@ m@ (1 ≤ n@ ≤ N, 0 ≤ m@ ≤ 2·N)\nm@ lines: u@ v@ (simple connected graph on n@)",
    "n@ m@ (1 ≤ n@ ≤ V, 0 ≤ m@ ≤ N)\nm@ lines: u@ v@ (simple directed graph on 0..n@-1)",
    "n@ m@ (2 ≤ n@ ≤ N, 0 ≤ m@ ≤ N)\nm@ lines: u@ v@ (directed acyclic graph on n@)",
    "n@ m@ (2 ≤ n@ ≤ N, 0 ≤ m@ ≤ N)\nm@ lines: u@ v@ (acyclic graph on n@, u@ < v@)",
    "h@ w@ (1 ≤ h@, w@; h@·w@ ≤ 4·N)\nh@ lines: r@ (r@ in [.#SG], |r@| = w@, count(r@ = 'S') = 1, count(r@ = 'G') = 1)",
    "n@ (1 ≤ n@ ≤ N, even n@)\ns@ (s@ in [()], |s@| = n@, count(s@ = '(') = count(s@ = ')'))",
    "n@ (1 ≤ n@ ≤ N)\nn@ lines: s@ (s@ in [a-c], |s@| ≤ 12, increasing s@)",
    "s@ t@ (s@, t@ in [ab]; |t@| ≤ |s@| ≤ N; s@ ≠ t@)\nl@ (l@ in [a-z ], |l@| ≤ N)",
    "n@ q@ (1 ≤ n@, q@ ≤ N)\nq@ lines: 1 l@ r@ or 2 l@ x@ or 3 k@ z@[k@] (1 ≤ l@ ≤ r@ ≤ n@, |x@| ≤ V, 0 ≤ k@, z@ ≤ 3; count(kind = 2) ≥ 1)",
    "n@ (1 ≤ n@ ≤ N)\nn@ lines: x@ y@ (0 ≤ x@, y@ ≤ V; distinct (x@, y@); (x@, y@) ≠ (0, 0))",
    "n@ (1 ≤ n@ ≤ N)\nn@ lines: a@ b@ (1 ≤ a@, b@ ≤ 2n@; all distinct a@ b@)",
    "n@ (1 ≤ n@ ≤ N)\nn@ lines: a@[1..i] (a@ in {0, 5..9, 'x'})",
    "n@ s@ (1 ≤ n@ ≤ N, 1 ≤ s@ ≤ V)\nn@ times:\n  k@ (1 ≤ k@ ≤ 3)\n  k@ lines: a@ (1 ≤ a@, sum(a@) ≤ s@ per test)",
    "n@ (1 ≤ n@ ≤ N, sum(n@) ≤ 3·N)\nn@ lines: x@ y@ (decimals(x@) = 3, decimals(y@) ≤ 2, -1.5 ≤ x@ < y@ ≤ V)",
    "a@ b@ c@ (0 ≤ a@, b@, c@; a@ + b@ + c@ = V)\nd@[3] (0 ≤ d@ ≤ V)\ne@ (d@ ≤ e@ ≤ V)",
];

/// Pieces that `describe` cannot be expected to find among others.
pub(super) const RARE_PIECES: &[&str] = &[
    "lines until '0 0': a@ b@ (0 ≤ a@, b@ ≤ V)",
    "k@ times until '0':\n  n@ (0 ≤ n@ ≤ 9, 0 ≤ k@ ≤ N)\n  a@_0 … a@_{n@-1} (0 ≤ a@ ≤ V)",
    "k@ lines until '1': a@[] (k@ ≤ N, len(a@) ≤ 5, 0 ≤ a@ ≤ V)",
    "n@ c@ (2 ≤ n@ ≤ N, 1 ≤ c@ ≤ V)\na@[n@] (0 = a@_1 < … < a@_{n@} = c@)\np@[n@] (permutation p@, p@_1 = n@)",
    "n@ (1 ≤ n@ ≤ N)\na@[n@] (|a@_i| ≤ V, |a@_i - a@_{i+1}| ≤ 1, a@_1 = 0, a@_{n@} = 0)",
    "n@ (2 ≤ n@ ≤ N)\na@[n@] (0 ≤ a@_i ≤ V, a@_i ≠ a@_{i+1}, a@_1 ≠ a@_{n@})\nb@[n@] (0 ≤ b@ ≤ V, b@_i ≤ a@_{i+1})",
    "n@ c@ (1 ≤ n@ ≤ N, 1 ≤ c@ ≤ V)\nn@ lines: l@ r@ (0 ≤ l@ < r@ ≤ c@, r@_i < l@_{i+1})",
    "n@ (1 ≤ n@ ≤ N)\na@[n@] (a@_i = -1 or 1 ≤ a@_i ≤ n@)\nd@[n@] (d@_i in {0, a@_i, V})",
    "n@ (1 ≤ n@ ≤ N)\na@[n@] (1 ≤ a@ ≤ V, a@_{i+1} = a@_i + 1 or a@_{i+1} = 1)",
    "n@ (1 ≤ n@ ≤ 30)\nn@ lines: d@[n@] (0 ≤ d@ ≤ V, d@_{i,i} = 0, d@_{i,j} ≠ d@_{i,j+1})",
    "h@ w@ (2 ≤ h@, w@; h@·w@ ≤ 4·N)\nh@ lines: r@ (r@ in [.#S], |r@| = w@, r@_{1,1} = 'S', r@_{h@,w@} = '.', count(r@ = 'S') = 1)",
    "s@ (s@ in [a-c], |s@| ≤ N, s@_i ≠ s@_{i+1}, s@_1 ≠ 'a')\nt@ (t@ in [()x], |t@| ≤ N, balanced t@)",
    "n@ (1 ≤ n@ ≤ N)\ns@ (s@ in [(){}], |s@| = n@, balanced s@)",
    "n@ k@ (1 ≤ n@ ≤ N, 1 ≤ k@ ≤ 10^9)\nn@ lines: b@ a@ (0 ≤ a@ ≤ b@ ≤ 10^9, sum(a@) = k@)",
    "n@ (1 ≤ n@ ≤ N)\na@[n@] (1 ≤ a@ ≤ 9, even sum(a@))\nb@[n@] (0 ≤ b@ ≤ 20, sum(b@) = sum(a@))",
    "n@ m@ (1 ≤ n@ ≤ m@ ≤ N)\nn@ lines: k@ a@[k@] (1 ≤ k@, sum(k@) = m@, 1 ≤ a@ ≤ V)",
    "n@ (1 ≤ n@ ≤ 9)\na@[n@] (-10^50 ≤ a@ < 10^(N + 40), distinct a@)",
    "n@ k@ (1 ≤ n@ ≤ N, 1 ≤ k@, k@ divides n@)\na@[n@] (|a@_i| ≤ V, k@ divides a@_i)",
    "n@ (n@ ≤ N, n@ is a power of 2)\np@[n@] (prime p@, p@ ≤ 10^5, distinct p@)",
    "n@ (3 ≤ n@ ≤ N)\nn@ lines: x@ y@ (|x@|, |y@| ≤ 10^4, clockwise convex (x@, y@))",
    "n@ m@ (2 ≤ n@ ≤ N, 1 ≤ m@ ≤ 2·N)\nm@ lines: u@ v@ (simple bipartite graph on n@)",
    "n@ m@ s@ (1 ≤ n@ ≤ N, 0 ≤ m@ ≤ 2·N)\nm@ lines: u@ v@ (simple directed graph on n@, reachable from s@)",
    "n@ m@ (2 ≤ n@ ≤ N, 1 ≤ m@ ≤ N)\nm@ lines: u@ v@ (directed acyclic graph on n@, path from 1 to n@)",
    "a@[] 0 (0 ≤ len(a@) ≤ N, permutation a@)",
    "n@ (1 ≤ n@ ≤ N)\nn@ lines: `{h@}{m@}` `{s@}={x@}` (digits(h@) = 2, digits(m@) = 3, s@ in [a-c], |s@| ≤ 3, |x@| ≤ V)",
];

/// With pieces of every kind.
pub(super) fn any_descriptions(
    most_pieces: usize,
) -> impl proptest::strategy::Strategy<Value = String> {
    let heads = ["", "", "t tests (1 ≤ t ≤ 20)\n", "t tests until EOF (t ≤ 20)\n"];
    made_of(select(heads.to_vec()), [PIECES, RARE_PIECES].concat(), most_pieces)
}

pub(crate) fn descriptions(
    most_pieces: usize,
) -> impl proptest::strategy::Strategy<Value = String> {
    made_of(
        any::<bool>().prop_map(|has_tests| if has_tests { "t tests (1 ≤ t ≤ 20)\n" } else { "" }),
        PIECES.into(),
        most_pieces,
    )
}

fn made_of(
    heads: impl proptest::strategy::Strategy<Value = &'static str>,
    pieces: Vec<&'static str>,
    most_pieces: usize,
) -> impl proptest::strategy::Strategy<Value = String> {
    let piece = (
        select(pieces),
        select(&["3", "10", "60", "2000"][..]),
        select(&["2", "9", "1000", "10^18", "10^30"][..]),
    );
    (heads, vec(piece, 1..=most_pieces)).prop_map(|(head, pieces)| {
        let named = |(at, (piece, n, v)): (usize, (&str, &str, &str))| {
            piece.replace('@', &at.to_string()).replace('N', n).replace('V', v) + "\n"
        };
        head.to_owned() + &pieces.into_iter().enumerate().map(named).collect::<String>()
    })
}

/// A case that was really built: no fallback may hide a failure.
#[track_caller]
pub(super) fn drawn(
    format: &Format,
    strategy: Strategy,
    size: Size,
    seed: u64,
) -> crate::notation::Drawn {
    let drawn = format.attempts(strategy, &mut Gen::new(size, seed, &[]));
    drawn.unwrap_or_else(|miss| {
        panic!("{strategy:?} {size} {seed}: {}", format.blame(Some(miss)).message)
    })
}

proptest! {
    #![proptest_config(proptest::test_runner::contextualize_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }))]

    #[test]
    fn drawn_cases_are_exact_and_reading_undoes_writing(text in any_descriptions(3), seed: u64) {
        let format = load(&text);
        for (strategy, &size) in STRATEGIES.into_iter().zip(Size::ALL.iter().cycle().skip(seed as usize % 5)) {
            let case = drawn(&format, strategy, size, seed);
            let read = format.read(case.input.as_bytes(), Mode::Exact).unwrap();
            assert_eq!((&format.write(&read), &read), (&case.input, &case.data));
        }
    }

    /// Follows every step, so the case must end as small as a case can be.
    #[test]
    fn shrinking_steps_lead_through_valid_cases_to_a_tiny_one(text in any_descriptions(3), seed: u64) {
        let format = load(&text);
        let tokens = |data: &_| format.write(data).split_ascii_whitespace().count();
        let mut data = drawn(&format, Strategy::Swarm, Size::Small, seed).data;
        for _ in 0..3 {
            for (edit, phase) in format.edit_phases().into_iter().enumerate() {
                let len = format.edit_len(edit, &data).min(if phase == Phase::Cut { 60 } else { 3 });
                for at in (0..len).rev() {
                    let edited = (at < format.edit_len(edit, &data)).then(|| format.edited(edit, &data, at..at + 1));
                    let Some(edited) = edited.flatten() else { continue };
                    let read = format.read(edited.input.as_bytes(), Mode::Exact);
                    let edited = edited.data;
                    assert_eq!(read.as_ref(), Ok(&edited));
                    data = if tokens(&edited) <= tokens(&data) { edited } else { data };
                }
            }
        }
        let pieces = text.matches(" (").count();
        prop_assert!(tokens(&data) <= 3 * pieces + 1, "{}", format.write(&data));
    }

    #[test]
    fn mutations_are_valid_and_new(text in any_descriptions(3), seed: u64) {
        let format = load(&text);
        let case = drawn(&format, Strategy::Swarm, Size::Small, seed);
        let mutant = format.mutate(&case.data, &mut Gen::new(Size::Tiny, seed, &[])).unwrap();
        prop_assert!(mutant.input != case.input && format.read(mutant.input.as_bytes(), Mode::Exact).is_ok());
        let grown = format.mutate(&case.data, &mut Gen::new(Size::Medium, seed, &[]));
        prop_assert!(grown.is_none_or(|it| format.read(it.input.as_bytes(), Mode::Exact).is_ok()));
    }
}

#[test]
fn a_grown_case_reaches_the_limits_and_keeps_its_pattern() {
    let format = load("n (1 ≤ n ≤ 10^4)\ns (s in [a-z], |s| = n)");
    let small = format.read(b"3\nabc\n", Mode::Exact).unwrap();
    let grown = |seed| format.mutate(&small, &mut Gen::new(Size::Max, seed, &[])).unwrap().input;
    let inputs: Vec<String> = (0..30).map(grown).collect();
    assert!(inputs.iter().all(|input| input.starts_with("10000\na")));
    for part in ["abcabc", "aabb", "aabc\n", "\nabbb", "\nabccc"] {
        assert!(inputs.iter().any(|input| input.contains(part)), "{part}");
    }
}

#[test]
fn shipped_descriptions_give_varied_cases_that_grow_to_max_size() {
    for (name, text) in shipped() {
        let format = load(&text);
        let mut inputs = HashSet::new();
        for (&size, seeds) in Size::ALL[..4].iter().zip([20, 10, 3, 1]) {
            for (strategy, seed) in
                STRATEGIES.into_iter().flat_map(|it| (0..seeds).map(move |seed| (it, seed)))
            {
                inputs.insert(drawn(&format, strategy, size, seed * 10 + strategy as u64).input);
            }
        }
        assert!(inputs.len() > 120, "{name}: {}", inputs.len());
        let tiny = drawn(&format, Strategy::Swarm, Size::Tiny, 1).input.len();
        let max =
            [Strategy::Limits, Strategy::ManyTests].map(|it| drawn(&format, it, Size::Max, 1));
        assert!(
            max.iter().any(|it| it.input.len() > 10 * tiny) && !max.iter().any(|it| it.is_cut),
            "{name}"
        );
    }
}

#[test]
fn max_size_reaches_the_limits_and_a_count_can_be_zero() {
    let first_line = |text, size, seed| {
        drawn(&load(text), Strategy::Limits, size, seed).input.lines().next().unwrap().to_owned()
    };
    assert_eq!(first_line("n (1 ≤ n ≤ 2·10^5)\na[n] (|a_i| ≤ 10^9)", Size::Max, 1), "200000");
    assert_eq!(
        first_line("n m (2 ≤ n ≤ 300, 1 ≤ m)\nm lines: u v (simple graph on n)", Size::Max, 1),
        "300 44850"
    );
    assert!(
        (0..40)
            .any(|seed| first_line("n (0 ≤ n ≤ 9)\na[n] (1 ≤ a_i ≤ n)", Size::Tiny, seed) == "0")
    );
}

#[test]
fn max_size_trades_a_count_against_what_it_adds_up() {
    for rule in ["sum(a) ≤ 1000", "sum(a) = 1000"] {
        let format = load(&format!("n (1 ≤ n ≤ 1000)\na[n] (1 ≤ a_i, {rule})"));
        let count = |seed| {
            drawn(&format, Strategy::Uniform, Size::Max, seed)
                .input
                .lines()
                .next()
                .unwrap()
                .to_owned()
        };
        let counts: HashSet<String> = (0..20).map(count).collect();
        assert!(counts.contains("1000") && counts.contains("31"), "{counts:?}");
    }
}

#[test]
fn max_size_stops_below_the_limit_of_an_input_and_says_so() {
    let format = load("n m (1 ≤ n, m ≤ 10^5)\nn lines: s (s in [a], |s| = m)");
    let case = drawn(&format, Strategy::Uniform, Size::Max, 1);
    assert!(case.is_cut && (32 << 20..128 << 20).contains(&case.input.len()));
}

#[test]
fn the_built_in_problems_descriptions_agree_with_their_written_validators() {
    for &problem in crate::registry() {
        let format = load(&shipped().into_iter().find(|(name, _)| name == problem.id()).unwrap().1);
        let mut inputs: Vec<String> = (0..30)
            .map(|seed| {
                drawn(
                    &format,
                    STRATEGIES[seed % STRATEGIES.len()],
                    Size::ALL[seed % 3],
                    seed as u64,
                )
                .input
            })
            .collect();
        inputs.extend(
            problem
                .shapes()
                .iter()
                .map(|&(shape, sizes)| problem.generate(shape, sizes[0], 1).unwrap()),
        );
        for input in inputs {
            assert_eq!(
                (
                    problem.validate(input.as_bytes()),
                    format.read(input.as_bytes(), Mode::Exact).map(drop)
                ),
                (Ok(()), Ok(()))
            );
            for (at, with) in (0..input.len().min(120))
                .flat_map(|at| ["", "0", "9", "a", "A", " ", "-", "\n"].map(|with| (at, with)))
            {
                let damaged = format!("{}{with}{}", &input[..at], &input[at + 1..]);
                let derived = format.read(damaged.as_bytes(), Mode::Exact);
                // hiring's description keeps its three thresholds to the candidates' ranges.
                let is_narrowed =
                    derived.as_ref().is_err_and(|it| it.message().starts_with("expected m"));
                assert!(
                    is_narrowed || derived.is_ok() == problem.validate(damaged.as_bytes()).is_ok(),
                    "{damaged}"
                );
            }
        }
    }
}

#[test]
fn the_built_in_problems_descriptions_expose_most_known_mistakes_by_max_size() {
    let mut hidden = Vec::new();
    for &problem in crate::registry() {
        let format = load(&shipped().into_iter().find(|(name, _)| name == problem.id()).unwrap().1);
        let opened = problem.open();
        let mut mistakes = opened.mistakes.clone();
        for (&size, cases) in Size::ALL.iter().zip([1400, 700, 196, 24, 24]) {
            for seed in 0..cases {
                let input =
                    format.draw(STRATEGIES[seed % 8], &mut Gen::new(size, seed as u64, &[])).input;
                let right = problem.solve("optimized", input.as_bytes()).unwrap();
                mistakes.retain(|it| {
                    opened.answer(&**it, input.as_bytes()).is_ok_and(|answer| answer == right)
                });
            }
        }
        hidden.extend(mistakes.iter().map(|mistake| mistake.name().to_owned()));
    }
    println!("hidden: {hidden:?}");
    assert!(hidden.len() <= 44 - 38);
}

#[test]
fn a_lopsided_case_has_one_count_tiny_and_the_other_at_its_limit() {
    let format = load("n m (2 ≤ n ≤ 500, 0 ≤ m ≤ 900)\nm lines: u v (graph on n)");
    let counts = |seed| {
        let input = drawn(&format, Strategy::Lopsided, Size::Max, seed).input;
        let counts = input.split_whitespace().take(2).map(|count| count.parse().unwrap());
        counts.map(|count: u32| count.max(10)).collect::<Vec<_>>()
    };
    assert_eq!((0..20).map(counts).collect::<HashSet<_>>(), [vec![10, 900], vec![500, 10]].into());
    assert!(!load("n (1 ≤ n ≤ 9)\na[n] (0 ≤ a_i ≤ 9)").suits(Strategy::Lopsided));
}

#[test]
fn two_long_strings_can_differ_and_still_collide_modulo_the_word_size() {
    let format = load("s (s in [a-z], |s| = 3000)\nt (t in [a-z], |t| = 3000)");
    let hash = |word: &str| {
        word.bytes().fold(0_u64, |hash, letter| hash.wrapping_mul(131).wrapping_add(letter.into()))
    };
    let collides = |&seed: &u64| {
        let input = drawn(&format, Strategy::Limits, Size::Max, seed).input;
        let (s, t) = input.trim_end().split_once('\n').unwrap();
        s != t && hash(s) == hash(t)
    };
    assert!((0..100).filter(collides).count() >= 10);
}
