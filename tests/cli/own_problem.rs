//! The example of an author's own problem gets the whole command line.

use pretty_assertions::assert_eq;

use crate::support::sh;

#[test]
fn the_example_passes_check_and_its_planted_bug_is_shrunk() {
    let (cargo, root) = (env!("CARGO"), env!("CARGO_MANIFEST_DIR"));
    let built = sh(&format!(
        "cd '{root}' && '{cargo}' build --profile test --example own_problem --message-format json"
    ));
    let messages =
        built.out.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let own =
        messages.filter_map(|it| Some(it["executable"].as_str()?.to_owned())).next_back().unwrap();

    sh(&format!("'{own}' check")).exits(0).prints("farthest-pair").prints("agree");
    let stress = format!(
        "'{own}' stress farthest-pair --seed 1 --cases 60 --json -- '{own}' solve farthest-pair"
    );
    sh(&stress).exits(0);
    let found = sh(&format!("{stress} --mistake from-the-root")).exits(1).json();
    assert_eq!(found["input"], "2\n0 1\n0 1\n");
}
