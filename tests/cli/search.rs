//! What a search tries: no input twice, all of a small domain, and the inputs that chance would miss.

use std::collections::HashSet;

use pretty_assertions::assert_eq;

use crate::support::Folder;

/// A command that prints 0, and notes each input in a line of the file `log`.
const LOGGER: &str = "-- sh -c 'echo $(cat) >> log; echo 0'";
const ZERO_C: &str = "#include <stdio.h>\nint main(){puts(\"0\");}\n";

/// A C program that prints 1 where `condition` holds of the input's first number, `n`, and else 0.
fn wrong_where(condition: &str) -> String {
    format!(
        "#include <stdio.h>\nint main(){{long long n;scanf(\"%lld\",&n);puts({condition}?\"1\":\"0\");}}\n"
    )
}

fn different_lines(text: &str) -> usize {
    HashSet::<&str>::from_iter(text.lines()).len()
}

#[test]
fn a_small_domain_is_tried_whole_and_once() {
    let folder = Folder::new().with("p.twin", "n m (1 ≤ n ≤ m ≤ 9)\n").with("zero.c", ZERO_C);
    let stress =
        |flags| folder.sh(&format!("twincheck stress p.twin --reference zero.c {flags} {LOGGER}"));
    stress("--budget 600").exits(0).prints(
        "45 different inputs judged against zero.c, with n up to 9 and m up to 9; every valid input was tried",
    );
    let log = folder.read("log");
    assert_eq!((log.lines().count(), different_lines(&log)), (45, 45));
    let json = stress("--json").json();
    assert_eq!((&json["cases"], &json["complete"]), (&45.into(), &true.into()));
    assert!(!stress("--cases 44").exits(0).out.contains("every valid input"));
}

#[test]
fn a_domain_that_was_tried_whole_passes_however_few_are_valid() {
    let folder = Folder::new().with("p.twin", "n (1 ≤ n ≤ 99)\n").with("zero.c", ZERO_C);
    let folder = folder
        .with("ref.c", ZERO_C.replace("puts", "int n;scanf(\"%d\",&n);if(n%20)return 43;puts"));
    folder
        .sh("twincheck stress p.twin zero.c --reference ref.c")
        .exits(0)
        .prints("4 different inputs");
}

#[test]
fn no_input_is_run_or_validated_twice() {
    let folder = Folder::new().with("p.twin", "n (1 ≤ n ≤ 20)\na[n] (0 ≤ a_i ≤ 1)\n");
    let validator = "--validator \"sh -c 'echo \\$(cat) >> validated'\"";
    folder
        .sh(&format!("twincheck stress p.twin --cases 300 --jobs 1 {validator} {LOGGER}"))
        .exits(0);
    for log in ["log", "validated"].map(|name| folder.read(name)) {
        assert_eq!(log.lines().count(), different_lines(&log));
        assert!((50..300).contains(&log.lines().count()));
    }
}

#[test]
fn every_small_count_gets_its_turn() {
    let array = "n (1 ≤ n ≤ 1000)\na[n] (|a_i| ≤ 10^9)\n";
    for (description, count) in
        [(array.to_owned(), 277), (format!("t tests (1 ≤ t ≤ 10^4)\n{array}"), 7)]
    {
        let folder = Folder::new().with("p.twin", description).with("zero.c", ZERO_C);
        let folder = folder.with("sol.c", wrong_where(&format!("n == {count}")));
        let flags = "--max-size medium --shrink-budget 0.001 --json";
        let ran = folder.sh(&format!("twincheck stress p.twin sol.c --reference zero.c {flags}"));
        assert!(ran.exits(1).json()["input"].as_str().unwrap().starts_with(&format!("{count}\n")));
    }
}

#[test]
fn special_numbers_and_multiples_of_a_constant_are_tried() {
    let folder = Folder::of_fault("powers").with("zero.c", ZERO_C);
    let ran = folder.sh("twincheck stress p.twin sol.c --reference ref.c --seed 1 --json").exits(1);
    let n: u64 = ran.json()["input"].as_str().unwrap().trim().parse().unwrap();
    assert!(n >= 3_u64.pow(20) && n == 3_u64.pow(n.ilog(3)));

    let folder = folder.with("sol.c", wrong_where("n > 1e12 && n % ((1LL << 33) + 17) == 0"));
    folder.sh("twincheck stress p.twin sol.c --reference zero.c --seed 1").exits(1);
}

/// Chance gives five values that double once in millions of cases. Each step there is a rarer answer.
#[test]
fn rare_answers_are_followed_up_alike_with_any_number_of_jobs() {
    let source = |is_wrong| {
        format!(
            "#include <stdio.h>\nint main(){{int n,a[9],rises=1;scanf(\"%d\",&n);\
             for(int i=0;i<n;i++)scanf(\"%d\",a+i);while(rises<n&&a[rises]==2*a[rises-1])rises++;\
             printf(\"%d\\n\",rises+({is_wrong}&&rises==5));}}\n"
        )
    };
    let folder = Folder::new().with("p.twin", "n (6 ≤ n ≤ 6)\na[n] (1 ≤ a_i ≤ 20)\n");
    let folder = folder.with("ref.c", source(0)).with("sol.c", source(1));
    let stress = |jobs| {
        let flags = format!("--seed 1 --cases 9000 --jobs {jobs}");
        let ran = folder.sh(&format!("twincheck stress p.twin sol.c --reference ref.c {flags}"));
        ran.exits(1).out.lines().next().unwrap().to_owned()
    };
    let found = stress(1);
    assert!(found.ends_with("a variation on an earlier case"), "{found}");
    assert_eq!(stress(5), found);
}

/// Only the climb gives a count of 6% of its limit.
#[test]
fn a_finding_of_the_climb_is_replayed_from_a_file() {
    let source = "#include <stdio.h>\nint main(){int n;scanf(\"%d\",&n);return n==1234*6;}\n";
    let folder = Folder::new()
        .with("p.twin", "n (1 ≤ n ≤ 123400)\na[n] (0 ≤ a_i ≤ 9)\n")
        .with("sol.c", source);
    let stress =
        "twincheck stress p.twin sol.c --seed 1 --cases 5 --budget 100 --shrink-budget 0.01";
    for (flags, file) in [("", ".in "), ("--save own.txt", "own.txt ")] {
        let ran = folder.sh(&format!("{stress} {flags}")).exits(1);
        let ran = ran.prints("found in the climb toward slow inputs");
        let replay = ran.out.lines().find(|line| line.contains("--from")).unwrap();
        assert!(replay.contains(file), "{replay}");
        folder.sh(replay).exits(1).prints("runtime-error");
    }
}

#[test]
fn a_reference_that_is_as_slow_as_the_program_is_waited_for() {
    let source = |last| {
        format!(
            "#include <stdio.h>\n#include <time.h>\nint main(){{int n;scanf(\"%d\",&n);\
             while(n==3&&clock()<CLOCKS_PER_SEC*0.6);printf(\"%d\\n\",n==3?{last}:n);}}\n"
        )
    };
    let folder = Folder::new().with("p.twin", "n (1 ≤ n ≤ 3)\n");
    let folder = folder.with("ref.c", source(3)).with("sol.c", source(0));
    let stress = "twincheck stress p.twin sol.c --reference ref.c --seed 1 --jobs 1 --timeout 20";
    folder.sh(stress).exits(1).prints("wrong-answer");
}
