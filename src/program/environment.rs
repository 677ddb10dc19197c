//! What a source gets of the user's environment, which is only what says where things are.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::RunError;
use super::paths::{absolute, folder_of, matching};

pub(super) type Variables = Vec<(OsString, OsString)>;

const FIXED: [(&str, &str); 7] = [
    ("LC_ALL", if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" }),
    ("TZ", "UTC"),
    ("ONLINE_JUDGE", "1"),
    ("PYTHONUTF8", "1"),
    ("PYTHONDONTWRITEBYTECODE", "1"),
    // Their caches would be outside the sandbox.
    ("CCACHE_DISABLE", "1"),
    ("NUMBA_CACHE_DIR", "."),
];

/// A helper may print integers of any length, and its sets have the same order in every run.
const OF_HELPERS: [(&str, &str); 2] = [("PYTHONINTMAXSTRDIGITS", "0"), ("PYTHONHASHSEED", "0")];

/// Lists of folders in which libraries are looked for.
const SEARCH_PATHS: [&str; 9] = [
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
    "LD_LIBRARY_PATH",
    "CLASSPATH",
    "PYTHONPATH",
    "NODE_PATH",
    "GOPATH",
];

/// These choose a toolchain, or the place of one.
const TOOLCHAINS: [&str; 8] = [
    "CONDA_PREFIX",
    "RUSTUP_HOME",
    "RUSTUP_TOOLCHAIN",
    "JAVA_HOME",
    "GOROOT",
    "PYTHONHOME",
    "SDKROOT",
    "DEVELOPER_DIR",
];

/// Without these, tools do not find one another or the system.
const SYSTEM: &[&str] = match cfg!(windows) {
    true => &[
        "PATH",
        "PATHEXT",
        "SystemRoot",
        "ComSpec",
        "TEMP",
        "TMP",
        "USERPROFILE",
        "APPDATA",
        "LOCALAPPDATA",
        "ProgramData",
        "ProgramFiles",
        "ProgramFiles(x86)",
        "INCLUDE",
        "LIB",
    ],
    false => &["PATH", "HOME"],
};

fn owned(pairs: &[(&str, &str)]) -> Variables {
    pairs.iter().map(|&(name, value)| (name.into(), value.into())).collect()
}

fn passed_on(names: &[&str]) -> Variables {
    names.iter().filter_map(|&name| Some((name.into(), env::var_os(name)?))).collect()
}

/// The whole environment of a source, and of its compiler.
pub(super) fn of_sources() -> Variables {
    [owned(&FIXED), passed_on(SYSTEM), of_builds()].concat()
}

/// The part of it that can change what a compiler makes.
pub(super) fn of_builds() -> Variables {
    let joined = |name: &str| env::join_paths(search_path(name)).ok().filter(|it| !it.is_empty());
    let search_paths = SEARCH_PATHS.iter().filter_map(|&name| Some((name.into(), joined(name)?)));
    search_paths.chain(passed_on(&TOOLCHAINS)).collect()
}

pub(super) fn of_helpers() -> Variables {
    owned(&OF_HELPERS)
}

/// The entries of a list of paths, as they lead there from any folder.
pub(super) fn search_path(variable: &str) -> Vec<PathBuf> {
    let list = env::var_os(variable).filter(|it| !it.is_empty());
    list.iter().flat_map(env::split_paths).map(|path| absolute(&path)).collect()
}

/// The folders and files that the search paths and these flags name, where libraries are.
pub(super) fn libraries(flags: &[OsString]) -> Vec<PathBuf> {
    let named = flags.iter().filter_map(|flag| {
        let flag = flag.to_str()?;
        let path = ["-I", "-L", "-isystem", "-iquote"]
            .iter()
            .find_map(|it| flag.strip_prefix(it))
            .unwrap_or(flag);
        Path::new(path).exists().then(|| absolute(path.as_ref()))
    });
    // Java takes `lib/*` for the archives in a folder, which it must be able to list.
    let opened = |path: PathBuf| {
        if path.ends_with("*") {
            [matching(&folder_of(&path), "*.jar"), vec![folder_of(&path)]].concat()
        } else {
            vec![path]
        }
    };
    SEARCH_PATHS.iter().flat_map(|name| search_path(name)).flat_map(opened).chain(named).collect()
}

/// A variable's value, split as a shell would split it, without what makes a warning an error.
pub(super) fn words(variable: &str) -> Result<Vec<OsString>, RunError> {
    let value = env::var_os(variable).unwrap_or_default();
    if Path::new(&value).is_file() {
        return Ok(vec![value]);
    }
    let Some(words) = value.to_str().and_then(shlex::split) else {
        return Err(RunError::System(format!(
            "cannot read the variable {variable}: is a quote left open?"
        )));
    };
    Ok(without_fatal_warnings(words, variable.starts_with("RUST")).map(OsString::from).collect())
}

fn without_fatal_warnings(words: Vec<String>, is_rust: bool) -> impl Iterator<Item = String> {
    // Silencing warnings instead would also let through what a judge's compiler refuses.
    let starts: &[&str] = match is_rust {
        true => &["-D", "-F", "--deny", "--forbid"],
        false => &[
            "-Werror",
            "-pedantic-errors",
            "--pedantic-errors",
            "-Wl,--fatal-warnings",
            "-Wl,-fatal_warnings",
        ],
    };
    let mut is_lint_name = false;
    words.into_iter().filter(move |word| {
        let is_dropped = is_lint_name || starts.iter().any(|start| word.starts_with(start));
        is_lint_name = is_rust && starts.contains(&word.as_str());
        !is_dropped
    })
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    #[test]
    fn only_the_flags_that_make_warnings_fatal_are_dropped() {
        let kept = |flags: &str, is_rust| {
            Vec::from_iter(super::without_fatal_warnings(shlex::split(flags).unwrap(), is_rust))
                .join(" ")
        };
        assert_eq!(
            kept("-Wall -Werror -DLOCAL -Werror=vla -pedantic-errors -g", false),
            "-Wall -DLOCAL -g"
        );
        assert_eq!(kept("-Dwarnings -D unused -g --deny=x --forbid y -O", true), "-g -O");
    }
}
