//! Each language runs as judges run it.

use pretty_assertions::assert_eq;

use crate::support::{Folder, Ran, SUM, SUM_PY, has, has_sandbox, or_skip, sh};

const C: &str = "#include <stdio.h>\n#warning only a warning\nint main() { long long n, a, s = 0; scanf(\"%lld\", &n);\n\
    while (n--) { scanf(\"%lld\", &a); s += a; }\n#ifdef ONLINE_JUDGE\nprintf(\"%lld\\n\", s);\n#endif\n}\n";
const CPP: &str = "#include <bits/stdc++.h>\nint main() { std::istream_iterator<long long> in(std::cin), end;\n\
    std::cout << std::accumulate(++in, end, 0LL); }";
const JAVA: &str = "public class Adder { public static void main(String[] x) { var in = new java.util.Scanner(System.in);\n\
    long sum = 0; for (long n = in.nextLong(); n > 0; n--) sum += in.nextLong(); System.out.println(sum); } }";
const KOTLIN: &str =
    "fun main() { readLine(); println(readLine()!!.split(\" \").map { it.toLong() }.sum()) }";
const RUST: &str = "fn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap();\n\
    println!(\"{}\", text.split_whitespace().skip(1).map(|it| it.parse::<i64>().unwrap()).sum::<i64>()); }";
const GO: &str = "package main\nimport \"fmt\"\nfunc main() { var n, a, s int64; fmt.Scan(&n)\n\
    for ; n > 0; n-- { fmt.Scan(&a); s += a }; fmt.Println(s) }";
const JS: &str = "const [, ...a] = require('fs').readFileSync('/dev/stdin', 'utf8').split(/\\s+/).map(Number);\n\
    console.log(a.reduce((sum, it) => sum + it));";

fn stress(folder: &Folder, arguments: &str) -> Ran {
    folder.sh(&format!(
        "twincheck stress {arguments} --seed 1 --cases 4 --max-size tiny --timeout 20"
    ))
}

fn sum_problem() -> Folder {
    Folder::new().with("p.twin", format!("{SUM}reference: right.py\n")).with("right.py", SUM_PY)
}

/// A right program passes alone, and in a class whose folder also holds the reference. A broken one
/// gets its compiler's message, under its own name.
fn assert_runs(tool: &str, variables: &str, file: &str, text: &str) {
    if !has(tool) {
        return;
    }
    let (folder, broken) = (sum_problem().with(file, text), format!("broken {file}"));
    let stress = |programs: &str| {
        folder.sh(&format!("{variables} twincheck stress p.twin {programs} --seed 1 --cases 4 --timeout 20 --max-size tiny --json"))
    };
    stress(&format!("'{file}'")).exits(0);
    if has_sandbox() {
        std::fs::write(folder.path(&broken), format!("{text}\n)(")).unwrap();
        let ran = stress(".").exits(1);
        assert_eq!(ran.verdicts(), ["ok", "compile-error", "ok"], "{ran:#?}");
        let report: serde_json::Value =
            serde_json::from_str(ran.out.lines().nth(1).unwrap()).unwrap();
        assert!(
            format!("{}{}", report["reason"], report["stderr"]).contains(&broken),
            "{report:#}"
        );
    }
}

#[test]
fn c_runs() {
    assert_runs("cc", "", "a.c", C);
    assert_runs("clang", "CC=clang", "a.c", C);
}

#[test]
fn cpp_runs() {
    assert_runs("c++", "", "a.cpp", CPP);
}

#[test]
fn what_stands_above_the_precompiled_header_still_counts() {
    let folder = Folder::new().with("p.twin", "n (1 ≤ n ≤ 1)\n").with("in", "1\n");
    let body =
        "#include <bits/stdc++.h>\nint main() { assert(!puts(\"checked\") || 1); std::cout << 7; }";
    for (above, printed) in [("// A comment.", "checked\n7"), ("#define NDEBUG", "7")] {
        std::fs::write(folder.path("a.cpp"), format!("{above}\n{body}")).unwrap();
        let solved = folder.sh("twincheck solve p.twin in --reference a.cpp").exits(0);
        assert_eq!(solved.out.trim(), printed);
    }
}

#[test]
fn a_compiler_with_no_header_of_everything_is_given_one() {
    let works =
        sh("echo '#include <vector>' | clang++ -stdlib=libc++ -fsyntax-only -x c++ -").code == 0;
    if or_skip(works, "clang++ with libc++ is not installed") {
        assert_runs("clang++", "CXX=clang++ CXXFLAGS=-stdlib=libc++", "a.cpp", CPP);
    }
}

#[test]
fn python_runs() {
    assert_runs("python3", "", "a.py", SUM_PY);
    // As it is found on the PATH, behind any version manager.
    assert_runs("python3", "PYTHON=", "a.py", SUM_PY);
}

#[test]
fn python_runs_from_a_virtual_environment_with_its_packages() {
    let environment = Folder::new();
    let install =
        "\"$PYTHON\" -m venv --without-pip . && cd lib/*/site-packages && echo > installed.py";
    environment.sh(install).exits(0);
    let variables = format!("PYTHON= PATH={}:$PATH", environment.path("bin").display());
    assert_runs("python3", &variables, "a.py", &format!("import installed\n{SUM_PY}"));
}

#[test]
fn pypy_is_chosen_by_the_first_line() {
    let source = Folder::of_fault("pypy-shebang").read("sol.py");
    assert_runs("pypy3", "", "a.py", &source);
    sum_problem()
        .with("a.py", source)
        .sh("PYPY=nosuch twincheck stress p.twin a.py")
        .fails_with("which PYPY names");
}

#[test]
fn java_runs() {
    assert_runs("javac", "", "a sum.java", JAVA);
}

#[test]
fn kotlin_runs() {
    assert_runs("kotlinc", "", "a.kt", KOTLIN);
}

#[test]
fn rust_runs() {
    assert_runs("rustc", "", "a-1.rs", RUST);
}

#[test]
fn go_runs() {
    assert_runs("go", "", "a_test.go", GO);
}

#[test]
fn go_notices_an_edit_in_its_module() {
    if has("go") {
        let main =
            "package main\nimport (\"fmt\"; \"mine/lib\")\nfunc main() { fmt.Println(lib.N) }";
        let mut folder = sum_problem().with("go.mod", "module mine\ngo 1.18").with("a.go", main);
        for n in [1, 2] {
            folder = folder.with("lib/lib.go", format!("package lib\nconst N = {n}"));
            assert_eq!(
                folder.sh("printf '1\n0\n' | twincheck solve p.twin --reference a.go").exits(0).out,
                format!("{n}\n")
            );
        }
    }
}

#[test]
fn javascript_runs_as_either_kind_of_module() {
    assert_runs("node", "", "A.JS", JS);
    assert_runs(
        "node",
        "",
        "a.js",
        &format!("import fs from 'fs';\n{}", JS.replace("require('fs')", "fs")),
    );
}

#[test]
fn node_minds_no_package_above_it_and_loses_no_output() {
    if has("node") {
        stress(&Folder::of_fault("node-type"), "p.twin class/ann.js --reference ref.c").exits(0);
        let folder = Folder::of_fault("node-exit").with("most", "200000\n");
        for program in ["sol.js", "-- node sol.js"] {
            folder
                .sh(&format!(
                    "twincheck stress p.twin --reference ref.py --from most --timeout 20 {program}"
                ))
                .exits(0);
        }
        stress(
            &sum_problem().with("lib.js", JS).with("a.js", "require('./lib.js')"),
            "p.twin a.js",
        )
        .exits(0);
    }
}

#[test]
fn javas_garbage_and_runtime_do_not_count_against_its_memory() {
    if has("javac") {
        stress(
            &Folder::of_fault("java-garbage"),
            "s.twin Live.java --reference ref.c --memory 128",
        )
        .exits(0);
        let folder = Folder::of_fault("java-memory").with("one", "1\n");
        let stress = |arguments| {
            folder.sh(&format!(
                "twincheck stress p.twin {arguments} --reference ref.py --from one --timeout 20"
            ))
        };
        stress("Big.java --memory 256").exits(0);
        stress("Churn.java --memory 256").exits(0);
        stress("Big.java --memory 160").exits(1).prints("memory-limit: more than 160 MiB");
    }
}

#[test]
fn javas_public_class_and_main_are_found_however_they_are_written() {
    if has("javac") {
        let folder = Folder::of_fault("java-class-name");
        stress(&folder, "s.twin . --reference ref.py --no-sandbox")
            .exits(0)
            .prints("4 of 4 passed");
        let folder = Folder::of_fault("java-main");
        let others = "public class Task { void main() {} static void main(int k) {} }";
        let folder = Folder::new()
            .with("Task.java", format!("{others} {}", folder.read("Sol.java")))
            .with("Sol.java", folder.read("Sol.java"));
        stress(
            &folder.with("p.twin", SUM).with("ref.py", SUM_PY),
            "p.twin . --reference ref.py --no-sandbox",
        )
        .exits(0);
    }
}

#[test]
fn java_25s_short_main_runs() {
    let major = |version: &str| version.split([' ', '.']).nth(1)?.trim().parse::<u32>().ok();
    if or_skip(major(&sh("javac -version").out) >= Some(25), "Java 25 is not installed") {
        let source = "void main() { IO.readln(); IO.println(Arrays.stream(IO.readln().split(\" \")).mapToLong(Long::parseLong).sum()); }";
        assert_runs("javac", "", "a.java", source);
    }
}

#[test]
fn java_takes_a_helper_from_beside_it_and_notices_an_edit() {
    if has("javac") {
        let folder = Folder::of_fault("java-helper");
        let arguments = "s.twin src/Main.java --reference ref.py --shrink-budget 0.001";
        stress(&folder, arguments).exits(0);
        folder.sh("sed 's/a + b/a - b/' src/Lib.java > edited; mv edited src/Lib.java").exits(0);
        stress(&folder, arguments).exits(1).prints("wrong-answer");
    }
}
