//! `list`, `check`, `validate`, `gen` and the help.

use pretty_assertions::{assert_eq, assert_ne};

use crate::support::{Folder, JURY, sh};

#[test]
fn list_shows_the_problems_and_all_about_one() {
    let ran = sh("twincheck list").exits(0);
    let ids: Vec<_> = ran.out.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(ids, ["hiring", "chess-form", "jury-bets"]);
    let ran =
        sh("twincheck list jury-bets").exits(0).prints("floor(N*S / W)").prints("rudolph 1 2");
    let ran =
        ran.prints("planted-ties").prints("medium to max").prints("portable").prints("count-8-bit");
    assert!(!ran.out.contains('\x1B'));
}

#[test]
fn an_unknown_name_gets_the_known_ones() {
    sh("twincheck solve hirng")
        .fails_with("unknown problem `hirng`; choose from hiring, chess-form, jury-bets");
    sh("twincheck solve hiring --solver x").fails_with("portable, reference, optimized");
    sh("twincheck solve hiring --mistake x").fails_with("choose from strict-exp, ");
    sh("twincheck gen hiring --shape x").fails_with("choose from random, thresholds, ");
    sh("twincheck gen hiring --size x").fails_with("tiny, small, medium, large, max");
    sh("twincheck gen hiring --shape full-width --size tiny")
        .fails_with("choose from medium, large, max");
}

#[test]
fn each_commands_help_has_an_example() {
    for command in ["list", "solve", "check", "validate", "gen", "suite", "stress"] {
        let example = format!("\n  twincheck {command} hiring");
        sh("twincheck --help").exits(0).prints(&example);
        sh(&format!("twincheck {command} --help")).exits(0).prints(&example);
    }
    sh("twincheck").fails_with("Usage:");
}

#[test]
fn check_takes_generated_cases_or_files() {
    let ran = sh("twincheck check chess-form --cases 40 --seed 9")
        .exits(0)
        .prints(" 40 ")
        .prints("agree");
    assert_eq!(ran.out.lines().count(), 2);
    let folder = Folder::new().with("good", JURY.replace('\n', "\r\n")).with("bad", "1");
    assert_eq!(folder.sh("twincheck check jury-bets good").exits(0).out, "good: agree\n");
    let ran = folder.sh("twincheck check jury-bets bad good").exits(2).prints("good: agree");
    assert!(ran.err.starts_with("error: bad: line 1"));
}

#[test]
fn validate_reports_on_every_file() {
    let folder = Folder::new().with("exact", JURY).with("crlf", JURY.replace('\n', "\r\n"));
    folder.sh("twincheck validate jury-bets < exact").exits(0).prints("standard input: ok");
    let ran = folder.sh("twincheck validate jury-bets crlf exact").exits(1);
    ran.prints("crlf: invalid: line 1, column 9: expected the line to end with LF")
        .prints("exact: ok");
    folder
        .sh("twincheck validate jury-bets missing crlf exact")
        .exits(2)
        .prints("crlf: invalid")
        .prints("exact: ok");
}

#[test]
fn gen_prints_a_fresh_seed_that_repeats_its_input() {
    let first = sh("twincheck gen chess-form").exits(0);
    let (_, recipe) = first.err.trim_end().split_once(": ").unwrap();
    let seed = recipe.rsplit(' ').next().unwrap();
    assert_eq!(sh(&format!("twincheck gen chess-form {recipe}")).out, first.out);
    assert_eq!(sh(&format!("twincheck gen chess-form --seed {seed}")).out, first.out);
    assert_ne!(sh("twincheck gen chess-form").err, first.err);
    sh("twincheck gen chess-form --size max | twincheck validate chess-form").exits(0);
}
