//! What each command does when a problem's twins disagree.

use std::sync::LazyLock;

use pretty_assertions::assert_eq;

use crate::support::{Folder, Ran, build_example};

fn faulty(folder: &Folder, arguments: &str) -> Ran {
    static BINARY: LazyLock<String> = LazyLock::new(|| build_example("faulty_twins"));
    folder.sh(&format!("own='{}'; \"$own\" {arguments}", *BINARY))
}

#[test]
fn check_shrinks_a_disagreement_and_shows_both_answers() {
    faulty(&Folder::new(), "check wrong")
        .exits(1)
        .prints("  disagree\n")
        .prints("wrong: solver `fast` disagrees with the reference: token 1: expected `1`")
        .prints("input\n  3\n  0 0 1\n")
        .prints("expected\n  1\n")
        .prints("actual\n  0\n");
}

#[test]
fn check_reports_a_panic_with_its_place_and_goes_on_to_the_next_problem() {
    let ran = faulty(&Folder::new(), "check").exits(1);
    let ran = ran.prints("panics: solver `fast` panicked at tests/fixtures/faulty_twins.rs:");
    assert_eq!(ran.prints("input\n  3\n  0 0 0\n").prints("wrong: solver `fast`").err, "");
}

#[test]
fn check_shrinks_a_file_in_any_spelling() {
    let folder = Folder::new().with("bad", "4\r\n5  6 7 8").with("good", "2\n5 6\n");
    faulty(&folder, "check wrong good bad")
        .exits(1)
        .prints("good: agree\n")
        .prints("bad: solver `fast` disagrees")
        .prints("shrunk from 5 to 4 tokens");
}

#[test]
fn stress_blames_the_twins_and_not_the_program() {
    for problem in ["wrong", "panics"] {
        let right = format!("\"$own\" solve {problem} --solver reference");
        faulty(&Folder::new(), &format!("stress {problem} --json -- {right}"))
            .fails_with("the fault is ours, not your program's: in `gen --shape random");
    }
}

#[test]
fn suite_writes_nothing() {
    let folder = Folder::new();
    faulty(&folder, "suite wrong tests").fails_with("solver `fast` disagrees with the reference");
    assert_eq!(folder.list("."), [""; 0]);
}

#[test]
fn solve_names_a_solver_that_panics() {
    faulty(&Folder::new().with("in", "3\n1 2 3\n"), "solve panics in")
        .fails_with("in: solver `fast` panicked at ");
}

#[test]
fn beyond_a_stated_reach_the_reference_is_not_asked() {
    let ran = faulty(&Folder::new(), "check nearsighted").exits(0).prints("agree");
    ran.prints("the reference did not reach ");
    let ran = faulty(&Folder::new(), "check nearsighted --max-size small").exits(0);
    assert_eq!(ran.out.lines().count(), 2);
}
