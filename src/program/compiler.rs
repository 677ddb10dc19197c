//! Each compiled language's calls to its compiler, and the key under which their result is kept.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::RunError;
use super::cache::{self, BuildKey};
use super::language::{Language, Source, words};
use super::launch::Limits;
use super::paths::{absolute, executable};
use super::tools::{ask, compile, os_words};

const CHECKS: [&str; 6] = [
    "-g",
    "-O1",
    "-fsanitize=address,undefined,float-cast-overflow",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST",
];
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
    /// For Python: with its random draws recorded.
    Recorded,
}

pub(super) struct Compiler<'a> {
    source: &'a Source,
    variant: Variant,
    /// The compiler with its flags, and the flags that follow the files when linking.
    command: Vec<OsString>,
    link_flags: Vec<OsString>,
    key: BuildKey,
}

impl<'a> Compiler<'a> {
    pub(super) fn new(
        source: &'a Source,
        variant: Variant,
        limits: Limits,
    ) -> Result<Self, RunError> {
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

        let mut key = BuildKey::default();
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

    pub(super) fn cached(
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

    pub(super) fn c(&self, work: &Path) -> Result<Vec<PathBuf>, RunError> {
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

    pub(super) fn rust(&self, work: &Path) -> Result<Vec<PathBuf>, RunError> {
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

    pub(super) fn go(&self, work: &Path) -> Result<Vec<PathBuf>, RunError> {
        let arguments =
            os_words!["build", "-tags", "ONLINE_JUDGE", "-o", executable(work, "program")];
        compile(&self.command, arguments.into_iter().chain(self.files().map(Into::into)).collect())
            .map(|()| Vec::new())
    }

    /// A judge names the file after its public class, whatever the contestant called it.
    pub(super) fn java(&self, text: &[u8], work: &Path) -> Result<Vec<PathBuf>, RunError> {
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
