//! Java runs many cases in one JVM, and nothing of one case reaches the next.

use crate::support::{Folder, SUM, SUM_PY, has};

/// `sum` is the right answer, and `isQuick` says whether the server started this run.
fn java(ending: &str) -> String {
    format!(
        "import java.io.*; import java.util.*;\npublic class Main {{ static long sum;\n\
        public static void main(String[] x) throws Exception {{\n\
        boolean isQuick = Main.class.getClassLoader() != ClassLoader.getSystemClassLoader();\n\
        Scanner in = new Scanner(new FileInputStream(FileDescriptor.in)); int n = in.nextInt();\n\
        for (int i = 0; i < n; i++) sum += in.nextLong();\n{ending} }} }}"
    )
}

fn stress(file: &str, source: &str) -> serde_json::Value {
    let folder = Folder::new().with("p.twin", SUM).with("right.py", SUM_PY).with(file, source);
    let flags = "--seed 1 --cases 30 --jobs 1 --max-size small --timeout 20 --json";
    folder.sh(&format!("twincheck stress p.twin {file} --reference right.py {flags}")).json()
}

#[test]
fn a_right_program_passes_however_it_ends_and_whatever_it_changes() {
    if !has("javac") {
        return;
    }
    for ending in [
        "PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out)); out.println(sum); out.close();",
        "try { System.out.println(sum); System.exit(0); } finally { System.out.println(1); }",
        "new Thread(null, () -> { System.out.print(sum); System.out.close(); }, \"\", 1 << 26).start();",
        "System.out.println(String.format(\"%.1f\", 0.5).equals(\"0.5\") ? sum : 0); Locale.setDefault(Locale.GERMANY);",
        "Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println(sum)));",
    ] {
        assert_eq!(stress("a.java", &java(ending))["verdict"], "ok", "{ending}");
    }
}

#[test]
fn a_plain_run_confirms_a_finding() {
    if !has("javac") {
        return;
    }
    let crash = "if (n > 1) throw new IllegalStateException(isQuick ? \"quick\" : \"plain\"); System.out.println(sum);";
    let report = stress("a.java", &java(crash));
    assert_eq!(
        (&report["verdict"], &report["input"]),
        (&"runtime-error".into(), &"2\n0 0\n".into())
    );
    assert!(
        report["stderr"].as_str().unwrap().contains("IllegalStateException: plain"),
        "{report}"
    );
}

#[test]
fn many_cases_share_one_jvm() {
    let count_runs = "long jvm = java.lang.management.ManagementFactory.getRuntimeMXBean().getStartTime(); System.out.println(sum + \" \" + jvm);";
    if !has("javac") {
        return;
    }
    let checker = "import sys\nout, answer = (open(it).read().split() for it in sys.argv[2:4])\n\
        print(*out[1:2], file=open('starts', 'a'))\nexit(out[:1] != answer[:1])\n";
    let folder =
        Folder::new().with("p.twin", SUM).with("right.py", SUM_PY).with("a.java", java(count_runs));
    let flags = "--seed 1 --cases 30 --jobs 1 --max-size small --timeout 20";
    let line = format!(
        "twincheck stress p.twin a.java --reference right.py --checker \"$PYTHON check.py\" {flags}"
    );
    let folder = folder.with("check.py", checker);
    folder.sh(&line).exits(0);
    let starts = folder.read("starts");
    let most = starts.split_whitespace().map(|start| starts.matches(start).count()).max();
    assert!(most > Some(15), "{starts}");
}
