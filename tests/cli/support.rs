//! A scratch folder to run twincheck in.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use pretty_assertions::assert_eq;
use tempfile::TempDir;

pub(crate) const TWINCHECK: &str = env!("CARGO_BIN_EXE_twincheck");

/// An exact input of jury-bets, whose answer is 20.
pub(crate) const JURY: &str = "2 10 1 1\nann 1\nbob 0\nteam +\n";

/// A described problem, its solution, and one that leaves out negative values.
pub(crate) const SUM: &str = "n (1 ≤ n ≤ 1000)\na[n] (|a_i| ≤ 10^9)\n";
pub(crate) const SUM_PY: &str = "input()\nprint(sum(map(int, input().split())))\n";
pub(crate) const WRONG_SUM_PY: &str =
    "input()\nprint(sum(max(int(x), 0) for x in input().split()))\n";

/// The same in C, which costs the least to run.
pub(crate) const SUM_C: &str = "#include <stdio.h>\nint main() {\n    int n;\n    long long sum = 0, x;\n    scanf(\"%d\", &n);\n    \
    for (int i = 0; i < n; i++) {\n        scanf(\"%lld\", &x);\n        sum += x;\n    }\n    printf(\"%lld\\n\", sum);\n}\n";

/// Flags for a short search that repeats.
pub(crate) const FAST: &str = "--seed 1 --cases 60";

/// The folder of an interpreter with no packages and no version manager's shim. Either can make
/// each of the tests' thousands of starts five times as slow.
static BARE_PYTHON: LazyLock<PathBuf> = LazyLock::new(|| {
    let environment = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("python");
    let made =
        Command::new("python3").args(["-m", "venv", "--without-pip"]).arg(&environment).output();
    Ran::from(made.expect("the tests need python3")).exits(0);
    environment.join("bin")
});

/// Whether a tool is installed.
pub(crate) fn has(tool: &str) -> bool {
    or_skip(sh(&format!("command -v {tool}")).code == 0, &format!("`{tool}` is not installed"))
}

/// Whether the kernel has Landlock. It is asked itself, so that a fault of ours skips nothing.
pub(crate) fn has_sandbox() -> bool {
    static HAS_LANDLOCK: LazyLock<bool> = LazyLock::new(|| {
        let ask_version = "import ctypes; exit(ctypes.CDLL(None).syscall(444, None, 0, 1) < 1)";
        cfg!(target_os = "linux") && sh(&format!("\"$PYTHON\" -c '{ask_version}'")).code == 0
    });
    or_skip(*HAS_LANDLOCK, "this kernel has no Landlock")
}

/// If it does not hold, says so past the capture of a test's output.
pub(crate) fn or_skip(holds: bool, why_not: &str) -> bool {
    if !holds {
        _ = std::io::Write::write_all(
            &mut std::io::stderr(),
            format!("skipped: {why_not}\n").as_bytes(),
        );
    }
    holds
}

#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) code: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

impl Ran {
    #[track_caller]
    pub(crate) fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{self:#?}");
        self
    }

    #[track_caller]
    pub(crate) fn prints(self, part: &str) -> Self {
        assert!(self.out.contains(part), "no {part:?} in:\n{}", self.out);
        self
    }

    /// Exit code 2, nothing on standard output, and `part` in the message.
    #[track_caller]
    pub(crate) fn fails_with(self, part: &str) {
        assert_eq!((self.code, self.out.as_str()), (2, ""), "{}", self.err);
        assert!(self.err.contains(part), "no {part:?} in:\n{}", self.err);
    }

    pub(crate) fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap()
    }

    /// The verdict of each program of a class, from `--json`.
    pub(crate) fn verdicts(&self) -> Vec<String> {
        let objects =
            self.out.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        objects.map(|it| it["verdict"].as_str().unwrap().to_owned()).collect()
    }
}

pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A copy of one of the folders in `tests/fixtures/faults`.
    pub(crate) fn of_fault(name: &str) -> Self {
        let (folder, root) = (Self::new(), env!("CARGO_MANIFEST_DIR"));
        folder.sh(&format!("cp -R '{root}/tests/fixtures/faults/{name}/.' .")).exits(0);
        folder
    }

    /// Runs `stress` with these arguments on a short search that repeats.
    pub(crate) fn stress(&self, arguments: &str) -> Ran {
        self.sh(&format!("twincheck stress {FAST} {arguments}"))
    }

    pub(crate) fn with(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    /// With a zip of these names and contents, which may be any that a zip can hold.
    pub(crate) fn with_zip(self, name: &str, members: &[(&str, &[u8])]) -> Self {
        self.with(name, zipped(members))
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn list(&self, name: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(name)).unwrap();
        let mut names: Vec<_> =
            entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// A shell line, to be run here with `twincheck` on the path and temporary files here too.
    fn command(&self, line: &str) -> Command {
        let binaries = PathBuf::from(TWINCHECK).with_file_name("");
        let mut command = Command::new("sh");
        command.args(["-c", line]).current_dir(&self.0).stdin(Stdio::null());
        let path = std::env::var("PATH").unwrap();
        command.env("PATH", format!("{}:{}:{path}", binaries.display(), BARE_PYTHON.display()));
        // Builds are kept from one run of the tests to the next, and out of the user's own cache.
        command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        for flags in ["CFLAGS", "CXXFLAGS", "RUSTFLAGS"] {
            command.env_remove(flags);
        }
        command.env("TMPDIR", self.0.path()).env_remove("CLICOLOR_FORCE");
        command.env("PYTHON", BARE_PYTHON.join("python3"));
        command
    }

    pub(crate) fn sh(&self, line: &str) -> Ran {
        let mut command = assert_cmd::Command::from_std(self.command(line));
        command.timeout(Duration::from_secs(200)).output().unwrap().into()
    }

    /// Starts a command, waits until it has made the file `ready`, and sends it Ctrl-C.
    pub(crate) fn interrupt(&self, line: &str, ready: &str) -> Ran {
        self.signal(line, "INT", || self.path(ready).exists()).into()
    }

    /// The same with any signal, which is sent once the condition holds.
    pub(crate) fn signal(&self, line: &str, signal: &str, is_ready: impl Fn() -> bool) -> Output {
        let mut command = self.command(&format!("exec {line}"));
        let child: Child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        wait_until(is_ready);
        self.sh(&format!("kill -{signal} {}", child.id())).exits(0);
        child.wait_with_output().unwrap()
    }
}

/// A content that starts with `->` is a link's target.
pub(crate) fn zipped(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let options = zip::write::SimpleFileOptions::default();
    for &(name, bytes) in members {
        if let Some(target) = bytes.strip_prefix(b"->") {
            archive.add_symlink(name, str::from_utf8(target).unwrap(), options).unwrap();
        } else {
            archive.start_file(name, options).unwrap();
            std::io::Write::write_all(&mut archive, bytes).unwrap();
        }
    }
    archive.finish().unwrap().into_inner()
}

pub(crate) fn sh(line: &str) -> Ran {
    Folder::new().sh(line)
}

#[track_caller]
pub(crate) fn wait_until(condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// The path of one of the package's examples, freshly built.
pub(crate) fn build_example(name: &str) -> String {
    let built = Command::new(env!("CARGO"))
        .args(["build", "--profile", "test", "--example", name, "--message-format", "json"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output();
    let built = Ran::from(built.unwrap()).exits(0);
    let messages =
        built.out.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    messages.filter_map(|it| Some(it["executable"].as_str()?.to_owned())).next_back().unwrap()
}
