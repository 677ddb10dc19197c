//! Each kernel against a plain loop, at every length and offset across several vector widths.

use std::collections::HashSet;

use pretty_assertions::assert_eq;

use super::*;
use crate::problem::{Gen, Size};

fn random() -> Gen {
    Gen::new(Size::Max, 1, &[])
}

#[test]
fn masks_hold_exactly_the_members() {
    const HIGH: ByteClass = ByteClass::new(&[(0xC2, 0xC2)]);
    const MIXED: ByteClass = ByteClass::new(&[(b'a', b'z'), (0, 1), (b'_', b'_'), (0x7F, 0x7F)]);
    type IsMember = fn(&u8) -> bool;
    let classes: [(&ByteClass, IsMember); 5] = [
        (&ByteClass::SPACE, |&byte| byte == b' '),
        (&ByteClass::DIGIT, u8::is_ascii_digit),
        (&ByteClass::GRAPHIC, u8::is_ascii_graphic),
        (&HIGH, |&byte| byte == 0xC2),
        (&MIXED, |byte| matches!(byte, b'a'..=b'z' | 0 | 1 | b'_' | 0x7F)),
    ];
    // Every byte comes to every lane.
    for first in 0..=u8::MAX {
        let block: [u8; BLOCK] = std::array::from_fn(|at| first.wrapping_add((at * 37) as u8));
        for (class, is_member) in classes {
            let expected =
                block.iter().rfold(0, |mask, byte| mask << 1 | u64::from(is_member(byte)));
            each_kernel!(|kernel| assert_eq!(kernel.mask(&block, class), expected));
        }
    }
}

#[test]
fn positions_are_those_of_the_set_bits_however_many_there_are() {
    let mut g = random();
    for percent in 0..=100 {
        let set = Vec::from_iter((0..BLOCK as u16).filter(|_| g.chance(percent)));
        let mask = set.iter().map(|position| 1 << position).sum();
        let expected = Vec::from_iter(set.iter().map(|position| 4000 + position));
        each_kernel!(|kernel| {
            let mut found = [0; BLOCK];
            kernel.positions(mask, 4000, &mut found);
            assert_eq!(found[..set.len()], expected);
        });
    }
}

/// Where the vector path alone says that the next line starts.
fn by_blocks(kernel: impl Kernel, line: &str, len: usize) -> Option<usize> {
    NumberRow::new(len).read_blocks(
        kernel,
        &Padded::new(format!("999 {line}12345 6").as_bytes()),
        4,
    )
}

#[test]
fn rows_of_numbers_are_read_by_blocks_at_every_length() {
    let mut g = random();
    for (len, most_digits) in (1..=80).flat_map(|len| [(len, 1), (len, 4)]) {
        let mut number = || {
            let digits = g.int(1..=most_digits);
            g.edgy(0..=10_u16.pow(digits) - 1)
        };
        let numbers: Vec<u16> = (0..len).map(|_| number()).collect();
        let line = numbers.iter().map(u16::to_string).collect::<Vec<_>>().join(" ") + "\n";
        let text = format!("999 {line}");
        each_kernel!(|kernel| {
            assert_eq!(by_blocks(kernel, &line, len), Some(text.len()));
            assert_eq!(by_blocks(kernel, &line, len + 1), None);
            assert_eq!(by_blocks(kernel, &line, len - 1), None);
            let mut row = NumberRow::new(len);
            assert_eq!(
                row.read(kernel, &Padded::new(text.as_bytes()), 4),
                Some((&numbers[..], text.len()))
            );
        });
    }
}

#[test]
fn a_long_or_empty_number_is_declined_at_every_offset() {
    for offset in 2..140 {
        let before = "1".repeat(offset % 2) + &"1 ".repeat(offset / 2);
        each_kernel!(|kernel| {
            let read = |field| by_blocks(kernel, &format!("{before}{field} 2\n"), offset / 2 + 2);
            assert!(read("1234").is_some());
            assert_eq!(["12345", "", "1x", "1\t"].map(read), [None; 4], "at {offset}");
        });
    }
}

#[test]
fn single_numbers_are_read_at_every_length() {
    let digits = b"9876543210987654";
    for len in 1..=12 {
        let expected: u64 = str::from_utf8(&digits[..len]).unwrap().parse().unwrap();
        assert_eq!(long_number(digits, len), expected);
        if len <= 4 {
            assert_eq!(u64::from(short_number(array_at(digits, 0), len)), expected);
        }
    }
}

#[test]
fn words_that_differ_in_one_byte_are_told_apart() {
    let seed = Seed([0x8123_4567_89AB_CDEF, 0x7EDC_BA98_F654_3210, 0x1357_9BDF_2468_ACE1]);
    let words: Vec<Word> = (0..Word::BYTES * 20)
        .map(|at| {
            let mut bytes = [b'z'; Word::BYTES];
            bytes[at / 20] = b'a' + (at % 20) as u8;
            Word::new(&bytes, Word::BYTES)
        })
        .collect();
    let distinct = |key: &dyn Fn(&Word) -> u64| words.iter().map(key).collect::<HashSet<_>>().len();
    assert!(distinct(&|word| word.hash(&seed) % 65_536) > 470);
    assert!(words.iter().all(|word| words.iter().filter(|&other| other == word).count() == 1));
}

#[test]
fn tidying_matches_splitting_into_lines_and_fields() {
    let mut g = random();
    let pieces = [
        " ", " ", "\t", "\n", "\r", "\r\n", "\u{A0}", "\u{A1}", "\u{2013}", "\u{2212}", "\u{2015}",
        "x",
    ];
    for len in 0..200 {
        let text =
            "y".repeat(len) + &(0..g.int(0..=40)).map(|_| *g.pick(&pieces)).collect::<String>();
        for dashes in [Dashes::Keep, Dashes::Fold] {
            let tidy_line = |line: &str| {
                let fields: Vec<&str> =
                    line.split([' ', '\t', '\u{A0}']).filter(|field| !field.is_empty()).collect();
                let line = fields.join(" ");
                if dashes == Dashes::Keep {
                    line
                } else {
                    line.replace(" \u{2013}", " -").replace(" \u{2212}", " -")
                }
            };
            let lines = text.split(['\n', '\r']).map(tidy_line).filter(|line| !line.is_empty());
            let expected: String = lines.map(|line| line + "\n").collect();
            each_kernel!(|kernel| assert_eq!(
                String::from_utf8(tidy(kernel, text.as_bytes(), dashes)).unwrap(),
                expected
            ));
        }
    }
}

#[test]
fn windows_read_as_zeros_past_the_end() {
    for len in [0, 1, 63, 64, 65, 5000] {
        let text: Vec<u8> = (0..len).map(|at| (at % 255) as u8 + 1).collect();
        let (padded, extended) = (Padded::new(&text), [&text[..], &[0; 9000]].concat());
        for at in (0..len + 70).filter(|at| at % 100 < 70) {
            assert!(padded.window::<BLOCK>(at) == array_at(&extended, at));
            assert!(padded.window::<{ 4096 + BLOCK }>(at) == array_at(&extended, at));
        }
    }
}

#[test]
fn the_name_set_finds_a_repeat_and_nothing_else() {
    let names: Vec<String> = (0..500).map(|at| "x".repeat(at % 70) + &at.to_string()).collect();
    let are_distinct = |names: &[String]| {
        let (text, set) = (names.join(" ") + " ", NameSet::new(names.len()));
        let mut set = set.batch();
        let (padded, mut start) = (Padded::new(text.as_bytes()), 0);
        for name in names {
            set.insert(portable::Portable, &padded, start, name.len())?;
            start += name.len() + 1;
        }
        set.settle(portable::Portable, &padded)
    };
    assert_eq!(are_distinct(&names), Some(()));
    for repeat in (0..500).step_by(23) {
        assert_eq!(are_distinct(&[&names[..], &names[repeat..=repeat]].concat()), None);
    }
}

/// Otherwise names that are alike would make the set quadratic.
#[test]
fn each_byte_of_a_name_reaches_its_hash() {
    let set = NameSet::new(1);
    for len in [1, 23, 24, 25, 48, 49, 80] {
        let hashes: HashSet<u32> = (0..len * 2)
            .map(|at| {
                let mut name = vec![b'z'; len];
                name[at / 2] = b'a' + at as u8 % 2;
                set.hash(&Padded::new(&name), 0, len) as u32
            })
            .collect();
        assert!(hashes.len() >= (2 * len - 1).max(2));
    }
}

#[cfg(target_arch = "x86_64")]
#[test]
fn every_kernel_that_the_cpu_can_run_is_used() {
    let offered = [
        ("avx512", is_x86_feature_detected!("avx512vbmi2")),
        ("avx2", is_x86_feature_detected!("avx2")),
        ("portable", true),
    ];
    let expected: Vec<&str> =
        offered.iter().filter(|kernel| kernel.1).map(|kernel| kernel.0).collect();
    for problem in crate::registry() {
        assert_eq!(problem.solvers()[1..], expected);
    }
}
