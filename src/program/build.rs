//! From a source file to the commands that run it.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use super::RunError;
use super::compiler::{Compiler, Variant};
use super::language::{Language, Source, Tool, words};
use super::launch::{Folder, Launch, Limits};
use super::paths::{absolute, executable};
use super::tools::{ask, compile, os_words};

/// A leak is no fault. A failed assertion should show where it was called from, and libc++'s are traps.
const SANITIZER_OPTIONS: &str = "detect_leaks=0:handle_abort=1:handle_sigill=1:handle_sigtrap=1:\
    alloc_dealloc_mismatch=0:new_delete_type_mismatch=0";

/// Runs the Python source that the first argument names, as the interpreter would.
const RUN_SOURCE: &str = "import runpy; del sys.argv[0]; sys.path[0] = os.path.dirname(sys.argv[0]); \
    runpy.run_path(sys.argv[0], run_name='__main__')";

#[derive(Debug)]
pub(super) struct Built {
    pub(super) plain: Launch,
    /// A way to start that costs less, and should change nothing.
    pub(super) quick: Option<Launch>,
}

pub(super) fn build(source: &Source, variant: Variant, limits: Limits) -> Result<Built, RunError> {
    let main = &source.files[0];
    let text = fs::read(main)
        .map_err(|error| RunError::System(format!("cannot read {}: {error}", main.display())))?;
    let launch = |command| {
        let environment = [("ONLINE_JUDGE", "1"), ("PYTHONDONTWRITEBYTECODE", "1")].into_iter();
        let environment = environment
            .chain((variant == Variant::Checked).then_some(("ASAN_OPTIONS", SANITIZER_OPTIONS)));
        let environment =
            environment.map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
        Launch { environment, ..Launch::new(command, Folder::Scratch) }
    };
    let (plain, quick) = match source.language {
        Language::Python => {
            let python = python(source, &text)?;
            let recorder =
                if variant == Variant::Recorded { include_str!("recorder.py") } else { "" };
            let after_recorder = |script: &str| {
                [python.clone(), os_words!["-c", format!("{recorder}{script}"), absolute(main)]]
                    .concat()
            };
            let server = after_recorder(include_str!("unix/fork_server.py"));
            let quick =
                cfg!(target_os = "linux").then(|| Launch { is_forked: true, ..launch(server) });
            match variant {
                Variant::Recorded => (after_recorder(RUN_SOURCE), quick),
                _ => ([python.clone(), os_words![absolute(main)]].concat(), quick),
            }
        }
        Language::JavaScript => {
            let node = source.language.tool().command()?;
            compile(&node, os_words!["--check", absolute(main)])?;
            // Node must notice the end of its stack before the system does.
            let stack = format!(
                "--stack-size={}",
                (super::system::allowed_stack(limits.stack) >> 10) / 8 * 7
            );
            ([node, os_words![stack, absolute(main)]].concat(), None)
        }
        Language::Java => {
            let folder =
                Compiler::new(source, variant, limits)?.cached(|it, work| it.java(&text, work))?;
            let heap = os_words![format!("-Xmx{}k", limits.memory.max(16 << 20) >> 10), "-Xms8m"];
            let flags = [java_stack(limits).map(OsString::from).into(), heap].concat();
            let class = fs::read_to_string(folder.join("main"))?;
            let rest = os_words![
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-DONLINE_JUDGE=true",
                "-cp",
                folder.join("classes"),
                class
            ];
            ([Tool("JAVA", &["java"]).command()?, flags, rest].concat(), None)
        }
        language => {
            let folder =
                Compiler::new(source, variant, limits)?.cached(|it, work| match language {
                    Language::Rust => it.rust(work),
                    Language::Go => it.go(work),
                    _ => it.c(work),
                })?;
            let quick = Some(executable(&folder, "static")).filter(|path| path.is_file());
            (os_words![executable(&folder, "program")], quick.map(|path| launch(os_words![path])))
        }
    };
    Ok(Built { plain: launch(plain), quick })
}

/// Without the second flag, the JVM takes gigabytes to report that a large stack ran out.
pub(super) fn java_stack(limits: Limits) -> [String; 2] {
    [format!("-Xss{}k", limits.stack.min(1 << 30) >> 10), "-XX:StackReservedPages=0".to_owned()]
}

/// The interpreter for a source, which must parse.
fn python(source: &Source, text: &[u8]) -> Result<Vec<OsString>, RunError> {
    const OLD: Tool = Tool("PYTHON2", &["python2", "python2.7"]);
    let (path, text) = (&source.files[0], String::from_utf8_lossy(text));
    let first_line = text.lines().next().unwrap_or_default();
    if first_line.starts_with("#!") && first_line.contains("python2") {
        return interpreter(&OLD, path);
    }
    let has_old_names = ["raw_input", "xrange"].iter().any(|name| text.contains(name));
    match interpreter(&Language::Python.tool(), path) {
        Err(error @ RunError::Compile(_)) if source.may_be_old => {
            interpreter(&OLD, path).or(Err(error))
        }
        Ok(new) if source.may_be_old && has_old_names => interpreter(&OLD, path).or(Ok(new)),
        new => new,
    }
}

fn interpreter(tool: &Tool, path: &Path) -> Result<Vec<OsString>, RunError> {
    const CHECK: &str = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
    // `-S` leaves out the installed packages, which are most of the time that it takes to start.
    let mut python = tool.command()?;
    // A version manager's shim takes several times as long to start as the interpreter behind it.
    if words(tool.0)?.is_none() {
        let Some(real) = ask(&python, os_words!["-S", "-c", "import sys; print(sys.executable)"])?
        else {
            let Tool(variable, _) = tool;
            return Err(RunError::System(format!(
                "`{}` does not start; set {variable} to a Python that does",
                python[0].display()
            )));
        };
        python = if Path::new(&real).is_file() { os_words![real] } else { python };
    }
    compile(&python, os_words!["-S", "-c", CHECK, path]).map(|()| python)
}
