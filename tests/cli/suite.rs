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
    let names = folder.list("a/b").split_off(1);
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
    assert_eq!(folder.list("data"), ["sample", "secret", "testdata.yaml"]);
    assert_eq!(folder.list("data/sample")[..2], ["01-example.ans", "01-example.in"]);
    assert_eq!(
        folder.list("data/secret")[..2],
        ["04-distance-ties-tiny.ans", "04-distance-ties-tiny.in"]
    );
}

#[test]
fn a_file_in_the_way_is_kept_and_nothing_is_added() {
    let folder = Folder::new().with("02-example.out", "mine");
    folder.sh("twincheck suite chess-form .").fails_with("02-example.out already exists");
    assert_eq!(folder.list("."), ["02-example.out"]);
    assert_eq!(folder.read("02-example.out"), "mine");
}

#[test]
fn a_failed_write_leaves_nothing_behind() {
    let folder = Folder::new();
    folder.sh("ulimit -f 20; twincheck suite chess-form a/b").fails_with("cannot write a/b/");
    assert_eq!(folder.list("."), [""; 0]);
}

/// The first line of each answer whose file's name ends so.
fn answers(folder: &Folder, ending: &str) -> Vec<i64> {
    let names = folder.list("t").into_iter().filter(|name| name.ends_with(ending));
    names
        .map(|name| folder.read(&format!("t/{name}")).lines().next().unwrap().parse().unwrap())
        .collect()
}

#[test]
fn a_suite_has_each_kind_of_answer_at_small_and_large_sizes() {
    let folder = Folder::of_fault("trivial-answers");
    folder.sh("twincheck suite p.twin t --reference sol.cpp").exits(0);
    for size in ["tiny", "max"] {
        let answers = answers(&folder, &format!("-{size}.out"));
        assert!(answers.contains(&-1) && answers.contains(&1), "{answers:?}");
        assert!(answers.iter().filter(|&&it| it > 1).count() * 3 >= answers.len(), "{answers:?}");
    }
    assert!(answers(&folder, "-max.out").iter().any(|&length| length > 10_000));
}

/// An answer's first line is the number of vertices on the path.
#[test]
fn a_suite_has_long_shortest_paths() {
    let folder = Folder::of_fault("short-paths");
    let description = folder.read("p.twin").replace("10^5", "10^4");
    let folder = folder.with("p.twin", description);
    folder.sh("twincheck suite p.twin t --reference sol.cpp").exits(0);
    assert!(answers(&folder, "-max.out").iter().any(|&vertices| vertices >= 5_000));
}

#[test]
fn the_same_seed_gives_the_same_suite() {
    let source = "#include <stdio.h>\nint main(){int n,a,s=0;scanf(\"%d\",&n);\
                  while(n--)scanf(\"%d\",&a),s+=a==7;printf(\"%d\\n\",s);}\n";
    let folder = Folder::new().with("p.twin", "n (1 ≤ n ≤ 50)\na[n] (0 ≤ a_i ≤ 20)\n");
    let folder = folder.with("ref.c", source);
    let suite = |dir| format!("twincheck suite p.twin {dir} --reference ref.c --max-size small");
    folder.sh(&format!("{} && {} && diff -r a b", suite("a"), suite("b"))).exits(0);
}

/// Only the climb gives a count of 6% of its limit.
#[test]
fn a_suite_has_the_input_on_which_a_right_solution_is_slowest() {
    let source = "#include <stdio.h>\n#include <time.h>\nint main(){int n;scanf(\"%d\",&n);\
                  while(n==246*6&&clock()<CLOCKS_PER_SEC/4);puts(\"0\");}\n";
    let folder = Folder::new().with("p.twin", "n (1 ≤ n ≤ 24600)\na[n] (0 ≤ a_i ≤ 9)\n");
    let folder = folder.with("ref.c", source);
    folder.sh("twincheck suite p.twin t --reference ref.c").exits(0).prints("60-slowest");
    assert!(folder.read("t/60-slowest.in").starts_with("1476\n"));
}
