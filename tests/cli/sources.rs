//! Source files as programs: the cache of builds, and the quick ways to start.

use pretty_assertions::assert_eq;

use crate::support::{FAST, Folder, SUM, SUM_PY, has};

fn folder() -> Folder {
    Folder::new()
        .with("p.twin", format!("{SUM}reference: right.py\n"))
        .with("right.py", SUM_PY)
        .with("one", "2\n3 4\n")
}

const C: &str = "#include <stdio.h>\n#include \"extra.h\"\n#warning only a warning\nint main() { long long n, a, s = EXTRA; scanf(\"%lld\", &n);\n\
    while (n--) { scanf(\"%lld\", &a); s += a; }\n#ifdef ONLINE_JUDGE\nprintf(\"%lld\\n\", s);\n#endif\n}\n";

#[test]
fn a_build_is_kept_until_its_source_header_compiler_or_flags_change() {
    let folder = folder()
        .with("a.cpp", C)
        .with("extra.h", "#define EXTRA 0")
        .with("cxx", "#!/bin/sh\necho \"$@\" >> log; exec c++ \"$@\"");
    folder.sh("chmod +x cxx").exits(0);
    let solve = |before: &str| {
        let ran = folder
            .sh(&format!(
                "export CXX=./cxx; {before}; twincheck solve p.twin one --reference a.cpp --no-sandbox"
            ))
            .exits(0);
        (ran.out, folder.read("log").matches(" -c ").count())
    };
    assert_eq!([solve(":"), solve("touch a.cpp extra.h")], [("7\n".into(), 1), ("7\n".into(), 1)]);
    assert_eq!(solve("echo '#define EXTRA 1' > extra.h"), ("8\n".into(), 2));
    assert_eq!(solve("echo '// more' >> a.cpp").1, 3);
    assert_eq!(solve("export CXXFLAGS='-O0 -DX=\"a b\"'").1, 4);
    assert_eq!(solve("echo >> cxx").1, 5);
    folder
        .sh("CXX=nosuch++ twincheck stress p.twin a.cpp")
        .fails_with("`nosuch++`, which CXX names, is not found");
}

#[test]
fn runs_at_once_share_the_cache() {
    let folder = folder().with("a.cpp", C).with("extra.h", "#define EXTRA 0");
    let ran =
        folder.sh("for run in 1 2 3; do twincheck solve p.twin one --reference a.cpp & done; wait");
    assert_eq!((ran.out.as_str(), ran.err.as_str()), ("7\n7\n7\n", ""));
}

#[test]
fn a_source_runs_in_an_empty_folder_of_its_own() {
    let folder = folder().with(
        "a.py",
        format!("import os\nassert not os.listdir()\nopen('junk', 'w').close()\n{SUM_PY}"),
    );
    folder.sh(&format!("twincheck stress p.twin a.py {FAST}")).exits(0);
    assert_eq!(folder.list("."), ["a.py", "one", "p.twin", "right.py"]);
}

#[test]
fn forking_python_changes_no_verdict() {
    let right = "n = input(); total = sum(map(int, input().split()))\n";
    for rest in [
        "import threading\nthreading.Thread(target=lambda: print(total)).start()",
        "import atexit\natexit.register(print, total)",
        "out = open(1, 'w'); out.write(str(total))",
        "if __name__ == '__main__':\n    print(total); exit()",
        // These two can tell that they were forked.
        "import sys\nprint(total if sys._getframe().f_back is None else 'forked')",
        "import sys\nassert sys._getframe().f_back is None\nprint(total)",
    ] {
        folder()
            .with("a.py", format!("{right}{rest}\n"))
            .sh("twincheck stress p.twin a.py --seed 1 --cases 25 --max-size small")
            .exits(0);
    }
    let only_when_plain =
        format!("import sys\n{right}print(total + (sys._getframe().f_back is None))");
    folder()
        .with("a.py", only_when_plain)
        .sh(&format!("twincheck stress p.twin a.py {FAST}"))
        .exits(1)
        .prints("wrong-answer");
}

#[test]
fn undefined_behaviour_is_found_with_no_reference_and_explains_a_wrong_answer() {
    let source = "#include <cstdio>\nint main() { int n, a, s = 0; scanf(\"%d\", &n); new int[9];\n\
        while (n--) { scanf(\"%d\", &a); s += a; }\nprintf(\"%d\\n\", s); }";
    let folder = folder().with("bare.twin", SUM).with("sol.cpp", source);
    let found = folder
        .sh("twincheck stress bare.twin sol.cpp --seed 1 --cases 300 --shrink-budget 2 --json")
        .exits(1)
        .json();
    assert_eq!(
        (&found["verdict"], &found["reason"]),
        (&"undefined-behavior".into(), &"signed integer overflow at sol.cpp:3".into())
    );
    let ran = folder.sh("twincheck stress p.twin sol.cpp --seed 1").exits(1);
    ran.prints("the checked build says: signed integer overflow at sol.cpp:3")
        .prints("wrong-answer: ");

    let folder =
        folder.with("cxx", "#!/bin/sh\ncase \"$*\" in *sanitize*) exit 1;; esac; exec c++ \"$@\"");
    let ran = folder
        .sh(&format!("chmod +x cxx; CXX=./cxx twincheck stress bare.twin sol.cpp {FAST}"))
        .exits(0);
    assert_eq!(ran.err.matches("cannot build with sanitizers").count(), 1);
}

#[test]
fn java_has_a_deep_stack_a_memory_limit_and_its_exception_shown() {
    if !has("javac") {
        return;
    }
    let source = "public class Main { static int deep(int n) { return n == 0 ? 0 : 1 + deep(n - 1); }\n\
        public static void main(String[] x) { int n = new java.util.Scanner(System.in).nextInt(); deep(1000000);\n\
        if (n == 2) System.out.println(new long[100000000].length);\nSystem.out.println(1 / (n - 1)); } }";
    let folder = folder().with("Main.java", source).with("least", "1\n0\n");
    let stress = |input| {
        folder.sh(&format!("twincheck stress p.twin Main.java --from {input} --memory 256 --timeout 20 --shrink-budget 0.001"))
    };
    stress("one").exits(1).prints("memory-limit: more than 256 MiB");
    stress("least").exits(1).prints("ArithmeticException at Main.java:4");
}
