//! The table of languages. `build/` has what is particular to each.

use std::path::Path;

use super::tool::{self, Tool};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    C,
    Cpp,
    Python,
    Java,
    Kotlin,
    Rust,
    Go,
    JavaScript,
    /// A folder with a script `run`, or a script `build` that makes one.
    Scripts,
}

pub(super) struct LanguageRow {
    language: Language,
    extensions: &'static [&'static str],
    /// Its compiler, or its interpreter.
    pub(super) tool: Tool,
    pub(super) default_flags: &'static [&'static str],
    /// The variables whose words follow those flags.
    pub(super) flag_variables: &'static [&'static str],
}

/// A compiler in the JVM ends before optimizing it would pay. This nearly halves its CPU time.
const QUICK_JVM: &str = "-J-XX:TieredStopAtLevel=1";

const LANGUAGES: [LanguageRow; 9] = [
    LanguageRow {
        language: Language::C,
        extensions: &["c"],
        tool: tool::CC,
        default_flags: &["-O2", "-std=gnu17", "-DONLINE_JUDGE"],
        flag_variables: &["CFLAGS", "CPPFLAGS"],
    },
    LanguageRow {
        language: Language::Cpp,
        extensions: &["cpp", "cc", "cxx", "c++"],
        tool: tool::CXX,
        default_flags: &["-O2", "-std=gnu++20", "-DONLINE_JUDGE"],
        flag_variables: &["CXXFLAGS", "CPPFLAGS"],
    },
    LanguageRow {
        language: Language::Python,
        extensions: &["py", "py3", "py2"],
        tool: tool::PYTHON,
        default_flags: &[],
        flag_variables: &[],
    },
    LanguageRow {
        language: Language::Java,
        extensions: &["java"],
        tool: tool::JAVAC,
        // An annotation processor would be code that runs while compiling.
        default_flags: &[
            "-encoding",
            "UTF-8",
            "-proc:none",
            "-J-Duser.language=en",
            "-J-XX:-UsePerfData",
            QUICK_JVM,
        ],
        flag_variables: &["JAVACFLAGS"],
    },
    LanguageRow {
        language: Language::Kotlin,
        extensions: &["kt"],
        tool: tool::KOTLINC,
        default_flags: &["-include-runtime", "-nowarn", "-J-XX:-UsePerfData", QUICK_JVM],
        flag_variables: &["KOTLINCFLAGS"],
    },
    LanguageRow {
        language: Language::Rust,
        extensions: &["rs"],
        tool: tool::RUSTC,
        default_flags: &["-Copt-level=3", "--cfg", "ONLINE_JUDGE"],
        flag_variables: &["RUSTFLAGS"],
    },
    LanguageRow {
        language: Language::Go,
        extensions: &["go"],
        tool: tool::GO,
        default_flags: &[],
        flag_variables: &[],
    },
    LanguageRow {
        language: Language::JavaScript,
        extensions: &["js", "mjs", "cjs"],
        tool: tool::NODE,
        default_flags: &[],
        flag_variables: &[],
    },
    LanguageRow {
        language: Language::Scripts,
        extensions: &[],
        tool: tool::SHELL,
        default_flags: &[],
        flag_variables: &[],
    },
];

impl Language {
    pub(crate) const NAMES: &str = "C, C++, Python, Java, Kotlin, Rust, Go or JavaScript";

    pub(crate) fn of(path: &Path) -> Option<Self> {
        // A capital `.C` is C++, to compilers and to Kattis alike.
        let extension = match path.extension()?.to_str()? {
            "C" => "cpp".to_owned(),
            other => other.to_ascii_lowercase(),
        };
        LANGUAGES.iter().find(|row| row.extensions.contains(&&*extension)).map(|row| row.language)
    }

    pub(super) fn row(self) -> &'static LanguageRow {
        &LANGUAGES[self as usize]
    }

    pub(crate) fn is_c_family(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_language_has_its_own_row() {
        assert!(super::LANGUAGES.iter().zip(0..).all(|(row, at)| row.language as usize == at));
    }
}
