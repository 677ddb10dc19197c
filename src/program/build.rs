//! From a source file to the commands that run it.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::Duration;

use super::absolute;
use super::cache::{self, Key};
use super::language::{Language, Source, Tool, words};
use super::launch::{End, Folder, Launch, Limits, Run, RunError};

const COMPILER_LIMITS: Limits =
    Limits { time: Duration::from_secs(120), memory: Some(4 << 30), stack: 256 << 20 };
/// How many lines of a compiler's message are shown.
const MESSAGE_LINES: usize = 20;

const CHECKS: [&str; 6] = [
    "-g",
    "-O1",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST",
];
/// A leak is no fault, and a failed assertion should show where it was called from.
const SANITIZER_OPTIONS: &str =
    "detect_leaks=0:handle_abort=1:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0";
/// Besides its flags, these change what a compiler makes.
const SEARCH_VARIABLES: [&str; 7] = [
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
    "CLASSPATH",
    "GOFLAGS",
    "RUSTUP_TOOLCHAIN",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Variant {
    Plain,
    /// With sanitizers and the standard library's assertions.
    Checked,
}

#[derive(Debug)]
pub(super) struct Built {
    pub(super) plain: Launch,
    /// A way to start that costs less, and should change nothing.
    pub(super) quick: Option<Launch>,
}

macro_rules! os_words {
    ($($word:expr),* $(,)?) => { vec![$(OsStr::new(&$word).to_owned()),*] };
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
            let server = [
                python.clone(),
                os_words!["-c", include_str!("unix/fork_server.py"), absolute(main)],
            ]
            .concat();
            let quick =
                cfg!(target_os = "linux").then(|| Launch { is_forked: true, ..launch(server) });
            ([python, os_words![absolute(main)]].concat(), quick)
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
            let heap = limits
                .memory
                .map(|bytes| [format!("-Xmx{}k", bytes.max(16 << 20) >> 10), "-Xms8m".to_owned()]);
            let flags = java_stack(limits)
                .into_iter()
                .chain(heap.into_iter().flatten())
                .map(OsString::from)
                .collect();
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

fn executable(folder: &Path, name: &str) -> PathBuf {
    folder.join(name).with_extension(std::env::consts::EXE_EXTENSION)
}

fn run_tool(tool: &[OsString], arguments: &[OsString]) -> Result<Run, RunError> {
    Launch::new(tool.to_vec(), Folder::Users).run(arguments, b"", COMPILER_LIMITS)
}

/// A warning is no error: only how the compiler ends counts.
fn compile(tool: &[OsString], arguments: Vec<OsString>) -> Result<(), RunError> {
    let run = run_tool(tool, &arguments)?;
    if run.is_success() {
        return Ok(());
    }
    let said = format!("{}{}", String::from_utf8_lossy(&run.stdout), run.stderr);
    let lines: Vec<&str> = said.lines().collect();
    // Warnings may come first, and fill the screen.
    let first_error = lines
        .iter()
        .position(|line| line.contains("error:") || line.starts_with("error"))
        .unwrap_or(0);
    let shown =
        lines.iter().skip(if first_error > 5 { first_error } else { 0 }).take(MESSAGE_LINES);
    let mut message = shown
        .map(|line| crate::input::cut(&line.replace('\t', "    "), 300))
        .collect::<Vec<_>>()
        .join("\n");
    match run.end {
        End::Exited(status) if message.is_empty() => {
            message = format!("the compiler ended with {status}")
        }
        End::Exited(_) => {}
        _ => message += "\nthe compiler ran out of time or memory",
    }
    Err(RunError::Compile(message))
}

/// What a tool prints for these arguments. It is asked once, however many programs need it.
fn ask(tool: &[OsString], arguments: Vec<OsString>) -> Result<Option<String>, RunError> {
    static ANSWERS: LazyLock<Mutex<HashMap<Vec<OsString>, Option<String>>>> =
        LazyLock::new(Mutex::default);
    let mut answers = ANSWERS.lock().unwrap_or_else(PoisonError::into_inner);
    let question = [tool, &arguments].concat();
    if let Some(answer) = answers.get(&question) {
        return Ok(answer.clone());
    }
    let run = run_tool(tool, &arguments)?;
    let answer = run.is_success().then(|| String::from_utf8_lossy(&run.stdout).trim().to_owned());
    answers.insert(question, answer.clone());
    Ok(answer)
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
    let mut python = tool.command()?;
    // A version manager's shim takes several times as long to start as the interpreter behind it.
    if words(tool.0)?.is_none() {
        let Some(real) = ask(&python, os_words!["-c", "import sys; print(sys.executable)"])? else {
            let Tool(variable, _) = tool;
            return Err(RunError::System(format!(
                "`{}` does not start; set {variable} to a Python that does",
                python[0].display()
            )));
        };
        python = if Path::new(&real).is_file() { os_words![real] } else { python };
    }
    compile(&python, os_words!["-c", CHECK, path]).map(|()| python)
}

struct Compiler<'a> {
    source: &'a Source,
    variant: Variant,
    /// The compiler with its flags, and the flags that follow the files when linking.
    command: Vec<OsString>,
    link_flags: Vec<OsString>,
    key: Key,
}

impl<'a> Compiler<'a> {
    fn new(source: &'a Source, variant: Variant, limits: Limits) -> Result<Self, RunError> {
        let language = source.language;
        let tool = language.tool().command()?;
        let (mut command, mut link_flags) =
            ([tool.clone(), language.flags()?].concat(), Vec::new());
        if language.is_c_family() {
            command.extend(
                words("CPPFLAGS")?.into_iter().flatten().chain(os_words!["-DONLINE_JUDGE"]),
            );
            command
                .extend(CHECKS.iter().filter(|_| variant == Variant::Checked).map(OsString::from));
            link_flags.extend(words("LDFLAGS")?.into_iter().flatten().chain(os_words!["-lm"]));
            // These systems take the stack's size from the executable.
            link_flags
                .extend(cfg!(windows).then(|| format!("-Wl,--stack,{}", limits.stack).into()));
            link_flags.extend(
                cfg!(target_os = "macos")
                    .then(|| format!("-Wl,-stack_size,{:#x}", limits.stack.min(512 << 20)).into()),
            );
        }

        let mut key = Key::default();
        key.add(env!("CARGO_PKG_VERSION"));
        let places = source.files.iter().map(|file| absolute(file).into_os_string());
        let variables = SEARCH_VARIABLES.map(|name| std::env::var_os(name).unwrap_or_default());
        for part in
            [command.clone(), link_flags.clone(), places.collect(), variables.into()].concat()
        {
            key.add(part.as_encoded_bytes());
        }
        let metadata = fs::metadata(&tool[0])?;
        key.add(format!("{:?} {}", metadata.modified().ok(), metadata.len()));
        // The file may be a wrapper. javac is none, and is slow to ask.
        if language != Language::Java {
            key.add(
                ask(
                    &tool,
                    os_words![if language == Language::Go { "version" } else { "--version" }],
                )?
                .unwrap_or_default(),
            );
        }
        Ok(Self { source, variant, command, link_flags, key })
    }

    fn cached(
        &self,
        build: impl Fn(&Self, &Path) -> Result<Vec<PathBuf>, RunError>,
    ) -> Result<PathBuf, RunError> {
        cache::get(&self.key, &self.source.files, |work| build(self, work))
    }

    /// A name that starts with `-` must not pass for a flag.
    fn files(&self) -> impl Iterator<Item = PathBuf> {
        let is_dashed = |file: &Path| file.as_os_str().as_encoded_bytes().starts_with(b"-");
        self.source
            .files
            .iter()
            .map(move |file| if is_dashed(file) { Path::new(".").join(file) } else { file.clone() })
    }

    fn c(&self, work: &Path) -> Result<Vec<PathBuf>, RunError> {
        let (mut objects, mut used) = (Vec::new(), Vec::new());
        let language = if self.source.language == Language::C { "c" } else { "c++" };
        for (number, file) in self.files().enumerate() {
            let [object, list] =
                ["o", "d"].map(|extension| work.join(format!("{number}.{extension}")));
            compile(
                &self.command,
                os_words!["-MMD", "-MF", list, "-x", language, "-c", file, "-o", object],
            )?;
            used.extend(cache::dependencies(&list).iter().map(|it| absolute(it)));
            objects.push(object.into_os_string());
        }
        let link = |name: &str, flags: Vec<OsString>| {
            let output = os_words!["-o", executable(work, name)];
            compile(
                &self.command,
                [objects.clone(), output, flags, self.link_flags.clone()].concat(),
            )
        };
        link("program", Vec::new())?;
        if self.variant == Variant::Plain && cfg!(target_os = "linux") {
            match link("static", os_words!["-static", "-s"]) {
                // Where there are no static libraries, the plain build is all there is.
                Ok(()) | Err(RunError::Compile(_)) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(used)
    }

    fn rust(&self, work: &Path) -> Result<Vec<PathBuf>, RunError> {
        let mut arguments = os_words![
            "--cfg",
            "ONLINE_JUDGE",
            "--crate-name",
            "program",
            "--emit",
            "link,dep-info",
            "--out-dir",
            work
        ];
        for (setting, flag) in [("--edition", "--edition=2021"), ("opt-level", "-Copt-level=3")] {
            let is_set = self.command.iter().any(|word| word.to_string_lossy().contains(setting));
            arguments.extend((!is_set).then(|| flag.into()));
        }
        compile(
            &self.command,
            arguments.into_iter().chain(self.files().take(1).map(Into::into)).collect(),
        )?;
        Ok(cache::dependencies(&work.join("program.d")).iter().map(|it| absolute(it)).collect())
    }

    fn go(&self, work: &Path) -> Result<Vec<PathBuf>, RunError> {
        let arguments =
            os_words!["build", "-tags", "ONLINE_JUDGE", "-o", executable(work, "program")];
        compile(&self.command, arguments.into_iter().chain(self.files().map(Into::into)).collect())
            .map(|()| Vec::new())
    }

    /// A judge names the file after its public class, whatever the contestant called it.
    fn java(&self, text: &[u8], work: &Path) -> Result<Vec<PathBuf>, RunError> {
        let text = crate::input::decode(text)
            .map_or(String::new(), |it| String::from_utf8_lossy(&it).into_owned());
        let public_class = |line: &str| {
            let mut words = line
                .strip_prefix("public ")?
                .split([' ', '\t', '{', '<'])
                .filter(|it| !it.is_empty() && *it != "final");
            words.next().filter(|&word| word == "class").and(words.next()).map(str::to_owned)
        };
        let class = text.lines().find_map(public_class).or_else(|| {
            text.lines().flat_map(|it| it.split(';')).map(str::trim).find_map(public_class)
        });
        let class = class
            .filter(|it| it.chars().all(|c| c.is_alphanumeric() || "_$".contains(c)))
            .unwrap_or("Main".to_owned());
        let (copy, classes) = (work.join(format!("{class}.java")), work.join("classes"));
        fs::write(&copy, &text)?;
        let arguments = os_words!["-encoding", "UTF-8", "-d", classes, copy]
            .into_iter()
            .chain(self.files().skip(1).map(Into::into));
        compile(&self.command, arguments.collect()).map_err(|error| match error {
            RunError::Compile(message) => RunError::Compile(
                message.replace(&*copy.to_string_lossy(), &self.source.files[0].to_string_lossy()),
            ),
            other => other,
        })?;

        let pattern =
            Path::new(&glob::Pattern::escape(&classes.to_string_lossy())).join("**/*.class");
        let has_main = |path: &PathBuf| {
            let bytes = fs::read(path).unwrap_or_default();
            [&b"\0\x04main"[..], b"([Ljava/lang/String;)V"]
                .iter()
                .all(|part| memchr::memmem::find(&bytes, part).is_some())
        };
        let found =
            glob::glob(&pattern.to_string_lossy()).into_iter().flatten().flatten().filter(has_main);
        let Some(main) = found.min_by_key(|path| path.file_stem() != Some(class.as_ref())) else {
            return Err(RunError::Compile(
                "no class has `public static void main(String[] args)`".to_owned(),
            ));
        };
        let name = main.strip_prefix(&classes).unwrap_or(&main).with_extension("");
        fs::write(work.join("main"), name.to_string_lossy().replace(['/', '\\'], "."))?;
        Ok(Vec::new())
    }
}
