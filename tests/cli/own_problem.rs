//! The example of an author's own problem gets the whole command line.

use pretty_assertions::assert_eq;

use crate::support::{build_example, sh};

#[test]
fn the_example_passes_check_and_its_planted_bug_is_shrunk() {
    let own = build_example("own_problem");

    sh(&format!("'{own}' check")).exits(0).prints("farthest-pair").prints("agree");
    let stress = format!(
        "'{own}' stress farthest-pair --seed 1 --cases 60 --json -- '{own}' solve farthest-pair"
    );
    sh(&stress).exits(0);
    let found = sh(&format!("{stress} --mistake from-the-root")).exits(1).json();
    assert_eq!(found["input"], "2\n0 1\n0 1\n");
}
