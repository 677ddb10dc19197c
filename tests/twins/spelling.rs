//! Ordinary input: any spelling of a case has that case's answer. Exact input: only one spelling is.

use pretty_assertions::assert_eq;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use twincheck::{Error, agree, registry};

use crate::problems::{Style, cases};
use crate::support::{assert_answer, brief, for_all, problem};

const GAPS: &[&str] = &[" ", " ", "  ", "\t", "\u{A0}", " \t\u{A0} ", "\u{202F}", "\u{2007}"];
const LINE_ENDS: &[&str] = &["\n", "\r\n", "\r", " \n", "\n\n", "\t\r\n\u{A0}", "\n \r\r\n"];

fn encode(text: &str, encoding: &str) -> Vec<u8> {
    let marked = format!("\u{FEFF}{text}");
    match encoding {
        "utf-8" => text.into(),
        "utf-8 with a mark" => marked.into(),
        "utf-16le" => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    }
}

#[test]
fn an_untidy_spelling_keeps_the_answer() {
    let style = (select(&[0, 0, 1, 3, 70]), select(&["-", "\u{2212}", "\u{2013}", "\u{2014}"]))
        .prop_map(|(leading_zeros, dash)| Style { leading_zeros, dash });
    let layout = (
        vec(select(GAPS), 1..5),
        vec(select(LINE_ENDS), 1..5),
        select(&["", " ", "\r\n\t"]),
        any::<bool>(),
        select(&["utf-8", "utf-8 with a mark", "utf-16le", "utf-16be"]),
    );
    for &problem in registry() {
        let strategy = (cases(problem), style.clone(), layout.clone());
        for_all(96, strategy, |(case, style, (gaps, ends, lead, is_trimmed, encoding))| {
            let (mut gaps, mut ends) = (gaps.iter().cycle(), ends.iter().cycle());
            let mut text = lead.to_owned();
            for character in case.text(style).chars() {
                match character {
                    ' ' => text += gaps.next().unwrap(),
                    '\n' => text += ends.next().unwrap(),
                    _ => text.push(character),
                }
            }
            let answer = agree(problem, case.text(Style::EXACT).as_bytes()).unwrap();
            let text = if is_trimmed { text.trim_end() } else { &text };
            assert_answer(problem, encode(text, encoding), &answer);
        });
    }
}

#[test]
fn names_are_printed_as_they_were_written() {
    for encoding in ["utf-8", "utf-16le", "utf-16be"] {
        let input = encode(
            "0 0 9 1\r\nc++\r\n2\r\nà\u{2013}😀 0 0 1 1\r\nc++\r\n\u{2014} 0 0 1 1\r\nc++",
            encoding,
        );
        assert_answer(problem("hiring"), input, "à\u{2013}😀\n\u{2014}\n");
    }
}

#[test]
fn validate_names_the_rule_that_ordinary_input_breaks() {
    let rules = [
        (
            "jury-bets",
            "1 1 1 1\r\na 0\r\nt +\r\n",
            "1:8 expected the line to end with LF, found CRLF",
        ),
        ("jury-bets", "1 1 1 1\ra 0\rt +\r", "1:8 expected the line to end with LF, found CR"),
        (
            "jury-bets",
            "1 1 1 1\na 0\nt +",
            "3:4 team 1 of 1: expected a line end (LF) after the last line, found none",
        ),
        (
            "jury-bets",
            "1 1 1 1\na  0\nt +\n",
            "2:3 juror 1 of 1: expected one space between fields, found more",
        ),
        (
            "jury-bets",
            "1 1 1 1\na\t0\nt +\n",
            "2:2 juror 1 of 1: expected one space between fields, found a tab",
        ),
        ("jury-bets", " 1 1 1 1\na 0\nt +\n", "1:1 expected a field, found a leading space"),
        (
            "jury-bets",
            "1 1 1 1 \na 0\nt +\n",
            "1:8 expected the line's end, found a trailing space",
        ),
        (
            "jury-bets",
            "1 1 1 1\n\na 0\nt +\n",
            "2:1 juror 1 of 1: expected 2 fields (a name and K forecasts), found 0",
        ),
        (
            "jury-bets",
            "1 1 1 1\na 0\nt +\n\n",
            "4:1 expected the end of the input after 1 team, found 1 more empty line",
        ),
        (
            "jury-bets",
            "1 1 1 1\na 0\nt +\n\n\n",
            "4:1 expected the end of the input after 1 team, found 2 more lines",
        ),
        (
            "jury-bets",
            "1 1 1 1\na 0\nt \u{2013}\n",
            "3:3 team 1 of 1: expected ASCII, found another character",
        ),
        (
            "jury-bets",
            "1 1 1 1\nA 0\nt +\n",
            "2:1 juror 1 of 1: expected name of [a-z0-9], found `A`; every name is lower-case",
        ),
        (
            "jury-bets",
            "1 01 1 1\na 0\nt +\n",
            "1:3 expected S as `1`, with no leading zeros or needless sign, found `01`",
        ),
        (
            "jury-bets",
            "\u{FEFF}1 1 1 1\na 0\nt +\n",
            "1:1 expected ASCII, found a byte order mark (BOM); save the file as UTF-8 without one",
        ),
        (
            "hiring",
            "-0 0 1 0\n\n1\nA 0 0 1 0\n\n",
            "1:1 expected min_exp as `0`, with no leading zeros or needless sign, found `-0`",
        ),
        (
            "hiring",
            "0 0 1 0\n\n1\nA 0 0 1 0\n",
            "5:1 candidate 1 of 1: expected an empty line (s skills), found the end of the input",
        ),
        ("hiring", "0 0 1 0\n1\nA 0 0 1 0\n", "2:1 expected 0 fields (r required skills), found 1"),
        ("hiring", "0 0 1 1\nc++\n1\nA 0 0 1 0\n\n", "2:1 expected skill of [a-z0-9], found `c++`"),
        (
            "hiring",
            "0 0 1 0\n\n1\nA1 0 0 1 0\n\n",
            "4:1 candidate 1 of 1: expected name of [A-Za-z], found `A1`",
        ),
        ("chess-form", "1\nx 0 0 a\nquery 0 0\n", "3:1 expected the word `QUERY`, found `query`"),
        (
            "chess-form",
            "1\nx 0 0 a1\nQUERY 0 0\n",
            "2:7 row 1 of 1: expected label of [a-z], found `a1`",
        ),
        (
            "chess-form",
            "1\nx_ 0 0 a\nQUERY 0 0\n",
            "2:1 row 1 of 1: expected id of [A-Za-z0-9], found `x_`",
        ),
        (
            "chess-form",
            &format!("2001\n{}QUERY 0 0\n", "x 0 0 a\n".repeat(2001)),
            "1:1 expected n from 1 to 2000, found `2001`",
        ),
    ];
    for (id, input, rule) in rules {
        agree(problem(id), input.as_bytes()).unwrap();
        let Err(Error::Input(error)) = problem(id).validate(input.as_bytes()) else {
            panic!("{input:?} passes for exact")
        };
        assert_eq!(brief(&error), rule);
    }
}
