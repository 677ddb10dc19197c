//! `suite`.

use pretty_assertions::assert_eq;

use crate::support::Folder;

#[test]
fn each_suite_is_exact_answered_and_catches_every_known_mistake() {
    // Each takes seconds, on one core.
    std::thread::scope(|scope| {
        for &problem in twincheck::registry() {
            scope.spawn(move || assert_suite_is_sound(problem));
        }
    });
}

fn assert_suite_is_sound(problem: twincheck::Handle) {
    let folder = Folder::new();
    folder.sh(&format!("twincheck suite {} a/b", problem.id())).exits(0).prints("; they catch ");
    let names = folder.list("a/b");
    assert!(names.len() <= 2 * 60 && names[0] == "01-example.in");
    for (shape, _) in problem.shapes() {
        assert!(names.iter().any(|name| name.ends_with(&format!("-{shape}-max.in"))), "{shape}");
    }
    for pair in names.chunks(2) {
        let (input, answer) =
            (folder.read(&format!("a/b/{}", pair[0])), folder.read(&format!("a/b/{}", pair[1])));
        assert_eq!(pair[1], pair[0].replace(".in", ".out"));
        problem.validate(input.as_bytes()).unwrap();
        assert_eq!(problem.solve("optimized", input.as_bytes()).unwrap(), answer);
    }
}

#[test]
fn the_kattis_layout_parts_samples_from_secret_tests() {
    let folder = Folder::new();
    folder.sh("twincheck suite chess-form . --layout kattis").exits(0);
    assert_eq!(folder.list("data"), ["sample", "secret"]);
    assert_eq!(folder.list("data/sample")[..2], ["01-example.ans", "01-example.in"]);
    assert_eq!(folder.list("data/secret")[..2], ["04-random-tiny.ans", "04-random-tiny.in"]);
}

#[test]
fn a_file_in_the_way_is_kept_and_nothing_is_added() {
    let folder = Folder::new().with("04-random-tiny.out", "mine");
    folder.sh("twincheck suite chess-form .").fails_with("04-random-tiny.out already exists");
    assert_eq!(folder.list("."), ["04-random-tiny.out"]);
    assert_eq!(folder.read("04-random-tiny.out"), "mine");
}

#[test]
fn a_failed_write_leaves_nothing_behind() {
    let folder = Folder::new();
    folder.sh("ulimit -f 20; twincheck suite chess-form a/b").fails_with("cannot write a/b/");
    assert_eq!(folder.list("."), [""; 0]);
}
