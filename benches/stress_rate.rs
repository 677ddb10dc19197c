//! What `stress` adds to a run, or saves of it: tiny cases with one job, against a loop that only
//! starts the same program and waits for it.

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};
use twincheck::Size;

const TWINCHECK: &str = env!("CARGO_BIN_EXE_twincheck");
const CASES: u64 = 500;

const CHESS_FORM: &str = "
rows = [input().split() for _ in range(int(input()))]
query = input().split()
def distance(row):
    known = [(int(a) - int(b)) ** 2 for a, b in zip(row[1:3], query[1:]) if '-' not in (a, b)]
    return sum(known) if known else float('inf')
votes = [row[3] for row in sorted(rows, key=distance)[:3]]
print(min(votes, key=lambda label: (-votes.count(label), label)))
";

const CHESS_FORM_JAVA: &str = r#"
import java.io.*;
import java.util.*;
public class Main {
    static String[] query;
    static double distance(String[] row) {
        double sum = 0, known = 0;
        for (int at = 1; at <= 2; at++) {
            if (row[at].equals("-") || query[at].equals("-")) continue;
            sum += Math.pow(Long.parseLong(row[at]) - Long.parseLong(query[at]), 2);
            known++;
        }
        return known > 0 ? sum : Double.POSITIVE_INFINITY;
    }
    public static void main(String[] unused) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        String[][] rows = new String[Integer.parseInt(in.readLine())][];
        for (int at = 0; at < rows.length; at++) rows[at] = in.readLine().split(" ");
        query = in.readLine().split(" ");
        Arrays.sort(rows, Comparator.comparingDouble(Main::distance));
        TreeMap<String, Integer> votes = new TreeMap<>();
        for (int at = 0; at < Math.min(3, rows.length); at++) votes.merge(rows[at][3], 1, Integer::sum);
        System.out.println(Collections.max(votes.entrySet(), Map.Entry.comparingByValue()).getKey());
    }
}
"#;

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_secs(1))
        .measurement_time(Duration::from_secs(4))
        .configure_from_args();
    for problem in twincheck::registry() {
        let input = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&input, problem.generate(problem.shapes()[0].0, Size::Tiny, 1).unwrap())
            .unwrap();
        let solve = [TWINCHECK, "solve", problem.id()];
        let flags = ["--seed=1", "--jobs=1", "--max-size=tiny", &format!("--cases={CASES}"), "--"];
        let stress = [&[TWINCHECK, "stress", problem.id()], &flags[..], &solve].concat();

        let mut group = criterion.benchmark_group(format!("stress-rate/{}", problem.id()));
        group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(CASES));
        group.bench_function("bare-loop", |bencher| {
            bencher.iter(|| (0..CASES).for_each(|_| run(&solve, File::open(&input).unwrap())));
        });
        group.bench_function("stress", |bencher| bencher.iter(|| run(&stress, Stdio::null())));
        group.finish();
    }
    sources(&mut criterion);
    validators(&mut criterion);
    criterion.final_summary();
}

/// Source files, which start in a quicker way. The C++ one's checked runs are part of its time.
fn sources(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let (input, binary, python) = (path("input"), path("solution"), path("chess.py"));
    std::fs::write(&input, "2\na 1 2 x\nb - 3 y\nQUERY 1 1\n").unwrap();
    std::fs::write(&python, CHESS_FORM).unwrap();
    let cpp = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/race/peers/chess-form_typical.cpp");
    assert!(Command::new("c++").args(["-O2", "-o", &binary, cpp]).status().unwrap().success());
    // Past any version manager's shim, which would flatter the result.
    let asked = Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output();
    let interpreter = String::from_utf8(asked.unwrap().stdout).unwrap();

    let (java, classes) = (path("Main.java"), path(""));
    std::fs::write(&java, CHESS_FORM_JAVA).unwrap();
    let has_java = Command::new("javac").arg(&java).status().is_ok_and(|it| it.success());

    let languages = [
        ("python", python.as_str(), &[interpreter.trim(), &python][..], 500),
        ("c++", cpp, &[binary.as_str()], 2000),
        ("java", &java, &["java", "-cp", &classes, "Main"], 500),
    ];
    for (name, source, plain, cases) in
        languages.into_iter().filter(|it| it.0 != "java" || has_java)
    {
        let count = format!("--cases={cases}");
        let stress = [
            TWINCHECK,
            "stress",
            "chess-form",
            source,
            "--seed=1",
            "--jobs=1",
            "--max-size=tiny",
            &count,
        ];
        let mut group = criterion.benchmark_group(format!("stress-rate/{name}"));
        group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(1));
        group.bench_function("bare-loop", |bencher| {
            bencher.iter(|| run(plain, File::open(&input).unwrap()))
        });
        group.throughput(Throughput::Elements(cases));
        // A program from a folder is someone else's, and may read less.
        let class = path(name);
        std::fs::create_dir(&class).unwrap();
        std::fs::copy(source, Path::new(&class).join(Path::new(source).file_name().unwrap()))
            .unwrap();
        for (way, command) in [
            ("stress", stress.to_vec()),
            ("in-a-class", [&stress[..3], &[&class], &stress[4..]].concat()),
            ("no-sandbox", [&stress[..], &["--no-sandbox"]].concat()),
        ] {
            // Compiling is no part of the rate.
            run(&[&command[..7], &["--cases=1"]].concat(), Stdio::null());
            group.bench_function(way, |bencher| bencher.iter(|| run(&command, Stdio::null())));
        }
        group.finish();
    }
}

/// What it costs that a validator turns half of the inputs away.
fn validators(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, text: &str| {
        std::fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name).to_str().unwrap().to_owned()
    };
    let problem = file("sum.twin", "n (1 ≤ n ≤ 1000)\na[n] (|a_i| ≤ 10^9)\n");
    let solution = file("sum.py", "input()\nprint(sum(map(int, input().split())))\n");
    let mut group = criterion.benchmark_group("stress-rate/validator");
    group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(CASES));
    for (name, modulus) in [("rejects-none", 1), ("rejects-half", 2)] {
        let check = format!("input()\nassert sum(map(int, input().split())) % {modulus} == 0\n");
        let validator = format!("--validator={}", file(&format!("{name}.py"), &check));
        let flags = ["--seed=1", "--jobs=1", "--max-size=small", &format!("--cases={CASES}")];
        let stress = [&[TWINCHECK, "stress", &problem, &solution, &validator], &flags[..]].concat();
        group.bench_function(name, |bencher| bencher.iter(|| run(&stress, Stdio::null())));
    }
    group.finish();
}

fn run(arguments: &[&str], stdin: impl Into<Stdio>) {
    let mut command = Command::new(arguments[0]);
    command.args(&arguments[1..]).stdin(stdin).stdout(Stdio::null()).stderr(Stdio::null());
    assert!(command.status().unwrap().success());
}
