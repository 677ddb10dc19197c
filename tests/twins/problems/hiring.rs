use pretty_assertions::assert_eq;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use twincheck::{Handle, agree};

use super::{Model, Style, distinct, reach, shuffled};
use crate::support::*;

#[derive(Clone, Debug)]
pub(super) struct Vacancy {
    thresholds: [i64; 3],
    required: Vec<String>,
    candidates: Vec<(String, [i64; 3], Vec<String>)>,
}

impl Model for Vacancy {
    fn text(&self, style: Style) -> String {
        let with_skills = |numbers: [i64; 3], skills: &[String]| {
            let numbers = numbers.map(|number| style.number(number)).join(" ");
            format!("{numbers} {}\n{}\n", style.number(skills.len()), skills.join(" "))
        };
        let mut text = with_skills(self.thresholds, &self.required);
        text += &format!("{}\n", style.number(self.candidates.len()));
        for (name, numbers, skills) in &self.candidates {
            text += &format!("{name} {}", with_skills(*numbers, skills));
        }
        text
    }
}

pub(super) fn vacancies() -> impl Strategy<Value = Vacancy> {
    let skill =
        || prop_oneof![4 => "[ab0]", 2 => "(aaaaaaaaaaaaaaaaaa)?[ab]{2}", 1 => "[a-z0-9]{1,20}"];
    let name = prop_oneof!["[ABab]{1,3}", "(Aaaaaa){1,3}[ABab]{0,2}", "[A-Za-z]{1,20}"];
    let numbers = || {
        let salaries = select(&[1, 9_999, 10_000, 19_999, 20_000, 50_000, 100_000, 1_000_000_000]);
        (select(&[0, 0, 1, 5, 60]), select(&[0, 0, 1, 2, 100]), salaries).prop_map(<[i64; 3]>::from)
    };
    let thresholds = prop_oneof![numbers(), Just([-1, i64::MIN, i64::MAX])];
    let skills = vec(skill(), 0..=20).prop_map(|skills| distinct(skills, String::clone));
    (thresholds, vec(skill(), 0..4), vec((name, numbers(), skills), 1..12)).prop_map(
        |(thresholds, required, candidates)| Vacancy {
            thresholds,
            required,
            candidates: distinct(candidates, |candidate| candidate.0.clone()),
        },
    )
}

fn hiring() -> Handle {
    problem("hiring")
}

/// Open thresholds and no required skills. Each record is its two lines.
fn open(records: &[&str]) -> String {
    format!("0 0 1000000000 0\n\n{}\n{}\n", records.len(), records.join("\n"))
}

#[test]
fn each_threshold_is_inclusive() {
    let input =
        "5 50 700 0\n\n4\nAt 5 50 700 0\n\nExp 4 99 1 0\n\nScore 60 49 1 0\n\nPay 60 99 701 0\n\n";
    assert_answer(hiring(), input, "At\n");
}

#[test]
fn every_required_skill_is_needed_and_only_whole_words_match() {
    let input = "0 0 9 2\ngo sql\n4\nA 0 0 1 2\nsql go\nB 0 0 1 1\ngo\nC 0 0 1 2\ngo sqlite\nD 0 0 1 2\ng sql\n";
    assert_answer(hiring(), input, "A\n");
}

#[test]
fn a_rating_weighs_score_10_optional_5_exp_2_and_salary_by_ten_thousands() {
    // B, C, D and E have 10 by different roads; A has 9 and F has 11.
    let records = [
        "A 0 1 10000 0\n",
        "B 0 1 1 0\n",
        "C 0 0 1 2\nx y",
        "D 5 0 1 0\n",
        "E 0 2 100000 0\n",
        "F 3 0 1 1\nx",
    ];
    assert_answer(hiring(), open(&records), "F\nB\nC\nD\nE\nA\n");
    let records = ["E 0 1 1 0\n", "D 0 0 1 2\nx y", "C 5 0 1 0\n", "B 0 2 100000 0\n"];
    assert_answer(hiring(), open(&records), "B\nC\nD\nE\n");
}

#[test]
fn only_the_salary_is_floored_and_ratings_may_be_negative() {
    let records = [
        "A 0 0 20000 0\n",
        "B 0 0 19999 0\n",
        "C 0 0 10000 0\n",
        "D 0 0 9999 0\n",
        "Aa 60 100 1000000000 0\n",
    ];
    assert_answer(hiring(), open(&records), "D\nB\nC\nA\nAa\n");
}

#[test]
fn equal_ratings_go_by_the_bytes_of_the_names() {
    let long = "😀".repeat(19);
    let (first, second) = (format!("{long}a"), format!("{long}😀"));
    let names = [
        "!",
        "Bob",
        "a",
        "a!",
        "ann",
        "anna",
        "annabellaannabellaaa",
        "annabellaannabellaab",
        "Иван",
        &long,
        &first,
        &second,
    ];
    let records: Vec<String> = names.iter().rev().map(|name| format!("{name} 1 1 1 0\n")).collect();
    let records: Vec<&str> = records.iter().map(String::as_str).collect();
    assert_answer(hiring(), open(&records), &(names.join("\n") + "\n"));
}

#[test]
fn a_repeated_required_skill_counts_once() {
    assert_answer(
        hiring(),
        "0 0 9 3\nsk0 sk0 sk0\n2\nA 0 0 1 1\nsk0\nB 0 0 1 2\nsk0 x\n",
        "B\nA\n",
    );
}

#[test]
fn thresholds_are_any_i64() {
    let with = |thresholds: &str| format!("{thresholds} 0\n\n1\nA 0 0 1 0\n\n");
    assert_answer(hiring(), with("-9223372036854775808 -1 9223372036854775807"), "A\n");
    assert_answer(hiring(), with("0 -0 -1"), "NO CANDIDATES\n");
    assert_answer(hiring(), with("4294967296 0 1"), "NO CANDIDATES\n");
    let all = [i64::MIN.into(), i64::MAX.into()];
    assert_range(hiring(), all, |value| with(&format!("{value} 0 0")));
    assert_range(hiring(), all, |value| with(&format!("0 {value} 0")));
    assert_range(hiring(), all, |value| with(&format!("0 0 {value}")));
}

#[test]
fn an_empty_skill_line_may_be_left_out() {
    assert_answer(hiring(), "0 0 9 0\n3\nA 0 0 1 0\nB 0 0 1 1\nx\nC 0 0 1 0", "B\nA\nC\n");
}

#[test]
fn numbers_keep_their_ranges() {
    assert_range(hiring(), [0, 60], |exp| open(&[&format!("A {exp} 0 1 0\n")]));
    assert_range(hiring(), [0, 100], |score| open(&[&format!("A 0 {score} 1 0\n")]));
    assert_range(hiring(), [1, 1_000_000_000], |salary| open(&[&format!("A 0 0 {salary} 0\n")]));
    let skills = |count: &str| {
        let count: usize = count.parse().unwrap_or(1);
        (0..count.min(21)).map(nth_name).collect::<Vec<_>>().join(" ")
    };
    assert_range(hiring(), [0, 20], |s| open(&[&format!("A 0 0 1 {s}\n{}", skills(s))]));
    assert_range(hiring(), [0, 20], |r| format!("0 0 1 {r}\n{}\n1\nA 0 0 1 0\n", skills(r)));
    assert_rejected(hiring(), "0 0 1 0\n0\n", "2:1 expected n from 1 to 200000, found `0`");
}

#[test]
fn two_long_numbers_do_not_excuse_each_other() {
    for record in ["A 10000 10000 1 0\n", "A 0 10000 1 00000\n", "A 10000 0 1 00000\n"] {
        rejection(hiring(), open(&[record]));
    }
}

#[test]
fn words_keep_their_alphabets_and_lengths() {
    let is_skill = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "+#._-".contains(c);
    assert_alphabet(hiring(), is_printable, |name| open(&[&format!("{name} 0 0 1 0\n")]));
    assert_alphabet(hiring(), is_skill, |skill| open(&[&format!("A 0 0 1 3\np {skill} q")]));
    assert_alphabet(hiring(), is_skill, |skill| format!("0 0 1 1\n{skill}\n1\nA 0 0 1 0\n"));
}

#[test]
fn a_skill_twice_is_rejected_wherever_the_two_stand() {
    for second in 1..20 {
        for first in 0..second {
            let mut skills: Vec<String> = (0..20).map(nth_name).collect();
            skills[second] = skills[first].clone();
            let input = open(&["A 0 0 1 1\nq", &format!("B 0 0 1 20\n{}", skills.join(" "))]);
            assert!(rejection(hiring(), input).message().contains("repeated from line 7"));
        }
    }
}

#[test]
fn a_name_twice_is_rejected_however_far_apart() {
    for n in [2, 31, 32, 33, 64, 65, 200] {
        for name in ["Ann", "ИванИванИванИванИван"] {
            let mut names: Vec<String> = (0..n).map(nth_name).collect();
            (names[0], names[n - 1]) = (name.to_owned(), name.to_owned());
            let records =
                names.iter().zip(0..).map(|(name, at)| format!("{name} {} 0 1 0\n", at % 60));
            let input = format!("0 0 1 0\n{n}\n{}", records.collect::<String>());
            assert!(rejection(hiring(), input).message().contains("repeated from line 3"));
        }
    }
}

#[test]
fn lines_of_every_width_cross_chunk_edges() {
    for (len, zeros) in [(1, 0), (2, 0), (7, 0), (20, 0), (20, 5000)] {
        let skills: Vec<String> =
            ('a'..='t').map(|letter| letter.to_string().repeat(len)).collect();
        let candidates =
            (0..150).map(|at| (nth_name(at), [0, 0, 1], skills[at * 7 % 21..].to_vec()));
        let required = skills[18..].to_vec();
        let vacancy = Vacancy {
            thresholds: [0, 0, 1],
            required,
            candidates: candidates.take(if zeros > 0 { 3 } else { 150 }).collect(),
        };
        let text = vacancy.text(Style { leading_zeros: zeros, ..Style::EXACT });
        assert!(agree(hiring(), text.as_bytes()).unwrap().starts_with("a\n"));
    }
}

#[test]
fn shuffling_the_candidates_changes_nothing() {
    for_all(64, (vacancies(), any::<u64>()), |(vacancy, seed)| {
        let answer = agree(hiring(), vacancy.text(Style::EXACT).as_bytes()).unwrap();
        let vacancy = Vacancy { candidates: shuffled(vacancy.candidates, seed), ..vacancy };
        assert_answer(hiring(), vacancy.text(Style::EXACT), &answer);
    });
}

/// Among so many skills, some share a fingerprint with a required one, or with another on their line.
#[test]
fn max_size_ordinary_input_is_solved_despite_equal_fingerprints() {
    let n = 200_000;
    let skills =
        |from: usize, count| (from..from + count).map(nth_name).collect::<Vec<_>>().join(" ");
    let mut input = format!("0 0 1 1\nneeded\n{n}\n");
    for at in 0..n {
        let last = if at == n - 1 { "needed" } else { "z" };
        input += &format!("{} 0 0 1 6\n{} {last}\n", nth_name(at), skills(5 * at, 5));
    }
    assert_answer(hiring(), &input, "bjjjjj\n");
    let one_more = input.replacen("200000", "200001", 1) + "Z 0 0 1 0\n";
    assert_rejected(hiring(), one_more, "3:1 expected n from 1 to 200000, found `200001`");
}

#[test]
fn shapes_up_to_max_size_reach_every_limit() {
    let found = reach(hiring(), |lines, note| {
        note("r", lines[1].len());
        note("n", lines[2][0].parse().unwrap());
        for record in lines[3..].chunks(2) {
            note("name length", record[0][0].len());
            for (name, field) in ["exp", "score", "salary", "s"].into_iter().zip(&record[0][1..]) {
                note(name, field.parse().unwrap());
            }
            record[1].iter().for_each(|skill| note("skill length", skill.len()));
        }
    });
    let limits = [
        ("exp", 0, 60),
        ("n", 1, 10_000),
        ("name length", 1, 20),
        ("r", 0, 20),
        ("s", 0, 20),
        ("salary", 1, 1_000_000_000),
        ("score", 0, 100),
        ("skill length", 1, 20),
    ];
    assert_eq!(found, limits);
}
