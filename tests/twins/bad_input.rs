//! Bad input is rejected by every solver, with its place and a cause that a person would recognise.

use pretty_assertions::assert_eq;
use twincheck::registry;

use crate::support::{assert_answer, assert_rejected, problem, rejection};

#[test]
fn an_early_end_names_the_missing_record() {
    assert_rejected(problem("chess-form"), "", "1:1 expected a line (n), found an empty input");
    assert_rejected(
        problem("chess-form"),
        " \n\n",
        "3:1 expected a line (n), found an empty input",
    );
    assert_rejected(
        problem("hiring"),
        "0 0 1 0\n4\nA 0 0 1 0\nB 0 0 1 0\n",
        "5:1 candidate 3 of 4: expected a line (name exp score salary s), found the end of the input",
    );
    assert_rejected(
        problem("chess-form"),
        "1\nx 0 0 a",
        "3:1 expected a line (QUERY points mistakes), found the end of the input",
    );
}

#[test]
fn wrong_counts_give_both_counts() {
    let jury = problem("jury-bets");
    assert_rejected(
        jury,
        "1 1 1 2\na 0\nt + +\n",
        "2:4 juror 1 of 1: expected 3 fields (a name and K forecasts), found 2",
    );
    assert_rejected(
        jury,
        "1 1 1 1\na 0\nt + - +\n",
        "3:5 team 1 of 1: expected 2 fields (a name and K results), found 4",
    );
    assert_rejected(jury, "1 100 000 1 1\na 0\nt +\n", "1:13 expected 4 fields (N S M K), found 5");
    assert_rejected(
        jury,
        "1 1 1 1\na 0\nt +\nu +\n\nu -\n",
        "4:1 expected the end of the input after 1 team, found 2 more lines; this reads as one more team: expected 1 team, found 3",
    );
    assert_rejected(
        jury,
        "1 1 1 1\na 0\nt +\nOutput\n",
        "4:1 expected the end of the input after 1 team, found 1 more line",
    );
    assert_rejected(
        jury,
        "1 1 1 1\na 0\nb 1\nt +\n",
        "3:3 team 1 of 1: expected result `+` or `-`, found `1`; this reads as one more juror: expected 1 juror, found 2",
    );
    assert_rejected(
        jury,
        "1 1 2 1\na 0\nt +\nu 1\n",
        "4:3 team 2 of 2: expected result `+` or `-`, found `1`",
    );
}

#[test]
fn commas_and_headings_are_named() {
    let jury = problem("jury-bets");
    let commas = "fields are separated by spaces, not by commas or semicolons";
    assert_rejected(
        jury,
        "1,1,1,1\n",
        &format!("1:8 expected 4 fields (N S M K), found 1; {commas}"),
    );
    assert_rejected(
        jury,
        "1; 1; 1; 1\n",
        &format!("1:1 expected N from 1 to 10000, found `1;`; {commas}"),
    );
    assert_rejected(
        jury,
        "Input\n1 1 1 1\na 0\nt +\n",
        "1:6 expected 4 fields (N S M K), found 1; line 1 should hold `N S M K`, with no heading above it",
    );
}

#[test]
fn capitals_and_repeats_are_named() {
    let hiring = problem("hiring");
    assert_rejected(
        hiring,
        "0 0 1 1\nRust\n",
        "2:1 expected skill of [a-z0-9+#._-], found `Rust`; every skill is lower-case",
    );
    assert_rejected(
        hiring,
        "0 0 1 0\n1\nA 0 0 1 3\nc  go go\n",
        "4:7 candidate 1 of 1: expected a new skill, found `go` repeated from line 4, column 4",
    );
}

#[test]
fn other_encodings_are_told_to_use_utf8() {
    let chess = problem("chess-form");
    assert_rejected(
        chess,
        b"2\r\nx 0 0 a\r\n\xD0\x98\xC8\xE2 0 0 a\r\nQUERY 0 0",
        "3:2 expected UTF-8 text, found the byte 0xC8; save the file as UTF-8",
    );
    assert_rejected(
        chess,
        b"1\0\n\0",
        "1:2 expected UTF-8 text, found a zero byte, as in UTF-16 or UTF-32; save the file as UTF-8",
    );
    assert_rejected(
        chess,
        b"\xFF\xFE1\0\n\0\0\xD8a\0",
        "2:1 found broken UTF-16; save the file as UTF-8",
    );
    assert_rejected(chess, b"\xFE\xFF\x001\0", "1:2 found broken UTF-16; save the file as UTF-8");
}

#[test]
fn the_line_is_shown_short_and_escaped_with_a_caret() {
    let error = rejection(problem("chess-form"), "1\nИ\t0 \u{1B}[2J\u{202E} a\n");
    let expected = "line 2, column 5: row 1 of 1: expected mistakes from 0 to 100 or `-`, found `\\u{1b}[2J\\u{202e}`\n  |\n2 | И\\t0 \\u{1b}[2J\\u{202e} a\n  |      ^";
    assert_eq!(error.to_string(), expected);

    let error = rejection(problem("chess-form"), "1\u{2003}\n");
    assert!(error.message().ends_with("found `1\\u{2003}`"), "{error}");

    let (zeros, nines) = ("0".repeat(500), "9".repeat(500));
    let error = rejection(problem("chess-form"), format!("1\nx {zeros} {nines} a\n"));
    let expected = format!(
        "line 2, column 504: row 1 of 1: expected mistakes from 0 to 100 or `-`, found `{}…`\n  |\n2 | …{} {}…\n  | {}^",
        &nines[..32],
        &zeros[..39],
        &nines[..40],
        " ".repeat(41)
    );
    assert_eq!(error.to_string(), expected);
}

#[test]
fn a_file_over_the_limit_is_refused() {
    for &problem in registry() {
        assert_rejected(
            problem,
            vec![0; (128 << 20) + 1],
            "1:1 expected at most 128 MiB of input, found more",
        );
    }
}

#[test]
fn a_max_size_file_is_taken() {
    let mut input = b"1\nx 0 0 a\nQUERY 0 0".to_vec();
    input.resize(128 << 20, b' ');
    assert_answer(problem("chess-form"), input, "a\n");
}
