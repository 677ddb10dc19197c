//! The validator that is written in C++ accepts just what the description does.

use std::fs;
use std::process::Command;

use pretty_assertions::assert_eq;
use proptest::strategy::{Strategy as _, ValueTree};
use proptest::test_runner::{Config, RngSeed, TestRunner, contextualize_config};

use super::drawing::{PIECES, RARE_PIECES, STRATEGIES, any_descriptions};
use super::load;
use crate::input::Mode;
use crate::notation::{Description, Format, cpp_validator, damaged_layouts};
use crate::problem::{Gen, Size};

/// Names that C++ or the library has taken, and what no piece has.
const AWKWARD: &str = "int do i j (1 ≤ int, do, i, j ≤ 3; min(i, j) ≤ ⌊int/2⌋ + 2^do - max(int, 2))
int lines: 'EOF' rows or '??/' errno[do] or '\"' (rows in [\\\\\"?a], |rows| ≤ 2, 0 ≤ errno ≤ 2, distinct rows)
`{x};{y}:{c}` (decimals(x) ≤ 2, |x| ≤ 2, y in {-3..1, 'a', 'ab'}, c in [ab], |c| = 2) // ends in \\
";

/// Reads inputs that each follow their length, and prints whether each is valid.
const DRIVER: &str = r#"
template <class Invalid, class Input> void try_all(Input& in, void (*validate)()) {
    for (size_t length; std::cin >> length && length > 0; ) {
        in = Input();
        in.text.resize(length - 1);
        std::cin.ignore().read(in.text.data(), length - 1);
        try { validate(); std::cout << 'y'; } catch (const Invalid&) { std::cout << 'n'; }
    }
    std::cout << '\n';
}
"#;

/// A few bytes, a token or a line changed.
fn damaged(input: &str, g: &mut Gen) -> String {
    let mut pieces = Vec::from_iter(input.split_inclusive([' ', '\n']).map(str::to_owned));
    let [at, other] = [(); 2].map(|()| g.int(0..=pieces.len() - 1));
    let (token, end) = pieces[at].split_at(pieces[at].len() - 1);
    let (mut letters, end) = (token.as_bytes().to_vec(), end.to_owned());
    let place = g.int(0..=letters.len());
    match (g.int(0..=6), token.parse::<i128>()) {
        (0, _) => _ = pieces.remove(at),
        (1, _) => pieces[at] = pieces[other].trim_end().to_owned() + &end,
        (2..=4, Ok(value)) => {
            pieces[at] = format!("{}{end}", g.pick(&[value + 1, value - 1, -value, 0, value * 10]))
        }
        _ => {
            let letter =
                if g.chance(50) { *g.pick(input.as_bytes()) } else { *g.pick(b"0-.+ \t\r\0z9") };
            letters.splice(
                place..letters.len().min(place + g.int(0..=1)),
                g.chance(80).then_some(letter),
            );
            pieces[at] = String::from_utf8(letters).unwrap() + &end;
        }
    }
    pieces.concat()
}

fn inputs(text: &str, format: &Format, seed: u64) -> Vec<String> {
    let mut inputs = vec![String::new()];
    for (strategy, at) in STRATEGIES.into_iter().zip(0..) {
        let mut g = Gen::new(Size::ALL[at % 2], seed + at as u64, &[]);
        let valid = format.draw(strategy, &mut g).input;
        inputs.extend((0..60).filter(|_| !valid.is_empty()).map(|_| damaged(&valid, &mut g)));
        inputs.extend(damaged_layouts(&valid).into_iter().map(|it| it.0).chain([valid]));
    }
    let breaches = Description::parse(text).unwrap().breaches(format);
    inputs.extend(breaches.into_iter().flat_map(|it| it.inputs).map(|it| it.0));
    inputs
}

/// Each piece once, and then drawn combinations. `PROPTEST_CASES` asks for more of those.
fn descriptions() -> Vec<String> {
    let config =
        contextualize_config(Config { cases: 8, rng_seed: RngSeed::Fixed(1), ..Config::default() });
    let (cases, mut runner) = (config.cases, TestRunner::new(config));
    let filled =
        |piece: &&str| piece.replace('@', "").replace('N', "10").replace('V', "1000") + "\n";
    let drawn = (0..cases).map(|_| any_descriptions(2).new_tree(&mut runner).unwrap().current());
    PIECES.iter().chain(RARE_PIECES).map(filled).chain([AWKWARD.to_owned()]).chain(drawn).collect()
}

#[test]
fn the_written_validator_agrees_on_drawn_descriptions_and_damaged_inputs() {
    let (folder, texts) = (tempfile::tempdir().unwrap(), descriptions());
    let formats = Vec::from_iter(texts.iter().map(|it| load(it)));
    // All are built at once, each in a namespace, since most of a build is the standard headers.
    let headers = include_str!("../cpp/library.cpp").split("\n\n").next().unwrap();
    let (mut source, mut calls, mut stream, mut all) =
        (format!("{headers}\n{DRIVER}"), String::new(), String::new(), Vec::new());
    for (at, (text, format)) in texts.iter().zip(&formats).enumerate() {
        source += &format!("namespace v{at} {{\n{}}}\n", cpp_validator(text, format, &[]));
        calls += &format!("try_all<v{at}::Invalid>(v{at}::in, v{at}::validate);\n");
        all.push(inputs(text, format, at as u64));
        stream.extend(
            all[at].iter().map(|it| format!("{}\n{it}", it.len() + 1)).chain(["0\n".to_owned()]),
        );
    }
    fs::write(folder.path().join("all.cpp"), format!("{source}int main() {{\n{calls}}}\n"))
        .unwrap();
    fs::write(folder.path().join("inputs"), stream).unwrap();
    let script = "c++ -std=c++17 -Wall -Wextra -Werror -Wno-comment -D_GLIBCXX_ASSERTIONS all.cpp -o all && ./all < inputs";
    let ran = Command::new("sh").args(["-c", script]).current_dir(&folder).output().unwrap();
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));

    let verdicts = String::from_utf8(ran.stdout).unwrap();
    assert_eq!(verdicts.lines().count(), texts.len());
    for (((text, format), inputs), verdicts) in
        texts.iter().zip(&formats).zip(&all).zip(verdicts.lines())
    {
        assert!(verdicts.len() == inputs.len() && verdicts.contains('y') && verdicts.contains('n'));
        for (input, verdict) in inputs.iter().zip(verdicts.chars()) {
            let read = format.validate(input.as_bytes());
            assert_eq!(read, format.read(input.as_bytes(), Mode::Exact).map(drop));
            assert_eq!(verdict == 'y', read.is_ok(), "{text}\n{input:?}\n{:?}", read.err());
        }
    }
}

#[test]
fn each_rule_is_broken_alone() {
    let text = "t tests (1 ≤ t ≤ 9)\nn (2 ≤ n ≤ 500, sum(n) ≤ 900)\np[n] (permutation p)\nn-1 lines: u v s (tree on n, s in [ab], |s| ≤ 3)\n";
    let breaches = Description::parse(text).unwrap().breaches(&load(text));
    let faults = Vec::from_iter(breaches.iter().map(|it| it.inputs[0].1.as_str())).join("\n");
    for part in [
        "found `10`",
        "found `501`",
        "found `1`",
        "sum(n) ≤ 900",
        "again",
        "cycle",
        "of [ab]",
        "1 to 3 characters",
        "expected u",
        "expected p",
    ] {
        assert!(faults.contains(part), "no {part} in\n{faults}");
    }
}
