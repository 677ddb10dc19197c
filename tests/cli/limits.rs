//! Input past a limit is refused, and below it memory does not grow with the number of files.

use crate::support::{Folder, Ran, SUM, SUM_PY};

/// With 1 GiB of address space.
fn capped(folder: &Folder, arguments: &str) -> Ran {
    folder.sh(&format!("ulimit -v 1048576 2>/dev/null; twincheck {arguments}"))
}

fn package(yaml: &str) -> Folder {
    Folder::new().with("p/problem.yaml", yaml).with("p/data/sample/1.in", "1\n5\n")
}

#[test]
fn yaml_that_is_too_large_or_would_grow_so_is_refused() {
    let level =
        |at: usize| format!("a{at}: &a{at} [{}]\n", vec![format!("*a{}", at - 1); 10].join(","));
    let aliases =
        format!("a0: &a0 [x]\n{}validator_flags: *a10\n", (1..=10).map(level).collect::<String>());
    let nested = format!("validator_flags:\n  {}x", "- ".repeat(100_000));
    for (yaml, why) in [
        (aliases, "problem.yaml: "),
        (nested, "problem.yaml: "),
        ("#".repeat(2 << 20), "at most 1 MiB"),
    ] {
        capped(&package(&yaml), "list p").fails_with(why);
    }
}

#[test]
fn an_example_or_an_answer_that_is_too_large_is_refused_before_any_is_read() {
    for name in ["ex/2.in", "ex/1.ans"] {
        let folder =
            Folder::new().with("p.twin", SUM).with("ex/1.in", b"\xFF").with("sol.py", SUM_PY);
        std::fs::File::create(folder.path(name)).unwrap().set_len(4 << 30).unwrap();
        let why = format!("{name}: expected at most 128 MiB");
        capped(&folder, "stress p.twin sol.py --examples ex").fails_with(&why);
        if name.ends_with(".in") {
            capped(&folder, "describe ex").fails_with(&why);
        }
    }
}

#[test]
fn a_folder_of_too_many_files_is_refused() {
    let folder = Folder::new().with("p.twin", SUM).with("many/0", "");
    (1..=50_000).for_each(|name| {
        drop(std::fs::File::create(folder.path(&format!("many/{name}"))).unwrap())
    });
    for arguments in
        ["stress p.twin many", "describe many", "stress p.twin --examples 'many/*' -- true"]
    {
        capped(&folder, arguments).fails_with("more than 50000 files");
    }
}

#[test]
fn each_folder_is_read_once_whatever_links_lead_to_it() {
    let folder = package("").with("p.twin", SUM).with("other/2.in", "1\n6\n");
    let links = "cd p/data/sample; ln -s .. a; ln -s .. b; ln -s . c; ln -s nowhere d; ln -s ../../../other e; ln -s e f";
    folder.sh(links).exits(0);
    capped(&folder, "list p").exits(0).prints("learned from only 2 inputs");
    assert_eq!(capped(&folder, "validate p.twin p/data").exits(0).out.lines().count(), 2);
    let stress = "stress p.twin --examples 'p/**/*.in' --cases 2 -- true";
    capped(&folder, stress).prints("2 cases of seed");
}

#[test]
fn ten_times_the_examples_take_at_most_twice_the_memory() {
    let mut folder = Folder::new().with("p.twin", "n (1 ≤ n ≤ 10^6)\ns (s in [a-z]; |s| = n)");
    for (name, count) in [("few", 3), ("many", 30)] {
        // Each passes the bounds of those before it.
        for n in 900_000..900_000 + count {
            folder = folder.with(&format!("{name}/{n}.in"), format!("{n}\n{}\n", "a".repeat(n)));
        }
    }
    let measure = "import resource, subprocess, sys\nsubprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)\n\
        print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)";
    for command in [
        "describe DIR",
        "stress --examples DIR --cases 30 --jobs 1 -- true",
        "stress p.twin --examples DIR --cases 30 --jobs 1 --max-size tiny -- true",
    ] {
        let [few, many] = ["few", "many"].map(|name| {
            let ran = folder.sh(&format!(
                "\"$PYTHON\" -c '{measure}' twincheck {}",
                command.replace("DIR", name)
            ));
            ran.exits(0).out.trim().parse::<u64>().unwrap()
        });
        assert!(many <= 2 * few, "{command}: {few} and {many}");
    }
}

#[test]
fn a_file_of_very_many_tests_is_learned() {
    let test = |at: usize| format!("{}\n{}\n", at % 3 + 1, ["5", "7 1", "2 9 4"][at % 3]);
    let folder = Folder::new()
        .with("1.in", format!("131072\n{}", (0..131_072).map(test).collect::<String>()));
    capped(&folder, "describe 1.in").exits(0).prints("\nt tests").prints("\na[n]");
}
