//! The files that a program consists of, so that it can be built elsewhere.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::input::decode;
use crate::problem::Stop;
use crate::program::{Language, Source, folder_of, real};

pub(super) fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is a constant")
}

static INCLUDE: LazyLock<Regex> =
    LazyLock::new(|| regex(r#"(?m)^\s*#\s*include\s*["<]([^">]+)[">]"#));
static IMPORT: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?m)^\s*(?:from|import|mod)\s.*$|require\(.*\)"));
static WORD: LazyLock<Regex> = LazyLock::new(|| regex(r"\w+(?:\.\w+)*"));
static CLASS: LazyLock<Regex> =
    LazyLock::new(|| regex(r"\b(public\s+)?(?:final\s+)?class\s+(\w+)"));

/// A program's files, by their paths from the folder that holds them all.
pub(crate) struct SourceCopy {
    pub(crate) language: Language,
    pub(crate) main: String,
    /// The files that a compiler is given.
    pub(crate) compiled: Vec<String>,
    pub(crate) files: BTreeMap<String, Vec<u8>>,
}

fn read(path: &Path) -> Result<Vec<u8>, Stop> {
    let bytes = fs::read(path).map_err(|error| super::files::cannot_read(path, &error))?;
    Ok(decode(&bytes).map_or_else(|_| bytes.clone(), |it| it.into_owned()))
}

/// The paths by which a source may name other files, and the variables that say where else those may be.
pub(super) fn named_in(
    text: &str,
    main: &Path,
    language: Language,
) -> (Vec<String>, &'static [&'static str]) {
    let extension = main.extension().unwrap_or_default().to_string_lossy();
    let words = |text: &str| Vec::from_iter(WORD.find_iter(text).map(|it| it.as_str().to_owned()));
    match language {
        Language::C | Language::Cpp => (
            INCLUDE.captures_iter(text).map(|it| it[1].to_owned()).collect(),
            &["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"],
        ),
        Language::Java => (
            words(text)
                .iter()
                .flat_map(|it| it.split('.'))
                .map(|it| format!("{it}.java"))
                .collect(),
            &[],
        ),
        Language::Python | Language::Rust | Language::JavaScript => {
            let modules = IMPORT.find_iter(text).flat_map(|it| words(it.as_str()));
            let paths = modules.flat_map(|it| {
                [
                    format!("{}.{extension}", it.replace('.', "/")),
                    format!("{}/__init__.py", it.replace('.', "/")),
                    it,
                ]
            });
            (
                paths.filter(|it| Language::of(it.as_ref()) == Some(language)).collect(),
                &["PYTHONPATH"],
            )
        }
        Language::Kotlin | Language::Go | Language::Scripts => (Vec::new(), &[]),
    }
}

/// With no `.` and `..` in it.
fn normal(path: &Path) -> PathBuf {
    real(&folder_of(path)).join(path.file_name().unwrap_or_default())
}

impl SourceCopy {
    /// With the headers and modules that it names, wherever they lie.
    pub(crate) fn of(source: &Source) -> Result<Self, Stop> {
        let own = Vec::from_iter(source.files.iter().map(|it| normal(it)));
        // Each file's place in the copy, and where it really is.
        let (mut places, mut contents) =
            (Vec::from_iter(own.iter().map(|it| (it.clone(), it.clone()))), Vec::new());
        while let Some((place, real)) = places.get(contents.len()).cloned() {
            contents.push(read(&real)?);
            let (names, variables) = named_in(
                &String::from_utf8_lossy(&contents[contents.len() - 1]),
                &own[0],
                source.language,
            );
            let libraries = Vec::from_iter(
                variables
                    .iter()
                    .filter_map(std::env::var_os)
                    .flat_map(|it| Vec::from_iter(std::env::split_paths(&it))),
            );
            for name in names {
                let beside = real.with_file_name(&name);
                let found = [beside]
                    .into_iter()
                    .chain(libraries.iter().map(|it| it.join(&name)))
                    .find(|it| it.is_file());
                let new = found.map(|real| (normal(&place.with_file_name(&name)), real));
                places.extend(new.filter(|new| places.iter().all(|it| it.0 != new.0)));
            }
        }
        let root = own[0]
            .ancestors()
            .skip(1)
            .find(|root| places.iter().all(|it| it.0.starts_with(root)))
            .unwrap_or(&own[0]);
        let name = |path: &Path| {
            Vec::from_iter(
                path.strip_prefix(root).unwrap_or(path).iter().map(|it| it.to_string_lossy()),
            )
            .join("/")
        };
        let files = places.iter().map(|it| name(&it.0)).zip(contents).collect();
        let mut copy = Self {
            language: source.language,
            main: name(&own[0]),
            compiled: own.iter().map(|it| name(it)).collect(),
            files,
        };
        copy.rename_main(&copy.java_name().unwrap_or(plain_name(copy.main_name())));
        Ok(copy)
    }

    /// A judge starts the class that has the file's name: the public one, or else the one with `main`.
    fn java_name(&self) -> Option<String> {
        let text = String::from_utf8_lossy(
            self.files.get(&self.main).filter(|_| self.language == Language::Java)?,
        );
        let is_outermost = |at: usize| {
            text[..at].matches('{').count() == text[..at].matches('}').count()
                && !text[..at]
                    .rsplit('\n')
                    .next()
                    .is_some_and(|line| line.trim_start().starts_with(['/', '*']))
        };
        let (classes, main) = (
            Vec::from_iter(
                CLASS
                    .captures_iter(&text)
                    .filter(|it| it.get(0).is_some_and(|it| is_outermost(it.start()))),
            ),
            text.find("void main").unwrap_or(0),
        );
        let public = classes.iter().find(|it| it.get(1).is_some());
        Some(format!(
            "{}.java",
            &public.or(classes.iter().rfind(|it| it.get(0).is_some_and(|it| it.start() < main)))?
                [2]
        ))
    }

    pub(crate) fn main_name(&self) -> &str {
        self.main.rsplit('/').next().unwrap_or_default()
    }

    pub(crate) fn rename_main(&mut self, name: &str) {
        let path = format!("{}{name}", &self.main[..self.main.len() - self.main_name().len()]);
        if !self.files.contains_key(&path) {
            let bytes = self.files.remove(&self.main).unwrap_or_default();
            self.files.insert(path.clone(), bytes);
            (self.compiled[0], self.main) = (path.clone(), path);
        }
    }

    pub(crate) fn is_one_file(&self) -> bool {
        self.files.len() == 1 && self.language != Language::Scripts
    }
}

/// As the formats allow a file to be named, and a shell to read it unquoted.
pub(crate) fn plain_name(name: &str) -> String {
    let plain = name.replace(|c: char| !c.is_ascii_alphanumeric() && !"_.-".contains(c), "_");
    if plain.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_') {
        plain
    } else {
        format!("x{plain}")
    }
}
