//! Which of a student's sources starts a program, and which are its helpers.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::hand_in::{HandIn, archive_stem, is_code};
use crate::load::source_copy::{named_in, regex};
use crate::program::{Language, Source};

static COMMENT: LazyLock<Regex> = LazyLock::new(|| regex(r"//.*|(?s:/\*.*?\*/)"));
static MAIN: LazyLock<Regex> = LazyLock::new(|| regex(r"\bmain\s*\("));
/// In a script: a line at the margin that defines something, or that runs something.
static DEFINITION: LazyLock<Regex> = LazyLock::new(|| {
    let keywords = r"async|class|const|def|export|from|function|import|let|module\.exports|var";
    regex(&format!(r#"^(?:\s|[#@"'/}})\]]|(?:{keywords})\b|[A-Z_0-9]+\s*=)"#))
});
static ACTION: LazyLock<Regex> = LazyLock::new(|| regex(r"\(|^(?:for|if|try|while|with)\b"));
static READING: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)input|stdin|scan|\bcin\b|system\.in|get[cs]|read|open\(0"));
/// The names of tests and of an editor's or a tool's own programs, and the folders that hold no solution.
static SIDE_PROGRAM: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"^[Tt]ests?(?:$|[_.A-Z-])|[_.-]tests?$|Tests?$|^(?:conftest|setup|tempCodeRunnerFile)$")
});
static SIDE_FOLDER: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)^(?:tests?|docs?|javadoc|old|backup|build|cmake-build.*)$"));
/// The likeliest first.
const MAIN_STEMS: [&str; 6] = ["main", "__main__", "solution", "sol", "app", "program"];

struct SourceFile<'a> {
    path: &'a Path,
    name: OsString,
    language: Language,
    starts: bool,
    is_blank: bool,
    reads: bool,
    /// It is a test or the like.
    is_aside: bool,
    /// The names of the files that it includes or imports.
    uses: HashSet<OsString>,
}

pub(super) struct Sources<'a> {
    hand_in: &'a HandIn,
    files: Vec<SourceFile<'a>>,
    /// The names of those that another, which is not aside, includes or imports.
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
        let has_side_name =
            SIDE_PROGRAM.is_match(&path.file_stem().unwrap_or_default().to_string_lossy());
        // In C a test has a `main` too, and `prime_test.c` with none is a helper.
        let is_aside = (has_side_name && (starts || !language.is_c_family()))
            || path.iter().rev().skip(1).any(|it| SIDE_FOLDER.is_match(&it.to_string_lossy()));
        let (is_blank, reads) = (text.trim().is_empty(), READING.is_match(&code));
        Self { path, name: name_of(path), language, starts, is_blank, reads, is_aside, uses }
    }
}

impl<'a> Sources<'a> {
    pub(super) fn of(hand_in: &'a HandIn) -> Self {
        let read = |path| Some(SourceFile::new(path, Language::of(path)?, &hand_in.text(path)));
        let mut files = Vec::from_iter(hand_in.paths().filter_map(read));
        let starting =
            HashMap::<_, _>::from_iter(files.iter().map(|it| (it.name.clone(), it.starts)));
        for file in files.iter_mut().filter(|it| it.language.is_c_family()) {
            file.starts |= file.uses.iter().any(|it| starting.get(it) == Some(&true));
        }
        let has_others = files.iter().any(|it| it.starts && !it.is_aside);
        files.iter_mut().for_each(|it| it.is_aside &= has_others);
        let used = files.iter().filter(|it| !it.is_aside).flat_map(|it| it.uses.clone()).collect();
        Self { hand_in, files, used }
    }

    /// A file, those that it includes or imports, and so on.
    fn with_those_used(&self, path: &Path) -> Vec<&SourceFile<'a>> {
        let (mut found, mut others): (Vec<_>, Vec<_>) =
            self.files.iter().partition(|it| it.path == path);
        let mut done = 0;
        while let Some(&user) = found.get(done) {
            found.extend(others.extract_if(.., |it| !it.is_aside && user.uses.contains(&it.name)));
            done += 1;
        }
        found
    }

    /// Every file that may be a program of its own.
    pub(super) fn entry_points(&self) -> Vec<&'a Path> {
        let mut files = Vec::from_iter(&self.files);
        prefer(&mut files, |it| !it.is_blank);
        prefer(&mut files, |it| it.starts);
        prefer(&mut files, |it| !it.is_aside);
        prefer(&mut files, |it| !self.used.contains(&it.name));
        files.iter().map(|it| it.path).collect()
    }

    /// Those of them that are likeliest to be the one, by what they do, their names and their places.
    pub(super) fn likeliest(&self, problem: &str) -> Vec<&'a Path> {
        // An editor's "Hello, world" is named main, but reads nothing.
        let mut paths = self.entry_points();
        prefer(&mut paths, |path| self.with_those_used(path).iter().any(|it| it.reads));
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

    /// Whether these are more likely several people's than one person's.
    pub(super) fn are_of_several(&self) -> bool {
        let starts = self.entry_points();
        let is_main =
            |it: &&Path| it.with_extension("").as_os_str().eq_ignore_ascii_case(MAIN_STEMS[0]);
        starts.len() + self.hand_in.paths().filter_map(archive_stem).count() > 1
            && !starts.iter().any(is_main)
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

    /// The program that starts at `main`, with the helpers that its compiler must be given.
    pub(super) fn program(&self, main: &Path) -> Option<Source> {
        let language = Language::of(main)?;
        let is_linked = |it: &&SourceFile<'_>| match (language, it.language) {
            (Language::C | Language::Cpp, Language::C) | (Language::Cpp, Language::Cpp) => {
                !self.used.contains(&it.name)
            }
            (Language::Go, Language::Go) => it.path.parent() == main.parent(),
            (own, other) => own == Language::Kotlin && other == own,
        };
        let helpers = self.files.iter().filter(|it| it.path != main && !it.starts && !it.is_aside);
        let files = match language {
            Language::Java => self.with_those_used(main).iter().map(|it| it.path).collect(),
            _ => Vec::from_iter(
                [main].into_iter().chain(helpers.filter(is_linked).map(|it| it.path)),
            ),
        };
        let headers = self.hand_in.paths().filter(|it| is_code(it) && Language::of(it).is_none());
        let mut source = Source::files(language, files.into_iter().map(Path::to_owned).collect());
        source.header_folders = Vec::from_iter(headers.flat_map(Path::parent).map(PathBuf::from));
        source.header_folders.dedup();
        Some(source)
    }
}
