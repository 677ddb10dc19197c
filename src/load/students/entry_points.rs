//! Which of a student's sources starts a program, and which are its helpers.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::hand_in::{HandIn, is_code};
use crate::load::source_copy::{named_in, regex};
use crate::program::{Language, Source};

static COMMENT: LazyLock<Regex> = LazyLock::new(|| regex(r"//.*|(?s:/\*.*?\*/)"));
static MAIN: LazyLock<Regex> = LazyLock::new(|| regex(r"\bmain\s*\("));
/// In a script: a line at the margin that defines something, or that runs something.
static DEFINITION: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r#"^(?:\s|[#@"'/})\]]|(?:async|class|def|export|from|function|import|module\.exports)\b)"#,
    )
});
static ACTION: LazyLock<Regex> = LazyLock::new(|| regex(r"\(|^(?:for|if|try|while|with)\b"));
static TEST: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"^[Tt]ests?(?:$|[_.A-Z-])|[_.-]tests?$|Tests?$|^(?:conftest|setup|module-info)$")
});
/// The likeliest first.
const MAIN_STEMS: [&str; 6] = ["main", "__main__", "solution", "sol", "app", "program"];

struct SourceFile<'a> {
    path: &'a Path,
    language: Language,
    starts: bool,
    is_blank: bool,
    is_test: bool,
    /// The names of the files that it includes or imports.
    uses: HashSet<OsString>,
}

pub(super) struct Sources<'a> {
    hand_in: &'a HandIn,
    files: Vec<SourceFile<'a>>,
    /// The names of those that another, which is no test, includes or imports.
    used: HashSet<OsString>,
}

fn name_of(path: &Path) -> OsString {
    path.file_name().unwrap_or_default().to_owned()
}

/// Keeps those that are `wanted`, unless none is.
fn prefer<T>(items: &mut Vec<T>, wanted: impl Fn(&T) -> bool) {
    if items.iter().any(&wanted) {
        items.retain(wanted);
    }
}

impl<'a> SourceFile<'a> {
    fn new(path: &'a Path, language: Language, text: &str) -> Self {
        let is_script = matches!(language, Language::Python | Language::JavaScript);
        let code =
            if language == Language::Python { text.into() } else { COMMENT.replace_all(text, "") };
        let starts = match is_script {
            true => code.lines().any(|line| !DEFINITION.is_match(line) && ACTION.is_match(line)),
            false => MAIN.is_match(&code),
        };
        // Java names a class of its own as it names another file's.
        let own = HashSet::<&str>::from_iter(
            code.split("class ").skip(1).flat_map(|it| it.split([' ', '{', '\r', '\n']).next()),
        );
        let names = named_in(&code, path, language).0.into_iter();
        let names =
            names.filter(|it| it.strip_suffix(".java").is_none_or(|class| !own.contains(class)));
        let uses = names.map(|it| name_of(it.as_ref())).filter(|it| *it != name_of(path)).collect();
        let is_test = path.with_extension("").iter().any(|it| TEST.is_match(&it.to_string_lossy()));
        Self { path, language, starts, is_blank: text.trim().is_empty(), is_test, uses }
    }
}

impl<'a> Sources<'a> {
    pub(super) fn of(hand_in: &'a HandIn) -> Self {
        let read = |path| Some(SourceFile::new(path, Language::of(path)?, &hand_in.text(path)));
        let mut files = Vec::from_iter(hand_in.paths().filter_map(read));
        let starting =
            HashMap::<_, _>::from_iter(files.iter().map(|it| (name_of(it.path), it.starts)));
        for file in files.iter_mut().filter(|it| it.language.is_c_family()) {
            file.starts |= file.uses.iter().any(|it| starting.get(it) == Some(&true));
        }
        let has_others = files.iter().any(|it| it.starts && !it.is_test);
        files.iter_mut().for_each(|it| it.is_test &= has_others);
        let used = files.iter().filter(|it| !it.is_test).flat_map(|it| it.uses.clone()).collect();
        Self { hand_in, files, used }
    }

    /// Every file that may be a program of its own.
    pub(super) fn entry_points(&self) -> Vec<&'a Path> {
        let mut files = Vec::from_iter(&self.files);
        prefer(&mut files, |it| !it.is_blank);
        prefer(&mut files, |it| it.starts);
        prefer(&mut files, |it| !it.is_test);
        prefer(&mut files, |it| !self.used.contains(&name_of(it.path)));
        files.iter().map(|it| it.path).collect()
    }

    /// Those of them that are likeliest to be the one, by their names and places.
    pub(super) fn likeliest(&self, problem: &str) -> Vec<&'a Path> {
        let mut paths = self.entry_points();
        for stem in MAIN_STEMS.into_iter().chain([problem]) {
            prefer(&mut paths, |it| {
                it.file_stem().is_some_and(|own| own.eq_ignore_ascii_case(stem))
            });
        }
        let least = paths.iter().map(|it| it.iter().count()).min();
        prefer(&mut paths, |it| Some(it.iter().count()) == least);
        // A copy is no second program.
        paths.dedup_by_key(|it| self.hand_in.text(it));
        paths
    }

    /// The files other than `chosen` that start something.
    pub(super) fn passed_over(&self, chosen: &[&Path]) -> Vec<&'a Path> {
        let chosen = HashSet::<&Path>::from_iter(chosen.iter().copied());
        self.files
            .iter()
            .filter(|it| it.starts && !chosen.contains(it.path))
            .map(|it| it.path)
            .collect()
    }

    pub(super) fn are_blank(&self) -> bool {
        self.files.iter().all(|it| it.is_blank)
    }

    /// The program that starts at `main`, as it would be with these files in `root`. Where a compiler
    /// does not find the helpers by itself, it is given them.
    pub(super) fn program(&self, main: &Path) -> Option<Source> {
        let language = Language::of(main)?;
        let is_linked = |it: &&SourceFile<'_>| match (language, it.language) {
            (Language::C | Language::Cpp, Language::C) | (Language::Cpp, Language::Cpp) => {
                !self.used.contains(&name_of(it.path))
            }
            (Language::Go, Language::Go) => it.path.parent() == main.parent(),
            (own, other) => own == Language::Kotlin && other == own,
        };
        let helpers = self.files.iter().filter(|it| it.path != main && !it.starts && !it.is_test);
        let files = [main].into_iter().chain(helpers.filter(is_linked).map(|it| it.path));
        let headers = self.hand_in.paths().filter(|it| is_code(it) && Language::of(it).is_none());
        let mut source = Source::files(language, files.map(Path::to_owned).collect());
        source.header_folders = Vec::from_iter(headers.flat_map(Path::parent).map(PathBuf::from));
        source.header_folders.dedup();
        Some(source)
    }
}
